//! The named values of a procedure: its inputs, working values and outputs.

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Choice, Choices, Diagnostic, Family, Fraction, Inches, Kept, Kind, Measure, Name, Place, Value, limits, names,
};

/// A typed handle on one of a procedure's values, for [`Play::get`](crate::Play::get) and
/// [`Play::set`](crate::Play::set). Its methods declare the value.
#[derive(Debug)]
pub struct Field<T> {
    name: &'static str,
    holds: PhantomData<fn() -> T>,
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    /// A handle on the value with this `snake_case` name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, holds: PhantomData }
    }

    /// The name that users type.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Declares a value of any kind.
    pub fn of(self, kind: Kind, about: &str) -> FieldSpec {
        FieldSpec::new(self.name, kind, about)
    }

    /// Declares a choice. `family` names what is chosen, as table axes do: see [`Choices`].
    pub fn choice(self, family: &str, options: &[&str], about: &str) -> FieldSpec {
        self.of(Kind::Choice(Choices::new(family, options)), about)
    }
}

impl<T: Into<Value>> Field<T> {
    /// This field with a value, as an input for [`Play::call`](crate::Play::call).
    pub fn is(self, value: T) -> (Name, Value) {
        (Name::new_static(self.name), value.into())
    }
}

impl<T: Family> Field<Choice<T>> {
    /// Declares a choice among all of its family, the first by default.
    pub fn options(self, about: &str) -> FieldSpec {
        self.of(Kind::Choice(Choices::new(T::FAMILY, T::ALL.iter().map(|choice| choice.name()))), about)
    }
}

impl Field<bool> {
    /// Declares a flag, false by default.
    pub fn flag(self, about: &str) -> FieldSpec {
        self.of(Kind::Flag, about)
    }
}

impl Field<i64> {
    /// Declares a whole number within limits.
    pub fn whole(self, allowed: RangeInclusive<i64>, about: &str) -> FieldSpec {
        self.of(Kind::Whole(*allowed.start(), *allowed.end()), about)
    }

    /// Declares a count of something: 0 or more.
    pub fn count(self, about: &str) -> FieldSpec {
        self.whole(0..=limits::WHOLE, about)
    }
}

impl Field<Fraction> {
    /// Declares a number within limits.
    pub fn number(self, allowed: RangeInclusive<i64>, about: &str) -> FieldSpec {
        self.of(Kind::Number((*allowed.start()).into(), (*allowed.end()).into()), about)
    }
}

impl Field<Inches> {
    /// Declares a distance in inches.
    pub fn distance(self, about: &str) -> FieldSpec {
        self.of(Kind::Distance(Measure::INCHES), about)
    }
}

/// The declaration of an input, a working value or an output.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldSpec {
    /// Its `snake_case` name.
    pub name: Name,
    /// What it means, for help text and forms.
    pub about: String,
    /// What it may hold.
    pub kind: Kind,
    /// What it holds until the user or a step sets it.
    pub default: Value,
    /// Its everyday values: what a bare `--vary` sweeps, and what checks try.
    pub usual: Vec<Value>,
    /// Whether the user supplies it.
    pub is_input: bool,
    /// Whether it is reported.
    pub is_output: bool,
    /// The house rule that added it, if one did.
    pub added_by: Option<Name>,
    /// Where a battle keeps it, if it is an input that is remembered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<Kept>,
    /// Where a house rule declared it.
    #[serde(skip)]
    pub place: Option<Arc<Place>>,
    /// What its keeper holds when a battle begins, if that is not its default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts: Option<Value>,
}

impl FieldSpec {
    /// A value that starts as false, as the number nearest 0, or as its first choice.
    pub fn new(name: &str, kind: Kind, about: &str) -> Self {
        let default = match &kind {
            Kind::Flag => false.into(),
            Kind::Whole(low, high) => 0.max(*low).min(*high).into(),
            Kind::Number(low, high) => Fraction::ZERO.max(*low).min(*high).into(),
            Kind::Distance(_) => Fraction::ZERO.into(),
            Kind::Choice(choices) => choices.options.first().into(),
            Kind::Tally(_) => Value::map([]),
            Kind::Die => "d6".into(),
            Kind::Score => "none".into(),
            Kind::Text => "".into(),
            Kind::Any => Value::Nothing,
        };
        let (name, about) = (names::snake(name), about.to_owned());
        let (usual, added_by, kept, place, starts) = Default::default();
        Self { name, about, kind, default, usual, is_input: false, is_output: false, added_by, kept, place, starts }
    }

    /// The procedure whose inputs a battle hands over in this field. See [`Kept::inputs_of`].
    pub fn hands_over(&self) -> Option<&str> {
        self.kept.as_ref()?.procedure()
    }

    /// Lays a fault at the door of the house rule that added it, if one did.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        let fault = self.added_by.iter().fold(fault, Diagnostic::by_house);
        self.place.as_deref().cloned().into_iter().fold(fault, Diagnostic::at)
    }

    /// Sets the default.
    #[must_use]
    pub fn default(mut self, default: impl Into<Value>) -> Self {
        self.default = self.in_own_form(default.into());
        self
    }

    /// Sets the everyday values of a number, a distance or a text.
    #[must_use]
    pub fn usually<T: Into<Value>>(mut self, values: impl IntoIterator<Item = T>) -> Self {
        self.usual = values.into_iter().map(|value| self.in_own_form(value.into())).collect();
        self
    }

    /// A value that does not fit is kept, for [`Ruleset::validate`](crate::Ruleset::validate) to report.
    fn in_own_form(&self, value: Value) -> Value {
        self.kind.admit(value.clone()).unwrap_or(value)
    }

    /// Every choice, both flags, or the everyday values. Empty where there is no short list.
    pub fn usual_values(&self) -> Vec<Value> {
        match &self.kind {
            Kind::Flag => vec![false.into(), true.into()],
            Kind::Choice(choices) => choices.options.iter().map(Value::from).collect(),
            Kind::Whole(low, high) if self.usual.is_empty() && high.saturating_sub(*low) <= 24 => {
                (*low..=*high).map(Value::Whole).collect()
            }
            _ => self.usual.clone(),
        }
    }
}
