//! What units and the battle remember for house rules, and the events that change it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, FieldSpec, Kept, Name, Procedure, Result, Value, names};
use linstock_engine::Rulebook;
use linstock_report::json;
use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::plan::{Own, Plan};
use super::{Holder, Parties};
use crate::action::{ARRIVES, Action, BRIGADE, Squares};
use crate::words::spoken;
use crate::{Faults, Side, Verdict};

/// The part of a position that this crate keeps: what house rules remember, and the [`Action`]. See
/// [the module](super) for its use.
#[derive(Debug, Clone)]
pub struct Memory {
    pub(super) plan: Arc<Plan>,
    /// The name and side of each unit.
    pub(crate) muster: Arc<Vec<(Name, Side)>>,
    action: Arc<Action>,
    pub(super) state: State,
    /// The inputs typed after the order in hand, and who gave it.
    pub(super) typed: Option<Arc<(Side, Vec<Typed>)>>,
    pub(crate) effects: Effects,
    pub(crate) units: UnitsAsRead,
}

/// The battle's field `units`, which serves every question until the next event.
#[derive(Debug, Default)]
pub(crate) struct UnitsAsRead(pub(crate) OnceLock<Value>);

/// A position is copied to be changed, so a copy reads them afresh.
impl Clone for UnitsAsRead {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct State {
    /// The battle's values, and then each unit's.
    values: Vec<Value>,
    /// The turn, unit and verb of each new order given in the latest turn that had any.
    given: Vec<(u32, usize, Name)>,
    pub(super) is_time_up: bool,
    pub(super) judged: Judged,
}

/// What came of the last asking of `victory`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Judged {
    /// Whether the game's own rules had ended the battle, and their winner.
    pub(super) own: (bool, Option<Side>),
    /// Whether house rules said otherwise, and what.
    pub(super) is_overruled: bool,
    pub(super) verdict: Option<Verdict>,
}

/// An input typed after an order.
#[derive(Debug)]
pub(super) struct Typed {
    pub(super) input: Name,
    pub(super) text: Name,
    pub(super) is_used: AtomicBool,
}

/// Saves hold these by name, under the key [`Event::KEY`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    Kept { by: Holder, to: Vec<(Name, Value)> },
    Given { turn: u32, unit: usize, verb: Name },
    TimeUp,
    Judged(Judged),
}

impl Event {
    pub(crate) const KEY: &str = "house";
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.action == other.action
    }
}

impl Eq for Memory {}

impl Memory {
    /// A memory for the rules in force, with no units yet.
    pub fn new(book: &Rulebook, own: Own) -> Result<Self> {
        let plan = Arc::new(Plan::new(book, own)?);
        let state = State { values: plan.battle.iter().map(|slot| slot.default.clone()).collect(), ..State::default() };
        Ok(Self {
            plan,
            muster: Arc::default(),
            action: Arc::default(),
            state,
            typed: None,
            effects: Effects::default(),
            units: UnitsAsRead::default(),
        })
    }

    /// The rules in force.
    pub fn book(&self) -> &Rulebook {
        &self.plan.book
    }

    /// Whether any house rule, kept input or new order is in force.
    pub fn is_active(&self) -> bool {
        self.plan.is_active
    }

    pub(crate) fn is_a_roster(&self) -> bool {
        self.plan.own.is_roster
    }

    /// The keys that a unit may have in a scenario, besides the game's own.
    pub fn unit_keys(&self) -> Vec<&str> {
        let ours = [BRIGADE, ARRIVES].into_iter().filter(|key| self.is_the_actions(key));
        let ours = ours.filter(|key| self.plan.unit.iter().all(|slot| slot.name != *key));
        self.plan.unit.iter().map(|slot| slot.name.as_str()).chain(ours).collect()
    }

    /// Whether a key of a unit is the action's, which it is not if the rules have a field of that name. But a house rule
    /// that keeps a `brigade` only reads it too.
    fn is_the_actions(&self, key: &str) -> bool {
        let is_kept = || self.plan.unit.iter().any(|slot| slot.name == key);
        (key == BRIGADE || (self.action.takes_reinforcements() && !is_kept()))
            && self.plan.own.unit.iter().all(|name| name != key)
    }

