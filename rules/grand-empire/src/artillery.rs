//! Gunfire: a table gives kills in tenths, and a D10 settles the fraction.

use linstock_core::{Choice, D10, Field, Fraction, Play, Procedure, Result, Step, choices};

use crate::target::{self, KILLS, RANGE};

choices! {
    /// The guns' calibre.
    enum Weight as "weight" { Light = "light", Medium = "medium", Heavy = "heavy" }
}

choices! {
    /// The battery's class.
    enum Crew as "crew" { OldGuard = "old-guard", First = "first", Second = "second", Third = "third" }
}

const WEIGHT: Field<Choice<Weight>> = Field::new("weight");
const GUNS: Field<i64> = Field::new("guns");
const CREW: Field<Choice<Crew>> = Field::new("crew");
const SCORE: Field<Fraction> = Field::new("score");

pub(crate) fn procedure() -> Procedure {
    let artillery = Procedure::new("artillery", "A battery's fire at one target")
        .input(WEIGHT.options("The guns' weight").default(Weight::Medium))
        .input(GUNS.whole(1..=1000, "Model guns firing, each for six real ones").usually(1..=4))
        .input(target::range(&[1, 3, 5, 8, 12, 18, 24]))
        .input(CREW.options("The battery's class").default(Crew::Second))
        .working(SCORE.number(0..=1_000_000, "Kills from the table, with their fraction"))
        .step(
            Step::new("table", "Weight, range and guns give a score", table)
                .reads([WEIGHT.name(), GUNS.name(), RANGE.name()])
                .sets([SCORE.name()]),
        )
        .step(
            Step::new("fraction", "Each whole point kills, and the crew and a D10 settle the rest", fraction)
                .reads([SCORE.name(), CREW.name()])
                .sets([KILLS.name()]),
        );
    target::suffers(artillery, "artillery-formation", "artillery-cover")
}

fn table(play: &mut Play<'_>) -> Result<()> {
    let (weight, guns, range) = (play.get(WEIGHT)?, play.get(GUNS)?, play.get(RANGE)?);
    let table = format!("artillery-{}", weight.known()?);
    let Some(score) = target::table_kills(play, &table, range.into(), guns)? else {
        let edges = play.rows(&table)?;
        let reach = target::reach(play, edges, |play, edge| play.lookup(&table, edge, 1))?;
        return Err(target::out_of_range(&format!("{weight} guns"), range, reach));
    };
    play.set(SCORE, score)
}

fn fraction(play: &mut Play<'_>) -> Result<()> {
    let (score, crew) = (play.get(SCORE)?, play.get(CREW)?.known()?);
    let extra = match score.part() {
        Fraction::ZERO => false,
        _ if crew == Crew::OldGuard => play.note("the Old Guard round up").map(|()| true)?,
        part => fraction_die(play, part.times(10.into()).map_or(0, Fraction::floor), crew)?,
    };
    play.set(KILLS, score.floor() + i64::from(extra))
}

fn fraction_die(play: &mut Play<'_>, tenths: i64, crew: Crew) -> Result<bool> {
    let face = play.roll(&D10, &format!("for one more kill, on {tenths} or less"))?;
    if face == 10 {
        play.cite("fraction-die")?;
    }
    match (crew, face <= tenths, face % 2 == 0) {
        (Crew::First, false, true) => play.note("a first-class crew kills on an even miss").map(|()| true),
        (Crew::Third, true, false) => play.note("a third-class crew misses on an odd hit").map(|()| false),
        (_, hit, _) => Ok(hit),
    }
}
