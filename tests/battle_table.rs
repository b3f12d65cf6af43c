//! An umpire at the table: who is asked for dice, what may be answered, and how results are told.

mod support;

use serde_json::json;
use support::{Sandbox, says};

fn table(scenario: &str) -> Sandbox {
    let here = Sandbox::new();
    here.ok(&format!("battle new {scenario} b.battle --seed 1"));
    here
}

/// Who is asked for each handful and what for, as the answers are typed.
#[track_caller]
fn asked(here: &Sandbox, command: &str, answers: &str) -> Vec<String> {
    let run = here.run_typing(&format!("{command} --ask"), &answers.replace('/', "\n"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stderr.lines().filter_map(|line| Some(line.split_once(" (step ")?.0.to_owned())).collect()
}

/// The story of an order with these dice.
#[track_caller]
fn story(here: &Sandbox, order: &str, dice: &str) -> Vec<String> {
    let dice = if dice.is_empty() { String::new() } else { format!("--dice {dice}") };
    let told = here.json(&format!("battle do b.battle {order} {dice}"))["story"].clone();
    told.as_array().unwrap().iter().map(|line| line.as_str().unwrap().replace(" [typed dice]", "")).collect()
}

#[test]
fn each_handful_of_a_firefight_is_asked_of_the_unit_that_rolls_it() {
    let prompts = asked(&table("brigade-action"), "battle do b.battle firef 1st high 2", "6/6/1 1 1 1 1 1/1/2/1/99/");
    assert_eq!(
        prompts,
        [
            "1st Line: roll D6 as the first firing die",
            "1st Line: roll D6 as the second firing die",
            "Highlanders: roll 6D6 to save for range",
            "Highlanders: roll D8 as the first firing die",
            "Highlanders: roll D6 as the second firing die",
            "1st Line: roll D6 to save for range",
            "Highlanders: roll D100 as the loser",
        ]
    );
}

#[test]
fn a_house_rules_order_names_its_units_too() {
    let here = table("brigade-action --house bayonets");
    let prompts = asked(&here, "battle do b.battle ch 9th rif", "6 6 6 1/5 1/=3/");
    assert_eq!(
        prompts,
        [
            "9th Light: roll 4D6 to kill, in attack",
            "Rifles: roll 2D6 to kill, in defence",
            "Rifles: roll 2D6 for nerve"
        ]
    );
    let told =
        ["(3 in all): 3 kills on Rifles, and 1 kill on 9th Light.", "Rifles loses 1 base (1 left), is now shaken"];
    says(&here.ok("battle log b.battle"), &told);
}

#[test]
fn outside_a_battle_every_procedure_for_two_names_the_side() {
    let (here, blanks) = (Sandbox::new(), "/".repeat(2000));
    for procedure in [
        "grand-empire firefight range=2",
        "napoleon-at-war exchange a_officer=attached b_officer=attached",
        "napoleon-at-war duel",
        "pike-and-shot melee",
        "pike-and-shot fight",
        "regiment firefight",
    ] {
        let prompts = asked(&here, &format!("roll {procedure}"), &blanks);
        let by = |side: &str| prompts.iter().filter(|prompt| prompt.starts_with(side)).count();
        assert!(by("A: roll ") > 0 && by("A: roll ") + by("B: roll ") == prompts.len(), "{procedure}: {prompts:?}");
    }
}

#[test]
fn no_explanation_shows_a_fields_own_spelling_or_a_rounds_state() {
    let here = Sandbox::new();
    for procedure in ["grand-empire firefight", "napoleon-at-war duel", "pike-and-shot fight", "regiment firefight"] {
        let roll = here.ok(&format!("roll {procedure} --seed 1"));
        let (_, explanation) = roll.split_once("\n\n").unwrap();
        assert!(!["_", "UNIT", "TARGET"].iter().any(|it| explanation.contains(it)), "{explanation}");
    }
}

#[test]
fn blank_answers_roll_the_battles_own_dice_and_are_not_marked_as_typed() {
    let (asking, seeded) = (table("brigade-action"), table("brigade-action"));
    asked(&asking, "battle do b.battle firef 1st guards 2", &"/".repeat(9));
    seeded.ok("battle do b.battle firef 1st guards 2");
    assert_eq!(asking.read("b.battle"), seeded.read("b.battle"));
}

#[test]
fn a_total_is_kept_as_a_total_and_no_face_is_made_up_for_it() {
    let here = table("crossroads");
    let prompts = asked(&here, "battle do b.battle f 2nd guards 6", "1 2 1 2 3 3/11/");
    assert_eq!(prompts[1], "Guards: roll 2D6 for its officer");
    says(&here.ok("battle log b.battle"), &["Dice 1 2 1 2 3 3 (11 in all):", "The officer with Guards falls."]);
    says(&here.ok("battle why b.battle"), &["roll 2D6 for its officer (Guards): 11 in all"]);
    assert_eq!(here.json("battle why b.battle")["rolls"][0]["dice"][6], json!({"sides": 6, "count": 2, "total": 11}));
    here.fails("roll pike-and-shot rally --dice 9", &["cannot show 9", "write =9 if that is the total"]);
    assert_eq!(here.json("roll pike-and-shot rally --dice =12")["outputs"]["rallied"], true);
}

#[test]
fn a_result_says_who_gives_ground_how_far_and_what_to_take_off() {
    for (order, dice, told) in [
        ("firef 1st high 1", "6,6,1,2,99", "Highlanders retreats 4\"."),
        ("firef 1st high 1", "1,2,6,6,99", "1st Line retreats 4\"."),
        ("firef 1st guards 1", "6,6,1,2,50", "Guards falls back 2\"."),
        ("firef 1st guards 1", "6,6,1,2,95", "Guards falls back 3\" in disorder."),
        ("firef 1st guards 1", "6,6,1,2,5", "Both hold their ground."),
    ] {
        assert_eq!(story(&table("brigade-action"), order, dice)[1], told);
    }
    assert_eq!(
        story(&table("brigade-action"), "f 1st guards 1", "6,2"),
        [
            "1st Line fires on Guards (range=1). Dice 6 2: reasonable shooting, and 4 kills on Guards.",
            "Guards loses 1 base (5 left), carries 1 kill and has 1 base in doubt.",
        ]
    );
}

#[test]
fn a_save_of_the_first_release_tells_its_rolls_without_letters_for_names() {
    for save in [include_str!("saves/1-grand-empire.battle"), include_str!("saves/1-pike-and-shot.battle")] {
        let log = Sandbox::new().write("old.battle", save).ok("battle log old.battle");
        assert!(
            log.contains("Dice ")
                && !["winner a", "winner b", " a steps", " b kills"].iter().any(|it| log.contains(it))
        );
    }
}

#[test]
fn a_second_attack_in_a_turn_is_taken_with_a_warning() {
    let here = table("brigade-action");
    let fire = || here.run("battle do b.battle f 1st guards 1 --dice 1,1 --json");
    let first = fire();
    assert_eq!((first.stderr.as_str(), first.stdout.contains("warnings")), ("", false));
    let second = fire();
    assert_eq!(second.status, Some(0));
    says(&second.stderr, &["warning: 1st Line has already attacked in this turn"]);
    says(&second.stdout, &[r#""warnings":[{"#, "has already attacked", r#""number":2"#]);
    let played = here.run_typing("battle play b.battle", "f 1st rif 1\nf 1st rif 1\nend\nend\nf 1st high 1\n");
    assert_eq!(played.stderr.matches("has already attacked").count(), 2);
}

#[test]
fn what_the_rules_allow_twice_brings_no_warning() {
    for (scenario, orders, warnings) in [
        ("outpost", "f 1st guards 6\nf 1st guards 6\n", 0),
        ("crossroads", "f 1st guards 6\nf guards 1st 6\nf 2nd guards 6\nf guards 2nd 6\nend\nf guards tir 6\n", 0),
        ("crossroads", "f 2nd guards 6\nex 2nd guards 6\n", 1),
    ] {
        let played = table(scenario).run_typing("battle play b.battle", orders);
        assert!(!played.stderr.contains('×'), "{}", played.stderr);
        assert_eq!(played.stderr.matches("warning").count(), warnings, "{orders}");
    }
}

#[test]
fn a_word_of_a_units_name_may_also_be_what_is_set() {
    assert_eq!(story(&table("brigade-action"), "set 2nd line", ""), ["2nd Line is now in line formation."]);
}
