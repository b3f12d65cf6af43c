//! What blows add up to on one unit.

use super::blow::{Hit, NOTCHES, Round, Spread, UNHURT};
use crate::Side;

/// What a unit can bear, and what its losses cost. By default nothing harms it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stamina {
    bears: usize,
    /// What it costs to have lost so many notches.
    costs: Spread,
    per_man: f64,
}

impl Stamina {
    /// It loses steps, each a notch, and is broken by the last. `cost` is that of losing so many in all.
    pub fn in_steps(steps: usize, cost: impl Fn(usize) -> f64) -> Self {
        let bears = steps.min(NOTCHES);
        Self { bears, costs: std::array::from_fn(|lost| cost(lost.min(bears))), per_man: 0.0 }
    }

    /// It loses men at this cost each, and is broken by [`NOTCHES`] within one round.
    pub fn in_men(cost: f64) -> Self {
        Self { bears: NOTCHES, costs: Spread::default(), per_man: cost }
    }
}

/// One unit's page.
#[derive(Debug, Clone, Copy)]
pub(super) struct Account {
    pub(super) side: Side,
    stamina: Stamina,
    /// The chance that it has lost each number of notches so far.
    harm: Spread,
    /// What so many more would cost, and the chance that they would be the ones to break it.
    costs: Spread,
    breaks: Spread,
    pub(super) has_replied: bool,
    pub(super) delay: f64,
    /// Its first attack: when, on whom, and its chance and mean of causing losses.
    pub(super) deed: Option<(Round, usize, f64, f64)>,
    /// The strength that it can expect to lose when the enemy next moves.
    pub(super) peril: f64,
}

impl Account {
    pub(super) fn new(side: Side, stamina: Stamina) -> Self {
        let breaks = std::array::from_fn(|lost| f64::from(u8::from(lost >= stamina.bears)));
        let (harm, costs) = (UNHURT, stamina.costs);
        Self { side, stamina, harm, costs, breaks, has_replied: false, delay: 0.0, deed: None, peril: 0.0 }
    }

    fn reprice(&mut self) {
        let Stamina { bears, costs, .. } = self.stamina;
        (self.costs, self.breaks) = Default::default();
        for (lost, chance) in self.harm[..bears].iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            for more in 1..=NOTCHES {
                self.costs[more] += chance * (costs[bears.min(lost + more)] - costs[lost]);
                self.breaks[more] += if lost + more >= bears { *chance } else { 0.0 };
            }
        }
    }

    pub(super) fn cost_of(&self, hit: &Hit) -> f64 {
        let each = (1..=NOTCHES).map(|at| hit.notches[at] * (self.costs[at] + hit.breaking * self.breaks[at]));
        each.fold(hit.mean * self.stamina.per_man, |sum, cost| sum + cost)
    }

    /// Takes a hit that comes with this chance, and gives its cost.
    pub(super) fn take(&mut self, hit: &Hit, chance: f64) -> f64 {
        let (cost, bears, before) = (chance * self.cost_of(hit), self.stamina.bears, self.harm);
        for lost in (0..bears).filter(|lost| before[*lost] > 0.0) {
            for more in 1..=NOTCHES {
                let share = chance * before[lost] * hit.notches[more];
                self.harm[lost] -= share;
                self.harm[bears.min(lost + more)] += share;
            }
        }
        self.reprice();
        cost
    }

    pub(super) fn chance_of_standing(&self) -> f64 {
        1.0 - self.harm[self.stamina.bears]
    }

    pub(super) fn begin_a_round(&mut self) {
        self.has_replied = false;
        if self.stamina.per_man > 0.0 && self.harm[0] < 1.0 {
            self.harm = [self.chance_of_standing(), 0.0, 0.0, 0.0, 0.0, self.harm[NOTCHES]];
            self.reprice();
        }
    }
}
