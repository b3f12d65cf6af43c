//! The facts that change a position, and how the story tells them.
//!
//! The story is in the past tense, where a verb suits `Gerard` and `Dragoons` alike.

use linstock_battle::Side;
use linstock_battle::grid::{Facing, Square};
use linstock_core::Name;
use serde::{Deserialize, Serialize};

use super::army::{CommanderId, Done, Factors, Pace, Unit, UnitId};
use super::leeway::Leeway;
use super::position::{Ending, Phase, Position, Question};
use super::sorts::Sort;
use crate::terms::{Confidence, Stance};

/// Saves hold these by name, so none may be renamed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    GoesFirst(Side),
    Phase {
        turn: u32,
        phase: Phase,
        side: Side,
    },
    Unit(UnitId, Deed),
    Tried(CommanderId),
    Question(Option<Question>),
    Ending(Option<Ending>),
    /// A unit takes a stance that a house rule added.
    AddedStance(UnitId, Name),
    /// How a unit may move for the rest of this phase, in place of what the tables say.
    Leeway(UnitId, Leeway),
}

/// What a unit does, or has done to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    Mustered(Factors),
    Placed {
        at: Square,
        facing: Facing,
    },
    Stance(Stance),
    Moved {
        to: Square,
        facing: Facing,
        spent: u8,
        pace: Pace,
    },
    Mounted {
        mounted: bool,
        spent: u8,
    },
    Fought,
    Confidence(Confidence),
    Rallied(Confidence),
    PushedBack(Square),
    Shoved(Square),
    Retired(Square),
    FollowedUp(Square),
    Trapped,
    Overrun,
    Readied,
    /// It won, but the ground bars the way into this square.
    Baulked(Square),
    /// It tied, and it or its enemy has no room to retire.
    Locked,
    /// A house rule would have put it in this square, which is taken or impassable.
    Barred(Square),
    Refitted(Factors),
    LightGuns(u8),
    /// It may fire or attack again.
    Reloaded,
    /// It gives up its move, for a house rule's order.
    Halted,
    /// Its charge is spent.
    Blown,
    /// It comes on from reserve.
    Arrived(Square),
    /// It leaves with its broken brigade.
    Withdrew,
}

impl Position {
    /// A damaged save may name units or commanders that are not there. Such events are passed over.
    fn knows(&self, event: &Event) -> bool {
        match *event {
            Event::Unit(unit, _) | Event::AddedStance(unit, _) | Event::Leeway(unit, _) => {
                usize::from(unit) < self.units.len()
            }
            Event::Question(Some(question)) => usize::from(question.unit()) < self.units.len(),
            Event::Tried(commander) => usize::from(commander) < self.busy.len(),
            _ => true,
        }
    }

    pub(crate) fn change_of_stance(&self, unit: UnitId, stance: Sort<Stance>) -> Event {
        match stance.is_added() {
            true => Event::AddedStance(unit, self.numbers().stances.name(stance).clone()),
            false => Event::Unit(unit, Deed::Stance(stance.like)),
        }
    }

    pub(crate) fn happen(&mut self, event: &Event) {
        match *event {
            _ if !self.knows(event) => {}
            Event::GoesFirst(side) => (self.first, self.side) = (side, side),
            Event::Phase { turn, phase, side } => {
                (self.turn, self.phase, self.side) = (turn, phase, side);
                self.leeways.clear();
                if phase == Phase::Movement {
                    self.busy.fill(false);
                    self.units.iter_mut().filter(|unit| unit.side == side).for_each(|unit| unit.done = Done::default());
                }
            }
            Event::Unit(unit, deed) => self.befall(unit, deed),
            Event::Tried(commander) => self.busy[usize::from(commander)] = true,
            Event::Question(question) => self.question = question,
            Event::Ending(ending) => self.ending = ending,
            Event::AddedStance(unit, ref name) => {
                if let Ok(stance) = self.numbers().stances.named(name) {
                    self.leeways.remove(&unit);
                    self.change(unit, |unit| (unit.stance, unit.done.set_stance) = (stance, true));
                }
            }
            Event::Leeway(unit, ref leeway) => drop(self.leeways.insert(unit, leeway.clone().into())),
        }
    }

