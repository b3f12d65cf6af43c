//! A brigade's dice, worked out from the men in the real formation.

use std::ops::RangeInclusive;

use linstock_core::{Choice, Diagnostic, Field, Fraction, Kind, Name, Play, Procedure, Result, Step, Value, names};

use crate::combat::number;
use crate::terms::Troops;

pub(crate) const TROOPS: Field<Choice<Troops>> = Field::new("troops");
pub(crate) const MEN: Field<i64> = Field::new("men");
pub(crate) const RANKS: Field<i64> = Field::new("ranks");
pub(crate) const RATIO: Field<Name> = Field::new("ratio");
pub(crate) const ARQUEBUS: Field<bool> = Field::new("arquebus");
pub(crate) const PISTOLS: Field<bool> = Field::new("pistols");
pub(crate) const CUIRASSIERS: Field<bool> = Field::new("cuirassiers");
pub(crate) const SHOOTING: Field<i64> = Field::new("shooting");
pub(crate) const CLOSE_COMBAT: Field<i64> = Field::new("close_combat");
const FRONT: Field<Fraction> = Field::new("front");
const PIKES: Field<Fraction> = Field::new("pikes");
const SHOT: Field<Fraction> = Field::new("shot");

const MOST_MEN: i64 = 100_000;
const FOOT: &str = "foot-factors";
const HORSE: &str = "horse-factors";

impl Troops {
    /// The men that the text gives a brigade.
    pub(crate) fn brigade(self) -> RangeInclusive<i64> {
        if self == Self::Foot { 500..=2000 } else { 200..=1200 }
    }
}

pub(crate) fn procedure() -> Procedure {
    let ratios = ["1:2", "1:1", "2:3", "2:1", "1:0", "0:1"];
    let men = [500, 750, 900, 1000, 1200, 1500, 2000];
    Procedure::new("factors", "A brigade's shooting and close combat factors, from its men")
        .input(TROOPS.options("What the brigade is"))
        .input(MEN.whole(1..=MOST_MEN, "Men in the real formation").default(900).usually(men))
        .input(RANKS.whole(1..=100, "Ranks in which they stand").default(6).usually([3, 6, 8, 10, 12]))
        .input(RATIO.of(Kind::Text, "Pike to shot, for foot").default("1:2").usually(ratios))
        .input(ARQUEBUS.flag("The shot have arquebuses, not muskets"))
        .input(PISTOLS.flag("The horse have pistols or carbines"))
        .input(CUIRASSIERS.flag("The horse are cuirassiers"))
        .working(FRONT.number(0..=MOST_MEN, "Men in the ranks that count"))
        .working(PIKES.number(0..=MOST_MEN, "Pikemen among them"))
        .working(SHOT.number(0..=MOST_MEN, "Musketeers or arquebusiers among them"))
        .step(
            Step::new("ranks", "Only the front ranks count", ranks)
                .reads([TROOPS.name(), MEN.name(), RANKS.name()])
                .sets([FRONT.name()]),
        )
        .step(
            Step::new("arms", "The ratio parts men on foot into pike and shot", arms)
                .reads([TROOPS.name(), RATIO.name(), FRONT.name()])
                .sets([PIKES.name(), SHOT.name()]),
        )
        .step(
            Step::new("shooting", "Muskets give the shooting factor", shooting)
                .reads([ARQUEBUS.name(), SHOT.name()])
                .sets([SHOOTING.name()]),
        )
        .step(
            Step::new("close-combat", "Blocks of pike, shot or troopers give the close combat factor", close_combat)
                .reads([TROOPS.name(), FRONT.name(), PIKES.name(), SHOT.name()])
                .reads([RANKS.name(), PISTOLS.name(), CUIRASSIERS.name()])
                .sets([CLOSE_COMBAT.name()]),
        )
        .output(SHOOTING.count("Dice that it shoots with"))
        .output(CLOSE_COMBAT.count("Dice that it fights and defends with"))
        .headline(CLOSE_COMBAT.name())
}

fn exactly(men: Option<Fraction>) -> Result<Fraction> {
    men.ok_or_else(|| Diagnostic::new("these numbers of men are too fine to work with").hint("give a simpler ratio"))
}

fn item(play: &mut Play<'_>, table: &str, row: &str) -> Result<i64> {
    play.quietly(|play| number(play, table, row))
}

fn ranks(play: &mut Play<'_>) -> Result<()> {
    let (troops, men, ranks) = (play.get(TROOPS)?.known()?, play.get(MEN)?, play.get(RANKS)?);
    if troops.is_guns() {
        return play.note("the men who serve guns do not count");
    }
    let (table, usual) = (if troops.is_mounted() { HORSE } else { FOOT }, troops.brigade());
    if !usual.contains(&men) {
        play.note(format_args!("the rules expect a brigade of {} to {} men", usual.start(), usual.end()))?;
    }
    let counted = number(play, table, "ranks-counted")?.min(ranks);
    play.set(FRONT, exactly(Fraction::new(men * counted, ranks))?)
}

