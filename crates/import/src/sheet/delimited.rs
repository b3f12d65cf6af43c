//! CSV, TSV and pasted cells, with whatever separator.

use std::cmp::Reverse;

use linstock_core::Source;

use super::{File, Form, Gatherer, Row, Sheet};
use crate::finding::Finding;

const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ':'];
/// The separator is chosen by so much of the text.
const SAMPLE_BYTES: usize = 32 << 10;

pub(super) fn read(file: &File<'_>, text: &str, headings_in: &dyn Fn(&Row) -> usize) -> Result<Sheet, Finding> {
    let source = Source::new(file.name, text);
    let text = source.text();
    let (first_line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    if let Some(separator) = declared(first_line) {
        return quoted_right(file, rest, separator);
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |separator: char| {
        let rows = split(file, sample, separator).map(|sheet| sheet.rows).unwrap_or_default();
        (rows.iter().map(headings_in).max().unwrap_or(0), rows.iter().map(|row| row.cells.len()).sum::<usize>())
    };
    let merits = SEPARATORS.map(|separator| (merit(separator), separator));
    let ((headings, _), separator) = merits.into_iter().min_by_key(|(merit, _)| Reverse(*merit)).unwrap_or_default();
    if headings < 2 && (sample.contains('\0') || ["<", "{\\rtf", "%PDF"].iter().any(|it| sample.starts_with(it))) {
        return Err(file.unreadable("it is neither a workbook nor a table in plain text"));
    }
    quoted_right(file, text, separator)
}

/// The separator in a first line such as `sep=;`.
fn declared(line: &str) -> Option<char> {
    let (word, separator) = line.trim_start_matches(['"', ' ']).split_once('=')?;
    separator.chars().next().filter(|it| word.eq_ignore_ascii_case("sep") && it.is_ascii() && *it != '"')
}

/// Splits a text, unless a quote is left open, which would take the rows below it for one cell.
fn quoted_right(file: &File<'_>, text: &str, separator: char) -> Result<Sheet, Finding> {
    let (mut mended, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        // The reader knows a quote only at the very start of a cell, and people type `, "`.
        let unspaced = if separator == ' ' { rest } else { rest.trim_start_matches(' ') };
        let mut end = 0;
        if unspaced.starts_with('"') {
            rest = unspaced;
            end = end_of_quote(rest, separator).ok_or_else(|| {
                let line = mended.matches('\n').count() + 1;
                Finding::new(format!("{}, row {line}: a quote opens a cell, and is never closed", file.name))
                    .hint("put a quote at the end of the cell too, or take this one out")
            })?;
        }
        end = rest[end..].find([separator, '\n']).map_or(rest.len(), |at| end + at + 1);
        mended.push_str(&rest[..end]);
        rest = &rest[end..];
    }
    split(file, &mended, separator)
}

/// Where the quote at the start of a text closes. One that runs on to another line must close at the end of a cell.
fn end_of_quote(text: &str, separator: char) -> Option<usize> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end += text[end + 1..].find('"')? + 2;
    }
    let ends_cell = text[end..].trim_start_matches(' ').chars().next().is_none_or(|it| it == separator || it == '\n');
    (ends_cell || !text[..end].contains('\n')).then_some(end)
}

fn split(file: &File<'_>, text: &str, separator: char) -> Result<Sheet, Finding> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(text.as_bytes());
    let (mut cells, mut widths, mut record) = (Gatherer::new(file), Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|error| file.unreadable(error))? {
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        widths.extend(text.bytes().skip(start).take_while(|byte| *byte == b'\n').map(|_| 0));
        for (column, cell) in record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            cells.add((widths.len() as u32, column as u32), cell, Form::Text)?;
        }
        widths.push(record.len());
    }
    let mut sheet = Sheet { has_commas: separator == ',', ..cells.sheet(None, false) };
    sheet.rows.iter_mut().for_each(|row| row.width = widths[row.number as usize - 1]);
    Ok(sheet)
}
