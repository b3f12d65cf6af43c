//! The board's questions to house rules about movement and ground. Their answers are events, so
//! that listing orders runs no script and throws no dice.

use std::fmt::Display;
use std::sync::Arc;

use linstock_battle::Umpire;
use linstock_battle::grid::Square;
use linstock_battle::house::{self, Housed, Parties};
use linstock_core::{Field, Name, Result, Value};
use linstock_engine::Situation;
use serde::{Deserialize, Serialize};

use super::area::Area;
use super::attack::situation;
use super::event::{Change, Event};
use super::ground::Ground;
use super::order::Task;
use super::terrain::Going;
use super::unit::{Arm, Shape};
use super::{Phase, Regiment};
use crate::combat::{FORMATION, QUALITY};
use crate::movement::{ARM, Answer, COST, DISMOUNTED, GROUND, MOVEMENT, POINTS, TERRAIN};

/// The input that a house rule adds to `ground` to be asked about each square, not each terrain.
pub(super) const SQUARE: &str = "square";

/// What a house rule has answered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Finding {
    /// The number, unless it is refused.
    cards: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    /// It took dice or changed what is kept, and so is not asked again this turn.
    stands: bool,
}

impl Finding {
    pub(super) fn new(answer: Answer, stands: bool) -> Self {
        let cards = answer.as_ref().map_or(0, |cards| (*cards).clamp(0, u16::MAX.into()) as u16);
        Self { cards, refused: answer.err(), stands }
    }

    fn answer(&self) -> Answer {
        self.refused.clone().map_or(Ok(self.cards.into()), Err)
    }
}

/// The squares that one answer is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Patch {
    /// By its place in the scenario's map.
    Terrain(usize),
    Square(Square),
}

/// Where house rules' answers for one unit depart from the tables.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Survey {
    /// Its movement, with the formation and the mounting that it is for.
    allowance: Option<(Finding, Shape, bool)>,
    going: Option<Going>,
    /// The squares whose cost stands for this turn.
    settled: Area,
}

impl Survey {
    /// Its side's turn has come again.
    pub(super) fn lapse(&mut self) {
        self.allowance.take_if(|(finding, ..)| finding.stands);
        self.settled = Area::default();
    }

    pub(super) fn forget_the_going(&mut self) {
        (self.going, self.settled) = Default::default();
    }
}

impl Regiment {
    /// The answer about a unit's movement, if it is as it was when that was asked.
    fn allowance(&self, unit: usize) -> Option<&Finding> {
        let (finding, formation, mounted) = self.surveys.get(&unit)?.allowance.as_ref()?;
        ((*formation, *mounted) == (self.units[unit].formation, self.units[unit].mounted)).then_some(finding)
    }

    /// The cards that a unit may move.
    pub(super) fn speed(&self, unit: usize) -> i64 {
        let by_the_tables = || self.card(unit).drill.speed(self.units[unit].formation, self.units[unit].mounted);
        self.allowance(unit).map_or_else(|| by_the_tables().unwrap_or(0), |finding| finding.cards.into())
    }

    /// The house rule that keeps a unit from moving this turn.
    pub(super) fn held_by(&self, unit: usize) -> Option<&str> {
        self.surveys.get(&unit)?.allowance.as_ref()?.0.refused.as_deref()
    }

    pub(super) fn going(&self, unit: usize) -> &Going {
        let found = self.surveys.get(&unit).and_then(|survey| survey.going.as_ref());
        found.unwrap_or(&self.card(unit).drill.going[usize::from(self.units[unit].mounted)])
    }

    fn area_of(&self, patch: Patch) -> Area {
        match patch {
            Patch::Terrain(number) => self.setup.map.terrains().get(number).map_or(Area::default(), |(_, area)| *area),
            Patch::Square(square) => Area::of(square),
        }
    }

    pub(super) fn allow(&mut self, unit: usize, finding: &Finding) {
        let Some(it) = self.units.get(unit) else { return };
        self.surveys.entry(unit).or_default().allowance = Some((finding.clone(), it.formation, it.mounted));
    }

