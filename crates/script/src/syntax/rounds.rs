//! A loop or a script cut into pieces that Rhai can run one at a time.

use rhai::{AST, ASTFlags, Dynamic, EvalContext, Expr, Expression, FlowControl, Position, Stmt, StmtBlock};

use crate::runtime::Native;

#[derive(Debug)]
pub(crate) struct Rounds {
    whole: Stmt,
    /// One round, test and all. It ends the loop with `break`.
    round: Expr,
}

impl Rounds {
    /// The pieces of the loop that a mark stands before.
    pub(crate) fn of(marked: &Expression<'_>) -> Option<Self> {
        let Expr::Stmt(block) = &**marked else { return None };
        let [whole] = block.statements() else { return None };
        let at = whole.position();
        let block = |statements: Vec<Stmt>| StmtBlock::new(statements, at, at);
        let test = |test: &Expr, goes_on: bool| {
            let (stop, on) = (block(vec![Stmt::BreakLoop(None, ASTFlags::BREAK, at)]), block(Vec::new()));
            let (body, branch) = if goes_on { (on, stop) } else { (stop, on) };
            Stmt::If(FlowControl { expr: test.clone(), body, branch }.into(), at)
        };
        let body = |flow: &FlowControl| Stmt::Block(flow.body.clone().into());
        let round = match whole {
            Stmt::For(parts, _) => vec![body(&parts.2)],
            Stmt::While(flow, _) if flow.expr.is_unit() => vec![body(flow)],
            Stmt::While(flow, _) => vec![test(&flow.expr, true), body(flow)],
            Stmt::Do(flow, flags, _) => vec![body(flow), test(&flow.expr, !flags.contains(ASTFlags::NEGATED))],
            _ => return None,
        };
        Some(Self { whole: whole.clone(), round: Expr::Stmt(block(round).into()) })
    }

    /// Works out what it counts through, if it is a `for`.
    pub(crate) fn source(&self, context: &mut EvalContext) -> Native<Option<Dynamic>> {
        let Stmt::For(parts, _) = &self.whole else { return Ok(None) };
        context.eval_expression_tree(&(&parts.2.expr).into()).map(|source| Some(source.flatten()))
    }

    /// Plays one round. A `for`'s own variables must be in scope.
    pub(crate) fn round(&self, context: &mut EvalContext) -> Native<Dynamic> {
        context.eval_expression_tree(&(&self.round).into())
    }

    /// Plays them all. The source may have taken dice to find, so it is not worked out again.
    pub(crate) fn all(&self, context: &mut EvalContext, source: Option<Dynamic>) -> Native<Dynamic> {
        let mut whole = self.whole.clone();
        if let (Stmt::For(parts, _), Some(source)) = (&mut whole, source) {
            let at: Position = parts.2.expr.start_position();
            parts.2.expr = Expr::DynamicConstant(source.into(), at);
        }
        context.eval_expression_tree(&(&Expr::Stmt(Box::new(whole.into()))).into())
    }
}

/// A script's statements in stretches that end before each of these, every one with all its functions.
pub(crate) fn stretches(script: &AST, ends: &[usize]) -> Vec<AST> {
    let statements: Vec<&Stmt> = script.statements().iter().filter(|statement| !statement.is_noop()).collect();
    let stretch = |(start, end): (&usize, &usize)| {
        AST::new(statements[*start..*end].iter().copied().cloned(), script.shared_lib().clone())
    };
    [0].iter().chain(ends).zip(ends).map(stretch).collect()
}
