//! Orders, and their words.

use std::fmt;

use linstock_battle::grid::Square;
use linstock_battle::{Form, Game, Side, Words, quoted};
use linstock_core::{Name, Result, choices, names};
use serde::{Deserialize, Serialize};

use super::Regiment;
use super::scenario::Setup;
use super::unit::Shape;
use crate::combat::Formation;

/// What the staff can tell a unit to do. Each takes one of its orders. An event gives the formation by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Task<F = Shape> {
    Move(Square),
    Form(F),
    Mount,
    Dismount,
    /// The order to fire. It holds through the enemy's turn.
    Ready,
    Resupply,
    Reform,
    /// One of a house rule's orders.
    Other,
}

impl<F> Task<F> {
    /// The same task, with its formation given in another way.
    pub(super) fn map<T>(self, formation: impl FnOnce(F) -> T) -> Task<T> {
        match self {
            Self::Move(to) => Task::Move(to),
            Self::Form(it) => Task::Form(formation(it)),
            Self::Mount => Task::Mount,
            Self::Dismount => Task::Dismount,
            Self::Ready => Task::Ready,
            Self::Resupply => Task::Resupply,
            Self::Reform => Task::Reform,
            Self::Other => Task::Other,
        }
    }
}

choices! {
    /// The two ways to attack.
    pub(crate) enum Blow { Fire = "fire", Charge = "charge" }
}

/// What a player can say. Units go by their place in the scenario.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Give(usize, Task),
    Attack(Blow, usize, usize),
    Advance(usize),
    Done,
}

choices! {
    /// The first word of an order.
    enum Verb {
        Move = "move",
        Form = "form",
        Mount = "mount",
        Dismount = "dismount",
        Ready = "ready",
        Resupply = "resupply",
        Reform = "reform",
        Fire = "fire",
        Charge = "charge",
        Advance = "advance",
        Done = "done",
    }
}

pub(super) fn forms(setup: &Setup) -> Vec<Form> {
    let names: Vec<&str> = setup.formations.iter().map(|(_, formation)| formation.name().as_str()).collect();
    let (last, others) = names.split_last().unwrap_or((&"", &[]));
    let into = format!("Order a unit into {} or {last}", others.join(", "));
    [
        ("move UNIT to SQUARE", "Order a unit to move. UNIT is its name, a part of that, or its number"),
        ("form UNIT in FORMATION", &into),
        ("dismount UNIT", "Order cavalry to fight on foot"),
        ("mount UNIT", "Order them back into the saddle"),
        ("ready UNIT", "Order a unit to fire: guns and cavalry need it, and any unit then replies with all its dice"),
        ("resupply UNIT", "Order a unit to fill up with ammunition"),
        ("reform UNIT", "Order an immobile unit to reform, under the advanced rule"),
        ("fire UNIT at ENEMY", "In combat: a volley or a bombardment, and the reply"),
        ("charge UNIT at ENEMY", "In combat: a cavalry charge, and the reply"),
        ("advance UNIT", "After combat: take the square that the unit's target has left"),
        ("done", "End the phase. Orders are carried out when theirs ends"),
    ]
    .into_iter()
    .map(|(words, about)| Form::new(words, about))
    .collect()
}

impl Regiment {
    pub(super) fn write_order(&self, order: Order) -> String {
        let name = |unit: usize| quoted(self.name(unit));
        match order {
            Order::Give(unit, Task::Move(to)) => format!("move {} to {to}", name(unit)),
            Order::Give(unit, Task::Form(formation)) => {
                format!("form {} in {}", name(unit), self.setup.formation(formation))
            }
            Order::Give(unit, Task::Ready) => format!("ready {}", name(unit)),
            Order::Give(unit, task) => format!("{} {}", self.setup.named(task), name(unit)),
            Order::Attack(blow, unit, target) => format!("{blow} {} at {}", name(unit), name(target)),
            Order::Advance(unit) => format!("advance {}", name(unit)),
            Order::Done => "done".to_owned(),
        }
    }

    pub(super) fn read_order(&self, words: &mut Words) -> Result<Order> {
        if words.find(["end", "end phase", "pass"]).is_some() {
            return Ok(Order::Done);
        }
        let verb = Verb::ALL[words.keyword("order", Verb::NAMES.iter().copied())?];
        let mut unit = || self.unit_named(words, &|unit| self.fights_for(unit, self.to_act()));
        Ok(match verb {
            Verb::Move => Order::Give(unit()?, Task::Move(self.read_square(words)?)),
            Verb::Form => Order::Give(unit()?, Task::Form(self.read_formation(words)?)),
            Verb::Mount => Order::Give(unit()?, Task::Mount),
            Verb::Dismount => Order::Give(unit()?, Task::Dismount),
            Verb::Ready => Order::Give(unit()?, Task::Ready),
            Verb::Resupply => Order::Give(unit()?, Task::Resupply),
            Verb::Reform => Order::Give(unit()?, Task::Reform),
            Verb::Fire => Order::Attack(Blow::Fire, unit()?, self.read_target(words)?),
            Verb::Charge => Order::Attack(Blow::Charge, unit()?, self.read_target(words)?),
            Verb::Advance => Order::Advance(unit()?),
            Verb::Done => Order::Done,
        })
    }

    /// Reads a unit as every game does, unless the word is its number on the board or a first word that is its alone.
    pub(super) fn unit_named(&self, words: &mut Words, fits: &dyn Fn(usize) -> bool) -> Result<usize> {
        let (known, word) = (self.setup.cards.iter().map(|card| card.name.as_str()), words.peek().unwrap_or_default());
        let number = word.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let starts_with_it = |unit: &usize| self.name(*unit).split(' ').next().is_some_and(|it| names::same(it, word));
        let units = 0..self.units.len();
        match (number.filter(|unit| units.contains(unit)), &units.filter(starts_with_it).collect::<Vec<_>>()[..]) {
            (Some(unit), _) | (None, &[unit]) => {
                words.one_of("unit", known).or_else(|_| words.word("unit").map(|_| unit))
            }
            _ => words.unit("unit", known, fits),
        }
    }

    fn read_target(&self, words: &mut Words) -> Result<usize> {
        words.find(["at", "on"]);
        self.unit_named(words, &|unit| self.fights_for(unit, self.to_act().enemy()))
    }

    fn fights_for(&self, unit: usize, side: Side) -> bool {
        self.card(unit).side == side && self.units[unit].is_on_board()
    }

    pub(super) fn read_square(&self, words: &mut Words) -> Result<Square> {
        words.take("to");
        self.setup.board.square(&words.word("square")?)
    }

    pub(super) fn read_formation(&self, words: &mut Words) -> Result<Shape> {
        words.find(["in", "into", "to"]);
        let formations = &self.setup.formations;
        Ok(formations[words.one_of("formation", formations.iter().map(|(_, it)| it.name().as_str()))?].0)
    }
}

/// As it follows "ordered to".
impl fmt::Display for Task<Name> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(to) => write!(f, "move to {to}"),
            Self::Form(formation) if formation == Formation::Skirmish.name() => f.write_str("skirmish"),
            Self::Form(formation) => write!(f, "form {formation}"),
            Self::Mount => f.write_str("mount"),
            Self::Dismount => f.write_str("dismount"),
            Self::Ready => f.write_str("make ready"),
            Self::Resupply => f.write_str("resupply"),
            Self::Reform => f.write_str("reform"),
            Self::Other => f.write_str("follow a house rule"),
        }
    }
}
