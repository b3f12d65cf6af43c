//! The `marshal` bot: one search for every game.
//!
//! It gives orders to copies of the position through the game's own [`Game::carry_out`], so it plays under
//! any house rule, and tries their new orders too. Orders that throw no dice are put together into a plan for
//! the whole phase. One that rolls is followed into each of its outcomes, weighed by their exact odds. Each
//! position is then scored in a [`Ledger`], which reckons the fighting of this turn, of the enemy's, and of the next.
//!
//! # What a game does
//!
//! It lists its [`Game::WEIGHTS`], and gives a [`Staff`] from [`Game::staff`]. A seed must give the same game on
//! every computer, so a score uses only arithmetic: `ln`, `exp` and `powf` differ from one to another.

mod account;
mod blow;
mod foresight;
mod ledger;
mod plan;
mod reasons;

use linstock_core::{Diagnostic, Result};

pub use account::Stamina;
pub use blow::{Blow, Hit, NOTCHES, Round};
pub(crate) use foresight::Branch;
pub use ledger::Ledger;
pub(crate) use plan::{Effort, Search};
pub use reasons::Hint;

use crate::{Adviser, Game, Side};

/// A game's advice for one search, which starts from the position that made it and is for the side to act there.
pub trait Staff<G: Game> {
    /// The legal orders for a unit that are worth trying. Leaving it as it is need not be one of them.
    fn worth_trying(&mut self, position: &G, unit: usize, adviser: &mut Adviser) -> Result<Vec<G::Order>>;

    /// The order to give when none of those would help, such as the one that ends the phase.
    fn otherwise(&mut self, position: &G, adviser: &mut Adviser) -> Result<G::Order>;

    /// Scores a position, by entering its units and the blows that they might strike in an empty ledger.
    fn score(&mut self, position: &G, ledger: &mut Ledger, adviser: &mut Adviser) -> Result<()>;

    /// Who would win if night fell now, by the game's own rule.
    fn favoured_by_night(&self) -> Option<Side> {
        None
    }
}

/// The numbers by which a score weighs one thing against another, each under its name.
#[derive(Debug, Clone, Copy)]
pub struct Weights<'a>(pub(crate) &'a [(&'static str, f64)]);

impl Weights<'_> {
    /// Those that the [`Ledger`] reads, for a game that lists none. One that does must list all of these too.
    pub(crate) const USUAL: &'static [(&'static str, f64)] = &[
        // What the blows of the next side to move count for, beside those of this turn, and those of the turn after.
        ("next turn", 0.7),
        ("turn after", 0.2),
        // The same for blows that need an order or a move first.
        ("next turn moving", 0.7),
        ("turn after moving", 0.2),
        // What the losses that a side brings on itself by attacking count for.
        ("prudence", 1.0),
        // What it costs to be outnumbered, how far friends make up for that, and the squares at which a unit counts for half.
        ("local odds", 0.2),
        ("support", 1.0),
        ("range", 3.0),
        // The smaller this is, the more a loss matters near the break point.
        ("margin", 0.5),
        // The worth of a lead on points at any time, and how much more it is worth in the last turn.
        ("objectives", 0.2),
        ("nightfall", 1.5),
        // How far being nearer to an objective counts, beside holding it.
        ("race", 0.5),
        // What each turn away from the fight costs a unit, and the share of that for a side that can afford to wait.
        ("urge", 0.03),
        ("urge when ahead", 0.5),
        // As the day goes, how much more it costs a side that cannot, and how much less that side fears the enemy.
        ("haste", 3.0),
        ("daring", 0.8),
    ];

    /// The weights with these names.
    pub fn get<const N: usize>(self, names: [&str; N]) -> Result<[f64; N]> {
        let mut found = [0.0; N];
        for (name, found) in names.into_iter().zip(&mut found) {
            let weight = self.0.iter().find(|(known, _)| *known == name);
            *found = weight.ok_or_else(|| Diagnostic::new(format!("the game lists no weight called `{name}`")))?.1;
        }
        Ok(found)
    }
}

/// The staff of a game that has none of its own. It leaves the game's orders to the general.
pub(crate) struct Plain<'a, G: Game>(pub(crate) &'a mut G::Notes);

impl<G: Game> Staff<G> for Plain<'_, G> {
    fn worth_trying(&mut self, _: &G, _: usize, _: &mut Adviser) -> Result<Vec<G::Order>> {
        Ok(Vec::new())
    }

    fn otherwise(&mut self, position: &G, adviser: &mut Adviser) -> Result<G::Order> {
        position.general(self.0, adviser)
    }

    fn score(&mut self, position: &G, ledger: &mut Ledger, _: &mut Adviser) -> Result<()> {
        let Some(memory) = position.memory() else { return Ok(()) };
        for unit in 0..memory.muster.len() {
            let it = position.condition(unit);
            let lost = (it.at_start - it.strength) as f64 / it.at_start.max(1) as f64;
            ledger.enter(memory.side(unit), lost / memory.muster.len() as f64, Stamina::default());
        }
        Ok(())
    }
}
