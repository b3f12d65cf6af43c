//! Values as JSON.

use std::fmt::Write;

use linstock_core::{Diagnostic, Value};
use linstock_engine::Situation;
use serde_json::{Value as Json, json};

use crate::escape::is_unsafe;

/// A value in its natural form: lists as arrays, maps as objects, and nothing as `null`.
pub fn value(from: &Value) -> Json {
    match from {
        Value::Nothing => Json::Null,
        Value::List(items) => items.iter().map(value).collect(),
        Value::Map(entries) => entries.iter().map(|(name, entry)| (name.as_str(), value(entry))).collect(),
        _ => scalar(from),
    }
}

/// A value as a number, a boolean or a string. A list is its items with commas between.
pub fn scalar(from: &Value) -> Json {
    match from {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => number.as_whole().map_or_else(|| number.to_f64().into(), Json::from),
        Value::List(items) => items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",").into(),
        _ => from.to_string().into(),
    }
}

/// Each input of a situation, as it could be typed again.
pub fn inputs(situation: &Situation) -> Json {
    situation.inputs().map(|(field, value)| (field.name.as_str(), scalar(value))).collect()
}

/// An error, with its place and the others found with it.
pub fn diagnostic(fault: &Diagnostic) -> Json {
    let place = fault.place().map(|at| json!({"file": at.source.name(), "line": at.line, "column": at.column}));
    let others: Json = fault.others().iter().map(diagnostic).collect();
    json!({"fault": fault.fault(), "message": fault.message(), "hint": fault.remedy(), "place": place, "others": others})
}

/// Warnings, each with its file and line.
pub fn warnings(warnings: &[Diagnostic]) -> Json {
    let one = |warning: &Diagnostic| {
        let (file, line, column) = warning.place().map_or(("", 1, 1), |at| (at.source.name(), at.line, at.column));
        json!({"file": file, "line": line, "column": column, "message": warning.message(), "hint": warning.remedy()})
    };
    warnings.iter().map(one).collect()
}

/// A [`line`] that holds an object, with `"warnings"` added to it if there are any.
pub fn with_warnings(line: String, found: &[Diagnostic]) -> String {
    let Some(open) = line.strip_suffix("}\n").filter(|_| !found.is_empty()) else { return line };
    let mut line = format!("{open},\"warnings\":");
    push(&mut line, &warnings(found));
    line + "}\n"
}

/// JSON on one line with its line end. It escapes even the control codes that JSON allows.
pub fn line(json: &Json) -> String {
    let mut line = String::new();
    push(&mut line, json);
    line + "\n"
}

pub(crate) fn push(out: &mut String, json: &Json) {
    for letter in json.to_string().chars() {
        if is_unsafe(letter) {
            let _ = write!(out, "\\u{:04x}", u32::from(letter));
        } else {
            out.push(letter);
        }
    }
}

/// Writes a string. Sweeps write millions, and nearly all need no escapes.
pub(crate) fn push_str(out: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        out.push('"');
        out.push_str(text);
        out.push('"');
    } else {
        push(out, &text.into());
    }
}

/// Writes what [`scalar`] gives.
pub(crate) fn push_scalar(out: &mut String, value: &Value) {
    match (value, value.as_number().and_then(|number| number.as_whole())) {
        (_, Some(whole)) => out.push_str(itoa::Buffer::new().format(whole)),
        (Value::Flag(flag), _) => out.push_str(if *flag { "true" } else { "false" }),
        (Value::Text(text), _) => push_str(out, text),
        (Value::Map(entries), _) if entries.is_empty() => push_str(out, "none"),
        _ => push(out, &scalar(value)),
    }
}

#[cfg(test)]
mod tests {
    use linstock_core::Fraction;

    use super::*;

    #[test]
    fn the_quick_writer_agrees_with_serde() {
        let values: [Value; 8] = [
            true.into(),
            (-3).into(),
            Fraction::new(5, 2).into(),
            Fraction::whole(2).into(),
            "a \"b\" \\ \u{1b} \u{9b} é".into(),
            [1, 2].into(),
            Value::map([]),
            Value::Nothing,
        ];
        for value in values {
            let mut written = String::new();
            push_scalar(&mut written, &value);
            assert!(!written.contains(is_unsafe));
            assert_eq!(serde_json::from_str::<Json>(&written).unwrap(), scalar(&value));
        }
    }
}
