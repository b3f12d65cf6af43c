//! A unit's own fields, as JSON shows them and as house rules read and change them.

use linstock_battle::house::{Holder, Housed, Own, Parties, Recalled, read_only};
use linstock_core::{Choices, Diagnostic, Family, Fault, FieldSpec, Kind, Name, Result, Value};
use linstock_engine::Situation;

use super::Umpire;
use super::army::{Arm, Factors, Pace, Unit, UnitId};
use super::event::{Deed, Event};
use super::position::Position;
use crate::fire::MOST_LIGHT_GUNS;
use crate::terms::{Confidence, MOST_DICE};
use linstock_battle::grid::Facing;

type Reader = fn(&Position, &Unit) -> Value;

/// A field of the unit's square, which is nothing while it is off the table.
fn placed(unit: &Unit, value: impl Into<Value>) -> Value {
    if unit.is_on_table() { value.into() } else { Value::Nothing }
}

pub(crate) const FIELDS: [(&str, Reader); 21] = [
    ("name", |game, unit| game.name(unit.id).into()),
    ("tag", |game, unit| (&game.setting.titles[usize::from(unit.id)].tag).into()),
    ("side", |game, unit| (&game.setting.army(unit.side).name).into()),
    ("commander", |game, unit| (&game.setting.commanders[usize::from(unit.commander)].name).into()),
    ("troops", |game, unit| game.numbers().troops_of(unit).into()),
    ("square", |_, unit| placed(unit, unit.at.to_string().as_str())),
    ("facing", |_, unit| unit.facing.into()),
    ("stance", |game, unit| game.numbers().stances.value(unit.stance)),
    ("mounted", |_, unit| unit.mounted.into()),
    ("confidence", |_, unit| unit.confidence.into()),
    ("shooting", |_, unit| i64::from(unit.shooting()).into()),
    ("close_combat", |_, unit| i64::from(unit.close_combat()).into()),
    ("light_guns", |_, unit| i64::from(unit.light_guns).into()),
    ("steps_left", |_, unit| unit.confidence.steps_left().into()),
    ("column", |_, unit| placed(unit, i64::from(unit.at.column) + 1)),
    ("row", |_, unit| placed(unit, i64::from(unit.at.row) + 1)),
    ("terrain", |game, unit| placed(unit, game.numbers().terrains.value(game.map().footing(unit.at)))),
    ("feature", |game, unit| placed(unit, game.map().ground(unit.at).map(|ground| &ground.name))),
    ("moved", |_, unit| (unit.done.spent > 0).into()),
    ("charged", |_, unit| (unit.done.pace == Pace::Charge).into()),
    ("fought", |_, unit| unit.done.fought.into()),
];

pub(crate) fn own() -> Own {
    let fields = FIELDS.iter().map(|(name, _)| *name).filter(|name| !["name", "side"].contains(name));
    Own::new(fields, &["movement", "defensive fire", "combat", "rally"])
}

pub(crate) fn parties(unit: &Unit, target: Option<&Unit>) -> Parties {
    target.map_or(Parties::unit(unit.id.into()), |target| Parties::pair(unit.id.into(), target.id.into()))
}

impl Position {
    pub(crate) fn field_of(&self, unit: &Unit, field: &str) -> Option<Value> {
        let (_, read) = FIELDS.iter().find(|(name, _)| *name == field)?;
        Some(read(self, unit))
    }

    /// What the battle adds to a roll, were the units as they are given. A bot's may be as they would be after a move.
    pub(crate) fn recall_for(&self, procedure: &str, unit: &Unit, target: Option<&Unit>) -> Recalled {
        self.recall_supposing(procedure, parties(unit, target), |holder, field| {
            let supposed = [unit].into_iter().chain(target).find(|it| holder == Holder::Unit(it.id.into()))?;
            match field {
                "distance" => Some(unit.at.distance(target?.at).into()),
                _ => self.field_of(supposed, field).filter(|value| *value != Value::Nothing),
            }
        })
    }

    /// A situation with what the battle adds to it.
    pub(crate) fn filled_for(&self, situation: Situation, unit: &Unit, target: Option<&Unit>) -> Result<Situation> {
        self.recall_for(&situation.procedure().name, unit, target).fill(situation)
    }

    /// Refuses a roll that house rules forbid, saying what the unit cannot do.
    pub(crate) fn unforbidden(
        &self,
        unit: &Unit,
        doing: impl std::fmt::Display,
        roll: impl FnOnce() -> Result<Situation>,
    ) -> Result<()> {
        let Some(rule) = self.numbers().asks_combat.then(roll).transpose()?.and_then(|roll| self.refusal(&roll)) else {
            return Ok(());
        };
        Err(Diagnostic::refused(format!("{} cannot {doing}: {}", self.name(unit.id), rule.message())))
    }

