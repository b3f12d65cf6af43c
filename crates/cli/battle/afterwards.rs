//! `linstock battle report` and `linstock battle scenario`.

use std::fs;
use std::path::{Path, PathBuf};

use linstock_battle::Save;
use linstock_catalogue::battles;
use linstock_core::{Diagnostic, Result, Source};
use serde_json::json;

use super::save_file::SaveFile;
use crate::failure::Outcome;
use crate::{files, output, rules, warnings};

#[derive(Debug, clap::Args)]
pub(super) struct ReportArgs {
    /// The saved battle, finished or not
    file: PathBuf,
    /// Write one page that needs no other file, or with `-` print it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write Markdown, with its maps in text, or with `-` print it
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Draw the Markdown's maps and chart as SVG files, in this folder beside it
    #[arg(long, value_name = "FOLDER", requires = "markdown")]
    pictures: Option<String>,
}

pub(super) fn report(ReportArgs { file, html, markdown, pictures }: &ReportArgs, json: bool) -> Outcome {
    let account = SaveFile::open(file)?.battle().account()?;
    let destinations = || html.iter().chain(markdown);
    if html.is_some() && html == markdown {
        return Err(Diagnostic::new("--html and --markdown have the same file").hint("give each its own").into());
    }
    if json && destinations().any(|path| files::is_standard_output(path)) {
        return Err(Diagnostic::new("the report and its JSON cannot both be printed").hint("name a file").into());
    }
    destinations().try_for_each(|path| check_destination(path))?;
    if let Some(path) = html {
        files::publish(path, &account.html())?;
    }
    match (markdown, pictures) {
        (Some(path), Some(folder)) => {
            let (text, pictures) = account.markdown_with_pictures(folder);
            write_pictures(&path.parent().unwrap_or(Path::new("")).join(folder), &pictures)?;
            files::publish(path, &text)?;
        }
        (Some(path), None) => files::publish(path, &account.markdown())?,
        (None, _) if html.is_none() && !json => output::raw(&account.markdown())?,
        (None, _) => {}
    }
    if json { output::json(&json!(account)) } else { Ok(()) }
}

fn write_pictures(folder: &Path, pictures: &[(String, String)]) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
    pictures.iter().try_for_each(|(name, _)| check_destination(&folder.join(name)))?;
    pictures.iter().try_for_each(|(name, svg)| files::write(&folder.join(name), svg))?;
    output::aside(format!(
        "wrote {} in {}",
        linstock_battle::view::counted(pictures.len(), "picture"),
        folder.display()
    ));
    Ok(())
}

/// A name comes before a file, since a save may well be named after its scenario.
pub(super) fn scenario(typed: &str) -> Result<Source> {
    match battles::bundled_scenario(typed) {
        Err(_) if rules::is_path(typed) || Path::new(typed).is_file() => {
            let save = SaveFile::open(Path::new(typed))?;
            save.battle().survivors(battles::game_for(save.battle().book())).inspect(warnings::watch)
        }
        bundled => bundled,
    }
}

/// Checks that a picture or a page will land on no save, script or table.
pub(super) fn check_destination(path: &Path) -> Result<()> {
    files::check_destination(path)?;
    if is_save(path) {
        let fault = Diagnostic::new(format!("this would overwrite the saved battle {}", path.display()));
        return Err(fault.hint("name the file to write straight after the option"));
    }
    Ok(())
}

pub(super) fn is_save(path: &Path) -> bool {
    path.is_file() && files::read_up_to(path, Save::MOST_BYTES).is_ok_and(|text| Save::is_one(&text))
}
