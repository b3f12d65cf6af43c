//! What an umpire may do outside the rules.

use linstock_battle::Words;
use linstock_core::Result;

use super::Umpire;
use super::army::Unit;
use super::event::{Deed, Event};
use super::position::Position;
use super::wording::facing_in;
use crate::terms::Confidence;

pub(crate) fn overrule(umpire: &mut Umpire<'_>, words: &mut Words) -> Result<()> {
    // `set` is read for every game alike, and is here so that a slip suggests it.
    const VERBS: [&str; 5] = ["place", "move", "remove", "set", "ready"];
    let (game, verb) = (umpire.game(), VERBS[words.keyword("override", VERBS)?]);
    let unit = *game.unit(game.unit_in(words, &|_| true)?);
    let event = match verb {
        "place" | "move" => Event::Unit(unit.id, game.placing(&unit, words)?),
        _ if unit.is_lost() => {
            game.barred(&unit, "be changed", Err("it is destroyed, until `umpire place` brings it back"))?
        }
        "remove" => Event::Unit(unit.id, Deed::Confidence(Confidence::Destroyed)),
        _ => Event::Unit(unit.id, Deed::Readied),
    };
    umpire.emit(event);
    if unit.is_lost() {
        umpire.emit(Event::Unit(unit.id, Deed::Confidence(Confidence::Breaking)));
    }
    Ok(())
}

impl Position {
    fn placing(&self, unit: &Unit, words: &mut Words) -> Result<Deed> {
        let at = self.square_in(words)?;
        if self.occupant(at).is_some_and(|other| other.id != unit.id) {
            self.barred(unit, &format!("be placed at {at}"), self.vacant(at))?;
        }
        Ok(Deed::Placed { at, facing: facing_in(words)?.unwrap_or(unit.facing) })
    }
}
