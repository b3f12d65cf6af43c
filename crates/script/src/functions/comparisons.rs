//! Errors for comparing unlike things. Rhai would just answer false, and the odds would be wrong.

use std::ops::{Range, RangeInclusive};

use linstock_core::{Diagnostic, Result};
use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map, NativeCallContext};

use super::functions;
use crate::closure::{convict, running};
use crate::convert::{Hand, Results, to_value};
use crate::lint;

const ORDER: &[&str] = &["<", "<=", ">", ">="];
const ANY: &[&str] = &["<", "<=", ">", ">=", "==", "!="];

/// Makes it an error to compare a type with either sort of number, either way round.
macro_rules! not_with_numbers {
    ($engine:ident, $kind:ty, $operators:expr, $what:literal, $hint:literal) => {
        for operator in $operators {
            let is_test = ANY.contains(operator);
            let fault = move || {
                let verb = if is_test { "compare" } else { "combine" };
                Result::<bool>::Err(Diagnostic::new(format!("cannot {verb} {} with a number", $what)).hint($hint))
            };
            functions! { $engine, context;
                *operator => |_one: $kind, _other: i64| fault();
                *operator => |_one: $kind, _other: f64| fault();
                *operator => |_one: i64, _other: $kind| fault();
                *operator => |_one: f64, _other: $kind| fault();
            }
        }
    };
}

pub(super) fn register(engine: &mut Engine) {
    not_with_numbers!(
        engine,
        Array,
        ANY,
        "a list",
        "take one item, as in `faces[0]`, or use `count`, `total` or `sum`"
    );
    let signs = ANY.iter().chain(&["+", "-", "*", "/"]).copied().collect::<Vec<_>>();
    not_with_numbers!(
        engine,
        Hand,
        &signs,
        "a handful",
        "ask it for a number first, with `.total()`, `.highest()` or `.count(4)`"
    );
    not_with_numbers!(engine, Map, ANY, "a map", "take one of its values, as in `result.hits`");
    not_with_numbers!(engine, Results, ANY, "a map", "take one of its values, as in `result.hits`");
    not_with_numbers!(
        engine,
        bool,
        ANY,
        "true or false",
        "test it with `if` as it is; write `2 < x < 5` as `2 < x && x < 5`"
    );
    not_with_numbers!(engine, FnPtr, ANY, "a function", "put brackets after its name to run it, as in `roll()`");
    // A result may well be a number on some rolls and a word on others, so equality is allowed.
    not_with_numbers!(
        engine,
        ImmutableString,
        ORDER,
        "text",
        "write a number without quotes, or test a choice with `==`"
    );
    not_with_numbers!(engine, (), ORDER, "nothing", "an `if` with no `else`, or a blank cell, gives nothing");
    // A distance has a point in it, and Rhai's own `in` takes only whole numbers.
    functions! { engine, context;
        "contains" => |range: Range<i64>, it: f64| Ok(is_within(&context, &range, it));
        "contains" => |range: Range<i64>, it: i64| Ok(range.contains(&it) || (it == range.end && is_within(&context, &range, it as f64)));
        "^" => |one: i64, other: i64| {
            running(|script| Some(script.place(context.call_position()))).inspect(|place| place.warn(lint::caret()));
            Ok(one ^ other)
        };
    }
    engine.register_fn("contains", |range: RangeInclusive<i64>, it: f64| {
        (*range.start() as f64..=*range.end() as f64).contains(&it)
    });
    for (operator, equal) in [("==", true), ("!=", false)] {
        let compare = move |one: Dynamic, other: Dynamic| {
            Ok((to_value(&one)?.simplified() == to_value(&other)?.simplified()) == equal)
        };
        functions! { engine, context;
            operator => |one: Results, other: Results| compare(Dynamic::from(one), Dynamic::from(other));
            operator => |one: Results, other: Map| compare(Dynamic::from(one), other.into());
            operator => |one: Map, other: Results| compare(one.into(), Dynamic::from(other));
        }
    }
}

/// Whether a number is in a band. If it is the end, and the script has no other test for that, it gets a warning.
fn is_within(context: &NativeCallContext<'_>, range: &Range<i64>, number: f64) -> bool {
    if number == range.end as f64 {
        convict(context);
    }
    (range.start as f64..range.end as f64).contains(&number)
}
