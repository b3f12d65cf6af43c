//! An attack that a score reckons with, and what it may do.

use crate::grid::Square;

/// The most notches that it takes to break a unit.
pub const NOTCHES: usize = 5;

/// A number for each count of notches, from none.
pub(super) type Spread = [f64; NOTCHES + 1];

pub(super) const UNHURT: Spread = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// What one roll may do to one unit.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub(super) notches: Spread,
    /// The chance of any loss, and the mean loss of strength.
    pub(super) chance: f64,
    pub(super) mean: f64,
    pub(super) breaking: f64,
}

impl Hit {
    /// From each outcome's chance, its loss of strength, and its notches, which need not be whole.
    pub fn of(outcomes: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let mut hit = Self { notches: UNHURT, chance: 0.0, mean: 0.0, breaking: 0.0 };
        for (chance, lost, notches) in outcomes {
            let notches = notches.clamp(0.0, NOTCHES as f64);
            let (whole, more) = (notches as usize, notches - (notches as usize) as f64);
            hit.notches[0] -= chance;
            hit.notches[whole] += chance * (1.0 - more);
            hit.notches[NOTCHES.min(whole + 1)] += chance * more;
            hit.chance += if lost > 0.0 { chance } else { 0.0 };
            hit.mean += chance * lost;
        }
        hit
    }

    /// Adds a cost for being the hit that breaks the unit.
    #[must_use]
    pub fn if_it_breaks(self, cost: f64) -> Self {
        Self { breaking: cost, ..self }
    }

    /// The mean loss of strength.
    pub fn mean(&self) -> f64 {
        self.mean
    }
}

/// An attack that a unit might make.
#[derive(Debug, Clone, Copy)]
pub struct Blow {
    pub(super) by: usize,
    pub(super) on: usize,
    pub(super) from: Square,
    pub(super) needs_an_order: bool,
    pub(super) hit: Hit,
    pub(super) recoil: Option<Hit>,
    pub(super) reply: Option<Hit>,
}

impl Blow {
    /// By one unit on another, from a square that no other attacker can then use.
    pub fn new(by: usize, on: usize, from: Square, hit: Hit) -> Self {
        Self { by, on, from, needs_an_order: false, hit, recoil: None, reply: None }
    }

    /// The attacker, its target, and the square that it attacks from.
    pub fn parties(&self) -> (usize, usize, Square) {
        (self.by, self.on, self.from)
    }

    /// Adds what the attacker suffers: its `recoil` in any case, and the `reply` if it is the target's first attacker.
    #[must_use]
    pub fn costing(self, recoil: Option<Hit>, reply: Option<Hit>) -> Self {
        Self { recoil, reply, ..self }
    }

    /// Says whether it takes one of the side's orders.
    #[must_use]
    pub fn under_orders(self, needs_an_order: bool) -> Self {
        Self { needs_an_order, ..self }
    }
}

/// When blows would be struck.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Round {
    /// In this turn, from where the units stand.
    Now,
    /// By the side that moves next.
    Next,
    /// By the other side, after that.
    After,
}
