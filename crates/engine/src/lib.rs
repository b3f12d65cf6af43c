//! Runs one rule text four ways: with seeded dice, with a player's dice, exactly over every roll,
//! and by sampling.
//!
//! A [`Rulebook`] is a ruleset with the user's rulings, tables and [`House`] rules. It makes
//! [`Situation`]s, and a situation can be rolled or have its odds worked out.
//!
//! ```
//! use linstock_core::{D6, Field, Procedure, Ruleset, Step};
//! use linstock_engine::{Query, Rulebook, TypedDice};
//!
//! const HITS: Field<i64> = Field::new("hits");
//! let fire = Step::new("fire", "Two dice hit on 5+", |play| {
//!     let hits = play.count(2, &D6, 5, "to hit")?;
//!     play.set(HITS, hits)
//! });
//! let volley = Procedure::new("volley", "One volley").step(fire).output(HITS.count("Hits"));
//! let book = Rulebook::new(Ruleset::new("skirmish", "Skirmish").procedure(volley))?;
//! let situation = book.situation("volley")?;
//!
//! let roll = situation.roll(&mut TypedDice::parse("6, 2")?)?;
//! assert_eq!(roll.get(HITS)?, 1);
//! let odds = situation.odds(&Query::all())?;
//! assert_eq!(odds.output("hits")?.chance_of(&2.into()).to_string(), "1/9");
//! # Ok::<(), linstock_core::Diagnostic>(())
//! ```

mod amendments;
mod best;
mod chance;
mod exact;
mod fit;
mod given;
mod house;
pub mod limits;
mod odds;
mod query;
mod roll;
mod rulebook;
mod sample;
mod situation;
mod sums;
mod sweep;
mod test;
mod weight;
pub mod workers;

pub use amendments::Amendments;
pub use best::{Card, Policy};
pub use chance::Chance;
pub use exact::Calculator;
pub use fit::{Band, Fit, Mechanism};
pub use given::Given;
pub use house::{Change, House, When};
pub use odds::{Distribution, Method, Odds, Outcome};
pub use query::Query;
pub use roll::{Asking, Cast, Dice, Event, Fate, Line, Roll, Rolled, SeededDice, StepReport, TypedDice, Wanted};
pub use rulebook::{Hook, Rulebook};
pub use sample::Sampling;
pub use situation::Situation;
pub use sweep::Sweep;
