//! The odds of one situation, with those that it would have without its house rules.

mod bars;
mod chart;
mod csv;
pub(crate) mod histogram;
mod json;
mod rival;
pub(crate) mod summary;
pub(crate) mod terms;
pub(crate) mod text;
mod wide;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fault, Result};
use linstock_engine::{Distribution, Method, Odds, Query, Rulebook, Situation};

pub use csv::CsvWriter;
pub use json::JsonWriter;
pub use text::Detail;
pub use wide::WideCsv;

/// The odds of a situation, or the rule that forbids it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Forecast {
    /// The situation.
    pub situation: Situation,
    /// Its odds, or its refusal.
    pub odds: Result<Odds>,
    /// The same without the house rules, if there are any and they did not add all that was asked.
    pub baseline: Option<Result<Odds>>,
    /// Another subject, to be set beside it.
    rival: Option<Box<Forecast>>,
}

impl Forecast {
    /// Finds the odds with `find`, which may be exact or sampled, and again under the `baseline`
    /// rules if given. A refusal or an impossible condition on either side is part of the forecast; any other fault is an error.
    pub fn new(
        situation: Situation,
        query: &Query,
        baseline: Option<&Rulebook>,
        mut find: impl FnMut(&Situation, &Query) -> Result<Odds>,
    ) -> Result<Self> {
        let mut allowed = |situation: &Situation, query: &Query| match find(situation, query) {
            Err(fault) if !matches!(fault.fault(), Fault::Refused | Fault::Impossible) => Err(fault),
            odds => Ok(odds),
        };
        let odds = allowed(&situation, query)?;
        let baseline = baseline.filter(|_| situation.procedure().added_by.is_none());
        let baseline = match baseline.map(|book| situation.under(book)) {
            // A script may resolve a procedure that only a house rule adds.
            Some(Ok(before)) => match query.within(before.procedure()).map(|query| allowed(&before, &query)) {
                Some(Err(fault)) if fault.fault() == Fault::Invalid && before.procedure().spreads => None,
                odds => odds.transpose()?,
            },
            Some(Err(fault)) => Some(Err(Diagnostic::refused(fault.message()))),
            None => None,
        };
        Ok(Self { situation, odds, baseline, rival: None })
    }

    /// Each output with its baseline, the headline first. There are none if it is refused.
    pub(crate) fn outputs(&self) -> Vec<Compared<'_>> {
        let Ok(odds) = &self.odds else { return Vec::new() };
        let before = self.baseline.iter().flatten().next();
        let each = odds.outputs.iter().map(|after| Compared {
            after: Found { output: after, method: odds.method },
            before: before.and_then(|odds| Found::within(odds, after.name())),
        });
        let mut outputs: Vec<Compared<'_>> = each.collect();
        outputs.order_by_key(|it| !is_headline(&self.situation, it.after.output.name()));
        match &self.rival {
            Some(rival) => rival::paired(&outputs, &rival.outputs()),
            None => outputs,
        }
    }

    /// Sentences on any condition, and on how choices are made.
    pub(crate) fn terms(&self) -> Vec<String> {
        let own = self.odds.iter().flat_map(terms::sentences);
        let Some(rival) = &self.rival else { return own.collect() };
        let [first, second] = self.side_names();
        own.map(|it| format!("{first}: {it}"))
            .chain(rival.terms().into_iter().map(|it| format!("{second}: {it}")))
            .collect()
    }

    /// What an output means, where the procedure says.
    pub(crate) fn about(&self, output: &str) -> &str {
        let procedure = self.situation.procedure();
        let field = procedure.output_fields().find(|field| field.name == output && !procedure.spreads);
        field.map_or("", |field| &field.about)
    }

    /// Sentences on what was refused, and on odds that are not simply exact.
    pub(crate) fn notes(&self) -> Vec<String> {
        let refused = self.odds.as_ref().err().map(|rule| format!("Refused: {}", rule.message()));
        let before = self.baseline.iter().find_map(|odds| odds.as_ref().err());
        let before = before.map(|rule| format!("Without the house rules this is refused: {}", rule.message()));
        refused.into_iter().chain(before).chain(self.methods().find_map(caveat)).collect()
    }

    pub(crate) fn methods(&self) -> impl Iterator<Item = Method> {
        let rival = self.rival.iter().map(|rival| &rival.odds);
        std::iter::once(&self.odds).chain(&self.baseline).chain(rival).flatten().map(|odds| odds.method)
    }
}

/// One output's odds, and how they were found.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Found<'a> {
    pub(crate) output: &'a Distribution,
    pub(crate) method: Method,
}

impl<'a> Found<'a> {
    pub(crate) fn within(odds: &'a Odds, output: &str) -> Option<Self> {
        Some(Self { output: odds.outputs.iter().find(|it| it.name() == output)?, method: odds.method })
    }
}

/// One output without and with the house rules, or of one subject and of its rival.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Compared<'a> {
    pub(crate) before: Option<Found<'a>>,
    pub(crate) after: Found<'a>,
}

impl<'a> Compared<'a> {
    /// Its name, or both of them if two subjects call it differently.
    pub(crate) fn name(&self) -> String {
        let (before, after) = (self.before.map(|it| it.output.name()), self.after.output.name());
        before
            .filter(|before| *before != after)
            .map_or_else(|| after.to_owned(), |before| format!("{before} and {after}"))
    }

    /// Before if there is a before, and then after.
    pub(crate) fn sides(&self) -> Vec<Found<'a>> {
        self.before.into_iter().chain([self.after]).collect()
    }
}

pub(crate) fn is_headline(situation: &Situation, output: &str) -> bool {
    situation.procedure().headline_field().is_some_and(|field| field.name == output)
}

/// What a nought of this output is called.
pub(crate) fn nought(situation: &Situation, output: &str) -> &'static str {
    if is_headline(situation, output) || situation.procedure().spreads { "no effect" } else { "none" }
}

/// A sentence on how odds were found, unless they are simply exact.
pub(crate) fn caveat(method: Method) -> Option<String> {
    match method {
        Method::Truncated { unresolved } => {
            Some(format!("Truncated: the dice are open-ended, and a chance of {unresolved:.1e} was left unresolved."))
        }
        Method::Sampled { trials, seed } => Some(format!(
            "Sampled from {} {} with --seed {seed}. Intervals and ± are at 95% confidence.",
            crate::number::thousands(trials),
            if trials == 1 { "trial" } else { "trials" }
        )),
        _ => None,
    }
}
