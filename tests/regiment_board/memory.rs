//! Kept inputs, refusals, new orders and endings.

use super::*;

const DUEL: &str = include_str!("../cases/battles/duel.yaml");

const FLINTS: &str = r#"
let volley = amend("regiment/volley");
volley.input("flints", 6, "Good flints left").kept_by("unit");
volley.input("dug_in", false, "The target has dug in").kept_by("target");
volley.input("mist", false, "Mist lies on the field").kept_by("battle");
volley.before("firepower", |shot| {
    if shot.flints == 0 { refuse("no flints are left"); }
    shot.flints -= 1;
});
volley.after("casualties", |shot| {
    if shot.dug_in { shot.casualties /= 2; }
    if shot.mist { shot.casualties /= 3; }
});
"#;

#[test]
fn each_unit_keeps_its_own_through_fire_reply_and_undo() {
    let field = scenario("battle: {mist: yes}", &["Foot, at: C4, flints: 1"], &["Foe, at: C3, dug_in: yes"]);
    let table = Table::new(FLINTS, &field);
    let flints = || [table.unit("Foot")["flints"].clone(), table.unit("Foe")["flints"].clone()];
    table.order("done");
    says(&table.throw("fire Foot at Foe", "1,6,1"), &["casualties 10", "casualties 20"]);
    assert_eq!(flints(), [0, 5]);
    says(&table.0.ok("battle show b.battle --svg b.svg"), &["flints 5, dug in"]);
    says(&table.0.read("b.svg"), &["Foe: flints 5, dug in", "The battle: mist"]);
    table.0.ok("battle undo b.battle");
    assert_eq!(flints(), [1, 6]);
    table.order("umpire set Foot flints=0");
    table.refuses("fire Foot at Foe", "no flints are left");
}

#[test]
fn a_forbidden_attack_is_not_offered_and_a_forbidden_reply_is_not_fired() {
    let table = Table::new(include_str!("../cases/battles/no-columns.house.rhai"), DUEL);
    table.order("done");
    says(&table.throw("fire Ligne at Grenzer", "1,6"), &["casualties 60", "columns may not fire"]);
    table.order("done");
    says(&table.order("done"), &["Turn 2, orders"]);
    for bots in ["general,general", "random,random"] {
        table.0.ok(&format!("battle forecast field.yaml --house club.house.rhai --games 10 --seed 1 --bots {bots}"));
    }
    says(&table.play_out("general,general"), &["Grenzer forms line"]);
}

#[test]
fn an_input_after_an_attack_is_not_its_replys() {
    let table = Table::new(include_str!("../cases/battles/hedge.house.rhai"), DUEL);
    table.order("done");
    says(&table.throw("fire Ligne at Grenzer hedge", "1,6,1"), &["casualties 30", "casualties 10"]);
}

#[test]
fn combat_can_tell_an_added_arm_and_change_the_units_own_fields() {
    let house = r#"let charge = amend("regiment/charge");
        charge.choice("quality", "veteran", "line");
        amend("regiment/movement").choice("arm", "lancers", "cavalry");
        charge.input("arm", "cavalry", "What they are").kept_by("unit");
        charge.input("cartridges", 6, "The target's").kept_by("target", "ammunition");
        charge.after("casualties", |it| { if it.arm == "lancers" { it.casualties += 7; it.cartridges -= 2; } });"#;
    let table = Table::new(house, &scenario("", &["Horse, arm: lancers, at: C4"], &["Foe, at: C3, ammunition: 4"]));
    table.order("ready Horse");
    table.order("done");
    says(&table.throw("charge Horse at Foe", "6,1"), &["casualties for Foe 307"]);
    assert_eq!(table.unit("Foe")["ammunition"], 1);
    table.0.fails("battle do b.battle 'umpire set Foe arm=cavalry'", &["can be read but not changed"]);
}

