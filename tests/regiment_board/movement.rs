//! What house rules add to the board, and their answers about movement and ground.

use super::*;

const COUNTRY: &str = r#"
let ground = amend("regiment/ground");
ground.choice("terrain", "woods", "open");
ground.set_cell("terrain", "woods", "infantry", 2);
ground.set_cell("terrain", "woods", "cavalry", ());
ground.choice("terrain", "water", "open");
for arm in ["infantry", "cavalry", "artillery"] { ground.set_cell("terrain", "water", arm, ()); }
ground.choice("arm", "cossacks", "cavalry");
ground.set_cell("terrain", "woods", "cossacks", 1);
ground.set_cell("arm-speed", "cossacks", 1);
ground.set_cell("ammunition", "cossacks", 1);
"#;

#[test]
fn terrain_costs_or_is_closed_by_arm_and_one_square_can_always_be_entered() {
    let blue = ["Column, formation: column, at: A7", "Line, at: C7", "Horse, arm: cavalry, at: E7"];
    let table = Table::new(COUNTRY, &scenario("terrain: {woods: [A6 to G6, A5], water: D7}", &blue, &[]));
    assert_eq!(table.offered("move Column to "), "A6 B6 B7");
    assert_eq!(table.offered("move Line to "), "B6 C6 D6 B7");
    assert_eq!(table.offered("move Horse to "), "F7");
    table.refuses("move Column to B5", "the ground on the way costs more");
    table.refuses("move Horse to E6", "cavalry cannot enter woods");
    for order in ["dismount Horse", "done", "done"] {
        table.order(order);
    }
    assert_eq!(table.offered("move Horse to "), "D6 E6 F6 F7");
}

#[test]
fn an_added_arm_has_its_own_numbers_and_its_originals_orders() {
    let blue = ["Don, arm: Cossacks, at: A7"];
    let table = Table::new(COUNTRY, &scenario("terrain: {woods: A5 to G6}", &blue, &["Foot, at: A3"]));
    let don = table.unit("Don");
    assert_eq!((&don["arm"], &don["points"], &don["ammunition"]), (&"cossacks".into(), &3.into(), &1.into()));
    table.order("move Don to A4");
    table.order("done");
    assert_eq!(table.offered("charge Don at "), "Foot");
}

#[test]
fn closed_ground_bars_a_retreat_and_a_line_of_communication() {
    let field = |top| Table::new(COUNTRY, &scenario(top, &["Foot, at: C4"], &["Foe, at: C3"]));
    for (top, end) in [("", "C2"), ("terrain: {water: C2 to D2}", "B2"), ("terrain: {water: B2 to D2}", "removed")] {
        let table = field(top);
        table.order("done");
        table.throw("fire Foot at Foe", "1,1,6");
        says(&table.order("done"), &[end]);
    }
    let table = field("terrain: {water: A5 to G5}");
    table.order("umpire ammunition Foot 1");
    table.refuses("resupply Foot", "no line of communication");
}

#[test]
fn the_general_finds_the_bridge() {
    let top = "turns: 8\nterrain: {water: B4 to G4}\nobjectives: [{name: Mill, at: E2}]";
    let blue = ["Foot, quality: light, at: E5"];
    let table = Table::new(COUNTRY, &scenario(top, &blue, &[]).replace("9000", "10"));
    says(&table.play_out("general,random"), &["Foot moves from E5 to A4", "Foot moves from A4 to E2"]);
}

#[test]
fn a_scenarios_terrain_is_checked_at_its_line() {
    let sandbox = Sandbox::new();
    let top = "terrain:\n  wods: [A1]\n  water: [A7, B2 to Z9]";
    sandbox.write("club.house.rhai", COUNTRY).write("field.yaml", scenario(top, &["Foot, at: A7"], &[]));
    let faults = ["field.yaml:4", "did you mean `woods`", "Z9 is off the board", "infantry cannot enter water"];
    sandbox.fails("battle new field.yaml b.battle --house club.house.rhai", &faults);
    sandbox.fails("battle new field.yaml b.battle", &["unknown terrain `water`", "--house"]);
}

