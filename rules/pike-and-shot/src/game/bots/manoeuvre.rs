//! Where the `general` bot moves: the best sum of a blow struck, blows risked and ground to cover.

use linstock_battle::Game;
use linstock_battle::grid::Square;
use linstock_core::Result;

use super::approach::Approach;
use super::worth::Reckoner;
use crate::game::army::{Arm, Done, Unit};
use crate::game::map::Water;
use crate::game::order::Order;
use crate::game::position::Position;
use crate::terms::Stance;

/// How much the enemy's possible blows count beside our own, and how much of that if the enemy has another to fight.
const CAUTION: f64 = 0.6;
const IF_BUSY: f64 = 0.4;
/// What it is worth to be one movement point nearer to an attack. It grows by so much of itself each turn, and faster
/// in a standoff or a losing fight, so that two careful generals come to grips. A side that leads can afford to wait.
const URGE: f64 = 0.2;
const IMPATIENCE: f64 = 0.1;
const IN_A_STANDOFF: f64 = 0.4;
/// What it costs to be caught on the march, for each step that the enemy could inflict.
const UNREADY: f64 = 1.0;
/// What it is worth to take an objective of average points.
const PRIZE: f64 = 1.0;
/// Enemies further off than this are no threat, unless they are field guns.
const HORIZON: i64 = 6;
/// When an enemy is this near, dragoons dismount, and it is no time to be on the march.
const NEAR: i64 = 3;

/// The next order of the movement phase. Units are taken in turn, from the last that was given one.
pub(super) fn next_move(game: &Position, reckoner: &mut Reckoner<'_>) -> Result<Option<Order>> {
    let last = game.standing(game.side).rfind(|unit| unit.done != Done::default()).map_or(0, |unit| unit.id);
    for unit in game.standing(game.side).filter(|unit| unit.id >= last && unit.done.spent == 0) {
        if let Some(order) = order_for(game, unit, reckoner)? {
            return Ok(Some(order));
        }
    }
    Ok(None)
}

fn order_for(game: &Position, unit: &Unit, reckoner: &mut Reckoner<'_>) -> Result<Option<Order>> {
    if unit.arm == Arm::FieldGuns && game.leeway(unit).points == 0 {
        return Ok(None);
    }
    let is_near = |enemy: &Unit| enemy.at.distance(unit.at) <= NEAR;
    if game.may_mount(unit, false).is_ok() && game.standing(unit.side.enemy()).any(is_near) {
        return Ok(Some(Order::Mount { unit: unit.id, mounted: false }));
    }
    let (outlook, to_a_flank) =
        (Outlook::new(game, unit)?, |it: &Unit, enemy: &Unit| Ok(u16::from(!enemy.is_flanked_by(it))));
    let (board, approach) = (&outlook.board, Approach::new(&outlook.board, unit, to_a_flank)?);
    let (caution, unready, urge) = match reckoner.adviser.is_for_the_old_general() {
        true => (CAUTION * (1.0 - f64::from(game.turn) / f64::from(game.last_turn())).max(0.0), 0.0, URGE),
        false => {
            let impatience = match () {
                () if game.losses(unit.side) > game.losses(unit.side.enemy()) => IN_A_STANDOFF,
                () if game.memory.action().leader() == Some(unit.side) => 0.0,
                () if game.standing(unit.side).any(|it| is_fighting(game, it)) => IMPATIENCE,
                () => IN_A_STANDOFF,
            };
            let haste = 1.0 + impatience * f64::from(game.turn - 1);
            (CAUTION / haste.sqrt(), UNREADY * haste, URGE * haste)
        }
    };
    let changes = game.numbers().stances.all().filter(|stance| game.may_take(unit, *stance).is_ok());
    let mut best = (f64::NEG_INFINITY, None);
    for stance in [unit.stance].into_iter().chain(changes) {
        let taken = unit.taking(stance);
        for (number, halt) in game.halts(&taken, &game.likely_leeway(&taken)?.0).into_iter().enumerate() {
            let there = halt.reached_by(&taken);
            let is_exposed = || game.standing(unit.side.enemy()).any(|enemy| enemy.at.distance(there.at) <= NEAR);
            let caution = if stance == Stance::Marching && is_exposed() { caution + unready } else { caution };
            let risk = caution * outlook.danger(&there, reckoner)?;
            let score = blow(board, &there, reckoner)? + prize(board, &there)
                - risk
                - urge * f64::from(approach.points_from(board, &there));
            // A tie goes to standing still, and otherwise by lot.
            let score = score - if number > 0 { reckoner.adviser.lot() } else { 0.0 };
            if score > best.0 {
                let change = (stance != unit.stance).then_some(Order::Stance { unit: unit.id, stance });
                best = (score, change.or((number > 0).then(|| Order::go(unit.id, halt))));
            }
        }
    }
    Ok(best.1)
}

