//! Rhai's syntax tree as ours.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use linstock_core::ordering::InOrder;
use linstock_core::{Fraction, Name, Value};
use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, Stmt, StmtBlock,
    SwitchCasesCollection,
};

use super::{Band, Case, Head, Id, Marks, Node, Role, Style, Tree, Variable, What};
use crate::convert::to_value;

impl Tree {
    /// The tree of a script that was compiled with these marks in it. They leave no trace.
    pub(crate) fn of(ast: &AST, marks: &Marks) -> Self {
        let (closures, named): (Vec<_>, Vec<_>) = ast.iter_fn_def().partition(|it| it.name.starts_with("anon$"));
        let closures = closures.into_iter().map(|closure| (closure.name.as_str(), closure)).collect();
        let mut lower = Lower { marks, closures, variables: Vec::new(), scope: Vec::new(), own: 0 };
        let main = lower.statements(ast.statements(), Position::START);
        let mut functions: Vec<Node> = named.iter().map(|it| lower.function(it, 0, it.body.start_position())).collect();
        functions.order_by_key(|function| function.at);
        Self { main, functions, variables: lower.variables }
    }
}

struct Lower<'a> {
    marks: &'a Marks,
    closures: HashMap<&'a str, &'a Arc<ScriptFuncDef>>,
    variables: Vec<Variable>,
    /// The variables in sight, and where those of the closure in hand begin.
    scope: Vec<Id>,
    own: usize,
}

