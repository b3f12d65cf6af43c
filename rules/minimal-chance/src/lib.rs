//! Keith Ball's points system for musketry, from *Wargamer's Newsletter* 163 (1975).
//!
//! The rules are all in `ruleset.rhai` and `tables/`. This crate only embeds them.

pub mod roster;

use linstock_core::{Result, Ruleset, Source, tables};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    let tables = tables!["chance", "conversion", "deductions", "groups", "hits", "points", "range", "reach", "volleys"];
    let tables = tables.map(|(name, yaml)| Source::new(name, yaml));
    linstock_script::ruleset(&Source::new("minimal-chance/ruleset.rhai", include_str!("../ruleset.rhai")), &tables)
}
