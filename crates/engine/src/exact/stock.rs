//! What one take of dice or cards can show, and how likely each face is.

use linstock_core::ordering::InOrder;
use linstock_core::{Again, Diagnostic, Die, Handful, Question, Result, Rolling, Supply, Value, limits};

use super::budget::too_big;
use super::chances::Chances;
use crate::weight::Weight;

/// Open-ended dice are followed until the chance of going further is below this.
const NEGLIGIBLE: f64 = 1e-12;

/// So many dice or cards, and the chances of the first of them.
#[derive(Debug, Clone)]
pub(crate) struct Stock {
    pub(super) count: u32,
    pub(super) each: Chances,
    pub(super) sort: Sort,
    /// Whether it has faces beyond those listed.
    is_open: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Dice,
    /// Each weight is a number of copies.
    Cards,
    /// The top face adds a die. No more than so many of those are followed.
    Spawning(u32),
}

impl Stock {
    /// Any but one whose faces are subrolls.
    pub(crate) fn of(supply: &Supply) -> Result<Self> {
        supply.check()?;
        match supply {
            Supply::Dice(count, rolling) => Self::dice(*count, rolling),
            Supply::Cards(count, deck) => {
                Ok(Self { count: *count, each: sides(deck, |_| 1), sort: Sort::Cards, is_open: false })
            }
            other => Err(Diagnostic::new(format!("the engine cannot take {other:?}"))),
        }
    }

    /// Dice whose faces are the results of a subroll.
    pub(super) fn of_rolls(count: u32, results: &Chances) -> Result<Self> {
        Ok(Self { count, each: results.map(face)?, sort: Sort::Dice, is_open: results.unresolved() > 0.0 })
    }

    fn dice(count: u32, rolling: &Rolling) -> Result<Self> {
        let Rolling { die, again, .. } = rolling;
        let all = u64::from(die.sides());
        let again_on: Vec<i64> = die.different_faces().into_iter().filter(|it| rolling.goes_again(*it)).collect();
        let goes_again = |face: i64| again_on.binary_search(&face).is_ok();
        let repeats = die.faces().filter(|face| goes_again(*face)).count() as u64;
        let chance = repeats as f64 / all as f64;
        let (each, sort) = match again {
            Some(Again::Rerolls(_)) => (sides(die, |face| (!goes_again(face)).into()), Sort::Dice),
            Some(Again::RerollsOnce(_)) => {
                (sides(die, |face| repeats + if goes_again(face) { 0 } else { all }), Sort::Dice)
            }
            Some(Again::Adds(most)) => {
                let enough = || (NEGLIGIBLE / f64::from(count.max(1))).log(chance).ceil() as u32;
                (exploded(die, repeats, most.unwrap_or_else(enough), most.is_some())?, Sort::Dice)
            }
            Some(Again::Spawns) => (sides(die, |_| 1), Sort::Spawning(most_spawned(count, chance)?)),
            _ => (sides(die, |_| 1), Sort::Dice),
        };
        let each = if sort == Sort::Dice { each.reduced() } else { each };
        Ok(Self { count, each, sort, is_open: *again == Some(Again::Adds(None)) })
    }

    /// The answer to [`Question::Possible`].
    pub(crate) fn possible(&self) -> Possible {
        Possible { faces: self.each.outcomes.iter().map(|(face, _)| face.clone()).collect(), is_open: self.is_open }
    }
}

/// The result of a subroll as the face of a die.
pub(crate) fn face(result: &Value) -> Result<Value> {
    match result.simplified() {
        Value::Flag(flag) => Ok(i64::from(flag).into()),
        Value::Whole(number) if number.unsigned_abs() > limits::WHOLE.unsigned_abs() => {
            Err(Diagnostic::new(format!("{number} is too large for the face of a die")))
        }
        face @ (Value::Whole(_) | Value::Text(_)) => Ok(face),
        other => Err(other.is_not("a whole number or a name for the face of a die")),
    }
}

/// The chances of a die whose every side has the weight of its face.
fn sides(die: &Die, weight: impl Fn(i64) -> u64) -> Chances {
    let total: u64 = die.faces().map(&weight).sum();
    Chances::new(die.faces().map(|face| (die.label(face), weight(face).into())).collect(), total.into())
}

