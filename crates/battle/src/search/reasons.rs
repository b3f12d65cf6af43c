//! Why `marshal` would give an order, in a player's words.

use linstock_core::Result;
use linstock_report::number::{decimal, percent};

use super::{Round, Search};
use crate::house::command::Command;
use crate::{Game, Offer, Outlook};

/// A change in what a unit can expect to lose is worth a word if it is this share of the larger figure.
const NOTABLE: f64 = 0.25;

/// An order that `marshal` would give, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The order.
    pub offer: Offer,
    /// Its reasons and its odds, a sentence each.
    pub reasons: Vec<String>,
}

impl Hint {
    /// Adds the exact odds of the order's rolls.
    pub(crate) fn with_odds(mut self, outlook: &[Outlook]) -> Self {
        for roll in outlook.chunk_by(|one, other| one.title == other.title) {
            let each = roll.iter().map(|Outlook { what, is_gain, chance, mean, .. }| {
                let whose = if *is_gain { "" } else { " by its enemy" };
                let mean = if mean == chance { String::new() } else { format!(" ({} on average)", decimal(*mean)) };
                format!("{} for any {what}{whose}{mean}", percent(*chance))
            });
            self.reasons.push(format!("{}: {}.", roll[0].title, each.collect::<Vec<_>>().join(", and ")));
        }
        self
    }
}

impl<G: Game> Search<'_, G> {
    /// Tells what an order changes in the ledger for the unit that obeys it.
    pub(crate) fn explain(&mut self, game: &G, order: &Command<G::Order>) -> Result<Hint> {
        let offer = order.offer(game);
        let hint = |reasons: Vec<String>| Ok(Hint { offer: offer.clone(), reasons });
        let unit =
            game.memory().and_then(|it| Some((it, it.names().position(|name| offer.unit.as_deref() == Some(name))?)));
        let Some((memory, unit)) = unit else {
            return hint(vec!["No order that is left would improve the position.".to_owned()]);
        };
        let Some(after) = self.after(order)? else {
            return hint(vec![
                "Over all the ways that the dice can fall, no other roll leaves you better placed.".to_owned(),
            ]);
        };
        self.score(game, 0.0)?;
        let (before, held) = (self.ledger.accounts[unit], self.ledger.objectives.clone());
        self.score(&after, 0.0)?;
        let (now, name, noun) = (self.ledger.accounts[unit], memory.name(unit), game.strength_noun().replace('_', " "));
        let amount = |mean: f64| if (0.05..10.0).contains(&mean) { format!("{mean:.1}") } else { format!("{mean:.0}") };

        let mut reasons = Vec::new();
        for (at, objective) in memory.action().objectives().iter().enumerate() {
            if self.ledger.objectives[at].1 == Some(game.to_act()) && held[at].1 != Some(game.to_act()) {
                reasons.push(format!("It takes the objective {}.", objective.name));
            }
        }
        if let Some((round, target, chance, mean)) = now.deed {
            let when = if round == Round::Now { "this turn" } else { "next turn, if both stay as they are" };
            let (target, chance, mean) = (memory.name(target), percent(chance), amount(mean));
            reasons.push(format!(
                "{name} can then attack {target} {when}: {chance} to cause losses, {mean} {noun} on average."
            ));
        }
        let [from, to] = [before.peril, now.peril].map(amount);
        if from != to && (now.peril - before.peril).abs() > NOTABLE * now.peril.max(before.peril) {
            let change = if now.peril < before.peril { "falls" } else { "rises" };
            reasons.push(format!(
                "What {name} can expect to lose in the enemy's turn {change} from {from} to {to} {noun}."
            ));
        }
        if now.delay < before.delay && now.deed.is_none() {
            reasons.insert(0, format!("It brings {name} nearer to the fight, or readier for it."));
        }
        if reasons.is_empty() || (now.peril > before.peril && now.deed.is_none() && reasons.len() == 1) {
            reasons.insert(0, "It suits the rest of the army best.".to_owned());
        }
        hint(reasons)
    }
}
