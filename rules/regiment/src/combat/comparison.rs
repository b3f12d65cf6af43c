//! A real volley. The rules count real men already, so only the range needs converting.

use linstock_core::comparison::{self, CASUALTIES, FORMATION, MEN, QUALITY, RANGE, TARGET_FORMATION};
use linstock_core::{Fraction, Play, Procedure, Result, Step, Value};

use super::TROOPS;

pub(crate) fn procedure() -> Procedure {
    comparison::procedure().calls("volley").step(
        Step::new("volley", "Within a card's length, the men fire one volley on their own turn", volley)
            .reads([MEN.name(), QUALITY.name(), RANGE.name(), FORMATION.name(), TARGET_FORMATION.name()])
            .sets([CASUALTIES.name()]),
    )
}

fn volley(play: &mut Play<'_>) -> Result<()> {
    let (range, card) = (play.get(RANGE)?, play.cell::<Fraction>("conversion", "yards-per-card", Value::Nothing)?);
    play.refuse_if(range > card, format_args!("out of range: muskets reach one card, or {card} yards"))?;
    let (men, mut quality, formation) = (play.get(MEN)?, play.get(QUALITY)?, play.get(FORMATION)?);
    if formation == "skirmish" {
        play.cite("real-skirmishers")?;
        play.refuse_if(quality == "elite", "elite troops cannot skirmish: only light infantry and irregulars can")?;
        quality = if quality == "militia" { "irregular" } else { "light" }.into();
    }
    let target = super::TARGET_FORMATION.is(play.get(TARGET_FORMATION)?);
    let inputs = [TROOPS.is(men), super::QUALITY.is(quality), super::FORMATION.is(formation), target];
    let volley = play.call("volley", "The volley", inputs)?;
    let casualties = play.part(&volley, super::CASUALTIES)?;
    play.set(CASUALTIES, casualties.min(men))
}
