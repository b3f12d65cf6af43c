//! How well a unit shoots: its firing dice, a rifleman's reroll, and the drops.

use std::collections::BTreeMap;

use linstock_core::{Choice, Die, Field, Ladder, Name, Play, Result, Step, Unit, Value, choices};

use crate::rulings::OneAndFour;
use crate::target::RANGE;

choices! {
    /// Which die a rifle unit rolls again.
    pub(crate) enum Reroll as "reroll" { Best = "best", None = "none", First = "first", Second = "second" }
}

choices! {
    /// How good troops are, best first.
    pub(crate) enum Grade as "grade" {
        OldGuard = "old-guard",
        Guards = "guards",
        Grenadiers = "grenadiers",
        Elites = "elites",
        CrackLine = "crack-line",
        VeteranLine = "veteran-line",
        ConscriptLine = "conscript-line",
        Landwehr = "landwehr",
        TrainedMilitia = "trained-militia",
        UntrainedMilitia = "untrained-militia",
    }
}

choices! {
    /// What infantry fire.
    pub(crate) enum Weapon as "weapon" { Musket = "musket", Sharpshooter = "sharpshooter", Rifle = "rifle" }
}

choices! {
    /// How a unit is bearing up.
    pub(crate) enum Morale as "morale" { Steady = "steady", Shaken = "shaken", Broken = "broken" }
}

choices! {
    /// How well a unit shot, best first.
    pub(crate) enum Level as "performance" {
        Superb = "superb",
        Splendid = "splendid",
        Fine = "fine",
        Reasonable = "reasonable",
        Sporadic = "sporadic",
        Pitiful = "pitiful",
        Disgraceful = "disgraceful",
    }
}

pub(crate) const GRADE: Field<Choice<Grade>> = Field::new("grade");
pub(crate) const BASES: Field<i64> = Field::new("bases");
pub(crate) const JOINED_BY: Field<Value> = Field::new("joined_by");
pub(crate) const WEAPON: Field<Choice<Weapon>> = Field::new("weapon");
pub(crate) const OPEN_ORDER: Field<bool> = Field::new("open_order");
pub(crate) const MORALE: Field<Choice<Morale>> = Field::new("morale");
pub(crate) const POOR_SUPPLY: Field<bool> = Field::new("poor_supply");
pub(crate) const REROLL: Field<Choice<Reroll>> = Field::new("reroll");
pub(crate) const PERFORMANCE: Field<Choice<Level>> = Field::new("performance");

pub(crate) fn step() -> Step {
    Step::new("performance", "The grade's firing dice judge the volley, less any drops", performance)
        .reads([GRADE.name(), BASES.name(), JOINED_BY.name(), WEAPON.name(), RANGE.name(), REROLL.name()])
        .reads([OPEN_ORDER.name(), MORALE.name(), POOR_SUPPLY.name()])
        .sets([PERFORMANCE.name()])
}

/// The levels of performance, best first, as the table of kills lists them.
pub(crate) fn ladder(play: &mut Play<'_>) -> Result<Ladder> {
    Ok(Ladder::of::<Level>(&play.rows("musketry-kills")?))
}

/// The troops of other grades who join in the volley.
pub(crate) fn companions(play: &mut Play<'_>) -> Result<Vec<Unit>> {
    let joined: BTreeMap<Name, i64> = play.get(JOINED_BY)?.to()?;
    Ok(joined.into_iter().map(|(grade, bases)| Unit::new(bases, grade)).collect())
}

fn performance(play: &mut Play<'_>) -> Result<()> {
    let grade = firing_grade(play)?;
    let first: Die = play.cell("firing-dice", &grade, "first")?;
    let second: Option<Die> = play.lookup("firing-dice", &grade, "second")?;
    let dice: Vec<Die> = std::iter::once(first).chain(second).collect();
    let may_reroll = may_reroll(play)?;
    let reroll = if may_reroll { play.get(REROLL)?.known()? } else { Reroll::None };
    let dice: Vec<Value> = dice.iter().map(|die| die.faces().collect::<Vec<_>>().into()).collect();
    let rolled: Name = play.subroll([dice.into(), reroll.into()], |play, [dice, reroll]: [Value; 2]| {
        fire(play, &dice.to::<Vec<Die>>()?, reroll.to()?)
    })?;
    let drops = drops(play)?;
    let level = ladder(play)?.down(&rolled, drops)?;
    let level = play.read(&level.into())?;
    play.set(PERFORMANCE, level)
}

