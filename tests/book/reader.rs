//! Follows a page as a reader would: in order, in an empty folder.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::page::{self, Block};
use crate::support::Sandbox;
use crate::{keep_current, read, rewriting};

struct Reader<'a> {
    page: &'a Path,
    here: Sandbox,
    faults: Vec<String>,
}

/// Does all that a page says, and returns what proved untrue.
pub(crate) fn follow(page: &Path) -> Vec<String> {
    let text = read(page);
    let (blocks, end) = page::blocks(&text);
    let mut reader = Reader { page, here: Sandbox::new(), faults: Vec::new() };
    let current = blocks.iter().map(|block| format!("{}```{}\n{}```", block.prose, block.info, reader.block(block)));
    let current = current.collect::<String>() + end;
    if rewriting() {
        keep_current(page, &current);
    }
    for chart in page::links(&text).filter(|link| link.ends_with(".svg")) {
        match fs::read_to_string(reader.here.path(chart)) {
            Ok(drawn) => reader.faults.extend(keep_current(&page.with_file_name(chart), &drawn)),
            Err(_) => reader.fault(format!("no command draws {chart}")),
        }
    }
    reader.faults
}

impl Reader<'_> {
    fn fault(&mut self, fault: String) {
        self.faults.push(format!("{}: {fault}", self.page.display()));
    }

    /// A fault that rewriting the page puts right.
    fn stale(&mut self, fault: String) {
        if !rewriting() {
            self.fault(fault);
        }
    }

    /// Acts on a block, and returns its text as it should be.
    fn block(&mut self, block: &Block<'_>) -> String {
        if let Some(name) = block.introduced("<!-- shows ", " -->") {
            // The book names a plugin's file as Linux does.
            let file = self.here.read(&name).replace("\r\n", "\n");
            let file = file.replace(&format!("release/{DLL_PREFIX}"), "release/lib").replace(DLL_SUFFIX, ".so");
            if file != block.text {
                self.stale(format!("{name} now holds:\n{file}"));
            }
            return file;
        }
        match block.language() {
            "console" => return self.console(block),
            "rhai" | "yaml" | "csv" => self.file(block),
            _ => {}
        }
        block.text.to_owned()
    }

    /// Saves a script or a YAML file, and checks it if it is whole.
    fn file(&mut self, block: &Block<'_>) {
        let included = block.text.strip_prefix("{{#include ").and_then(|rest| rest.strip_suffix("}}\n"));
        let text = included.map_or_else(|| block.text.to_owned(), |path| read(&self.page.with_file_name(path)));
        let (name, text) = match (block.introduced("ave this as `", "`"), block.introduced("to the end of `", "`")) {
            (Some(name), _) => (name, text),
            (None, Some(name)) => (name.clone(), self.here.read(&name) + &text),
            (None, None) => (format!("example.{}", block.language()), text),
        };
        self.here.write(&name, &text);
        if !block.is("fragment") {
            let (status, printed) = self.run(&format!("check --strict {name}"), "");
            if status != Some(0) {
                self.fault(format!("this does not pass `linstock check`:\n{text}\n{printed}"));
            }
        }
    }

    fn console(&mut self, block: &Block<'_>) -> String {
        let (commands, mut current) = (page::commands(block.text), String::new());
        for (at, (command, shown)) in commands.iter().enumerate() {
            let line = command.strip_prefix("linstock ").or(command.strip_prefix("cargo run --release -- "));
            let line = line.unwrap_or_else(|| panic!("{}: `{command}` is not linstock", self.page.display()));
            let (status, printed) = self.run(line, &answers(shown));
            let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
            let expected = if block.is("error") && at + 1 == commands.len() { 2 } else { 0 };
            let mut kept = shown;
            if status != Some(expected) {
                self.fault(format!("`{command}` ends with status {status:?}, not {expected}:\n{printed}"));
            } else if !page::agrees(shown, &lines) {
                self.stale(format!("`{command}` now prints:\n{printed}"));
                kept = &lines;
            }
            current += &format!("$ {command}\n");
            current.extend(kept.iter().flat_map(|line| [line, "\n"]));
        }
        current
    }

    /// Runs what follows `linstock`, and returns its status and what a terminal would show.
    fn run(&self, line: &str, typed: &str) -> (Option<i32>, String) {
        let (line, saved) = line.split_once(" > ").map_or((line, None), |(line, name)| (line, Some(name)));
        let screen = tempfile::NamedTempFile::new().unwrap();
        let shared = || screen.as_file().try_clone().unwrap();
        let stdout = saved.map_or_else(shared, |name| File::create(self.here.path(name)).unwrap());
        let mut child = self.here.command(line).stdout(stdout).stderr(shared()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        (child.wait().unwrap().code(), read(screen.path()))
    }
}

/// What the reader is shown typing at the prompts of `--ask`.
fn answers(shown: &[&str]) -> String {
    let prompts = shown.iter().filter(|line| line.starts_with("Roll ") || line.contains(": roll "));
    prompts.filter_map(|line| line.rsplit_once(": ")).flat_map(|(_, answer)| [answer, "\n"]).collect()
}
