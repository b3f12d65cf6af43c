//! Reading kept inputs before a roll, and keeping what comes out of it.

use std::borrow::Borrow;
use std::fmt::Display;
use std::sync::Arc;

use linstock_core::{Diagnostic, Fault, FieldSpec, Fraction, Keeper, Kept, Kind, Name, Result, Value};
use linstock_engine::{Roll, Situation};
use serde_json::Value as Json;

use super::plan::{BATTLE_FIELDS, DISTANCE};
use super::{Answer, Event, Holder, Housed, Memory, Parties, active};
use crate::{Game, Side, Umpire};

/// What a keeper holds under a name, if it is there and holds anything.
pub(super) fn read<G: Game>(game: &G, memory: &Memory, kept: &Kept, parties: Parties) -> Option<Value> {
    let holder = parties.holder(kept.keeper)?;
    if let Some((_, value)) = memory.get(holder, &kept.name) {
        return Some(value.clone());
    }
    if let (Some(procedure), Holder::Unit(unit)) = (kept.procedure(), holder) {
        let other = if kept.keeper == Keeper::Unit { parties.target } else { parties.unit };
        let situation = match game.situation_for(procedure, unit, other)? {
            Ok(situation) => situation,
            Err(fault) => return Some(fault.message().into()),
        };
        let given = situation.inputs().filter(|(field, value)| field.default != **value);
        return Some(Value::map(given.map(|(field, value)| (field.name.clone(), value.clone()))));
    }
    let side = |side: Side| Value::from(game.sides()[side.index()]);
    Some(match (holder, kept.name.as_str()) {
        (Holder::Unit(unit), "name") => memory.name(unit).into(),
        (Holder::Unit(unit), "side") => side(memory.side(unit)),
        (Holder::Unit(_), DISTANCE) if !memory.plan.own.is_roster => {
            game.distance(parties.unit?, parties.target?)?.into()
        }
        (Holder::Battle, "turn") => i64::from(game.turn()).into(),
        (Holder::Battle, "last_turn") => i64::from(game.last_turn()).into(),
        (Holder::Battle, "phase") => game.phase().into(),
        (Holder::Battle, "to_act") => side(game.to_act()),
        (Holder::Battle, "first_side") => side(Side::First),
        (Holder::Battle, "second_side") => side(Side::Second),
        (Holder::Battle, "units") => memory.units.0.get_or_init(|| every_unit(game)).clone(),
        (_, name) => game.field(holder, name).filter(|value| *value != Value::Nothing)?,
    })
}

fn every_unit<G: Game>(game: &G) -> Value {
    let mut units = super::units(game);
    for (unit, keys) in units.iter_mut().enumerate().filter_map(|(unit, json)| Some((unit, json.as_object_mut()?))) {
        keys.entry("stands").or_insert(game.stands(unit).into());
    }
    from_json(&units.into())
}

fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nothing,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Fraction::parse(&number.to_string()).into(), Value::Whole)
        }
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(keys) => Value::map(keys.iter().map(|(key, value)| (key.into(), from_json(value)))),
    }
}

/// A number that is past a field's limits stops at them.
pub(crate) fn within(kind: &Kind, value: Value) -> Result<Value> {
    kind.admit(match (kind, value.as_number()) {
        (Kind::Whole(low, high), Some(number)) => number.max((*low).into()).min((*high).into()).into(),
        (Kind::Number(low, high), Some(number)) => number.max(*low).min(*high).into(),
        _ => value,
    })
}

/// What comes of a question that a board may want to put again.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reply {
    /// The roll, or the rule that refuses it.
    pub roll: Result<Arc<Roll>, Diagnostic>,
    /// It took dice or changed what is kept, so that asking again would not be harmless.
    pub stands: bool,
}

