//! The bundled rosters keep the books as their rule texts say.

use linstock_battle::testing::{played, roster_plays_soundly};
use linstock_battle::{Battle, Bot, Passage, Save, Side, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use linstock_engine::{Amendments, TypedDice};
use serde_json::{Value as Json, json};

struct Roster(Battle);

impl Roster {
    fn open(name: &str) -> Self {
        Self(Catalogue::new().new_battle(&battles::bundled_scenario(name).unwrap(), Terms::default(), 1).unwrap())
    }

    /// Gives an order with exactly these faces, and returns the situation that it rolled.
    #[track_caller]
    fn order(&mut self, order: &str, faces: &[i64]) -> String {
        let mut dice = TypedDice::new(faces.iter().copied());
        let report = self.0.order_with(order, &mut dice).unwrap_or_else(|fault| panic!("{fault}"));
        dice.finish().unwrap();
        let rolled = report.entry.passages.into_iter().find_map(|passage| match passage {
            Passage::Rolled(resolution) => Some(resolution.situation),
            _ => None,
        });
        rolled.unwrap_or_default()
    }

    fn refusal(&mut self, order: &str) -> String {
        self.0.order(order).unwrap_err().to_string()
    }

    fn end_turn(&mut self, faces: &[i64]) {
        self.order("end", &[]);
        self.order("end", faces);
    }

    fn record(&self, unit: &str, fields: &str) -> Json {
        let unit = self.0.units().into_iter().find(|it| it["name"] == unit).unwrap();
        fields.split(' ').map(|field| unit[field].clone()).collect()
    }
}

#[test]
fn kills_carry_over_until_they_remove_a_base() {
    let mut roster = Roster::open("brigade-action");
    // Six bases shooting reasonably make four kills, and two ranks lose a base at every third.
    let rolled = roster.order(r#"fire "1st Line" at "Guards" range=1"#, &[6, 2]);
    assert_eq!(rolled, "musketry bases=6 target_ranks=2");
    assert_eq!(roster.record("Guards", "bases kills in_doubt"), json!([5, 1, 1]));
    let rolled = roster.order("fire 1st line at guards", &[3, 2]);
    assert_eq!(rolled, "musketry bases=6 target_ranks=2 target_kills=1");
    assert_eq!(roster.record("Guards", "bases kills in_doubt"), json!([4, 0, 2]));
}

#[test]
fn lost_bases_roll_each_hour_until_their_fate_is_known() {
    let mut roster = Roster::open("brigade-action");
    roster.order("umpire set Guards kills=10", &[]);
    assert_eq!(roster.record("Guards", "bases kills in_doubt gone"), json!([3, 1, 3, 0]));
    roster.end_turn(&[5, 1, 4]);
    assert_eq!(roster.record("Guards", "bases kills in_doubt gone"), json!([4, 1, 1, 1]));
    roster.end_turn(&[6]);
    roster.end_turn(&[]);
    assert_eq!((roster.record("Guards", "bases in_doubt gone"), roster.0.turn()), (json!([5, 0, 1]), 4));
}

#[test]
fn a_unit_loses_no_more_bases_than_it_has_and_may_come_back() {
    let mut roster = Roster::open("brigade-action");
    roster.order("set Rifles formation=line cover=none", &[]);
    roster.order("fire 1st Line at Rifles grade=old-guard bases=12", &[12, 10]);
    assert_eq!(roster.record("Rifles", "bases kills in_doubt"), json!([0, 0, 2]));
    assert!(roster.refusal("fire Rifles at 1st Line").contains("Rifles is out of the battle"));
    roster.end_turn(&[6, 1]);
    assert!(roster.0.story().to_string().contains("Rifles is back in the battle"));
}

#[test]
fn skirmishers_stay_out_and_their_kills_count() {
    let mut roster = Roster::open("brigade-action");
    assert!(roster.refusal("skirmish 9th Light with Rifles").contains("no skirmishers out"));
    roster.order("screen 1st Line", &[]);
    roster.order("screen 9th Light", &[]);
    assert_eq!(
        [roster.record("1st Line", "skirmishers"), roster.record("9th Light", "skirmishers")],
        [json!([3]), json!([4])]
    );
    roster.order("skirmish 9th Light with Guards", &[0, 0, 0, 0]);
    assert_eq!(roster.record("Guards", "bases kills in_doubt"), json!([5, 1, 1]));
    roster.order("recall 9th Light", &[]);
    assert_eq!(roster.record("9th Light", "skirmishers"), json!([0]));
}

#[test]
fn a_firefight_costs_both_sides_and_a_retreat_shakes_the_loser() {
    let mut roster = Roster::open("brigade-action");
    // Sporadic fire makes two kills and superb fire nine; 90 on table 2 is a retreat and a tenth kill.
    roster.order("firefight 1st Line with Guards", &[2, 3, 9, 9, 90]);
    assert_eq!(roster.record("1st Line", "bases kills morale"), json!([4, 2, "shaken"]));
    assert_eq!(roster.record("Guards", "bases kills morale"), json!([6, 2, "steady"]));
}

#[test]
fn a_battery_fires_its_guns_and_the_rules_refuse_what_they_forbid() {
    let mut roster = Roster::open("brigade-action");
    let rolled = roster.order("fire Foot Battery at Highlanders range=8", &[9]);
    assert_eq!(rolled, "artillery weight=heavy guns=2 range=8 crew=first target_ranks=2");
    assert!(roster.refusal("fire 1st Line at Guards range=4").contains("out of range"));
    roster.order("set 1st Line formation=skirmish", &[]);
    assert!(roster.refusal("fire 1st Line at Guards").contains("skirmish order fires no volleys"));
}

#[test]
fn the_wounded_stop_firing_and_volleys_are_counted() {
    let mut roster = Roster::open("outpost");
    roster.order("umpire set Guards figures=5 british=no elite=no", &[]);
    roster.order("move Grenadiers", &[]);
    // The article's worked example: one and a half hits, one dead and one wounded.
    roster.order("fire Guards at Grenadiers range=5", &[4, 3, 2]);
    assert_eq!(roster.record("Grenadiers", "figures wounded dead"), json!([13, 1, 1]));
    assert!(roster.order("fire Guards at Grenadiers range=12", &[1]).contains("first_volley=false"));
    assert!(roster.refusal("fire Guards at Grenadiers").contains("at most twice"));
    assert!(roster.order("fire Grenadiers at Guards range=12", &[1, 1]).contains("figures=13"));
    assert!(roster.refusal("fire Grenadiers at Guards").contains("has moved fires once"));
    roster.end_turn(&[]);
    assert_eq!(roster.record("Grenadiers", "moved volleys wounded"), json!([false, 0, 1]));
}

#[test]
fn a_unit_cannot_both_stand_to_fire_and_move() {
    let mut roster = Roster::open("outpost");
    roster.order("march Guards", &[]);
    for order in ["fire Guards at Grenadiers", "volleys Guards at Grenadiers"] {
        assert!(roster.refusal(order).contains("more than half a move"));
    }
    roster.0.order("fire Grenadiers at Guards").unwrap();
    for order in ["move Grenadiers", "march Grenadiers"] {
        assert!(roster.refusal(order).contains("stood to fire cannot move"));
    }
}

#[test]
fn stands_and_officers_fall_and_stay_fallen() {
    let mut roster = Roster::open("crossroads");
    // Six dice after the screen: four hits with three alike, and then 11 for the officer.
    roster.order("fire 2nd Line at Guards", &[5, 5, 5, 4, 1, 2, 6, 5]);
    assert_eq!(roster.record("Guards", "bases skirmishers officer officers_lost"), json!([5, 1, "none", 1]));
    roster.end_turn(&[]);
    roster.order("move 2nd Line", &[]);
    assert_eq!(
        roster.order("fire 2nd Line at Guards", &[1, 2, 3]),
        "fire moved=true target_bases=5 target_skirmishers=1"
    );
    assert!(roster.refusal("fire Lancers at Guards").contains("cavalry do not shoot"));
}

#[test]
fn an_exchange_is_entered_on_both_sides() {
    let mut roster = Roster::open("crossroads");
    roster.order("exchange 2nd Line with Position Battery declare_only", &[6, 6, 5, 4]);
    assert_eq!(roster.record("2nd Line", "bases skirmishers"), json!([3, 2]));
    assert_eq!(roster.record("Position Battery", "bases skirmishers"), json!([3, 0]));
}

#[test]
fn on_either_side_a_unit_that_moved_replies_as_one_that_moved_until_its_next_turn() {
    let mut roster = Roster::open("crossroads");
    roster.order("set Musketeers officer=none", &[]);
    // Four bases have 8 dice, or 4 after a move, and the enemy's two stands take 2 off.
    let (moved, stood) = ([1, 2], [1, 1, 2, 2, 3, 3]);
    for [mover, enemy] in [["2nd Line", "Musketeers"], ["Musketeers", "2nd Line"]] {
        let draw_reply = format!("exchange {enemy} with {mover} declare_only");
        roster.order(&format!("move {mover}"), &[]);
        roster.order("end", &[]);
        assert!(roster.order(&draw_reply, &moved).contains("b_moved=true"));
        roster.order("end", &[]);
        roster.order(&format!("fire {mover} at {enemy}"), &stood);
        roster.order("end", &[]);
    }
}

#[test]
fn on_either_side_a_unit_that_stood_to_fire_cannot_move_until_its_next_turn() {
    let mut roster = Roster::open("crossroads");
    for (unit, enemy) in [("2nd Line", "Musketeers"), ("Position Battery", "1st Line")] {
        for verb in ["fire", "exchange"] {
            roster.0.order(&format!("{verb} {unit} at {enemy}")).unwrap();
            assert!(roster.refusal(&format!("move {unit}")).contains("stood to fire cannot move"));
            roster.0.take_back(1).unwrap();
        }
        roster.0.order(&format!("fire {unit} at {enemy}")).unwrap();
        roster.end_turn(&[]);
        roster.order(&format!("move {unit}"), &[]);
        roster.order("end", &[]);
    }
}

#[test]
fn fire_alone_reminds_of_the_reply_if_there_can_be_one() {
    let reminds = |order: &str, faces: &[i64]| {
        let mut roster = Roster::open("crossroads");
        roster.order("umpire set Opolchenie bases=1", &[]);
        roster.order(order, faces);
        roster.0.story().to_string().contains("now returns fire")
    };
    assert!(reminds("fire 2nd Line at Opolchenie", &[1; 8]));
    assert!(reminds("fire Foot Battery at Position Battery", &[1; 4]));
    assert!(!reminds("fire 2nd Line at Opolchenie", &[6; 8]));
    assert!(!reminds("fire 2nd Line at Cossacks", &[1; 8]));
}

#[test]
fn the_general_does_not_dodge_replies() {
    let scenario = battles::bundled_scenario("crossroads").unwrap();
    let book = Roster::open("crossroads").0.book().clone();
    let story = played(battles::game_of("napoleon-at-war"), &scenario, &book, [Bot::General; 2], 1).story().to_string();
    assert!(
        story.contains("exchanges fire") && !story.contains("fires on") && !story.contains("opens fire"),
        "{story}"
    );
}

#[test]
fn an_exchange_takes_cavalry_targets_and_units_behind_either_side() {
    let mut roster = Roster::open("crossroads");
    // All eight dice, since cavalry have no screen, and then none for a reply.
    roster.order("exchange 2nd Line with Cossacks", &[4, 4, 5, 6, 1, 1, 2, 3]);
    assert_eq!(roster.record("Cossacks", "bases"), json!([3]));
    // Each battery scores a hit that is saved, and that carries on into a unit that fails its save.
    let faces = [[4, 1, 2, 3, 6, 6, 1].as_slice(), &[4, 1, 1, 2, 2, 3, 6, 6, 1]].concat();
    roster.order("exchange Foot Battery with Position Battery range=18 behind=1 a_behind=1", &faces);
    let story = roster.0.story().to_string();
    assert!(story.contains("units behind Position Battery") && story.contains("units behind Foot Battery"), "{story}");
}

#[test]
fn cavalry_keep_their_own_evade_score() {
    let scenario =
        battles::bundled_scenario("crossroads").unwrap().text().replace("Cossacks: {", "Cossacks: {evade_score: 2, ");
    let catalogue = Catalogue::new();
    let mut roster = Roster(catalogue.new_battle(&Source::new("own.yaml", &scenario), Terms::default(), 1).unwrap());
    roster.order("set Lancers evade_score=6+", &[]);
    roster.end_turn(&[]);
    roster.0 = catalogue.resume_battle(Save::read(&Source::new("game", &roster.0.save())).unwrap()).unwrap();
    let gets_away = |roster: &mut Roster, unit: &str, face| {
        let report = roster.0.order_with(&format!("evade {unit}"), &mut TypedDice::new([face])).unwrap();
        report.entry.story().to_string().contains(&format!("{unit} gets away"))
    };
    let tests = [("Cossacks", 2), ("Cossacks", 1), ("Lancers", 6), ("Lancers", 5)];
    assert_eq!(tests.map(|(unit, face)| gets_away(&mut roster, unit, face)), [true, false, true, false]);
    roster.order("set Lancers evade_score=none", &[]);
    assert!(gets_away(&mut roster, "Lancers", 3));
}

#[test]
fn skirmishers_go_with_their_bases_however_those_are_lost() {
    let mut roster = Roster::open("brigade-action");
    for unit in ["1st Line", "9th Light", "Rifles"] {
        roster.order(&format!("screen {unit}"), &[]);
    }
    // Six bases shooting reasonably make four kills. Light infantry have a skirmisher to a base.
    roster.order("fire Highlanders at 9th Light", &[6, 2]);
    assert_eq!(roster.record("9th Light", "bases skirmishers"), json!([3, 3]));
    roster.order("umpire set 9th Light bases=1", &[]);
    assert_eq!(roster.record("9th Light", "skirmishers"), json!([1]));
    // Elite light infantry have one to a figure, and a base that comes back sends none out unbidden.
    roster.order("umpire set Rifles kills=3", &[]);
    assert_eq!(roster.record("Rifles", "bases skirmishers"), json!([1, 2]));
    roster.order("umpire set Rifles bases=2", &[]);
    assert_eq!(roster.record("Rifles", "skirmishers"), json!([2]));
    // Three battalions keep theirs while each has a base.
    for (bases, skirmishers) in [(3, 3), (2, 2)] {
        roster.order(&format!("umpire set 1st Line bases={bases}"), &[]);
        assert_eq!(roster.record("1st Line", "skirmishers"), json!([skirmishers]));
    }
    roster.order("recall 1st Line", &[]);
    roster.order("screen 1st Line", &[]);
    assert_eq!(roster.record("1st Line", "skirmishers"), json!([2]));
}

#[test]
fn cavalry_fire_only_with_carbines_and_at_close_range() {
    let mut roster = Roster::open("brigade-action");
    roster.order("umpire set 1st Line arm=cavalry", &[]);
    let orders = ["fire 1st Line at Guards", "firefight 1st Line with Guards", "firefight Guards with 1st Line"];
    for order in orders {
        assert!(roster.refusal(order).contains("carbines"), "{order}");
    }
    roster.order("set 1st Line carbines", &[]);
    for order in orders {
        assert!(roster.refusal(&format!("{order} range=2.1")).contains("carbines reach 2\""), "{order}");
    }
    roster.order("fire 1st Line at Guards range=1", &[6, 2]);
    assert_eq!(roster.record("Guards", "bases kills"), json!([5, 1]));
}

#[test]
fn cavalry_fire_a_house_rules_own_carbine() {
    let mut amendments = Amendments::default();
    amendments.houses.push(Source::new("carbines.house.rhai", include_str!("../scripts/carbines.house.rhai")));
    let scenario = battles::bundled_scenario("brigade-action").unwrap();
    let mut roster = Roster(Catalogue::new().new_battle(&scenario, amendments.into(), 1).unwrap());
    roster.order("umpire set 1st Line arm=cavalry carbines weapon=carbine", &[]);
    roster.order("fire 1st Line at Guards range=2", &[6, 2, 2, 3, 3, 3]);
    assert_eq!(roster.record("Guards", "bases kills"), json!([6, 1]));
}

#[test]
fn a_firefights_disorder_stays_with_the_loser_until_it_is_cleared() {
    // On table 2, 50 falls back and 51 falls back in disorder.
    for (order, faces, disordered) in [
        ("firefight 1st Line with Guards", [2, 3, 9, 9, 50], false),
        ("firefight 1st Line with Guards", [2, 3, 9, 9, 51], true),
        ("firefight Guards with 1st Line", [9, 9, 2, 3, 51], true),
    ] {
        let mut roster = Roster::open("brigade-action");
        roster.order(order, &faces);
        roster.end_turn(&[2, 2]);
        assert_eq!(roster.record("1st Line", "disordered morale"), json!([disordered, "steady"]));
        assert_eq!(roster.record("Guards", "disordered"), json!([false]));
        roster.order("set 1st Line disordered=no", &[]);
        assert_eq!(roster.record("1st Line", "disordered"), json!([false]));
    }
}

#[test]
fn a_unit_that_moves_leaves_its_wall() {
    for verb in ["move", "march"] {
        let mut roster = Roster::open("outpost");
        roster.order(&format!("{verb} Rifles"), &[]);
        roster.end_turn(&[]);
        assert_eq!(roster.record("Rifles", "rested cover"), json!([false, true]));
        assert!(roster.0.story().to_string().contains("Rifles is still noted as in cover"));
    }
}

#[test]
fn each_rosters_stand_in_for_victory_states_the_limits_in_force() {
    for bundled in ["brigade-action", "outpost", "crossroads"] {
        let battle = Roster::open(bundled).0;
        let ruleset = battle.book().ruleset();
        let about = &ruleset.rulings[ruleset.ruling_index("roster-victory").unwrap()].about;
        let numbers: Vec<&str> = about.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        let terms = format!("losing {}% of its strength. The last turn is {}.", numbers[0], numbers[1]);
        assert!(battle.svg().contains(&terms), "{bundled}");
    }
}

#[test]
fn a_side_breaks_at_half_and_otherwise_the_lighter_losses_win() {
    let mut roster = Roster::open("outpost");
    roster.order("umpire set Guards figures=1", &[]);
    assert_eq!(roster.0.result(), None);
    roster.order("umpire remove Guards", &[]);
    assert_eq!(roster.0.result().unwrap().why, "British lost 20 of 40 figures and broke");
    roster.0.take_back(2).unwrap();
    roster.order("umpire set Voltigeurs figures=11", &[]);
    (0..20).for_each(|_| roster.end_turn(&[]));
    assert_eq!((roster.0.result().unwrap().winner, roster.0.turn()), (Some(Side::Second), 20));
}

#[test]
fn orders_that_a_replaced_table_forbids_are_not_offered() {
    let table = "table: distances\ncells: {musket-range: 4, officer-at-risk: 6}\n";
    let mut amendments = Amendments::default();
    amendments.tables.push(Source::new("short.yaml", table));
    let battle = Catalogue::new().new_battle(&battles::bundled_scenario("crossroads").unwrap(), amendments.into(), 1);
    let is_musketry = |order: &String| order.starts_with("fire \"1st Line\"");
    assert!(Roster::open("crossroads").0.orders().iter().any(is_musketry));
    assert!(!battle.unwrap().orders().iter().any(is_musketry));
}

#[test]
fn seeded_play_of_each_roster_is_sound() {
    for bundled in ["brigade-action", "outpost", "crossroads"] {
        // Checking every offer at every position is slow, so these games are short.
        let scenario = format!("{}turns: 2\n", battles::bundled_scenario(bundled).unwrap().text());
        let scenario = Source::new(bundled, &scenario);
        let book = Roster::open(bundled).0.book().clone();
        let game = battles::game_of(&book.ruleset().id);
        roster_plays_soundly(game, &scenario, &book, [Bot::Random; 2], 1);
        roster_plays_soundly(game, &scenario, &book, [Bot::General, Bot::Random], 2);
    }
}

#[test]
fn a_unit_that_the_umpire_removes_musters_no_lost_bases() {
    let mut roster = Roster::open("brigade-action");
    roster.order("umpire set Rifles kills=3", &[]);
    assert_eq!(roster.record("Rifles", "bases in_doubt"), json!([1, 1]));
    roster.order("umpire remove Rifles", &[]);
    roster.end_turn(&[]);
    assert_eq!(roster.record("Rifles", "bases in_doubt"), json!([0, 0]));
}

#[test]
fn an_order_may_be_worded_as_it_is_spoken_and_a_forgotten_range_is_pointed_out() {
    let mut roster = Roster::open("brigade-action");
    roster.order("set the Guards morale shaken leader=no", &[]);
    assert_eq!(roster.record("Guards", "morale leader"), json!(["shaken", false]));
    let title = |order| roster.0.attacks(order).unwrap()[0].title.clone();
    assert_eq!(title("fire 1st on the guards at range 2 open_order"), "1st Line fires on Guards (range=2 open_order)");
    assert_eq!(title("fire 1st at Guards"), "1st Line fires on Guards (range=1 by default)");
}

#[test]
fn bots_play_a_large_roster_to_its_end_and_use_every_unit() {
    let side =
        |name: &str| (1..=20).map(|it| format!("    {name}{it}: {{bases: {}}}\n", 2 + it % 5)).collect::<String>();
    let text = format!("ruleset: grand-empire\nturns: 2\nsides:\n  Red:\n{}  Blue:\n{}", side("R"), side("B"));
    let bayonets = Source::new("bayonets.house.rhai", include_str!("../scripts/bayonets.house.rhai"));
    for (houses, bot) in [(vec![], Bot::General), (vec![bayonets.clone()], Bot::General), (vec![bayonets], Bot::Random)]
    {
        let (mut terms, has_charges) = (Terms::default(), !houses.is_empty());
        terms.amendments.houses = houses;
        let mut battle = Catalogue::new().new_battle(&Source::new("large.yaml", &text), terms, 1).unwrap();
        let mut player = linstock_battle::Player::new(battle.book());
        battle.play_on(|_| Some(bot), &mut player).unwrap();
        let orders: Vec<&str> = battle.journal()[1..].iter().map(|entry| entry.order.as_str()).collect();
        assert!(battle.result().is_some());
        assert!(bot == Bot::General || orders.iter().any(|order| order.starts_with("charge")) == has_charges);
        if bot == Bot::General {
            let first: Vec<_> = orders[..20].iter().map(|order| order.split(' ').nth(1).unwrap()).collect();
            assert_eq!(first, (1..=20).map(|it| format!("R{it}")).collect::<Vec<_>>());
        }
    }
}
