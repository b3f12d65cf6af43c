//! A ruleset's table as a grid of cells to type in.

use linstock_catalogue::Catalogue;
use linstock_core::ordering::InOrder;
use linstock_core::{Axis, Diagnostic, Kind, Name, Result, Source, Table, Value};
use linstock_engine::{Event, Line, Rulebook, SeededDice};
use linstock_import::File;
use linstock_report::describe::ordinary;
use linstock_report::json::diagnostic;
use linstock_report::table_csv;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::battle::import::Upload;
use crate::rules::{InForce, Own};

/// How many rolls of each procedure are looked through for a table.
const TRIALS: usize = 24;

/// A table of the user's: the ruleset's own or a file, and what has been typed over it.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct OwnTable {
    name: String,
    ruleset: String,
    table: String,
    /// The YAML that it was opened from, if it was.
    text: Option<String>,
    /// A row's heading, a column's (empty if there is only one), and what was typed there.
    edits: Vec<(String, String, String)>,
}

/// A table, ready to edit.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Gridded {
    title: String,
    label: &'static str,
    note: Option<String>,
    /// What a blank cell means, if it may have any.
    blank: Option<String>,
    /// What picks a row, and what picks a column if there are several.
    by: (String, Option<String>),
    columns: Vec<GridColumn>,
    rows: Vec<(String, Vec<GridCell>)>,
    /// What `--table` takes. There is none while any cell has a fault.
    yaml: Option<String>,
    /// The same for a spreadsheet.
    csv: Option<String>,
    /// The procedures that were seen to read it, the likeliest first.
    readers: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GridColumn {
    heading: String,
    /// What may be typed, in words.
    accepts: String,
    /// All that it may hold, if that is a list.
    choices: Option<Vec<String>>,
    /// Whether digits alone can spell all that it holds.
    is_digits: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GridCell {
    /// What it holds unless it is typed over.
    given: String,
    /// What the ruleset has here, if it has such a cell.
    printed: Option<String>,
    is_changed: bool,
    #[cfg_attr(test, ts(type = "Fault | null"))]
    fault: Option<Json>,
}

fn headings(axis: Option<&Axis>) -> Vec<String> {
    axis.map_or_else(|| vec![String::new()], |axis| axis.headings().iter().map(|it| it.text().to_string()).collect())
}

/// The place of the cell with these headings.
fn place(table: &Table, row: &str, column: &str) -> Option<(usize, usize)> {
    let find = |axis, heading| headings(axis).iter().position(|it| it == heading);
    find(Some(table.rows()), row).zip(find(table.columns(), column))
}

/// A user's table, read as far as it can be.
struct Edited {
    book: Rulebook,
    /// Before anything was typed over it.
    given: Table,
    /// What is in each cell now, and what that comes to.
    typed: Vec<Vec<String>>,
    values: Vec<Vec<Result<Value>>>,
}

impl OwnTable {
    fn file(&self, text: &str) -> Source {
        Source::new(&format!("{}.yaml", self.name), text)
    }

    fn edited(&self, catalogue: &Catalogue) -> Result<Edited> {
        let book = catalogue.rulebook(&self.ruleset)?;
        let printed = &book.ruleset().tables[book.ruleset().table_index(&self.table)?];
        let given =
            self.text.as_ref().map_or_else(|| Ok(printed.clone()), |text| printed.replacement(&self.file(text)))?;
        let mut typed = given.typed();
        let mut values: Vec<Vec<_>> =
            given.grid().map(|row| row.iter().map(|it| Ok(it.value.clone())).collect()).collect();
        for (row, column, text) in &self.edits {
            let cell = format!("{}, {}", self.name, format!("{row} {column}").trim_end());
            let (down, across) = place(&given, row, column).ok_or_else(|| {
                Diagnostic::new("the table no longer has this cell").hint("go back to the printed table").about(&cell)
            })?;
            typed[down][across].clone_from(text);
            values[down][across] = given.read_cell(&given.holds()[across], text);
        }
        Ok(Edited { book, given, typed, values })
    }

    fn yaml(&self, Edited { book, given, typed, values }: &Edited) -> Result<String> {
        let (rows, columns) = (headings(Some(given.rows())), headings(given.columns()));
        let faults = rows.iter().zip(values).flat_map(|(row, values)| {
            columns.iter().zip(values).filter_map(move |(column, value)| {
                let cell = format!("{row} {column}");
                Some(value.clone().err()?.about(format!("the table {}, at {}", self.name, cell.trim_end())))
            })
        });
        Diagnostic::all(faults.collect())?;
        // A file that has not been changed keeps its comments.
        let untouched = self.text.clone().filter(|_| self.edits.is_empty());
        Ok(untouched.unwrap_or_else(|| given.replacement_yaml(&book.ruleset().id, typed)))
    }

    pub(crate) fn source(&self, catalogue: &Catalogue) -> Result<Source> {
        Ok(self.file(&self.yaml(&self.edited(catalogue)?)?))
    }

    /// `own` has its ruleset, if that is the user's.
    pub(crate) fn grid(&self, own: &[Own]) -> Result<Gridded> {
        let edited = self.edited(&InForce::rulesets(own)?.catalogue)?;
        let Edited { book, given, values, .. } = &edited;
        let printed = &book.ruleset().tables[book.ruleset().table_index(&self.table)?];
        let (printed_cells, printed_typed): (Vec<_>, _) = (printed.grid().collect(), printed.typed());
        let columns = headings(given.columns());
        let rows =
            headings(Some(given.rows())).into_iter().zip(given.typed()).zip(values).map(|((row, typed), values)| {
                let cells = columns.iter().zip(typed).zip(values).map(|((column, given), value)| {
                    let at = place(printed, &row, column);
                    GridCell {
                        given,
                        printed: at.map(|(down, across)| printed_typed[down][across].clone()),
                        is_changed: at
                            .is_none_or(|(down, across)| value.as_ref() != Ok(printed_cells[down][across].value)),
                        fault: value.as_ref().err().map(diagnostic),
                    }
                });
                let cells = cells.collect();
                (row, cells)
            });
        let yaml = self.yaml(&edited).ok();
        Ok(Gridded {
            title: given.title.clone(),
            label: printed.label.name(),
            note: given.note.clone(),
            blank: given.blank.clone(),
            by: (given.rows().name().to_string(), given.columns().map(|axis| axis.name().to_string())),
            rows: rows.collect(),
            columns: columns.iter().zip(given.holds()).map(column).collect(),
            csv: yaml
                .as_ref()
                .and_then(|it| printed.replacement(&self.file(it)).ok())
                .map(|it| table_csv(&book.ruleset().id, &it)),
            yaml,
            readers: readers(book, &printed.name),
        })
    }
}

fn column((heading, kind): (&String, &Kind)) -> GridColumn {
    let choices = match kind {
        Kind::Flag => Some(vec!["yes".to_owned(), "no".to_owned()]),
        Kind::Choice(choices) => Some(choices.options.iter().map(ToString::to_string).collect()),
        _ => None,
    };
    let is_digits = matches!(kind, Kind::Whole(least, _) if *least >= 0);
    GridColumn { heading: heading.clone(), accepts: kind.to_string(), choices, is_digits }
}

/// A procedure does not declare the tables that it reads, so each is rolled, at its defaults and then at random.
fn readers(book: &Rulebook, table: &Name) -> Vec<String> {
    let mut dice = SeededDice::new(1805);
    let first_seen = ordinary(book.ruleset()).filter_map(|procedure| {
        let default = book.situation(&procedure.name).ok()?;
        let trial = (0..TRIALS).position(|trial| {
            let situation = if trial == 0 { default.clone() } else { default.clone().shuffled(&mut dice) };
            situation.roll(&mut dice).is_ok_and(|roll| roll.steps.iter().any(|step| reads(&step.lines, table)))
        })?;
        Some((trial > 0, procedure.name.to_string()))
    });
    let mut readers: Vec<(bool, String)> = first_seen.collect();
    readers.order_by_key(|(is_rare, _)| *is_rare);
    readers.into_iter().map(|(_, name)| name).collect()
}

fn reads(lines: &[Line], wanted: &Name) -> bool {
    lines.iter().any(|line| match &line.event {
        Event::Cell { table, .. } => table == wanted,
        Event::Part { lines, .. } => reads(lines, wanted),
        Event::Call { steps, .. } => steps.iter().any(|step| reads(&step.lines, wanted)),
        _ => false,
    })
}

/// The ruleset and the table that a sound file replaces, and the file as YAML.
pub(crate) fn open(file: &Upload, own: &[Own]) -> Result<(Name, Name, String)> {
    let (catalogue, bytes) = (InForce::rulesets(own)?.catalogue, file.bytes()?);
    let source = match linstock_import::is_spreadsheet(&file.name) {
        true => linstock_import::replacement(&File::new(&file.name, &bytes), &|id, name| catalogue.table(id, name))?,
        false => Source::new(
            &file.name,
            &file.text()?.ok_or_else(|| {
                Diagnostic::new(format!("{} is not a table", file.name))
                    .hint("a table is a small YAML file, or a spreadsheet")
            })?,
        ),
    };
    let (book, (_, name)) = (catalogue.owner_of(&source)?, Table::replaced_by(&source)?);
    let ruleset = book.ruleset();
    let at = ruleset.table_index(&name).map_err(|fault| fault.hint("a new table goes in a club's folder"))?;
    ruleset.tables[at].replacement(&source).map(|table| (ruleset.id.clone(), table.name, source.text().to_owned()))
}