    pub(super) fn find_going(&mut self, unit: usize, patch: Patch, finding: &Finding) {
        if unit >= self.units.len() {
            return;
        }
        let (area, mut going) = (self.area_of(patch), self.going(unit).clone());
        going.set(area, finding.answer().map(|cost| cost.max(1)));
        let survey = self.surveys.entry(unit).or_default();
        survey.going = Some(going);
        if finding.stands {
            survey.settled = survey.settled | area;
        }
    }

    /// A question about a unit and the terrain of a square.
    fn question(&self, procedure: &str, unit: usize, square: Square) -> Result<Situation> {
        let (card, it) = (self.card(unit), &self.units[unit]);
        let inputs = [
            ARM.is(card.troop_type.clone()),
            QUALITY.is(card.quality.clone()),
            FORMATION.is(self.setup.formation(it.formation).clone()),
            DISMOUNTED.is(card.arm == Arm::Cavalry && !it.mounted),
            (TERRAIN.name().into(), self.setup.map.at(square).into()),
        ];
        let mut question = self.filled(situation(self.memory.book(), procedure, inputs)?, Parties::unit(unit))?;
        if procedure == GROUND && self.setup.charts.asks_each_square {
            question.set(SQUARE, square.to_string().as_str())?;
        }
        Ok(question)
    }

    /// Whether the order in hand is followed by inputs that bear on a unit's move.
    pub(super) fn moves_on_other_terms(&self, unit: usize) -> bool {
        self.memory.is_active() && [MOVEMENT, GROUND].iter().any(|it| self.recall(it, Parties::unit(unit)).has_typed())
    }
}

/// Asks about each unit that could still be ordered to move.
pub(super) fn review(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    let (game, charts) = (umpire.game(), &umpire.game().setup.charts);
    if !(charts.asks_movement || charts.asks_ground) || game.phase != Phase::Orders || game.verdict.is_some() {
        return Ok(());
    }
    let free = game.army(game.side).filter(|(unit, it)| it.is_steady() && it.order.is_none() && !game.rests(*unit));
    for unit in free.map(|(unit, _)| unit).collect::<Vec<_>>() {
        if !umpire.game().allowance(unit).is_some_and(|finding| finding.stands) {
            movement(umpire, unit)?;
        }
        ground(umpire, unit, |game| game.around(unit, game.speed(unit)))?;
    }
    Ok(())
}

/// Orders a move whose inputs make the standing answers void. If dice leave the unit short, it goes as near as it can.
pub(super) fn move_afresh(umpire: &mut Umpire<'_, Regiment>, unit: usize, to: Square) -> Result<()> {
    let takes_them = umpire.game().recall(MOVEMENT, Parties::unit(unit)).has_typed();
    let mut is_final = takes_them && movement(umpire, unit)?;
    is_final |= ground(umpire, unit, |game| game.around(unit, game.speed(unit)))?;
    let (game, field) = (umpire.game(), Ground::of(umpire.game(), umpire.game().side));
    let task = match game.check_move(unit, to, &field) {
        Ok(()) => Task::Move(to),
        Err(rule) if !is_final => return Err(rule),
        Err(rule) => {
            let (from, reach) = (game.units[unit].at, game.may_march(unit).map(|()| game.reach(unit, &field)));
            let nearer = reach.unwrap_or_default().squares().filter(|at| at.distance(to) < from.distance(to));
            let aside = |at: Square| at.column.abs_diff(to.column) + at.row.abs_diff(to.row);
            let nearest = nearer.min_by_key(|at| (at.distance(to), aside(*at)));
            umpire.say(format_args!("{}.", rule.message()));
            nearest.map_or(Task::Other, Task::Move)
        }
    };
    if umpire.game().units[unit].is_steady() {
        umpire.emit(Event::Unit(unit, Change::Ordered(task)));
    }
    Ok(())
}

