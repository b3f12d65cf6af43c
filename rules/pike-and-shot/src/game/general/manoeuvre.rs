//! Where the `general` bot moves: the best sum of a blow struck, blows risked and ground to cover.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use linstock_battle::Game;
use linstock_battle::grid::{Facing, Square};
use linstock_core::Result;
use rustc_hash::FxHashMap;

use super::worth::Staff;
use crate::game::army::{Arm, Done, Unit};
use crate::game::map::Water;
use crate::game::order::Order;
use crate::game::position::Position;
use crate::terms::Stance;

/// How much the enemy's possible blows count beside our own. It wanes with the daylight, so that
/// two careful generals still come to grips.
const CAUTION: f64 = 0.6;
/// What it is worth to be one movement point nearer to an attack.
const URGE: f64 = 0.2;
/// What it is worth to take an objective of average points.
const PRIZE: f64 = 1.0;
/// Enemies further off than this are no threat, unless they are field guns.
const HORIZON: i64 = 6;
/// The points that it is worth spending to reach a flank instead of a front, or to pass a friend.
const DETOUR: u16 = 2;
/// Dragoons dismount when an enemy is this near.
const DISMOUNT_WITHIN: i64 = 3;

/// The next order of the movement phase. Units are taken in turn, from the last that was given one.
pub(super) fn next_move(game: &Position, staff: &mut Staff<'_>) -> Result<Option<Order>> {
    let last = game.standing(game.side).rfind(|unit| unit.done != Done::default()).map_or(0, |unit| unit.id);
    for unit in game.standing(game.side).filter(|unit| unit.id >= last && unit.done.spent == 0) {
        if let Some(order) = order_for(game, unit, staff)? {
            return Ok(Some(order));
        }
    }
    Ok(None)
}

fn order_for(game: &Position, unit: &Unit, staff: &mut Staff<'_>) -> Result<Option<Order>> {
    if unit.arm == Arm::FieldGuns && game.leeway(unit).points == 0 {
        return Ok(None);
    }
    let is_near = |enemy: &Unit| enemy.at.distance(unit.at) <= DISMOUNT_WITHIN;
    if game.may_mount(unit, false).is_ok() && game.standing(unit.side.enemy()).any(is_near) {
        return Ok(Some(Order::Mount { unit: unit.id, mounted: false }));
    }
    let outlook = Outlook::new(game, unit)?;
    let (board, approach) = (&outlook.board, Approach::new(&outlook.board, unit)?);
    let caution = CAUTION * (1.0 - f64::from(game.turn) / f64::from(game.last_turn())).max(0.0);
    let changes = game.numbers().stances.all().filter(|stance| game.may_take(unit, *stance).is_ok());
    let mut best = (f64::NEG_INFINITY, None);
    for stance in [unit.stance].into_iter().chain(changes) {
        let taken = unit.taking(stance);
        for (number, halt) in game.halts(&taken, &game.likely_leeway(&taken)?.0).into_iter().enumerate() {
            let there = halt.reached_by(&taken);
            let risk = caution * outlook.danger(&there, staff)?;
            let score = blow(board, &there, staff)? + prize(board, &there)
                - risk
                - URGE * f64::from(approach.points_from(board, &there));
            if score > best.0 {
                let change = (stance != unit.stance).then_some(Order::Stance { unit: unit.id, stance });
                best = (score, change.or((number > 0).then(|| Order::go(unit.id, halt))));
            }
        }
    }
    Ok(best.1)
}

/// The worth of the objective that a unit would take where it is.
fn prize(board: &Position, unit: &Unit) -> f64 {
    let action = board.memory.action();
    let taken = action.objective_at(unit.at).filter(|it| action.objectives()[*it].holder != Some(unit.side));
    taken.map_or(0.0, |objective| PRIZE * action.weight(objective))
}

/// The worth of the best shot or attack that a unit could make from where it is.
fn blow(board: &Position, unit: &Unit, staff: &mut Staff<'_>) -> Result<f64> {
    let mut best = board.may_attack(unit).map_or(Ok(0.0), |enemy| staff.melee(unit, enemy))?.max(0.0);
    if board.may_fire(unit, false).is_ok() {
        for target in board.targets(unit) {
            best = best.max(staff.fire(unit, target, false)?);
        }
    }
    Ok(best)
}

/// An enemy as it might be after its next move, and a square that it could then strike.
struct Threat {
    square: Square,
    enemy: Unit,
    is_melee: bool,
}

/// The board without one unit, and what the enemy could do to it wherever it goes.
pub(super) struct Outlook {
    board: Position,
    threats: Vec<Threat>,
}

impl Outlook {
    pub(super) fn new(game: &Position, unit: &Unit) -> Result<Self> {
        let (mut board, mut threats) = (game.clone(), Vec::new());
        board.change(unit.id, |unit| unit.deployed = false);
        let matters = |enemy: &&Unit| enemy.arm == Arm::FieldGuns || enemy.at.distance(unit.at) <= HORIZON;
        let fighting =
            game.numbers().stances.all().filter(|it| matches!(it.like, Stance::Shooting | Stance::CloseCombat));
        for enemy in game.standing(unit.side.enemy()).filter(matters) {
            for stance in fighting.clone().filter(|it| enemy.suits(it.like).is_ok()) {
                let fresh = Unit { done: Done::default(), ..enemy.taking(stance) };
                let (leeway, _) = game.likely_leeway(&fresh)?;
                for enemy in board.halts_at_the_gallop(&fresh, &leeway).into_iter().map(|halt| halt.reached_by(&fresh))
                {
                    if stance == Stance::CloseCombat
                        && board.map().border(enemy.at, enemy.facing).water != Some(Water::River)
                    {
                        threats.push(Threat { square: enemy.ahead(), enemy, is_melee: true });
                    } else if stance == Stance::Shooting && board.may_fire(&enemy, false).is_ok() {
                        threats.extend(board.field_of_fire(&enemy).map(|square| Threat {
                            square,
                            enemy,
                            is_melee: false,
                        }));
                    }
                }
            }
        }
        Ok(Self { board, threats })
    }

    /// The worst blow that the unit could suffer from each side, added up. An open flank counts heavily.
    pub(super) fn danger(&self, unit: &Unit, staff: &mut Staff<'_>) -> Result<f64> {
        let mut worst = [0.0_f64; 4];
        for Threat { enemy, is_melee, .. } in self.threats.iter().filter(|it| it.square == unit.at) {
            let worth = match is_melee {
                true => staff.melee(enemy, unit)?,
                false => staff.fire(enemy, unit, false)?,
            };
            worst[enemy.facing as usize] = worst[enemy.facing as usize].max(worth);
        }
        Ok(worst.iter().sum())
    }
}

/// For each square and facing, the movement points from there to an attack or an objective.
struct Approach(Vec<[u16; 4]>);

impl Approach {
    const NEVER: u16 = u16::MAX / 2;

    /// Works back from every square that faces an enemy. Friends are in the way once they are engaged.
    fn new(board: &Position, unit: &Unit) -> Result<Self> {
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
                    offer(&mut queue, there.at, facing, if enemy.is_flanked_by(&there) { 0 } else { DETOUR / 2 });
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
                Some(friend) if board.targets(friend).next().is_some() || board.opponent(friend).is_ok() => 2 * DETOUR,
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

    fn points_from(&self, board: &Position, unit: &Unit) -> u16 {
        board.map().index(unit.at).map_or(Self::NEVER, |at| self.0[at][unit.facing as usize])
    }
}
