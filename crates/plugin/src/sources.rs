//! This crate's own text, which `linstock new crate` copies so that a new ruleset builds anywhere.

/// Each file under `src`, and its text.
pub const SOURCES: &[(&str, &str)] = &[
    ("abi.rs", include_str!("abi.rs")),
    ("guest.rs", include_str!("guest.rs")),
    ("lib.rs", include_str!("lib.rs")),
    ("loader.rs", include_str!("loader.rs")),
    ("sources.rs", include_str!("sources.rs")),
];
