//! What a forecast's games add up to.

use super::{Forecast, How, Outcome};
use crate::Side;
use crate::action::UnitSummary;
use crate::house::Effect;

/// The games that ended in one way.
#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Side>,
    pub(crate) how: How,
    /// How many ended in each turn, from turn 0.
    pub(crate) by_turn: Vec<u64>,
}

impl Ending {
    pub(crate) fn games(&self) -> u64 {
        self.by_turn.iter().sum()
    }

    /// The turn by which more than this share of them had ended.
    pub(crate) fn turn_at(&self, share: f64) -> usize {
        let (wanted, mut ended) = (share * self.games() as f64, 0);
        self.by_turn.iter().take_while(|games| (ended += **games, ended as f64 <= wanted).1).count()
    }
}

/// One unit's games, added up.
#[derive(Debug)]
pub(crate) struct Record {
    /// As it was when they began.
    pub(crate) unit: UnitSummary,
    pub(crate) inflicted: f64,
    pub(crate) suffered: i64,
    pub(crate) lost: u64,
    /// The games in which it inflicted more than it suffered, and those of them that its side won.
    pub(crate) ahead: u64,
    pub(crate) ahead_and_won: u64,
}

#[derive(Debug)]
pub(crate) struct Tally {
    pub(crate) forecast: Forecast,
    /// Each game's winner, so that two forecasts can be compared game by game.
    pub(crate) winners: Vec<Option<Side>>,
    /// Where the sides take turns to go first, the games that were won by the side which did.
    pub(crate) won_going_first: Option<u64>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) records: Vec<Record>,
    pub(crate) effects: Vec<Effect>,
}

impl Tally {
    pub(crate) fn new(units: Vec<UnitSummary>) -> Self {
        let blank = |unit| Record { unit, inflicted: 0.0, suffered: 0, lost: 0, ahead: 0, ahead_and_won: 0 };
        let (forecast, winners, endings, effects) = Default::default();
        Self {
            forecast,
            winners,
            won_going_first: None,
            endings,
            records: units.into_iter().map(blank).collect(),
            effects,
        }
    }

    pub(super) fn add(&mut self, Outcome { winner, how, turn, first, effects, units }: &Outcome) {
        let forecast = &mut self.forecast;
        (forecast.games, forecast.turns) = (forecast.games + 1, forecast.turns + u64::from(*turn));
        *winner.map_or(&mut forecast.draws, |side| &mut forecast.wins[side.index()]) += 1;
        self.winners.push(*winner);
        if first.is_some() {
            *self.won_going_first.get_or_insert(0) += u64::from(winner == first);
        }

        let place = |winner: Option<Side>, how: How| (winner.map_or(2, Side::index), how as usize);
        let at = self.endings.partition_point(|it| place(it.winner, it.how) < place(*winner, *how));
        if self.endings.get(at).is_none_or(|it| (it.winner, it.how) != (*winner, *how)) {
            self.endings.insert(at, Ending { winner: *winner, how: *how, by_turn: Vec::new() });
        }
        let (by_turn, turn) = (&mut self.endings[at].by_turn, *turn as usize);
        by_turn.resize(by_turn.len().max(turn + 1), 0);
        by_turn[turn] += 1;

        for (record, fate) in self.records.iter_mut().zip(units) {
            let is_ahead = fate.inflicted > fate.suffered.max(0) as f64;
            record.inflicted += fate.inflicted;
            record.suffered += fate.suffered;
            record.lost += u64::from(fate.is_lost);
            record.ahead += u64::from(is_ahead);
            record.ahead_and_won += u64::from(is_ahead && *winner == Some(record.unit.side));
        }
        if self.effects.is_empty() {
            self.effects.clone_from(effects);
        } else {
            self.effects.iter_mut().zip(effects).for_each(|(total, more)| total.add(more));
        }
    }

    /// Each side's wins, and the draws.
    pub(crate) fn counts(&self) -> [u64; 3] {
        [self.forecast.wins[0], self.forecast.wins[1], self.forecast.draws]
    }

    pub(crate) fn shares(&self) -> [f64; 3] {
        self.counts().map(|count| self.per_game(count as f64))
    }

    pub(crate) fn per_game(&self, total: f64) -> f64 {
        total / self.forecast.games as f64
    }

    /// The strength that a side loses in a game, and all that it had.
    pub(crate) fn losses(&self, side: Side) -> (f64, i64) {
        let army = || self.records.iter().filter(|it| it.unit.side == side);
        (self.per_game(army().map(|it| it.suffered as f64).sum()), army().map(|it| it.unit.strength).sum())
    }
}
