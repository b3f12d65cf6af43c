//! Tables: cells picked by name or by band, each with its label.

mod axis;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use axis::{Axis, Heading};

use crate::yaml::Node;
use crate::{Diagnostic, Kind, Label, Name, Result, Source, Value, names};

/// A table from the rules.
///
/// ```
/// use linstock_core::{Source, Table, Value};
///
/// let yaml = "
/// table: morale
/// title: Morale test
/// label: printed
/// rows: {by: roll, bands: whole, spans: 1-6}
/// holds: [runs, stands]
/// cells:
///   1-2: runs
///   3-6: stands
/// ";
/// let table = Table::parse(&Source::new("morale.yaml", yaml))?;
/// let cell = table.find(&3.into(), &Value::Nothing)?.expect("a row covers 3");
/// assert_eq!(cell.value, &"stands".into());
/// # Ok::<(), linstock_core::Diagnostic>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// Its `kebab-case` name.
    pub name: Name,
    /// Its heading in print.
    pub title: String,
    /// Where its numbers come from, apart from marked cells.
    pub label: Label,
    /// How to read it, or why it has its label.
    pub note: Option<String>,
    /// What a blank cell means, if it may have any.
    pub blank: Option<String>,
    /// The file that it was read from.
    pub source: Source,
    /// The house rule or the user's file that added it to its ruleset, if one did.
    #[serde(skip)]
    pub added_by: Option<Name>,
    rows: Axis,
    columns: Option<Axis>,
    /// What each column holds.
    kinds: Vec<Kind>,
    cells: Vec<Vec<(Value, Option<Mark>)>>,
}

/// A label on one cell that differs from its table's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The cell's own label.
    pub label: Label,
    /// The reason, or the name of the house rule that changed the cell.
    pub why: String,
}

/// One cell of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// Its row.
    pub row: &'a Heading,
    /// Its column, if the table has several.
    pub column: Option<&'a Heading>,
    /// What it holds: nothing if it is blank.
    pub value: &'a Value,
    /// Its own label if it has one, and otherwise its table's.
    pub label: Label,
    /// The reason for its own label.
    pub why: Option<&'a str>,
}

impl Table {
    /// Reads a table from YAML, and checks its bands for gaps and overlaps.
    pub fn parse(source: &Source) -> Result<Self> {
        read::table(source)
    }

    /// The ruleset, if it names one, and the table that a user's file says it replaces.
    pub fn replaced_by(source: &Source) -> Result<(Option<Name>, Name)> {
        read::identity(&crate::yaml::parse(source)?)
    }

    /// Whether a user's file sets out to be a new table: it has a shape, and says that it is a house rule.
    pub fn is_a_house_rule(source: &Source) -> bool {
        let is_house = |label: &Node| label.text().and_then(Label::parse) == Ok(Label::House);
        crate::yaml::parse(source).is_ok_and(|file| file.get("rows").and(file.get("label")).is_some_and(is_house))
    }

    /// Reads a user's file as a replacement for this table. It keeps this table's shape, may add
    /// rows and columns or move bands, and needs only `table` and `cells`.
    pub fn replacement(&self, source: &Source) -> Result<Self> {
        read::replacement(self, source)
    }

    /// What picks a row.
    pub fn rows(&self) -> &Axis {
        &self.rows
    }

    /// What picks a column, if there are several.
    pub fn columns(&self) -> Option<&Axis> {
        self.columns.as_ref()
    }

    /// The cells of each row in turn.
    pub fn grid(&self) -> impl Iterator<Item = Vec<Cell<'_>>> {
        (0..self.cells.len()).map(|row| (0..self.kinds.len()).map(|column| self.cell(row, column)).collect())
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        let (value, mark) = &self.cells[row][column];
        Cell {
            row: &self.rows.headings()[row],
            column: self.columns.as_ref().map(|axis| &axis.headings()[column]),
            value,
            label: mark.as_ref().map_or(self.label, |mark| mark.label),
            why: mark.as_ref().map(|mark| mark.why.as_str()),
        }
    }

    fn position(&self, row: &Value, column: &Value) -> Result<Option<(usize, usize)>> {
        let column = match (&self.columns, column) {
            (None, Value::Nothing) => Ok(Some(0)),
            (None, _) => Err(Diagnostic::new("it has only one column, so give just the row")),
            (Some(axis), Value::Nothing) => Err(Diagnostic::new(format!("give the {} as well", axis.name()))),
            (Some(axis), column) => axis.find(column),
        };
        let found = self.rows.find(row).and_then(|row| Ok(row.zip(column?)));
        found.map_err(|fault| fault.about(format!("table {}", self.name)))
    }

    /// The cell at a row and column, or `None` for a number beyond the bands.
    /// The column is [`Value::Nothing`] for a table that has only one.
    pub fn find(&self, row: &Value, column: &Value) -> Result<Option<Cell<'_>>> {
        Ok(self.position(row, column)?.map(|(row, column)| self.cell(row, column)))
    }

    /// The error for a cell that a rule needs and the table does not have.
    pub fn lacks(&self, row: &Value, column: &Value) -> Diagnostic {
        let column = self.columns.as_ref().map(|axis| format!(", {} {column}", axis.name())).unwrap_or_default();
        Diagnostic::new(format!("table {} has no value for {} {row}{column}", self.name, self.rows.name()))
    }

    /// Changes the cell that [`Table::find`] finds, and marks it as a house rule's.
    pub fn set(&mut self, row: &Value, column: &Value, value: Value, house_rule: &str) -> Result<()> {
        let (at, across) = self.position(row, column)?.ok_or_else(|| self.lacks(row, column))?;
        let value = match value {
            Value::Nothing if self.blank.is_some() => Value::Nothing,
            value => self.kinds[across].admit(value).map_err(|fault| fault.about(format!("table {}", self.name)))?,
        };
        self.cells[at][across] = (value, Some(Mark { label: Label::House, why: house_rule.to_owned() }));
        Ok(())
    }

    /// Gives a new choice a copy of the row or column of an old one, on any axis of its family.
    pub fn add_choice(&mut self, family: &str, choice: &Name, like: &str, house_rule: &str) {
        let mark = Some(Mark { label: Label::House, why: house_rule.to_owned() });
        if let Some(row) = self.rows.add_like(family, choice, like) {
            let copy = self.cells[row].iter().map(|(value, _)| (value.clone(), mark.clone())).collect();
            self.cells.insert(row + 1, copy);
        }
        if let Some(column) = self.columns.as_mut().and_then(|axis| axis.add_like(family, choice, like)) {
            self.kinds.insert(column + 1, self.kinds[column].clone());
            for row in &mut self.cells {
                row.insert(column + 1, (row[column].0.clone(), mark.clone()));
            }
        }
        for kind in &mut self.kinds {
            if let Kind::Choice(choices) = kind
                && choices.options.iter().any(|option| names::same(option, like))
                && !choices.options.contains(choice)
            {
                choices.options.push(choice.clone());
            }
        }
    }
}
