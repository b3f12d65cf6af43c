//! The `battle` commands, from outside.

mod support;

use linstock_catalogue::battles;
use serde_json::json;
use support::{Sandbox, exact, says};

const VOLLEY: &str = r#"battle do game 'fire "1st Line" at "Guards" range=1'"#;

fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("battle new brigade-action game --seed 7");
    sandbox
}

#[test]
fn random_play_of_every_scenario_ends_and_is_told() {
    let sandbox = Sandbox::new();
    for scenario in battles::scenarios().unwrap() {
        let name = scenario.name;
        sandbox.ok(&format!("battle new {name} {name}.battle --seed 3"));
        let start = sandbox.json(&format!("battle show {name}.battle"));
        assert_eq!((&start["turn"], &start["result"]), (&json!(1), &json!(null)), "{name}");
        assert!(start["sides"].as_array().unwrap().contains(&start["to_act"]), "{name}");

        let offered = sandbox.json(&format!("battle orders {name}.battle"))["orders"].as_array().unwrap().clone();
        for order in [offered.first(), offered.last()].map(|order| order.unwrap().as_str().unwrap()) {
            sandbox.ok(&format!("battle do {name}.battle {}", shlex::try_quote(order).unwrap()));
            sandbox.ok(&format!("battle undo {name}.battle"));
            assert_eq!(sandbox.json(&format!("battle show {name}.battle")), start, "{name}: {order}");
        }

        let end = sandbox.json(&format!("battle auto {name}.battle --bots random,random"));
        assert!(end["result"].get("winner").is_some() && end["to_act"].is_null(), "{name}");
        assert_eq!(sandbox.json(&format!("battle show {name}.battle"))["units"], end["units"], "{name}");
        assert_eq!(sandbox.json(&format!("battle orders {name}.battle")), json!({"orders": [], "offers": []}));
        says(&sandbox.ok(&format!("battle log {name}.battle")), &["Turn 1", "Luck, actual against expected"]);
        assert!(sandbox.ok(&format!("battle show {name}.battle --svg -")).ends_with("</svg>\n"), "{name}");
    }
}

