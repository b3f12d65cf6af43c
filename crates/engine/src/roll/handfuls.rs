//! Rolling handfuls that are asked questions. Every die is thrown as the handful is taken.

use linstock_core::host::{Body, Diceless};
use linstock_core::{
    Again, Diagnostic, Die, End, Handful, Name, Play, Question, Reading, Result, Rolling, Supply, Throw, Value, names,
};

use super::{Event, Roller, missing_body};
use crate::exact::{self, Possible, Stock, no_handful};

/// The faces of one take.
#[derive(Debug)]
pub(super) struct Take {
    supply: Supply,
    faces: Vec<Value>,
    /// What its subrolls could have given, if it is made of those and their odds are quick to find.
    results: Option<Value>,
}

impl Take {
    fn possible(&self) -> Result<Possible> {
        let shown = || Possible { faces: self.faces.clone(), is_open: true };
        let listed = match (&self.supply, &self.results) {
            (Supply::Rolls(..), results) => results.as_ref().map(Possible::read).transpose()?,
            (Supply::Dice(_, Rolling { again: Some(Again::Adds(None)), .. }), _) => None,
            (supply, _) => Some(Stock::of(supply)?.possible()),
        };
        Ok(listed.filter(|it| !it.is_open).unwrap_or_else(shown))
    }

    /// Whether it has nothing but numbers, so that any question makes sense of it.
    fn is_plain(&self) -> bool {
        matches!(&self.supply, Supply::Dice(_, Rolling { die, .. }) | Supply::Cards(_, die) if !die.is_named())
    }

    fn name(&self) -> String {
        match &self.supply {
            Supply::Dice(count, rolling) if rolling.die.is_named() => format!("the {count} dice"),
            Supply::Dice(1, rolling) => rolling.die.to_string(),
            Supply::Dice(count, rolling) => format!("{count}{}", rolling.die),
            Supply::Cards(count, _) => format!("the {count} drawn"),
            other => format!("the {} rolled", other.count()),
        }
    }
}

/// The answer to a question, from the faces of each take and those that it could have shown.
pub(crate) fn answer_of<'a>(
    question: &Question,
    taken: &dyn Fn(u32) -> Result<&'a [Value]>,
    possible: &dyn Fn(u32) -> Result<Possible>,
    body: Option<Body<'_>>,
    play: &mut Play<'_>,
) -> Result<Value> {
    let handfuls = question.handfuls();
    let shown = handfuls.iter().map(|handful| handful.faces(taken)).collect::<Result<Vec<_>>>()?;
    let count = |count: usize| Ok(Value::Whole(count as i64));
    match (question, &shown[..]) {
        (Question::Total(_), [faces]) => crate::sums::total(faces.iter().cloned().map(Ok)),
        (Question::Size(_), [faces]) => count(faces.len()),
        (Question::LargestSet(_), [faces]) => count(faces.chunk_by(Value::eq).map(<[_]>::len).max().unwrap_or(0)),
        (Question::Wins(..), [ours, theirs]) => count(ours.iter().zip(theirs).filter(|(a, b)| a > b).count()),
        (Question::Faces(_), [faces]) => Ok(faces.clone().into()),
        (Question::Possible(_), _) => Ok(Possible::of(&handfuls, possible)?.value()),
        (Question::Fold { start, .. }, _) => {
            let body = body.ok_or_else(missing_body)?;
            Possible::of(&handfuls, possible)?.faces.into_iter().try_fold(start.clone(), |state, face| {
                let count = |faces: &Vec<Value>| {
                    faces.partition_point(|it| *it >= face) - faces.partition_point(|it| *it > face)
                };
                let counts: Vec<i64> = shown.iter().map(|faces| count(faces) as i64).collect();
                body(&mut Play::new(&mut Diceless::new(play), false), [state, face, counts.into()].into())
            })
        }
        (other, _) => Err(Diagnostic::new(format!("the engine cannot answer {other:?}"))),
    }
}

