//! Reading scenarios.

use linstock_battle::{Battle, Game};
use linstock_core::Source;
use linstock_core::yaml::{self, Node};

use super::*;
use crate::GAME;

#[test]
fn factors_are_worked_out_from_the_men_unless_they_are_stated() {
    let red = ["Foot A2 men: 900, ratio: 1:2, ranks: 6", "Horse B2 troops: horse, men: 500, pistols: yes"];
    let table = table("../..", "", &red, &["Stated A1 men: 900, close_combat: 7", "Guns B1 troops: field-guns"]);
    let factors: Vec<_> = table.game().units.iter().map(|unit| (unit.shooting(), unit.close_combat())).collect();
    assert_eq!(factors, [(2, 3), (0, 6), (2, 7), (0, 1)]);
}

#[test]
fn every_fault_is_reported_at_its_line() {
    let faults = Table::faults(
        "ruleset: pike-and-shot
turns: 0
first: Green
map: |
  . . .
  . ~ .
  . . .
roads: [A1 to B2]
rivers:
  - north of A1 to A2
  - along A1
bridges: [east of A1]
sides:
  - name: Red
    units:
      - {name: One, men: 900, at: B2}
      - {name: one, men: 900, ratio: many, at: A3}
      - {name: Two, troops: hrose, men: 500}
      - {name: Three, troops: horse, men: 500, light_guns: 1, stance: defensive, at: A3}
      - {name: Four, confidence: bold, at: D9}
  - name: Blue
    edge: up
    units: []
",
        &book(),
    );
    snapshot("faults", &faults);
}

#[test]
fn a_slip_in_the_map_is_blamed_on_its_own_row() {
    let faults = Table::faults(&scenario("../.../.x./...", "", &["Own A2"], &["Foe A1"]), &book());
    let lines: Vec<&str> = faults.lines().collect();
    assert_eq!(lines[0], "test.yaml:4: this row has 2 squares, and the others have 3");
    assert!(lines[1].starts_with("test.yaml:6: `x` is not a symbol of the map") && lines.len() == 2, "{faults}");
}

#[test]
fn there_must_be_room_to_deploy() {
    let faults = Table::faults(&scenario("../../../..", "", &["One -", "Two -", "Three -"], &["Foe A1"]), &book());
    assert!(faults.contains("3 units to deploy, and 2 squares"), "{faults}");
}

#[test]
fn free_deployment_sets_aside_the_squares_of_a_scenario() {
    let table = table("../../../../../..", "deployment: free", &["Own A2"], &["Foe A1"]);
    assert_eq!(table.game().phase(), "deployment");
}

#[test]
fn every_unit_has_a_tag_of_its_own_and_names_stay_text() {
    let table = table(".../...", "", &["Ally A2", "Allen B2", "'<b>&' C2"], &["騎兵 A1", "歩兵 B1", "Ale C1"]);
    let tags: Vec<&str> = table.game().setting.titles.iter().map(|title| title.tag.as_str()).collect();
    assert_eq!(tags, ["aly", "aln", "baa", "xaa", "xab", "ale"]);
    assert!(table.game().svg().contains("&lt;b&gt;&amp;") && !table.game().svg().contains("<b>"));
}

fn warnings(scenario: &str) -> Vec<String> {
    let source = Source::new("test.yaml", scenario);
    Battle::new(&GAME, &source, &book(), 1).unwrap();
    source.warnings().iter().map(|warning| warning.message().to_owned()).collect()
}

fn open_map(columns: usize, rows: usize) -> String {
    vec![".".repeat(columns); rows].join("/")
}

#[test]
fn a_table_smaller_than_the_text_asks_gets_a_warning() {
    for (columns, rows, edge, size) in [
        (15, 10, "south", None),
        (14, 10, "south", Some("14 squares wide and 10 deep")),
        (15, 9, "south", Some("15 squares wide and 9 deep")),
        (10, 15, "west", None),
        (15, 10, "west", Some("10 squares wide and 15 deep")),
    ] {
        let text = scenario(&open_map(columns, rows), "", &["Own A2"], &["Foe A1"]);
        let found = warnings(&text.replace("name: Red\n", &format!("name: Red\n    edge: {edge}\n")));
        let rule = "and the rules ask for at least 15 by 10";
        assert_eq!(
            found,
            Vec::from_iter(size.map(|size| format!("from the {edge} edge this table is {size}, {rule}")))
        );
    }
}

#[test]
fn a_unit_outside_the_sizes_of_the_text_gets_a_warning() {
    for (keys, least, most) in [
        ("men", 500, 2000),
        ("troops: horse, men", 200, 1200),
        ("troops: dragoons, men", 200, 1200),
        ("troops: field-guns, guns", 2, 6),
        ("troops: light-guns, guns", 1, 6),
    ] {
        for size in [least - 1, least, most, most + 1].into_iter().filter(|size| *size > 0) {
            let found = warnings(&scenario(&open_map(15, 10), "", &[&format!("Own A2 {keys}: {size}")], &["Foe A1"]));
            assert_eq!(found.len(), usize::from(size < least || size > most), "{keys}: {size}");
            assert!(
                found.iter().all(|it| it.contains(&format!("{least} to {most}")) && it.ends_with(&size.to_string()))
            );
        }
    }
}

#[test]
fn a_scenario_that_says_why_may_have_sizes_of_its_own() {
    let with = |line| scenario("../..", line, &["Own A2 men: 90"], &["Foe A1"]);
    assert_eq!((warnings(&with("")).len(), warnings(&with("own_sizes: A raid")).len()), (2, 0));
    assert!(Table::faults(&with("own_sizes: no"), &book()).contains("says why"));
    for (name, scenario) in GAME.scenarios() {
        assert_eq!(warnings(scenario.text()), [""; 0], "{name}");
    }
}

/// The men, horsemen and guns of a side or a command.
fn totals(node: &Node) -> [i64; 3] {
    let count = |key| node.get(key).map_or(0, |count| count.text().unwrap().parse().unwrap());
    let is_horse = node.get("troops").is_some_and(|troops| troops.text() == Ok("horse"));
    let own = [count("men"), if is_horse { count("men") } else { 0 }, count("guns") + count("light_guns")];
    let parts = ["units", "commands"].into_iter().filter_map(|key| node.get(key)).flat_map(|it| it.list().unwrap());
    parts.map(totals).fold(own, |sum, part| [0, 1, 2].map(|at| sum[at] + part[at]))
}

#[test]
fn the_historical_armies_add_up_to_the_totals_that_they_credit() {
    for (name, credited) in [
        ("lutzen", [[18_996, 6_210, 60], [21_770, 9_200, 25]]),
        // Its credit says that Hampden's men are over and above the total.
        ("edgehill", [[14_300, 3_500, 20], [14_870 + 1_200, 2_500, 15]]),
        ("naseby", [[9_000, 5_000, 12], [13_000, 6_000, 13]]),
    ] {
        let file = yaml::parse(&GAME.scenarios().find(|(known, _)| *known == name).unwrap().1).unwrap();
        let armies: Vec<_> = file.require("sides").and_then(Node::list).unwrap().iter().map(totals).collect();
        assert_eq!(armies, credited, "{name}");
    }
}
