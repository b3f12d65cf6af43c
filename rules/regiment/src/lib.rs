//! *Regiment*, a Napoleonic card game in draft, from The Sharp End blog (2014). The numbers and
//! mechanics are its author's, but for those labelled as stand-ins.

mod combat;
mod game;
mod movement;
mod rulings;
mod staff;

use linstock_battle::{GameBox, house, scenarios};
use linstock_core::{Result, Ruleset, tables};

use game::Regiment;

/// The game, with its scenarios.
pub const GAME: GameBox = GameBox::of::<Regiment>("regiment", scenarios!["albuera", "windmill"]);

/// The ruleset, with its own tables.
pub fn ruleset() -> Result<Ruleset> {
    Ruleset::new("regiment", "Regiment")
        .about("A Napoleonic card game that counts real men: firepower by formation, and a staff with too few orders")
        .credit("Regiment, a card game in draft, from The Sharp End blog (2014).")
        .rulings(rulings::all())
        .procedure(combat::volley::procedure())
        .procedure(combat::bombard::procedure())
        .procedure(combat::charge::procedure())
        .procedure(combat::discipline::disorder())
        .procedure(combat::discipline::check())
        .procedure(combat::firefight::procedure())
        .procedure(staff::procedure())
        .procedure(movement::movement())
        .procedure(movement::ground())
        .procedure(house::unit_turn_end())
        .procedure(house::turn_end())
        .procedure(house::victory())
        .procedure(combat::comparison::procedure())
        .tables(tables![
            "firepower",
            "quality",
            "fire-dice",
            "accuracy",
            "exposure",
            "gunnery",
            "cavalry",
            "charge-formation",
            "charge-quality",
            "charge-score",
            "charge-losses",
            "discipline",
            "ammunition",
            "speed",
            "arm-speed",
            "formation-speed",
            "formations",
            "terrain",
            "army",
            "conversion",
        ])
}