fn firing_grade(play: &mut Play<'_>) -> Result<Name> {
    let (grade, companions) = (play.get(GRADE)?.name().clone(), companions(play)?);
    if companions.is_empty() {
        return Ok(grade);
    }
    play.cite("mixed-firers")?;
    let unit = Unit::new(play.get(BASES)?, grade);
    let average = Ladder::of::<Grade>(&play.rows("firing-dice")?).average(&unit, &companions)?;
    play.note(format_args!("together they fire as {average}"))?;
    Ok(average)
}

fn may_reroll(play: &mut Play<'_>) -> Result<bool> {
    let weapon = play.get(WEAPON)?;
    if !play.rows::<Name>("rerolls")?.contains(weapon.name()) {
        return Ok(false);
    }
    let range = play.get(RANGE)?;
    Ok(play.lookup("rerolls", weapon, range)?.unwrap_or(false))
}

/// Rolls the firing dice, and returns the performance before any drops.
fn fire(play: &mut Play<'_>, dice: &[Die], reroll: Reroll) -> Result<Name> {
    let purposes = if dice.len() == 1 {
        ["as the firing die"; 2]
    } else {
        ["as the first firing die", "as the second firing die"]
    };
    let mut faces =
        dice.iter().zip(purposes).map(|(die, purpose)| play.roll(die, purpose)).collect::<Result<Vec<i64>>>()?;
    let again = match reroll {
        Reroll::None => None,
        Reroll::First => Some(0),
        Reroll::Second => Some(1).filter(|_| dice.len() == 2),
        Reroll::Best => {
            play.cite("best-reroll")?;
            play.quietly(|play| best_reroll(play, dice, &faces))?
        }
    };
    if let Some(at) = again {
        faces[at] = play.roll(&dice[at], ["to reroll the first die", "to reroll the second die"][at])?;
    }
    level(play, dice, &faces)
}

fn level(play: &mut Play<'_>, dice: &[Die], faces: &[i64]) -> Result<Name> {
    let &[one, other] = faces else {
        return play.cell("militia-performance", faces[0], dice[0].to_string().as_str());
    };
    let (lower, higher) = (one.min(other), one.max(other));
    if lower == 1 && (4..=5).contains(&higher) && play.ruling::<OneAndFour>()? == OneAndFour::Reasonable {
        return Ok(Level::Reasonable.name().into());
    }
    play.cell("performance", lower, higher)
}

/// The die whose reroll gives the best average level, if any is better than standing pat.
fn best_reroll(play: &mut Play<'_>, dice: &[Die], faces: &[i64]) -> Result<Option<usize>> {
    let ladder = ladder(play)?;
    // An average depth on the ladder is kept as a sum and a count, so that ties are exact.
    let (mut best, mut best_sum, mut best_count) = (None, ladder.depth(&level(play, dice, faces)?)?, 1);
    for (at, die) in dice.iter().enumerate() {
        let (mut tried, mut sum, count) = (faces.to_vec(), 0, i64::from(die.sides()));
        for face in die.faces() {
            tried[at] = face;
            sum += ladder.depth(&level(play, dice, &tried)?)?;
        }
        if sum * best_count < best_sum * count {
            (best, best_sum, best_count) = (Some(at), sum, count);
        }
    }
    Ok(best)
}

fn drops(play: &mut Play<'_>) -> Result<i64> {
    let morale = play.get(MORALE)?;
    let causes = [
        ("drops", "open-order", play.get(OPEN_ORDER)?),
        ("drops", "poor-supply", play.get(POOR_SUPPLY)?),
        ("morale-drops", morale.name().as_str(), true),
    ];
    let (mut total, mut reasons) = (0, 0);
    for (table, cause, applies) in causes {
        if applies && play.quietly(|play| play.cell::<i64>(table, cause, Value::Nothing))? != 0 {
            let levels: i64 = play.cell(table, cause, Value::Nothing)?;
            total -= play.modifier(-levels, &format!("to performance, for {}", cause.replace('-', " ")))?;
            reasons += 1;
        }
    }
    if reasons > 1 {
        play.cite("drops-add-up")?;
    }
    Ok(total)
}
