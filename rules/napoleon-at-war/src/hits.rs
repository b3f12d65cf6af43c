//! From the pool to the target's losses: the steps that muskets and guns share.

use linstock_core::{Choice, D6, Field, Inches, Losses, Play, Procedure, Reading, Result, Step, Value, choices};

use crate::pool::{self, POOL, QUALITY, RANGE, TARGET_BASES, TARGET_SKIRMISHERS};
use crate::rulings::Triples;

choices! {
    /// Where the target's officer is.
    pub(crate) enum Officer as "officer" { None = "none", Attached = "attached", Nearby = "nearby" }
}

pub(crate) const OFFICER: Field<Choice<Officer>> = Field::new("officer");
pub(crate) const HITS: Field<i64> = Field::new("hits");
pub(crate) const TRIPLES: Field<i64> = Field::new("triples");
pub(crate) const BASES_LOST: Field<i64> = Field::new("bases_lost");
pub(crate) const SKIRMISHERS_LOST: Field<i64> = Field::new("skirmishers_lost");
pub(crate) const OFFICER_LOST: Field<bool> = Field::new("officer_lost");

/// Adds the outputs, and the steps `hit`, `reroll` and `losses`.
pub(crate) fn scored(procedure: Procedure) -> Procedure {
    procedure
        .output(POOL.count("Dice thrown"))
        .output(HITS.count("Hits scored"))
        .working(TRIPLES.count("Sets of three alike in the first throw"))
        .output(BASES_LOST.count("Bases that the target loses"))
        .output(SKIRMISHERS_LOST.count("Skirmish stands that the target loses"))
        .output(OFFICER_LOST.flag("The target's officer falls"))
        .headline(BASES_LOST.name())
        .step(
            Step::new("hit", "Throw the pool: count the hits, and the sets of three alike", hit)
                .reads([POOL.name()])
                .sets([HITS.name(), TRIPLES.name()]),
        )
        .step(
            Step::new("reroll", "Poor troops throw their hits again", reroll)
                .reads([QUALITY.name(), HITS.name()])
                .sets([HITS.name()]),
        )
        .step(
            Step::new("losses", "Every four hits remove a base, and the rest make one save", losses)
                .reads([HITS.name(), TARGET_BASES.name()])
                .sets([BASES_LOST.name()]),
        )
}

/// The step `skirmishers`. `exposed` says whether triples can kill the target's stands.
pub(crate) fn skirmishers_step(exposed: fn(&mut Play<'_>) -> Result<bool>) -> Step {
    let about = "Three alike kill a skirmish stand, and stands may not outnumber the bases left";
    Step::new("skirmishers", about, move |play| exposed(play).and_then(|exposed| skirmishers(play, exposed)))
        .reads([TRIPLES.name(), BASES_LOST.name(), TARGET_BASES.name(), TARGET_SKIRMISHERS.name()])
        .sets([SKIRMISHERS_LOST.name()])
}

/// The step `officer`. `marksmen` says whether the firers pick officers off.
pub(crate) fn officer_step(marksmen: fn(&mut Play<'_>) -> Result<bool>) -> Step {
    Step::new("officer", "An officer with or near the target tests on 2D6", move |play| {
        let lost = marksmen(play).and_then(|marksmen| officer_falls(play, marksmen))?;
        play.set(OFFICER_LOST, lost)
    })
    .reads([OFFICER.name(), RANGE.name(), BASES_LOST.name(), TARGET_BASES.name()])
    .sets([OFFICER_LOST.name()])
}

pub(crate) fn score(play: &mut Play<'_>, roll: &str) -> Result<i64> {
    play.cell("scores", roll, Value::Nothing)
}

fn hit(play: &mut Play<'_>) -> Result<()> {
    let (pool, target) = (play.get(POOL)?, score(play, "hit")?);
    let alike: i64 = play.quietly(|play| play.cell("losses", "alike-per-stand", Value::Nothing))?;
    let [hits, triples] = play.throw(pool, &D6, Reading::HitsAndSets { target, size: alike as u32 }, "to hit")?;
    play.set(HITS, hits)?;
    play.set(TRIPLES, triples)
}

fn reroll(play: &mut Play<'_>) -> Result<()> {
    let (quality, hits) = (play.get(QUALITY)?, play.get(HITS)?);
    if hits == 0 || !play.quietly(|play| play.cell("quality", quality, "rerolls-hits"))? {
        return Ok(());
    }
    play.cite("first-throw")?;
    let target = play.quietly(|play| score(play, "hit"))?;
    let confirmed = play.count(hits, &D6, target, "to confirm the hits")?;
    play.set(HITS, confirmed)
}

/// The bases that `hits` cost a unit of so many `bases`. A unit already destroyed makes no save.
pub(crate) fn bases_removed(play: &mut Play<'_>, hits: i64, bases: i64, purpose: &str) -> Result<i64> {
    let per_base = play.quietly(|play| play.cell("losses", "hits-per-base", Value::Nothing))?;
    let Losses { removed, left_over, .. } = Losses::from_hits(hits, per_base);
    if removed > 0 {
        play.note(format_args!("{hits} hits at {per_base} to a base remove {} outright", removed.min(bases)))?;
    }
    if left_over == 0 || removed >= bases {
        return Ok(removed.min(bases));
    }
    let save = play.cell("saves", left_over, Value::Nothing)?;
    Ok(removed + 1 - play.count(1, &D6, save, purpose)?)
}

fn losses(play: &mut Play<'_>) -> Result<()> {
    let (hits, bases) = (play.get(HITS)?, play.get(TARGET_BASES)?);
    let lost = bases_removed(play, hits, bases, "to save a base")?;
    play.set(BASES_LOST, lost)
}

fn skirmishers(play: &mut Play<'_>, exposed: bool) -> Result<()> {
    let stands = play.quietly(|play| pool::stands(play, TARGET_SKIRMISHERS, TARGET_BASES))?;
    let mut killed = if exposed { play.get(TRIPLES)?.min(stands) } else { 0 };
    if killed > 1 && play.ruling::<Triples>()? == Triples::Once {
        killed = 1;
    }
    let bases_left = (play.get(TARGET_BASES)? - play.get(BASES_LOST)?).max(0);
    let spare = (stands - killed - bases_left).max(0);
    let lost = play.modifier(killed, "three alike")? + play.modifier(spare, "more stands than bases")?;
    play.set(SKIRMISHERS_LOST, lost)
}

fn officer_falls(play: &mut Play<'_>, marksmen: bool) -> Result<bool> {
    match play.get(OFFICER)?.known()? {
        Officer::None => return Ok(false),
        Officer::Attached if play.get(BASES_LOST)? >= play.get(TARGET_BASES)? => {
            play.note("the officer is lost with his unit")?;
            return Ok(true);
        }
        Officer::Attached => {}
        Officer::Nearby => {
            if play.get(RANGE)? > play.cell::<Inches>("distances", "officer-at-risk", Value::Nothing)? {
                play.note("the officer is too far off to be hit")?;
                return Ok(false);
            }
        }
    }
    let falls_on = score(play, if marksmen { "officer-falls-to-rifles" } else { "officer-falls" })?;
    Ok(play.total(2, &D6, "TARGET: for its officer")? >= falls_on)
}
