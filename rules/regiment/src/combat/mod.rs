//! The procedures, and the words that they share.

pub(crate) mod bombard;
pub(crate) mod charge;
pub(crate) mod comparison;
pub(crate) mod discipline;
pub(crate) mod firefight;
pub(crate) mod volley;

use linstock_core::{Diagnostic, Field, FieldSpec, Fraction, Name, Play, Result, choices};
use serde::{Deserialize, Serialize};

choices! {
    /// How a unit is drawn up.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum Formation { Line = "line", Column = "column", Skirmish = "skirmish", Square = "square" }
}

pub(crate) const MOST_TROOPS: i64 = 100_000;
pub(crate) const MOST_GUNS: i64 = 1000;

pub(crate) const TROOPS: Field<i64> = Field::new("troops");
pub(crate) const QUALITY: Field<Name> = Field::new("quality");
pub(crate) const FORMATION: Field<Name> = Field::new("formation");
pub(crate) const TARGET_FORMATION: Field<Name> = Field::new("target_formation");
pub(crate) const CASUALTIES: Field<i64> = Field::new("casualties");

fn troops(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(1..=MOST_TROOPS, about).default(1000).usually((1..=10).map(|hundreds| 100 * hundreds))
}

fn quality(field: Field<Name>, about: &str) -> FieldSpec {
    field.choice("quality", &["elite", "line", "light", "militia", "irregular"], about).default("line")
}

fn formation(field: Field<Name>, about: &str) -> FieldSpec {
    field.choice("formation", Formation::NAMES, about)
}

/// The published formation that a field holds, or that a house rule's own is like.
fn likeness(play: &mut Play<'_>, field: Field<Name>) -> Result<Formation> {
    play.get(Field::new(field.name()))
}

/// The rule that keeps troops out of a formation, if there is one.
/// `allowed` is their quality's cell in the column of table `quality` that it is given.
pub(crate) fn formation_forbidden(
    formation: Formation,
    quality: &str,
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
    let (formation, quality) = (likeness(play, FORMATION)?, play.get(QUALITY)?);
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
