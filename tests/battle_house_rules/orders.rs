//! Orders that house rules add.

use linstock_catalogue::battles;
use serde_json::{Value as Json, json};

use super::support::{self, says};
use super::{DUEL, Table};

#[test]
fn a_charge_is_a_melee_and_a_break_test_in_the_rosters_own_books() {
    let table = Table::new(DUEL, "bayonets");
    assert_eq!(table.offers("charge"), json!(["charge Foot at Guard", "charge Reserve at Guard"]));
    let odds = table.0.json("battle odds b.battle charge Reserve at Guard");
    assert_eq!(support::exact(&odds["attacks"][0]["outputs"]["kills"]), "0 1/4, 1 1/2, 2 1/4");
    says(&table.0.run_typing("battle play b.battle", "help\n").stdout, &["charge UNIT at TARGET", "once a turn"]);
    assert_eq!(
        table.0.json("describe grand-empire charge --house bayonets")["order"]["words"],
        "charge UNIT at TARGET"
    );

    // Four kills to one are a base, and 4 + 3 - 3 is short of 5.
    table.give("charge Foot at Guard --dice 5,5,6,6,1,2,3,5,4,3");
    assert_eq!([table.each("bases"), table.each("kills")], [json!([4, 2, 3]), json!([1, 0, 0])]);
    assert_eq!(table.each("morale"), json!(["steady", "steady", "shaken"]));
    assert_eq!(table.offers("Foot"), json!([]));
    table.refuses("charge Foot at Guard", &["already this turn"]);
    table.refuses("charge Guard at Foot", &["only steady"]);
    table.refuses("charge Reserve at Foot", &["must be an enemy"]);
    table.refuses("chrage Reserve at Guard", &["did you mean `charge`"]);
    // Beaten attackers take the test themselves.
    table.give("charge Reserve at Guard --dice 1,1,5,5,1,3,3");
    assert_eq!(table.each("morale"), json!(["steady", "shaken", "shaken"]));

    let brigades = battles::bundled_scenario("brigade-action").unwrap();
    for bots in ["general", "random"] {
        let effect = &Table::forecast(brigades.text(), "bayonets", &format!("--bots {bots}"))["house_rules"][0];
        assert!(effect["orders"].as_u64() > Some(0), "{bots}: {effect}");
    }
}

const LEND: &str = r#"let lend = amend("grand-empire").procedure("lend", "Lend a base");
lend.input("bases", 4, "").kept_by("unit");
lend.input("theirs", 4, "").kept_by("target", "bases");
lend.input("count", 1, "");
lend.output("lent", 0, "");
lend.step("lend", "", |it| { it.lent = it.count; it.bases -= it.count; it.theirs += it.count; });
lend.order("lend UNIT to FRIEND").times_a_turn(2).offers(["count=1", "count=2"])"#;

#[test]
fn an_order_may_be_for_a_friend_with_inputs_and_more_than_once() {
    let table = Table::new(DUEL, &format!("{LEND};"));
    assert_eq!(table.offers("lend Foot to")[1], "lend Foot to Reserve count=2");
    table.refuses("lend Foot to Guard", &["its own side"]);
    table.give("lend Foot to Reserve count 2");
    table.give("lend Foot to Reserve");
    table.refuses("lend Foot to Reserve", &["as often as it may"]);
    assert_eq!(table.each("bases"), json!([1, 5, 4]));
    table.end_turn("");
    table.give("lend Foot to Reserve count=3");
    assert_eq!(table.each("bases"), json!([0, 8, 4]));
}

