//! `choose`, and the variables that are in sight there. The best policy is worded by those.

use std::cell::RefCell;

use linstock_core::{Name, Result, Value};
use rhai::{Dynamic, EvalContext};

use crate::convert::{to_dynamic, to_value};
use crate::runtime::{playing, with_play};

thread_local! {
    /// The variables at the `choose` that is being made.
    static IN_SIGHT: RefCell<Vec<(Name, Dynamic)>> = const { RefCell::new(Vec::new()) };
}

/// Notes the variables for the `choose` that is about to be called.
pub(super) fn look_about(context: &EvalContext) {
    // A constant says nothing of how play stands.
    let variables = context.scope().iter_raw().filter(|(_, is_constant, _)| !is_constant);
    IN_SIGHT.set(variables.map(|(name, _, value)| (name.into(), value.clone())).collect());
}

pub(crate) fn choose(options: &Value, purpose: &str) -> Result<Dynamic> {
    let Value::List(options) = options.simplified() else {
        return Err(options
            .is_not("a list of options")
            .hint("write it like choose([\"stand\", \"reroll\"], \"the lowest die\")"));
    };
    let in_sight = IN_SIGHT.take();
    let known = || {
        let plain = |(name, value): &(Name, Dynamic)| Some((name.clone(), to_value(value).ok()?));
        // The latest variable of a name comes first, and hides the others.
        Ok(Value::map(in_sight.iter().rev().filter_map(plain)))
    };
    Ok(to_dynamic(&with_play(|play| {
        play.choose_knowing(&options, purpose, Some(&mut |play, _| playing(play, known)))
    })?))
}
