//! The expressions of a script that we run ourselves, because Rhai's way would be wrong, slow or silent.
//!
//! Each is a [`Site`], and has a mark before it in the text that is compiled. A mark takes the longest expression
//! that follows it, so a site must end where a bracket, a comma or a statement does.

mod choice;
mod switch;

use linstock_core::{Diagnostic, Name, Value};
use rhai::{Dynamic, Engine, EvalContext, Expression, FnPtr, Position};

use crate::closure::running_script;
use crate::facts::Facts;
use crate::loops::{Loop, Loops};
use crate::runtime::Native;
use crate::script::Script;
use crate::syntax::{Brackets, KEYWORD, Marks, Node, Style, What};
pub(crate) use choice::choose;
use switch::Switch;

#[derive(Debug)]
pub(crate) enum Site {
    /// A loop that throws dice.
    Loop(Box<Loop>),
    /// What a `switch` goes by.
    Switch(Switch),
    /// An index that is worked out, and may be negative.
    Index(Position),
    /// A closure that may read the variable whose method it is handed to. Rhai locks that for the call.
    Reader(Name),
    /// The options of a `choose`.
    Choice,
}

impl Site {
    /// Whether the script could give a wrong answer without it.
    pub(crate) fn is_needed(&self) -> bool {
        matches!(self, Self::Switch(_) | Self::Reader(_))
    }

    pub(crate) fn may_warn(&self) -> bool {
        matches!(self, Self::Switch(_) | Self::Index(_))
    }
}

/// A script's sites, and the marks that number them.
pub(crate) fn find(facts: &Facts<'_>, text: &str) -> (Vec<Site>, Marks) {
    let (brackets, loops) = (Brackets::of(text), Loops::of(facts));
    let (mut sites, mut marks) = (Vec::new(), Marks::default());
    for node in facts.tree.nodes() {
        let found = loops.at(node).map(|found| (node.at, Site::Loop(found.into())));
        for (start, site) in found.into_iter().chain(within(facts, &brackets, node)) {
            match (&site, brackets.closer(node.parts.last().map_or(start, |body| body.at))) {
                (Site::Loop(_), Some(last)) if node.what != What::Do => marks.statement(sites.len(), start, last),
                _ => marks.expression(sites.len(), start),
            }
            sites.push(site);
        }
    }
    (sites, marks)
}

/// The sites among the parts of a node, and where each begins.
fn within<'t>(facts: &Facts<'t>, brackets: &Brackets, node: &'t Node) -> Vec<(Position, Site)> {
    let inside = |bracket: Option<Position>, site: Site| bracket.map(|at| (Marks::past(at, 1), site));
    let mut sites = Vec::new();
    match (&node.what, &node.parts[..]) {
        (What::Switch(arms), _) => {
            let start = Marks::past(node.at, "switch".len());
            sites.extend(Switch::of(facts, node, arms).map(|switch| (start, Site::Switch(switch))));
        }
        (What::Call(name, Style::Plain), [_, ..]) if name == "choose" && facts.called(node).is_none() => {
            sites.extend(inside(brackets.after(node.at), Site::Choice));
        }
        (What::Index, [_, index]) if may_slip_below_zero(facts, index) => {
            sites.extend(inside(brackets.opener(index.at, '['), Site::Index(index.at)));
        }
        (What::Call(name, Style::Method), [_, index]) if name == "get" && may_slip_below_zero(facts, index) => {
            sites.extend(inside(brackets.after(node.at), Site::Index(index.at)));
        }
        (What::Call(_, Style::Method), [receiver, arguments @ ..]) => {
            let first = std::iter::successors(Some(receiver.root()), |it| match it.what {
                What::Call(_, Style::Method) => Some(it.parts[0].root()),
                _ => None,
            });
            let Some(id) = first.last().and_then(Node::variable) else { return sites };
            let variable = &facts.tree.variables[id];
            // A closure that changes the variable must not be given a copy, so Rhai's error stands.
            let changes = |it: &Node| matches!(it.what, What::Assign(_)) && it.parts[0].root().variable() == Some(id);
            let reads = |argument: &&'t Node| {
                let closure = facts.settled(argument);
                closure.head().is_some_and(|head| head.captured.contains(&variable.name)) && !closure.all().any(changes)
            };
            sites.extend(arguments.iter().filter(reads).map(|it| (it.at, Site::Reader(variable.name.clone()))));
        }
        _ => {}
    }
    sites
}

/// An index that begins with a minus sign is meant to count from the end.
fn may_slip_below_zero<'t>(facts: &Facts<'t>, index: &'t Node) -> bool {
    let is_meant = |origin: &&'t Node| {
        let first = |it: &&'t Node| it.parts.first().filter(|_| matches!(it.what, What::Call(_, Style::Operator)));
        std::iter::successors(Some(*origin), first)
            .any(|it| matches!(it.call(), Some(("-", [_]))) || it.whole().is_some_and(|whole| whole < 0))
    };
    !facts.is_never_negative(index) && !facts.origins(index).iter().all(is_meant)
}

pub(crate) fn register(engine: &mut Engine) {
    let registered = engine.register_custom_syntax([KEYWORD, "$int$", "$expr$"], false, |context, inputs| {
        let [number, marked] = inputs else { return Ok(Dynamic::UNIT) };
        let (script, number) = (running_script(), number.get_literal_value::<i64>().unwrap_or(-1));
        match script.as_deref().and_then(|script| Some((script, script.sites.get(usize::try_from(number).ok()?)?))) {
            Some((script, site)) => site.run(script, context, marked),
            None => context.eval_expression_tree(marked),
        }
    });
    registered.expect("the keyword is a plain name");
}

impl Site {
    fn run(&self, script: &Script, context: &mut EvalContext, marked: &Expression<'_>) -> Native<Dynamic> {
        if let Self::Loop(found) = self {
            return found.run(script, context, marked);
        }
        let mut value = context.eval_expression_tree(marked)?.flatten();
        match (self, value.as_int()) {
            (Self::Switch(switch), _) => return Ok(switch.subject(script, value)),
            (Self::Index(at), Ok(..0)) => script.warn(
                *at,
                Diagnostic::new("this index can go below 0, and then counts back from the end of the list")
                    .hint("keep it at 0 or more with `max(0, …)`; to count from the end, begin it with a minus sign"),
            ),
            (Self::Choice, _) => choice::look_about(context),
            (Self::Reader(variable), _) => give_copy(script, &mut value, variable),
            _ => {}
        }
        Ok(value)
    }
}

/// Gives a closure its own copy of a variable that it has captured.
fn give_copy(script: &Script, closure: &mut Dynamic, variable: &Name) {
    let Some(mut closure) = closure.write_lock::<FnPtr>() else { return };
    let heads = script.heads(closure.fn_name());
    let Some(at) = heads.iter().find_map(|head| head.captured.iter().position(|name| name == variable)) else { return };
    if let Some(captured) = closure.iter_curry_mut().nth(at) {
        *captured = captured.flatten_clone();
    }
}

/// The number in a value, if that is all it is.
fn number_in(value: &Dynamic) -> Option<Value> {
    (value.is_int() || value.is_float()).then(|| crate::convert::to_value(value).ok())?
}
