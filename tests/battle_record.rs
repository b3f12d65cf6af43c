//! A battle's record: typed dice, undo and redo, `why`, recaps and standing orders.

mod support;

use std::fs;
use std::path::Path;

use linstock_battle::{Bot, Driver, Player, Save, Side, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use linstock_engine::SeededDice;
use serde_json::json;
use support::{Sandbox, says};

const VOLLEY: &str = "battle do game fire 1st Line at Guards range=1";
const SALVO: &str = "battle do game fire Foot Battery at Highlanders range=3";

fn started(scenario: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("battle new {scenario} game --seed 7"));
    sandbox
}

fn driver(scenario: &str, seed: u64) -> Driver {
    Driver::new(
        Catalogue::new().new_battle(&battles::bundled_scenario(scenario).unwrap(), Terms::default(), seed).unwrap(),
    )
}

#[test]
fn typed_dice_are_marked_and_seeded_ones_are_not() {
    let sandbox = started("brigade-action");
    sandbox.ok(&format!("{VOLLEY} --dice 6,2"));
    sandbox.ok(SALVO);
    assert_eq!(sandbox.run_typing(&format!("{VOLLEY} --ask"), "6\n2\n").status, Some(0));
    let log = sandbox.json("battle log game");
    assert_eq!([0, 1, 2].map(|at| log["orders"][at]["typed"].clone()), [true, false, true].map(|it| json!(it)));
    says(&sandbox.ok("battle log game"), &["[order 1, typed dice]", "[order 2]", "typed in for 2 of 3 rolls"]);
}

#[test]
fn a_roll_that_is_taken_back_stays_in_the_log_with_its_dice() {
    let sandbox = started("brigade-action");
    let first = sandbox.json(VOLLEY);
    sandbox.ok("battle do game set Guards cover=light");
    sandbox.ok("battle undo game 2");
    assert_eq!(sandbox.json("battle log game")["taken_back"][0]["dice"], first["dice"]);
    sandbox.ok(SALVO);
    assert_ne!(sandbox.json(VOLLEY)["dice"], first["dice"]);
    // Taking back the orders that replaced it hides nothing either.
    sandbox.ok("battle undo game 2");
    sandbox.ok("battle do game end");
    let log = sandbox.json("battle log game");
    let gone: Vec<_> = log["taken_back"].as_array().unwrap().iter().map(|it| it["order"].as_str().unwrap()).collect();
    let volley = r#"fire "1st Line" at Guards range=1"#;
    assert_eq!(gone, [volley, r#"fire "Foot Battery" at Highlanders range=3"#, volley]);
    assert_eq!((&log["taken_back"][0]["dice"], &log["luck"]), (&first["dice"], &json!([])));
    says(
        &sandbox.ok("battle log game"),
        &["Taken back: 1st Line fires on Guards", "3 orders that threw dice were taken back"],
    );
}

#[test]
fn redo_brings_orders_back_as_they_fell() {
    let sandbox = started("brigade-action");
    for line in [&format!("{VOLLEY} --dice 6,2"), "battle do game set Guards cover=light", SALVO] {
        sandbox.ok(line);
    }
    let before = sandbox.read("game");
    sandbox.fails("battle redo game", &["no order to redo"]);
    sandbox.fails("battle undo game 4", &["only 3 orders to take back, not 4"]);
    sandbox.fails("battle undo game 0", &["1 or more"]);
    let undone = sandbox.json("battle undo game 3");
    assert_eq!((undone["orders_undone"].as_array().unwrap().len(), &undone["units"][4]["bases"]), (3, &json!(6)));
    assert_eq!(sandbox.json("battle redo game")["units"][4]["bases"], 5);
    sandbox.fails("battle redo game 3", &["only 2 orders to redo"]);
    sandbox.ok("battle redo game 2");
    assert_eq!(sandbox.read("game"), before);
    sandbox.ok("battle undo game");
    sandbox.ok("battle do game end");
    sandbox.fails("battle redo game", &["no order to redo"]);
}

#[test]
fn why_explains_any_past_roll_as_it_was_first_explained() {
    let sandbox = Sandbox::new();
    sandbox.ok("battle new brigade-action game --seed 7 --house ammunition --house wet-powder");
    sandbox.fails("battle why game", &["nothing has been rolled"]);
    let first = sandbox.json(VOLLEY);
    sandbox.ok("battle do game set Guards cover=heavy");
    let second = sandbox.json(SALVO);
    sandbox.ok("battle do game end");
    assert_eq!(sandbox.json("battle why game 1")["rolls"], first["rolls"]);
    assert_eq!(sandbox.json("battle why game")["rolls"], second["rolls"]);
    says(&sandbox.ok("battle why game 1"), &["Order 1, in turn 1", "1st Line fires on Guards"]);
    sandbox.fails("battle why game 2", &["order 2 rolled nothing"]);
    sandbox.fails("battle why game 5", &["no order 5: the last is 4"]);
}

#[test]
fn why_explains_every_roll_in_the_saves_of_earlier_releases() {
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|it| it == "battle") {
            let save = Save::read(&Source::new("save", &fs::read_to_string(&path).unwrap())).unwrap();
            let battle = Catalogue::new().resume_battle(save).unwrap();
            for (number, entry) in battle.journal().iter().enumerate().filter(|(_, it)| it.rolls().count() > 0) {
                let rolls = battle.why(Some(number)).unwrap().rolls;
                assert!(rolls.iter().all(Option::is_some), "{}: {}", path.display(), entry.order);
            }
        }
    }
}

