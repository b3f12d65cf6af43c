//! Players that need no chair.

use std::any::Any;

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Rulebook, SeededDice};

use crate::house::command::{self, Command};
use crate::house::orders;
use crate::search::{Effort, Hint, Search, Weights};
use crate::{Adviser, Game};

linstock_core::choices! {
    /// A way of choosing orders. `random` gives any legal one, `general` looks one order ahead, and the three
    /// `marshal`s [search](crate::search). `sentry` fights but never moves, and `old-general` is a fixed yardstick.
    #[non_exhaustive]
    pub enum Bot {
        Random = "random",
        General = "general",
        EasyMarshal = "marshal-easy",
        Marshal = "marshal",
        HardMarshal = "marshal-hard",
        Sentry = "sentry",
        OldGeneral = "old-general",
    }
}

impl Bot {
    /// Whether it searches, and so takes far longer than one that does not.
    pub fn searches(self) -> bool {
        self.effort().is_some()
    }

    /// How hard it searches, if it does.
    pub(crate) fn effort(self) -> Option<Effort> {
        let (positions, breadth) = match self {
            Self::Random | Self::General | Self::OldGeneral => return None,
            Self::EasyMarshal | Self::Sentry => (0, 2),
            Self::Marshal => (4_000, 5),
            Self::HardMarshal => (24_000, 12),
        };
        Some(Effort { positions, breadth, moves: self != Self::Sentry })
    }
}

/// The most orders that bots give in one game before it is taken to be endless.
pub(crate) const MOST_ORDERS: usize = 1_000_000;
/// On a roster with more pairs of enemies than this, a bot looks at one unit at a time, and at few targets.
const MOST_PAIRS: usize = 256;
const FEW_TARGETS: usize = 2;

/// Whether armies of these sizes are too large to weigh every unit against every enemy for each order.
pub(crate) fn are_large([ours, theirs]: [usize; 2]) -> bool {
    ours * theirs > MOST_PAIRS
}

/// The few targets that face the unit at a place in a line of so many. They change from turn to turn.
pub(crate) fn facing<T: Copy>(targets: &[T], place: usize, line: usize, turn: u32) -> impl Iterator<Item = T> {
    let opposite = place * targets.len() / line + FEW_TARGETS * turn.saturating_sub(1) as usize;
    (0..FEW_TARGETS.min(targets.len())).map(move |at| targets[(opposite + at) % targets.len()])
}

/// The orders that a search has settled on, each with the position that it is for.
type Plan<G> = Vec<(G, Command<<G as Game>::Order>)>;

/// Plays for the bots under one rulebook, and keeps what they have worked out.
#[derive(Debug)]
pub struct Player {
    adviser: Adviser,
    notes: Box<dyn Any>,
    /// The latest [`Plan`], and the bot and the seed that made it.
    plan: Option<(Bot, u64, Box<dyn Any>)>,
    seed: u64,
    /// Each side's weights, while others than the game's own are being tried.
    pub(crate) weights: [Option<Vec<(&'static str, f64)>>; 2],
}

fn notes_of<G: Game>(notes: &mut Box<dyn Any>) -> Result<&mut G::Notes> {
    if !notes.is::<G::Notes>() {
        *notes = Box::<G::Notes>::default();
    }
    notes.downcast_mut().ok_or_else(stalled)
}

impl Player {
    /// A player who has worked nothing out yet.
    pub fn new(book: &Rulebook) -> Self {
        Self { adviser: Adviser::new(book), notes: Box::new(()), plan: None, seed: 0, weights: [None, None] }
    }

    /// Gives the bots their own dice for a numbered order or game, apart from the battle's.
    pub(crate) fn reseed(&mut self, seed: u64, number: u64) {
        (self.seed, self.adviser.dice) = (seed, SeededDice::stream(seed, !number));
    }

    pub(crate) fn forget_the_plan(&mut self) {
        self.plan = None;
    }

    /// The order that the bot's latest plan has for a position, if it has one.
    pub(crate) fn planned<G: Game>(&self, game: &G, bot: Bot) -> Option<Command<G::Order>> {
        let (.., plan) = self.plan.as_ref().filter(|(maker, seed, _)| (*maker, *seed) == (bot, self.seed))?;
        plan.downcast_ref::<Plan<G>>()?.iter().find(|(position, _)| position == game).map(|(_, order)| order.clone())
    }

    fn search<'a, G: Game>(&'a mut self, game: &'a G, bot: Bot) -> Result<Search<'a, G>> {
        let weights = Weights(self.weights[game.to_act().index()].as_deref().unwrap_or(G::WEIGHTS));
        Search::new(
            game,
            notes_of::<G>(&mut self.notes)?,
            &mut self.adviser,
            weights,
            bot.effort().ok_or_else(stalled)?,
        )
    }

    /// A bot's order. One that searches goes on with its latest plan if it can, and `keeps` a new one if told to.
    pub(crate) fn choose<G: Game>(
        &mut self,
        game: &G,
        bot: Bot,
        keeps: bool,
        spare: &mut Vec<G::Order>,
    ) -> Result<Command<G::Order>> {
        self.adviser.is_old = bot == Bot::OldGeneral;
        if bot == Bot::Random {
            spare.clear();
            let dice = &mut self.adviser.dice;
            return command::at_random(game, dice)
                .or_else(|| game.random(dice, spare).map(Command::Own))
                .ok_or_else(stalled);
        }
        // On a large roster, there are too many new orders to try them all.
        if !bot.searches() || orders::is_large(game) {
            let own = game.general(notes_of::<G>(&mut self.notes)?, &mut self.adviser)?;
            return command::best(game, own, &mut self.adviser);
        }
        if let Some(order) = self.planned(game, bot) {
            return Ok(order);
        }
        let plan = self.search(game, bot)?.run()?;
        let first = plan.first().map(|(_, order)| order.clone());
        if keeps {
            self.plan = Some((bot, self.seed, Box::new(plan)));
        }
        first.ok_or_else(stalled)
    }

    /// Why `marshal` would give an order.
    pub(crate) fn explain<G: Game>(&mut self, game: &G, order: &Command<G::Order>) -> Result<Hint> {
        self.search(game, Bot::Marshal)?.explain(game, order)
    }
}

fn stalled() -> Diagnostic {
    Diagnostic::new("the battle is not over, but there is no order to give")
}

pub(crate) fn endless() -> Diagnostic {
    Diagnostic::new(format!("the battle is still undecided after {MOST_ORDERS} orders")).hint("give it fewer turns")
}
