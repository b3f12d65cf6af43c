//! One real situation that every ruleset can be asked about, so that they can be compared.
//!
//! A ruleset joins in with a procedure made by [`procedure`]. Its steps turn men and yards into the
//! ruleset's own terms, call its shooting procedure, and turn the result back into men. The target
//! is as strong as the firers. A situation that the ruleset cannot express is refused, with why.
//!
//! The numbers for the conversion live in tables whose names begin with [`TABLES`], with their
//! labels. Those tables, and the rulings that name this procedure, are its stated assumptions.

use crate::{Field, Fraction, Kind, Measure, Name, Procedure};

/// The name of the procedure.
pub const PROCEDURE: &str = "comparison";
/// How the names of its tables begin.
pub const TABLES: &str = "conversion";

/// The men firing.
pub const MEN: Field<i64> = Field::new("men");
/// How good they are: `elite`, `line` or `militia`.
pub const QUALITY: Field<Name> = Field::new("quality");
/// The range in yards.
pub const RANGE: Field<Fraction> = Field::new("range");
/// The firers' formation: `line`, `column`, `square` or `skirmish`.
pub const FORMATION: Field<Name> = Field::new("formation");
/// The target's formation.
pub const TARGET_FORMATION: Field<Name> = Field::new("target_formation");
/// The target's cover: `none`, `light` or `heavy`.
pub const COVER: Field<Name> = Field::new("cover");
/// The men that the target loses in one turn's fire.
pub const CASUALTIES: Field<i64> = Field::new("casualties");

/// The procedure with its inputs and output, and no steps yet.
pub fn procedure() -> Procedure {
    let formations = ["line", "column", "square", "skirmish"];
    let range = RANGE.of(Kind::Distance(Measure::YARDS), "The range, in yards");
    Procedure::new(PROCEDURE, "A real volley in men and yards, for comparing rulesets")
        .input(MEN.whole(1..=100_000, "The men firing").default(720).usually([360, 480, 720, 1080, 1440]))
        .input(QUALITY.choice("real_quality", &["elite", "line", "militia"], "How good they are").default("line"))
        .input(range.default(75).usually((1..=12).map(|step| 25 * step)))
        .input(FORMATION.choice("real_formation", &formations, "The firers' formation"))
        .input(TARGET_FORMATION.choice("real_formation", &formations, "The target's formation"))
        .input(COVER.choice("real_cover", &["none", "light", "heavy"], "The target's cover: a hedge, or walls"))
        .output(CASUALTIES.count("The men that the target loses in one turn's fire"))
}
