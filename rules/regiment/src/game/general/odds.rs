//! What an attack is likely to do, from the procedures' exact odds.

use std::rc::Rc;

use linstock_battle::Adviser;
use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use super::DISORDER;
use crate::combat::charge::Outcome;
use crate::game::Regiment;
use crate::game::attack::Strike;

/// Past this many, the odds known are forgotten.
const MOST_KNOWN: usize = 50_000;

/// The odds of each strike so far considered.
#[derive(Debug, Default)]
pub(crate) struct Notes(FxHashMap<Strike, Rc<Odds>>);

/// What a strike does to each side.
#[derive(Debug, Default)]
pub(super) struct Odds {
    pub(super) target: Toll,
    pub(super) own: Toll,
}

/// Each way it can go for one unit: the men lost, whether it is beaten, and the chance.
#[derive(Debug, Default)]
pub(super) struct Toll(Vec<(i64, bool, f64)>);

/// A toll on a particular unit.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Harm {
    men: f64,
    /// The chance that this is what makes it retreat.
    pub(super) retreats: f64,
}

impl Toll {
    pub(super) fn on(&self, game: &Regiment, unit: usize) -> Harm {
        let it = &game.units[unit];
        let bears = if it.is_steady() { game.card(unit).drill.disordered_by.to_f64() * it.men as f64 } else { 0.0 };
        let gives_way = |lost: i64, beaten: bool| beaten || (lost > 0 && lost as f64 >= bears);
        let (waiting, mut harm) = (it.fight.losses, Harm::default());
        for &(men, beaten, chance) in &self.0 {
            harm.men += chance * men.min(it.men) as f64;
            if gives_way(waiting + men, beaten) && !gives_way(waiting, it.fight.beaten) {
                harm.retreats += chance;
            }
        }
        harm
    }
}

impl Harm {
    /// In men, to a unit of so many. One that is `trapped` is lost if it has to retreat.
    pub(super) fn cost(self, men: i64, trapped: bool) -> f64 {
        self.men + self.retreats * men as f64 * if trapped { 1.0 } else { DISORDER }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { men: self.men + other.men, retreats: 1.0 - (1.0 - self.retreats) * (1.0 - other.retreats) }
    }
}

pub(super) struct Reckoner<'a> {
    pub(super) notes: &'a mut Notes,
    pub(super) adviser: &'a mut Adviser,
}

impl Reckoner<'_> {
    pub(super) fn odds(&mut self, game: &Regiment, strike: &Strike) -> Result<Rc<Odds>> {
        if let Some(known) = self.notes.0.get(strike) {
            return Ok(Rc::clone(known));
        }
        if self.notes.0.len() >= MOST_KNOWN {
            self.notes.0.clear();
        }
        let (situation, mut odds) = (strike.situation(&game.setup, self.adviser.book())?, Odds::default());
        if let Strike::Fire { .. } = strike {
            for outcome in self.adviser.odds(&situation, "casualties")?.outcomes() {
                odds.target.0.push((outcome.value.to()?, false, outcome.p));
            }
        } else {
            for outcome in self.adviser.odds(&situation, "result,casualties,own_casualties")?.outcomes() {
                let [result, inflicted, suffered] = outcome.value.to::<[Value; 3]>()?;
                odds.target.0.push((inflicted.to()?, result == Outcome::Broken.into(), outcome.p));
                odds.own.0.push((suffered.to()?, result == Outcome::Repulsed.into(), outcome.p));
            }
        }
        Ok(Rc::clone(self.notes.0.entry(strike.clone()).or_insert(Rc::new(odds))))
    }
}
