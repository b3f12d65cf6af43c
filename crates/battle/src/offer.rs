//! Legal orders as data, so that a page can tie each to a counter or a square.

use std::collections::BTreeMap;

use linstock_core::Name;
use serde::Serialize;

use crate::Battle;
use crate::grid::{Facing, Square};

/// A legal order, and what it is about. Units go by their whole names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The order, as [`Battle::order`] takes it.
    pub words: String,
    /// What sort of order it is: `move`, `fire`, `follow-up`.
    pub verb: Name,
    /// The unit that obeys it.
    pub unit: Option<Name>,
    /// The unit that it is aimed at.
    pub target: Option<Name>,
    /// The square that it takes the unit to.
    pub square: Option<Square>,
    /// The way that it leaves the unit facing.
    pub facing: Option<Facing>,
    /// Whatever else it chooses, such as a `stance`, a `formation` or a `range`.
    pub inputs: BTreeMap<Name, Name>,
}

impl Offer {
    /// An order whose verb is its first word.
    pub fn new(words: String) -> Self {
        Self { verb: words.split(' ').next().unwrap_or_default().into(), words, ..Self::default() }
    }

    /// Names the unit that obeys it.
    #[must_use]
    pub fn by(self, unit: &str) -> Self {
        Self { unit: Some(unit.into()), ..self }
    }

    /// Names the unit that it is aimed at.
    #[must_use]
    pub fn at<'a>(self, target: impl Into<Option<&'a str>>) -> Self {
        Self { target: target.into().map(Name::from), ..self }
    }

    /// Says where it leaves the unit.
    #[must_use]
    pub fn to(self, square: impl Into<Option<Square>>, facing: Option<Facing>) -> Self {
        Self { square: square.into(), facing, ..self }
    }

    /// Adds an input.
    #[must_use]
    pub fn with(mut self, input: &str, value: &str) -> Self {
        self.inputs.insert(input.into(), value.into());
        self
    }

    /// Adds inputs as they are typed: `range=2`, or a flag's bare name.
    pub(crate) fn with_words(self, words: &[String]) -> Self {
        let pairs = words.iter().map(|word| word.split_once('=').unwrap_or((word, "yes")));
        pairs.fold(self, |offer, (input, value)| offer.with(input, value))
    }
}

impl Battle {
    /// Each of [`Battle::orders`], as data.
    pub fn offers(&self) -> Vec<Offer> {
        if self.result().is_some() { Vec::new() } else { self.position.offers() }
    }
}
