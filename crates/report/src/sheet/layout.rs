//! A table as it is printed, on a terminal or on paper.

use linstock_core::{Axis, Cell, Label, Table, Value};

use crate::situation::spoken;

const BLANK: &str = "–";

pub(super) struct Layout {
    /// What the rows go by, and then each column's heading.
    pub(super) headings: Vec<String>,
    /// What the columns go by, where that is not plain from their headings.
    pub(super) across: Option<String>,
    pub(super) rows: Vec<(String, Vec<Entry>)>,
    /// The table's own note, what a blank means, and what each sign means.
    pub(super) notes: Vec<(Label, String)>,
}

pub(super) struct Entry {
    pub(super) text: String,
    /// The cell's own label, and the sign that leads to its note.
    pub(super) mark: Option<(Label, String)>,
}

impl Layout {
    pub(super) fn new(table: &Table) -> Self {
        let mut marks: Vec<(Label, Option<&str>)> = Vec::new();
        let mut rows = Vec::new();
        for (heading, cells) in table.rows().headings().iter().zip(table.grid()) {
            let entries = cells.iter().map(|cell| entry(table, cell, &mut marks));
            rows.push((heading.text().to_string(), entries.collect()));
        }
        let columns = table.columns().map_or_else(
            || vec![String::new()],
            |axis| axis.headings().iter().map(|heading| heading.text().to_string()).collect(),
        );
        let is_banded = |axis: &&Axis| axis.headings().iter().any(|heading| heading.edges().is_some());
        let has_blank = table.grid().flatten().any(|cell| *cell.value == Value::Nothing);
        let blank = table.blank.as_ref().filter(|_| has_blank).map(|blank| format!("{BLANK} {blank}"));
        let signs = marks.iter().enumerate().map(|(at, (label, why))| {
            (*label, format!("{} {label}{}", sign(at), why.map(|why| format!(": {why}")).unwrap_or_default()))
        });
        Self {
            headings: std::iter::once(by(table.rows())).chain(columns).collect(),
            across: table.columns().filter(is_banded).map(by),
            rows,
            notes: table.note.iter().cloned().chain(blank).map(|note| (Label::Printed, note)).chain(signs).collect(),
        }
    }
}

fn by(axis: &Axis) -> String {
    axis.name().replace('_', " ")
}

fn entry<'a>(table: &Table, cell: &Cell<'a>, marks: &mut Vec<(Label, Option<&'a str>)>) -> Entry {
    let mark = (cell.label != table.label || cell.why.is_some()).then(|| {
        let own = (cell.label, cell.why);
        let at = marks.iter().position(|mark| *mark == own).unwrap_or(marks.len());
        marks.extend((at == marks.len()).then_some(own));
        (cell.label, sign(at))
    });
    Entry { text: if *cell.value == Value::Nothing { BLANK.to_owned() } else { spoken(cell.value) }, mark }
}

/// Signs, and not colour alone, so that marks survive a pipe and a black-and-white printer.
fn sign(at: usize) -> String {
    ["*", "†", "‡", "§", "¶"].get(at).map_or_else(|| format!("({})", at + 1), ToString::to_string)
}
