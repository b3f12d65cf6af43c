//! A procedure with its inputs filled in.

use std::sync::Arc;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, FieldSpec, Kind, Length, Name, Party, Procedure, Result, Value, names};

use crate::{Calculator, Cast, Odds, Query, Rulebook, SeededDice};

/// A procedure with its inputs filled in, ready to be rolled or to have its odds worked out.
#[derive(Debug, Clone)]
pub struct Situation {
    book: Rulebook,
    pub(crate) index: usize,
    /// The starting value of every field.
    pub(crate) values: Vec<Value>,
    /// Distances whose unit depends on another input, as they were typed.
    distances: Vec<(usize, Name)>,
    /// The units of a battle that it is between.
    units: Option<Arc<Cast>>,
}

impl Situation {
    pub(crate) fn new(book: Rulebook, index: usize) -> Self {
        let values = book.procedure(index).fields.iter().map(|field| field.default.clone()).collect();
        Self { book, index, values, distances: Vec::new(), units: None }
    }

    /// The rules in force.
    pub fn book(&self) -> &Rulebook {
        &self.book
    }

    /// The procedure's declaration.
    pub fn procedure(&self) -> &Procedure {
        self.book.procedure(self.index)
    }

    /// The same between units of a battle, whose names its prompts and its explanation then use.
    #[must_use]
    pub fn between(self, units: Cast) -> Self {
        Self { units: Some(units.into()), ..self }
    }

    /// Whether it is [`Situation::between`] units.
    pub fn has_units(&self) -> bool {
        self.units.is_some()
    }

    /// What the unit that acts and its target are called.
    pub fn cast(&self) -> Cast {
        self.units.as_deref().unwrap_or(&Cast::default()).within(self.procedure(), Party::A)
    }

    /// Each input and its value.
    pub fn inputs(&self) -> impl Iterator<Item = (&FieldSpec, &Value)> {
        let fields = self.procedure().fields.iter().zip(&self.values);
        fields.filter(|(field, _)| field.is_input && field.hands_over().is_none())
    }

    /// All that tells it from another situation of its procedure, which in a battle is more than its inputs.
    pub fn key(&self) -> &[Value] {
        &self.values
    }

    /// The value of an input.
    pub fn get(&self, input: &str) -> Result<&Value> {
        Ok(&self.values[self.slot(input)?])
    }

    /// The unit of an input that is a distance.
    pub fn unit(&self, input: &FieldSpec) -> Option<Length> {
        let Kind::Distance(measure) = &input.kind else { return None };
        let is_chosen = |slot: usize, choice: Value| {
            let value = &self.values[slot];
            *value == choice || self.book.likeness(&self.procedure().fields[slot], value) == Some(choice)
        };
        Some(match &measure.switch {
            Some((other, choice, unit)) if self.slot(other).is_ok_and(|slot| is_chosen(slot, choice.into())) => *unit,
            _ => measure.unit,
        })
    }

    pub(crate) fn slot(&self, input: &str) -> Result<usize> {
        let procedure = self.procedure();
        let exact = procedure.fields.iter().position(|field| field.is_input && field.name == input);
        let alike = || procedure.fields.iter().position(|field| field.is_input && names::same(&field.name, input));
        exact.or_else(alike).ok_or_else(|| {
            let known = procedure.input_fields().map(|field| field.name.as_str());
            let fault = names::unknown("input", input, known).about(&procedure.name);
            match procedure
                .input_fields()
                .find(|field| field.kind.choices().is_some() && field.kind.parse(input).is_ok())
            {
                Some(field) => fault.hint(format!("did you mean `{}={}`?", field.name, names::kebab(input))),
                None => fault,
            }
        })
    }

    /// Sets an input to a value.
    pub fn set(&mut self, input: &str, value: impl Into<Value>) -> Result<()> {
        // A game means its ruleset's own input, even if a house rule has that name.
        let aside = self.book.stood_aside(&self.procedure().name, input);
        self.set_named(aside.as_deref().unwrap_or(input), value.into())
    }

    pub(crate) fn set_named(&mut self, input: &str, value: Value) -> Result<()> {
        let slot = self.slot(input)?;
        let field = &self.procedure().fields[slot];
        let value = field.kind.admit(value).map_err(|fault| fault.about(&field.name))?;
        self.put(slot, value, None)
    }

    /// Sets an input from text, as people type it.
    pub fn enter(&mut self, input: &str, typed: &str) -> Result<()> {
        let slot = self.slot(input)?;
        let field = &self.procedure().fields[slot];
        let value = field.kind.parse(typed).map_err(|fault| fault.about(&field.name))?;
        self.put(slot, value, Some(typed))
    }

