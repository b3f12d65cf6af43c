//! Arcs, sight and fire on the board.

use linstock_battle::Attack;
use linstock_core::{Result, Value};
use linstock_engine::{Rulebook, Situation};

use super::army::{Arm, Unit};
use super::event::{Deed, Event};
use super::position::{Phase, Position};
use super::square::Square;
use super::{Allowed, Umpire, lose_steps, situation};
use crate::fire::{BUILDINGS, DEFENSIVE_FIRE, FACTOR, FLANK, LIGHT_GUNS, RANGE, STANCE, TARGET};
use crate::terms::{Confidence, Stance, Terrain};

/// All that the dice need to know of one unit's fire at another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Volley {
    /// The shooting factor, light guns and stance, unless it is a field battery that fires.
    brigade: Option<(u8, u8, Stance)>,
    defensive: bool,
    range: u8,
    buildings: bool,
    flank: bool,
    target: (u8, Stance, Confidence),
}

impl Volley {
    pub(crate) fn situation(self, book: &Rulebook) -> Result<Situation> {
        let (factor, stance, confidence) = self.target;
        let at_target = [
            (DEFENSIVE_FIRE.name(), self.defensive.into()),
            (RANGE.name(), Value::Whole(self.range.into())),
            (BUILDINGS.name(), self.buildings.into()),
            (FLANK.name(), self.flank.into()),
            (TARGET.factor.name(), Value::Whole(factor.into())),
            (TARGET.stance.name(), stance.into()),
            (TARGET.confidence.name(), confidence.into()),
        ];
        let Some((factor, guns, stance)) = self.brigade else { return situation(book, "bombard", at_target) };
        let firers = [
            (FACTOR.name(), Value::Whole(factor.into())),
            (LIGHT_GUNS.name(), Value::Whole(guns.into())),
            (STANCE.name(), stance.into()),
        ];
        situation(book, "shoot", firers.into_iter().chain(at_target))
    }
}

impl Position {
    /// How many squares its weapons reach.
    fn reach(&self, unit: &Unit) -> u8 {
        let numbers = self.numbers();
        let muskets = if unit.shooting() > 0 { numbers.musket_range } else { 0 };
        match unit.arm {
            Arm::FieldGuns => numbers.field_gun_range,
            _ if unit.light_guns > 0 => numbers.light_gun_range.max(muskets),
            _ => muskets,
        }
    }

    pub(crate) fn may_fire(&self, unit: &Unit, defensive: bool) -> Allowed {
        match unit.stance {
            _ if self.reach(unit) == 0 => Err("it has no shooting factor, and no guns"),
            stance if !self.numbers().stance(stance).shoots => Err("a unit in its stance may not fire"),
            Stance::Marching | Stance::CloseCombat if defensive => {
                Err("defensive fire needs the shooting or defensive stance")
            }
            _ if unit.done.fought && defensive => {
                Err("defensive fire is for a unit that has not fired or attacked since its own turn began")
            }
            _ if unit.done.fought => Err("a unit shoots or attacks once a turn"),
            _ => Ok(()),
        }
    }

    fn blocks_sight(&self, square: Square) -> bool {
        self.occupant(square).is_some() || self.map().ground(square).is_none_or(|ground| ground.blocks_sight)
    }

    /// Each square that is in the unit's arc, range and sight. The file straight ahead comes first.
    pub(crate) fn field_of_fire(&self, unit: &Unit) -> impl Iterator<Item = Square> {
        let (front, facing, reach) = (unit.ahead(), unit.facing, usize::from(self.reach(unit)));
        let file = move |start: Square, length: usize| {
            std::iter::successors(Some(start), move |it| (!self.blocks_sight(*it)).then(|| it.step(facing)))
                .take(length)
        };
        let spreads = unit.arm == Arm::FieldGuns && !self.blocks_sight(front);
        let beside = move |turn| file(front.step(facing).step(facing.turned(turn)), reach.saturating_sub(1));
        file(front, reach).chain([3, 1].into_iter().filter(move |_| spreads).flat_map(beside))
    }

    /// The enemies in its field of fire.
    pub(crate) fn targets(&self, unit: &Unit) -> impl Iterator<Item = &Unit> {
        let side = unit.side;
        self.field_of_fire(unit).filter_map(|square| self.occupant(square)).filter(move |other| other.side != side)
    }

    pub(crate) fn may_aim(&self, unit: &Unit, target: &Unit) -> Allowed {
        let (ahead, aside) = unit.at.bearing(unit.facing, target.at);
        let is_battery = unit.arm == Arm::FieldGuns;
        match () {
            () if self.targets(unit).any(|seen| seen.id == target.id) => Ok(()),
            () if target.side == unit.side => Err("they are on the same side"),
            () if !target.is_on_table() => Err("the target is not on the table"),
            () if is_battery && (ahead < 1 || aside.abs() > (ahead - 1).min(1)) => {
                Err("a field gun's arc is the square to its front, and three squares wide beyond that")
            }
            () if !is_battery && (ahead < 1 || aside != 0) => Err("a unit shoots only straight ahead"),
            () if ahead.unsigned_abs() > self.reach(unit) => Err("the target is out of range"),
            () => Err("a unit or blocking terrain lies in the line of sight"),
        }
    }

    pub(crate) fn volley(&self, unit: &Unit, target: &Unit, defensive: bool) -> Volley {
        Volley {
            brigade: (unit.arm != Arm::FieldGuns).then_some((unit.shooting(), unit.light_guns, unit.stance)),
            defensive,
            range: unit.at.distance(target.at),
            buildings: self.map().terrain(target.at) == Some(Terrain::Buildings),
            flank: target.is_flanked_by(unit),
            target: (target.close_combat(), target.stance, target.confidence),
        }
    }

    pub(crate) fn is_defensive_fire(&self) -> bool {
        self.phase == Phase::DefensiveFire
    }

    pub(crate) fn fire_in_prospect(&self, unit: &Unit, target: &Unit, book: &Rulebook) -> Result<Attack> {
        let situation = self.volley(unit, target, self.is_defensive_fire()).situation(book)?;
        Ok(Attack::new(format!("{} firing at {}", self.name(unit.id), self.name(target.id)), situation))
    }
}

pub(crate) fn fire(umpire: &mut Umpire<'_>, unit: &Unit, target: &Unit) -> Result<()> {
    let (game, setting) = (umpire.game(), umpire.game().setting.clone());
    let volley = game.volley(unit, target, game.is_defensive_fire());
    let verb = if volley.defensive { "gave defensive fire" } else { "fired" };
    let place = if volley.flank { " from the flank or rear" } else { "" };
    let (name, target_name) = (setting.name(unit.id), setting.name(target.id));
    let situation = volley.situation(umpire.book())?;
    let roll = umpire.roll(unit.side, &situation, format_args!("{name} {verb} at {target_name}{place}"))?;
    umpire.emit(Event::Unit(unit.id, Deed::Fought));
    lose_steps(umpire, target.id, roll.get(TARGET.steps_lost)?);
    Ok(())
}
