//! Dice, tables, units and distances, and the contract between a ruleset and the engine.
//!
//! A [`Ruleset`] is tables, rulings and [`Procedure`]s. A procedure is declared inputs, named
//! [`Step`]s and outputs. A step is ordinary code that asks a [`Play`] for dice, so the engine can
//! run the same text with seeded dice, with the player's dice, or over every possible roll.
//!
//! ```
//! use linstock_core::{D6, Field, Procedure, Ruleset, Step};
//!
//! const MUSKETS: Field<i64> = Field::new("muskets");
//! const HITS: Field<i64> = Field::new("hits");
//!
//! let fire = Step::new("fire", "Each musket hits on 5+", |play| {
//!     let muskets = play.get(MUSKETS)?;
//!     let hits = play.count(muskets, &D6, 5, "to hit")?;
//!     play.set(HITS, hits)
//! });
//! let volley = Procedure::new("volley", "One volley")
//!     .input(MUSKETS.whole(1..=40, "Muskets firing").default(6))
//!     .step(fire.reads([MUSKETS.name()]).sets([HITS.name()]))
//!     .output(HITS.whole(0..=40, "Hits scored"));
//! let rules = Ruleset::new("skirmish", "A skirmish game").procedure(volley);
//! assert!(rules.validate().is_ok());
//! ```
//!
//! This crate does no I/O and names no game.

mod choice;
pub mod comparison;
mod diagnostic;
mod dice;
mod distance;
mod field;
mod fraction;
mod handful;
pub mod host;
mod kept;
mod kind;
pub mod limits;
mod marking;
pub mod names;
mod order;
#[doc(hidden)]
pub mod ordering;
mod play;
mod procedure;
mod ruleset;
mod sources;
mod supply;
mod table;
mod unit;
mod value;
mod warnings;
pub mod whole;
pub mod yaml;

pub use choice::{Choice, Family, Originals, Readings};
pub use diagnostic::{Diagnostic, Fault, Place, Result, Source};
pub use dice::{D6, D10, D100, Die, Reading, Score, Throw};
pub use distance::{Inches, Length};
pub use field::{Field, FieldSpec};
pub use fraction::Fraction;
pub use handful::{End, Handful, Question};
pub use kept::{Keeper, Kept, Party};
pub use kind::{Choices, Kind, Measure};
pub use names::Name;
pub use order::{Effort, OrderSpec};
pub use play::{Play, Record, Totals};
pub use procedure::{Procedure, Rule, Step};
pub use ruleset::{Label, Ruleset, Ruling};
#[doc(hidden)]
pub use sources::SOURCES;
pub use supply::{Again, Rolling, Supply};
pub use table::{Axis, Cell, Heading, Mark, Table};
pub use unit::{Ladder, Losses, Unit};
pub use value::{FromValue, Value};
