//! The user's own rulesets and house rules, kept in their data folder.

use std::path::PathBuf;

use crate::files;

/// `$LINSTOCK_HOME`, or `linstock` in the platform's folder for data.
pub(crate) fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("LINSTOCK_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("linstock")))
}

fn entries(part: &str) -> impl Iterator<Item = PathBuf> {
    folder().map(|home| files::entries(&home.join(part))).unwrap_or_default().into_iter()
}

/// The folder of each ruleset. Plugins are trusted code, so none is ever picked up from here.
pub(crate) fn rulesets() -> Vec<PathBuf> {
    entries("rulesets").filter(|path| path.is_dir()).collect()
}

/// The folder of each club's house rules.
pub(crate) fn clubs() -> Vec<PathBuf> {
    entries("house-rules").filter(|path| path.is_dir()).collect()
}

/// The name and file of each house rule: `mud.rhai` and `mud.house.rhai` are both `mud`.
pub(crate) fn house_rules() -> Vec<(String, PathBuf)> {
    let name = |path: &PathBuf| files::file_name(path).split('.').next().unwrap_or_default().to_owned();
    let scripts = entries("house-rules").filter(|path| files::has_extension(path, &["rhai"]));
    scripts.map(|path| (name(&path), path)).collect()
}
