//! Each mechanic with dictated dice, on its boundaries.

use linstock_core::Source;
use linstock_engine::{Query, Rulebook};
use linstock_testkit::{odds, output, outputs, refusal, situation};

fn book() -> Rulebook {
    Rulebook::new(linstock_pike_and_shot::ruleset().unwrap()).unwrap()
}

fn by_the_die() -> Rulebook {
    book().with_reading("terrain", "die").unwrap()
}

/// The shooting and close combat factors.
fn factors(words: &str) -> [i64; 2] {
    ["shooting", "close_combat"].map(|name| output(&book(), &format!("factors {words}"), &[], name).to().unwrap())
}

fn hits(book: &Rulebook, line: &str, faces: &[i64]) -> i64 {
    output(book, &format!("{line} target_factor=0"), faces, "hits").to().unwrap()
}

#[test]
fn the_new_model_army_battalia() {
    assert_eq!(factors("troops=foot men=900 ratio=1:2 ranks=6"), [2, 3]);
}

#[test]
fn foot_factors_on_each_side_of_each_threshold() {
    for (words, expected) in [
        ("men=249 ratio=1:0", [0, 1]),
        ("men=250 ratio=1:0", [0, 2]),
        ("men=499 ratio=1:0", [0, 2]),
        ("men=500 ratio=1:0", [0, 3]),
        ("men=749 ratio=1:0", [0, 3]),
        ("men=750 ratio=1:0", [0, 4]),
        ("men=249 ratio=0:1", [1, 1]),
        ("men=250 ratio=0:1", [2, 2]),
        ("men=749 ratio=0:1", [2, 2]),
        ("men=750 ratio=0:1", [3, 3]),
        // 249⅔ pikes and 499⅓ shot are all left over, and count once.
        ("men=749", [2, 2]),
        ("men=999 ranks=8 ratio=0:1", [2, 2]),
        ("men=1000 ranks=8 ratio=0:1", [3, 3]),
        ("arquebus", [0, 3]),
        ("troops=dismounted-dragoons men=750 ratio=1:1", [3, 3]),
        ("pistols cuirassiers", [2, 3]),
    ] {
        assert_eq!(factors(words), expected, "{words}");
    }
}

#[test]
fn mounted_factors_count_three_ranks() {
    for (words, expected) in [
        ("troops=horse men=499 ranks=3", 3),
        ("troops=horse men=500 ranks=3", 4),
        ("troops=horse men=500 ranks=4 pistols", 4),
        ("troops=horse men=200 ranks=5 cuirassiers", 2),
        ("troops=horse men=200 ranks=6 cuirassiers", 3),
        ("troops=horse men=200 ranks=11 cuirassiers", 3),
        ("troops=horse men=200 ranks=12 cuirassiers", 4),
        ("troops=mounted-dragoons men=500 ranks=6 pistols cuirassiers", 2),
    ] {
        assert_eq!(factors(words), [0, expected], "{words}");
    }
}

#[test]
fn a_ratio_is_two_numbers_and_not_both_nought() {
    assert_eq!(factors("men=1600 ratio=1.5:1.5"), factors("men=1600 ratio=1:1"));
    for ratio in ["0:0", "-1:2", "1", "1:2:3", "pike", "999999999999999999:0.0000001"] {
        let fault = situation(&book(), &format!("factors ratio={ratio}")).odds(&Query::all()).unwrap_err();
        assert!(fault.message().contains("ratio"), "{ratio}: {fault}");
    }
}

#[test]
fn each_stance_shoots_on_its_own_score() {
    let faces = [3, 4, 5, 6];
    for (words, expected) in
        [("stance=shooting", 3), ("stance=defensive", 2), ("stance=close-combat", 1), ("defensive_fire", 1)]
    {
        assert_eq!(hits(&book(), &format!("shoot factor=4 {words}"), &faces), expected, "{words}");
    }
}

#[test]
fn buildings_take_a_pip_or_a_die() {
    assert_eq!(hits(&book(), "shoot buildings", &[4, 5]), 1);
    assert_eq!(hits(&book(), "shoot buildings defensive_fire light_guns=2", &[]), 0);
    assert_eq!(hits(&by_the_die(), "shoot buildings", &[4]), 1);
    assert_eq!(hits(&by_the_die(), "shoot buildings defensive_fire light_guns=1", &[6, 6]), 2);
}

