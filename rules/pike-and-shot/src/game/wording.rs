//! Orders in plain words.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::{Form, Words, quoted};
use linstock_core::{Diagnostic, Result, choices};

use super::army::{CommanderId, UnitId};
use super::order::Order;
use super::position::Position;
use super::shorthand::{Drill, Group};
use super::sorts::Sort;
use crate::terms::Stance;

choices! {
    /// The first word of an order.
    enum Verb {
        Deploy = "deploy",
        Stance = "stance",
        Move = "move",
        Advance = "advance",
        March = "march",
        Charge = "charge",
        Turn = "turn",
        Mount = "mount",
        Dismount = "dismount",
        Fire = "fire",
        Attack = "attack",
        FollowUp = "follow up",
        Retire = "retire",
        Stand = "stand",
        Rally = "rally",
        End = "end",
    }
}

const SYNONYMS: [(&str, Verb); 8] = [
    ("face", Verb::Turn),
    ("shoot", Verb::Fire),
    ("melee", Verb::Attack),
    ("follow", Verb::FollowUp),
    ("stay", Verb::Stand),
    ("hold", Verb::Stand),
    ("done", Verb::End),
    ("pass", Verb::End),
];

const FORMS: &[(&str, &str)] = &[
    ("deploy UNIT at SQUARE [facing WAY]", "Place a unit. A UNIT is a name, its tag on the board, or its square"),
    ("stance UNITS STANCE", "Before moving: marching, shooting, close-combat or defensive"),
    ("move UNIT to SQUARE [facing WAY] [STANCE]", "Move by the cheapest way. A WAY is north, east, south or west"),
    ("advance UNITS [STANCE]", "Go as far ahead as possible. UNITS is a unit, a commander's units, or `all`"),
    ("march UNITS [to SQUARE]", "Take the marching stance and move"),
    ("charge UNITS [at ENEMY]", "Take the close-combat stance and move. The attack comes in the combat phase"),
    ("turn UNIT WAY|left|right|about", "Change facing"),
    ("mount UNIT, dismount UNIT", "For dragoons"),
    ("fire UNITS [at ENEMY]", "Shoot, or give defensive fire: at the nearest target unless one is named"),
    ("attack UNITS", "Fight the enemy directly ahead"),
    ("follow up, stand", "After winning a melee"),
    ("retire, stand", "After a tie: both units go back a square, or stay in contact"),
    ("rally UNIT [by COMMANDER]", "Try to restore a step of confidence"),
    ("end", "End the phase"),
    ("umpire place UNIT at SQUARE [facing WAY]", "Put a unit anywhere. A destroyed one comes back breaking"),
    ("umpire remove UNIT", "Destroy a unit"),
    ("umpire set UNIT CONFIDENCE", "Keen, steady, nervous, wavering or breaking"),
    ("umpire set UNIT STANCE", "Change a stance out of turn"),
    ("umpire set UNIT NAME=VALUE", "Change its shooting, close_combat, light_guns or steps_left; += and -= work too"),
    ("umpire ready UNIT", "Let a unit move and fight afresh this turn"),
];

/// Reads `facing WAY`, if it comes next.
pub(crate) fn facing_in(words: &mut Words) -> Result<Option<Facing>> {
    if !words.take("facing") {
        return Ok(None);
    }
    Ok(Some(Facing::ALL[words.one_of("facing", Facing::NAMES.iter().copied())?]))
}

/// Whom an order is for.
enum Subject {
    One(UnitId),
    Many(Group),
}

impl Position {
    pub(crate) fn forms_of_order(&self) -> Vec<Form> {
        let stances = &self.numbers().stances;
        let added = stances.added().map(|stance| {
            Form::new(
                format!("stance UNITS {}", stances.name(stance)),
                format!("A house rule's stance, like {}", stance.like),
            )
        });
        let mut forms: Vec<Form> = FORMS.iter().map(|(words, about)| Form::new(*words, *about)).collect();
        forms.splice(2..2, added);
        forms
    }

    fn stance_in(&self, words: &mut Words) -> Option<Sort<Stance>> {
        let stances = &self.numbers().stances;
        words.take("in");
        let stance = words.find(stances.names()).and_then(|at| stances.at(at));
        words.take("stance");
        stance
    }

    fn commander_names(&self) -> impl Iterator<Item = &str> {
        self.setting.commanders.iter().map(|commander| commander.name.as_str())
    }

    fn unit_names(&self) -> impl Iterator<Item = &str> {
        self.setting.titles.iter().map(|title| title.name.as_str())
    }

