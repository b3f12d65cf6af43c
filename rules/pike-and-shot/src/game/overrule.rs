//! What an umpire may do outside the rules.

use linstock_battle::Words;
use linstock_core::Result;

use super::Umpire;
use super::army::Unit;
use super::event::{Deed, Event};
use super::position::Position;
use super::wording::facing_in;
use crate::terms::{Confidence, Stance};

pub(crate) fn overrule(umpire: &mut Umpire<'_>, words: &mut Words) -> Result<()> {
    const VERBS: [&str; 5] = ["place", "move", "remove", "set", "ready"];
    let (game, verb) = (umpire.game(), VERBS[words.one_of("override", VERBS)?]);
    let unit = *game.unit(game.unit_in(words)?);
    let deed = match verb {
        "place" | "move" => game.placing(&unit, words)?,
        _ if unit.is_lost() => {
            game.barred(&unit, "be changed", Err("it is destroyed, until `umpire place` brings it back"))?
        }
        "remove" => Deed::Confidence(Confidence::Destroyed),
        "set" => game.setting_of(&unit, words)?,
        _ => Deed::Readied,
    };
    umpire.emit(Event::Unit(unit.id, deed));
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

    fn setting_of(&self, unit: &Unit, words: &mut Words) -> Result<Deed> {
        words.find(["confidence", "stance"]);
        words.take("to");
        let found = words.one_of("confidence or stance", Stance::NAMES.iter().chain(Confidence::STANDING).copied())?;
        match Stance::ALL.get(found) {
            Some(stance) => self.barred(unit, "take that stance", unit.suits(*stance)).map(|()| Deed::Stance(*stance)),
            None => Ok(Deed::Confidence(Confidence::ALL[found - Stance::ALL.len()])),
        }
    }
}