#[test]
fn why_does_not_explain_a_roll_by_rules_that_now_give_another_result() {
    let mut driver = driver("brigade-action", 1);
    let mut typed = linstock_engine::TypedDice::new([6, 6]);
    for order in ["umpire set Guards kills=6", "end"] {
        driver.give(order, None).unwrap();
    }
    driver.give("end", Some(&mut typed)).unwrap();
    let harsh = Source::new("recovery.yaml", "table: recovery\ncells: {1-6: gone}\n");
    let corrected = driver.battle().book().clone().with_table(&harsh).unwrap();
    let save = Save::read(&Source::new("game", driver.save())).unwrap();
    let later = save.resume(battles::game_of("grand-empire"), &corrected).unwrap();
    assert!(driver.battle().why(None).unwrap().rolls[0].is_some() && later.why(None).unwrap().rolls[0].is_none());
}

#[test]
fn a_recap_tells_what_happened_since_a_sides_last_order() {
    let sandbox = started("brigade-action");
    let theirs = "battle do game fire Guards at 2nd Line range=1";
    for line in [
        VOLLEY,
        "battle do game end",
        theirs,
        "battle undo game",
        "battle do game fire Rifles at 9th Light",
        "battle do game end",
    ] {
        sandbox.ok(line);
    }
    let recap = sandbox.json("battle recap game");
    assert_eq!(
        (&recap["side"], &recap["since"], &recap["orders"][0]["number"]),
        (&json!("French"), &json!(2), &json!(3))
    );
    for told in [sandbox.ok("battle recap game"), sandbox.run_typing("battle play game", "").stdout] {
        says(&told, &["Since the last order from French", "Taken back: Guards fires", "Rifles fires on 9th Light"]);
        assert!(!told.contains("1st Line fires"), "{told}");
    }
    says(&sandbox.ok("battle recap game --side british"), &["Nothing has happened"]);
}

/// How often the battle passes from one player to the other, with the general choosing for both.
fn changes_of_hand(driver: &mut Driver) -> usize {
    let (mut changes, mut holder, mut player) = (0, None, Player::new(driver.battle().book()));
    while let Some(side) = driver.battle().to_act().filter(|_| driver.battle().turn() <= 5) {
        changes += usize::from(holder.replace(side).is_some_and(|last| last != side));
        let order = driver.battle().suggest(Bot::General, &mut player).unwrap();
        driver.give(&order, None).and_then(|_| driver.play_on()).unwrap();
    }
    changes
}

#[test]
fn with_standing_orders_a_battle_changes_hands_twice_a_turn() {
    for seed in 1..=4 {
        let (mut asked, mut standing) = (driver("village-green", seed), driver("village-green", seed));
        for side in ["Royalists", "Parliament"] {
            standing.give(&format!("standing for {side} best deployment=best"), None).unwrap();
        }
        standing.play_on().unwrap();
        let [asked, changes] = [&mut asked, &mut standing].map(changes_of_hand);
        assert!(changes < 2 * standing.battle().turn().min(5) as usize && asked > 2 * changes, "{asked} to {changes}");
    }
}

