//! Sweeps and comparisons: a chart to fit the screen, its figures, and the files that the command line would write.

use linstock_core::{Diagnostic, Fault, Result};
use linstock_engine::{Calculator, Odds, Query, Situation, Sweep};
use linstock_report::Grid;
use linstock_report::compare::Comparison;
use linstock_report::describe::headline;
use linstock_report::odds::{CsvWriter, Forecast, WideCsv};
use linstock_report::sweep::SweepReport;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::rules::Rules;
use crate::setup::{Laid, Setup};
use crate::{form, odds};

/// The most situations in one sweep. Each is a row of figures on the screen.
const MOST_SITUATIONS: usize = 500;

/// A chart and its figures.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Charted {
    /// As SVG, at the width that was asked for.
    drawn: String,
    figures: Tabulated,
    /// What `--svg` writes.
    svg: String,
    /// What `--csv` prints.
    csv: String,
    /// The same with `--wide`, if it is a sweep of odds.
    wide: Option<String>,
}

/// Rows of headings, and then rows of cells, each with any words that run on after them.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tabulated {
    head: Vec<Vec<String>>,
    body: Vec<(Vec<String>, String)>,
}

impl From<Grid> for Tabulated {
    fn from(grid: Grid) -> Self {
        Self { head: grid.head().collect(), body: grid.body().collect() }
    }
}

/// One situation, or a sweep of them, under several rulesets.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Compared {
    charted: Charted,
    /// A heading, and how far the figures move with the scales.
    spans: Option<(&'static str, Tabulated)>,
    /// What luck means.
    luck: &'static str,
    /// Each ruleset's title, and the label and the text of each thing that it assumes.
    assumptions: Vec<(String, Vec<(String, String)>)>,
}

/// Rulesets, each under rules of its own, and the inputs that they share.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contest {
    sides: Vec<(String, Rules)>,
    inputs: Vec<(String, String)>,
}

fn varied(base: Situation, vary: &[String]) -> Result<Sweep> {
    let sweep = vary.iter().try_fold(Sweep::new(base), |sweep, typed| sweep.vary(typed))?;
    if sweep.count() > MOST_SITUATIONS {
        let fault = format!("that is {} situations, and the page shows {MOST_SITUATIONS} at most", sweep.count());
        return Err(Diagnostic::new(fault).hint("take larger steps, or fewer values"));
    }
    Ok(sweep)
}

/// Each of `vary` is what `--vary` takes. With no output named in `of`, it is of the headline.
pub(crate) fn sweep(setup: &Setup, vary: &[String], of: Option<&str>, pixels: u16) -> Result<Charted> {
    let Laid { situation, baseline, .. } = setup.lay()?.complete()?;
    let procedure = situation.procedure();
    let query = of.or(headline(procedure)).into_iter().fold(setup.terms.on_every_output(), Query::of);
    let sweep = varied(situation, vary)?;
    let report = SweepReport::new(&sweep, query.is_all());
    report.check_chart()?;
    let work = |is_sampled: bool, find: &mut dyn FnMut(&Situation, &Query) -> Result<Odds>| {
        let writer = CsvWriter::new(&sweep, is_sampled).with_baseline(baseline.is_some());
        let (mut csv, mut rows, mut wide) = (writer.heading(), Vec::new(), Some(WideCsv::new(&sweep)));
        for at in 0..sweep.count() {
            let forecast = Forecast::new(sweep.situation(at)?, &query, baseline.as_ref(), &mut *find)?;
            csv += &writer.rows(&forecast);
            wide = wide.and_then(|mut wide| wide.add(&forecast).is_ok().then_some(wide));
            rows.push(report.row(&forecast));
        }
        let (drawn, svg) = (report.svg_within(&rows, pixels)?, report.svg(&rows)?);
        Ok::<_, Diagnostic>(Charted {
            drawn,
            figures: report.figures(&rows).into(),
            svg,
            csv,
            wide: wide.map(|wide| wide.csv()),
        })
    };
    let mut calculator = Calculator::new();
    match work(false, &mut |situation, query| calculator.odds(situation, query)) {
        // A spreadsheet has one set of columns, so if any situation is sampled they all are.
        Err(fault) if fault.fault() == Fault::TooBig && !query.has_aim() => {
            linstock_script::set_budget(crate::BUDGET);
            work(true, &mut odds::sample)
        }
        charted => charted,
    }
}

impl Contest {
    fn lay(&self) -> Result<(Comparison, Laid)> {
        let side = |(id, rules): &(String, Rules)| {
            let rules = rules.read()?;
            Ok((rules.book(id)?, rules.baseline(id)?))
        };
        let comparison = Comparison::new(self.sides.iter().map(side).collect::<Result<_>>()?)?;
        let laid = Laid::new(comparison.situation()).with_inputs(&self.inputs);
        Ok((comparison, laid))
    }

    pub(crate) fn form(&self) -> Result<Json> {
        Ok(form::of(self.lay()?.1))
    }

    pub(crate) fn compare(&self, vary: &[String], pixels: u16) -> Result<Compared> {
        let (comparison, laid) = self.lay()?;
        let sweep = varied(laid.complete()?.situation, vary)?;
        comparison.check_chart(&sweep)?;
        let mut calculator = Calculator::new();
        let each = (0..sweep.count()).map(|at| comparison.judge(&mut calculator, sweep.situation(at)?));
        let rows = each.collect::<Result<Vec<_>>>()?;
        let (figures, spans) = comparison.figures(&sweep, &rows);
        let charted = Charted {
            drawn: comparison.svg_within(&sweep, &rows, pixels)?,
            figures: figures.into(),
            svg: comparison.svg(&sweep, &rows)?,
            csv: rows.iter().fold(comparison.csv_heading(), |csv, row| csv + comparison.csv_rows(row).as_str()),
            wide: None,
        };
        let assumed = comparison
            .assumed()
            .map(|(title, all)| (title.to_owned(), all.map(|(label, text)| (label.to_string(), text)).collect()));
        let spans = spans.map(|spans| (Comparison::SPANS, spans.into()));
        Ok(Compared { charted, spans, luck: Comparison::LUCK, assumptions: assumed.collect() })
    }
}
