//! The values that rules read, roll and return.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Fraction, Name, Originals, Result, names};

/// An input, a working value, a table cell or an outcome.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// No value: a blank cell, or something not worked out yet.
    #[default]
    Nothing,
    /// Yes or no.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A number that may have a fractional part, or a distance.
    Number(Fraction),
    /// A choice, or any other text.
    Text(Name),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name.
    Map(Arc<BTreeMap<Name, Value>>),
}

impl Value {
    /// A map of the given entries.
    pub fn map(entries: impl IntoIterator<Item = (Name, Self)>) -> Self {
        Self::Map(Arc::new(entries.into_iter().collect()))
    }

    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<Fraction> {
        match self {
            Self::Whole(whole) => Some(Fraction::whole(*whole)),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The text that this is, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list, and none of anything else.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The value as a Rust type, or an error that says what it is instead.
    pub fn to<T: FromValue>(&self) -> Result<T> {
        T::from_value(self)
    }

    /// The same value with 2.0 written as 2, so that equal outcomes are equal.
    #[must_use]
    pub fn simplified(&self) -> Self {
        match self {
            Self::Number(number) => number.as_whole().map_or(Self::Number(*number), Self::Whole),
            Self::List(items) => Self::List(items.iter().map(Self::simplified).collect()),
            Self::Map(entries) => Self::map(entries.iter().map(|(name, value)| (name.clone(), value.simplified()))),
            other => other.clone(),
        }
    }

    /// The error for finding this value where `wanted`, such as "a number", should be.
    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        let shown = names::shorten(&self.to_string());
        Diagnostic::new(match self {
            Self::Nothing => format!("expected {wanted}, but there is no value"),
            Self::Text(_) => format!("expected {wanted}, not the text \"{shown}\""),
            _ => format!("expected {wanted}, not {shown}"),
        })
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Flag(_) => 1,
            Self::Whole(_) => 2,
            Self::Number(_) => 3,
            Self::Text(_) => 4,
            Self::List(_) => 5,
            Self::Map(_) => 6,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Flag(a), Self::Flag(b)) => a.cmp(b),
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => a.cmp(b),
            (Self::Map(a), Self::Map(b)) => a.cmp(b),
            _ => {
                let by_size = self.as_number().zip(other.as_number()).map_or(Ordering::Equal, |(a, b)| a.cmp(&b));
                by_size.then(self.rank().cmp(&other.rank()))
            }
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.pad("none"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.pad(text),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(ToString::to_string).collect();
                f.pad(&format!("[{}]", items.join(", ")))
            }
            Self::Map(entries) if entries.is_empty() => f.pad("none"),
            Self::Map(entries) => {
                let entries: Vec<String> = entries.iter().map(|(name, value)| format!("{name}:{value}")).collect();
                f.pad(&entries.join(" "))
            }
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Self {
        Self::Whole(whole)
    }
}

impl From<Fraction> for Value {
    fn from(number: Fraction) -> Self {
        Self::Number(number)
    }
}

impl From<Name> for Value {
    fn from(text: Name) -> Self {
        Self::Text(text)
    }
}

impl From<&Name> for Value {
    fn from(text: &Name) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// A Rust type that a [`Value`] can be read as.
pub trait FromValue: Sized {
    /// Reads the value, or says what it is instead.
    fn from_value(value: &Value) -> Result<Self>;

    /// Reads a value that may hold choices which house rules added: see [`Choice`](crate::Choice).
    fn following(value: &Value, _originals: Originals<'_>) -> Result<Self> {
        Self::from_value(value)
    }
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Flag(flag) => Ok(*flag),
            other => Err(other.is_not("true or false")),
        }
    }
}

impl FromValue for i64 {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_number().and_then(Fraction::as_whole).ok_or_else(|| value.is_not("a whole number"))
    }
}

impl FromValue for Fraction {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_number().ok_or_else(|| value.is_not("a number"))
    }
}

impl FromValue for Name {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            other => Err(other.is_not("text")),
        }
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Nothing => Ok(None),
            other => other.to().map(Some),
        }
    }

    fn following(value: &Value, originals: Originals<'_>) -> Result<Self> {
        (*value != Value::Nothing).then(|| T::following(value, originals)).transpose()
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::List(items) => items.iter().map(Value::to).collect(),
            other => Err(other.is_not("a list")),
        }
    }

    fn following(value: &Value, originals: Originals<'_>) -> Result<Self> {
        let Value::List(items) = value else { return Self::from_value(value) };
        items.iter().map(|item| T::following(item, originals)).collect()
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Result<Self> {
        Vec::from_value(value)?.try_into().map_err(|_| value.is_not(&format!("a list of {N}")))
    }
}

impl<T: FromValue> FromValue for BTreeMap<Name, T> {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Map(entries) => entries.iter().map(|(name, value)| Ok((name.clone(), value.to()?))).collect(),
            other => Err(other.is_not("a map")),
        }
    }
}
