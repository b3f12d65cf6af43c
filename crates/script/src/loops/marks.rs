//! Marking loops in a script's text, since Rhai lets no one change a compiled function.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Position, Stmt};

use super::KEYWORD;
use crate::walk;

/// The functions that throw dice, or may.
const DICE: [&str; 10] =
    ["d", "total", "count", "pool", "highest", "subroll", "times", "repeat_until", "resolve", "call"];

/// Text put into a script: the line and column that each piece goes before, in order.
#[derive(Debug, Default)]
pub(crate) struct Marks(Vec<((usize, usize), String)>);

impl Marks {
    /// The marks for each loop that throws dice.
    pub(crate) fn find(ast: &AST) -> Self {
        let (throwers, mut marks, mut catches) = (throwers(ast), Vec::new(), false);
        walk::script(ast, &mut |path| {
            let Some(ASTNode::Stmt(statement)) = path.last() else { return };
            catches |= matches!(statement, Stmt::TryCatch(..));
            let end = match statement {
                Stmt::For(parts, _) => Some(parts.2.body.end_position()),
                Stmt::While(flow, _) => Some(flow.body.end_position()),
                Stmt::Do(..) => None,
                _ => return,
            };
            let mut throws = false;
            walk::statement(statement, &mut |path| throws |= calls(path, &throwers));
            match (place(statement.position()).filter(|_| throws), end.map(place)) {
                (Some(start), None) => marks.push((start, format!("{KEYWORD} "))),
                // The braces keep it a statement: a `[` or `-` on the next line is no part of it.
                (Some(start), Some(Some((line, column)))) => {
                    marks.extend([(start, format!("{{{KEYWORD} ")), ((line, column + 1), "}".into())]);
                }
                _ => {}
            }
        });
        marks.sort_by_key(|(at, text)| (*at, text.len()));
        marks.dedup();
        // An error in a merged round ends the script, so it could not be caught.
        Self(if catches { Vec::new() } else { marks })
    }

    /// The text with the marks in it, if there are any and Rhai can still tell its places apart.
    pub(crate) fn put_in(&self, text: &str) -> Option<String> {
        let (mut marked, mut marks, mut at) = (String::new(), self.0.iter().peekable(), (1, 1));
        marks.peek()?;
        for letter in text.chars().chain(['\n']) {
            marked.extend(std::iter::from_fn(|| marks.next_if(|it| it.0 == at)).map(|it| it.1.as_str()));
            marked.push(letter);
            at = if letter == '\n' { (at.0 + 1, 1) } else { (at.0, at.1 + 1) };
        }
        let most = usize::from(u16::MAX);
        (marks.peek().is_none() && at.0 < most && marked.lines().all(|line| line.len() < most)).then_some(marked)
    }

    /// Where a place in the marked text is in the text as it was written.
    pub(crate) fn unmarked(&self, position: Position) -> Position {
        let Some((line, mut column)) = place(position) else { return position };
        for ((_, start), text) in self.0.iter().filter(|(at, _)| at.0 == line) {
            column -= column.saturating_sub(*start).min(text.len());
        }
        Position::new(line as u16, column as u16)
    }
}

fn place(position: Position) -> Option<(usize, usize)> {
    position.line().zip(position.position())
}

fn calls(path: &[ASTNode<'_>], names: &BTreeSet<String>) -> bool {
    path.last().and_then(walk::call).is_some_and(|(call, _)| names.contains(call.name.as_str()))
}

/// The functions that may throw dice: ours, and each of the script's own that calls any of them.
fn throwers(ast: &AST) -> BTreeSet<String> {
    let mut callers: Vec<(String, BTreeSet<String>)> = Vec::new();
    let mut has_loops = false;
    walk::script(ast, &mut |path| {
        has_loops |= matches!(path, [.., ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))]);
    });
    for function in ast.iter_fn_def().filter(|it| has_loops && !it.name.starts_with("anon$")) {
        let mut called = BTreeSet::new();
        walk::script(&ast.clone_functions_only_filtered(|_, _, _, name, _| name == function.name), &mut |path| {
            called.extend(path.last().and_then(walk::call).map(|(call, _)| call.name.to_string()));
        });
        callers.push((function.name.to_string(), called));
    }
    let mut throwers: BTreeSet<String> = DICE.map(String::from).into();
    while let Some(at) = callers.iter().position(|(_, called)| !called.is_disjoint(&throwers)) {
        throwers.insert(callers.swap_remove(at).0);
    }
    throwers
}
