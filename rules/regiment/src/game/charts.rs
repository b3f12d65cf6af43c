//! What the game takes from the tables and rulings in force.

use linstock_core::{Choice, FromValue, Result, Table, Value};
use linstock_engine::Rulebook;

use super::grid::WIDEST;
use super::unit::{Arm, Drill, State};
use crate::combat::{Formation, Quality, formation_forbidden};
use crate::rulings::{BoardEdge, Trapped};

/// What holds for every unit.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Charts {
    /// Each range at which guns can fire, shortest first.
    pub(super) gun_ranges: Vec<i64>,
    pub(super) gunners_per_gun: i64,
    pub(super) surrender_odds: i64,
    pub(super) percent_to_break: i64,
    /// What becomes of a unit that cannot retreat.
    pub(super) trapped: State,
    pub(super) edge: BoardEdge,
}

fn table<'a>(book: &'a Rulebook, name: &str) -> Result<&'a Table> {
    Ok(&book.ruleset().tables[book.ruleset().table_index(name)?])
}

fn cell<T: FromValue>(book: &Rulebook, name: &str, row: impl Into<Value>, column: Option<&str>) -> Result<T> {
    let (table, row, column) = (table(book, name)?, row.into(), column.into());
    table.find(&row, &column)?.ok_or_else(|| table.lacks(&row, &column))?.value.to()
}

impl Charts {
    pub(super) fn read(book: &Rulebook) -> Result<Self> {
        let gunnery = table(book, "gunnery")?;
        let in_table = |range: &i64| matches!(gunnery.find(&(*range).into(), &Value::Nothing), Ok(Some(_)));
        Ok(Self {
            gun_ranges: (1..WIDEST as i64).filter(in_table).collect(),
            gunners_per_gun: cell(book, "army", "gunners-per-gun", None)?,
            surrender_odds: cell(book, "army", "surrenders-at-odds-of", None)?,
            percent_to_break: cell(book, "army", "percent-lost-to-break", None)?,
            edge: book.ruling()?,
            trapped: match book.ruling()? {
                Trapped::Removed => State::Removed,
                Trapped::Immobile => State::Immobile,
            },
        })
    }
}

impl Drill {
    pub(super) fn read(book: &Rulebook, arm: Arm, quality: &Choice<Quality>) -> Result<Self> {
        let speed = |formation: Formation, mounted: bool| -> Result<Result<i64, String>> {
            if arm == Arm::Artillery && !matches!(formation, Formation::Line | Formation::Column) {
                return Ok(Err("guns are either in line or limbered in column".into()));
            }
            let allowed = |column: &str| cell(book, "quality", quality, Some(column));
            if let Some(rule) = formation_forbidden(formation, quality, mounted, allowed)? {
                return Ok(Err(rule));
            }
            let moves_as = if arm == Arm::Cavalry && !mounted { Arm::Infantry } else { arm };
            let pace: i64 = cell(book, "speed", quality, Some(moves_as.name()))?;
            Ok(Ok(pace * cell::<i64>(book, "formation-speed", formation.name(), None)?))
        };
        let speeds = |mounted| -> Result<[Result<i64, String>; 4]> {
            let [line, column, skirmish, square] = std::array::from_fn(|at| speed(Formation::ALL[at], mounted));
            Ok([line?, column?, skirmish?, square?])
        };
        Ok(Self {
            speeds: [speeds(false)?, speeds(true)?],
            rests: cell(book, "speed", quality, Some("rests"))?,
            ammunition: cell(book, "ammunition", arm.name(), None)?,
            disordered_by: cell(book, "discipline", quality, Some("disordered-by"))?,
        })
    }
}
