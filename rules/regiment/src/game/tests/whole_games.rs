//! Bots play the bundled scenarios from end to end.

use linstock_battle::Bot::{General, Random};
use linstock_battle::testing::{contest, played, plays_soundly};

use super::*;
use crate::GAME;

fn bundled(name: &str) -> Source {
    GAME.scenarios().find(|(bundled, _)| *bundled == name).unwrap().1
}

#[test]
fn play_is_sound_under_the_basic_and_the_advanced_rule() {
    for book in [book(), book().with_reading("trapped", "immobile").unwrap()] {
        for (name, games) in [("windmill", 6), ("albuera", 2)] {
            for (seed, bots) in (0..games).zip([[Random, Random], [General, Random], [General, General]].iter().cycle())
            {
                plays_soundly::<Regiment>(&GAME, &bundled(name), &book, *bots, seed);
            }
        }
    }
}

#[test]
fn random_play_ends_by_the_last_turn_and_either_side_can_win() {
    for (name, scenario) in GAME.scenarios() {
        let last_turn: u64 =
            scenario.text().lines().find_map(|line| line.strip_prefix("turns: ")?.parse().ok()).unwrap();
        let forecast = contest(&GAME, &scenario, &book(), [Random, Random], 100);
        assert!((200..=100 * last_turn).contains(&forecast.turns), "{name}: {forecast:?}");
        assert!(forecast.wins.iter().all(|wins| *wins > 0), "{name}: {forecast:?}");
    }
}

#[test]
fn the_general_beats_random_from_either_side_and_decides_against_itself() {
    let games = |bots| contest(&GAME, &bundled("albuera"), &book(), bots, 10);
    assert!(games([General, Random]).wins[0] >= 9);
    assert!(games([Random, General]).wins[1] >= 9);
    assert!(games([General, General]).draws <= 1);
}

#[test]
fn a_playthrough() {
    let battle = played(&GAME, &bundled("windmill"), &book(), [General, General], 1);
    insta::assert_snapshot!(format!("{}\n{}", battle.story(), battle.board()));
}
