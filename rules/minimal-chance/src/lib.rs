//! The minimal-chance ruleset.

use linstock_core::{Result, Ruleset};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ok(Ruleset::new("minimal-chance", "minimal-chance"))
}
