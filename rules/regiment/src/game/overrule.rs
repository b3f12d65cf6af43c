//! What an umpire can put right.

use linstock_battle::{Form, Umpire, Words};
use linstock_core::{Diagnostic, Kind, Result, choices};

use super::event::{Change, Event, count};
use super::unit::State;
use super::{Regiment, turn, victory};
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
        ("disorder UNIT", "Throw a unit into disorder"),
        ("rally UNIT", "Put it back in good order"),
        ("remove UNIT", "Take a unit out of the battle"),
        ("orders NUMBER", "Set the orders that the staff has left this turn"),
    ]
    .into_iter()
    .map(|(words, about)| Form::new(format!("umpire {words}"), about))
}

fn number(words: &mut Words, what: &str, least: i64, most: i64) -> Result<u32> {
    words.take("to");
    Ok(count(words.value(what, &Kind::Whole(least, most))?.to()?))
}

pub(super) fn carry_out(umpire: &mut Umpire<'_, Regiment>, words: &mut Words) -> Result<()> {
    let (game, verb) = (umpire.game(), Verb::ALL[words.one_of("override", Verb::NAMES.iter().copied())?]);
    if verb == Verb::Orders {
        umpire.emit(Event::OrdersLeft(number(words, "number of orders", 0, 1000)?));
        return Ok(());
    }
    let unit = game.read_unit(words)?;
    let refused = |rule: &str| Diagnostic::refused(format!("{}: {rule}", game.name(unit)));
    if !game.units[unit].is_on_board() {
        return Err(refused("it is out of the battle").hint("undo takes back the order that cost it"));
    }
    let change = match verb {
        Verb::Move => {
            let to = game.read_square(words)?;
            if let Some(other) = game.unit_at(to) {
                return Err(refused(&format!("{to} is taken by {}", game.name(other))));
            }
            Change::Placed(to)
        }
        Verb::Form => {
            let formation = game.read_formation(words)?;
            game.card(unit).drill.speed(formation, game.units[unit].mounted).map_err(refused)?;
            Change::Formed(game.setup.formation(formation).name().clone())
        }
        Verb::Men => Change::Men(number(words, "number of men", 1, MOST_TROOPS)?),
        Verb::Ammunition => Change::Ammunition(number(words, "number of volleys", 0, 100)?),
        Verb::Disorder => {
            turn::disorder(umpire, unit);
            return Ok(());
        }
        Verb::Rally => Change::Became(State::Steady),
        Verb::Remove | Verb::Orders => Change::Became(State::Removed),
    };
    umpire.emit(Event::Unit(unit, change));
    victory::check_for_a_break(umpire);
    Ok(())
}
