//! The `general` bot. It weighs everything in men: attacks by their exact odds, and each order by
//! how much better it leaves the unit placed.

use linstock_battle::Adviser;
use linstock_core::Result;

use super::odds::{Notes, Reckoner};
use super::placing::Prospects;
use crate::game::ground::Ground;
use crate::game::order::{Order, Task};
use crate::game::{Phase, Regiment};

pub(crate) fn choose(game: &Regiment, notes: &mut Notes, adviser: &mut Adviser) -> Result<Order> {
    let mut reckoner = Reckoner { notes, adviser };
    let grounds = [game.side, game.side.enemy()].map(|side| Ground::of(game, side));
    let mut best = (Order::Done, 0.0);
    for (unit, it) in game.army(game.side) {
        let mut weighed = Vec::new();
        match game.phase {
            Phase::Orders => {
                let tasks: Vec<Task> = game.tasks(unit, &grounds[0]).collect();
                if !tasks.is_empty() {
                    let mut prospects = Prospects::new(game, unit, &grounds, &mut reckoner)?;
                    for task in tasks {
                        weighed.push((Order::Give(unit, task), prospects.gain(task, &mut reckoner)?));
                    }
                }
            }
            Phase::Combat => {
                for order in game.attacks_by(unit) {
                    weighed.push((order, attack_worth(game, order, &grounds, &mut reckoner)?));
                }
            }
            _ => {
                if let (Ok(()), Some(to)) = (game.may_advance(unit), it.fight.attacked) {
                    let gain = Prospects::new(game, unit, &grounds, &mut reckoner)?.gain_by_advancing(to);
                    weighed.push((Order::Advance(unit), gain));
                }
            }
        }
        let by_lot = weighed.into_iter().map(|(order, worth)| (order, worth - reckoner.adviser.lot()));
        best = by_lot.fold(best, |best, next| if next.1 > best.1 { next } else { best });
    }
    Ok(best.0)
}

/// The harm that an attack does less the harm that it brings, counting the losses already waiting.
fn attack_worth(game: &Regiment, order: Order, grounds: &[Ground; 2], reckoner: &mut Reckoner<'_>) -> Result<f64> {
    let Order::Attack(blow, unit, target) = order else { return Ok(0.0) };
    let mut worth = 0.0;
    for bout in game.bouts(blow, unit, target) {
        let odds = reckoner.odds(game, bout.strike, bout.by, bout.on)?;
        for (victim, by, toll) in [(bout.on, bout.by, &odds.target), (bout.by, bout.on, &odds.own)] {
            let (it, enemy) = (&game.units[victim], usize::from(victim == target));
            let threat = it.fight.hurt_from.unwrap_or(game.units[by].at);
            let trapped = grounds[enemy].over(game.going(victim)).refuge(it.at, threat).is_none();
            let harm = toll.on(game, victim).cost(it.men, trapped);
            // A target that stays unhurt will do its harm in its own turn, so a level trade is worth making.
            worth += if victim == target { harm } else { -0.6 * harm };
        }
    }
    Ok(worth)
}
