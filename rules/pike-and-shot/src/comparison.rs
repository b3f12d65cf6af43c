//! A real volley in men and yards, put into factors and squares and back again.

use linstock_core::comparison::{
    self, CASUALTIES, Cover, Formation, MEN, RANGE, REAL_COVER, REAL_FORMATION, REAL_TARGET_FORMATION, TABLES,
};
use linstock_core::{Choice, Diagnostic, Field, Play, Procedure, Result, Step};

use crate::combat::number;
use crate::factors::{self, CLOSE_COMBAT, SHOOTING};
use crate::fire::{self, TARGET};
use crate::terms::Stance;

const SQUARES: Field<i64> = Field::new("squares");

pub(crate) fn procedure() -> Procedure {
    comparison::procedure()
        .calls("factors")
        .calls("shoot")
        .working(SQUARES.count("The range, in squares"))
        .working(SHOOTING.count("The firers' shooting factor"))
        .working(CLOSE_COMBAT.count("The target's close combat factor"))
        .working(TARGET.steps_lost.count("Steps of confidence that the target loses"))
        .step(
            Step::new("convert", "Men become factors, and yards become squares", convert)
                .reads([MEN.name(), RANGE.name()])
                .sets([SQUARES.name(), SHOOTING.name(), CLOSE_COMBAT.name()]),
        )
        .step(
            Step::new("shoot", "The brigade fires", shoot)
                .reads([SQUARES.name(), SHOOTING.name(), CLOSE_COMBAT.name()])
                .reads([REAL_FORMATION.name(), REAL_TARGET_FORMATION.name(), REAL_COVER.name()])
                .sets([TARGET.steps_lost.name()]),
        )
        .step(
            Step::new("casualties", "Steps of confidence become men", casualties)
                .reads([MEN.name(), TARGET.steps_lost.name()])
                .sets([CASUALTIES.name()]),
        )
}

fn convert(play: &mut Play<'_>) -> Result<()> {
    let (men, most) = (play.get(MEN)?, number(play, TABLES, "most-men-in-a-brigade")?);
    play.refuse_if(men > most, format_args!("a brigade has at most {most} men, and each fires on its own"))?;
    let (yards, square) = (play.get(RANGE)?.ceil(), number(play, TABLES, "yards-per-square")?);
    let reach = square * number(play, "measures", "musket-range")?;
    play.refuse_if(yards > reach, format_args!("out of range: muskets reach {reach} yards"))?;
    play.set(SQUARES, ((yards + square - 1) / square).max(1))?;
    play.cite("real-brigades")?;
    let brigade = play.call("factors", "Either brigade", [factors::MEN.is(men), factors::RATIO.is("0:1".into())])?;
    for factor in [SHOOTING, CLOSE_COMBAT] {
        let dice = play.part(&brigade, factor)?;
        play.set(factor, dice)?;
    }
    Ok(())
}

fn stance(play: &mut Play<'_>, formation: Field<Choice<Formation>>) -> Result<Stance> {
    match play.get(formation)?.known()? {
        Formation::Column => Ok(Stance::Marching),
        Formation::Square => Ok(Stance::Defensive),
        Formation::Skirmish => {
            Err(Diagnostic::refused("the rules have no skirmish order: every unit is a formed brigade"))
        }
        Formation::Line => Ok(Stance::Shooting),
    }
}

fn shoot(play: &mut Play<'_>) -> Result<()> {
    play.cite("real-formations")?;
    let (firers, target) = (stance(play, REAL_FORMATION)?, stance(play, REAL_TARGET_FORMATION)?);
    play.refuse_if(firers == Stance::Marching, "a column is in marching stance, and cannot fire")?;
    let inputs = [
        fire::FACTOR.is(play.get(SHOOTING)?),
        fire::STANCE.is(firers.into()),
        fire::RANGE.is(play.get(SQUARES)?),
        fire::BUILDINGS.is(play.get(REAL_COVER)? == Cover::Heavy),
        TARGET.factor.is(play.get(CLOSE_COMBAT)?),
        TARGET.stance.is(target.into()),
    ];
    let fire = play.call("shoot", "The volley", inputs)?;
    let steps = play.part(&fire, TARGET.steps_lost)?;
    play.set(TARGET.steps_lost, steps)
}

fn casualties(play: &mut Play<'_>) -> Result<()> {
    let percent = (play.get(TARGET.steps_lost)? * number(play, TABLES, "percent-of-men-per-step")?).min(100);
    let men = (play.get(MEN)? * percent + 50) / 100;
    play.set(CASUALTIES, men)
}
