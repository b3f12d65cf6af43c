//! Where the faces of a [handful](crate::Handful) come from.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Die, FromValue, Reading, Result, Throw, Value, limits};

/// Dice or cards that are taken up together.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Supply {
    /// So many like dice.
    Dice(u32, Rolling),
    /// So many cards from a [deck](Die::deck), none of them put back.
    Cards(u32, Die),
    /// So many runs of the request's body, each giving a face. The value stands for the body.
    Rolls(u32, Value),
}

/// A die, and when it is rolled again.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rolling {
    /// The die.
    pub die: Die,
    /// When it is rolled again, if it ever is.
    pub again: Option<Again>,
}

/// Why a die is rolled again, and what becomes of the new roll.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Again {
    /// On its top face, and the rolls add up to one face. There may be a most extra rolls.
    Adds(Option<u32>),
    /// On its top face, as one more die.
    Spawns,
    /// On any of these faces, for as long as they come, in place of the old roll.
    Rerolls(Vec<Value>),
    /// The same, but the second roll stands.
    RerollsOnce(Vec<Value>),
}

impl From<Die> for Rolling {
    fn from(die: Die) -> Self {
        Self { die, again: None }
    }
}

impl Rolling {
    /// A die that is rolled again.
    pub fn new(die: Die, again: Again) -> Result<Self> {
        let rolling = Self { die, again: Some(again) };
        rolling.check().map(|()| rolling)
    }

    /// Whether it is rolled again when it shows this face.
    pub fn goes_again(&self, face: i64) -> bool {
        match &self.again {
            None => false,
            Some(Again::Adds(_) | Again::Spawns) => face == self.die.face(self.die.sides() - 1),
            Some(Again::Rerolls(faces) | Again::RerollsOnce(faces)) => faces.contains(&self.die.label(face)),
        }
    }

    fn check(&self) -> Result<()> {
        let Self { die, again } = self;
        let shows = |shown: &Value| die.faces().any(|face| die.label(face) == *shown);
        let fault = match again {
            Some(Again::Adds(_) | Again::Spawns) if die.is_named() => "a die with names on it has no top face".into(),
            Some(Again::Adds(Some(most))) if *most > limits::EXTRA_ROLLS => {
                format!("a die explodes at most {} times, not {most}", limits::EXTRA_ROLLS)
            }
            Some(Again::Rerolls(faces) | Again::RerollsOnce(faces))
                if let Some(stray) = faces.iter().find(|face| !shows(face)) =>
            {
                format!("a {die} cannot show {stray}")
            }
            Some(Again::Adds(None) | Again::Spawns | Again::Rerolls(_))
                if die.different_faces().into_iter().all(|face| self.goes_again(face)) =>
            {
                format!("every face of this {die} is rolled again, so it would never stop")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::new(fault))
    }

    /// As a value, which is how a script holds it.
    pub fn value(die: Value, again: &Again) -> Value {
        let (key, how) = match again {
            Again::Adds(most) => (ADDS, most.map(i64::from).into()),
            Again::Spawns => (SPAWNS, true.into()),
            Again::Rerolls(faces) => (REROLLS, faces.clone().into()),
            Again::RerollsOnce(faces) => (REROLLS_ONCE, faces.clone().into()),
        };
        Value::map([(DIE.into(), die), (key.into(), how)])
    }
}

const DIE: &str = "die";
const ADDS: &str = "explodes";
const SPAWNS: &str = "explodes_apart";
const REROLLS: &str = "rerolls";
const REROLLS_ONCE: &str = "rerolls_once";

/// Reads any die, a list of names, or a [`Rolling::value`].
impl FromValue for Rolling {
    fn from_value(value: &Value) -> Result<Self> {
        let die = |value: &Value| if let Value::List(faces) = value { Die::showing(faces) } else { value.to() };
        let Value::Map(parts) = value else { return die(value).map(Self::from) };
        let again = match parts.iter().find(|(key, _)| *key != DIE).map(|(key, how)| (key.as_str(), how)) {
            Some((ADDS, most)) => Again::Adds(most.to::<Option<i64>>()?.map(|it| it.try_into().unwrap_or(u32::MAX))),
            Some((SPAWNS, _)) => Again::Spawns,
            Some((REROLLS, faces)) => Again::Rerolls(faces.to()?),
            Some((REROLLS_ONCE, faces)) => Again::RerollsOnce(faces.to()?),
            _ => return Err(value.is_not("a die").hint("list its faces, as in [\"foot\", \"foot\", \"horse\"]")),
        };
        match parts.get(DIE) {
            Some(Value::Map(_)) => Err(Diagnostic::new("a die can be rolled again in only one way")
                .hint("make it from a subroll, as in `dice(3, || …)`")),
            inner => Self::new(die(inner.unwrap_or(value))?, again),
        }
    }
}

impl Supply {
    /// So many like dice.
    pub fn dice(count: i64, die: impl Into<Rolling>) -> Result<Self> {
        Ok(Self::Dice(Self::counted(count)?, die.into()))
    }

    /// So many of these cards.
    pub fn cards(count: i64, cards: &[Value]) -> Result<Self> {
        let supply = Self::Cards(Self::counted(count)?, Die::deck(cards)?);
        supply.check().map(|()| supply)
    }

    /// So many runs of a body that has this key.
    pub fn rolls(count: i64, key: Value) -> Result<Self> {
        Ok(Self::Rolls(Self::counted(count)?, key))
    }

    fn counted(count: i64) -> Result<u32> {
        Ok(Throw::new(count, &crate::D6, Reading::Total)?.count)
    }

    /// How many are taken up at first.
    pub fn count(&self) -> u32 {
        let (Self::Dice(count, _) | Self::Cards(count, _) | Self::Rolls(count, _)) = self;
        *count
    }

    /// Checks one that may have come from a plugin.
    pub fn check(&self) -> Result<()> {
        Self::counted(self.count().into())?;
        match self {
            Self::Dice(_, rolling) => rolling.check(),
            Self::Cards(count, deck) if *count > deck.sides() => {
                Err(Diagnostic::new(format!("cannot draw {count} from only {}", deck.sides())))
            }
            _ => Ok(()),
        }
    }
}
