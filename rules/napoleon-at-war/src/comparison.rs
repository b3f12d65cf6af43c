//! A real volley in men and yards, as one unit's `fire`.

use linstock_core::comparison::{
    self, CASUALTIES, Formation, MEN, RANGE, REAL_FORMATION, REAL_QUALITY, REAL_TARGET_FORMATION,
};
use linstock_core::{Diagnostic, Fraction, Inches, Play, Procedure, Result, Step, Value};

use crate::hits::{BASES_LOST, SKIRMISHERS_LOST};
use crate::pool::{self, BASES, TARGET_BASES};

pub(crate) fn procedure() -> Procedure {
    comparison::procedure().calls("fire").step(
        Step::new("fire", "Men become bases and yards inches; the bases and stands lost become men", fire)
            .reads([MEN.name(), REAL_QUALITY.name(), RANGE.name(), REAL_FORMATION.name(), REAL_TARGET_FORMATION.name()])
            .sets([CASUALTIES.name()]),
    )
}

fn measure(play: &mut Play<'_>, name: &str) -> Result<i64> {
    play.cell("conversion", name, Value::Nothing)
}

fn inches(play: &mut Play<'_>) -> Result<Inches> {
    let (yards, per_inch) = (play.get(RANGE)?, Fraction::from(measure(play, "yards-per-inch")?));
    let too_fine = || Diagnostic::new("the range has too many decimal places");
    let reach = pool::musket_range(play)?.0.times(per_inch).ok_or_else(too_fine)?;
    play.refuse_if(yards > reach, format_args!("out of range: muskets reach {reach} yards"))?;
    yards.over(per_inch).map(Inches).ok_or_else(too_fine)
}

fn fire(play: &mut Play<'_>) -> Result<()> {
    let skirmishing =
        play.get(REAL_FORMATION)? == Formation::Skirmish || play.get(REAL_TARGET_FORMATION)? == Formation::Skirmish;
    play.refuse_if(skirmishing, "skirmishers are only a screen for a formed unit, never a unit of their own")?;
    let (men, per_base) = (play.get(MEN)?, measure(play, "men-per-base")?);
    let bases = (men + per_base / 2) / per_base;
    play.refuse_if(bases == 0, format_args!("a base is {per_base} men, and a unit of {men} is too few to make one"))?;
    let (range, quality) = (inches(play)?, play.get(REAL_QUALITY)?);
    let quality = pool::QUALITY.is(play.cell("conversion-quality", quality, Value::Nothing)?);
    play.cite("what-counts")?;
    let inputs = [BASES.is(bases), TARGET_BASES.is(bases), quality, pool::RANGE.is(range)];
    let shot = play.call("fire", "The volley", inputs)?;
    let formed = play.part(&shot, BASES_LOST)? * men / bases;
    let screen = play.part(&shot, SKIRMISHERS_LOST)? * measure(play, "men-per-skirmish-stand")?;
    play.set(CASUALTIES, (formed + screen).min(men))
}