#[test]
fn the_general_takes_cover_and_picks_the_target_in_the_open() {
    let house = r#"amend("regiment/ground").choice("terrain", "wall", "open");
        let volley = amend("regiment/volley");
        volley.input("behind", "open", "The target's terrain").kept_by("target", "terrain");
        volley.after("casualties", |shot| { if shot.behind == "wall" { shot.casualties = 0; } });"#;
    for (walls, words) in [("B3, D4", "Foot moves from C5 to D4"), ("D3, B4", "Foot moves from C5 to B4")] {
        let field = scenario(&format!("turns: 1\nterrain: {{wall: [{walls}]}}"), &["Foot, at: C5"], &["Foe, at: C3"]);
        says(&Table::new(house, &field).play_out("general,random"), &[words]);
    }
    for (wall, words) in [("B3", "Foot fires on Right"), ("D3", "Foot fires on Left")] {
        let field = scenario(
            &format!("turns: 1\nterrain: {{wall: {wall}}}"),
            &["Foot, at: C4"],
            &["Left, at: B3", "Right, at: D3"],
        );
        let table = Table::new(house, &field);
        table.order("done");
        says(&table.play_out("general,random"), &[words]);
    }
}

const ORDERS: &str = r#"
let storm = amend("regiment").procedure("storm", "Infantry go in with the bayonet");
storm.order("storm UNIT at TARGET").takes("attack").gains("hit", "casualties inflicted");
storm.input("distance", 1, "Cards apart").kept_by("unit");
storm.input("losses", 0, "The target's men hit").kept_by("target");
storm.output("hit", 0, "Men hit");
storm.step("clash", "Each pip is 50 men", |it| {
    if it.distance > 1 { refuse("they are not in contact"); }
    it.hit = 50 * d(6);
    it.losses += it.hit;
});

let dig = amend("regiment").procedure("dig", "A unit digs in");
dig.order("dig UNIT").takes("move");
dig.input("dug_in", false, "It has dug in").kept_by("unit");
dig.output("done", true, "It is done");
dig.step("dig", "It digs", |it| { it.dug_in = true; });
"#;

#[test]
fn a_new_attack_takes_the_units_own_and_its_losses_tell_at_resolution() {
    let table = Table::new(ORDERS, &scenario("", &["Foot, at: C4, ammunition: 0"], &["Foe, at: C3"]));
    table.order("done");
    assert_eq!(table.offered("storm "), "Foot at Foe");
    table.throw("storm Foot at Foe", "2");
    table.order("umpire ammunition Foot 1");
    table.refuses("fire Foot at Foe", "a unit attacks once a turn");
    says(&table.order("done"), &["Foe loses 100 men", "Foe falls into disorder", "Foe retreats to C2"]);
    says(&Table::new(ORDERS, DUEL).play_out("general,general"), &["storm at"]);
}

#[test]
fn a_new_order_that_takes_the_move_takes_one_of_the_staffs() {
    let table = Table::new(ORDERS, &scenario("", &["Foot, at: C4", "Guard, at: D4"], &[]));
    table.order("umpire orders 2");
    table.order("dig Foot");
    assert_eq!(table.unit("Foot")["dug_in"], true);
    table.refuses("move Foot to C3", "one order a turn");
    table.order("ready Guard");
    table.refuses("dig Blue Reserve", "the staff has issued all its orders");
}

#[test]
fn a_change_that_the_board_forbids_is_not_done_and_the_rest_are() {
    let house = r#"let end = amend("regiment/unit-turn-end");
        end.input("formation", "line", "Its formation").kept_by("unit");
        end.input("ammunition", 0, "Its volleys").kept_by("unit");
        end.after("upkeep", |it| { it.formation = "square"; it.ammunition = 2; });"#;
    let table = Table::new(house, &scenario("", &["Levy, quality: militia, at: A7"], &[]));
    table.order("done");
    says(&table.order("done"), &["Levy: militia troops cannot form square, so that", "Blue Reserve forms square"]);
    assert_eq!(table.unit("Levy")["ammunition"], 2);
    table.0.fails("battle do b.battle 'umpire set Levy at=G7'", &["G7 is taken by Blue Reserve"]);
}

#[test]
fn the_staff_knows_whose_turn_it_is() {
    let house = r#"let staff = amend("regiment/staff");
        staff.input("to_act", "", "Whose staff").kept_by("battle");
        staff.input("turn", 1, "The turn").kept_by("battle");
        staff.after("orders", |it| { if it.to_act == "Blue" { it.orders = 10 * it.turn; } });"#;
    let table = Table::new(house, &scenario("", &[], &[]));
    says(&table.order("done"), &["Red, with 4 orders"]);
    says(&table.order("done"), &["Blue, with 20 orders"]);
}

