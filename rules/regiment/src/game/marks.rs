//! The letters by which a board shows what house rules have added.

use linstock_core::Name;

use super::scenario::Setup;
use crate::combat::Formation;

/// Names, each with a letter of its own.
#[derive(Default)]
pub(super) struct Letters(Vec<(Name, char)>);

impl Letters {
    /// Each name has the first of its letters that is free, and failing that any that is.
    fn new<'a>(names: impl Iterator<Item = &'a Name>, case: fn(&char) -> char, taken: &str) -> Self {
        let mut letters = Self::default();
        for name in names {
            let is_free = |letter: &char| !taken.contains(*letter) && letters.0.iter().all(|(_, it)| it != letter);
            let mut choices = name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').map(|it| case(&it));
            if letters.of(name).is_none() {
                letters.0.push((name.clone(), choices.find(is_free).unwrap_or('?')));
            }
        }
        letters
    }

    pub(super) fn of(&self, name: &str) -> Option<char> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, letter)| *letter)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(Name, char)> {
        self.0.iter()
    }
}

pub(super) struct Marks {
    pub(super) arms: Letters,
    pub(super) formations: Letters,
    pub(super) terrains: Letters,
}

impl Marks {
    pub(super) fn of(setup: &Setup) -> Self {
        let arms = setup.cards.iter().filter(|card| card.troop_type.name() != card.arm.name());
        let formations = setup.formations[Formation::ALL.len()..].iter().map(|(_, formation)| formation.name());
        let terrains = setup.map.terrains()[1..].iter().map(|(name, _)| name);
        Self {
            arms: Letters::new(arms.map(|card| card.troop_type.name()), char::to_ascii_uppercase, "ICDA"),
            formations: Letters::new(formations, char::to_ascii_lowercase, "x"),
            terrains: Letters::new(terrains, char::to_ascii_lowercase, "x"),
        }
    }

    /// Each added arm and formation after its letter.
    pub(super) fn key(&self) -> Vec<String> {
        self.arms.iter().chain(self.formations.iter()).map(|(name, letter)| format!("{letter} {name}")).collect()
    }
}
