//! Handfuls on the path in hand, whose faces are settled only as far as the rule asks.
//!
//! As with [records](super::records), a first question branches on its own answer, and a second on the two together,
//! among the outcomes that agree with the first. A question about two takes ties them together from then on.

use std::rc::Rc;

use linstock_core::host::{Body, Diceless};
use linstock_core::{Handful, Play, Question, Result, Supply, Value};
use rustc_hash::FxHashMap;

use super::chances::{Chances, Shared, bulk};
use super::explore::Explorer;
use super::fold::{self, Stocks, no_handful};
use super::stock::{Possible, Stock};
use crate::roll::{answer_of, missing_body};

/// A stock, by its number in [`Asked::stocks`].
type Kept = usize;
/// A question and, for a fold, its odds alone. Those stand for its body, which is to hand only when it is first asked.
type Put = (Question, Option<Shared>);
/// Each state, face and counts that a fold's body has been given, and the state that it gave.
type Steps = FxHashMap<(Value, Value, Vec<i64>), Value>;

/// The number of each take that is asked about, and its stock.
type Takes = Vec<(u32, Kept)>;

/// What has been worked out about handfuls.
#[derive(Debug, Default)]
pub(super) struct Asked {
    stocks: Vec<Stock>,
    /// The faces of each, which every path may ask for.
    possible: Vec<Value>,
    supplies: FxHashMap<(Supply, Option<Shared>), Kept>,
    joints: FxHashMap<(Takes, Vec<Put>), Rc<Chances>>,
    /// Each fold with its takes, numbered so that it can be part of a key.
    folds: indexmap::IndexSet<(Takes, Question), rustc_hash::FxBuildHasher>,
    steps: FxHashMap<Shared, Steps>,
}

/// The takes of the path in hand.
#[derive(Debug, Default)]
pub(super) struct Taken {
    /// The stock of each, and its knot once it has been asked anything.
    takes: Vec<(Kept, Option<usize>)>,
    knots: Vec<Knot>,
}

/// Takes that questions have tied together.
#[derive(Debug, Default)]
struct Knot {
    put: Vec<Put>,
    answers: Vec<Value>,
    /// The turns that settled them.
    turns: Vec<usize>,
}

impl Taken {
    pub(super) fn clear(&mut self) {
        self.takes.clear();
        self.knots.clear();
    }

    fn kept(&self, numbers: impl Iterator<Item = u32>) -> Vec<(u32, Kept)> {
        numbers.map(|number| (number, self.takes[number as usize].0)).collect()
    }
}

impl Asked {
    fn stocks(&self, kept: &[(u32, Kept)]) -> Stocks<'_> {
        Stocks(kept.iter().map(|(number, kept)| (*number, &self.stocks[*kept])).collect())
    }
}

impl Explorer<'_, '_> {
    pub(super) fn take(&mut self, supply: Supply, body: Option<Body<'_>>) -> Result<Value> {
        let results = match &supply {
            Supply::Rolls(_, key) => {
                Some(self.subroll(key.clone(), &Value::Nothing, body.ok_or_else(missing_body)?)?)
            }
            _ => None,
        };
        let (memory, key) = (&mut self.workings.memory, (supply, results.map(Shared)));
        if !memory.asked.supplies.contains_key(&key) {
            key.0.check()?;
            let stock = key.1.as_ref().map_or_else(|| Stock::of(&key.0), |it| Stock::of_rolls(key.0.count(), &it.0))?;
            memory.count(2 * stock.each.bytes())?;
            memory.asked.supplies.insert(key.clone(), memory.asked.stocks.len());
            memory.asked.possible.push(stock.possible().value());
            memory.asked.stocks.push(stock);
        }
        self.taken.takes.push((memory.asked.supplies[&key], None));
        Ok((self.taken.takes.len() as i64 - 1).into())
    }

