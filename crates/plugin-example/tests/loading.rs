//! Real shared libraries, through the real loader.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use linstock_catalogue::{Catalogue, bundled_house};
use linstock_engine::{Amendments, Query, Sampling, SeededDice};

/// Cargo builds this package's library beside its tests.
fn grand_empire() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}linstock_plugin_example{DLL_SUFFIX}"))
}

fn library(folder: &Path, name: &str, code: &str) -> PathBuf {
    let source = folder.join(format!("{name}.rs"));
    std::fs::write(&source, code).unwrap();
    let built = Command::new("rustc").args(["--crate-type=cdylib", "--out-dir"]).arg(folder).arg(source).status();
    assert!(built.unwrap().success());
    folder.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

#[test]
fn loaded_and_built_in_give_identical_rolls_explanations_and_odds() {
    let mut loaded = Catalogue::new();
    loaded.load(linstock_plugin::load(&grand_empire()).unwrap()).unwrap();
    let mut housed = Amendments::default();
    housed.houses =
        ["wet-powder", "carbines", "raw-troops", "low-luck"].map(|name| bundled_house(name).unwrap()).into();
    for amendments in [Amendments::default(), housed] {
        let books =
            [&Catalogue::new(), &loaded].map(|catalogue| catalogue.amended("grand-empire", &amendments).unwrap());
        assert_eq!(books[0].ruleset().tables, books[1].ruleset().tables);
        for (procedure, seed) in books[0].ruleset().procedures.iter().flat_map(|it| (0..3).map(move |seed| (it, seed)))
        {
            let [built_in, plugin] = books.each_ref().map(|book| {
                let situation = book.situation(&procedure.name).unwrap().shuffled(&mut SeededDice::new(seed));
                let sampled = situation.simulate(&Query::all(), Sampling::new(20, seed), |_| {});
                (situation.roll(&mut SeededDice::new(seed)), situation.odds(&Query::all()), sampled)
            });
            assert_eq!(built_in, plugin, "{} with seed {seed}", procedure.name);
        }
    }
}

#[test]
fn a_copied_choice_plays_as_its_original_in_a_plugin() {
    let book = linstock_engine::Rulebook::new(linstock_plugin::load(&grand_empire()).unwrap()).unwrap();
    linstock_testkit::copies_play_as_their_originals(&book);
}

#[test]
fn anything_but_a_plugin_of_this_version_gets_a_clear_error() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("notes.txt"), "not a library").unwrap();
    let version = |number| format!("#[no_mangle] pub extern \"C\" fn linstock_plugin_version() -> u32 {{ {number} }}");
    let mute = format!("{} #[no_mangle] pub extern \"C\" fn linstock_plugin_call() {{}}", version(1));
    let whole = std::fs::read(grand_empire()).unwrap();
    std::fs::write(folder.join("half-copied"), &whole[..whole.len() / 4]).unwrap();
    for (path, expected) in [
        (folder.join("missing"), "cannot open the plugin"),
        (folder.join("notes.txt"), "this is not a plugin"),
        (folder.join("half-copied"), "this is not a plugin"),
        (library(folder, "other", "#[no_mangle] pub extern \"C\" fn other() {}"), "not a linstock plugin"),
        (
            library(folder, "later", &version(99)),
            "speaks version 99 of the plugin interface, and this linstock speaks 1",
        ),
        (library(folder, "half", &version(1)), "not a linstock plugin"),
        (library(folder, "mute", &mute), "do not understand each other"),
    ] {
        let fault = linstock_plugin::load(&path).unwrap_err();
        assert!(fault.message().starts_with(path.to_str().unwrap()) && fault.message().contains(expected), "{fault}");
    }
}
