//! What a script can do with `shot`, and with the results of `times` and `resolve`.

use linstock_core::host::Request;
use linstock_core::{Diagnostic, Name, Result, Value};
use rhai::{Array, Dynamic, Engine};

use super::{functions, numbers};
use crate::convert::{Parts, Results, Shot, to_dynamic, to_value};
use crate::runtime::with_play;

/// The names under which Rhai looks for indexers.
pub(super) const FN_IDX_GET: &str = "index$get$";
const FN_IDX_SET: &str = "index$set$";

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Shot>("Shot").register_type_with_name::<Results>("Results");
    functions! { engine, context;
        // Rhai turns `shot.kills` into `shot["kills"]` when there is no property of that name.
        FN_IDX_GET => |_shot: &mut Shot, field: &str| get(field).map(|value| to_dynamic(&value));
        FN_IDX_SET => |_shot: &mut Shot, field: &str, value: i64| set(field, value.into());
        FN_IDX_SET => |_shot: &mut Shot, field: &str, value: Dynamic| set(field, to_value(&value)?);
        "like" => |_shot: Shot, field: &str| with_play(|play| play.like(field)).map(|choice| choice.to_string());
        "add" => |_shot: Shot, parts: Dynamic| add_to_shot(parts);

        FN_IDX_GET => |results: &mut Results, key: &str| results.get(key);
        FN_IDX_SET => |results: &mut Results, key: &str, value: Dynamic| {
            results.changed.insert(key.into(), to_dynamic(&to_value(&value)?));
            Ok(())
        };
        "to_map" => |results: Results| results.to_map();
        "total_of" => |results: Results, keys: Array| total_of(&results, keys);
        "keys" => |results: Results| Ok(results.keys().iter().map(|key| key.as_str().into()).collect::<Array>());
        "values" => |results: Results| Ok(results.to_map()?.into_values().collect::<Array>());
        "len" => |results: Results| Ok(results.keys().len() as i64);
        "contains" => |results: Results, key: &str| Ok(results.keys().iter().any(|known| known == key));
        "+" => |one: Results, other: Results| sum(&one, &other);
    }
    for name in ["to_string", "to_debug"] {
        functions! { engine, context;
            name => |results: Results| Ok(to_value(&Dynamic::from(results))?.to_string());
        }
    }
}

fn get(field: &str) -> Result<Value> {
    with_play(|play| play.request(Request::Get(field.into()), None))
}

fn set(field: &str, value: Value) -> Result<()> {
    let Err(fault) = with_play(|play| play.request(Request::Set(field.into(), value.clone()), None)) else {
        return Ok(());
    };
    // After a method call such as `shot.grade.trim()`, Rhai stores the value back, in a subroll too.
    if value.as_number().is_none() && !matches!(value, Value::Flag(_)) && get(field).is_ok_and(|held| held == value) {
        return Ok(());
    }
    Err(match value.as_number() {
        _ if fault.remedy().is_some() => fault,
        Some(number) if number.numerator() < 0 => {
            fault.hint(format!("keep it from going below 0: `shot.{field} = max(0, …)`"))
        }
        Some(number) if number.as_whole().is_none() => {
            fault.hint("round it with `round_down`, `round_up` or `round_nearest`")
        }
        _ => fault.hint("`linstock describe` shows what each value may hold"),
    })
}

fn add_to_shot(parts: Dynamic) -> Result<()> {
    let parts =
        Parts::of(parts).map_err(|_| Diagnostic::new("`add` takes a map, or the results of `times` or `resolve`"))?;
    let mut keys = Vec::new();
    for key in parts.keys() {
        // Results may hold outputs that a house rule added elsewhere, which have no place here.
        let wanted = with_play(|play| play.wants(&key));
        if wanted.or_else(|fault| if is_foreign(&parts, &key) { Ok(false) } else { Err(fault) })? {
            keys.push(key);
        }
    }
    match &parts {
        Parts::Results(results) if results.changed.is_empty() => {
            with_play(|play| play.add_parts(&results.record, &keys.iter().map(Name::as_str).collect::<Vec<_>>()))
        }
        _ => keys.into_iter().try_for_each(|key| {
            let more = parts.get(&key)?;
            with_play(|play| play.request(Request::Add(key, more), None)).map(drop)
        }),
    }
}

fn total_of(results: &Results, keys: Array) -> Result<Dynamic> {
    let keys = keys.iter().map(|key| to_value(key)?.to()).collect::<Result<Vec<Name>>>()?;
    let (changed, rolled): (Vec<&str>, _) =
        keys.iter().map(Name::as_str).partition(|key| results.changed.contains_key(*key));
    let mut total = with_play(|play| play.total_of(&results.record, &rolled))?;
    for key in changed {
        total = numbers::add(&total, &to_value(&results.get(key)?)?)?;
    }
    Ok(to_dynamic(&total))
}

fn is_foreign(parts: &Parts, key: &str) -> bool {
    matches!(parts, Parts::Results(results) if results.of_call && !results.changed.contains_key(key))
}

fn sum(one: &Results, other: &Results) -> Result<Results> {
    let mut sum = Results::new(with_play(|play| play.sum(&one.record, &other.record))?);
    sum.of_call = one.of_call || other.of_call;
    for key in one.changed.keys().chain(other.changed.keys()) {
        let part = |it: &Results| {
            if it.keys().iter().any(|own| own == key.as_str()) { to_value(&it.get(key)?) } else { Ok(0.into()) }
        };
        sum.changed.insert(key.clone(), to_dynamic(&numbers::add(&part(one)?, &part(other)?)?));
    }
    Ok(sum)
}
