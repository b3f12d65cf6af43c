//! How far a unit may move, and what a square costs it.

use linstock_core::{Choice, Field, FieldSpec, Kind, Name, Play, Procedure, Result, Step};

use crate::combat;
use crate::factors::TROOPS;
use crate::fire::STANCE;
use crate::melee::TERRAIN;
use crate::terms::{Stance, Terrain, Troops};

pub(crate) const MOVEMENT: &str = "movement";
pub(crate) const GROUND: &str = "ground";

pub(crate) const POINTS: Field<i64> = Field::new("points");
pub(crate) const CHARGE_POINTS: Field<i64> = Field::new("charge_points");
pub(crate) const ADVANCES: Field<bool> = Field::new("advances");
pub(crate) const FEATURE: Field<Name> = Field::new("feature");
pub(crate) const ROAD: Field<bool> = Field::new("road");
pub(crate) const COST: Field<i64> = Field::new("cost");

/// The input that a house rule adds to `ground`, to be asked about each square and not each sort of square.
pub(crate) const SQUARE: &str = "square";

/// The most points that a unit may have of either sort, or that a square may cost.
pub(crate) const MOST_POINTS: i64 = 24;

/// Whether troops have their column's movement points, and whether they have the charge points.
pub(crate) fn entitled(troops: Troops) -> (bool, bool) {
    (troops != Troops::FieldGuns, troops == Troops::Horse)
}

/// A hook may take away more points than there are: the last step puts that right.
fn points(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(-999..=MOST_POINTS, about)
}

fn at_least(least: i64, about: &str, fields: &'static [Field<i64>]) -> Step {
    let raise = move |play: &mut Play<'_>| {
        fields.iter().try_for_each(|field| if play.get(*field)? < least { play.set(*field, least) } else { Ok(()) })
    };
    let names = || fields.iter().map(|field| field.name());
    Step::new("least", about, raise).reads(names()).sets(names())
}

fn mover(name: &str, about: &str, square: &str) -> Procedure {
    Procedure::new(name, about)
        .input(TROOPS.options("What the unit is"))
        .input(combat::stance(STANCE, Stance::Marching, "Its stance"))
        .input(TERRAIN.options(&format!("The terrain of {square}")))
        .input(FEATURE.of(Kind::Text, "What the map's key calls that square, such as hill").default("clear"))
}

pub(crate) fn movement() -> Procedure {
    mover(MOVEMENT, "How far a unit may move in one turn", "the square in which it starts")
        .step(
            Step::new("allowance", "Troops and stance give the movement points", allowance)
                .reads([TROOPS.name(), STANCE.name()])
                .sets([POINTS.name(), CHARGE_POINTS.name(), ADVANCES.name()]),
        )
        .step(at_least(0, "No unit has fewer than no points", &[POINTS, CHARGE_POINTS]))
        .output(points(POINTS, "Movement points"))
        .output(points(CHARGE_POINTS, "Further points, for a move that ends in contact"))
        .output(ADVANCES.flag("Whether it may leave its square, or only turn"))
}

fn allowance(play: &mut Play<'_>) -> Result<()> {
    let (troops, stance) = (play.get(TROOPS)?, play.get(STANCE)?);
    let (moves, charges) = entitled(troops.known()?);
    if !moves {
        return play.cite("guns-stance");
    }
    let points = play.cell("movement", &stance, Troops::column(&troops)?)?;
    play.set(POINTS, points)?;
    if charges {
        let points = play.cell("movement", &stance, "charge")?;
        play.set(CHARGE_POINTS, points)?;
    }
    let advances = play.cell("movement", &stance, "advances")?;
    play.set(ADVANCES, advances)
}

pub(crate) fn ground() -> Procedure {
    mover(GROUND, "What it costs a unit to enter a square", "the square")
        .input(ROAD.flag("The unit marches in along a road"))
        .step(
            Step::new("cost", "Troops and terrain give the cost, and a road is clear", cost)
                .reads([TROOPS.name(), TERRAIN.name(), ROAD.name()])
                .sets([COST.name()]),
        )
        .step(at_least(1, "No square costs less than a point", &[COST]))
        .output(points(COST, "Movement points spent"))
}

fn cost(play: &mut Play<'_>) -> Result<()> {
    let terrain: Choice<Terrain> = if play.get(ROAD)? { Terrain::Clear.into() } else { play.get(TERRAIN)? };
    let column = Troops::column(&play.get(TROOPS)?)?;
    let cost = play.cell("movement-costs", terrain, column)?;
    play.set(COST, cost)
}
