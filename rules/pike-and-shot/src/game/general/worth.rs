//! What a roll is worth, in steps of confidence, by its exact odds.

use std::hash::Hash;

use linstock_battle::Adviser;
use linstock_battle::house::Recalled;
use linstock_core::{Result, Value};
use rustc_hash::FxHashMap;

use crate::game::army::{Arm, Unit};
use crate::game::contact::Clash;
use crate::game::position::Position;
use crate::game::shooting::Volley;
use crate::melee::{A, B};
use crate::terms::Confidence;
use crate::{fire, rally};

/// Only destroyed units count towards victory, so the last step is worth this many more.
const KILL: f64 = 2.0;

/// What house rules keep can make attacks without number, so past this many the notes are begun afresh.
const MOST_NOTES: usize = 50_000;

/// The worth of each attack met so far.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    volleys: FxHashMap<(Volley, Recalled), f64>,
    /// With whether the defender is a battery, which is lost if it is beaten.
    clashes: FxHashMap<(Clash, bool, Recalled), f64>,
}

pub(super) struct Staff<'a> {
    pub(super) game: &'a Position,
    pub(super) notes: &'a mut Notes,
    pub(super) adviser: &'a mut Adviser,
}

/// What it costs a unit to lose these steps.
fn loss(confidence: Confidence, steps: i64) -> f64 {
    let left = confidence.steps_left();
    if steps >= left { left as f64 + KILL } else { steps as f64 }
}

impl Staff<'_> {
    pub(super) fn fire(&mut self, unit: &Unit, target: &Unit, defensive: bool) -> Result<f64> {
        let game = self.game;
        let volley = game.volley(unit, target, defensive);
        let key = (volley, game.recall_for(volley.procedure(), unit, Some(target)));
        if let Some(worth) = self.notes.volleys.get(&key) {
            return Ok(*worth);
        }
        let odds = self.adviser.chances(
            &key.1.fill(volley.situation(game.numbers(), self.adviser.book())?)?,
            fire::TARGET.steps_lost.name(),
        )?;
        let worth = mean(&odds, |steps| Ok(loss(target.confidence, steps.to()?)))?;
        Ok(note(&mut self.notes.volleys, key, worth))
    }

    /// The defender's loss less the attacker's.
    pub(super) fn melee(&mut self, unit: &Unit, enemy: &Unit) -> Result<f64> {
        let game = self.game;
        let (clash, is_battery) = (game.clash(unit, enemy), enemy.arm == Arm::FieldGuns);
        let key = (clash, is_battery, game.recall_for("melee", unit, Some(enemy)));
        if let Some(worth) = self.notes.clashes.get(&key) {
            return Ok(*worth);
        }
        let both = [A.unit.steps_lost.name(), B.unit.steps_lost.name()].join(",");
        let odds = self.adviser.chances(&key.2.fill(clash.situation(game.numbers(), self.adviser.book())?)?, &both)?;
        let worth = mean(&odds, |steps| {
            let [ours, theirs]: [i64; 2] = steps.to()?;
            let theirs = if is_battery && theirs > ours { i64::MAX } else { theirs };
            Ok(loss(enemy.confidence, theirs) - loss(unit.confidence, ours))
        })?;
        Ok(note(&mut self.notes.clashes, key, worth))
    }

    /// A step counts for more the nearer the unit is to being lost.
    pub(super) fn rally(&mut self, unit: &Unit) -> Result<f64> {
        let odds = self.adviser.chances(&self.game.rally_of(unit)?, rally::RALLIED.name())?;
        let chance = mean(&odds, |rallied| Ok(if rallied.to()? { 1.0 } else { 0.0 }))?;
        Ok(chance * (1.0 + 2.0 * KILL / unit.confidence.steps_left() as f64))
    }
}

fn note<K: Eq + Hash>(notes: &mut FxHashMap<K, f64>, attack: K, worth: f64) -> f64 {
    if notes.len() >= MOST_NOTES {
        notes.clear();
    }
    *notes.entry(attack).or_insert(worth)
}

/// An attack that is refused has no outcomes, and so is worth nothing.
fn mean(odds: &[(Value, f64)], worth: impl Fn(&Value) -> Result<f64>) -> Result<f64> {
    odds.iter().map(|(value, chance)| Ok(worth(value)? * chance)).sum()
}
