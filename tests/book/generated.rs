//! The book's reference text, made from the program and its source.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::support::Sandbox;
use crate::{names, read, repository};

/// Each generated file, by its path from `book/src`.
pub(crate) fn all() -> BTreeMap<String, String> {
    let here = Sandbox::new();
    let rulesets: Vec<Json> =
        names(&repository("rules")).iter().map(|id| here.json(&format!("describe {id}"))).collect();
    let mut files: Vec<(String, String)> = rulesets.iter().map(|it| (text(&it["ruleset"]), reference(it))).collect();
    files.push(("hooks".into(), rulesets.iter().map(hooks).collect()));
    files.push(("functions".into(), functions(&read(&repository("crates/script/linstock.d.rhai")))));
    files.extend(
        ["core", "engine", "import", "script"].map(|name| {
            (format!("limits-{name}"), limits(&read(&repository(&format!("crates/{name}/src/limits.rs")))))
        }),
    );
    let file = |text: &str| format!("<!-- Written by tests/book/generated.rs. -->\n\n{}\n", text.trim_end());
    files.iter().map(|(name, text)| (format!("generated/{name}.md"), file(text))).collect()
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

/// A value as a player would type it, made safe as Markdown.
fn text(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Json::String(text) => text.replace('<', "&lt;").replace('*', "\\*"),
        other => other.to_string(),
    }
}

fn code(value: &Json) -> String {
    format!("`{}`", text(value))
}

fn codes(list: &Json) -> String {
    items(list).map(code).collect::<Vec<_>>().join(" ")
}

fn grid<Row: AsRef<[String]>>(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Row>) -> String {
    let line =
        |cells: Vec<&str>| cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))).collect::<String>();
    let head = line(headings.iter().map(AsRef::as_ref).collect());
    let body: String =
        rows.into_iter().map(|row| line(row.as_ref().iter().map(String::as_str).collect()) + "|\n").collect();
    format!("{head}|\n{}|\n{body}\n", "|---".repeat(headings.len()))
}

fn reference(ruleset: &Json) -> String {
    let procedures: String = items(&ruleset["procedures"]).map(procedure).collect();
    let tables: String = items(&ruleset["tables"]).map(table).collect();
    let rulings = grid(&["Name", "Label", "What it says"], items(&ruleset["rulings"]).map(ruling));
    format!(
        "## Inputs and outputs\n\n{procedures}## Rulings, stand-ins and errata\n\n\
         Switch a ruling that has readings with `--ruling NAME=READING`.\n\n{rulings}## Tables\n\n{tables}"
    )
}

fn procedure(procedure: &Json) -> String {
    let input = |it: &Json| [code(&it["name"]), text(&it["default"]), text(&it["about"]), text(&it["accepts"])];
    let inputs = grid(&["Input", "Default", "Meaning", "Takes"], items(&procedure["inputs"]).map(input));
    let outputs = grid(&["Output", "Meaning"], items(&procedure["outputs"]).map(|it| [code(&it["name"]), meaning(it)]));
    format!("### {}\n\n{}.\n\n{inputs}{outputs}", code(&procedure["name"]), text(&procedure["about"]))
}

fn meaning(field: &Json) -> String {
    let about = text(&field["about"]);
    if field["kind"] == "choice" { format!("{about}: {}", codes(&field["choices"])) } else { about }
}

fn ruling(ruling: &Json) -> [String; 3] {
    let readings = items(&ruling["readings"]).map(|reading| {
        let default = if reading["name"] == ruling["reading"] { " (the default)" } else { "" };
        format!("<br>{}{default}: {}", code(&reading["name"]), text(&reading["meaning"]))
    });
    [code(&ruling["name"]), text(&ruling["label"]), text(&ruling["about"]) + &readings.collect::<String>()]
}

fn table(table: &Json) -> String {
    let (rows, columns) = (&table["rows"], &table["columns"]);
    let headings: Vec<String> = match columns {
        Json::Null => vec![text(&rows["by"]), String::new()],
        _ => {
            let corner = format!("{} \\\\ {}", text(&rows["by"]), text(&columns["by"]));
            std::iter::once(corner).chain(items(&columns["headings"]).map(text)).collect()
        }
    };
    let note = |mark: &Json| format!("{}. {}", text(&mark["label"]), text(&mark["why"]));
    let mut notes: Vec<String> = Vec::new();
    for note in items(&table["marks"]).map(note) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    let cell = |row: &Json, at: usize, value: &Json| {
        let mark = items(&table["marks"]).find(|it| it["row"] == *row && it["column"] == columns["headings"][at]);
        let number = mark.and_then(|mark| notes.iter().position(|it| *it == note(mark)));
        let value = if value.is_null() { "–".into() } else { text(value) };
        number.map_or(value.clone(), |number| format!("{value} <sup>({})</sup>", number + 1))
    };
    let body = items(&rows["headings"]).zip(items(&table["cells"])).map(|(row, cells)| {
        let cells = items(cells).enumerate().map(|(at, value)| cell(row, at, value));
        std::iter::once(text(row)).chain(cells).collect::<Vec<_>>()
    });
    let blank = table["blank"].as_str().map(|blank| format!(" A dash means: {blank}.")).unwrap_or_default();
    let about = format!("{}, {}. {}", code(&table["name"]), text(&table["label"]), text(&table["note"]));
    let notes: String = notes.iter().enumerate().map(|(at, note)| format!("({}) {note}\n\n", at + 1)).collect();
    format!("### {}\n\n{}{blank}\n\n{}{notes}", text(&table["title"]), about.trim_end(), grid(&headings, body))
}

