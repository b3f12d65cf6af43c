//! Closures as pure functions.
//!
//! The engine runs a rule many times, in any order and on any thread, and reuses what it finds. A
//! closure that changed a variable outside it would give odds that disagree with its rolls. So each
//! run gets fresh copies of what the closure captured, and changing one is an error.

use std::cell::RefCell;
use std::sync::Arc;

use linstock_core::{Diagnostic, Name, Play, Result, Rule, Value, limits};
use rhai::{Dynamic, FnPtr, NativeCallContext, Position};

use crate::convert::{self, Hand, Results, Shot};
use crate::runtime::{ENGINE, Native, playing};
use crate::script::Script;
use crate::syntax::Id;

thread_local! {
    /// The script whose code this thread is running.
    static RUNNING: RefCell<Option<Arc<Script>>> = const { RefCell::new(None) };
}

/// Runs a script's code for a step or hook.
pub(crate) fn play_script<T>(script: &Arc<Script>, play: &mut Play<'_>, code: impl FnOnce() -> Result<T>) -> Result<T> {
    run_script(script, || playing(play, code))
}

/// Runs any of a script's code.
pub(crate) fn run_script<T>(script: &Arc<Script>, code: impl FnOnce() -> T) -> T {
    let outer = RUNNING.replace(Some(Arc::clone(script)));
    let result = code();
    RUNNING.set(outer);
    result
}

/// Looks at the script whose code this thread is running, if there is one.
pub(crate) fn running<T>(look: impl FnOnce(&Script) -> Option<T>) -> Option<T> {
    RUNNING.with_borrow(|script| look(script.as_ref()?))
}

/// Says that the operator being called has met the values for which it may be a slip.
pub(crate) fn convict(context: &NativeCallContext<'_>) {
    RUNNING.with_borrow(|script| script.iter().for_each(|script| script.convict(context.call_position())));
}

pub(crate) fn running_script() -> Option<Arc<Script>> {
    RUNNING.with_borrow(Clone::clone)
}

/// A closure, with its own copy of everything that it captured.
#[derive(Debug, Clone)]
pub(crate) struct Closure {
    script: Arc<Script>,
    function: FnPtr,
    captured: Vec<Value>,
    position: Position,
}

impl Closure {
    /// `form` shows what is wanted, such as `|shot| …`, and so how many parameters.
    pub(crate) fn new(script: &Arc<Script>, function: &FnPtr, form: &str, position: Position) -> Result<Self> {
        let function = detached_function(function, 0)?;
        let parameters = function.curry().len() + if form.starts_with("||") { 0 } else { form.split(',').count() };
        if !script.heads(function.fn_name()).iter().any(|it| it.captured.len() + it.parameters.len() == parameters) {
            return Err(Diagnostic::new("this closure has the wrong number of parameters")
                .hint(format!("write it as `{form}`")));
        }
        let captured = function.iter_curry().map(|value| fingerprint(value, 0)).collect::<Result<_>>()?;
        Ok(Self { script: Arc::clone(script), function, captured, position })
    }

    /// A closure that the running script hands to one of our functions.
    pub(crate) fn given(context: &NativeCallContext<'_>, function: &FnPtr, form: &str) -> Result<Self> {
        crate::runtime::with_play(|_| Ok(()))?;
        let script = running_script().ok_or_else(|| Diagnostic::new("no script is running"))?;
        Self::new(&script, function, form, context.call_position())
    }

    /// Equal keys promise equal odds.
    pub(crate) fn key(&self) -> Value {
        let identity = [Value::Flag(true), self.script.number.into(), self.function.fn_name().into()];
        Value::List(identity.into_iter().chain(self.captured.iter().cloned()).collect())
    }

    /// The name of its function in the script.
    pub(crate) fn name(&self) -> Name {
        self.function.fn_name().into()
    }

    /// Whether nothing that it does can depend on its parameter at this place.
    pub(crate) fn ignores(&self, parameter: usize) -> bool {
        let tree = &self.script.tree;
        let mut bodies = tree.nodes().filter_map(|node| Some((node, node.head()?)));
        bodies.all(|(body, head)| {
            let may_read = |id: Id| tree.variables[id].captured || body.all().any(|it| it.may_read(id));
            head.name != self.function.fn_name() || head.parameters.get(parameter).is_some_and(|id| !may_read(*id))
        })
    }

