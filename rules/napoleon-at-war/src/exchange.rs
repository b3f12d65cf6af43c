//! Fire, and the reply that it draws.

use linstock_core::{Field, Inches, Party, Play, Procedure, Result, Step};

use crate::artillery::{self, BASES_LOST_BEHIND, BEHIND, HITS_BEHIND, SHOT};
use crate::fire::MARKSMEN;
use crate::hits::{BASES_LOST, OFFICER, OFFICER_LOST, SKIRMISHERS_LOST};
use crate::pool::{self, BASES, FLANK, MOVED, QUALITY, RANGE, SUPPORTS};
use crate::rulings::Reply;
use crate::side::{A, B, Side, Strength};

const DECLARE_ONLY: Field<bool> = Field::new("declare_only");
const B_CAVALRY: Field<bool> = Field::new("b_cavalry");

/// The fields for the units behind one side.
struct Rear {
    units: Field<i64>,
    hits: Field<i64>,
    bases_lost: Field<i64>,
}

/// B is the first target, so its fields are named as in `artillery`.
fn rear(side: &Side) -> Rear {
    if side.name == B.name {
        return Rear { units: BEHIND, hits: HITS_BEHIND, bases_lost: BASES_LOST_BEHIND };
    }
    Rear {
        units: Field::new("a_behind"),
        hits: Field::new("a_hits_behind"),
        bases_lost: Field::new("a_bases_lost_behind"),
    }
}

pub(crate) fn procedure() -> Procedure {
    let exchange = Procedure::new("exchange", "A fires on B, and B fires back").calls_for_both("fire");
    let exchange = exchange.calls_for_both("artillery");
    let exchange = [A, B].iter().fold(exchange, |exchange, side| {
        let about = |text: &str| format!("{}: {text}", side.name);
        exchange
            .inputs(side.unit())
            .input(side.moved.flag(&about("It moved")))
            .input(side.marksmen.flag(&about("It is known for picking off officers")))
            .input(side.officer.options(&about("An officer with or near it")))
            .input(side.guns.flag(&about("It is a battery, and so has no skirmishers")))
            .input(side.shot.options(&about("What it fires, if it is a battery")))
            .output(side.bases_lost.count(&about("Bases lost")))
            .output(side.skirmishers_lost.count(&about("Skirmish stands lost")))
            .output(side.officer_lost.flag(&about("Its officer falls")))
    });
    let first = attack(Step::new("fire", "A fires, or only declares that it does", first), &A, &B);
    let reply = attack(Step::new("reply", "B fires back, with its supports", reply), &B, &A);
    let exchange = exchange
        .input(pool::range(&[3, 6, 12]))
        .input(pool::supports("Other units that add supporting fire to B's reply"))
        .input(FLANK.flag("A fires into B's flank"))
        .input(DECLARE_ONLY.flag("A declares its fire, as it must, but throws no dice"))
        .input(B_CAVALRY.flag("B is cavalry, and so has no skirmishers and makes no reply"))
        .step(first.reads([DECLARE_ONLY.name()]))
        .step(reply.reads([SUPPORTS.name(), B.bases_lost.name(), B.skirmishers_lost.name()]))
        .headline(B.bases_lost.name());
    [B, A].iter().fold(exchange, |exchange, side| {
        let (rear, name) = (rear(side), side.name);
        exchange
            .input(artillery::behind(rear.units, &format!("Units behind {name}, in the line of a battery's fire")))
            .output(rear.hits.count(&format!("Hits on all the units behind {name}")))
            .output(rear.bases_lost.count(&format!("Bases lost by all the units behind {name}")))
    })
}

/// Declares what a step touches when `firer` shoots at `target`.
fn attack(step: Step, firer: &Side, target: &Side) -> Step {
    let strength = |side: &Side| [side.bases.name(), side.skirmishers.name(), side.guns.name()];
    step.reads(strength(firer).into_iter().chain(strength(target)))
        .reads([firer.quality.name(), firer.moved.name(), firer.marksmen.name(), firer.shot.name()])
        .reads([target.officer.name(), RANGE.name(), FLANK.name(), B_CAVALRY.name(), rear(target).units.name()])
        .sets([rear(target).hits.name(), rear(target).bases_lost.name()])
        .sets([target.bases_lost.name(), target.skirmishers_lost.name(), target.officer_lost.name()])
}

