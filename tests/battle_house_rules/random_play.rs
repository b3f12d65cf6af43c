//! Seeded random play under the bundled house rules.

use linstock_battle::{Battle, Bot, Player, Save, Scenario, testing};
use linstock_catalogue::{Catalogue, battles, house_rules};
use linstock_core::Source;
use linstock_engine::{Amendments, SeededDice};

#[test]
fn rosters_play_soundly_under_any_bundled_house_rules() {
    let mut dice = SeededDice::new(11);
    for name in ["brigade-action", "outpost", "crossroads"] {
        let scenario = battles::bundled_scenario(name).unwrap();
        let id = Scenario::read(&scenario).unwrap().ruleset;
        for seed in 0..4 {
            let mut amendments = Amendments::default();
            amendments
                .houses
                .extend(house_rules().into_iter().filter(|_| seed == 0 || dice.below(2) == 0).map(|it| it.source));
            let book = Catalogue::new().amended_where_it_applies(&id, &amendments).unwrap();
            let bots = [Bot::Random, if seed == 1 { Bot::General } else { Bot::Random }];
            testing::roster_plays_soundly(battles::game_of(&id), &scenario, &book, bots, seed);
        }
    }
}

#[test]
fn every_scenario_ends_under_any_bundled_house_rules_and_what_is_kept_comes_back() {
    let (catalogue, mut dice) = (Catalogue::new(), SeededDice::new(12));
    let state = |battle: &Battle| (battle.units(), battle.kept(), battle.result());
    for (seed, scenario) in battles::scenarios().unwrap().into_iter().enumerate() {
        let (name, id) = (scenario.name, Scenario::read(&scenario.source).unwrap().ruleset);
        let is_for = |house: &Source| linstock_script::house(house).unwrap().amended().any(|(it, ..)| *it == id);
        let houses = house_rules().into_iter().map(|it| it.source).filter(is_for);
        let mut amendments = Amendments::default();
        amendments.houses.extend(houses.filter(|_| dice.below(4) > 0));
        assert!(!amendments.houses.is_empty(), "{name}");
        let start = || catalogue.new_battle(&scenario.source, amendments.clone().into(), seed as u64).unwrap();

        let (mut battle, mut again) = (start(), start());
        let mut player = Player::new(battle.book());
        battle.play_on(|_| Some(Bot::Random), &mut player).unwrap();
        assert!(battle.result().is_some(), "{name}");
        let save = Save::read(&Source::new("b.battle", &battle.save())).unwrap();
        assert_eq!(state(&catalogue.resume_battle(save).unwrap()), state(&battle), "{name}");

        let orders = battle.journal().len() - 1;
        for entry in &battle.journal()[1..=orders / 2] {
            assert_eq!(&again.order(&entry.order).unwrap().entry, entry, "{name}");
        }
        battle.take_back(orders - orders / 2).unwrap();
        assert_eq!(state(&battle), state(&again), "{name}");
    }
}
