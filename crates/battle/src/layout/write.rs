//! A draft as the text of a scenario.

use linstock_core::{Name, Value};

use super::tree::scalar;
use super::{Army, Draft, Layout};
use crate::words::spoken;

/// The text of a scenario, and where its sides and units are in it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Written {
    /// The YAML.
    pub text: String,
    entries: Vec<Entry>,
}

/// A line that names a side or a unit.
#[derive(Debug, Clone)]
struct Entry {
    line: usize,
    side: usize,
    unit: Option<usize>,
    /// The column at which each key starts.
    keys: Vec<(usize, Name)>,
}

impl Written {
    /// The side that is at a line and column, its unit unless the line is the side's own, and the key.
    pub fn locate(&self, line: usize, column: usize) -> Option<(usize, Option<usize>, Option<&Name>)> {
        let entry = self.entries.iter().find(|entry| entry.line == line)?;
        Some((entry.side, entry.unit, entry.keys.iter().rfind(|(start, _)| *start <= column).map(|(_, key)| key)))
    }
}

struct Writer {
    is_by_name: bool,
    lines: Vec<String>,
    entries: Vec<Entry>,
}

impl Layout {
    /// A scenario with a line for each unit, for people to read and change.
    pub fn write(&self, ruleset: &str, title: &str, draft: &Draft) -> Written {
        let gap = if draft.head.is_empty() { "" } else { "\n" };
        let top = format!("ruleset: {}\ntitle: {}\n\n{}{gap}sides:", scalar(ruleset), scalar(title), draft.head);
        let lines = top.lines().map(str::to_owned).collect();
        let mut writer = Writer { is_by_name: self.is_by_name, lines, entries: Vec::new() };
        draft.armies.iter().enumerate().for_each(|(side, army)| writer.army(side, army));
        Written { text: writer.lines.join("\n") + "\n", entries: writer.entries }
    }
}

impl Writer {
    fn army(&mut self, side: usize, army: &Army) {
        let name = scalar(&army.name);
        self.lines.extend((side > 0).then(String::new));
        self.lines.push(if self.is_by_name { format!("  {name}:") } else { format!("  - name: {name}") });
        self.entries.push(Entry { line: self.lines.len(), side, unit: None, keys: Vec::new() });
        self.lines.extend(army.head.lines().map(|line| format!("    {line}")));
        let mut commanders = Vec::new();
        for commander in army.units.iter().filter_map(|unit| unit.commander.as_ref()) {
            commanders.extend((!commanders.contains(&commander)).then_some(commander));
        }
        self.units(side, army, None, "    ");
        self.lines.extend((!commanders.is_empty()).then(|| "    commands:".to_owned()));
        for commander in commanders {
            self.lines.push(format!("      - commander: {}", scalar(commander)));
            self.units(side, army, Some(commander), "        ");
        }
    }

    fn units(&mut self, side: usize, army: &Army, commander: Option<&Name>, indent: &str) {
        let mut units = army.units.iter().enumerate().filter(|(_, it)| it.commander.as_ref() == commander).peekable();
        self.lines.extend((!self.is_by_name && units.peek().is_some()).then(|| format!("{indent}units:")));
        for (at, unit) in units {
            let (name, mut keys) = (scalar(&unit.name), Vec::new());
            let mut line =
                if self.is_by_name { format!("{indent}{name}: {{") } else { format!("{indent}  - {{name: {name}") };
            for (key, value) in &unit.keys {
                line += if line.ends_with('{') { "" } else { ", " };
                keys.push((line.chars().count() + 1, key.clone()));
                line += &pair(key, value);
            }
            self.lines.push(line + "}");
            self.entries.push(Entry { line: self.lines.len(), side, unit: Some(at), keys });
        }
    }
}

pub(super) fn pair(key: &str, value: &Value) -> String {
    let value = if matches!(value, Value::Whole(_)) { spoken(value) } else { scalar(&spoken(value)) };
    format!("{}: {value}", scalar(key))
}
