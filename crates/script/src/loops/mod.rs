//! Plain loops that throw dice, handed to the engine a round at a time.
//!
//! Followed path by path, thirty dice added up in a `for` have 6³⁰ ways to fall. Round by round they
//! have at most 151 totals. So [`marks`] puts each such loop behind a keyword of ours, and when odds
//! are wanted [`merge`] offers it to the engine, with the variables that it names as its state. A roll
//! runs the loop as Rhai would, and so do odds if the state cannot be copied exactly or grows too wide.

mod marks;
mod merge;
mod state;

use std::collections::{BTreeSet, HashMap};

use rhai::{AST, ASTFlags, ASTNode, Expr, FlowControl, Ident, ImmutableString, Position, Stmt, StmtBlock};

pub(crate) use marks::Marks;
pub(crate) use merge::register;

use crate::walk;

/// No script is likely to want this word for itself.
const KEYWORD: &str = "__dice_loop";

/// The marked loops of a script, by their place.
#[derive(Debug)]
pub(crate) struct Loops(HashMap<Position, Loop>);

#[derive(Debug)]
struct Loop {
    /// One round, test and all. It ends the loop with `break`.
    round: Expr,
    /// Every variable that a round names.
    names: BTreeSet<ImmutableString>,
    /// The whole statement, if it is a `for`.
    each: Option<Stmt>,
    /// Whether a round names the item of a `for`, or its number.
    reads_item: bool,
}

impl Loops {
    pub(crate) fn find(ast: &AST) -> Self {
        let mut loops = HashMap::new();
        walk::script(ast, &mut |path| {
            if let [.., ASTNode::Expr(Expr::Custom(marked, _))] = path
                && let [whole @ Expr::Stmt(block)] = &marked.inputs[..]
                && let [statement] = block.statements()
            {
                loops.extend(Loop::of(statement).map(|found| (whole.position(), found)));
            }
        });
        Self(loops)
    }
}

impl Loop {
    fn of(statement: &Stmt) -> Option<Self> {
        let at = statement.position();
        let block = |statements: Vec<Stmt>| StmtBlock::new(statements, at, at);
        let test = |test: &Expr, goes_on: bool| {
            let (stop, on) = (block(vec![Stmt::BreakLoop(None, ASTFlags::BREAK, at)]), block(Vec::new()));
            let (body, branch) = if goes_on { (on, stop) } else { (stop, on) };
            Stmt::If(FlowControl { expr: test.clone(), body, branch }.into(), at)
        };
        let body = |flow: &FlowControl| Stmt::Block(flow.body.clone().into());
        let round = match statement {
            Stmt::For(parts, _) => vec![body(&parts.2)],
            Stmt::While(flow, _) if flow.expr.is_unit() => vec![body(flow)],
            Stmt::While(flow, _) => vec![test(&flow.expr, true), body(flow)],
            Stmt::Do(flow, flags, _) => vec![body(flow), test(&flow.expr, !flags.contains(ASTFlags::NEGATED))],
            _ => return None,
        };
        let (mut names, mut reaches_further) = (BTreeSet::new(), false);
        for statement in &round {
            walk::statement(statement, &mut |path| match path.last() {
                Some(ASTNode::Expr(Expr::Variable(variable, ..))) => drop(names.insert(variable.1.clone())),
                Some(ASTNode::Expr(Expr::ThisPtr(_))) => reaches_further = true,
                Some(node) => reaches_further |= walk::call(node).is_some_and(|(call, _)| call.capture_parent_scope),
                None => {}
            });
        }
        let each = matches!(statement, Stmt::For(..)).then(|| statement.clone());
        let is_named = |variable: &Ident| names.contains(variable.name.as_str());
        let reads_item =
            matches!(statement, Stmt::For(parts, _) if is_named(&parts.0) || parts.1.as_ref().is_some_and(is_named));
        (!reaches_further).then(|| Self { round: Expr::Stmt(block(round).into()), names, each, reads_item })
    }
}
