//! Runs the real program in an empty folder, with a data folder of its own.

#![allow(dead_code, reason = "each test file uses only some of these")]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value as Json;
use tempfile::TempDir;

/// A folder to work in. `home/` inside it is the data folder.
pub(crate) struct Sandbox(TempDir);

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and any folders that it needs.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for what follows `linstock` on a shell's line.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linstock"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("LINSTOCK_HOME", self.path("home"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.run_typing(line, "")
    }

    /// Runs a line with `typed` on its standard input.
    pub(crate) fn run_typing(&self, line: &str, typed: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        // The program may rightly stop before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(typed.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a line that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "linstock {line}\n{}", run.stderr);
        run.stdout
    }

    /// Each object that a line prints with `--json`.
    #[track_caller]
    pub(crate) fn json_lines(&self, line: &str) -> Vec<Json> {
        self.ok(&format!("{line} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one object that a line prints with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Json {
        let [json] = self.json_lines(line).try_into().unwrap();
        json
    }

    /// Checks that a line fails with status 2 and no output, and says each of `expected`.
    #[track_caller]
    pub(crate) fn fails(&self, line: &str, expected: &[&str]) -> String {
        let run = self.run(line);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "linstock {line}\n{}", run.stderr);
        says(&run.stderr, expected);
        run.stderr
    }
}

/// Checks that a text holds each of `expected`.
#[track_caller]
pub(crate) fn says(text: &str, expected: &[&str]) {
    for words in expected {
        assert!(text.contains(words), "expected `{words}` in:\n{text}");
    }
}

/// One output's exact odds, as `0 4/9, 1 4/9, 2 1/9`.
#[track_caller]
pub(crate) fn exact(output: &Json) -> String {
    let each = output["outcomes"].as_array().unwrap().iter();
    each.map(|it| format!("{} {}", it["value"], it["exact"]).replace('"', "")).collect::<Vec<_>>().join(", ")
}
