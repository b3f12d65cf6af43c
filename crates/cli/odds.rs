//! `linstock odds` and `linstock simulate`: the same questions, answered exactly or by sampling.

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Calculator, Odds, Query, Rulebook, Sampling, Situation, Sweep, limits};
use linstock_report::describe::headline;
use linstock_report::number::thousands;
use linstock_report::odds::{CsvWriter, Detail, Forecast, JsonWriter, WideCsv};
use linstock_report::sweep::{Row, SweepReport};

use crate::dice::fresh_seed;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::subject::SubjectArgs;
use crate::sweeping::{Form, Printer, SweepArgs};
use crate::{files, numbers, output, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Report only this output, or a test such as "kills>=3"; repeat it for several
    #[arg(long, value_name = "OUTPUT")]
    of: Vec<String>,
    /// Report outputs together, as the chance of each combination
    #[arg(long, value_name = "A,B")]
    joint: Vec<String>,
    /// List every outcome, however many there are
    #[arg(long)]
    all: bool,
    /// Set another subject beside this one, in quotes: "d12", "grand-empire musketry bases=6", or only "bases=6"
    #[arg(long, value_name = "SUBJECT", conflicts_with = "varied", allow_hyphen_values = true)]
    against: Option<String>,
    #[command(flatten)]
    terms: TermsArgs,
    /// With --csv, give one row for each situation and a column for each outcome
    #[arg(long, requires = "csv", conflicts_with = "against")]
    wide: bool,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Which rolls count, and how choices are made.
#[derive(Debug, clap::Args)]
pub(crate) struct TermsArgs {
    /// Count only the rolls of which this is true, in quotes: "hits>=1"
    #[arg(long, value_name = "TEST")]
    given: Vec<String>,
    /// Make each choice for the highest mean of this output, or the highest chance of this test
    #[arg(long, value_name = "OUTPUT")]
    best: Option<String>,
    /// The same for the lowest
    #[arg(long, value_name = "OUTPUT", conflicts_with = "best")]
    worst: Option<String>,
}

impl TermsArgs {
    /// A query for every output, on these terms.
    pub(crate) fn query(&self) -> Query {
        let query = self.given.iter().fold(Query::all(), |query, test| query.given(test));
        let query = self.best.iter().fold(query, |query, output| query.best(output));
        self.worst.iter().fold(query, |query, output| query.worst(output))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct SimulateArgs {
    /// How many times to roll each situation
    #[arg(long, value_name = "N", default_value = "100000", value_parser = numbers::trials, allow_negative_numbers = true)]
    trials: u64,
    /// Roll the dice of this seed, which are the same on every computer
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::any)]
    seed: Option<u64>,
    #[command(flatten)]
    question: Args,
}

pub(crate) fn exact(args: Args) -> Outcome {
    Question::read(&args, None)?.answer()
}

pub(crate) fn simulate(args: SimulateArgs) -> Outcome {
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    // A sweep shares out its situations, and a lone situation its trials.
    let sweep = &args.question.sweep;
    let sampling = Sampling::new(args.trials, seed).on_threads(if sweep.is_sweep() { 1 } else { sweep.threads() });
    let question = Question::read(&args.question, Some(sampling))?;
    if args.trials.saturating_mul(question.sweep.count() as u64) > limits::TRIALS {
        let fault = format!("a simulation takes at most {} trials over its whole sweep", thousands(limits::TRIALS));
        return Err(Diagnostic::new(fault).hint("lower --trials, or vary less").into());
    }
    if args.seed.is_none() && sweep.form() == Form::Csv {
        output::aside(format!("seed {seed}"));
    }
    question.answer()
}

struct Question<'a> {
    args: &'a Args,
    sweep: Sweep,
    query: Query,
    baseline: Option<Rulebook>,
    rival: Option<Situation>,
    sampling: Option<Sampling>,
}

impl<'a> Question<'a> {
    fn read(args: &'a Args, sampling: Option<Sampling>) -> Result<Self> {
        let mut rules = if sampling.is_some() { args.rules.read_for_many_rolls() } else { args.rules.read() }?;
        let (situation, baseline) = args.subject.with_baseline(&mut rules)?;
        let rival = args.against.as_ref().map(|typed| args.subject.rival(typed, &mut rules)).transpose()?;
        let baseline = baseline.filter(|_| rival.is_none());
        let mut query = args.of.iter().flat_map(|names| names.split(',')).fold(args.terms.query(), Query::of);
        query = args.joint.iter().fold(query, |query, names| query.joint(names.split(',')));
        // A sweep's table and chart show only the headline, so nothing else need be worked out.
        if query.is_all() && args.sweep.is_sweep() && !matches!(args.sweep.form(), Form::Json | Form::Csv) {
            query = headline(situation.procedure()).into_iter().fold(query, Query::of);
        }
        Ok(Self { args, sweep: args.sweep.sweep(situation)?, query, baseline, rival, sampling })
    }

