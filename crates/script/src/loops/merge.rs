//! Running a marked loop.
//!
//! Its state is a list of its variables and its ending. The ending is nothing while it goes on, and
//! then a list of whether it ended with `return`, and with what value.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use linstock_core::host::Request;
use linstock_core::{Diagnostic, Fault, Name, Result, Value};
use rhai::{AST, Array, Dynamic, EvalAltResult, EvalContext, Expression, Scope};

use super::Loop;
use super::state::{self, exactly};
use crate::convert::to_dynamic;
use crate::limits;
use crate::runtime::{ENGINE, Native, native_at, playing, reword_fault, with_play};
use crate::script::Script;
use crate::syntax::Rounds;

thread_local! {
    /// The loops that the engine is working out on this thread.
    static MERGING: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

/// How the reason begins in the error for odds that are too big.
const UNMERGED: &str = "the rounds of this loop did not merge";

impl Loop {
    pub(crate) fn run(&self, script: &Script, context: &mut EvalContext, whole: &Expression<'_>) -> Native<Dynamic> {
        let merges = with_play(|play| play.request(Request::Merges, None)) == Ok(true.into());
        let Some(rounds) = merges.then(|| self.rounds.get_or_init(|| Rounds::of(whole)).as_ref()).flatten() else {
            return context.eval_expression_tree(whole);
        };
        let names = self.names.iter().filter(|name| context.scope().contains(name)).collect();
        let (merger, source) = (Merger { script, found: self, rounds, names }, rounds.source(context)?);
        let why = match (self.barred, source.as_ref().map(|source| items(source, self.reads_item))) {
            (Some(why), _) => why.to_owned(),
            (_, Some(None)) => "it counts through too much, or through closures".to_owned(),
            (_, each) => match merger.merge(context, each.flatten())? {
                Ok(value) => return Ok(value),
                Err(why) => why,
            },
        };
        let played = if source.is_some() { rounds.all(context, source) } else { context.eval_expression_tree(whole) };
        played.inspect_err(|_| reword_fault(|fault| self.blame(script, fault, &why)))
    }

    /// Says why the loop was followed path by path, if that is what proved too big.
    fn blame(&self, script: &Script, fault: Diagnostic, why: &str) -> Diagnostic {
        if fault.fault() != Fault::TooBig || fault.message().contains(UNMERGED) {
            return fault;
        }
        let hint = "keep only a count or a total from round to round; add up like rolls with `times`, put each part that \
                    comes to one number in a `subroll`, or use `simulate`";
        let message = format!("{}; {UNMERGED}, since {why}", fault.message());
        Diagnostic::of(Fault::TooBig, message).hint(hint).at(script.at(self.at))
    }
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
    rounds: &'a Rounds,
    /// The variables that it names and that were there before it.
    names: Vec<&'a Name>,
}

impl Merger<'_> {
    /// The loop's value on this path or, with nothing changed, why it must be run as it stands.
    fn merge(&self, context: &mut EvalContext, each: Option<Vec<Value>>) -> Native<Result<Dynamic, String>> {
        let start = match state::take(context.scope(), &self.names) {
            Ok(start) => start,
            Err(name) => {
                return Ok(Err(format!(
                    "`{name}` holds a closure, a handful, the results of `times`, or an inexact number"
                )));
            }
        };
        let (key, position) = (self.key(), self.script.marks.marked(self.found.at));
        // A loop that comes to itself again, as a recursive function's does, would wait on its own odds.
        if MERGING.with_borrow(|merging| merging.contains(&key)) {
            return native_at(position, || Err(unmergeable()));
        }
        let last = native_at(position, || self.ask(context, key, &start, each))?;
        let Some([held, ending]) = last.items().first().map(Value::items) else {
            state::put(context.scope_mut(), &self.names, &start);
            return Ok(Err(self.too_many(&start)));
        };
        state::put(context.scope_mut(), &self.names, held);
        match ending.items() {
            [Value::Flag(true), value] => Err(EvalAltResult::Return(to_dynamic(value), position).into()),
            ending => Ok(Ok(ending.last().map_or(Dynamic::UNIT, to_dynamic))),
        }
    }

    fn key(&self) -> Value {
        let place = [self.found.at.line(), self.found.at.position()].map(|it| it.unwrap_or(0) as i64);
        [false.into(), self.script.number.into(), Value::from(place)].into()
    }

    /// Why the engine gave up on a loop that began in this state.
    fn too_many(&self, start: &Value) -> String {
        let is_list = |held: &Value| matches!(held.items(), [Value::List(_)]);
        match self
            .names
            .iter()
            .zip(start.items())
            .find(|(name, held)| self.found.changes.contains(**name) && is_list(held))
        {
            Some((name, _)) => format!("the list `{name}` keeps each roll apart"),
            None => "its variables come to too many states or to inexact numbers, or it calls itself".to_owned(),
        }
    }

    fn ask(&self, context: &mut EvalContext, key: Value, start: &Value, each: Option<Vec<Value>>) -> Result<Value> {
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
        for (at, variable) in self.found.own.iter().enumerate() {
            if let Some(variable) = variable {
                let value = item.items().get(at).map_or(Dynamic::UNIT, to_dynamic);
                context.scope_mut().push_dynamic(variable.as_str(), value);
            }
        }
        let ending = self.script.run(|| match self.rounds.round(context).map_err(|it| *it) {
            Ok(_) | Err(EvalAltResult::LoopBreak(false, ..)) => Ok(Some(Value::Nothing)),
            Err(EvalAltResult::LoopBreak(true, value, _)) => {
                Ok(exactly(&value.flatten()).map(|it| [false.into(), it].into()))
            }
            Err(EvalAltResult::Return(value, _)) => Ok(exactly(&value).map(|it| [true.into(), it].into())),
            Err(EvalAltResult::Exit(..)) => Ok(None),
            Err(error) => Err(error.into()),
        });
        context.scope_mut().rewind(outside);
        let next = ending?.zip(state::take(context.scope(), &self.names).ok()).ok_or_else(unmergeable)?;
        Ok([Value::from([next.1, next.0])].into())
    }
}
