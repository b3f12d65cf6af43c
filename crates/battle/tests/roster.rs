//! A roster for a ruleset that knows nothing of rosters, described in its scenario.

use linstock_battle::testing::{contest, roster_plays_soundly};
use linstock_battle::{Battle, Bot, GameBox, Save, Side};
use linstock_core::{D6, Field, Procedure, Result, Ruleset, Source, Step};
use linstock_engine::{Rulebook, Sampling, TypedDice};

const MEN: Field<i64> = Field::new("men");
const HITS: Field<i64> = Field::new("hits");

const SCENARIO: &str = "\
ruleset: brawl
turns: 3
sides:
  Red:
    Old Hands: {men: 4}
    Boys: {men: 2, mood: sullen}
  Blue:
    <Pikes> & Co: {men: 3}
roster:
  strength: men
  settable: [mood]
  record: {men: count, hurt: count, mood: [keen, sullen]}
  orders:
    - order: strike UNIT at TARGET
      tells: UNIT strikes TARGET
      needs: {unit.mood = keen: the sullen will not fight}
      roll: blow
      inputs: {men: unit.men}
      gains: {hits: hits}
      then:
        - target.hurt += 1 + 2 * hits min target.men
        - target.men -= hits
";

/// A die for each man hits on `score` or more.
fn book(score: i64) -> Rulebook {
    let strike = Step::new("strike", "A die for each man", move |play| {
        let men = play.get(MEN)?;
        let hits = play.count(men, &D6, score, "to hit")?;
        play.set(HITS, hits)
    });
    let blow = Procedure::new("blow", "A blow").input(MEN.whole(1..=9, "Men")).step(strike).output(HITS.count("Hits"));
    Rulebook::new(Ruleset::new("brawl", "Brawl").procedure(blow)).unwrap()
}

fn open(scenario: &str) -> Result<Battle> {
    Battle::new(&GameBox::ANY_ROSTER, &Source::new("brawl.yaml", scenario), &book(4), 7)
}

fn strike(battle: &mut Battle, faces: [i64; 4]) -> String {
    battle.order_with("strike old hands at <pikes> & co", &mut TypedDice::new(faces)).unwrap().entry.story().to_string()
}

#[test]
fn formulas_bind_as_arithmetic_does_and_counts_stop_at_nought() {
    let mut battle = open(SCENARIO).unwrap();
    assert!(strike(&mut battle, [1, 1, 1, 1]).ends_with("<Pikes> & Co: hurt 0 → 1.\n"));
    assert!(
        strike(&mut battle, [4, 5, 6, 6]).ends_with("loses its last 3 men and is out of the battle; hurt 1 → 4.\n")
    );
    assert_eq!(battle.result().unwrap().winner, Some(Side::First));
}

#[test]
fn the_umpire_can_reopen_a_finished_battle() {
    let mut battle = open(SCENARIO).unwrap();
    strike(&mut battle, [6; 4]);
    assert!(battle.order("end").unwrap_err().message().starts_with("the battle is over"));
    battle.order("umpire set \"<Pikes> & Co\" men=1 because it's a cocked die, \"sorry").unwrap();
    assert_eq!(battle.to_act(), Some(Side::First));
    assert!(battle.story().to_string().contains("because it's a cocked die"));
}

#[test]
fn an_order_that_fails_changes_nothing() {
    let mut battle = open(SCENARIO).unwrap();
    let before = battle.save();
    let refusals = [
        ("strike Boys at \"<Pikes> & Co\"", "the sullen will not fight"),
        ("strike Old Hands at Boys", "a target must be an enemy"),
        ("strike Old Hnads at Boys", "did you mean `Old Hands`?"),
        ("set Boys men=9", "only the umpire may change `men`"),
        ("umpire remove Boys now", "words left over"),
        ("strike", "the order stops before the unit"),
        ("", "no order is given"),
    ];
    for (order, rule) in refusals {
        let refusal = battle.order(order).unwrap_err().to_string();
        assert!(refusal.contains(rule), "{refusal}");
    }
    assert!(battle.order_with("strike Old Hands at <Pikes> & Co", &mut TypedDice::new([6, 6])).is_err());
    assert_eq!(battle.save(), before);
}

#[test]
fn luck_is_measured_against_the_exact_odds() {
    let mut battle = open(SCENARIO).unwrap();
    strike(&mut battle, [1, 2, 3, 3]);
    strike(&mut battle, [1, 2, 3, 4]);
    let luck = &battle.luck()[0];
    assert_eq!((luck.side, luck.actual, luck.expected, luck.variance), (Side::First, 1.0, 4.0, 2.0));
    let ending = "Red, hits: 1 against 4.0 expected (very unlucky)\n  Dice were typed in for 2 of 2 rolls.\n";
    assert!(battle.story().to_string().ends_with(ending));
}

#[test]
fn a_save_stands_after_its_rule_is_corrected() {
    let mut battle = open(SCENARIO).unwrap();
    strike(&mut battle, [4, 1, 1, 1]);
    let save = Save::read(&Source::new("brawl.battle", &battle.save())).unwrap();
    let mut later = save.resume(&GameBox::ANY_ROSTER, &book(6)).unwrap();
    assert_eq!((later.units(), later.story(), later.save()), (battle.units(), battle.story(), battle.save()));
    assert!(strike(&mut later, [4, 1, 1, 1]).contains("no effect"), "new orders follow the corrected rule");
    later.take_back(2).unwrap();
    assert_eq!(later.units(), open(SCENARIO).unwrap().units());
}

