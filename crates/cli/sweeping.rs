//! What `odds`, `simulate` and `compare` share: inputs that vary, the form of the output, and
//! printing results as they come.

use std::path::{Path, PathBuf};

use linstock_core::{Diagnostic, Result, whole};
use linstock_engine::{Situation, Sweep, workers};
use linstock_report::{Text, json};

use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::{files, numbers, output, warnings};

/// The most situations under one set of headings. Columns are sized a page at a time, so that a
/// long sweep is printed as it goes.
const PAGE: usize = 10_000;
/// How much JSON or CSV is gathered before it is written.
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub(crate) struct SweepArgs {
    /// Sweep an input: NAME for its usual values, NAME=1..12, NAME=0..3:0.5 or NAME=a,b. Repeat it to
    /// sweep several; the last varies fastest
    #[arg(long = "vary", value_name = "NAME[=VALUES]")]
    varied: Vec<String>,
    /// Print JSON, a line for each situation
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw a chart as well; with `-` for FILE, print only the chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How many threads to use, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::threads)]
    threads: Option<u16>,
}

/// What goes to standard output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    Json,
    Csv,
    /// Only the chart.
    Chart,
}

impl SweepArgs {
    pub(crate) fn sweep(&self, base: Situation) -> Result<Sweep> {
        self.chart().map_or(Ok(()), files::check_destination)?;
        let sweep = self.varied.iter().try_fold(Sweep::new(base), |sweep, typed| sweep.vary(typed))?;
        let pairs = self.varied.iter().filter_map(|typed| typed.split_once('=')?.1.split_once(','));
        for (start, group) in pairs.filter(|(start, group)| start.len() == 1 && whole::goes_on(start, group)) {
            output::aside(format!(
                "note: {start},{group} is two values here; for one, leave out the thousands separator"
            ));
        }
        Ok(sweep)
    }

    pub(crate) fn is_sweep(&self) -> bool {
        !self.varied.is_empty()
    }

    pub(crate) fn form(&self) -> Form {
        match self.chart() {
            Some(path) if files::is_standard_output(path) => Form::Chart,
            _ if self.json => Form::Json,
            _ if self.csv => Form::Csv,
            _ => Form::Text,
        }
    }

    pub(crate) fn chart(&self) -> Option<&Path> {
        self.svg.as_deref()
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(workers::available, usize::from)
    }

    /// Whether anything will be made of rows: a table, or a chart.
    pub(crate) fn wants_rows(&self) -> bool {
        self.form() == Form::Text || self.svg.is_some()
    }
}

/// Prints a sweep's results in order as they come: its JSON or CSV, or a table of its rows.
pub(crate) struct Printer<'a, Row> {
    options: &'a SweepArgs,
    progress: &'a Progress,
    table: &'a dyn Fn(&[Row]) -> Text,
    /// What goes above the next page of the table.
    above: Text,
    data: String,
    /// The warnings found before the sweep, which go on every line of JSON.
    warnings: Vec<Diagnostic>,
    /// The latest line of JSON. The last one also has the warnings found in play, in whatever order.
    latest: String,
    /// The rows not yet printed and, if a chart needs them, those that have been.
    rows: Vec<Row>,
    printed: usize,
    has_begun: bool,
}

impl<'a, Row> Printer<'a, Row> {
    pub(crate) fn new(options: &'a SweepArgs, progress: &'a Progress, table: &'a dyn Fn(&[Row]) -> Text) -> Self {
        let (above, data, warnings, latest) = (Text::new(), String::new(), warnings::all(), String::new());
        Self { options, progress, table, above, data, warnings, latest, rows: Vec::new(), printed: 0, has_begun: false }
    }

    /// Sets what goes above the table, and the first line of CSV.
    pub(crate) fn headed(self, above: Text, csv: String) -> Self {
        Self { above, data: if self.options.form() == Form::Csv { csv } else { String::new() }, ..self }
    }

    /// Takes one situation's JSON or CSV, and its row.
    pub(crate) fn add(&mut self, (mut data, row): (String, Option<Row>)) -> Outcome {
        if self.options.form() == Form::Json {
            data = json::with_warnings(std::mem::replace(&mut self.latest, data), &self.warnings);
        }
        self.data.push_str(&data);
        self.rows.extend(row);
        if self.data.len() >= BUFFER_BYTES || self.rows.len() - self.printed >= PAGE { self.print() } else { Ok(()) }
    }

    /// Prints what is left, and returns all the rows if a chart needs them.
    pub(crate) fn finish(mut self) -> Outcome<Vec<Row>> {
        self.data.push_str(&warnings::onto(std::mem::take(&mut self.latest)));
        self.print().map(|()| self.rows)
    }

    fn print(&mut self) -> Outcome {
        let outcome = self.progress.aside(|| match (self.options.form(), &self.rows[self.printed..]) {
            (Form::Text, page @ [_, ..]) => {
                self.above.line("");
                output::text(&std::mem::take(&mut self.above).and((self.table)(page)))
            }
            (Form::Csv, _) if !self.has_begun => {
                output::csv(&self.data, self.data.len() >= BUFFER_BYTES && was_given_accents())
            }
            (Form::Json | Form::Csv, _) => output::raw(&self.data),
            _ => Ok(()),
        });
        self.data.clear();
        self.has_begun = true;
        if self.options.chart().is_none() {
            self.rows.clear();
        }
        self.printed = self.rows.len();
        match outcome {
            // Someone who stops reading the table still wants the chart.
            Err(Failure::PipeClosed) if self.options.chart().is_some() => Ok(()),
            outcome => outcome,
        }
    }
}

/// Whether the user's words or files have a letter beyond ASCII, which could come out in any row.
fn was_given_accents() -> bool {
    std::env::args_os().any(|word| !word.is_ascii()) || warnings::any_text(|file| !file.text().is_ascii())
}