    /// Reads a unit by its name, its tag or its square.
    pub(crate) fn unit_in(&self, words: &mut Words, fits: &dyn Fn(usize) -> bool) -> Result<UnitId> {
        let tags = self.setting.titles.iter().map(|title| title.tag.as_str());
        if let Some(unit) = words.find(self.unit_names()).or_else(|| words.find(tags)) {
            return Ok(unit as UnitId);
        }
        if words.peek().is_some_and(|word| Square::parse(word).is_ok()) {
            let square = self.map().square(&words.word("square")?)?;
            return Ok(self.occupant(square).ok_or_else(|| Diagnostic::new(format!("no unit is at {square}")))?.id);
        }
        Ok(words.unit("unit", self.unit_names(), fits)? as UnitId)
    }

    fn friend_in(&self, words: &mut Words) -> Result<UnitId> {
        self.unit_in(words, &|unit| self.units[unit].side == self.side && !self.units[unit].is_lost())
    }

    fn enemy_in(&self, words: &mut Words) -> Result<UnitId> {
        self.unit_in(words, &|unit| self.units[unit].side != self.side && self.units[unit].is_on_table())
    }

    fn subject_in(&self, words: &mut Words) -> Result<Subject> {
        let (units, commanders) = (self.units.len(), self.busy.len());
        Ok(match words.find(self.unit_names().chain(self.commander_names()).chain(["all"])) {
            Some(at) if at < units => Subject::One(at as UnitId),
            Some(at) if at < units + commanders => Subject::Many(Group::Command((at - units) as CommanderId)),
            Some(_) => Subject::Many(Group::All),
            None => Subject::One(self.friend_in(words)?),
        })
    }

    /// Reads a square, after `at` or `to` if the player cares to say so.
    pub(crate) fn square_in(&self, words: &mut Words) -> Result<Square> {
        words.find(["at", "to"]);
        self.map().square(&words.word("square")?)
    }

    pub(crate) fn order_in(&self, words: &mut Words) -> Result<Order> {
        let verb = match words.find(SYNONYMS.map(|(word, _)| word)) {
            Some(synonym) => SYNONYMS[synonym].1,
            None => Verb::ALL[words.keyword("order", Verb::NAMES.iter().copied())?],
        };
        match verb {
            Verb::Deploy => {
                let (unit, at) = (self.friend_in(words)?, self.square_in(words)?);
                Ok(Order::Deploy { unit, at, facing: facing_in(words)?.unwrap_or(self.unit(unit).facing) })
            }
            Verb::Stance => {
                let subject = self.subject_in(words)?;
                words.take("to");
                let stances: Vec<_> = self.numbers().stances.all().collect();
                let stance = stances[words.one_of("stance", self.numbers().stances.names())?];
                self.drill_for(subject, Drill::Stance(stance))
            }
            Verb::Move | Verb::Advance => self.move_in(words, None),
            Verb::March => self.move_in(words, Some(Stance::Marching)),
            Verb::Charge => self.move_in(words, Some(Stance::CloseCombat)),
            Verb::Turn => self.turn_in(words),
            Verb::Mount | Verb::Dismount => {
                Ok(Order::Mount { unit: self.friend_in(words)?, mounted: verb == Verb::Mount })
            }
            Verb::Fire => self.blow_in(words, Drill::Fire),
            Verb::Attack => self.blow_in(words, Drill::Attack),
            Verb::Rally => self.rally_in(words),
            Verb::FollowUp => Ok(words.take("up")).map(|_| Order::FollowUp),
            Verb::Retire => Ok(Order::Retire),
            Verb::Stand => Ok(Order::Stand),
            Verb::End => Ok(words.take("phase")).map(|_| Order::End),
        }
    }

    fn drill_for(&self, subject: Subject, drill: Drill) -> Result<Order> {
        match subject {
            Subject::One(unit) if matches!(drill, Drill::Advance(_)) && self.numbers().asks_about_moves() => {
                Ok(Order::Each(Group::Unit(unit), drill))
            }
            Subject::One(unit) => self.drilled(unit, drill),
            Subject::Many(group) => Ok(Order::Each(group, drill)),
        }
    }

