//! What an attack is likely to do, from the procedures' exact odds.

use std::rc::Rc;

use linstock_battle::Adviser;
use linstock_battle::grid::Square;
use linstock_battle::house::{Holder, Housed, Parties, Recalled};
use linstock_battle::search::{Hit, NOTCHES};
use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use super::DISORDER;
use crate::combat::charge::Outcome;
use crate::game::attack::{Strike, Troops};
use crate::game::fields::Key;
use crate::game::{Phase, Regiment};

/// Past this many, the odds known are forgotten.
const MOST_KNOWN: usize = 50_000;

/// The odds of each strike so far considered.
#[derive(Debug, Default)]
pub(crate) struct Notes(FxHashMap<(Strike, Recalled), Rc<Odds>>);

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
        let bears = game.bears(unit);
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

    /// The same for `marshal`, to a unit that has so many losses `waiting`. Any attack at all drives back a unit in disorder.
    pub(super) fn hit(&self, game: &Regiment, unit: usize, waiting: i64) -> Hit {
        let (it, bears) = (&game.units[unit], game.bears(unit) - waiting as f64);
        let is_counted = game.phase == Phase::Combat && game.is_giving_way(unit);
        Hit::of(self.0.iter().map(|&(men, beaten, chance)| {
            let share = match () {
                () if is_counted => 0.0,
                () if beaten || men as f64 >= bears => 1.0,
                // Only two such together will do it.
                () => (men as f64 / bears).min(0.8),
            };
            (chance, men.min(it.men - waiting).max(0) as f64, share * NOTCHES as f64)
        }))
    }
}

impl Regiment {
    /// The losses in one turn that make a unit retreat.
    fn bears(&self, unit: usize) -> f64 {
        let it = &self.units[unit];
        if it.is_steady() { self.card(unit).drill.disordered_by.to_f64() * it.men as f64 } else { 0.0 }
    }

    /// Whether this turn's combat has done so already.
    pub(super) fn is_giving_way(&self, unit: usize) -> bool {
        let fight = self.units[unit].fight;
        fight.beaten || (fight.losses > 0 && fight.losses as f64 >= self.bears(unit))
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

/// A unit as it is, or as an order would leave it.
#[derive(Clone, Copy)]
pub(super) struct Party<'a> {
    pub(super) unit: usize,
    pub(super) troops: &'a Troops,
    /// The square at which it would fight, if it has yet to take its order.
    pub(super) at: Option<Square>,
}

impl Party<'_> {
    /// One of its fields, where that may not be as it is now.
    fn supposed(&self, game: &Regiment, key: Key) -> Option<Value> {
        Some(match key {
            Key::Men => self.troops.men.into(),
            Key::Formation => game.setup.formation(self.troops.formation).into(),
            Key::Mounted => self.troops.mounted.into(),
            Key::Terrain => game.setup.map.at(self.at?).into(),
            Key::Moved => (self.at? != game.units[self.unit].at).into(),
            _ => return None,
        })
    }
}

pub(super) struct Reckoner<'a> {
    pub(super) notes: &'a mut Notes,
    pub(super) adviser: &'a mut Adviser,
}

impl Reckoner<'_> {
    /// The odds of a strike between two units as they stand.
    pub(super) fn odds(&mut self, game: &Regiment, strike: Strike, by: usize, on: usize) -> Result<Rc<Odds>> {
        let recalled = game.recall(strike.procedure(), Parties::pair(by, on));
        self.reckon(game, (strike, recalled))
    }

    /// The same for two that may yet have to meet, so many cards apart.
    pub(super) fn supposing(
        &mut self,
        game: &Regiment,
        strike: Strike,
        [by, on]: [Party<'_>; 2],
        range: i64,
    ) -> Result<Rc<Odds>> {
        let suppose = |holder, name: &str| match name {
            "distance" => Some(range.into()),
            _ => [by, on].iter().find(|it| Holder::Unit(it.unit) == holder)?.supposed(game, Key::named(name)?),
        };
        let recalled = game.recall_supposing(strike.procedure(), Parties::pair(by.unit, on.unit), suppose);
        self.reckon(game, (strike, recalled))
    }

    fn reckon(&mut self, game: &Regiment, key: (Strike, Recalled)) -> Result<Rc<Odds>> {
        if let Some(known) = self.notes.0.get(&key) {
            return Ok(Rc::clone(known));
        }
        if self.notes.0.len() >= MOST_KNOWN {
            self.notes.0.clear();
        }
        let (strike, recalled) = &key;
        let (situation, mut odds) =
            (recalled.fill(strike.situation(&game.setup, self.adviser.book())?)?, Odds::default());
        if let Strike::Fire { .. } = strike {
            for (casualties, chance) in self.adviser.chances(&situation, "casualties")?.iter() {
                odds.target.0.push((casualties.to()?, false, *chance));
            }
        } else {
            for (outcome, chance) in self.adviser.chances(&situation, "result,casualties,own_casualties")?.iter() {
                let [result, inflicted, suffered] = outcome.to::<[Value; 3]>()?;
                let result: Outcome = self.adviser.book().read(&result)?;
                odds.target.0.push((inflicted.to()?, result == Outcome::Broken, *chance));
                odds.own.0.push((suffered.to()?, result == Outcome::Repulsed, *chance));
            }
        }
        Ok(Rc::clone(self.notes.0.entry(key).or_insert(Rc::new(odds))))
    }
}
