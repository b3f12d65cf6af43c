//! Exact odds for bots, each worked out once.

use std::collections::BTreeMap;
use std::sync::Arc;

use linstock_core::{Diagnostic, Fault, Name, Result, Value};
use linstock_engine::{Calculator, Distribution, Query, Roll, Rulebook, SeededDice, Situation};
use rustc_hash::FxHashMap;

use crate::Stake;
use crate::search::Branch;
use crate::umpire::amount;

/// Past this many, an adviser forgets the odds that it knows, or the examples of rolls, which are larger.
const MOST_KNOWN: usize = 100_000;
const MOST_EXAMPLES: usize = 5_000;
/// The trial rolls that stand in for exact odds where there are none.
const TRIALS: u64 = 400;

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

/// What bots consult: exact odds under the rules in force, each worked out once.
#[derive(Debug)]
pub struct Adviser {
    book: Rulebook,
    pub(crate) dice: SeededDice,
    pub(crate) is_old: bool,
    calculator: Calculator,
    known: FxHashMap<(SituationKey, Name), Arc<Distribution>>,
    chances: FxHashMap<(SituationKey, Name), Chances>,
    branches: FxHashMap<(SituationKey, Name), Arc<[Branch]>>,
}

impl Adviser {
    /// An adviser who knows nothing yet.
    pub fn new(book: &Rulebook) -> Self {
        let (known, chances, branches) = Default::default();
        let (book, dice, calculator) = (book.clone(), SeededDice::new(0), Calculator::new());
        Self { book, dice, is_old: false, calculator, known, chances, branches }
    }

    /// The rules in force.
    pub fn book(&self) -> &Rulebook {
        &self.book
    }

    /// Dice for breaking ties. They are not the battle's dice.
    pub fn dice(&mut self) -> &mut SeededDice {
        &mut self.dice
    }

    /// A speck to add to a choice's worth, so that ties go by lot and not to the west. The old general has none.
    pub fn lot(&mut self) -> f64 {
        if self.is_old { 0.0 } else { f64::from(self.dice.below(1000)) * 1e-11 }
    }

    /// Whether the general is to play as `old-general`, which never changes, so that other bots can be measured against it.
    pub fn is_for_the_old_general(&self) -> bool {
        self.is_old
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

    /// A roll for each of those values, for a search to follow.
    pub(crate) fn branches(&mut self, situation: &Situation, outputs: &str) -> Result<Arc<[Branch]>> {
        let key = (SituationKey::of(situation), outputs.into());
        if let Some(known) = self.branches.get(&key) {
            return Ok(Arc::clone(known));
        }
        if self.branches.len() >= MOST_EXAMPLES {
            self.branches.clear();
        }
        let branches = Branch::all(situation, outputs, &self.chances(situation, outputs)?)?;
        Ok(Arc::clone(self.branches.entry(key).or_insert(branches)))
    }

    /// What the side that rolls can expect of a stake: less than nothing, if it is the enemy's.
    pub(crate) fn worth(&mut self, situation: &Situation, stake: &Stake) -> Result<f64> {
        self.expected(situation, &stake.output).map(|mean| if stake.for_roller { mean } else { -mean })
    }

    /// The mean of an output by its [`Adviser::chances`], where a refusal counts as nothing.
    pub fn expected(&mut self, situation: &Situation, output: &str) -> Result<f64> {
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
        *chances.entry(joint(&roll, outputs)?).or_insert(0.0) += 1.0 / TRIALS as f64;
    }
    Ok(chances.into_iter().collect())
}

/// A roll's value of an output, or of several together, as the odds give it.
pub(crate) fn joint(roll: &Roll, outputs: &str) -> Result<Value> {
    let mut values = outputs.split(',').map(|output| roll.output(output).cloned()).collect::<Result<Vec<_>>>()?;
    Ok(if values.len() == 1 { values.remove(0) } else { values.into() })
}