    fn answer(&self) -> Outcome {
        match self.args.sweep.form() {
            Form::Csv if self.args.wide => self.wide(),
            _ if self.args.sweep.is_sweep() => self.many(),
            _ => self.one(),
        }
    }

    fn progress(&self) -> Progress {
        let (situations, sides) =
            (self.sweep.count() as u64, 1 + u64::from(self.baseline.is_some() || self.rival.is_some()));
        match self.sampling {
            Some(sampling) => Progress::bar("rolling", situations * sides * sampling.trials),
            None if situations == 1 => Progress::spinner("working out the odds"),
            None => Progress::bar("working out the odds", situations * sides),
        }
    }

    fn forecast(&self, calculator: &mut Calculator, situation: Situation, progress: &Progress) -> Result<Forecast> {
        let mut find = |situation: &Situation, query: &Query| -> Result<Odds> {
            let Some(sampling) = self.sampling else {
                progress.advance(1);
                return calculator.odds(situation, query);
            };
            situation.simulate(query, sampling, |trials| progress.advance(trials))
        };
        let forecast = Forecast::new(situation, &self.query, self.baseline.as_ref(), &mut find)?;
        match &self.rival {
            Some(rival) => forecast.against(rival.clone(), &self.query, find),
            None => Ok(forecast),
        }
    }

    fn one(&self) -> Outcome {
        let forecast = self.forecast(&mut Calculator::new(), self.sweep.base().clone(), &self.progress())?;
        forecast.odds.as_ref().map_err(Diagnostic::clone)?;
        if let Some(path) = self.args.sweep.chart() {
            files::publish(path, &forecast.svg(self.query.is_all()))?;
        }
        let detail = if self.args.all { Detail::Everything } else { Detail::Readable };
        match self.args.sweep.form() {
            Form::Text => output::text(&forecast.text(detail, output::width())),
            Form::Json => output::raw(&warnings::onto(forecast.json())),
            Form::Csv => output::csv(&forecast.csv(), false),
            Form::Chart => Ok(()),
        }
    }

    fn wide(&self) -> Outcome {
        let (options, report) = (&self.args.sweep, SweepReport::new(&self.sweep, self.query.is_all()));
        options.chart().map_or(Ok(()), |_| report.check_chart())?;
        let (mut wide, mut rows, progress) = (WideCsv::new(&self.sweep), Vec::new(), self.progress());
        let work =
            |calculator: &mut Calculator, (): &mut (), situation| self.forecast(calculator, situation, &progress);
        self.sweep.run(options.threads(), work, |forecast| {
            rows.extend(options.chart().map(|_| report.row(&forecast)));
            wide.add(&forecast)
        })?;
        drop(progress);
        output::csv(&wide.csv(), false)?;
        options.chart().map_or(Ok(()), |path| files::publish(path, &report.svg(&rows)?))
    }

    fn many(&self) -> Outcome {
        let (options, width) = (&self.args.sweep, output::width());
        let report = SweepReport::new(&self.sweep, self.query.is_all());
        options.chart().map_or(Ok(()), |_| report.check_chart())?;
        let (csv, progress) = (CsvWriter::new(&self.sweep, self.sampling.is_some()), self.progress());
        let (form, wants_rows) = (options.form(), options.wants_rows());
        let work = |calculator: &mut Calculator, json: &mut JsonWriter, situation| {
            let forecast = self.forecast(calculator, situation, &progress)?;
            let data = match form {
                Form::Json => json.line(&forecast),
                Form::Csv => csv.rows(&forecast),
                _ => String::new(),
            };
            Ok((data, wants_rows.then(|| report.row(&forecast))))
        };
        let table = |rows: &[Row]| report.table(rows, width);
        let mut printer = Printer::new(options, &progress, &table).headed(report.heading(width), csv.heading());
        self.sweep.run(options.threads(), work, |result| printer.add(result))?;
        let rows = printer.finish()?;
        drop(progress);
        options.chart().map_or(Ok(()), |path| files::publish(path, &report.svg(&rows)?))
    }
}
