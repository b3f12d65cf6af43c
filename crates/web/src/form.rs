//! What the page builds its menus and forms from.

use linstock_catalogue::{BundledHouse, Catalogue, house_rules};
use linstock_core::{Procedure, Result};
use linstock_report::describe::{ordinary, procedure_json};
use linstock_report::json::diagnostic;
use serde_json::{Value as Json, json};

use crate::setup::{Setup, amended_by};

pub(crate) fn catalogue() -> Result<Json> {
    let catalogue = Catalogue::new();
    let ruleset = |id: &str| {
        let book = catalogue.rulebook(id)?;
        let ruleset = book.ruleset();
        let procedures: Json = ordinary(ruleset).map(|procedure| procedure.name.as_str()).collect();
        Ok(json!({"id": id, "title": ruleset.title, "credit": ruleset.credit, "procedures": procedures}))
    };
    let house = |house: BundledHouse| {
        let amends = amended_by(&house.source)?;
        Ok(json!({"name": house.name, "about": house.about, "text": house.source.text(), "amends": amends}))
    };
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "rulesets": catalogue.ids().into_iter().map(ruleset).collect::<Result<Json>>()?,
        "houses": house_rules().into_iter().map(house).collect::<Result<Json>>()?,
        "definitions": linstock_script::DEFINITIONS,
    }))
}

/// The procedure's declaration, with each input's `symbol` of distance and its `slip` in typing, and all the
/// `procedures` that its ruleset has under these house rules.
pub(crate) fn form(setup: &Setup) -> Result<Json> {
    let laid = setup.lay()?;
    let situation = &laid.situation;
    let mut form = procedure_json(situation);
    for (at, (field, _)) in situation.inputs().enumerate() {
        let slip = laid.slips.iter().find(|(name, _)| linstock_core::names::same(name, &field.name));
        form["inputs"][at]["slip"] = slip.map(|(_, slip)| diagnostic(slip)).into();
        form["inputs"][at]["symbol"] = situation.unit(field).map(|unit| unit.symbol()).into();
    }
    let sibling = |procedure: &Procedure| json!({"name": procedure.name, "added_by": procedure.added_by});
    form["procedures"] = ordinary(situation.book().ruleset()).map(sibling).collect();
    form["is_script"] = situation.procedure().spreads.into();
    form["amended"] = json!(laid.amended);
    form["unused"] = laid.unused.into();
    Ok(form)
}