/// The pikes' share of the men, from a ratio such as `1:2`.
fn share_of_pikes(ratio: &str) -> Result<Fraction> {
    let part = |text: &str| Fraction::parse(text).filter(|part| *part >= Fraction::ZERO);
    let share = ratio.split_once([':', '/']).or_else(|| ratio.split_once(" to ")).and_then(|(pike, shot)| {
        let (pike, shot) = (part(pike)?, part(shot)?);
        pike.over(pike.plus(shot)?)
    });
    share.ok_or_else(|| {
        Diagnostic::new(format!("ratio: `{}` is not a ratio of pike to shot", names::shorten(ratio)))
            .hint("write it like 1:2, or 0:1 for shot alone")
    })
}

fn arms(play: &mut Play<'_>) -> Result<()> {
    let (share, front) = (share_of_pikes(&play.get(RATIO)?)?, play.get(FRONT)?);
    let pikes = match play.get(TROOPS)?.known()? {
        Troops::Foot => exactly(front.times(share))?,
        Troops::DismountedDragoons => play.cite("dragoons").map(|()| Fraction::ZERO)?,
        Troops::Horse | Troops::MountedDragoons | Troops::FieldGuns | Troops::LightGuns => return Ok(()),
    };
    play.set(PIKES, pikes)?;
    play.set(SHOT, exactly(front.minus(pikes))?)
}

/// The full blocks that these men make, and the men left over.
fn blocks(play: &mut Play<'_>, table: &str, men: Fraction) -> Result<(i64, Fraction)> {
    let size = item(play, table, "men-in-full-block")?.max(1);
    let full = men.floor() / size;
    Ok((full, exactly(men.minus((full * size).into()))?))
}

/// What `count` of a table's item add to a factor.
fn worth(play: &mut Play<'_>, table: &str, row: &str, count: i64, reason: &str) -> Result<i64> {
    let each = item(play, table, row)?;
    play.modifier(each * count, reason)
}

fn makes_a_part_block(play: &mut Play<'_>, men: Fraction) -> Result<bool> {
    Ok(men >= item(play, FOOT, "men-in-part-block")?.into())
}

fn shooting(play: &mut Play<'_>) -> Result<()> {
    let shot = play.get(SHOT)?;
    if shot == Fraction::ZERO || play.get(ARQUEBUS)? {
        play.note("it has no muskets that it can fire")?;
        return play.set(SHOOTING, 0);
    }
    let (full, rest) = blocks(play, FOOT, shot)?;
    let part = makes_a_part_block(play, rest)?;
    let factor = worth(play, FOOT, "shooting-base", 1, "base")?
        + worth(play, FOOT, "full-musket-block", full, "full blocks of muskets")?
        + worth(play, FOOT, "part-musket-block", part.into(), "a part block of muskets")?;
    play.set(SHOOTING, factor)
}

fn close_combat(play: &mut Play<'_>) -> Result<()> {
    let troops = play.get(TROOPS)?.known()?;
    if troops != Troops::Horse && (play.get(PISTOLS)? || play.get(CUIRASSIERS)?) {
        play.note("pistols and cuirasses count only for horse")?;
    }
    let factor = match troops {
        _ if troops.is_guns() => number(play, "measures", "gun-factor")?,
        _ if troops.is_mounted() => mounted(play, troops)?,
        _ => on_foot(play)?,
    };
    play.set(CLOSE_COMBAT, factor)
}

fn on_foot(play: &mut Play<'_>) -> Result<i64> {
    let (pikes, shot) = (play.get(PIKES)?, play.get(SHOT)?);
    let ((pike_blocks, spare_pikes), (shot_blocks, spare_shot)) =
        (blocks(play, FOOT, pikes)?, blocks(play, FOOT, shot)?);
    let part_block = pike_blocks == 0 && makes_a_part_block(play, pikes)?;
    let left_over = if part_block { spare_shot } else { exactly(spare_shot.plus(spare_pikes))? };
    let enough_left = makes_a_part_block(play, left_over)?;
    play.cite("leftovers")?;
    Ok(worth(play, FOOT, "close-combat-base", 1, "base")?
        + worth(play, FOOT, "full-pike-block", pike_blocks, "full blocks of pike")?
        + worth(play, FOOT, "part-pike-block", part_block.into(), "a part block of pike")?
        + worth(play, FOOT, "full-shot-block", shot_blocks, "full blocks of shot")?
        + worth(play, FOOT, "men-left-over", enough_left.into(), "men left over")?)
}

fn mounted(play: &mut Play<'_>, troops: Troops) -> Result<i64> {
    let (front, is_horse) = (play.get(FRONT)?, troops == Troops::Horse);
    let (full, _) = blocks(play, HORSE, front)?;
    let mut factor = worth(play, HORSE, if is_horse { "horse-base" } else { "dragoon-base" }, 1, "base")?
        + worth(play, HORSE, "full-block", full, "full blocks of troopers")?;
    if is_horse && play.get(PISTOLS)? {
        play.cite("mounted-firearms")?;
        factor += worth(play, HORSE, "firearms-block", full, "pistols or carbines")?;
    }
    if is_horse && play.get(CUIRASSIERS)? {
        let ranks = play.get(RANKS)?;
        let depth = play.lookup::<i64>("cuirassiers", ranks, Value::Nothing)?.unwrap_or(0);
        factor += play.modifier(depth, "cuirassiers in depth")?;
    }
    Ok(factor)
}
