//! Mistakes found by reading a script, so that one in a rare branch does not wait for a game.

use linstock_core::yaml::MOST_FAULTS;
use linstock_core::{Diagnostic, Name, Procedure, Result};
use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt, StmtBlock};

use crate::compared::{self, Compared};
use crate::errors;
use crate::runtime::FUNCTIONS;
use crate::script::Script;
use crate::walk::{self, call};

fn each_node(script: &Script, mut visit: impl FnMut(&ASTNode<'_>)) {
    walk::script(&script.ast, &mut |path| path.last().into_iter().for_each(&mut visit));
}

/// The arguments of each plain call to a function, in the order of the text.
pub(crate) fn calls_to(script: &Script, name: &str) -> Vec<(Vec<Expr>, Position)> {
    let mut found = Vec::new();
    each_node(script, |node| {
        let plain =
            call(node).filter(|(call, _)| call.name == name && !matches!(node, ASTNode::Expr(Expr::MethodCall(..))));
        found.extend(plain.map(|(call, at)| (call.args.to_vec(), at)));
    });
    found.sort_by_key(|(_, at)| *at);
    found
}

/// Checks that every function called exists.
pub(crate) fn functions(script: &Script) -> Result<()> {
    let mut unknown: Vec<(Position, Name)> = Vec::new();
    each_node(script, |node| {
        let Some((call, at)) = call(node).filter(|(call, _)| call.op_token.is_none()) else { return };
        let name = call.name.as_str();
        if unknown.len() == MOST_FAULTS
            || FUNCTIONS.contains(name)
            || script.ast.iter_fn_def().any(|it| it.name == name)
        {
            return;
        }
        // A map that holds a closure under this key has it as a method.
        let held = |form: String| script.source.text().contains(&form);
        if !matches!(node, ASTNode::Expr(Expr::MethodCall(..)))
            || !(held(format!("{name}:")) || held(format!(".{name} =")))
        {
            unknown.push((at, name.into()));
        }
    });
    unknown.sort();
    Diagnostic::all(
        unknown.iter().map(|(at, name)| errors::unknown_function(script, name).at(script.place(*at))).collect(),
    )
}

/// What the body of a step or hook does with its `shot`, as far as its text shows.
#[derive(Debug, Clone, Default)]
pub(crate) struct Uses {
    pub(crate) reads: Vec<(Name, Position)>,
    pub(crate) sets: Vec<(Name, Position)>,
    compared: Vec<Compared>,
    /// A sum or comparison that ends the body, and so is thrown away.
    idle: Option<Position>,
    /// The same, or dice that end the body.
    idle_or_dice: Option<Position>,
    /// Whether it calls `shot.add`.
    pub(crate) adds: bool,
    /// The procedures that it hands its inputs to with `shot.resolve`.
    pub(crate) resolves: Vec<Name>,
    functions: Vec<Function>,
}

/// A function's name, its number of parameters, and which of them is the `shot`.
type Function = (Name, usize, usize);

/// The most functions that are read for one step or hook.
const MOST_FUNCTIONS: usize = 16;

impl Uses {
    /// Reads the function with this name and number of parameters, whose last is the `shot`, and
    /// the functions that it hands the `shot` on to.
    pub(crate) fn of(script: &Script, name: &str, parameters: usize) -> Self {
        let mut uses = Self { functions: vec![(name.into(), parameters, parameters - 1)], ..Self::default() };
        for at in 0..MOST_FUNCTIONS {
            let Some(function) = uses.functions.get(at).cloned() else { break };
            uses.read(script, function, at == 0);
        }
        uses
    }

    /// The same for a hook in place of a step, where dice at the end are taken to be meant as its result.
    pub(crate) fn replacing(self) -> Self {
        Self { idle: self.idle_or_dice, ..self }
    }

    /// Notes what one function does, and how it ends if it is the `whole` step or hook.
    fn read(&mut self, script: &Script, (name, parameters, shot): Function, whole: bool) {
        let mut alone = script.ast.clone_functions_only();
        alone.retain_functions(|_, _, it, count| (it, count) == (name.as_str(), parameters));
        let Some(shot) = alone.iter_fn_def().find_map(|definition| definition.params.get(shot)) else { return };
        let hides = |path: &[ASTNode<'_>]| matches!(path, [.., ASTNode::Stmt(Stmt::Var(it, ..))] if it.0.name == shot);
        // A `let` of the same name hides the `shot`, and then the text cannot tell which is meant.
        if !alone.walk(&mut |path| !hides(path)) {
            return;
        }
        walk::script(&alone, &mut |path| {
            if let ([ASTNode::Stmt(statement)], true) = (path, whole) {
                (self.idle, self.idle_or_dice) = (idle(statement, &[]), idle(statement, &["d", "total", "count"]));
            }
            self.visit(script, path, shot);
            path.last().into_iter().for_each(|node| self.follow(node, shot));
        });
    }

    /// Notes where the `shot` goes as a whole: to one of its own methods, or to another function.
    fn follow(&mut self, node: &ASTNode<'_>, shot: &str) {
        let is_shot = |value: &Expr| matches!(value, Expr::Variable(variable, ..) if variable.1 == shot);
        if let ASTNode::Expr(Expr::Dot(pair, ..)) = node
            && let (true, Expr::MethodCall(method, _)) = (is_shot(&pair.lhs), &pair.rhs)
        {
            self.adds |= method.name == "add";
            if let ("resolve", Some(Expr::StringConstant(procedure, _))) = (method.name.as_str(), method.args.first()) {
                self.resolves.push(procedure.as_str().into());
            }
        } else if let Some((call, _)) = call(node) {
            let function =
                call.args.iter().position(is_shot).map(|at| (call.name.as_str().into(), call.args.len(), at));
            self.functions.extend(function.filter(|function| !self.functions.contains(function)));
        }
    }

    fn visit(&mut self, script: &Script, path: &[ASTNode<'_>], shot: &str) {
        match path {
            [.., ASTNode::Stmt(Stmt::Assignment(assignment)), ASTNode::Expr(place)]
                if std::ptr::eq(*place, &assignment.1.lhs) =>
            {
                self.sets.extend(field(place, shot));
                self.reads.extend(field(place, shot).filter(|_| assignment.0.is_op_assignment()));
            }
            [.., ASTNode::Expr(value @ Expr::Dot(..))] => self.reads.extend(field(value, shot)),
            [.., node] => self.compared.extend(compared::find(script, node, shot)),
            [] => {}
        }
    }

    /// Checks the fields and choices named against the procedure that the closure runs in.
    pub(crate) fn faults(&self, script: &Script, procedure: &Procedure) -> Vec<Diagnostic> {
        let mut faults: Vec<(Position, Diagnostic)> = Vec::new();
        for (name, at) in self.reads.iter().chain(&self.sets) {
            faults.extend(procedure.slot(name).err().map(|fault| (*at, fault)));
        }
        faults.extend(self.compared.iter().filter_map(|compared| compared.fault(procedure)));
        faults.extend(self.idle.map(|at| {
            let fault = Diagnostic::new("this works out a value and then does nothing with it");
            (at, fault.hint("change a value with `=`, `+=` or `-=`, as in `shot.kills += 1;`"))
        }));
        faults.sort_by_key(|(at, _)| *at);
        faults.dedup();
        faults.into_iter().take(MOST_FAULTS).map(|(at, fault)| fault.at(script.place(at))).collect()
    }
}

/// The field in `shot.field`, `shot.field.more` or `shot.like("field")`.
pub(crate) fn field(value: &Expr, shot: &str) -> Option<(Name, Position)> {
    let Expr::Dot(pair, ..) = value else { return None };
    let first = match &pair.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) => &rest.lhs,
        only => only,
    };
    match (&pair.lhs, first) {
        (Expr::Variable(variable, ..), Expr::Property(name, at)) if variable.1 == shot => {
            Some((name.2.as_str().into(), *at))
        }
        (Expr::Variable(variable, ..), Expr::MethodCall(method, _)) if variable.1 == shot && method.name == "like" => {
            let [Expr::StringConstant(name, at)] = &method.args[..] else { return None };
            Some((name.as_str().into(), *at))
        }
        _ => None,
    }
}

/// The place of the value that a statement ends with, if an operator or one of these functions gives it.
fn idle(last: &Stmt, functions: &[&str]) -> Option<Position> {
    let gives_value = |call: &FnCallExpr| call.op_token.is_some() || functions.contains(&call.name.as_str());
    let ending = |block: &StmtBlock| idle(block.statements().last()?, functions);
    match last {
        Stmt::FnCall(call, at) => gives_value(call).then_some(*at),
        Stmt::Expr(value) => match &**value {
            Expr::FnCall(call, at) => gives_value(call).then_some(*at),
            _ => None,
        },
        Stmt::Block(block) => ending(block),
        Stmt::If(branches, _) => ending(&branches.body).or_else(|| ending(&branches.branch)),
        _ => None,
    }
}