#[test]
fn a_light_gun_needs_a_six_and_then_a_double_six() {
    assert_eq!(hits(&book(), "shoot factor=0 light_guns=2", &[5, 6]), 1);
    assert_eq!(hits(&book(), "shoot factor=0 light_guns=3 range=2", &[6, 5, 6, 6, 5, 6]), 1);
}

#[test]
fn field_guns_by_range_and_a_natural_six() {
    for (words, expected) in [("range=2", 2), ("range=3", 1), ("buildings", 1), ("range=6 buildings", 1)] {
        assert_eq!(hits(&book(), &format!("bombard {words}"), &[5, 6]), expected, "{words}");
    }
    assert_eq!(hits(&book(), "bombard", &[4, 4]), 0);
    assert_eq!(hits(&book(), "bombard defensive_fire", &[5, 6]), 1);
    assert_eq!(hits(&by_the_die(), "bombard buildings", &[5]), 1);
}

#[test]
fn sixes_cancel_hits_and_the_dice_are_halved_once() {
    let book = book();
    assert_eq!(outputs(&book, "shoot", &[4, 4, 5, 6, 1]), "hits=2 steps_lost=1 confidence=nervous");
    assert_eq!(outputs(&book, "shoot", &[4, 3, 6, 6, 6]), "hits=1 steps_lost=0 confidence=steady");
    for words in ["flank", "target_stance=marching", "flank target_stance=marching"] {
        let line = format!("shoot target_factor=5 {words}");
        assert_eq!(outputs(&book, &line, &[4, 4, 1, 1, 1]), "hits=2 steps_lost=2 confidence=wavering");
    }
}

#[test]
fn a_hit_beyond_breaking_destroys_and_the_steps_stop() {
    let line = "shoot factor=3 target_factor=1 target_confidence=wavering";
    assert_eq!(outputs(&book(), line, &[4, 1, 1, 1]), "hits=1 steps_lost=1 confidence=breaking");
    assert_eq!(outputs(&book(), line, &[4, 4, 4, 1]), "hits=3 steps_lost=2 confidence=destroyed");
}

#[test]
fn every_result_of_a_melee() {
    let duel = |words: &str, faces: &[i64]| outputs(&book(), &format!("melee a_factor=1 b_factor=1 {words}"), faces);
    assert_eq!(duel("", &[3, 4]), "a_steps_lost=0 b_steps_lost=0 result=tie");
    assert_eq!(duel("", &[4, 5, 1, 1]), "a_steps_lost=1 b_steps_lost=1 result=tie");
    assert_eq!(duel("", &[4, 5, 6, 1]), "a_steps_lost=1 b_steps_lost=0 result=a-pushed-back");
    assert_eq!(duel("", &[4, 4, 1]), "a_steps_lost=0 b_steps_lost=1 result=b-pushed-back");
    for (words, result) in [
        ("a_confidence=breaking", "a-destroyed"),
        ("b_confidence=breaking", "b-destroyed"),
        ("a_confidence=breaking b_confidence=breaking", "both-destroyed"),
    ] {
        assert!(duel(words, &[4, 5, 1, 1]).ends_with(result), "{words}");
    }
}

#[test]
fn the_charge_and_the_flank_earn_dice_only_on_the_right_ground() {
    for (words, dice) in [
        ("a_horse charge", 2),
        ("a_horse charge terrain=rough", 1),
        ("a_horse charge terrain=buildings", 1),
        ("a_horse charge flank", 3),
        ("a_horse flank terrain=rough", 2),
        ("a_horse flank terrain=buildings", 1),
        ("flank terrain=buildings", 2),
    ] {
        let line = format!("melee a_factor=1 b_factor=0 {words}");
        assert_eq!(output(&book(), &line, &vec![6; dice], "b_steps_lost"), (dice as i64).into(), "{words}");
    }
}

#[test]
fn a_flanked_unit_has_half_its_defence_and_does_not_strike_back() {
    let flanked = outputs(&book(), "melee a_factor=1 b_factor=3 flank", &[4, 4, 6, 1]);
    assert_eq!(flanked, "a_steps_lost=0 b_steps_lost=1 result=b-pushed-back");
}