#[test]
fn losses_at_a_turns_end_can_break_an_army_and_victory_can_go_by_an_objective() {
    let fever = r#"let end = amend("regiment/unit-turn-end");
        end.input("men", 1, "Its men").kept_by("unit");
        end.after("upkeep", |it| { if it.men == 1000 { it.men = 0; } });"#;
    let table = Table::new(fever, &scenario("", &["Foot, at: A7"], &[]).replace("9000", "900"));
    table.order("done");
    says(&table.order("done"), &["Foot is destroyed", "Victory for Red"]);

    let raid = r#"let victory = amend("regiment/victory");
        victory.input("objectives", (), "The objectives").kept_by("battle");
        victory.after("verdict", |it| {
            let holder = it.objectives[0].held_by;
            if holder != "nobody" { it.over = true; it.winner = holder; it.why = "the mill is burnt"; }
        });"#;
    let table = Table::new(raid, &scenario("objectives: [{name: Mill, at: A6}]", &["Foot, at: A7"], &[]));
    for order in ["done", "done", "move Foot to A6", "done"] {
        table.order(order);
    }
    says(&table.order("done"), &["Victory for Blue in turn 2", "the mill is burnt"]);
}

#[test]
fn a_script_that_fails_gives_its_line_and_leaves_the_save() {
    let house = "amend(\"regiment/movement\").after(\"allowance\", |it| {\n\
                 if it.formation == \"column\" { it.points /= it.points - 2; } });";
    let table = Table::new(house, &scenario("", &[], &["Foe, formation: column, at: A1"]));
    let before = table.0.read("b.battle");
    table.0.fails("battle do b.battle done", &["club.house.rhai:2"]);
    assert_eq!(table.0.read("b.battle"), before);
}

#[test]
fn house_rules_resolve_the_boards_own_procedures_with_the_units_own_troops() {
    let house = r#"let p = amend("regiment").procedure("snipe", "A volley with no reply");
    p.output("hit", 0, "Men hit");
    p.step("fire", "Fire", |x| { x.hit = resolve("volley").casualties; });
    p.order("snipe UNIT at TARGET").during("orders");"#;
    let table =
        Table::new(house, &scenario("", &["Jäger, at: D4, formation: column, quality: elite"], &["Foe, at: D3"]));
    let plain = table.0.json("odds regiment volley troops=1000 formation=column quality=elite");
    let odds = table.0.json("battle odds b.battle snipe Jäger at Foe");
    assert_eq!(odds["attacks"][0]["outputs"]["hit"]["mean"].as_f64().unwrap(), plain["outputs"]["casualties"]["mean"]);
}

#[test]
fn the_odds_of_a_reply_say_what_the_attack_may_change_first() {
    let house = r#"let v = amend("regiment/volley");
    v.input("smoke", 0, "Smoke").kept_by("battle");
    v.after("firepower", |shot| { shot.firepower -= shot.smoke; shot.smoke += 1; });"#;
    let table = Table::new(house, &scenario("", &["Line, at: D4"], &["Foe, at: D3"]));
    table.order("done");
    let odds = table.0.ok("battle odds b.battle fire Line at Foe");
    assert_eq!(odds.matches("if the first roll leaves `smoke` as it is").count(), 1, "{odds}");
}

#[test]
fn a_procedures_word_that_is_not_a_units_field_is_warned_of() {
    let house = r#"let p = amend("regiment").procedure("count", "Count heads");
    p.input("troops", 1000, "Men").kept_by("unit");
    p.output("heads", 0, "Heads");
    p.step("count", "Count", |x| { x.heads = x.troops; });
    p.order("count UNIT");"#;
    let table = Table::new(house, &scenario("", &["Line, at: D4"], &["Foe, at: D3"]));
    let started = table.0.json("battle new field.yaml c.battle --house club.house.rhai");
    assert!(started["warnings"].to_string().contains("units have no `troops` of their own"), "{started}");
}
