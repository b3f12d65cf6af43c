//! Strength lost, by side, brigade and unit.

use linstock_core::Name;
use serde::Serialize;

use crate::Side;
use crate::action::{Status, Summary};
use crate::scene::{Counter, Scene};

/// What a [`Tally`] is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// A whole side.
    Side,
    /// A brigade, or those of a commander's units that are in none.
    Brigade,
    /// One unit.
    Unit,
}

/// One line of a table of losses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Whether it is of a side, a brigade or a unit.
    pub level: Level,
    /// Its name.
    pub name: Name,
    /// Its side.
    #[serde(skip)]
    pub side: Side,
    /// What stands for a unit on a terminal's board.
    pub tag: Option<Name>,
    /// Its strength when the time in question began.
    pub before: i64,
    /// Its strength when that ended.
    pub after: i64,
    /// How it ended, in a few words, if there is anything to say.
    pub fate: String,
}

impl Tally {
    fn of_unit(counter: &Counter, before: i64) -> Self {
        let fate = match (counter.unit.status, &counter.state) {
            (Status::Waiting, _) => "has not arrived",
            (_, Some(state)) => state,
            (Status::Lost, None) => "lost",
            (Status::Fighting, None) => "",
        };
        let (name, side, after) = (counter.unit.name.clone(), counter.unit.side, counter.unit.strength);
        Self { level: Level::Unit, name, side, tag: counter.tag.clone(), before, after, fate: fate.to_owned() }
    }

    fn sum(level: Level, name: Name, side: Side, units: &[Self]) -> Self {
        let (before, after) = (units.iter().map(|it| it.before).sum(), units.iter().map(|it| it.after).sum());
        Self { level, name, side, tag: None, before, after, fate: String::new() }
    }
}

/// Everything, since the start.
pub(super) fn in_all(scene: &Scene, summary: &Summary) -> Vec<Tally> {
    let of_side = |side: Side| {
        let (mut lines, mut all) = (Vec::new(), Vec::new());
        for (brigade, counters) in scene.brigades(side) {
            let units: Vec<Tally> = counters.iter().map(|it| Tally::of_unit(it, it.unit.at_start)).collect();
            lines.extend(brigade.map(|name| {
                let mut broken = summary.brigades.iter().filter(|it| it.broken && it.side == scene.sides[side.index()]);
                let fate = if broken.any(|it| it.name == name) { "broken" } else { "" }.to_owned();
                Tally { fate, ..Tally::sum(Level::Brigade, name, side, &units) }
            }));
            lines.extend(units.iter().cloned());
            all.extend(units);
        }
        [Tally::sum(Level::Side, scene.sides[side.index()].clone(), side, &all)].into_iter().chain(lines)
    };
    Side::BOTH.into_iter().flat_map(of_side).collect()
}

/// Each side, and the units whose strength is not what it was. One that has joined since starts from what it brought.
pub(super) fn between(earlier: &Scene, later: &Scene) -> Vec<Tally> {
    let of_side = |side: Side| {
        let before = |at: usize, it: &Counter| earlier.counters.get(at).map_or(it.unit.at_start, |it| it.unit.strength);
        let counters = later.counters.iter().enumerate().filter(|(_, it)| it.unit.side == side);
        let units: Vec<Tally> = counters.map(|(at, it)| Tally::of_unit(it, before(at, it))).collect();
        let all = Tally::sum(Level::Side, later.sides[side.index()].clone(), side, &units);
        [all].into_iter().chain(units.into_iter().filter(|it| it.before != it.after))
    };
    Side::BOTH.into_iter().flat_map(of_side).collect()
}
