//! Odds by rolling every face of every die, with none of the exact engine's shortcuts.

use std::collections::BTreeMap;

use linstock_core::{Diagnostic, Result, Value};
use linstock_engine::{Dice, Query, Situation, Wanted};
use num_bigint::BigUint;

use crate::ratio::Ratio;
use crate::{describe, sure};

/// Counts through every roll like a mileometer.
struct EveryRoll {
    /// The side showing and the number of sides, for each die of this roll.
    dice: Vec<(u32, u32)>,
    thrown: usize,
}

/// A roll with more dice than this is taken to be one of too many.
const MOST_DICE: usize = 12;

impl Dice for EveryRoll {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let die = &wanted.throw.die;
        for _ in 0..wanted.throw.count {
            if self.thrown == self.dice.len() {
                self.dice.push((0, if die.undecided().is_some() { 1 } else { die.sides() }));
            }
            faces.push(die.undecided().unwrap_or_else(|| die.face(self.dice[self.thrown].0)));
            self.thrown += 1;
        }
        if self.thrown > MOST_DICE { Err(Diagnostic::new("too many dice")) } else { Ok(()) }
    }
}

/// Checks the exact odds of each output, and of all together, against rolling every face of every
/// die. Returns false, having checked nothing, if that takes more than `most` rolls.
pub fn agrees_with_brute_force(situation: &Situation, most: usize) -> bool {
    let mut every = EveryRoll { dice: Vec::new(), thrown: 0 };
    let mut rolls = Vec::new();
    loop {
        let roll = situation.resolve(&mut every);
        if every.thrown > MOST_DICE || rolls.len() == most {
            return false;
        }
        rolls
            .push((sure(roll).outputs, every.dice.iter().map(|(_, sides)| BigUint::from(*sides)).product::<BigUint>()));
        while every.dice.pop_if(|(side, sides)| *side + 1 == *sides).is_some() {}
        let Some((side, _)) = every.dice.last_mut() else { break };
        *side += 1;
        every.thrown = 0;
    }
    let apart = sure(situation.odds(&Query::all())).outputs;
    let names: Vec<&str> = apart.iter().map(|output| output.name()).collect();
    let alone = names.iter().flat_map(|name| sure(situation.odds(&Query::all().of(name))).outputs);
    let together = sure(situation.odds(&Query::all().joint(&names))).outputs;
    for output in apart.iter().cloned().chain(alone).chain(together) {
        let mut counted: BTreeMap<Value, Ratio> = BTreeMap::new();
        for (outputs, ways) in &rolls {
            let value = |name: &str| outputs.iter().find(|it| it.0 == name).map(|it| it.1.clone()).unwrap_or_default();
            let mut values: Vec<Value> = output.name().split(',').map(value).collect();
            let sum = counted.entry(if values.len() == 1 { values.remove(0) } else { values.into() });
            let chance = Ratio::new(1_u8, ways.clone());
            sum.and_modify(|sum| *sum = sum.plus(&chance)).or_insert(chance);
        }
        let exact = output.outcomes().iter().zip(output.chances());
        let exact = exact.map(|(outcome, chance)| (outcome.value.clone(), Ratio::parse(&chance.to_string())));
        assert_eq!(exact.collect::<BTreeMap<_, _>>(), counted, "{} of {}", output.name(), describe(situation));
    }
    true
}
