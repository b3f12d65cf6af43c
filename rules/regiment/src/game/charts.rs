//! What the game takes from the tables and rulings in force.

use linstock_core::ordering::InOrder;
use linstock_core::{Choice, Result, Value};
use linstock_engine::Rulebook;

use super::area::WIDEST;
use super::fields::Key;
use super::survey::SQUARE;
use super::terrain::{Going, Map};
use super::unit::{Arm, Drill, Shape, State};
use crate::combat::{FORMATION, Formation, Quality};
use crate::movement::{Answer, GROUND, MOVEMENT, Marchers, Tables};
use crate::rulings::{BoardEdge, Trapped};

/// What holds for every unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Charts {
    /// Each range at which guns can fire, shortest first.
    pub(super) gun_ranges: Vec<i64>,
    pub(super) gunners_per_gun: i64,
    pub(super) surrender_odds: i64,
    pub(super) percent_to_break: i64,
    /// What becomes of a unit that cannot retreat.
    pub(super) trapped: State,
    pub(super) edge: BoardEdge,
    /// Whether house rules have a say in these, so that the tables alone will not do.
    pub(super) asks_movement: bool,
    pub(super) asks_ground: bool,
    pub(super) asks_each_square: bool,
    /// Whether they make an attack depend on the terrain, or on having moved.
    pub(super) place_matters: bool,
}

/// The published formations, and then the copies that house rules have made of them.
pub(super) fn formations(book: &Rulebook) -> Result<Vec<(Shape, Choice<Formation>)>> {
    let movement = &book.ruleset().procedures[book.ruleset().procedure_index(MOVEMENT)?];
    let in_force = movement.fields[movement.slot(FORMATION.name())?].usual_values();
    let mut all: Vec<Choice<Formation>> = in_force.iter().map(|name| book.read(name)).collect::<Result<_>>()?;
    all.order_by_key(|it| Formation::NAMES.iter().position(|name| name == it.name()).unwrap_or(usize::MAX));
    let known = all.into_iter().filter_map(|formation| Some((formation.original()?, formation)));
    Ok(known.zip(0..).map(|((like, formation), number)| (Shape { number, like }, formation)).collect())
}

impl Charts {
    pub(super) fn read(mut book: &Rulebook) -> Result<Self> {
        let gunnery = &book.ruleset().tables[book.ruleset().table_index("gunnery")?];
        let mut kept =
            book.ruleset().procedures.iter().flat_map(|it| &it.fields).filter_map(|field| field.kept.as_ref());
        let in_table = |range: &i64| matches!(gunnery.find(&(*range).into(), &Value::Nothing), Ok(Some(_)));
        Ok(Self {
            gun_ranges: (1..WIDEST as i64).filter(in_table).collect(),
            gunners_per_gun: book.cell("army", "gunners-per-gun", Value::Nothing)?,
            surrender_odds: book.cell("army", "surrenders-at-odds-of", Value::Nothing)?,
            percent_to_break: book.cell("army", "percent-lost-to-break", Value::Nothing)?,
            edge: book.ruling()?,
            asks_movement: book.is_amended(MOVEMENT),
            asks_ground: book.is_amended(GROUND),
            place_matters: kept.any(|kept| [Key::Terrain, Key::Moved].iter().any(|key| kept.name == key.name())),
            asks_each_square: book.situation(GROUND)?.get(SQUARE).is_ok(),
            trapped: match book.ruling()? {
                Trapped::Removed => State::Removed,
                Trapped::Immobile => State::Immobile,
            },
        })
    }
}

impl Drill {
    pub(super) fn read(
        mut book: &Rulebook,
        arm: &Choice<Arm>,
        quality: &Choice<Quality>,
        formations: &[(Shape, Choice<Formation>)],
        map: &Map,
    ) -> Result<Self> {
        let (mut speeds, mut going) = <([Vec<Answer>; 2], [Going; 2])>::default();
        for (at, dismounted) in [true, false].into_iter().enumerate() {
            let (arm, quality, formation) = (arm.clone(), quality.clone(), Formation::Line.into());
            let mut marchers = Marchers { arm, quality, formation, dismounted };
            for (terrain, area) in map.terrains() {
                going[at].set(*area, marchers.cost(terrain, &mut book)?);
            }
            for (_, formation) in formations {
                marchers.formation = formation.clone();
                speeds[at].push(match marchers.forbidden(&mut book)? {
                    Some(rule) => Err(rule),
                    None => Ok(marchers.speed(&mut book)?),
                });
            }
        }
        Ok(Self {
            speeds,
            going,
            rests: book.cell("speed", quality, "rests")?,
            ammunition: book.cell("ammunition", arm, Value::Nothing)?,
            disordered_by: book.cell("discipline", quality, "disordered-by")?,
        })
    }
}
