//! A cavalry charge: the chargers' strength against the target's formation and size.

use linstock_core::{Choice, D6, Diagnostic, Field, Fraction, Play, Procedure, Result, Step, Value, choices, limits};

use super::{CASUALTIES, FORMATION, Formation, QUALITY, TARGET_FORMATION, TROOPS, product};

choices! {
    /// How a charge ends. A broken target or a repulsed charger is disordered.
    pub(crate) enum Outcome as "result" { Broken = "broken", Repulsed = "repulsed", Negated = "negated" }
}

pub(crate) const TARGET_TROOPS: Field<i64> = Field::new("target_troops");
pub(crate) const TARGET_MOUNTED: Field<bool> = Field::new("target_mounted");
pub(crate) const TARGET_DISORDERED: Field<bool> = Field::new("target_disordered");
pub(crate) const RESULT: Field<Choice<Outcome>> = Field::new("result");
pub(crate) const OWN_CASUALTIES: Field<i64> = Field::new("own_casualties");
const WEIGHT: Field<i64> = Field::new("weight");

pub(crate) fn procedure() -> Procedure {
    Procedure::new("charge", "Cavalry charge an enemy within a card")
        .input(super::troops(TROOPS, "Troopers charging").default(500))
        .input(super::quality(QUALITY, "Their quality"))
        .input(FORMATION.options("Their formation"))
        .input(super::troops(TARGET_TROOPS, "Men in the target"))
        .input(TARGET_FORMATION.options("The target's formation"))
        .input(TARGET_MOUNTED.flag("The target is mounted cavalry"))
        .input(TARGET_DISORDERED.flag("The target is in disorder"))
        .working(WEIGHT.count("The weight of the charge, in men; 0 if it is negated"))
        .step(
            Step::new("weight", "Strength, quality and both formations give the charge its weight", weight)
                .reads([TROOPS.name(), QUALITY.name(), FORMATION.name(), TARGET_FORMATION.name()])
                .reads([TARGET_MOUNTED.name(), TARGET_DISORDERED.name()])
                .sets([WEIGHT.name()]),
        )
        .step(
            Step::new("shock", "Weight against the target's size gives the score to break it", shock)
                .reads([WEIGHT.name(), TARGET_TROOPS.name()])
                .sets([RESULT.name()]),
        )
        .step(
            Step::new("casualties", "Both sides lose men, by the result and the number charging", casualties)
                .reads([RESULT.name(), TROOPS.name(), TARGET_TROOPS.name()])
                .sets([CASUALTIES.name(), OWN_CASUALTIES.name()]),
        )
        .output(RESULT.options("A broken target, or repulsed cavalry, are disordered"))
        .output(CASUALTIES.count("Men that the target loses"))
        .output(OWN_CASUALTIES.count("Men that the cavalry lose, before any fire in reply"))
        .headline(CASUALTIES.name())
}

fn weight(play: &mut Play<'_>) -> Result<()> {
    super::check_formation(play, true)?;
    let (quality, own, target) = (play.get(QUALITY)?, play.get(FORMATION)?, play.get(TARGET_FORMATION)?);
    let mounted_square = play.get(TARGET_MOUNTED)? && target == Formation::Square;
    play.refuse_if(mounted_square, "cavalry must dismount to form square")?;
    let chargers: Option<Fraction> = play.lookup("charge-formation", &own, "chargers")?;
    let mut factors = vec![
        chargers.ok_or_else(|| Diagnostic::refused(format!("cavalry cannot charge in {own}")))?,
        play.cell("charge-quality", quality, Value::Nothing)?,
        play.cell("charge-formation", target, "target")?,
    ];
    for (flag, case) in [(TARGET_MOUNTED, "charging-cavalry"), (TARGET_DISORDERED, "charging-the-disordered")] {
        if play.get(flag)? {
            factors.push(play.cell("cavalry", case, Value::Nothing)?);
        }
    }
    // Rounding up keeps a weight of 0 for a charge that is negated.
    let weight = product(play.get(TROOPS)?, &factors)?.ceil();
    play.set(WEIGHT, weight.min(limits::WHOLE))
}

fn shock(play: &mut Play<'_>) -> Result<()> {
    let (weight, size) = (play.get(WEIGHT)?, play.get(TARGET_TROOPS)?);
    if weight == 0 {
        play.note("the target's formation negates the charge")?;
        return play.set(RESULT, Outcome::Negated.into());
    }
    let score = play.cell("charge-score", 100 * weight / size, Value::Nothing)?;
    let breaks = play.count(1, &D6, score, "to break the target")? == 1;
    play.set(RESULT, if breaks { Outcome::Broken } else { Outcome::Repulsed }.into())
}

fn casualties(play: &mut Play<'_>) -> Result<()> {
    let (result, troopers) = (play.get(RESULT)?, play.get(TROOPS)?);
    for (side, size, field) in [("target", TARGET_TROOPS, CASUALTIES), ("chargers", TROOPS, OWN_CASUALTIES)] {
        let lost = product(troopers, &[play.cell("charge-losses", &result, side)?])?.floor().min(play.get(size)?);
        play.set(field, lost)?;
    }
    Ok(())
}