fn strength(play: &mut Play<'_>, side: &Side) -> Result<Strength> {
    let unscreened = play.get(side.guns)? || (side.name == B.name && play.get(B_CAVALRY)?);
    if unscreened { Ok(Strength { bases: play.get(side.bases)?, stands: 0 }) } else { side.strength(play) }
}

fn reach(play: &mut Play<'_>, side: &Side) -> Result<Inches> {
    let shot = play.get(side.shot)?;
    if play.get(side.guns)? { play.quietly(|play| artillery::reach(play, &shot)) } else { pool::musket_range(play) }
}

fn first(play: &mut Play<'_>) -> Result<()> {
    let is_both = play.get(B_CAVALRY)? && play.get(B.guns)?;
    play.refuse_if(is_both, "B is either cavalry or a battery")?;
    let reach = reach(play, &A)?;
    pool::check_range(play, "the firers reach", reach)?;
    if play.get(DECLARE_ONLY)? {
        return play.cite("declared-fire");
    }
    let firers = strength(play, &A)?;
    shoot(play, (&A, firers), &B, 0)
}

fn reply(play: &mut Play<'_>) -> Result<()> {
    if play.get(B_CAVALRY)? {
        return play.cite("cavalry-fire");
    }
    if play.get(FLANK)? {
        return play.note("TARGET cannot reply to fire in its flank");
    }
    if play.get(RANGE)? > reach(play, &B)? {
        return play.note("UNIT is beyond the reach of TARGET");
    }
    let mut firers = strength(play, &B)?;
    let (bases, stands) = (play.get(B.bases_lost)?, play.get(B.skirmishers_lost)?);
    if bases + stands > 0 && play.ruling::<Reply>()? == Reply::After {
        firers = firers.less(bases, stands);
    }
    if firers.bases == 0 {
        return play.note("TARGET has no bases left to reply with");
    }
    let supports = play.get(SUPPORTS)?;
    shoot(play, (&B, firers), &A, supports)
}

fn shoot(play: &mut Play<'_>, (firer, firers): (&Side, Strength), target: &Side, supports: i64) -> Result<()> {
    let targets = strength(play, target)?;
    let mut inputs = vec![
        QUALITY.is(play.get(firer.quality)?),
        MOVED.is(play.get(firer.moved)?),
        OFFICER.is(play.get(target.officer)?),
        RANGE.is(play.get(RANGE)?),
        FLANK.is(play.get(FLANK)?),
        SUPPORTS.is(supports),
    ];
    let mut losses = vec![(BASES_LOST, target.bases_lost), (SKIRMISHERS_LOST, target.skirmishers_lost)];
    let procedure = if play.get(firer.guns)? {
        let rear = rear(target);
        inputs.push(BEHIND.is(play.get(rear.units)?));
        losses.extend([(HITS_BEHIND, rear.hits), (BASES_LOST_BEHIND, rear.bases_lost)]);
        inputs.extend([BASES.is(firers.bases), SHOT.is(play.get(firer.shot)?)].into_iter().chain(targets.as_target()));
        "artillery"
    } else {
        inputs.extend(firers.firing_on(targets).into_iter().chain([MARKSMEN.is(play.get(firer.marksmen)?)]));
        "fire"
    };
    let shot = match firer.name == A.name {
        true => Some(play.call_for(Party::A, procedure, firer.fires, inputs)?),
        false => play.attempt(Party::B, procedure, firer.fires, inputs)?,
    };
    let Some(shot) = shot else { return Ok(()) };
    for (part, field) in losses {
        let lost = play.part(&shot, part)?;
        play.set(field, lost)?;
    }
    let officer_lost = play.part(&shot, OFFICER_LOST)?;
    play.set(target.officer_lost, officer_lost)
}
