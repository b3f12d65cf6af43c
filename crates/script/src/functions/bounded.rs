//! Rhai's functions that work outside the meter, and could run for ever or fill the memory in one call.
//!
//! Every other does work in proportion to values that are within the limits already.

use linstock_core::{Diagnostic, Result};
use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use super::functions;
use crate::convert::{convert, too_deep};
use crate::limits;

pub(super) fn register(engine: &mut Engine) {
    functions! { engine, context;
        "pad" => |text: &mut ImmutableString, length: i64, filling: &str| pad(text, length, filling);
        "pad" => |list: &mut Array, length: i64, item: Dynamic| pad_list(list, length, item);
        "replace" => |text: &mut ImmutableString, old: &str, new: &str| replace(text, old, new);
        "replace" => |text: &mut ImmutableString, old: char, new: &str| replace(text, &old.to_string(), new);
        // Rhai would write out all that a closure has captured, which may be the closure.
        "to_debug" => |closure: FnPtr| Ok(format!("Fn({})", closure.fn_name()));
        "to_json" => |map: Map| {
            let closure = |_: &Dynamic, _| Err(Diagnostic::new("only plain values can be written as JSON"));
            convert(&map.clone().into(), 0, &closure).map(|_| rhai::format_map_as_json(&map))
        };
    }
}

fn too_long() -> Diagnostic {
    Diagnostic::new(format!("a text may have at most {} bytes", limits::TEXT_BYTES))
}

fn pad(text: &mut ImmutableString, length: i64, filling: &str) -> Result<()> {
    let more = usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(text.chars().count());
    if more > limits::TEXT_BYTES {
        return Err(too_long());
    } else if more > 0 && filling.is_empty() {
        return Err(Diagnostic::new("padding with an empty text would never end").hint("pad it with \" \""));
    }
    text.make_mut().extend(filling.chars().cycle().take(more));
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Result<()> {
    if text.matches(old).count().saturating_mul(new.len()) > limits::TEXT_BYTES {
        return Err(too_long());
    } else if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}

fn pad_list(list: &mut Array, length: i64, item: Dynamic) -> Result<()> {
    let more = usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(list.len());
    if more > 0 && more.saturating_mul(items_in(&item, 0)?) > 2 * limits::ITEMS {
        return Err(Diagnostic::new(format!("a list may have at most {} items", limits::ITEMS)));
    }
    list.resize(list.len() + more, item);
    Ok(())
}

/// How many values a copy of this one makes.
fn items_in(value: &Dynamic, depth: usize) -> Result<usize> {
    let within = |items: &mut dyn Iterator<Item = &Dynamic>| items.map(|item| items_in(item, depth + 1)).sum();
    let inner: Result<usize> = match (value.as_array_ref(), value.as_map_ref()) {
        _ if depth > linstock_core::limits::NESTING => Err(too_deep()),
        (Ok(list), _) => within(&mut list.iter()),
        (_, Ok(map)) => within(&mut map.values()),
        _ => Ok(0),
    };
    Ok(1 + inner?)
}
