//! After a battle: its report, and its survivors. Also the scene and the offers that reports and pages are made from.

mod support;

use std::fs;
use std::path::Path;

use linstock_battle::action::Status;
use linstock_battle::{Battle, Bot, Player, Terms};
use linstock_catalogue::{Catalogue, battles};
use serde_json::{Value as Json, json};
use support::{Sandbox, says};

const DUEL: &str = "\
ruleset: grand-empire
title: A duel
sides:
  Blue:
    Foot: {bases: 6, grade: guards, brigade: Left}
    Picket: {bases: 1, brigade: Left, cover: light}
    Guns: {arm: artillery, bases: 2}
  Red:
    Line: {bases: 6, brigade: Right}
    Militia: {bases: 3, brigade: Right}
";

fn started(scenario: &str, options: &str, orders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.yaml", scenario).ok(&format!("battle new s.yaml b.battle --seed 1 {options}"));
    orders.iter().for_each(|order| drop(sandbox.ok(&format!("battle do b.battle {order}"))));
    sandbox
}

/// Every bundled scenario after some turns of play by chance.
fn fought(orders: usize, mut each_position: impl FnMut(&Battle)) -> Vec<Battle> {
    let fight = |bundled: battles::Bundled| {
        let mut battle = Catalogue::new().new_battle(&bundled.source, Terms::default(), 3).unwrap();
        let mut player = Player::new(battle.book());
        for order in 0..orders {
            let Ok(words) = battle.suggest([Bot::Random, Bot::General][order % 2], &mut player) else { break };
            each_position(&battle);
            battle.order(&words).unwrap();
        }
        battle
    };
    battles::scenarios().unwrap().into_iter().map(fight).collect()
}

/// The text of a page, which must be well formed and hold nothing that runs or fetches.
fn text_of(page: &str) -> String {
    let body = &page[page.find("<article").unwrap()..page.find("</body>").unwrap()];
    let body = body.replace(r#"<input type="checkbox">"#, "");
    let document = roxmltree::Document::parse(&body).unwrap();
    let ours = "article section h1 h2 h3 p ul li table thead tbody tr th td figure figcaption label span \
                svg title desc g rect path circle text polyline";
    for node in document.descendants().filter(roxmltree::Node::is_element) {
        assert!(ours.split(' ').any(|tag| tag == node.tag_name().name()), "{node:?}");
        assert!(
            node.attributes().all(|it| !it.name().starts_with("on") && !["href", "src", "id"].contains(&it.name()))
        );
    }
    document.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect()
}

#[test]
fn a_rosters_report_has_the_story_without_the_bookkeeping() {
    let orders = [
        "set Line cover=light",
        "set Line cover=none",
        "fire Foot at Line range=1 --dice 4,4",
        "umpire remove Picket because it ran away",
        "umpire note Rain",
    ];
    let sandbox = started(DUEL, "", &orders);
    let report = sandbox.json("battle report b.battle");
    let left = &sandbox.json("battle show b.battle")["units"][3]["bases"];
    assert_eq!(left, 5);
    let story = [
        "Foot fires on Line. Line loses 1 base.",
        "The umpire steps in, because it ran away. Picket loses 1 base and is out of the battle.",
        "The umpire notes: Rain.",
    ];
    assert_eq!(report["turns"][1]["story"], json!(story));
    assert_eq!([&report["turns"][0]["strengths"], &report["turns"][1]["strengths"]], [&json!([9, 9]), &json!([8, 8])]);
    let lines = [
        "| **Blue** | **9** | **1** | **8** |",
        "| *Left* | *7* | *1* | *6* |",
        "| Picket | 1 | 1 | 0 | lost |",
        "| *Right* | *9* | *1* | *8* |",
        "still being fought",
        "Dice were typed in for 1 of 1 roll.",
    ];
    says(&sandbox.ok("battle report b.battle --markdown -"), &lines);
}

#[test]
fn every_save_of_an_earlier_release_reports_and_gives_its_survivors() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    let saves = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in saves.filter(|path| path.extension().is_some_and(|it| it == "battle")) {
        let sandbox = Sandbox::new();
        sandbox.write("b.battle", fs::read(&path).unwrap());
        for is_finished in [false, true] {
            let (report, position) = (sandbox.json("battle report b.battle"), sandbox.json("battle show b.battle"));
            let text = text_of(&sandbox.ok("battle report b.battle --html -"));
            let units = position["units"].as_array().unwrap();
            says(&text, &units.iter().map(|unit| unit["name"].as_str().unwrap()).collect::<Vec<_>>());
            assert!(!is_finished || text.contains(position["result"]["why"].as_str().unwrap()));
            let story: String = report["turns"].as_array().unwrap().iter().map(|it| it["story"].to_string()).collect();
            for bookkeeping in ["→", "=", "Dice", "(A)", "`", "is ordered"] {
                assert!(!story.contains(bookkeeping), "{bookkeeping} in {}: {story}", path.display());
            }
            let survivors = sandbox.run("battle scenario b.battle");
            assert!(survivors.status == Some(0) && !survivors.stderr.contains("mend this"), "{survivors:?}");
            sandbox.run("battle auto b.battle --bots random,general");
        }
    }
}

