//! Infantry fire.

use linstock_core::{Field, Play, Procedure, Result, Step, Value};

use crate::hits::{self, OFFICER};
use crate::pool::{self, BASES, FLANK, MOVED, POOL, QUALITY, RANGE, TARGET_BASES, TARGET_SKIRMISHERS};

pub(crate) const SKIRMISHERS: Field<i64> = Field::new("skirmishers");
pub(crate) const MARKSMEN: Field<bool> = Field::new("marksmen");

pub(crate) fn procedure() -> Procedure {
    let fire = Procedure::new("fire", "An infantry unit fires once")
        .input(pool::bases(BASES, "Bases firing"))
        .input(MOVED.flag("The firers moved"))
        .input(pool::quality(QUALITY, "The firers' quality"))
        .input(pool::skirmishers(SKIRMISHERS, "The firers' skirmish stands"))
        .input(pool::supports("Other units that add supporting fire to a reply"))
        .input(FLANK.flag("The fire goes into the target's flank"))
        .input(pool::range(&[2, 4, 6]))
        .input(pool::bases(TARGET_BASES, "The target's bases"))
        .input(pool::skirmishers(TARGET_SKIRMISHERS, "The target's skirmish stands"))
        .input(OFFICER.options("An officer with or near the target"))
        .input(MARKSMEN.flag("The firers are known for picking off officers"))
        .step(
            Step::new("pool", "Dice for the bases, quality, supports and skirmishers", gather)
                .reads([BASES.name(), MOVED.name(), SKIRMISHERS.name(), RANGE.name()])
                .reads(pool::READS)
                .sets([POOL.name()]),
        );
    hits::scored(fire)
        .step(hits::skirmishers_step(|_| Ok(true)))
        .step(hits::officer_step(|play| play.get(MARKSMEN)).reads([MARKSMEN.name()]))
}

fn gather(play: &mut Play<'_>) -> Result<()> {
    let reach = pool::musket_range(play)?;
    pool::check_range(play, "muskets reach", reach)?;
    let (bases, firers) = (play.get(BASES)?, if play.get(MOVED)? { "moved" } else { "stood" });
    let each: i64 = play.cell("musket-dice", firers, Value::Nothing)?;
    let mut dice = play.modifier(bases * each, "bases firing")?;
    if play.get(FLANK)? {
        play.cite("flank")?;
        let stands = pool::stands(play, SKIRMISHERS, BASES)?;
        dice += pool::change(play, "flanking-stand", stands, "own skirmishers, on the flank")?;
    }
    pool::finish(play, dice, true)
}
