//! Two battalions stand and fire in turn until one is gone.

use linstock_core::{Field, FromValue, Play, Procedure, Result, Step, Value, choices};

use crate::pool::QUALITY;
use crate::side::{A, B, Strength};

choices! {
    /// Which side.
    enum Winner { A = "a", B = "b" }
}

const WINNER: Field<Winner> = Field::new("winner");
const BASES_LEFT: Field<i64> = Field::new("bases_left");

pub(crate) fn procedure() -> Procedure {
    let inputs = || A.unit().into_iter().chain(B.unit());
    Procedure::new("duel", "Two units fire in turn, A first, until one has no bases")
        .calls("fire")
        .inputs(inputs())
        .step(
            Step::new("fight", "Each fires in turn, standing still", fight)
                .reads(inputs().map(|input| input.name))
                .sets([WINNER.name(), BASES_LEFT.name()]),
        )
        .output(WINNER.choice("side", Winner::NAMES, "The side with bases left"))
        .output(BASES_LEFT.count("The winner's bases"))
}

/// The duel between two volleys.
#[derive(Debug, Clone, Copy)]
struct Duel {
    a_fires: bool,
    firer: Strength,
    target: Strength,
}

impl From<Duel> for Value {
    fn from(Duel { a_fires, firer, target }: Duel) -> Self {
        [a_fires.into(), firer.bases, firer.stands, target.bases, target.stands].into()
    }
}

impl FromValue for Duel {
    fn from_value(value: &Value) -> Result<Self> {
        let [a_fires, bases, stands, target_bases, target_stands] = value.to::<[i64; 5]>()?;
        let target = Strength { bases: target_bases, stands: target_stands };
        Ok(Self { a_fires: a_fires == 1, firer: Strength { bases, stands }, target })
    }
}

fn fight(play: &mut Play<'_>) -> Result<()> {
    play.cite("duel")?;
    let start = Duel { a_fires: true, firer: A.strength(play)?, target: B.strength(play)? };
    let end = play.repeat(start, volley)?;
    play.set(WINNER, if end.a_fires { Winner::B } else { Winner::A })?;
    play.set(BASES_LEFT, end.target.bases)
}

fn volley(play: &mut Play<'_>, Duel { a_fires, mut firer, target }: Duel) -> Result<Option<Duel>> {
    if firer.bases == 0 {
        return Ok(None);
    }
    let (side, title) = if a_fires { (A, "A fires on B") } else { (B, "B fires on A") };
    let mut inputs = firer.firing_on(target);
    inputs.push(QUALITY.is(play.get(side.quality)?));
    let shot = play.call("fire", title, inputs)?;
    let target = target.after(play, &shot)?;
    if target.bases == 0 {
        // The winner's stands no longer matter, and exact odds are quicker with fewer endings.
        firer.stands = 0;
    }
    Ok(Some(Duel { a_fires: !a_fires, firer: target, target: firer }))
}
