//! Odds as CSV with one row for each situation, and a column for each outcome.

use std::collections::{BTreeMap, BTreeSet};

use linstock_core::{Diagnostic, Name, Result, Value};
use linstock_engine::{Distribution, Sweep};

use super::Forecast;
use crate::csv::{self, cell, number};
use crate::situation::spoken;

/// As many as a spreadsheet opens, and as many cells as are worth holding.
const MOST_COLUMNS: usize = 16_000;
const MOST_CELLS: usize = 5_000_000;

/// Gathers situations, since the columns are not known until all have been seen.
#[derive(Debug)]
pub struct WideCsv {
    varied: Vec<Name>,
    /// Each output, with `baseline_` before it if it is without the house rules, and every outcome that it has had.
    outputs: Vec<(String, BTreeSet<Value>)>,
    rows: Vec<WideRow>,
}

/// An output's mean and spread, and the chance of each outcome.
type Figures = ([Option<f64>; 2], BTreeMap<Value, f64>);

#[derive(Debug)]
struct WideRow {
    inputs: Vec<String>,
    /// By the place of each output.
    odds: BTreeMap<usize, Figures>,
    refused: String,
}

impl WideCsv {
    /// One with no rows yet.
    pub fn new(sweep: &Sweep) -> Self {
        Self {
            varied: sweep.varied().map(|(field, _)| field.name.clone()).collect(),
            outputs: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Adds the next situation.
    pub fn add(&mut self, forecast: &Forecast) -> Result<()> {
        let inputs = self.varied.iter().flat_map(|name| forecast.situation.get(name)).map(cell).collect();
        let refused = forecast.odds.as_ref().err().map(|rule| rule.message().to_owned()).unwrap_or_default();
        let mut row = WideRow { inputs, odds: BTreeMap::new(), refused };
        for (prefix, odds) in [("", Some(&forecast.odds)), ("baseline_", forecast.baseline.as_ref())] {
            for output in odds.into_iter().flatten().flat_map(|odds| &odds.outputs) {
                let chances = output.outcomes().iter().map(|outcome| (outcome.value.clone(), outcome.p)).collect();
                row.odds.insert(self.place(prefix, output), ([output.mean(), output.sd()], chances));
            }
        }
        self.rows.push(row);
        let columns: usize = self.outputs.iter().map(|(_, outcomes)| 2 + outcomes.len()).sum();
        if columns > MOST_COLUMNS || columns * self.rows.len() > MOST_CELLS {
            return Err(Diagnostic::new("a column for each outcome makes too large a spreadsheet")
                .hint("ask for fewer outputs, vary less, or have a row for each outcome"));
        }
        Ok(())
    }

    fn place(&mut self, prefix: &str, output: &Distribution) -> usize {
        let name = format!("{prefix}{}", output.name());
        let at = self.outputs.iter().position(|(known, _)| *known == name).unwrap_or(self.outputs.len());
        self.outputs.extend((at == self.outputs.len()).then(|| (name, BTreeSet::new())));
        self.outputs[at].1.extend(output.outcomes().iter().map(|outcome| outcome.value.clone()));
        at
    }

    /// The whole text.
    pub fn csv(&self) -> String {
        let has_figures = |outcomes: &BTreeSet<Value>| outcomes.iter().any(|it| it.as_number().is_some());
        let mut heading: Vec<String> = self.varied.iter().map(ToString::to_string).collect();
        for (name, outcomes) in &self.outputs {
            heading.extend(["mean", "sd"].iter().filter(|_| has_figures(outcomes)).map(|it| format!("{name}_{it}")));
            heading.extend(outcomes.iter().map(|outcome| format!("{name}: {}", spoken(outcome))));
        }
        heading.push("refused".to_owned());
        let rows = self.rows.iter().map(|WideRow { inputs, odds, refused }| {
            let mut cells = inputs.clone();
            for (at, (_, outcomes)) in self.outputs.iter().enumerate() {
                let own = odds.get(&at);
                cells.extend(
                    [0, 1]
                        .into_iter()
                        .filter(|_| has_figures(outcomes))
                        .map(|it| number(own.and_then(|own| own.0[it]))),
                );
                cells.extend(outcomes.iter().map(|it| number(own.map(|own| own.1.get(it).copied().unwrap_or(0.0)))));
            }
            cells.push(refused.clone());
            cells
        });
        csv::rows(std::iter::once(heading).chain(rows))
    }
}
