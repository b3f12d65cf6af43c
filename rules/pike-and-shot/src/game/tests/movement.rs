//! Stances, movement, terrain and mounting.

use linstock_core::Source;

use super::*;

const OPEN: &str = ".../.../.../.../...";
const FAR: &[&str] = &["Foe C1"];

#[test]
fn each_stance_has_its_movement_points() {
    for (keys, stance, ends) in [
        ("", "marching", "A3"),
        ("", "shooting", "A4"),
        ("", "close-combat", "A4"),
        ("troops: light-guns", "marching", "A3"),
        ("troops: horse", "marching", "A2"),
        ("troops: horse", "shooting", "A4"),
        ("troops: horse", "close-combat", "A4"),
    ] {
        let mut table = table(OPEN, "", &[&format!("Own A5 {keys}")], FAR);
        table.order(&format!("advance Own {stance}"), &[]);
        assert_eq!(state(&table, "Own"), format!("{ends} north steady"), "{keys} {stance}");
        refused(&mut table, "turn Own left", "it has 0 of its");
    }
}

#[test]
fn units_go_straight_ahead_and_any_turn_costs_a_point() {
    let mut table = table(OPEN, "", &["Own B4 stance: marching"], FAR);
    let turned = ["B3 facing east", "B3 facing south", "B3 facing west", "C4 facing east", "B5 facing south"];
    let expected = [&["B3 facing north", "B2 facing north"], &turned[..], &["A4 facing west"]].concat();
    assert_eq!(offered(&mut table, "move Own to "), expected);
    refused(&mut table, "move Own to C3", "it has 2 of its 2 movement points left");
    table.orders(&["turn Own about", "advance Own"]);
    assert_eq!(state(&table, "Own"), "B5 south steady");
}

#[test]
fn a_stance_is_set_once_and_before_moving() {
    let mut table = table(OPEN, "", &["One A5", "Two B5"], FAR);
    table.orders(&["stance One marching", "advance Two"]);
    refused(&mut table, "stance One defensive", "once a turn");
    refused(&mut table, "stance Two marching", "before the unit moves");
    table.orders(&["end", "end", "stance One defensive"]);
}

#[test]
fn the_defensive_stance_is_for_men_on_foot_and_turns_on_the_spot() {
    let red = ["Own A5 stance: defensive", "Horse B5 troops: horse", "Guns C5 troops: light-guns"];
    let mut table = table(OPEN, "", &red, FAR);
    refused(&mut table, "advance Own", "only turn on the spot");
    refused(&mut table, "stance Horse defensive", "only foot and dismounted dragoons");
    refused(&mut table, "stance Guns defensive", "only foot and dismounted dragoons");
    table.orders(&["turn Own right"]);
    refused(&mut table, "turn Own right", "it has 0 of its 1");
}

#[test]
fn field_guns_never_move() {
    let mut table = table(OPEN, "", &["Guns A5 troops: field-guns"], FAR);
    assert_eq!(table.battle().orders(), ["end"]);
    refused(&mut table, "turn Guns right", "never move or turn");
}

#[test]
fn the_edge_other_units_and_impassable_ground_bar_the_way() {
    let mut table = table(".../.~./...", "", &["One A3", "Two B3", "Three A2 facing: west"], FAR);
    refused(&mut table, "march One to A1", "none may pass through another");
    refused(&mut table, "march Two", "impassable ground");
    refused(&mut table, "advance Three", "no unit may leave the table");
}

#[test]
fn rough_ground_slows_only_the_mounted_and_buildings_nobody() {
    let map = "..../..../..../:*#./....";
    let mut table = table(map, "", &["Foot A5", "Horse B5 troops: horse", "Lancers C5 troops: horse"], &["Foe D1"]);
    refused(&mut table, "advance Horse", "a rough one 2");
    table.orders(&["march all"]);
    assert_eq!(["Foot", "Horse", "Lancers"].map(|name| state(&table, name)[..2].to_owned()), ["A3", "B3", "C2"]);
}

