//! Choosing a scenario and its rules, and starting a battle.

use linstock_battle::{Battle, Driver, Scenario, Terms};
use linstock_catalogue::{Catalogue, battles, bundled_house};
use linstock_core::{Diagnostic, Name, Result, Source, names, whole};
use linstock_report::json::diagnostic;
use serde::{Deserialize, Serialize};

use super::play::{self, View};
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
    /// The names of bundled house rules.
    houses: Vec<String>,
    /// The user's own house rules.
    #[cfg_attr(test, ts(type = "Script[]"))]
    scripts: Vec<Script>,
    rulings: Vec<(Name, Name)>,
    /// Text, as it may not fit a JSON number.
    seed: String,
}

impl Start {
    /// The battle, and the warnings about the user's files.
    pub(crate) fn battle(&self) -> Result<(Battle, Vec<Diagnostic>)> {
        let seed = whole::parse(&self.seed).ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a seed", names::shorten(&self.seed))).hint("give a whole number")
        })?;
        let (scenario, mut terms) = (self.scenario.source(), Terms::default());
        terms.amendments.houses = self.houses.iter().map(|name| bundled_house(name)).collect::<Result<_>>()?;
        terms.amendments.houses.extend(self.scripts.iter().map(Script::source));
        terms.amendments.readings.clone_from(&self.rulings);
        let files: Vec<Source> = terms.amendments.houses.iter().chain([&scenario]).cloned().collect();
        let battle = Catalogue::new().new_battle(&scenario, terms, seed)?;
        linstock_catalogue::warn_of_unset_inputs(&battle)?;
        Ok((battle, files.iter().flat_map(Source::warnings).collect()))
    }
}

pub(crate) fn start(start: &Start) -> Result<View> {
    let (battle, warnings) = start.battle()?;
    let mut view = play::show(&mut Driver::new(battle));
    view.warnings = warnings.iter().map(diagnostic).collect();
    Ok(view)
}
