//! Close combat on the board, with its push-backs and follow-ups.

use linstock_battle::Attack;
use linstock_battle::grid::{Facing, Square};
use linstock_core::{Result, Value};
use linstock_engine::{Rulebook, Situation};

use super::army::{Arm, Pace, Unit, UnitId};
use super::event::{Deed, Event};
use super::fields::parties;
use super::map::Water;
use super::numbers::Numbers;
use super::position::{Position, Question};
use super::sorts::Sort;
use super::{Allowed, Umpire, lose_steps, situation};
use crate::melee::{A, B, CHARGE, FLANK, Outcome, RESULT, TERRAIN};
use crate::rulings::{RoughFollowUp, Shoving};
use crate::terms::{Confidence, Stance, Terrain, Troops};

/// All that the dice need to know of one unit's attack on another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Clash {
    /// The attacker's and the defender's factor, stance, confidence, and troops.
    sides: [(u8, Sort<Stance>, Confidence, Sort<Troops>); 2],
    charge: bool,
    flank: bool,
    terrain: Sort<Terrain>,
}

impl Clash {
    pub(crate) fn situation(self, numbers: &Numbers, book: &Rulebook) -> Result<Situation> {
        let sides = [A, B].into_iter().zip(self.sides).flat_map(|(side, (factor, stance, confidence, troops))| {
            [
                (side.unit.factor.name(), Value::Whole(factor.into())),
                (side.unit.stance.name(), numbers.stances.value(stance)),
                (side.unit.confidence.name(), confidence.into()),
                (side.horse.name(), troops.like.is_mounted().into()),
                (side.troops.name(), numbers.troops.value(troops)),
            ]
        });
        let attack = [
            (CHARGE.name(), self.charge.into()),
            (FLANK.name(), self.flank.into()),
            (TERRAIN.name(), numbers.terrains.value(self.terrain)),
        ];
        situation(book, "melee", sides.chain(attack))
    }
}

impl Position {
    /// The enemy with whom a unit is in contact.
    pub(crate) fn opponent(&self, unit: &Unit) -> Allowed<&Unit> {
        let enemy = self.occupant(unit.ahead()).filter(|other| other.side != unit.side);
        let enemy = enemy.ok_or("close combat needs an enemy in the square directly ahead")?;
        match self.map().border(unit.at, unit.facing).water {
            Some(Water::River) => Err("close combat crosses a river only at a bridge or ford"),
            _ => Ok(enemy),
        }
    }

    /// Whom the unit may attack.
    pub(crate) fn may_attack(&self, unit: &Unit) -> Allowed<&Unit> {
        match () {
            () if unit.arm == Arm::FieldGuns => Err("field guns fight only when they are attacked"),
            () if !self.numbers().stance(unit.stance).attacks => Err("a unit in its stance may not attack"),
            () if unit.done.fought => Err("a unit shoots or attacks once a turn"),
            () => self.opponent(unit),
        }
    }

    pub(crate) fn clash(&self, unit: &Unit, enemy: &Unit) -> Clash {
        Clash {
            sides: [unit, enemy].map(|it| (it.close_combat(), it.stance, it.confidence, it.troops())),
            charge: unit.done.pace == Pace::Charge && unit.mounted && self.numbers().stance(unit.stance).charges,
            flank: enemy.is_flanked_by(unit),
            terrain: self.map().footing(enemy.at),
        }
    }

    fn melee_of(&self, unit: &Unit, enemy: &Unit) -> Result<Situation> {
        self.filled_for(self.clash(unit, enemy).situation(self.numbers(), self.memory.book())?, unit, Some(enemy))
    }

    pub(crate) fn house_allows_attack(&self, unit: &Unit, enemy: &Unit) -> Result<()> {
        self.unforbidden(unit, format_args!("attack {}", self.name(enemy.id)), || self.melee_of(unit, enemy))
    }

