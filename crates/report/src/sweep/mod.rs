//! Many situations as one table or chart.

pub(crate) mod axes;
mod chart;
mod table;

use linstock_core::ordering::InOrder;
use linstock_core::{Name, Result, Value};
use linstock_engine::{Method, Odds, Sweep};

use crate::odds::summary::Summary;
use crate::odds::{Forecast, Found, caveat, is_headline};
use crate::situation::{heading, measured};
use crate::{Grid, Text, style};

/// The most outcomes kept of an output that is not a number.
const MOST_OUTCOMES: usize = 12;

/// A sweep's table and chart. Rows are small and can be made on any thread, and the table can be
/// printed a page at a time.
#[derive(Debug)]
pub struct SweepReport<'a> {
    sweep: &'a Sweep,
    varied: Vec<&'a str>,
    headline_only: bool,
}

/// What a table or chart needs of one situation's odds.
#[derive(Debug, Clone)]
pub struct Row {
    /// The value of each varied input.
    inputs: Vec<String>,
    after: Side,
    before: Option<Side>,
    method: Method,
    /// What its odds hold for, if that is not every roll with each choice at its first option.
    terms: Option<String>,
}

/// Each output's digest, or the rule that forbids the situation.
type Side = Result<Vec<(Name, Digest)>, String>;

#[derive(Debug, Clone)]
enum Digest {
    Numbers(Summary),
    /// The likeliest outcomes in their own order, and whether that is all of them.
    Outcomes(Vec<(Value, f64)>, bool),
}

impl<'a> SweepReport<'a> {
    /// A report on every output that the forecasts hold, or only on the headline if there is one.
    pub fn new(sweep: &'a Sweep, headline_only: bool) -> Self {
        let varied = sweep.varied().map(|(field, _)| field.name.as_str()).collect();
        Self { sweep, varied, headline_only: headline_only && !sweep.base().procedure().spreads }
    }

    /// The row of one situation.
    pub fn row(&self, forecast: &Forecast) -> Row {
        let situation = &forecast.situation;
        let side = |odds: &Result<Odds>| -> Side {
            let odds = odds.as_ref().map_err(|rule| rule.message().to_owned())?;
            let shown = odds.outputs.iter().filter(|it| !self.headline_only || is_headline(situation, it.name()));
            Ok(shown.map(|output| (output.name().into(), Digest::of(Found { output, method: odds.method }))).collect())
        };
        let value = |name: &&str| situation.inputs().find(|(field, _)| field.name == *name);
        Row {
            inputs: self.varied.iter().filter_map(value).map(|(field, it)| measured(situation, field, it)).collect(),
            after: side(&forecast.odds),
            before: forecast.baseline.as_ref().map(side),
            method: roughest(forecast.methods()),
            terms: forecast.odds.iter().find_map(|odds| {
                let given = odds.given.iter().map(|given| format!("Given {}.", given.test));
                let aim = odds.policy.iter().map(|policy| format!("Each choice is made for {}.", policy.aim));
                given.chain(aim).reduce(|one, other| format!("{one} {other}"))
            }),
        }
    }

    /// What goes above the table: the procedure, and the inputs that do not vary.
    pub fn heading(&self, width: usize) -> Text {
        heading(self.sweep.base(), &self.varied, width)
    }

    /// The figures of some rows, for a page to lay out.
    pub fn figures(&self, rows: &[Row]) -> Grid {
        table::lay_out(self, rows, 0).1
    }

    /// Some rows as a table under its own headings, with a note if the odds are not simply exact.
    pub fn table(&self, rows: &[Row], width: usize) -> Text {
        let (above, grid) = table::lay_out(self, rows, width);
        let mut text = above.and(grid.text());
        notes(rows).into_iter().for_each(|note| text.paragraph(Text::styled(style::FAINT, note), 0, width));
        text
    }
}

/// Sentences on what some rows hold for, and on odds that are not simply exact.
fn notes(rows: &[Row]) -> Vec<String> {
    rows.iter()
        .find_map(|row| row.terms.clone())
        .into_iter()
        .chain(caveat(roughest(rows.iter().map(|row| row.method))))
        .collect()
}

