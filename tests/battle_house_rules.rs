//! House rules in a battle: what is kept, new orders, refusals, the end of a turn and victory.

mod support;

use linstock_battle::{Battle, Bot, Player, Save, Scenario, testing};
use linstock_catalogue::{Catalogue, battles, house_rules};
use linstock_core::Source;
use linstock_engine::{Amendments, SeededDice};
use serde_json::{Value as Json, json};
use support::{Sandbox, says};

const DUEL: &str = "ruleset: grand-empire\nturns: 3\nsides:\n  Red:\n    Foot: {bases: 4}\n    Reserve: {bases: 2}\n  Blue:\n    Guard: {bases: 4}\n";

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

/// A battle in `b.battle`, under a script or a bundled house rule of that name.
struct Table(Sandbox);

impl Table {
    fn laid(scenario: &str, house: &str) -> (Self, String) {
        let sandbox = Sandbox::new();
        sandbox.write("s.yaml", scenario).write("club.house.rhai", house);
        (Self(sandbox), format!("--seed 1 --house {}", if house.contains(';') { "club.house.rhai" } else { house }))
    }

    #[track_caller]
    fn new(scenario: &str, house: &str) -> Self {
        let (table, options) = Self::laid(scenario, house);
        table.0.ok(&format!("battle new s.yaml b.battle {options}"));
        table
    }

    #[track_caller]
    fn cannot_start(scenario: &str, house: &str, expected: &[&str]) {
        let (table, options) = Self::laid(scenario, house);
        table.0.fails(&format!("battle new s.yaml b.battle {options}"), expected);
    }

    #[track_caller]
    fn forecast(scenario: &str, house: &str, more: &str) -> Json {
        let (table, options) = Self::laid(scenario, house);
        table.0.json(&format!("battle forecast s.yaml --games 20 {options} {more}"))
    }

    #[track_caller]
    fn give(&self, order: &str) -> Json {
        self.0.json(&format!("battle do b.battle {order}"))
    }

    #[track_caller]
    fn refuses(&self, order: &str, expected: &[&str]) {
        let before = self.0.read("b.battle");
        self.0.fails(&format!("battle do b.battle {order}"), expected);
        assert_eq!(self.0.read("b.battle"), before);
    }

    fn position(&self) -> Json {
        self.0.json("battle show b.battle")
    }

    fn each(&self, key: &str) -> Json {
        self.position()["units"].as_array().unwrap().iter().map(|unit| unit[key].clone()).collect()
    }

    fn offers(&self, words: &str) -> Json {
        self.0.json(&format!("battle orders b.battle {words}"))["orders"].clone()
    }

    /// Both sides hand over, the second with these options.
    fn end_turn(&self, dice: &str) -> Json {
        self.give("end");
        self.give(&format!("end {dice}"))
    }
}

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
fn a_refusal_after_the_dice_spends_the_order_and_does_nothing() {
    let house = r#"let v = amend("grand-empire/musketry");
        v.input("shots", 0, "Volleys fired").kept_by("unit");
        v.before("performance", |s| { s.shots += 1; if d(6, "for nerve") < 6 { refuse("they will not fire"); } });"#;
    let table = Table::new(DUEL, house);
    assert_eq!(table.offers("fire Foot at").as_array().unwrap().len(), 3);
    says(&table.0.ok("battle odds b.battle fire Foot at Guard"), &["on some throws only", "they will not fire"]);
    let report = table.give("fire Foot at Guard --dice 2");
    assert_eq!(
        report["story"],
        json!([
            "Foot fires on Guard (range=1 by default). Dice 2. [typed dice]",
            "Nothing comes of it: they will not fire."
        ])
    );
    assert_eq!((table.offers("fire Foot"), table.each("shots")), (json!([]), json!([0, 0, 0])));
    table.0.ok("battle auto b.battle");
    let effect = &Table::forecast(DUEL, house, "")["house_rules"][0];
    assert!(effect["refusals"].as_u64() > Some(20) && effect["changes"].as_u64() > Some(0), "{effect}");
}

