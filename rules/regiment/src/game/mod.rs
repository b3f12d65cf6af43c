//! The game: a staff with too few orders, and armies of cards on a grid.

mod afterwards;
mod area;
mod attack;
mod board;
mod bots;
mod charts;
mod event;
mod fields;
mod ground;
mod layout;
mod legal;
mod mapmaker;
mod marks;
mod order;
mod overrule;
mod scenario;
mod scene;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod turn;
mod unit;
mod victory;

use std::collections::BTreeMap;
use std::sync::Arc;

use linstock_battle::action::{Condition, Status};
use linstock_battle::grid::Square;
use linstock_battle::house::{Holder, Memory};
use linstock_battle::layout::{Layout, Recruit};
use linstock_battle::scene::Scene;
use linstock_battle::search::{Staff, Weights};
use linstock_battle::{Adviser, Attack, Form, Game, Offer, Picture, Routine, Side, Stake, Umpire, Verdict, Words};
use linstock_core::yaml::Node;
use linstock_core::{FieldSpec, Name, OrderSpec, Result, Value, choices};
use linstock_engine::{Rulebook, Situation};
use serde::{Deserialize, Serialize};

use event::{Change, Event};
use order::Order;
use scenario::Setup;
use survey::Survey;
use unit::{Card, Unit};

choices! {
    /// The phases of a side's turn. Players choose in orders, combat and advance.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum Phase {
        Orders = "orders",
        Formation = "formation",
        Move = "move",
        Combat = "combat",
        Resolution = "resolution",
        Advance = "advance",
        Discipline = "discipline",
    }
}

/// Whether to advance into the square that an enemy has left.
const FOLLOW_UP: Routine = Routine::optional("follow-up");

/// A position.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Regiment {
    setup: Arc<Setup>,
    /// In the order of the set-up's cards.
    units: Vec<Unit>,
    /// What house rules have answered about each unit's movement, where they have.
    surveys: BTreeMap<usize, Survey>,
    turn: u32,
    side: Side,
    phase: Phase,
    orders_left: u32,
    /// The units given an order this turn, in the order of issue.
    issued: Vec<usize>,
    verdict: Option<Verdict>,
    memory: Memory,
}

impl Regiment {
    fn card(&self, unit: usize) -> &Card {
        &self.setup.cards[unit]
    }

    fn name(&self, unit: usize) -> &str {
        &self.card(unit).name
    }

    fn formation_name(&self, unit: usize) -> &Name {
        self.setup.formation(self.units[unit].formation).name()
    }

    fn side_name(&self, side: Side) -> &str {
        &self.setup.armies[side.index()].name
    }

    fn on_board(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.is_on_board())
    }

    /// A side's units on the board.
    fn army(&self, side: Side) -> impl Iterator<Item = (usize, &Unit)> {
        self.on_board().filter(move |(unit, _)| self.card(*unit).side == side)
    }

    fn unit_at(&self, square: Square) -> Option<usize> {
        self.on_board().find(|(_, unit)| unit.at == square).map(|(unit, _)| unit)
    }

    fn enemies_beside(&self, unit: usize) -> impl Iterator<Item = &Unit> {
        let enemies = self.army(self.card(unit).side.enemy()).map(|(_, enemy)| enemy);
        enemies.filter(move |enemy| enemy.at.distance(self.units[unit].at) == 1)
    }
}

impl Game for Regiment {
    type Order = Order;
    type Event = Event;
    type Notes = bots::Notes;

    const KEYS: &[&str] = scenario::KEYS;
    const WEIGHTS: &[(&str, f64)] = bots::marshal::WEIGHTS;

    fn set_up(scenario: &Node, book: &Rulebook) -> Result<Self> {
        scenario::read(scenario, book)
    }

    fn open(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        turn::open(umpire)
    }

    fn layout(book: &Rulebook) -> Result<Layout> {
        layout::of(book)
    }

    fn lead_with(&mut self, side: Side) -> Result<()> {
        (Arc::make_mut(&mut self.setup).first, self.side) = (side, side);
        Ok(())
    }

    fn sides(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.side_name(side))
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn phase(&self) -> &str {
        self.phase.name()
    }

    fn to_act(&self) -> Side {
        self.side
    }

    fn result(&self) -> Option<Verdict> {
        self.verdict.clone()
    }

    fn orders(&self, orders: &mut Vec<Order>) {
        self.list_orders(orders);
    }

    fn write(&self, order: &Order) -> String {
        self.write_order(*order)
    }

    fn read(&self, words: &mut Words) -> Result<Order> {
        self.read_order(words)
    }

    fn check(&self, order: &Order) -> Result<()> {
        self.check_order(*order)
    }

    fn carry_out(umpire: &mut Umpire<'_, Self>, order: &Order) -> Result<()> {
        turn::carry_out(umpire, *order)
    }

