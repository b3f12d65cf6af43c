//! How far a unit is from the fight.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use linstock_battle::grid::{Facing, Square};
use linstock_core::Result;
use rustc_hash::FxHashMap;

use crate::game::army::{Arm, Unit};
use crate::game::position::Position;
use crate::terms::Stance;

/// The points that it is worth spending to go round a friend that is fighting.
const PAST_A_FRIEND: u16 = 4;

/// For each square and facing, the movement points from there to an attack or an objective.
pub(super) struct Approach(Vec<[u16; 4]>);

impl Approach {
    const NEVER: u16 = u16::MAX / 2;

    /// Works back from every square that faces an enemy. Friends are in the way once they are engaged.
    /// `detour` gives the points that it would be worth spending to avoid the attack that the unit would make on an enemy.
    pub(super) fn new(
        board: &Position,
        unit: &Unit,
        mut detour: impl FnMut(&Unit, &Unit) -> Result<u16>,
    ) -> Result<Self> {
        let (map, gait, marcher) = (board.map(), board.numbers().gait(unit), unit.taking(Stance::Marching.into()));
        let mut tolls = FxHashMap::default();
        let (mut points, mut queue) = (vec![[Self::NEVER; 4]; map.area()], VecDeque::new());
        let mut offer = |queue: &mut VecDeque<_>, square: Square, facing: Facing, cost: u16| {
            let Some(at) = map.index(square).filter(|at| cost < points[*at][facing as usize]) else { return };
            points[at][facing as usize] = cost;
            queue.push_back((square, facing, cost));
        };
        for enemy in board.standing(unit.side.enemy()) {
            for facing in Facing::ALL.iter().copied() {
                let there = Unit { at: enemy.at.step(facing.opposite()), facing, ..*unit };
                if board.opponent(&there).is_ok() {
                    offer(&mut queue, there.at, facing, detour(&there, enemy)?);
                }
            }
        }
        let wanted = board.memory.action().objectives().iter().filter(|it| it.holder != Some(unit.side));
        for at in wanted.filter_map(|objective| objective.at).filter(|at| board.occupant(*at).is_none()) {
            Facing::ALL.iter().for_each(|facing| offer(&mut queue, at, *facing, 0));
        }
        while let Some((square, facing, cost)) = queue.pop_front() {
            for by in 1..4 {
                offer(&mut queue, square, facing.turned(by), cost + u16::from(gait.turning));
            }
            let delay = match board.occupant(square) {
                Some(other) if other.side != unit.side || other.arm == Arm::FieldGuns => continue,
                Some(friend) if board.targets(friend).next().is_some() || board.opponent(friend).is_ok() => {
                    PAST_A_FRIEND
                }
                _ => 0,
            };
            let from = square.step(facing.opposite());
            let Ok(terrain) = map.going(from, facing, true) else { continue };
            let toll =
                match board.numbers().asks_ground.then(|| tolls.entry(board.setting.entry(&marcher, from, facing))) {
                    None => Some(gait.entering(terrain)),
                    Some(Entry::Occupied(known)) => *known.get(),
                    Some(Entry::Vacant(new)) => *new.insert(board.likely_cost(&marcher, from, facing)?),
                };
            if let Some(toll) = toll {
                offer(&mut queue, from, facing, cost + delay + u16::from(toll));
            }
        }
        Ok(Self(points))
    }

    pub(super) fn points_from(&self, board: &Position, unit: &Unit) -> u16 {
        board.map().index(unit.at).map_or(Self::NEVER, |at| self.0[at][unit.facing as usize])
    }
}