impl Roller<'_> {
    pub(super) fn take(&mut self, supply: Supply, purpose: Name, body: Option<Body<'_>>) -> Result<Value> {
        supply.check()?;
        let (faces, results) = match &supply {
            Supply::Dice(count, rolling) => (self.roll_all(*count, rolling, &purpose)?, None),
            Supply::Cards(count, deck) => (self.draw(*count, deck, &purpose)?, None),
            Supply::Rolls(count, key) => self.roll_each(*count, key, body.ok_or_else(missing_body)?)?,
            other => return Err(Diagnostic::new(format!("the engine cannot take {other:?}"))),
        };
        self.takes.push(Take { supply, faces, results });
        Ok((self.takes.len() as i64 - 1).into())
    }

    fn faces_of(&mut self, count: usize, die: &Die, purpose: Name) -> Result<Vec<i64>> {
        self.throw(&Throw::new(count as i64, die, Reading::Highest(u32::MAX))?, purpose)?.to()
    }

    fn roll_all(&mut self, count: u32, rolling: &Rolling, purpose: &Name) -> Result<Vec<Value>> {
        let Rolling { die, again, .. } = rolling;
        let (most, why) = match again {
            Some(Again::Adds(most)) => (*most, "to add on"),
            Some(Again::Spawns) => (None, "as extra dice"),
            Some(Again::RerollsOnce(_)) => (Some(1), "again"),
            _ => (None, "again"),
        };
        let (context, mut all, mut left, mut carried) = (self.enter()?, Vec::new(), count as usize, 0);
        for round in 0.. {
            let purpose = if round == 0 { purpose.clone() } else { format!("{why} {purpose}").trim_end().into() };
            let (mut again_on, stand): (Vec<i64>, Vec<i64>) = (self.faces_of(left, die, purpose)?.into_iter())
                .partition(|face| most != Some(round) && rolling.goes_again(*face));
            all.extend(stand.iter().map(|face| face + carried));
            left = again_on.len();
            match (again, again_on.first()) {
                (_, None) => break,
                (Some(Again::Adds(_)), Some(top)) => carried += top,
                (Some(Again::Spawns), _) => all.append(&mut again_on),
                _ => {}
            }
            self.meet(context, || {
                [sorted(&all), (left as i64).into(), most.map(|_| i64::from(round)).into(), carried.into()].into()
            })?;
        }
        if again.is_some() {
            self.meet(context, || [sorted(&all)].into())?;
        }
        Ok(all.into_iter().map(|face| die.label(face)).collect())
    }

    fn draw(&mut self, count: u32, deck: &Die, purpose: &Name) -> Result<Vec<Value>> {
        let (context, mut drawn, mut left) = (self.enter()?, Vec::new(), Some(deck.clone()));
        while let Some(deck) = left.filter(|_| drawn.len() < count as usize) {
            let face = self.throw(&Throw::new(1, &deck, Reading::Total)?, purpose.clone())?.to()?;
            drawn.push(face);
            self.meet(context, || sorted(&drawn))?;
            left = deck.after_drawing(face);
        }
        Ok(drawn.into_iter().map(|face| deck.label(face)).collect())
    }

    fn roll_each(&mut self, count: u32, key: &Value, body: Body<'_>) -> Result<(Vec<Value>, Option<Value>)> {
        let whole: Value = [key.clone(), self.frame.values.clone().into()].into();
        if !self.shortcuts.zeros.contains_key(&whole) {
            let results = exact::faces_of(self.book, self.frame.procedure, &self.frame.values, key, body);
            self.shortcuts.zeros.insert(whole.clone(), results);
        }
        let (context, mut faces) = (self.enter()?, Vec::new());
        for at in 1..=count {
            let (result, lines) = self.aside(|roller| roller.subroll(key, Value::Nothing, body))?;
            faces.push(exact::face(&result)?);
            self.write(|| Event::Part { title: format!("{at} of {count}").into(), lines, result });
            self.meet(context, || sorted(&faces))?;
        }
        Ok((faces, self.shortcuts.zeros[&whole].clone()))
    }

    pub(super) fn question(&mut self, question: &Question, body: Option<Body<'_>>) -> Result<Value> {
        // The body of a fold has no handfuls but those that are shown.
        let takes = std::mem::take(&mut self.takes);
        let take = |number: u32| takes.get(number as usize).ok_or_else(no_handful);
        let (taken, possible) = (|number| Ok(&take(number)?.faces[..]), |number| take(number)?.possible());
        let is_plain = |part: &Handful| match part {
            Handful::Taken(number) => take(*number).is_ok_and(Take::is_plain),
            other => !other.parts().is_empty(),
        };
        if matches!(question, Question::Fold { .. })
            || !question.handfuls().into_iter().flat_map(Handful::all).all(is_plain)
        {
            Possible::check(question, &possible)?;
        }
        let answer = answer_of(question, &taken, &possible, body, &mut Play::new(self, false))?;
        if self.diary.is_some()
            && let Some(line) = told(question, &answer, &takes)
        {
            self.write(|| Event::Note(line));
        }
        self.takes = takes;
        Ok(answer)
    }
}

