//! Objectives, and how a battle ends.

use std::cmp::{Ordering, Reverse};

use linstock_battle::{Game, Side, Umpire, Verdict};
use linstock_core::Result;

use super::Regiment;
use super::event::Event;

impl Regiment {
    /// The men that a side still has, on the board or waiting.
    pub(super) fn men(&self, side: Side) -> i64 {
        let units = self.units.iter().zip(&self.setup.cards);
        units.filter(|(unit, card)| card.side == side && !unit.is_lost()).map(|(unit, _)| unit.men).sum()
    }

    /// Rounded down. A unit that is out of the battle is wholly lost.
    pub(super) fn percent_lost(&self, side: Side) -> i64 {
        let start = self.setup.armies[side.index()].men;
        100 * (start - self.men(side)).max(0) / start
    }

    /// The percentage of its men whose loss breaks a side.
    pub(super) fn break_point(&self, side: Side) -> i64 {
        self.memory.action().breaks_at(side).unwrap_or(self.setup.charts.percent_to_break)
    }

    /// The side that would win if night fell now.
    pub(super) fn leader(&self) -> Option<Side> {
        self.memory.action().leader().or_else(|| greater(|side| Reverse(self.percent_lost(side))))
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
pub(super) fn take_objectives(umpire: &mut Umpire<'_, Regiment>) -> Result<()> {
    let side = umpire.game().side;
    umpire.take_objectives(side, |game, at| game.army(side).any(|(_, it)| it.is_steady() && it.at == at))
}

/// Ends the battle if an army has broken or night has fallen, or as house rules say.
pub(super) fn judge(umpire: &mut Umpire<'_, Regiment>, is_night: bool) -> Result<()> {
    if umpire.game().verdict.is_none() {
        umpire.break_brigades()?;
        let game = umpire.game();
        let at_night = || game.memory.action().at_nightfall(game.turn, || by_losses(game));
        let own = a_break(game).or_else(|| is_night.then(at_night));
        if let Some(Verdict { winner, why, .. }) = umpire.judge(own)? {
            umpire.emit(Event::Ended { winner, why });
        }
    }
    Ok(())
}

fn a_break(game: &Regiment) -> Option<Verdict> {
    let broken = |side| game.is_broken(side);
    match greater(|side| !broken(side)) {
        Some(winner) => {
            let lost = game.percent_lost(winner.enemy());
            Some(Verdict::new(Some(winner), format!("the enemy's army has broken, with {lost}% of its men lost")))
        }
        None => broken(Side::First).then(|| Verdict::new(None, "both armies have broken")),
    }
}

fn by_losses(game: &Regiment) -> Verdict {
    let winner = game.leader();
    let why = match winner.map(|side| [side, side.enemy()].map(|side| game.percent_lost(side))) {
        None => "night falls with nothing between the armies".to_owned(),
        Some([own, enemy]) => format!("night falls with {own}% of its men lost against the enemy's {enemy}%"),
    };
    Verdict::new(winner, why)
}
