//! The `marshal` bot's staff. Among attacks with much the same odds, it prefers those that silence the most dangerous enemies.

use linstock_core::Result;

use super::Roster;
use super::general::Notes;
use super::orders::{Act, Order};
use crate::search::{Ledger, Plain, Staff, Stamina};
use crate::{Adviser, Game, Side};

/// The attacks of each unit that are tried: so many at most, and none worth less than this share of its best.
const TRIED: usize = 3;
const NEARLY: f64 = 0.6;
/// How much of a unit's worth is in the harm that it can do, and not in its strength.
const FIREPOWER: f64 = 0.5;

struct Clerks {
    attacks: Vec<(f64, Act)>,
    /// What each point of each unit's strength is worth.
    worths: Vec<f64>,
}

pub(super) fn staff<'a>(
    roster: &Roster,
    notes: &'a mut Notes,
    adviser: &mut Adviser,
) -> Result<Box<dyn Staff<Roster> + 'a>> {
    if roster.is_large() {
        return Ok(Box::new(Plain(notes)));
    }
    let mut worths = vec![0.0; roster.units.len()];
    for side in Side::BOTH {
        let mut rested = Roster { side, ..roster.clone() };
        rested.memory.effects = Default::default();
        rested.units.iter_mut().for_each(|unit| unit.acted = [false; 2]);
        let mut harm = vec![0.0_f64; worths.len()];
        rested.worth_making(notes, adviser)?.for_each(|(worth, act)| harm[act.unit] = harm[act.unit].max(worth));
        let (all_harm, (now, full)) = (harm.iter().sum::<f64>().max(f64::MIN_POSITIVE), roster.army(side));
        for unit in roster.muster.of(side) {
            let danger = harm[unit] / all_harm * now as f64 / roster.strength(unit).max(1) as f64;
            worths[unit] = (1.0 - FIREPOWER + FIREPOWER * danger) * 100.0 / (full * roster.breaks_at(side)) as f64;
        }
    }
    Ok(Box::new(Clerks { attacks: roster.worth_making(notes, adviser)?.collect(), worths }))
}

impl Staff<Roster> for Clerks {
    fn worth_trying(&mut self, position: &Roster, unit: usize, _: &mut Adviser) -> Result<Vec<Order>> {
        let own = self.attacks.iter().filter(|(_, act)| act.unit == unit && !position.units[unit].has_acted());
        let best = own.clone().next().map_or(0.0, |(worth, _)| *worth);
        let good = own.filter(|(worth, act)| *worth >= NEARLY * best && position.check_act(act).is_ok());
        Ok(good.take(TRIED).map(|(_, act)| Order::Act(act.clone())).collect())
    }

    fn otherwise(&mut self, _: &Roster, _: &mut Adviser) -> Result<Order> {
        Ok(Order::End)
    }

    fn score(&mut self, position: &Roster, ledger: &mut Ledger, _: &mut Adviser) -> Result<()> {
        for (unit, worth) in self.worths.iter().enumerate() {
            let it = position.condition(unit);
            ledger.enter(
                position.muster.units[unit].side,
                worth * (it.at_start - it.strength) as f64,
                Stamina::default(),
            );
        }
        Ok(())
    }
}
