//! Each mechanic with dictated dice, on its boundaries.

use linstock_core::{Field, Rule, Source};
use linstock_engine::{Change, House, Rulebook, When};
use linstock_testkit::{odds, output, outputs, refusal};

fn book() -> Rulebook {
    Rulebook::new(linstock_napoleon_at_war::ruleset().unwrap()).unwrap()
}

fn under(ruling: &str, reading: &str) -> Rulebook {
    book().with_reading(ruling, reading).unwrap()
}

fn number(book: &Rulebook, line: &str, faces: &[i64], name: &str) -> i64 {
    output(book, line, faces, name).to().unwrap()
}

#[test]
fn six_hits_are_a_dead_base_and_one_save() {
    let lost = |save| number(&book(), "fire", &[4, 4, 5, 5, 6, 6, save], "bases_lost");
    assert_eq!((lost(3), lost(2)), (1, 2));
}

#[test]
fn three_fives_kill_a_stand_and_force_a_save_of_four() {
    let fire = |save| outputs(&book(), "fire", &[5, 5, 5, 1, 2, 3, save]);
    assert_eq!(fire(4), "pool=6 hits=3 bases_lost=0 skirmishers_lost=1 officer_lost=false");
    assert_eq!(fire(3), "pool=6 hits=3 bases_lost=1 skirmishers_lost=1 officer_lost=false");
}

#[test]
fn three_ones_kill_a_stand_without_a_hit() {
    let fire = outputs(&book(), "fire", &[1, 1, 1, 2, 2, 3]);
    assert_eq!(fire, "pool=6 hits=0 bases_lost=0 skirmishers_lost=1 officer_lost=false");
}

#[test]
fn one_hit_is_saved_on_two_and_four_hits_are_not_saved() {
    let lost = |faces: &[i64]| number(&book(), "fire", faces, "bases_lost");
    assert_eq!((lost(&[4, 1, 1, 2, 2, 3, 2]), lost(&[4, 1, 1, 2, 2, 3, 1])), (0, 1));
    assert_eq!(lost(&[4, 4, 5, 6, 1, 2]), 1);
    assert_eq!(number(&book(), "fire target_bases=1 target_skirmishers=0", &[6; 8], "bases_lost"), 1);
}

#[test]
fn the_pool() {
    let book = book();
    for (line, dice) in [
        ("fire target_skirmishers=0", 8),
        ("fire moved", 2),
        ("fire quality=elite supports=2", 9),
        ("fire flank", 10),
        ("fire flank bases=1", 3),
        ("fire target_bases=1", 7),
        ("fire bases=1 moved", 0),
        ("artillery", 2),
        ("artillery flank", 4),
        ("artillery shot=canister bases=3 moved quality=elite", 4),
    ] {
        assert_eq!(odds(&book, line, "pool"), format!("{dice} 1/1"), "{line}");
    }
}

#[test]
fn poor_troops_confirm_their_hits_but_keep_their_triples() {
    let fire = outputs(&book(), "fire quality=poor", &[6, 6, 6, 1, 2, 3, /* rerolls */ 4, 1, 1, /* save */ 2]);
    assert_eq!(fire, "pool=6 hits=1 bases_lost=0 skirmishers_lost=1 officer_lost=false");
}

#[test]
fn six_alike_are_two_triples_or_one() {
    let lost = |book: Rulebook| number(&book, "fire", &[2; 6], "skirmishers_lost");
    assert_eq!((lost(book()), lost(under("triples", "once"))), (2, 1));
}

#[test]
fn stands_never_outnumber_bases() {
    assert_eq!(number(&book(), "fire target_bases=2", &[4, 4, 5, 6, 1, 2], "skirmishers_lost"), 1);
}

#[test]
fn officers_test_hit_or_not() {
    let falls = |line: &str, faces: &[i64]| output(&book(), line, faces, "officer_lost") == true.into();
    let harmless = "fire bases=1 officer=attached";
    assert!(falls(harmless, &[5, 6]) && !falls(harmless, &[5, 5]));
    let marksmen = "fire bases=1 officer=nearby marksmen";
    assert!(falls(marksmen, &[5, 5]) && !falls(marksmen, &[4, 5]));
    assert!(falls("fire bases=1 target_bases=1 officer=attached", &[4, 1]));
    assert!(!falls("fire bases=1 target_bases=1 officer=nearby", &[4, 1, 3, 3]));
    assert!(falls("artillery bases=1 officer=nearby", &[6, 6]));
    assert!(!falls("artillery bases=1 officer=nearby range=6.1", &[]));
    assert!(falls("artillery bases=1 officer=attached range=24", &[6, 6]));
}

#[test]
fn targets_out_of_reach_are_refused() {
    let book = book();
    assert!(refusal(&book, "fire range=6.1").contains("muskets reach 6\""));
    assert!(refusal(&book, "artillery shot=canister range=7").contains("canister shot reaches 6\""));
    assert!(refusal(&book, "artillery range=25").contains("round shot reaches 24\""));
    assert!(refusal(&book, "exchange range=7 declare_only").contains("the firers reach 6\""));
}