impl Lower<'_> {
    fn node(&self, what: What, parts: impl Into<Vec<Node>>, at: Position) -> Node {
        Node { what, parts: parts.into(), at: self.marks.unmarked(at) }
    }

    fn declare(&mut self, name: &str, role: Role, at: Position) -> Id {
        self.variables.push(Variable { name: name.into(), at: self.marks.unmarked(at), role, captured: false });
        self.scope.push(self.variables.len() - 1);
        self.variables.len() - 1
    }

    fn variable(&mut self, name: &str) -> What {
        let Some(at) = self.scope.iter().rposition(|id| self.variables[*id].name == name) else { return What::Unknown };
        self.variables[self.scope[at]].captured |= at < self.own;
        What::Variable(self.scope[at])
    }

    fn scoped<T>(&mut self, within: impl FnOnce(&mut Self) -> T) -> T {
        let (outside, own) = (self.scope.len(), self.own);
        let result = within(self);
        self.scope.truncate(outside);
        self.own = own;
        result
    }

    /// The first parameters of a closure are what it has captured.
    fn function(&mut self, definition: &Arc<ScriptFuncDef>, captures: usize, at: Position) -> Node {
        self.scoped(|it| {
            it.own = it.scope.len();
            let (captured, parameters) = definition.params.split_at(captures);
            let head = Head {
                name: definition.name.as_str().into(),
                captured: captured.iter().map(|name| name.as_str().into()).collect(),
                parameters: parameters.iter().map(|name| it.declare(name, Role::Parameter, at)).collect(),
            };
            // The type of a function's body is private, so a walk is the only way to its statements.
            let (mut alone, mut body) = (Module::new(), Vec::new());
            alone.set_script_fn(Arc::clone(definition));
            AST::new_from_module(alone).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    body.push(it.statement(statement));
                }
                true
            });
            it.node(What::Function(head), [it.node(What::Block, body, at)], at)
        })
    }

    fn closure(&mut self, pointer: &Expr, captures: usize) -> Option<Node> {
        let Expr::DynamicConstant(value, at) = pointer else { return None };
        let definition = *self.closures.get(value.read_lock::<FnPtr>()?.fn_name())?;
        Some(self.function(definition, captures, *at))
    }

    fn statements(&mut self, statements: &[Stmt], at: Position) -> Node {
        let statements = statements.iter().filter(|statement| !statement.is_noop());
        let parts: Vec<Node> = self.scoped(|it| statements.map(|statement| it.statement(statement)).collect());
        self.node(What::Block, parts, at)
    }

    fn block(&mut self, block: &StmtBlock) -> Node {
        self.statements(block.statements(), block.position())
    }

    fn each<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        values.into_iter().map(|value| self.expression(value)).collect()
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        let (what, parts) = match statement {
            Stmt::Expr(value) => return self.expression(value),
            Stmt::Block(block) => return self.block(block),
            Stmt::FnCall(call, at) => return self.call(call, *at),
            Stmt::If(flow, _) => {
                (What::If, vec![self.expression(&flow.expr), self.block(&flow.body), self.block(&flow.branch)])
            }
            Stmt::Switch(switch, _) => {
                let arms = switch.1.expressions.iter().flat_map(|arm| [&arm.lhs, &arm.rhs]);
                (What::Switch(cases(&switch.1)), self.each(std::iter::once(&switch.0).chain(arms)))
            }
            Stmt::While(flow, _) => (What::While, vec![self.expression(&flow.expr), self.block(&flow.body)]),
            Stmt::Do(flow, ..) => (What::Do, vec![self.block(&flow.body), self.expression(&flow.expr)]),
            Stmt::For(parts, _) => self.scoped(|it| {
                let source = it.expression(&parts.2.expr);
                let counter = parts.1.as_ref().map(|counter| it.declare(&counter.name, Role::Given, counter.pos));
                let item = it.declare(&parts.0.name, Role::Item, parts.0.pos);
                (What::For { item, counter }, vec![source, it.block(&parts.2.body)])
            }),
            Stmt::Var(parts, flags, _) => {
                let value = self.expression(&parts.1);
                let role = if flags.contains(ASTFlags::CONSTANT) { Role::Constant } else { Role::Let };
                (What::Let(self.declare(&parts.0.name, role, parts.0.pos)), vec![value])
            }
            Stmt::Assignment(parts) => {
                let operator = parts.0.get_op_assignment_info().map(|(.., operator)| operator.into());
                (What::Assign(operator), self.each([&parts.1.lhs, &parts.1.rhs]))
            }
            Stmt::TryCatch(flow, _) => self.scoped(|it| {
                let body = it.block(&flow.body);
                if let Expr::Variable(error, _, at) = &flow.expr {
                    it.declare(&error.1, Role::Given, *at);
                }
                (What::Try, vec![body, it.block(&flow.branch)])
            }),
            Stmt::BreakLoop(value, flags, _) => (
                if flags.contains(ASTFlags::BREAK) { What::Break } else { What::Continue },
                self.each(value.as_deref()),
            ),
            Stmt::Return(value, flags, _) => {
                (if flags.contains(ASTFlags::BREAK) { What::Throw } else { What::Return }, self.each(value.as_deref()))
            }
            _ => (What::Unknown, Vec::new()),
        };
        self.node(what, parts, statement.position())
    }

    fn expression(&mut self, value: &Expr) -> Node {
        let operator = |name: &str| What::Call(name.into(), Style::Operator);
        let literal = |value: Value| (What::Literal(value), Vec::new());
        let (what, parts) = match value {
            Expr::Custom(mark, _) if let Some(marked) = mark.inputs.last() => return self.expression(marked),
            Expr::DynamicConstant(..) if let Some(closure) = self.closure(value, 0) => return closure,
            Expr::Stmt(block) => return self.braces(block),
            Expr::FnCall(call, at) => return self.call(call, *at),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                let target = self.expression(&pair.lhs);
                return self.chain(target, value, &pair.rhs);
            }
            Expr::BoolConstant(flag, _) => literal((*flag).into()),
            Expr::IntegerConstant(whole, _) => literal((*whole).into()),
            Expr::FloatConstant(float, _) if let Some(number) = Fraction::from_f64(**float) => {
                literal(Value::Number(number))
            }
            Expr::CharConstant(letter, _) => literal(letter.to_string().as_str().into()),
            Expr::StringConstant(text, _) => literal(text.as_str().into()),
            Expr::Unit(_) => literal(Value::Nothing),
            Expr::InterpolatedString(pieces, _) => (What::Template, self.each(pieces)),
            Expr::Array(items, _) => (What::List, self.each(items)),
            Expr::Map(map, _) => {
                let keys = map.0.iter().map(|(key, _)| Name::from(key.name.as_str())).collect();
                (What::Map(keys), self.each(map.0.iter().map(|(_, value)| value)))
            }
            Expr::Variable(variable, ..) => (self.variable(&variable.1), Vec::new()),
            Expr::And(operands, _) => (operator("&&"), self.each(operands.iter())),
            Expr::Or(operands, _) => (operator("||"), self.each(operands.iter())),
            Expr::Coalesce(operands, _) => (operator("??"), self.each(operands.iter())),
            _ => (What::Unknown, Vec::new()),
        };
        self.node(what, parts, value.position())
    }

    /// A block that stands as an expression. Rhai writes a closure that captures as one.
    fn braces(&mut self, block: &StmtBlock) -> Node {
        match block.statements() {
            [Stmt::Share(captured), Stmt::Expr(curried)]
                if let Expr::FnCall(curry, _) = &**curried
                    && let Some(closure) = self.closure(&curry.args[0], captured.len()) =>
            {
                closure
            }
            [only] if !matches!(only, Stmt::Var(..)) => self.statement(only),
            _ => self.block(block),
        }
    }

    fn call(&mut self, call: &FnCallExpr, at: Position) -> Node {
        let style = match call.op_token {
            Some(_) => Style::Operator,
            None if call.capture_parent_scope => Style::InScope,
            None => Style::Plain,
        };
        let arguments = self.each(&call.args);
        self.node(What::Call(call.name.as_str().into(), style), arguments, at)
    }

    /// Rhai nests `a.b[c].d` to the right, and we to the left. `joint` is what joins the rest to the target.
    fn chain(&mut self, target: Node, joint: &Expr, rest: &Expr) -> Node {
        let ends = matches!(joint, Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK));
        let (link, more) = match rest {
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) if !ends => (&pair.lhs, Some(&pair.rhs)),
            _ => (rest, None),
        };
        let linked = match (joint, link) {
            (Expr::Dot(..), Expr::Property(name, at)) => self.node(What::Field(name.2.as_str().into()), [target], *at),
            (Expr::Dot(..), Expr::MethodCall(method, at)) => {
                let arguments: Vec<Node> = std::iter::once(target).chain(self.each(&method.args)).collect();
                self.node(What::Call(method.name.as_str().into(), Style::Method), arguments, *at)
            }
            _ => Node { at: target.at, what: What::Index, parts: vec![target, self.expression(link)] },
        };
        match more {
            Some(more) => self.chain(linked, rest, more),
            None => linked,
        }
    }
}

/// Rhai keeps more than the hash of each case only with its `grain` feature.
fn cases(switch: &SwitchCasesCollection) -> Vec<Vec<Case>> {
    let mut arms = vec![Vec::new(); switch.expressions.len()];
    for found in switch.cases.values() {
        found.blocks.iter().for_each(|arm| arms[*arm].extend(case(&found.value)));
    }
    arms
}

fn case(value: &Dynamic) -> Option<Case> {
    if let Some(range) = value.read_lock::<Range<i64>>() {
        Some(Case::Band(Band { from: range.start, to: range.end, closed: false }))
    } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
        Some(Case::Band(Band { from: *range.start(), to: *range.end(), closed: true }))
    } else {
        to_value(value).ok().map(Case::Is)
    }
}
