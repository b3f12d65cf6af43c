//! Choices and readings as Rust types, so that no rule tests either by its spelling.

use std::fmt;

use crate::{Diagnostic, FromValue, Name, Result, Ruling, Value, names};

/// The published choices of one family. [`choices!`](crate::choices) declares it.
pub trait Family: Copy + Eq + 'static {
    /// What is being chosen, as fields and table axes name it: see [`Choices`](crate::Choices).
    const FAMILY: &'static str;
    /// Every choice, in order.
    const ALL: &'static [Self];

    /// The name that players type.
    fn name(self) -> &'static str;
}

/// Given a family and a choice that a house rule added to it, the choice that it is a copy of.
pub type Originals<'a> = &'a mut dyn FnMut(&str, &Name) -> Result<Option<Name>>;

/// One of a family's choices, or one that a user has added to it.
///
/// A house rule's copy is equal to its original, so every test treats the two alike. It keeps its
/// own name in tables, calls and messages, so the house rule can still tell them apart. A choice
/// that a replaced table brought in is a copy of nothing, and equal to no published one.
///
/// ```
/// use linstock_core::{Choice, Field, Play, Result, Value, choices};
///
/// choices! {
///     enum Cover as "cover" { None = "none", Light = "light", Heavy = "heavy" }
/// }
/// const COVER: Field<Choice<Cover>> = Field::new("cover");
///
/// fn save(play: &mut Play<'_>) -> Result<Option<i64>> {
///     let cover = play.get(COVER)?;
///     if cover == Cover::None { Ok(None) } else { play.cell("saves", cover, Value::Nothing) }
/// }
/// assert_eq!(COVER.options("The target's cover").default, Cover::None.into());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Choice<T> {
    name: Name,
    original: Option<T>,
}

fn published<T: Family>(name: &str) -> Option<T> {
    let spelled = T::ALL.iter().find(|choice| choice.name() == name);
    spelled.or_else(|| T::ALL.iter().find(|choice| names::same(choice.name(), name))).copied()
}

impl<T: Family> Choice<T> {
    /// Its own name, to show. To test it, compare the choice itself.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The published choice that it is, or is a copy of.
    pub fn original(&self) -> Option<T> {
        self.original
    }

    /// The same, for a rule that cannot go on without one.
    pub fn known(&self) -> Result<T> {
        self.original.ok_or_else(|| self.unknown())
    }

    fn unknown(&self) -> Diagnostic {
        names::unknown("choice", &self.name, T::ALL.iter().map(|choice| choice.name()))
    }

    /// Its original, if it is a copy.
    pub(crate) fn copied_from(&self) -> Option<T> {
        self.original.filter(|original| !names::same(original.name(), &self.name))
    }
}

impl<T: Family> PartialEq<T> for Choice<T> {
    fn eq(&self, other: &T) -> bool {
        self.original == Some(*other)
    }
}

impl<T: Family> From<T> for Choice<T> {
    fn from(choice: T) -> Self {
        Self { name: Name::new_static(choice.name()), original: Some(choice) }
    }
}

impl<T> From<Choice<T>> for Value {
    fn from(choice: Choice<T>) -> Self {
        Self::Text(choice.name)
    }
}

impl<T> From<&Choice<T>> for Value {
    fn from(choice: &Choice<T>) -> Self {
        Self::Text(choice.name.clone())
    }
}

impl<T> fmt::Display for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl<T: Family> FromValue for Choice<T> {
    /// With no rules to ask, any but a published choice is an error: it might be a copy.
    fn from_value(value: &Value) -> Result<Self> {
        let choice = Self::following(value, &mut |_, _| Ok(None))?;
        choice.known().map(|_| choice)
    }

    fn following(value: &Value, originals: Originals<'_>) -> Result<Self> {
        let name: Name = value.to()?;
        let original = match published(&name) {
            None => originals(T::FAMILY, &name)?.and_then(|original| published(&original)),
            itself => itself,
        };
        Ok(Self { name, original })
    }
}

/// The readings of a ruling that users can switch. [`readings!`](crate::readings) declares it.
pub trait Readings: FromValue {
    /// The ruling's name.
    const RULING: &'static str;

    /// Its declaration, for [`Ruleset::rulings`](crate::Ruleset::rulings).
    fn ruling() -> Ruling;
}

/// Declares an enum whose variants are the choices of an input or output.
///
/// The enum gets `ALL`, `NAMES`, `name()`, `Display`, and conversions to and from [`Value`].
/// Variants are ordered as written. With `as "family"` it is a [`Family`], to be held in a [`Choice`].
///
/// ```
/// linstock_core::choices! {
///     /// How a unit stands.
///     pub enum Stance as "stance" { Marching = "marching", CloseCombat = "close-combat" }
/// }
/// assert_eq!(Stance::CloseCombat.name(), "close-combat");
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident $(as $family:literal)? { $($variant:ident = $text:literal),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $(#[doc = $text] $variant),+
        }

        #[allow(dead_code, reason = "not every enum needs each of these")]
        impl $name {
            /// Every choice, in order.
            $visibility const ALL: &[Self] = &[$(Self::$variant),+];
            /// The name of every choice, in order.
            $visibility const NAMES: &[&str] = &[$($text),+];

            /// The name that players type.
            $visibility const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        $(impl $crate::Family for $name {
            const FAMILY: &'static str = $family;
            const ALL: &'static [Self] = Self::ALL;

            fn name(self) -> &'static str {
                Self::name(self)
            }
        })?

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::convert::From<$name> for $crate::Value {
            fn from(choice: $name) -> Self {
                Self::Text($crate::Name::new_static(choice.name()))
            }
        }

        impl $crate::FromValue for $name {
            fn from_value(value: &$crate::Value) -> $crate::Result<Self> {
                let typed: $crate::Name = value.to()?;
                Ok(Self::ALL[$crate::names::position("choice", &typed, Self::NAMES, |name| name)?])
            }

            $(#[doc = concat!("A copy of a choice of `", $family, "` is read as its original.")]
            fn following(value: &$crate::Value, originals: $crate::Originals<'_>) -> $crate::Result<Self> {
                <$crate::Choice<Self> as $crate::FromValue>::following(value, originals)?.known()
            })?
        }
    };
}

/// Declares a ruling that users can switch, as an enum: the question, and then each reading with
/// its meaning. The first is the default. A step asks with [`Play::ruling`](crate::Play::ruling).
///
/// ```
/// use linstock_core::{Readings, readings};
///
/// readings! {
///     enum Reply as "reply" {
///         "The text does not say whether losses come off before the reply.";
///         After = "after": "A unit replies with what it has left.",
///         Simultaneous = "simultaneous": "A unit replies with the strength that it had.",
///     }
/// }
/// assert_eq!(Reply::ruling().readings[1].0, "simultaneous");
/// ```
#[macro_export]
macro_rules! readings {
    (
        $visibility:vis enum $name:ident as $ruling:literal {
            $question:literal;
            $($variant:ident = $text:literal: $meaning:literal),+ $(,)?
        }
    ) => {
        $crate::choices! {
            #[doc = $question]
            $visibility enum $name { $($variant = $text),+ }
        }

        impl $crate::Readings for $name {
            const RULING: &'static str = $ruling;

            fn ruling() -> $crate::Ruling {
                $crate::Ruling::new($ruling, $question)$(.reading($text, $meaning))+
            }
        }
    };
}
