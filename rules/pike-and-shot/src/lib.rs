//! The pike-and-shot ruleset.

use linstock_core::{Result, Ruleset};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ok(Ruleset::new("pike-and-shot", "pike-and-shot"))
}
