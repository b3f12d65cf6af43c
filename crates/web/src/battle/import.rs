//! Files from the user's device, and armies from those that are spreadsheets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use linstock_catalogue::battles;
use linstock_core::{Diagnostic, Result};
use linstock_import::{File, Finding, Options, SideRead};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::rules::Rules;

/// A file, with its bytes in base 64.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Upload {
    pub(crate) name: String,
    data: String,
}

impl Upload {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        BASE64_STANDARD.decode(&self.data).map_err(|error| Diagnostic::new(format!("{}: {error}", self.name)))
    }

    /// Its text, if it is plain text.
    pub(crate) fn text(&self) -> Result<Option<String>> {
        Ok(linstock_import::plain_text(&self.bytes()?))
    }
}

/// What came of reading spreadsheets.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Imported {
    /// There is none while there is a fault.
    scenario: Option<String>,
    title: String,
    /// Each side's name, its size in words, and its brigades.
    sides: Vec<(String, String, Vec<String>)>,
    /// Each sheet's name, and what of it was read and passed over.
    facts: Vec<(String, Vec<(&'static str, String)>)>,
    /// Each heading, and what its column was taken to hold.
    columns: Vec<(String, Option<String>)>,
    /// All that a column may hold.
    roles: Vec<String>,
    sentences: Vec<String>,
    faults: Vec<Doubt>,
    warnings: Vec<Doubt>,
}

/// Something that is wrong or unclear.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Doubt {
    words: String,
    /// What to do, where no answer will settle it.
    hint: Option<String>,
    #[cfg_attr(test, ts(type = "Question | null"))]
    question: Json,
}

fn doubt(finding: &Finding) -> Doubt {
    let hint = finding.hint.clone().filter(|_| finding.question.is_none());
    Doubt { words: finding.to_string(), hint, question: json!(finding.question) }
}

pub(crate) fn import(uploads: &[Upload], ruleset: &str, rules: &Rules, options: &Options) -> Result<Imported> {
    let (book, contents) = (rules.read()?.book(ruleset)?, uploads.iter().map(Upload::bytes));
    let contents: Vec<Vec<u8>> = contents.collect::<Result<_>>()?;
    let files: Vec<File<'_>> = uploads.iter().zip(&contents).map(|(it, bytes)| File::new(&it.name, bytes)).collect();
    let import = linstock_import::import(&files, battles::game_for(&book), &book, options)?;
    let mut columns: Vec<(String, Option<String>)> = Vec::new();
    for column in import.sheets.iter().flat_map(|sheet| &sheet.columns) {
        if columns.iter().all(|(heading, _)| *heading != column.heading) {
            columns.push((column.heading.clone(), column.holds.clone()));
        }
    }
    let side = |side: &SideRead| (side.name.clone(), side.size(), side.brigades.clone());
    Ok(Imported {
        sides: import.sides.iter().map(side).collect(),
        facts: import.facts(),
        columns,
        sentences: import.sentences(),
        faults: import.faults.iter().map(doubt).collect(),
        warnings: import.warnings.iter().map(doubt).collect(),
        scenario: import.scenario,
        title: import.title,
        roles: import.roles,
    })
}
