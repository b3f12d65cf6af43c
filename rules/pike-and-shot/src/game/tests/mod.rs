//! The game on small boards, by typed orders and dictated dice.

mod additions;
mod battles;
mod contact;
mod kept;
mod leeway;
mod movement;
mod scenarios;
mod shooting;
mod turns;

use linstock_battle::testing::Drill;
use linstock_core::Source;
use linstock_engine::Rulebook;

use super::Position;

type Table = Drill<Position>;

fn book() -> Rulebook {
    Rulebook::new(crate::ruleset().unwrap()).unwrap()
}

/// The rules with house rules, each the name of a bundled one or the text of a script.
fn amended(houses: &[&str]) -> Rulebook {
    houses.iter().fold(book(), |book, house| {
        let bundled = linstock_scripts::HOUSE_RULES.iter().find(|(name, _)| name == house);
        let (name, text) = bundled.copied().unwrap_or(("club", house));
        let rule = linstock_script::house(&Source::new(&format!("{name}.house.rhai"), text)).unwrap();
        book.with_house(rule.house()).unwrap()
    })
}

fn house_table(house: &str, map: &str, more: &str, red: &[&str], blue: &[&str]) -> Table {
    Drill::new(&scenario(map, more, red, blue), &amended(&[house]), &[])
}

/// One key of a unit's JSON, as text.
fn shown(table: &mut Table, name: &str, key: &str) -> String {
    let unit = table.battle().units().into_iter().find(|unit| unit["name"] == name).unwrap();
    unit[key].to_string().replace('"', "")
}

/// The squares to which a unit is offered a move that leaves it facing north.
fn northward(table: &mut Table, name: &str) -> String {
    let moves = offered(table, &format!("move {name} to "));
    moves.iter().filter_map(|rest| rest.strip_suffix(" facing north")).collect::<Vec<_>>().join(" ")
}

/// A scenario from a map whose rows are parted by `/`, further lines, and each side's units as
/// `Name A1` and any other keys. Red is in the south and goes first. Factors are 1 unless given.
fn scenario(map: &str, more: &str, red: &[&str], blue: &[&str]) -> String {
    let unit = |unit: &&str| {
        let mut words = unit.splitn(3, ' ');
        let [name, at, keys] = [(); 3].map(|()| words.next().unwrap_or_default());
        let factors = match keys {
            _ if keys.contains("-guns") || keys.contains("men:") => "",
            _ if keys.contains("troops: horse") => "close_combat: 1, ",
            _ => "close_combat: 1, shooting: 1, ",
        };
        format!("      - {{name: {name}, at: {}, {factors}{keys}}}\n", at.replace('-', "~"))
    };
    let side = |name: &str, units: &[&str]| {
        format!(
            "  - name: {name}\n    breaks_at: {}\n    units:\n{}",
            units.len(),
            units.iter().map(unit).collect::<String>()
        )
    };
    let map = map.replace('/', "\n  ");
    format!(
        "ruleset: pike-and-shot\nfirst: Red\nmap: |\n  {map}\n{more}\nsides:\n{}{}",
        side("Red", red),
        side("Blue", blue)
    )
}

fn table(map: &str, more: &str, red: &[&str], blue: &[&str]) -> Table {
    Drill::new(&scenario(map, more, red, blue), &book(), &[])
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// Where a unit is and how it is, as `B2 north steady`.
fn state(table: &Table, name: &str) -> String {
    let unit = table.game().units.iter().find(|unit| table.game().name(unit.id) == name).unwrap();
    if unit.is_lost() { "destroyed".to_owned() } else { format!("{} {} {}", unit.at, unit.facing, unit.confidence) }
}

/// The legal orders that begin with these words, less those words.
fn offered(table: &mut Table, start: &str) -> Vec<String> {
    table.battle().orders().iter().filter_map(|order| order.strip_prefix(start)).map(str::to_owned).collect()
}

#[track_caller]
fn refused(table: &mut Table, order: &str, rule: &str) {
    let refusal = table.refusal(order);
    assert!(refusal.contains(rule), "`{order}`: {refusal}");
}

/// Ends phases until it is this side's phase of this name.
#[track_caller]
fn skip_to(table: &mut Table, side: &str, phase: &str) {
    let wanted = format!("{phase}: {side} to act.");
    while !table.battle().standing().ends_with(&wanted) {
        table.order("end", &[]);
    }
}