    /// Calls it from one of our functions, and converts its result.
    pub(crate) fn call(&self, context: &NativeCallContext<'_>, arguments: &[Value]) -> Result<Value> {
        let arguments: Vec<Dynamic> = arguments.iter().map(convert::to_dynamic).collect();
        let result = self.run(|function| function.call_raw(context, None, arguments))?;
        convert::to_value(&result).map_err(|fault| self.script.blame(fault, self.position))
    }

    /// The closure as a step or hook.
    pub(crate) fn into_rule(self) -> Rule {
        Rule::new(move |play| {
            let call = |function: &FnPtr| function.call(&ENGINE, &self.script.ast, (Shot,));
            play_script(&self.script, play, || self.run(call).map(drop))
        })
    }

    fn run(&self, call: impl FnOnce(&FnPtr) -> Native<Dynamic>) -> Result<Dynamic> {
        let mut function = self.function.clone();
        function.iter_curry_mut().for_each(|value| *value = value.take().into_shared());
        let result = self.script.run(|| call(&function).map_err(|error| self.placed(error)))?;
        for (at, (after, before)) in function.iter_curry().zip(&self.captured).enumerate() {
            if fingerprint(after, 0).ok().as_ref() != Some(before) {
                return Err(self.changed(at));
            }
        }
        Ok(result)
    }

    fn placed(&self, mut error: Box<rhai::EvalAltResult>) -> Box<rhai::EvalAltResult> {
        if error.position().is_none() {
            error.set_position(self.position);
        }
        error
    }

    fn changed(&self, captured: usize) -> Diagnostic {
        let head = self.script.heads(self.function.fn_name()).first();
        let name = head.and_then(|it| it.captured.get(captured)).map_or("a variable", |name| name.as_str());
        Diagnostic::new(format!("this closure changes `{name}`, which belongs outside it"))
            .hint("have a subroll return the value; to pass one between hooks, declare it with `value`")
            .at(self.script.place(self.position))
    }
}

fn detached_function(function: &FnPtr, depth: usize) -> Result<FnPtr> {
    let mut copy = function.clone();
    for value in copy.iter_curry_mut() {
        *value = detached(value, depth + 1)?;
    }
    Ok(copy)
}

/// A copy that shares nothing with the original.
fn detached(value: &Dynamic, depth: usize) -> Result<Dynamic> {
    if depth > limits::NESTING {
        Err(convert::too_deep())
    } else if value.is_shared() {
        convert::unshared(value, |value| detached(value, depth))
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| detached(item, depth + 1)).collect::<Result<_>>().map(Dynamic::from_array)
    } else if let Ok(map) = value.as_map_ref() {
        let entries = map.iter().map(|(key, value)| Ok((key.clone(), detached(value, depth + 1)?)));
        entries.collect::<Result<_>>().map(Dynamic::from_map)
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        crate::runtime::spend(1)?;
        detached_function(&function, depth).map(Dynamic::from)
    } else if let Some(results) = value.read_lock::<Results>() {
        detached(&results.to_map()?.into(), depth)
    } else if let Some(hand) = value.read_lock::<Hand>() {
        hand.shown().map(Dynamic::from)
    } else {
        Ok(value.clone())
    }
}

/// A value that is equal just when what a closure captured is.
fn fingerprint(value: &Dynamic, depth: usize) -> Result<Value> {
    convert::convert(value, depth, &|other, depth| {
        let (identity, captured) = match other.read_lock::<FnPtr>() {
            Some(function) => {
                let captured = function.iter_curry().map(|value| fingerprint(value, depth + 1));
                (function.fn_name().to_owned(), captured.collect::<Result<Vec<_>>>()?)
            }
            None if let Some(hand) = other.read_lock::<Hand>() => (format!("{:?}", hand.0), Vec::new()),
            None => (format!("{other:?}"), Vec::new()),
        };
        Ok([Value::Nothing, identity.as_str().into(), captured.into()].into())
    })
}
