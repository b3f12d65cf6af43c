//! A real volley. The rules count real men already, so only the range needs converting.

use linstock_core::comparison::{self, CASUALTIES, MEN, RANGE, REAL_FORMATION, REAL_QUALITY, REAL_TARGET_FORMATION};
use linstock_core::{Fraction, Play, Procedure, Result, Step, Value};

use super::{Formation, Quality, TROOPS};

pub(crate) fn procedure() -> Procedure {
    comparison::procedure().calls("volley").step(
        Step::new("volley", "Within a card's length, the men fire one volley on their own turn", volley)
            .reads([MEN.name(), REAL_QUALITY.name(), RANGE.name(), REAL_FORMATION.name(), REAL_TARGET_FORMATION.name()])
            .sets([CASUALTIES.name()]),
    )
}

fn volley(play: &mut Play<'_>) -> Result<()> {
    let (range, card) = (play.get(RANGE)?, play.cell::<Fraction>("conversion", "yards-per-card", Value::Nothing)?);
    play.refuse_if(range > card, format_args!("out of range: muskets reach one card, or {card} yards"))?;
    let (men, quality, formation) = (play.get(MEN)?, play.get(REAL_QUALITY)?, play.get(REAL_FORMATION)?);
    let (mut quality, formation) = (play.namesake(&quality)?, play.namesake(&formation)?);
    if formation == Formation::Skirmish {
        play.cite("real-skirmishers")?;
        let rule = "elite troops cannot skirmish: only light infantry and irregulars can";
        play.refuse_if(quality == Quality::Elite, rule)?;
        quality = if quality == Quality::Militia { Quality::Irregular } else { Quality::Light }.into();
    }
    let target = play.get(REAL_TARGET_FORMATION)?;
    let target = super::TARGET_FORMATION.is(play.namesake(&target)?);
    let inputs = [TROOPS.is(men), super::QUALITY.is(quality), super::FORMATION.is(formation), target];
    let volley = play.call("volley", "The volley", inputs)?;
    let casualties = play.part(&volley, super::CASUALTIES)?;
    play.set(CASUALTIES, casualties.min(men))
}