#[test]
fn the_general_goes_by_what_an_order_gains_and_risks() {
    let given =
        |stakes: &str| Table::forecast(DUEL, &format!("{LEND}{stakes};"), "")["house_rules"][0]["orders"].clone();
    assert_eq!([given(""), given(r#".gains("lent", "a").risks("lent", "b")"#)], [0, 0]);
    assert!(given(r#".gains("lent", "bases lent")"#).as_u64() > Some(20));
}

#[test]
fn a_slip_in_an_order_gives_its_line() {
    for (slip, expected) in [
        (format!("{LEND}.during(\"combat\");"), "unknown phase"),
        (format!("{LEND}.gains(\"lend\", \"bases\");"), "did you mean `lent`"),
        (format!("{LEND}.offers([\"cuont=1\"]);"), "did you mean `count`"),
        (format!("{};", LEND.replace("lend UNIT", "fire UNIT")), "`fire` means something"),
        (format!("{};", LEND.replace("to FRIEND", "FRIEND")), "will not do as an order"),
    ] {
        Table::cannot_start(DUEL, &slip, &["club.house.rhai:7", expected]);
    }
}

#[test]
fn ammunition_runs_out_for_both_sides_and_comes_up_again() {
    let table = Table::new(&DUEL.replace("Foot: {", "Foot: {ammunition: 1, "), "ammunition");
    table.give("firefight Foot with Guard");
    assert_eq!(table.each("ammunition"), json!([0, 4, 3]));
    table.refuses("fire Foot at Guard", &["all gone"]);
    table.refuses("resupply Foot", &["has attacked"]);
    table.end_turn("");
    table.give("resupply Foot --dice 2");
    assert_eq!(table.each("ammunition")[0], 3);

    let long = format!(
        "{}breaks-at: 100\n",
        DUEL.replace("turns: 3", "turns: 12").replace("Foot: {", "Foot: {ammunition: 1, ")
    );
    let [one, two] = ["--threads 1", "--threads 2"].map(|threads| Table::forecast(&long, "ammunition", threads));
    assert_eq!(one, two);
    let effect = &one["house_rules"][0];
    assert!(["changes", "orders", "refusals"].iter().all(|key| effect[key].as_u64() > Some(0)), "{effect}");
}

#[test]
fn a_new_order_on_the_pike_and_shot_board_resolves_with_the_brigades_own_factors() {
    let house = r#"let p = amend("pike-and-shot").procedure("probe", "Whatever the game can roll");
    p.output("steps", 0, "Steps that the target loses");
    p.step("probe", "Probe", |x| { x.steps = resolve("melee").b_steps_lost; resolve("fight"); });
    p.order("probe UNIT at TARGET").during("movement");"#;
    let scenario = r#"ruleset: pike-and-shot
map: |
  . . .
  . . .
  . . .
own_sizes: a test
sides:
  - {name: Blue, commander: Colonel, units: [{name: Foot, men: 900, ratio: "1:2", at: B1, facing: south}]}
  - name: Red
    commander: Governor
    units: [{name: Lobsters, troops: horse, men: 500, cuirassiers: yes, confidence: nervous, at: B3, facing: north}]"#;
    let table = Table::new(scenario, house);
    let (odds, factors) = (table.0.json("battle odds b.battle probe Lobsters at Foot"), table.each("close_combat"));
    let words = format!("a_factor={} a_horse a_confidence=nervous b_factor={}", factors[1], factors[0]);
    let mean = |outputs: &Json, output: &str| outputs["outputs"][output]["mean"].as_f64().expect("a mean");
    let [plain, by_default] = [&*words, ""].map(|words| table.0.json(&format!("odds pike-and-shot melee {words}")));
    assert_eq!(mean(&odds["attacks"][0], "steps"), mean(&plain, "b_steps_lost"));
    assert_ne!(mean(&plain, "b_steps_lost"), mean(&by_default, "b_steps_lost"));
    table.give("probe Lobsters at Foot");
    let rallying = Table::new(scenario, &house.replace("fight", "rally"));
    rallying.refuses("probe Lobsters at Foot", &["this one is nervous, and began nervous"]);
}

const DOUBLE: &str = r#"let p = amend("grand-empire").procedure("double", "A volley each way");
p.output("ours", 0, "Kills"); p.output("theirs", 0, "Kills"); p.output("two_bases", 0, "Kills");
p.step("fire", "Volleys", |x| {
    x.ours = resolve("musketry").kills;
    x.theirs = resolve_for("target", "musketry", #{}).kills;
    x.two_bases = resolve("musketry", #{ bases: 2 }).kills;
});
p.order("double UNIT at TARGET");
let q = amend("grand-empire").procedure("goad", "The enemy does so");
q.output("ours", 0, "Kills");
q.step("goad", "Goading", |x| { x.ours = resolve_for("target", "double", #{}).theirs; });
q.order("goad UNIT at TARGET");"#;

#[test]
fn a_new_order_resolves_the_games_own_procedures_with_the_units_own_troops() {
    let scenario = "ruleset: grand-empire\nsides:\n  Blue: {Guard: {bases: 6, grade: guards}}\n  Red: {Line: {bases: 3, cover: light}}";
    let table = Table::new(scenario, DOUBLE);
    let mean = |order: &str, output: &str| {
        let odds = table.0.json(&format!("battle odds b.battle {order}"));
        odds["attacks"][0]["outputs"][output]["mean"].as_f64().expect("a mean")
    };
    let plain = |words: &str| {
        table.0.json(&format!("odds grand-empire musketry {words}"))["outputs"]["kills"]["mean"].as_f64().unwrap()
    };
    assert_eq!(mean("double Guard at Line", "ours"), plain("bases=6 grade=guards cover=light"));
    assert_eq!(mean("double Guard at Line", "theirs"), plain("bases=3"));
    assert_eq!(mean("double Guard at Line", "two_bases"), plain("bases=2 grade=guards cover=light"));
    assert_eq!(mean("goad Guard at Line", "ours"), plain("bases=6 grade=guards cover=light"));
    let told = table.0.ok("battle do b.battle double Guard at Line");
    assert!(told.contains("grade guards") && !told.contains("inputs of"), "{told}");
    assert!(!table.0.ok("describe grand-empire goad --house club.house.rhai").contains("inputs of"));
}
