//! Each mechanic with dictated dice, on its boundaries.

use linstock_core::Source;
use linstock_engine::Rulebook;
use linstock_testkit::{odds, output, outputs, refusal};

fn book() -> Rulebook {
    Rulebook::new(linstock_grand_empire::ruleset().unwrap()).unwrap()
}

fn performance(book: &Rulebook, words: &str, faces: &[i64]) -> String {
    output(book, &format!("musketry {words}"), faces, "performance").to_string()
}

fn kills(book: &Rulebook, line: &str, faces: &[i64]) -> i64 {
    output(book, line, faces, "kills").to().unwrap()
}

#[test]
fn performance_on_each_side_of_each_threshold() {
    let book = book();
    for (faces, level) in [
        ([8, 8], "superb"),
        ([12, 0], "superb"),
        ([8, 7], "splendid"),
        ([6, 6], "splendid"),
        ([5, 6], "fine"),
        ([4, 4], "fine"),
        ([4, 3], "reasonable"),
        ([1, 6], "reasonable"),
        ([3, 3], "sporadic"),
        ([2, 2], "sporadic"),
        ([5, 1], "pitiful"),
        ([1, 2], "pitiful"),
        ([1, 1], "disgraceful"),
    ] {
        assert_eq!(performance(&book, "grade=old-guard", &faces), level, "{faces:?}");
    }
}

#[test]
fn the_authors_own_figures() {
    let book = book();
    assert!(odds(&book, "musketry grade=landwehr", "performance").starts_with("fine 1/16,"));
    let old_guard = odds(&book, "musketry grade=old-guard", "performance");
    assert!(old_guard.starts_with("superb 1/8, splendid 1/6, fine 7/30,") && old_guard.ends_with("disgraceful 1/120"));
    assert_eq!(odds(&book, "musketry grade=trained-militia bases=1", "kills"), "0 5/6, 1 1/6");
    assert_eq!(odds(&book, "musketry grade=untrained-militia bases=1", "kills"), "0 3/4, 1 1/4");
    assert_eq!(odds(&book, "artillery weight=light guns=4 range=3", "kills"), "1 3/10, 2 7/10");
}

#[test]
fn switched_rulings_change_only_their_own_cases() {
    let other = book().with_reading("one-and-four", "reasonable").unwrap();
    assert_eq!(
        [[1, 3], [1, 4], [5, 1]].map(|faces| performance(&other, "", &faces)),
        ["pitiful", "reasonable", "reasonable"]
    );
    let other = book().with_reading("Marksman Range", "full_band").unwrap();
    assert_eq!(kills(&other, "musketry weapon=sharpshooter range=2", &[4, 4]), 3);
    assert_eq!(kills(&book(), "musketry weapon=sharpshooter range=2", &[4, 4, 3, 4, 6]), 1);
    assert_eq!(kills(&other, "musketry range=2", &[4, 4, 3, 4, 6]), 1);
}

#[test]
fn drops_add_up_as_far_as_disgraceful() {
    let book = book();
    assert_eq!(performance(&book, "open_order morale=shaken", &[6, 6]), "sporadic");
    assert_eq!(performance(&book, "open_order poor_supply morale=broken", &[4, 4]), "disgraceful");
}

#[test]
fn rifles_reroll_only_in_the_second_band() {
    let book = book();
    let rifles = "weapon=rifle bases=1 range=2";
    assert_eq!(performance(&book, rifles, &[6, 1, 6, 1]), "splendid");
    assert_eq!(performance(&book, rifles, &[6, 6, 1]), "splendid");
    assert_eq!(performance(&book, &format!("{rifles} reroll=first"), &[6, 6, 1, 1]), "reasonable");
    assert_eq!(performance(&book, &format!("{rifles} reroll=second"), &[1, 6, 1]), "disgraceful");
    assert_eq!(performance(&book, &format!("{rifles} reroll=none"), &[1, 1]), "disgraceful");
    assert_eq!(performance(&book, "weapon=rifle bases=1 range=1", &[1, 1]), "disgraceful");
    assert_eq!(performance(&book, "weapon=rifle bases=1 range=2.01", &[1, 1]), "disgraceful");
}

#[test]
fn dice_per_kill_go_range_formation_cover() {
    let faces = [6, 6, 3, 3, 3, 4, 5, 5, 4, 4, 1, 1, 1, 3];
    let line = "musketry range=2 target=square cover=heavy target_kills=1";
    assert_eq!(outputs(&book(), line, &faces), "performance=splendid kills=4 bases_lost=1 kills_carried=1");
}

#[test]
fn large_units_add_up_columns() {
    assert_eq!(kills(&book(), "musketry bases=26", &[6, 6]), 13 + 13 + 2);
    assert_eq!(odds(&book(), "artillery guns=9", "kills"), "8 9/10, 9 1/10");
}

#[test]
fn mixed_firers_average_their_grade_and_a_tie_goes_to_the_worse() {
    let book = book();
    let same = |mixed: &str, plain: &str| assert_eq!(odds(&book, mixed, "kills"), odds(&book, plain, "kills"));
    same("musketry grade=guards bases=2 joined_by=grenadiers:2", "musketry grade=grenadiers bases=4");
    same("musketry grade=guards bases=3 joined_by=grenadiers:2", "musketry grade=guards bases=5");
    same("musketry grade=landwehr bases=2 joined_by=old-guard:2+elites:2", "musketry grade=elites bases=6");
}

#[test]
fn crews_bend_the_fraction_die() {
    let book = book();
    let each = |crew: &str| [3, 4, 7, 0].map(|face| kills(&book, &format!("artillery range=3 crew={crew}"), &[face]));
    assert_eq!([each("first"), each("second"), each("third")], [[1, 1, 0, 1], [1, 1, 0, 0], [0, 1, 0, 0]]);
    assert_eq!(kills(&book, "artillery weight=light guns=3 crew=old-guard", &[]), 3);
    assert_eq!(kills(&book, "artillery guns=10 crew=first", &[]), 9);
}

