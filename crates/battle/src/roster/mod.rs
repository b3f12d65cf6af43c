//! The umpire's roster: the bookkeeping of a game that is played with miniatures.
//!
//! One roster serves every ruleset. A YAML [`description`] says what to remember of a unit, how its
//! record fills in a procedure's inputs, and what the outputs do to it.

mod afterwards;
mod books;
mod candidates;
mod description;
mod event;
mod formula;
mod general;
mod marshal;
mod muster;
mod orders;
mod scene;
mod telling;
mod view;

use std::sync::Arc;

use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, Effort, FieldSpec, Name, OrderSpec, Result, Source, Value};
use linstock_engine::{Rulebook, SeededDice, Situation};

use crate::action::{Condition, Status};
use crate::grid::Square;
use crate::house::{Holder, Memory, is_offered, read_only, within};
use crate::layout::{Layout, Recruit};
use crate::scene::Scene;
use crate::search::{Staff, Weights};
use crate::{Adviser, Attack, Form, Game, Offer, Picture, Side, Stake, Umpire, Verdict, Words};
use candidates::Fitness;
use description::{Deed, Description};
use event::Event;
use muster::Muster;
use orders::{Act, Order};

/// A roster's turns have only this phase.
const PHASE: &str = "orders";

#[derive(Debug, Clone)]
pub(crate) struct Roster {
    muster: Arc<Muster>,
    units: Vec<Unit>,
    turn: u32,
    side: Side,
    /// Who goes first in each turn. Only a forecast has the second side do so.
    first: Side,
    time_is_up: bool,
    ending: Option<Verdict>,
    memory: Memory,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Unit {
    /// A value for each field of the description. Each order copies the position, and changes few of these.
    record: Arc<[Value]>,
    /// Whether it has made an attack this turn, while each side was to act.
    acted: [bool; 2],
    /// Whether it has yet to arrive.
    is_waiting: bool,
    fitness: Fitness,
}

impl Unit {
    fn new(muster: &Muster, memory: &Memory, unit: usize) -> Self {
        Self {
            record: muster.units[unit].record[..].into(),
            acted: [false; 2],
            is_waiting: memory.action().is_held_back(unit),
            fitness: Fitness::default(),
        }
    }

    fn has_acted(&self) -> bool {
        self.acted != [false; 2]
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        let Self { muster: _, first: _, units, turn, side, time_is_up, ending, memory } = self;
        (units, turn, side, time_is_up, ending, memory)
            == (&other.units, &other.turn, &other.side, &other.time_is_up, &other.ending, &other.memory)
    }
}

impl Roster {
    /// Sets up under a ruleset's own description, unless the scenario brings one.
    pub(crate) fn described(scenario: &Node, book: &Rulebook, description: &str) -> Result<Self> {
        if scenario.get("roster").is_some() {
            return Self::set_up(scenario, book);
        }
        Self::mustered(scenario, book, &yaml::parse(&Self::bundled(book, description))?)
    }

    pub(crate) fn bundled(book: &Rulebook, description: &str) -> Source {
        Source::new(&format!("{}/roster.yaml", book.ruleset().id), description)
    }

    pub(crate) fn laid_out(description: &Source, book: &Rulebook) -> Result<Layout> {
        Ok(Description::read(&yaml::parse(description)?, book)?.layout())
    }

    fn mustered(scenario: &Node, book: &Rulebook, description: &Node) -> Result<Self> {
        let (muster, memory) = Muster::read(scenario, Description::read(description, book)?, book)?;
        let units = (0..muster.units.len()).map(|unit| Unit::new(&muster, &memory, unit)).collect();
        Ok(Self {
            muster: Arc::new(muster),
            memory,
            units,
            turn: 1,
            side: Side::First,
            first: Side::First,
            time_is_up: false,
            ending: None,
        })
    }

    fn strength(&self, unit: usize) -> i64 {
        self.muster.strength_in(&self.units[unit].record)
    }

    fn attack(&self, deed: &Deed, act: &Act) -> Result<Option<Attack>> {
        Ok(self.situation(deed, act)?.map(|situation| Attack::new(self.title(deed, act, Some(&situation)), situation)))
    }
}

impl Game for Roster {
    type Order = Order;
    type Event = Event;
    type Notes = general::Notes;

    const KEYS: &[&str] = &["turns", "sides", "roster"];

    fn set_up(scenario: &Node, book: &Rulebook) -> Result<Self> {
        if let (None, Some(own)) = (scenario.get("roster"), &book.ruleset().roster) {
            return Self::mustered(scenario, book, &yaml::parse(own)?);
        }
        let lacking = format!(
            "{} has no game or roster of its own, so describe one under `roster`, or in a roster.yaml in its folder",
            book.ruleset().id
        );
        Self::mustered(scenario, book, scenario.require("roster").map_err(|fault| fault.hint(lacking))?)
    }