    pub(crate) fn melee_in_prospect(&self, unit: &Unit) -> Result<Attack> {
        let enemy = self.barred(unit, "attack", self.may_attack(unit))?;
        let title = format!("{} (A) attacking {} (B)", self.name(unit.id), self.name(enemy.id));
        Ok(Attack::new(title, self.melee_of(unit, enemy)?))
    }

    /// What the next square counts as for a unit that is driven or follows into it, unless it is closed to the unit.
    /// A script that fails here closes nothing, and is reported when the unit next moves.
    fn footing_after(&self, unit: &Unit, way: Facing) -> Option<Sort<Terrain>> {
        let terrain = self.map().going(unit.at, way, unit.stance == Stance::Marching).ok()?;
        (self.likely_cost(unit, unit.at, way) != Ok(None)).then_some(terrain)
    }

    /// The unit and those that it would shove, if they can all go one square this way.
    fn file_giving_way(&self, unit: &Unit, way: Facing, shoving: Shoving) -> Option<Vec<Unit>> {
        let (mut file, mut next) = (Vec::new(), Some(unit));
        while let Some(last) = next {
            if (last.side != unit.side && shoving == Shoving::Friends) || last.arm == Arm::FieldGuns {
                return None;
            }
            self.footing_after(last, way)?;
            file.push(*last);
            next = self.occupant(last.at.step(way));
        }
        Some(file)
    }

    /// The attacker's file and the defender's, each with its way back, if both have room to retire.
    fn retirement(&self, unit: &Unit) -> Option<[(Vec<Unit>, Facing); 2]> {
        let back = |unit: &Unit, way: Facing| Some((self.file_giving_way(unit, way, Shoving::Friends)?, way));
        Some([back(unit, unit.facing.opposite())?, back(self.opponent(unit).ok()?, unit.facing)?])
    }

    fn can_follow(&self, unit: &Unit, to: Square) -> bool {
        let way = unit.at.way_to(to).filter(|_| unit.at.distance(to) == 1);
        let going = way.and_then(|way| self.footing_after(unit, way));
        let shuns_rough = unit.mounted && self.numbers().rough_follow_up == RoughFollowUp::Never;
        let passable = going.is_some_and(|terrain| !(shuns_rough && terrain == Terrain::Rough));
        passable && !unit.is_guns() && self.vacant(to).is_ok()
    }

    /// Moves the units as if one had beaten the enemy ahead of it, for a bot that looks ahead.
    pub(crate) fn suppose_a_win(&mut self, winner: UnitId) {
        let unit = *self.unit(winner);
        let file =
            self.opponent(&unit).ok().and_then(|it| self.file_giving_way(it, unit.facing, self.numbers().shoving));
        for it in file.iter().flatten().rev() {
            self.change(it.id, |it| it.at = it.at.step(unit.facing));
        }
        if unit.arm == Arm::Horse && self.can_follow(&unit, unit.ahead()) {
            self.change(winner, |it| it.at = unit.ahead());
        }
    }

    /// Whether a question has two answers, as the board stands.
    pub(crate) fn is_open(&self, question: Question) -> bool {
        let unit = self.unit(question.unit());
        unit.is_on_table()
            && match question {
                Question::FollowUp { to, .. } => self.can_follow(unit, to),
                Question::Tie { .. } => self.retirement(unit).is_some(),
            }
    }
}

