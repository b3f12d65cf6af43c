//! The position and its orders as data.

use linstock_battle::scene::{Board, Emblem, Look, Scene, Terrain};
use linstock_battle::{Offer, Side};

use super::marks::Marks;
use super::order::{Order, Task};
use super::unit::Arm;
use super::{Phase, Regiment, board};
use crate::combat::Quality;

pub(super) fn scene(game: &Regiment) -> Scene {
    let (mut scene, setup, marks) = (Scene::of(game), &game.setup, Marks::of(&game.setup));
    let mut board = Board::new(setup.board.columns, setup.board.rows);
    board.terrains.extend(setup.map.terrains()[1..].iter().filter(|(_, area)| !area.is_empty()).map(|(name, area)| {
        let mut terrain = Terrain::new(name, Look::for_name(name), area.squares());
        let mut alike = setup.map.terrains()[1..].iter().filter(|(other, _)| Look::for_name(other) == terrain.look);
        terrain.symbol = marks.terrains.of(name).filter(|_| terrain.look == Look::Plain || alike.nth(1).is_some());
        terrain
    }));
    (scene.board, scene.fortunes) = (Some(board), Side::BOTH.map(|side| board::fortunes(game, side)));
    if game.phase == Phase::Orders && game.verdict.is_none() {
        let left = game.orders_left;
        scene.caption += format!(", with {left} {} left", if left == 1 { "order" } else { "orders" }).as_str();
    }
    for (unit, counter) in scene.counters.iter_mut().enumerate() {
        let (card, it) = (game.card(unit), &game.units[unit]);
        let (emblem, on_foot) = match card.arm {
            Arm::Infantry => (Emblem::Foot, ""),
            Arm::Cavalry if it.mounted => (Emblem::Horse, ""),
            Arm::Cavalry => (Emblem::Dismounted, "dismounted "),
            Arm::Artillery => (Emblem::Guns, ""),
        };
        (counter.tag, counter.emblem) = (Some((unit + 1).to_string().into()), Some(emblem));
        counter.troops = format!("{on_foot}{}", card.troop_type).into();
        counter.is_added = card.troop_type.name() != card.arm.name();
        counter.at = it.is_on_board().then_some(it.at);
        counter.posture = match card.quality.name() == Quality::Line.name() {
            true => game.formation_name(unit).to_string(),
            false => format!("{}, {}", card.quality, game.formation_name(unit)),
        };
        counter.state = (!it.is_steady()).then(|| it.state.name().into());
        counter.figures = match game.guns(unit) {
            0 => it.men.to_string(),
            1 => "1 gun".to_owned(),
            guns => format!("{guns} guns"),
        };
        let pending = it.order.filter(|_| game.verdict.is_none() && (game.phase == Phase::Orders || it.is_ready()));
        counter.order = pending.map(|task| format!("ordered to {}", setup.named(task)));
        counter.bound_for = it.destination.filter(|_| pending.is_some());
        counter.remarks.push(format!("ammunition {}", it.ammunition));
        counter.remarks.extend(card.rifles.then(|| "rifles".to_owned()));
        let is_hit = game.phase <= Phase::Combat && it.fight.losses > 0;
        counter.remarks.extend(is_hit.then(|| format!("{} hit", it.fight.losses)));
    }
    scene
}

pub(super) fn offer(game: &Regiment, order: Order) -> Offer {
    let offer = Offer::new(game.write_order(order));
    match order {
        Order::Give(unit, Task::Move(to)) => offer.by(game.name(unit)).to(to, None),
        Order::Give(unit, Task::Form(it)) => {
            offer.by(game.name(unit)).with("formation", game.setup.formation(it).name())
        }
        Order::Give(unit, _) => offer.by(game.name(unit)),
        Order::Attack(_, unit, target) => offer.by(game.name(unit)).at(game.name(target)),
        Order::Advance(unit) => offer.by(game.name(unit)).to(game.units[unit].fight.attacked, None),
        Order::Done => offer,
    }
}
