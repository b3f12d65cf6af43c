//! The book and the README say what the program really does.
//!
//! `book/src/maintainers/book.md` tells how pages are written for these tests.
//! With `REWRITE_BOOK=1` they bring outputs, charts and generated text up to date.

mod generated;
mod page;
mod reader;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::Sandbox;

const PARTS: [&str; 4] = ["players", "hobbyists", "rulesets", "maintainers"];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn book(path: &str) -> PathBuf {
    repository("book/src").join(path)
}

/// A file's text, with Unix line ends however it was checked out.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

fn rewriting() -> bool {
    std::env::var_os("REWRITE_BOOK").is_some_and(|value| value == "1")
}

/// Says what is wrong if a file does not hold this text, unless it is to be rewritten.
fn keep_current(path: &Path, text: &str) -> Option<String> {
    if path.exists() && read(path) == text {
        return None;
    }
    if rewriting() {
        fs::write(path, text).unwrap();
        return None;
    }
    Some(format!("{} is out of date", path.display()))
}

fn report(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    let remedy = "If the program is right, run `REWRITE_BOOK=1 cargo test --test book` and read the changes.";
    assert!(faults.is_empty(), "\n{}\n\n{remedy}", faults.join("\n\n"));
}

/// What a folder holds, in order of name.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = entries.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

/// The Markdown files in a folder of the book, as paths from `book/src`.
fn pages(folder: &str) -> Vec<String> {
    names(&book(folder)).iter().filter(|name| name.ends_with(".md")).map(|name| format!("{folder}/{name}")).collect()
}

fn follow(part: &str) {
    report(pages(part).iter().flat_map(|page| reader::follow(&book(page))));
}

#[test]
fn the_readme_and_the_introduction_are_true() {
    report([repository("README.md"), book("introduction.md")].iter().flat_map(|page| reader::follow(page)));
}

#[test]
fn the_players_pages_are_true() {
    follow("players");
}

#[test]
fn the_hobbyists_pages_are_true() {
    follow("hobbyists");
}

#[test]
fn the_ruleset_pages_are_true() {
    follow("rulesets");
}

#[test]
fn the_maintainers_pages_are_true() {
    follow("maintainers");
}

#[test]
fn generated_text_is_current_and_shown() {
    let generated = generated::all();
    let text: String = PARTS.into_iter().flat_map(pages).map(|page| read(&book(&page))).collect();
    report(generated.iter().filter_map(|(path, text)| keep_current(&book(path), text)));
    for path in pages("generated") {
        assert!(generated.contains_key(&path), "nothing generates {path}");
        assert!(text.contains(&format!("{{{{#include ../{path}}}}}")), "no page includes {path}");
    }
}

#[test]
fn the_contents_list_just_the_pages_that_are_tested() {
    let summary = read(&book("SUMMARY.md"));
    let mut listed: Vec<&str> = page::links(&summary).collect();
    let mut tested: Vec<String> = PARTS.into_iter().flat_map(pages).chain(["introduction.md".into()]).collect();
    listed.sort_unstable();
    tested.sort_unstable();
    assert_eq!(listed, tested);
}

#[test]
fn the_cookbook_has_every_bundled_house_rule() {
    let cookbook = read(&book("hobbyists/cookbook.md"));
    let included = cookbook.split("{{#include ../../../scripts/").skip(1).filter_map(|rest| rest.split_once("}}"));
    let mut shown: Vec<&str> = included.map(|(name, _)| name).collect();
    let mut bundled = names(&repository("scripts"));
    shown.sort_unstable();
    bundled.retain(|name| name.ends_with(".rhai"));
    assert_eq!(shown, bundled);
}

#[test]
fn a_page_that_is_wrong_is_caught() {
    let faults = |text: &str| {
        let here = Sandbox::new();
        here.write("page.md", text);
        reader::follow(&here.path("page.md")).len()
    };
    let roll = "Save this as `a.rhai`:\n\n```rhai\nd(6)\n```\n\n```console\n$ linstock roll a.rhai --dice";
    assert_eq!(faults(&format!("{roll} 4\n…\nresult  4\n```\n")), 0);
    assert_eq!(faults(&format!("{roll} 7\n…\n```\n")), 1);
    assert_eq!(faults("```console,error\n$ linstock --version\n…\n```\n"), 1);
    assert_eq!(faults("```rhai\n//! expect mean result: 3\nd(6)\n```\n"), 1);
    assert_eq!(faults(&format!("{roll} 5\n…\nresult  4\n```\n")), usize::from(!rewriting()));
}
