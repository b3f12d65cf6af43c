//! Odds: the chance of each outcome of each output.

use std::collections::BTreeSet;
use std::sync::Arc;

use linstock_core::{Name, Procedure, Result, Value, names};
use rustc_hash::FxHashMap;

use crate::chance::Denominator;
use crate::query::named_outputs;
use crate::weight::Weight;
use crate::{Chance, Given, Policy, Query};

/// How odds were found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Over every roll.
    Exact,
    /// Over every roll but the longest runs of open-ended dice.
    Truncated {
        /// The chance that was not followed up.
        unresolved: f64,
    },
    /// By rolling many times.
    Sampled {
        /// How many times.
        trials: u64,
        /// The seed.
        seed: u64,
    },
}

impl Method {
    /// `exact`, `truncated` or `sampled`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Truncated { .. } => "truncated",
            Self::Sampled { .. } => "sampled",
        }
    }
}

/// The odds of a situation.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Odds {
    /// How they were found.
    pub method: Method,
    /// Each output that was asked for. Situations with the same odds often share one `Arc`.
    pub outputs: Vec<Arc<Distribution>>,
    /// The condition under which they hold, if one was given.
    pub given: Option<Arc<Given>>,
    /// How each choice is made, if best play was asked for.
    pub policy: Option<Arc<Policy>>,
    /// Whether the work on them met a choice that nobody made, and so took its first option.
    pub is_undecided: bool,
}

impl PartialEq for Odds {
    fn eq(&self, other: &Self) -> bool {
        (self.method, &self.outputs, &self.given, &self.policy)
            == (other.method, &other.outputs, &other.given, &other.policy)
    }
}

impl Odds {
    /// One output's odds.
    pub fn output(&self, name: &str) -> Result<&Distribution> {
        Ok(&self.outputs[names::position("output", name, &self.outputs, |output| output.name())?])
    }

    pub(crate) fn worked_out(outputs: Vec<Arc<Distribution>>) -> Self {
        let unresolved = outputs.iter().map(|output| output.unresolved).fold(0.0, f64::max);
        let method = if unresolved > 0.0 { Method::Truncated { unresolved } } else { Method::Exact };
        Self { method, outputs, given: None, policy: None, is_undecided: false }
    }
}

/// One possible value of an output.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The value: a list, for outputs taken together.
    pub value: Value,
    /// Its chance. It is never 0, and 1 only for a certainty.
    pub p: f64,
    weight: Weight,
}

/// The odds of one output, or of several taken together.
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution {
    name: Name,
    outcomes: Vec<Outcome>,
    total: Weight,
    unresolved: f64,
}

impl Distribution {
    /// The odds of the outputs `named`, from a value for each of them and a weight, row by row.
    pub(crate) fn new<'a>(
        procedure: &Procedure,
        named: &[&Name],
        rows: impl Iterator<Item = (Value, &'a Weight)>,
        total: &Weight,
    ) -> Self {
        let options = |name: &&Name| {
            let field = procedure.output_fields().find(|field| field.name == **name);
            field.and_then(|field| field.kind.choices()).map_or(&[][..], |choices| &choices.options)
        };
        let options: Vec<&[Name]> = named.iter().map(options).collect();
        let rank = |at: usize, value: &Value| options[at].iter().position(|option| value.as_text() == Some(option));
        let mut rows: Vec<(Value, &Weight)> = rows.collect();
        rows.sort_by(|(a, _), (b, _)| match (a, b) {
            (Value::List(a), Value::List(b)) if named.len() > 1 => {
                let ranked = |(at, value)| (rank(at, value), value);
                a.iter().enumerate().map(ranked).cmp(b.iter().enumerate().map(ranked))
            }
            _ => (rank(0, a), a).cmp(&(rank(0, b), b)),
        });
        let outcomes: Vec<Outcome> = rows
            .chunk_by(|a, b| a.0 == b.0)
            .map(|equal| {
                let weight: Weight = equal.iter().map(|(_, weight)| *weight).sum();
                Outcome { value: equal[0].0.clone(), p: weight.over(total), weight }
            })
            .collect();
        let unresolved = (total - &outcomes.iter().map(|outcome| &outcome.weight).sum()).over(total);
        let name = match named {
            [one] => (*one).clone(),
            several => several.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(",").into(),
        };
        Self { name, outcomes, total: total.clone(), unresolved }
    }

