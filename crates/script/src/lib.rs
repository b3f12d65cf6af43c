//! House rules, dice scripts and whole rulesets in Rhai. No other crate knows the language.
//!
//! Scripts get passed round a club, so they are untrusted: they have no files, clock or sleep, and
//! run within the [`limits`].
//!
//! ```
//! use linstock_core::Source;
//! use linstock_engine::{Query, Rulebook};
//!
//! let ruleset = linstock_script::script(&Source::new("seven.rhai", "total(2, 6) == 7"))?;
//! let odds = Rulebook::new(ruleset)?.situation("seven")?.odds(&Query::all())?;
//! assert_eq!(odds.output("result")?.chance_of(&true.into()).to_string(), "1/6");
//! # Ok::<(), linstock_core::Diagnostic>(())
//! ```

mod closure;
mod convert;
mod declare;
mod errors;
mod expect;
mod facts;
mod free;
mod functions;
mod house;
pub mod limits;
mod lint;
mod loops;
mod notation;
mod openings;
mod orders;
mod rules;
mod runaway;
mod runtime;
mod script;
mod sites;
mod syntax;
mod table;
mod tested;

pub use expect::{Expectation, expectations};
pub use free::script;
pub use house::{HouseRule, house};
pub use limits::set_budget;
pub use notation::{is_notation, line};
pub use rules::ruleset;
pub use script::{Sort, about, may_warn_in_play, name, sort};

/// A Rhai definition file of every script function, for editors.
pub const DEFINITIONS: &str = include_str!("../linstock.d.rhai");