    fn befall(&mut self, unit: UnitId, deed: Deed) {
        if matches!(deed, Deed::Stance(_) | Deed::Mounted { .. } | Deed::Readied) {
            self.leeways.remove(&unit);
        }
        self.change(unit, |unit| match deed {
            Deed::Mustered(factors) => (unit.factors, unit.mustered) = (factors, factors),
            Deed::Refitted(factors) => unit.factors = factors,
            Deed::Placed { at, facing } => (unit.deployed, unit.at, unit.facing) = (true, at, facing),
            Deed::Stance(stance) => (unit.stance, unit.done.set_stance) = (stance.into(), true),
            Deed::Moved { to, facing, spent, pace } => {
                (unit.at, unit.facing, unit.done.spent, unit.done.pace) = (to, facing, spent, pace);
            }
            Deed::Mounted { mounted, spent } => (unit.mounted, unit.done.spent) = (mounted, spent),
            Deed::Fought => unit.done.fought = true,
            Deed::Confidence(confidence) => unit.confidence = confidence,
            Deed::Rallied(confidence) => (unit.confidence, unit.done.rallied) = (confidence, true),
            Deed::PushedBack(to) | Deed::Shoved(to) | Deed::Retired(to) | Deed::FollowedUp(to) => {
                (unit.at, unit.done.pace) = (to, Pace::Plain);
            }
            Deed::Trapped | Deed::Baulked(_) | Deed::Locked | Deed::Barred(_) => {}
            Deed::LightGuns(guns) => unit.light_guns = guns,
            Deed::Reloaded => unit.done.fought = false,
            Deed::Blown => unit.done.pace = Pace::Plain,
            Deed::Halted => unit.done.spent = u8::MAX,
            Deed::Arrived(at) => (unit.deployed, unit.at) = (true, at),
            Deed::Overrun | Deed::Withdrew => unit.confidence = Confidence::Destroyed,
            Deed::Readied => unit.done = Done::default(),
        });
    }

    pub(crate) fn sentence(&self, event: &Event) -> Option<String> {
        match *event {
            _ if !self.knows(event) => None,
            Event::GoesFirst(side) => Some(format!("{} went first.", self.setting.army(side).name)),
            Event::Unit(unit, deed) => Some(format!("{} {}.", self.name(unit), self.telling(unit, deed)?)),
            Event::AddedStance(unit, ref stance) => Some(format!("{} took the {stance} stance.", self.name(unit))),
            Event::Phase { phase: Phase::Nightfall, .. } => Some("Night fell.".to_owned()),
            _ => None,
        }
    }

    fn telling(&self, unit: UnitId, deed: Deed) -> Option<String> {
        let unit = self.unit(unit);
        Some(match deed {
            Deed::Mustered(_) | Deed::Fought | Deed::Readied | Deed::Reloaded | Deed::Halted | Deed::Blown => {
                return None;
            }
            Deed::Barred(to) => format!("found no room at {to}"),
            Deed::Refitted(factors) => {
                let now = Unit { factors, ..*unit };
                format!("now had {} dice to shoot with and {} to fight with", now.shooting(), now.close_combat())
            }
            Deed::LightGuns(guns) => format!("went from {} to {guns} light guns", unit.light_guns),
            Deed::Placed { at, facing } => format!("took post at {at}, facing {facing}"),
            Deed::Stance(stance) => format!("took the {stance} stance"),
            Deed::Moved { to, facing, .. } if to == unit.at => format!("turned to face {facing}"),
            Deed::Moved { to, facing, pace, .. } => {
                let verb = match pace {
                    Pace::Charge => "charged",
                    _ if unit.stance == Stance::Marching => "marched",
                    _ => "advanced",
                };
                let turned = if facing == unit.facing { String::new() } else { format!(", facing {facing}") };
                format!("{verb} from {} to {to}{turned}", unit.at)
            }
            Deed::Mounted { mounted, .. } => if mounted { "mounted" } else { "dismounted" }.to_owned(),
            Deed::Confidence(Confidence::Destroyed) => "broke and left the field".to_owned(),
            Deed::Confidence(now) | Deed::Rallied(now) => format!("went from {} to {now}", unit.confidence),
            Deed::PushedBack(to) => format!("fell back to {to}"),
            Deed::Shoved(to) => format!("made room, moving to {to}"),
            Deed::Retired(to) => format!("retired to {to}"),
            Deed::FollowedUp(to) => format!("followed up into {to}"),
            Deed::Trapped => "had no room to fall back".to_owned(),
            Deed::Baulked(to) => format!("could not follow up, for the ground on the way into {to}"),
            Deed::Locked => "stayed in contact, with no room for both to retire".to_owned(),
            Deed::Arrived(at) => format!("arrived at {at}"),
            Deed::Withdrew => "left the field".to_owned(),
            Deed::Overrun => "fell to the enemy".to_owned(),
        })
    }
}