    /// Answers a query from rows that hold a value for each of the procedure's declared outputs.
    pub(crate) fn answer(
        procedure: &Procedure,
        query: &Query,
        rows: &[(&[Value], &Weight)],
        total: &Weight,
    ) -> Result<Vec<Arc<Self>>> {
        let rows: Vec<_> = rows.iter().map(|(values, weight)| (named_outputs(procedure, values), *weight)).collect();
        let outputs: Vec<Name> = if procedure.spreads {
            let keys: BTreeSet<&Name> = rows.iter().flat_map(|(row, _)| row.iter().map(|(name, _)| name)).collect();
            keys.into_iter().cloned().collect()
        } else {
            procedure.output_fields().map(|field| field.name.clone()).collect()
        };
        let distribution = |group: Vec<usize>| {
            let named: Vec<&Name> = group.iter().map(|at| &outputs[*at]).collect();
            let rows = rows.iter().map(|(row, weight)| {
                let value =
                    |name: &&Name| row.iter().find(|it| it.0 == **name).map(|it| it.1.clone()).unwrap_or_default();
                (one_or_list(named.iter().map(value)), *weight)
            });
            Arc::new(Self::new(procedure, &named, rows, total))
        };
        Ok(query.resolve(&outputs)?.into_iter().map(distribution).collect())
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = (&Value, &Weight)> {
        self.outcomes.iter().map(|outcome| (&outcome.value, &outcome.weight))
    }

    pub(crate) fn total(&self) -> &Weight {
        &self.total
    }

    pub(crate) fn unresolved_weight(&self) -> Weight {
        &self.total - &self.weights().map(|(_, weight)| weight).sum()
    }

    /// The output's name, or `a,b` for outputs taken together.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each possible outcome: numbers from the lowest, and choices in their declared order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The exact chance of each outcome in turn. For sampled odds, its share of the trials.
    pub fn chances(&self) -> impl Iterator<Item = Chance> {
        let denominator = Denominator::new(&self.total);
        self.outcomes.iter().map(move |outcome| denominator.under(&outcome.weight))
    }

    /// The same as text. Many have one denominator, which may be long, and is written only once.
    pub fn fractions(&self) -> impl Iterator<Item = String> {
        let mut written = FxHashMap::default();
        self.chances().map(move |chance| chance.written(&mut written))
    }

    /// The exact chance of a value.
    pub fn chance_of(&self, value: &Value) -> Chance {
        let value = value.simplified();
        self.chance_that(|outcome| *outcome == value)
    }

    /// The exact chance of a value that passes a test.
    pub fn chance_that(&self, test: impl Fn(&Value) -> bool) -> Chance {
        let passing = self.outcomes.iter().filter(|outcome| test(&outcome.value));
        Denominator::new(&self.total).under(&passing.map(|outcome| &outcome.weight).sum())
    }

    /// For each outcome in turn, the chance of it or a later one.
    pub fn at_least(&self) -> Vec<f64> {
        let mut left = self.total.clone();
        let each = self.outcomes.iter().map(|outcome| {
            let chance = left.over(&self.total);
            left = &left - &outcome.weight;
            chance
        });
        each.collect()
    }

    /// The first outcome at which the chance of it or an earlier one reaches `percent`.
    pub fn percentile(&self, percent: u8) -> Option<&Value> {
        let (goal, hundred, mut so_far) = (&self.total * &u64::from(percent).into(), 100.into(), Weight::ZERO);
        let reached = self.outcomes.iter().find(|outcome| {
            so_far.add_product(&outcome.weight, &hundred);
            so_far >= goal
        });
        reached.or(self.outcomes.last()).map(|outcome| &outcome.value)
    }

    /// The mean, if every outcome is a number. It leaves out any unresolved chance.
    pub fn mean(&self) -> Option<f64> {
        let [mut above, mut below, mut resolved] = [Weight::ZERO; 3];
        let mut parts = 0.0;
        for outcome in &self.outcomes {
            let number = outcome.value.as_number()?;
            let side = if number.floor() < 0 { &mut below } else { &mut above };
            side.add_product(&outcome.weight, &number.floor().unsigned_abs().into());
            resolved += &outcome.weight;
            parts += number.part().to_f64() * outcome.p;
        }
        let whole = if above >= below { (&above - &below).over(&resolved) } else { -(&below - &above).over(&resolved) };
        Some(whole + parts / (1.0 - self.unresolved))
    }

    /// The standard deviation, if every outcome is a number.
    pub fn sd(&self) -> Option<f64> {
        let mean = self.mean()?;
        let square = |outcome: &Outcome| Some((outcome.value.as_number()?.to_f64() - mean).powi(2) * outcome.p);
        Some((self.outcomes.iter().map(square).sum::<Option<f64>>()? / (1.0 - self.unresolved)).sqrt())
    }
}

/// A single output's value as it is, or several as a list.
pub(crate) fn one_or_list(mut values: impl ExactSizeIterator<Item = Value>) -> Value {
    if values.len() == 1 { values.next().unwrap_or_default() } else { Value::List(values.collect()) }
}
