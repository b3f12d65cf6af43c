//! This crate's own text, which `linstock new crate` copies so that a new ruleset builds anywhere.

/// Each file under `src`, and its text.
pub const SOURCES: &[(&str, &str)] = &[
    ("choice.rs", include_str!("choice.rs")),
    ("comparison.rs", include_str!("comparison.rs")),
    ("diagnostic.rs", include_str!("diagnostic.rs")),
    ("dice.rs", include_str!("dice.rs")),
    ("distance.rs", include_str!("distance.rs")),
    ("field.rs", include_str!("field.rs")),
    ("fraction.rs", include_str!("fraction.rs")),
    ("host.rs", include_str!("host.rs")),
    ("kind.rs", include_str!("kind.rs")),
    ("lib.rs", include_str!("lib.rs")),
    ("limits.rs", include_str!("limits.rs")),
    ("names.rs", include_str!("names.rs")),
    ("play.rs", include_str!("play.rs")),
    ("procedure.rs", include_str!("procedure.rs")),
    ("ruleset.rs", include_str!("ruleset.rs")),
    ("sources.rs", include_str!("sources.rs")),
    ("table/axis.rs", include_str!("table/axis.rs")),
    ("table/mod.rs", include_str!("table/mod.rs")),
    ("table/read.rs", include_str!("table/read.rs")),
    ("unit.rs", include_str!("unit.rs")),
    ("value.rs", include_str!("value.rs")),
    ("warnings.rs", include_str!("warnings.rs")),
    ("yaml.rs", include_str!("yaml.rs")),
];
