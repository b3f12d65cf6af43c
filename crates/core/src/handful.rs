//! Handfuls that are asked questions instead of being listed.
//!
//! Every question put to one handful is about the same throw. Exact odds work out only what is asked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::host::{Body, Request};
use crate::{Diagnostic, FromValue, Play, Result, Supply, Value, limits};

/// Dice that have been thrown or cards that have been drawn, or some of them. [`Play::take`] gives one.
///
/// ```
/// use linstock_core::{D6, Field, Handful, Question, Step, Supply};
///
/// const SCORE: Field<i64> = Field::new("score");
/// let best_three = Step::new("roll", "The best three of four dice", |play| {
///     let dice: Handful = play.take(Supply::dice(4, D6)?, "for strength")?;
///     let score = play.question(Question::Total(dice.keep_highest(3)))?;
///     play.set(SCORE, score)
/// });
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Handful {
    /// All of one [`Request::Take`], by its number.
    Taken(u32),
    /// Faces that are known, and the answer to [`Question::Possible`] for them.
    Shown(Arc<[Value]>, Value),
    /// Two handfuls together.
    Both(Arc<[Handful; 2]>),
    /// Those that show this number or more.
    AtLeast(Arc<Handful>, i64),
    /// Those that show one of these faces, which are in rising order.
    Among(Arc<Handful>, Arc<[Value]>),
    /// So many from one end.
    Keep(Arc<Handful>, End, u32),
    /// All but so many from one end.
    Drop(Arc<Handful>, End, u32),
    /// What is left of the first when equal faces cancel one for one.
    Without(Arc<[Handful; 2]>),
}

/// One end of a handful that is lined up in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum End {
    Highest,
    Lowest,
}

/// Something asked of one handful or more.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// The sum of the faces.
    Total(Handful),
    /// How many dice there are.
    Size(Handful),
    /// The most dice that show one face.
    LargestSet(Handful),
    /// With both lined up highest first, how many pairs the first wins. A die with no partner scores nothing.
    Wins(Handful, Handful),
    /// A list of the faces, highest first.
    Faces(Handful),
    /// A list of two: the faces that it could show, in rising order, and whether there are yet more.
    Possible(Handful),
    /// The last state, once the request's body has been given a list of the state, a face and each handful's count of
    /// it, for every possible face in rising order. The body gives the next state, and throws no dice.
    Fold {
        /// The handfuls.
        handfuls: Vec<Handful>,
        /// Stands for the body.
        key: Value,
        /// The first state.
        start: Value,
    },
}

impl Handful {
    /// This and another together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self::Both([self, other].into())
    }

    /// Those that show `target` or more.
    #[must_use]
    pub fn at_least(self, target: i64) -> Self {
        Self::AtLeast(self.into(), target)
    }

    /// Those that show any of these faces.
    #[must_use]
    pub fn among(self, faces: impl IntoIterator<Item = Value>) -> Self {
        let faces: std::collections::BTreeSet<Value> = faces.into_iter().collect();
        Self::Among(self.into(), faces.into_iter().collect())
    }

    /// The highest `count`, or all if there are fewer.
    #[must_use]
    pub fn keep_highest(self, count: u32) -> Self {
        Self::Keep(self.into(), End::Highest, count)
    }

    /// The lowest `count`, or all if there are fewer.
    #[must_use]
    pub fn keep_lowest(self, count: u32) -> Self {
        Self::Keep(self.into(), End::Lowest, count)
    }

    /// What is left when equal faces cancel one for one.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self::Without([self, other].into())
    }

    /// The handfuls that it is made from.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Taken(_) | Self::Shown(..) => &[],
            Self::Both(pair) | Self::Without(pair) => &pair[..],
            Self::AtLeast(of, _) | Self::Among(of, _) | Self::Keep(of, ..) | Self::Drop(of, ..) => {
                std::slice::from_ref(of)
            }
        }
    }

    /// Itself, and every handful that goes into it.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|next| waiting.extend(next.parts())))
    }

    /// Itself, unless it is put together from too many parts.
    pub fn checked(self) -> Result<Self> {
        if self.all().nth(limits::HANDFUL_PARTS).is_none() {
            return Ok(self);
        }
        Err(Diagnostic::new(format!("a handful is joined and sifted at most {} times", limits::HANDFUL_PARTS))
            .hint("throw like dice all at once, as in `dice(20, 6)`"))
    }

    /// Whether a face gets past it, if it goes by the face alone.
    pub fn admits(&self, face: &Value) -> bool {
        match self {
            Self::AtLeast(_, target) => matches!(face, Value::Whole(number) if number >= target),
            Self::Among(_, faces) => faces.binary_search(face).is_ok(),
            _ => true,
        }
    }

    /// Its faces, highest first, given those of each take.
    pub fn faces<'a>(&self, taken: &dyn Fn(u32) -> Result<&'a [Value]>) -> Result<Vec<Value>> {
        let mut faces = match self {
            Self::Taken(number) => taken(*number)?.to_vec(),
            Self::Shown(faces, _) => faces.to_vec(),
            Self::Both(pair) => [pair[0].faces(taken)?, pair[1].faces(taken)?].concat(),
            Self::AtLeast(of, _) | Self::Among(of, _) => of.faces(taken)?,
            Self::Keep(of, end, count) | Self::Drop(of, end, count) => {
                let mut high = of.faces(taken)?;
                let count = high.len().min(*count as usize);
                let low = high.split_off(if *end == End::Highest { count } else { high.len() - count });
                if matches!(self, Self::Keep(..)) == (*end == End::Highest) { high } else { low }
            }
            Self::Without(pair) => {
                let (mut faces, mut others) = (pair[0].faces(taken)?, pair[1].faces(taken)?.into_iter().peekable());
                faces.retain(|face| {
                    while others.next_if(|other| other > face).is_some() {}
                    others.next_if_eq(face).is_none()
                });
                faces
            }
        };
        faces.retain(|face| self.admits(face));
        faces.sort();
        faces.reverse();
        Ok(faces)
    }
}

