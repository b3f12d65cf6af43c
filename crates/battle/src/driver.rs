//! The one driver of a battle, for a terminal or a page: people's orders, standing orders, bots, undo and redo.

use linstock_core::{Diagnostic, Name, Result};
use linstock_engine::Dice;

use crate::bots::{MOST_ORDERS, endless};
use crate::save::Scribe;
use crate::search::Hint;
use crate::{Adviser, Battle, Bot, Entry, Outlook, Player, Report, Side, Words};

/// A battle with its seats filled. What it does for an order costs no more late in a battle than early.
#[derive(Debug)]
pub struct Driver {
    battle: Battle,
    bots: [Option<Bot>; 2],
    player: Player,
    adviser: Adviser,
    scribe: Scribe,
}

impl Driver {
    /// A battle between two people.
    pub fn new(battle: Battle) -> Self {
        let (player, adviser) = (Player::new(battle.book()), Adviser::new(battle.book()));
        Self { battle, bots: [None; 2], player, adviser, scribe: Scribe::default() }
    }

    /// Gives each side to a bot, or with `None` to a person.
    pub fn seat(&mut self, bots: [Option<Bot>; 2]) {
        self.bots = bots;
    }

    /// Who plays each side.
    pub fn bots(&self) -> [Option<Bot>; 2] {
        self.bots
    }

    /// The battle.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The battle, with nobody to drive it.
    pub fn into_battle(self) -> Battle {
        self.battle
    }

    /// Carries out a person's order, with their dice or else seeded ones. Call [`Driver::play_on`] next.
    pub fn give(&mut self, order: &str, dice: Option<&mut dyn Dice>) -> Result<Report> {
        match dice {
            Some(dice) => self.battle.order_with(order, dice),
            None => self.battle.order(order),
        }
    }

    /// Whether the next order is a bot's or a standing order, so that no person need be asked.
    pub fn has_next(&self) -> bool {
        self.bot_to_act().is_some() || self.battle.policy().is_some()
    }

    /// Gives the next order if no person need be asked for it.
    pub fn step(&mut self) -> Result<Option<Report>> {
        let (order, is_standing) = match (self.bot_to_act(), self.battle.policy()) {
            (Some(bot), _) => (self.battle.suggest(bot, &mut self.player)?, false),
            (None, Some(policy)) => (self.battle.by_policy(policy, &mut self.player)?, true),
            (None, None) => return Ok(None),
        };
        self.battle.give(&order, &mut self.battle.dice(), is_standing).map(Some).map_err(|fault| fault.about(&order))
    }

    /// Steps until a person must act or the battle ends. Gives the number of orders.
    pub fn play_on(&mut self) -> Result<usize> {
        for orders in 0..MOST_ORDERS {
            if self.step()?.is_none() {
                return Ok(orders);
            }
        }
        Err(endless())
    }

    /// Takes back so many of the people's orders, and whatever bots and standing orders did after them.
    /// Gives the people's, earliest first.
    pub fn undo(&mut self, orders: usize) -> Result<Vec<Entry>> {
        let journal = self.battle.journal();
        let theirs: Vec<usize> =
            (1..journal.len()).rev().filter(|at| self.is_personal(&journal[*at])).take(orders).collect();
        let earliest = enough(&theirs, orders, "take back")?;
        let entries = theirs.iter().rev().map(|at| journal[*at].clone()).collect();
        self.battle.take_back(journal.len() - earliest)?;
        self.scribe.forget_from(earliest);
        Ok(entries)
    }

    /// Gives again so many of the people's orders that were just taken back, with the dice that they had,
    /// and whatever followed from them. Gives the people's.
    pub fn redo(&mut self, orders: usize) -> Result<Vec<Entry>> {
        let undone = self.battle.history.undone();
        let mut theirs = (0..undone.len()).filter(|at| *at == 0 || self.is_personal(&undone[*at]));
        let wanted: Vec<usize> = theirs.by_ref().take(orders).collect();
        enough(&wanted, orders, "redo")?;
        let entries = wanted.iter().map(|at| undone[*at].clone()).collect();
        let count = theirs.next().unwrap_or(undone.len());
        self.battle.redo(count).map(|()| entries)
    }

    /// Whether there is a person's order to take back.
    pub fn can_undo(&self) -> bool {
        self.battle.journal()[1..].iter().rev().any(|entry| self.is_personal(entry))
    }

    /// Whether there is an order to redo.
    pub fn can_redo(&self) -> bool {
        !self.battle.history.undone().is_empty()
    }

    /// The side of whoever has the battle before them: the bot's opponent, or else [`Battle::awaited`].
    pub fn reader(&self) -> Side {
        Side::BOTH.into_iter().find(|side| self.bots[side.enemy().index()].is_some()).unwrap_or(self.battle.awaited())
    }

    /// The exact odds of each thing that an order's rolls have at stake.
    pub fn outlook(&mut self, order: &str) -> Result<Vec<Outlook>> {
        self.battle.outlook(order, &mut self.adviser)
    }

    /// What the `marshal` bot would do, and why.
    pub fn hint(&mut self) -> Result<Hint> {
        let order = self.battle.suggest(Bot::Marshal, &mut self.player)?;
        let hint = self.battle.position.explain(Words::split(&order)?, &mut self.player)?;
        Ok(if hint.offer.unit.is_some() { hint.with_odds(&self.outlook(&order)?) } else { hint })
    }

    /// What each side can expect of an order. See [`Battle::prospects`].
    pub fn prospects(&mut self, order: &str) -> Result<Vec<(Side, Name, f64)>> {
        self.battle.prospects(order, &mut self.adviser)
    }

    /// The same text as [`Battle::save`]. Only what has changed since the last call is written out.
    pub fn save(&mut self) -> &str {
        self.scribe.write(&self.battle)
    }

    fn bot_to_act(&self) -> Option<Bot> {
        self.bots[self.battle.to_act()?.index()]
    }

    fn is_personal(&self, entry: &Entry) -> bool {
        !entry.is_by_standing_order && entry.side.is_none_or(|side| self.bots[side.index()].is_none())
    }
}

/// The last of the entries found, if there are as many as were wanted.
fn enough(found: &[usize], wanted: usize, verb: &str) -> Result<usize> {
    match found {
        _ if wanted == 0 => Err(Diagnostic::new(format!("give 1 or more orders to {verb}"))),
        [.., last] if found.len() == wanted => Ok(*last),
        [] => Err(Diagnostic::new(format!("there is no order to {verb}"))),
        [_] => Err(Diagnostic::new(format!("there is only 1 order to {verb}, not {wanted}"))),
        _ => Err(Diagnostic::new(format!("there are only {} orders to {verb}, not {wanted}", found.len()))),
    }
}
