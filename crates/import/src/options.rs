//! What the user says about a spreadsheet, where it does not speak for itself.

use std::num::NonZeroU32;

use crate::words::key;

/// The answers to the [`Question`](crate::Question)s that an import may ask.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// A heading, and what its column holds: `unit`, `side`, `division`, `brigade`, a field, or `ignore`.
    pub columns: Vec<(String, String)>,
    /// A cell's text, and our word for it. For a whole row that is `side`, `brigade`, `unit` or `ignore`.
    pub values: Vec<(String, String)>,
    /// The men that a base stands for.
    pub men_per_base: Option<NonZeroU32>,
    /// The men that a figure stands for.
    pub men_per_figure: Option<NonZeroU32>,
    /// The two sides to take, in order, where there are more.
    pub sides: Vec<String>,
    /// Whether units of one name in one brigade are meant, and are to be numbered.
    pub number_repeats: bool,
}

impl Options {
    /// The men in one of `men`, `bases` or `figures`, if that is known.
    pub(crate) fn men_in(&self, measure: &str) -> Option<i64> {
        match measure {
            "men" => Some(1),
            "bases" => self.men_per_base.map(|men| men.get().into()),
            "figures" => self.men_per_figure.map(|men| men.get().into()),
            _ => None,
        }
    }

    /// Every word that was given for a cell's text.
    pub(crate) fn words_for(&self, text: &str) -> impl Iterator<Item = &str> {
        let text = if self.values.is_empty() { String::new() } else { key(text) };
        self.values.iter().filter(move |(cell, _)| key(cell) == text).map(|(_, word)| word.trim())
    }
}
