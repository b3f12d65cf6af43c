//! The umpire's roster, as texts for `linstock-battle`.

use linstock_core::Ruling;

/// What a roster remembers of each unit, and the orders that it takes.
pub const DESCRIPTION: &str = include_str!("../roster.yaml");

/// The name and text of each bundled roster.
pub const SCENARIOS: &[(&str, &str)] = &[("brigade-action", include_str!("../scenarios/brigade-action.yaml"))];

/// What the description decides, where the post does not.
pub(crate) fn rulings() -> [Ruling; 6] {
    let rulings = [
        Ruling::stand_in(
            "roster-victory",
            "In a roster a side breaks on losing 50% of its bases. After turn 12, the smaller share lost wins.",
        ),
        Ruling::new("hourly-turns", "In a roster a turn is an hour, after which every lost base rolls to come back."),
        Ruling::new("guns-as-bases", "In a roster a battery's model guns are its bases."),
        Ruling::new(
            "lost-skirmishers",
            "In a roster a lost base takes its skirmishers with it, and a battalion needs a base to put any out.",
        ),
        Ruling::new("bad-morale", "In a roster a firefight's retreat with bad morale leaves a steady unit shaken."),
        Ruling::stand_in(
            "disorder",
            "In a roster a firefight's disorder stays until the players clear it, and makes no difference to fire.",
        ),
    ];
    rulings.map(|ruling| ruling.on([Ruling::BATTLE]))
}