    fn layout(book: &Rulebook) -> Result<Layout> {
        let lacking = || {
            Diagnostic::new(format!("{} has no roster to say what its units are made of", book.ruleset().id))
                .hint("describe one in a roster.yaml in its folder; `linstock new script NAME` writes an example")
        };
        Self::laid_out(book.ruleset().roster.as_ref().ok_or_else(lacking)?, book)
    }

    fn open(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        books::tidy(umpire, [&[], &[]])?;
        umpire.reinforce().and_then(|()| books::judge(umpire))
    }

    fn lead_with(&mut self, side: Side) -> Result<()> {
        (self.first, self.side) = (side, side);
        Ok(())
    }

    fn sides(&self) -> [&str; 2] {
        [&self.muster.sides[0], &self.muster.sides[1]]
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn phase(&self) -> &str {
        PHASE
    }

    fn to_act(&self) -> Side {
        self.side
    }

    fn result(&self) -> Option<Verdict> {
        self.ending.clone()
    }

    fn orders(&self, orders: &mut Vec<Order>) {
        orders.extend(self.candidates().all().filter(|act| is_offered(self.check_act(act))).map(Order::Act));
        orders.push(Order::End);
    }

    fn orders_for(&self, unit: Option<usize>, target: Option<usize>) -> Option<Vec<Order>> {
        Some(unit.map_or_else(Vec::new, |unit| self.acts_of(unit, target).into_iter().map(Order::Act).collect()))
    }

    fn write(&self, order: &Order) -> String {
        self.write_order(order)
    }

    fn read(&self, words: &mut Words) -> Result<Order> {
        self.read_order(words)
    }

    fn check(&self, order: &Order) -> Result<()> {
        match order {
            Order::Act(act) => self.check_act(act),
            Order::End => Ok(()),
        }
    }

    fn carry_out(umpire: &mut Umpire<'_, Self>, order: &Order) -> Result<()> {
        match order {
            Order::Act(act) => {
                let muster = Arc::clone(&umpire.game().muster);
                let deed = &muster.description.orders[umpire.game().deed_at(act)?].1;
                if let Some(warning) = umpire.game().second_attack(deed, act).filter(|_| umpire.is_telling()) {
                    umpire.warn(warning);
                }
                books::perform(umpire, deed, act)?;
                if !deed.stakes.is_empty() {
                    umpire.emit(Event::Acted { unit: act.unit });
                }
            }
            Order::End => books::end(umpire)?,
        }
        books::judge(umpire)
    }

    fn overrule(umpire: &mut Umpire<'_, Self>, words: &mut Words) -> Result<()> {
        let roster = umpire.game();
        match words.keyword("override", ["remove", "set", "note"])? {
            0 => roster.read_unit(words, &|unit| roster.stands(unit)).and_then(|unit| books::remove(umpire, unit)),
            _ => words.word("note").map(drop),
        }
        .and_then(|()| books::judge(umpire))
    }

    fn apply(&mut self, event: &Event) {
        self.make_so(event);
    }

    fn tell(&self, event: &Event) -> Option<String> {
        self.narrate(event)
    }

    fn recount(&self, event: &Event) -> Option<String> {
        self.for_a_reader(event)
    }

    fn carry_over(&self, unit: usize, recruit: &mut Recruit) -> Result<()> {
        self.write_record(unit, recruit);
        Ok(())
    }

    fn attacks(&self, order: &Order, _: &Rulebook) -> Result<Vec<Attack>> {
        let mut attacks = Vec::new();
        match order {
            Order::Act(act) => attacks.extend(self.attack(self.deed(act)?, act)?),
            Order::End if self.side != self.first => {
                for deed in &self.muster.description.turn_ends {
                    for act in (0..self.units.len()).map(Act::alone) {
                        if !self.units[act.unit].is_waiting && self.unmet(deed, act.pair())?.is_none() {
                            attacks.extend(self.attack(deed, &act)?);
                        }
                    }
                }
            }
            Order::End => {}
        }
        Ok(attacks)
    }

    fn stakes(&self) -> Vec<Stake> {
        let (description, mut stakes) = (&self.muster.description, Vec::new());
        let deeds = description.orders.iter().map(|(_, deed)| deed).chain(&description.turn_ends);
        for stake in deeds.flat_map(|deed| &deed.stakes) {
            stakes.extend((!stakes.contains(stake)).then(|| stake.clone()));
        }
        stakes
    }

    fn forms(&self) -> Vec<Form> {
        let description = &self.muster.description;
        let orders = description.orders.iter().map(|(phrase, deed)| match &phrase.link {
            Some(link) => Form::new(format!("{} UNIT {link} TARGET", phrase.verb), &deed.about),
            None => Form::new(format!("{} UNIT", phrase.verb), &deed.about),
        });
        let settable: Vec<&str> = description.settable.iter().map(|slot| &*description.record[*slot].name).collect();
        let set = (!settable.is_empty())
            .then(|| Form::new("set UNIT NAME=VALUE", format!("Note its {}", settable.join(", "))));
        let turn_ends: String = description.turn_ends.iter().map(|deed| format!(". {}", deed.about)).collect();
        let own = [
            Form::new("end", format!("Hand over; the turn ends when both sides have done so{turn_ends}")),
            Form::new("umpire set UNIT NAME=VALUE", "Change anything in a unit's record"),
            Form::new("umpire remove UNIT", "Take a unit out of the battle"),
        ];
        orders.chain(set).chain(own).collect()
    }

    fn units(&self) -> Vec<serde_json::Value> {
        self.units_as_json()
    }

    fn board(&self) -> Picture {
        self.as_text()
    }

    fn scene(&self) -> Scene {
        self.as_scene()
    }

    fn offer(&self, order: &Order) -> Offer {
        self.as_offer(order)
    }

    fn general(&self, notes: &mut Self::Notes, adviser: &mut Adviser) -> Result<Order> {
        self.best_order(notes, adviser)
    }

    fn staff<'a>(
        &'a self,
        notes: &'a mut Self::Notes,
        _: Weights<'_>,
        adviser: &mut Adviser,
    ) -> Result<Box<dyn Staff<Self> + 'a>> {
        marshal::staff(self, notes, adviser)
    }

