//! `linstock check`: validates files without playing them.

use std::path::{Path, PathBuf};

use linstock_battle::Save;
use linstock_catalogue::folder::RULESET_SCRIPT;
use linstock_catalogue::{Checked, battles};
use linstock_core::{Diagnostic, Result, Source, Table, yaml};
use linstock_report::{Text, json, style};
use linstock_script::Sort;
use serde_json::json;

use crate::failure::{self, Outcome};
use crate::progress::Progress;
use crate::rules::{self, RuleArgs, Rules};
use crate::{files, output, subject, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// House rules, dice scripts, tables, scenarios, saves, or the folders of rulesets and clubs. A plugin goes after --load
    #[arg(value_name = "FILE", required_unless_present = "loads")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let mut rules = args.rules.read_for_many_rolls()?;
    let named = args.files.iter().map(|path| (path.display().to_string(), Some(path)));
    let loaded = rules.catalogue.ids().into_iter().filter(|id| args.files.is_empty() && rules.catalogue.is_loaded(id));
    let subjects: Vec<(String, Option<&PathBuf>)> = named.chain(loaded.map(|id| (id.to_owned(), None))).collect();
    // A house rule or scenario may be for a ruleset in the data folder.
    rules.load_home_or_warn();
    let mut failed = 0;
    for (name, path) in &subjects {
        let checked = {
            let _progress = Progress::spinner("checking");
            match path {
                Some(path) => file(&mut rules, path),
                None => loaded_ruleset(&rules, name),
            }
        };
        let warnings = warnings::show();
        let passed = checked.is_ok() && (warnings.is_empty() || !args.strict);
        failed += usize::from(!passed);
        if args.json {
            output::raw(&json_line(name, &checked, passed, &warnings))
        } else {
            say(name, &checked, &warnings)
        }?;
    }
    match (failed, subjects.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Diagnostic::new(format!("{} did not pass", subjects[0].0)).into()),
        (failed, all) => Err(Diagnostic::new(format!("{failed} of {all} files did not pass")).into()),
    }
}

fn loaded_ruleset(rules: &Rules, id: &str) -> Result<Checked> {
    rules.catalogue.check_ruleset(rules.catalogue.rulebook(id)?.ruleset().clone(), rules.files_of(id).first())
}

fn ruleset_at(rules: &Rules, path: &Path) -> Result<Checked> {
    rules::own_ruleset(path)?.check(&rules.catalogue)
}

fn file(rules: &mut Rules, path: &Path) -> Result<Checked> {
    if linstock_import::is_spreadsheet(&files::file_name(path)) {
        let table = rules.table(path)?;
        return rules.catalogue.check_table(&table);
    } else if let Some(typed) = path.to_str().filter(|typed| !path.exists() && !subject::is_name(typed)) {
        let (_, source) = linstock_script::line(typed)?;
        warnings::watch(&source);
        return rules.catalogue.check_script(&source, &rules.amendments);
    }
    if path.is_dir() {
        return if rules::is_ruleset(path) {
            ruleset_at(rules, path)
        } else {
            rules::club(path)?.check(&rules.catalogue)
        };
    }
    if files::has_extension(path, &["so", "dylib", "dll"]) {
        let fault = Diagnostic::new("checking a plugin runs its code, so it must be named with --load");
        return Err(fault.hint(format!("if you trust it: linstock check --load {}", path.display())));
    }
    let source = files::read_up_to(path, Save::MOST_BYTES)?;
    if Save::is_one(&source) {
        let battle = rules.catalogue.resume_battle(Save::read(&source)?)?;
        return Ok(Checked::new(format!("saved battle of {}", battle.scenario().title)));
    }
    source.check_size()?;
    warnings::watch(&source);
    if files::has_extension(path, &["yaml", "yml"]) {
        return table_or_scenario(rules, path, &source);
    }
    match linstock_script::sort(&source)? {
        Sort::Ruleset => ruleset_at(rules, path),
        _ => rules.catalogue.check_script(&source, &rules.amendments),
    }
}

fn table_or_scenario(rules: &Rules, path: &Path, source: &Source) -> Result<Checked> {
    if battles::is_scenario(source) {
        let scenario = rules.catalogue.check_scenario(source, &rules.amendments)?;
        return Ok(Checked::new(format!("scenario for {}", scenario.ruleset)));
    }
    yaml::parse(source)?;
    if files::file_name(path).eq_ignore_ascii_case("roster.yaml") && rules::is_ruleset(files::folder_of(path)) {
        return ruleset_at(rules, files::folder_of(path));
    }
    // A script ruleset's own table declares its shape, and replaces nothing.
    if files::folder_of(path).join("..").join(RULESET_SCRIPT).is_file() {
        return Ok(Checked::new(format!("table {}", Table::parse(source)?.name)));
    }
    rules.catalogue.check_table(source)
}

fn json_line(name: &str, checked: &Result<Checked>, passed: bool, warnings: &[Diagnostic]) -> String {
    let mut line = match checked {
        Ok(Checked { what, rolls, expectations, .. }) => {
            json!({"file": name, "ok": passed, "what": what, "rolls": rolls, "expectations": expectations})
        }
        Err(fault) => json!({"file": name, "ok": false, "error": json::diagnostic(fault)}),
    };
    line["warnings"] = json::warnings(warnings);
    json::line(&line)
}

fn say(name: &str, checked: &Result<Checked>, warnings: &[Diagnostic]) -> Outcome {
    let Ok(Checked { what, rolls, expectations, .. }) = checked.as_ref().inspect_err(|fault| failure::show(fault))
    else {
        return Ok(());
    };
    let counts = [
        (*rolls, "trial roll", "trial rolls"),
        (*expectations, "expect line holds", "expect lines hold"),
        (warnings.len(), "warning", "warnings"),
    ];
    let counted =
        |(count, one, many): (usize, &str, &str)| format!("; {count} {}", if count == 1 { one } else { many });
    let done: String = counts.into_iter().filter(|(count, ..)| *count > 0).map(counted).collect();
    let verdict = if warnings.is_empty() { Text::styled(style::DICE, "ok") } else { Text::from("look") };
    let mut text = Text::new();
    text.line(verdict.and(format!("  {name}: {what}{done}")));
    output::text(&text)
}
