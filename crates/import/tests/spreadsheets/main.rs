//! Orders of battle as people lay them out and as spreadsheets save them, each with what it must be read as.

mod faults;
mod games;
mod layouts;
mod saved;

use linstock_battle::Battle;
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use linstock_import::{File, Import, Options};

/// Options written as `column Class=grade; base 150`.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for option in words.split("; ").filter(|option| !option.is_empty()) {
        let (name, rest) = option.split_once(' ').unwrap_or((option, ""));
        let pair = || rest.split_once('=').map(|(theirs, ours)| (theirs.to_owned(), ours.to_owned())).unwrap();
        match name {
            "column" => options.columns.push(pair()),
            "value" => options.values.push(pair()),
            "base" => options.men_per_base = rest.parse().ok(),
            "figure" => options.men_per_figure = rest.parse().ok(),
            "side" => options.sides.push(rest.to_owned()),
            "repeats" => options.number_repeats = true,
            other => panic!("no option {other}"),
        }
    }
    options
}

fn import(ruleset: &str, files: &[(&str, &[u8])], words: &str) -> Import {
    let book = Catalogue::default().rulebook(ruleset).unwrap();
    let files: Vec<File<'_>> = files.iter().map(|(name, bytes)| File::new(name, bytes)).collect();
    linstock_import::import(&files, battles::game_for(&book), &book, &options(words)).unwrap()
}

/// One text, for Grand Empire.
fn text(text: &str, words: &str) -> Import {
    import("grand-empire", &[("army.csv", text.as_bytes())], words)
}

#[track_caller]
fn battle(import: &Import) -> Battle {
    let scenario = import.outcome().unwrap_or_else(|faults| panic!("{faults}"));
    Catalogue::default().new_battle(&Source::new("imported.yaml", scenario), Default::default(), 1).unwrap()
}

/// These keys of each unit in the battle that an import opens as: `French/Right/1st Line/6, …`.
#[track_caller]
fn units(import: &Import, keys: &[&str]) -> String {
    let word = |value: &serde_json::Value| match value {
        serde_json::Value::Null => "-".to_owned(),
        value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    };
    let line = |unit: &serde_json::Value| keys.iter().map(|key| word(&unit[key])).collect::<Vec<_>>().join("/");
    battle(import).units().iter().map(line).collect::<Vec<_>>().join(", ")
}

/// Each unit's side, brigade, name and bases, from an import that has no warning.
#[track_caller]
fn army(import: &Import) -> String {
    assert_eq!(import.warnings, []);
    units(import, &["side", "brigade", "name", "bases"])
}
