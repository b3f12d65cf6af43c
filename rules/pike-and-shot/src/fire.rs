//! Fire from a brigade's muskets and light guns, or from a field battery.

use linstock_core::{Choice, D6, Diagnostic, Field, FieldSpec, Play, Procedure, Result, Score, Step};

use crate::combat::{self, Deduction, Defender, SIX, number};
use crate::factors::TROOPS;
use crate::terms::{Confidence, Stance, Terrain, Troops};

pub(crate) const FACTOR: Field<i64> = Field::new("factor");
pub(crate) const STANCE: Field<Choice<Stance>> = Field::new("stance");
pub(crate) const DEFENSIVE_FIRE: Field<bool> = Field::new("defensive_fire");
pub(crate) const LIGHT_GUNS: Field<i64> = Field::new("light_guns");
pub(crate) const RANGE: Field<i64> = Field::new("range");
pub(crate) const BUILDINGS: Field<bool> = Field::new("buildings");
pub(crate) const TARGET_TERRAIN: Field<Choice<Terrain>> = Field::new("target_terrain");
pub(crate) const TARGET_TROOPS: Field<Choice<Troops>> = Field::new("target_troops");
pub(crate) const FLANK: Field<bool> = Field::new("flank");
pub(crate) const HITS: Field<i64> = Field::new("hits");
const DICE: Field<i64> = Field::new("dice");
const SCORE: Field<i64> = Field::new("score");
const CONFIDENCE: Field<Choice<Confidence>> = Field::new("confidence");

pub(crate) const TARGET: Defender = Defender {
    factor: Field::new("target_factor"),
    stance: Field::new("target_stance"),
    confidence: Field::new("target_confidence"),
    steps_lost: Field::new("steps_lost"),
    purpose: "TARGET: in defence",
};

/// The most light guns that one unit may have.
pub(crate) const MOST_LIGHT_GUNS: i64 = 20;

pub(crate) fn shoot() -> Procedure {
    let shoot = Procedure::new("shoot", "A brigade's muskets and light guns fire at one target")
        .input(combat::factor(FACTOR, 2, "The shooting factor: 0 for light guns on their own").usually(1..=4))
        .input(combat::stance(STANCE, Stance::Shooting, "The firers' stance"))
        .input(defensive_fire())
        .input(LIGHT_GUNS.whole(0..=MOST_LIGHT_GUNS, "Light guns firing").usually(0..=2))
        .input(range(2))
        .step(square())
        .step(
            Step::new("aim", "Stance and terrain give the dice and the score to hit", aim_muskets)
                .reads([FACTOR.name(), STANCE.name(), DEFENSIVE_FIRE.name(), RANGE.name(), BUILDINGS.name()])
                .reads([LIGHT_GUNS.name(), TARGET_TERRAIN.name()])
                .sets([DICE.name(), SCORE.name()]),
        )
        .step(roll_to_hit("muskets", "A die for each point of the shooting factor"))
        .step(
            Step::new("light-guns", "Each light gun rolls on its own", light_guns)
                .reads([LIGHT_GUNS.name(), RANGE.name(), BUILDINGS.name(), TARGET_TERRAIN.name(), HITS.name()])
                .sets([HITS.name()]),
        );
    at_a_target(shoot, Troops::Foot)
}

pub(crate) fn bombard() -> Procedure {
    let bombard = Procedure::new("bombard", "A field battery fires at one target")
        .input(range(6))
        .input(defensive_fire())
        .step(square())
        .step(
            Step::new("aim", "Range and terrain give the dice and the score to hit", aim_battery)
                .reads([RANGE.name(), DEFENSIVE_FIRE.name(), BUILDINGS.name(), TARGET_TERRAIN.name()])
                .sets([DICE.name(), SCORE.name()]),
        )
        .step(roll_to_hit("guns", "The battery rolls its dice"));
    at_a_target(bombard, Troops::FieldGuns)
}

fn range(usual_reach: i64) -> FieldSpec {
    RANGE.whole(1..=99, "The range, in squares").usually(1..=usual_reach)
}

fn defensive_fire() -> FieldSpec {
    DEFENSIVE_FIRE.flag("It is the enemy's turn, so only sixes hit")
}

/// Either input may say that the target is in buildings, and from here on both do.
fn square() -> Step {
    let agree = |play: &mut Play<'_>| match (play.get(BUILDINGS)?, play.get(TARGET_TERRAIN)? == Terrain::Buildings) {
        (true, false) => play.set(TARGET_TERRAIN, Terrain::Buildings.into()),
        (false, true) => play.set(BUILDINGS, true),
        _ => Ok(()),
    };
    let both = [BUILDINGS.name(), TARGET_TERRAIN.name()];
    Step::new("square", "The target's square is buildings if either input says so", agree).reads(both).sets(both)
}

fn roll_to_hit(name: &str, about: &str) -> Step {
    let roll = |play: &mut Play<'_>| {
        let (dice, score) = (play.get(DICE)?, play.get(SCORE)?);
        let hits = combat::hits(play, dice, score, "to hit")?;
        play.set(HITS, hits)
    };
    Step::new(name, about, roll).reads([DICE.name(), SCORE.name()]).sets([HITS.name()])
}

