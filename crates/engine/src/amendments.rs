//! A table's own way of playing a ruleset, as texts that can be stored or sent.

use linstock_core::{Name, Source};

/// The rulings, tables and house rules that a user has chosen. The catalogue applies them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amendments {
    /// Each switched ruling, and its reading.
    pub readings: Vec<(Name, Name)>,
    /// Replacement tables, as YAML.
    pub tables: Vec<Source>,
    /// House rules, as scripts, in the order that they apply.
    pub houses: Vec<Source>,
    /// The names of the rulings and files that came together as a club's, and so may be for other rulesets.
    pub shared: Vec<Name>,
}

impl Amendments {
    /// Adds a club's, which may be for several rulesets. A ruling that is switched already stays as it is.
    pub fn share(&mut self, mut club: Self) {
        club.readings.retain(|(ruling, _)| self.readings.iter().all(|(own, _)| own != ruling));
        let files = club.tables.iter().chain(&club.houses).map(|file| Name::from(file.name()));
        self.shared.extend(club.readings.iter().map(|(ruling, _)| ruling.clone()).chain(files));
        self.readings.extend(club.readings);
        self.tables.extend(club.tables);
        self.houses.extend(club.houses);
    }

    /// What its house rules are shown against, if it has any: the same without them.
    pub fn baseline(&self) -> Option<Self> {
        (!self.houses.is_empty()).then(|| Self { houses: Vec::new(), ..self.clone() })
    }
}