#[test]
fn a_road_clears_the_way_only_for_those_marching_along_it() {
    let red = ["Along A4 troops: horse", "Slow B4", "Across D2 troops: horse, facing: west"];
    let mut table = table("::../:::./~~../....", "roads: [A4 to A1, B4 to B1, C1 to C4]", &red, &["Foe D4"]);
    refused(&mut table, "advance Slow", "only along a road, in marching stance");
    table.orders(&["march Along", "march Across"]);
    assert_eq!([state(&table, "Along"), state(&table, "Across")], ["A1 north steady", "C2 west steady"]);
}

#[test]
fn a_river_is_crossed_only_at_a_bridge_or_ford_and_only_marching() {
    let more = "rivers: [north of A3 to D3]\nbridges: [south of B2]\nfords: [north of C3]\nroads: [D3 to D1]";
    let mut table = table("...../...../.....", more, &["Wet A3", "Bridge B3", "Ford C3", "Road D3"], &["Foe E1"]);
    refused(&mut table, "march Wet", "only at a bridge or ford");
    for unit in ["Bridge", "Ford", "Road"] {
        refused(&mut table, &format!("advance {unit}"), "only a unit in marching stance may cross");
        table.order(&format!("march {unit}"), &[]);
        assert!(state(&table, unit).ends_with("1 north steady"));
    }
}

#[test]
fn a_charge_must_end_in_contact_and_cross_no_rough_ground() {
    let red = [
        "One A4 troops: horse",
        "Two B4 troops: horse",
        "Three C4 troops: horse",
        "Four D4 troops: dragoons, mounted: yes",
    ];
    let mut table = table("..../..:./..../....", "", &red, &["Foe A1", "Far C1", "Last D1"]);
    refused(&mut table, "move Two to B2", "a charge must end in contact");
    refused(&mut table, "charge Three at Far", "no move in close-combat stance ends in contact");
    refused(&mut table, "charge Four at Last", "no move in close-combat stance ends in contact");
    assert!(table.order("charge One at Foe", &[]).contains("One charged from A4 to A2."));
    skip_to(&mut table, "Red", "combat");
    assert!(table.order("attack One", &[1, 1, 1]).contains("charged home"));
}

#[test]
fn dragoons_spend_a_point_to_mount_and_then_move_as_horse() {
    let red = ["Own A5 troops: dragoons, men: 500", "Dug B5 troops: dragoons, stance: defensive", "Foot C5"];
    let mut table = table(OPEN, "", &red, FAR);
    refused(&mut table, "mount Foot", "only dragoons");
    refused(&mut table, "mount Dug", "only foot and dismounted dragoons may take the defensive");
    table.orders(&["stance Own marching", "mount Own", "advance Own"]);
    assert_eq!(state(&table, "Own"), "A3 north steady");
    refused(&mut table, "dismount Own", "too few movement points");
    let unit = table.game().unit(0);
    assert_eq!((unit.shooting(), unit.close_combat(), unit.factors.shooting), (0, 2, 2));
}

#[test]
fn a_group_moves_its_front_rank_first() {
    let mut table = table(OPEN, "", &["Rear A5", "Front A4"], FAR);
    table.orders(&["advance all"]);
    assert_eq!([state(&table, "Front"), state(&table, "Rear")], ["A3 north steady", "A4 north steady"]);
    refused(&mut table, "advance all", "none of those units can obey");
}

#[test]
fn a_unit_goes_by_its_name_its_tag_or_its_square() {
    for order in ["MOVE gerard TO a4", "move ger a4", "advance A5"] {
        let mut table = table(OPEN, "", &["Gerard A5"], FAR);
        table.order(order, &[]);
        assert_eq!(state(&table, "Gerard"), "A4 north steady");
        refused(&mut table, "advance Gerrard", "did you mean `Gerard`?");
        refused(&mut table, "advance Foe", "it is on the other side");
    }
}

#[test]
fn a_replaced_table_changes_the_moves() {
    let yaml = include_str!("../../../tables/movement.yaml").replace("[2, 3, 0, yes]", "[4, 3, 0, yes]");
    let book = book().with_table(&Source::new("brisk.yaml", &yaml)).unwrap();
    let mut table = Table::new(&scenario(OPEN, "", &["Own A5"], FAR), &book, &[]);
    table.orders(&["march Own"]);
    assert_eq!(state(&table, "Own"), "A1 north steady");
}
