//! What a roll is worth, in steps of confidence, by its exact odds.

use std::hash::Hash;

use linstock_battle::Adviser;
use linstock_battle::house::Recalled;
use linstock_battle::search::{Hit, NOTCHES};
use linstock_core::{FromValue, Result, Value};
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
    volleys: FxHashMap<(Volley, Recalled), Shot>,
    /// With whether the defender is a battery, which is lost if it is beaten.
    clashes: FxHashMap<(Clash, bool, Recalled), Melee>,
}

/// What a shot is worth to the general, and what it may do.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    worth: f64,
    pub(super) hit: Hit,
}

/// The same for a melee, with what it may do to the attacker.
#[derive(Debug, Clone, Copy)]
pub(super) struct Melee {
    worth: f64,
    pub(super) hit: Hit,
    pub(super) recoil: Hit,
    /// The chance that the attacker wins.
    pub(super) wins: f64,
}

pub(super) struct Reckoner<'a> {
    pub(super) game: &'a Position,
    pub(super) notes: &'a mut Notes,
    pub(super) adviser: &'a mut Adviser,
}

/// What it costs a unit to lose these steps.
fn loss(confidence: Confidence, steps: i64) -> f64 {
    let left = confidence.steps_left();
    if steps >= left { left as f64 + KILL } else { steps as f64 }
}

/// What the steps lost in each outcome do to a unit.
fn hit(unit: &Unit, outcomes: impl Iterator<Item = (i64, f64)>) -> Hit {
    let left = unit.confidence.steps_left();
    Hit::of(outcomes.map(|(steps, chance)| (chance, steps.min(left) as f64, steps.min(NOTCHES as i64) as f64)))
}

impl Reckoner<'_> {
    pub(super) fn fire(&mut self, unit: &Unit, target: &Unit, defensive: bool) -> Result<f64> {
        self.volley(unit, target, defensive).map(|shot| shot.worth)
    }

    /// The defender's loss less the attacker's.
    pub(super) fn melee(&mut self, unit: &Unit, enemy: &Unit) -> Result<f64> {
        self.clash(unit, enemy).map(|melee| melee.worth)
    }

    pub(super) fn volley(&mut self, unit: &Unit, target: &Unit, defensive: bool) -> Result<Shot> {
        let game = self.game;
        let volley = game.volley(unit, target, defensive);
        let key = (volley, game.recall_for(volley.procedure(), unit, Some(target)));
        if let Some(shot) = self.notes.volleys.get(&key) {
            return Ok(*shot);
        }
        let situation = key.1.fill(volley.situation(game.numbers(), self.adviser.book())?)?;
        let odds: Vec<(i64, f64)> = read(&self.adviser.chances(&situation, fire::TARGET.steps_lost.name())?)?;
        let worth = odds.iter().map(|(steps, chance)| loss(target.confidence, *steps) * chance).sum();
        Ok(note(&mut self.notes.volleys, key, Shot { worth, hit: hit(target, odds.into_iter()) }))
    }

    pub(super) fn clash(&mut self, unit: &Unit, enemy: &Unit) -> Result<Melee> {
        let game = self.game;
        let (clash, is_battery) = (game.clash(unit, enemy), enemy.arm == Arm::FieldGuns);
        let key = (clash, is_battery, game.recall_for("melee", unit, Some(enemy)));
        if let Some(melee) = self.notes.clashes.get(&key) {
            return Ok(*melee);
        }
        let both = [A.unit.steps_lost.name(), B.unit.steps_lost.name()].join(",");
        let situation = key.2.fill(clash.situation(game.numbers(), self.adviser.book())?)?;
        let mut odds: Vec<([i64; 2], f64)> = read(&self.adviser.chances(&situation, &both)?)?;
        odds.iter_mut().filter(|([ours, theirs], _)| is_battery && theirs > ours).for_each(|it| it.0[1] = i64::MAX);
        let gain = |[ours, theirs]: [i64; 2]| loss(enemy.confidence, theirs) - loss(unit.confidence, ours);
        let worth = odds.iter().map(|(steps, chance)| gain(*steps) * chance).sum();
        let [recoil, hit] =
            [(unit, 0), (enemy, 1)].map(|(it, at)| hit(it, odds.iter().map(|odds| (odds.0[at], odds.1))));
        let wins = odds.iter().filter(|([ours, theirs], _)| theirs > ours).map(|(_, chance)| chance).sum();
        Ok(note(&mut self.notes.clashes, key, Melee { worth, hit, recoil, wins }))
    }

    /// A step counts for more the nearer the unit is to being lost.
    pub(super) fn rally(&mut self, unit: &Unit) -> Result<f64> {
        let odds: Vec<(bool, f64)> = read(&self.adviser.chances(&self.game.rally_of(unit)?, rally::RALLIED.name())?)?;
        let chance: f64 = odds.iter().map(|(rallied, chance)| if *rallied { *chance } else { 0.0 }).sum();
        Ok(chance * (1.0 + 2.0 * KILL / unit.confidence.steps_left() as f64))
    }
}

fn note<K: Eq + Hash, T: Copy>(notes: &mut FxHashMap<K, T>, attack: K, worth: T) -> T {
    if notes.len() >= MOST_NOTES {
        notes.clear();
    }
    *notes.entry(attack).or_insert(worth)
}

/// An attack that is refused has no outcomes, and so is worth nothing.
fn read<T: FromValue>(odds: &[(Value, f64)]) -> Result<Vec<(T, f64)>> {
    odds.iter().map(|(value, chance)| Ok((value.to()?, *chance))).collect()
}
