//! Whole battles between bots.

use linstock_battle::testing::{contest, played, plays_soundly};
use linstock_battle::{Battle, Bot, Player};
use linstock_core::Source;

use super::*;
use crate::GAME;

fn bundled(name: &str) -> Source {
    GAME.scenarios().find(|(known, _)| *known == name).unwrap().1
}

fn general_orders(table: &mut Table) -> String {
    let order = table.battle().suggest(Bot::General, &mut Player::new(&book())).unwrap();
    table.battle().order(&order).unwrap();
    order
}

#[test]
fn random_play_of_every_scenario_is_sound() {
    for (name, scenario) in GAME.scenarios() {
        let last_turn: u64 =
            scenario.text().lines().find_map(|line| line.strip_prefix("turns: ")?.parse().ok()).unwrap();
        let brief = Source::new(scenario.name(), &scenario.text().replace(&format!("turns: {last_turn}"), "turns: 6"));
        plays_soundly::<Position>(&GAME, &brief, &book(), [Bot::Random; 2], 1);
        // Random orders break no army in six turns, so each game must be stopped by its last turn.
        assert_eq!(contest(&GAME, &brief, &book(), [Bot::Random; 2], 5).turns, 5 * 6, "{name}");
        let whole = contest(&GAME, &scenario, &book(), [Bot::Random; 2], 5);
        assert!(whole.turns > 5 * 6, "{name}: {whole:?}");
    }
}

#[test]
fn a_small_battle_is_sound_whoever_plays() {
    for (seed, bots) in
        [[Bot::General; 2], [Bot::Random, Bot::General], [Bot::Random; 2]].repeat(3).into_iter().enumerate()
    {
        plays_soundly::<Position>(&GAME, &bundled("village-green"), &book(), bots, seed as u64);
    }
}

#[test]
fn the_general_beats_random_from_either_side_and_generals_reach_a_result() {
    let play = |bots| contest(&GAME, &bundled("edgehill"), &book(), bots, 5);
    assert_eq!(play([Bot::General, Bot::Random]).wins, [5, 0]);
    assert_eq!(play([Bot::Random, Bot::General]).wins, [0, 5]);
    assert_eq!(play([Bot::General; 2]).draws, 0);
}

#[test]
fn the_general_strikes_a_flank_before_a_front() {
    let mut table =
        table("..../..../....", "", &["Own B2 troops: horse, men: 500"], &["Front B1 men: 900", "Flank C2 men: 900"]);
    assert_eq!(general_orders(&mut table), "turn Own to east");
}

#[test]
fn the_general_gives_up_a_good_shot_to_guard_its_flank() {
    for (at, ends) in [("D3", "B3 east steady"), ("G3", "B3 north steady")] {
        let horse = format!("Horse {at} troops: horse, men: 750, facing: west");
        let mut table = table("~.~~~~~/~~~~~~~/~......", "", &["Own B3 men: 900"], &["Mark B1", &horse]);
        while general_orders(&mut table) != "end" {}
        assert_eq!(state(&table, "Own"), ends);
    }
}

#[test]
fn marshal_plays_soundly() {
    plays_soundly::<Position>(&GAME, &bundled("village-green"), &book(), [Bot::Marshal, Bot::EasyMarshal], 1);
}

#[test]
fn a_playthrough() {
    // The yardstick must never change, and this holds it to that.
    let battle = played(&GAME, &bundled("village-green"), &book(), [Bot::OldGeneral; 2], 1);
    snapshot("playthrough", &format!("{}\n{}", battle.story(), battle.board()));
}

#[test]
fn the_opening_board_of_lutzen() {
    snapshot("lutzen", &Battle::new(&GAME, &bundled("lutzen"), &book(), 1).unwrap().board().to_string());
}

#[test]
fn an_action_with_brigades_reserves_and_objectives_is_sound() {
    let head = "turns: 6\nlast-turn: {Red: 5}\nbreaks-at: {Red: 90}\nbrigades-break-at: 30\n\
        brigades: [{name: Rear, arrives: 1 on 4+}]\nobjectives: [{name: Mill, at: C3, points: 2}]\n";
    let red = ["Ant B4 brigade: Van", "Bee C4 brigade: Van", "Cat C5 brigade: Rear", "Dog C5 brigade: Rear", "Gnu -"];
    let blue = ["Elk B2 brigade: Van, arrives: 2", "Fox C2 brigade: Van, arrives: 2", "Hen - arrives: 3"];
    let text = scenario(&[". . . . ."; 7].join("/"), head, &red, &blue).replace("    breaks_at: 5\n", "");
    for (seed, bots) in (0..9).zip([[Bot::Random; 2], [Bot::General, Bot::Random], [Bot::General; 2]].iter().cycle()) {
        plays_soundly::<Position>(&GAME, &Source::new("action.yaml", &text), &book(), *bots, seed);
    }
}
