//! What the page builds its menus and forms from.

use linstock_catalogue::{BundledHouse, Catalogue, house_rules};
use linstock_core::{Procedure, Result, Ruleset};
use linstock_engine::Rulebook;
use linstock_report::describe::{ordinary, procedure_json};
use linstock_report::json::{diagnostic, scalar};
use serde_json::{Value as Json, json};

use crate::reach::reach;
use crate::setup::{Laid, amended_by};

pub(crate) fn catalogue() -> Result<Json> {
    let catalogue = Catalogue::new();
    let ruleset = |ruleset: &&Ruleset| {
        let procedures: Json = ordinary(ruleset).map(|procedure| procedure.name.as_str()).collect();
        json!({"id": ruleset.id, "title": ruleset.title, "credit": ruleset.credit, "procedures": procedures})
    };
    let books = catalogue.ids().into_iter().map(|id| catalogue.rulebook(id)).collect::<Result<Vec<_>>>()?;
    let rulesets: Vec<_> = books.iter().map(Rulebook::ruleset).collect();
    let house = |BundledHouse { name, about, source, .. }| {
        let (amends, (changes, adds)) = (amended_by(&source, &catalogue)?, reach(&source, &rulesets)?);
        Ok(
            json!({"name": name, "about": about, "text": source.text(), "amends": amends, "changes": changes, "adds": adds}),
        )
    };
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "rulesets": rulesets.iter().map(ruleset).collect::<Json>(),
        "houses": house_rules().into_iter().map(house).collect::<Result<Json>>()?,
        "definitions": linstock_script::DEFINITIONS,
    }))
}

/// The procedure's declaration, with each input's `value`, its `symbol` of distance and its `slip` in typing, and all
/// the `procedures` that its ruleset has under these house rules.
pub(crate) fn of(laid: Laid) -> Json {
    let situation = &laid.situation;
    let mut form = procedure_json(situation);
    for (at, (field, value)) in situation.inputs().enumerate() {
        let slip = laid.slips.iter().find(|(name, _)| linstock_core::names::same(name, &field.name));
        form["inputs"][at]["slip"] = slip.map(|(_, slip)| diagnostic(slip)).into();
        form["inputs"][at]["value"] = scalar(value);
        form["inputs"][at]["symbol"] = situation.unit(field).map(|unit| unit.symbol()).into();
    }
    let sibling = |procedure: &Procedure| json!({"name": procedure.name, "added_by": procedure.added_by});
    form["procedures"] = ordinary(situation.book().ruleset()).map(sibling).collect();
    form["is_script"] = situation.procedure().spreads.into();
    form["amended"] = json!(laid.amended);
    form["warnings"] = laid.warnings.iter().map(diagnostic).collect();
    form["unused"] = laid.unused.into();
    form["headline"] = json!(situation.procedure().headline_field().map(|field| &field.name));
    form
}
