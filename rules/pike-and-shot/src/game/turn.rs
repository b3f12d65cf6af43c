//! The turn sequence, and victory.

use linstock_battle::{Side, Verdict};

use super::Umpire;
use super::event::Event;
use super::position::{Ending, Phase, Position};

impl Position {
    fn has_orders(&self, side: Side) -> bool {
        let mut orders = Vec::new();
        self.army(side).any(|unit| {
            self.orders_for(unit, &mut orders);
            !orders.is_empty()
        })
    }

    pub(crate) fn next_phase(&self) -> Event {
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
            Phase::Rally if self.turn < self.setting.last_turn => {
                return Event::Phase { turn: self.turn + 1, phase: Phase::Movement, side: first };
            }
            Phase::Rally | Phase::Nightfall => (Phase::Nightfall, first),
        };
        Event::Phase { turn: self.turn, phase, side }
    }

    pub(crate) fn judge(&self) -> Option<Ending> {
        match Side::BOTH.map(|side| self.losses(side) >= self.setting.army(side).breaks_at) {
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
                Verdict::new(Some(side.enemy()), format!("{} lost {lost} of {} units", army.name, army.units))
            }
            Ending::BothBroke => Verdict::new(None, "both armies broke at once"),
            Ending::Nightfall => Verdict::new(self.setting.nightfall, "night fell with neither army broken"),
        }
    }
}

/// Passes over every phase in which there is nothing to choose, until there is or the battle ends.
pub(crate) fn settle(umpire: &mut Umpire<'_>) {
    if umpire.game().question.is_some_and(|question| !umpire.game().is_open(question)) {
        umpire.emit(Event::Question(None));
    }
    loop {
        let ending = umpire.game().judge();
        if ending != umpire.game().ending {
            umpire.emit(Event::Ending(ending));
        }
        let game = umpire.game();
        if ending.is_some() || game.question.is_some() || game.phase == Phase::Movement || game.has_orders(game.side) {
            return;
        }
        umpire.emit(game.next_phase());
    }
}
