//! Shooting in *Napoleon at War* (Man at War, 2011), as summarised by Elessar2590. The numbers and
//! mechanics are its authors'.

mod artillery;
mod comparison;
mod duel;
mod evade;
mod exchange;
mod fire;
mod hits;
mod pool;
pub mod roster;
mod rulings;
mod side;

use linstock_core::{Result, Ruleset, tables};

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ruleset::new("napoleon-at-war", "Napoleon at War")
        .about("Battalion shooting with handfuls of dice: everything hits on 4+, and skirmishers screen")
        .credit("Shooting from Napoleon at War (Man at War, 2011), as summarised by Elessar2590.")
        .since_release(&["behind", "a_behind", "b_cavalry"])
        .rulings(rulings::all())
        .rulings(roster::rulings())
        .procedure(fire::procedure())
        .procedure(artillery::procedure())
        .procedure(exchange::procedure())
        .procedure(duel::procedure())
        .procedure(evade::procedure())
        .procedure(comparison::procedure())
        .tables(tables![
            "musket-dice",
            "guns",
            "quality",
            "dice-changes",
            "distances",
            "scores",
            "losses",
            "saves",
            "evasion",
            "conversion",
            "conversion-quality",
        ])
}