    /// Sets inputs from words such as `bases=6`, or the bare name of a flag.
    pub fn with_words<T: AsRef<str>>(mut self, words: impl IntoIterator<Item = T>) -> Result<Self> {
        let (mut given, mut words) = (Vec::new(), words.into_iter().collect::<Vec<_>>());
        // What is given for both sides goes first, so that a side's own word stands.
        let is_for_one = |word: &T| {
            self.book.sides_of(self.index, word.as_ref().split('=').next().unwrap_or_default()).next().is_none()
        };
        words.order_by_key(is_for_one);
        for word in words {
            let word = word.as_ref();
            let (name, typed) = word.split_once('=').map_or((word, None), |(name, typed)| (name, Some(typed)));
            let slot = self.slot(name)?;
            let field = &self.procedure().fields[slot];
            if given.contains(&slot) {
                return Err(Diagnostic::new(format!("`{}` is given twice", field.name)).hint("keep one of them"));
            }
            if typed.is_none() && !matches!(field.kind, Kind::Flag | Kind::Any) {
                let hint = format!("write it like {}={}, with no space round the =", field.name, field.default);
                return Err(Diagnostic::new(format!("`{}` needs a value", field.name)).hint(hint));
            }
            given.push(slot);
            self.enter(name, typed.unwrap_or("true"))?;
        }
        Ok(self)
    }

    /// Whether there are some words, and each begins with the name of one of its inputs.
    pub fn takes<T: AsRef<str>>(&self, words: &[T]) -> bool {
        !words.is_empty()
            && words.iter().all(|word| word.as_ref().split('=').next().is_some_and(|it| self.slot(it).is_ok()))
    }

    /// The same with about half of the inputs at a random one of their usual values, to try rules on.
    #[must_use]
    pub fn shuffled(mut self, dice: &mut SeededDice) -> Self {
        self.distances.clear();
        for (field, value) in self.book.procedure(self.index).fields.iter().zip(&mut self.values) {
            let is_own = field.is_input
                && field.hands_over().is_none()
                && self.book.sides_of(self.index, &field.name).next().is_none();
            let usual = if is_own { field.usual_values() } else { Vec::new() };
            if let Some(picked) = usual.get(dice.below(2 * usual.len() as u32) as usize) {
                value.clone_from(picked);
            }
        }
        self
    }

    /// Stores a checked value, and converts again any distance whose unit it may have switched.
    pub(crate) fn put(&mut self, slot: usize, value: Value, typed: Option<&str>) -> Result<()> {
        for one in self.book.sides_of(self.index, &self.book.procedure(self.index).fields[slot].name) {
            let one = self.slot(one)?;
            self.values[one] = value.clone();
        }
        self.values[slot] = value;
        self.distances.retain(|(distance, _)| *distance != slot);
        if let (Kind::Distance(measure), Some(typed)) = (&self.book.procedure(self.index).fields[slot].kind, typed)
            && measure.switch.is_some()
        {
            self.distances.push((slot, typed.into()));
        }
        for (slot, typed) in &self.distances {
            if let Some(unit) = self.unit(&self.procedure().fields[*slot]) {
                self.values[*slot] = unit.parse(typed)?.into();
            }
        }
        Ok(())
    }

    /// The nearest situation under other rules, as a baseline for a house rule. Inputs that those
    /// rules lack are dropped, and a choice that a house rule added becomes the one it is like.
    pub fn under(&self, book: &Rulebook) -> Result<Self> {
        let mut other = book.situation(&self.procedure().name)?;
        let fields = &book.procedure(other.index).fields;
        for (field, value) in self.inputs() {
            let Some(slot) = fields.iter().position(|it| it.is_input && it.name == field.name) else { continue };
            let kind = &fields[slot].kind;
            let known = |value: Value| self.book.likeness(field, &value).unwrap_or(value);
            let nearest = || match value {
                Value::Map(tally) => tally.iter().try_fold(Value::map([]), |sum, (choice, count)| {
                    crate::sums::add(&sum, &Value::map([(known(choice.into()).to()?, count.clone())]))
                }),
                _ => Ok(known(value.clone())),
            };
            other.values[slot] = kind.admit(value.clone()).or_else(|_| kind.admit(nearest()?))?;
        }
        Ok(other)
    }

    /// The exact odds. For many situations, one [`Calculator`] shares work between them.
    pub fn odds(&self, query: &Query) -> Result<Odds> {
        Calculator::new().odds(self, query)
    }
}

/// As it would be typed, with the inputs that are not at their defaults: `musketry bases=6`.
impl std::fmt::Display for Situation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.procedure().name)?;
        let mut changed = self.inputs().filter(|(field, value)| field.default != **value);
        changed.try_for_each(|(field, value)| write!(f, " {}={value}", field.name))
    }
}