#[test]
fn additions_are_drawn_with_a_key_and_stay_text() {
    let house = format!("{COUNTRY} ground.choice(\"formation\", \"wedge\", \"column\");");
    let blue = ["Don, arm: cossacks, formation: wedge, at: A7"];
    let table = Table::new(&house, &scenario("terrain: {woods: A6 to A7, water: B6}", &blue, &[]));
    let board = table.0.ok("battle show b.battle");
    says(&board, &[" 6   www    aaa", "[ 1Ow]", "O cossacks  w wedge  www woods  aaa water", "in woods"]);
    table.0.ok("battle show b.battle --svg b.svg");
    let svg = table.0.read("b.svg");
    says(&svg, &[">cossacks</text>", ">wedge</text>", ">woods</text>", ">water</text>"]);

    let Table(sandbox) = table;
    sandbox.write("t.yaml", "table: regiment/terrain\ncells: {open: [1, 1, 1], <bog>&: [2, 2, 2]}");
    sandbox.write("field.yaml", scenario("terrain: {<bog>&: A7}", &["Foot, at: A7"], &[]));
    sandbox.ok("battle new field.yaml bog.battle --table t.yaml");
    sandbox.ok("battle show bog.battle --svg b.svg");
    let svg = sandbox.read("b.svg");
    assert!(svg.contains(">&lt;bog&gt;&amp;</text>") && !svg.contains("<bog"));
}

#[test]
fn a_die_for_movement_is_thrown_once_a_turn_and_not_by_listing_orders() {
    let house = r#"amend("regiment/movement").after("allowance", |it| {
        if it.formation == "column" { it.points += d(6) - 4; }
        if it.quality == "militia" { refuse("the militia will not leave home"); }
    });"#;
    let red = ["Foot, formation: column, at: A1", "Levy, quality: militia, at: E1"];
    let table = Table::new(house, &scenario("", &[], &red));
    says(&table.throw("done", "5"), &["Foot sets its pace"]);
    table.order("umpire orders 3");
    assert!(table.offered("move Foot to ").ends_with("D4"));
    table.refuses("move Foot to A5", "it moves 3 cards in column");
    table.refuses("move Levy to E2", "the militia will not leave home");
    table.order("done");
    table.throw("done", "1");
    table.refuses("move Foot to A2", "its speed is 0");
}

#[test]
fn a_hook_on_ground_is_asked_for_each_terrain_or_if_it_wants_for_each_square() {
    let bog = r#"let ground = amend("regiment/ground");
        ground.choice("terrain", "bog", "open");
        ground.after("cost", |it| { if it.terrain == "bog" && d(6) < 4 { refuse("the bog is too deep"); } });"#;
    let table = Table::new(bog, &scenario("terrain: {bog: A2 to B2}", &[], &["Foot, at: A1"]));
    table.throw("done", "3");
    table.refuses("move Foot to B2", "the bog is too deep");
    table.order("done");
    table.throw("done", "4");
    assert_eq!(table.offered("move Foot to "), "B1 A2 B2");

    let mine = r#"let ground = amend("regiment/ground");
        ground.input("square", "A1", "The square");
        ground.before("cost", |it| { if it.square == "B6" { refuse("it is mined"); } });"#;
    assert_eq!(Table::new(mine, &scenario("", &["Foot, at: A7"], &[])).offered("move Foot to "), "A6 B7");
}

#[test]
fn mixed_order_is_formed_marches_and_fires_by_its_own_numbers() {
    let blue = ["Foot, at: C6", "Horse, arm: cavalry, at: A7"];
    let table = Table::new("mixed-order", &scenario("", &blue, &["Foe, at: C3"]));
    table.refuses("form Horse in mixed-order", "cavalry cannot form mixed-order");
    for order in ["form Foot in mixed order", "done", "done", "move Foot to C4", "done"] {
        table.order(order);
    }
    table.throw("fire Foot at Foe", "1,6,1");
    table.order("done");
    let (foot, foe) = (table.unit("Foot"), table.unit("Foe"));
    assert_eq!((&foot["formation"], &foot["men"], &foe["men"]), (&"mixed-order".into(), &925.into(), &970.into()));
}

#[test]
fn the_general_takes_up_mixed_order_and_a_forecast_shows_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("battle new windmill b.battle --seed 1 --house mixed-order");
    says(&Table(sandbox).play_out("general,general"), &["forms mixed-order"]);
    let forecast = Sandbox::new().ok("battle forecast windmill --games 10 --seed 1 --house mixed-order");
    says(&forecast, &["mixed-order"]);
}

