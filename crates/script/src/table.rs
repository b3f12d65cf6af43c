//! A table that a house rule writes out as a map. It becomes YAML, so that it is checked and printed like any other.

use std::collections::BTreeMap;
use std::fmt::Write;

use linstock_core::{Diagnostic, Name, Result, Source, Table, Value};

pub(crate) fn of(ruleset: &str, name: &str, title: &str, rows: &BTreeMap<Name, Value>) -> Result<Table> {
    let first = rows.values().next().ok_or_else(|| Diagnostic::new("a table needs a row"))?;
    let columns: Vec<&Name> = if let Value::Map(cells) = first { cells.keys().collect() } else { Vec::new() };
    let mut grid: Vec<Vec<&Value>> = Vec::new();
    for (heading, row) in rows {
        grid.push(match row {
            Value::Map(cells) if cells.keys().eq(columns.iter().copied()) => cells.values().collect(),
            Value::Map(_) | Value::List(_) => return Err(unlike(heading)),
            _ if !columns.is_empty() => return Err(unlike(heading)),
            only => vec![only],
        });
    }
    let holds = |column: usize| holds(&grid.iter().map(|row| row[column]).collect::<Vec<_>>());
    let mut yaml = format!("table: {ruleset}/{name}\ntitle: {}\nlabel: house\n", quoted(title));
    let _ = writeln!(yaml, "rows: {}", axis("row", rows.keys()));
    let _ = if columns.is_empty() {
        writeln!(yaml, "holds: {}", holds(0))
    } else {
        let kinds = columns.iter().enumerate().map(|(at, column)| format!("{}: {}", quoted(column), holds(at)));
        let (by, headings) = (axis("column", columns.iter().copied()), listed(columns.iter().map(quoted)));
        writeln!(yaml, "columns: {by}\nheadings: [{headings}]\nholds: {{{}}}", listed(kinds))
    };
    yaml.push_str(if grid.iter().flatten().any(|cell| **cell == Value::Nothing) {
        "blank: nothing\ncells:\n"
    } else {
        "cells:\n"
    });
    for (heading, row) in rows.keys().zip(&grid) {
        let cell = |cell: &&Value| if **cell == Value::Nothing { "-".to_owned() } else { cell.to_string() };
        let _ = writeln!(yaml, "  {}: [{}]", quoted(heading), listed(row.iter().map(cell).map(quoted)));
    }
    // The user never saw this text, so a fault is placed in their script.
    Table::parse(&Source::new(&format!("{name}.yaml"), &yaml))
        .map_err(|fault| fault.remedy().into_iter().fold(Diagnostic::new(fault.message()), Diagnostic::hint))
}

fn unlike(row: &str) -> Diagnostic {
    Diagnostic::new(format!("the row `{row}` is not like the others"))
        .hint("give every row one value, or a map with the same keys")
}

/// Headings that begin with a figure are bands: of distance if any has a unit or a point.
fn axis<'a>(what: &str, mut headings: impl Iterator<Item = &'a Name> + Clone) -> String {
    let is_band = |heading: &Name| {
        heading.trim_start_matches("up to ").starts_with(|it: char| it.is_ascii_digit() || "-<>≤≥".contains(it))
    };
    match headings.clone().all(is_band) {
        true if headings.any(|it| it.contains(['"', '.']) || it.contains("cm")) => {
            "{by: distance, bands: distance}".to_owned()
        }
        true => "{by: score, bands: whole}".to_owned(),
        false => what.to_owned(),
    }
}

fn holds(cells: &[&Value]) -> &'static str {
    let all = |test: fn(&Value) -> bool| cells.iter().all(|cell| **cell == Value::Nothing || test(cell));
    match () {
        () if all(|cell| matches!(cell, Value::Whole(_))) => "whole",
        () if all(|cell| cell.as_number().is_some()) => "number",
        () if all(|cell| matches!(cell, Value::Flag(_))) => "flag",
        () => "text",
    }
}

fn quoted(text: impl AsRef<str>) -> String {
    format!("'{}'", text.as_ref().replace('\'', "''").replace(char::is_control, " "))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
