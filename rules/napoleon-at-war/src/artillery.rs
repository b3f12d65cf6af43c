//! Round shot and canister.

use linstock_core::{Choice, D6, Field, FieldSpec, Inches, Play, Procedure, Result, Step, choices};

use crate::hits::{self, HITS, OFFICER};
use crate::pool::{self, BASES, FLANK, MOVED, POOL, QUALITY, RANGE, TARGET_BASES, TARGET_SKIRMISHERS};
use crate::rulings::{Ricochet, Screen};

choices! {
    /// What guns fire.
    pub(crate) enum Shot as "shot" { Round = "round", Canister = "canister" }
}

pub(crate) const SHOT: Field<Choice<Shot>> = Field::new("shot");
pub(crate) const BEHIND: Field<i64> = Field::new("behind");
pub(crate) const HITS_BEHIND: Field<i64> = Field::new("hits_behind");
pub(crate) const BASES_LOST_BEHIND: Field<i64> = Field::new("bases_lost_behind");

pub(crate) fn behind(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(0..=20, about).usually(0..=3)
}

pub(crate) fn procedure() -> Procedure {
    let artillery = Procedure::new("artillery", "A battery fires once")
        .input(pool::bases(BASES, "Gun bases firing").default(2).usually(1..=4))
        .input(SHOT.options("What the guns fire"))
        .input(MOVED.flag("The battery moved"))
        .input(pool::quality(QUALITY, "The gunners' quality"))
        .input(pool::supports("Other units that add supporting fire to a reply"))
        .input(FLANK.flag("The fire goes into the target's flank"))
        .input(pool::range(&[3, 6, 12, 18, 24]))
        .input(pool::bases(TARGET_BASES, "The target's bases"))
        .input(pool::skirmishers(TARGET_SKIRMISHERS, "The target's skirmish stands"))
        .input(behind(BEHIND, "Units behind the target, in the line of fire"))
        .input(OFFICER.options("An officer with or near the target"))
        .step(
            Step::new("pool", "Dice for the bases and shot, quality, supports and skirmishers", gather)
                .reads([BASES.name(), SHOT.name(), MOVED.name(), RANGE.name()])
                .reads(pool::READS)
                .sets([POOL.name()]),
        );
    hits::scored(artillery)
        .step(hits::skirmishers_step(meets_the_screen).reads([RANGE.name()]))
        .step(
            Step::new("ricochet", "Each hit carries on into the next unit on a 6", ricochet)
                .reads([HITS.name(), SHOT.name(), BEHIND.name()])
                .sets([HITS_BEHIND.name(), BASES_LOST_BEHIND.name()]),
        )
        .step(hits::officer_step(|_| Ok(false)))
        .output(HITS_BEHIND.count("Hits on all the units behind"))
        .output(BASES_LOST_BEHIND.count("Bases lost by all the units behind"))
}

pub(crate) fn reach(play: &mut Play<'_>, shot: &Choice<Shot>) -> Result<Inches> {
    play.cell("guns", shot, "reach")
}

/// Whether the target's skirmishers hinder these guns, and can fall to them.
fn meets_the_screen(play: &mut Play<'_>) -> Result<bool> {
    let close = play.get(RANGE)? <= pool::musket_range(play)?;
    Ok(close || play.get(TARGET_SKIRMISHERS)? == 0 || play.ruling::<Screen>()? == Screen::AnyRange)
}

fn gather(play: &mut Play<'_>) -> Result<()> {
    let (shot, bases) = (play.get(SHOT)?, play.get(BASES)?);
    let reach = reach(play, &shot)?;
    pool::check_range(play, &format!("{shot} shot reaches"), reach)?;
    let each: i64 = play.cell("guns", shot, "dice")?;
    let mut dice = play.modifier(bases * each, "gun bases firing")?;
    if play.get(MOVED)? {
        play.cite("moved-guns")?;
        dice += play.modifier(-(dice / 2), "moved")?;
    }
    let screened = meets_the_screen(play)?;
    pool::finish(play, dice, screened)
}

fn ricochet(play: &mut Play<'_>) -> Result<()> {
    let (hits, shot, behind) = (play.get(HITS)?, play.get(SHOT)?, play.get(BEHIND)?);
    if hits == 0 || behind == 0 {
        return Ok(());
    }
    let carries_on: bool = play.quietly(|play| play.cell("guns", shot, "carries-on"))?;
    if !carries_on && play.ruling::<Ricochet>()? == Ricochet::Round {
        return Ok(());
    }
    play.cite("units-behind")?;
    let [hits, lost] = carry_on(play, hits, behind)?;
    play.set(HITS_BEHIND, hits)?;
    play.set(BASES_LOST_BEHIND, lost)
}

/// The hits taken and bases lost by all of `units` that stand behind one that took `hits`.
fn carry_on(play: &mut Play<'_>, hits: i64, units: i64) -> Result<[i64; 2]> {
    if hits == 0 || units == 0 {
        return Ok([0, 0]);
    }
    play.subroll([hits, units], |play, [hits, units]| {
        let score = play.quietly(|play| hits::score(play, "ricochet"))?;
        let hits = play.count(hits, &D6, score, "to carry on into the next unit")?;
        let lost = hits::bases_removed(play, hits, i64::MAX, "the unit behind TARGET: to save a base")?;
        let [further_hits, further_lost] = carry_on(play, hits, units - 1)?;
        Ok([hits + further_hits, lost + further_lost])
    })
}
