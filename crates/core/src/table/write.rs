//! Tables as cells that can be typed in, and those cells as YAML.

use super::{Axis, Table, read};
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
        let headings =
            |axis: &Axis| axis.headings().iter().map(|heading| heading.text().to_string()).collect::<Vec<_>>();
        let rows: Vec<(String, Vec<String>)> = headings(&self.rows).into_iter().zip(cells.iter().cloned()).collect();
        self.yaml_with(ruleset, &self.columns.as_ref().map(headings).unwrap_or_default(), &rows)
    }

    /// The same with these headings for its columns, if it has several, and a heading for each row.
    pub fn yaml_with(&self, ruleset: &str, columns: &[String], rows: &[(String, Vec<String>)]) -> String {
        let name = scalar(&format!("{ruleset}/{}", self.name));
        let mut lines = vec![format!("table: {name}"), format!("title: {}", words(&self.title))];
        lines.extend(self.note.iter().map(|note| format!("note: {}", words(note))));
        if self.columns.is_some() {
            lines.push(format!("headings: [{}]", columns.iter().map(|it| scalar(it)).collect::<Vec<_>>().join(", ")));
        }
        lines.join("\n") + "\n" + &cells_yaml(rows, self.columns.is_some())
    }

    /// The YAML of a new house table that has a result for each band of rolls. Its name may be `ruleset/name`.
    pub fn rolled_yaml(name: &str, title: &str, bands: &[(i64, i64, Value)]) -> String {
        let all = |test: fn(&Value) -> bool| bands.iter().all(|band| test(&band.2));
        let holds = match () {
            () if all(|it| matches!(it, Value::Whole(_))) => "whole",
            () if all(|it| it.as_number().is_some()) => "number",
            () if all(|it| matches!(it, Value::Flag(_))) => "flag",
            () => "text",
        };
        let blank = if all(|it| *it != Value::Nothing) { "" } else { "blank: no result\n" };
        let band = |from: i64, to: i64| if from == to { from.to_string() } else { format!("{from}-{to}") };
        let spans = bands.first().zip(bands.last()).map(|(first, last)| band(first.0, last.1)).unwrap_or_default();
        // The faces of a D66 have gaps between them, which the bands must cover.
        let ends = bands.iter().skip(1).map(|next| next.0 - 1).chain(bands.last().map(|last| last.1));
        let rows: Vec<_> =
            bands.iter().zip(ends).map(|((from, _, value), to)| (band(*from, to), vec![typed(value)])).collect();
        format!(
            "table: {}\ntitle: {}\nlabel: house\nrows: {{by: roll, bands: whole, spans: {spans}}}\nholds: {holds}\n{blank}{}",
            scalar(name),
            words(title),
            cells_yaml(&rows, false)
        )
    }
}

fn cells_yaml(rows: &[(String, Vec<String>)], has_columns: bool) -> String {
    let keys: Vec<String> = rows.iter().map(|(heading, _)| scalar(heading) + ":").collect();
    let width = keys.iter().map(|key| key.chars().count()).max().unwrap_or(0).min(60);
    let lines = keys.iter().zip(rows).map(|(key, (_, row))| {
        let row = row.iter().map(|typed| cell(typed)).collect::<Vec<_>>().join(", ");
        if has_columns { format!("  {key:width$} [{row}]\n") } else { format!("  {key:width$} {row}\n") }
    });
    std::iter::once("cells:\n".to_owned()).chain(lines).collect()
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
