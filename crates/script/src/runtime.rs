//! The sandboxed Rhai engine, and how script functions reach the rule that is being played.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::LazyLock;

use linstock_core::host::{Body, Host, Request};
use linstock_core::{Diagnostic, Play, Result, Value};
use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, Module, NativeCallContext, Position};

use crate::limits::{self, Meter};
use crate::{declare, functions, sites};

/// What a function registered with Rhai returns.
pub(crate) type Native<T> = Result<T, Box<EvalAltResult>>;

/// Built on first use, so commands that run no script never pay for it.
pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = sandbox();
    functions::mend(&mut engine);
    functions::register(&mut engine);
    declare::register(&mut engine);
    sites::register(&mut engine);
    engine
});

/// The name of every function that a script can call without defining it.
pub(crate) static FUNCTIONS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let registered = ENGINE.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), true);
    let keywords = ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];
    registered.into_iter().chain(keywords.map(String::from)).collect()
});

pub(crate) fn sandbox() -> Engine {
    let mut library = Module::new();
    CorePackage::init(&mut library);
    LogicPackage::init(&mut library);
    BasicMathPackage::init(&mut library);
    BasicArrayPackage::init(&mut library);
    BasicMapPackage::init(&mut library);
    MoreStringPackage::init(&mut library);
    // Left lazy, the whole library would be searched by name for each call of one of our functions.
    library.register_lazy_functions();
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(library.into())
        .set_strict_variables(true)
        // The fast way would pass over our errors for comparing unlike things.
        .set_fast_operators(false)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH)
        .set_max_string_size(limits::TEXT_BYTES)
        .set_max_array_size(limits::ITEMS)
        .set_max_map_size(limits::ITEMS)
        .set_max_variables(limits::NAMES)
        .set_max_functions(limits::NAMES)
        // Threads that meet at the interner's lock sleep for 10 ms.
        .set_max_strings_interned(0)
        .disable_symbol("eval")
        .disable_symbol("curry")
        .on_progress(|_| STATE.with(State::must_stop).then_some(Dynamic::UNIT))
        .on_print(|text| drop(with_play(|play| play.note(text))))
        .on_debug(|text, _, _| drop(with_play(|play| play.note(text))));
    let forbidden = |context: NativeCallContext<'_>| {
        native::<()>(&context, || Err(Diagnostic::new(format!("scripts may not use `{}`", context.fn_name()))))
    };
    engine
        .register_fn("sleep", move |context: NativeCallContext<'_>, _: i64| forbidden(context))
        .register_fn("sleep", move |context: NativeCallContext<'_>, _: f64| forbidden(context))
        .register_fn("parse_json", move |context: NativeCallContext<'_>, _: &str| forbidden(context));
    engine
}

struct State {
    meter: Meter,
    /// The first fault of this run. It is kept here because `try`, `map` and `sort` swallow errors.
    fault: RefCell<Option<(Diagnostic, Position)>>,
    failed: Cell<bool>,
    explaining: Cell<bool>,
}

thread_local! {
    static STATE: State = const {
        State { meter: Meter::new(), fault: RefCell::new(None), failed: Cell::new(false), explaining: Cell::new(false) }
    };
}

scoped_tls_hkt::scoped_thread_local!(static mut HOST: for<'a> &'a mut (dyn Host + 'a));

impl State {
    fn latch(&self, fault: Diagnostic, position: Position) {
        if !self.failed.replace(true) {
            self.fault.replace(Some((fault, position)));
        }
    }

    #[inline]
    fn must_stop(&self) -> bool {
        if let Err(fault) = self.meter.operate() {
            self.latch(fault, Position::NONE);
        }
        self.failed.get()
    }
}

/// Runs the body of a script function. A fault ends the script, whatever it tries to catch.
pub(crate) fn native<T>(context: &NativeCallContext<'_>, run: impl FnOnce() -> Result<T>) -> Native<T> {
    native_at(context.call_position(), run)
}

pub(crate) fn native_at<T>(position: Position, run: impl FnOnce() -> Result<T>) -> Native<T> {
    let stop = || EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into();
    if STATE.with(|state| state.failed.get()) {
        return Err(stop());
    }
    run().map_err(|fault| {
        STATE.with(|state| state.latch(fault, position));
        stop()
    })
}

/// Rewords the fault that is ending this run, if there is one.
pub(crate) fn reword_fault(reword: impl FnOnce(Diagnostic) -> Diagnostic) {
    STATE.with(|state| state.fault.replace(state.fault.take().map(|(fault, position)| (reword(fault), position))));
}

/// How a run of script code went wrong.
pub(crate) enum Failure {
    /// One of our functions or limits stopped it.
    Ours(Diagnostic, Position),
    Rhai(Box<EvalAltResult>),
}

/// Runs script code within the limits.
pub(crate) fn metered<T>(run: impl FnOnce() -> Native<T>) -> Result<T, Failure> {
    STATE.with(|state| {
        let result = state.meter.measure(run);
        if !state.failed.replace(false) {
            return result.map_err(Failure::Rhai);
        }
        let (fault, position) = state.fault.take().unwrap_or_else(|| (Diagnostic::new("stopped"), Position::NONE));
        let reached = result.err().map_or(Position::NONE, |error| crate::errors::innermost(&error).1);
        Err(Failure::Ours(fault, if position.is_none() { reached } else { position }))
    })
}

struct Through<'a, 'b>(&'a mut Play<'b>);

impl Host for Through<'_, '_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let may_wait =
            self.0.explaining() && matches!(request, Request::Throw(..) | Request::Take(..) | Request::Call { .. });
        let answer = self.0.request(request, body);
        if may_wait {
            STATE.with(|state| state.meter.forgive());
        }
        answer
    }
}

/// Makes `play` the one that script functions use while `run` runs.
pub(crate) fn playing<T>(play: &mut Play<'_>, run: impl FnOnce() -> T) -> T {
    let outer = STATE.with(|state| state.explaining.replace(play.explaining()));
    let result = HOST.set(&mut Through(play), run);
    STATE.with(|state| state.explaining.set(outer));
    result
}

/// The rule that is being played. There is none while a house rule or ruleset is being declared.
pub(crate) fn with_play<T>(act: impl FnOnce(&mut Play<'_>) -> Result<T>) -> Result<T> {
    if !HOST.is_set() {
        return Err(Diagnostic::new("dice, tables and notes work only inside a hook or step")
            .hint("move this into one, as in `musketry.after(\"table\", |shot| { … });`"));
    }
    HOST.with(|host| act(&mut Play::new(host, STATE.with(|state| state.explaining.get()))))
}

/// Charges the running script for work that one of our functions does on its behalf.
pub(crate) fn spend(operations: usize) -> Result<()> {
    STATE.with(|state| (0..operations).try_for_each(|_| state.meter.operate()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn functions(engine: &Engine) -> BTreeSet<(String, usize)> {
        let all =
            engine.collect_fn_metadata(None, |it| Some((it.metadata.name.to_string(), it.metadata.num_params)), true);
        all.into_iter().filter(|(name, _)| name.starts_with(char::is_alphabetic) && !name.contains('$')).collect()
    }

    /// A function that ran on outside the meter would hang this test, or end it for want of memory.
    #[test]
    fn no_built_in_function_outruns_the_limits_or_panics() {
        let values =
            "let list = []; list.pad(9000, 1); let text = \"\"; text.pad(4000, \"a\"); let own = 0; own = || own;
            [list, text, \"\", 'a', 9223372036854775807, -9223372036854775807, 20000, 1e300, 0..9223372036854775807,
             #{ own: own }, own]";
        let values: rhai::Array = ENGINE.eval(values).unwrap();
        let (mut calls, mut answered) = (0, 0);
        for (name, count) in functions(&sandbox()).into_iter().filter(|(_, count)| (1..=3).contains(count)) {
            let Ok(call) = ENGINE.compile_with_scope(
                &["a", "b", "c"].into_iter().map(|name| (name, Dynamic::UNIT)).collect(),
                format!("{name}({})", ["a", "b", "c"][..count].join(", ")),
            ) else {
                continue;
            };
            for choice in 0..values.len().pow(count as u32) {
                let value = |at: u32| values[choice / values.len().pow(at) % values.len()].clone();
                let mut scope = [("a", value(0)), ("b", value(1)), ("c", value(2))].into_iter().collect();
                answered += usize::from(metered(|| ENGINE.run_ast_with_scope(&mut scope, &call)).is_ok());
                calls += 1;
            }
        }
        assert!(calls > 20_000 && answered > 500, "{answered} of {calls}");
    }

    #[test]
    fn the_definition_file_lists_just_our_functions() {
        let defined =
            crate::errors::signatures().map(|(name, parameters)| (name.to_owned(), parameters.split(", ").count()));
        let mut ours = &functions(&ENGINE) - &functions(&sandbox());
        // A list has a built-in `order` too.
        ours.insert(("order".to_owned(), 2));
        assert_eq!(defined.collect::<BTreeSet<_>>(), ours);
    }
}