    /// Reads a scenario's keys for the [action](crate::action). `turns` is the scenario's last turn, unless
    /// that is at fault, and a game with no `board` has objectives that are taken by an order.
    pub fn read_action(&mut self, file: &Node, turns: Option<u32>, board: Option<Squares<'_>>, faults: &mut Faults) {
        self.action = Arc::new(Action::read(file, turns, board, faults));
    }

    /// Adds the next unit, with those of [`Memory::unit_keys`] that its map in the scenario has, and gives its number.
    pub fn enlist(&mut self, name: &str, side: Side, map: &Node, faults: &mut Faults) -> usize {
        Arc::make_mut(&mut self.muster).push((name.into(), side));
        let [brigade, arrives] = [BRIGADE, ARRIVES].map(|key| map.get(key).filter(|_| self.is_the_actions(key)));
        self.action_mut().enlist(side, map, brigade, arrives, faults);
        self.state.values.extend(self.plan.unit.iter().map(|slot| first_value(slot, map, faults)));
        self.muster.len() - 1
    }

    /// Its brigades, reinforcements, objectives and terms.
    pub fn action(&self) -> &Action {
        &self.action
    }

    pub(crate) fn action_mut(&mut self) -> &mut Action {
        self.units.0.take();
        Arc::make_mut(&mut self.action)
    }

    /// Gives an objective to a side, for a game whose older saves hold an event of its own for that.
    pub fn hand_over(&mut self, objective: usize, to: Side) {
        self.action_mut().hand_over(objective, Some(to));
    }

    /// Whether house rules' last word on the battle differs from the game's own.
    pub(crate) fn is_overruled(&self) -> bool {
        self.state.judged.is_overruled
    }

    pub(crate) fn forget_the_ending(&mut self) {
        (self.state.is_time_up, self.state.judged) = Default::default();
    }

    /// Reads a scenario's `battle:`.
    pub(crate) fn read_battle(&mut self, map: &Node, faults: &mut Faults) {
        let keys: Vec<&str> = self.plan.battle.iter().map(|slot| slot.name.as_str()).collect();
        faults.at(map, || if keys.is_empty() { Err(nothing_kept()) } else { map.only(&keys) });
        for (slot, value) in self.plan.battle.iter().zip(&mut self.state.values) {
            *value = first_value(slot, map, faults);
        }
    }

    /// What a unit or the battle remembers, in words such as `flints 3, dug in`. It may be empty.
    pub fn describe(&self, holder: Holder) -> String {
        let each = self
            .shown(holder)
            .map(|(name, value)| name.replace('_', " ") + &value.map(|it| format!(" {it}")).unwrap_or_default());
        each.collect::<Vec<_>>().join(", ")
    }

