//! The umpire's roster: the bookkeeping of a game that is played with miniatures.
//!
//! One roster serves every ruleset. A YAML [`description`] says what to remember of a unit, how its
//! record fills in a procedure's inputs, and what the outputs do to it.

mod books;
mod description;
mod event;
mod formula;
mod muster;
mod orders;
mod view;

use std::sync::Arc;

use linstock_core::yaml::{self, Node};
use linstock_core::{Fault, Result, Source, Value};
use linstock_engine::{Rulebook, SeededDice};

use crate::{Adviser, Attack, Form, Game, Picture, Side, Stake, Umpire, Verdict, Words};
use description::{Deed, Description};
use event::{Ending, Event};
use muster::Muster;
use orders::{Act, Order};

#[derive(Debug, Clone)]
pub(crate) struct Roster {
    muster: Arc<Muster>,
    units: Vec<Unit>,
    turn: u32,
    side: Side,
    time_is_up: bool,
    ending: Option<Ending>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Unit {
    /// A value for each field of the description.
    record: Vec<Value>,
    /// Whether it has made an attack this turn.
    acted: bool,
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        let Self { muster: _, units, turn, side, time_is_up, ending } = self;
        (units, turn, side, time_is_up, ending)
            == (&other.units, &other.turn, &other.side, &other.time_is_up, &other.ending)
    }
}

impl Roster {
    /// Sets up under a ruleset's own description, unless the scenario brings one.
    pub(crate) fn described(scenario: &Node, book: &Rulebook, description: &str) -> Result<Self> {
        if scenario.get("roster").is_some() {
            return Self::set_up(scenario, book);
        }
        let name = format!("{}/roster.yaml", book.ruleset().id);
        Self::mustered(scenario, book, &yaml::parse(&Source::new(&name, description))?)
    }

    fn mustered(scenario: &Node, book: &Rulebook, description: &Node) -> Result<Self> {
        let muster = Arc::new(Muster::read(scenario, Description::read(description, book)?, book)?);
        let units = muster.units.iter().map(|listed| Unit { record: listed.record.clone(), acted: false }).collect();
        Ok(Self { muster, units, turn: 1, side: Side::First, time_is_up: false, ending: None })
    }

    fn strength(&self, unit: usize) -> i64 {
        self.muster.strength_in(&self.units[unit].record)
    }

    fn attack(&self, deed: &Deed, act: &Act) -> Result<Option<Attack>> {
        Ok(self.situation(deed, act)?.map(|situation| Attack::new(self.title(deed, act, Some(&situation)), situation)))
    }

    /// What an attack is expected to gain, less what it risks. One that is finished by hand is worth nothing.
    fn worth(&self, act: &Act, adviser: &mut Adviser) -> Result<f64> {
        let deed = self.deed(act)?;
        let Some(situation) = self.situation(deed, act)?.filter(|_| !deed.by_hand) else { return Ok(0.0) };
        let each = deed.stakes.iter().map(|stake| {
            adviser.mean(&situation, &stake.output).map(|mean| if stake.for_roller { mean } else { -mean })
        });
        each.sum()
    }
}

impl Game for Roster {
    type Order = Order;
    type Event = Event;
    type Notes = ();

    const KEYS: &[&str] = &["turns", "breaks-at", "sides", "roster"];

    fn set_up(scenario: &Node, book: &Rulebook) -> Result<Self> {
        let lacking = format!("{} has no game or roster of its own, so describe one under `roster`", book.ruleset().id);
        Self::mustered(scenario, book, scenario.require("roster").map_err(|fault| fault.hint(lacking))?)
    }

    fn open(umpire: &mut Umpire<'_, Self>) -> Result<()> {
        books::tidy(umpire, [&[], &[]]).map(|()| books::judge(umpire))
    }

