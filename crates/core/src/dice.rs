//! Dice, and the ways in which a handful is read.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::marking::Marking;
use crate::{Diagnostic, FromValue, Result, Value, limits, names};

/// A fair die, numbered from 1 or with faces of its own. A card and a choice go as dice too.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Die {
    pub(crate) sides: u32,
    /// Lowest first.
    pub(crate) faces: Option<Arc<[i64]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) marking: Option<Arc<Marking>>,
}

/// The ordinary die.
pub const D6: Die = Die { sides: 6, faces: None, marking: None };
/// The ten-sided die, whose 0 is 10.
pub const D10: Die = Die { sides: 10, faces: None, marking: None };
/// Percentile dice, read as one number from 1 to 100.
pub const D100: Die = Die { sides: 100, faces: None, marking: None };

impl Die {
    /// A die numbered from 1 to `sides`.
    pub fn new(sides: i64) -> Result<Self> {
        match u32::try_from(sides) {
            Ok(count) if (1..=limits::SIDES).contains(&sides) => Ok(Self { sides: count, faces: None, marking: None }),
            _ => Err(Diagnostic::new(format!("a die has 1 to {} sides, not {sides}", limits::SIDES))),
        }
    }

    /// A die with these faces, one for each side.
    pub fn with_faces(mut faces: Vec<i64>) -> Result<Self> {
        let plain = Self::new(faces.len() as i64)?;
        faces.sort_unstable();
        if let Some(face) = faces.iter().find(|face| !(-limits::WHOLE..=limits::WHOLE).contains(face)) {
            return Err(Diagnostic::new(format!("{face} is too large for the face of a die")));
        }
        Ok(if plain.faces().eq(faces.iter().copied()) { plain } else { Self { faces: Some(faces.into()), ..plain } })
    }

    /// The wargamer's average die: 2, 3, 3, 4, 4, 5.
    pub fn average() -> Self {
        Self { sides: 6, faces: Some([2, 3, 3, 4, 4, 5].into()), marking: None }
    }

    /// So many D6 read as digits: two are a D66, of tens and units.
    fn of_digits(dice: u32) -> Self {
        let more =
            |faces: Vec<i64>, _| faces.iter().flat_map(|high| D6.faces().map(move |low| high * 10 + low)).collect();
        Self { sides: 6_u32.pow(dice), faces: Some((0..dice).fold(vec![0], more).into()), marking: None }
    }

    /// How many D6 it is read from, if it is a D66 or a D666.
    pub fn digits(&self) -> Option<u32> {
        [2, 3].into_iter().find(|dice| self.sides == 6_u32.pow(*dice) && *self == Self::of_digits(*dice))
    }

    /// Reads `d8`, `d66`, `average` or a list of faces such as `2-3-3-4-4-5`.
    pub fn parse(typed: &str) -> Result<Self> {
        let text = typed.trim().to_lowercase();
        if text == "average" || text == "dav" {
            return Ok(Self::average());
        } else if text == "d66" || text == "d666" {
            return Ok(Self::of_digits(text.len() as u32 - 1));
        }
        if let Some(sides) = crate::whole::parse(text.strip_prefix('d').unwrap_or(&text)) {
            return Self::new(sides);
        }
        let faces: Result<Vec<i64>, _> = text.split(['-', '–']).map(|face| face.trim().parse()).collect();
        Self::with_faces(faces.map_err(|_| {
            Diagnostic::new(format!("`{}` is not a die", names::shorten(typed)))
                .hint("write it like d6, average or 2-3-3-4-4-5")
        })?)
    }

    /// How many sides it has.
    pub fn sides(&self) -> u32 {
        self.sides
    }

    /// Whether it is numbered from 1 to its number of sides.
    pub fn is_plain(&self) -> bool {
        self.faces.is_none()
    }

    /// The number on a side. Sides count from 0, lowest face first, and wrap round.
    #[inline]
    pub fn face(&self, side: u32) -> i64 {
        let side = if side < self.sides { side } else { side % self.sides };
        self.faces.as_ref().map_or(i64::from(side) + 1, |faces| faces[side as usize])
    }

    /// The number on each side, lowest first.
    pub fn faces(&self) -> impl DoubleEndedIterator<Item = i64> {
        (0..self.sides).map(|side| self.face(side))
    }

    /// The face that a player means by `shown`: the 0 of a D10 is 10, and 00 on a D100 is 100.
    pub fn read(&self, shown: i64) -> Result<i64> {
        if shown == 0 && (*self == D10 || *self == D100) {
            return Ok(self.sides.into());
        }
        match &self.faces {
            None if (1..=self.sides.into()).contains(&shown) => Ok(shown),
            Some(faces) if faces.contains(&shown) => Ok(shown),
            _ if self.undecided().is_some() => Err(Diagnostic::new(format!("choose {self}, not {shown}"))),
            _ if self.is_card() => Err(Diagnostic::new(format!("no {shown} is left to draw"))),
            _ => Err(Diagnostic::new(format!("a {self} cannot show {shown}"))),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(written) = self.write_marked(f) {
            return written;
        } else if self.is_plain() {
            return write!(f, "D{}", self.sides);
        } else if self.digits().is_some() {
            return write!(f, "D{}", self.face(self.sides - 1));
        }
        let faces: Vec<String> = self.faces().map(|face| face.to_string()).collect();
        write!(f, "D({})", names::shorten(&faces.join(",")))
    }
}

impl FromValue for Die {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(text) => Self::parse(text),
            Value::List(_) => Self::with_faces(value.to()?),
            Value::Whole(_) | Value::Number(_) => Self::new(value.to()?),
            other => Err(other.is_not("a die")),
        }
    }
}

