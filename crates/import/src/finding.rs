//! What is wrong or ambiguous in a spreadsheet: where, in words, and as a question that an option answers.

use std::fmt;

use linstock_core::{Diagnostic, Source};
use serde::Serialize;

use crate::limits;

/// The most cells that a message lists.
const MOST_LISTED: usize = 8;

/// A cell, as a spreadsheet names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// The file's name.
    pub file: String,
    /// The sheet, in a workbook.
    pub sheet: Option<String>,
    /// The row, from 1.
    pub row: u32,
    /// The column's letters.
    pub column: String,
}

/// Something that the [`Options`](crate::Options) can settle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "option", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// What does one of these columns hold?
    Column {
        /// Their headings.
        headings: Vec<String>,
        /// What it may hold.
        choices: Vec<String>,
    },
    /// What is meant by the text of a cell?
    Value {
        /// The text.
        text: String,
        /// What it may mean. With none, the answer is a number or free text.
        choices: Vec<String>,
    },
    /// How many men does a base stand for?
    MenPerBase,
    /// How many men does a figure stand for?
    MenPerFigure,
    /// Which two sides fight?
    Side {
        /// The sides that there are.
        choices: Vec<String>,
    },
    /// Are units of one name in one brigade meant?
    NumberRepeats,
}

impl Question {
    pub(crate) fn column<T: ToString>(headings: &[&str], choices: impl IntoIterator<Item = T>) -> Self {
        Self::Column { headings: strings(headings), choices: strings(choices) }
    }

    pub(crate) fn value<T: ToString>(text: &str, choices: impl IntoIterator<Item = T>) -> Self {
        Self::Value { text: text.to_owned(), choices: strings(choices) }
    }
}

fn strings<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A fault or a warning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub message: String,
    /// What to do about it, at the command line.
    pub hint: Option<String>,
    /// Every cell of which it is true. There is none if it is about a whole file.
    pub cells: Vec<Spot>,
    /// What an option could settle, unless the spreadsheet itself has to change.
    pub question: Option<Box<Question>>,
}

impl Finding {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, cells: Vec::new(), question: None }
    }

    pub(crate) fn at(mut self, cell: Spot) -> Self {
        self.cells.push(cell);
        self
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn asks(self, question: Question) -> Self {
        Self { question: Some(question.into()), ..self }
    }

    /// The same as an error to show, with its cells in front.
    pub fn diagnostic(&self) -> Diagnostic {
        self.hint.iter().fold(Diagnostic::new(self.to_string()), Diagnostic::hint)
    }

    /// The same as a text's one warning. The text is empty, and gives only the name of the file and the row.
    pub fn as_warning(&self) -> Source {
        let (file, row) = self.cells.first().map_or(("the scenario", 1), |cell| (cell.file.as_str(), cell.row));
        let text = Source::new(file, "");
        let warning = Diagnostic::new(self.worded(|cell| {
            let sheet = cell.sheet.iter().map(|sheet| format!("sheet {sheet}, "));
            sheet.chain([format!("column {}", cell.column)]).collect()
        }));
        text.at(row as usize, 1).warn(self.hint.iter().fold(warning, Diagnostic::hint));
        text
    }

    /// The message after its cells, of which the first is named in full.
    fn worded(&self, in_full: impl Fn(&Spot) -> String) -> String {
        let [first, others @ ..] = self.cells.as_slice() else { return self.message.clone() };
        let brief = |cell: &Spot| match &cell.sheet {
            _ if cell.file != first.file => format!("{} {}{}", cell.file, cell.column, cell.row),
            Some(sheet) if cell.sheet != first.sheet => format!("{sheet} {}{}", cell.column, cell.row),
            _ => format!("{}{}", cell.column, cell.row),
        };
        let mut also: Vec<String> = others.iter().take(MOST_LISTED).map(brief).collect();
        also.extend((others.len() > MOST_LISTED).then(|| format!("and {} more", others.len() - MOST_LISTED)));
        let also = if also.is_empty() { String::new() } else { format!(" (also {})", also.join(", ")) };
        format!("{}{also}: {}", in_full(first), self.message)
    }
}

impl From<Diagnostic> for Finding {
    fn from(fault: Diagnostic) -> Self {
        fault.remedy().into_iter().fold(Self::new(fault.message()), Self::hint)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.sheet.iter().try_for_each(|sheet| write!(f, ", sheet {sheet}"))?;
        write!(f, ", row {}, column {}", self.row, self.column)
    }
}

/// `army.csv, row 3, column D (also D4, D9): …`
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Spot::to_string))
    }
}

/// Findings in the order found. One that is true of many cells is listed once.
#[derive(Debug, Default)]
pub(crate) struct Findings(Vec<Finding>);

impl Findings {
    pub(crate) fn push(&mut self, finding: Finding) {
        let has_room = self.0.len() < limits::FINDINGS;
        match self.0.iter_mut().find(|it| it.message == finding.message && it.hint == finding.hint) {
            Some(same) if same.cells.last() == finding.cells.last() => {}
            Some(same) => same.cells.extend(finding.cells),
            None if has_room => self.0.push(finding),
            None => {}
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those with a cell come first, sheet by sheet and down the rows.
    pub(crate) fn sorted(mut self) -> Vec<Finding> {
        let sheet = |it: &Finding| it.cells.first().map(|cell| (cell.file.clone(), cell.sheet.clone()));
        let sheets: Vec<_> = self.0.iter().map(sheet).collect();
        self.0.sort_by_cached_key(|it| {
            (
                it.cells.is_empty(),
                sheets.iter().position(|other| *other == sheet(it)),
                it.cells.first().map(|it| it.row),
            )
        });
        self.0
    }
}