#[test]
fn a_script_that_fails_in_mid_battle_gives_its_line_and_changes_nothing() {
    let house = r#"let end = amend("grand-empire/unit-turn-end");
        end.input("rested", 0, "Turns of rest").kept_by("unit");
        end.input("name", "", "The unit").kept_by("unit");
        end.after("upkeep", |it| { it.rested += 1; if it.name == "Guard" && it.turn == 2 { throw "mutiny"; } });"#;
    let table = Table::new(DUEL, house);
    let before = table.0.read("b.battle");
    table.0.fails("battle auto b.battle --bots random", &["club.house.rhai:4", "mutiny"]);
    assert_eq!(table.0.read("b.battle"), before);
    table.end_turn("");
    table.give("end");
    table.refuses("end", &["club.house.rhai:4", "mutiny"]);
    assert_eq!(table.each("rested"), json!([1, 1, 1]));

    let table = Table::new(DUEL, r#"amend("grand-empire/turn-end").after("clock", |it| { it.turn += 1; });"#);
    table.give("end");
    table.refuses("end", &["`turn`", "read but not changed"]);
}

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
fn night_may_fall_early_or_late_and_has_its_own_victory() {
    let table = Table::new(&format!("{DUEL}breaks-at: 100\n"), "nightfall");
    table.give("umpire remove Reserve");
    table.give("umpire set Guard bases=1");
    // Red has the greater share of its bases, and Blue of its units.
    let result = &table.end_turn("--dice 6")["result"];
    assert_eq!(*result, json!({"winner": "Blue", "why": "darkness finds 100% of its units in the field, against 50%"}));
    assert_eq!(table.position()["result"], *result);

    let table = Table::new(DUEL, "nightfall");
    for turn in 2..=6 {
        assert_eq!(table.end_turn("--dice 1")["turn"], turn);
    }
    assert!(table.end_turn("--dice 1")["result"]["why"].as_str().unwrap().starts_with("time is up"));

    let forecast = Table::forecast(battles::bundled_scenario("brigade-action").unwrap().text(), "nightfall", "");
    assert_ne!(forecast["mean_turns"], forecast["baseline"]["mean_turns"]);
    assert!(forecast["house_rules"][0]["games"].as_u64() > Some(0));
}

#[test]
fn a_house_rule_may_end_a_battle_or_keep_it_going_but_not_for_ever() {
    let sudden = r#"let v = amend("grand-empire/victory");
        v.input("units", [], "").kept_by("battle");
        v.after("verdict", |it| {
            if it.units.some(|unit| unit.name == "Reserve" && !unit.stands) { it.over = true; it.winner = "blue"; it.why = "the reserve is lost"; }
        });"#;
    let table = Table::new(DUEL, sudden);
    assert_eq!(table.end_turn("")["result"], Json::Null);
    table.give("umpire remove Reserve");
    let end = table.end_turn("");
    assert_eq!((&end["result"], &end["turn"]), (&json!({"winner": "Blue", "why": "the reserve is lost"}), &json!(2)));

    let stubborn = r#"amend("grand-empire/victory").after("verdict", |it| { it.over = false; });
        amend("grand-empire/turn-end").after("clock", |it| { it.time_up = false; });"#;
    let table = Table::new(DUEL, stubborn);
    assert_eq!(table.give("umpire remove Guard")["result"], Json::Null);
    let end = table.0.json("battle auto b.battle");
    assert_eq!((&end["result"]["winner"], &end["turn"]), (&json!("Red"), &json!(6)));

    let table = Table::new(DUEL, r#"amend("grand-empire/victory").after("verdict", |it| { refuse("not yet"); });"#);
    assert_eq!(table.give("umpire remove Guard")["result"], Json::Null);
    let end = table.0.json("battle auto b.battle");
    assert_eq!((&end["result"]["winner"], &end["turn"]), (&json!("Red"), &json!(3)));

    let table = Table::new(DUEL, r#"amend("grand-empire/victory").after("verdict", |it| { it.winner = "Blue"; });"#);
    assert_eq!(table.give("umpire remove Guard")["result"], json!({"winner": "Blue", "why": "the house rules say so"}));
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

#[test]
fn rosters_play_soundly_under_any_bundled_house_rules() {
    let mut dice = SeededDice::new(11);
    for name in ["brigade-action", "outpost", "crossroads"] {
        let scenario = battles::bundled_scenario(name).unwrap();
        let id = Scenario::read(&scenario).unwrap().ruleset;
        for seed in 0..4 {
            let mut amendments = Amendments::default();
            amendments
                .houses
                .extend(house_rules().into_iter().filter(|_| seed == 0 || dice.below(2) == 0).map(|it| it.source));
            let book = Catalogue::new().amended_where_it_applies(&id, &amendments).unwrap();
            let bots = [Bot::Random, if seed == 1 { Bot::General } else { Bot::Random }];
            testing::roster_plays_soundly(battles::game_of(&id), &scenario, &book, bots, seed);
        }
    }
}

#[test]
fn every_scenario_ends_under_any_bundled_house_rules_and_what_is_kept_comes_back() {
    let (catalogue, mut dice) = (Catalogue::new(), SeededDice::new(12));
    let state = |battle: &Battle| (battle.units(), battle.kept(), battle.result());
    for (seed, scenario) in battles::scenarios().unwrap().into_iter().enumerate() {
        let (name, id) = (scenario.name, Scenario::read(&scenario.source).unwrap().ruleset);
        let is_for = |house: &Source| linstock_script::house(house).unwrap().amended().any(|(it, ..)| *it == id);
        let houses = house_rules().into_iter().map(|it| it.source).filter(is_for);
        let mut amendments = Amendments::default();
        amendments.houses.extend(houses.filter(|_| dice.below(4) > 0));
        assert!(!amendments.houses.is_empty(), "{name}");
        let start = || catalogue.new_battle(&scenario.source, amendments.clone().into(), seed as u64).unwrap();

        let (mut battle, mut again) = (start(), start());
        let mut player = Player::new(battle.book());
        battle.play_on(|_| Some(Bot::Random), &mut player).unwrap();
        assert!(battle.result().is_some(), "{name}");
        let save = Save::read(&Source::new("b.battle", &battle.save())).unwrap();
        assert_eq!(state(&catalogue.resume_battle(save).unwrap()), state(&battle), "{name}");

        let orders = battle.journal().len() - 1;
        for entry in &battle.journal()[1..=orders / 2] {
            assert_eq!(&again.order(&entry.order).unwrap().entry, entry, "{name}");
        }
        battle.take_back(orders - orders / 2).unwrap();
        assert_eq!(state(&battle), state(&again), "{name}");
    }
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
