//! Skirmishers: how many a unit puts out, and what they do.

use linstock_core::{Choice, D10, Field, Inches, Play, Procedure, Result, Score, Step, Value, choices};

use crate::target::{self, KILLS, RANGE};

choices! {
    /// A unit's training as skirmishers.
    enum Doctrine as "doctrine" {
        None = "none",
        SemiSkirmish = "semi-skirmish",
        Light = "light",
        EliteLight = "elite-light",
    }
}

choices! {
    /// What a doctrine counts its skirmishers by.
    enum Per { Battalion = "battalion", Base = "base", Figure = "figure" }
}

const SKIRMISHERS: Field<i64> = Field::new("skirmishers");
const ENEMY_SKIRMISHERS: Field<i64> = Field::new("enemy_skirmishers");
const OVERLAP: Field<i64> = Field::new("overlap");
const KILLS_TAKEN: Field<i64> = Field::new("kills_taken");

const DOCTRINE: Field<Choice<Doctrine>> = Field::new("doctrine");
const BATTALIONS: Field<i64> = Field::new("battalions");
const BASES: Field<i64> = Field::new("bases");
const RANKS: Field<i64> = Field::new("ranks");
const ACE_PENALTY: Field<i64> = Field::new("ace_penalty");

pub(crate) fn fire() -> Procedure {
    Procedure::new("skirmish", "Two screens cancel out, and the larger fires on the main body")
        .input(SKIRMISHERS.whole(0..=1000, "Our skirmishers").usually(0..=8))
        .input(ENEMY_SKIRMISHERS.whole(0..=1000, "Their skirmishers").usually(0..=8))
        .input(target::range(&[1, 2, 3, 4]).default(4))
        .working(OVERLAP.whole(-10_000..=10_000, "Our unopposed skirmishers; below 0, theirs"))
        .step(
            Step::new("overlap", "Opposing skirmishers cancel one for one", overlap)
                .reads([SKIRMISHERS.name(), ENEMY_SKIRMISHERS.name()])
                .sets([OVERLAP.name()]),
        )
        .step(
            Step::new("fire", "A D10 for each unopposed skirmisher kills on 0", shoot)
                .reads([OVERLAP.name(), RANGE.name()])
                .sets([KILLS.name(), KILLS_TAKEN.name()]),
        )
        .output(KILLS.count("Kills on their main body"))
        .output(KILLS_TAKEN.count("Kills on ours"))
}

fn overlap(play: &mut Play<'_>) -> Result<()> {
    let (ours, theirs) = (play.get(SKIRMISHERS)?, play.get(ENEMY_SKIRMISHERS)?);
    play.note(format_args!("UNIT has {ours} out, and TARGET has {theirs}"))?;
    play.set(OVERLAP, ours - theirs)
}

fn shoot(play: &mut Play<'_>) -> Result<()> {
    let (overlap, range) = (play.get(OVERLAP)?, play.get(RANGE)?);
    let Some(Score(score)) = play.lookup("skirmish-fire", range, Value::Nothing)? else {
        let reach = play.rows::<Option<Inches>>("skirmish-fire")?.pop().flatten();
        return Err(target::out_of_range("skirmishers", range, reach));
    };
    let (field, purpose) = if overlap < 0 {
        (KILLS_TAKEN, "TARGET: for its skirmishers' kills")
    } else {
        (KILLS, "UNIT: for its skirmishers' kills")
    };
    let kills = score.map_or(Ok(0), |score| play.count(overlap.abs(), &D10, score, purpose))?;
    if kills > 0 {
        play.cite("skirmish-saves")?;
    }
    play.set(field, kills)?;
    target::tell_men(play, kills)
}

pub(crate) fn screen() -> Procedure {
    Procedure::new("screen", "How many skirmishers a unit puts out, and what that costs it in close combat")
        .input(DOCTRINE.options("Its training as skirmishers").default(Doctrine::SemiSkirmish))
        .input(BATTALIONS.whole(1..=1000, "Its battalions").default(2).usually(1..=4))
        .input(BASES.whole(1..=1000, "Its bases").default(4).usually(1..=12))
        .input(target::ranks(RANKS, "Its ranks, and so the figures on each base"))
        .step(
            Step::new("skirmishers", "Doctrine gives skirmishers by battalion, base or figure", put_out)
                .reads([DOCTRINE.name(), BATTALIONS.name(), BASES.name(), RANKS.name()])
                .sets([SKIRMISHERS.name()]),
        )
        .step(
            Step::new("penalty", "Each skirmisher still out costs 1 on Empire's close combat (ACE) table", penalty)
                .reads([SKIRMISHERS.name()])
                .sets([ACE_PENALTY.name()]),
        )
        .output(SKIRMISHERS.count("Skirmishers put out"))
        .output(ACE_PENALTY.of(linstock_core::Kind::WHOLE, "The modifier in close combat while they are all out"))
}

fn put_out(play: &mut Play<'_>) -> Result<()> {
    let (doctrine, bases) = (play.get(DOCTRINE)?, play.get(BASES)?);
    let sizes = [(Per::Battalion, play.get(BATTALIONS)?), (Per::Base, bases), (Per::Figure, bases * play.get(RANKS)?)];
    let mut skirmishers = 0;
    for (per, count) in sizes {
        if play.quietly(|play| play.cell::<i64>("skirmishers", &doctrine, per))? > 0 {
            if per == Per::Figure {
                play.cite("elite-light")?;
            }
            skirmishers += count * play.cell::<i64>("skirmishers", &doctrine, per)?;
        }
    }
    play.set(SKIRMISHERS, skirmishers)
}

fn penalty(play: &mut Play<'_>) -> Result<()> {
    let skirmishers = play.get(SKIRMISHERS)?;
    play.set(ACE_PENALTY, -skirmishers)
}
