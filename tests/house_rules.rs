//! House rules: the bundled ones, and what any house rule may and may not do.

use linstock_catalogue::{Catalogue, house_rules};
use linstock_core::{Result, Source};
use linstock_engine::{Amendments, Event, Query, Rulebook, SeededDice};
use linstock_testkit::{conforms_at, dictate, odds, output, outputs, situation};

fn amended(ruleset: &str, scripts: &[&str]) -> Result<Rulebook> {
    let mut amendments = Amendments::default();
    amendments.houses =
        scripts.iter().zip(["one", "two"]).map(|(text, name)| Source::new(&format!("{name}.rhai"), text)).collect();
    Catalogue::new().amended(ruleset, &amendments)
}

fn musketry(changes: &str) -> String {
    format!("let m = amend(\"grand-empire/musketry\");\n{changes}")
}

fn grand_empire(changes: &[&str]) -> Rulebook {
    let scripts: Vec<String> = changes.iter().map(|changes| musketry(changes)).collect();
    amended("grand-empire", &scripts.iter().map(String::as_str).collect::<Vec<_>>()).unwrap()
}

#[test]
fn every_bundled_house_rule_passes_its_own_expect_lines_and_conforms() {
    let catalogue = Catalogue::new();
    assert!(house_rules().len() >= 6);
    for house in house_rules() {
        let checked =
            catalogue.check_script(&house.source, &Amendments::default()).unwrap_or_else(|fault| panic!("{fault}"));
        assert!(checked.expectations > 0 && checked.rolls > 0 && !house.about.is_empty(), "{}", house.name);
        for (ruleset, procedure, _) in linstock_script::house(&house.source).unwrap().amended() {
            conforms_at(&amended(ruleset, &[house.source.text()]).unwrap().situation(procedure).unwrap());
        }
    }
}

#[test]
fn the_reference_house_rule_spoils_a_third_of_the_kills() {
    let wet = amended("grand-empire", &[include_str!("cases/scripts/wet-powder.house.rhai")]).unwrap();
    // A save on 5+ for each kill is just what medium cover gives.
    assert_eq!(
        odds(&wet, "musketry bases=7", "kills"),
        odds(&grand_empire(&[]), "musketry bases=7 cover=medium", "kills")
    );
    assert_eq!(odds(&wet, "musketry raining=no", "kills"), odds(&grand_empire(&[]), "musketry", "kills"));
}

/// Whether two books give the same rolls, explanations and odds in random situations of a procedure.
fn alike(one: &Rulebook, other: &Rulebook, procedure: &str) -> bool {
    (0..12).all(|seed| {
        let plain = one.situation(procedure).unwrap().shuffled(&mut SeededDice::new(seed));
        let both = [plain.under(other).unwrap(), plain];
        let [a, b] = both.map(|it| (it.roll(&mut SeededDice::new(seed)), it.odds(&Query::all())));
        a == b
    })
}

#[test]
fn an_empty_house_rule_changes_nothing() {
    let plain = grand_empire(&[]);
    for empty in
        [String::new(), musketry(""), musketry("m.before(\"table\", |shot| {}); m.after(\"losses\", |shot| {});")]
    {
        let housed = amended("grand-empire", &[&empty]).unwrap();
        assert!(plain.ruleset().procedures.iter().all(|procedure| alike(&plain, &housed, &procedure.name)), "{empty}");
    }
}

#[test]
fn a_house_rule_changes_only_what_it_names() {
    let (plain, housed) = (grand_empire(&[]), grand_empire(&["m.after(\"cover\", |shot| { shot.kills += 1; });"]));
    // A firefight is fought with musketry, but artillery only shares the names of its steps.
    for procedure in &plain.ruleset().procedures {
        let uses_it = procedure.name == "musketry" || procedure.calls.contains(&"musketry".into());
        assert_eq!(alike(&plain, &housed, &procedure.name), !uses_it, "{}", procedure.name);
    }
    assert_eq!(odds(&plain, "musketry", "performance"), odds(&housed, "musketry", "performance"));
    assert_eq!(plain.ruleset().tables, housed.ruleset().tables);
    assert!(alike(&plain, &grand_empire(&[]), "musketry"), "the house rule leaked into the catalogue");
}