    /// The ending that house rules gave in place of the game's own, for a game whose events hold no text.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.state.judged.verdict.as_ref()
    }

    pub(crate) fn json(&self, holder: Holder) -> serde_json::Map<String, serde_json::Value> {
        self.values(holder).map(|(slot, value)| (slot.name.to_string(), json::value(value))).collect()
    }

    /// The same as [`Memory::describe`] in the words of a `set`: `flints=3 dug_in`.
    pub(crate) fn settings(&self, holder: Holder) -> impl Iterator<Item = String> {
        self.shown(holder)
            .map(|(name, value)| value.map_or_else(|| name.to_string(), |value| format!("{name}={value}")))
    }

    /// Each value worth showing. A flag that is up needs only its name.
    fn shown(&self, holder: Holder) -> impl Iterator<Item = (&Name, Option<String>)> {
        self.values(holder).filter_map(|(slot, value)| match value {
            Value::Flag(true) => Some((&slot.name, None)),
            Value::Flag(false) if slot.default == *value => None,
            _ => Some((&slot.name, Some(spoken(value)))),
        })
    }

    pub(crate) fn holds(&self, kept: &Kept) -> bool {
        self.plan.holds(kept)
    }

    fn start(&self, holder: Holder) -> usize {
        match holder {
            Holder::Battle => 0,
            Holder::Unit(unit) => unit.saturating_mul(self.plan.unit.len()).saturating_add(self.plan.battle.len()),
        }
    }

    pub(crate) fn values(&self, holder: Holder) -> impl Iterator<Item = (&FieldSpec, &Value)> {
        self.plan.slots(holder).iter().zip(self.state.values.iter().skip(self.start(holder)))
    }

    pub(super) fn get(&self, holder: Holder, name: &str) -> Option<(&FieldSpec, &Value)> {
        self.values(holder).find(|(slot, _)| slot.name == name)
    }

    pub(crate) fn name(&self, unit: usize) -> &str {
        self.muster.get(unit).map_or("", |(name, _)| name)
    }

    pub(crate) fn side(&self, unit: usize) -> Side {
        self.muster.get(unit).map_or(Side::First, |(_, side)| *side)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.muster.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn times_given(&self, turn: u32, unit: usize, verb: &str) -> usize {
        self.state.given.iter().filter(|given| (given.0, given.1, &*given.2) == (turn, unit, verb)).count()
    }

    /// The typed inputs that a procedure takes. They describe the order's own attack, and not a reply to it.
    pub(super) fn typed_for(&self, procedure: &Procedure, parties: Parties) -> Vec<(Name, Name)> {
        let Some((side, typed)) = self.typed.as_deref() else { return Vec::new() };
        if parties.target.and(parties.unit).is_some_and(|unit| self.side(unit) != *side) {
            return Vec::new();
        }
        let takes = |typed: &&Typed| {
            let is_it = |name: &str| name == typed.input || name.strip_prefix("a_") == Some(&typed.input);
            procedure.input_fields().any(|field| is_it(&field.name) && self.plan.is_house_input(field))
        };
        let taken = typed.iter().filter(takes).inspect(|typed| typed.is_used.store(true, Relaxed));
        taken.map(|typed| (typed.input.clone(), typed.text.clone())).collect()
    }

    /// A damaged save may name units or values that are not there, and they are passed over.
    pub(crate) fn apply(&mut self, event: &Event) {
        self.units.0.take();
        match event {
            Event::Kept { by, to } => {
                let start = self.start(*by);
                for (slot, value) in self.plan.slots(*by).iter().zip(self.state.values.iter_mut().skip(start)) {
                    to.iter().filter(|(name, _)| *name == slot.name).for_each(|(_, to)| value.clone_from(to));
                }
            }
            Event::Given { turn, unit, verb } => {
                self.state.given.retain(|given| given.0 == *turn);
                self.state.given.push((*turn, *unit, verb.clone()));
            }
            Event::TimeUp => self.state.is_time_up = true,
            Event::Judged(judged) => self.state.judged.clone_from(judged),
        }
    }

    pub(super) fn tell(&self, event: &Event) -> Option<String> {
        let Event::Kept { by, to } = event else { return None };
        let changes = to.iter().filter_map(|(name, to)| {
            let [from, to] = [self.get(*by, name)?.1, to].map(|value| names::shorten(&spoken(value)));
            Some(format!("{} {from} → {to}", name.replace('_', " ")))
        });
        let who = if let Holder::Unit(unit) = by { self.name(*unit) } else { "The battle" };
        Some(format!("{who}: {}.", changes.collect::<Vec<_>>().join(", ")))
    }
}

pub(crate) fn nothing_kept() -> Diagnostic {
    Diagnostic::new("no rule in force keeps anything for the battle").hint("give the house rule with --house")
}

fn first_value(slot: &FieldSpec, map: &Node, faults: &mut Faults) -> Value {
    let read = |node: &Node| faults.at(node, || node.value(&slot.kind).map_err(|fault| fault.about(&slot.name)));
    map.get(&slot.name).and_then(read).unwrap_or_else(|| slot.default.clone())
}