impl<G: Game> Umpire<'_, G> {
    /// Rolls a situation that is [`Housed::filled`] for these parties, as [`Umpire::roll`] does, and
    /// keeps what its kept inputs then hold. If the rules refuse it, before or after its dice, the
    /// story says so, nothing is kept, and the answer is `None`.
    pub fn roll_for(
        &mut self,
        side: Side,
        parties: Parties,
        situation: &Situation,
        title: impl Display,
    ) -> Result<Option<Roll>> {
        self.involve(parties.unit.into_iter().chain(parties.target));
        if let Some(rule) = active(self.game()).and_then(|_| self.game().refusal(situation)) {
            self.say(format_args!("{title}: ruled out, since {}.", rule.message()));
            return Ok(None);
        }
        let rolled = self.roll_between(side, parties, situation, title);
        self.keep_or_drop(parties, situation, rolled).map(Result::ok)
    }

    fn keep_or_drop<R: Borrow<Roll>>(
        &mut self,
        parties: Parties,
        situation: &Situation,
        rolled: Result<R>,
    ) -> Result<Result<R>> {
        match rolled {
            Ok(roll) => self.keep(parties, situation, roll.borrow()).map(|()| Ok(roll)),
            Err(rule) if rule.fault() == Fault::Refused => {
                self.game().memory().inspect(|memory| memory.effects.refused(&rule, self.game().turn()));
                self.say(format_args!("Nothing comes of it: {}.", rule.message()));
                Ok(Err(rule))
            }
            Err(fault) => Err(fault),
        }
    }

    /// The same for a question that usually throws no dice. Unless it does, its answer is remembered,
    /// and the story tells only what it changes.
    pub fn ask(
        &mut self,
        side: Side,
        parties: Parties,
        situation: &Situation,
        title: impl Display,
    ) -> Result<Option<Arc<Roll>>> {
        Ok(self.inquire(side, parties, situation, title)?.roll.ok())
    }

    /// The same, with the rule behind a refusal, and whether the question may be put again.
    pub fn inquire(
        &mut self,
        side: Side,
        parties: Parties,
        situation: &Situation,
        title: impl Display,
    ) -> Result<Reply> {
        Ok(match self.game().answer(situation)? {
            Answer::Settled(roll) => {
                self.keep(parties, situation, &roll)?;
                let stands = roll.kept.iter().any(|(input, end)| situation.get(input).ok() != Some(end));
                Reply { roll: Ok(roll), stands }
            }
            Answer::Refused(rule) => Reply { roll: Err(rule), stands: false },
            Answer::NeedsDice => {
                let rolled = match self.unrecorded().and_then(|(game, dice)| Some((game.memory()?, dice))) {
                    Some((memory, dice)) => memory.plan.answers.resolve(situation, dice),
                    None => self.roll_between(side, parties, situation, title).map(Arc::new),
                };
                Reply { roll: self.keep_or_drop(parties, situation, rolled)?, stands: true }
            }
        })
    }

    /// Tells a forecast that these house rules changed what is being done, where that rests on the
    /// [`Roll::houses`] of a [`Housed::answer`]. Rolls made through an umpire are counted already.
    pub fn credit(&self, houses: &[Name]) {
        self.game().memory().inspect(|memory| memory.effects.changed(houses));
    }

    fn keep(&mut self, parties: Parties, situation: &Situation, roll: &Roll) -> Result<()> {
        let Some(memory) = active(self.game()) else { return Ok(()) };
        self.credit(&roll.houses);
        let mut changes: Vec<(Holder, Vec<(Name, Value)>)> = Vec::new();
        for (input, end) in &roll.kept {
            let found = situation.inputs().find(|(field, _)| field.name == *input);
            let Some((kept, start)) = found.and_then(|(field, start)| Some((field.kept.as_ref()?, start))) else {
                continue;
            };
            let Some(holder) = parties.holder(kept.keeper) else { continue };
            let to = match (memory.get(holder, &kept.name), start, end) {
                (Some(_), ..) => end.clone(),
                (None, ..) if start == end => continue,
                // The order may have typed another number for this roll alone, as when half a unit charges.
                (None, Value::Whole(start), Value::Whole(end)) => match read(self.game(), memory, kept, parties) {
                    Some(Value::Whole(now)) => (now + end - start).into(),
                    _ => (*end).into(),
                },
                (None, ..) => end.clone(),
            };
            match changes.iter_mut().find(|(other, _)| *other == holder) {
                Some((_, changes)) => changes.push((kept.name.clone(), to)),
                None => changes.push((holder, vec![(kept.name.clone(), to)])),
            }
        }
        let change = |(holder, to)| match self.change(holder, to) {
            // What the game's own rules forbid here, such as a square that is taken, is no fault of the script's.
            Err(rule) if rule.fault() == Fault::Refused => {
                self.say(format_args!("{}, so that is not done.", rule.message()));
                Ok(())
            }
            changed => changed,
        };
        changes.into_iter().try_for_each(change).map_err(|fault| {
            let is_named = |field: &&FieldSpec| {
                field.kept.as_ref().is_some_and(|kept| {
                    fault.message().trim_start_matches('`').split(['`', ':']).next() == Some(&kept.name)
                })
            };
            let is_changed = |field: &&FieldSpec| {
                field.kept.as_ref().is_some_and(|kept| self.game().memory().is_some_and(|memory| !memory.holds(kept)))
                    && roll
                        .kept
                        .iter()
                        .any(|(input, end)| *input == field.name && situation.get(input).ok() != Some(end))
            };
            let fields = || situation.procedure().input_fields();
            let culprit = fields().find(is_named).or_else(|| fields().find(is_changed));
            culprit.into_iter().fold(fault.about(&situation.procedure().name), |fault, field| field.blame(fault))
        })
    }

    /// Changes a holder's values, whether they are the memory's or the game's own.
    pub(super) fn change(&mut self, holder: Holder, changes: Vec<(Name, Value)>) -> Result<()> {
        let Some(memory) = self.game().memory() else { return Ok(()) };
        let (mut to, mut own) = (Vec::new(), Vec::new());
        for (name, value) in changes {
            let is_fixed = match holder {
                Holder::Battle => BATTLE_FIELDS.contains(&&*name),
                Holder::Unit(_) => ["name", "side", DISTANCE].contains(&&*name),
            };
            match memory.get(holder, &name) {
                Some((slot, now)) => {
                    let value = within(&slot.kind, value).map_err(|fault| fault.about(&name))?;
                    to.extend((value != *now).then_some((name, value)));
                }
                None if is_fixed => return Err(read_only(&name)),
                None => own.push((name, value)),
            }
        }
        if !to.is_empty() {
            self.remember(&Event::Kept { by: holder, to });
        }
        if own.is_empty() { Ok(()) } else { G::set_fields(self, holder, &own) }
    }

    /// Applies an event of the memory's at once, and records it.
    pub(super) fn remember(&mut self, event: &Event) {
        self.record(|game| {
            (
                game.memory().and_then(|memory| memory.tell(event)),
                serde_json::to_value(event).map(|event| [(Event::KEY, event)].into_iter().collect()),
            )
        });
        self.memory_mut().into_iter().for_each(|memory| memory.apply(event));
    }
}

/// The fault for a change to one of a game's fields that house rules may only read.
pub fn read_only(field: &str) -> Diagnostic {
    Diagnostic::new(format!("`{field}` is the game's own, and can be read but not changed"))
        .hint("to keep something else, give it another name")
}
