//! *Grand Empire*: the musketry and artillery tables from the 15mm Madness blog (2012), which build
//! on Empire V. The numbers and mechanics are their author's.

mod artillery;
mod comparison;
mod firefight;
mod musketry;
mod performance;
mod recover;
pub mod roster;
mod rulings;
mod skirmish;
mod target;

use linstock_core::{Result, Ruleset, tables};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ruleset::new("grand-empire", "Grand Empire")
        .about("Napoleonic firepower at brigade scale: two dice judge a whole volley")
        .credit("Musketry and artillery tables from the 15mm Madness blog (2012), built on Empire V.")
        .since_release(&["cavalry_carbines", "a_cavalry_carbines", "b_cavalry_carbines"])
        .rulings(rulings::all())
        .rulings(roster::rulings())
        .procedure(musketry::procedure())
        .procedure(artillery::procedure())
        .procedure(skirmish::fire())
        .procedure(skirmish::screen())
        .procedure(firefight::procedure())
        .procedure(recover::procedure())
        .procedure(comparison::procedure())
        .tables(tables![
            "firing-dice",
            "performance",
            "militia-performance",
            "rerolls",
            "drops",
            "morale-drops",
            "musketry-kills",
            "musketry-range",
            "musketry-range-full-band",
            "carbines",
            "musketry-formation",
            "musketry-cover",
            "artillery-light",
            "artillery-medium",
            "artillery-heavy",
            "artillery-formation",
            "artillery-cover",
            "kills-per-base",
            "men-per-kill",
            "skirmish-fire",
            "skirmishers",
            "firefight-1",
            "firefight-2",
            "firefight-distance",
            "recovery",
            "conversion",
            "conversion-quality",
            "conversion-frontage",
        ])
}
