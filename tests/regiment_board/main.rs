//! House rules on the Regiment board.

mod memory;
mod movement;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value as Json;
use support::{Sandbox, says};

/// A board of 7 by 7. Blue moves first, from the south, and each side has four orders and a large reserve.
fn scenario(top: &str, blue: &[&str], red: &[&str]) -> String {
    let side = |name: &str, units: &[&str], corner: &str| {
        let units: String = units.iter().map(|unit| format!("      - {{men: 1000, name: {unit}}}\n")).collect();
        let reserve = format!("      - {{name: {name} Reserve, men: 9000, at: {corner}}}\n");
        format!("  - name: {name}\n    staff: [Commander, Aide]\n    units:\n{units}{reserve}")
    };
    let sides = side("Blue", blue, "G7") + &side("Red", red, "G1");
    format!("ruleset: regiment\nboard: {{columns: 7, rows: 7}}\n{top}\nsides:\n{sides}")
}

struct Table(Sandbox);

impl Table {
    /// Starts a battle under a script, or a bundled house rule of that name.
    #[track_caller]
    fn new(house: &str, scenario: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("club.house.rhai", house).write("field.yaml", scenario);
        let house = if house.contains(';') { "club.house.rhai" } else { house };
        sandbox.ok(&format!("battle new field.yaml b.battle --seed 1 --house {house}"));
        Self(sandbox)
    }

    #[track_caller]
    fn order(&self, order: &str) -> String {
        self.0.ok(&format!("battle do b.battle '{order}'"))
    }

    #[track_caller]
    fn throw(&self, order: &str, dice: &str) -> String {
        let told = self.0.ok(&format!("battle do b.battle '{order}' --dice {dice}"));
        told.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn refuses(&self, order: &str, rule: &str) {
        self.0.fails(&format!("battle do b.battle '{order}'"), &[rule]);
        assert!(!self.0.ok("battle orders b.battle").contains(order), "`{order}` is on offer");
    }

    /// The ends of the orders on offer that start so.
    fn offered(&self, start: &str) -> String {
        let json = self.0.json("battle orders b.battle");
        let orders = json["orders"].as_array().unwrap().iter().filter_map(|it| it.as_str()?.strip_prefix(start));
        orders.collect::<Vec<_>>().join(" ")
    }

    fn unit(&self, name: &str) -> Json {
        let json = self.0.json("battle show b.battle");
        json["units"].as_array().unwrap().iter().find(|unit| unit["name"] == name).unwrap().clone()
    }

    fn play_out(&self, bots: &str) -> String {
        self.0.ok(&format!("battle auto b.battle --bots {bots}"));
        self.0.ok("battle log b.battle")
    }
}
