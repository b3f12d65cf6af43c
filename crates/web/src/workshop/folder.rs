//! What the user's things are for, and folders of them: new, checked, or packed from the rules in force.

use linstock_battle::Scenario;
use linstock_battle::layout::Editor;
use linstock_catalogue::folder::{Club, OwnRuleset};
use linstock_catalogue::{Catalogue, Checked, Template, battles};
use linstock_core::{Diagnostic, Result, Source, comparison, names};
use linstock_engine::Amendments;
use linstock_report::describe::ordinary;
use linstock_report::json::diagnostic;
use linstock_script::Sort;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::rules::{Folder, Own, Rules, script_in};
use crate::setup::Script;

/// What one of the user's things offers. One that cannot be read offers nothing.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Holding {
    /// The ids of the rulesets that it changes.
    amends: Vec<String>,
    ruleset: Option<HeldRuleset>,
    scenarios: Vec<HeldScenario>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HeldRuleset {
    id: String,
    title: String,
    credit: String,
    procedures: Vec<String>,
    /// Whether it can be compared with others.
    compares: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HeldScenario {
    /// The path of its file in the folder.
    path: String,
    title: String,
    about: String,
}

/// The catalogue with each of the user's rulesets that can be read, since their other things may be for those.
fn with_sound_rulesets(own: &[Own]) -> Catalogue {
    let mut catalogue = Catalogue::new();
    for own in own.iter().filter_map(Own::ruleset).flatten() {
        if !catalogue.ids().contains(&own.ruleset.id.as_str()) {
            // Its fault shows when its own folder is checked.
            let _ = catalogue.load(own.ruleset);
        }
    }
    catalogue
}

fn path_of(file: &Source, folder: &Folder) -> String {
    file.name().get(folder.name.len() + 1..).unwrap_or_default().to_owned()
}

pub(crate) fn holdings(own: &[Own]) -> Vec<Holding> {
    let catalogue = with_sound_rulesets(own);
    own.iter().map(|own| holding(own, &catalogue).unwrap_or_default()).collect()
}

fn holding(own: &Own, catalogue: &Catalogue) -> Result<Holding> {
    let (mut holding, mut amendments) = (Holding::default(), Amendments::default());
    let mut scenarios = own.amend(catalogue, &mut amendments)?;
    if amendments.houses.iter().all(|script| linstock_script::sort(script) == Ok(Sort::House)) {
        holding.amends = catalogue.amended_by(&amendments)?.iter().map(ToString::to_string).collect();
    }
    if let Some(OwnRuleset { ruleset, scenarios: own, .. }) = own.ruleset().transpose()? {
        scenarios = own;
        holding.ruleset = Some(HeldRuleset {
            id: ruleset.id.to_string(),
            procedures: ordinary(&ruleset).map(|procedure| procedure.name.to_string()).collect(),
            compares: ruleset.procedure_index(comparison::PROCEDURE).is_ok(),
            title: ruleset.title,
            credit: ruleset.credit,
        });
    }
    if let Own::Folder(folder) = own {
        let held = |file| {
            let Scenario { title, about, .. } = Scenario::read(file).ok()?;
            Some(HeldScenario { path: path_of(file, folder), title, about })
        };
        holding.scenarios = scenarios.iter().filter_map(held).collect();
    }
    Ok(holding)
}

/// What `linstock check` finds in a folder.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inspected {
    what: String,
    rolls: usize,
    expectations: usize,
    #[cfg_attr(test, ts(type = "Fault[]"))]
    warnings: Json,
    /// The paths of the files that are no part of its rules.
    unread: Vec<String>,
}

/// `own` has the user's rulesets, which a club may play.
pub(crate) fn check(folder: &Folder, own: &[Own]) -> Result<Inspected> {
    let (files, catalogue) = (folder.listing(), with_sound_rulesets(own));
    let mut read: Vec<Source> = script_in(&files).into_iter().cloned().collect();
    let note = |file: &Source| {
        read.push(file.clone());
        Ok(file.clone())
    };
    let Checked { what, rolls, expectations, .. } = match script_in(&files) {
        Some(script) => OwnRuleset::read(script.clone(), &files, note)?.check(&catalogue)?,
        None => Club::read(&folder.name, &files, note)?.check(&catalogue)?,
    };
    let unread = files.iter().filter(|(_, file)| !read.contains(file)).map(|(path, _)| path.clone()).collect();
    let warnings = read.iter().flat_map(Source::warnings).map(|warning| diagnostic(&warning)).collect();
    Ok(Inspected { what, rolls, expectations, warnings, unread })
}

/// What files are made from.
#[derive(Debug, Deserialize)]
#[serde(tag = "from", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Origin {
    /// What `linstock new script` writes.
    NewRuleset { name: String },
    /// What `linstock new house-rule` writes.
    NewHouseRule { name: String },
    /// A scenario to build on.
    NewScenario { ruleset: String, rules: Rules },
    /// The files of a club's folder that plays a ruleset as these rules do.
    InForce { ruleset: String, rules: Rules },
}

pub(crate) fn files(origin: &Origin) -> Result<Vec<Script>> {
    let files = match origin {
        Origin::NewRuleset { name } => {
            let template = Template::named(name)?;
            if Catalogue::new().ids().contains(&template.id().as_str()) {
                let fault = Diagnostic::new(format!("there is a ruleset called `{}` already", template.id()));
                return Err(fault.hint("give yours another name"));
            }
            template.ruleset()
        }
        Origin::NewHouseRule { name } => {
            let template = Template::named(name)?;
            vec![(format!("{}.house.rhai", template.id()), template.house_rule())]
        }
        Origin::NewScenario { ruleset, rules } => {
            let book = rules.read()?.book(ruleset)?;
            vec![("new-scenario.yaml".to_owned(), Editor::blank(battles::game_for(&book), &book)?)]
        }
        Origin::InForce { ruleset, rules } => {
            let rules = rules.read()?;
            rules.book(ruleset)?;
            packed(&rules.catalogue.narrowed(&rules.catalogue.rulebook(ruleset)?, &rules.amendments)?)?
        }
    };
    Ok(files.into_iter().map(|(name, text)| Script { name, text }).collect())
}

fn packed(Amendments { readings, tables, houses, .. }: &Amendments) -> Result<Vec<(String, String)>> {
    let names: Vec<String> =
        houses.iter().map(|it| format!("{}.house.rhai", plain(&linstock_script::name(it)))).collect();
    // A folder's house rules apply in order of name, so any other order needs a numbered folder for each.
    let (is_in_order, width) = (names.is_sorted_by(|a, b| a < b), names.len().to_string().len());
    let path = |(at, name)| if is_in_order { name } else { format!("{:0width$}/{name}", at + 1) };
    let mut files: Vec<_> =
        names.into_iter().enumerate().map(path).zip(houses.iter().map(|it| it.text().to_owned())).collect();
    for table in tables {
        let (ruleset, name) = linstock_core::Table::replaced_by(table)?;
        let path = format!("tables/{}{}.yaml", ruleset.map(|id| plain(&id) + "-").unwrap_or_default(), plain(&name));
        files.retain(|(replaced, _)| *replaced != path);
        files.push((path, table.text().to_owned()));
    }
    let lines: String = readings.iter().map(|(ruling, reading)| format!("{ruling}: {reading}\n")).collect();
    files.extend((!lines.is_empty()).then(|| ("rulings.yaml".to_owned(), lines)));
    Ok(files)
}

/// A name that any system allows a file.
fn plain(name: &str) -> String {
    names::kebab(&name.replace(|letter: char| !letter.is_alphanumeric(), "-")).to_string()
}