/// Whether a unit has an enemy in contact, or within range of its muskets.
fn is_fighting(board: &Position, unit: &Unit) -> bool {
    board.opponent(unit).is_ok() || (unit.arm != Arm::FieldGuns && board.targets(unit).next().is_some())
}

/// The worth of the objective that a unit would take where it is.
fn prize(board: &Position, unit: &Unit) -> f64 {
    let action = board.memory.action();
    let taken = action.objective_at(unit.at).filter(|it| action.objectives()[*it].holder != Some(unit.side));
    taken.map_or(0.0, |objective| PRIZE * action.weight(objective))
}

/// The worth of the best shot or attack that a unit could make from where it is.
fn blow(board: &Position, unit: &Unit, reckoner: &mut Reckoner<'_>) -> Result<f64> {
    let mut best = board.may_attack(unit).map_or(Ok(0.0), |enemy| reckoner.melee(unit, enemy))?.max(0.0);
    if board.may_fire(unit, false).is_ok() {
        for target in board.targets(unit) {
            best = best.max(reckoner.fire(unit, target, false)?);
        }
    }
    Ok(best)
}

/// An enemy as it might be after its next move, and a square that it could then strike.
struct Threat {
    square: Square,
    enemy: Unit,
    is_melee: bool,
    /// It has another unit to fight already.
    is_busy: bool,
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
            let is_busy = is_fighting(&board, enemy);
            for stance in fighting.clone().filter(|it| enemy.suits(it.like).is_ok()) {
                let fresh = Unit { done: Done::default(), ..enemy.taking(stance) };
                let (leeway, _) = game.likely_leeway(&fresh)?;
                for enemy in board.halts_at_the_gallop(&fresh, &leeway).into_iter().map(|halt| halt.reached_by(&fresh))
                {
                    if stance == Stance::CloseCombat
                        && board.map().border(enemy.at, enemy.facing).water != Some(Water::River)
                    {
                        threats.push(Threat { square: enemy.ahead(), enemy, is_melee: true, is_busy });
                    } else if stance == Stance::Shooting && board.may_fire(&enemy, false).is_ok() {
                        threats.extend(board.field_of_fire(&enemy).map(|square| Threat {
                            square,
                            enemy,
                            is_melee: false,
                            is_busy,
                        }));
                    }
                }
            }
        }
        Ok(Self { board, threats })
    }

    /// The worst blow that the unit could suffer from each side, added up. An open flank counts heavily.
    pub(super) fn danger(&self, unit: &Unit, reckoner: &mut Reckoner<'_>) -> Result<f64> {
        let mut worst = [0.0_f64; 4];
        for Threat { enemy, is_melee, is_busy, .. } in self.threats.iter().filter(|it| it.square == unit.at) {
            let worth = match is_melee {
                true => reckoner.melee(enemy, unit)?,
                false => reckoner.fire(enemy, unit, false)?,
            };
            let worth = if *is_busy && !reckoner.adviser.is_for_the_old_general() { IF_BUSY * worth } else { worth };
            worst[enemy.facing as usize] = worst[enemy.facing as usize].max(worth);
        }
        Ok(worst.iter().sum())
    }
}
