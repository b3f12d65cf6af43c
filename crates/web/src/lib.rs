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
//! | `check` | `script`, `houses` | What `linstock check` finds, under these bundled house rules |
//! | `scenarios` | | The bundled scenarios |
//! | `ruleset_of` | `scenario` | The id of its ruleset |
//! | `start` | `start` | A new battle |
//! | `battle` | `battle`, `errand` | What is asked of a saved battle. `book/play/src/engine/generated.ts` has the types |
//!
//! A `setup` has a `ruleset` and `procedure`, `inputs` and `rulings` as pairs of texts, the names of
//! bundled `houses`, and perhaps a `script` with a `name` and `text`. Any of them may be left out.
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
mod setup;
#[cfg(test)]
mod typescript;

use std::time::Duration;

use linstock_catalogue::Checked;
use linstock_core::{Diagnostic, Result};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::setup::{Script, Setup};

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
    Umpire { setup: Setup, dice: String, lenient: Option<bool> },
    Check { script: Script, houses: Vec<String> },
    Scenarios,
    RulesetOf { scenario: Script },
    Start { start: battle::Start },
    Battle { battle: battle::Seated, errand: battle::Errand },
}

/// Answers one request. Scripts get their whole time budget afresh for each.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(request: &str) -> String {
    linstock_script::set_budget(BUDGET);
    let request = serde_json::from_str(request).map_err(|error| Diagnostic::new(format!("bad request: {error}")));
    let reply = match request.and_then(serve) {
        Ok(answer) => json!({"answer": answer}),
        Err(fault) => json!({"fault": linstock_report::json::diagnostic(&fault)}),
    };
    reply.to_string()
}

fn serve(request: Request) -> Result<Json> {
    match request {
        Request::Catalogue => form::catalogue(),
        Request::Form { setup } => form::form(&setup),
        Request::Odds { setup } => odds::bars(&setup),
        Request::Chart { setup } => Ok(odds::forecast(&setup)?.svg(false).into()),
        Request::Roll { setup, seed } => dice::roll(&setup.situation()?, &seed),
        Request::Umpire { setup, dice, lenient } => dice::umpire(&setup.situation()?, &dice, lenient == Some(true)),
        Request::Scenarios => battle::json(battle::scenarios()?),
        Request::RulesetOf { scenario } => battle::json(linstock_battle::Scenario::read(&scenario.source())?.ruleset),
        Request::Start { start } => battle::json(battle::start(&start)?),
        Request::Battle { battle, errand } => battle::serve(&battle, errand),
        Request::Check { script, houses } => {
            let (Checked { what, rolls, expectations, .. }, warnings) = script.check(&houses)?;
            let warnings: Json = warnings.iter().map(linstock_report::json::diagnostic).collect();
            Ok(json!({"what": what, "rolls": rolls, "expectations": expectations, "warnings": warnings}))
        }
    }
}
