//! One real situation that every ruleset can be asked about, so that they can be compared.
//!
//! A ruleset joins in with a procedure made by [`procedure`]. Its steps turn men and yards into the
//! ruleset's own terms, call its shooting procedure, and turn the result back into men. The target
//! is as strong as the firers. A situation that the ruleset cannot express is refused, with why.
//!
//! The numbers for the conversion live in tables whose names begin with [`TABLES`], with their
//! labels. Those tables, and the rulings that name this procedure, are its stated assumptions.
//! The table of just that name holds its scales, among them the length of a turn in the row [`MINUTES`].

use crate::{Choice, Field, Fraction, Kind, Measure, Name, Procedure, choices};

choices! {
    /// How good real troops are.
    pub enum Quality as "real_quality" { Elite = "elite", Line = "line", Militia = "militia" }
}

choices! {
    /// How real troops are drawn up.
    pub enum Formation as "real_formation" { Line = "line", Column = "column", Square = "square", Skirmish = "skirmish" }
}

choices! {
    /// What real troops stand behind: nothing, a hedge, or walls.
    pub enum Cover as "real_cover" { None = "none", Light = "light", Heavy = "heavy" }
}

/// The name of the procedure.
pub const PROCEDURE: &str = "comparison";
/// How the names of its tables begin.
pub const TABLES: &str = "conversion";
/// The row of that table which gives the length of a turn.
pub const MINUTES: &str = "minutes-per-turn";

/// The men firing.
pub const MEN: Field<i64> = Field::new("men");
/// How good they are.
pub const REAL_QUALITY: Field<Choice<Quality>> = Field::new("quality");
/// The range in yards.
pub const RANGE: Field<Fraction> = Field::new("range");
/// The firers' formation.
pub const REAL_FORMATION: Field<Choice<Formation>> = Field::new("formation");
/// The target's formation.
pub const REAL_TARGET_FORMATION: Field<Choice<Formation>> = Field::new("target_formation");
/// The target's cover.
pub const REAL_COVER: Field<Choice<Cover>> = Field::new("cover");
/// The men that the target loses in one turn's fire.
pub const CASUALTIES: Field<i64> = Field::new("casualties");

/// [`REAL_QUALITY`] as a bare name, which does not follow copies.
pub const QUALITY: Field<Name> = Field::new(REAL_QUALITY.name());
/// [`REAL_FORMATION`] as a bare name, which does not follow copies.
pub const FORMATION: Field<Name> = Field::new(REAL_FORMATION.name());
/// [`REAL_TARGET_FORMATION`] as a bare name, which does not follow copies.
pub const TARGET_FORMATION: Field<Name> = Field::new(REAL_TARGET_FORMATION.name());
/// [`REAL_COVER`] as a bare name, which does not follow copies.
pub const COVER: Field<Name> = Field::new(REAL_COVER.name());

/// The procedure with its inputs and output, and no steps yet.
pub fn procedure() -> Procedure {
    let range = RANGE.of(Kind::Distance(Measure::YARDS), "The range, in yards");
    Procedure::new(PROCEDURE, "A real volley in men and yards, for comparing rulesets")
        .input(MEN.whole(1..=100_000, "The men firing").default(720).usually([360, 480, 720, 1080, 1440]))
        .input(REAL_QUALITY.options("How good they are").default(Quality::Line))
        .input(range.default(75).usually((1..=12).map(|step| 25 * step)))
        .input(REAL_FORMATION.options("The firers' formation"))
        .input(REAL_TARGET_FORMATION.options("The target's formation"))
        .input(REAL_COVER.options("The target's cover: a hedge, or walls"))
        .output(CASUALTIES.count("The men that the target loses in one turn's fire"))
}
