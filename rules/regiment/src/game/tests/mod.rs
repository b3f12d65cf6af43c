//! Each rule of the game on a small board, with typed orders and dictated dice.

mod combat;
mod endings;
mod movement;
mod retreat;
mod scenario;
mod whole_games;

use linstock_battle::testing::Drill;
use linstock_core::Source;
use linstock_engine::Rulebook;

use super::Regiment;
use super::unit::Unit;

type Field = Drill<Regiment>;

fn book() -> Rulebook {
    Rulebook::new(crate::ruleset().unwrap()).unwrap()
}

fn with_table(yaml: &str) -> Rulebook {
    book().with_table(&Source::new("table.yaml", yaml)).unwrap()
}

/// A board of 7 by 7, on which Blue moves first from the south, and each side has four orders.
/// A unit is written `Foot at D4, quality: elite`, and has 1000 men unless it says otherwise.
/// Each side has a large reserve in a corner, so that losing a unit does not end the battle.
fn scenario(blue: &[&str], red: &[&str]) -> String {
    let unit = |unit: &&str| {
        let men = if unit.contains("men:") || unit.contains("guns:") { "" } else { ", men: 1000" };
        format!("      - {{name: {}{men}}}\n", unit.replacen(" at ", ", at: ", 1))
    };
    let side = |name: &str, units: &[&str], corner: &str| {
        let reserve = format!("{name} Reserve at {corner}, men: 20000");
        let units: String = units.iter().chain([&reserve.as_str()]).map(unit).collect();
        format!("  - name: {name}\n    staff: [Commander, Aide]\n    units:\n{units}")
    };
    format!(
        "ruleset: regiment\nboard: {{columns: 7, rows: 7}}\nsides:\n{}{}",
        side("Blue", blue, "G7"),
        side("Red", red, "G1")
    )
}

fn field(blue: &[&str], red: &[&str]) -> Field {
    Drill::new(&scenario(blue, red), &book(), &[])
}

fn unit(field: &Field, name: &str) -> Unit {
    let game = field.game();
    game.units[game.setup.cards.iter().position(|card| card.name == name).unwrap()]
}

/// A unit's square, or how it left the battle.
fn place(field: &Field, name: &str) -> String {
    let unit = unit(field, name);
    if unit.is_on_board() { unit.at.to_string() } else { unit.state.to_string() }
}

fn offered(field: &mut Field, start: &str) -> Vec<String> {
    field.battle().orders().iter().filter_map(|order| Some(order.strip_prefix(start)?.to_owned())).collect()
}

#[track_caller]
fn refuses(field: &mut Field, order: &str, rule: &str) {
    let refusal = field.refusal(order);
    assert!(refusal.contains(rule), "`{order}` is refused with: {refusal}");
    assert!(!field.battle().orders().iter().any(|offered| offered == order), "`{order}` is on offer");
}
