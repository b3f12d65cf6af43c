//! The whole game, on its grid.
//!
//! Each rule is one `may_…` function of a [`Position`], which both the list of legal orders and the
//! refusal of an illegal one go through. All dice are thrown by the ruleset's procedures.

mod afterwards;
mod army;
mod bots;
mod command;
mod contact;
mod deployment;
mod event;
mod fields;
mod leeway;
mod map;
mod movement;
mod numbers;
mod order;
mod overrule;
mod position;
mod scenario;
mod shooting;
mod shorthand;
mod sorts;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod wording;

use std::sync::Arc;

use linstock_battle::action::{Condition, Status};
use linstock_battle::grid::Square;
use linstock_battle::house::{Holder, Memory, read_only};
use linstock_battle::layout::{Layout, Recruit};
use linstock_battle::scene::Scene;
use linstock_battle::search::{Staff, Weights};
use linstock_battle::{Adviser, Attack, Form, Game, Offer, Picture, Routine, Side, Stake, Verdict, Words};
use linstock_core::ordering::InOrder;
use linstock_core::yaml::Node;
use linstock_core::{Effort, FieldSpec, Name, OrderSpec, Result, Value};
use linstock_engine::{Rulebook, SeededDice, Situation};

use army::{Done, UnitId};
use event::{Deed, Event};
use order::Order;
pub(crate) use position::Position;
use position::{Phase, Question};

use crate::{fire, melee, rally};

/// A thing that the rules allow, or the rule against it. Bots meet many, so none is formatted.
type Allowed<T = ()> = Result<T, &'static str>;
type Umpire<'a> = linstock_battle::Umpire<'a, Position>;

const DEFENSIVE_FIRE: Routine = Routine::optional("defensive-fire");
const FOLLOW_UP: Routine = Routine::optional("follow-up");
const RETIRE: Routine = Routine::optional("retire");
const RALLY: Routine = Routine::optional("rally");
const DEPLOYMENT: Routine = Routine::required("deployment");

fn situation<'a>(
    book: &Rulebook,
    procedure: &str,
    inputs: impl IntoIterator<Item = (&'a str, Value)>,
) -> Result<Situation> {
    let mut situation = book.situation(procedure)?;
    for (input, value) in inputs {
        let is_taken = !book.houses().is_empty()
            && crate::SINCE_RELEASE.contains(&input)
            && situation.procedure().fields.iter().any(|field| field.name == input && field.added_by.is_some());
        if is_taken { situation.set(&format!("ruleset_{input}"), value) } else { situation.set(input, value) }?;
    }
    Ok(situation)
}

fn lose_steps(umpire: &mut Umpire<'_>, unit: UnitId, steps: i64) {
    if steps > 0 && !umpire.game().unit(unit).is_lost() {
        let now = umpire.game().unit(unit).confidence.down(steps);
        umpire.emit(Event::Unit(unit, Deed::Confidence(now)));
    }
}

impl Game for Position {
    type Order = Order;
    type Event = Event;
    type Notes = bots::Notes;

    const KEYS: &[&str] = scenario::KEYS;
    const WEIGHTS: &[(&str, f64)] = bots::marshal::WEIGHTS;

    fn set_up(file: &Node, book: &Rulebook) -> Result<Self> {
        scenario::read(file, book)
    }

    fn open(umpire: &mut Umpire<'_>) -> Result<()> {
        for unit in umpire.game().units.clone() {
            umpire.emit(Event::Unit(unit.id, Deed::Mustered(unit.factors)));
        }
        let first = umpire.game().setting.first.map_or_else(|| umpire.lot("Lots for who goes first"), Ok)?;
        umpire.emit(Event::GoesFirst(first));
        turn::settle(umpire)
    }

    fn layout(book: &Rulebook) -> Result<Layout> {
        scenario::layout(book)
    }

    fn lead_with(&mut self, side: Side) -> Result<()> {
        Arc::make_mut(&mut self.setting).first = Some(side);
        Ok(())
    }

    fn sides(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.setting.army(side).name.as_str())
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn phase(&self) -> &str {
        match (self.question, self.phase) {
            (Some(Question::FollowUp { .. }), _) => "follow up or stand",
            (Some(Question::Tie { .. }), _) => "retire or stand",
            (None, Phase::Deployment) => "deployment",
            (None, Phase::Movement) => "movement",
            (None, Phase::DefensiveFire) => "defensive fire",
            (None, Phase::Combat) => "combat",
            (None, Phase::Rally) => "rally",
            (None, Phase::Nightfall) => "nightfall",
        }
    }

