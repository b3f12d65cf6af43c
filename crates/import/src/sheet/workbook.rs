//! Workbooks: xlsx, xls and ods.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};
use linstock_report::number::thousands;
use zip::ZipArchive;

use super::{File, Form, Gatherer, Sheet, ods};
use crate::finding::Finding;
use crate::limits;

const MINUTES_A_DAY: f64 = 1440.0;

/// An xlsx or ods workbook.
pub(super) fn zipped(file: &File<'_>) -> Result<Vec<Sheet>, Finding> {
    let mut archive = ZipArchive::new(Cursor::new(file.bytes)).map_err(|error| file.unreadable(error))?;
    check_unpacked_size(file, &mut archive)?;
    let mut content = Vec::new();
    match archive.by_name("content.xml").map(|mut part| part.read_to_end(&mut content)) {
        Ok(_) => open_document(file, &content),
        Err(_) => xlsx(file),
    }
}

/// The sizes that an archive declares may be false, so its parts are measured too.
fn check_unpacked_size(file: &File<'_>, archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Finding> {
    let mut room = limits::UNPACKED_BYTES as u64;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(|error| file.unreadable(error))?;
        let size = match part.size() {
            declared if declared > room => declared,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|error| file.unreadable(error))?,
        };
        room = room.checked_sub(size).ok_or_else(|| unpacks_too_far(file))?;
    }
    Ok(())
}

pub(super) fn unpacks_too_far(file: &File<'_>) -> Finding {
    file.too_big(format!("unpacks to more than the limit of {} MiB", limits::UNPACKED_BYTES >> 20))
}

pub(super) fn spans_too_far(file: &File<'_>) -> Finding {
    file.too_big(format!("spreads over more than the limit of {} cells", thousands(limits::SPANNED_CELLS as u64)))
}

/// The name of each sheet of cells, and whether it is hidden.
fn worksheets<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<(String, bool)> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect()
}

/// It is read a cell at a time, so that a stray one in a far corner costs nothing.
fn xlsx(file: &File<'_>) -> Result<Vec<Sheet>, Finding> {
    let unreadable = |error| file.unreadable(error);
    let mut book = Xlsx::new(Cursor::new(file.bytes)).map_err(unreadable)?;
    let (mut cells, mut sheets) = (Gatherer::new(file), Vec::new());
    for (name, is_hidden) in worksheets(&book) {
        let mut reader = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        let mut unworked = BTreeSet::new();
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    unworked.insert((cell.pos.0.saturating_add(1), cell.pos.1));
                }
                DataRef::SharedString(text) => cells.add(cell.pos, text, Form::Text)?,
                value => add(&mut cells, cell.pos, &value.into())?,
            }
        }
        drop(reader);
        for merged in book.merge_cells_by_sheet_name(&name).map_err(unreadable)? {
            cells.merge(merged.start, merged.end.0)?;
        }
        sheets.push(Sheet { unworked, ..cells.sheet(Some(&name), is_hidden) });
    }
    Ok(sheets)
}

pub(super) fn xls(file: &File<'_>) -> Result<Vec<Sheet>, Finding> {
    let unreadable = |error| match error {
        XlsError::CellLimitExceeded { .. } => spans_too_far(file),
        error => file.unreadable(error),
    };
    let mut options = XlsOptions::default();
    options.max_cells = limits::SPANNED_CELLS;
    let mut book = Xls::new_with_options(Cursor::new(file.bytes), options).map_err(unreadable)?;
    let (mut cells, mut sheets) = (Gatherer::new(file), Vec::new());
    for (name, is_hidden) in worksheets(&book) {
        add_all(&mut cells, &book.worksheet_range(&name).map_err(unreadable)?)?;
        for merged in book.merge_cells_by_sheet_name(&name).map_err(unreadable)? {
            cells.merge(merged.start, merged.end.0)?;
        }
        sheets.push(cells.sheet(Some(&name), is_hidden));
    }
    Ok(sheets)
}

fn open_document(file: &File<'_>, content: &[u8]) -> Result<Vec<Sheet>, Finding> {
    let merges = ods::survey(file, content)?;
    let mut book = Ods::new(Cursor::new(file.bytes)).map_err(|error| file.unreadable(error))?;
    let (mut cells, mut sheets) = (Gatherer::new(file), Vec::new());
    for ((name, is_hidden), merges) in worksheets(&book).into_iter().zip(merges) {
        add_all(&mut cells, &book.worksheet_range(&name).map_err(|error| file.unreadable(error))?)?;
        merges.into_iter().try_for_each(|(start, bottom)| cells.merge(start, bottom))?;
        sheets.push(cells.sheet(Some(&name), is_hidden));
    }
    Ok(sheets)
}

fn add_all(cells: &mut Gatherer<'_>, range: &Range<Data>) -> Result<(), Finding> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| add(cells, (top + row as u32, left + column as u32), value))
}

/// A spreadsheet takes a ratio such as `1:2` for a time of day, so a time is given back as that.
fn add(cells: &mut Gatherer<'_>, at: (u32, u32), value: &Data) -> Result<(), Finding> {
    let (text, form) = match value {
        Data::Empty => return Ok(()),
        Data::String(text) => return cells.add(at, text, Form::Text),
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => (number.round().to_string(), Form::Text),
        Data::Float(number) => (number.to_string(), Form::Decimal),
        Data::Int(number) => (number.to_string(), Form::Text),
        Data::Bool(flag) => (if *flag { "yes" } else { "no" }.to_owned(), Form::Text),
        Data::DateTime(time) if (0.0..1.0).contains(&time.as_f64()) => {
            let minutes = (time.as_f64() * MINUTES_A_DAY).round() as u32;
            (format!("{}:{}", minutes / 60, minutes % 60), Form::Text)
        }
        Data::DurationIso(time) => {
            let parts = time.split(|letter: char| !letter.is_ascii_digit()).filter_map(|it| it.parse::<u32>().ok());
            (parts.take(2).map(|part| part.to_string()).collect::<Vec<_>>().join(":"), Form::Text)
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}"), Form::Date)
        }
        Data::DateTimeIso(date) => (date.split('T').next().unwrap_or_default().to_owned(), Form::Date),
        Data::Error(error) => (error.to_string(), Form::Error),
    };
    cells.add(at, &text, form)
}
