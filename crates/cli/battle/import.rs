//! `linstock battle import`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use linstock_catalogue::battles;
use linstock_core::{Diagnostic, Result, names};
use linstock_import::{File, Options, limits};
use serde_json::json;

use crate::failure::Outcome;
use crate::files::{self, KeepArgs};
use crate::rules::RuleArgs;
use crate::{numbers, output, warnings};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Orders of battle, as CSV, TSV, xlsx, xls or ods
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The ruleset to write the scenario for
    #[arg(long)]
    ruleset: String,
    #[command(flatten)]
    keep: KeepArgs,
    /// Say what a column holds, like "Head Count=men", or pass it over with "Type=ignore"
    #[arg(long = "column", value_name = "HEADING=FIELD")]
    columns: Vec<String>,
    /// Say what a cell means, like "A=guards", or what its row is: side, brigade, unit or ignore
    #[arg(long = "value", value_name = "TEXT=WORD")]
    values: Vec<String>,
    /// The men that a base stands for; strengths are rounded to the nearest, and to at least 1
    #[arg(long, value_name = "N", value_parser = numbers::men)]
    men_per_base: Option<NonZeroU32>,
    /// The men that a figure stands for
    #[arg(long, value_name = "N", value_parser = numbers::men)]
    men_per_figure: Option<NonZeroU32>,
    /// Choose a side where there are more than two, or put it first
    #[arg(long = "side", value_name = "NAME")]
    sides: Vec<String>,
    /// Number the units that have one name in one brigade
    #[arg(long)]
    number_repeats: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Outcome {
    let (options, book) = (args.options()?, args.rules.read()?.book(&args.ruleset)?);
    let read = |path: &PathBuf| Ok((path.display().to_string(), files::bytes_up_to(path, limits::FILE_BYTES)?));
    let contents: Vec<_> = args.files.iter().map(read).collect::<Result<_>>()?;
    let files: Vec<File<'_>> = contents.iter().map(|(name, bytes)| File::new(name, bytes)).collect();
    let import = linstock_import::import(&files, battles::game_for(&book), &book, &options)?;
    import.warnings.iter().for_each(|warning| warnings::watch(&warning.as_warning()));

    let is_printed = args.keep.is_printed();
    if let Some(scenario) = import.scenario.as_deref().filter(|_| !(json && is_printed)) {
        args.keep.deliver(scenario)?;
    }
    let account = import.text(output::width());
    match json {
        true => output::json(&json!(import))?,
        // Standard output is for the scenario, unless that has a file.
        false if is_printed || !import.faults.is_empty() => output::raw_aside(account.coloured()),
        false => output::text(&account)?,
    }
    Ok(import.outcome().map(drop)?)
}

impl Args {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.columns = pairs(&self.columns, "--column", "Head Count=men")?;
        options.values = pairs(&self.values, "--value", "A=guards")?;
        (options.men_per_base, options.men_per_figure) = (self.men_per_base, self.men_per_figure);
        (options.sides, options.number_repeats) = (self.sides.clone(), self.number_repeats);
        Ok(options)
    }
}

fn pairs(typed: &[String], option: &str, example: &str) -> Result<Vec<(String, String)>> {
    let pair = |typed: &String| {
        let (theirs, ours) = typed.rsplit_once('=').ok_or_else(|| {
            Diagnostic::new(format!("{option} `{}` does not say what it means", names::shorten(typed)))
                .hint(format!("write it like {option} \"{example}\""))
        })?;
        Ok((theirs.to_owned(), ours.to_owned()))
    };
    typed.iter().map(pair).collect()
}
