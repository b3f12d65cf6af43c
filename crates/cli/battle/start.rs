//! `linstock battle new`, and finding a scenario and its rules.

use std::path::{Path, PathBuf};

use linstock_battle::{Save, Scenario, Terms, view};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::{Diagnostic, Result, Source};
use linstock_report::{Text, style};

use super::save_file::SaveFile;
use crate::dice::fresh_seed;
use crate::failure::Outcome;
use crate::rules::{self, RuleArgs, Rules};
use crate::{files, numbers, output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A name from `linstock list`, or a YAML file
    scenario: String,
    /// The file to keep the battle in; it must not exist yet
    file: PathBuf,
    /// The seed of the dice that you do not throw yourself
    #[arg(long, value_name = "N", value_parser = numbers::any)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Outcome {
    let Setting { catalogue, scenario, terms } = Setting::find(&args.scenario, args.rules.read()?)?;
    let battle = catalogue.new_battle(&scenario, terms, args.seed.map_or_else(fresh_seed, Ok)?)?;
    let ruleset = &battle.book().ruleset().id;
    if catalogue.is_loaded(ruleset) && battle.terms().ruleset.is_empty() {
        let fault =
            Diagnostic::new(format!("a save carries its rules, and cannot carry the native plugin `{ruleset}`"));
        return Err(fault.hint("a ruleset written in Rhai can be saved, and either sort can be forecast").into());
    }
    linstock_catalogue::warn_of_unset_inputs(&battle)?;
    SaveFile::create(&args.file, &battle)?;
    if json {
        return output::json(&view::json::position(&battle));
    }
    let mut text = view::text::position(&battle, output::width());
    text.gap();
    for line in [&battle.scenario().about, &battle.scenario().credit].into_iter().filter(|line| !line.is_empty()) {
        text.paragraph(Text::styled(style::FAINT, line), 0, output::width());
    }
    let next = format!("Saved with seed {}. Next: linstock battle play {}", battle.seed(), args.file.display());
    text.line(Text::styled(style::FAINT, next));
    output::text(&text)
}

/// All that is needed to start a battle.
#[derive(Debug)]
pub(super) struct Setting {
    pub(super) catalogue: Catalogue,
    pub(super) scenario: Source,
    pub(super) terms: Terms,
}

impl Setting {
    pub(super) fn find(typed: &str, mut rules: Rules) -> Result<Self> {
        let scenario = scenario(typed, &mut rules)?;
        // A ruleset that cannot be found is reported when the battle is opened, with its line.
        let id = rules.find(&Scenario::read(&scenario)?.ruleset).unwrap_or_default();
        let mut terms = Terms::from(rules.amendments.clone());
        terms.ruleset = rules.files_of(&id);
        Ok(Self { catalogue: rules.catalogue, scenario, terms })
    }
}

/// A name comes before a file, since a save may well be named after its scenario.
fn scenario(typed: &str, rules: &mut Rules) -> Result<Source> {
    let bundled = battles::bundled_scenario(typed);
    let own = rules.scenario(typed, bundled.is_err() && !rules::is_path(typed));
    let source = match own.map_or(bundled, Ok) {
        Err(_) if rules::is_path(typed) || Path::new(typed).is_file() => files::read(Path::new(typed))?,
        named => named?,
    };
    if Save::is_one(&source) {
        let fault = Diagnostic::new(format!("{typed} is a saved battle, not a scenario"));
        return Err(fault.hint("give a name from `linstock list`, or a YAML file"));
    }
    Ok(source)
}