    fn memory(&self) -> Option<&Memory> {
        Some(&self.memory)
    }

    fn memory_mut(&mut self) -> Option<&mut Memory> {
        Some(&mut self.memory)
    }

    fn situation_for(&self, procedure: &str, unit: usize, target: Option<usize>) -> Option<Result<Situation>> {
        self.as_ordered(procedure, unit, target)
    }

    fn field(&self, holder: Holder, name: &str) -> Option<Value> {
        let Holder::Unit(unit) = holder else { return None };
        Some(self.units[unit].record[self.muster.description.slot(name).ok()?].clone())
    }

    fn set_fields(umpire: &mut Umpire<'_, Self>, holder: Holder, to: &[(Name, Value)]) -> Result<()> {
        let description = &umpire.game().muster.description;
        let Holder::Unit(unit) = holder else { return to.iter().try_for_each(|(name, _)| Err(read_only(name))) };
        let settings = to.iter().map(|(name, value)| {
            let slot = description.slot(name)?;
            Ok((slot, within(&description.record[slot].kind, value.clone()).map_err(|fault| fault.about(name))?))
        });
        books::set(umpire, unit, &settings.collect::<Result<Vec<_>>>()?)
    }

    fn settable(&self, holder: Holder) -> Vec<FieldSpec> {
        if holder == Holder::Battle { Vec::new() } else { self.fields_to_set() }
    }

    fn stands(&self, unit: usize) -> bool {
        self.strength(unit) > 0 && !self.units[unit].is_waiting
    }

    fn condition(&self, unit: usize) -> Condition {
        let status = match self.strength(unit) {
            ..=0 => Status::Lost,
            _ if self.units[unit].is_waiting => Status::Waiting,
            _ => Status::Fighting,
        };
        Condition::new(status, self.strength(unit), self.muster.strength_in(&self.muster.units[unit].record))
    }

    fn strength_noun(&self) -> &str {
        &self.muster.description.record[self.muster.description.strength].name
    }

    fn is_broken(&self, side: Side) -> bool {
        let (now, full) = self.army(side);
        100 * (full - now) >= self.breaks_at(side) * full
    }

    fn bring_on(umpire: &mut Umpire<'_, Self>, unit: usize, _: Option<Square>) -> Result<()> {
        umpire.emit(Event::Arrived { unit });
        Ok(())
    }

    fn take_off(umpire: &mut Umpire<'_, Self>, unit: usize) -> Result<()> {
        books::remove(umpire, unit)
    }

    fn recruit(&mut self, side: Side, unit: &Node) -> Result<()> {
        Arc::make_mut(&mut self.muster).recruit(side, unit, &mut self.memory)?;
        self.units.push(Unit::new(&self.muster, &self.memory, self.units.len()));
        Ok(())
    }

    fn resume(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        books::resume(umpire)
    }

    fn may_obey(&self, unit: usize, order: &OrderSpec) -> Result<(), &'static str> {
        let is_spent = order.takes == Some(Effort::Attack) && self.units[unit].has_acted();
        if is_spent { Err("it has attacked this turn") } else { Ok(()) }
    }

    fn spend(umpire: &mut Umpire<'_, Self>, unit: usize, order: &OrderSpec) {
        if order.takes == Some(Effort::Attack) {
            umpire.emit(Event::Acted { unit });
        }
    }

    fn settle(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        books::judge(umpire)
    }

    /// Checking an order costs a trial roll, so only the one drawn is checked.
    fn random(&self, dice: &mut SeededDice, _: &mut Vec<Order>) -> Option<Order> {
        Some(self.candidates().draw(dice, |act| is_offered(self.check_act(act))).map_or(Order::End, Order::Act))
    }
}