#[test]
fn an_order_reads_alike_however_the_shell_splits_it() {
    let saves = [
        format!("{VOLLEY} --dice 6,2"),
        r#"battle do game fire "1st Line" at Guards range=1 --dice 6 2"#.to_owned(),
        "battle do --dice '6 2' game FIRE 1st_line on guards Range=1".to_owned(),
    ]
    .map(|line| {
        let sandbox = started();
        says(&sandbox.ok(&line), &["reasonable", "Guards loses 1 base (5 left)"]);
        sandbox.json("battle log game")["orders"][0].clone()
    });
    assert!(
        saves
            .iter()
            .all(|entry| entry["order"] == r#"fire "1st Line" at Guards range=1"# && entry["dice"] == json!([6, 2]))
    );
}

#[test]
fn a_refused_order_or_a_slip_with_the_dice_leaves_the_save_alone() {
    let sandbox = started();
    let before = sandbox.read("game");
    sandbox.fails("battle do game fire 1st Line at Guards range=9", &["out of range"]);
    sandbox.fails("battle do game fire 1st Line at Gaurds", &["did you mean `Guards`?"]);
    sandbox.fails("battle do game fire 1st Line at Guards rnage=2", &["did you mean `range`?"]);
    sandbox.fails(&format!("{VOLLEY} --dice 6"), &["too few dice"]);
    sandbox.fails(&format!("{VOLLEY} --dice 6,2,1"), &["dice left over"]);
    sandbox.fails(&format!("{VOLLEY} --dice 6,7"), &["cannot show 7"]);
    sandbox.fails(&format!("{VOLLEY} --ask"), &["the input ended"]);
    sandbox.fails("battle undo game", &["no order to take back"]);
    sandbox.fails("battle show game --svg game", &["would overwrite"]);
    sandbox.fails("battle auto game --bots general,genral", &["did you mean `general`?"]);
    assert_eq!(sandbox.read("game"), before);
}

#[test]
fn undo_restores_the_dice() {
    let sandbox = started();
    let first = [sandbox.json(VOLLEY), sandbox.json(VOLLEY)];
    assert_ne!(first[0]["dice"], first[1]["dice"]);
    says(&sandbox.ok("battle undo game"), &["Taken back: fire \"1st Line\" at Guards range=1"]);
    assert_eq!(sandbox.json(VOLLEY), first[1]);
    sandbox.fails("battle do game undo", &["linstock battle undo"]);
    sandbox.ok("battle undo game");
    sandbox.ok("battle do game umpire note an order with no dice buys no new ones");
    assert_eq!(sandbox.json(VOLLEY)["dice"], first[1]["dice"]);
}

#[test]
fn the_odds_of_an_order_are_those_of_its_procedure() {
    let sandbox = started();
    sandbox.ok("battle do game set Guards cover=heavy");
    let before = sandbox.read("game");
    let attack = &sandbox.json("battle odds game fire 1st Line at Guards range=2")["attacks"][0];
    let direct = sandbox.json("odds grand-empire musketry bases=6 range=2 cover=heavy target_ranks=2");
    assert_eq!(exact(&attack["outputs"]["bases_lost"]), exact(&direct["outputs"]["bases_lost"]));
    assert_eq!(sandbox.read("game"), before);
}

#[test]
fn an_override_is_logged_with_its_reason() {
    let sandbox = started();
    sandbox.ok("battle do game umpire set Guards bases=4 because two went for water");
    sandbox.ok("battle do game 'umpire note Rain at noon.\u{1b}[2J'");
    let log = sandbox.ok("battle log game");
    says(&log, &["set Guards bases=4 because two went for water", "Guards loses 2 bases (4 left).", "Rain at noon."]);
    assert!(!log.contains('\u{1b}'));
}

#[test]
fn every_fault_in_a_scenario_is_reported_with_its_line() {
    let sandbox = Sandbox::new();
    let yaml = "ruleset: grand-empire\nturn: 4\nsides:\n  Red:\n    A: {bases: many}\n    B: {bases: 2, grade: gaurds}\n  Blue:\n    a: {ranks: 2}\n";
    sandbox.write("own.yaml", yaml).write("other.yaml", "title: Lost\nruleset: grand-umpire\n");
    let faults = [
        "own.yaml:2:",
        "`turns`",
        "own.yaml:5:",
        "own.yaml:6:",
        "`guards`",
        "own.yaml:8:",
        "used twice",
        "`bases` is missing",
    ];
    sandbox.fails("battle new own.yaml game", &faults);
    sandbox.fails("battle new other.yaml game", &["other.yaml:2:", "did you mean `grand-empire`?"]);
    sandbox.fails("battle new albuhera game", &["did you mean `albuera`?"]);
    assert!(!sandbox.path("game").exists());
}

#[test]
fn play_saves_each_order_and_survives_slips() {
    let sandbox = started();
    let typed = "help\norders 1st guards range=1\nodds 1\n1\n6 2\nwhy\nfier\n99\nhint\nset Guards cover=light\nundo\nlog\nquit\nend\n";
    let run = sandbox.run_typing("battle play game --ask", typed.replace("6 2\n", "6\n2\n").as_str());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    says(
        &run.stdout,
        &[
            "fire UNIT at TARGET",
            "kills inflicted",
            "mean",
            "Guards loses 1 base (5 left)",
            "reasonable",
            "Taken back: set",
        ],
    );
    says(&run.stderr, &["did you mean `fire`?", "no order has the number 99"]);
    assert_eq!(sandbox.json("battle log game")["orders"].as_array().unwrap().len(), 1);
}

#[test]
fn the_bot_answers_and_undo_takes_its_answer_back_too() {
    let sandbox = started();
    let before = sandbox.json("battle show game");
    let run = sandbox.run_typing("battle play game --bot british", "end\nundo\n");
    says(&run.stdout, &["Guards", "Turn 2", "Taken back: end"]);
    assert_eq!(sandbox.json("battle show game"), before);
    let run = sandbox.run_typing("battle play game --bot 2", &"end\n".repeat(12));
    says(&run.stdout, &["Victory for British", "Luck"]);
    sandbox.fails("battle play game --bot Brittish", &["did you mean `British`?"]);
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let line = "battle forecast windmill --games 24 --bots random,general --seed 5";
    let forecast = sandbox.json(&format!("{line} --threads 1"));
    assert_eq!(sandbox.json(&format!("{line} --threads 5")), forecast);
    let [first, second, draws] =
        [&forecast["wins"][0], &forecast["wins"][1], &forecast["draws"]].map(|it| it.as_u64().unwrap());
    assert!(first + second + draws == 24 && second > first, "{forecast}");
    sandbox.fails("battle forecast windmill --games 0", &["1 to"]);
}

#[test]
fn a_forecast_shows_what_a_house_rule_does() {
    let sandbox = Sandbox::new();
    let duel = "ruleset: grand-empire\nturns: 3\nsides:\n  Foot: {Line: {bases: 9}}\n  Guns: {Battery: {arm: artillery, bases: 4}}\n";
    sandbox.write("duel.yaml", duel);
    sandbox.write("blanks.house.rhai", r#"amend("grand-empire/musketry").after("table", |shot| { shot.kills = 0; });"#);
    let line = "battle forecast duel.yaml --games 20 --bots general,general --seed 1";
    let (plain, housed) = (sandbox.json(line), sandbox.json(&format!("{line} --house blanks.house.rhai")));
    assert_eq!(housed["baseline"]["wins"], plain["wins"]);
    assert!(plain["wins"][0] != 0 && housed["wins"][0] == 0, "foot that fire blanks cannot win: {housed}");
    says(
        &sandbox.ok(&format!("{line} --house blanks.house.rhai")),
        &["before", "after", "favours Guns", "by more than chance"],
    );
}
