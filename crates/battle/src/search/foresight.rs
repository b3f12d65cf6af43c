//! Following an order into each of its outcomes, with none of the battle's dice.

use std::sync::Arc;

use linstock_core::{Fault, Result, Value};
use linstock_engine::{Dice, Roll, SeededDice, Situation, Wanted};

use crate::house::Parties;
use crate::umpire::{Roller, amount};
use crate::{Adviser, Side, Stake};

/// The most trial rolls that are made to find an example of each outcome, and the most outcomes that are kept apart.
const TRIALS: u64 = 100;
const MOST_BRANCHES: usize = 16;
/// The trials stop when the outcomes that have not turned up have this chance between them.
const TOO_RARE: f64 = 0.01;
/// Once an order has so many ways to go, its later rolls are thrown and not followed each way.
const MOST_WAYS: usize = 16;

/// One way for a roll to fall.
#[derive(Debug)]
pub(crate) struct Branch {
    chance: f64,
    /// A roll that falls so, or the rule that refuses it.
    roll: Result<Roll>,
}

/// How far apart two outcomes are.
fn apart(one: &Value, other: &Value) -> f64 {
    match (one, other) {
        (Value::List(one), Value::List(other)) => {
            one.iter().zip(other.iter()).map(|(one, other)| apart(one, other)).sum()
        }
        _ => {
            amount(one).zip(amount(other)).map_or(f64::from(u8::from(one != other)), |(one, other)| (one - other).abs())
        }
    }
}

impl Branch {
    /// An example of each outcome of some outputs, with its exact chance. One that is too rare to turn up in the
    /// trials adds its chance to the nearest that did.
    pub(crate) fn all(situation: &Situation, outputs: &str, chances: &[(Value, f64)]) -> Result<Arc<[Self]>> {
        let (mut found, mut refusal, mut unmet) = (Vec::<(Value, Self)>::new(), None, 1.0);
        let mut dice = SeededDice::new(0);
        for _ in 0..TRIALS {
            if found.len() >= MOST_BRANCHES || unmet < TOO_RARE {
                break;
            }
            match situation.resolve(&mut dice) {
                Err(rule) if rule.fault() == Fault::Refused => refusal = Some(rule),
                roll => {
                    let value = crate::adviser::joint(roll.as_ref().map_err(Clone::clone)?, outputs)?;
                    if found.iter().all(|(known, _)| *known != value) {
                        unmet -= chances.iter().find(|(it, _)| *it == value).map_or(0.0, |(_, chance)| *chance);
                        found.push((value, Self { chance: 0.0, roll }));
                    }
                }
            }
        }
        for (value, chance) in chances {
            let nearest = found.iter_mut().min_by(|one, other| apart(&one.0, value).total_cmp(&apart(&other.0, value)));
            nearest.into_iter().for_each(|(_, branch)| branch.chance += chance);
        }
        let chance = 1.0 - found.iter().map(|(_, branch)| branch.chance).sum::<f64>();
        let refused = refusal.map(|rule| Self { chance, roll: Err(rule) });
        Ok(found.into_iter().map(|(_, branch)| branch).chain(refused).collect())
    }
}

/// A way through the rolls of one order.
#[derive(Debug, Default)]
pub(super) struct Way {
    /// For each roll that can fall in several ways, the one taken and how many there are.
    forks: Vec<(usize, usize)>,
}

impl Way {
    /// Whether the order has only this one.
    pub(super) fn is_the_only_one(&self) -> bool {
        self.forks.is_empty()
    }

    /// Goes on to the next, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        while let Some((taken, of)) = self.forks.pop() {
            if taken + 1 < of {
                self.forks.push((taken + 1, of));
                return true;
            }
        }
        false
    }
}

/// Answers an order's rolls along one way.
pub(super) struct Foresight<'a> {
    adviser: &'a mut Adviser,
    stakes: &'a [Stake],
    side: Side,
    way: &'a mut Way,
    forks_passed: usize,
    /// The seed of the dice that stand in where a roll is not followed each way.
    seed: u64,
    dice: Option<SeededDice>,
    pub(super) chance: f64,
    /// What the side has won of all that is at stake, less what it has conceded.
    pub(super) gained: f64,
    pub(super) threw_dice: bool,
}

impl<'a> Foresight<'a> {
    pub(super) fn new(adviser: &'a mut Adviser, stakes: &'a [Stake], side: Side, way: &'a mut Way, seed: u64) -> Self {
        Self {
            adviser,
            stakes,
            side,
            way,
            forks_passed: 0,
            seed,
            dice: None,
            chance: 1.0,
            gained: 0.0,
            threw_dice: false,
        }
    }

    fn follow(&mut self, situation: &Situation, stakes: &[&Stake]) -> Result<Roll> {
        let forks = &mut self.way.forks;
        if forks[..self.forks_passed].iter().map(|(_, of)| of).product::<usize>() >= MOST_WAYS {
            return situation.resolve(self);
        }
        let outputs: Vec<&str> = match stakes {
            [] => situation.procedure().output_fields().map(|field| field.name.as_str()).collect(),
            _ => stakes.iter().map(|stake| stake.output.as_str()).collect(),
        };
        let branches = self.adviser.branches(situation, &outputs.join(","))?;
        let [_, _, ..] = &branches[..] else { return situation.resolve(self) };
        if forks.len() == self.forks_passed {
            forks.push((0, branches.len()));
        }
        let branch = &branches[forks[self.forks_passed].0];
        (self.chance, self.forks_passed, self.threw_dice) = (self.chance * branch.chance, self.forks_passed + 1, true);
        branch.roll.clone()
    }
}

impl Dice for Foresight<'_> {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        self.threw_dice = true;
        self.dice.get_or_insert_with(|| SeededDice::new(self.seed)).throw(wanted, faces)
    }

    fn is_typed(&self) -> bool {
        false
    }
}

impl Roller for Foresight<'_> {
    fn roll(&mut self, roller: Side, _: Parties, situation: &Situation) -> Result<Roll> {
        let stakes: Vec<&Stake> = self.stakes.iter().filter(|it| it.procedure == situation.procedure().name).collect();
        let roll = self.follow(situation, &stakes)?;
        for stake in stakes {
            let amount = amount(roll.output(&stake.output)?).unwrap_or(0.0);
            self.gained += if stake.whose(roller) == self.side { amount } else { -amount };
        }
        Ok(roll)
    }
}
