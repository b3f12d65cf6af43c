//! Every cell of a table, read through the real lookup, as text for a snapshot.

use std::collections::BTreeSet;
use std::path::Path;

use linstock_core::{Axis, Fraction, Ruleset, Table, Value};

use crate::sure;

/// Each name of an axis, or each edge of each band with the number just either side of it.
fn probes(axis: &Axis) -> Vec<Value> {
    let nudge = Fraction::new(1, if axis.is_continuous() { 100 } else { 1 }).expect("a fraction");
    let mut numbers = BTreeSet::new();
    for (low, high) in axis.headings().iter().filter_map(|heading| heading.edges()) {
        numbers.extend([Some(low), high, high.unwrap_or(low).plus(nudge)].into_iter().flatten());
        numbers.extend(if axis.is_continuous() { low.plus(nudge) } else { low.minus(nudge) });
    }
    if numbers.is_empty() {
        return axis.headings().iter().map(|heading| heading.key()).collect();
    }
    numbers.into_iter().map(|number| Value::from(number).simplified()).collect()
}

/// A grid of what the lookup gives for each name, and on both sides of each band's edges.
/// `-` is a blank cell, `x` is beyond the bands, and a label of a cell's own follows it.
pub fn every_lookup(table: &Table) -> String {
    let columns = table.columns().map_or_else(|| vec![Value::Nothing], probes);
    let corner = table
        .columns()
        .map_or_else(|| table.rows().name().to_string(), |axis| format!("{} \\ {}", table.rows().name(), axis.name()));
    let heading = |column: &Value| if *column == Value::Nothing { String::new() } else { column.to_string() };
    let mut grid: Vec<Vec<String>> = vec![std::iter::once(corner).chain(columns.iter().map(heading)).collect()];
    for row in probes(table.rows()) {
        let cell = |column: &Value| {
            let Some(cell) = sure(table.find(&row, column)) else { return "x".to_owned() };
            let value = if *cell.value == Value::Nothing { "-".to_owned() } else { cell.value.to_string() };
            if cell.label == table.label { value } else { format!("{value} ({})", cell.label) }
        };
        grid.push(std::iter::once(row.to_string()).chain(columns.iter().map(cell)).collect());
    }
    let width = |at: usize| grid.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let lines = grid.iter().map(|row| {
        let cells: String = row.iter().enumerate().map(|(at, cell)| format!("{cell:0$}  ", width(at))).collect();
        format!("{}\n", cells.trim_end())
    });
    format!("{} ({})\n{}", table.title, table.label, lines.collect::<String>())
}

/// Checks that a package's YAML files, its ruleset's tables and its table snapshots are one set.
pub fn tables_are_all_locked(ruleset: &Ruleset, package: &str) {
    let named = |folder: &str, prefix: &str, suffix: &str| -> BTreeSet<String> {
        let files = std::fs::read_dir(Path::new(package).join(folder)).into_iter().flatten().flatten();
        files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.to_owned()))
            .collect()
    };
    let tables: BTreeSet<String> = ruleset.tables.iter().map(|table| table.name.to_string()).collect();
    assert_eq!(named("tables", "", ".yaml"), tables, "the files in tables/ are not the ruleset's tables");
    assert_eq!(named("tests/snapshots", "table-", ".snap"), tables, "the snapshots are not the ruleset's tables");
}
