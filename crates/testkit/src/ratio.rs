//! Plain fractions, kept apart from the engine's own arithmetic so that they can check it.

use num_bigint::BigUint;
use num_integer::Integer;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ratio(BigUint, BigUint);

impl Ratio {
    pub(crate) fn new(above: impl Into<BigUint>, below: impl Into<BigUint>) -> Self {
        let (above, below) = (above.into(), below.into());
        let common = above.gcd(&below);
        Self(above / &common, below / common)
    }

    pub(crate) fn parse(text: &str) -> Self {
        let (above, below) = text.split_once('/').expect("a fraction");
        Self(above.parse().expect("a numerator"), below.parse().expect("a denominator"))
    }

    pub(crate) fn is_in_lowest_terms(&self) -> bool {
        self.0.gcd(&self.1) == 1_u8.into()
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self::new(&self.0 * &other.1 + &other.0 * &self.1, &self.1 * &other.1)
    }
}
