//! Orders as they are typed at the table: parts of names, few keys, and `set`.

use linstock_battle::{Battle, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use linstock_engine::Amendments;
use serde_json::{Value as Json, json};

const ALBUERA: &str = r#"ruleset: grand-empire
title: Names
sides:
  French:
    2/57e Ligne: {bases: 6}
    Soye's Battery: {arm: artillery, bases: 2}
    French Guards: {bases: 4}
  Allies:
    44th Foot: {bases: 6}
    Łódź: {bases: 4}
    Highlanders: {bases: 4}
    Foot Guards: {bases: 4}
"#;

const FLINTS: &str = r#"let volley = amend("grand-empire/musketry");
volley.input("flints", 6, "Good flints left").between(0, 9).kept_by("unit");
volley.input("wind", 1, "How hard it blows").kept_by("battle");
volley.input("mood", ["calm", "angry"], "How they feel").kept_by("unit");
volley.before("performance", |shot| { if shot.flints + shot.wind == 0 && shot.mood == "calm" { refuse("no flints"); } });
let order = amend("grand-empire").procedure("forage", "Look for flints");
order.output("found", false, "It finds some");
order.step("search", "On a 6", |it| { it.found = d(6) == 6; });
order.order("forage UNIT").tells("UNIT forages");
"#;

fn opened(scenario: &Source, houses: &[&str]) -> Battle {
    let mut amendments = Amendments::default();
    amendments.houses = houses.iter().map(|text| Source::new("club.house.rhai", text)).collect();
    Catalogue::new().new_battle(scenario, Terms::from(amendments), 1).unwrap()
}

fn roster(houses: &[&str]) -> Battle {
    opened(&Source::new("names.yaml", ALBUERA), houses)
}

fn bundled(name: &str) -> Battle {
    opened(&battles::bundled_scenario(name).unwrap(), &[])
}

/// The order as the journal has it.
#[track_caller]
fn read(battle: &mut Battle, typed: &str) -> String {
    battle.order(typed).unwrap_or_else(|fault| panic!("{typed}: {fault}")).entry.order
}

#[track_caller]
fn fault(battle: &mut Battle, typed: &str) -> String {
    battle.order(typed).expect_err(typed).to_string()
}

fn field(battle: &Battle, unit: usize, name: &str) -> Json {
    battle.units()[unit][name].clone()
}

#[test]
fn a_combat_takes_under_twenty_keys() {
    for (typed, meant) in [
        ("f 57e 44th 2", r#"fire "2/57e Ligne" at "44th Foot" range=2"#),
        ("f 57 44 2", r#"fire "2/57e Ligne" at "44th Foot" range=2"#),
        ("f soye lodz 8\"", r#"fire "Soye's Battery" at Łódź range=8""#),
        ("firef high 57e 1", r#"firefight Highlanders with "2/57e Ligne" range=1"#),
        ("f 57e high at 5 cm", r#"fire "2/57e Ligne" at Highlanders range=5cm"#),
    ] {
        assert!(typed.chars().count() < 20);
        assert_eq!(read(&mut roster(&[]), typed), meant);
    }
    let order = read(&mut bundled("crossroads"), "f foot guards 6 canister");
    assert_eq!(order, r#"fire "Foot Battery" at Guards range=6 shot=canister"#);
    assert_eq!(read(&mut bundled("outpost"), "v gren rif 6"), "volleys Grenadiers at Rifles range=6");
}

#[test]
fn what_could_mean_two_things_is_never_guessed_at() {
    let mut battle = roster(&[FLINTS]);
    for (typed, listed) in [
        ("fire guards at 44th", "French Guards, Foot Guards"),
        ("fire 57e at foot", "44th Foot, Foot Guards"),
        ("f 57e 44th 2", "fire, firefight, forage"),
        ("umpire set 57e light", "weight=light, cover=light, doctrine=light"),
    ] {
        let fault = fault(&mut battle, typed);
        assert!(fault.starts_with("more than one") && fault.contains(listed), "{fault}");
    }
    assert!(fault(&mut battle, "e").starts_with("unknown order"));
    assert!(fault(&mut battle, "fi 57e 44th 2 3").contains("`range` is given twice"));
    assert_eq!(battle.journal().len(), 1);
    assert_eq!(read(&mut battle, "fo high"), "forage Highlanders");
}

#[test]
fn a_target_must_be_an_enemy_which_may_settle_it() {
    assert_eq!(read(&mut roster(&[]), "f 57e guards 1"), r#"fire "2/57e Ligne" at "Foot Guards" range=1"#);
}

#[test]
fn a_bare_choice_finds_its_field() {
    let mut battle = roster(&[FLINTS]);
    for (typed, meant) in [
        ("column", "formation=column"),
        ("line", "formation=line"),
        ("to open order", "formation=open-order"),
        ("formation square leader", "formation=square leader=yes"),
        ("light shak leader no", "cover=light morale=shaken leader=no"),
        ("angry column", "mood=angry formation=column"),
    ] {
        assert_eq!(read(&mut battle, &format!("set 57e {typed}")), format!("set \"2/57e Ligne\" {meant}"));
    }
    assert_eq!([field(&battle, 0, "formation"), field(&battle, 0, "mood")], [json!("column"), json!("angry")]);
    assert!(fault(&mut battle, "set 57e colum=1").starts_with("unknown field"));
    assert!(fault(&mut battle, "set 57e colunm").contains("did you mean `column`?"));
    assert!(fault(&mut battle, "set 57e landwehr").starts_with("only the umpire may change `grade`"));
}

#[test]
fn set_adds_and_takes_away_with_or_without_spaces() {
    let mut battle = roster(&[FLINTS]);
    for (typed, left) in [("bases-=1", 5), ("bases -= 2", 3), ("bases+= 3", 6), ("bases +=1", 7), ("bases = 2", 2)] {
        read(&mut battle, &format!("umpire set 57e {typed}"));
        assert_eq!(field(&battle, 0, "bases"), left, "{typed}");
    }
    assert_eq!(read(&mut battle, "set 44th flints -= 2"), r#"set "44th Foot" flints=4"#);
    assert_eq!(read(&mut battle, "set battle wind+=2"), "set battle wind=3");
    for (typed, why) in [
        ("umpire set 57e bases-=3", "bases: -1 is below the least allowed, 0 (it is 2 now)"),
        ("set 44th flints+=6", "flints: 10 is above the most allowed, 9 (it is 4 now)"),
        ("set 44th formation+=1", "formation: only a number can be added to or taken from"),
        ("set 44th flints+=", "flints: expected a whole number"),
        ("set 44th bases-=1", "only the umpire may change `bases`"),
    ] {
        let fault = fault(&mut battle, typed);
        assert!(fault.starts_with(why), "{fault}");
    }
}

#[test]
fn the_boards_take_the_same_names_and_the_same_set() {
    for (scenario, number, choice, chosen) in
        [("albuera", "men", "formation", "column"), ("edgehill", "shooting", "confidence", "wavering")]
    {
        let mut battle = bundled(scenario);
        let (name, before) = (field(&battle, 0, "name"), field(&battle, 0, number).as_i64().unwrap());
        let name = name.as_str().unwrap();
        let part = name[..name.len() - 1].to_lowercase();
        read(&mut battle, &format!("umpire set {part} {number} += 1 {chosen}"));
        assert_eq!([field(&battle, 0, number), field(&battle, 0, choice)], [json!(before + 1), json!(chosen)]);
        let fault = fault(&mut battle, &format!("umpire set {part} {number}-=99999"));
        assert!(fault.contains("below the least allowed"), "{fault}");
        assert!(self::fault(&mut battle, &format!("set {part} {chosen}")).contains("only the umpire"));
    }
}