fn sorted<T: Clone + Into<Value>>(faces: &[T]) -> Value {
    let mut faces: Vec<Value> = faces.iter().cloned().map(Into::into).collect();
    faces.sort();
    faces.into()
}

/// A question and its answer, as a line of the explanation.
fn told(question: &Question, answer: &Value, takes: &[Take]) -> Option<String> {
    let list = |faces: &[Value]| faces.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
    let each = question.handfuls().into_iter().map(|handful| {
        let faces = handful.faces(&|number| Ok(&takes.get(number as usize).ok_or_else(no_handful)?.faces)).ok()?;
        let faces = if faces.is_empty() { "none".to_owned() } else { names::shorten(&list(&faces)) };
        Some(format!("{} ({faces})", name(handful, takes)))
    });
    let each: Vec<String> = each.collect::<Option<_>>()?;
    Some(match question {
        Question::Total(_) => format!("{} → {answer}", each[0]),
        Question::Size(Handful::AtLeast(of, target)) => format!("{} → {answer} at {target}+", name(of, takes)),
        Question::Size(Handful::Among(of, faces)) if faces.len() == 1 => {
            format!("{} → {answer} showing {}", name(of, takes), faces[0])
        }
        Question::Size(_) => format!("{} → {answer} in number", each[0]),
        Question::LargestSet(_) => format!("{} → {answer} in the largest set", each[0]),
        Question::Wins(..) => format!("{} against {} → wins {answer}", each[0], each[1]),
        Question::Fold { .. } => format!("{}, face by face → {answer}", each.join(" and ")),
        _ => return None,
    })
}

fn name(handful: &Handful, takes: &[Take]) -> String {
    let part = |part: &Handful| match (handful, part, name(part, takes)) {
        (Handful::Both(_), Handful::Both(_), name) => name,
        (_, Handful::Both(_) | Handful::Without(_), name) if name.contains(['+', ',']) => format!("[{name}]"),
        (.., name) => name,
    };
    let parts: Vec<String> = handful.parts().iter().map(part).collect();
    let end = |end: &End, count: u32| {
        let which = if *end == End::Highest { "the highest" } else { "the lowest" };
        if count == 1 { which.to_owned() } else { format!("{which} {count}") }
    };
    let words = match handful {
        Handful::Taken(number) => takes.get(*number as usize).map(Take::name).unwrap_or_default(),
        Handful::Both(pair) if matches!(&pair[1], Handful::Shown(faces, _) if faces.is_empty()) => parts[0].clone(),
        Handful::Both(_) => parts.join(" + "),
        Handful::AtLeast(_, target) => format!("{} at {target}+", parts[0]),
        Handful::Among(_, faces) if faces.len() == 1 => format!("{} showing {}", parts[0], faces[0]),
        Handful::Among(..) => format!("those that count of {}", parts[0]),
        Handful::Keep(_, which, count) => format!("{} of {}", end(which, *count), parts[0]),
        Handful::Drop(_, which, count) => format!("{} without {}", parts[0], end(which, *count)),
        Handful::Without(_) => format!("{}, less those matched by {}", parts[0], parts[1]),
        _ => "the dice".to_owned(),
    };
    if words.len() > 120 { "the dice".to_owned() } else { words }
}
