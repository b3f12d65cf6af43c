//! Odds as CSV: a row for each outcome of each output of each situation.

use std::collections::BTreeMap;

use linstock_core::{Name, Value};
use linstock_engine::{Method, Sweep};

use super::histogram::{Histogram, merged};
use super::{Forecast, Found};
use crate::csv::{self, cell, number};
use crate::number::interval;

/// The columns of a sweep's CSV, or of one situation's.
#[derive(Debug, Clone)]
pub struct CsvWriter {
    varied: Vec<Name>,
    /// The columns of one side: after the house rules, or before them.
    figures: &'static [&'static str],
    has_baseline: bool,
}

impl Forecast {
    /// The whole CSV of one situation. Where there are two subjects, the first column says whose each row is.
    pub fn csv(&self) -> String {
        let is_sampled = self.methods().any(|method| matches!(method, Method::Sampled { .. }));
        let writer = CsvWriter::new(&Sweep::new(self.situation.clone()), is_sampled);
        let Some(rival) = &self.rival else { return writer.heading() + writer.rows(self).as_str() };
        let writer = CsvWriter { varied: vec!["subject".into()], has_baseline: false, ..writer };
        let each =
            self.side_names().into_iter().zip([self, rival]).map(|(name, side)| writer.rows_after(vec![name], side));
        [writer.heading()].into_iter().chain(each).collect()
    }
}

impl CsvWriter {
    /// The columns for exact odds, or for sampled ones, which have intervals in place of fractions.
    pub fn new(sweep: &Sweep, is_sampled: bool) -> Self {
        Self {
            varied: sweep.varied().map(|(field, _)| field.name.clone()).collect(),
            figures: if is_sampled {
                &["p", "p_low", "p_high", "at_least", "mean", "sd"]
            } else {
                &["p", "exact", "at_least", "mean", "sd", "unresolved"]
            },
            has_baseline: !sweep.base().book().houses().is_empty(),
        }
    }

    /// Says whether the forecasts have baselines, where that does not follow from their house rules.
    #[must_use]
    pub fn with_baseline(self, has_baseline: bool) -> Self {
        Self { has_baseline, ..self }
    }

    /// The row of headings.
    pub fn heading(&self) -> String {
        let side = |prefix| self.figures.iter().chain(&["refused"]).map(move |name| format!("{prefix}{name}"));
        let names = self.varied.iter().map(Name::as_str).chain(["output", "value"]).map(str::to_owned);
        csv::rows([names.chain(side("")).chain(side("baseline_").filter(|_| self.has_baseline)).collect()])
    }

    /// The rows of one situation. A refused one has a row that says why.
    pub fn rows(&self, forecast: &Forecast) -> String {
        self.rows_after(self.varied.iter().flat_map(|name| forecast.situation.get(name)).map(cell).collect(), forecast)
    }

    fn rows_after(&self, inputs: Vec<String>, forecast: &Forecast) -> String {
        let sides = [Some(&forecast.odds), forecast.baseline.as_ref()];
        let sides = &sides[..=usize::from(self.has_baseline)];
        let row = |output: &str, value: String, figures: Vec<Vec<String>>| {
            let mut row = [inputs.clone(), vec![output.to_owned(), value]].concat();
            for (mut figures, side) in figures.into_iter().zip(sides) {
                figures.resize(self.figures.len(), String::new());
                row.extend(figures);
                row.push(side.and_then(|odds| odds.as_ref().err()).map_or("", |rule| rule.message()).to_owned());
            }
            row
        };
        let Some(first) = sides.iter().flatten().find_map(|odds| odds.as_ref().ok()) else {
            return csv::rows([row("", String::new(), vec![Vec::new(); sides.len()])]);
        };
        csv::rows(first.outputs.iter().map(|output| output.name()).flat_map(|name| {
            let found: Vec<_> = sides.iter().map(|side| Found::within(side.as_ref()?.as_ref().ok()?, name)).collect();
            outcomes(&found).into_iter().map(move |(value, figures)| row(name, value, figures))
        }))
    }
}

/// Each outcome of either side, with the figures of each side that has odds.
fn outcomes(sides: &[Option<Found<'_>>]) -> Vec<(String, Vec<Vec<String>>)> {
    let outputs: Vec<_> = sides.iter().flatten().map(|side| side.output).collect();
    let bars = Histogram::new(&outputs, usize::MAX);
    let values: Vec<&Value> = merged(&outputs).into_iter().map(|(value, _)| value).collect();
    let mut rows: Vec<_> = values.iter().map(|value| (cell(value), vec![Vec::new(); sides.len()])).collect();
    let present = sides.iter().enumerate().filter_map(|(side, found)| Some((side, (*found)?)));
    for (column, (side, Found { output, method })) in present.enumerate() {
        let exact: BTreeMap<&Value, _> = output.outcomes().iter().map(|it| &it.value).zip(output.chances()).collect();
        let (mean, sd) = (number(output.mean()), number(output.sd()));
        for (at, (_, figures)) in rows.iter_mut().enumerate() {
            let p = bars.chances[column][at];
            let (at_least, mean, sd) =
                (number(bars.is_numeric.then(|| bars.at_least[column][at])), mean.clone(), sd.clone());
            let exact = || exact.get(values[at]).map_or_else(|| "0/1".to_owned(), ToString::to_string);
            figures[side] = match method {
                Method::Sampled { trials, .. } => {
                    let (low, high) = interval(p, trials);
                    vec![number(p), number(low), number(high), at_least, mean, sd]
                }
                Method::Truncated { unresolved } => vec![number(p), exact(), at_least, mean, sd, number(unresolved)],
                _ => vec![number(p), exact(), at_least, mean, sd],
            };
        }
    }
    rows
}
