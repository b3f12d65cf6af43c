//! The dice of one game of a forecast.

use linstock_core::Result;
use linstock_engine::{Dice, Roll, SeededDice, Situation, Wanted};
use rustc_hash::FxHashMap;

use crate::Side;
use crate::house::Parties;
use crate::umpire::Roller;

/// Each step of each unit's first volley, second volley and so on has dice of its own. So two forecasts that
/// differ by a house rule or a unit's strength go on sharing their luck, though one throws dice that the other does not.
pub(super) struct SharedDice {
    seed: u64,
    game: u64,
    /// For the questions of a board.
    rest: SeededDice,
    /// How many times each unit has rolled each procedure.
    rolls: FxHashMap<u32, u32>,
    /// Each unit and its target, since this was last emptied.
    pub(super) fights: Vec<[usize; 2]>,
}

impl SharedDice {
    pub(super) fn new(seed: u64, game: u64) -> Self {
        Self { seed, game, rest: SeededDice::stream(seed, game), rolls: FxHashMap::default(), fights: Vec::new() }
    }
}

/// A number for some things, which is the same on every computer.
fn number(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}

impl Dice for SharedDice {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        self.rest.throw(wanted, faces)
    }

    fn is_typed(&self) -> bool {
        false
    }
}

impl Roller for SharedDice {
    fn roll(&mut self, side: Side, parties: Parties, situation: &Situation) -> Result<Roll> {
        self.fights.extend(parties.unit.zip(parties.target).map(<[usize; 2]>::from));
        let unit = parties.unit.map_or(u32::MAX, |unit| unit as u32).to_le_bytes();
        let kind = number(&[&[side.index() as u8], &unit, situation.procedure().name.as_bytes()]);
        let count = *self.rolls.entry(kind).and_modify(|count| *count += 1).or_default();
        situation.resolve(&mut OneRoll { of: self, roll: [kind, count].map(u32::to_le_bytes), steps: Vec::new() })
    }
}

struct OneRoll<'a> {
    of: &'a SharedDice,
    roll: [[u8; 4]; 2],
    steps: Vec<(u32, SeededDice)>,
}

impl Dice for OneRoll<'_> {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let house = wanted.house.unwrap_or_default();
        let step = number(&[self.roll.as_flattened(), wanted.step.as_bytes(), house.as_bytes()]);
        let at = self.steps.iter().position(|(known, _)| *known == step).unwrap_or(self.steps.len());
        if at == self.steps.len() {
            self.steps.push((step, SeededDice::stream(self.of.seed, (self.of.game + 1) << 32 | u64::from(step))));
        }
        self.steps[at].1.throw(wanted, faces)
    }

    fn is_typed(&self) -> bool {
        false
    }
}