/// What a die must show, as tables print it: `4+`, or `none` where no die is rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score(pub Option<i64>);

impl FromValue for Score {
    fn from_value(value: &Value) -> Result<Self> {
        let least = match value {
            Value::Text(text) if names::same(text, "none") => return Ok(Self(None)),
            Value::Text(text) => crate::whole::parse(text.trim_end_matches('+')),
            other => other.to().ok(),
        };
        let least = least.filter(|least| (1..=limits::SIDES).contains(least));
        least.map(|least| Self(Some(least))).ok_or_else(|| value.is_not("a score such as 4+, or none"))
    }
}

impl From<Score> for Value {
    fn from(score: Score) -> Self {
        score.0.map_or_else(|| "none".into(), |least| format!("{least}+").as_str().into())
    }
}

/// What a rule needs to know about a handful. The less it asks, the quicker its exact odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reading {
    /// The sum of the faces.
    Total,
    /// How many dice show this or more.
    AtLeast(i64),
    /// How many dice show this or less.
    AtMost(i64),
    /// How many dice show just this.
    Exactly(i64),
    /// A list of this many of the faces, highest first.
    Highest(u32),
    /// A list of two numbers: the dice showing `target` or more, and the full sets of `size` alike.
    HitsAndSets {
        /// The lowest face that hits.
        target: i64,
        /// How many alike make a set.
        size: u32,
    },
}

/// A handful of like dice, and how it is read.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Throw {
    /// How many dice.
    pub count: u32,
    /// Which die.
    pub die: Die,
    /// What the rule needs to know.
    pub reading: Reading,
}

impl Throw {
    /// A handful of `count` dice.
    pub fn new(count: i64, die: &Die, reading: Reading) -> Result<Self> {
        if matches!(reading, Reading::HitsAndSets { size: 0, .. }) {
            return Err(Diagnostic::new("a set needs at least one die"));
        }
        match u32::try_from(count) {
            Ok(dice) if count <= limits::DICE_PER_THROW => Ok(Self { count: dice, die: die.clone(), reading }),
            _ => Err(Diagnostic::new(format!("a throw takes 0 to {} dice, not {count}", limits::DICE_PER_THROW))),
        }
    }

    /// What these faces come to.
    pub fn read(&self, faces: &[i64]) -> Value {
        let at_least = |target: i64| faces.iter().filter(|face| **face >= target).count() as i64;
        let sorted = || {
            let mut sorted = faces.to_vec();
            sorted.sort_unstable_by(|a, b| b.cmp(a));
            sorted
        };
        match self.reading {
            Reading::Total => Value::Whole(faces.iter().sum()),
            Reading::AtLeast(target) => Value::Whole(at_least(target)),
            Reading::AtMost(target) => Value::Whole(faces.iter().filter(|face| **face <= target).count() as i64),
            Reading::Exactly(target) => Value::Whole(faces.iter().filter(|face| **face == target).count() as i64),
            Reading::Highest(keep) => Value::List(sorted().into_iter().take(keep as usize).map(Value::Whole).collect()),
            Reading::HitsAndSets { target, size } => {
                let sets: usize = sorted().chunk_by(i64::eq).map(|alike| alike.len() / size.max(1) as usize).sum();
                [at_least(target), sets as i64].into()
            }
        }
    }
}

/// As players write it: `3D6`, or `D10` for one die.
impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.die),
            count => write!(f, "{count}{}", self.die),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_by_name_or_by_faces() {
        assert_eq!(Die::parse("D10"), Ok(D10));
        assert_eq!(Die::parse("2-3-3-4-4-5"), Ok(Die::average()));
        assert_eq!(Die::parse("6-5-4-3-2-1"), Ok(D6));
        for text in ["d0", "d-3", "d99999", "three", ""] {
            assert!(Die::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_nought_is_the_top_face_only_on_tens() {
        assert_eq!((D10.read(0), D100.read(0)), (Ok(10), Ok(100)));
        assert!(D6.read(0).is_err() && D6.read(7).is_err() && Die::average().read(6).is_err());
    }

    #[test]
    fn each_reading_of_one_handful() {
        let read = |reading| Throw::new(7, &D6, reading).unwrap().read(&[5, 1, 5, 1, 6, 1, 5]);
        assert_eq!(read(Reading::Total), 24.into());
        assert_eq!(read(Reading::AtLeast(5)), 4.into());
        assert_eq!(read(Reading::AtMost(1)), 3.into());
        assert_eq!(read(Reading::Highest(2)), [6, 5].into());
        assert_eq!(read(Reading::HitsAndSets { target: 4, size: 3 }), [4, 2].into());
    }
}
