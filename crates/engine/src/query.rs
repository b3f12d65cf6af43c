//! What is asked of a situation: which outputs, under what condition, and how its choices are made.

use linstock_core::{Name, Procedure, Result, Value, names};

use crate::sums;
use crate::test::{Test, is_test};

/// Which outputs to give odds for. Asking for fewer is often much quicker.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Query {
    pub(crate) groups: Vec<Vec<Name>>,
    pub(crate) given: Vec<String>,
    pub(crate) aim: Option<Aim>,
}

/// What choices are made for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Aim {
    /// An output or a test.
    of: Name,
    is_highest: bool,
}

/// The name of a script's output when it does not give a map.
pub(crate) const RESULT: &str = "result";

/// A test keeps its spelling, since it is also its output's name.
fn spelt(typed: &str) -> Name {
    if is_test(typed) { typed.trim().into() } else { names::snake(typed) }
}

impl Query {
    /// Every output, each on its own, until [`Query::of`] or [`Query::joint`] names some.
    pub fn all() -> Self {
        Self::default()
    }

    /// Adds one output, or a test of outputs such as `kills>=3`.
    #[must_use]
    pub fn of(self, output: &str) -> Self {
        self.joint([output])
    }

    /// Adds outputs taken together. Their name is `a,b`, and each outcome is a list.
    #[must_use]
    pub fn joint<T: AsRef<str>>(mut self, outputs: impl IntoIterator<Item = T>) -> Self {
        let group: Vec<Name> = outputs.into_iter().map(|name| spelt(name.as_ref())).collect();
        if !group.is_empty() && !self.groups.contains(&group) {
            self.groups.push(group);
        }
        self
    }

    /// Counts only the rolls of which a test is true, such as `hits>=1`. If none is, that is an error.
    #[must_use]
    pub fn given(mut self, test: &str) -> Self {
        self.given.push(test.trim().to_owned());
        self
    }

    /// Has each choice made for the highest mean of an output, or the highest chance of a test, over all rolls.
    #[must_use]
    pub fn best(self, output: &str) -> Self {
        Self { aim: Some(Aim { of: spelt(output), is_highest: true }), ..self }
    }

    /// The same for the lowest.
    #[must_use]
    pub fn worst(self, output: &str) -> Self {
        Self { aim: Some(Aim { of: spelt(output), is_highest: false }), ..self }
    }

    /// Whether it names no output, and so asks for them all.
    pub fn is_all(&self) -> bool {
        self.groups.is_empty()
    }

    /// The same for every output, if it names just one.
    pub fn of_all(&self) -> Option<Self> {
        matches!(&self.names()[..], [only] if !is_test(only)).then(|| Self { groups: Vec::new(), ..self.clone() })
    }

    /// Whether it asks for the best play or the worst, which only exact odds can give.
    pub fn has_aim(&self) -> bool {
        self.aim.is_some()
    }

    /// The part of this query that a procedure can answer, as a baseline for a house rule that adds
    /// outputs. `None` if it can answer none of it.
    pub fn within(&self, procedure: &Procedure) -> Option<Self> {
        let outputs = || procedure.output_fields().map(|field| field.name.clone());
        let is_sound =
            |test: &str| procedure.spreads || Test::parse(test, procedure, &outputs().collect::<Vec<_>>()).is_ok();
        let known = |name: &Name| {
            if is_test(name) { is_sound(name) } else { procedure.spreads || outputs().any(|it| it == *name) }
        };
        let groups: Vec<Vec<Name>> = self.groups.iter().filter(|group| group.iter().all(known)).cloned().collect();
        let stands = self.given.iter().all(|test| is_sound(test)) && self.aim.iter().all(|aim| known(&aim.of));
        (stands && (self.is_all() || !groups.is_empty())).then(|| Self {
            groups,
            given: self.given.clone(),
            aim: self.aim.clone(),
        })
    }

    /// Checks that it names nothing but these outputs.
    pub(crate) fn check(&self, procedure: &Procedure, outputs: &[Name]) -> Result<()> {
        let (tests, plain): (Vec<&Name>, _) = self.groups.iter().flatten().partition(|name| is_test(name));
        plain.iter().try_for_each(|name| names::position("output", name, outputs, Name::as_str).map(drop))?;
        let mut tests = tests.into_iter().map(Name::as_str).chain(self.given.iter().map(String::as_str));
        tests.try_for_each(|test| Test::parse(test, procedure, outputs).map(drop))
    }

    pub(crate) fn names(&self) -> Vec<Name> {
        self.groups.concat()
    }

    /// Each group as places among the outputs that there are.
    pub(crate) fn resolve(&self, outputs: &[Name]) -> Result<Vec<Vec<usize>>> {
        if self.is_all() {
            return Ok((0..outputs.len()).map(|at| vec![at]).collect());
        }
        let place = |name: &Name| names::position("output", name, outputs, Name::as_str);
        self.groups.iter().map(|group| group.iter().map(place).collect()).collect()
    }
}

impl Aim {
    /// How good each list of named outputs is.
    pub(crate) fn scores(&self, procedure: &Procedure, all: &[Vec<(Name, Value)>]) -> Result<Vec<f64>> {
        let outputs: std::collections::BTreeSet<&Name> = all.iter().flatten().map(|(name, _)| name).collect();
        let outputs: Vec<Name> = outputs.into_iter().cloned().collect();
        if all.is_empty() {
            return Ok(Vec::new());
        }
        let test = is_test(&self.of).then(|| Test::parse(&self.of, procedure, &outputs)).transpose()?;
        let score = |own: &Vec<(Name, Value)>| {
            let output = |name: &Name| own.iter().find(|it| it.0 == *name).map(|it| it.1.clone()).unwrap_or_default();
            let value = match &test {
                Some(test) => test.holds(procedure, &output)?.into(),
                None => output(&outputs[names::position("output", &self.of, &outputs, Name::as_str)?]),
            };
            let number = sums::number(&value).map_err(|_| {
                value
                    .is_not("a number")
                    .about(&self.of)
                    .hint(format!("play for the chance of a test, as in \"{}={value}\"", self.of))
            })?;
            Ok(if self.is_highest { number.to_f64() } else { -number.to_f64() })
        };
        all.iter().map(score).collect()
    }
}

impl std::fmt::Display for Aim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (end, what) =
            (if self.is_highest { "highest" } else { "lowest" }, if is_test(&self.of) { "chance" } else { "mean" });
        write!(f, "the {end} {what} of {}", self.of)
    }
}

/// The named outputs that a procedure's output values come to: for a script's map, one per key.
pub(crate) fn named_outputs(procedure: &Procedure, values: &[Value]) -> Vec<(Name, Value)> {
    match values {
        [Value::Map(entries)] if procedure.spreads => {
            entries.iter().map(|(name, value)| (name.clone(), value.simplified())).collect()
        }
        [value] if procedure.spreads => vec![(RESULT.into(), value.simplified())],
        _ => procedure
            .output_fields()
            .zip(values)
            .map(|(field, value)| (field.name.clone(), value.simplified()))
            .collect(),
    }
}
