//! How an action ends: break points, last turns, points, a declared result, and playing on.

use linstock_core::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

use super::{Action, Event, Status, points};
use crate::{Game, Side, Umpire, Verdict};

/// The latest turn that a scenario or the umpire may name.
pub(super) const MOST_TURNS: i64 = 10_000;
/// The break point of a side that fights on.
const TO_THE_LAST: i64 = 100;

/// What ends the battle, where that is not the game's own rule. Saves hold these by name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The percentage whose loss breaks each side.
    pub(super) breaks_at: [Option<i64>; 2],
    /// The turn by which each side must have won.
    pub(super) last_turns: [Option<u32>; 2],
    /// The battle's own last turn.
    pub(super) turns: Option<u32>,
}

impl Terms {
    pub(super) fn last_turn(self) -> Option<u32> {
        self.last_turns.into_iter().chain([self.turns]).flatten().min()
    }
}

/// How the battle ended, if it has: as was declared, or else by the game's rules.
pub(crate) fn result<G: Game>(game: &G) -> Option<Verdict> {
    super::of(game).and_then(|action| action.declared.clone()).or_else(|| game.result())
}

impl Action {
    /// The percentage whose loss breaks a side, if the scenario or the umpire has given it one.
    pub fn breaks_at(&self, side: Side) -> Option<i64> {
        self.terms.breaks_at[side.index()]
    }

    /// The turn after which the battle ends.
    pub(crate) fn last_turn(&self) -> Option<u32> {
        self.terms.last_turn()
    }

    /// The side that is ahead on points.
    pub fn leader(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.points(*side) > self.points(side.enemy()))
    }

    /// Who wins a battle that has run to the end of `turn`, which is its last. Points decide it. If they are
    /// level, a side loses whose own last turn it is, and otherwise the game's `own` verdict stands.
    pub fn at_nightfall(&self, turn: u32, own: impl FnOnce() -> Verdict) -> Verdict {
        if let Some(winner) = self.leader() {
            let [more, fewer] = [winner, winner.enemy()].map(|side| self.points(side));
            let more = if self.has_points() { points(more) } else { more.to_string() };
            return Verdict::new(Some(winner), format!("night falls with the objectives held {more} to {fewer}"));
        }
        let is_out_of_time = |side: Side| self.terms.last_turns[side.index()].is_some_and(|last| turn >= last);
        match Side::BOTH.into_iter().find(|side| is_out_of_time(*side) && !is_out_of_time(side.enemy())) {
            Some(side) => Verdict::new(
                Some(side.enemy()),
                format!("{} had to win by turn {turn}, and did not", self.side_name(side)),
            ),
            None => own(),
        }
    }

    /// Whether a turn's end has been played through already, in a battle that it ended.
    pub(crate) fn has_ended(&self, turn: u32) -> bool {
        self.ended_turn == Some(turn)
    }
}

/// Whether a battle that its rules have ended was ended by the last turn alone.
fn is_nightfall<G: Game>(game: &G) -> bool {
    !Side::BOTH.into_iter().any(|side| game.is_broken(side)) && !game.memory().is_some_and(|it| it.is_overruled())
}

impl<G: Game> Umpire<'_, G> {
    /// Notes that the end of this turn has ended the battle, so that it is not played twice if the umpire
    /// plays on. Nightfall needs no note.
    pub(crate) fn note_last_turn(&mut self) -> Result<()> {
        if is_nightfall(self.game()) { Ok(()) } else { self.enact(&Event::TurnEnded(self.game().turn())) }
    }

    /// Sets a result aside, or changes the last turn to the one given, or both.
    pub(super) fn play_on(&mut self, until: Option<u32>) -> Result<()> {
        let (game, turn) = (self.game(), self.game().turn());
        let Some(action) = super::of(game) else { return Ok(()) };
        let (mut terms, is_decided) = (action.terms, game.result().is_some());
        if until.is_none() && result(game).is_none() {
            let hint = "to change its last turn, say `umpire play on until turn NUMBER`";
            return Err(Diagnostic::refused("the battle is not over").hint(hint));
        }
        let has_ended = is_decided && (action.has_ended(turn) || is_nightfall(game));
        let next = turn + u32::from(has_ended);
        if until.is_some_and(|until| until < next) {
            return Err(Diagnostic::refused(format!("the earliest last turn is now {next}")));
        }
        let muster = super::muster(game);
        for side in Side::BOTH.into_iter().filter(|side| is_decided && game.is_broken(*side)) {
            if muster.iter().all(|unit| unit.side != side || unit.status == Status::Lost) {
                let rule = format!("{} has no unit left to play on with", action.side_name(side));
                return Err(Diagnostic::refused(rule).hint("`umpire add` gives it one"));
            }
            terms.breaks_at[side.index()] = Some(TO_THE_LAST);
        }
        terms.last_turns = terms.last_turns.map(|last| last.filter(|last| *last >= until.unwrap_or(next)));
        terms.turns = until.or(terms.turns.map(|turns| turns.max(next)));
        if has_ended {
            self.enact(&Event::TurnEnded(turn))?;
        }
        self.enact(&Event::PlayedOn(terms))?;
        if is_decided { G::resume(self) } else { Ok(()) }
    }
}