#[test]
fn standing_orders_fire_or_hold_and_are_saved_logged_and_undone() {
    let duel = "
        ruleset: pike-and-shot
        first: Red
        map: |
          . . .
          . . .
          . . .
          . . .
        sides:
          - {name: Red, commander: Colonel, units: [{name: Redcoats, men: 900, at: B3, stance: shooting}]}
          - {name: Blue, commander: Major, units: [{name: Bluecoats, men: 900, at: B2, stance: defensive}]}";
    for (policy, rolls) in [("always", 1), ("never", 0)] {
        let sandbox = Sandbox::new();
        sandbox.write("duel.yaml", duel).ok("battle new duel.yaml game --seed 1");
        sandbox.ok(&format!("battle do game standing for Blue defensive fire {policy}"));
        let before = sandbox.json("battle show game");
        assert_eq!(before["standing_orders"], json!([{}, {"defensive-fire": policy}]));
        let after = sandbox.json("battle do game end");
        assert_eq!((&after["to_act"], &after["phase"]), (&json!("Red"), &json!("combat")), "{policy}");
        assert_eq!(
            (&after["followed"][0]["side"], &after["followed"][0]["by_standing_order"]),
            (&json!("Blue"), &json!(true))
        );
        assert_eq!(sandbox.ok("battle log game").matches("by standing order]").count(), rolls);
        assert_eq!(sandbox.json("battle undo game")["undone"], "end");
        assert_eq!(sandbox.json("battle show game"), before);
        sandbox.ok("battle do game standing for Blue ask");
        assert_eq!(sandbox.json("battle do game end")["phase"], "defensive fire");
    }
    let sandbox = started("village-green");
    sandbox.fails("battle do game standing deployment=never", &["deployment", "unknown standing order `never`"]);
    sandbox.fails("battle do game standing", &["defensive-fire=best"]);
}

#[test]
fn the_drivers_save_is_the_battles_after_any_orders_undos_and_redos() {
    for (seed, scenario) in (0..).zip(["brigade-action", "windmill", "village-green"]) {
        let (mut driver, mut dice) = (driver(scenario, seed), SeededDice::new(seed));
        driver.seat([None, Some(Bot::General).filter(|_| seed == 1)]);
        let (mut thrown, mut player) = (0, Player::new(driver.battle().book()));
        for _ in 0..150 {
            let orders = 1 + dice.below(3) as usize;
            let given = driver.battle().journal().len();
            match (dice.below(8), driver.battle().to_act()) {
                (0, _) | (_, None) => drop(driver.undo(orders)),
                (1, _) => drop(driver.redo(orders)),
                (_, Some(side)) => {
                    let bot = if side == Side::First { Bot::General } else { Bot::Random };
                    let order = driver.battle().suggest(bot, &mut player).unwrap();
                    driver.give(&order, None).and_then(|_| driver.play_on()).unwrap();
                    thrown += driver.battle().journal()[given..].iter().filter(|it| !it.faces().is_empty()).count();
                }
            }
            let text = driver.save().to_owned();
            assert_eq!(text, driver.battle().save());
            let stand = driver.battle().journal()[1..].iter().filter(|entry| !entry.faces().is_empty()).count();
            assert_eq!(stand + driver.battle().taken_back().count(), thrown, "no roll is ever lost");
        }
        let reopened =
            Catalogue::new().resume_battle(Save::read(&Source::new("game", driver.save())).unwrap()).unwrap();
        assert_eq!((reopened.save(), reopened.units()), (driver.battle().save(), driver.battle().units()));
        assert!(reopened.taken_back().count() > 0);
    }
}

#[test]
fn tab_finishes_verbs_names_fields_and_choices() {
    let words = driver("brigade-action", 1).battle().vocabulary().with_commands(["show"]);
    let finished = |line: &str| {
        let (start, endings) = words.complete(line);
        endings.iter().map(|ending| format!("{}{ending}", &line[..start])).collect::<Vec<_>>()
    };
    for (line, whole) in [
        ("sh", "show "),
        ("umpire rem", "umpire remove "),
        ("fire 1s", "fire \"1st Line\" "),
        ("fire \"1st L", "fire \"1st Line\" "),
        ("fire royal a", "fire \"Royal Artillery\" "),
        ("fire \"1st Line\" at gu", "fire \"1st Line\" at Guards "),
        ("fire 1st Line at Guards rang", "fire 1st Line at Guards range="),
        ("set Guards cover=he", "set Guards cover=heavy "),
        ("set Guards squ", "set Guards square "),
    ] {
        assert_eq!(finished(line), [whole]);
    }
    assert_eq!(finished("fi"), ["fire ", "firefight "]);
    assert!(finished("fire ").len() >= 8 && finished("fire é").is_empty());
}
