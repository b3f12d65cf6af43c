//! The functions that scripts call while a rule is being played.

mod bounded;
mod comparisons;
mod decimals;
mod dice;
mod handfuls;
mod handles;
mod lists;
mod numbers;
mod rules;

use linstock_core::{FromValue, Result};
use rhai::{Dynamic, Engine};

pub(crate) use decimals::by_zero;

/// Replaces those of Rhai's own functions that could give a wrong number or outrun the limits.
pub(crate) fn mend(engine: &mut Engine) {
    bounded::register(engine);
    decimals::register(engine);
    lists::register(engine);
}

pub(crate) fn register(engine: &mut Engine) {
    comparisons::register(engine);
    dice::register(engine);
    handfuls::register(engine);
    handles::register(engine);
    numbers::register(engine);
    rules::register(engine);
}

/// An argument as a Rust type.
pub(crate) fn read<T: FromValue>(argument: &Dynamic) -> Result<T> {
    crate::convert::to_value(argument)?.to()
}

/// Registers functions whose bodies give a `Result`, so that a fault is placed and cannot be caught.
macro_rules! functions {
    ($engine:ident, $context:ident; $($name:expr => |$($argument:ident: $kind:ty),*| $body:expr;)+) => {
        $($engine.register_fn($name, move |$context: rhai::NativeCallContext<'_>, $($argument: $kind),*| {
            crate::runtime::native(&$context, || $body)
        });)+
    };
}

pub(crate) use functions;
