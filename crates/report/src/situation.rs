//! A situation and the rules in force, in words: what heads every roll, table of odds and chart.

use linstock_core::{FieldSpec, Label, Value};
use linstock_engine::{Rulebook, Situation};

use crate::{Text, style};

/// A value as players say it.
pub(crate) fn spoken(value: &Value) -> String {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::List(items) if !items.is_empty() => items.iter().map(item).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

fn item(value: &Value) -> String {
    if matches!(value, Value::List(_)) { value.to_string() } else { spoken(value) }
}

/// `Grand Empire: musketry`, or the name of a script.
pub(crate) fn title(situation: &Situation) -> String {
    let (ruleset, procedure) = (situation.book().ruleset(), situation.procedure());
    if procedure.spreads { ruleset.title.clone() } else { format!("{}: {}", ruleset.title, procedure.name) }
}

/// What a script says that it does, or how dice notation was read.
pub(crate) fn script_about(situation: &Situation) -> Option<&str> {
    Some(situation.procedure().about.as_str()).filter(|about| situation.procedure().spreads && !about.is_empty())
}

/// An input's value, with its unit if it is a distance.
pub(crate) fn measured(situation: &Situation, field: &FieldSpec, value: &Value) -> String {
    format!("{}{}", spoken(value), situation.unit(field).map_or("", |unit| unit.symbol()))
}

/// The inputs that are not `varied`, as words: those changed, then those left at their defaults.
/// Flags that are off and tallies that are empty go without saying.
pub(crate) fn settings(situation: &Situation, varied: &[&str]) -> [String; 2] {
    let mut lists = [Vec::new(), Vec::new()];
    for (field, value) in situation.inputs().filter(|(field, _)| !varied.contains(&field.name.as_str())) {
        let is_default = *value == field.default;
        lists[usize::from(is_default)].push(match value {
            Value::Flag(true) => field.name.to_string(),
            Value::Flag(false) | Value::Map(_) | Value::Nothing if is_default => continue,
            // A battle's whole position would bury the rest.
            Value::List(items) if matches!(items.first(), Some(Value::Map(_))) => continue,
            _ => format!("{}={}", field.name, measured(situation, field, value)),
        });
    }
    lists.map(|words| words.join(" "))
}

/// How these rules differ from the ruleset as it comes, a phrase for each way.
pub(crate) fn amendments(book: &Rulebook) -> Vec<String> {
    let ruleset = book.ruleset();
    let switched = ruleset.rulings.iter().filter_map(|ruling| {
        let reading = book.reading(&ruling.name).filter(|reading| Some(*reading) != ruling.readings.first())?;
        Some(format!("{}={}", ruling.name, reading.0))
    });
    let replaced = ruleset.tables.iter().filter(|table| table.label == Label::House && table.added_by.is_none());
    let lists: [(&str, Vec<String>); 3] = [
        ("house rule", book.houses().iter().map(ToString::to_string).collect()),
        ("ruling", switched.collect()),
        ("replaced table", replaced.map(|table| table.name.to_string()).collect()),
    ];
    let phrase = |(what, names): (&str, Vec<String>)| {
        format!("{what}{} {}", if names.len() == 1 { "" } else { "s" }, names.join(", "))
    };
    lists.into_iter().filter(|(_, names)| !names.is_empty()).map(phrase).collect()
}

/// The title, the inputs that are not `varied`, and the amendments.
pub(crate) fn heading(situation: &Situation, varied: &[&str], width: usize) -> Text {
    let [changed, defaults] = settings(situation, varied);
    let mut text = Text::new();
    text.paragraph(Text::styled(style::STRONG, title(situation)).and("  ").and(changed), 0, width);
    script_about(situation).into_iter().for_each(|about| text.paragraph(about, 0, width));
    if !defaults.is_empty() {
        text.paragraph(Text::styled(style::FAINT, format!("by default: {defaults}")), 0, width);
    }
    text.and(amendment_line(situation.book(), width))
}

/// A line that names the amendments, if there are any.
pub(crate) fn amendment_line(book: &Rulebook, width: usize) -> Text {
    let (mut text, amendments) = (Text::new(), amendments(book));
    if !amendments.is_empty() {
        text.paragraph(Text::styled(style::HOUSE, format!("with {}", amendments.join("; "))), 0, width);
    }
    text
}