/// Adds the target, and what hits do to it.
fn at_a_target(fire: Procedure, firers: Troops) -> Procedure {
    let defence = |play: &mut Play<'_>| {
        let (hits, flank) = (play.get(HITS)?, play.get(FLANK)?);
        TARGET.defend(play, hits, flank)
    };
    let confidence = |play: &mut Play<'_>| TARGET.shake(play).and_then(|now| play.set(CONFIDENCE, now.into()));
    fire.input(BUILDINGS.flag("The target is in buildings"))
        .input(FLANK.flag("The fire comes into its flank or rear"))
        .input(combat::factor(TARGET.factor, 3, "The target's close combat factor"))
        .input(combat::stance(TARGET.stance, Stance::Shooting, "The target's stance"))
        .input(combat::confidence(TARGET.confidence, Confidence::Steady, "The target's confidence"))
        .input(TARGET_TERRAIN.options("The target's square"))
        .input(combat::troops(TROOPS, firers, "The firers'"))
        .input(combat::troops(TARGET_TROOPS, Troops::Foot, "The target's"))
        .working(DICE.count("Dice rolled to hit"))
        .working(SCORE.count("What each must show"))
        .step(
            Step::new("defence", "The target rolls its close combat dice, and each six cancels a hit", defence)
                .reads([HITS.name(), FLANK.name(), TARGET.factor.name(), TARGET.stance.name()])
                .sets([TARGET.steps_lost.name()]),
        )
        .step(
            Step::new("confidence", "Each hit left costs a step of confidence", confidence)
                .reads([TARGET.steps_lost.name(), TARGET.confidence.name()])
                .sets([TARGET.steps_lost.name(), CONFIDENCE.name()]),
        )
        .output(HITS.count("Hits, before the defence roll"))
        .output(TARGET.steps_lost.count("Steps of confidence that the target loses"))
        .output(CONFIDENCE.options("The target's confidence afterwards"))
        .headline(TARGET.steps_lost.name())
}

/// Where a hook has made the two inputs differ, `buildings` has the last word.
fn cover(play: &mut Play<'_>) -> Result<Deduction> {
    let terrain = play.get(TARGET_TERRAIN)?;
    match (play.get(BUILDINGS)?, terrain == Terrain::Buildings) {
        (true, false) => Deduction::of(play, &Terrain::Buildings.into(), "shooting"),
        (false, true) => Ok(Deduction::default()),
        _ => Deduction::of(play, &terrain, "shooting"),
    }
}

fn out_of_range(weapons: &str, range: i64, reach: i64) -> Diagnostic {
    Diagnostic::refused(format!("{range} squares is out of range: {weapons} reach {reach}"))
}

/// The dice and score of a table of guns at a range, if they reach so far.
fn gunnery(play: &mut Play<'_>, table: &str, range: i64) -> Result<Option<[i64; 2]>> {
    let Some(dice) = play.lookup(table, range, "dice")? else { return Ok(None) };
    Ok(Some([dice, play.cell(table, range, "score")?]))
}

fn reach(play: &mut Play<'_>, table: &str) -> Result<i64> {
    Ok(play.rows::<Option<i64>>(table)?.pop().flatten().unwrap_or(0))
}

fn aim_muskets(play: &mut Play<'_>) -> Result<()> {
    let (stance, range, mut dice) = (play.get(STANCE)?, play.get(RANGE)?, play.get(FACTOR)?);
    let Score(Some(mut score)) = play.cell("to-hit", &stance, "shoots")? else {
        return Err(Diagnostic::refused(format!("a unit in {stance} stance cannot fire")));
    };
    if play.get(DEFENSIVE_FIRE)? {
        let ready = matches!(stance.known()?, Stance::Shooting | Stance::Defensive);
        play.refuse_if(!ready, "defensive fire needs the shooting or defensive stance")?;
        score = number(play, "fixed-scores", "defensive-fire")?;
    }
    let musket_range = play.quietly(|play| number(play, "measures", "musket-range"))?;
    if range > musket_range {
        if play.get(LIGHT_GUNS)? == 0 {
            return Err(out_of_range("muskets", range, musket_range));
        }
        if play.quietly(|play| gunnery(play, "light-guns", range))?.is_none() {
            return Err(out_of_range("light guns", range, reach(play, "light-guns")?));
        }
        dice = 0;
    }
    let cover = cover(play)?;
    play.set(DICE, (dice - cover.dice).max(0))?;
    play.set(SCORE, score + cover.pips)
}

fn light_guns(play: &mut Play<'_>) -> Result<()> {
    let (guns, range) = (play.get(LIGHT_GUNS)?, play.get(RANGE)?);
    if guns == 0 {
        return Ok(());
    }
    let Some([dice, score]) = gunnery(play, "light-guns", range)? else { return play.note("they are out of range") };
    let score = score + play.quietly(cover)?.pips;
    let more: i64 = if dice == 1 || score > SIX {
        combat::hits(play, guns, score, "for the light guns")?
    } else {
        play.times(guns, [dice, score], |play, [dice, score]| {
            Ok(i64::from(play.count(dice, &D6, score, "for a light gun")? == dice))
        })?
    };
    let hits = play.get(HITS)? + more;
    play.set(HITS, hits)
}

fn aim_battery(play: &mut Play<'_>) -> Result<()> {
    let range = play.get(RANGE)?;
    let Some([dice, mut score]) = gunnery(play, "field-guns", range)? else {
        return Err(out_of_range("field guns", range, reach(play, "field-guns")?));
    };
    if play.get(DEFENSIVE_FIRE)? {
        play.cite("guns-defend")?;
        score = number(play, "fixed-scores", "defensive-fire")?;
    }
    let cover = cover(play)?;
    if score + cover.pips > SIX {
        play.cite("natural-six")?;
    }
    play.set(DICE, (dice - cover.dice).max(0))?;
    play.set(SCORE, (score + cover.pips).min(SIX))
}
