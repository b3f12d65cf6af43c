//! What units remember for house rules, refusals, new orders and new endings.

use linstock_battle::testing::plays_soundly;
use linstock_battle::{Bot, Player, Side};

use super::*;
use crate::GAME;

const MAP: &str = "../../..";

const POWDER: &str = r#"
let shoot = amend("pike-and-shot/shoot");
shoot.input("powder", 2, "Volleys left").kept_by("unit");
shoot.input("hidden", false, "The target lies low").kept_by("target");
shoot.input("aimed", false, "The volley is aimed");
shoot.after("aim", |shot| {
    if shot.powder == 0 { refuse("its powder is spent"); }
    if shot.hidden { shot.score = 7; }
    if shot.aimed { shot.score -= 1; }
    shot.powder -= 1;
});
"#;

const ORDERS: &str = r#"
let dig = amend("pike-and-shot").procedure("dig", "A unit digs in");
dig.input("hidden", false, "It lies low").kept_by("unit");
dig.output("dug", false, "It has dug in");
dig.step("dig", "It digs", |unit| { if unit.hidden { refuse("it has dug in"); } unit.hidden = true; unit.dug = true; });
dig.order("dig UNIT").takes("move");

let jeer = amend("pike-and-shot").procedure("jeer", "A unit jeers at another");
jeer.input("distance", 1, "How far off it is").kept_by("target");
jeer.input("steps_left", 4, "Its confidence").kept_by("target");
jeer.output("shaken", 0, "Steps lost");
jeer.step("jeer", "A 4 tells", |it| {
    if it.distance > 2 { refuse("it is out of earshot"); }
    if d(6) >= 4 { it.shaken = 1; it.steps_left -= 1; }
});
jeer.order("jeer UNIT at TARGET").takes("attack").gains("shaken", "steps inflicted by jeers");
"#;

const ENDINGS: &str = r#"
let upkeep = amend("pike-and-shot/unit-turn-end");
upkeep.input("feature", "", "Where it stands").kept_by("unit");
upkeep.input("side", "", "Whose it is").kept_by("unit");
upkeep.input("holder", "nobody", "Who holds the hill").kept_by("battle");
upkeep.after("upkeep", |unit| { if unit.feature == "hill" { unit.holder = unit.side; } });
amend("pike-and-shot/turn-end").after("clock", |it| { it.time_up = it.turn >= 2; });
let victory = amend("pike-and-shot/victory");
victory.input("holder", "nobody", "Who holds the hill").kept_by("battle");
victory.after("verdict", |it| { if it.time_up { it.winner = it.holder; it.why = "it holds the hill"; } });
"#;

fn general(table: &mut Table) -> String {
    let mut player = Player::new(table.battle().book());
    table.battle().suggest(Bot::General, &mut player).unwrap()
}

#[test]
fn kept_inputs_reach_rolls_and_odds_and_a_refused_shot_is_not_offered() {
    let mut table = house_table(POWDER, MAP, "", &["Own A3 powder: 1"], &["Mark A1 powder: 0"]);
    table.order("end", &[]);
    assert!(table.battle().standing().ends_with("combat: Red to act."), "Mark has no powder for defensive fire");
    let attack = &table.battle().attacks("fire Own aimed").unwrap()[0];
    assert!(attack.situation.to_string().ends_with("powder=1 aimed=true"), "{}", attack.situation);
    table.order("fire Own aimed", &[3, 1]);
    assert_eq!([shown(&mut table, "Own", "powder"), shown(&mut table, "Mark", "confidence")], ["0", "nervous"]);
    assert!(
        table.battle().board().to_string().contains("steady; powder 0")
            && table.battle().svg().contains("Own: powder 0")
    );
    table.order("umpire set Mark powder=1", &[]);
    skip_to(&mut table, "Blue", "combat");
    table.order("umpire set Mark powder=0", &[]);
    assert_eq!(table.battle().phase(), "rally");
}

#[test]
fn the_general_reckons_with_what_is_kept() {
    let blue = ["Low A1 hidden: yes, stance: marching", "Open B1 stance: marching"];
    let mut table = house_table(POWDER, MAP, "", &["One A3", "Two B3", "Dry A2 powder: 0, facing: east"], &blue);
    table.orders(&["umpire place Dry at B2 facing north", "end"]);
    refused(&mut table, "fire Dry", "Dry cannot fire at Open: its powder is spent");
    table.orders(&["umpire remove Dry"]);
    assert_eq!(general(&mut table), "fire Two at Open");
    table.orders(&["umpire set Low hidden=no", "umpire set Open hidden"]);
    assert_eq!(general(&mut table), "fire One at Low");
}