pub(crate) fn attack(umpire: &mut Umpire<'_>, unit: &Unit) -> Result<()> {
    let (game, setting) = (umpire.game(), umpire.game().setting.clone());
    let enemy = *game.barred(unit, "attack", game.may_attack(unit))?;
    let clash = game.clash(unit, &enemy);
    let verb =
        if clash.charge || (!unit.mounted && unit.done.pace == Pace::Charge) { "charged home on" } else { "attacked" };
    let place = if clash.flank { " in the flank or rear" } else { "" };
    let (name, enemy_name) = (setting.name(unit.id), setting.name(enemy.id));
    let (situation, title) = (game.melee_of(unit, &enemy)?, format_args!("{name} {verb} {enemy_name}{place}"));
    let roll = umpire.roll_for(unit.side, parties(unit, Some(&enemy)), &situation, title)?;
    umpire.emit(Event::Unit(unit.id, Deed::Fought));
    let Some(roll) = roll else { return Ok(()) };
    let outcome: Outcome = umpire.book().read(roll.output(RESULT.name())?)?;
    umpire.sum_up(match outcome {
        Outcome::Tie => "a tie, with {a_steps_lost|step} lost by UNIT and {b_steps_lost|step} by TARGET",
        _ => "{a_steps_lost|step} lost by UNIT, and {b_steps_lost|step} by TARGET",
    });
    for (id, side, fatal) in [(unit.id, A, Outcome::ADestroyed), (enemy.id, B, Outcome::BDestroyed)] {
        let destroyed = outcome == fatal || outcome == Outcome::BothDestroyed;
        lose_steps(umpire, id, if destroyed { i64::MAX } else { roll.get(side.unit.steps_lost)? });
    }
    match outcome {
        Outcome::Tie => tie(umpire, unit.id),
        Outcome::APushedBack | Outcome::ADestroyed => beat(umpire, enemy.id, unit.id, unit.facing.opposite()),
        Outcome::BPushedBack | Outcome::BDestroyed => beat(umpire, unit.id, enemy.id, unit.facing),
        Outcome::BothDestroyed => {}
    }
    Ok(())
}

fn tie(umpire: &mut Umpire<'_>, unit: UnitId) {
    let question = Question::Tie { unit };
    let is_open = umpire.game().is_open(question);
    umpire.emit(if is_open { Event::Question(Some(question)) } else { Event::Unit(unit, Deed::Locked) });
}

/// Drives the loser one way, and lets the winner follow.
fn beat(umpire: &mut Umpire<'_>, winner: UnitId, loser: UnitId, way: Facing) {
    let loser = *umpire.game().unit(loser);
    match umpire.game().file_giving_way(&loser, way, umpire.game().numbers().shoving) {
        _ if loser.is_lost() => {}
        Some(file) => give_way(umpire, &file, way, Deed::PushedBack),
        None if loser.arm == Arm::FieldGuns => umpire.emit(Event::Unit(loser.id, Deed::Overrun)),
        None => {
            umpire.emit(Event::Unit(loser.id, Deed::Trapped));
            lose_steps(umpire, loser.id, 1);
        }
    }
    let question = Question::FollowUp { unit: winner, to: loser.at };
    let (game, unit) = (umpire.game(), umpire.game().unit(winner));
    umpire.emit(match game.is_open(question) {
        true if unit.arm == Arm::Horse => Event::Unit(winner, Deed::FollowedUp(loser.at)),
        true => Event::Question(Some(question)),
        false if unit.is_lost() || unit.is_guns() || game.vacant(loser.at).is_err() => return,
        false => Event::Unit(winner, Deed::Baulked(loser.at)),
    });
}

/// The hindmost goes first, so that no two units ever share a square.
fn give_way(umpire: &mut Umpire<'_>, file: &[Unit], way: Facing, deed: fn(Square) -> Deed) {
    for (place, unit) in file.iter().enumerate().rev() {
        let to = unit.at.step(way);
        umpire.emit(Event::Unit(unit.id, if place == 0 { deed(to) } else { Deed::Shoved(to) }));
    }
}

/// Answers the question in hand, by moving or by standing.
pub(crate) fn answer(umpire: &mut Umpire<'_>, moves: bool) {
    match umpire.game().question.filter(|_| moves) {
        Some(Question::FollowUp { unit, to }) => umpire.emit(Event::Unit(unit, Deed::FollowedUp(to))),
        Some(Question::Tie { unit }) => {
            for (file, way) in umpire.game().retirement(umpire.game().unit(unit)).into_iter().flatten() {
                give_way(umpire, &file, way, Deed::Retired);
            }
        }
        None => {}
    }
    umpire.emit(Event::Question(None));
}
