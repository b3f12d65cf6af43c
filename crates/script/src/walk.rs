//! Visiting every part of a compiled script. Each visit is given the path down to the part.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

type Visit<'v> = &'v mut dyn FnMut(&[ASTNode<'_>]);

pub(crate) fn script(ast: &AST, visit: Visit<'_>) {
    ast.walk(&mut |path| step(path, visit));
}

pub(crate) fn statement(statement: &Stmt, visit: Visit<'_>) {
    statement.walk(&mut Vec::new(), &mut |path| step(path, visit));
}

fn step(path: &[ASTNode<'_>], visit: Visit<'_>) -> bool {
    visit(path);
    // Rhai's own walk passes over the value of a `break`.
    if let [.., ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))] = path {
        value.walk(&mut path.to_vec(), &mut |path| step(path, visit));
    }
    true
}

/// The call that this part is, if it is one, and its place.
pub(crate) fn call<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at)) => {
            Some((call, *at))
        }
        _ => None,
    }
}
