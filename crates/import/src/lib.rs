//! Orders of battle from spreadsheets, written out as linstock scenarios.
//!
//! [`import`] takes the bytes of CSV, TSV, xlsx, xls or ods files, and gives an [`Import`]: the scenario, what was
//! understood, and each fault with its cells and the [`Question`] that would settle it.
//!
//! The stages are a module each. Files become `sheet`s of cells, in which each `table` is found by the headings of its
//! `columns`. Its `rows` are sorted into units, headings and totals, the units are given their `sides`, their `cells`
//! are read, and `naming` tells them apart. The game's [`Layout`](linstock_battle::layout::Layout) says what to `write`.
//!
//! This crate reads no files and names no game.

mod account;
mod cells;
mod columns;
mod finding;
mod grid;
pub mod limits;
mod muster;
mod naming;
mod options;
mod rows;
mod sheet;
mod sides;
mod table;
mod words;
mod write;

use std::collections::{BTreeSet, HashSet};

use linstock_battle::GameBox;
use linstock_battle::action::ARRIVES;
use linstock_core::{FieldSpec, Kind, Result, Value, names};
use linstock_engine::Rulebook;

pub use account::{ColumnRead, Import, PassedRow, SheetRead, SideRead, ValueRead};
use columns::Vocabulary;
use finding::Findings;
pub use finding::{Finding, Question, Spot};
pub use grid::{is_spreadsheet, replacement};
pub use options::Options;
use rows::Sort;
use sheet::Sheet;
pub use sheet::{File, plain_text};
use sides::Part;
use table::Table;

/// What the stages note as they go.
#[derive(Debug, Default)]
struct Notes {
    faults: Findings,
    warnings: Findings,
    values: BTreeSet<ValueRead>,
    rows: Vec<PassedRow>,
    remarks: Vec<String>,
    /// Whether a file gave no table, so that a missing side needs no fault of its own.
    lacks_a_file: bool,
    /// Whether any strength was worked out from another measure.
    is_scaled: bool,
}

impl Notes {
    fn read_as(&mut self, field: &str, text: &str, value: &Value) {
        self.values.insert(ValueRead { field: field.to_owned(), text: text.to_owned(), value: write::spelt(value) });
    }
}

