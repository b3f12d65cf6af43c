//! House rules in a battle.

mod endings;
mod faults;
mod memory;
mod orders;
mod random_play;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value as Json;
use support::Sandbox;

const DUEL: &str = "ruleset: grand-empire\nturns: 3\nsides:\n  Red:\n    Foot: {bases: 4}\n    Reserve: {bases: 2}\n  Blue:\n    Guard: {bases: 4}\n";

/// A battle in `b.battle`, under a script or a bundled house rule of that name.
struct Table(Sandbox);

impl Table {
    fn laid(scenario: &str, house: &str) -> (Self, String) {
        let sandbox = Sandbox::new();
        sandbox.write("s.yaml", scenario).write("club.house.rhai", house);
        (Self(sandbox), format!("--seed 1 --house {}", if house.contains(';') { "club.house.rhai" } else { house }))
    }

    #[track_caller]
    fn new(scenario: &str, house: &str) -> Self {
        let (table, options) = Self::laid(scenario, house);
        table.0.ok(&format!("battle new s.yaml b.battle {options}"));
        table
    }

    #[track_caller]
    fn cannot_start(scenario: &str, house: &str, expected: &[&str]) {
        let (table, options) = Self::laid(scenario, house);
        table.0.fails(&format!("battle new s.yaml b.battle {options}"), expected);
    }

    #[track_caller]
    fn forecast(scenario: &str, house: &str, more: &str) -> Json {
        let (table, options) = Self::laid(scenario, house);
        table.0.json(&format!("battle forecast s.yaml --games 20 {options} {more}"))
    }

    #[track_caller]
    fn give(&self, order: &str) -> Json {
        self.0.json(&format!("battle do b.battle {order}"))
    }

    #[track_caller]
    fn refuses(&self, order: &str, expected: &[&str]) {
        let before = self.0.read("b.battle");
        self.0.fails(&format!("battle do b.battle {order}"), expected);
        assert_eq!(self.0.read("b.battle"), before);
    }

    fn position(&self) -> Json {
        self.0.json("battle show b.battle")
    }

    fn each(&self, key: &str) -> Json {
        self.position()["units"].as_array().unwrap().iter().map(|unit| unit[key].clone()).collect()
    }

    fn offers(&self, words: &str) -> Json {
        self.0.json(&format!("battle orders b.battle {words}"))["orders"].clone()
    }

    /// Both sides hand over, the second with these options.
    fn end_turn(&self, dice: &str) -> Json {
        self.give("end");
        self.give(&format!("end {dice}"))
    }
}