    fn move_in(&self, words: &mut Words, implied: Option<Stance>) -> Result<Order> {
        let subject = self.subject_in(words)?;
        let stance = implied.map(Sort::from).or_else(|| self.stance_in(words));
        match (&subject, stance) {
            (&Subject::One(unit), Some(stance)) if stance == Stance::CloseCombat && words.take("at") => {
                self.charge_at(unit, self.enemy_in(words)?, stance)
            }
            (&Subject::One(unit), _) if !words.is_empty() => {
                let (to, facing) = (self.square_in(words)?, facing_in(words)?);
                Ok(Order::Move { unit, to, facing, stance: stance.or_else(|| self.stance_in(words)) })
            }
            _ => self.drill_for(subject, Drill::Advance(stance)),
        }
    }

    fn turn_in(&self, words: &mut Words) -> Result<Order> {
        let unit = self.unit(self.friend_in(words)?);
        words.find(["to", "to face", "facing"]);
        let way = words.one_of("facing", Facing::NAMES.iter().copied().chain(["right", "about", "left"]))?;
        let facing = Facing::ALL.get(way).copied().unwrap_or_else(|| unit.facing.turned(way - 3));
        Ok(Order::Move { unit: unit.id, to: unit.at, facing: Some(facing), stance: self.stance_in(words) })
    }

    /// Reads the rest of an order to fire or attack, which may name its target.
    fn blow_in(&self, words: &mut Words, drill: Drill) -> Result<Order> {
        let subject = self.subject_in(words)?;
        let (Subject::One(unit), false) = (&subject, words.is_empty()) else { return self.drill_for(subject, drill) };
        words.find(["at", "on"]);
        let (unit, target) = (*unit, self.enemy_in(words)?);
        if drill == Drill::Fire {
            return Ok(Order::Fire { unit, target });
        }
        let (order, unit) = (self.drilled(unit, drill)?, self.unit(unit));
        let is_ahead = self.opponent(unit).is_ok_and(|enemy| enemy.id == target);
        let allowed = is_ahead.then_some(order).ok_or("a unit attacks only the square directly ahead");
        self.barred(unit, &format!("attack {}", self.name(target)), allowed)
    }

    fn rally_in(&self, words: &mut Words) -> Result<Order> {
        let unit = self.unit(self.friend_in(words)?);
        let by = match words.take("by") {
            true => words.one_of("commander", self.commander_names())? as CommanderId,
            false => self.ralliers(unit).next().unwrap_or(unit.commander),
        };
        Ok(Order::Rally { unit: unit.id, by })
    }

    pub(crate) fn words_for(&self, order: Order) -> String {
        let name = |unit| quoted(self.name(unit));
        let commander = |by: CommanderId| quoted(&self.setting.commanders[usize::from(by)].name);
        let called = |stance| self.numbers().stances.name(stance);
        let taking =
            |stance: Option<Sort<Stance>>| stance.map(|stance| format!(" {}", called(stance))).unwrap_or_default();
        match order {
            Order::Deploy { unit, at, facing } if facing == self.unit(unit).facing => {
                format!("deploy {} at {at}", name(unit))
            }
            Order::Deploy { unit, at, facing } => format!("deploy {} at {at} facing {facing}", name(unit)),
            Order::Stance { unit, stance } => format!("stance {} {}", name(unit), called(stance)),
            Order::Move { unit, to, facing: Some(facing), stance } if to == self.unit(unit).at => {
                format!("turn {} to {facing}{}", name(unit), taking(stance))
            }
            Order::Move { unit, to, facing, stance } => {
                let facing = facing.map(|facing| format!(" facing {facing}")).unwrap_or_default();
                format!("move {} to {to}{facing}{}", name(unit), taking(stance))
            }
            Order::Mount { unit, mounted } => format!("{} {}", if mounted { "mount" } else { "dismount" }, name(unit)),
            Order::Fire { unit, target } => format!("fire {} at {}", name(unit), name(target)),
            Order::Attack { unit } => format!("attack {}", name(unit)),
            Order::Rally { unit, by } => format!("rally {} by {}", name(unit), commander(by)),
            Order::Each(group, drill) => {
                let group = match group {
                    Group::All => "all".into(),
                    Group::Command(by) => commander(by),
                    Group::Unit(unit) => name(unit),
                };
                match drill {
                    Drill::Stance(stance) => format!("stance {group} {}", called(stance)),
                    Drill::Advance(stance) => format!("advance {group}{}", taking(stance)),
                    Drill::Fire => format!("fire {group}"),
                    Drill::Attack => format!("attack {group}"),
                }
            }
            Order::FollowUp => Verb::FollowUp.to_string(),
            Order::Retire => Verb::Retire.to_string(),
            Order::Stand => Verb::Stand.to_string(),
            Order::End => Verb::End.to_string(),
        }
    }
}