    pub(super) fn question(&mut self, question: Question, body: Option<Body<'_>>) -> Result<Value> {
        let mut numbers = Vec::new();
        for part in question.handfuls().into_iter().flat_map(Handful::all) {
            if let Handful::Taken(number) = part
                && !numbers.contains(number)
            {
                self.taken.takes.get(*number as usize).ok_or_else(no_handful)?;
                numbers.push(*number);
            }
        }
        let own = self.taken.kept(numbers.iter().copied());
        if let (Question::Possible(Handful::Taken(_)), [(_, kept)]) = (&question, &own[..]) {
            return Ok(self.workings.memory.asked.possible[*kept].clone());
        } else if let Question::Possible(handful) = &question {
            let stocks = self.workings.memory.asked.stocks(&own);
            return Ok(Possible::of(&[handful], &|number| stocks.of(number))?.value());
        } else if own.is_empty() {
            Possible::check(&question, &|_| Err(no_handful()))?;
            let mut play = Play::new(self, false);
            return answer_of(&question, &|_| Err(no_handful()), &|_| Err(no_handful()), body, &mut play);
        }
        let alone = matches!(question, Question::Fold { .. }).then(|| self.fold(&question, &own, body)).transpose()?;
        let (put, Taken { takes, knots }) = ((question, alone.map(Shared)), &mut self.taken);
        let mut tied: Vec<usize> = Vec::new();
        for knot in numbers.iter().filter_map(|number| takes[*number as usize].1) {
            if let Some(at) = knots[knot].put.iter().position(|earlier| *earlier == put) {
                return Ok(knots[knot].answers[at].clone());
            }
            tied.extend((!tied.contains(&knot)).then_some(knot));
        }
        let mut knot = tied.first().map(|first| std::mem::take(&mut knots[*first])).unwrap_or_default();
        for Knot { put, answers, turns } in tied.iter().skip(1).map(|other| std::mem::take(&mut knots[*other])) {
            knot.put.extend(put);
            knot.answers.extend(answers);
            knot.turns.extend(turns);
        }
        let new = knots.len();
        for (number, (_, own)) in takes.iter_mut().enumerate() {
            if own.is_some_and(|own| tied.contains(&own)) || numbers.contains(&(number as u32)) {
                *own = Some(new);
            }
        }
        knots.push(Knot::default());
        knot.put.push(put);
        let turn = self.trail.passed();
        let answers = self.narrow(&knot.answers, &knot.turns, |it| it.joint_answers(new, &knot.put))?;
        let answer = answers.items()[knot.answers.len()].clone();
        knot.answers.push(answer.clone());
        knot.turns.clear();
        knot.turns.push(turn);
        self.taken.knots[new] = knot;
        Ok(answer)
    }

    /// The chances of the answers to all that has been put to a knot.
    fn joint_answers(&mut self, knot: usize, put: &[Put]) -> Result<Rc<Chances>> {
        if let [(_, Some(Shared(alone)))] = put {
            return Ok(Rc::clone(alone));
        }
        let numbers = (0..).zip(&self.taken.takes).filter(|(_, it)| it.1 == Some(knot)).map(|it| it.0);
        let (key, asked) = ((self.taken.kept(numbers), put.to_vec()), &self.workings.memory.asked);
        if let Some(known) = asked.joints.get(&key) {
            return Ok(Rc::clone(known));
        }
        let (stocks, questions): (_, Vec<&Question>) = (asked.stocks(&key.0), put.iter().map(|it| &it.0).collect());
        questions.iter().try_for_each(|question| Possible::check(question, &|number| stocks.of(number)))?;
        let mut recall = |at: usize, state: &Value, face: &Value, counts: &[i64]| {
            let steps = put[at].1.as_ref().and_then(|alone| asked.steps.get(alone));
            steps
                .and_then(|it| it.get(&(state.clone(), face.clone(), counts.to_vec())))
                .cloned()
                .ok_or_else(missing_body)
        };
        let chances = fold::chances(&questions, &stocks, &mut recall, &mut self.workings.budget)?;
        let chances = self.workings.memory.hold(chances)?;
        self.workings.memory.asked.joints.insert(key, Rc::clone(&chances));
        Ok(chances)
    }

    /// The chances of a fold on its own. Every step that its body takes is kept, for when more is asked.
    fn fold(&mut self, question: &Question, own: &[(u32, Kept)], body: Option<Body<'_>>) -> Result<Rc<Chances>> {
        let number = self.workings.memory.asked.folds.insert_full((own.to_vec(), question.clone())).0 as i64;
        let (body, mut steps) = (body.ok_or_else(missing_body)?, None);
        let alone = self.remembered([Value::Nothing, number.into()].into(), |it| {
            let copies: Vec<Stock> =
                own.iter().map(|(_, kept)| it.workings.memory.asked.stocks[*kept].clone()).collect();
            let stocks = Stocks(own.iter().map(|(number, _)| *number).zip(&copies).collect());
            Possible::check(question, &|number| stocks.of(number))?;
            let (outer, mut budget, steps) =
                (std::mem::take(&mut it.taken), it.workings.budget, steps.insert(Steps::default()));
            let mut step = |_: usize, state: &Value, face: &Value, counts: &[i64]| {
                let argument = [state.clone(), face.clone(), counts.to_vec().into()].into();
                let next = body(&mut Play::new(&mut Diceless::new(&mut Play::new(it, false)), false), argument)?;
                it.workings.memory.count(200 + bulk(&next))?;
                steps.insert((state.clone(), face.clone(), counts.to_vec()), next.clone());
                Ok(next)
            };
            let chances = fold::chances(&[question], &stocks, &mut step, &mut budget);
            (it.taken, it.workings.budget) = (outer, budget);
            chances
        })?;
        self.workings.memory.asked.steps.extend(steps.map(|steps| (Shared(Rc::clone(&alone)), steps)));
        Ok(alone)
    }
}
