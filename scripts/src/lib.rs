//! The house rules that come with linstock.

/// The name and the text of each, in order of name.
pub const HOUSE_RULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/house_rules.rs"));
