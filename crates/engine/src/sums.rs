//! Adding up the results of subrolls: numbers, or maps of numbers.

use linstock_core::{Diagnostic, Fraction, Name, Result, Value};

use crate::limits;

/// The sum of two results. A key that one map lacks counts as 0, and a flag as 0 or 1.
pub(crate) fn add(one: &Value, other: &Value) -> Result<Value> {
    match (one, other) {
        (Value::Map(a), Value::Map(b)) => {
            let mut sum = (**a).clone();
            for (key, value) in b.iter() {
                let entry = sum.entry(key.clone()).or_insert(Value::Whole(0));
                *entry = add_numbers(entry, value).map_err(|fault| fault.about(key))?;
            }
            Ok(Value::Map(sum.into()))
        }
        (Value::Map(_), _) | (_, Value::Map(_)) => {
            Err(Diagnostic::new("cannot add up results when some are maps and some are not")
                .hint("give a map on every way through, such as #{ hits: 0 }"))
        }
        _ => add_numbers(one, other),
    }
}

pub(crate) fn add_numbers(one: &Value, other: &Value) -> Result<Value> {
    let sum = match (one, other) {
        (Value::Whole(a), Value::Whole(b)) => a.checked_add(*b).map(Value::Whole),
        (Value::Number(_), _) | (_, Value::Number(_)) => number(one)?.plus(number(other)?).map(Value::Number),
        _ => number(one)?.plus(number(other)?).map(|sum| Value::Number(sum).simplified()),
    };
    sum.ok_or_else(too_large)
}

/// The total of some numbers, which is 0 if there are none.
pub(crate) fn total(numbers: impl IntoIterator<Item = Result<Value>>) -> Result<Value> {
    numbers.into_iter().try_fold(0.into(), |sum, number| add_numbers(&sum, &number?))
}

pub(crate) fn too_large() -> Diagnostic {
    Diagnostic::new("a sum is too large to count")
}

pub(crate) fn number(value: &Value) -> Result<Fraction> {
    match value {
        Value::Flag(flag) => Ok(i64::from(*flag).into()),
        _ => value.as_number().ok_or_else(|| value.is_not("a number to add up")),
    }
}

/// The sum of none of these results: 0, 0.0, or a map of those with every key that any has.
pub(crate) fn zero<'a>(mut results: impl Iterator<Item = &'a Value>) -> Result<Value> {
    fn blank(value: &Value) -> Value {
        match value {
            Value::Map(entries) => Value::map(entries.iter().map(|(key, value)| (key.clone(), blank(value)))),
            Value::Number(_) => Fraction::ZERO.into(),
            Value::Whole(_) | Value::Flag(_) => 0.into(),
            other => other.clone(),
        }
    }
    let first = results.next().map_or(0.into(), blank);
    results.try_fold(add(&first, &first)?, |sum, result| add(&sum, &blank(result)))
}

pub(crate) fn check_count(count: i64) -> Result<u32> {
    let allowed = (0..=limits::TIMES).contains(&count).then_some(count as u32);
    allowed.ok_or_else(|| Diagnostic::new(format!("`times` adds up 0 to {} subrolls, not {count}", limits::TIMES)))
}

/// The answer that stands for a record: its number, then its parts.
pub(crate) fn record<'a>(number: usize, parts: impl Iterator<Item = &'a Name>) -> Value {
    Value::List(std::iter::once(Value::Whole(number as i64)).chain(parts.map(Value::from)).collect())
}

/// The error for a record used outside the subroll or step that made it.
pub(crate) fn no_record() -> Diagnostic {
    Diagnostic::new("these results belong to another step or subroll")
}