    fn to_act(&self) -> Side {
        self.question.map_or(self.side, |question| self.unit(question.unit()).side)
    }

    fn result(&self) -> Option<Verdict> {
        self.ending.map(|ending| self.verdict(ending))
    }

    fn orders(&self, orders: &mut Vec<Order>) {
        self.list_orders(orders);
    }

    fn write(&self, order: &Order) -> String {
        self.words_for(*order)
    }

    fn read(&self, words: &mut Words) -> Result<Order> {
        self.order_in(words)
    }

    fn check(&self, order: &Order) -> Result<()> {
        self.check_order(*order)
    }

    fn carry_out(umpire: &mut Umpire<'_>, order: &Order) -> Result<()> {
        order::obey(umpire, *order).and_then(|()| turn::settle(umpire))
    }

    fn overrule(umpire: &mut Umpire<'_>, words: &mut Words) -> Result<()> {
        overrule::overrule(umpire, words).and_then(|()| Self::settle(umpire))
    }

    fn apply(&mut self, event: &Event) {
        self.happen(event);
    }

    fn tell(&self, event: &Event) -> Option<String> {
        self.sentence(event)
    }

    fn recount(&self, event: &Event) -> Option<String> {
        afterwards::recount(self, event)
    }

    fn carry_over(&self, unit: usize, recruit: &mut Recruit) -> Result<()> {
        afterwards::carry_over(self, &self.units[unit], recruit);
        Ok(())
    }

    fn attacks(&self, order: &Order, _: &Rulebook) -> Result<Vec<Attack>> {
        self.prospects(*order)
    }

    fn stakes(&self) -> Vec<Stake> {
        let (by_fire, in_melee) = ("steps inflicted by fire", "steps inflicted in melee");
        vec![
            Stake::won("shoot", fire::TARGET.steps_lost.name(), by_fire),
            Stake::won("bombard", fire::TARGET.steps_lost.name(), by_fire),
            Stake::won("melee", melee::B.unit.steps_lost.name(), in_melee),
            Stake::conceded("melee", melee::A.unit.steps_lost.name(), in_melee),
            Stake::won("rally", rally::RALLIED.name(), "rallies"),
        ]
    }

    fn forms(&self) -> Vec<Form> {
        self.forms_of_order()
    }

    fn units(&self) -> Vec<serde_json::Value> {
        self.units.iter().map(|unit| view::json(self, unit)).collect()
    }

    fn board(&self) -> Picture {
        view::text::board(self)
    }

    fn scene(&self) -> Scene {
        view::scene::scene(self)
    }

    fn offer(&self, order: &Order) -> Offer {
        view::scene::offer(self, *order)
    }

    fn general(&self, notes: &mut Self::Notes, adviser: &mut Adviser) -> Result<Order> {
        bots::general::choose(self, notes, adviser)
    }

