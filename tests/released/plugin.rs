//! A plugin that was built for the release, played from a recording of all that it heard and said.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::Value as Json;

use crate::kept::Promise;
use crate::{beside, commands, json_breaks, recording, report, with_files};

/// For each call into the plugin that has yet to return, all that it has heard.
/// That alone settles what it says next, so linstock may run steps and bodies in any order.
#[derive(Default)]
struct Calls(Vec<Vec<Json>>);

fn is_answer(message: &str) -> bool {
    message.starts_with("{\"Ok\"") || message.starts_with("{\"Err\"")
}

impl Calls {
    fn hear(&mut self, message: &str) -> &[Json] {
        if !is_answer(message) {
            self.0.push(self.0.last().cloned().unwrap_or_default());
        }
        let heard = self.0.last_mut().unwrap();
        heard.push(serde_json::from_str(message).unwrap());
        heard
    }

    fn say(&mut self, message: &str) {
        if is_answer(message) {
            self.0.pop();
        }
    }
}

/// Each thing that the plugin said, and what it had heard by then.
fn cues(recording: &str) -> Vec<(Vec<Json>, &str)> {
    let (mut calls, mut heard, mut cues) = (Calls::default(), Vec::new(), Vec::new());
    for line in recording.lines() {
        if let Some(message) = line.strip_prefix("host ") {
            heard = calls.hear(message).to_vec();
        } else if let Some(message) = line.strip_prefix("plugin ") {
            cues.push((std::mem::take(&mut heard), message));
            calls.say(message);
        }
    }
    cues
}

/// Whether a plugin that expects one message would take another for it. Only an error's wording may change.
fn passes_for(was: &Json, now: &Json) -> bool {
    match was.get("Ok") {
        Some(_) => was == now,
        None => Promise::except(&[]).breaks(was, now).is_empty(),
    }
}

#[test]
fn a_plugin_of_the_release_hears_and_is_understood_as_it_was() {
    let (here, recording) = (with_files(), recording("plugin"));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--crate-type=cdylib", "--out-dir"]).arg(here.path("")).arg(beside("relay.rs"));
    assert!(rustc.status().unwrap().success());

    let cues = cues(&recording);
    for (command, lines) in commands(&recording) {
        let mut linstock = here.command(&format!("{command} --load {DLL_PREFIX}relay{DLL_SUFFIX}")).spawn().unwrap();
        let (mut calls, mut said, mut asides) = (Calls::default(), "nothing", String::new());
        for line in BufReader::new(linstock.stderr.take().unwrap()).lines().map(Result::unwrap) {
            let Some(message) = line.strip_prefix("host ") else {
                asides += &format!("{line}\n");
                continue;
            };
            let heard = calls.hear(message);
            let fits = |cue: &[Json]| cue.len() == heard.len() && cue.iter().zip(heard).all(|(a, b)| passes_for(a, b));
            let Some((_, next)) = cues.iter().find(|(cue, _)| fits(cue)) else {
                linstock.kill().unwrap();
                panic!("linstock {command}: the plugin said {said:.200}, and the release never then sent {message}");
            };
            said = next;
            calls.say(said);
            writeln!(linstock.stdin.as_mut().unwrap(), "{said}").unwrap();
        }
        let end = linstock.wait_with_output().unwrap();
        assert!(end.status.success() && said != "nothing", "linstock {command}:\n{asides}");
        let breaks = json_breaks(&lines, &String::from_utf8(end.stdout).unwrap());
        report(&breaks.iter().map(|found| format!("linstock {command}: {found}")).collect::<Vec<_>>());
    }
}
