//! Reading scenarios.

use linstock_battle::Game;

use super::*;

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
