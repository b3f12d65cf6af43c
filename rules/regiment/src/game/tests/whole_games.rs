//! Bots play the bundled scenarios from end to end.

use linstock_battle::Bot::{EasyMarshal, General, Marshal, OldGeneral, Random};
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

/// Between them these reach every question that the board asks, and every field that can change.
const CLUB: &str = r#"
let ground = amend("regiment/ground");
ground.choice("terrain", "bog", "open");
ground.choice("terrain", "water", "open");
ground.choice("arm", "lancers", "cavalry");
ground.set_cell("terrain", "bog", "infantry", 2);
for arm in ["infantry", "cavalry", "lancers", "artillery"] { ground.set_cell("terrain", "water", arm, ()); }
ground.after("cost", |it| { if it.terrain == "bog" && d(6) < 3 { refuse("it sticks"); } });

let volley = amend("regiment/volley");
volley.input("flints", 2, "Flints").kept_by("unit");
volley.input("own_men", 1, "Its men").kept_by("unit", "men");
volley.input("cover", "open", "The target's terrain").kept_by("target", "terrain");
volley.before("firepower", |it| {
    if it.flints == 0 || d(6) == 1 { refuse("a misfire"); }
    it.flints -= 1;
    if it.cover == "bog" && it.own_men < 520 { it.own_men = 0; }
});
amend("regiment/discipline").before("score", |it| { if d(2) == 1 { refuse("they will not listen"); } });
amend("regiment/disorder").before("losses", |it| { if it.quality == "elite" { refuse("they never waver"); } });
amend("regiment/staff").after("orders", |it| { if d(6) == 1 { refuse("the staff is at lunch"); } });

let storm = amend("regiment").procedure("storm", "With the bayonet");
storm.order("storm UNIT at TARGET").takes("attack").gains("hit", "casualties inflicted");
storm.input("distance", 1, "Cards apart").kept_by("unit");
storm.input("losses", 0, "Men hit").kept_by("target");
storm.input("beaten", false, "It is beaten").kept_by("target");
storm.output("hit", 0, "Men hit");
storm.step("clash", "A die", |it| {
    if it.distance > 1 { refuse("too far"); }
    it.hit = 20 * d(6);
    it.losses += it.hit;
    it.beaten = it.hit > 100;
});
let hurry = amend("regiment").procedure("hurry", "At the double");
hurry.order("hurry UNIT");
hurry.input("points", 0, "Cards").kept_by("unit");
hurry.output("gained", 1, "Cards gained");
hurry.step("hurry", "A card more", |it| { it.points += 1; });
"#;

#[test]
fn play_is_sound_under_house_rules() {
    let mixed_order = include_str!("../../../../../scripts/mixed-order.house.rhai");
    let forced_march = include_str!("../../../../../scripts/forced-march.house.rhai");
    let houses = [mixed_order, forced_march, CLUB].into_iter().enumerate();
    let book = houses.fold(book(), |book, (number, script)| {
        let house = linstock_script::house(&Source::new(&format!("club{number}.house.rhai"), script)).unwrap();
        book.with_house(house.house()).unwrap()
    });
    let windmill = bundled("windmill").text().replace("cavalry, men", "lancers, men");
    let field = Source::new("field.yaml", &format!("{windmill}terrain: {{bog: C3 to E5, water: A4 to B4}}"));
    for (seed, bots) in (0..6).zip([[Random, Random], [General, Random], [General, General]].iter().cycle()) {
        plays_soundly::<Regiment>(&GAME, &field, &book, *bots, seed);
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
fn marshal_plays_soundly() {
    plays_soundly::<Regiment>(&GAME, &bundled("windmill"), &book(), [Marshal, EasyMarshal], 1);
}

#[test]
fn a_playthrough() {
    // The yardstick must never change, and this holds it to that.
    let battle = played(&GAME, &bundled("windmill"), &book(), [OldGeneral; 2], 1);
    insta::assert_snapshot!(format!("{}\n{}", battle.story(), battle.board()));
}

#[test]
fn an_action_with_brigades_reserves_and_objectives_is_sound() {
    let head = "turns: 6\nlast-turn: {Blue: 5}\nbreaks-at: {Red: 90}\nbrigades-break-at: 30\n\
        brigades: [{name: Rear, arrives: 1 on 4+}]\nobjectives: [{name: Mill, at: D4, points: 2}]\n";
    let blue =
        ["Ant at C5, brigade: Van", "Bee at D5, brigade: Van", "Cat at D5, brigade: Rear", "Dog at D7, brigade: Rear"];
    let red = ["Elk at C3, brigade: Van, arrives: 2", "Fox at D3, brigade: Van, arrives: 2"];
    let text = format!("{head}{}", scenario(&blue, &red).replace("men: 20000", "men: 2000, arrives: 3"));
    for (seed, bots) in (0..9).zip([[Random, Random], [General, Random], [General, General]].iter().cycle()) {
        plays_soundly::<Regiment>(&GAME, &Source::new("action.yaml", &text), &book(), *bots, seed);
    }
}
