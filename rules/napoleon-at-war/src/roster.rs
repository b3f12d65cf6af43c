//! The umpire's roster, as texts for `linstock-battle`.

use linstock_core::Ruling;

/// What a roster remembers of each unit, and the orders that it takes.
pub const DESCRIPTION: &str = include_str!("../roster.yaml");

/// The name and text of each bundled roster.
pub const SCENARIOS: &[(&str, &str)] = &[("crossroads", include_str!("../scenarios/crossroads.yaml"))];

/// What the description decides, where the summary does not.
pub(crate) fn rulings() -> [Ruling; 3] {
    let rulings = [
        Ruling::stand_in(
            "roster-victory",
            "In a roster a side breaks on losing 50% of its bases. After turn 20, the smaller share lost wins.",
        ),
        Ruling::new(
            "moved-replies",
            "In a roster a unit that moved fires, and replies, as one that moved until its side's next turn.",
        ),
        Ruling::new("move-first", "In a roster a unit moves before it fires or declares its fire, and not after."),
    ];
    rulings.map(|ruling| ruling.on([Ruling::BATTLE]))
}
