//! `linstock describe`, `sheet` and `table`: a ruleset as it stands, with nothing rolled.

use std::path::PathBuf;

use linstock_report::escape::clean_lines;
use linstock_report::sheet::Sheet;
use linstock_report::{Text, describe, json, style, table_csv};

use crate::failure::Outcome;
use crate::files::KeepArgs;
use crate::rules::RuleArgs;
use crate::{files, output, subject, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct DescribeArgs {
    /// A ruleset from `linstock list`, a Rhai script, or dice such as 4d6kh3
    #[arg(value_name = "RULESET|SCRIPT")]
    ruleset: String,
    /// One of its procedures, to describe in full
    procedure: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn describe(args: DescribeArgs) -> Outcome {
    let book = subject::book(&args.ruleset, &mut args.rules.read()?)?;
    let script = book.ruleset().procedures.iter().find(|it| it.spreads && book.ruleset().procedures.len() == 1);
    let procedure = args.procedure.as_deref().or(script.map(|script| script.name.as_str()));
    match (procedure.map(|name| book.situation(name)).transpose()?, args.json) {
        (Some(situation), true) => output::json(&describe::procedure_json(&situation)),
        (Some(situation), false) => output::text(&describe::procedure_text(&situation, output::width())),
        (None, true) => output::json(&describe::ruleset_json(&book)),
        (None, false) => output::text(&describe::ruleset_text(&book, output::width())),
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct SheetArgs {
    /// A ruleset from `linstock list`
    ruleset: String,
    /// Write a page that prints on A4; with `-` for FILE, print it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long, conflicts_with = "html")]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn sheet(args: SheetArgs) -> Outcome {
    let mut rules = args.rules.read()?;
    let book = rules.book(&args.ruleset)?;
    let sheet = Sheet::new(&book, linstock_catalogue::abouts(&book, &rules.amendments));
    match &args.html {
        Some(path) => {
            files::check_destination(path)?;
            files::publish(path, &sheet.html())
        }
        None if args.json => output::json(&sheet.json()),
        None => output::text(&sheet.text(output::width())),
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("output", |output| output.requires("name")))]
pub(crate) struct TableArgs {
    /// A ruleset from `linstock list`
    ruleset: String,
    /// The table; without it, they are listed
    name: Option<String>,
    /// Print the cells in force as JSON
    #[arg(long)]
    json: bool,
    /// Print the cells in force as CSV, for a spreadsheet; --table reads it back
    #[arg(long, requires = "name", conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn table(args: TableArgs) -> Outcome {
    let book = args.rules.read()?.book(&args.ruleset)?;
    let ruleset = book.ruleset();
    let named = args.name.map(|name| ruleset.table_index(&name)).transpose()?.map(|at| &ruleset.tables[at]);
    match named {
        Some(table) if args.json => args.keep.deliver(&warnings::onto(json::line(&describe::table_json(table)))),
        Some(table) if args.csv => args.keep.deliver(&output::marked(&table_csv(&ruleset.id, table), false)),
        Some(table) => args.keep.deliver(&clean_lines(table.source.text())),
        None if args.json => ruleset.tables.iter().try_for_each(|table| output::json(&describe::table_json(table))),
        None => {
            let mut text = describe::tables_text(ruleset.tables.iter(), output::width());
            let next = format!(
                "Save one with `linstock table {} NAME -o mine.yaml`, and play it with `--table mine.yaml`.",
                ruleset.id
            );
            text.gap();
            text.paragraph(Text::styled(style::FAINT, next), 0, output::width());
            output::text(&text)
        }
    }
}
