//! Many games between bots, to see how a scenario is balanced.

use std::sync::OnceLock;

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Sampling, SeededDice, workers};

use crate::house::{Effect, Effects};
use crate::{Battle, Bot, Player};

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

impl Battle {
    /// Plays the scenario from its start `sampling.trials` times. `progress` hears of each game.
    /// Every game has dice of its own, so the number of threads makes no difference to the result.
    pub fn forecast(&self, bots: [Bot; 2], sampling: Sampling, progress: impl FnMut()) -> Result<Forecast> {
        self.forecast_with_effects(bots, sampling, progress).map(|(forecast, _)| forecast)
    }

    /// The same, and what each house rule did in those games, if the game has a [`Game::memory`](crate::Game::memory).
    pub fn forecast_with_effects(
        &self,
        bots: [Bot; 2],
        sampling: Sampling,
        mut progress: impl FnMut(),
    ) -> Result<(Forecast, Vec<Effect>)> {
        let Sampling { trials: games, seed, threads, .. } = sampling;
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(Diagnostic::new(format!("a forecast takes 1 to {MOST_GAMES} games, not {games}")));
        }
        let (start, book, failed) = (&*self.start, self.book(), OnceLock::new());
        let play = |player: &mut Option<Player>, game: usize| {
            // The rest of a thread's run would only fail again, and perhaps slowly.
            if let Some((_, fault)) = failed.get().filter(|(first, _)| *first < game) {
                return Err(Diagnostic::clone(fault));
            }
            let player = player.get_or_insert_with(|| Player::new(book));
            player.reseed(seed, game as u64);
            let ending = start.play_out(bots, player, &mut SeededDice::stream(seed, game as u64));
            ending.inspect_err(|fault| drop(failed.set((game, fault.clone()))))
        };
        let mut forecast = Forecast { games, ..Forecast::default() };
        let mut effects = start.memory().map(|_| Effects::of(book.houses()).counted()).unwrap_or_default();
        workers::in_order(games as usize, threads, play, |ending| {
            let (verdict, turn, done) = ending?;
            effects.iter_mut().zip(&done).for_each(|(total, more)| total.add(more));
            *verdict.winner.map_or(&mut forecast.draws, |side| &mut forecast.wins[side.index()]) += 1;
            forecast.turns += u64::from(turn);
            progress();
            Ok::<(), Diagnostic>(())
        })?;
        Ok((forecast, effects))
    }
}