/// The chances of a die whose `tops` highest sides add another roll, up to `most` times. Unless the last roll stands,
/// the chance of going further is left unresolved.
fn exploded(die: &Die, tops: u64, most: u32, last_stands: bool) -> Result<Chances> {
    if (u64::from(most) + 1) * u64::from(die.sides()) > 10 * limits::SIDES as u64 {
        return Err(too_big("a die with too many faces"));
    }
    let (top, all) = (die.face(die.sides() - 1), Weight::from(u64::from(die.sides())));
    let rounds = (0..=most).flat_map(|round| {
        let weight = &Weight::from(tops).pow(round) * &all.pow(most - round);
        let stands = move |face: &i64| *face != top || (round == most && last_stands);
        die.faces().filter(stands).map(move |face| (Value::Whole(face + top * i64::from(round)), weight.clone()))
    });
    Ok(Chances::new(rounds.collect(), all.pow(most + 1)))
}

/// So many extra dice that more are all but impossible.
fn most_spawned(count: u32, chance: f64) -> Result<u32> {
    let dice = f64::from(count);
    let mut logarithm = dice * (1.0 - chance).ln();
    let is_enough = |extra: &u32| {
        let ratio = chance * (dice + f64::from(*extra)) / f64::from(extra + 1);
        logarithm += ratio.ln();
        ratio < 1.0 && logarithm.exp() / (1.0 - ratio) < NEGLIGIBLE
    };
    (0..limits::DICE_PER_THROW as u32).find(is_enough).ok_or_else(|| too_big("too many extra dice"))
}

/// The faces that a handful could show.
#[derive(Debug, Clone, Default)]
pub(crate) struct Possible {
    /// In rising order.
    pub(crate) faces: Vec<Value>,
    /// Whether there are yet more.
    pub(crate) is_open: bool,
}

impl Possible {
    /// `taken` gives those of each take.
    pub(crate) fn of(handfuls: &[&Handful], taken: &dyn Fn(u32) -> Result<Self>) -> Result<Self> {
        let mut all = Self::default();
        for handful in handfuls {
            let own = match handful {
                Handful::Taken(number) => taken(*number)?,
                Handful::Shown(_, possible) => Self::read(possible)?,
                Handful::Both(pair) => Self::of(&[&pair[0], &pair[1]], taken)?,
                other => Self::of(&other.parts().iter().take(1).collect::<Vec<_>>(), taken)?,
            };
            all.faces.extend(own.faces.into_iter().filter(|face| handful.admits(face)));
            all.is_open |= own.is_open;
        }
        all.faces.order();
        all.faces.dedup();
        Ok(all)
    }

    pub(crate) fn read(value: &Value) -> Result<Self> {
        let [faces, is_open] = value.to::<[Value; 2]>()?;
        Ok(Self { faces: faces.to()?, is_open: is_open.to()? })
    }

    pub(crate) fn value(self) -> Value {
        [self.faces.into(), Value::Flag(self.is_open)].into()
    }

    /// Checks that a question makes sense of any faces that could come, so that it is at fault on every roll or on none.
    pub(crate) fn check(question: &Question, taken: &dyn Fn(u32) -> Result<Self>) -> Result<()> {
        let numbers_only = |handful: &Handful, what: &str, any_will_do: bool| {
            let Self { faces, .. } = Self::of(&[handful], taken)?;
            let (first, last) = (faces.first(), faces.last());
            match if any_will_do { first } else { last }.and_then(Value::as_text) {
                Some(name) => Err(Diagnostic::new(format!("a face such as \"{name}\" is a name, and has no {what}"))
                    .hint(format!("count it by name, as in `.count(\"{name}\")`"))),
                None => Ok(()),
            }
        };
        for handful in question.handfuls() {
            for part in handful.all().take(limits::HANDFUL_PARTS + 1) {
                match part {
                    Handful::Keep(of, ..) | Handful::Drop(of, ..) => numbers_only(of, "rank", false)?,
                    Handful::AtLeast(of, _) => numbers_only(of, "number", true)?,
                    _ => {}
                }
            }
            match question {
                Question::Total(_) => numbers_only(handful, "number", false)?,
                Question::Wins(..) => numbers_only(handful, "rank", false)?,
                Question::Fold { .. } if Self::of(&[handful], taken)?.is_open => {
                    return Err(Diagnostic::new("these dice have too many possible faces to go through")
                        .hint("give an exploding die a most extra rolls, as in `exploding(6, 5)`"));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
