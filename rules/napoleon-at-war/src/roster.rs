//! The umpire's roster, as texts for `linstock-battle`.

/// What a roster remembers of each unit, and the orders that it takes.
pub const DESCRIPTION: &str = include_str!("../roster.yaml");

/// The name and text of each bundled roster.
pub const SCENARIOS: &[(&str, &str)] = &[("crossroads", include_str!("../scenarios/crossroads.yaml"))];
