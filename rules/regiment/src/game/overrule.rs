//! What an umpire can put right.

use linstock_battle::{Form, Umpire, Words};
use linstock_core::{Kind, Result, Value, choices};

use super::Regiment;
use super::event::{Event, count};
use super::fields::{self, Key, MOST_ORDERS, MOST_VOLLEYS};
use super::unit::State;
use crate::combat::MOST_TROOPS;

choices! {
    /// The word after `umpire`.
    enum Verb {
        Move = "move",
        Form = "form",
        Men = "men",
        Ammunition = "ammunition",
        Disorder = "disorder",
        Rally = "rally",
        Remove = "remove",
        Orders = "orders",
    }
}

pub(super) fn forms() -> impl Iterator<Item = Form> {
    [
        ("move UNIT to SQUARE", "Put a unit on any empty square"),
        ("form UNIT in FORMATION", "Put a unit in a formation at once"),
        ("men UNIT NUMBER", "Set a unit's strength"),
        ("ammunition UNIT NUMBER", "Set the damaging volleys that it has left"),
        ("set UNIT NAME=VALUE", "Change its men, ammunition, formation, state or points; += and -= work too"),
        ("disorder UNIT", "Throw a unit into disorder"),
        ("rally UNIT", "Put it back in good order"),
        ("remove UNIT", "Take a unit out of the battle"),
        ("orders NUMBER", "Set the orders that the staff has left this turn"),
    ]
    .into_iter()
    .map(|(words, about)| Form::new(format!("umpire {words}"), about))
}

fn number(words: &mut Words, what: &str, least: i64, most: i64) -> Result<Value> {
    words.take("to");
    words.value(what, &Kind::Whole(least, most))
}

pub(super) fn carry_out(umpire: &mut Umpire<'_, Regiment>, words: &mut Words) -> Result<()> {
    let (game, verb) = (umpire.game(), Verb::ALL[words.keyword("override", Verb::NAMES.iter().copied())?]);
    if verb == Verb::Orders {
        umpire.emit(Event::OrdersLeft(count(number(words, "number of orders", 0, MOST_ORDERS)?.to()?)));
        return Ok(());
    }
    let unit = game.unit_named(words, &|unit| game.units[unit].is_on_board())?;
    game.may_change(unit)?;
    let (key, value) = match verb {
        Verb::Move => (Key::At, game.read_square(words)?.to_string().as_str().into()),
        Verb::Form => (Key::Formation, game.setup.formation(game.read_formation(words)?).into()),
        Verb::Men => (Key::Men, number(words, "number of men", 1, MOST_TROOPS)?),
        Verb::Ammunition => (Key::Ammunition, number(words, "number of volleys", 0, MOST_VOLLEYS)?),
        Verb::Disorder => (Key::State, State::Disordered.into()),
        Verb::Rally => (Key::State, State::Steady.into()),
        Verb::Remove | Verb::Orders => (Key::State, State::Removed.into()),
    };
    fields::change(umpire, unit, key, &value)
}
