//! One moment of a battle.

use std::collections::BTreeMap;
use std::sync::Arc;

use linstock_battle::Side;
use linstock_battle::grid::Square;
use linstock_battle::house::Memory;
use linstock_core::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

use super::Allowed;
use super::army::{Army, Commander, Title, Unit, UnitId};
use super::leeway::Leeway;
use super::map::Map;
use super::numbers::Numbers;

/// All that changes only when the umpire adds a unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Setting {
    pub(crate) map: Map,
    pub(crate) numbers: Numbers,
    pub(crate) armies: [Army; 2],
    pub(crate) commanders: Vec<Commander>,
    pub(crate) titles: Vec<Title>,
    /// Who goes first, unless that is left to lots.
    pub(crate) first: Option<Side>,
    /// Who wins by lasting until nightfall.
    pub(crate) nightfall: Option<Side>,
}

impl Setting {
    pub(crate) fn name(&self, unit: UnitId) -> &str {
        &self.titles[usize::from(unit)].name
    }

    pub(crate) fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Phase {
    Deployment,
    /// Stances are set here too, each before its unit moves: no die falls between the two.
    Movement,
    DefensiveFire,
    Combat,
    Rally,
    Nightfall,
}

/// A question that a melee leaves, to be answered before anything else is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Question {
    FollowUp { unit: UnitId, to: Square },
    Tie { unit: UnitId },
}

impl Question {
    /// The unit whose player answers.
    pub(crate) fn unit(self) -> UnitId {
        let (Self::FollowUp { unit, .. } | Self::Tie { unit }) = self;
        unit
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Broke(Side),
    BothBroke,
    Nightfall,
    /// As house rules have it. The memory holds their verdict.
    House,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) setting: Arc<Setting>,
    pub(crate) units: Vec<Unit>,
    /// Who is in each square.
    grid: Vec<Option<UnitId>>,
    /// How many units each side has lost, which is asked after every order.
    losses: [usize; 2],
    /// Which commanders have tried a rally this turn.
    pub(crate) busy: Vec<bool>,
    /// How each unit may move in this phase, where house rules make that differ from the tables.
    pub(crate) leeways: BTreeMap<UnitId, Arc<Leeway>>,
    pub(crate) memory: Memory,
    pub(crate) turn: u32,
    pub(crate) phase: Phase,
    /// Whose phase it is.
    pub(crate) side: Side,
    /// Who moves first in each turn.
    pub(crate) first: Side,
    pub(crate) question: Option<Question>,
    pub(crate) ending: Option<Ending>,
}

impl Position {
    pub(crate) fn new(mut setting: Setting, units: Vec<Unit>, memory: Memory) -> Self {
        units.iter().for_each(|unit| setting.armies[unit.side.index()].units.push(unit.id));
        let mut position = Self {
            losses: Side::BOTH.map(|side| units.iter().filter(|it| it.side == side && it.is_lost()).count()),
            grid: vec![None; setting.map.area()],
            busy: vec![false; setting.commanders.len()],
            setting: Arc::new(setting),
            units,
            leeways: BTreeMap::new(),
            memory,
            turn: 1,
            phase: Phase::Deployment,
            side: Side::First,
            first: Side::First,
            question: None,
            ending: None,
        };
        (0..position.units.len()).for_each(|id| position.change(id as UnitId, |_| ()));
        position
    }

    pub(crate) fn map(&self) -> &Map {
        &self.setting.map
    }

    pub(crate) fn numbers(&self) -> &Numbers {
        &self.setting.numbers
    }

    pub(crate) fn unit(&self, id: UnitId) -> &Unit {
        &self.units[usize::from(id)]
    }

    pub(crate) fn name(&self, id: UnitId) -> &str {
        self.setting.name(id)
    }

    /// Every unit of a side, wherever it is.
    pub(crate) fn army(&self, side: Side) -> impl DoubleEndedIterator<Item = &Unit> {
        self.setting.army(side).units.iter().map(|id| self.unit(*id))
    }

    /// The units of a side that are on the table.
    pub(crate) fn standing(&self, side: Side) -> impl DoubleEndedIterator<Item = &Unit> {
        self.army(side).filter(|unit| unit.is_on_table())
    }

    pub(crate) fn losses(&self, side: Side) -> usize {
        debug_assert_eq!(self.losses[side.index()], self.army(side).filter(|unit| unit.is_lost()).count());
        self.losses[side.index()]
    }

    /// The losses that beat a side.
    pub(crate) fn break_point(&self, side: Side) -> usize {
        let army = self.setting.army(side);
        let by_share =
            self.memory.action().breaks_at(side).map(|percent| (army.units.len() * percent as usize).div_ceil(100));
        by_share.or(army.breaks_at).unwrap_or_else(|| army.units.len().div_ceil(self.numbers().defeat_at_one_in))
    }

    pub(crate) fn occupant(&self, square: Square) -> Option<&Unit> {
        Some(self.unit(self.grid[self.map().index(square)?]?))
    }

    pub(crate) fn vacant(&self, square: Square) -> Allowed {
        self.occupant(square).map_or(Ok(()), |_| Err("a square holds one unit, and none may pass through another"))
    }

    /// Changes a unit, and keeps the grid and the losses in step.
    pub(crate) fn change(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) {
        let (map, unit) = (&self.setting.map, &mut self.units[usize::from(id)]);
        if let Some(at) = map.index(unit.at).filter(|at| self.grid[*at] == Some(id)) {
            self.grid[at] = None;
        }
        self.losses[unit.side.index()] -= usize::from(unit.is_lost());
        change(unit);
        self.losses[unit.side.index()] += usize::from(unit.is_lost());
        if let Some(at) = map.index(unit.at).filter(|_| unit.is_on_table()) {
            self.grid[at] = Some(id);
        }
    }

    /// Puts a rule that stops a unit into words: "Gerard cannot fire: …".
    pub(crate) fn barred<T>(&self, unit: &Unit, doing: &str, allowed: Allowed<T>) -> Result<T> {
        allowed.map_err(|rule| Diagnostic::refused(format!("{} cannot {doing}: {rule}", self.name(unit.id))))
    }
}