#[test]
fn refusals_give_the_rule() {
    let book = book();
    assert_eq!(
        refusal(&book, "musketry range=3.5"),
        "the target is out of range: muskets reach 3\", and it is 3.5\" away"
    );
    assert!(refusal(&book, "artillery weight=light range=13").contains("light guns reach 12\""));
    assert!(refusal(&book, "musketry target_ranks=2 target_kills=3").contains("carries at most 2 kills"));
    assert!(refusal(&book, "firefight b_formation=skirmish").contains("fires no volleys"));
}

#[test]
fn a_screen_goes_by_doctrine() {
    let book = book();
    let each = ["none", "semi-skirmish", "light", "elite-light"].map(|doctrine| {
        output(&book, &format!("screen doctrine={doctrine} battalions=3 bases=6 ranks=2"), &[], "skirmishers")
    });
    assert_eq!(each, [0, 3, 6, 12].map(Into::into));
    assert_eq!(outputs(&book, "screen doctrine=light bases=6", &[]), "skirmishers=6 ace_penalty=-6");
    assert_eq!(outputs(&book, "skirmish skirmishers=1 enemy_skirmishers=4", &[0, 9, 10]), "kills=0 kills_taken=2");
}

#[test]
fn a_firefight_picks_its_winner_and_table() {
    let book = book();
    for (words, faces, begins) in [
        ("", &[6, 6, 2, 2, 51][..], "winner=a table=2 result=falls-back-in-disorder a_kills_taken=1"),
        ("b_leader", &[6, 6, 2, 2, 51], "winner=a table=1 result=falls-back "),
        ("a_leader", &[6, 6, 2, 2, 0], "winner=a table=2 result=retreats"),
        ("a_cover=light", &[1, 1, 2, 2, 1, 40], "winner=b table=1 result=holds"),
        ("b_bases=6", &[4, 4, 4, 4, 41], "winner=b table=1 result=falls-back "),
        ("", &[4, 4, 4, 4, 4, 91], "winner=a table=1 result=falls-back-in-disorder"),
        ("", &[4, 4, 4, 4, 3, 90], "winner=b table=1 result=falls-back "),
        ("a_formation=open-order", &[4, 4, 4, 4, 1, 1, 1, 10], "winner=b table=2 result=holds"),
    ] {
        let found = outputs(&book, &format!("firefight {words}"), faces);
        assert!(found.starts_with(begins), "{words}: {found}");
    }
    let routed = outputs(&book, "firefight b_kills=3", &[6, 6, 2, 2, 81]);
    assert!(routed.ends_with("b_kills_taken=5 b_bases_lost=2 b_kills_carried=0"), "{routed}");
    assert_eq!(odds(&book, "firefight", "winner"), "a 1/2, b 1/2");
}

#[test]
fn lost_bases_come_back_on_five_and_go_on_one() {
    assert_eq!(
        outputs(&book(), "recover bases_lost=5", &[1, 2, 4, 5, 6]),
        "bases_back=2 bases_gone=1 bases_in_doubt=2"
    );
    assert_eq!(outputs(&book(), "recover bases_lost=0", &[]), "bases_back=0 bases_gone=0 bases_in_doubt=0");
}

#[test]
fn a_users_table_can_add_a_grade_with_average_dice() {
    let book = book();
    let yaml = format!("{}  jagers: [average, average]\n", book.ruleset().tables[0].source.text());
    let mine = book.with_table(&Source::new("mine.yaml", &yaml)).unwrap();
    assert_eq!(odds(&mine, "musketry grade=jagers", "performance"), "fine 1/4, reasonable 1/2, sporadic 1/4");
}

#[test]
fn a_real_volley_is_musketry_in_men_and_yards() {
    let book = book();
    let men = |words: &str, faces: &[i64]| output(&book, &format!("comparison {words}"), faces, "casualties");
    // Splendid shooting is a kill for each base, and a kill is 30 men hit.
    assert_eq!(["men=539", "men=540", "men=1440"].map(|words| men(words, &[6, 6])), [30, 60, 120].map(Into::into));
    assert_eq!(men("men=1440 formation=column", &[6, 6]), 60.into());
    assert_eq!(men("men=720 formation=square", &[6, 6]), 30.into());
    assert_eq!((men("range=100", &[6, 6]), men("range=101", &[6, 6, 4, 3])), (60.into(), 30.into()));
    assert_eq!(refusal(&book, "comparison range=301"), "the target is out of range: muskets reach 300 yards");
    assert_eq!(refusal(&book, "comparison men=179"), "a strength of 179 is less than half of one base of 360");
    let all = book.with_reading("real-losses", "out-of-action").unwrap();
    assert_eq!(output(&all, "comparison", &[6, 6], "casualties"), 240.into());
    assert_eq!(output(&all, "comparison men=200 quality=elite", &[8, 8], "casualties"), 200.into());
}

#[test]
fn open_order_in_a_firefight_is_both_the_drop_and_the_save_however_it_is_given() {
    let book = book();
    for side in ["a", "b"] {
        let kills =
            |given: &str| linstock_testkit::odds(&book, &format!("firefight {given}"), "a_kills_taken,b_kills_taken");
        let by_formation = kills(&format!("{side}_formation=open-order"));
        assert_eq!(kills(&format!("{side}_open_order")), by_formation);
        assert_ne!(kills(""), by_formation);
    }
    let both = linstock_testkit::refusal(&book, "firefight b_open_order b_formation=square");
    assert_eq!(both, "B cannot be both in open order and in square formation");
}
