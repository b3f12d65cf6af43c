//! The position and its orders as data.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::scene::{Board, Edge, Emblem, Feature, Look, Scene, Terrain};
use linstock_battle::{Offer, Side};

use super::{factors, fortunes, grounds, stance, tag};
use crate::game::army::{Arm, UnitId};
use crate::game::map::{Ground, Water};
use crate::game::order::Order;
use crate::game::position::{Position, Question};
use crate::terms::{self, Confidence};

pub(crate) fn scene(game: &Position) -> Scene {
    let (mut scene, numbers) = (Scene::of(game), game.numbers());
    (scene.board, scene.fortunes) = (Some(board(game)), Side::BOTH.map(|side| fortunes(game, side)));
    for (counter, unit) in scene.counters.iter_mut().zip(&game.units) {
        counter.tag = Some(tag(game, unit).into());
        counter.emblem = Some(match unit.arm {
            _ if unit.mounted => Emblem::Horse,
            Arm::Dragoons => Emblem::Dismounted,
            Arm::FieldGuns | Arm::LightGuns => Emblem::Guns,
            Arm::Foot | Arm::Horse => Emblem::Foot,
        });
        counter.is_added = unit.troops().is_added();
        counter.troops = numbers.troops_of(unit).replace('-', " ").into();
        (counter.at, counter.facing) = unit.is_on_table().then_some((unit.at, unit.facing)).unzip();
        (counter.posture, counter.figures) = (stance(game, unit).replace('-', " "), factors(unit));
        let is_shaken = !matches!(unit.confidence, Confidence::Keen | Confidence::Steady);
        counter.state = is_shaken.then(|| unit.confidence.name().into());
        let has_others = game.setting.commanders.iter().any(|it| it.side == unit.side && !it.is_chief);
        counter.commander = has_others.then(|| game.setting.commanders[usize::from(unit.commander)].name.clone());
    }
    let troops = numbers.troops.added().filter(|troops| game.units.iter().any(|unit| unit.raised_as == *troops));
    let stances = numbers.stances.added().filter(|stance| game.units.iter().any(|unit| unit.stance == *stance));
    let troops = troops.map(|it| format!("By a house rule, {} are a sort of {}.", numbers.troops.name(it), it.like));
    let stances =
        stances.map(|it| format!("By a house rule, {} is a sort of {} stance.", numbers.stances.name(it), it.like));
    let figures = "A counter's figures are its dice: shooting + light guns / close combat.".to_owned();
    scene.notes.extend(troops.chain(stances).chain([figures]));
    scene
}

fn board(game: &Position) -> Board {
    let map = game.map();
    let mut board = Board::new(map.columns, map.rows);
    let squares = |ground| map.squares().filter(move |square| map.ground(*square) == Some(ground));
    board.terrains.extend(grounds(game).map(|ground| drawn(ground, squares(ground))));
    for (square, side) in map.squares().flat_map(|square| Facing::ALL.iter().map(move |side| (square, *side))) {
        let border = map.border(square, side);
        let water = border.water.map(|water| match water {
            Water::River => Feature::River,
            Water::Bridge => Feature::Bridge,
            Water::Ford => Feature::Ford,
        });
        let features = water.into_iter().chain(border.road.then_some(Feature::Road));
        board.edges.extend(features.map(|feature| Edge { square, side, feature }));
    }
    board
}

pub(crate) fn drawn(ground: &Ground, squares: impl IntoIterator<Item = Square>) -> Terrain {
    let mut terrain = Terrain::new(&ground.name, look(ground), squares);
    terrain.symbol = ground.terrain.is_some_and(|terrain| terrain.is_added()).then_some(ground.symbol);
    terrain
}

fn look(ground: &Ground) -> Look {
    match (ground.like(), ground.blocks_sight) {
        (Some(terms::Terrain::Clear), false) => Look::Plain,
        (Some(terms::Terrain::Clear), true) => Look::Hill,
        (Some(terms::Terrain::Rough), false) => Look::Rough,
        (Some(terms::Terrain::Rough), true) if Look::for_name(&ground.name) == Look::Woods => Look::Woods,
        (Some(terms::Terrain::Rough), true) => Look::RoughHill,
        (Some(terms::Terrain::Buildings), false) => Look::Buildings,
        (Some(terms::Terrain::Buildings), true) => Look::Town,
        (None, false) => Look::Water,
        (None, true) => Look::Crags,
    }
}

pub(crate) fn offer(game: &Position, order: Order) -> Offer {
    let by = |unit: UnitId| Offer::new(game.words_for(order)).by(game.name(unit));
    let taking = |offer: Offer, stance| offer.with("stance", game.numbers().stances.name(stance));
    match (order, game.question) {
        (Order::Deploy { unit, at, facing }, _) => by(unit).to(at, Some(facing)),
        (Order::Stance { unit, stance }, _) => taking(by(unit), stance),
        (Order::Move { unit, to, facing, stance }, _) => stance.into_iter().fold(by(unit).to(to, facing), taking),
        (Order::Mount { unit, .. }, _) => by(unit),
        (Order::Fire { unit, target }, _) => by(unit).at(game.name(target)),
        (Order::Attack { unit }, _) => by(unit).at(game.occupant(game.unit(unit).ahead()).map(|it| game.name(it.id))),
        (Order::Rally { unit, by: commander }, _) => {
            by(unit).with("commander", &game.setting.commanders[usize::from(commander)].name)
        }
        (Order::FollowUp, Some(Question::FollowUp { unit, to })) => {
            let mut offer = by(unit).to(to, None);
            offer.verb = "follow-up".into();
            offer
        }
        (Order::Retire | Order::Stand, Some(question)) => by(question.unit()),
        _ => Offer::new(game.words_for(order)),
    }
}
