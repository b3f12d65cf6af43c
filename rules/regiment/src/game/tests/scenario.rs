//! Reading scenarios, and showing what they name.

use super::*;

#[test]
fn every_fault_is_reported_at_its_line() {
    let yaml = "ruleset: regiment
board: {columns: 5, rows: 5}
turns: 0
frist: Blue
objectives:
  - {name: Hill, at: Z9, held_by: Green}
sides:
  - name: Blue
    staff: [{name: Commander, tactics: 4}]
    units:
      - {name: Foot, men: 0, at: A1, quality: elit}
      - {name: foot, men: 100, at: A1}
      - {name: Levy, men: 100, at: B1, quality: militia, formation: square}
      - {name: Guns, arm: artillery, at: C1}
  - name: Red
    edge: up
    staff: []
    units:
      - {name: Horse, arm: cavalry, men: 100, guns: 2, at: 4}
      - {name: Line, men: 100, dismounted: yes, at: E5, colour: red}
      - Nobody
";
    insta::assert_snapshot!(Field::faults(yaml, &book()));
}

#[test]
fn a_scenario_needs_a_board_and_two_sides_with_edges_of_their_own() {
    let faults = Field::faults("ruleset: regiment\nsides: [{name: Blue}]", &book());
    assert!(faults.contains("`board` is missing") && faults.contains("exactly two sides"), "{faults}");
    let crowded = scenario(&[], &[]).replace("name: Red\n", "name: Red\n    edge: south\n");
    assert!(Field::faults(&crowded, &book()).starts_with("test.yaml:9: both sides have the south edge"));
}

#[test]
fn the_second_side_may_go_first() {
    let mut field: Field = Drill::new(&format!("first: red\n{}", scenario(&[], &[])), &book(), &[]);
    assert_eq!(field.battle().standing(), "Turn 1, orders: Red to act.");
    assert_eq!(field.orders(&["done"]).battle().standing(), "Turn 1, orders: Blue to act.");
    assert_eq!(field.orders(&["done"]).battle().standing(), "Turn 2, orders: Red to act.");
}

#[test]
fn albuera_adds_up_to_the_recorded_totals() {
    let field: Field = Drill::new(include_str!("../../../scenarios/albuera.yaml"), &book(), &[]);
    let totals = linstock_battle::Side::BOTH.map(|side| {
        let horse: i64 = field.game().army(side).filter(|(_, unit)| unit.mounted).map(|(_, unit)| unit.men).sum();
        (field.game().men(side), horse)
    });
    assert_eq!(totals, [(23_000, 4_000), (30_000, 3_700)]);
}

#[test]
fn names_stay_text_in_the_svg() {
    let svg = field(&["<b>&co at A7"], &[]).battle().svg();
    assert!(svg.contains("&lt;b&gt;&amp;co") && !svg.contains("<b>"));
}

#[test]
fn the_board_is_clear_without_colour() {
    let mut field: Field = Drill::new(include_str!("../../../scenarios/windmill.yaml"), &book(), &[]);
    field.orders(&["move 1st Line to D5", "ready Foot Battery", "umpire disorder 8", "umpire remove 9"]);
    insta::assert_snapshot!(field.battle().board());
}