#[test]
fn terrain_hinders_only_the_attacker() {
    let line = "melee a_factor=2 b_factor=1 terrain=rough";
    assert_eq!(outputs(&book(), line, &[4, 5, 5, 1, 1, 1]), "a_steps_lost=1 b_steps_lost=1 result=tie");
    assert_eq!(outputs(&by_the_die(), line, &[4, 5, 1, 1, 1]), "a_steps_lost=1 b_steps_lost=1 result=tie");
}

#[test]
fn a_defensive_stance_fights_better_against_horse() {
    let line = "melee a_factor=0 b_factor=1 b_stance=defensive";
    assert_eq!(output(&book(), line, &[4], "result"), "tie".into());
    assert_eq!(output(&book(), &format!("{line} a_horse"), &[4], "result"), "a-pushed-back".into());
}

#[test]
fn a_fight_to_the_finish_is_solved_exactly() {
    // Each round A kills with 1/2 × 5/6 = 15/36 and B with 1/3 × 5/6 = 10/36, out of 1 − (21 × 26)/36² in all.
    let line = "fight a_factor=1 b_factor=1 a_confidence=breaking b_confidence=breaking";
    assert_eq!(odds(&book(), line, "winner"), "a 13/25, b 7/25, neither 1/5");
    let faces = [1, 1, 1, 5, 1, 4, 1, 1];
    let line = "fight a_factor=1 b_factor=1 b_confidence=breaking flank";
    assert_eq!(outputs(&book(), line, &faces), "winner=a confidence=nervous");
}

#[test]
fn a_replaced_table_reaches_the_fight() {
    let table = "table: terrain\ncells: {clear: [0, 6], rough: [0, 1], buildings: [1, 1]}";
    let book = book().with_table(&Source::new("mud.yaml", table)).unwrap();
    assert_eq!(odds(&book, "fight", "winner"), "b 1/1");
}

#[test]
fn each_rally_on_its_score_and_one_below() {
    for (now, score, better) in
        [("breaking", 11, "wavering"), ("wavering", 10, "nervous"), ("nervous", 9, "steady"), ("steady", 8, "keen")]
    {
        let line = format!("rally confidence={now} start=keen");
        assert_eq!(outputs(&book(), &line, &[6, score - 6]), format!("rallied=true confidence={better}"));
        assert_eq!(outputs(&book(), &line, &[5, score - 6]), format!("rallied=false confidence={now}"));
    }
}

#[test]
fn a_real_volley_costs_a_twentieth_of_the_men_for_each_step() {
    assert_eq!(outputs(&book(), "comparison men=720 range=300", &[4, 4, 1, 1]), "casualties=72");
    assert_eq!(outputs(&book(), "comparison men=720 cover=heavy target_formation=column", &[4, 5, 1]), "casualties=36");
}

#[test]
fn what_the_rules_forbid_is_refused_with_the_rule() {
    for (line, rule) in [
        ("shoot stance=marching light_guns=1", "a unit in marching stance cannot fire"),
        ("shoot stance=close-combat defensive_fire", "needs the shooting or defensive stance"),
        ("shoot range=3", "muskets reach 2"),
        ("shoot range=3 light_guns=1", "light guns reach 2"),
        ("bombard range=7", "field guns reach 6"),
        ("melee a_stance=marching", "a unit in marching stance cannot attack"),
        ("melee charge", "only horse in close-combat stance"),
        ("melee charge a_horse a_stance=shooting", "only horse in close-combat stance"),
        ("melee b_horse b_stance=defensive", "only foot and dismounted dragoons"),
        ("fight charge", "only horse in close-combat stance"),
        ("fight a_factor=0 b_factor=0", "never end"),
        ("rally confidence=steady", "never rallies above its starting confidence"),
        ("comparison range=301", "muskets reach 300 yards"),
        ("comparison formation=column", "cannot fire"),
        ("comparison target_formation=skirmish", "no skirmish order"),
        ("comparison men=2001", "at most 2000 men"),
    ] {
        assert!(refusal(&book(), line).contains(rule), "{line}: {}", refusal(&book(), line));
    }
}