/// Reads the two sides of a battle from spreadsheets, and writes a scenario for a game under the rules in force.
///
/// Whatever is wrong with the spreadsheets is among the [`Import::faults`]. It fails only if the game cannot say how
/// its scenarios are laid out.
pub fn import(files: &[File<'_>], game: &GameBox, book: &Rulebook, options: &Options) -> Result<Import> {
    let (mut layout, mut notes) = (game.layout(book)?, Notes::default());
    if layout.fields.iter().all(|field| field.name != ARRIVES) {
        layout.fields.push(FieldSpec::new(ARRIVES, Kind::Text, "").default(Value::Nothing));
    }
    let words = Vocabulary::new(&layout, options, &mut notes.faults);
    let mut workbooks = Vec::new();
    for file in files {
        match file.sheets(&|row| words.headings_in(row)) {
            Ok(sheets) => workbooks.push(sheets),
            Err(fault) => {
                notes.faults.push(fault);
                notes.lacks_a_file = true;
            }
        }
    }
    let found: Vec<Vec<_>> = workbooks.iter().map(|sheets| tables_of(sheets, &words, &mut notes)).collect();
    let parts = parts(&found, &words, &mut notes);
    check_columns(&found, &words, &mut notes);

    let (armies, headings) = sides::post(&parts, &words, &mut notes);
    if armies.len() < 2 {
        // A sheet that was passed over may be the missing side.
        let passed = found.iter().flatten().filter(|(sheet, tables)| tables.is_empty() && !sheet.is_hidden);
        let near = passed.filter(|(sheet, _)| sheet.rows.iter().any(|row| words.headings_in(row) > 0));
        near.flat_map(|(sheet, _)| table::lacking(sheet, &words)).for_each(|fault| notes.faults.push(fault));
    }
    let title = title(&parts, &headings);
    let mut import = muster::muster(&armies, title, game, book, &words, &mut notes)?;
    import.sheets =
        found.iter().flatten().filter(|(sheet, _)| !sheet.rows.is_empty()).map(|it| account_of(it, &words)).collect();
    let Notes { faults, warnings, values, rows, remarks, .. } = notes;
    import.scenario = import.scenario.filter(|_| faults.is_empty());
    let (faults, warnings, values) = (faults.sorted(), warnings.sorted(), values.into_iter().collect());
    let roles = words.choices().into_iter().map(|role| role.to_string()).collect();
    Ok(Import { roles, faults, warnings, values, rows_passed_over: rows, remarks, ..import })
}

/// A sheet, and its tables.
type Found<'a> = (&'a Sheet, Vec<Table<'a>>);

/// The tables on each sheet of a file, which must have one.
fn tables_of<'a>(sheets: &'a [Sheet], words: &Vocabulary<'_>, notes: &mut Notes) -> Vec<Found<'a>> {
    let mut find =
        |sheet: &'a Sheet| if sheet.is_hidden { Vec::new() } else { table::find(sheet, words, &mut notes.faults) };
    let found: Vec<Found<'_>> = sheets.iter().map(|sheet| (sheet, find(sheet))).collect();
    if found.iter().all(|(_, tables)| tables.is_empty()) {
        let likeness = |sheet: &&Sheet| sheet.rows.iter().map(|row| words.headings_in(row)).max();
        let likeliest = sheets.iter().rev().filter(|sheet| !sheet.is_hidden).max_by_key(likeness);
        likeliest.iter().flat_map(|sheet| table::lacking(sheet, words)).for_each(|fault| notes.faults.push(fault));
        notes.lacks_a_file |= likeliest.is_some();
    }
    found
}

/// Sorts the rows of each sheet that has a table, and names it for itself or for its file.
fn parts<'a>(files: &'a [Vec<Found<'a>>], words: &Vocabulary<'_>, notes: &mut Notes) -> Vec<Part<'a>> {
    let with_tables = |file: &'a Vec<Found<'a>>| file.iter().filter(|(_, tables)| !tables.is_empty());
    let mut parts = Vec::new();
    for file in files {
        let is_alone = with_tables(file).nth(1).is_none();
        for (sheet, tables) in with_tables(file) {
            let is_shared = || files.iter().flat_map(with_tables).filter(|(it, _)| it.name == sheet.name).count() > 1;
            let own = sheet.name.as_deref().filter(|name| !(is_alone && (words::is_any_sheet(name) || is_shared())));
            let file_name = sheet.file.rsplit(['/', '\\']).next().unwrap_or_default();
            let name = own.unwrap_or(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)).to_owned();
            let lines = rows::sort(tables, words, notes);
            for line in &lines {
                match line.sort {
                    Sort::Total => notes.rows.push(line.passed("total")),
                    Sort::Note => notes.rows.push(line.passed("note")),
                    Sort::Doubtful => notes.faults.push(line.doubt(&words.strength)),
                    _ => {}
                }
            }
            let units: Vec<_> = lines.iter().filter(|line| line.sort == Sort::Unit).collect();
            for units in units.chunk_by(|one, next| std::ptr::eq(one.table, next.table)) {
                cells::near_misses(units[0].table, units, words).into_iter().for_each(|it| notes.warnings.push(it));
            }
            parts.push(Part { name, lines });
        }
    }
    parts
}

/// A `--column` that names no heading is a slip, which would otherwise lose a column in silence.
fn check_columns(found: &[Vec<Found<'_>>], words: &Vocabulary<'_>, notes: &mut Notes) {
    let columns = found.iter().flatten().flat_map(|(_, tables)| tables).flat_map(|table| &table.columns);
    let headings: BTreeSet<&str> = columns.map(|column| column.heading.as_str()).collect();
    for (typed, _) in words.options.columns.iter().filter(|_| !headings.is_empty()) {
        let is_it = |heading: &str| words::key(heading) == words::key(typed);
        if !headings.iter().any(|heading| is_it(heading) || heading.split('(').next().is_some_and(is_it)) {
            notes.faults.push(names::unknown("heading", typed, headings.iter().copied()).about("--column").into());
        }
    }
}

/// The first line of the only sheet, if it stands alone above the table and names no side.
fn title<'a>(parts: &'a [Part<'a>], headings: &[&rows::Line<'_>]) -> Option<&'a str> {
    let [part] = parts else { return None };
    let row = part.lines.first()?.table.titles.first()?;
    let [cell] = row.cells.as_slice() else { return None };
    let is_used = headings.iter().any(|line| std::ptr::eq(line.row, row) && line.is_heading());
    (!is_used && !cell.text.starts_with('#')).then_some(cell.text.as_str())
}

fn account_of((sheet, tables): &Found<'_>, words: &Vocabulary<'_>) -> SheetRead {
    let columns = tables.iter().flat_map(|table| &table.columns).map(|column| ColumnRead {
        heading: column.heading.clone(),
        holds: column.role.map(|role| words.name(role).to_owned()),
    });
    let mut seen = HashSet::new();
    SheetRead {
        file: sheet.file.clone(),
        sheet: sheet.name.clone(),
        passed_over: tables.is_empty().then_some(if sheet.is_hidden { "hidden" } else { "no-table" }),
        columns: columns.filter(|column| seen.insert(column.clone())).collect(),
    }
}
