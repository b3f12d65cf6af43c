//! The scenario's text, and the game's opinion of it, put back on the cells that it came from.

use linstock_battle::layout::{Draft, Layout};
use linstock_core::{Diagnostic, Name, Source, Value};

use crate::columns::{Level, Role, Vocabulary};
use crate::finding::Finding;
use crate::rows::Line;
use crate::words;

/// A scenario, and where its sides and units are in it.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) source: Source,
    entries: Vec<Entry>,
}

/// A line that names a side or a unit.
#[derive(Debug)]
struct Entry {
    line: usize,
    side: usize,
    unit: Option<usize>,
    /// The column at which each key starts.
    keys: Vec<(usize, Name)>,
}

/// A text as YAML, in quotes unless it is plainly words.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || " '’./-()".contains(letter))
        && text.contains(char::is_alphabetic)
        && !text.ends_with(' ')
        && (text.contains(' ') || text.starts_with(char::is_alphabetic))
        && !words::is(text, &["null", "true", "false"]);
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

pub(crate) fn spelt(value: &Value) -> String {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        value => value.to_string(),
    }
}

pub(crate) fn scenario(ruleset: &str, title: &str, draft: &Draft, layout: &Layout) -> Written {
    let mut text = format!("ruleset: {}\ntitle: {}\n\n", scalar(ruleset), scalar(title));
    text += &draft.head;
    text += if draft.head.is_empty() { "sides:\n" } else { "\nsides:\n" };
    let (mut lines, mut entries): (Vec<String>, _) = (text.lines().map(str::to_owned).collect(), Vec::new());
    for (side, army) in draft.armies.iter().enumerate() {
        lines.extend((side > 0).then(String::new));
        let name = scalar(&army.name);
        lines.push(if layout.is_by_name { format!("  {name}:") } else { format!("  - name: {name}") });
        entries.push(Entry { line: lines.len(), side, unit: None, keys: Vec::new() });
        lines.extend(army.head.lines().map(|line| format!("    {line}")));
        lines.extend((!layout.is_by_name).then(|| "    units:".to_owned()));
        for (at, unit) in army.units.iter().enumerate() {
            let (name, mut keys) = (scalar(&unit.name), Vec::new());
            let mut line =
                if layout.is_by_name { format!("    {name}: {{") } else { format!("      - {{name: {name}") };
            for (key, value) in &unit.keys {
                line += if line.ends_with('{') { "" } else { ", " };
                keys.push((line.chars().count() + 1, key.clone()));
                let value = if matches!(value, Value::Whole(_)) { spelt(value) } else { scalar(&spelt(value)) };
                line += &format!("{key}: {value}");
            }
            lines.push(line + "}");
            entries.push(Entry { line: lines.len(), side, unit: Some(at), keys });
        }
    }
    let text = lines.join("\n") + "\n";
    Written { source: Source::new("the scenario", &text), entries }
}

impl Written {
    /// One of the game's faults or warnings, at the cell that caused it. `rows` has each side's units.
    pub(crate) fn blame(&self, fault: &Diagnostic, rows: &[Vec<&Line<'_>>], words: &Vocabulary<'_>) -> Finding {
        let finding = Finding::from(fault.clone());
        let Some(place) = fault.place() else { return finding };
        if place.source.text() != self.source.text() {
            return Finding {
                message: format!("{}:{}: {}", place.source.name(), place.line, fault.message()),
                ..finding
            };
        }
        let Some(entry) = self.entries.iter().find(|entry| entry.line == place.line) else { return finding };
        let Some(line) = rows[entry.side].get(entry.unit.unwrap_or(0)) else { return finding };
        let role = match entry.keys.iter().rfind(|(column, _)| *column <= place.column) {
            _ if entry.unit.is_none() => Role::Group(Level::Side),
            Some((_, key)) if key == "brigade" => Role::Group(Level::Brigade),
            key => key.and_then(|(_, key)| words.field(key)).map_or(Role::Unit, Role::Field),
        };
        finding.at(line.table.spot(line.row, role))
    }
}
