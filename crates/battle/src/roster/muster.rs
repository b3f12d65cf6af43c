//! Reading a roster's sides and units.

use std::sync::Arc;

use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Name, Result, Value, names};
use linstock_engine::Rulebook;

use super::description::{Description, MOST_TURNS};
use crate::house::{Memory, Own};
use crate::{Faults, Side, scenario};

/// The most units on a side.
const MOST_UNITS: usize = 200;

/// All that changes only when the umpire adds a unit.
#[derive(Debug, Clone)]
pub(super) struct Muster {
    pub(super) book: Rulebook,
    pub(super) description: Arc<Description>,
    pub(super) sides: [Name; 2],
    pub(super) units: Vec<Listed>,
}

/// A unit as the scenario lists it.
#[derive(Debug, Clone)]
pub(super) struct Listed {
    pub(super) name: Name,
    pub(super) side: Side,
    pub(super) record: Vec<Value>,
}

impl Muster {
    pub(super) fn read(file: &Node, description: Description, book: &Rulebook) -> Result<(Self, Memory)> {
        let own = Own::new(description.record.iter().map(|field| field.name.as_str()), &[super::PHASE]);
        let mut memory = Memory::new(book, own.of_roster())?;
        let mut faults = Faults::new();
        let given = |turns| faults.keep(scenario::whole(turns, 1..=MOST_TURNS)).map(|turns| turns as u32);
        let turns = file.get("turns").map_or(Some(description.limits.turns), given);
        memory.read_action(file, turns, None, &mut faults);
        let description = Arc::new(description);
        let mut muster = Self { book: book.clone(), description, sides: Default::default(), units: Vec::new() };
        let both = file.require("sides").and_then(|sides| match sides.entries()? {
            both @ [_, _] => Ok(both),
            other => Err(sides.fault(format!("a battle has two sides, not {}", other.len()))),
        });
        for (side, (name, units)) in Side::BOTH.into_iter().zip(faults.keep(both).unwrap_or_default()) {
            muster.sides[side.index()] = faults.keep(scenario::name(name, [&*muster.sides[0]])).unwrap_or_default();
            let units = faults.at(name, || match if units.is_empty() { &[] } else { units.entries()? } {
                units if (1..=MOST_UNITS).contains(&units.len()) => Ok(units),
                units => Err(Diagnostic::new(format!("a side has 1 to {MOST_UNITS} units, not {}", units.len()))),
            });
            for (name, fields) in units.unwrap_or_default() {
                muster.enlist(side, name, fields, &mut memory, &mut faults);
            }
        }
        faults.finish().map(|()| (muster, memory))
    }

    /// Adds a unit whose name is among its keys.
    pub(super) fn recruit(&mut self, side: Side, unit: &Node, memory: &mut Memory) -> Result<()> {
        if self.of(side).count() >= MOST_UNITS {
            return Err(Diagnostic::new(format!("a side has at most {MOST_UNITS} units")));
        }
        let mut faults = Faults::new();
        self.enlist(side, unit.require("name")?, unit, memory, &mut faults);
        faults.finish()
    }

    fn enlist(&mut self, side: Side, key: &Node, fields: &Node, memory: &mut Memory, faults: &mut Faults) {
        let description = &self.description;
        let name = faults.at(key, || scenario::name(key, self.names())).unwrap_or_default();
        let mut record: Vec<Value> = description.record.iter().map(|field| field.default.clone()).collect();
        let given = faults.at(key, || if fields.is_empty() { Ok(&[][..]) } else { fields.entries() });
        memory.enlist(&name, side, fields, faults);
        let keys: Vec<&str> = description.record.iter().map(|field| &*field.name).chain(memory.unit_keys()).collect();
        for (field, value) in given.unwrap_or_default().iter().filter(|(_, value)| !std::ptr::eq(value, key)) {
            faults.at(field, || {
                let slot = names::position("field", field.text()?, &keys, |key| key)?;
                let Some(field) = description.record.get(slot) else { return Ok(()) };
                record[slot] = value.value(&field.kind).map_err(|fault| fault.about(&field.name))?;
                if slot == description.strength && record[slot] == Value::Whole(0) {
                    return Err(Diagnostic::new(format!("a unit starts with 1 or more {}", field.name)));
                }
                Ok(())
            });
        }
        let strength = &description.record[description.strength].name;
        if given.is_some() && fields.get(strength).is_none() {
            faults.at(key, || Err::<(), _>(Diagnostic::new(format!("`{strength}` is missing for {name}"))));
        }
        self.units.push(Listed { name, side, record });
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.units.iter().map(|unit| unit.name.as_str())
    }

    pub(super) fn of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |unit| self.units[*unit].side == side)
    }

    pub(super) fn strength_in(&self, record: &[Value]) -> i64 {
        record[self.description.strength].to().unwrap_or(0)
    }
}
