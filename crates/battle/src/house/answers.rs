//! The answers to a battle's questions, remembered so that a script is not run again for each unit in each turn.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use linstock_core::{Fault, Name, Result, Throw, Value};
use linstock_engine::{Dice, Roll, SeededDice, Situation, TypedDice, Wanted};
use rustc_hash::FxHashMap;

use super::Answer;

/// The most answers and rolls that are remembered.
const MOST_KNOWN: usize = 50_000;
/// A roll of more dice than this is unlikely to fall the same way again.
const MOST_DICE: usize = 3;
/// A situation is forbidden if so many trial rolls all meet a refusal.
const TRIALS: u64 = 200;

#[derive(Debug, Default)]
pub(super) struct Answers(RwLock<Shelf>);

#[derive(Debug, Default)]
struct Shelf {
    /// By procedure, and then by the situation's values.
    known: FxHashMap<Name, FxHashMap<Vec<Value>, Known>>,
    count: usize,
}

#[derive(Debug)]
struct Known {
    answer: Answer,
    /// For one that needs dice, what comes after each run of faces that has been seen.
    after: FxHashMap<Vec<i64>, Next>,
}

#[derive(Debug)]
enum Next {
    Throw(Throw),
    Done(Arc<Roll>),
}

impl Shelf {
    fn get(&self, situation: &Situation) -> Option<&Known> {
        self.known.get(&situation.procedure().name)?.get(situation.key())
    }
}

impl Answers {
    fn shelf(&self) -> RwLockReadGuard<'_, Shelf> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, situation: &Situation, answer: &Answer, after: Vec<(Vec<i64>, Next)>) {
        let mut shelf = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if shelf.count >= MOST_KNOWN {
            *shelf = Shelf::default();
        }
        shelf.count += 1;
        let known = shelf.known.entry(situation.procedure().name.clone()).or_default().entry(situation.key().to_vec());
        known.or_insert_with(|| Known { answer: answer.clone(), after: FxHashMap::default() }).after.extend(after);
    }

    /// What comes of a situation if no die is thrown.
    pub(super) fn of(&self, situation: &Situation) -> Result<Answer> {
        if is_unique(situation) {
            return try_out(situation);
        }
        if let Some(known) = self.shelf().get(situation) {
            return Ok(known.answer.clone());
        }
        try_out(situation).inspect(|answer| self.note(situation, answer, Vec::new()))
    }

    /// Resolves a situation that needs dice, with the very throws that [`Situation::resolve`] would make.
    pub(super) fn resolve(&self, situation: &Situation, dice: &mut dyn Dice) -> Result<Arc<Roll>> {
        if is_unique(situation) {
            return situation.resolve(dice).map(Arc::new);
        }
        let mut faces = Vec::new();
        if let Some(known) = self.shelf().get(situation) {
            while let Some(next) = known.after.get(&faces) {
                match next {
                    Next::Throw(throw) => dice.throw(Wanted::of(throw), &mut faces)?,
                    Next::Done(roll) => return Ok(Arc::clone(roll)),
                }
            }
        }
        let mut resumed = Resumed { dice, faces, used: 0, path: Vec::new() };
        let roll = Arc::new(situation.resolve(&mut resumed)?);
        let Resumed { faces, mut path, .. } = resumed;
        if faces.len() <= MOST_DICE {
            path.push((faces, Next::Done(Arc::clone(&roll))));
            self.note(situation, &Answer::NeedsDice, path);
        }
        Ok(roll)
    }
}

/// A whole position is seldom met twice.
fn is_unique(situation: &Situation) -> bool {
    situation.key().iter().any(|value| matches!(value, Value::List(items) if !items.is_empty()))
}

/// Dice of which the first have been thrown already.
struct Resumed<'a> {
    dice: &'a mut dyn Dice,
    faces: Vec<i64>,
    used: usize,
    path: Vec<(Vec<i64>, Next)>,
}

impl Dice for Resumed<'_> {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let start = self.used;
        if start == self.faces.len() {
            self.dice.throw(wanted, &mut self.faces)?;
        }
        if start < MOST_DICE {
            self.path.push((self.faces[..start].to_vec(), Next::Throw(wanted.throw.clone())));
        }
        self.used += wanted.throw.count as usize;
        faces.extend(&self.faces[start..self.used]);
        Ok(())
    }
}

pub(super) fn try_out(situation: &Situation) -> Result<Answer> {
    let refusal = |seed| situation.resolve(&mut SeededDice::new(seed)).err().filter(|it| it.fault() == Fault::Refused);
    match situation.resolve(&mut TypedDice::default()) {
        Ok(roll) => Ok(Answer::Settled(Arc::new(roll))),
        Err(fault) if fault.fault() == Fault::Refused => Ok(Answer::Refused(fault)),
        Err(fault) if fault.fault() == Fault::NeedsDice => {
            let always = (0..TRIALS).try_fold(None, |_, seed| refusal(seed).map(Some)).flatten();
            Ok(always.map_or(Answer::NeedsDice, Answer::Refused))
        }
        Err(fault) => Err(fault),
    }
}

#[cfg(test)]
mod tests {
    use linstock_core::{D6, Field, Procedure, Ruleset, Step};
    use linstock_engine::Rulebook;

    use super::*;

    #[test]
    fn a_remembered_roll_is_the_one_that_the_same_dice_would_give() {
        const TOTAL: Field<i64> = Field::new("total");
        let explode = Step::new("throw", "A 5 or 6 throws again", |play| {
            let mut total = 0;
            while total % 10 == 0 || total % 10 >= 5 {
                total = total % 1000 * 10 + play.roll(&D6, "")?;
            }
            play.set(TOTAL, total)
        });
        let procedure = Procedure::new("run", "").step(explode).output(TOTAL.whole(0..=9999, ""));
        let situation = Rulebook::new(Ruleset::new("test", "").procedure(procedure)).unwrap().situation("run").unwrap();
        let (answers, mut one, mut other) = (Answers::default(), SeededDice::new(1), SeededDice::new(1));
        for _ in 0..2000 {
            let (remembered, rolled) = (answers.resolve(&situation, &mut one), situation.resolve(&mut other).unwrap());
            assert_eq!(
                (remembered.as_ref().unwrap().faces(), &remembered.unwrap().outputs),
                (rolled.faces(), &rolled.outputs)
            );
        }
        // Four ways to stop, after none, one or two high dice.
        assert_eq!(answers.shelf().count, 4 + 2 * 4 + 4 * 4);
    }
}