fn hooks(ruleset: &Json) -> String {
    let procedures = items(&ruleset["procedures"]).map(|procedure| {
        let step = |it: &Json| [code(&it["name"]), text(&it["about"]), codes(&it["reads"]), codes(&it["changes"])];
        let steps = grid(&["Step", "What it does", "Reads", "Changes"], items(&procedure["steps"]).map(step));
        let working: Vec<_> = items(&procedure["working"]).map(|it| [code(&it["name"]), meaning(it)]).collect();
        let working = if working.is_empty() { String::new() } else { grid(&["Working value", "Meaning"], working) };
        let calls = match codes(&procedure["calls"]).as_str() {
            "" => String::new(),
            calls => format!("It also runs the hooks of: {calls}\n\n"),
        };
        format!("### `{}/{}`\n\n{calls}{steps}{working}", text(&ruleset["ruleset"]), text(&procedure["name"]))
    });
    format!("## {}\n\n{}", text(&ruleset["title"]), procedures.collect::<String>())
}

/// A doc comment's text, and the lines that it is about.
fn documented(source: &str) -> Vec<(String, Vec<&str>)> {
    let mut items: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
    for line in source.lines() {
        match (line.strip_prefix("/// "), items.last_mut()) {
            (Some(doc), Some((docs, lines))) if lines.is_empty() => docs.push(doc),
            (Some(doc), _) => items.push((vec![doc], Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) => {}
        }
    }
    items.into_iter().map(|(docs, lines)| (docs.join(" "), lines)).collect()
}

/// The type of a first parameter that makes a function a method, and the heading for those.
const SECTIONS: [(&str, &str); 9] = [
    ("", "Functions"),
    ("Shot", "On a shot"),
    ("Results", "On results"),
    ("Handful", "On a handful"),
    ("Procedure", "On a procedure"),
    ("Field", "On an input or output"),
    ("Order", "On an order"),
    ("Ruleset", "On a ruleset"),
    ("Ruling", "On a ruling"),
];

/// The section for `fn name(first: Type, …)`, and the call as a script would write it.
fn signature(line: &str) -> Option<(usize, String)> {
    let (name, rest) = line.strip_prefix("fn ")?.split_once('(')?;
    let parameters = rest.split_once(')')?.0.split(", ").filter_map(|it| it.split_once(": "));
    let (names, types): (Vec<&str>, Vec<&str>) = parameters.unzip();
    Some(match SECTIONS.iter().position(|(receiver, _)| types.first() == Some(receiver)) {
        Some(section) => (section, format!("`{}.{name}({})`", names[0], names[1..].join(", "))),
        None => (0, format!("`{name}({})`", names.join(", "))),
    })
}

fn functions(definitions: &str) -> String {
    let mut sections = SECTIONS.map(|_| Vec::new());
    for (about, lines) in documented(definitions) {
        let (places, calls): (Vec<usize>, Vec<String>) = lines.into_iter().filter_map(signature).unzip();
        if let Some(section) = places.first() {
            sections[*section].push([calls.join("<br>"), about]);
        }
    }
    let section = |((_, title), rows)| format!("## {title}\n\n{}", grid(&["Call", "What it does"], rows));
    SECTIONS.into_iter().zip(sections).map(section).collect()
}

fn limits(source: &str) -> String {
    let rows = documented(source).into_iter().filter_map(|(about, lines)| {
        let (name, rest) = lines.first()?.strip_prefix("pub const ")?.split_once(':')?;
        let value = rest.split_once("= ").and_then(|(_, value)| amount(value.strip_suffix(';')?));
        Some([about, value.unwrap_or_else(|| panic!("cannot read the value of {name}")), format!("`{name}`")])
    });
    grid(&["Limit", "Value", "Constant"], rows)
}

/// `1_000`, `64 << 20` or `Duration::from_secs(10)`, for people.
fn amount(rust: &str) -> Option<String> {
    let units = [("", " << 20", " MiB"), ("", " << 30", " GiB"), ("Duration::from_secs(", ")", " s"), ("", "", "")];
    units.into_iter().find_map(|(before, after, unit)| {
        let digits = rust.strip_prefix(before)?.strip_suffix(after)?;
        digits.replace('_', "").parse::<u64>().ok().map(|_| digits.replace('_', ",") + unit)
    })
}
