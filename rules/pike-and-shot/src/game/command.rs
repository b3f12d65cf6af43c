//! Who may rally whom.

use linstock_battle::Attack;
use linstock_core::Result;
use linstock_engine::Situation;

use super::army::{CommanderId, Unit};
use super::event::{Deed, Event};
use super::fields::parties;
use super::position::Position;
use super::{Allowed, Umpire, situation};
use crate::factors::TROOPS;
use crate::rally::{CONFIDENCE, START};
use crate::terms::Confidence;

impl Position {
    pub(crate) fn rally_of(&self, unit: &Unit) -> Result<Situation> {
        self.filled_for(self.bare_rally(unit)?, unit, None)
    }

    /// A rally with nothing of the house rules filled in.
    pub(crate) fn bare_rally(&self, unit: &Unit) -> Result<Situation> {
        let troops = (TROOPS.name(), self.numbers().troops.value(unit.troops()));
        let inputs = [(CONFIDENCE.name(), unit.confidence.into()), (START.name(), unit.start.into()), troops];
        situation(self.memory.book(), "rally", inputs)
    }

    pub(crate) fn house_allows_rally(&self, unit: &Unit) -> Result<()> {
        self.unforbidden(unit, "be rallied", || self.rally_of(unit))
    }

    pub(crate) fn may_rally(&self, unit: &Unit, by: CommanderId) -> Allowed {
        let commander = &self.setting.commanders[usize::from(by)];
        match () {
            () if unit.confidence <= unit.start => Err("a unit never rises above its starting confidence"),
            () if unit.done.rallied => Err("a unit recovers only one step a turn"),
            () if by != unit.commander && !(commander.is_chief && commander.side == unit.side) => {
                Err("only its own commander or the commander in chief may rally it")
            }
            () if self.busy[usize::from(by)] => Err("each commander tries one rally a turn"),
            () => Ok(()),
        }
    }

    /// Those who may rally a unit now. A commander in chief comes last, as the others have no choice.
    pub(crate) fn ralliers(&self, unit: &Unit) -> impl Iterator<Item = CommanderId> {
        (0..self.busy.len() as CommanderId).rev().filter(|by| self.may_rally(unit, *by).is_ok())
    }

    pub(crate) fn rally_in_prospect(&self, unit: &Unit) -> Result<Attack> {
        Ok(Attack::new(format!("Rallying {}", self.name(unit.id)), self.rally_of(unit)?))
    }
}

pub(crate) fn rally(umpire: &mut Umpire<'_>, unit: &Unit, by: CommanderId) -> Result<()> {
    let (setting, situation) = (umpire.game().setting.clone(), umpire.game().rally_of(unit)?);
    let (commander, name) = (&setting.commanders[usize::from(by)].name, setting.name(unit.id));
    let title = format_args!("{commander} tried to rally {name}");
    let roll = umpire.roll_for(unit.side, parties(unit, None), &situation, title)?;
    umpire.emit(Event::Tried(by));
    let Some(roll) = roll.filter(|_| !umpire.game().unit(unit.id).is_lost()) else { return Ok(()) };
    let now: Confidence = umpire.book().read(roll.output(CONFIDENCE.name())?)?;
    umpire.sum_up(if now < unit.confidence { "UNIT took heart" } else { "UNIT did not rally" });
    if now != unit.confidence {
        umpire
            .emit(Event::Unit(unit.id, if now < unit.confidence { Deed::Rallied(now) } else { Deed::Confidence(now) }));
    }
    Ok(())
}
