//! House rules, dice scripts and whole rulesets for linstock, in Rhai.
