//! What calamine does not tell of an ods workbook: its merged cells, and its size once its repeats are written out.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::File;
use super::workbook::{spans_too_far, unpacks_too_far};
use crate::finding::Finding;
use crate::limits;

/// The row and column of a merged cell, and its last row.
type Merge = ((u32, u32), u32);

/// Gives the merged cells of each sheet, unless the workbook is past a limit.
pub(super) fn survey(file: &File<'_>, content: &[u8]) -> Result<Vec<Vec<Merge>>, Finding> {
    let mut reader = Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut sheets: Vec<Vec<Merge>> = Vec::new();
    // The rows and columns passed, and how often the row and the cell in hand are repeated.
    let (mut rows, mut columns, mut down, mut across) = (0, 0, 1, 1);
    // The cells spanned by earlier sheets, the far corner of this one, and the bytes of text.
    let (mut spanned, mut corner, mut bytes) = (0, (0, 0), 0u64);
    loop {
        let mut written = 0;
        match reader.read_event().map_err(|error| file.unreadable(error))? {
            Event::Eof => return Ok(sheets),
            Event::Text(text) => written = text.len() as u64,
            Event::Start(tag) => match tag.name().0 {
                "table:table" => {
                    sheets.push(Vec::new());
                    (spanned, corner, rows) = (spanned + corner.0 * corner.1, (0, 0), 0);
                }
                "table:table-row" => {
                    down = count(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + down, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    across = count(&tag, "table:number-columns-repeated");
                    let (top, left, span) =
                        (rows.saturating_sub(down), columns, count(&tag, "table:number-rows-spanned"));
                    columns += across;
                    if tag.attributes().flatten().any(|it| it.key.0.contains("value") || it.key.0 == "table:formula") {
                        (corner, written) = ((rows, columns.max(corner.1)), tag.len() as u64);
                    }
                    if let Some(merges) = sheets.last_mut().filter(|_| span > 1) {
                        merges.push(((top as u32, left as u32), (top + span - 1) as u32));
                    }
                }
                "text:s" => written = count(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().0.ends_with("table-cell") => across = 0,
            _ => {}
        }
        bytes = bytes.saturating_add(written.saturating_mul(down * across));
        if corner.0.saturating_mul(corner.1).saturating_add(spanned) > limits::SPANNED_CELLS as u64 {
            return Err(spans_too_far(file));
        }
        if bytes > limits::UNPACKED_BYTES as u64 {
            return Err(unpacks_too_far(file));
        }
    }
}

/// A count of repeats, which is 1 unless it is given.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let given = tag.try_get_attribute(attribute).ok().flatten();
    given.map_or(1, |count| count.value.parse::<u32>().unwrap_or(u32::MAX).into())
}