/// The method that leaves most doubt.
fn roughest(methods: impl Iterator<Item = Method>) -> Method {
    methods.fold(Method::Exact, |worst, method| match (worst, method) {
        (Method::Truncated { unresolved: a }, Method::Truncated { unresolved: b }) if b > a => method,
        (Method::Exact, _) => method,
        _ => worst,
    })
}

impl Digest {
    fn of(found: Found<'_>) -> Self {
        Summary::of(found).map(Self::Numbers).unwrap_or_else(|| {
            let all = found.output.outcomes();
            let mut places: Vec<usize> = (0..all.len()).collect();
            places.order_by(|a, b| all[*b].p.total_cmp(&all[*a].p));
            places.truncate(MOST_OUTCOMES);
            places.order();
            Self::Outcomes(
                places.iter().map(|at| (all[*at].value.clone(), all[*at].p)).collect(),
                places.len() == all.len(),
            )
        })
    }

    fn numbers(&self) -> Option<&Summary> {
        match self {
            Self::Numbers(summary) => Some(summary),
            Self::Outcomes(..) => None,
        }
    }

    /// The chance of an outcome, if that is known.
    fn chance_of(&self, value: &Value) -> Option<f64> {
        let Self::Outcomes(outcomes, is_whole) = self else { return None };
        outcomes.iter().find(|(outcome, _)| outcome == value).map(|(_, p)| *p).or(is_whole.then_some(0.0))
    }
}

impl Row {
    /// An output's digest before the house rules, or after them.
    fn digest(&self, output: &str, is_baseline: bool) -> Option<&Digest> {
        let side = if is_baseline { self.before.as_ref()? } else { &self.after };
        side.as_ref().ok()?.iter().find(|(name, _)| name == output).map(|(_, digest)| digest)
    }

    fn digests(&self) -> impl Iterator<Item = &(Name, Digest)> {
        std::iter::once(&self.after).chain(&self.before).flatten().flatten()
    }
}

/// One output over many rows.
#[derive(Debug)]
struct Output<'a> {
    name: &'a Name,
    /// The outcomes that are not numbers: none for a number, and only `true` for a flag.
    outcomes: Vec<Value>,
    /// Whether it is a number in some situation. A script's may be a number in one and not another.
    has_numbers: bool,
    has_baseline: bool,
}

impl SweepReport<'_> {
    fn outputs<'r>(&self, rows: &'r [Row]) -> Vec<Output<'r>> {
        let mut outputs: Vec<Output<'r>> = Vec::new();
        for (name, digest) in rows.iter().flat_map(Row::digests) {
            let at = outputs.iter().position(|output| output.name == name).unwrap_or_else(|| {
                let has_baseline = rows.iter().any(|row| row.digest(name, true).is_some());
                outputs.push(Output { name, outcomes: Vec::new(), has_numbers: false, has_baseline });
                outputs.len() - 1
            });
            outputs[at].has_numbers |= digest.numbers().is_some();
            if let Digest::Outcomes(outcomes, _) = digest {
                let known = &mut outputs[at].outcomes;
                for (value, _) in outcomes {
                    if known.len() <= MOST_OUTCOMES && !known.contains(value) {
                        known.push(value.clone());
                    }
                }
            }
        }
        outputs.iter_mut().for_each(|output| self.put_in_order(output));
        outputs
    }

    fn put_in_order(&self, output: &mut Output<'_>) {
        let field = self.sweep.base().procedure().output_fields().find(|field| field.name == *output.name);
        let options = field.and_then(|field| field.kind.choices()).map_or(&[][..], |choices| &choices.options);
        let rank = |value: &Value| options.iter().position(|option| value.as_text() == Some(option));
        output.outcomes.order_by(|a, b| (rank(a), a).cmp(&(rank(b), b)));
        if !output.outcomes.is_empty() && output.outcomes.iter().all(|value| matches!(value, Value::Flag(_))) {
            output.outcomes = vec![true.into()];
        }
    }
}
