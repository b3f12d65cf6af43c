//! The linstock engine for a browser: one function from JSON to JSON, whose answer depends only on its request.
//!
//! A request names what it wants in `ask`. The reply holds either `answer` or `fault`.
//!
//! | `ask` | Other keys | Answer |
//! |---|---|---|
//! | `catalogue` | | The rulesets, the bundled house rules and the script functions |
//! | `form` | `setup` | The procedure's declaration, and what is wrong with each input |
//! | `odds` | `setup` | Bars for each output, before and after the house rules |
//! | `chart` | `setup` | The same as SVG |
//! | `roll` | `setup`, `seed` | What `linstock roll --json` prints. The seed is text, as it may not fit a JSON number |
//! | `umpire` | `setup`, `dice` | The handfuls so far, and the roll once the dice are enough. With `lenient`, a wrong die is a `slip` beside them |
//! | `play` | `setup`, `seed`, `choices` | The same where the seed throws the dice, and the player only chooses |
//! | `fit` | `setup`, `of`, `die`, `in_order` | A table fitted to an output |
//! | `check` | `script`, `houses`, `own` | What `linstock check` finds, under these rules |
//! | `sweep` | `setup`, `vary`, `of`, `pixels` | A chart and its figures |
//! | `contest`, `compare` | `contest`; and `vary`, `pixels` | The form of a comparison; its chart and figures |
//! | `outline`, `sheet` | `ruleset`, `rules` | Its rulings and tables; its reference sheet as HTML |
//! | `grid` | `table`, `own` | A table's cells, with their faults |
//! | `open_table` | `file`, `own` | The ruleset and the table that YAML or a spreadsheet replaces, and its YAML |
//! | `holdings` | `own` | What each of the user's things is for |
//! | `check_folder` | `folder`, `own` | What `linstock check` finds in it |
//! | `files` | `origin` | The files of something new |
//! | `texts` | `files` | The text of each, or null if it is not plain text |
//! | `scenarios` | | The bundled scenarios |
//! | `ruleset_of` | `scenario` | The id of its ruleset |
//! | `scenario` | `scenario`, `rules`, `edit` | Its text after any edit, and its parts, picture and faults |
//! | `import` | `files`, `ruleset`, `rules`, `options` | A scenario from spreadsheets, or the questions that they raise |
//! | `forecast` | `of`, `games` | How the games went |
//! | `start` | `start` | A new battle |
//! | `battle` | `battle`, `errand` | What is asked of a saved battle. `book/play/src/engine/generated.ts` has the types |
//!
//! A `setup` has a `ruleset` and `procedure`, `inputs` and `rulings` as pairs of texts, the names of
//! bundled `houses`, the user's `own` house rules, tables and folders, and perhaps a `script` with a `name` and `text`.
//! A `line` of dice stands in for all of those, and `terms` say more of what odds are wanted. Any of them may be left out.
//! `rules` are a setup's `rulings`, `houses` and `own`. A file's bytes are in base 64.
//!
//! ```
//! let reply = linstock_web::answer(
//!     r#"{"ask": "umpire", "dice": "3 4", "setup": {"script": {"name": "two", "text": "total(2, 6)"}}}"#,
//! );
//! let reply: serde_json::Value = serde_json::from_str(&reply)?;
//! assert_eq!(reply["answer"]["roll"]["outputs"]["result"], 7);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod battle;
mod dice;
mod form;
mod odds;
mod reach;
mod rules;
mod setup;
#[cfg(test)]
mod typescript;
mod workshop;

use std::time::Duration;