#[test]
fn a_report_agrees_with_its_battle_and_survivors_with_their_report() {
    for battle in fought(150, |_| ()) {
        let (account, muster, title) = (battle.account().unwrap(), battle.muster(), &battle.scenario().title);
        let strength = |side: &str| muster.iter().filter(|it| it.side_name == side).map(|it| it.strength).sum::<i64>();
        assert_eq!(account.turns.last().unwrap().strengths, battle.sides().map(strength), "{title}");
        assert!(account.turns.iter().zip(0..).all(|(turn, number)| turn.number == number), "{title}");
        let maps = account.html().matches(r#"<figure class="map">"#).count();
        assert_eq!(maps, if battle.scene().board.is_some() { account.turns.len() } else { 0 }, "{title}");
        for counter in account.turns[0].scene.iter().flat_map(|scene| &scene.counters) {
            assert_eq!(counter.at.is_some(), counter.unit.status == Status::Fighting, "{title}: {}", counter.unit.name);
        }

        let survivors = battle.survivors(battles::game_for(battle.book())).unwrap();
        let next = Catalogue::new().new_battle(&survivors, Terms::default(), 1).unwrap();
        let line =
            |it: &linstock_battle::action::UnitSummary| (it.name.clone(), it.side, it.brigade.clone(), it.strength);
        let mut left: Vec<_> = muster.iter().filter(|it| it.status != Status::Lost).map(line).collect();
        let mut mustered: Vec<_> =
            next.muster().iter().filter(|it| !it.name.starts_with("Replacements")).map(line).collect();
        left.sort();
        mustered.sort();
        assert_eq!(mustered, left, "{title}");
        let (before, after) = (battle.units(), next.units());
        for (unit, then) in
            after.iter().filter_map(|it| Some((it, before.iter().find(|then| then["name"] == it["name"])?)))
        {
            for key in ["commander", "confidence", "light_guns", "ammunition", "guns", "quality", "grade", "kills"] {
                assert_eq!(unit[key], then[key], "{title}: the {key} of {}", unit["name"]);
            }
        }
    }
}

#[test]
fn reinforcements_objectives_and_the_umpires_units_are_told_and_carried_over() {
    let terms = "objectives: [{name: Mill, points: 2}]\nbrigades: [{name: Right, breaks-at: 30}]\nbreaks-at: 100\n";
    let scenario = DUEL.replace("bases: 2}", "bases: 2, arrives: 2}") + "    Late: {bases: 4, arrives: 9}\n" + terms;
    let orders = ["take Mill", "end", "end", "umpire add Fresh to Red bases=5 grade=guards", "umpire remove Militia"];
    let sandbox = started(&scenario, "", &orders);
    let markdown = sandbox.ok("battle report b.battle");
    let (first, second) = markdown.split_once("### Turn 2").unwrap();
    says(first, &["- Mill, 2 points: held by Blue.", "- Mill falls to Blue"]);
    says(second, &["Guns arrive", "Fresh joined Red", "Right (Red) broke", "| *Right* | *9* | *9* | *0* | *broken* |"]);
    says(second, &["| Late | 4 | – | 4 | has not arrived |", "| Fresh | 5 | – | 5 |"]);
    says(&sandbox.ok("battle show b.battle --svg -"), &["arrives in turn 9", "Mill, 2 points: held by Blue"]);
    let next = sandbox.ok("battle scenario b.battle");
    says(&next, &["left out: Line, Militia.", "Late: {bases: 4}", "Fresh: {bases: 5, grade: guards}"]);

    for (name, side, keys) in
        [("village-green", "Parliament", "troops=horse men=600 pistols"), ("windmill", "Allies", "guns=4")]
    {
        sandbox.ok(&format!("battle new {name} {name}.battle --seed 1"));
        sandbox.ok(&format!("battle do {name}.battle umpire add Fresh to {side} {keys}"));
        sandbox.ok(&format!("battle scenario {name}.battle -o {name}.yaml"));
        let fresh =
            |position: Json| position["units"].as_array().unwrap().iter().find(|it| it["name"] == "Fresh").cloned();
        let then = fresh(sandbox.json(&format!("battle show {name}.battle"))).unwrap();
        let now = fresh(sandbox.json(&format!("battle new {name}.yaml next-{name}.battle"))).unwrap();
        for key in ["side", "troops", "close_combat", "arm", "guns", "men"] {
            assert_eq!(now[key], then[key], "{name}: {key}");
        }
    }
}

#[test]
fn users_text_stays_text() {
    const NAME: &str = "<b>&*_| [x](y) `z`";
    let side = |side: &str, name: &str, at: &str| {
        format!(
            "  - {{name: '{side}', staff: [Chief], units: [{{name: '{name}', men: 900, at: {at}, brigade: '# <i>'}}]}}\n"
        )
    };
    let scenario = format!(
        "ruleset: regiment\ntitle: '</title><script>x'\nabout: '1. http://x.example'\nboard: {{columns: 3, rows: 3}}\n\
         objectives: [{{name: '<u>', at: C3}}]\nsides:\n{}{}",
        side("<em>", NAME, "A2"),
        side("- Red", "Foe", "A1"),
    );
    let sandbox = started(&scenario, "", &["'umpire note <img src=x> {{ a }}'", "done", "fire 1 at Foe"]);
    let text = text_of(&sandbox.ok("battle report b.battle --html -"));
    says(&text, &[&format!("{NAME} fires on Foe"), "</title><script>x", "<img src=x>", "# <i>", "<u> at C3", "<em>"]);
    assert!(!sandbox.ok("battle report b.battle --html -").contains("<script"));

    let markdown = sandbox.ok("battle report b.battle --markdown - --pictures 'my maps'");
    assert!(!markdown.contains('<'), "{markdown}");
    let name = r"&lt;b&gt;&amp;\*\_\| \[x\](y) \`z\`";
    says(&markdown, &[name, r"1\. http\://x.example", r"- \- Red lost", r"\{\{ a \}\}", "(my%20maps/turn-1.svg)"]);
    roxmltree::Document::parse(&sandbox.read("my maps/turn-1.svg")).unwrap();

    sandbox.ok("battle scenario b.battle -o next.yaml");
    let next = sandbox.json("battle new next.yaml next.battle");
    assert_eq!([&next["units"][0]["name"], &next["units"][0]["brigade"], &next["sides"][1]], [NAME, "# <i>", "- Red"]);
}

#[test]
fn a_report_replaces_a_report_and_never_a_save() {
    let sandbox = started(DUEL, "", &[]);
    let save = sandbox.write("old.html", "old").read("b.battle");
    sandbox.fails("battle report b.battle --html b.battle", &["would overwrite the saved battle"]);
    sandbox.fails("battle report b.battle --html old.html --markdown b.battle", &["would overwrite"]);
    sandbox.fails("battle report b.battle --html old.html --markdown old.html", &["the same file"]);
    sandbox.write("army.csv", "Unit,Bases").fails("battle report b.battle --markdown army.csv", &["would overwrite"]);
    sandbox.fails("battle scenario b.battle -o b.battle", &["exists already"]);
    assert_eq!([sandbox.read("b.battle"), sandbox.read("old.html")], [save, "old".to_owned()]);
    sandbox.ok("battle report b.battle --html old.html");
    says(&sandbox.read("old.html"), &["<h1>A duel</h1>", "No attack has been rolled."]);
}

#[test]
fn survivors_keep_what_lasts_and_name_what_is_gone() {
    let house = r#"amend("grand-empire/musketry").input("mist", false, "Mist").kept_by("battle");"#;
    let sandbox = Sandbox::new();
    sandbox.write("s.yaml", DUEL).write("mist.house.rhai", house);
    let rules = "--house ammunition --house mist.house.rhai --ruling one-and-four=reasonable";
    sandbox.ok(&format!("battle new s.yaml outpost {rules}"));
    for order in ["fire Foot at Line range=1 --dice 4,4", "set battle mist=yes", "umpire remove Militia"] {
        sandbox.ok(&format!("battle do outpost {order}"));
    }
    says(&sandbox.ok("battle scenario outpost"), &["ruleset: minimal-chance"]);
    sandbox.ok("battle scenario ./outpost -o next.yaml");
    let lines = [
        "# Lost by Red, and left out: Militia.",
        "house rule ammunition, house rule mist, ruling one-and-four=reasonable",
        "Foot: {bases: 6, grade: guards, ammunition: 3, brigade: Left}",
        "Picket: {bases: 1, brigade: Left}",
    ];
    says(&sandbox.read("next.yaml"), &lines);
    let next = sandbox.json(&format!("battle new next.yaml next.battle {rules}"));
    assert_eq!((&next["battle"], next["units"].as_array().unwrap().len()), (&json!({"mist": true}), 4));
}

#[test]
fn survivors_keep_a_scenarios_own_roster_and_a_side_with_none_has_a_stand_in() {
    let roster = include_str!("../rules/minimal-chance/roster.yaml").lines().map(|line| format!("  {line}\n"));
    let sides = "sides: {Blue: {Foot: {figures: 9}}, Red: {Foe: {figures: 5, elite: yes}}}";
    let scenario = format!("ruleset: minimal-chance\n{sides}\nroster:\n{}", roster.collect::<String>());
    let sandbox = started(&scenario.replace("order: march", "order: hurry"), "", &["umpire remove Foe"]);
    says(&sandbox.run("battle scenario b.battle -o next.yaml").stderr, &["Red has no survivors"]);
    let next = sandbox.json("battle new next.yaml next.battle");
    assert_eq!((&next["units"][1]["name"], &next["units"][1]["figures"]), (&json!("Replacements 2"), &json!(5)));
    sandbox.ok("battle do next.battle hurry Foot");
}

#[test]
fn offers_and_scenes_agree_with_the_orders_and_the_units() {
    fought(40, |battle| {
        let (offers, scene) = (battle.offers(), battle.scene());
        assert!(offers.iter().map(|offer| &offer.words).eq(&battle.orders()));
        for offer in &offers {
            let counter = scene.counters.iter().find(|it| Some(&it.unit.name) == offer.unit.as_ref());
            let is_for_a_unit = counter.is_some_and(|it| Some(it.unit.side) == battle.to_act());
            assert!(is_for_a_unit || ["end", "done", "take"].contains(&&*offer.verb), "{offer:?}");
            let is_a_move = ["move", "deploy"].contains(&&*offer.verb) && scene.board.is_some();
            assert!(!is_a_move || offer.words.contains(&format!(" {}", offer.square.unwrap())), "{offer:?}");
            assert!(!["fire", "attack", "charge"].contains(&&*offer.verb) || offer.target.is_some(), "{offer:?}");
        }
        for (counter, unit) in scene.counters.iter().zip(battle.units()) {
            assert_eq!(&json!(counter.at), unit.get("square").or(unit.get("at")).unwrap_or(&Json::Null));
        }
    });
}

#[test]
fn orders_come_as_data_with_a_house_rules_own() {
    let sandbox = started(DUEL, "--house ammunition", &[]);
    let offer = |words: &str| sandbox.json(&format!("battle orders b.battle {words}"))["offers"].take();
    let fire = json!({
        "words": "fire Foot at Militia range=2", "verb": "fire", "unit": "Foot", "target": "Militia",
        "square": null, "facing": null, "inputs": {"range": "2"},
    });
    assert_eq!(offer("fire Foot Militia range=2"), json!([fire]));
    assert_eq!([&offer("resupply Guns")[0]["verb"], &offer("resupply Guns")[0]["unit"]], ["resupply", "Guns"]);
}
