//! The scenario's text, and the game's opinion of it, put back on the cells that it came from.

use linstock_battle::layout::Written;
use linstock_core::{Diagnostic, Value};

use crate::columns::{Level, Role, Vocabulary};
use crate::finding::Finding;
use crate::rows::Line;

pub(crate) fn spelt(value: &Value) -> String {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        value => value.to_string(),
    }
}

/// One of the game's faults or warnings, at the cell that caused it. `rows` has each side's units.
pub(crate) fn blame(written: &Written, fault: &Diagnostic, rows: &[Vec<&Line<'_>>], words: &Vocabulary<'_>) -> Finding {
    let finding = Finding::from(fault.clone());
    let Some(place) = fault.place() else { return finding };
    if place.source.text() != written.text {
        return Finding { message: format!("{}:{}: {}", place.source.name(), place.line, fault.message()), ..finding };
    }
    let Some((side, unit, key)) = written.locate(place.line, place.column) else { return finding };
    let Some(line) = rows[side].get(unit.unwrap_or(0)) else { return finding };
    let role = match key {
        _ if unit.is_none() => Role::Group(Level::Side),
        Some(key) if key == "brigade" => Role::Group(Level::Brigade),
        key => key.and_then(|key| words.field(key)).map_or(Role::Unit, Role::Field),
    };
    finding.at(line.table.spot(line.row, role))
}
