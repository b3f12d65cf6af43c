//! What the board needs of the tables and rulings in force, read once.

use linstock_battle::grid::LONGEST_SIDE;
use linstock_core::{Choice, FromValue, Result, Score, Value};
use linstock_engine::Rulebook;

use super::army::Unit;
use super::leeway::Leeway;
use super::sorts::{Sort, Sorts};
use crate::movement::{GROUND, MOVEMENT, SQUARE, entitled};
use crate::rulings::{RoughFollowUp, Shoving};
use crate::terms::{Stance, Terrain, Troops};

/// What a stance allows in combat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Readiness {
    pub(crate) charges: bool,
    pub(crate) shoots: bool,
    pub(crate) attacks: bool,
}

/// How one sort of troops moves by the tables, before any hook has had its say.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Gait {
    by_stance: Vec<Leeway>,
    by_terrain: Vec<u8>,
    pub(crate) turning: u8,
    pub(crate) mounting: u8,
}

impl Gait {
    pub(crate) fn leeway(&self, stance: Sort<Stance>) -> &Leeway {
        &self.by_stance[stance.index()]
    }

    pub(crate) fn entering(&self, terrain: Sort<Terrain>) -> u8 {
        self.by_terrain[terrain.index()]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub(crate) troops: Sorts<Troops>,
    pub(crate) stances: Sorts<Stance>,
    pub(crate) terrains: Sorts<Terrain>,
    /// Whether house rules have hooked `movement`, or `ground`, or would know each square of it by name.
    pub(crate) asks_movement: bool,
    pub(crate) asks_ground: bool,
    pub(crate) asks_each_square: bool,
    /// Whether they might forbid a shot, an attack or a rally.
    pub(crate) asks_combat: bool,
    readiness: Vec<Readiness>,
    gaits: Vec<Gait>,
    pub(crate) musket_range: u8,
    pub(crate) light_gun_range: u8,
    pub(crate) field_gun_range: u8,
    pub(crate) deployment_depth: i8,
    pub(crate) dragoon_depth: i8,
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

    fn readiness(&self, stance: &str) -> Result<Readiness> {
        Ok(Readiness {
            charges: self.small("movement", stance, "charge")? > 0,
            shoots: self.cell::<Score>("to-hit", stance, "shoots")?.0.is_some(),
            attacks: self.cell("to-hit", stance, "attacks")?,
        })
    }

    fn gait(&self, troops: &Choice<Troops>, stances: &Sorts<Stance>, terrains: &Sorts<Terrain>) -> Result<Gait> {
        let (column, (moves, charges)) = (Troops::column(troops)?, entitled(troops.known()?));
        let cost = |row: &str| self.small("movement-costs", row, &column);
        let leeway = |stance: &str| {
            Ok(Leeway {
                points: if moves { self.small("movement", stance, &column)? } else { 0 },
                charge: if charges { self.small("movement", stance, "charge")? } else { 0 },
                advances: moves && self.cell("movement", stance, "advances")?,
                ..Leeway::default()
            })
        };
        Ok(Gait {
            by_stance: stances.names().map(leeway).collect::<Result<_>>()?,
            by_terrain: terrains.names().map(cost).collect::<Result<_>>()?,
            turning: cost("turn")?,
            mounting: cost("mount")?,
        })
    }

    fn reach(&self, guns: &str) -> u8 {
        (1..=i64::from(LONGEST_SIDE)).take_while(|range| self.cell::<i64>(guns, *range, "dice").is_ok()).count() as u8
    }
}

impl Numbers {
    pub(crate) fn read(book: &Rulebook) -> Result<Self> {
        let tables = Tables(book);
        let (troops, stances, terrains) = (Sorts::read(book)?, Sorts::read(book)?, Sorts::read(book)?);
        let measure = |row: &str| tables.small("measures", row, Value::Nothing);
        Ok(Self {
            readiness: stances.names().map(|stance| tables.readiness(stance)).collect::<Result<_>>()?,
            gaits: troops.all().map(|it| tables.gait(troops.choice(it), &stances, &terrains)).collect::<Result<_>>()?,
            asks_movement: book.is_amended(MOVEMENT),
            asks_ground: book.is_amended(GROUND),
            asks_combat: ["shoot", "bombard", "melee", "rally"].iter().any(|procedure| book.is_amended(procedure)),
            asks_each_square: book.situation(GROUND)?.get(SQUARE).is_ok(),
            troops,
            stances,
            terrains,
            musket_range: measure("musket-range")?,
            light_gun_range: tables.reach("light-guns"),
            field_gun_range: tables.reach("field-guns"),
            deployment_depth: measure("deployment-depth")? as i8,
            dragoon_depth: measure("dragoon-deployment")? as i8,
            defeat_at_one_in: measure("defeat-at-one-in")?.into(),
            rough_follow_up: book.ruling()?,
            shoving: book.ruling()?,
        })
    }

    pub(crate) fn asks_about_moves(&self) -> bool {
        self.asks_movement || self.asks_ground
    }

    pub(crate) fn stance(&self, stance: Sort<Stance>) -> &Readiness {
        &self.readiness[stance.index()]
    }

    pub(crate) fn gait(&self, unit: &Unit) -> &Gait {
        &self.gaits[unit.troops().index()]
    }

    /// What scenarios call a unit's troops.
    pub(crate) fn troops_of(&self, unit: &Unit) -> &str {
        if unit.raised_as.is_added() { self.troops.name(unit.raised_as) } else { unit.arm.name() }
    }
}