#[test]
fn house_rules_stack_in_order_and_later_steps_see_their_changes() {
    let (double, add) = ("m.after(\"table\", |s| { s.kills *= 2; });", "m.after(\"table\", |s| { s.kills += 1; });");
    let rolled = |changes: &[&str]| outputs(&grand_empire(changes), "musketry", &[4, 4]);
    assert_eq!(rolled(&[double, add]), "performance=fine kills=7 bases_lost=1 kills_carried=3");
    assert_eq!(rolled(&[add, double]), "performance=fine kills=8 bases_lost=2 kills_carried=0");
    assert!(rolled(&[add, "m.instead(\"table\", |s| { s.kills = 10; });"]).contains("kills=11"));
}

#[test]
fn a_hook_may_change_an_input_by_chance() {
    let book =
        grand_empire(&["m.before(\"performance\", |s| { if d(2) == 1 { s.bases = 1; s.grade = \"Landwehr\"; } });"]);
    assert_eq!(output(&book, "musketry bases=2", &[1, 4, 4], "kills"), 1.into());
    assert!(linstock_testkit::agrees_with_brute_force(&situation(&book, "musketry bases=2 range=2"), 5000));
}

#[test]
fn two_that_replace_one_step_are_both_named() {
    let script = musketry("m.instead(\"cover\", |s| {});");
    let fault = amended("grand-empire", &[&script, &script]).unwrap_err().to_string();
    assert!(fault.starts_with("two.rhai:2: both `one` and `two` replace the step `cover`"), "{fault}");
}

#[test]
fn new_inputs_reach_procedures_that_call_the_amended_one() {
    let book =
        grand_empire(&["m.input(\"blanks\", false, \"\"); m.after(\"table\", |s| { if s.blanks { s.kills = 0; } });"]);
    assert_eq!(odds(&book, "firefight blanks a_leader b_leader", "a_kills_taken"), "0 1/1");
    assert_eq!(odds(&book, "firefight", "a_kills_taken"), odds(&grand_empire(&[]), "firefight", "a_kills_taken"));
}

#[test]
fn a_new_input_is_kept_apart_from_a_callers_own_of_that_name() {
    let book = grand_empire(&["m.input(\"men\", 0, \"\"); m.after(\"table\", |s| { s.kills += s.men; });"]);
    assert_eq!(odds(&book, "comparison", "casualties"), odds(&grand_empire(&[]), "comparison", "casualties"));
}

