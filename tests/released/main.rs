//! Today's program against recordings of the release's. `book/src/maintainers/compatibility.md` tells how they are made.

mod kept;
mod plugin;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use kept::Promise;
use serde_json::Value as Json;
use support::Sandbox;

fn beside(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(path)
}

fn recording(name: &str) -> String {
    fs::read_to_string(beside(&format!("recordings/{name}.txt"))).unwrap()
}

/// A folder with the scripts that the recordings use.
fn with_files() -> Sandbox {
    let here = Sandbox::new();
    for file in fs::read_dir(beside("files")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), here.path(file.file_name().to_str().unwrap())).unwrap();
    }
    here
}

/// Each command of a recording, and the lines under it.
fn commands(recording: &str) -> Vec<(&str, Vec<&str>)> {
    let commands: Vec<_> = (recording.split("\n$ ").skip(1).map(str::lines))
        .map(|mut lines| (lines.next().unwrap(), lines.collect()))
        .collect();
    assert!(!commands.is_empty(), "the recording is empty");
    commands
}

/// The rest of each line that begins with a mark.
fn marked<'a>(lines: &[&'a str], mark: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(mark)).collect()
}

/// What the lines printed now have lost, of those under a command in a recording.
fn json_breaks(lines: &[&str], printed: &str) -> Vec<String> {
    let corrected: Vec<&str> = marked(lines, "corrected: ").iter().flat_map(|keys| keys.split(' ')).collect();
    let parsed = |line: &str| serde_json::from_str(line).unwrap_or_else(|_| Json::from(line));
    let [was, now] = [marked(lines, "|"), printed.lines().collect()].map(|it| it.into_iter().map(parsed).collect());
    Promise::except(&corrected).breaks(&was, &now)
}

fn report(breaks: &[String]) {
    let shown = breaks[..breaks.len().min(40)].join("\n");
    let remedy = "book/src/maintainers/compatibility.md says what may change, and how to mark a corrected result.";
    assert!(breaks.is_empty(), "{} things that the release promised have changed:\n{shown}\n\n{remedy}", breaks.len());
}

fn replay(name: &str) {
    let (here, recording, mut breaks) = (with_files(), recording(name), Vec::new());
    for (command, lines) in commands(&recording) {
        // A file that the release wrote is used as it wrote it.
        if let Some((_, file)) = command.split_once(" > ") {
            here.write(file, marked(&lines, "|").join("\n") + "\n");
            continue;
        }
        let run = here.run(command);
        let status = marked(&lines, "! ").first().map_or(0, |status| status.parse().unwrap());
        let found = match run.status {
            Some(now) if now == status => json_breaks(&lines, &run.stdout),
            now => vec![format!("its status was {status}, and is {now:?}\n{}", run.stderr)],
        };
        breaks.extend(found.iter().map(|found| format!("linstock {command}: {found}")));
    }
    report(&breaks);
}

#[test]
fn rulesets_keep_their_procedures_steps_fields_rulings_and_tables() {
    replay("rulesets");
}

#[test]
fn rolls_odds_and_checks_keep_their_json() {
    replay("answers");
}

#[test]
fn battles_keep_their_json_and_their_units() {
    replay("battles");
}

#[test]
fn stored_scenarios_and_tables_open_whole() {
    replay("stored");
}

#[test]
fn commands_keep_their_flags() {
    let (here, recording, mut breaks) = (Sandbox::new(), recording("flags"), Vec::new());
    for (command, flags) in commands(&recording) {
        let help = here.ok(command);
        // Examples and descriptions name flags too, but only an option's own line begins with one.
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let offered: Vec<&str> = options.flat_map(|line| line.split("  ").next().unwrap().split([' ', ','])).collect();
        let gone = flags.iter().flat_map(|line| line.split_whitespace()).filter(|flag| !offered.contains(flag));
        breaks.extend(gone.map(|flag| format!("linstock {command}: {flag} is gone")));
    }
    report(&breaks);
}

#[test]
fn script_functions_keep_their_names_and_types() {
    let without_names = |line: &str| -> String {
        line.split_inclusive(['(', ',']).map(|part| part.split_once(':').map_or(part, |(_, kind)| kind)).collect()
    };
    let now: Vec<String> = linstock_script::DEFINITIONS.lines().map(without_names).collect();
    let recording = recording("functions");
    let gone = recording.lines().filter(|line| !now.contains(&without_names(line)));
    report(&gone.map(|line| format!("{line} is gone")).collect::<Vec<_>>());
}

#[test]
fn a_house_rule_keeps_a_name_that_its_ruleset_has_taken_since() {
    let (here, recording, mut tried) = (Sandbox::new(), recording("rulesets"), 0);
    let fields = |procedure: &Json| -> Vec<String> {
        let all = ["inputs", "working"].into_iter().flat_map(|sort| procedure[sort].as_array().unwrap());
        all.map(|field| field["name"].as_str().unwrap().to_owned()).collect()
    };
    for (command, lines) in commands(&recording) {
        let was: Json = serde_json::from_str(marked(&lines, "|")[0]).unwrap();
        for old in was["procedures"].as_array().into_iter().flatten().filter(|_| command.starts_with("describe")) {
            let [ruleset, name, step] =
                [&old["ruleset"], &old["name"], &old["steps"][0]["name"]].map(|it| it.as_str().unwrap());
            let mut late = fields(&here.json(&format!("describe {ruleset} {name}")));
            late.retain(|field| !fields(old).contains(field));
            let Some(first) = late.first() else { continue };
            let inputs: String = late.iter().map(|field| format!("it.input({field:?}, 70, \"\");")).collect();
            let hook =
                format!("it.output(\"mine\", 0, \"\"); it.after({step:?}, |shot| {{ shot.mine = shot.{first}; }});");
            here.write("old.house.rhai", format!("let it = amend(\"{ruleset}/{name}\"); {inputs} {hook}"));
            let roll = |words: &str| here.json(&format!("roll {ruleset} {name} --seed 1 {words}"))["outputs"].take();
            let mut outputs = roll(&format!("{first}=71 --house old.house.rhai"));
            assert_eq!(outputs.as_object_mut().unwrap().shift_remove("mine"), Some(71.into()));
            assert_eq!(outputs, roll(""), "{ruleset} {name}");
            here.ok("check old.house.rhai");
            tried += 1;
        }
    }
    assert!(tried >= 3);
}
