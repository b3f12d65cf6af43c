//! A side's turn, phase by phase.

use std::sync::Arc;

use linstock_battle::grid::Square;
use linstock_battle::house::{Housed, Parties};
use linstock_battle::{Side, Umpire, action};
use linstock_core::{Effort, Result};
use linstock_engine::Situation;

use super::attack::{self, situation};
use super::event::{Change, Event, count};
use super::ground::Ground;
use super::order::{Order, Task};
use super::unit::State;
use super::{Phase, Regiment, survey, victory};
use crate::combat::discipline::{DISORDERED, RECOVERS};
use crate::combat::{CASUALTIES, Formation, QUALITY, TROOPS};
use crate::rulings::BoardEdge;
use crate::staff::{ORDERS, RATINGS};

pub(super) fn open(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    for unit in 0..umpire.game().units.len() {
        umpire.emit(Event::Unit(unit, Change::Ammunition(count(umpire.game().card(unit).ammunition))));
    }
    begin(umpire, 1, umpire.game().setup.first)
}

pub(super) fn carry_out(umpire: &mut Umpire<'_, Regiment>, order: Order) -> Result<()> {
    match order {
        Order::Give(unit, Task::Move(to)) if umpire.game().moves_on_other_terms(unit) => {
            survey::move_afresh(umpire, unit, to)?
        }
        Order::Give(unit, task) => umpire.emit(Event::Unit(unit, Change::Ordered(umpire.game().setup.named(task)))),
        Order::Attack(blow, unit, target) => attack::carry_out(umpire, blow, unit, target)?,
        Order::Advance(unit) => {
            if let Some(to) = umpire.game().units[unit].fight.attacked {
                umpire.emit(Event::Unit(unit, Change::Advanced(to)));
            }
        }
        Order::Done => return play_on(umpire),
    }
    reckon(umpire)
}

/// A hook on any roll may have cost an army men, and so the battle.
fn reckon(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    if umpire.game().memory.is_active() { victory::judge(umpire, false) } else { Ok(()) }
}

/// In the orders phase, a move is one of the staff's orders.
pub(super) fn spend(umpire: &mut Umpire<'_, Regiment>, unit: usize, effort: Effort) {
    let is_ordered = effort == Effort::Move && umpire.game().phase == Phase::Orders;
    umpire.emit(Event::Unit(unit, if is_ordered { Change::Ordered(Task::Other) } else { Change::Spent(effort) }));
}

/// Plays the phases after this one, up to the next in which a player has a choice.
fn play_on(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    for &phase in &Phase::ALL[umpire.game().phase as usize + 1..] {
        umpire.emit(Event::Phase(phase));
        let game = umpire.game();
        let any = |may: &dyn Fn(usize) -> bool| game.army(game.side).any(|(unit, _)| may(unit));
        match phase {
            Phase::Formation | Phase::Move => obey(umpire, phase),
            Phase::Combat if any(&|unit| game.attacks_by(unit).next().is_some()) => return Ok(()),
            Phase::Resolution => resolve(umpire)?,
            Phase::Advance if any(&|unit| game.may_advance(unit).is_ok()) => return Ok(()),
            Phase::Combat | Phase::Advance if game.has_house_orders() => return Ok(()),
            Phase::Discipline => discipline(umpire)?,
            Phase::Orders | Phase::Combat | Phase::Advance => {}
        }
        if umpire.game().verdict.is_some() {
            return Ok(());
        }
    }
    victory::take_objectives(umpire)?;
    let Regiment { turn, side, ref setup, .. } = *umpire.game();
    if side == setup.first {
        return begin(umpire, turn, side.enemy());
    }
    let is_night = umpire.end_turn()?;
    victory::judge(umpire, is_night)?;
    if umpire.game().verdict.is_some() { Ok(()) } else { begin(umpire, turn + 1, side.enemy()) }
}

/// The question of how many orders a side's staff can issue.
pub(super) fn conference(game: &Regiment, side: Side) -> Result<Situation> {
    let ratings = RATINGS.into_iter().zip(game.setup.armies[side.index()].staff).map(|(it, total)| it.is(total));
    game.filled(situation(game.memory.book(), "staff", ratings)?, Parties::NONE)
}

