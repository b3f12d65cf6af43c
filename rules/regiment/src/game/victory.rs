//! Objectives, and how a battle ends.

use std::cmp::{Ordering, Reverse};

use linstock_battle::{Side, Umpire, Verdict};
use linstock_core::Result;

use super::Regiment;
use super::event::Event;

impl Regiment {
    /// The men that a side still has on the board.
    pub(super) fn men(&self, side: Side) -> i64 {
        self.army(side).map(|(_, unit)| unit.men).sum()
    }

    /// Rounded down. A unit that is out of the battle is wholly lost.
    pub(super) fn percent_lost(&self, side: Side) -> i64 {
        let start = self.setup.armies[side.index()].men;
        100 * (start - self.men(side)).max(0) / start
    }

    pub(super) fn objectives_held(&self, side: Side) -> usize {
        self.holders.iter().filter(|holder| **holder == Some(side)).count()
    }

    /// The side that would win if night fell now.
    pub(super) fn leader(&self) -> Option<Side> {
        greater(|side| (self.objectives_held(side), Reverse(self.percent_lost(side))))
    }
}

fn greater<T: Ord>(measure: impl Fn(Side) -> T) -> Option<Side> {
    match measure(Side::First).cmp(&measure(Side::Second)) {
        Ordering::Greater => Some(Side::First),
        Ordering::Less => Some(Side::Second),
        Ordering::Equal => None,
    }
}

/// A steady unit takes the objective on which it ends its turn, and need not stay to keep it.
pub(super) fn take_objectives(umpire: &mut Umpire<'_, Regiment>) {
    for objective in 0..umpire.game().holders.len() {
        let (game, by) = (umpire.game(), umpire.game().side);
        let stands_there = game.army(by).any(|(_, it)| it.is_steady() && it.at == game.setup.objectives[objective].at);
        if stands_there && game.holders[objective] != Some(by) {
            umpire.emit(Event::Taken { objective, by });
        }
    }
}

/// Ends the battle if an army has broken or night has fallen, or as house rules say.
pub(super) fn judge(umpire: &mut Umpire<'_, Regiment>, is_night: bool) -> Result<()> {
    let game = umpire.game();
    if game.verdict.is_none() {
        let own = a_break(game).or_else(|| is_night.then(|| nightfall(game)));
        if let Some(Verdict { winner, why, .. }) = umpire.judge(own)? {
            umpire.emit(Event::Ended { winner, why });
        }
    }
    Ok(())
}

fn a_break(game: &Regiment) -> Option<Verdict> {
    let broken = |side| game.percent_lost(side) >= game.setup.charts.percent_to_break;
    match greater(|side| !broken(side)) {
        Some(winner) => {
            let lost = game.percent_lost(winner.enemy());
            Some(Verdict::new(Some(winner), format!("the enemy's army has broken, with {lost}% of its men lost")))
        }
        None => broken(Side::First).then(|| Verdict::new(None, "both armies have broken")),
    }
}

fn nightfall(game: &Regiment) -> Verdict {
    let winner = game.leader();
    let why = match winner.map(|side| [side, side.enemy()]) {
        None => "night falls with nothing between the armies".to_owned(),
        Some(sides) => {
            match (sides.map(|side| game.objectives_held(side)), sides.map(|side| game.percent_lost(side))) {
                ([more, fewer], _) if more > fewer => format!("night falls with the objectives held {more} to {fewer}"),
                (_, [own, enemy]) => format!("night falls with {own}% of its men lost against the enemy's {enemy}%"),
            }
        }
    };
    Verdict::new(winner, why)
}
