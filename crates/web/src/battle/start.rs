//! Choosing a scenario and its rules, and starting a battle.

use linstock_battle::{Battle, Driver, Scenario, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::{Diagnostic, Name, Result, Source, names, whole};
use linstock_report::json::diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::play::{self, View};
use crate::rules::Rules;
use crate::setup::Script;

/// A scenario that comes with linstock.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Bundled {
    name: &'static str,
    title: String,
    about: String,
    ruleset: Name,
    /// Whether it prompts a first game.
    teaches: bool,
    has_board: bool,
    text: String,
}

pub(crate) fn scenarios() -> Result<Vec<Bundled>> {
    let each =
        battles::scenarios()?.into_iter().map(|battles::Bundled { name, ruleset, title, about, source, .. }| {
            let teaches = !Scenario::read(&source)?.lessons.is_empty();
            Ok(Bundled {
                name,
                title,
                about,
                has_board: battles::game_of(&ruleset).has_board(),
                ruleset,
                teaches,
                text: source.text().to_owned(),
            })
        });
    each.collect()
}

/// A scenario and the rules to play it under.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    #[cfg_attr(test, ts(type = "Script"))]
    scenario: Script,
    #[cfg_attr(test, ts(type = "Rules"))]
    rules: Rules,
    /// Text, as it may not fit a JSON number.
    seed: String,
}

impl Start {
    /// The battle, the catalogue that it came from, and the user's files, which now hold their warnings.
    pub(super) fn battle(&self) -> Result<(Battle, Catalogue, Vec<Source>)> {
        let seed = whole::parse(&self.seed).ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a seed", names::shorten(&self.seed))).hint("give a whole number")
        })?;
        let (scenario, rules) = (self.scenario.source(), self.rules.read()?);
        let mut terms = Terms::from(rules.amendments.clone());
        terms.ruleset = rules.files_of(&Scenario::read(&scenario)?.ruleset);
        let files: Vec<Source> = terms.amendments.houses.iter().chain([&scenario]).cloned().collect();
        Ok((rules.catalogue.new_battle(&scenario, terms, seed)?, rules.catalogue, files))
    }
}

pub(crate) fn start(start: &Start) -> Result<View> {
    let (battle, _, files) = start.battle()?;
    linstock_catalogue::warn_of_unset_inputs(&battle)?;
    let mut view = play::show(&mut Driver::new(battle));
    view.warnings = warnings(&files);
    Ok(view)
}

pub(super) fn warnings(files: &[Source]) -> Vec<Json> {
    files.iter().flat_map(Source::warnings).map(|warning| diagnostic(&warning)).collect()
}