use linstock_battle::layout::Edit;
use linstock_catalogue::Checked;
use linstock_core::{Diagnostic, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::battle::import::{self, Upload};
use crate::battle::{editor, forecast};
use crate::rules::{Folder, Own, Rules};
use crate::setup::{Script, Setup};
use crate::workshop::charts::{self, Contest};
use crate::workshop::{fit, folder, grid, reference};

/// The time that scripts get for one request: more than on the command line, as a phone is slower.
const BUDGET: Duration = Duration::from_secs(25);

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Catalogue,
    Form { setup: Setup },
    Odds { setup: Setup },
    Chart { setup: Setup },
    Roll { setup: Setup, seed: String },
    Play { setup: Setup, seed: String, choices: String },
    Fit { setup: Setup, of: String, die: String, in_order: bool },
    Umpire { setup: Setup, dice: String, lenient: Option<bool> },
    Check { script: Script, houses: Vec<String>, own: Option<Vec<Own>> },
    Sweep { setup: Setup, vary: Vec<String>, of: Option<String>, pixels: u16 },
    Contest { contest: Contest },
    Compare { contest: Contest, vary: Vec<String>, pixels: u16 },
    Outline { ruleset: String, rules: Rules },
    Sheet { ruleset: String, rules: Rules },
    Grid { table: grid::OwnTable, own: Vec<Own> },
    OpenTable { file: Upload, own: Vec<Own> },
    Holdings { own: Vec<Own> },
    CheckFolder { folder: Folder, own: Vec<Own> },
    Files { origin: folder::Origin },
    Texts { files: Vec<Upload> },
    Scenarios,
    RulesetOf { scenario: Script },
    Scenario { scenario: Script, rules: Rules, edit: Option<Edit> },
    Import { files: Vec<Upload>, ruleset: String, rules: Rules, options: linstock_import::Options },
    Forecast { of: forecast::Subject, games: forecast::Games },
    Start { start: battle::Start },
    Battle { battle: battle::Seated, errand: battle::Errand },
}

/// Answers one request. Scripts get their whole time budget afresh for each.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(request: &str) -> String {
    linstock_script::set_budget(BUDGET);
    let request = serde_json::from_str(request).map_err(|error| Diagnostic::new(format!("bad request: {error}")));
    match request.and_then(serve) {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(fault) => json!({"fault": linstock_report::json::diagnostic(&fault)}).to_string(),
    }
}

fn serve(request: Request) -> Result<String> {
    match request {
        Request::Catalogue => json(form::catalogue()?),
        Request::Form { setup } => json(form::of(setup.lay()?)),
        Request::Odds { setup } => json(odds::bars(&setup)?),
        Request::Chart { setup } => json(odds::forecast(&setup)?.svg(false)),
        Request::Roll { setup, seed } => json(dice::roll(&setup.situation()?, &seed)?),
        Request::Play { setup, seed, choices } => json(dice::play(&setup.situation()?, &seed, &choices)?),
        Request::Fit { setup, of, die, in_order } => json(fit::fit(&setup, &of, &die, in_order)?),
        Request::Umpire { setup, dice, lenient } => {
            json(dice::umpire(&setup.situation()?, &dice, lenient == Some(true))?)
        }
        Request::Check { script, houses, own } => {
            let rules = Rules { houses, own: own.unwrap_or_default(), ..Rules::default() };
            let (Checked { what, rolls, expectations, .. }, warnings) = script.check(&rules)?;
            let warnings: Json = warnings.iter().map(linstock_report::json::diagnostic).collect();
            json(json!({"what": what, "rolls": rolls, "expectations": expectations, "warnings": warnings}))
        }
        Request::Sweep { setup, vary, of, pixels } => json(charts::sweep(&setup, &vary, of.as_deref(), pixels)?),
        Request::Contest { contest } => json(contest.form()?),
        Request::Compare { contest, vary, pixels } => json(contest.compare(&vary, pixels)?),
        Request::Outline { ruleset, rules } => json(reference::outline(&ruleset, &rules)?),
        Request::Sheet { ruleset, rules } => json(reference::sheet(&ruleset, &rules)?),
        Request::Grid { table, own } => json(table.grid(&own)?),
        Request::OpenTable { file, own } => json(grid::open(&file, &own)?),
        Request::Holdings { own } => json(folder::holdings(&own)),
        Request::CheckFolder { folder, own } => json(folder::check(&folder, &own)?),
        Request::Files { origin } => json(folder::files(&origin)?),
        Request::Texts { files } => json(files.iter().map(Upload::text).collect::<Result<Vec<_>>>()?),
        Request::Scenarios => json(battle::scenarios()?),
        Request::RulesetOf { scenario } => json(linstock_battle::Scenario::read(&scenario.source())?.ruleset),
        Request::Scenario { scenario, rules, edit } => json(editor::draft(&scenario, &rules, edit.as_ref())?),
        Request::Import { files, ruleset, rules, options } => json(import::import(&files, &ruleset, &rules, &options)?),
        Request::Forecast { of, games } => json(forecast::forecast(&of, &games)?),
        Request::Start { start } => json(battle::start(&start)?),
        Request::Battle { battle, errand } => battle::serve(&battle, errand),
    }
}

fn json(answer: impl Serialize) -> Result<String> {
    serde_json::to_string(&answer).map_err(|error| Diagnostic::new(format!("the answer cannot be written: {error}")))
}