    fn sides(&self) -> [&str; 2] {
        [&self.muster.sides[0], &self.muster.sides[1]]
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn phase(&self) -> &str {
        "orders"
    }

    fn to_act(&self) -> Side {
        self.side
    }

    fn result(&self) -> Option<Verdict> {
        self.ending.as_ref().map(|ending| Verdict::new(ending.winner, &ending.why))
    }

    fn orders(&self, orders: &mut Vec<Order>) {
        orders.extend(self.candidates().into_iter().filter(|act| self.check_act(act).is_ok()).map(Order::Act));
        orders.push(Order::End);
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
            Order::Set { to, .. } => self.check_settings(to),
            Order::End => Ok(()),
        }
    }

    fn carry_out(umpire: &mut Umpire<'_, Self>, order: &Order) -> Result<()> {
        match order {
            Order::Act(act) => {
                let before = umpire.game().clone();
                let deed = before.deed(act)?;
                books::perform(umpire, deed, act)?;
                if !deed.stakes.is_empty() {
                    umpire.emit(Event::Acted { unit: act.unit });
                }
            }
            Order::Set { unit, to } => books::set(umpire, *unit, to)?,
            Order::End => books::end(umpire)?,
        }
        books::judge(umpire);
        Ok(())
    }

    fn overrule(umpire: &mut Umpire<'_, Self>, words: &mut Words) -> Result<()> {
        let roster = umpire.game();
        match words.one_of("override", ["set", "remove", "note"])? {
            0 => roster.read_settings(words).and_then(|(unit, settings)| books::set(umpire, unit, &settings)),
            1 => words.one_of("unit", roster.muster.names()).and_then(|unit| books::remove(umpire, unit)),
            _ => words.word("note").map(drop),
        }
        .map(|()| books::judge(umpire))
    }

    fn apply(&mut self, event: &Event) {
        self.make_so(event);
    }

    fn tell(&self, event: &Event) -> Option<String> {
        self.narrate(event)
    }

    fn attacks(&self, order: &Order, _: &Rulebook) -> Result<Vec<Attack>> {
        let mut attacks = Vec::new();
        match order {
            Order::Act(act) => attacks.extend(self.attack(self.deed(act)?, act)?),
            Order::End if self.side == Side::Second => {
                for deed in &self.muster.description.turn_ends {
                    for act in (0..self.units.len()).map(Act::alone) {
                        if self.unmet(deed, act.pair())?.is_none() {
                            attacks.extend(self.attack(deed, &act)?);
                        }
                    }
                }
            }
            Order::End | Order::Set { .. } => {}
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

    fn svg(&self) -> String {
        self.as_svg()
    }

    /// With no board to manoeuvre on, it makes the attack with the best odds until none is worth making.
    fn general(&self, (): &mut (), adviser: &mut Adviser) -> Result<Order> {
        let mut weighed = Vec::new();
        for act in self.candidates().into_iter().filter(|act| act.target.is_some()) {
            match self.worth(&act, adviser) {
                Ok(worth) => weighed.push((worth, act)),
                Err(fault) if fault.fault() == Fault::Refused => {}
                // An attack too big to weigh is still better than none.
                Err(fault) if fault.fault() == Fault::TooBig => weighed.push((f64::MIN_POSITIVE, act)),
                Err(fault) if self.check_act(&act).is_ok() => return Err(fault),
                Err(_) => {}
            }
        }
        weighed.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let best = weighed.into_iter().find(|(worth, act)| *worth > 0.0 && self.check_act(act).is_ok());
        Ok(best.map_or(Order::End, |(_, act)| Order::Act(act)))
    }

    /// Checking an order costs a trial roll, so only the one drawn is checked.
    fn random(&self, dice: &mut SeededDice, _: &mut Vec<Order>) -> Option<Order> {
        let mut acts = self.candidates();
        loop {
            let drawn = dice.below(acts.len() as u32 + 1) as usize;
            if drawn == acts.len() {
                return Some(Order::End);
            }
            let act = acts.swap_remove(drawn);
            if self.check_act(&act).is_ok() {
                return Some(Order::Act(act));
            }
        }
    }
}
