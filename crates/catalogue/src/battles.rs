//! The games, rosters and scenarios that come with linstock.

use std::collections::BTreeSet;

use linstock_battle::{Battle, GameBox, Save, Scenario, Terms};
use linstock_core::{FieldSpec, Kind, Name, Procedure, Result, Source, names, yaml};
use linstock_engine::{Amendments, Change, House, Rulebook};
use {linstock_grand_empire as empire, linstock_minimal_chance as minimal, linstock_napoleon_at_war as napoleon};

use crate::Catalogue;

/// A new game or roster joins linstock with a line here.
const BOXES: &[GameBox] = &[
    GameBox::roster("grand-empire", empire::roster::DESCRIPTION, empire::roster::SCENARIOS),
    GameBox::roster("minimal-chance", minimal::roster::DESCRIPTION, minimal::roster::SCENARIOS),
    GameBox::roster("napoleon-at-war", napoleon::roster::DESCRIPTION, napoleon::roster::SCENARIOS),
    linstock_pike_and_shot::GAME,
    linstock_regiment::GAME,
];

/// A scenario that comes with linstock.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Bundled {
    /// The name that `battle new` takes.
    pub name: &'static str,
    /// The id of its ruleset.
    pub ruleset: Name,
    /// Its name in print.
    pub title: String,
    /// What it is, in a line.
    pub about: String,
    /// Its YAML.
    pub source: Source,
}

/// The scenarios that come with linstock, ruleset by ruleset.
pub fn scenarios() -> Result<Vec<Bundled>> {
    let each = BOXES.iter().flat_map(GameBox::scenarios).map(|(name, source)| {
        let Scenario { ruleset, title, about, .. } = Scenario::read(&source)?;
        Ok(Bundled { name, ruleset, title, about, source })
    });
    each.collect()
}

/// The YAML of a scenario that comes with linstock.
pub fn bundled_scenario(typed: &str) -> Result<Source> {
    let mut all: Vec<(&str, Source)> = BOXES.iter().flat_map(GameBox::scenarios).collect();
    let at = names::position("scenario", &typed.replace(['ü', 'Ü'], "u"), &all, |(name, _)| name)?;
    Ok(all.swap_remove(at).1)
}

/// Whether a YAML file sets out to be a scenario, and not a table.
pub fn is_scenario(source: &Source) -> bool {
    yaml::parse(source)
        .is_ok_and(|file| file.get("table").is_none() && file.get("ruleset").or(file.get("sides")).is_some())
}

/// A ruleset's game or roster. One that has neither takes a roster that its scenario describes.
pub fn game_of(ruleset: &str) -> &'static GameBox {
    BOXES.iter().find(|game| game.ruleset() == ruleset).unwrap_or(&GameBox::ANY_ROSTER)
}

/// The game or roster that these rules are played with.
pub fn game_for(book: &Rulebook) -> &'static GameBox {
    if book.ruleset().roster.is_some() { &GameBox::ANY_ROSTER } else { game_of(&book.ruleset().id) }
}

/// A house rule that keeps all that a battle's rules do, has the same copies of choices, and changes nothing.
fn keeping(battle: &Battle) -> House {
    let ruleset = battle.book().ruleset();
    let inputs = ruleset.procedures.iter().flat_map(Procedure::input_fields);
    let kept = inputs.filter(|field| field.kept.as_ref().is_some_and(|kept| battle.remembers(kept)));
    let renamed = kept.cloned().enumerate().map(|(at, mut field)| {
        field.name = format!("kept_{at}").into();
        field
    });
    let idle = Procedure::new("kept values", "").inputs(renamed).output(FieldSpec::new("none", Kind::Flag, ""));
    let mut house = House::new("kept-values");
    house.change(&ruleset.id, Change::Procedure(idle), None);
    let mut copied = BTreeSet::new();
    for procedure in ruleset.procedures.iter().filter(|procedure| procedure.added_by.is_none()) {
        let published = procedure.fields.iter().filter(|field| field.added_by.is_none());
        for (field, choices) in published.filter_map(|field| Some((field, field.kind.choices()?))) {
            for choice in &choices.options {
                let like =
                    battle.book().original(&choices.family, choice).filter(|like| choices.options.contains(like));
                if let Some(like) = like.filter(|_| copied.insert((&choices.family, choice))).cloned() {
                    let (procedure, input, choice) = (procedure.name.clone(), field.name.clone(), choice.clone());
                    house.change(&ruleset.id, Change::Choice { procedure, input, choice, like }, None);
                }
            }
        }
    }
    house
}

impl Catalogue {
    /// Opens a scenario with the game of its ruleset.
    pub fn new_battle(&self, scenario: &Source, mut terms: Terms, seed: u64) -> Result<Battle> {
        let book = self.book_for(scenario, &terms)?;
        // A save carries only what bears on its battle.
        terms.amendments = self.narrowed(&book, &terms.amendments)?;
        Ok(Battle::new(game_for(&book), scenario, &book, seed)?.under(terms))
    }

    /// The battle that a save holds.
    pub fn resume_battle(&self, save: Save) -> Result<Battle> {
        let book = self.book_for(&save.scenario, &save.terms)?;
        save.resume(game_for(&book), &book)
    }

    /// A battle's scenario without its house rules, unless it cannot be played so. What the scenario
    /// gives units to remember is then kept and never read, and troops or terrain that they add play as their originals.
    pub(crate) fn without_house_rules(&self, battle: &Battle) -> Option<Battle> {
        let (scenario, mut terms) = (&battle.scenario().source, battle.terms().clone());
        terms.amendments.houses.clear();
        let book = self.book_for(scenario, &terms).ok()?;
        let open = |book: &Rulebook| Battle::new(game_for(book), scenario, book, battle.seed()).ok();
        let plain = open(&book).or_else(|| open(&book.clone().with_house(&keeping(battle)).ok()?));
        plain.map(|plain| plain.under(terms))
    }

    /// Reports every fault in a scenario, each with its line.
    pub fn check_scenario(&self, scenario: &Source, amendments: &Amendments) -> Result<Scenario> {
        Ok(self.new_battle(scenario, amendments.clone().into(), 0)?.scenario().clone())
    }

    /// Whether a ruleset is one that the user has loaded, which another machine will not have.
    pub fn is_loaded(&self, id: &str) -> bool {
        self.loaded.iter().any(|book| book.ruleset().id == id)
    }

    fn book_for(&self, scenario: &Source, terms: &Terms) -> Result<Rulebook> {
        let (id, mut catalogue) = (Scenario::read(scenario)?.ruleset, self.clone());
        if let [script, tables @ ..] = terms.ruleset.as_slice() {
            catalogue.load(linstock_script::ruleset(script, tables)?)?;
        }
        if let Err(unknown) = names::position("ruleset", &id, &catalogue.ids(), |id| id) {
            return Err(yaml::parse(scenario)?.require("ruleset")?.blame(unknown));
        }
        catalogue.amended(&id, &terms.amendments)
    }
}
