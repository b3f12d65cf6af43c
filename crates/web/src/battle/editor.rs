//! A scenario in the editor.

use linstock_battle::Scenario;
use linstock_battle::layout::{Edit, Editor, Sort};
use linstock_catalogue::battles;
use linstock_core::{Diagnostic, Name, Result, Source, Value, yaml};
use linstock_report::describe::field_json;
use linstock_report::json::diagnostic;
use serde::Serialize;
use serde_json::Value as Json;

use super::shape::Field;
use crate::rules::Rules;
use crate::setup::Script;

/// A scenario, as far as it can be read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Drafted {
    text: String,
    ruleset: Name,
    parts: Vec<Part>,
    /// How it starts, without any units that are at fault.
    field: Option<Field>,
    /// The name of each terrain, and a square of it as SVG about the origin. Open ground comes first.
    terrains: Vec<(Name, String)>,
    /// The same for what may lie at the side of a square.
    features: Vec<(&'static str, String)>,
    faults: Vec<Blame>,
    warnings: Vec<Blame>,
}

/// The scenario as a whole, a side, a unit or an objective.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Part {
    #[cfg_attr(test, ts(type = r#""scenario" | "side" | "unit" | "objective""#))]
    sort: Sort,
    name: String,
    /// Each key that it may have, and its text.
    #[cfg_attr(test, ts(type = "[Input, string][]"))]
    keys: Vec<(Json, String)>,
}

/// A fault, and the part and the key that it is in.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Blame {
    #[cfg_attr(test, ts(type = "Fault"))]
    fault: Json,
    part: Option<usize>,
    key: Option<Name>,
}

pub(crate) fn draft(scenario: &Script, rules: &Rules, edit: Option<&Edit>) -> Result<Drafted> {
    let mut source = scenario.source();
    let ruleset = Scenario::read(&source)?.ruleset;
    let rules = rules.read()?;
    if let Err(unknown) = rules.catalogue.rulebook(&ruleset) {
        return Err(yaml::parse(&source)?.require("ruleset")?.blame(unknown));
    }
    let book = rules.book(&ruleset)?;
    let open = |source: &Source| Editor::new(battles::game_for(&book), source, &book);
    if let Some(edit) = edit {
        source = Source::new(source.name(), &open(&source)?.edited(edit)?);
    }
    let editor = open(&source)?;
    let blame = |fault: &Diagnostic| {
        let (part, key) = editor.blamed(fault).unzip();
        let mut fault = diagnostic(fault);
        fault["others"] = Json::Array(Vec::new());
        Blame { fault, part, key: key.flatten() }
    };
    let parts = editor.parts().iter().map(|part| {
        let keys = part.keys.iter().map(|(field, text)| {
            let mut input = field_json(field);
            (input["slip"], input["symbol"]) = (Json::Null, Json::Null);
            if field.default == Value::Nothing {
                input["default"] = Json::Null;
            }
            // A choice or a flag is shown as the game reads it, however it was spelt.
            let is_picked = matches!(input["kind"].as_str(), Some("choice" | "flag"));
            let read = field.kind.parse(text).ok().filter(|_| is_picked && !text.is_empty());
            (input, read.map_or_else(|| text.clone(), |value| value.to_string()))
        });
        Part { sort: part.sort, name: part.name.clone(), keys: keys.collect() }
    });
    Ok(Drafted {
        text: source.text().to_owned(),
        ruleset,
        parts: parts.collect(),
        field: editor.scene().map(Field::of),
        terrains: editor.terrains().iter().map(|it| (it.name.clone(), it.picture())).collect(),
        features: editor.features().iter().map(|it| (it.name(), it.picture())).collect(),
        faults: editor.fault().into_iter().flat_map(|it| [it].into_iter().chain(it.others())).map(blame).collect(),
        warnings: source.warnings().iter().map(blame).collect(),
    })
}
