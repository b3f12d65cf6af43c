//! Rows for a spreadsheet.

use linstock_core::{Axis, Table, Value};

use crate::escape::spreadsheet;
use crate::json::scalar;

/// Rows as CSV, with no cell that a spreadsheet would run.
pub(crate) fn rows(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| spreadsheet(cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A value, unrounded.
pub(crate) fn cell(value: &Value) -> String {
    let json = scalar(value);
    json.as_str().map_or_else(|| json.to_string(), str::to_owned)
}

/// A number unrounded, or an empty cell.
pub(crate) fn number(number: impl Into<Option<f64>>) -> String {
    number.into().map(|number| serde_json::Value::from(number).to_string()).unwrap_or_default()
}

/// A table's cells as CSV, which `--table` reads back. Its name is in the corner.
pub fn table_csv(ruleset: &str, table: &Table) -> String {
    // A spreadsheet would take `1-2` for a date.
    let headings = |axis: &Axis| -> Vec<String> {
        let each = axis.headings().iter().map(|it| (it.text(), it.edges().is_some() && !it.text().starts_with('-')));
        each.map(|(text, is_band)| if is_band { text.replacen('-', " to ", 1) } else { text.to_string() }).collect()
    };
    let columns = table.columns().map_or_else(|| vec!["value".to_owned()], headings);
    let corner = [format!("{ruleset}/{}", table.name)].into_iter().chain(columns).collect();
    let each = headings(table.rows()).into_iter().zip(table.typed());
    rows([corner].into_iter().chain(each.map(|(heading, cells)| [vec![heading], cells].concat())))
}