fn begin(umpire: &mut Umpire<'_, Regiment>, turn: u32, side: Side) -> Result<()> {
    let setup = Arc::clone(&umpire.game().setup);
    let army = &setup.armies[side.index()];
    if conference(umpire.game(), side)?.inputs().any(|(input, _)| input.kept.is_some()) {
        umpire.emit(Event::Handover { turn, side });
    }
    let staff = conference(umpire.game(), side)?;
    let conference = umpire.ask(side, Parties::NONE, &staff, format_args!("{}: the staff confers", army.name))?;
    let orders = conference.map_or(Ok(0), |roll| roll.get(ORDERS))?;
    umpire.emit(Event::Turn { turn, side, orders: count(orders) });
    if side == setup.first {
        umpire.reinforce()?;
    }
    survey::review(umpire)?;
    reckon(umpire)
}

pub(super) fn bring_on(umpire: &mut Umpire<'_, Regiment>, unit: usize, wanted: Option<Square>) -> Result<()> {
    let (game, board) = (umpire.game(), umpire.game().setup.board);
    wanted.map(|square| board.square(&square.to_string())).transpose()?;
    let is_taken = |at| game.on_board().any(|(_, it)| it.at == at || it.bound_for() == at);
    let is_free = |at| !is_taken(at) && game.going(unit).cost(at).is_ok();
    let (edge, ammunition) = (game.setup.armies[game.card(unit).side.index()].edge, game.units[unit].ammunition);
    if let Some(at) = action::entry(wanted, edge, (board.columns, board.rows), is_free) {
        umpire.emit(Event::Unit(unit, Change::Arrived(at)));
        umpire.emit(Event::Unit(unit, Change::Ammunition(count(ammunition))));
    }
    Ok(())
}

/// Goes on after a result, from the phase in which it came.
pub(super) fn resume(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    umpire.emit(Event::Resumed);
    match umpire.game().phase {
        Phase::Orders | Phase::Combat | Phase::Advance => survey::review(umpire),
        _ => play_on(umpire),
    }
}

fn resupply(umpire: &mut Umpire<'_, Regiment>, unit: usize) {
    let full = umpire.game().card(unit).drill.ammunition;
    umpire.emit(Event::Unit(unit, Change::Ammunition(count(full))));
}

/// Carries out the orders that belong to a phase. They go in the order of issue, so a unit can be
/// sent to a square that another is leaving.
fn obey(umpire: &mut Umpire<'_, Regiment>, phase: Phase) {
    for unit in umpire.game().issued.clone() {
        let (game, it) = (umpire.game(), umpire.game().units[unit]);
        let change = match (phase, it.order, it.destination) {
            (Phase::Formation, Some(Task::Form(formation)), _) => {
                Change::Formed(game.setup.formation(formation).name().clone())
            }
            (Phase::Formation, Some(task @ (Task::Mount | Task::Dismount)), _) => {
                let mounted = task == Task::Mount;
                if game.card(unit).drill.speed(it.formation, mounted).is_err() {
                    umpire.emit(Event::Unit(unit, Change::Formed(Formation::Line.name().into())));
                }
                Change::Mounted(mounted)
            }
            (Phase::Formation, Some(Task::Reform), _) => Change::Became(State::Steady),
            (Phase::Move, Some(Task::Resupply), _) => {
                resupply(umpire, unit);
                continue;
            }
            // Only an umpire's override can have put another unit in the way.
            (Phase::Move, _, Some(to)) => game.unit_at(to).map_or(Change::Marched(to), |_| Change::Halted),
            _ => continue,
        };
        if matches!(change, Change::Marched(_)) {
            survey::credit_the_tables(umpire, unit);
        }
        umpire.emit(Event::Unit(unit, change));
    }
}

/// All losses come off before anyone retreats, and the side attacked retreats first.
fn resolve(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    let game = umpire.game();
    let units: Vec<usize> = game.army(game.side.enemy()).chain(game.army(game.side)).map(|(unit, _)| unit).collect();
    units.iter().try_for_each(|unit| take_losses(umpire, *unit))?;
    units.iter().try_for_each(|unit| retreat(umpire, *unit))?;
    units.iter().for_each(|unit| surrender(umpire, *unit));
    victory::judge(umpire, false)
}

