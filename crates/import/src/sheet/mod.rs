//! Any spreadsheet as rows of cells, with nothing yet understood.

mod delimited;
mod ods;
mod workbook;

use std::collections::{BTreeMap, BTreeSet};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use linstock_report::number::thousands;

use crate::finding::{Finding, Spot};
use crate::{limits, words};

/// A file's name, and what is in it: a workbook, or text with separators. Pasted text is its UTF-8 bytes.
#[derive(Debug, Clone, Copy)]
pub struct File<'a> {
    pub(crate) name: &'a str,
    bytes: &'a [u8],
}

/// A file's text, unless it is a picture, a word processor's document or the like.
pub fn plain_text(bytes: &[u8]) -> Option<String> {
    Some(decode(bytes)).filter(|text| !text.contains('\0') && !text.starts_with("{\\rtf"))
}

/// A text, however an editor or a spreadsheet saved it.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A country says which code page to expect: one accent is too little to tell them apart.
    Encoding::decode(detector.guess(Some(b"uk"), Utf8Detection::Allow), bytes).0.into_owned()
}

impl<'a> File<'a> {
    /// Its contents say what sort of file it is. The name is for messages, and may become a side's.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes }
    }

    /// `headings_in` counts the headings that we know in a row, which tells what separates the cells of a text.
    pub(crate) fn sheets(&self, headings_in: &dyn Fn(&Row) -> usize) -> Result<Vec<Sheet>, Finding> {
        match self.bytes {
            bytes if bytes.len() > limits::FILE_BYTES => {
                Err(self.too_big(format!("is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)))
            }
            [b'P', b'K', 3, 4, ..] => workbook::zipped(self),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => workbook::xls(self),
            bytes => delimited::read(self, &decode(bytes), headings_in).map(|sheet| vec![sheet]),
        }
    }

    fn too_big(&self, how: String) -> Finding {
        Finding::new(format!("{} {how}", self.name)).hint("copy the order of battle alone into a new file")
    }

    fn unreadable(&self, why: impl std::fmt::Display) -> Finding {
        Finding::new(format!("{} cannot be read as a spreadsheet: {why}", self.name))
            .hint("open it, and save it again as xlsx, xls, ods or CSV, with no password")
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    pub(crate) file: String,
    /// A workbook's sheets have names.
    pub(crate) name: Option<String>,
    pub(crate) is_hidden: bool,
    /// Whether commas part its cells, so that `1,200` may have become two.
    pub(crate) has_commas: bool,
    /// Those with something in them.
    pub(crate) rows: Vec<Row>,
    /// The row, from 1, and the column of each formula that was saved without its value.
    pub(crate) unworked: BTreeSet<(u32, u32)>,
}

impl Sheet {
    pub(crate) fn spot(&self, row: &Row, column: u32) -> Spot {
        let letter = |column: u32| char::from(b'A' + (column % 26) as u8);
        let backwards: Vec<char> =
            std::iter::successors(Some(column), |it| (it / 26).checked_sub(1)).map(letter).collect();
        let column = backwards.into_iter().rev().collect();
        Spot { file: self.file.clone(), sheet: self.name.clone(), row: row.number, column }
    }

    /// `army.xlsx, sheet French`
    pub(crate) fn title(&self) -> String {
        self.name.iter().fold(self.file.clone(), |file, name| format!("{file}, sheet {name}"))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// From 1.
    pub(crate) number: u32,
    /// Those with something in them, from left to right.
    pub(crate) cells: Vec<Cell>,
    /// The cells that a line of text has, empty or not.
    pub(crate) width: usize,
}

impl Row {
    /// The cell in a column, even if it is only a dash.
    pub(crate) fn marked(&self, column: u32) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }

    pub(crate) fn at(&self, column: u32) -> Option<&Cell> {
        self.marked(column).filter(|cell| cell.form != Form::Dash)
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.form != Form::Dash)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    /// From 0.
    pub(crate) column: u32,
    /// On one line, with single spaces.
    pub(crate) text: String,
    /// The spaces before it.
    pub(crate) indent: usize,
    pub(crate) form: Form,
    /// Whether it is the lower part of a merged cell.
    pub(crate) is_merged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    /// A workbook's number that is not whole, so that `1.125` has no thousands separator.
    Decimal,
    Date,
    /// A formula that failed.
    Error,
    /// A way to write nothing.
    Dash,
}

/// Gathers the cells of a file's sheets, in any order, within the limit.
struct Gatherer<'a> {
    file: &'a File<'a>,
    filled: usize,
    cells: BTreeMap<(u32, u32), Cell>,
}

impl<'a> Gatherer<'a> {
    fn new(file: &'a File<'a>) -> Self {
        Self { file, filled: 0, cells: BTreeMap::new() }
    }

    /// Adds a cell. Rows and columns count from 0.
    fn add(&mut self, (row, column): (u32, u32), typed: &str, form: Form) -> Result<(), Finding> {
        let text = words::tidy(typed);
        let above = row.checked_sub(1).and_then(|above| self.cells.get(&(above, column)));
        let cell = match above {
            _ if text.is_empty() => return Ok(()),
            Some(above) if words::is_ditto(&text) => above.clone(),
            _ => {
                let form = if words::is_dash(&text) { Form::Dash } else { form };
                let indent = typed.chars().take_while(|letter| letter.is_whitespace()).take(100).count();
                Cell { column, text, indent, form, is_merged: false }
            }
        };
        self.insert(row, cell)
    }

    /// Copies a merged cell down to its last row.
    fn merge(&mut self, (top, column): (u32, u32), bottom: u32) -> Result<(), Finding> {
        let Some(cell) = self.cells.get(&(top, column)).cloned() else { return Ok(()) };
        let last = self.cells.last_key_value().map_or(top, |((row, _), _)| *row);
        (top..bottom.min(last)).try_for_each(|above| self.insert(above + 1, Cell { is_merged: true, ..cell.clone() }))
    }

    fn insert(&mut self, row: u32, cell: Cell) -> Result<(), Finding> {
        self.filled += 1;
        if self.filled > limits::FILLED_CELLS {
            let most = thousands(limits::FILLED_CELLS as u64);
            return Err(self.file.too_big(format!("has more than the limit of {most} filled cells")));
        }
        self.cells.insert((row, cell.column), cell);
        Ok(())
    }

    /// Makes a sheet of the cells so far.
    fn sheet(&mut self, name: Option<&str>, is_hidden: bool) -> Sheet {
        let mut rows: Vec<Row> = Vec::new();
        for ((row, _), cell) in std::mem::take(&mut self.cells) {
            let number = row.saturating_add(1);
            match rows.last_mut() {
                Some(last) if last.number == number => last.cells.push(cell),
                _ => rows.push(Row { number, cells: vec![cell], width: 0 }),
            }
        }
        rows.retain(|row| row.filled().next().is_some());
        Sheet {
            file: self.file.name.to_owned(),
            name: name.map(words::tidy),
            is_hidden,
            has_commas: false,
            rows,
            unworked: BTreeSet::new(),
        }
    }
}