#[test]
fn no_damage_to_a_save_goes_unnoticed() {
    let mut battle = open(SCENARIO).unwrap();
    strike(&mut battle, [4, 1, 1, 1]);
    battle.order("end").unwrap();
    let save = battle.save();
    let is_refused = |text: &str| Save::read(&Source::new("brawl.battle", text)).is_err();
    assert!(!is_refused(&save));
    for (at, letter) in save.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let (before, after) = (&save[..at], &save[at + letter.len_utf8()..]);
        assert!(is_refused(before), "cut short at {at}");
        assert!(is_refused(&format!("{before}~{after}")), "changed at {at}");
    }
    let blocks: Vec<&str> = save.split("\n\n").collect();
    for lost in 0..blocks.len() {
        assert!(is_refused(&[&blocks[..lost], &blocks[lost + 1..]].concat().join("\n\n")), "block {lost} lost");
    }
}

#[test]
fn every_fault_in_a_description_has_its_line() {
    let slips =
        [("unit.mood = keen", "unit.mod = keen"), ("{men: unit.men}", "{man: unit.men}"), ("-= hits", "-= hots")];
    let scenario = slips.iter().fold(SCENARIO.to_owned(), |text, (right, wrong)| text.replace(right, wrong));
    let faults = open(&scenario).unwrap_err().to_string();
    let expected = [
        "brawl.yaml:16: unknown field `mod` (did you mean `mood`?",
        "brawl.yaml:18: blow: unknown input `man` (did you mean `men`?",
        "brawl.yaml:22: unknown output or choice `hots` (did you mean `hits`?",
    ];
    assert_eq!(faults.lines().count(), expected.len(), "{faults}");
    assert!(faults.lines().zip(expected).all(|(fault, start)| fault.starts_with(start)), "{faults}");
}

#[test]
fn names_stay_text_in_the_picture() {
    let svg = open(SCENARIO).unwrap().svg();
    assert!(svg.contains("&lt;Pikes&gt; &amp; Co") && !svg.contains("<Pikes>"));
}

#[test]
fn bots_play_it_soundly_and_threads_change_nothing() {
    let (scenario, book) = (Source::new("brawl.yaml", SCENARIO), book(4));
    for seed in 0..10 {
        roster_plays_soundly(&GameBox::ANY_ROSTER, &scenario, &book, [Bot::Random, Bot::General], seed);
    }
    let bots = [Bot::Random; 2];
    let alone = open(SCENARIO).unwrap().forecast(bots, Sampling::new(100, 1).on_threads(1), || ()).unwrap();
    let shared = open(SCENARIO).unwrap().forecast(bots, Sampling::new(100, 1).on_threads(7), || ()).unwrap();
    assert_eq!([alone, shared], [contest(&GameBox::ANY_ROSTER, &scenario, &book, bots, 100); 2]);
    assert!(alone.wins.iter().all(|wins| *wins > 0), "{alone:?}");
}

#[test]
fn the_orders_offered_are_just_those_accepted_whoever_their_needs_are_about() {
    let scenario = "ruleset: brawl
sides:
  Red: {A: {men: 1}, B: {men: 2, horse: yes}, C: {men: 3}}
  Blue: {X: {men: 1, horse: yes}, Y: {men: 2}, Z: {men: 3}}
roster:
  strength: men
  record: {men: count, horse: flag}
  orders:
    - {order: hit UNIT at TARGET, tells: a, needs: {unit.horse and target.horse = no: no}}
    - {order: hit UNIT at TARGET, tells: b, needs: {unit.men > target.men: no}}
    - {order: hit UNIT at TARGET, tells: c, needs: {target.men = 3 or unit.men = 1 and target.horse: no}}
    - {order: rest UNIT, tells: d, needs: {unit.men > 1: no}}
    - {order: rest UNIT, tells: e, needs: {unit.horse: no}}
";
    let mut battle = open(scenario).unwrap();
    for change in ["A horse=no", "B horse=no", "Y horse=yes", "Z men=1", "C men=1"] {
        battle.order(&format!("umpire set {change}")).unwrap();
        let each = ["A", "B", "C"].map(|unit| ["X", "Y", "Z"].map(|it| format!("hit {unit} at {it}")));
        let each = each.into_iter().flatten().chain(["rest A", "rest B", "rest C", "end"].map(String::from));
        let mut accepted: Vec<String> = each.filter(|order| battle.attacks(order).is_ok()).collect();
        let mut offered = battle.orders();
        accepted.sort();
        offered.sort();
        assert_eq!(offered, accepted, "after {change}");
    }
}

#[test]
fn an_action_with_brigades_reserves_and_objectives_is_sound() {
    let head = "turns: 6\nlast-turn: {Blue: 5}\nbreaks-at: {Red: 90}\nbrigades-break-at: 30\n\
        brigades: [{name: Rear, arrives: 1 on 4+}]\nobjectives: [{name: Mill, points: 2}]\n";
    let text = SCENARIO.replace("turns: 3\n", head).replace("{men: 4}", "{men: 4, brigade: Rear}");
    let text = text.replace("mood: sullen", "brigade: Van").replace("{men: 3}", "{men: 9, arrives: 2}");
    for seed in 0..10 {
        let scenario = Source::new("brawl.yaml", &text);
        roster_plays_soundly(&GameBox::ANY_ROSTER, &scenario, &book(4), [Bot::Random, Bot::General], seed);
        roster_plays_soundly(&GameBox::ANY_ROSTER, &scenario, &book(4), [Bot::Marshal; 2], seed);
    }
}
