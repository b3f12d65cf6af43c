//! Which outputs to report.

use linstock_core::{Name, Procedure, Result, Value, names};

/// Which outputs to give odds for. Asking for fewer is often much quicker.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Query {
    groups: Vec<Vec<Name>>,
}

/// The name of a script's output when it does not give a map.
pub(crate) const RESULT: &str = "result";

impl Query {
    /// Every output, each on its own, until [`Query::of`] or [`Query::joint`] names some.
    pub fn all() -> Self {
        Self::default()
    }

    /// Adds one output.
    #[must_use]
    pub fn of(self, output: &str) -> Self {
        self.joint([output])
    }

    /// Adds outputs taken together. Their name is `a,b`, and each outcome is a list.
    #[must_use]
    pub fn joint<T: AsRef<str>>(mut self, outputs: impl IntoIterator<Item = T>) -> Self {
        let group: Vec<Name> = outputs.into_iter().map(|name| names::snake(name.as_ref())).collect();
        if !group.is_empty() && !self.groups.contains(&group) {
            self.groups.push(group);
        }
        self
    }

    /// Whether it names no output, and so asks for them all.
    pub fn is_all(&self) -> bool {
        self.groups.is_empty()
    }

    /// The part of this query that a procedure can answer, as a baseline for a house rule that adds
    /// outputs. `None` if it can answer none of it.
    pub fn within(&self, procedure: &Procedure) -> Option<Self> {
        let known = |name: &Name| procedure.spreads || procedure.output_fields().any(|field| field.name == *name);
        let groups: Vec<Vec<Name>> = self.groups.iter().filter(|group| group.iter().all(known)).cloned().collect();
        (self.is_all() || !groups.is_empty()).then_some(Self { groups })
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
