//! What the board needs of the tables and rulings in force, read once.

use linstock_core::{FromValue, Result, Score, Value};
use linstock_engine::Rulebook;

use super::square::LONGEST_SIDE;
use crate::rulings::{RoughFollowUp, Shoving};
use crate::terms::{Stance, Terrain};

/// A number for those on foot, and one for those in the saddle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Points([u8; 2]);

impl Points {
    pub(crate) fn of(self, mounted: bool) -> u8 {
        self.0[usize::from(mounted)]
    }
}

/// What a stance allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Allowance {
    pub(crate) points: Points,
    pub(crate) charge: u8,
    pub(crate) advances: bool,
    pub(crate) shoots: bool,
    pub(crate) attacks: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Numbers {
    stances: Vec<Allowance>,
    entering: Vec<Points>,
    pub(crate) turning: Points,
    pub(crate) mounting: Points,
    pub(crate) musket_range: u8,
    pub(crate) light_gun_range: u8,
    pub(crate) field_gun_range: u8,
    pub(crate) deployment_depth: i8,
    pub(crate) dragoon_depth: i8,
    pub(crate) gun_factor: u8,
    pub(crate) defeat_at_one_in: usize,
    pub(crate) rough_follow_up: RoughFollowUp,
    pub(crate) shoving: Shoving,
}

struct Tables<'a>(&'a Rulebook);

impl Tables<'_> {
    fn cell<T: FromValue>(&self, table: &str, row: impl Into<Value>, column: impl Into<Value>) -> Result<T> {
        let (ruleset, row, column) = (self.0.ruleset(), row.into(), column.into());
        let table = &ruleset.tables[ruleset.table_index(table)?];
        table.find(&row, &column)?.ok_or_else(|| table.lacks(&row, &column))?.value.to()
    }

    /// The tables themselves keep these cells from 0 to 99.
    fn small(&self, table: &str, row: &str, column: impl Into<Value>) -> Result<u8> {
        Ok(self.cell::<i64>(table, row, column)? as u8)
    }

    fn points(&self, table: &str, row: &str) -> Result<Points> {
        Ok(Points([self.small(table, row, "foot")?, self.small(table, row, "horse")?]))
    }

    fn allowance(&self, stance: &str) -> Result<Allowance> {
        Ok(Allowance {
            points: self.points("movement", stance)?,
            charge: self.small("movement", stance, "charge")?,
            advances: self.cell("movement", stance, "advances")?,
            shoots: self.cell::<Score>("to-hit", stance, "shoots")?.0.is_some(),
            attacks: self.cell("to-hit", stance, "attacks")?,
        })
    }

    fn reach(&self, guns: &str) -> u8 {
        (1..=i64::from(LONGEST_SIDE)).take_while(|range| self.cell::<i64>(guns, *range, "dice").is_ok()).count() as u8
    }
}

impl Numbers {
    pub(crate) fn read(book: &Rulebook) -> Result<Self> {
        let tables = Tables(book);
        let cost = |row: &str| tables.points("movement-costs", row);
        let measure = |row: &str| tables.small("measures", row, Value::Nothing);
        Ok(Self {
            stances: Stance::NAMES.iter().map(|stance| tables.allowance(stance)).collect::<Result<_>>()?,
            entering: Terrain::NAMES.iter().map(|terrain| cost(terrain)).collect::<Result<_>>()?,
            turning: cost("turn")?,
            mounting: cost("mount")?,
            musket_range: measure("musket-range")?,
            light_gun_range: tables.reach("light-guns"),
            field_gun_range: tables.reach("field-guns"),
            deployment_depth: measure("deployment-depth")? as i8,
            dragoon_depth: measure("dragoon-deployment")? as i8,
            gun_factor: measure("gun-factor")?,
            defeat_at_one_in: measure("defeat-at-one-in")?.into(),
            rough_follow_up: book.ruling()?,
            shoving: book.ruling()?,
        })
    }

    pub(crate) fn stance(&self, stance: Stance) -> &Allowance {
        &self.stances[stance as usize]
    }

    pub(crate) fn entering(&self, terrain: Terrain) -> Points {
        self.entering[terrain as usize]
    }
}
