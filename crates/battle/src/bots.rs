//! Players that need no chair.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use linstock_core::{Diagnostic, Fault, Name, Result, Value};
use linstock_engine::{Calculator, Distribution, Query, Rulebook, SeededDice, Situation};
use rustc_hash::FxHashMap;

use crate::erased::Ending;
use crate::house::Effects;
use crate::house::command::{self, Command};
use crate::umpire::amount;
use crate::{Game, Stake, Umpire};

linstock_core::choices! {
    /// A way of choosing orders: any legal one, or the game's best judgement.
    #[non_exhaustive]
    pub enum Bot { Random = "random", General = "general" }
}

/// The most orders that bots give in one game before it is taken to be endless.
pub(crate) const MOST_ORDERS: usize = 1_000_000;
/// On a roster with more pairs of enemies than this, a bot looks at one unit at a time, and at few targets.
const MOST_PAIRS: usize = 256;
const FEW_TARGETS: usize = 2;
/// Past this many, an adviser forgets the odds that it knows.
const MOST_KNOWN: usize = 100_000;
/// The trial rolls that stand in for exact odds where there are none.
const TRIALS: u64 = 400;

/// Whether armies of these sizes are too large to weigh every unit against every enemy for each order.
pub(crate) fn are_large([ours, theirs]: [usize; 2]) -> bool {
    ours * theirs > MOST_PAIRS
}

/// The few targets that face the unit at a place in a line of so many. They change from turn to turn.
pub(crate) fn facing<T: Copy>(targets: &[T], place: usize, line: usize, turn: u32) -> impl Iterator<Item = T> {
    let opposite = place * targets.len() / line + FEW_TARGETS * turn.saturating_sub(1) as usize;
    (0..FEW_TARGETS.min(targets.len())).map(move |at| targets[(opposite + at) % targets.len()])
}

/// What tells one situation from another under the same rules: its procedure and its inputs.
#[derive(Debug, PartialEq, Eq, Hash)]
struct SituationKey(Name, Vec<Value>);

impl SituationKey {
    fn of(situation: &Situation) -> Self {
        Self(situation.procedure().name.clone(), situation.key().to_vec())
    }
}

/// Each value, and its chance.
type Chances = Arc<[(Value, f64)]>;

/// The `general` bot's staff: exact odds under the rules in force, each worked out once.
#[derive(Debug)]
pub struct Adviser {
    book: Rulebook,
    dice: SeededDice,
    calculator: Calculator,
    known: FxHashMap<(SituationKey, Name), Arc<Distribution>>,
    chances: FxHashMap<(SituationKey, Name), Chances>,
}

impl Adviser {
    /// An adviser who knows nothing yet.
    pub fn new(book: &Rulebook) -> Self {
        let (known, chances) = Default::default();
        Self { book: book.clone(), dice: SeededDice::new(0), calculator: Calculator::new(), known, chances }
    }

    /// The rules in force.
    pub fn book(&self) -> &Rulebook {
        &self.book
    }

    /// Dice for breaking ties. They are not the battle's dice.
    pub fn dice(&mut self) -> &mut SeededDice {
        &mut self.dice
    }