#[test]
fn a_refused_attack_or_rally_is_not_offered() {
    let house = r#"
        amend("pike-and-shot/melee").before("dice", |it| { if it.b_horse { refuse("foot never attack horse"); } });
        amend("pike-and-shot/rally").before("score", |it| { if it.troops == "horse" { refuse("horse never rally"); } });
    "#;
    let mut table = house_table(house, MAP, "", &["Own A2"], &["Mark A1 troops: horse", "Foot B1 stance: marching"]);
    table.orders(&["umpire set Mark nervous", "umpire set Foot nervous", "end"]);
    assert_eq!(offered(&mut table, ""), ["fire Own at Mark", "end"]);
    refused(&mut table, "attack Own", "foot never attack horse");
    skip_to(&mut table, "Blue", "rally");
    assert_eq!(offered(&mut table, "rally "), [r#"Foot by "Blue commander""#]);
    refused(&mut table, "rally Mark", "horse never rally");
}

#[test]
fn a_units_own_fields_can_be_changed_within_the_rules() {
    let mut table = house_table(POWDER, "../~./..", "", &["Own A3 troops: dragoons"], &["Mark A1"]);
    refused(&mut table, "umpire set Own shooting=500", "above the most allowed, 100");
    table.order("umpire set Own shooting=100 close_combat=4 facing=east square=B2 steps_left=2 light_guns=1", &[]);
    let now = ["shooting", "close_combat", "light_guns", "column", "row"].map(|key| shown(&mut table, "Own", key));
    assert_eq!((state(&table, "Own").as_str(), now.join(" ").as_str()), ("B2 east wavering", "100 4 1 2 2"));
    for square in ["A1", "A2"] {
        assert!(table.order(&format!("umpire set Own square={square}"), &[]).contains("found no room"));
    }
    table.order("umpire set Own mounted=yes", &[]);
    refused(&mut table, "umpire set Own stance=defensive", "only foot and dismounted dragoons");
    refused(&mut table, "umpire set Mark mounted=yes", "only dragoons");
    refused(&mut table, "umpire set Own troops=horse", "can be read but not changed");
}

#[test]
fn a_change_that_the_rules_forbid_is_passed_over() {
    let house = r#"
        let upkeep = amend("pike-and-shot/unit-turn-end");
        upkeep.input("stance", "shooting", "Its stance").kept_by("unit");
        upkeep.after("upkeep", |unit| { unit.stance = "defensive"; });
    "#;
    let mut table = house_table(house, MAP, "", &["Foot A3"], &["Horse B1 troops: horse"]);
    table.orders(&["end", "end"]);
    assert_eq!(["Foot", "Horse"].map(|name| shown(&mut table, name, "stance")), ["defensive", "close-combat"]);
}

#[test]
fn what_a_scenario_gives_a_unit_to_keep_counts_towards_its_factors() {
    let house = r#"
        let factors = amend("pike-and-shot/factors");
        factors.input("veteran", false, "Old hands").kept_by("unit");
        factors.after("close-combat", |it| { if it.veteran { it.close_combat += 1; } });
    "#;
    let mut table = house_table(house, MAP, "", &["Old A3 men: 900, veteran: yes"], &["New A1 men: 900"]);
    assert_eq!(["Old", "New"].map(|name| shown(&mut table, name, "close_combat")), ["4", "3"]);
}

#[test]
fn a_new_order_takes_a_move_or_an_attack_and_the_general_gives_it() {
    let red = ["Own A3 troops: horse, facing: south", "Foot B3"];
    let mut table = house_table(ORDERS, MAP, "", &red, &["Mark A1 stance: marching"]);
    table.orders(&["dig Own", "advance Foot"]);
    refused(&mut table, "turn Own left", "0 of its 1 movement points");
    refused(&mut table, "dig Foot", "the unit has moved");
    table.order("end", &[]);
    assert_eq!(general(&mut table), "jeer Own at Mark");
    table.order("jeer Own at Mark", &[4]);
    assert_eq!([shown(&mut table, "Own", "fought"), state(&table, "Mark")], ["true", "A1 south nervous"]);
}

#[test]
fn house_rules_end_the_battle_and_name_its_winner() {
    let mut table = house_table(ENDINGS, ".^/../..", "", &["Own A3"], &["Mark B1"]);
    while table.battle().result().is_none() {
        table.order("end", &[]);
    }
    let verdict = table.battle().result().unwrap();
    assert_eq!(
        (table.battle().turn(), verdict.winner, verdict.why.as_str()),
        (2, Some(Side::Second), "it holds the hill")
    );
}

#[test]
fn bots_play_soundly_under_all_of_these() {
    let (red, blue) = (["A A4", "B C4 troops: horse", "E D4 troops: field-guns"], ["C A1", "D C1 troops: horse"]);
    let field = Source::new("test.yaml", &scenario("..../.^../..../....", "turns: 6", &red, &blue));
    for (seed, houses) in [&[POWDER, ORDERS][..], &[ORDERS, ENDINGS], &[POWDER]].into_iter().enumerate() {
        for bots in [[Bot::Random; 2], [Bot::General; 2]] {
            plays_soundly::<Position>(&GAME, &field, &amended(houses), bots, seed as u64);
        }
    }
}
