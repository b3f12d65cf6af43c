//! The board's questions to house rules about movement and ground. Their answers are events, so that
//! listing orders runs no script and throws no dice.

use std::borrow::Cow;
use std::sync::Arc;

use linstock_battle::grid::{Facing, Square};
use linstock_battle::house::{Answer, Housed};
use linstock_battle::quoted;
use linstock_core::{Diagnostic, Field, Name, Result};
use linstock_engine::{Roll, Rulebook, Situation};
use serde::{Deserialize, Serialize};

use super::army::{Unit, UnitId};
use super::event::Event;
use super::fields::parties;
use super::map::{Entry, Patch};
use super::position::{Phase, Position, Setting};
use super::{Umpire, situation};
use crate::factors::TROOPS;
use crate::fire::STANCE;
use crate::melee::TERRAIN;
use crate::movement::{ADVANCES, CHARGE_POINTS, COST, FEATURE, GROUND, MOST_POINTS, MOVEMENT, POINTS, ROAD, SQUARE};
use crate::terms::Stance;

/// How a unit may move in one phase.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Leeway {
    pub(crate) points: u8,
    /// Further points, for a move that ends in contact.
    pub(crate) charge: u8,
    pub(crate) advances: bool,
    /// The house rule that holds it still.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forbidden: Option<Name>,
    /// These took dice or changed what is kept, and so are not asked for again.
    pub(crate) stands: bool,
    /// The ground within its reach that does not cost what the table says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) tolls: Vec<Toll>,
}

/// What house rules charge for a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Toll {
    entry: Entry,
    /// The points, or the rule that closes the ground.
    pub(crate) cost: Result<u8, Name>,
    stands: bool,
}

impl Leeway {
    /// The toll on a step, unless it costs what the table says.
    pub(crate) fn toll(&self, setting: &Setting, unit: &Unit, from: Square, way: Facing) -> Option<&Toll> {
        if self.tolls.is_empty() {
            return None;
        }
        let entry = setting.entry(unit, from, way)?;
        self.tolls.iter().find(|toll| toll.entry == entry)
    }
}

/// One of the two questions.
#[derive(Debug, Clone, Copy)]
enum Query {
    Movement,
    /// With a square that it bears on.
    Ground(Entry, Square),
}

/// What came of a question: its roll or the rule that refused it, and whether that stands for the phase.
type Reply = (Result<Arc<Roll>, Name>, bool);

fn points(roll: &Roll, field: Field<i64>) -> Result<u8> {
    Ok(roll.get(field)?.clamp(0, MOST_POINTS) as u8)
}

impl Setting {
    /// A step as the `ground` procedure is asked about it, unless it leaves the table.
    pub(crate) fn entry(&self, unit: &Unit, from: Square, way: Facing) -> Option<Entry> {
        let (to, road) = (from.step(way), self.map.border(from, way).road && unit.stance == Stance::Marching);
        let sort = self.map.ground(to)?.symbol;
        Some(Entry { patch: if self.numbers.asks_each_square { Patch::Square(to) } else { Patch::Sort(sort) }, road })
    }

    fn question(&self, unit: &Unit, query: Query, book: &Rulebook) -> Result<Situation> {
        let (numbers, square) = (&self.numbers, if let Query::Ground(_, square) = query { square } else { unit.at });
        let inputs = [
            (TROOPS.name(), numbers.troops.value(unit.troops())),
            (STANCE.name(), numbers.stances.value(unit.stance)),
            (TERRAIN.name(), numbers.terrains.value(self.map.footing(square))),
            (FEATURE.name(), self.map.ground(square).map(|ground| &ground.name).into()),
        ];
        let Query::Ground(entry, _) = query else { return situation(book, MOVEMENT, inputs) };
        let place = numbers.asks_each_square.then(|| (SQUARE, square.to_string().as_str().into()));
        situation(book, GROUND, inputs.into_iter().chain([(ROAD.name(), entry.road.into())]).chain(place))
    }

