//! Handfuls, cards, choices and notation. A roll reads the faces as they lie, so brute force checks the exact odds.

mod choices;
mod handfuls;
mod notation;
#[path = "../support/mod.rs"]
mod support;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1805), failure_persistence: None, ..Config::default() }
}
