//! A real volley in men and yards, as musketry.

use linstock_core::comparison::{
    self, CASUALTIES, Formation, MEN, REAL_COVER, REAL_FORMATION, REAL_QUALITY, REAL_TARGET_FORMATION,
};
use linstock_core::{Diagnostic, Fraction, Inches, Play, Procedure, Result, Step, Value};

use crate::performance::{BASES, GRADE, OPEN_ORDER, Weapon};
use crate::rulings::RealLosses;
use crate::target::{self, COVER, KILLS, RANGE, TARGET};

pub(crate) fn procedure() -> Procedure {
    let muster = Step::new("muster", "The men make bases, and their formation says how many can fire", muster);
    let volley = Step::new("volley", "Those bases fire", volley)
        .reads([BASES.name(), REAL_QUALITY.name(), REAL_FORMATION.name(), REAL_TARGET_FORMATION.name()])
        .reads([comparison::RANGE.name(), REAL_COVER.name()]);
    let losses = Step::new("losses", "Kills become men", losses);
    comparison::procedure()
        .working(BASES.count("Bases that can fire"))
        .working(KILLS.count("Kills inflicted"))
        .calls("musketry")
        .step(muster.reads([MEN.name(), REAL_FORMATION.name()]).sets([BASES.name()]))
        .step(volley.sets([KILLS.name()]))
        .step(losses.reads([KILLS.name(), MEN.name()]).sets([CASUALTIES.name()]))
}

fn muster(play: &mut Play<'_>) -> Result<()> {
    let (men, formation) = (play.get(MEN)?, play.get(REAL_FORMATION)?);
    let each: i64 = play.cell("conversion", "men-per-base", Value::Nothing)?;
    let bases = (2 * men + each) / (2 * each);
    play.refuse_if(bases == 0, format_args!("a strength of {men} is less than half of one base of {each}"))?;
    let percent: i64 = play.cell("conversion-frontage", formation, Value::Nothing)?;
    play.set(BASES, (bases * percent + 99) / 100)
}

fn volley(play: &mut Play<'_>) -> Result<()> {
    let (quality, range) = (play.get(REAL_QUALITY)?, range(play)?);
    let grade = play.cell("conversion-quality", quality, Value::Nothing)?;
    let (target, cover) = (play.get(REAL_TARGET_FORMATION)?, play.get(REAL_COVER)?);
    let inputs = [
        GRADE.is(grade),
        BASES.is(play.get(BASES)?),
        RANGE.is(range),
        OPEN_ORDER.is(play.get(REAL_FORMATION)? == Formation::Skirmish),
        TARGET.is(play.namesake(&target)?),
        COVER.is(play.namesake(&cover)?),
    ];
    let volley = play.call("musketry", "The volley", inputs)?;
    let kills = play.part(&volley, KILLS)?;
    play.set(KILLS, kills)
}

/// The range in inches. Too long a range is refused here, so that the reason is in yards.
fn range(play: &mut Play<'_>) -> Result<Inches> {
    let yards = play.get(comparison::RANGE)?;
    let scale: Fraction = play.cell("conversion", "yards-per-inch", Value::Nothing)?;
    let range = Inches(yards.over(scale).ok_or_else(|| Diagnostic::new("the range is too fine to measure"))?);
    let edges = play.columns("musketry-range")?;
    let is_bounded = edges.iter().all(Option::is_some);
    let reach = target::reach(play, edges, |play, edge| play.lookup("musketry-range", Weapon::Musket, edge))?;
    match reach.filter(|reach| is_bounded && *reach < range).and_then(|reach| reach.0.times(scale)) {
        Some(reach) => Err(Diagnostic::refused(format!("the target is out of range: muskets reach {reach} yards"))),
        None => Ok(range),
    }
}

fn losses(play: &mut Play<'_>) -> Result<()> {
    let all = play.ruling::<RealLosses>()? == RealLosses::OutOfAction;
    let mut each = 0;
    for fate in ["dead", "wounded"].into_iter().chain(all.then_some("out-of-action")) {
        each += play.cell::<i64>("men-per-kill", fate, Value::Nothing)?;
    }
    let casualties = (play.get(KILLS)? * each).min(play.get(MEN)?);
    play.set(CASUALTIES, casualties)
}