    /// The fields that [`Position::change_to`] takes.
    pub(crate) fn fields_to_set(&self) -> Vec<FieldSpec> {
        let choice = |name, options: Vec<&str>| (name, Kind::Choice(Choices::new(name, options)));
        let declared = self.memory.book().ruleset().procedures.iter().flat_map(|procedure| &procedure.fields);
        let levels = declared.filter_map(|field| field.kind.choices()).filter(|it| it.family == Confidence::FAMILY);
        let levels = levels.max_by_key(|it| it.options.len()).into_iter().flat_map(|it| &it.options);
        let kinds = [
            choice("confidence", levels.map(Name::as_str).collect()),
            choice("stance", self.numbers().stances.names().collect()),
            choice("facing", Facing::NAMES.to_vec()),
            ("square", Kind::Text),
            ("steps_left", Kind::Whole(0, Confidence::Keen.steps_left())),
            ("shooting", Kind::Whole(0, MOST_DICE)),
            ("close_combat", Kind::Whole(0, MOST_DICE)),
            ("light_guns", Kind::Whole(0, MOST_LIGHT_GUNS)),
            ("mounted", Kind::Flag),
            ("charged", Kind::Flag),
            ("fought", Kind::Flag),
        ];
        kinds.map(|(name, kind)| FieldSpec::new(name, kind, "")).into()
    }

    /// What happens to a unit when one of its fields is given a value.
    fn change_to(&self, unit: &Unit, field: &str, value: &Value) -> Result<Event> {
        let number = |most: i64| value.to::<i64>().map(|number| number.clamp(0, most));
        let dice = || number(MOST_DICE).map(|dice| dice as u8);
        let deed = match field {
            "confidence" => Deed::Confidence(self.memory.book().read(value)?),
            "steps_left" => Deed::Confidence(Confidence::Destroyed.down(-number(Confidence::Keen.steps_left())?)),
            "stance" => {
                let stance = self.numbers().stances.named(&value.to::<Name>()?)?;
                self.barred(unit, "take that stance", unit.suits(stance.like))?;
                return Ok(self.change_of_stance(unit.id, stance));
            }
            "facing" => Deed::Moved { to: unit.at, facing: value.to()?, spent: unit.done.spent, pace: unit.done.pace },
            "square" => {
                let at = self.map().square(&value.to::<Name>()?)?;
                let is_free = self.occupant(at).is_none_or(|it| it.id == unit.id) && self.map().terrain(at).is_some();
                if is_free { Deed::Placed { at, facing: unit.facing } } else { Deed::Barred(at) }
            }
            "mounted" if unit.arm == Arm::Dragoons => {
                let mounted = value.to()?;
                self.barred(unit, "mount", Unit { mounted, ..*unit }.suits(unit.stance.like))?;
                Deed::Mounted { mounted, spent: unit.done.spent }
            }
            "mounted" => self.barred(unit, "do so", Err("only dragoons mount and dismount"))?,
            "shooting" => Deed::Refitted(Factors { shooting: dice()?, ..unit.factors }),
            "close_combat" if unit.mounted => Deed::Refitted(Factors { mounted: dice()?, ..unit.factors }),
            "close_combat" => Deed::Refitted(Factors { close_combat: dice()?, ..unit.factors }),
            "light_guns" => Deed::LightGuns(number(MOST_LIGHT_GUNS)? as u8),
            "charged" if !value.to()? => Deed::Blown,
            "fought" if value.to()? => Deed::Fought,
            "fought" => Deed::Reloaded,
            _ => return Err(read_only(field)),
        };
        Ok(Event::Unit(unit.id, deed))
    }
}

pub(crate) fn set(umpire: &mut Umpire<'_>, id: UnitId, to: &[(Name, Value)]) -> Result<()> {
    let (game, unit) = (umpire.game(), umpire.game().unit(id));
    if unit.is_lost() {
        return game.barred(unit, "be changed", Err("it is destroyed, until `umpire place` brings it back"));
    }
    let mut outcome = Ok(());
    for (field, value) in to {
        match umpire.game().change_to(umpire.game().unit(id), field, value) {
            Ok(event) => umpire.emit(event),
            // One change that the rules forbid does not hold up the others.
            Err(rule) if rule.fault() == Fault::Refused => outcome = Err(rule),
            Err(fault) if fault == read_only(field) => return Err(fault),
            Err(fault) => return Err(fault.about(field)),
        }
    }
    outcome
}
