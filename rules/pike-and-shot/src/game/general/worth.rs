//! What a roll is worth, in steps of confidence, by its exact odds.

use linstock_battle::Adviser;
use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use crate::game::army::{Arm, Unit};
use crate::game::command::rally_of;
use crate::game::contact::Clash;
use crate::game::position::Position;
use crate::game::shooting::Volley;
use crate::melee::{A, B};
use crate::terms::Confidence;
use crate::{fire, rally};

/// Only destroyed units count towards victory, so the last step is worth this many more.
const KILL: f64 = 2.0;

/// The worth of each attack met so far.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    volleys: FxHashMap<Volley, f64>,
    /// With whether the defender is a battery, which is lost if it is beaten.
    clashes: FxHashMap<(Clash, bool), f64>,
}

pub(super) struct Staff<'a> {
    pub(super) notes: &'a mut Notes,
    pub(super) adviser: &'a mut Adviser,
}

/// What it costs a unit to lose these steps.
fn loss(confidence: Confidence, steps: i64) -> f64 {
    let left = confidence.steps_left();
    if steps >= left { left as f64 + KILL } else { steps as f64 }
}

impl Staff<'_> {
    pub(super) fn fire(&mut self, game: &Position, unit: &Unit, target: &Unit, defensive: bool) -> Result<f64> {
        let volley = game.volley(unit, target, defensive);
        if let Some(worth) = self.notes.volleys.get(&volley) {
            return Ok(*worth);
        }
        let odds = self.adviser.odds(&volley.situation(self.adviser.book())?, fire::TARGET.steps_lost.name())?;
        let worth = mean(&odds, |steps| Ok(loss(target.confidence, steps.to()?)))?;
        Ok(*self.notes.volleys.entry(volley).or_insert(worth))
    }

    /// The defender's loss less the attacker's.
    pub(super) fn melee(&mut self, game: &Position, unit: &Unit, enemy: &Unit) -> Result<f64> {
        let key @ (clash, is_battery) = (game.clash(unit, enemy), enemy.arm == Arm::FieldGuns);
        if let Some(worth) = self.notes.clashes.get(&key) {
            return Ok(*worth);
        }
        let both = [A.unit.steps_lost.name(), B.unit.steps_lost.name()].join(",");
        let odds = self.adviser.odds(&clash.situation(self.adviser.book())?, &both)?;
        let worth = mean(&odds, |steps| {
            let [ours, theirs]: [i64; 2] = steps.to()?;
            let theirs = if is_battery && theirs > ours { i64::MAX } else { theirs };
            Ok(loss(enemy.confidence, theirs) - loss(unit.confidence, ours))
        })?;
        Ok(*self.notes.clashes.entry(key).or_insert(worth))
    }

    /// A step counts for more the nearer the unit is to being lost.
    pub(super) fn rally(&mut self, unit: &Unit) -> Result<f64> {
        let chance = self.adviser.mean(&rally_of(unit, self.adviser.book())?, rally::RALLIED.name())?;
        Ok(chance * (1.0 + 2.0 * KILL / unit.confidence.steps_left() as f64))
    }
}

fn mean(odds: &linstock_engine::Distribution, worth: impl Fn(&Value) -> Result<f64>) -> Result<f64> {
    odds.outcomes().iter().map(|outcome| Ok(worth(&outcome.value)? * outcome.p)).sum()
}
