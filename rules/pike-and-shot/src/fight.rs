//! A melee to the finish: round after round of `melee`, until a side is destroyed.

use linstock_core::{Choice, Field, Play, Procedure, Result, Step, Value, choices};

use crate::melee::{self, A, B, CHARGE, FLANK, Outcome, RESULT, TERRAIN};
use crate::terms::Confidence;

choices! {
    /// Who is left.
    enum Winner { A = "a", B = "b", Neither = "neither" }
}

const WINNER: Field<Winner> = Field::new("winner");
const CONFIDENCE: Field<Choice<Confidence>> = Field::new("confidence");

pub(crate) fn procedure() -> Procedure {
    Procedure::new("fight", "A melee to the finish: A attacks B until one is destroyed")
        .calls("melee")
        .inputs(melee::inputs())
        .step(
            Step::new("rounds", "Rounds of melee, with the charge and the flank in the first alone", rounds)
                .reads(melee::inputs().map(|input| input.name))
                .sets([WINNER.name(), CONFIDENCE.name()]),
        )
        .output(WINNER.choice("winner", Winner::NAMES, "Who is left standing"))
        .output(CONFIDENCE.options("The winner's confidence at the end"))
}

fn rounds(play: &mut Play<'_>) -> Result<()> {
    let unarmed = play.get(A.unit.factor)? == 0 && play.get(B.unit.factor)? == 0;
    play.refuse_if(unarmed, "neither side has a die to fight with, so the melee would never end")?;
    play.cite("to-the-finish")?;
    let start = [play.get(A.unit.confidence)?.known()?, play.get(B.unit.confidence)?.known()?];
    let after_the_shock = melee(play, start, true)?;
    let [a, b] = play.repeat(after_the_shock, |play, both: [Confidence; 2]| {
        if both.contains(&Confidence::Destroyed) { Ok(None) } else { melee(play, both, false).map(Some) }
    })?;
    let winner = match (a, b) {
        (Confidence::Destroyed, Confidence::Destroyed) => Winner::Neither,
        (Confidence::Destroyed, _) => Winner::B,
        _ => Winner::A,
    };
    play.set(WINNER, winner)?;
    play.set(CONFIDENCE, a.min(b).into())
}

/// One round, and each side's confidence after it.
fn melee(play: &mut Play<'_>, [a, b]: [Confidence; 2], first: bool) -> Result<[Confidence; 2]> {
    let mut inputs = Vec::new();
    for (field, now) in [(A.unit.confidence, a), (B.unit.confidence, b)] {
        // A house rule's own level lasts until the unit loses a step.
        let start = play.get(field)?;
        inputs.push(field.is(if start == now { start } else { now.into() }));
    }
    let lasting = [A, B]
        .into_iter()
        .flat_map(|it| [it.unit.factor.name(), it.unit.stance.name(), it.horse.name(), it.troops.name()]);
    let opening = [CHARGE.name(), FLANK.name()].into_iter().filter(|_| first);
    for name in lasting.chain([TERRAIN.name()]).chain(opening) {
        inputs.push((name.into(), play.get(Field::<Value>::new(name))?));
    }
    let round = play.call("melee", if first { "The first clash" } else { "They fight on" }, inputs)?;
    let [a, b] = [a.down(play.part(&round, A.unit.steps_lost)?), b.down(play.part(&round, B.unit.steps_lost)?)];
    Ok(match play.part(&round, RESULT)?.known()? {
        Outcome::ADestroyed => [Confidence::Destroyed, b],
        Outcome::BDestroyed => [a, Confidence::Destroyed],
        Outcome::BothDestroyed => [Confidence::Destroyed; 2],
        Outcome::Tie | Outcome::APushedBack | Outcome::BPushedBack => [a, b],
    })
}
