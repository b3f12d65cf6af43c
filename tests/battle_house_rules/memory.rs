//! A house rule's inputs: those that are kept, and those that follow an order.

use serde_json::{Value as Json, json};

use super::support::says;
use super::{DUEL, Table};

const FLINTS: &str = r#"let volley = amend("grand-empire/musketry");
volley.input("flints", 2, "Good flints left").between(0, 9).kept_by("unit");
volley.input("dug_in", false, "The target has dug in").kept_by("target");
volley.input("mist", false, "Mist lies on the field").kept_by("battle");
volley.after("table", |shot| {
    if shot.flints == 0 { refuse("no flints are left"); }
    shot.flints -= 1;
    if shot.dug_in { shot.kills = max(0, shot.kills - 1); }
    if shot.mist { shot.kills = max(0, shot.kills - 1); }
});"#;

const HEDGE: &str = r#"let v = amend("grand-empire/musketry");
v.input("hedge", false, "The target is behind a hedge");
v.after("table", |s| { if s.hedge { s.kills = half_down(s.kills); } });"#;

fn kills(report: &Json) -> &Json {
    &report["rolls"][0]["outputs"]["kills"]
}

#[test]
fn a_scenario_sets_what_is_kept_and_rolls_read_and_change_it() {
    let scenario = DUEL.replace("Foot: {", "Foot: {flints: 1, ").replace("Guard: {", "Guard: {dug in: yes, ");
    let table = Table::new(&format!("{scenario}battle: {{mist: yes}}\n"), FLINTS);
    assert_eq!(table.position()["battle"], json!({"mist": true}));
    says(&table.0.ok("battle show b.battle"), &["flints=2 dug_in", "The battle: mist"]);
    says(&table.0.ok("battle show b.battle --svg -"), &["flints 2, dug in", "The battle: mist"]);

    // Four bases kill 3 on 4,4.
    assert_eq!(kills(&table.give("fire Foot at Guard --dice 4,4")), 1);
    assert_eq!(kills(&table.give("fire Guard at Foot --dice 4,4")), 2);
    assert_eq!(table.each("flints"), json!([0, 2, 1]));
    says(&table.0.ok("battle log b.battle"), &["Foot: flints 1 → 0."]);
    table.refuses("fire Foot at Guard", &["no flints are left"]);
    table.end_turn("");
    assert_eq!(table.offers("fire Foot"), json!([]));

    (0..3).for_each(|_| drop(table.0.ok("battle undo b.battle")));
    assert_eq!(table.each("flints"), json!([0, 2, 2]));
}

#[test]
fn set_changes_what_is_kept_together_with_a_rosters_own_fields() {
    let table = Table::new(DUEL, FLINTS);
    assert_eq!(
        table.give("set foot flints 5 formation=column dug-in")["order"],
        "set Foot flints=5 dug_in=yes formation=column"
    );
    assert_eq!(table.give("set battle mist=yes")["battle"], json!({"mist": true}));
    table.give("umpire set Guard flints=0 bases=3 because it rained");
    assert_eq!([table.each("flints"), table.each("bases")], [json!([5, 2, 0]), json!([4, 2, 3])]);
    assert_eq!(table.each("formation")[0], "column");
    table.refuses("set Foot flint=1", &["did you mean `flints`"]);
    table.refuses("set Foot flints=10", &["above the most allowed"]);
    table.refuses("set Foot flints=1 bases=9", &["only the umpire"]);
    table.refuses("set battle fog=yes", &["`fog`", "mist"]);
}

#[test]
fn a_scenario_is_told_of_what_nothing_keeps() {
    Table::cannot_start(&DUEL.replace("Foot: {", "Foot: {flint: 1, "), FLINTS, &["s.yaml:5", "did you mean `flints`"]);
    Table::cannot_start(&format!("{DUEL}battle: {{mists: yes}}"), FLINTS, &["s.yaml:9", "did you mean `mist`"]);
    Table::cannot_start(&format!("{DUEL}battle: {{mist: yes}}"), HEDGE, &["s.yaml:9", "keeps anything"]);
}