#[test]
fn new_choices_outputs_and_cells() {
    let book = grand_empire(&[r#"
        m.choice("grade", "Young Guard", "guards");
        m.set_cell("firing-dice", "young-guard", "second", "d8");
        m.output("men", 0, "Men out of action");
        m.after("losses", |s| { s.men = 120 * s.kills; });
        amend("grand-empire/artillery").choice("weight", "siege", "heavy");"#]);
    assert_eq!(odds(&book, "musketry grade=young-guard", "kills"), odds(&book, "musketry grade=grenadiers", "kills"));
    assert_eq!(
        odds(&book, "firefight a_grade=young-guard", "winner"),
        odds(&book, "firefight a_grade=grenadiers", "winner")
    );
    assert_eq!(odds(&book, "artillery weight=siege", "kills"), odds(&book, "artillery weight=heavy", "kills"));
    assert_eq!(output(&book, "musketry", &[4, 4], "men"), 360.into());
    let baseline =
        situation(&book, "musketry grade=young-guard joined_by=young-guard:1+guards:2").under(&grand_empire(&[]));
    assert_eq!(baseline.unwrap().to_string(), "musketry grade=guards joined_by=guards:3");
}

#[test]
fn a_hooks_lines_name_its_script() {
    let roll =
        dictate(&grand_empire(&["m.after(\"table\", |s| { note(`${s.kills} so far`); });"]), "musketry", &[4, 4]);
    let last = roll.steps[1].lines.last().unwrap();
    assert_eq!((last.house.as_deref(), &last.event), (Some("one"), &Event::Note("3 so far".into())));
}

#[test]
fn every_mistake_has_its_line_and_a_suggestion() {
    for (mistake, message, hint) in [
        (r#"m.after("tabel", |s| {});"#, "unknown step `tabel`", "`table`"),
        (r#"m.aftre("table", |s| {});"#, "unknown function `aftre`", "`after`"),
        (r#"amend("grand-empire/musketery");"#, "unknown procedure", "`musketry`"),
        (r#"amend("grand-empir/musketry");"#, "unknown ruleset", "`grand-empire`"),
        (r#"m.after("table", |s| { if s.bases > 99 { s.kils = 0; } });"#, "unknown field `kils`", "`kills`"),
        (r#"m.after("table", |s| { if s.grade == "Old Guard" { s.kills = 0; } });"#, "unknown choice", "`old-guard`"),
        (r#"m.after("table", |s| { s.kills = cuont(3, 6, 4); });"#, "unknown function `cuont`", "`count`"),
        (r#"m.after("table", |s| { s.kills = count(3, 6); });"#, "`count` cannot be used", "count(n, sides, target)"),
        (r#"m.after("table", |s| { s.kills = "many"; });"#, "expected a whole number", "describe"),
        (r#"m.after("table", |s| { s.kills -= 99; });"#, "below the least allowed, 0", "max(0"),
        (r#"m.after("table", |s| { s.kills = 0.5; });"#, "expected a whole number", "round_down"),
        (r#"m.after("table", |s| { try { s.kills = -1; } catch {} });"#, "below the least", "max(0"),
        (r#"m.after("table", |s| { [2, 1].sort(|a, b| { s.kills = -1; 0 }); });"#, "below the least", "max(0"),
        (r#"m.after("table", |s| s.kills + 1);"#, "does nothing with it", "+="),
        (r#"m.instead("table", |s| { d(6) });"#, "does nothing with it", "="),
        (r#"m.after("table", |s| { kills += 1; });"#, "unknown variable `kills`", "shot.kills"),
        (r#"m.after("table", || {});"#, "wrong number of parameters", "|shot|"),
        (r#"let n = 0; m.after("table", |s| { n += 1; });"#, "changes `n`", "`value`"),
        (r#"m.after("table", |s| { subroll(|| { s.kills = 9; 1 }); });"#, "inside a subroll", "return the value"),
        (
            r#"m.after("table", |s| { if s.open_order == "yes" { s.kills = 0; } });"#,
            "is yes or no",
            "if shot.open_order",
        ),
        (r#"m.after("table", |s| { if s.range == "2" { s.kills = 0; } });"#, "is a distance", "without quotes"),
        (r#"m.after("table", |s| { if s.performance >= "fine" { s.kills = 0; } });"#, "alphabet", " in ["),
        (r#"m.after("table", |s| { if s.grade in ["guards", "gaurds"] { s.kills = 0; } });"#, "`gaurds`", "`guards`"),
        (r#"m.after("table", |s| switch s.cover { "none" | "hevy" => { note("x") } });"#, "`hevy`", "`heavy`"),
        (r#"m.after("table", |s| { if s.like("weapon") == "rifel" { s.kills = 0; } });"#, "`rifel`", "`rifle`"),
        (r#"m.after("table", |s| { s.kills += d6; });"#, "unknown variable `d6`", "d(6)"),
        (r#"m.after("table", |s| { if s.open_order and s.poor_supply { s.kills = 0; } });"#, "expecting", "&&"),
        (r#"m.after("table", |s| { if s.cover == 'light' { s.kills = 0; } });"#, "invalid character", "double quotes"),
        (r#"m.after("table", |s| { s.kills++; });"#, "unknown operator", "+= 1"),
        (r#"m.after("table", |s| { for i in s.kills { s.kills -= 1; } });"#, "iterable", "0..number"),
        (r#"m.after("table", |s| { if input("rain", true) { s.kills = 0; } });"#, "declares an input", ".input("),
        (r#"m.after("table", |s| { if pool(2, 6) >= 4 { s.kills = 0; } });"#, "cannot compare a list", "count"),
        (r#"m.after("table", |s| { s.kills = 2d6; });"#, "expecting", "total(2, 6)"),
        (r#"m.after("table", || { shot.kills = 0; });"#, "unknown variable `shot`", "|shot|"),
        (r#"let wet = d(6);"#, "only inside a hook", "after"),
        (r#"m.input("bases", 1, "");"#, "has a `bases` already", "another name"),
        (r#"m.set_cell("musketry-kils", "fine", 1, 1);"#, "unknown table", "`musketry-kills`"),
        (r#"m.choice("grade", "raw", "landwher");"#, "unknown choice", "`landwehr`"),
    ] {
        let book = amended("grand-empire", &[&musketry(mistake)]);
        let rolled = book.clone().and_then(|book| book.situation("musketry")?.roll(&mut SeededDice::new(1)).map(drop));
        let worked_out = book.and_then(|book| book.situation("musketry")?.odds(&Query::all()).map(drop));
        for fault in [rolled, worked_out].map(|result| result.expect_err(mistake)) {
            assert_eq!(
                fault.place().map(|place| (place.source.name(), place.line)),
                Some(("one.rhai", 2)),
                "{mistake}"
            );
            assert!(
                fault.message().contains(message) && fault.remedy().unwrap_or("").contains(hint),
                "{mistake}: {fault}"
            );
        }
    }
}

#[test]
fn a_house_rule_for_another_ruleset_is_an_error() {
    let fault = amended("minimal-chance", &[&musketry("")]).unwrap_err();
    assert_eq!(fault.message(), "the house rule `one` changes nothing in minimal-chance");
}

#[test]
fn a_distance_can_be_in_a_range_of_whole_numbers() {
    let book = grand_empire(&[
        r#"m.before("losses", |s| { s.kills = if s.range in 0..1 { 7 } else if s.range in 0..=1 { 8 } else { 9 }; });"#,
    ]);
    let kills = ["0.5", "1", "1.5"].map(|range| odds(&book, &format!("musketry range={range}"), "kills"));
    assert_eq!(kills, ["7 1/1", "8 1/1", "9 1/1"]);
}

/// The mean of an output under one house rule.
fn mean_under(id: &str, script: &str, line: &str, output: &str) -> f64 {
    let situation = linstock_testkit::situation(&amended(id, &[script]).unwrap(), line);
    let odds = situation.odds(&linstock_engine::Query::all().of(output)).unwrap();
    odds.outputs[0].outcomes().iter().map(|it| it.p * it.value.as_number().unwrap().to_f64()).sum()
}

#[test]
fn a_wall_copied_from_heavy_cover_is_heavy_cover_in_every_comparison() {
    for id in Catalogue::new().ids() {
        // Grand Empire has a `medium` of its own, which the copy is not.
        let script = format!(
            r#"let real = amend("{id}/comparison");
            real.choice("cover", "wall", "heavy");
            real.choice("cover", "medium", "wall");"#
        );
        let mean = |cover| mean_under(id, &script, &format!("comparison men=360 cover={cover}"), "casualties");
        assert_eq!([mean("wall"), mean("medium")], [mean("heavy"); 2], "{id}");
    }
}

#[test]
fn a_copy_keeps_its_name_where_a_house_rule_has_given_it_rules_of_its_own() {
    let script = r#"
        amend("grand-empire/comparison").choice("cover", "wall", "heavy");
        let musketry = amend("grand-empire/musketry");
        musketry.choice("cover", "wall", "heavy");
        musketry.after("cover", |shot| { if shot.cover == "wall" { shot.kills = 0; } });"#;
    assert_eq!(mean_under("grand-empire", script, "comparison cover=wall", "casualties"), 0.0);
    assert!(mean_under("grand-empire", script, "comparison cover=heavy", "casualties") > 0.0);

    let script = r#"
        let fire = amend("napoleon-at-war/fire");
        fire.choice("officer", "general", "attached");
        fire.after("losses", |shot| { if shot.officer == "general" { shot.bases_lost = 0; } });"#;
    assert_eq!(mean_under("napoleon-at-war", script, "exchange b_officer=general", "b_bases_lost"), 0.0);
}

#[test]
fn a_call_takes_a_copy_that_only_the_caller_knows_as_its_original() {
    let script = r#"
        let real = amend("grand-empire/comparison");
        real.choice("cover", "wall", "heavy");
        real.instead("volley", |it| { it.kills = resolve("musketry", #{ cover: it.cover }).kills; });"#;
    let mean = |line, output| mean_under("grand-empire", script, line, output);
    assert!((mean("comparison cover=wall", "casualties") - 30.0 * mean("musketry cover=heavy", "kills")).abs() < 1e-9);
}

#[test]
fn a_roster_takes_a_copied_formation_as_its_original() {
    let house = r#"let musketry = amend("grand-empire/musketry");
        musketry.choice("target", "loose", "open-order");
        musketry.choice("target", "swarm", "skirmish");"#;
    let mut terms = linstock_battle::Terms::default();
    terms.amendments.houses.push(Source::new("formations.house.rhai", house));
    let scenario = "ruleset: grand-empire
sides:
  Blue: {Loose: {bases: 4, formation: loose}, Swarm: {bases: 4, formation: swarm}}
  Red: {Foe: {bases: 4}}";
    let mut battle = Catalogue::new().new_battle(&Source::new("test.yaml", scenario), terms, 1).unwrap();
    assert!(battle.order("fire Swarm at Foe").unwrap_err().to_string().contains("fires no volleys"));
    let passages = battle.order("fire Loose at Foe").unwrap().entry.passages;
    let is_open =
        |it: &_| matches!(it, linstock_battle::Passage::Rolled(roll) if roll.situation.contains("open_order"));
    assert!(passages.iter().any(is_open), "{passages:?}");
}
