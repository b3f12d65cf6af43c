//! House rules in a battle, for every game: what units remember, new orders, refusals, and the
//! questions of a turn's end and of victory.
//!
//! Whatever a house rule does in a battle is a procedure whose inputs are kept. A kept input is
//! read from its keeper before a roll, and what it holds afterwards is kept, by an event.
//!
//! # What a game does
//!
//! 1. **Set-up.** Make a [`Memory`] with [`Memory::new`], allow [`Memory::unit_keys`] among a unit's
//!    keys, and [`Memory::enlist`] every unit in the order of [`Game::units`], by which units are
//!    numbered here. Hand it out from [`Game::memory`] and [`Game::memory_mut`].
//! 2. **Its own fields.** Implement [`Game::field`], [`Game::set_fields`], [`Game::settable`], [`Game::stands`],
//!    [`Game::read_unit`], [`Game::situation_for`] and, on a board, [`Game::distance`].
//! 3. **Rolls.** Pass each situation through [`Housed::filled`] with its [`Parties`], and roll it with
//!    [`Umpire::roll_for`](crate::Umpire::roll_for), or [`Umpire::ask`](crate::Umpire::ask) if it
//!    usually throws no dice. Both give `None` for a refusal: the order is spent, and nothing is done.
//! 4. **Refusals.** Where [`Memory::is_active`], neither offer nor accept an order whose roll has a
//!    [`Housed::refusal`], and pass over such a reply. Ask each time: the answer is remembered, and
//!    forecasts count the asking. [`Housed::answer`] puts a question while orders are being listed.
//! 5. **Bots.** Add [`Housed::recall`] to the key of whatever the general notes of a roll, and weigh
//!    rolls by [`Adviser::chances`](crate::Adviser::chances), which no refusal fails.
//! 6. **New orders.** Implement [`Game::may_obey`], [`Game::spend`] and [`Game::settle`], and stop in a
//!    phase for which [`Housed::has_house_orders`].
//! 7. **Endings.** Add [`turn_end`], [`unit_turn_end`] and [`victory`] to the ruleset. Call
//!    [`Umpire::end_turn`](crate::Umpire::end_turn) when both sides have had a turn, and put every
//!    judgement of the game's own, a `None` too, through [`Umpire::judge`](crate::Umpire::judge).
//! 8. **Pictures.** Show [`Memory::describe`] with each unit in text. The scene has it already.
//!
//! This crate does the rest, around the game's own orders: the scenario's `battle:`, inputs typed
//! after an order, `set`, JSON, the events of memory, and reading, offering, checking, carrying out
//! and weighing new orders.

mod answers;
pub(crate) mod command;
mod effects;
mod endings;
mod memory;
pub(crate) mod orders;
mod plan;
mod rolls;
mod setting;

use std::sync::Arc;

use linstock_core::{Diagnostic, Fault, FieldSpec, Keeper, Kept, Name, Procedure, Result, Value};
use linstock_engine::{Cast, Roll, Rulebook, Situation};

pub use effects::Effect;
pub(crate) use effects::Effects;
pub use endings::{TURN_END, UNIT_TURN_END, VICTORY, turn_end, unit_turn_end, victory, with_questions};
pub use memory::Memory;
pub(crate) use memory::{Event, nothing_kept};
pub use plan::Own;
pub(crate) use rolls::within;
pub use rolls::{Reply, read_only};
pub(crate) use setting::settings;

use crate::{Game, Side};

/// Whose field something is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    /// A unit, by its place in [`Game::units`].
    Unit(usize),
    /// The battle as a whole.
    Battle,
}

/// Who rolls, and at whom. An input whose keeper is missing stays at its default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Parties {
    pub(crate) unit: Option<usize>,
    pub(crate) target: Option<usize>,
}

impl Parties {
    /// No unit, as when a staff confers.
    pub const NONE: Self = Self { unit: None, target: None };

    /// A unit alone.
    pub const fn unit(unit: usize) -> Self {
        Self { unit: Some(unit), target: None }
    }

    /// A unit and its target.
    pub const fn pair(unit: usize, target: usize) -> Self {
        Self { unit: Some(unit), target: Some(target) }
    }

    /// Their names, or that of the side which rolls if no unit does.
    pub(crate) fn cast<G: Game>(self, game: &G, side: Side) -> Cast {
        let name = |unit: Option<usize>| Some(game.memory()?.name(unit?));
        Cast::new(name(self.unit).unwrap_or(game.sides()[side.index()]), name(self.target))
    }

    fn holder(self, keeper: Keeper) -> Option<Holder> {
        match keeper {
            Keeper::Unit => self.unit.map(Holder::Unit),
            Keeper::Target => self.target.map(Holder::Unit),
            _ => Some(Holder::Battle),
        }
    }
}

/// All that a battle adds to one roll: its kept inputs, and any typed after the order. It is empty,
/// and costs nothing, without house rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Recalled(Option<Box<Additions>>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Additions {
    kept: Vec<(Name, Value)>,
    typed: Vec<(Name, Name)>,
}

impl Recalled {
    /// Whether the roll takes any of the inputs typed after the order in hand.
    pub fn has_typed(&self) -> bool {
        self.0.as_ref().is_some_and(|added| !added.typed.is_empty())
    }

    /// Sets these inputs in a situation of the procedure that they were recalled for.
    pub fn fill(&self, mut situation: Situation) -> Result<Situation> {
        let Some(added) = &self.0 else { return Ok(situation) };
        for (input, value) in &added.kept {
            situation.set(input, value.clone()).map_err(|fault| misfit(situation.procedure(), input, fault))?;
        }
        added.typed.iter().try_for_each(|(input, typed)| situation.enter(input, typed))?;
        Ok(situation)
    }
}

