//! The turn sequence, and victory.

use linstock_battle::house::Housed;
use linstock_battle::{Game, Side, Verdict};
use linstock_core::Result;

use super::event::Event;
use super::position::{Ending, Phase, Position};
use super::{Umpire, leeway};

impl Position {
    fn has_orders(&self, side: Side) -> bool {
        let mut orders = Vec::new();
        self.army(side).any(|unit| {
            self.orders_for(unit, &mut orders);
            !orders.is_empty()
        })
    }

    /// The next phase of this turn, if it has another.
    fn phase_to_come(&self) -> Option<Event> {
        let (first, this, other) = (self.first, self.side, self.side.enemy());
        let (phase, side) = match self.phase {
            Phase::Deployment if self.has_orders(other) => (Phase::Deployment, other),
            Phase::Deployment if self.has_orders(this) => (Phase::Deployment, this),
            Phase::Deployment => (Phase::Movement, first),
            Phase::Movement => (Phase::DefensiveFire, other),
            Phase::DefensiveFire => (Phase::Combat, other),
            Phase::Combat if this == first => (Phase::Movement, other),
            Phase::Combat => (Phase::Rally, first),
            Phase::Rally if this == first => (Phase::Rally, other),
            Phase::Rally | Phase::Nightfall => return None,
        };
        Some(Event::Phase { turn: self.turn, phase, side })
    }

    fn ending_by_the_text(&self) -> Option<Ending> {
        match Side::BOTH.map(|side| self.is_broken(side)) {
            [true, true] => Some(Ending::BothBroke),
            [true, false] => Some(Ending::Broke(Side::First)),
            [false, true] => Some(Ending::Broke(Side::Second)),
            [false, false] => (self.phase == Phase::Nightfall).then_some(Ending::Nightfall),
        }
    }

    pub(crate) fn verdict(&self, ending: Ending) -> Verdict {
        match ending {
            Ending::Broke(side) => {
                let (army, lost) = (self.setting.army(side), self.losses(side));
                Verdict::new(Some(side.enemy()), format!("{} lost {lost} of {} units", army.name, army.units.len()))
            }
            Ending::BothBroke => Verdict::new(None, "both armies broke at once"),
            Ending::Nightfall => {
                let own = || Verdict::new(self.setting.nightfall, "night fell with neither army broken");
                self.memory.action().at_nightfall(self.turn, own)
            }
            Ending::House => {
                self.memory.verdict().cloned().unwrap_or_else(|| Verdict::new(None, "the house rules say so"))
            }
        }
    }
}

pub(crate) fn next_phase(umpire: &mut Umpire<'_>) -> Result<()> {
    let (turn, side) = (umpire.game().turn, umpire.game().first);
    if umpire.game().phase == Phase::Combat {
        let side = umpire.game().side;
        umpire.take_objectives(side, |game, at| game.occupant(at).is_some_and(|unit| unit.side == side))?;
    }
    match umpire.game().phase_to_come() {
        Some(phase) => umpire.emit(phase),
        None if umpire.end_turn()? => umpire.emit(Event::Phase { turn, phase: Phase::Nightfall, side }),
        None if judge(umpire)? => {}
        None => umpire.emit(Event::Phase { turn: turn + 1, phase: Phase::Movement, side }),
    }
    begin_phase(umpire)
}

fn begin_phase(umpire: &mut Umpire<'_>) -> Result<()> {
    if (umpire.game().phase, umpire.game().side) == (Phase::Movement, umpire.game().first) {
        umpire.reinforce()?;
    }
    leeway::review(umpire)
}

/// Goes on after a result, with the next turn if night had fallen.
pub(crate) fn resume(umpire: &mut Umpire<'_>) -> Result<()> {
    let Position { turn, phase, first, .. } = *umpire.game();
    if phase == Phase::Nightfall {
        umpire.emit(Event::Phase { turn: turn + 1, phase: Phase::Movement, side: first });
        begin_phase(umpire)?;
    }
    settle(umpire)
}

/// Ends the battle or takes it up again, as the text and the house rules say. True if it is over.
pub(crate) fn judge(umpire: &mut Umpire<'_>) -> Result<bool> {
    let own = umpire.game().ending_by_the_text();
    let by_the_text = own.map(|ending| umpire.game().verdict(ending));
    let verdict = umpire.judge(by_the_text.clone())?;
    let ending = if verdict == by_the_text { own } else { verdict.map(|_| Ending::House) };
    if ending != umpire.game().ending {
        umpire.emit(Event::Ending(ending));
    }
    Ok(ending.is_some())
}

/// Passes over every phase in which there is nothing to choose, until there is or the battle ends.
pub(crate) fn settle(umpire: &mut Umpire<'_>) -> Result<()> {
    loop {
        umpire.break_brigades()?;
        if umpire.game().question.is_some_and(|question| !umpire.game().is_open(question)) {
            umpire.emit(Event::Question(None));
        }
        if judge(umpire)? {
            return Ok(());
        }
        let game = umpire.game();
        let has_orders = || game.has_orders(game.side) || game.has_house_orders();
        if game.question.is_some() || game.phase == Phase::Movement || has_orders() {
            return Ok(());
        }
        next_phase(umpire)?;
    }
}