    /// Puts the questions that house rules have hooked, but for those whose `earlier` answers stand.
    /// Where `ask` has no reply, the tables' numbers are used.
    fn survey(
        &self,
        unit: &Unit,
        earlier: &Leeway,
        mut ask: impl FnMut(Query) -> Result<Option<Reply>>,
    ) -> Result<Leeway> {
        let (gait, marching) = (self.numbers.gait(unit), unit.stance == Stance::Marching);
        let reply = if self.numbers.asks_movement && !earlier.stands { ask(Query::Movement)? } else { None };
        let mut leeway = match reply {
            None if earlier.stands => Leeway { tolls: Vec::new(), ..earlier.clone() },
            None => gait.leeway(unit.stance).clone(),
            Some((Err(rule), stands)) => Leeway { forbidden: Some(rule), stands, ..Leeway::default() },
            Some((Ok(roll), stands)) => {
                let (points, charge, advances) =
                    (points(&roll, POINTS)?, points(&roll, CHARGE_POINTS)?, roll.get(ADVANCES)?);
                Leeway { points, charge, advances, stands, ..Leeway::default() }
            }
        };
        if !(self.numbers.asks_ground && leeway.advances) {
            return Ok(leeway);
        }
        // Other units are no bar here, since they may yet move out of the way.
        let reach = (leeway.points + leeway.charge).saturating_sub(unit.done.spent);
        let mut asked: Vec<Entry> = earlier.tolls.iter().filter(|toll| toll.stands).map(|toll| toll.entry).collect();
        leeway.tolls.extend(earlier.tolls.iter().filter(|toll| toll.stands).cloned());
        for (from, way) in self.map.steps_within(unit.at, unit.facing, reach) {
            let step = self.map.going(from, way, marching).ok().zip(self.entry(unit, from, way));
            let Some((terrain, entry)) = step.filter(|(_, entry)| !asked.contains(entry)) else { continue };
            asked.push(entry);
            let Some((roll, stands)) = ask(Query::Ground(entry, from.step(way)))? else { continue };
            let cost = match roll {
                Ok(roll) => Ok(points(&roll, COST)?.max(1)),
                Err(rule) => Err(rule),
            };
            if stands || cost != Ok(gait.entering(terrain)) {
                leeway.tolls.push(Toll { entry, cost, stands });
            }
        }
        Ok(leeway)
    }
}

impl Position {
    /// How a unit may move, as it is.
    pub(crate) fn leeway(&self, unit: &Unit) -> &Leeway {
        self.leeways.get(&unit.id).map_or_else(|| self.numbers().gait(unit).leeway(unit.stance), AsRef::as_ref)
    }

    fn question(&self, unit: &Unit, query: Query) -> Result<Situation> {
        self.filled_for(self.setting.question(unit, query, self.memory.book())?, unit, None)
    }

    /// The reply to a question, unless it takes dice. Nothing is kept.
    fn foresee(&self, unit: &Unit, query: Query) -> Result<Option<Reply>> {
        Ok(match self.answer(&self.question(unit, query)?)? {
            Answer::Settled(roll) => Some((Ok(roll), false)),
            Answer::Refused(rule) => Some((Err(rule.message().into()), false)),
            Answer::NeedsDice => None,
        })
    }

    /// How a unit could move in another stance or another phase, and whether that is sure.
    /// Where it would take dice, the tables' numbers stand in.
    pub(crate) fn likely_leeway(&self, unit: &Unit) -> Result<(Cow<'_, Leeway>, bool)> {
        let (numbers, now) = (self.numbers(), self.unit(unit.id));
        if !numbers.asks_about_moves() {
            return Ok((Cow::Borrowed(numbers.gait(unit).leeway(unit.stance)), true));
        }
        let earlier = (self.is_moving(unit) && unit.stance == now.stance).then(|| self.leeway(unit));
        if let Some(leeway) = earlier.filter(|_| !self.has_typed_moves(unit)) {
            return Ok((Cow::Borrowed(leeway), true));
        }
        let mut is_sure = true;
        let foresee = |query| self.foresee(unit, query).inspect(|reply| is_sure &= reply.is_some());
        let leeway = self.setting.survey(unit, earlier.unwrap_or(&Leeway::default()), foresee)?;
        Ok((Cow::Owned(leeway), is_sure))
    }

