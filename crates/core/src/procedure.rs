//! Procedures: declared inputs, named steps in rulebook order, and declared outputs.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, FieldSpec, Name, OrderSpec, Play, Result, names};

type Code = dyn Fn(&mut Play<'_>) -> Result<()> + Send + Sync;

/// The code of a step or hook. It must depend only on what it asks of its [`Play`].
#[derive(Clone)]
pub struct Rule(Arc<Code>);

impl Rule {
    /// A rule from its code.
    pub fn new(code: impl Fn(&mut Play<'_>) -> Result<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(code))
    }

    /// Runs the rule.
    pub fn run(&self, play: &mut Play<'_>) -> Result<()> {
        (self.0)(play)
    }

    /// Whether the other is a copy of this very rule.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn missing() -> Self {
        Self::new(|_| Err(Diagnostic::new("this step was declared without its code")))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}

/// One paragraph of a rule: the unit of explanation, the place where a house rule hooks in, and
/// the point at which exact odds merge equal states.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Its `kebab-case` name.
    pub name: Name,
    /// What it does, in a line.
    pub about: String,
    /// The values that it reads.
    pub reads: Vec<Name>,
    /// The values that it changes.
    pub sets: Vec<Name>,
    /// The house rule that added it, if one did.
    #[serde(skip)]
    pub added_by: Option<Name>,
    /// Its code.
    #[serde(skip, default = "Rule::missing")]
    pub rule: Rule,
}

impl Step {
    /// A step from its code.
    pub fn new(name: &str, about: &str, code: impl Fn(&mut Play<'_>) -> Result<()> + Send + Sync + 'static) -> Self {
        let (name, about) = (names::kebab(name), about.to_owned());
        Self { name, about, reads: Vec::new(), sets: Vec::new(), added_by: None, rule: Rule::new(code) }
    }

    /// Declares values that the step reads. `describe` shows them. The engine notices any that
    /// are left out, so a slip here costs time and never changes the odds.
    #[must_use]
    pub fn reads<T: Into<Name>>(mut self, fields: impl IntoIterator<Item = T>) -> Self {
        self.reads.extend(fields.into_iter().map(Into::into));
        self
    }

    /// Declares values that the step changes, as [`Step::reads`] does those that it reads.
    #[must_use]
    pub fn sets<T: Into<Name>>(mut self, fields: impl IntoIterator<Item = T>) -> Self {
        self.sets.extend(fields.into_iter().map(Into::into));
        self
    }
}

/// One thing that players resolve with dice, such as a volley or a rally.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Procedure {
    /// Its `kebab-case` name.
    pub name: Name,
    /// What it resolves, in a line.
    pub about: String,
    /// Its inputs, working values and outputs.
    pub fields: Vec<FieldSpec>,
    /// Its steps, in order.
    pub steps: Vec<Step>,
    /// The procedures of the same ruleset that its steps call.
    pub calls: Vec<Name>,
    /// Those of them that it calls for each side in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls_for_both: Vec<Name>,
    /// The house rule that added it, if one did.
    #[serde(skip)]
    pub added_by: Option<Name>,
    /// Its words, if it is an order in battles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<Box<OrderSpec>>,
    /// The output that matters most, if that is not the first.
    pub headline: Option<Name>,
    /// Whether its only output, when that is a map, stands for an output per key.
    pub spreads: bool,
}

impl Procedure {
    /// A procedure with nothing in it yet.
    pub fn new(name: &str, about: &str) -> Self {
        let (name, about) = (names::kebab(name), about.to_owned());
        let (fields, steps, calls, calls_for_both) = Default::default();
        Self {
            name,
            about,
            fields,
            steps,
            calls,
            calls_for_both,
            added_by: None,
            order: None,
            headline: None,
            spreads: false,
        }
    }

    /// Adds a value that the user supplies.
    #[must_use]
    pub fn input(self, field: FieldSpec) -> Self {
        self.working(FieldSpec { is_input: true, ..field })
    }

    /// Adds several inputs.
    #[must_use]
    pub fn inputs(self, fields: impl IntoIterator<Item = FieldSpec>) -> Self {
        fields.into_iter().fold(self, Self::input)
    }

    /// Adds a value that is reported.
    #[must_use]
    pub fn output(self, field: FieldSpec) -> Self {
        self.working(FieldSpec { is_output: true, ..field })
    }

    /// Adds a value that the user supplies, the steps change, and is then reported.
    #[must_use]
    pub fn input_and_output(self, field: FieldSpec) -> Self {
        self.input(FieldSpec { is_output: true, ..field })
    }

    /// Adds a value that one step hands to another.
    #[must_use]
    pub fn working(mut self, field: FieldSpec) -> Self {
        self.fields.push(field);
        self
    }

    /// Adds the next step.
    #[must_use]
    pub fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Declares that a step calls another procedure, so that the inputs which house rules add to
    /// that one can be given to this one.
    #[must_use]
    pub fn calls(mut self, procedure: &str) -> Self {
        let procedure = names::kebab(procedure);
        self.calls.extend((!self.calls.contains(&procedure)).then_some(procedure));
        self
    }

    /// Declares that steps call another procedure for each side, with [`Play::call_for`]. What house rules
    /// have a unit keep there is then `a_NAME` and `b_NAME` here.
    #[must_use]
    pub fn calls_for_both(mut self, procedure: &str) -> Self {
        self.calls_for_both.push(names::kebab(procedure));
        self.calls(procedure)
    }

    /// Names the output that matters most: sweeps show it, and its zero means "no effect".
    #[must_use]
    pub fn headline(mut self, output: &str) -> Self {
        self.headline = Some(names::snake(output));
        self
    }

    /// The inputs, in order.
    pub fn input_fields(&self) -> impl Iterator<Item = &FieldSpec> {
        self.fields.iter().filter(|field| field.is_input && field.hands_over().is_none())
    }

    /// The outputs, in order.
    pub fn output_fields(&self) -> impl Iterator<Item = &FieldSpec> {
        self.fields.iter().filter(|field| field.is_output)
    }

    /// The output that matters most.
    pub fn headline_field(&self) -> Option<&FieldSpec> {
        self.output_fields().find(|field| self.headline.as_ref().is_none_or(|name| *name == field.name))
    }

    /// The position in [`Procedure::fields`] of the value that `typed` names.
    pub fn slot(&self, typed: &str) -> Result<usize> {
        names::position("field", typed, &self.fields, |field| &field.name).map_err(|error| error.about(&self.name))
    }

    /// The same where there may well be none, which is then no error and costs no search for the nearest.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let place = |is_it: &dyn Fn(&str) -> bool| self.fields.iter().position(|field| is_it(&field.name));
        place(&|name| name == typed).or_else(|| place(&|name| names::same(name, typed)))
    }

    /// Reports every fault in the declaration.
    pub fn validate(&self) -> Result<()> {
        Diagnostic::all(self.faults())
    }

    pub(crate) fn faults(&self) -> Vec<Diagnostic> {
        let mut faults = repeated("field", self.fields.iter().map(|field| &field.name));
        faults.extend(repeated("step", self.steps.iter().map(|step| &step.name)));
        for field in &self.fields {
            let values = std::iter::once(&field.default).chain(&field.usual);
            let misfit = values.into_iter().find_map(|value| field.kind.admit(value.clone()).err());
            faults.extend(misfit.map(|fault| fault.about(format!("the default or usual values of `{}`", field.name))));
        }
        if self.headline_field().is_none() {
            let outputs = self.output_fields().map(|field| field.name.as_str());
            faults.push(match &self.headline {
                Some(name) => names::unknown("output", name, outputs),
                None => Diagnostic::new("a procedure needs at least one output"),
            });
        }
        let mut faults: Vec<Diagnostic> = faults.into_iter().map(|fault| fault.about(&self.name)).collect();
        faults.extend(self.order.as_ref().and_then(|order| order.check(self).err()));
        let declared = self.steps.iter().flat_map(|step| step.reads.iter().chain(&step.sets));
        faults.extend(declared.filter_map(|name| self.slot(name).err()));
        faults
    }
}

/// A fault for each name that stands more than once.
pub(crate) fn repeated<'a>(what: &str, names: impl Iterator<Item = &'a Name>) -> Vec<Diagnostic> {
    let mut seen = std::collections::HashSet::new();
    let twice = names.filter(|name| !seen.insert(*name));
    twice.map(|name| Diagnostic::new(format!("the {what} `{name}` is declared twice"))).collect()
}
