//! The `general` bot. It weighs every attack, its own and the enemy's, by exact odds.

use linstock_battle::Adviser;
use linstock_core::Result;

use super::manoeuvre::{self, Outlook};
use super::worth::{Notes, Reckoner};
use crate::game::army::{Arm, Unit};
use crate::game::order::Order;
use crate::game::position::{Phase, Position, Question};

pub(crate) fn choose(game: &Position, notes: &mut Notes, adviser: &mut Adviser) -> Result<Order> {
    let reckoner = &mut Reckoner { game, notes, adviser };
    let order = match (game.question, game.phase) {
        (Some(question), _) => Some(answer(game, question, reckoner)?),
        (None, Phase::Deployment) => deploy(game, reckoner.adviser),
        (None, Phase::Movement) => manoeuvre::next_move(game, reckoner)?,
        (None, _) => best_roll(game, reckoner)?,
    };
    Ok(order.unwrap_or(Order::End))
}

/// Foot and guns fill the front line from the centre, and the horse go on its wings.
pub(super) fn deploy(game: &Position, adviser: &mut Adviser) -> Option<Order> {
    let (map, edge, mut orders) = (game.map(), game.setting.army(game.side).edge, Vec::new());
    game.list_orders(&mut orders);
    // Of two places that are as good, the old general takes the more westerly, and this one draws lots for a wing.
    let wing = (!adviser.is_for_the_old_general()).then(|| edge.turned(1 + 2 * adviser.dice().below(2) as usize));
    orders.into_iter().min_by_key(|order| {
        let Order::Deploy { unit, at, .. } = *order else { return (true, 0, 0, false) };
        let off_centre = (map.depth(at, edge.turned(1)) - map.depth(at, edge.turned(3))).abs();
        let is_on_the_wing = wing.is_some_and(|wing| map.depth(at, wing) < map.depth(at, wing.opposite()));
        (game.unit(unit).arm == Arm::Horse, -map.depth(at, edge), off_centre, is_on_the_wing)
    })
}

/// The shot, attack or rally that is worth most. Fire comes first, before melees move its targets.
fn best_roll(game: &Position, reckoner: &mut Reckoner<'_>) -> Result<Option<Order>> {
    let (mut best, mut orders) = (None, Vec::new());
    for unit in game.standing(game.side) {
        orders.clear();
        game.orders_for(unit, &mut orders);
        let mut choice = (0.0, None);
        for order in &orders {
            let worth = match *order {
                Order::Fire { target, .. } => reckoner.fire(unit, game.unit(target), game.is_defensive_fire())?,
                Order::Attack { .. } => game.opponent(unit).map_or(Ok(0.0), |enemy| reckoner.melee(unit, enemy))?,
                _ => reckoner.rally(unit)?,
            };
            if worth > choice.0 {
                choice = (worth, Some(*order));
            }
        }
        let rank = (matches!(choice.1, Some(Order::Fire { .. })), choice.0);
        if choice.1.is_some() && best.is_none_or(|(top, _)| rank > top) {
            best = choice.1.map(|order| (rank, order));
        }
    }
    Ok(best.map(|(_, order)| order))
}

/// Follows up, or breaks off, if the unit is safer for it.
fn answer(game: &Position, question: Question, reckoner: &mut Reckoner<'_>) -> Result<Order> {
    let unit = game.unit(question.unit());
    let outlook = Outlook::new(game, unit)?;
    let (order, at) = match question {
        Question::FollowUp { to, .. } => (Order::FollowUp, to),
        Question::Tie { .. } => (Order::Retire, unit.at.step(unit.facing.opposite())),
    };
    let (here, there) = (outlook.danger(unit, reckoner)?, outlook.danger(&Unit { at, ..*unit }, reckoner)?);
    Ok(if there < here || (there == here && order == Order::FollowUp) { order } else { Order::Stand })
}