/// Tells a forecast which house rules' tables bear on a move, where no question was put.
pub(super) fn credit_the_tables(umpire: &Umpire<'_, Regiment>, unit: usize) {
    let (game, charts) = (umpire.game(), &umpire.game().setup.charts);
    if !game.memory.is_active() {
        return;
    }
    let question = (!charts.asks_movement).then(|| game.question(MOVEMENT, unit, game.units[unit].at));
    if let Some(Ok(house::Answer::Settled(roll))) = question.map(|question| game.answer(&question?)) {
        umpire.credit(&roll.houses);
    }
    if !charts.asks_ground && !game.going(unit).is_easy() {
        let in_the_way = game.around(unit, game.speed(unit)).squares().find(|at| *game.going(unit).cost(*at) != Ok(1));
        let table = umpire.book().ruleset().tables.iter().find(|table| table.name == TERRAIN.name());
        let arm = Value::from(&game.card(unit).troop_type);
        let cell =
            in_the_way.zip(table).and_then(|(at, table)| table.find(&game.setup.map.at(at).into(), &arm).ok()?);
        umpire.credit(cell.and_then(|cell| cell.why).map(Name::from).as_slice());
    }
}

/// Asks how far a unit may move. Gives whether the answer stands.
fn movement(umpire: &mut Umpire<'_, Regiment>, unit: usize) -> Result<bool> {
    let (game, setup) = (umpire.game(), Arc::clone(&umpire.game().setup));
    if !setup.charts.asks_movement {
        return Ok(false);
    }
    let question = game.question(MOVEMENT, unit, game.units[unit].at)?;
    let finding = ask(umpire, unit, question, POINTS, format_args!("{} sets its pace", setup.cards[unit].name))?;
    let (game, stands) = (umpire.game(), finding.stands);
    if stands || (i64::from(finding.cards), finding.refused.as_deref()) != (game.speed(unit), game.held_by(unit)) {
        umpire.emit(Event::Allowed { unit, finding });
    }
    Ok(stands)
}

/// Asks what some squares cost a unit. Gives whether any of the answers stands.
pub(super) fn ground(umpire: &mut Umpire<'_, Regiment>, unit: usize, of: impl Fn(&Regiment) -> Area) -> Result<bool> {
    if !umpire.game().setup.charts.asks_ground {
        return Ok(false);
    }
    let (game, setup) = (umpire.game(), Arc::clone(&umpire.game().setup));
    let mut unasked = of(game) - game.surveys.get(&unit).map_or(Area::default(), |survey| survey.settled);
    let mut stands = false;
    while let Some(square) = unasked.squares().next() {
        let (game, name, terrain) = (umpire.game(), &setup.cards[unit].name, setup.map.at(square));
        let question = game.question(GROUND, unit, square)?;
        let (patch, finding) = if setup.charts.asks_each_square {
            (Patch::Square(square), ask(umpire, unit, question, COST, format_args!("{name} tries {square}"))?)
        } else {
            let patch = Patch::Terrain(setup.map.number_at(square));
            (patch, ask(umpire, unit, question, COST, format_args!("{name} tries the going ({terrain})"))?)
        };
        unasked = unasked - umpire.game().area_of(patch) - Area::of(square);
        stands |= finding.stands;
        if finding.stands || finding.answer() != *umpire.game().going(unit).cost(square) {
            umpire.emit(Event::Going { unit, patch, finding });
        }
    }
    Ok(stands)
}

fn ask(
    umpire: &mut Umpire<'_, Regiment>,
    unit: usize,
    question: Situation,
    output: Field<i64>,
    title: impl Display,
) -> Result<Finding> {
    let reply = umpire.inquire(umpire.game().card(unit).side, Parties::unit(unit), &question, title)?;
    let answer = match reply.roll {
        Ok(roll) => Ok(roll.get(output)?),
        Err(rule) => Err(rule.message().to_owned()),
    };
    Ok(Finding::new(answer, reply.stands))
}
