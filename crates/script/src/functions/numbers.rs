//! Rounding that says which way it goes, since `7 / 2` in Rhai is 3.

use linstock_core::{Diagnostic, Fraction, Result, Value};
use rhai::{Array, Dynamic, Engine, EvalAltResult, NativeCallContext};

use super::{functions, read};
use crate::closure::convict;
use crate::convert::{to_dynamic, to_value};
use crate::runtime::Native;

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("/", |context: NativeCallContext<'_>, number: i64, by: i64| -> Native<i64> {
        let why = if by == 0 { "division by zero" } else { "the number is too large to count" };
        let whole = number
            .checked_div(by)
            .ok_or_else(|| EvalAltResult::ErrorArithmetic(why.into(), context.call_position()))?;
        if whole * by != number {
            convict(&context);
        }
        Ok(whole)
    });
    functions! { engine, context;
        "round_down" => |number: Dynamic| read(&number).map(Fraction::floor);
        "round_up" => |number: Dynamic| read(&number).map(Fraction::ceil);
        "round_nearest" => |number: Dynamic| read(&number).and_then(nearest);
        "half_down" => |number: Dynamic| divide(&number, &2.into()).map(Fraction::floor);
        "half_up" => |number: Dynamic| divide(&number, &2.into()).map(Fraction::ceil);
        "divide" => |number: Dynamic, by: Dynamic| divide(&number, &by).map(Fraction::to_f64);
        "sum" => |numbers: Array| {
            numbers.iter().try_fold(0.into(), |sum, number| add(&sum, &to_value(number)?)).map(|sum| to_dynamic(&sum))
        };
    }
}

fn fits(number: Option<Fraction>) -> Result<Fraction> {
    number.ok_or_else(|| Diagnostic::new("the number is too large to count"))
}

/// A half goes up.
fn nearest(number: Fraction) -> Result<i64> {
    fits(Fraction::new(1, 2).and_then(|half| number.plus(half))).map(Fraction::floor)
}

fn divide(number: &Dynamic, by: &Dynamic) -> Result<Fraction> {
    match read(by)? {
        Fraction::ZERO => Err(super::by_zero()),
        by => fits(read::<Fraction>(number)?.over(by)),
    }
}

/// The sum, which is whole if both are.
pub(super) fn add(one: &Value, other: &Value) -> Result<Value> {
    let sum = Value::Number(fits(one.to::<Fraction>()?.plus(other.to()?))?);
    Ok(if matches!((one, other), (Value::Whole(_), Value::Whole(_))) { sum.simplified() } else { sum })
}
