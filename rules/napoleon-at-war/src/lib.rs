//! The napoleon-at-war ruleset.

use linstock_core::{Result, Ruleset};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ok(Ruleset::new("napoleon-at-war", "napoleon-at-war"))
}
