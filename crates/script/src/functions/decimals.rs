//! Sums with decimals that have no answer, or that Rhai would round the wrong way.
//!
//! Rhai gives infinity for `1.0 / 0`, which then fails every comparison. And `0.29 * 100` is a hair
//! under 29, so that its own `floor` gives 28.

use linstock_core::{Diagnostic, Fraction, Result};
use rhai::Engine;

use super::functions;

type Function = fn(f64) -> f64;
type Operator = fn(f64, f64) -> f64;

pub(super) fn register(engine: &mut Engine) {
    let operators: [(&str, &str, Operator); 4] =
        [("/", "/=", |a, b| a / b), ("%", "%=", |a, b| a % b), ("*", "*=", |a, b| a * b), ("**", "**=", f64::powf)];
    for (name, assigning, operator) in operators {
        let work = move |one: f64, other: f64| match name {
            "/" | "%" if other.abs() < 1e-15 => Err(by_zero()),
            _ => finite(name, operator(one, other)),
        };
        functions! { engine, context;
            name => |one: f64, other: f64| work(one, other);
            name => |one: f64, other: i64| work(one, other as f64);
            name => |one: i64, other: f64| work(one as f64, other);
            assigning => |one: &mut f64, other: f64| work(*one, other).map(|result| *one = result);
            assigning => |one: &mut f64, other: i64| work(*one, other as f64).map(|result| *one = result);
        }
    }
    let partial: [(&str, Function); 10] = [
        ("sqrt", f64::sqrt),
        ("ln", f64::ln),
        ("log", f64::log10),
        ("exp", f64::exp),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("sinh", f64::sinh),
        ("cosh", f64::cosh),
        ("acosh", f64::acosh),
        ("atanh", f64::atanh),
    ];
    for (name, function) in partial {
        functions! { engine, context; name => |number: f64| finite(name, function(number)); }
    }
    functions! { engine, context;
        "log" => |number: f64, base: f64| finite("log", number.log(base));
        "to_int" => |number: f64| match meant(number).trunc() {
            whole if whole.abs() < 9e18 => Ok(whole as i64),
            _ => Err(Diagnostic::new("the number is too large to count")),
        };
    }
    let roundings: [(&str, Function); 4] =
        [("floor", f64::floor), ("ceiling", f64::ceil), ("round", f64::round), ("int", f64::trunc)];
    for (name, rounding) in roundings {
        engine.register_fn(name, move |number: f64| rounding(meant(number)));
        engine.register_get(name, move |number: &mut f64| rounding(meant(*number)));
    }
}

pub(crate) fn by_zero() -> Diagnostic {
    Diagnostic::new("division by zero").hint("test for 0 first, and say what happens then")
}

fn finite(name: &str, result: f64) -> Result<f64> {
    if result.is_finite() {
        Ok(result)
    } else {
        Err(Diagnostic::new(format!("`{name}` has no answer for these numbers")))
    }
}

/// The number without its rounding error.
fn meant(number: f64) -> f64 {
    Fraction::from_f64(number).map_or(number, Fraction::to_f64)
}