fn take_losses(umpire: &mut Umpire<'_, Regiment>, unit: usize) -> Result<()> {
    let (setup, it) = (Arc::clone(&umpire.game().setup), umpire.game().units[unit]);
    let (card, lost) = (&setup.cards[unit], it.fight.losses.min(it.men));
    if lost > 0 {
        umpire.emit(Event::Unit(unit, Change::Men(count(it.men - lost))));
    }
    if lost == it.men {
        umpire.emit(Event::Unit(unit, Change::Became(State::Destroyed)));
    } else if it.is_steady() && (lost > 0 || it.fight.beaten) {
        let inputs = [TROOPS.is(it.men), QUALITY.is(card.quality.clone()), CASUALTIES.is(lost)];
        let test = umpire.game().filled(situation(umpire.book(), "disorder", inputs)?, Parties::unit(unit))?;
        let title = format_args!("{} wavers", card.name);
        let mut fails =
            || umpire.ask(card.side, Parties::unit(unit), &test, title)?.map_or(Ok(false), |it| it.get(DISORDERED));
        if (it.fight.beaten || fails()?) && umpire.game().units[unit].is_on_board() {
            disorder(umpire, unit);
        }
    }
    Ok(())
}

pub(super) fn disorder(umpire: &mut Umpire<'_, Regiment>, unit: usize) {
    umpire.emit(Event::Unit(unit, Change::Became(State::Disordered)));
    if umpire.game().units[unit].formation == Formation::Square {
        umpire.emit(Event::Unit(unit, Change::Formed(Formation::Line.name().into())));
    }
}

fn retreat(umpire: &mut Umpire<'_, Regiment>, unit: usize) -> Result<()> {
    let (game, it) = (umpire.game(), umpire.game().units[unit]);
    if it.state != State::Disordered {
        return Ok(());
    }
    let pressing = || game.enemies_beside(unit).find(|enemy| enemy.is_steady()).map(|enemy| enemy.at);
    let Some(threat) = it.fight.hurt_from.or_else(pressing) else { return Ok(()) };
    let ground = Ground::of(game, game.card(unit).side);
    survey::ground(umpire, unit, |_| ground.ways_back(it.at, threat))?;
    let game = umpire.game();
    if !game.units[unit].is_on_board() {
        return Ok(());
    }
    let (ground, charts) = (ground.over(game.going(unit)), &game.setup.charts);
    let change = match ground.refuge(it.at, threat) {
        Some(refuge) => Change::Retreated(refuge),
        None if charts.edge == BoardEdge::Printed && ground.backs_on_to_the_edge(it.at, threat) => return Ok(()),
        None => Change::Became(charts.trapped),
    };
    umpire.emit(Event::Unit(unit, change));
    Ok(())
}

fn surrender(umpire: &mut Umpire<'_, Regiment>, unit: usize) {
    let (game, it) = (umpire.game(), &umpire.game().units[unit]);
    let captors = || game.enemies_beside(unit).map(|enemy| enemy.men).sum::<i64>();
    if it.state == State::Immobile && captors() >= game.setup.charts.surrender_odds * it.men {
        umpire.emit(Event::Unit(unit, Change::Became(State::Surrendered)));
    }
}

fn discipline(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    let (setup, side) = (Arc::clone(&umpire.game().setup), umpire.game().side);
    for (unit, card) in setup.cards.iter().enumerate() {
        if card.side == side && umpire.game().units[unit].state == State::Disordered {
            let check = situation(umpire.book(), "discipline", [QUALITY.is(card.quality.clone())])?;
            let (check, title) =
                (umpire.game().filled(check, Parties::unit(unit))?, format_args!("{} tests its discipline", card.name));
            let roll = umpire.roll_for(side, Parties::unit(unit), &check, title)?;
            let Some(recovers) = roll.map(|roll| roll.get(RECOVERS)).transpose()? else { continue };
            umpire.sum_up(if recovers { "passed" } else { "failed, so UNIT stays in disorder" });
            if recovers && umpire.game().units[unit].is_on_board() {
                umpire.emit(Event::Unit(unit, Change::Became(State::Steady)));
            }
        }
    }
    reckon(umpire)
}