    /// The same, for an order that changes its stance and moves it at once.
    pub(crate) fn known_leeway(&self, unit: &Unit) -> Result<Cow<'_, Leeway>> {
        let (leeway, is_sure) = self.likely_leeway(unit)?;
        is_sure.then_some(leeway).ok_or_else(|| {
            let (name, stance) = (self.name(unit.id), self.numbers().stances.name(unit.stance));
            Diagnostic::refused(format!(
                "{name} must throw dice for its move in {stance} stance before it is told where to go"
            ))
            .hint(format!("`advance {0} {stance}` throws them and goes straight ahead, and `stance {0} {stance}` only throws them", quoted(name)))
        })
    }

    /// What a step would cost a unit at any time, as far as that is known without dice. Nothing if it cannot be made.
    pub(crate) fn likely_cost(&self, unit: &Unit, from: Square, way: Facing) -> Result<Option<u8>> {
        let Ok(terrain) = self.map().going(from, way, unit.stance == Stance::Marching) else { return Ok(None) };
        let entry = self.numbers().asks_ground.then(|| self.setting.entry(unit, from, way)).flatten();
        match entry.map(|entry| self.foresee(unit, Query::Ground(entry, from.step(way)))).transpose()?.flatten() {
            Some((Ok(roll), _)) => Ok(Some(points(&roll, COST)?.max(1))),
            Some((Err(_), _)) => Ok(None),
            None => Ok(Some(self.numbers().gait(unit).entering(terrain))),
        }
    }

    /// Whether inputs typed after the order in hand bear on a unit's move.
    pub(crate) fn has_typed_moves(&self, unit: &Unit) -> bool {
        let is_typed = |procedure| self.recall(procedure, parties(unit, None)).has_typed();
        (self.numbers().asks_movement && is_typed(MOVEMENT)) || (self.numbers().asks_ground && is_typed(GROUND))
    }

    fn is_moving(&self, unit: &Unit) -> bool {
        self.phase == Phase::Movement && unit.side == self.side
    }
}

/// Asks about every unit whose movement phase it is.
pub(crate) fn review(umpire: &mut Umpire<'_>) -> Result<()> {
    (0..umpire.game().units.len()).try_for_each(|unit| renew(umpire, unit as UnitId))
}

/// Asks about one unit, if it is its movement phase.
pub(crate) fn renew(umpire: &mut Umpire<'_>, id: UnitId) -> Result<()> {
    let game = umpire.game();
    let (numbers, unit) = (game.numbers(), game.unit(id));
    if !numbers.asks_about_moves() || !game.is_moving(unit) || !unit.is_on_table() {
        return Ok(());
    }
    let (setting, unit, earlier) = (game.setting.clone(), *unit, game.leeway(unit).clone());
    let leeway = setting.survey(&unit, &earlier, |query| ask(umpire, &unit, query).map(Some))?;
    if leeway != earlier {
        umpire.emit(Event::Leeway(id, leeway));
    }
    Ok(())
}

/// Puts a question in earnest: its dice are thrown, and what it changes is kept.
fn ask(umpire: &mut Umpire<'_>, unit: &Unit, query: Query) -> Result<Reply> {
    let (setting, question) = (umpire.game().setting.clone(), umpire.game().question(unit, query)?);
    let (name, parties) = (setting.name(unit.id), parties(unit, None));
    let reply = match query {
        Query::Movement => umpire.inquire(unit.side, parties, &question, format_args!("{name} set its pace")),
        Query::Ground(_, at) => {
            umpire.inquire(unit.side, parties, &question, format_args!("{name} tried the going at {at}"))
        }
    }?;
    Ok((reply.roll.map_err(|rule| rule.message().into()), reply.stands))
}
