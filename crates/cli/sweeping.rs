//! What `odds`, `simulate` and `compare` share: inputs that vary, the form of the output, and
//! printing results as they come.

use std::path::{Path, PathBuf};

use linstock_core::Result;
use linstock_engine::{Calculator, Situation, Sweep, workers};
use linstock_report::Text;

use crate::failure::Outcome;
use crate::progress::Progress;
use crate::{files, output};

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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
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
        self.varied.iter().try_fold(Sweep::new(base), |sweep, typed| sweep.vary(typed))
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

    /// Does `work` for each situation, and prints the results in order as they come: the JSON or
    /// CSV that it gives, or a `table` of its rows. Returns all the rows if a chart needs them.
    pub(crate) fn stream<S: Default, R: Send>(
        &self,
        (sweep, progress): (&Sweep, &Progress),
        (heading, table): (Heading, impl Fn(&[R]) -> Text),
        work: impl Fn(&mut Calculator, &mut S, Situation) -> Result<(String, Option<R>)> + Sync,
    ) -> Outcome<Vec<R>> {
        let (mut above, mut data) = (heading.text, if self.form() == Form::Csv { heading.csv } else { String::new() });
        let (mut rows, mut printed) = (Vec::new(), 0);
        let mut print = |data: &mut String, rows: &mut Vec<R>| {
            let done = progress.aside(|| match self.form() {
                Form::Text if rows.len() > printed => {
                    above.line("");
                    output::text(&std::mem::take(&mut above).and(table(&rows[printed..])))
                }
                Form::Json | Form::Csv => output::raw(data),
                _ => Ok(()),
            });
            data.clear();
            rows.truncate(if self.svg.is_some() { usize::MAX } else { 0 });
            printed = rows.len();
            // Someone who stops reading the table still wants the chart.
            done.or_else(|failure| if self.svg.is_some() && failure.is_pipe_closed() { Ok(()) } else { Err(failure) })
        };
        sweep.run(self.threads(), work, |(more, row)| {
            data.push_str(&more);
            rows.extend(row);
            let is_full = data.len() >= BUFFER_BYTES || (!rows.is_empty() && rows.len() % PAGE == 0);
            if is_full { print(&mut data, &mut rows) } else { Ok(()) }
        })?;
        print(&mut data, &mut rows).map(|()| rows)
    }
}

/// What goes above the first result, in the forms that have anything there.
#[derive(Debug)]
pub(crate) struct Heading {
    pub(crate) text: Text,
    pub(crate) csv: String,
}