#[test]
fn round_shot_carries_on_from_unit_to_unit() {
    // Two hits and a save; both carry on and the save fails; one carries on again and is saved.
    let faces = [4, 5, 3, 6, 6, 2, 6, 5, 2];
    assert!(outputs(&book(), "artillery behind=2", &faces).ends_with("hits_behind=3 bases_lost_behind=1"));
}

#[test]
fn canister_carries_on_only_under_the_other_reading() {
    let line = "artillery bases=1 shot=canister behind=1";
    assert_eq!(odds(&book(), line, "hits_behind"), "0 1/1");
    assert_eq!(odds(&under("ricochet", "all"), line, "hits_behind"), "0 11/12, 1 1/12");
}

#[test]
fn distant_guns_may_ignore_the_screen() {
    let book = under("screen", "musket-range");
    assert_eq!(odds(&book, "artillery range=6", "pool"), "2 1/1");
    assert!(outputs(&book, "artillery range=7", &[1; 4]).starts_with("pool=4 hits=0 bases_lost=0 skirmishers_lost=0"));
    assert_eq!(number(&book, "artillery range=7 target_bases=2", &[6; 4], "skirmishers_lost"), 1);
}

#[test]
fn the_reply_comes_after_losses_or_with_them() {
    let first = [4, 4, 5, 6, 1, 2];
    let lost =
        |book: Rulebook, reply: &[i64]| number(&book, "exchange supports=1", &[&first, reply].concat(), "a_bases_lost");
    assert_eq!(lost(book(), &[4, 4, 5, 6, 1]), 1);
    assert_eq!(lost(under("reply", "simultaneous"), &[4, 4, 5, 6, 1, 2, 3]), 1);
}

#[test]
fn who_may_reply() {
    let book = book();
    for line in ["exchange flank", "exchange a_guns range=7"] {
        assert_eq!(odds(&book, line, "a_bases_lost"), "0 1/1", "{line}");
    }
    assert_eq!(number(&book, "exchange b_bases=1 supports=3", &[4, 4, 5, 6, 1, 2, 3], "a_bases_lost"), 0);
    let canister = odds(&book, "exchange a_guns a_shot=canister declare_only", "a_bases_lost");
    assert_eq!(canister, odds(&book, "fire target_skirmishers=0", "bases_lost"));
    assert_eq!(
        odds(&book, "exchange declare_only b_officer=attached", "b_bases_lost,b_officer_lost"),
        "[0, false] 1/1"
    );
}

#[test]
fn a_duel_goes_turn_about_until_one_side_is_gone() {
    // A misses; B hits, and A fails its save.
    assert_eq!(outputs(&book(), "duel a_bases=1 b_bases=1", &[3, 4, 1]), "winner=b bases_left=1");
}

#[test]
fn a_change_to_fire_changes_the_duel() {
    let line = "duel a_bases=1 b_bases=1";
    assert_eq!(odds(&book(), line, "winner"), "a 12/23, b 11/23");
    let saves = Source::new("saves.yaml", "table: saves\ncells: {1: 7, 2: 7, 3: 7}");
    assert_eq!(odds(&book().with_table(&saves).unwrap(), line, "winner"), "a 2/3, b 1/3");
    let rule = Rule::new(|play| play.set(Field::new("bases_lost"), 1));
    let hook = Change::Hook { procedure: "fire".into(), step: "losses".into(), when: When::After, rule };
    let mut deadly = House::new("deadly");
    deadly.change("napoleon-at-war", hook, None);
    assert_eq!(odds(&book().with_house(&deadly).unwrap(), line, "winner"), "a 1/1");
}

#[test]
fn cavalry_evade_until_they_fail() {
    let book = book();
    assert_eq!(outputs(&book, "evade tests=2", &[4, 4]), "gets_away=true tests_passed=2");
    assert_eq!(outputs(&book, "evade tests=3", &[4, 3]), "gets_away=false tests_passed=1");
    assert_eq!(odds(&book, "evade quality=elite tests=2", "gets_away"), "false 5/9, true 4/9");
    assert_eq!(odds(&book, "evade quality=poor score=2", "gets_away"), "false 1/6, true 5/6");
}

#[test]
fn a_real_volley_counts_the_bases_and_stands_removed() {
    let book = book();
    assert_eq!(outputs(&book, "comparison", &[5, 5, 5, 1, 2, 3, 3]), "casualties=225");
    assert_eq!(outputs(&book, "comparison range=150", &[4, 1, 1, 2, 2, 3, 2]), "casualties=0");
    assert!(refusal(&book, "comparison range=151").contains("150 yards"));
    assert!(refusal(&book, "comparison formation=skirmish").contains("only a screen"));
    assert!(refusal(&book, "comparison men=89").contains("too few"));
}
