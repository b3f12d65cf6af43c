//! Running a marked loop.
//!
//! Its state is a list of its variables and its ending. The ending is nothing while it goes on, and
//! then a list of whether it ended with `return`, and with what value.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use linstock_core::host::Request;
use linstock_core::{Diagnostic, Fault, Result, Value};
use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression, ImmutableString, Position, Scope, Stmt,
};

use super::state::{self, exactly};
use super::{KEYWORD, Loop};
use crate::closure::running_script;
use crate::convert::to_dynamic;
use crate::limits;
use crate::runtime::{ENGINE, Native, native_at, playing, with_play};
use crate::script::Script;

thread_local! {
    /// The loops that the engine is working out on this thread.
    static MERGING: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn register(engine: &mut Engine) {
    let registered = engine.register_custom_syntax([KEYWORD, "$expr$"], false, |context, inputs| {
        inputs.first().map_or(Ok(Dynamic::UNIT), |whole| run(context, whole))
    });
    registered.expect("the keyword is a plain name");
}

fn run(context: &mut EvalContext, whole: &Expression<'_>) -> Native<Dynamic> {
    let (script, position) = (running_script(), whole.position());
    let merges = || with_play(|play| play.request(Request::Merges, None)) == Ok(true.into());
    let found = script.as_deref().filter(|_| merges()).and_then(|it| Some((it, it.loops.0.get(&position)?)));
    let Some((script, found)) = found else { return context.eval_expression_tree(whole) };
    let names = found.names.iter().filter(|name| context.scope().contains(name)).collect();
    let merger = Merger { script, found, names, position };
    let Some(Stmt::For(parts, at)) = &found.each else {
        return merger.merge(context, None)?.map_or_else(|| context.eval_expression_tree(whole), Ok);
    };
    let source = context.eval_expression_tree(&(&parts.2.expr).into())?.flatten();
    if let Some(items) = items(&source, found.reads_item)
        && let Some(value) = merger.merge(context, Some(items))?
    {
        return Ok(value);
    }
    // What it counts through may have taken dice to find, so that is not worked out again.
    let mut parts = parts.clone();
    parts.2.expr = Expr::DynamicConstant(source.into(), parts.2.expr.start_position());
    context.eval_expression_tree(&(&Expr::Stmt(Box::new(Stmt::For(parts, *at).into()))).into())
}

/// The number and the value of each item. They are left out if no round reads them, so that rounds are alike.
fn items(source: &Dynamic, is_read: bool) -> Option<Vec<Value>> {
    let values: Box<dyn Iterator<Item = Dynamic>> = if let Some(range) = source.read_lock::<Range<i64>>() {
        Box::new(range.clone().map(Dynamic::from))
    } else if let Some(range) = source.read_lock::<RangeInclusive<i64>>() {
        Box::new(range.clone().map(Dynamic::from))
    } else if let Ok(list) = source.as_array_ref() {
        Box::new(list.clone().into_iter())
    } else {
        Box::new(listed(source)?.into_iter())
    };
    let item = |(number, value): (i64, Dynamic)| match number as usize {
        limits::ITEMS.. => None,
        _ if is_read => Some([number.into(), exactly(&value)?].into()),
        _ => Some(Value::Nothing),
    };
    (0..).zip(values).map(item).collect()
}

/// The items of anything else that a `for` can count through. Only Rhai knows how.
fn listed(source: &Dynamic) -> Option<Array> {
    const LISTER: &str =
        "fn list(all) { let items = []; for item in all { items.push(item); if items.len() > 500 { return; } } items }";
    static COMPILED: LazyLock<Option<AST>> = LazyLock::new(|| ENGINE.compile(LISTER).ok());
    ENGINE.call_fn(&mut Scope::new(), COMPILED.as_ref()?, "list", (source.clone(),)).ok()
}

/// Stops the engine from working out the loop, which is then followed path by path.
fn unmergeable() -> Diagnostic {
    Diagnostic::of(Fault::TooBig, "this loop's rounds cannot be merged")
}

struct Merger<'a> {
    script: &'a Script,
    found: &'a Loop,
    /// The variables that it names and that were there before it.
    names: Vec<&'a ImmutableString>,
    position: Position,
}

impl Merger<'_> {
    /// The loop's value on this path, or `None`, with nothing changed, if it must be run as it stands.
    fn merge(&self, context: &mut EvalContext, each: Option<Vec<Value>>) -> Native<Option<Dynamic>> {
        let Some(start) = state::take(context.scope(), &self.names) else { return Ok(None) };
        let last = native_at(self.position, || self.ask(context, &start, each))?;
        let Some([held, ending]) = last.items().first().map(Value::items) else {
            state::put(context.scope_mut(), &self.names, &start);
            return Ok(None);
        };
        state::put(context.scope_mut(), &self.names, held);
        match ending.items() {
            [Value::Flag(true), value] => Err(EvalAltResult::Return(to_dynamic(value), self.position).into()),
            ending => Ok(Some(ending.last().map_or(Dynamic::UNIT, to_dynamic))),
        }
    }

    fn ask(&self, context: &mut EvalContext, start: &Value, each: Option<Vec<Value>>) -> Result<Value> {
        let place = [self.position.line(), self.position.position()].map(|it| it.unwrap_or(0) as i64);
        let key = Value::from([false.into(), self.script.number.into(), Value::from(place)]);
        // A loop that comes to itself again, as a recursive function's does, would wait on its own odds.
        if MERGING.with_borrow(|merging| merging.contains(&key)) {
            return Err(unmergeable());
        }
        MERGING.with_borrow_mut(|merging| merging.push(key.clone()));
        let request = Request::Loop { key, start: [start.clone(), Value::Nothing].into(), each };
        let last = with_play(|play| {
            play.request(request, Some(&mut |play, argument| playing(play, || self.round(context, &argument))))
        });
        MERGING.with_borrow_mut(Vec::pop);
        last
    }

    /// A list holding the state after one round, or nothing if the loop has ended.
    fn round(&self, context: &mut EvalContext, argument: &Value) -> Result<Value> {
        let [state, item] = argument.items() else { return Err(unmergeable()) };
        let [held, Value::Nothing] = state.items() else { return Ok(Value::Nothing) };
        state::put(context.scope_mut(), &self.names, held);
        let outside = context.scope().len();
        if let Some(Stmt::For(parts, _)) = &self.found.each {
            for (at, variable) in [parts.1.as_ref(), Some(&parts.0)].into_iter().enumerate() {
                if let Some(variable) = variable {
                    let value = item.items().get(at).map_or(Dynamic::UNIT, to_dynamic);
                    context.scope_mut().push_dynamic(variable.name.as_str(), value);
                }
            }
        }
        let ending =
            self.script.run(|| match context.eval_expression_tree(&(&self.found.round).into()).map_err(|it| *it) {
                Ok(_) | Err(EvalAltResult::LoopBreak(false, ..)) => Ok(Some(Value::Nothing)),
                Err(EvalAltResult::LoopBreak(true, value, _)) => {
                    Ok(exactly(&value.flatten()).map(|it| [false.into(), it].into()))
                }
                Err(EvalAltResult::Return(value, _)) => Ok(exactly(&value).map(|it| [true.into(), it].into())),
                Err(EvalAltResult::Exit(..)) => Ok(None),
                Err(error) => Err(error.into()),
            });
        context.scope_mut().rewind(outside);
        let next = ending?.zip(state::take(context.scope(), &self.names)).ok_or_else(unmergeable)?;
        Ok([Value::from([next.1, next.0])].into())
    }
}
