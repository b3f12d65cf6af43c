//! Who fires at whom, and the changes to the pool that muskets and guns share.

use linstock_core::{Choice, Field, FieldSpec, Inches, Play, Result, Value, choices};

choices! {
    /// How good troops are.
    pub(crate) enum Quality as "quality" { Elite = "elite", Regular = "regular", Poor = "poor" }
}

pub(crate) const BASES: Field<i64> = Field::new("bases");
pub(crate) const MOVED: Field<bool> = Field::new("moved");
pub(crate) const QUALITY: Field<Choice<Quality>> = Field::new("quality");
pub(crate) const SUPPORTS: Field<i64> = Field::new("supports");
pub(crate) const FLANK: Field<bool> = Field::new("flank");
pub(crate) const RANGE: Field<Inches> = Field::new("range");
pub(crate) const TARGET_BASES: Field<i64> = Field::new("target_bases");
pub(crate) const TARGET_SKIRMISHERS: Field<i64> = Field::new("target_skirmishers");
pub(crate) const POOL: Field<i64> = Field::new("pool");

/// What [`finish`] reads.
pub(crate) const READS: [&str; 5] =
    [QUALITY.name(), SUPPORTS.name(), FLANK.name(), TARGET_BASES.name(), TARGET_SKIRMISHERS.name()];

pub(crate) fn bases(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(1..=1000, about).default(4).usually(1..=6)
}

pub(crate) fn skirmishers(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(0..=1000, about).default(2).usually(0..=2)
}

pub(crate) fn quality(field: Field<Choice<Quality>>, about: &str) -> FieldSpec {
    field.options(about).default(Quality::Regular)
}

pub(crate) fn supports(about: &str) -> FieldSpec {
    SUPPORTS.whole(0..=100, about).usually(0..=3)
}

pub(crate) fn range(usual: &[i64]) -> FieldSpec {
    RANGE.distance("Distance to the target").default(6).usually(usual.iter().copied())
}

pub(crate) fn musket_range(play: &mut Play<'_>) -> Result<Inches> {
    play.quietly(|play| play.cell("distances", "musket-range", Value::Nothing))
}

/// Refuses a target beyond `reach`. `rule` is such as "muskets reach".
pub(crate) fn check_range(play: &mut Play<'_>, rule: &str, reach: Inches) -> Result<()> {
    let range = play.get(RANGE)?;
    play.refuse_if(range > reach, format_args!("the target is out of range: {rule} {reach}, and it is {range} away"))
}

/// A unit's skirmish stands, which may never outnumber its bases.
pub(crate) fn stands(play: &mut Play<'_>, skirmishers: Field<i64>, bases: Field<i64>) -> Result<i64> {
    let (stands, bases) = (play.get(skirmishers)?, play.get(bases)?);
    if stands > bases {
        play.cite("spare-stands")?;
    }
    Ok(stands.min(bases))
}

/// The dice gained or lost for `count` of a cause in the table of changes.
pub(crate) fn change(play: &mut Play<'_>, cause: &str, count: i64, reason: &str) -> Result<i64> {
    if count == 0 {
        return Ok(0);
    }
    let each: i64 = play.quietly(|play| play.cell("dice-changes", cause, Value::Nothing))?;
    play.modifier(count * each, reason)
}

/// Sets the pool from the firers' own `dice`. `screened` says whether skirmishers can hinder this fire.
pub(crate) fn finish(play: &mut Play<'_>, mut dice: i64, screened: bool) -> Result<()> {
    let (quality, supports) = (play.get(QUALITY)?, play.get(SUPPORTS)?);
    if play.quietly(|play| play.cell::<i64>("quality", &quality, "extra-dice"))? != 0 {
        let extra: i64 = play.cell("quality", &quality, "extra-dice")?;
        dice += play.modifier(extra, quality.name())?;
    }
    dice += change(play, "support", supports, "supporting fire")?;
    if screened && !play.get(FLANK)? {
        let screen = stands(play, TARGET_SKIRMISHERS, TARGET_BASES)?;
        dice += change(play, "screen-stand", screen, "the target's skirmishers")?;
    }
    play.set(POOL, dice.max(0))
}