#[test]
fn a_house_rule_that_cannot_be_kept_gives_its_line_at_the_start() {
    let with = |line: &str| format!("{FLINTS}\n{line}");
    for (line, expected) in [
        (r#"amend("grand-empire/recover").input("flints", 3, "").kept_by("unit");"#, "starts at 3 here but at 2"),
        (r#"amend("grand-empire/recover").input("grade", false, "").kept_by("unit");"#, "game's own fields"),
        (r#"amend("grand-empire/turn-end").input("rest", 0, "").kept_by("unit");"#, "unit-turn-end"),
    ] {
        Table::cannot_start(DUEL, &with(line), &["club.house.rhai:11", expected]);
    }
}

#[test]
fn any_input_of_a_house_rule_may_follow_any_order() {
    let table = Table::new(DUEL, &format!("{HEDGE}\n{SURGEON}"));
    assert_eq!(kills(&table.give("fire Foot at Guard hedge --dice 4,4")), 1);
    assert_eq!(kills(&table.give("fire Foot at Guard --dice 4,4")), 3);
    assert_eq!(table.each("in_doubt")[2], 1);
    says(&table.give("end hedge=yes")["story"].to_string(), &["Nothing that this order rolled takes `hedge`"]);
    table.refuses("end surgeon=perhaps", &["not yes or no"]);
    table.refuses("end sturgeon=yes", &["did you mean `surgeon`"]);
    assert_eq!(table.give("end surgeon")["order"], "end surgeon=yes");
    assert_eq!(table.each("bases")[2], 4);

    const SURGEON: &str = r#"let recover = amend("grand-empire/recover");
        recover.input("surgeon", false, "A surgeon is at work");
        recover.step("surgeon", "He saves them all", |it| {
            if it.surgeon { it.bases_back += it.bases_gone + it.bases_in_doubt; it.bases_gone = 0; it.bases_in_doubt = 0; }
        });"#;
}

#[test]
fn an_input_that_nothing_sets_is_warned_of_at_its_line() {
    let lines = |json: &Json| -> Vec<i64> {
        json["warnings"].as_array().into_iter().flatten().map(|it| it["line"].as_i64().unwrap()).collect()
    };
    let started = |house| {
        let (table, options) = Table::laid(DUEL, house);
        table.0.json(&format!("battle new s.yaml b.battle {options}"))
    };
    assert_eq!([lines(&started(HEDGE)), lines(&started(FLINTS))], [vec![2], vec![]]);

    let idle = Table::forecast(DUEL, HEDGE, "");
    assert_eq!((lines(&idle), &idle["house_rules"][0]["games"]), (vec![2], &json!(0)));
    // Nobody types `set` in a forecast.
    assert_eq!(lines(&Table::forecast(DUEL, FLINTS, "")), [3, 4]);
    let set = format!("{}battle: {{mist: yes}}", DUEL.replace("Guard: {", "Guard: {dug_in: yes, "));
    let forecast = Table::forecast(&set, FLINTS, "");
    assert_eq!(lines(&forecast), [0; 0]);
    assert_eq!(forecast["baseline"]["wins"], Table::forecast(DUEL, FLINTS, "")["baseline"]["wins"]);
}

#[test]
fn a_house_rule_reads_a_units_brigade_and_the_brigade_still_arrives_as_one() {
    let scenario =
        DUEL.replace("bases: 4}", "bases: 4, brigade: Van}").replace("bases: 2}", "bases: 2, brigade: Rear}");
    let house = r#"let volley = amend("grand-empire/musketry");
        volley.input("brigade", "", "Its brigade").kept_by("unit");
        volley.after("cover", |shot| { shot.kills = if shot.brigade == "Van" { 3 } else { 0 }; });"#;
    let table = Table::new(&format!("{scenario}brigades: [{{name: Rear, arrives: 2}}]\n"), house);
    table.refuses("fire Reserve at Guard range=2", &["Reserve"]);
    assert_eq!(*kills(&table.give("fire Foot at Guard range=2")), 3);
    table.end_turn("");
    assert_eq!(*kills(&table.give("fire Reserve at Guard range=2")), 0);
}
