//! The board's questions to house rules about movement and ground. Their answers are events, so
//! that listing orders runs no script and throws no dice.

use std::fmt::Display;
use std::sync::Arc;

use linstock_battle::Umpire;
use linstock_core::{Fault, Field, Result};
use linstock_engine::{Rulebook, Situation, TypedDice};
use serde::{Deserialize, Serialize};

use super::attack::situation;
use super::event::Event;
use super::grid::{Area, Square};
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
    pub(super) fn lapse(&mut self) {
        self.allowance.iter_mut().for_each(|(finding, ..)| finding.stands = false);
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
    fn question(&self, book: &Rulebook, procedure: &str, unit: usize, square: Square) -> Result<Situation> {
        let (card, it) = (self.card(unit), &self.units[unit]);
        let inputs = [
            ARM.is(card.troop_type.clone()),
            QUALITY.is(card.quality.clone()),
            FORMATION.is(self.setup.formation(it.formation).clone()),
            DISMOUNTED.is(card.arm == Arm::Cavalry && !it.mounted),
            (TERRAIN.name().into(), self.setup.map.at(square).into()),
        ];
        situation(book, procedure, inputs)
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
        movement(umpire, unit)?;
        ground(umpire, unit, |game| game.around(unit, game.speed(unit)))?;
    }
    Ok(())
}

fn movement(umpire: &mut Umpire<'_, Regiment>, unit: usize) -> Result<()> {
    let (game, setup) = (umpire.game(), Arc::clone(&umpire.game().setup));
    if !setup.charts.asks_movement || game.allowance(unit).is_some_and(|finding| finding.stands) {
        return Ok(());
    }
    let question = game.question(umpire.book(), MOVEMENT, unit, game.units[unit].at)?;
    let finding = ask(umpire, unit, question, POINTS, format_args!("{} sets its pace", setup.cards[unit].name))?;
    let game = umpire.game();
    if finding.stands
        || (i64::from(finding.cards), finding.refused.as_deref()) != (game.speed(unit), game.held_by(unit))
    {
        umpire.emit(Event::Allowed { unit, finding });
    }
    Ok(())
}

/// Asks what some squares cost a unit.
pub(super) fn ground(umpire: &mut Umpire<'_, Regiment>, unit: usize, of: impl Fn(&Regiment) -> Area) -> Result<()> {
    if !umpire.game().setup.charts.asks_ground {
        return Ok(());
    }
    let (game, setup) = (umpire.game(), Arc::clone(&umpire.game().setup));
    let mut unasked = of(game) - game.surveys.get(&unit).map_or(Area::default(), |survey| survey.settled);
    while let Some(square) = unasked.squares().next() {
        let (game, name, terrain) = (umpire.game(), &setup.cards[unit].name, setup.map.at(square));
        let mut question = game.question(umpire.book(), GROUND, unit, square)?;
        let (patch, finding) = if setup.charts.asks_each_square {
            question.set(SQUARE, square.to_string().as_str())?;
            (Patch::Square(square), ask(umpire, unit, question, COST, format_args!("{name} tries {square}"))?)
        } else {
            let patch = Patch::Terrain(setup.map.number_at(square));
            (patch, ask(umpire, unit, question, COST, format_args!("{name} tries the going ({terrain})"))?)
        };
        unasked = unasked - umpire.game().area_of(patch) - Area::of(square);
        if finding.stands || finding.answer() != *umpire.game().going(unit).cost(square) {
            umpire.emit(Event::Going { unit, patch, finding });
        }
    }
    Ok(())
}

fn ask(
    umpire: &mut Umpire<'_, Regiment>,
    unit: usize,
    question: Situation,
    output: Field<i64>,
    title: impl Display,
) -> Result<Finding> {
    let side = umpire.game().card(unit).side;
    let (roll, stands) = match question.resolve(&mut TypedDice::default()) {
        Err(fault) if fault.fault() == Fault::NeedsDice => (umpire.roll(side, &question, title), true),
        settled => (settled, false),
    };
    match roll {
        Err(fault) if fault.fault() == Fault::Refused => Ok(Finding::new(Err(fault.message().to_owned()), stands)),
        roll => Ok(Finding::new(Ok(roll?.get(output)?), stands)),
    }
}