    fn staff<'a>(
        &'a self,
        notes: &'a mut Self::Notes,
        weights: Weights<'_>,
        adviser: &mut Adviser,
    ) -> Result<Box<dyn Staff<Self> + 'a>> {
        bots::marshal::staff(self, notes, weights, adviser)
    }

    fn random(&self, dice: &mut SeededDice, spare: &mut Vec<Order>) -> Option<Order> {
        self.random_order(dice, spare)
    }

    fn routines(&self) -> &'static [Routine] {
        &[DEFENSIVE_FIRE, FOLLOW_UP, RETIRE, RALLY, DEPLOYMENT]
    }

    fn routine(&self) -> Option<Routine> {
        match (self.question, self.phase) {
            (Some(Question::FollowUp { .. }), _) => Some(FOLLOW_UP),
            (Some(Question::Tie { .. }), _) => Some(RETIRE),
            (None, Phase::DefensiveFire) => Some(DEFENSIVE_FIRE),
            (None, Phase::Rally) => Some(RALLY),
            (None, Phase::Deployment) => Some(DEPLOYMENT),
            (None, _) => None,
        }
    }

    fn memory(&self) -> Option<&Memory> {
        Some(&self.memory)
    }

    fn memory_mut(&mut self) -> Option<&mut Memory> {
        Some(&mut self.memory)
    }

    fn field(&self, holder: Holder, name: &str) -> Option<Value> {
        if let Holder::Unit(unit) = holder { self.field_of(self.units.get(unit)?, name) } else { None }
    }

    fn set_fields(umpire: &mut Umpire<'_>, holder: Holder, to: &[(Name, Value)]) -> Result<()> {
        match holder {
            Holder::Unit(unit) => fields::set(umpire, unit as UnitId, to),
            Holder::Battle => to.first().map_or(Ok(()), |(field, _)| Err(read_only(field))),
        }
    }

    fn stands(&self, unit: usize) -> bool {
        self.units[unit].is_on_table()
    }

    fn condition(&self, unit: usize) -> Condition {
        let unit = &self.units[unit];
        let status = match () {
            () if unit.is_lost() => Status::Lost,
            () if unit.in_reserve && !unit.deployed => Status::Waiting,
            () => Status::Fighting,
        };
        Condition::new(status, unit.confidence.steps_left(), unit.start.steps_left())
    }

    fn strength_noun(&self) -> &str {
        "steps"
    }

    fn read_unit(&self, words: &mut Words, fits: &dyn Fn(usize) -> bool) -> Result<usize> {
        self.unit_in(words, fits).map(usize::from)
    }

    fn settable(&self, holder: Holder) -> Vec<FieldSpec> {
        if holder == Holder::Battle { Vec::new() } else { self.fields_to_set() }
    }

    fn situation_for(&self, procedure: &str, unit: usize, target: Option<usize>) -> Option<Result<Situation>> {
        let (unit, target) = (&self.units[unit], target.map(|target| &self.units[target]));
        let (numbers, book) = (self.numbers(), self.memory.book());
        match procedure {
            "rally" => Some(self.bare_rally(unit)),
            "melee" | "fight" => Some(self.clash(unit, target?).situation(numbers, book)),
            _ => {
                let volley = self.volley(unit, target?, false);
                (volley.procedure() == procedure).then(|| volley.situation(numbers, book))
            }
        }
    }

    fn distance(&self, unit: usize, target: usize) -> Option<i64> {
        Some(self.units[unit].at.distance(self.units[target].at))
    }

    fn breaks_by_units(&self) -> bool {
        true
    }

    fn is_broken(&self, side: Side) -> bool {
        self.losses(side) >= self.break_point(side)
    }

    fn line_up(&self, units: &mut [usize]) {
        units.order_by_key(|unit| self.place_in_file(&self.units[*unit]));
    }

    fn bring_on(umpire: &mut Umpire<'_>, unit: usize, at: Option<Square>) -> Result<()> {
        deployment::bring_on(umpire, &{ umpire.game().units[unit] }, at)
    }

    fn take_off(umpire: &mut Umpire<'_>, unit: usize) -> Result<()> {
        if !umpire.game().units[unit].is_lost() {
            umpire.emit(Event::Unit(unit as UnitId, Deed::Withdrew));
        }
        Ok(())
    }

    fn recruit(&mut self, side: Side, unit: &Node) -> Result<()> {
        scenario::recruit(self, side, unit)
    }

    fn resume(umpire: &mut Umpire<'_>) -> Result<()> {
        turn::resume(umpire)
    }

    fn may_obey(&self, unit: usize, order: &OrderSpec) -> Allowed {
        match (order.takes, self.units[unit].done) {
            (Some(Effort::Attack), Done { fought: true, .. }) => Err("a unit shoots or attacks once a turn"),
            (Some(Effort::Move), Done { spent: 1.., .. }) => {
                Err("it takes the whole of a move, and the unit has moved")
            }
            _ => Ok(()),
        }
    }

    fn spend(umpire: &mut Umpire<'_>, unit: usize, order: &OrderSpec) {
        if let Some(effort) = order.takes {
            umpire.emit(Event::Unit(unit as UnitId, if effort == Effort::Move { Deed::Halted } else { Deed::Fought }));
        }
    }

    fn settle(umpire: &mut Umpire<'_>) -> Result<()> {
        leeway::review(umpire).and_then(|()| turn::settle(umpire))
    }
}
