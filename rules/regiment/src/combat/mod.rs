//! The procedures, and the words that they share.

pub(crate) mod bombard;
pub(crate) mod charge;
pub(crate) mod comparison;
pub(crate) mod discipline;
pub(crate) mod firefight;
pub(crate) mod volley;

use linstock_core::{Choice, Diagnostic, Field, FieldSpec, Fraction, Play, Result, choices};

choices! {
    /// How a unit is drawn up.
    pub(crate) enum Formation as "formation" {
        Line = "line",
        Column = "column",
        Skirmish = "skirmish",
        Square = "square",
    }
}

choices! {
    /// How good troops are.
    pub(crate) enum Quality as "quality" {
        Elite = "elite",
        Line = "line",
        Light = "light",
        Militia = "militia",
        Irregular = "irregular",
    }
}

pub(crate) const MOST_TROOPS: i64 = 100_000;
pub(crate) const MOST_GUNS: i64 = 1000;

pub(crate) const TROOPS: Field<i64> = Field::new("troops");
pub(crate) const QUALITY: Field<Choice<Quality>> = Field::new("quality");
pub(crate) const FORMATION: Field<Choice<Formation>> = Field::new("formation");
pub(crate) const TARGET_FORMATION: Field<Choice<Formation>> = Field::new("target_formation");
pub(crate) const CASUALTIES: Field<i64> = Field::new("casualties");

fn troops(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(1..=MOST_TROOPS, about).default(1000).usually((1..=10).map(|hundreds| 100 * hundreds))
}

pub(crate) fn quality(field: Field<Choice<Quality>>, about: &str) -> FieldSpec {
    field.options(about).default(Quality::Line)
}

/// The rule that keeps troops out of a formation, if there is one.
/// `allowed` is their quality's cell in the column of table `quality` that it is given.
pub(crate) fn formation_forbidden(
    formation: Formation,
    quality: &Choice<Quality>,
    mounted: bool,
    mut allowed: impl FnMut(&str) -> Result<bool>,
) -> Result<Option<String>> {
    Ok(match formation {
        Formation::Line | Formation::Column => None,
        Formation::Square if mounted => Some("cavalry must dismount to form square".into()),
        Formation::Square => (!allowed("square")?).then(|| format!("{quality} troops cannot form square")),
        Formation::Skirmish if mounted && allowed("skirmish")? => {
            (!allowed("skirmish-mounted")?).then(|| format!("{quality} cavalry cannot skirmish mounted"))
        }
        Formation::Skirmish => (!allowed("skirmish")?)
            .then(|| format!("{quality} troops cannot skirmish: only light infantry and irregulars can")),
    })
}

fn check_formation(play: &mut Play<'_>, mounted: bool) -> Result<()> {
    let (formation, quality) = (play.get(FORMATION)?.known()?, play.get(QUALITY)?);
    let allowed = |column: &str| play.quietly(|play| play.cell("quality", &quality, column));
    formation_forbidden(formation, &quality, mounted, allowed)?.map_or(Ok(()), |rule| Err(Diagnostic::refused(rule)))
}

/// `count` times each of `factors`, exactly.
fn product(count: i64, factors: &[Fraction]) -> Result<Fraction> {
    let product = factors.iter().try_fold(Fraction::from(count), |product, factor| product.times(*factor));
    product.ok_or_else(|| {
        Diagnostic::new("these numbers are too large or too fine to multiply")
            .hint("use fewer decimal places in tables")
    })
}
