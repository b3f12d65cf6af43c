//! A ruleset as it stands, with nothing rolled.

use linstock_core::Result;
use linstock_report::describe::rulings_json;
use linstock_report::sheet::Sheet;
use serde::Serialize;
use serde_json::Value as Json;

use crate::rules::Rules;

/// What can be switched or replaced in a ruleset.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outline {
    ruleset: String,
    #[cfg_attr(test, ts(type = "Ruling[]"))]
    rulings: Json,
    /// Each table's name and title.
    tables: Vec<(String, String)>,
}

pub(crate) fn outline(ruleset: &str, rules: &Rules) -> Result<Outline> {
    let book = rules.read()?.book(ruleset)?;
    let tables = book.ruleset().tables.iter().map(|table| (table.name.to_string(), table.title.clone())).collect();
    Ok(Outline { ruleset: ruleset.to_owned(), rulings: rulings_json(&book), tables })
}

/// What `linstock sheet --html` writes.
pub(crate) fn sheet(ruleset: &str, rules: &Rules) -> Result<String> {
    let rules = rules.read()?;
    let book = rules.book(ruleset)?;
    Ok(Sheet::new(&book, linstock_catalogue::abouts(&book, &rules.amendments)).html())
}
