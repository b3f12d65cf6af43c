//! Many games between bots, to see how a scenario is balanced.

mod dice;
mod game;
mod tally;
mod vary;

use std::sync::OnceLock;

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Sampling, workers};

pub(crate) use game::{Bout, How, Outcome, play_out};
pub(crate) use tally::{Ending, Record, Tally};
pub use vary::Variation;

use crate::{Battle, Bot, Player, Side};

/// The most games in one forecast.
const MOST_GAMES: u64 = 10_000_000;

/// How many games each side won.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// How many were played.
    pub games: u64,
    /// Each side's wins.
    pub wins: [u64; 2],
    /// The rest.
    pub draws: u64,
    /// The turns of all the games together.
    pub turns: u64,
}

/// Which games a forecast plays.
#[derive(Debug, Clone, Copy)]
pub struct Study {
    pub(crate) bots: [Bot; 2],
    pub(crate) sampling: Sampling,
    swaps: bool,
    pub(crate) is_from_here: bool,
}

impl Study {
    /// `sampling.trials` games from the scenario's start. On a roster the sides take turns to go first.
    pub fn new(bots: [Bot; 2], sampling: Sampling) -> Self {
        Self { bots, sampling, swaps: false, is_from_here: false }
    }

    /// Says whether they do so on a board too.
    #[must_use]
    pub fn swapping(self, swaps: bool) -> Self {
        Self { swaps, ..self }
    }

    /// Says whether the games begin where the battle now stands.
    #[must_use]
    pub fn onward(self, is_from_here: bool) -> Self {
        Self { is_from_here, ..self }
    }

    /// Whether they do.
    pub fn is_onward(&self) -> bool {
        self.is_from_here
    }
}

impl Battle {
    /// Plays the scenario from its start `sampling.trials` times. `progress` hears of each game.
    /// Every game has dice of its own, so the number of threads makes no difference to the result.
    pub fn forecast(&self, bots: [Bot; 2], sampling: Sampling, mut progress: impl FnMut()) -> Result<Forecast> {
        self.tally(&Study::new(bots, sampling), &mut progress).map(|tally| tally.forecast)
    }

    pub(crate) fn tally(&self, study: &Study, progress: &mut dyn FnMut()) -> Result<Tally> {
        let Sampling { trials: games, threads, .. } = study.sampling;
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(Diagnostic::new(format!("a forecast takes 1 to {MOST_GAMES} games, not {games}")));
        }
        if study.is_from_here && study.swaps {
            let fault = Diagnostic::new("who goes first is settled once a battle has begun");
            return Err(fault.hint("forecast its scenario to swap that"));
        }
        if study.is_from_here && self.result().is_some() {
            let fault =
                Diagnostic::new(format!("there is nothing to forecast: the battle is over. {}", self.standing()));
            return Err(fault.hint("undo takes back the last order"));
        }
        let failed = OnceLock::new();
        let play = |player: &mut Option<Player>, game: usize| {
            // The rest of a thread's run would only fail again, and perhaps slowly.
            if let Some((_, fault)) = failed.get().filter(|(first, _)| *first < game) {
                return Err(Diagnostic::clone(fault));
            }
            let outcome = self.play_out(study, game as u64, player.get_or_insert_with(|| Player::new(self.book())));
            outcome.inspect_err(|fault| drop(failed.set((game, fault.clone()))))
        };
        let mut tally = Tally::new(if study.is_from_here { self.muster() } else { self.start.muster() });
        workers::in_order(games as usize, threads, play, |outcome| {
            outcome.map(|it| tally.add(&it)).map(|()| progress())
        })?;
        Ok(tally)
    }

    /// Plays one of a study's games.
    pub(crate) fn play_out(&self, study: &Study, number: u64, player: &mut Player) -> Result<Outcome> {
        let start = if study.is_from_here { &self.position } else { &self.start };
        let swaps = !study.is_from_here && (study.swaps || start.memory().is_some_and(|it| it.is_a_roster()));
        let first = swaps.then(|| Side::BOTH[(number % 2) as usize]);
        start.play_out(Bout { book: self.book(), study, number, first }, player)
    }
}
