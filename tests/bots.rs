//! The bots that search, their hints, and the general's way of marching.

mod support;

use linstock_battle::{Battle, Bot, Driver, Player, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use serde_json::json;
use support::{Sandbox, says};

fn battle(scenario: &str, house: &str, seed: u64) -> Battle {
    let mut terms = Terms::default();
    terms.amendments.houses.extend((!house.is_empty()).then(|| Source::new("club.house.rhai", house)));
    let source = battles::bundled_scenario(scenario).unwrap_or_else(|_| Source::new("test.yaml", scenario));
    Catalogue::new().new_battle(&source, terms, seed).unwrap()
}

/// The orders that a bot gives for the side to act, until the other must.
fn turn_of(bot: Bot, battle: &mut Battle) -> Vec<String> {
    let (side, first) = (battle.to_act(), battle.journal().len());
    battle.play_on(|it| (Some(it) == side).then_some(bot), &mut Player::new(battle.book())).unwrap();
    battle.journal()[first..].iter().map(|entry| entry.order.clone()).collect()
}

fn field(terms: &str, red: &str, blue: &str) -> String {
    let map = "  . . . . .\n".repeat(7);
    let sides = format!("sides:\n  - {{name: Red, units: [{red}]}}\n  - {{name: Blue, units: [{blue}]}}");
    format!("ruleset: pike-and-shot\nown_sizes: A test\nfirst: Red\n{terms}\nmap: |\n{map}{sides}\n")
}

#[test]
fn a_column_marches_straight_at_its_objective() {
    for (bot, seed) in [(Bot::General, 1), (Bot::General, 2), (Bot::Marshal, 1), (Bot::Marshal, 2)] {
        let (mut battle, mut way) = (battle(include_str!("cases/battles/drift.yaml"), "", seed), Vec::new());
        for _ in 0..3 {
            turn_of(bot, &mut battle);
            way.push(battle.units()[0]["at"].clone());
            battle.order("done").unwrap();
        }
        assert_eq!(way, ["E12", "E10", "E8"], "{bot}");
    }
}

#[test]
fn the_general_comes_to_grips_with_an_enemy_that_waits_and_is_not_caught_on_the_march() {
    let line = |side: &str, row, guns| {
        ["B", "C", "D"]
            .map(|it| format!("{{name: {side} {it}, men: 1600, light_guns: {guns}, at: {it}{row}}}"))
            .join(", ")
    };
    let mut battle = battle(&field("turns: 24", &line("Red", 7, 0), &line("Blue", 1, 6)), "", 2);
    let mut player = Player::new(battle.book());
    while battle.luck().is_empty() {
        assert!(battle.turn() <= 6, "{}", battle.story());
        let is_ours = battle.to_act() == battle.side("Red").ok() || battle.phase() != "movement";
        let order = if is_ours { battle.suggest(Bot::General, &mut player).unwrap() } else { "end".to_owned() };
        battle.order(&order).unwrap();
    }
    let in_range = |unit: &&serde_json::Value| unit["side"] == "Red" && unit["row"].as_i64() <= Some(3);
    let stances: Vec<_> = battle.units().iter().filter(in_range).map(|unit| unit["stance"].clone()).collect();
    assert!(!stances.is_empty() && !stances.contains(&json!("marching")), "{}", battle.story());
}

#[test]
fn marshal_closes_a_trap_with_two_units_where_neither_gains_by_moving_alone() {
    let scenario = "ruleset: regiment\nboard: {columns: 7, rows: 7}\nsides:
  - {name: Red, staff: [{name: Chief, leadership: 2, experience: 2, tactics: 2}], units: [
      {name: Anvil, men: 2000, quality: elite, at: D6}, {name: Hammer, arm: cavalry, men: 200, at: B2}]}
  - {name: Blue, staff: [Chief], units: [{name: Prey, men: 900, quality: militia, at: D4}]}";
    let caught = (1..=6).filter(|seed| {
        let mut battle = battle(scenario, "", *seed);
        turn_of(Bot::Marshal, &mut battle);
        battle.units()[2]["state"] == "removed"
    });
    assert!(caught.count() >= 4);
}

#[test]
fn marshal_takes_the_objective_that_wins_in_the_last_turn() {
    let terms = "turns: 1\nobjectives: [{name: Ford, at: A4, held_by: Blue}]";
    let mut battle = battle(&field(terms, "{name: Foot, men: 900, at: A6}", "{name: Far, men: 900, at: E1}"), "", 1);
    let mut driver = Driver::new(self::battle(battle.scenario().source.text(), "", 1));
    assert_eq!(driver.hint().unwrap().reasons.iter().filter(|it| *it == "It takes the objective Ford.").count(), 1);
    assert_eq!(turn_of(Bot::Sentry, &mut self::battle(battle.scenario().source.text(), "", 1)), ["end"]);
    turn_of(Bot::Marshal, &mut battle);
    battle.order("end").unwrap();
    assert_eq!(battle.result().unwrap().winner, battle.side("Red").ok());
}

#[test]
fn marshal_declines_a_bad_attack_even_where_the_battles_dice_would_win_it() {
    let weak = "{name: Weak, troops: horse, men: 400, close_combat: 3, confidence: wavering, at: C4}";
    let scenario = field("", weak, "{name: Strong, troops: horse, men: 400, close_combat: 5, at: C3}");
    let mut would_have_won = 0;
    for seed in 0..30 {
        let mut battle = battle(&scenario, "", seed);
        battle.order("end").unwrap();
        assert_eq!(battle.suggest(Bot::Marshal, &mut Player::new(battle.book())).unwrap(), "end");
        battle.order("attack Weak").unwrap();
        would_have_won += usize::from(battle.units()[1]["square"] != "C3");
    }
    assert!(would_have_won > 0);
}

#[test]
fn marshal_gives_a_new_order_for_what_it_does_to_the_odds_and_none_that_is_refused() {
    // The order declares no gains, so only a search can see its use.
    let house = r#"
        let shoot = amend("pike-and-shot/shoot");
        shoot.input("dug_in", false, "The target has dug in").kept_by("target");
        shoot.before("muskets", |shot| { if shot.dug_in { refuse("it has dug in"); } });
        let dig = amend("pike-and-shot").procedure("dig", "Digging in");
        dig.input("dug_in", false, "It has dug in").kept_by("unit");
        dig.output("done", 0, "It is done");
        dig.step("dig", "It digs", |unit| { unit.dug_in = true; unit.done = 1; });
        dig.order("dig UNIT");"#;
    let (red, blue) = ("{name: Guns, troops: field-guns, at: C5, facing: east}", "{name: Shot, men: 1600, at: C3}");
    let mut battle = battle(&field("", red, blue), house, 1);
    assert_eq!(turn_of(Bot::Marshal, &mut battle)[0], "dig Guns");
    assert!(turn_of(Bot::Marshal, &mut battle).iter().all(|order| !order.starts_with("fire")));
}

#[test]
fn marshal_plays_the_same_game_though_it_is_put_away_after_any_order() {
    for name in ["village-green", "windmill", "brigade-action"] {
        let (mut battle, mut player) = (battle(name, "", 5), None);
        for _ in 0..24 {
            let order = battle.suggest(Bot::Marshal, player.get_or_insert_with(|| Player::new(battle.book()))).unwrap();
            assert_eq!(battle.suggest(Bot::Marshal, &mut Player::new(battle.book())).unwrap(), order, "{name}");
            battle.order(&order).unwrap();
            if battle.result().is_some() {
                break;
            }
        }
    }
}

#[test]
fn a_hint_gives_its_reason_and_the_exact_odds() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "duel.yaml",
        field("", "{name: Foot, men: 1600, at: C5}", "{name: Horse, troops: horse, men: 400, at: C2, facing: north}"),
    );
    sandbox.ok("battle new duel.yaml game --seed 1");
    let advice = sandbox.run_typing("battle play game", "hint\n1\nend\nhint\n").stdout;
    let odds = &sandbox.json("battle odds game fire Foot at Horse")["attacks"][0]["outputs"]["steps_lost"];
    let chance = format!("{:.1}%", 100.0 * (1.0 - odds["outcomes"][0]["p"].as_f64().unwrap()));
    says(&advice, &["move Foot to C4", &format!("Foot can then attack Horse this turn: {chance} to cause losses")]);
    says(&advice, &["fire Foot at Horse", &format!("Foot firing at Horse: {chance} for any steps inflicted by fire")]);
}

#[test]
fn a_program_can_play_one_side_against_a_bot() {
    let sandbox = Sandbox::new();
    sandbox.ok("battle new windmill game --seed 1");
    assert_eq!(sandbox.json("battle auto game --side Allies")["orders_given"], 0);
    sandbox.ok("battle do game done");
    let answer = sandbox.json("battle auto game --side 2");
    let given = answer["orders"].as_array().unwrap();
    assert!(given.len() > 1 && given.iter().all(|order| order["side"] == "Allies"), "{answer}");
    assert_eq!(
        (&answer["orders_given"], &answer["to_act"], &answer["turn"]),
        (&json!(given.len()), &json!("French"), &json!(2))
    );
    sandbox.fails("battle auto game --side Alies", &["Allies"]);
    sandbox.fails("battle auto game --bots marshall", &["marshal"]);
}
