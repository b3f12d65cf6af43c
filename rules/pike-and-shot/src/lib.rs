//! *Fast Play Pike & Shot* (2024), for the British Civil Wars and the Thirty Years War. The numbers
//! and mechanics are Dave Geldard's.

mod combat;
mod comparison;
mod factors;
mod fight;
mod fire;
mod game;
mod melee;
mod movement;
mod rally;
mod rulings;
mod terms;

use linstock_battle::{GameBox, house, scenarios};
use linstock_core::{Result, Ruleset, tables};

const ID: &str = "pike-and-shot";
/// Inputs whose names a house rule may have taken first.
const SINCE_RELEASE: &[&str] = &["troops", "target_troops", "target_terrain", "a_troops", "b_troops"];

/// The whole game, with its scenarios.
pub const GAME: GameBox = GameBox::of::<game::Position>(
    ID,
    scenarios!["edgehill", "naseby", "lutzen", "village-green", "edgehill-even", "lutzen-even", "naseby-even"],
);

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ruleset::new(ID, "Fast Play Pike & Shot")
        .about("Seventeenth-century battles on a grid: a brigade to a square, and confidence in place of casualties")
        .credit(
            "Fast Play Pike & Shot (2024) is copyright Dave Geldard. His terms allow copies for yourself and your \
             gaming friends, and bar commercial distribution without his permission.",
        )
        .since_release(SINCE_RELEASE)
        .rulings(rulings::all())
        .procedure(factors::procedure())
        .procedure(fire::shoot())
        .procedure(fire::bombard())
        .procedure(melee::procedure())
        .procedure(fight::procedure())
        .procedure(rally::procedure())
        .procedure(movement::movement())
        .procedure(movement::ground())
        .procedure(house::unit_turn_end())
        .procedure(house::turn_end())
        .procedure(house::victory())
        .procedure(comparison::procedure())
        .tables(tables![
            "to-hit",
            "movement",
            "movement-costs",
            "terrain",
            "melee-dice",
            "fixed-scores",
            "light-guns",
            "field-guns",
            "rally",
            "foot-factors",
            "horse-factors",
            "cuirassiers",
            "measures",
            "conversion",
        ])
}
