//! What the rules in force ask of a battle: the values to keep, and the new orders.

use linstock_core::{Diagnostic, FieldSpec, Keeper, Kept, Kind, Name, Procedure, Result, names};
use linstock_engine::Rulebook;

use super::answers::Answers;
use super::orders::HouseOrder;
use super::{Holder, endings};

/// The fields that this crate gives every battle, for hooks to read.
pub(super) const BATTLE_FIELDS: [&str; 7] =
    ["turn", "last_turn", "phase", "to_act", "first_side", "second_side", "units"];
/// On a board, the squares between a unit and its target.
pub(super) const DISTANCE: &str = "distance";

/// What a game has of its own. A kept input with the name of one of its fields is that field.
#[derive(Debug, Clone, Default)]
pub struct Own {
    pub(super) unit: Vec<Name>,
    battle: Vec<Name>,
    pub(super) phases: Vec<Name>,
    /// Players keep the books themselves: `set` needs no umpire, and either side acts at any time.
    pub(super) is_roster: bool,
}

impl Own {
    /// The fields of a unit that [`Game::field`](crate::Game::field) reads, which should be every key
    /// of its JSON; `name` and `side` come free, and `distance` is [`Game::distance`](crate::Game::distance).
    /// And the phases, as [`Game::phase`](crate::Game::phase) names them, in which a new order may be
    /// given. One that names no phase goes in `combat` if it is an attack or has an enemy for its
    /// target, and otherwise in the first.
    pub fn new<'a>(unit_fields: impl IntoIterator<Item = &'a str>, phases: &[&str]) -> Self {
        let unit = ["name", "side"].into_iter().chain(unit_fields).map(Name::from).collect();
        let phases = phases.iter().map(|phase| Name::from(*phase)).collect();
        Self { unit, battle: BATTLE_FIELDS.map(Name::from).into(), phases, is_roster: false }
    }

    /// Adds fields of the battle, besides `turn`, `last_turn`, `phase`, `to_act`, `first_side`,
    /// `second_side` and `units`, which come free.
    #[must_use]
    pub fn battle_fields(mut self, fields: &[&str]) -> Self {
        self.battle.extend(fields.iter().map(|field| Name::from(*field)));
        self
    }

    pub(crate) fn of_roster(self) -> Self {
        Self { is_roster: true, ..self }
    }
}

/// All of a [`Memory`](super::Memory) that never changes.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) book: Rulebook,
    pub(super) own: Own,
    /// What each unit remembers, and what the battle does.
    pub(super) unit: Vec<FieldSpec>,
    pub(super) battle: Vec<FieldSpec>,
    pub(super) orders: Vec<HouseOrder>,
    pub(super) is_active: bool,
    pub(super) answers: Answers,
}

impl Plan {
    pub(super) fn new(book: &Rulebook, own: Own) -> Result<Self> {
        let (mut unit, mut battle, mut orders, mut keeps) = (Vec::new(), Vec::new(), Vec::new(), false);
        for procedure in &book.ruleset().procedures {
            if !endings::is_idle(book, procedure) {
                endings::check(procedure)?;
                for (field, kept) in procedure.input_fields().filter_map(|field| Some((field, field.kept.as_ref()?))) {
                    let is_distance = kept.name == DISTANCE && kept.keeper != Keeper::Battle && !own.is_roster;
                    let (slots, own) = match kept.keeper {
                        Keeper::Unit | Keeper::Target => (&mut unit, &own.unit),
                        _ => (&mut battle, &own.battle),
                    };
                    if !own.contains(&kept.name) && !is_distance {
                        declare(slots, &kept.name, field).map_err(|fault| field.blame(fault))?;
                    }
                    keeps = true;
                }
            }
            orders.extend(HouseOrder::of(procedure, book, &own)?);
        }
        let is_active = keeps || !orders.is_empty() || !book.houses().is_empty();
        Ok(Self { book: book.clone(), own, unit, battle, orders, is_active, answers: Answers::default() })
    }

    pub(super) fn procedure(&self, name: &str) -> Option<&Procedure> {
        self.book.ruleset().procedures.iter().find(|procedure| procedure.name == name)
    }

    pub(super) fn slots(&self, holder: Holder) -> &[FieldSpec] {
        if holder == Holder::Battle { &self.battle } else { &self.unit }
    }

    /// The inputs that may follow any order.
    pub(super) fn house_inputs(&self) -> impl Iterator<Item = &FieldSpec> {
        // A new procedure is rolled by a new order, which reads its own inputs, or else passes these to its caller.
        let procedures = self.book.ruleset().procedures.iter().filter(|it| it.added_by.is_none());
        procedures.flat_map(Procedure::input_fields).filter(|field| self.is_house_input(field))
    }

    pub(super) fn is_house_input(&self, field: &FieldSpec) -> bool {
        field.kept.as_ref().map_or(field.added_by.is_some(), |kept| self.holds(kept))
    }

    /// Whether something kept is the memory's, and not a field of the game's own.
    pub(super) fn holds(&self, kept: &Kept) -> bool {
        let slots = if kept.keeper == Keeper::Battle { &self.battle } else { &self.unit };
        slots.iter().any(|slot| slot.name == kept.name)
    }
}

/// Adds a value to those kept. Where several inputs share it, the strictest of their limits hold.
fn declare(slots: &mut Vec<FieldSpec>, name: &Name, input: &FieldSpec) -> Result<()> {
    let mut input = input.clone();
    input.default = input.starts.take().unwrap_or(input.default);
    let Some(slot) = slots.iter_mut().find(|slot| slot.name == *name) else {
        let mut slot = input.clone();
        slot.name = name.clone();
        slots.push(slot);
        return Ok(());
    };
    if slot.default != input.default {
        let (one, other) = (names::shorten(&slot.default.to_string()), names::shorten(&input.default.to_string()));
        let from = slot.added_by.as_ref().map(|house| format!(" in `{house}`")).unwrap_or_default();
        return Err(Diagnostic::new(format!(
            "`{name}` is kept, and starts at {other} here but at {one} elsewhere{from}"
        ))
        .hint("give it the same starting value wherever it is declared"));
    }
    match (&slot.kind, &input.kind) {
        (Kind::Whole(low, high), Kind::Whole(least, most)) => slot.kind = Kind::Whole(*low.max(least), *high.min(most)),
        (Kind::Number(low, high), Kind::Number(least, most)) => {
            slot.kind = Kind::Number(*low.max(least), *high.min(most))
        }
        (Kind::Text, Kind::Choice(_)) => slot.kind = input.kind.clone(),
        _ => {}
    }
    Ok(())
}
