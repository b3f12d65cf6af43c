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
}

impl Amendments {
    /// What its house rules are shown against, if it has any: the same without them.
    pub fn baseline(&self) -> Option<Self> {
        (!self.houses.is_empty()).then(|| Self { houses: Vec::new(), ..self.clone() })
    }
}