#[test]
fn an_input_after_a_move_has_movement_asked_again() {
    let house = r#"let movement = amend("regiment/movement");
        movement.input("road", false, "It keeps to the road");
        movement.input("hurry", false, "It hurries");
        movement.after("allowance", |it| { if it.road { it.points += 1; } if it.hurry { it.points += d(3); } });"#;
    let table = Table::new(house, &scenario("", &["Foot, at: A7", "Guard, at: C7"], &[]));
    table.0.fails("battle do b.battle 'move Foot to A4 road'", &["it moves 2 cards in line, and that is 3 away"]);
    says(&table.order("move Foot to A5 road"), &["Foot is ordered to move to A5"]);
    says(&table.throw("move Guard to C3 hurry", "1"), &["Guard is ordered to move to C5"]);
}

#[test]
fn a_hook_reads_the_position_and_follows_the_umpire() {
    let house = r#"let movement = amend("regiment/movement");
        movement.input("mud", false, "The field is mud").kept_by("battle");
        movement.input("units", (), "Every unit").kept_by("battle");
        movement.after("allowance", |it| {
            if it.mud { it.points -= 5; }
            it.points += it.units.filter(|unit| unit.state == "disordered").len();
        });"#;
    let table = Table::new(house, &scenario("", &["Foot, at: A7"], &["Foe, at: A1"]));
    for (order, points) in
        [("umpire disorder Foe", 2), ("umpire set battle mud=yes", 0), ("umpire set Foot points=4", 4)]
    {
        table.order(order);
        assert_eq!(table.unit("Foot")["points"], points, "after {order}");
    }
}

#[test]
fn a_hook_knows_how_near_the_enemy_is() {
    let house = r#"let movement = amend("regiment/movement");
        movement.input("nearest_enemy", 1, "Cards to the enemy").kept_by("unit");
        movement.input("nearest_friend", 1, "Cards to a friend").kept_by("unit");
        movement.after("allowance", |it| { it.points = 10 * it.nearest_enemy + it.nearest_friend; });"#;
    let table = Table::new(house, &scenario("", &["Foot, at: C7"], &["Foe, at: A4"]));
    assert_eq!(table.unit("Foot")["points"], 34);
}

#[test]
fn each_question_sees_what_the_last_one_changed() {
    let house = r#"let end = amend("regiment/unit-turn-end");
        end.input("units", (), "Every unit").kept_by("battle");
        end.input("ammunition", 0, "Its volleys").kept_by("unit");
        end.after("upkeep", |it| { it.ammunition = it.units.filter(|unit| unit.ammunition < 6).len(); });"#;
    let table = Table::new(house, &scenario("", &["Foot, at: C7"], &["Foe, at: A4"]));
    table.order("done");
    table.order("done");
    assert_eq!(["Foot", "Blue Reserve", "Foe"].map(|name| table.unit(name)["ammunition"].clone()), [0, 1, 2]);
}

#[test]
fn a_forced_march_tires_only_a_column_that_uses_it_and_spoils_its_fire() {
    let red = ["Swift, formation: column, at: A1", "Easy, formation: column, at: D1"];
    let table = Table::new("forced-march", &scenario("", &["Foot, at: A5"], &red));
    table.throw("done", "4,6");
    for order in ["move Swift to A4", "move Easy to D3", "done", "done"] {
        table.order(order);
    }
    assert_eq!([&table.unit("Swift")["fatigue"], &table.unit("Easy")["fatigue"]], [1, 0]);
    table.order("done");
    says(&table.throw("fire Foot at Swift", "6,6,1"), &["casualties 9"]);
}

#[test]
fn a_forecast_counts_what_each_house_rule_changed() {
    let sandbox = Sandbox::new();
    let field = scenario("terrain: {water: B4 to G4}", &["Foot, at: C5"], &["Foe, at: C2"]);
    sandbox.write("club.house.rhai", COUNTRY).write("field.yaml", field);
    for (scenario, house) in
        [("windmill", "mixed-order"), ("windmill", "forced-march"), ("field.yaml", "club.house.rhai")]
    {
        let forecast = sandbox.json(&format!("battle forecast {scenario} --games 6 --seed 1 --house {house}"));
        assert!(forecast["house_rules"][0]["changes"].as_u64() > Some(0), "{house}: {forecast}");
    }
}