/// The fault of an input that cannot hold what its keeper has.
fn misfit(procedure: &Procedure, input: &str, fault: Diagnostic) -> Diagnostic {
    let fault = fault
        .hint("it is kept as one of the game's own fields: declare it to hold all that the field may, or rename it");
    procedure.input_fields().filter(|field| field.name == input).fold(fault, |fault, field| field.blame(fault))
}

/// Tries every kept input with every unit, so that a misfit is found before the battle begins.
pub(crate) fn check_fit<G: Game>(game: &G) -> Result<()> {
    let Some(memory) = active(game) else { return Ok(()) };
    let book = &memory.plan.book;
    for procedure in book.ruleset().procedures.iter().filter(|it| book.is_amended(&it.name)) {
        for unit in 0..memory.muster.len() {
            let (situation, parties) = (book.situation(&procedure.name)?, Parties::pair(unit, unit));
            let mut recalled = game.recall(&procedure.name, parties);
            // A number may be in bounds for every unit that comes to roll it.
            if let Some(added) = &mut recalled.0 {
                added.kept.retain(|(input, value)| {
                    value.as_number().is_none() || situation.get(input).is_ok_and(|it| it.as_number().is_none())
                });
            }
            recalled.fill(situation)?;
        }
    }
    Ok(())
}

/// Whether an order belongs in the list. One that a house rule has broken does, so that the fault comes to light.
pub(crate) fn is_offered(checked: Result<()>) -> bool {
    checked.err().is_none_or(|fault| fault.fault() != Fault::Refused && fault.house().is_some())
}

/// What comes of a situation if no die is thrown.
#[derive(Debug, Clone)]
pub enum Answer {
    /// It needs none.
    Settled(Arc<Roll>),
    /// The rules forbid it, however any dice fall.
    Refused(Diagnostic),
    /// It has to be rolled.
    NeedsDice,
}

/// What every [`Game`] can ask about the house rules in force.
pub trait Housed: Game {
    /// What the battle adds to a roll of this procedure between these parties.
    fn recall(&self, procedure: &str, parties: Parties) -> Recalled {
        self.recall_supposing(procedure, parties, |_, _| None)
    }

    /// The same for a bot that looks ahead. `suppose` gives the fields that would not be as they are now.
    fn recall_supposing(
        &self,
        procedure: &str,
        parties: Parties,
        suppose: impl Fn(Holder, &str) -> Option<Value>,
    ) -> Recalled {
        let Some(memory) = active(self) else { return Recalled::default() };
        let Some(rolled) = memory.plan.procedure(procedure) else { return Recalled::default() };
        let kept = rolled.fields.iter().filter_map(|field| {
            let kept = field.kept.as_ref()?;
            let value = suppose(parties.holder(kept.keeper)?, &kept.name)
                .or_else(|| rolls::read(self, memory, kept, parties))?;
            Some((field.name.clone(), value))
        });
        let added = Additions { kept: kept.collect(), typed: memory.typed_for(rolled, parties) };
        Recalled((!added.kept.is_empty() || !added.typed.is_empty()).then(|| Box::new(added)))
    }

    /// A situation with what the battle adds to it.
    fn filled(&self, situation: Situation, parties: Parties) -> Result<Situation> {
        self.recall(&situation.procedure().name, parties).fill(situation)
    }

    /// What comes of a filled situation with no dice. The answer is remembered, and nothing is kept.
    fn answer(&self, situation: &Situation) -> Result<Answer> {
        let Some(memory) = self.memory() else { return answers::try_out(situation) };
        let answer = memory.plan.answers.of(situation)?;
        // The terms of a house rule's own order forbid nothing that could be done without it.
        if let Answer::Refused(rule) = &answer
            && rule.house() != situation.procedure().added_by.as_ref()
        {
            memory.effects.refused(rule, self.turn());
        }
        Ok(answer)
    }

    /// The rule that forbids a filled situation, however its dice fall. A script that fails is no
    /// refusal, and is reported when the situation is rolled.
    fn refusal(&self, situation: &Situation) -> Option<Diagnostic> {
        match self.answer(situation) {
            Ok(Answer::Refused(rule)) => Some(rule),
            _ => None,
        }
    }

    /// Whether the side to act can give one of the house rules' orders in this phase.
    fn has_house_orders(&self) -> bool {
        orders::candidates(self).iter().any(|order| is_offered(order.check(self)))
    }
}

impl<G: Game> Housed for G {}

/// Makes one of a game's own events so.
pub(crate) fn apply<G: Game>(game: &mut G, event: &G::Event) {
    game.apply(event);
    if let Some(memory) = game.memory_mut() {
        memory.units.0.take();
    }
}

/// A game's memory, if anything in force has a use for it.
pub(crate) fn active<G: Game>(game: &G) -> Option<&Memory> {
    game.memory().filter(|memory| memory.is_active())
}

/// Each input that a battle keeps under these rules, and where.
pub(crate) fn kept_inputs(book: &Rulebook) -> impl Iterator<Item = (&FieldSpec, &Kept)> {
    let procedures = book.ruleset().procedures.iter().filter(|procedure| !endings::is_idle(book, procedure));
    procedures.flat_map(|it| it.input_fields()).filter_map(|input| Some((input, input.kept.as_ref()?)))
}

/// Each unit as JSON, with its place in the action and what it remembers.
pub(crate) fn units<G: Game>(game: &G) -> Vec<serde_json::Value> {
    let mut units = game.units();
    for (unit, json) in units.iter_mut().enumerate() {
        if let (Some(memory), Some(keys)) = (game.memory(), json.as_object_mut()) {
            keys.extend(memory.json(Holder::Unit(unit)));
            crate::action::add_to_json(game, unit, keys);
        }
    }
    units
}