impl Question {
    /// The handfuls that it is about.
    pub fn handfuls(&self) -> Vec<&Handful> {
        match self {
            Self::Total(it) | Self::Size(it) | Self::LargestSet(it) | Self::Faces(it) | Self::Possible(it) => vec![it],
            Self::Wins(one, other) => vec![one, other],
            Self::Fold { handfuls, .. } => handfuls.iter().collect(),
        }
    }
}

impl Play<'_> {
    /// Throws dice or draws cards, to be asked [questions](Play::question). `purpose` is as for [`Play::throw`].
    /// The handful belongs to the step or the subroll that takes it.
    pub fn take(&mut self, supply: Supply, purpose: &str) -> Result<Handful> {
        self.take_with(supply, purpose, None)
    }

    /// The same for a bridge to another language, where each face may be the result of a body.
    pub fn take_with(&mut self, supply: Supply, purpose: &str, body: Option<Body<'_>>) -> Result<Handful> {
        let purpose = if self.explaining() { purpose.into() } else { crate::Name::default() };
        Ok(Handful::Taken(self.request(Request::Take(supply, purpose), body)?.to::<i64>()? as u32))
    }

    /// The answer to a question about handfuls.
    pub fn question<T: FromValue>(&mut self, question: Question) -> Result<T> {
        self.request(Request::Question(question), None)?.to()
    }

    /// The last state, after `next` has been given every possible face in rising order, with each handful's count of it.
    pub fn fold_faces<S>(&mut self, handfuls: &[Handful], start: S, next: fn(S, &Value, &[i64]) -> S) -> Result<S>
    where
        S: Into<Value> + FromValue,
    {
        let key = Value::Whole(next as usize as i64);
        let question = Question::Fold { handfuls: handfuls.to_vec(), key, start: start.into() };
        let mut body = |_: &mut Play<'_>, argument: Value| {
            let [state, face, counts] = argument.to::<[Value; 3]>()?;
            Ok(next(state.to()?, &face, &counts.to::<Vec<i64>>()?).into())
        };
        self.request(Request::Question(question), Some(&mut body))?.to()
    }

    /// A player's choice, made knowing the dice thrown so far. It is the first option unless someone decides.
    pub fn choose<T: Into<Value> + FromValue + Clone>(&mut self, options: &[T], purpose: &str) -> Result<T> {
        let options: Vec<Value> = options.iter().cloned().map(Into::into).collect();
        self.choose_knowing(&options, purpose, None)?.to()
    }

    /// The same, where the host may ask `known` for a map of the values in play, by which to word the best policy.
    pub fn choose_knowing(&mut self, options: &[Value], purpose: &str, known: Option<Body<'_>>) -> Result<Value> {
        let die = crate::Die::choice(options)?;
        let throw = crate::Throw::new(1, &die, crate::Reading::Total)?;
        Ok(die.label(self.request(Request::Throw(throw, purpose.into()), known)?.to()?))
    }
}
