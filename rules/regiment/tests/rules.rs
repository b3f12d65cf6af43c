//! Each procedure with dictated dice, on its boundaries.

use linstock_core::Source;
use linstock_engine::Rulebook;
use linstock_testkit::{odds, output, outputs, refusal};

fn book() -> Rulebook {
    Rulebook::new(linstock_regiment::ruleset().unwrap()).unwrap()
}

fn with_table(yaml: &str) -> Rulebook {
    book().with_table(&Source::new("table.yaml", yaml)).unwrap()
}

fn number(book: &Rulebook, line: &str, faces: &[i64], name: &str) -> i64 {
    output(book, line, faces, name).to().unwrap()
}

fn firepower(book: &Rulebook, words: &str) -> i64 {
    number(book, &format!("volley unordered {words}"), &[6], "firepower")
}

#[test]
fn the_six_sample_combats() {
    let book = book();
    for (who, words, faces, expected) in [
        ("French Guard", "troops=800 quality=elite", &[1, 2, 1][..], "firepower=480 volleys=3 casualties=144"),
        ("French Guard", "troops=2000 quality=elite", &[2, 2, 1], "firepower=1200 volleys=3 casualties=360"),
        ("Russian line", "troops=2000", &[2, 3], "firepower=1200 volleys=1 casualties=120"),
        ("Austrian line", "troops=3200", &[1, 2], "firepower=1920 volleys=2 casualties=384"),
        ("French line", "troops=1000", &[1, 1], "firepower=600 volleys=2 casualties=120"),
        ("British line", "troops=1000", &[2, 2], "firepower=600 volleys=2 casualties=120"),
    ] {
        assert_eq!(outputs(&book, &format!("volley {words}"), faces), expected, "{who}");
    }
}

#[test]
fn firepower_between_and_beyond_the_rows() {
    let book = book();
    for (words, expected) in [
        ("troops=1", 0),
        ("troops=99", 59),
        ("troops=101", 60),
        ("troops=250 formation=square", 60),
        ("troops=301 formation=square", 70),
        ("troops=1001 formation=square", 250),
        ("troops=5000 formation=column", 500),
        ("troops=5000 formation=skirmish quality=light", 1000),
        ("troops=400 mounted", 60),
    ] {
        assert_eq!(firepower(&book, words), expected, "{words}");
    }
}

#[test]
fn a_square_may_have_an_exact_quarter() {
    let book = book().with_reading("square-cells", "quarter").unwrap();
    for troops in (1..1200).step_by(7).chain([300, 500]) {
        assert_eq!(firepower(&book, &format!("troops={troops} formation=square")), troops / 4);
    }
    assert_eq!(firepower(&book, "troops=333"), 199);
}

#[test]
fn a_row_added_to_the_firepower_table_is_interpolated() {
    let printed = include_str!("../tables/firepower.yaml");
    let book = with_table(&format!("{printed}  2000: [100, 800, 200, 250]\n  50: [0, 0, 0, 0]\n"));
    assert_eq!([75, 1500, 4000].map(|troops| firepower(&book, &format!("troops={troops}"))), [30, 700, 1600]);
}

#[test]
fn casualties_are_rounded_down_once() {
    let line = "volley troops=333 rifles target_formation=skirmish";
    assert_eq!(number(&book(), line, &[1, 1], "casualties"), 23);
}

#[test]
fn a_reply_without_an_order_has_one_die_even_if_elite() {
    assert_eq!(odds(&book(), "volley quality=elite unordered", "volleys"), "0 2/3, 1 1/3");
    assert_eq!(odds(&book(), "bombard quality=elite unordered", "volleys"), "0 2/3, 1 1/3");
}

