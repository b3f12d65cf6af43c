//! Tables as cells that can be typed in, and those cells as YAML.

use super::{Table, read};
use crate::{Fraction, Kind, Result, Source, Value, yaml};

impl Table {
    /// What each column holds.
    pub fn holds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Each row's cells as they could be typed, with nothing rounded. A blank is empty.
    pub fn typed(&self) -> Vec<Vec<String>> {
        self.cells.iter().map(|row| row.iter().map(|(value, _)| typed(value)).collect()).collect()
    }

    /// Reads what was typed for a cell that holds this kind, just as it would be read in a file.
    pub fn read_cell(&self, kind: &Kind, typed: &str) -> Result<Value> {
        let file = yaml::parse(&Source::new(&self.name, &format!("cell: {}", cell(typed))))?;
        read::cell(file.require("cell")?, kind, self.blank.is_some())
    }

    /// The YAML of a [replacement](Table::replacement) that has these cells, given as by [`Table::typed`].
    pub fn replacement_yaml(&self, ruleset: &str, cells: &[Vec<String>]) -> String {
        let mut lines = vec![format!("table: {ruleset}/{}", self.name), format!("title: {}", words(&self.title))];
        lines.extend(self.note.iter().map(|note| format!("note: {}", words(note))));
        if let Some(columns) = &self.columns {
            let headings: Vec<String> = columns.headings().iter().map(|heading| scalar(heading.text())).collect();
            lines.push(format!("headings: [{}]", headings.join(", ")));
        }
        lines.push("cells:".to_owned());
        let keys: Vec<String> = self.rows.headings().iter().map(|heading| scalar(heading.text()) + ":").collect();
        let width = keys.iter().map(|key| key.chars().count()).max().unwrap_or(0);
        for (key, row) in keys.iter().zip(cells) {
            let row = row.iter().map(|typed| cell(typed)).collect::<Vec<_>>().join(", ");
            lines.push(if self.columns.is_some() {
                format!("  {key:width$} [{row}]")
            } else {
                format!("  {key:width$} {row}")
            });
        }
        lines.join("\n") + "\n"
    }
}

fn typed(value: &Value) -> String {
    match value {
        Value::Nothing => String::new(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Number(number) if Fraction::parse(&number.to_string()) != Some(*number) => {
            format!("{}/{}", number.numerator(), number.denominator())
        }
        _ => value.to_string(),
    }
}

fn cell(typed: &str) -> String {
    if typed.trim().is_empty() { "\"-\"".to_owned() } else { scalar(typed.trim()) }
}

/// A cell or a heading, in quotes unless YAML would read it as it stands, even within brackets.
fn scalar(text: &str) -> String {
    let is_plain = text.trim_start_matches(['-', '+']).starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || " '+-./()".contains(letter))
        && !text.eq_ignore_ascii_case("null");
    if is_plain {
        return text.to_owned();
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() || "\u{2028}\u{2029}".contains(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A title or a note, in which a comma needs no quotes.
fn words(text: &str) -> String {
    if text.starts_with(',') || scalar(&text.replace(',', "")).starts_with('"') {
        scalar(text)
    } else {
        text.to_owned()
    }
}