    fn overrule(umpire: &mut Umpire<'_, Self>, words: &mut Words) -> Result<()> {
        overrule::carry_out(umpire, words)?;
        Self::settle(umpire)
    }

    fn apply(&mut self, event: &Event) {
        self.apply_event(event);
    }

    fn tell(&self, event: &Event) -> Option<String> {
        self.tell_event(event)
    }

    fn recount(&self, event: &Event) -> Option<String> {
        afterwards::recount(self, event)
    }

    fn carry_over(&self, unit: usize, recruit: &mut Recruit) -> Result<()> {
        afterwards::carry_over(self, unit, recruit);
        Ok(())
    }

    fn attacks(&self, order: &Order, book: &Rulebook) -> Result<Vec<Attack>> {
        let Order::Attack(blow, unit, target) = *order else { return Ok(Vec::new()) };
        self.rolls_of(self.bouts(blow, unit, target), book)
    }

    fn stakes(&self) -> Vec<Stake> {
        let inflicted = ["volley", "bombard", "charge"].map(|it| Stake::won(it, "casualties", "casualties inflicted"));
        let others = [
            Stake::conceded("charge", "own_casualties", "casualties inflicted"),
            Stake::won("discipline", "recovers", "discipline checks passed"),
        ];
        inflicted.into_iter().chain(others).collect()
    }

    fn forms(&self) -> Vec<Form> {
        order::forms(&self.setup).into_iter().chain(overrule::forms()).collect()
    }

    fn units(&self) -> Vec<serde_json::Value> {
        (0..self.units.len()).map(|unit| self.json(unit)).collect()
    }

    fn board(&self) -> Picture {
        board::picture(self)
    }

    fn scene(&self) -> Scene {
        scene::scene(self)
    }

    fn offer(&self, order: &Order) -> Offer {
        scene::offer(self, *order)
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

    fn routines(&self) -> &'static [Routine] {
        &[FOLLOW_UP]
    }

    fn routine(&self) -> Option<Routine> {
        (self.phase == Phase::Advance).then_some(FOLLOW_UP)
    }

    fn memory(&self) -> Option<&Memory> {
        Some(&self.memory)
    }

    fn memory_mut(&mut self) -> Option<&mut Memory> {
        Some(&mut self.memory)
    }

    fn field(&self, holder: Holder, name: &str) -> Option<Value> {
        self.read_field(holder, name)
    }

    fn set_fields(umpire: &mut Umpire<'_, Self>, holder: Holder, to: &[(Name, Value)]) -> Result<()> {
        fields::set(umpire, holder, to)
    }

    fn stands(&self, unit: usize) -> bool {
        self.units[unit].is_on_board()
    }

    fn condition(&self, unit: usize) -> Condition {
        let status = match &self.units[unit] {
            it if it.is_lost() => Status::Lost,
            it if it.is_waiting => Status::Waiting,
            _ => Status::Fighting,
        };
        Condition::new(status, self.units[unit].men, self.card(unit).men)
    }

    fn strength_noun(&self) -> &str {
        "men"
    }

    fn read_unit(&self, words: &mut Words, fits: &dyn Fn(usize) -> bool) -> Result<usize> {
        self.unit_named(words, fits)
    }

    fn settable(&self, holder: Holder) -> Vec<FieldSpec> {
        self.fields_to_set(holder)
    }

    fn situation_for(&self, procedure: &str, unit: usize, target: Option<usize>) -> Option<Result<Situation>> {
        self.as_it_stands(procedure, unit, target)
    }

    fn distance(&self, unit: usize, target: usize) -> Option<i64> {
        Some(self.units[unit].at.distance(self.units[target].at))
    }

    fn is_broken(&self, side: Side) -> bool {
        self.percent_lost(side) >= self.break_point(side)
    }

    fn bring_on(umpire: &mut Umpire<'_, Self>, unit: usize, at: Option<Square>) -> Result<()> {
        turn::bring_on(umpire, unit, at)
    }

    fn take_off(umpire: &mut Umpire<'_, Self>, unit: usize) -> Result<()> {
        if umpire.game().stands(unit) {
            umpire.emit(Event::Unit(unit, Change::Withdrew));
        }
        Ok(())
    }

    fn recruit(&mut self, side: Side, unit: &Node) -> Result<()> {
        scenario::recruit(self, side, unit)
    }

    fn resume(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        turn::resume(umpire)
    }

    fn may_obey(&self, unit: usize, order: &OrderSpec) -> Result<(), &'static str> {
        order.takes.map_or(Ok(()), |effort| self.may_spend(unit, effort))
    }

    fn spend(umpire: &mut Umpire<'_, Self>, unit: usize, order: &OrderSpec) {
        order.takes.into_iter().for_each(|effort| turn::spend(umpire, unit, effort));
    }

    fn settle(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        victory::judge(umpire, false)?;
        survey::review(umpire)
    }
}
