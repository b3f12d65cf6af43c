//! Each mechanic with dictated dice, on its boundaries.

use linstock_engine::{Query, Rulebook};
use linstock_testkit::{odds, output, outputs, refusal, situation};

fn book() -> Rulebook {
    Rulebook::new(linstock_minimal_chance::ruleset().unwrap()).unwrap()
}

#[test]
fn the_worked_example() {
    let example = "volley target_moved close_formation deep_target";
    assert_eq!(outputs(&book(), example, &[4, 3, 2]), "hits=1.5 dead=1 wounded=1");
}

#[test]
fn each_group_rolls_its_die_then_its_hits() {
    let faces = [6, 4, 1, 1, 2, 5, 3];
    assert_eq!(outputs(&book(), "volley figures=14", &faces), "hits=3 dead=2 wounded=2");
}

#[test]
fn a_last_group_fires_only_if_it_is_one_short() {
    let book = book();
    assert_eq!(outputs(&book, "volley figures=3", &[]), "hits=0 dead=0 wounded=0");
    assert_eq!(outputs(&book, "volley figures=4", &[3, 1]), "hits=0.5 dead=1 wounded=0");
    assert_eq!(outputs(&book, "volley figures=4 light", &[3, 4]), "hits=1 dead=0 wounded=1");
    assert_eq!(odds(&book, "volley figures=8", "dead"), odds(&book, "volley", "dead"));
    assert_eq!(odds(&book, "volley figures=10 own_wounded=1", "dead"), odds(&book, "volley figures=9", "dead"));
}

#[test]
fn the_other_readings() {
    let up = book().with_reading("quarters", "up").unwrap();
    assert_eq!(odds(&up, "volley", "hits"), "1 1/3, 1.5 1/2, 2 1/6");
    assert_eq!(odds(&up, "volley range=12 cover", "hits"), "0 1/1");
    let replace = book().with_reading("attackers", "replace").unwrap();
    assert_eq!(odds(&replace, "volley range=12 target_attacking", "hits"), odds(&book(), "volley range=2", "hits"));
    assert_eq!(odds(&book(), "volley range=2 target_attacking first_volley=no", "hits"), "0 1/1");
}

#[test]
fn at_15mm_a_bare_range_is_centimetres_and_a_stated_unit_is_converted() {
    let book = book();
    let same = |one: &str, other: &str| assert_eq!(odds(&book, one, "hits"), odds(&book, other, "hits"), "{one}");
    same("volley range=6 scale=15mm", "volley range=6");
    same("volley range=6cm scale=15mm", "volley range=6");
    same("volley scale=15mm range=2in", "volley range=5");
    same("volley range=5cm", "volley range=2");
    assert_eq!(refusal(&book, "volley range=5in scale=15mm"), "the target is out of range: muskets reach 12cm");
    assert_eq!(
        refusal(&book, "volley weapon=rifle moved range=12.1"),
        "the target is out of range: rifles that moved reach 12\""
    );
}

#[test]
fn movement_and_weapon_set_the_volleys_in_a_turn() {
    let book = book();
    assert_eq!(outputs(&book, "turn", &[3, 1, 3, 2]), "volleys=2 hits=1.5 dead=1 wounded=1");
    assert_eq!(outputs(&book, "turn movement=more", &[]), "volleys=0 hits=0 dead=0 wounded=0");
    assert_eq!(odds(&book, "turn movement=half", "dead"), odds(&book, "volley moved", "dead"));
    assert_eq!(odds(&book, "turn weapon=rifle", "dead"), odds(&book, "volley weapon=rifle", "dead"));
    assert_eq!(odds(&book, "turn delayed", "dead"), odds(&book, "volley target_moved", "dead"));
}

#[test]
fn a_thousand_figures_have_exact_odds_for_every_output() {
    let book = book();
    let mean = |line: &str| {
        let odds = situation(&book, line).odds(&Query::all()).unwrap();
        ["hits", "dead", "wounded"].map(|name| odds.output(name).unwrap().mean().unwrap())
    };
    for (many, one) in mean("volley figures=1000").into_iter().zip(mean("volley")) {
        assert!((many - 200.0 * one).abs() < 1e-9);
    }
}

#[test]
fn a_real_volley_counts_dead_and_wounded_in_men() {
    assert_eq!(output(&book(), "comparison men=165 range=100", &[3, 1, 2, 3, 5], "casualties"), 66.into());
}
