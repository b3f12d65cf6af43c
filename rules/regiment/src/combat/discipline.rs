//! Falling into disorder, and coming out of it.

use linstock_core::{D6, Field, Fraction, Play, Procedure, Result, Step};

use super::{CASUALTIES, QUALITY, TROOPS, product};

pub(crate) const DISORDERED: Field<bool> = Field::new("disordered");
pub(crate) const RECOVERS: Field<bool> = Field::new("recovers");
const NEEDS: Field<i64> = Field::new("needs");

pub(crate) fn disorder() -> Procedure {
    let casualties = CASUALTIES.count("Men that it lost in the turn").default(100).usually([25, 50, 100, 150]);
    Procedure::new("disorder", "Whether a turn's losses disorder a unit")
        .input(super::troops(TROOPS, "Its men at the start of the turn"))
        .input(super::quality(QUALITY, "Its quality"))
        .input(casualties)
        .step(
            Step::new("losses", "Losing a tenth of its strength disorders a unit", losses)
                .reads([TROOPS.name(), QUALITY.name(), CASUALTIES.name()])
                .sets([DISORDERED.name()]),
        )
        .output(DISORDERED.flag("It falls into disorder"))
}

fn losses(play: &mut Play<'_>) -> Result<()> {
    let (troops, quality, lost) = (play.get(TROOPS)?, play.get(QUALITY)?, play.get(CASUALTIES)?);
    let enough = product(troops, &[play.cell("discipline", quality, "disordered-by")?])?;
    play.set(DISORDERED, lost > 0 && Fraction::from(lost) >= enough)
}

pub(crate) fn check() -> Procedure {
    let score = Step::new("score", "Quality gives the score needed", |play| {
        let quality = play.get(QUALITY)?;
        let needs = play.cell("discipline", quality, "recovers-on")?;
        play.set(NEEDS, needs)
    });
    let test = Step::new("test", "A D6 of that or more restores order", |play| {
        let needs = play.get(NEEDS)?;
        let passed = play.count(1, &D6, needs, "for discipline")?;
        play.set(RECOVERS, passed == 1)
    });
    Procedure::new("discipline", "A disordered unit tries to recover")
        .input(super::quality(QUALITY, "Its quality"))
        .working(NEEDS.count("The lowest roll that passes"))
        .step(score.reads([QUALITY.name()]).sets([NEEDS.name()]))
        .step(test.reads([NEEDS.name()]).sets([RECOVERS.name()]))
        .output(RECOVERS.flag("It is back in good order"))
}
