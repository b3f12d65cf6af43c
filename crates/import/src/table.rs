//! Finding the tables on a sheet: under titles, off the corner, one above another or side by side.

use std::cmp::Reverse;

use linstock_core::names;
use linstock_core::ordering::InOrder;

use crate::columns::{self, Column, Level, Role, Vocabulary};
use crate::finding::{Finding, Findings, Question, Spot};
use crate::sheet::{Cell, Row, Sheet};
use crate::words;

/// A row of headings, and the rows down to the next.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The rows above it that belong to no other table.
    pub(crate) titles: Vec<Row>,
    pub(crate) header: Row,
    pub(crate) columns: Vec<Column>,
    /// The columns that are read, each with its place in `columns`.
    pub(crate) roles: Vec<(Role, usize)>,
    pub(crate) rows: Vec<Row>,
}

impl Table<'_> {
    pub(crate) fn column(&self, role: Role) -> Option<&Column> {
        self.roles.iter().find(|(other, _)| *other == role).map(|(_, at)| &self.columns[*at])
    }

    pub(crate) fn has(&self, level: Level) -> bool {
        self.column(Role::Group(level)).is_some()
    }

    pub(crate) fn cell<'a>(&self, row: &'a Row, role: Role) -> Option<&'a Cell> {
        row.at(self.column(role)?.at)
    }

    /// The cell of a row that has this role, or else the one for the unit's name.
    pub(crate) fn spot(&self, row: &Row, role: Role) -> Spot {
        self.sheet.spot(row, self.column(role).or(self.column(Role::Unit)).map_or(0, |column| column.at))
    }

    /// The columns that say how large a unit is.
    pub(crate) fn sizes<'a>(&'a self, words: &'a Vocabulary<'_>) -> impl Iterator<Item = &'a Column> {
        self.roles.iter().filter(|(role, _)| words.is_size(*role)).map(|(_, at)| &self.columns[*at])
    }
}

pub(crate) fn find<'a>(sheet: &'a Sheet, words: &Vocabulary<'_>, faults: &mut Findings) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    for rows in side_by_side(sheet, words) {
        let (first, mut titles) = (tables.len(), Vec::new());
        for (at, row) in rows.iter().enumerate() {
            let above = at.checked_sub(1).map(|above| &rows[above]).filter(|above| above.number + 1 == row.number);
            let open: Option<&mut Table<'_>> = tables[first..].last_mut();
            let is_sized = |column: &Column| row.at(column.at).is_some_and(|cell| words::number(&cell.text).is_some());
            let is_data = open.as_ref().is_some_and(|table| table.sizes(words).any(is_sized));
            match (if is_data { None } else { header(row, above, words) }, open) {
                (Some(header), _) => {
                    // The upper of two rows of headings is not a table of its own.
                    if tables.len() > first && tables.last().is_some_and(|it: &Table<'_>| it.rows.is_empty()) {
                        titles = tables.pop().map(|table| table.titles).unwrap_or_default();
                    }
                    let columns = columns::assign(sheet, &header, words, faults);
                    let roles = columns.iter().enumerate().filter_map(|(at, it)| Some((it.role?, at))).collect();
                    let titles = std::mem::take(&mut titles);
                    tables.push(Table { sheet, titles, header, columns, roles, rows: Vec::new() });
                }
                (None, Some(table)) => table.rows.push(row.clone()),
                (None, None) => titles.push(row.clone()),
            }
        }
    }
    tables
}

/// The headings in a row, if it has those that a table needs, by itself or with the row above.
fn header(row: &Row, above: Option<&Row>, words: &Vocabulary<'_>) -> Option<Row> {
    match words.essentials(row) {
        (true, true) => Some(row.clone()),
        (false, true) => {
            let mut both = row.clone();
            both.cells.extend(above?.filled().filter(|cell| row.marked(cell.column).is_none()).cloned());
            both.cells.order_by_key(|cell| cell.column);
            words.essentials(&both).0.then_some(both)
        }
        _ => None,
    }
}

/// A sheet's rows, cut into strips wherever its headings start again.
fn side_by_side(sheet: &Sheet, words: &Vocabulary<'_>) -> Vec<Vec<Row>> {
    let mut starts = Vec::new();
    if let Some(header) = sheet.rows.iter().find(|row| words.essentials(row) == (true, true)) {
        let first = header.filled().next().map(|cell| words::key(&cell.text));
        let again = header.filled().skip(1).filter(|cell| Some(words::key(&cell.text)) == first);
        starts = again.map(|cell| cell.column).collect();
        let is_whole = |strip: &Vec<Row>| strip.iter().any(|row| words.essentials(row) == (true, true));
        if !strips(std::slice::from_ref(header), &starts).iter().all(is_whole) {
            starts.clear();
        }
    }
    strips(&sheet.rows, &starts)
}

fn strips(rows: &[Row], starts: &[u32]) -> Vec<Vec<Row>> {
    let mut strips = vec![Vec::new(); starts.len() + 1];
    let strip = |cell: &Cell| starts.partition_point(|start| *start <= cell.column);
    for row in rows {
        for cells in row.cells.chunk_by(|one, other| strip(one) == strip(other)) {
            let part = Row { cells: cells.to_vec(), number: row.number, width: row.width };
            strips[strip(&cells[0])].extend(Some(part).filter(|part| part.filled().next().is_some()));
        }
    }
    strips
}

/// Why a sheet has no table, said of the row that is most like its headings.
pub(crate) fn lacking(sheet: &Sheet, words: &Vocabulary<'_>) -> Vec<Finding> {
    let Some(row) = sheet.rows.iter().min_by_key(|row| Reverse((words.headings_in(row), row.cells.len()))) else {
        return vec![Finding::new(format!("{} is empty", sheet.title()))];
    };
    let headings: Vec<&str> = row.filled().take(30).map(|cell| cell.text.as_str()).collect();
    let listed = headings.iter().map(|heading| format!("`{}`", names::shorten(heading))).collect::<Vec<_>>().join(", ");
    let (has_unit, has_size) = words.essentials(row);
    let lacks = |what: String, choices: Vec<&str>| {
        Finding::new(format!("no column is known to give {what}"))
            .at(sheet.spot(row, row.cells[0].column))
            .hint(format!("say which of {listed} does, with --column \"HEADING={}\"", choices.join("\" or \"HEADING=")))
            .asks(Question::column(&headings, choices))
    };
    let mut sizes = vec![words.strength.as_str(), "men"];
    sizes.dedup();
    let unit = (!has_unit).then(|| lacks("the units' names".to_owned(), vec!["unit"]));
    unit.into_iter().chain((!has_size).then(|| lacks(format!("the units' {}", words.strength), sizes))).collect()
}