    /// The exact odds of an output, or of several together: `a_steps_lost,b_steps_lost`.
    pub fn odds(&mut self, situation: &Situation, outputs: &str) -> Result<Arc<Distribution>> {
        let key = (SituationKey::of(situation), outputs.into());
        if let Some(known) = self.known.get(&key) {
            return Ok(Arc::clone(known));
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let odds = self.calculator.odds(situation, &Query::all().joint(outputs.split(',')))?;
        let odds = odds.outputs.into_iter().next().ok_or_else(|| Diagnostic::new("name an output"))?;
        Ok(Arc::clone(self.known.entry(key).or_insert(odds)))
    }

    /// Each value that [`Adviser::odds`] would give, and its chance. Throws that end in a refusal are
    /// left out, so the chances may add up to less than 1, or there may be none. Where that or a
    /// problem's size puts exact odds out of reach, they come from trial rolls with fixed seeds.
    pub fn chances(&mut self, situation: &Situation, outputs: &str) -> Result<Arc<[(Value, f64)]>> {
        let key = (SituationKey::of(situation), outputs.into());
        if let Some(known) = self.chances.get(&key) {
            return Ok(Arc::clone(known));
        }
        if self.chances.len() >= MOST_KNOWN {
            self.chances.clear();
        }
        let chances = match self.calculator.odds(situation, &Query::all().joint(outputs.split(','))) {
            Ok(odds) => odds.outputs.iter().flat_map(|it| it.outcomes()).map(|it| (it.value.clone(), it.p)).collect(),
            Err(fault) if matches!(fault.fault(), Fault::Refused | Fault::TooBig) => tried(situation, outputs)?,
            Err(fault) => return Err(fault),
        };
        Ok(Arc::clone(self.chances.entry(key).or_insert(chances)))
    }

    /// What the side that rolls can expect of a stake: less than nothing, if it is the enemy's.
    pub(crate) fn worth(&mut self, situation: &Situation, stake: &Stake) -> Result<f64> {
        self.expected(situation, &stake.output).map(|mean| if stake.for_roller { mean } else { -mean })
    }

    /// The mean of an output by its [`Adviser::chances`], where a refusal counts as nothing.
    pub(crate) fn expected(&mut self, situation: &Situation, output: &str) -> Result<f64> {
        let chances = self.chances(situation, output)?;
        chances.iter().map(|(value, p)| amount(value).map(|it| it * p).ok_or_else(|| value.is_not("a number"))).sum()
    }

    /// The mean of an output, where a flag counts as 0 or 1.
    pub fn mean(&mut self, situation: &Situation, output: &str) -> Result<f64> {
        let odds = self.odds(situation, output)?;
        let each = odds.outcomes().iter().map(|outcome| {
            amount(&outcome.value).map(|amount| amount * outcome.p).ok_or_else(|| outcome.value.is_not("a number"))
        });
        each.sum()
    }
}

fn tried(situation: &Situation, outputs: &str) -> Result<Chances> {
    let mut chances = BTreeMap::new();
    for seed in 0..TRIALS {
        let roll = match situation.resolve(&mut SeededDice::new(seed)) {
            Err(fault) if fault.fault() == Fault::Refused => continue,
            roll => roll?,
        };
        let mut values = outputs.split(',').map(|output| roll.output(output).cloned()).collect::<Result<Vec<_>>>()?;
        let value = if values.len() == 1 { values.remove(0) } else { values.into() };
        *chances.entry(value).or_insert(0.0) += 1.0 / TRIALS as f64;
    }
    Ok(chances.into_iter().collect())
}

/// Plays for the bots under one rulebook, and keeps what they have worked out.
#[derive(Debug)]
pub struct Player {
    adviser: Adviser,
    notes: Box<dyn Any>,
}

impl Player {
    /// A player who has worked nothing out yet.
    pub fn new(book: &Rulebook) -> Self {
        Self { adviser: Adviser::new(book), notes: Box::new(()) }
    }

    /// Gives the bots their own dice for a numbered order or game, apart from the battle's.
    pub(crate) fn reseed(&mut self, seed: u64, number: u64) {
        self.adviser.dice = SeededDice::stream(seed, !number);
    }

    pub(crate) fn choose<G: Game>(
        &mut self,
        game: &G,
        bot: Bot,
        spare: &mut Vec<G::Order>,
    ) -> Result<Command<G::Order>> {
        match (bot, self.notes.downcast_mut()) {
            (Bot::Random, _) => {
                spare.clear();
                let stalled = || Diagnostic::new("the battle is not over, but there is no order to give");
                let dice = &mut self.adviser.dice;
                command::at_random(game, dice)
                    .or_else(|| game.random(dice, spare).map(Command::Own))
                    .ok_or_else(stalled)
            }
            (Bot::General, Some(notes)) => {
                command::best(game, game.general(notes, &mut self.adviser)?, &mut self.adviser)
            }
            (Bot::General, None) => {
                self.notes = Box::<G::Notes>::default();
                self.choose(game, bot, spare)
            }
        }
    }

    /// Plays a whole game from its set-up, with no journal.
    pub(crate) fn play_out<G: Game>(&mut self, mut game: G, bots: [Bot; 2], dice: &mut SeededDice) -> Result<Ending> {
        let (book, mut spare) = (self.adviser.book.clone(), Vec::new());
        let effects = Effects::of(book.houses());
        game.memory_mut().into_iter().for_each(|memory| memory.effects = effects.clone());
        let mut umpire = Umpire::new(&mut game, &book, dice, None);
        G::open(&mut umpire)?;
        for _ in 0..MOST_ORDERS {
            let game = umpire.game();
            if let Some(verdict) = crate::action::result(game) {
                return Ok((verdict, game.turn(), effects.counted()));
            }
            let order = self.choose(game, bots[game.to_act().index()], &mut spare)?;
            order.carry_out(&mut umpire)?;
        }
        Err(endless())
    }
}

pub(crate) fn endless() -> Diagnostic {
    Diagnostic::new(format!("the battle is still undecided after {MOST_ORDERS} orders")).hint("give it fewer turns")
}
