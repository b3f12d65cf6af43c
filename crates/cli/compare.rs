//! `linstock compare`.

use linstock_core::{Diagnostic, Name, Result};
use linstock_engine::{Calculator, Rulebook};
use linstock_report::compare::{Comparison, Verdicts};
use linstock_report::{Text, json};

use crate::failure::Outcome;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::sweeping::{Form, Printer, SweepArgs};
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The situation: men=720, quality=elite|line|militia, range=75 (yards), cover=none|light|heavy, and
    /// formation and target_formation=line|column|square|skirmish
    #[arg(value_name = "NAME=VALUE")]
    words: Vec<String>,
    /// Compare only these rulesets
    #[arg(long, value_name = "RULESET,…", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (comparison, options, width) = (comparison(&args)?, &args.sweep, output::width());
    let sweep = options.sweep(comparison.situation().with_words(&args.words)?)?;
    options.chart().map_or(Ok(()), |_| comparison.check_chart(&sweep))?;
    let progress = Progress::bar("comparing", sweep.count() as u64);
    let work = |calculator: &mut Calculator, (): &mut (), situation| {
        let verdicts = comparison.judge(calculator, situation)?;
        progress.advance(1);
        let data = match options.form() {
            Form::Json => json::line(&comparison.json(&verdicts)),
            Form::Csv => comparison.csv_rows(&verdicts),
            _ => String::new(),
        };
        Ok((data, options.wants_rows().then_some(verdicts)))
    };
    let table = |rows: &[Verdicts]| comparison.table(&sweep, rows, width);
    let mut printer =
        Printer::new(options, &progress, &table).headed(comparison.heading(&sweep, width), comparison.csv_heading());
    sweep.run(options.threads(), work, |result| printer.add(result))?;
    let rows = printer.finish()?;
    drop(progress);
    if let Some(path) = options.chart() {
        files::publish(path, &comparison.svg(&sweep, &rows)?)?;
    }
    if options.form() != Form::Text {
        return Ok(());
    }
    let mut below = Text::new();
    below.line("");
    output::text(&below.and(comparison.assumptions(width)))
}

fn comparison(args: &Args) -> Result<Comparison> {
    let mut rules = args.rules.read_for_many_rolls()?;
    let ids: Vec<Name> = if args.only.is_empty() {
        rules.load_home_or_warn();
        rules.catalogue.ids().into_iter().map(Name::from).collect()
    } else {
        args.only.iter().map(|typed| rules.find(typed)).collect::<Result<_>>()?
    };
    let (catalogue, amendments) = (&rules.catalogue, &rules.amendments);
    catalogue.check_amendments(amendments)?;
    let sides = ids.iter().map(|id| {
        let book = catalogue.amended_where_it_applies(id, amendments)?;
        let without = amendments.baseline().filter(|_| !book.houses().is_empty());
        let baseline = without.map(|without| catalogue.amended_where_it_applies(id, &without)).transpose()?;
        Ok((book, baseline))
    });
    let sides: Vec<(Rulebook, _)> = sides.collect::<Result<_>>()?;
    let is_unused =
        |house: &Name| !args.only.is_empty() && sides.iter().all(|(book, _)| !book.houses().contains(house));
    match amendments.houses.iter().map(|house| Name::from(linstock_script::name(house))).find(is_unused) {
        Some(house) => Err(Diagnostic::new(format!("the house rule `{house}` changes none of these rulesets"))
            .hint("add its ruleset to --only")),
        None => Comparison::new(sides),
    }
}
