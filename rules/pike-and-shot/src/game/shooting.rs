//! Arcs, sight and fire on the board.

use linstock_battle::Attack;
use linstock_battle::grid::Square;
use linstock_core::{Result, Value};
use linstock_engine::{Rulebook, Situation};

use super::army::{Arm, Unit};
use super::event::{Deed, Event};
use super::fields::parties;
use super::numbers::Numbers;
use super::position::{Phase, Position};
use super::sorts::Sort;
use super::{Allowed, Umpire, lose_steps, situation};
use crate::factors::TROOPS;
use crate::fire::{
    BUILDINGS, DEFENSIVE_FIRE, FACTOR, FLANK, LIGHT_GUNS, RANGE, STANCE, TARGET, TARGET_TERRAIN, TARGET_TROOPS,
};
use crate::terms::{Confidence, Stance, Terrain, Troops};

/// All that the dice need to know of one unit's fire at another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Volley {
    /// The shooting factor, light guns and stance, unless it is a field battery that fires.
    brigade: Option<(u8, u8, Sort<Stance>)>,
    defensive: bool,
    range: i64,
    terrain: Sort<Terrain>,
    flank: bool,
    target: (u8, Sort<Stance>, Confidence),
    /// The firers' and the target's.
    troops: [Sort<Troops>; 2],
}

impl Volley {
    pub(crate) fn procedure(self) -> &'static str {
        if self.brigade.is_some() { "shoot" } else { "bombard" }
    }

    pub(crate) fn situation(self, numbers: &Numbers, book: &Rulebook) -> Result<Situation> {
        let (factor, stance, confidence) = self.target;
        let at_target = [
            (DEFENSIVE_FIRE.name(), self.defensive.into()),
            (RANGE.name(), Value::Whole(self.range)),
            (BUILDINGS.name(), (self.terrain == Terrain::Buildings).into()),
            (TARGET_TERRAIN.name(), numbers.terrains.value(self.terrain)),
            (TROOPS.name(), numbers.troops.value(self.troops[0])),
            (TARGET_TROOPS.name(), numbers.troops.value(self.troops[1])),
            (FLANK.name(), self.flank.into()),
            (TARGET.factor.name(), Value::Whole(factor.into())),
            (TARGET.stance.name(), numbers.stances.value(stance)),
            (TARGET.confidence.name(), confidence.into()),
        ];
        let Some((factor, guns, stance)) = self.brigade else { return situation(book, self.procedure(), at_target) };
        let firers = [
            (FACTOR.name(), Value::Whole(factor.into())),
            (LIGHT_GUNS.name(), Value::Whole(guns.into())),
            (STANCE.name(), numbers.stances.value(stance)),
        ];
        situation(book, self.procedure(), firers.into_iter().chain(at_target))
    }
}

impl Position {
    /// How many squares its weapons reach.
    pub(crate) fn reach(&self, unit: &Unit) -> u8 {
        let numbers = self.numbers();
        let muskets = if unit.shooting() > 0 { numbers.musket_range } else { 0 };
        match unit.arm {
            Arm::FieldGuns => numbers.field_gun_range,
            _ if unit.light_guns > 0 => numbers.light_gun_range.max(muskets),
            _ => muskets,
        }
    }

    pub(crate) fn may_fire(&self, unit: &Unit, defensive: bool) -> Allowed {
        match unit.stance.like {
            _ if self.reach(unit) == 0 => Err("it has no shooting factor, and no guns"),
            _ if !self.numbers().stance(unit.stance).shoots => Err("a unit in its stance may not fire"),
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
            terrain: self.map().footing(target.at),
            troops: [unit.troops(), target.troops()],
            flank: target.is_flanked_by(unit),
            target: (target.close_combat(), target.stance, target.confidence),
        }
    }

    pub(crate) fn is_defensive_fire(&self) -> bool {
        self.phase == Phase::DefensiveFire
    }

    fn fire_of(&self, unit: &Unit, target: &Unit) -> Result<Situation> {
        let volley = self.volley(unit, target, self.is_defensive_fire());
        self.filled_for(volley.situation(self.numbers(), self.memory.book())?, unit, Some(target))
    }

    pub(crate) fn house_allows_fire(&self, unit: &Unit, target: &Unit) -> Result<()> {
        self.unforbidden(unit, format_args!("fire at {}", self.name(target.id)), || self.fire_of(unit, target))
    }

    pub(crate) fn fire_in_prospect(&self, unit: &Unit, target: &Unit) -> Result<Attack> {
        let situation = self.fire_of(unit, target)?;
        Ok(Attack::new(format!("{} firing at {}", self.name(unit.id), self.name(target.id)), situation))
    }
}

pub(crate) fn fire(umpire: &mut Umpire<'_>, unit: &Unit, target: &Unit) -> Result<()> {
    let (game, setting) = (umpire.game(), umpire.game().setting.clone());
    let volley = game.volley(unit, target, game.is_defensive_fire());
    let verb = if volley.defensive { "gave defensive fire" } else { "fired" };
    let place = if volley.flank { " from the flank or rear" } else { "" };
    let (name, target_name) = (setting.name(unit.id), setting.name(target.id));
    let (situation, title) = (game.fire_of(unit, target)?, format_args!("{name} {verb} at {target_name}{place}"));
    let roll = umpire.roll_for(unit.side, parties(unit, Some(target)), &situation, title)?;
    roll.iter().for_each(|_| umpire.sum_up("{hits|hit} on TARGET, and {steps_lost|step} lost"));
    umpire.emit(Event::Unit(unit.id, Deed::Fought));
    lose_steps(umpire, target.id, roll.map_or(Ok(0), |roll| roll.get(TARGET.steps_lost))?);
    Ok(())
}
