//! The rulesets that come with linstock. Each is built only when it is asked for.

mod amend;
pub mod battles;
mod check;
pub mod folder;
mod forecast;
mod template;
mod unset;

use linstock_core::{Result, Ruleset, names};
use linstock_engine::Rulebook;

pub use amend::{BundledHouse, abouts, bundled_house, house_rules};
pub use check::{Checked, check_ruleset, look_for_warnings};
pub use template::Template;
pub use unset::warn_of_unset_inputs;

type Build = fn() -> Result<Ruleset>;

/// A new ruleset joins linstock with a line here.
const BUILT_IN: &[(&str, Build)] = &[
    ("grand-empire", linstock_grand_empire::ruleset),
    ("minimal-chance", linstock_minimal_chance::ruleset),
    ("napoleon-at-war", linstock_napoleon_at_war::ruleset),
    ("pike-and-shot", linstock_pike_and_shot::ruleset),
    ("regiment", linstock_regiment::ruleset),
];

/// The rulesets on offer: the built-in ones, and any that the user has loaded.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    loaded: Vec<Rulebook>,
}

impl Catalogue {
    /// The built-in rulesets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a ruleset. It takes the place of any other with its id.
    pub fn load(&mut self, ruleset: Ruleset) -> Result<()> {
        let book = Rulebook::new(ruleset)?;
        self.loaded.retain(|old| old.ruleset().id != book.ruleset().id);
        self.loaded.push(book);
        Ok(())
    }

    /// The id of every ruleset: the built-in ones, then the rest.
    pub fn ids(&self) -> Vec<&str> {
        let loaded = self.loaded.iter().map(|book| book.ruleset().id.as_str());
        let extra = loaded.filter(|id| BUILT_IN.iter().all(|(built_in, _)| built_in != id));
        BUILT_IN.iter().map(|(id, _)| *id).chain(extra).collect()
    }

    /// The ruleset that `typed` names, as it comes.
    pub fn rulebook(&self, typed: &str) -> Result<Rulebook> {
        let ids = self.ids();
        let at = names::position("ruleset", typed, &ids, |id| id)?;
        match self.loaded.iter().find(|book| book.ruleset().id == ids[at]) {
            Some(book) => Ok(book.clone()),
            None => Rulebook::new(BUILT_IN[at].1()?),
        }
    }
}
