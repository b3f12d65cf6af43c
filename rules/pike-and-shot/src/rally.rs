//! A commander's attempt to give a unit back a step of confidence.

use linstock_core::{Choice, D6, Field, Play, Procedure, Result, Step, Value};

use crate::combat;
use crate::factors::TROOPS;
use crate::terms::Confidence;

pub(crate) const CONFIDENCE: Field<Choice<Confidence>> = Field::new("confidence");
pub(crate) const START: Field<Choice<Confidence>> = Field::new("start");
pub(crate) const RALLIED: Field<bool> = Field::new("rallied");
const SCORE: Field<i64> = Field::new("score");

pub(crate) fn procedure() -> Procedure {
    Procedure::new("rally", "A commander tries to restore a step of confidence")
        .output(RALLIED.flag("Whether the unit recovers a step"))
        .input_and_output(combat::confidence(CONFIDENCE, Confidence::Nervous, "The unit's confidence"))
        .input(combat::confidence(START, Confidence::Steady, "Its confidence at the start of the game"))
        .input(TROOPS.options("What the unit is, for house rules"))
        .working(SCORE.count("What 2D6 must come to"))
        .step(
            Step::new("score", "The worse its state, the more the unit needs", score)
                .reads([CONFIDENCE.name(), START.name()])
                .sets([SCORE.name()]),
        )
        .step(Step::new("test", "2D6 must make the score", test).reads([SCORE.name()]).sets([RALLIED.name()]))
        .step(
            Step::new("recover", "Success restores one step", recover)
                .reads([RALLIED.name(), CONFIDENCE.name()])
                .sets([CONFIDENCE.name()]),
        )
}

fn score(play: &mut Play<'_>) -> Result<()> {
    let (now, start) = (play.get(CONFIDENCE)?, play.get(START)?);
    let rule = format_args!("a unit never rallies above its starting confidence: this one is {now}, and began {start}");
    play.refuse_if(now.known()? <= start.known()?, rule)?;
    let score = play.cell("rally", now, Value::Nothing)?;
    play.set(SCORE, score)
}

fn test(play: &mut Play<'_>) -> Result<()> {
    let rallied = play.total(2, &D6, "to rally")? >= play.get(SCORE)?;
    play.set(RALLIED, rallied)
}

fn recover(play: &mut Play<'_>) -> Result<()> {
    if !play.get(RALLIED)? {
        return Ok(());
    }
    let better = play.get(CONFIDENCE)?.known()?.down(-1);
    play.set(CONFIDENCE, better.into())
}
