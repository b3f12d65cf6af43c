//! One game of a forecast, played with no journal.

use linstock_core::Result;
use linstock_engine::Rulebook;

use super::Study;
use super::dice::SharedDice;
use crate::action::{self, Status};
use crate::bots::{MOST_ORDERS, endless};
use crate::house::{Effect, Effects};
use crate::{Game, Player, Side, Umpire};

/// Which game to play.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bout<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) study: &'a Study,
    pub(super) number: u64,
    /// Who goes first, unless that is as the scenario has it.
    pub(super) first: Option<Side>,
}

linstock_core::choices! {
    /// What ended a game.
    pub(crate) enum How { Broken = "broken", Points = "points", LastTurn = "last-turn", Otherwise = "otherwise" }
}

/// What came of one game.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) winner: Option<Side>,
    pub(super) how: How,
    pub(super) turn: u32,
    pub(super) first: Option<Side>,
    pub(super) effects: Vec<Effect>,
    pub(crate) units: Vec<Fate>,
}

/// What came of one unit, in its game's measure of strength.
#[derive(Debug, Clone, Default)]
pub(crate) struct Fate {
    /// Each loss is shared among the enemies that its unit has fought since the loss before, or else is put down to the last.
    pub(super) inflicted: f64,
    pub(crate) suffered: i64,
    pub(super) is_lost: bool,
    strength: i64,
    foes: Vec<usize>,
    /// The turn in which it fought them, unless they have had their credit.
    fought_in: Option<u32>,
}

fn note_losses<G: Game>(game: &G, turn: u32, units: &mut [Fate], fights: &mut Vec<[usize; 2]>) {
    let Some(memory) = game.memory() else { return };
    for [unit, target] in fights.drain(..).filter(|[unit, target]| memory.side(*unit) != memory.side(*target)) {
        for (it, foe) in [(unit, target), (target, unit)] {
            let it = &mut units[it];
            if it.fought_in.replace(turn) != Some(turn) {
                it.foes.clear();
            }
            it.foes.extend((!it.foes.contains(&foe)).then_some(foe));
        }
    }
    for unit in 0..units.len() {
        if units[unit].foes.is_empty() {
            continue;
        }
        let now = game.condition(unit).strength;
        let lost = std::mem::replace(&mut units[unit].strength, now) - now;
        if lost > 0 {
            let foes = units[unit].foes.clone();
            foes.iter().for_each(|foe| units[*foe].inflicted += lost as f64 / foes.len() as f64);
            units[unit].fought_in = None;
        }
    }
}

fn how<G: Game>(game: &G, winner: Option<Side>) -> How {
    match game.memory() {
        Some(memory) if memory.is_overruled() => How::Otherwise,
        _ if Side::BOTH.into_iter().any(|side| game.is_broken(side)) => How::Broken,
        Some(memory) if winner.is_some() && memory.action().leader() == winner => How::Points,
        Some(_) => How::LastTurn,
        None => How::Otherwise,
    }
}

pub(crate) fn play_out<G: Game>(mut game: G, bout: Bout<'_>, player: &mut Player) -> Result<Outcome> {
    let (Bout { book, study, number, first }, seed) = (bout, bout.study.sampling.seed);
    let (mut dice, effects, mut spare) = (SharedDice::new(seed, number), Effects::of(book.houses()), Vec::new());
    player.reseed(seed, number);
    player.forget_the_plan();
    game.memory_mut().into_iter().for_each(|memory| memory.effects = effects.clone());
    first.map(|side| game.lead_with(side)).transpose()?;
    let before: Vec<i64> = action::muster(&game).iter().map(|unit| unit.strength).collect();
    let mut units: Vec<Fate> = before.iter().map(|strength| Fate { strength: *strength, ..Fate::default() }).collect();
    if !study.is_from_here {
        G::open(&mut Umpire::untold(&mut game, book, &mut dice))?;
    }
    for _ in 0..MOST_ORDERS {
        if let Some(verdict) = action::result(&game) {
            for (unit, fate) in units.iter_mut().enumerate() {
                let now = game.condition(unit);
                (fate.suffered, fate.is_lost) = (before[unit] - now.strength, now.status == Status::Lost);
            }
            let effects = game.memory().map(|_| effects.counted()).unwrap_or_default();
            let (winner, turn) = (verdict.winner, game.turn());
            return Ok(Outcome { winner, how: how(&game, winner), turn, first, effects, units });
        }
        let (turn, order) = (game.turn(), player.choose(&game, study.bots[game.to_act().index()], true, &mut spare)?);
        order.carry_out(&mut Umpire::untold(&mut game, book, &mut dice))?;
        note_losses(&game, turn, &mut units, &mut dice.fights);
    }
    Err(endless())
}
