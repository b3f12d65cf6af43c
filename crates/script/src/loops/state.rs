//! A loop's variables as a value, and back again.

use linstock_core::{Fraction, Name, Value, limits};
use rhai::{Dynamic, Scope};

use crate::convert::{Shot, to_dynamic};

/// What the variables hold: each in a list of its own, or nothing for the `shot`.
/// The error is the name of one that cannot be copied exactly.
pub(super) fn take<'n>(scope: &Scope<'_>, names: &[&'n Name]) -> Result<Value, &'n Name> {
    let held = |name: &Name| {
        let variable = scope.get(name)?.read_lock::<Dynamic>()?;
        Some(if variable.is::<Shot>() { Value::Nothing } else { [exactly(&variable)?].into() })
    };
    names.iter().map(|name| held(name).ok_or(*name)).collect::<Result<_, _>>().map(Value::List)
}

/// Gives the variables what [`take`] found in them.
pub(super) fn put(scope: &mut Scope<'_>, names: &[&Name], held: &Value) {
    for (name, held) in names.iter().zip(held.items()) {
        // A constant cannot be written, and cannot have changed.
        if let Some(mut variable) = scope.get_mut(name).and_then(Dynamic::write_lock::<Dynamic>) {
            *variable = held.items().first().map_or_else(|| Dynamic::from(Shot), to_dynamic);
        }
    }
}

/// A value that comes back just as it was. A closure would not, nor would `0.1 + 0.2`.
pub(crate) fn exactly(value: &Dynamic) -> Option<Value> {
    nested(value, 0)
}

fn nested(value: &Dynamic, depth: usize) -> Option<Value> {
    if depth > limits::NESTING || value.is_shared() || value.tag() != 0 {
        None
    } else if let Ok(whole) = value.as_int() {
        Some(whole.into())
    } else if let Ok(flag) = value.as_bool() {
        Some(flag.into())
    } else if let Ok(float) = value.as_float() {
        Fraction::from_f64(float).filter(|number| number.to_f64().to_bits() == float.to_bits()).map(Value::Number)
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Some(text.as_str().into())
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| nested(item, depth + 1)).collect::<Option<_>>().map(Value::List)
    } else if let Ok(map) = value.as_map_ref() {
        let entries = map.iter().map(|(key, value)| Some((Name::from(key.as_str()), nested(value, depth + 1)?)));
        entries.collect::<Option<Vec<_>>>().map(Value::map)
    } else {
        value.is_unit().then_some(Value::Nothing)
    }
}
