//! What each ruleset assumes in order to speak of men and yards.

use linstock_core::comparison::{PROCEDURE, TABLES};
use linstock_core::{Label, Table};
use linstock_engine::Rulebook;

use super::Comparison;
use crate::situation::spoken;

/// A conversion table or a ruling, in words.
pub(super) struct Assumption {
    pub(super) name: String,
    pub(super) label: Label,
    pub(super) text: String,
}

impl Comparison {
    /// Each ruleset's title, and the label and the words of each thing that it assumes.
    pub fn assumed(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = (Label, String)>)> {
        self.books.iter().map(|(book, _)| (&*book.ruleset().title, of(book).into_iter().map(|it| (it.label, it.text))))
    }
}

pub(super) fn of(book: &Rulebook) -> Vec<Assumption> {
    let ruleset = book.ruleset();
    let tables = tables(book).map(|table| Assumption {
        name: table.name.to_string(),
        label: table.label,
        text: in_words(table),
    });
    let rulings = ruleset.rulings.iter().filter(|ruling| ruling.procedures.iter().any(|name| name == PROCEDURE));
    let rulings = rulings.map(|ruling| {
        let text = match book.reading(&ruling.name) {
            Some((reading, meaning)) => format!("{meaning} ({}={reading})", ruling.name),
            None => ruling.about.clone(),
        };
        Assumption { name: ruling.name.to_string(), label: ruling.label, text }
    });
    tables.chain(rulings).collect()
}

/// The ruleset's first conversion table in brief, for the foot of a chart.
pub(super) fn scale(book: &Rulebook) -> Option<String> {
    tables(book).next().map(|table| format!("[{}] {}.", table.label, cells(table)))
}

fn tables(book: &Rulebook) -> impl Iterator<Item = &Table> {
    book.ruleset().tables.iter().filter(|table| table.name.starts_with(TABLES))
}

fn in_words(table: &Table) -> String {
    let note = table.note.as_ref().map(|note| format!(" {note}")).unwrap_or_default();
    format!("{}: {}.{note}", table.title, cells(table))
}

fn cells(table: &Table) -> String {
    let cells = table.grid().flatten().map(|cell| {
        let column = cell.column.map(|heading| format!(" {}", heading.text())).unwrap_or_default();
        let label = if cell.label == table.label { String::new() } else { format!(" [{}]", cell.label) };
        format!("{}{column} = {}{label}", cell.row.text().replace('-', " "), spoken(cell.value))
    });
    cells.collect::<Vec<_>>().join(", ")
}