#[test]
fn what_the_rules_forbid() {
    let book = book();
    for (line, rule) in [
        ("volley quality=militia formation=square", "militia troops cannot form square"),
        ("volley quality=elite formation=skirmish", "only light infantry and irregulars"),
        ("volley mounted formation=square", "must dismount"),
        ("volley mounted quality=light formation=skirmish", "cannot skirmish mounted"),
        ("charge formation=square", "must dismount"),
        ("charge target_mounted target_formation=square", "must dismount"),
        ("bombard range=5", "guns reach 4 cards"),
        ("firefight b_quality=militia b_formation=square", "cannot form square"),
        ("comparison range=151", "150 yards"),
        ("comparison quality=elite formation=skirmish", "cannot skirmish"),
    ] {
        assert!(refusal(&book, line).contains(rule), "{line}");
    }
}

#[test]
fn guns_lose_firepower_with_range() {
    let casualties = |range| number(&book(), &format!("bombard range={range}"), &[1, 3], "casualties");
    assert_eq!([1, 2, 3, 4].map(casualties), [60, 30, 18, 18]);
}

#[test]
fn a_charge_breaks_its_target_or_is_repulsed() {
    let book = book();
    assert_eq!(outputs(&book, "charge", &[4]), "result=broken casualties=150 own_casualties=15");
    assert_eq!(outputs(&book, "charge", &[3]), "result=repulsed casualties=25 own_casualties=50");
    assert_eq!(number(&book, "charge target_troops=40", &[2], "casualties"), 40);
    for (words, breaks) in [
        ("target_troops=1001", "1/3"),
        ("target_formation=column", "2/3"),
        ("target_formation=skirmish", "5/6"),
        ("target_disordered", "2/3"),
        ("target_mounted", "1/3"),
        ("formation=column quality=light", "1/6"),
    ] {
        assert!(odds(&book, &format!("charge {words}"), "result").starts_with(&format!("broken {breaks},")), "{words}");
    }
}

#[test]
fn a_square_negates_a_charge() {
    let charge = outputs(&book(), "charge troops=5000 target_troops=100 target_formation=square", &[]);
    assert_eq!(charge, "result=negated casualties=0 own_casualties=0");
}

#[test]
fn a_tenth_lost_disorders_and_quality_recovers() {
    let book = book();
    assert_eq!(outputs(&book, "disorder troops=1000 casualties=100", &[]), "disordered=true");
    assert_eq!(outputs(&book, "disorder troops=1001 casualties=100", &[]), "disordered=false");
    for (quality, score) in [("elite", 3), ("line", 4), ("light", 4), ("militia", 5), ("irregular", 5)] {
        let recovers = |face| output(&book, &format!("discipline quality={quality}"), &[face], "recovers");
        assert_eq!((recovers(score), recovers(score - 1)), (true.into(), false.into()), "{quality}");
    }
}

#[test]
fn fire_and_reply_are_simultaneous_in_a_firefight() {
    // A hits once and B replies at full strength; then B, down to 940, hits twice and A's one die misses.
    assert_eq!(outputs(&book(), "firefight", &[1, 3, 1, 1, 2, 6]), "winner=b a_casualties=172 b_casualties=60");
    let both = outputs(&book(), "firefight b_ordered", &[1; 4]);
    assert_eq!(both, "winner=both-disordered a_casualties=120 b_casualties=120");
}

#[test]
fn a_firefight_that_can_disorder_nobody_ends_with_the_ammunition() {
    let line = "firefight a_formation=column b_formation=column";
    assert_eq!(odds(&book(), line, "winner"), "out-of-ammunition 1/1");
}

#[test]
fn a_change_to_volleys_changes_the_firefight() {
    // Any volley disorders, so a turn is decisive unless all three dice miss. On its turn a side wins
    // 10 times in 27, loses 4, ties 5 and goes on 8.
    let book = with_table("table: accuracy\ncells: {musket: 0.2, rifle: 0.2, gun: 0.1}");
    assert_eq!(odds(&book, "firefight", "winner"), "a 302/665, b 188/665, both-disordered 5/19");
}

#[test]
fn a_real_volley_is_a_volley() {
    let book = book();
    assert_eq!(odds(&book, "comparison range=150 cover=heavy", "casualties"), "0 4/9, 43 4/9, 86 1/9");
    assert_eq!(odds(&book, "comparison formation=skirmish quality=militia", "casualties"), "0 2/3, 14 1/3");
}
