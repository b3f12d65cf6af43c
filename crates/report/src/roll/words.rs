//! One line of an explanation, in words.

use linstock_core::{Fraction, Label, Name, Reading, Throw, Value};
use linstock_engine::{Event, Line};

use crate::situation::spoken;
use crate::{Text, style};

pub(super) fn line(line: &Line) -> Text {
    match &line.house {
        Some(house) => Text::styled(style::HOUSE, format!("[{house}]")).and(" ").and(event(&line.event)),
        None => event(&line.event),
    }
}

fn event(event: &Event) -> Text {
    match event {
        Event::Throw { throw, purpose, who, faces, result, .. } => {
            handful(throw, purpose, who.as_deref(), faces, result)
        }
        Event::Cell { table, row, column, value, blank, label, why, .. } => {
            let place: Vec<String> = std::iter::once(row).chain(column).map(|(by, at)| format!("{by} {at}")).collect();
            let holds = blank.clone().unwrap_or_else(|| spoken(value));
            Text::from(format!("table {table} ({}): {holds}", place.join(", "))).and(mark(*label, why.as_deref()))
        }
        Event::Modifier { amount, reason, .. } => {
            format!("{}{amount} {reason}", if *amount < Fraction::ZERO { "" } else { "+" }).into()
        }
        Event::Ruling { name, label, reading, text, .. } => {
            let reading = reading.as_ref().map(|reading| format!("={reading}")).unwrap_or_default();
            Text::styled(style::of(*label), format!("[{label} {name}{reading}]")).and(" ").and(text)
        }
        Event::Set { from, to, label, choices: [was, now], .. } => {
            let said = |choice: &Option<String>, value| choice.clone().unwrap_or_else(|| in_words(value));
            let was = from.as_ref().map(|from| format!(" (was {})", said(was, from))).unwrap_or_default();
            Text::from(format!("{label}: ")).and(Text::styled(style::STRONG, said(now, to))).and(was)
        }
        Event::Note(note) => note.into(),
        Event::Call { procedure, title, .. } if title.is_empty() => Text::styled(style::STRONG, procedure),
        Event::Call { title, .. } => Text::styled(style::STRONG, title),
        // A loop's state is the rule's own bookkeeping, and the round's lines tell what happened in it.
        Event::Part { title, result: Value::Map(_) | Value::List(_), .. } if title.starts_with("round") => {
            Text::styled(style::STRONG, title)
        }
        Event::Part { title, result, .. } => Text::styled(style::STRONG, title).and(format!(" → {}", in_words(result))),
        _ => Text::new(),
    }
}

/// A value as players say it. Of a map, that is the parts that are not nothing.
fn in_words(value: &Value) -> String {
    let Value::Map(parts) = value else { return spoken(value) };
    let some = parts.iter().filter(|(_, part)| part.as_number() != Some(Fraction::ZERO));
    let each: Vec<String> = some.map(|(name, part)| format!("{} {}", name.replace('_', " "), spoken(part))).collect();
    if each.is_empty() { "none".to_owned() } else { each.join(", ") }
}

fn mark(label: Label, why: Option<&str>) -> Text {
    let words = match (label, why) {
        (Label::Printed, _) => return Text::new(),
        (_, Some(why)) => format!("[{label}: {why}]"),
        (_, None) => format!("[{label}]"),
    };
    Text::from(" ").and(Text::styled(style::of(label), words))
}

fn handful(throw: &Throw, purpose: &Name, who: Option<&str>, faces: &[i64], result: &Value) -> Text {
    let who = who.map(|who| format!(" ({who})")).unwrap_or_default();
    let joint = if throw.die.undecided().is_some() && !purpose.is_empty() { "," } else { "" };
    let heading = Text::from(format!("{} {throw}{joint} {purpose}", throw.die.verb()).trim_end()).and(who).and(": ");
    if faces.is_empty() {
        return heading.and(Text::styled(style::DICE, result)).and(" in all");
    }
    let counts = |face: i64| match throw.reading {
        Reading::AtLeast(target) | Reading::HitsAndSets { target, .. } => face >= target,
        Reading::AtMost(target) => face <= target,
        _ => true,
    };
    let shown = faces
        .iter()
        .map(|face| Text::styled(if counts(*face) { style::DICE } else { style::FAINT }, throw.die.label(*face)));
    let comes_to = match (throw.reading, result) {
        (Reading::AtLeast(target), _) => format!(" → {result} at {target}+"),
        (Reading::AtMost(target), _) => format!(" → {result} at {target} or less"),
        (Reading::HitsAndSets { target, size }, Value::List(pair)) if pair.len() == 2 => {
            let sets = if pair[1] == Value::Whole(1) { "set" } else { "sets" };
            format!(" → {} at {target}+, and {} {sets} of {size} alike", pair[0], pair[1])
        }
        (Reading::Highest(kept), _) if kept < throw.count => format!(" → keep {}", spoken(result)),
        (Reading::Total, _) if throw.count > 1 => format!(" → {result}"),
        _ => String::new(),
    };
    heading.and(Text::join(shown, " ")).and(comes_to)
}
