//! `linstock new`: a working house rule, script ruleset or ruleset crate to start from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use linstock_catalogue::Template;
use linstock_core::{Diagnostic, Result, names};
use linstock_report::{Text, style};

use crate::failure::Outcome;
use crate::{atomic, files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// What to write
    #[arg(value_enum, ignore_case = true)]
    what: What,
    /// Its name, such as steady-aim. It may be a path
    name: PathBuf,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum What {
    /// A house rule: NAME.house.rhai
    #[value(alias = "house_rule", alias = "house rule", alias = "house")]
    HouseRule,
    /// A ruleset in Rhai and YAML, with a roster and a scenario: the folder NAME
    Script,
    /// A ruleset in Rust, which builds as a plugin: the folder NAME
    Crate,
    /// The script functions, for an editor that reads Rhai definitions: NAME.d.rhai
    Definitions,
}

/// Files to write, by their path within a folder.
type Files = Vec<(String, String)>;

pub(crate) fn run(Args { what, name }: Args) -> Outcome {
    let (template, beside) = (Template::named(&files::file_name(&name))?, name.parent().unwrap_or(Path::new("")));
    let id = template.id();
    let library = format!("{}{}{}", std::env::consts::DLL_PREFIX, names::snake(id), std::env::consts::DLL_SUFFIX);
    let fill = |text: &str| template.fill(text).replace("{{library}}", &library);
    let (ending, files, next): (&str, Files, &[&str]) = match what {
        What::HouseRule => (
            ".house.rhai",
            vec![(String::new(), template.house_rule())],
            &["linstock check PATH", "linstock odds grand-empire musketry --house PATH"],
        ),
        What::Definitions => (".d.rhai", vec![(String::new(), linstock_script::DEFINITIONS.to_owned())], &[]),
        What::Script => (
            "",
            template.ruleset(),
            &[
                "linstock check PATH",
                "linstock odds {{id}} volley --load PATH",
                "linstock battle new meeting first.battle --load PATH",
            ],
        ),
        What::Crate => (
            "",
            [crate_files(fill), vec![template.table()]].concat(),
            &["cd PATH", "cargo build --release", "linstock odds {{id}} volley --load target/release/{{library}}"],
        ),
    };
    let path = beside.join(format!("{id}{ending}"));
    write_new(&path, &files)?;
    let mut text = Text::new();
    let shown = path.display().to_string();
    text.line(format!("Wrote {shown}{}", if next.is_empty() { "" } else { ". Try it:" }));
    let quoted = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    next.iter()
        .for_each(|line| text.line(Text::styled(style::NAME, format!("  {}", fill(line).replace("PATH", &quoted)))));
    output::text(&text)
}

/// The crate brings its own copy of the two linstock crates that it needs, so that it builds on any
/// machine, and against just the interface that this program speaks.
fn crate_files(fill: impl Fn(&str) -> String) -> Files {
    let own = [
        ("Cargo.toml", include_str!("templates/crate.toml")),
        (".gitignore", "/target\n"),
        ("src/lib.rs", include_str!("templates/crate.rs.in")),
        ("linstock/core/Cargo.toml", include_str!("templates/core.toml")),
        ("linstock/plugin/Cargo.toml", include_str!("templates/plugin.toml")),
    ];
    let version = |text: String| text.replace("{{version}}", env!("CARGO_PKG_VERSION"));
    let own = own.map(|(path, template)| (path.to_owned(), version(fill(template))));
    let copied = [("core", linstock_core::SOURCES), ("plugin", linstock_plugin::SOURCES)].into_iter().flat_map(
        |(name, sources)| {
            sources.iter().map(move |(path, text)| (format!("linstock/{name}/src/{path}"), (*text).to_owned()))
        },
    );
    own.into_iter().chain(copied).collect()
}

/// Writes a file, or a folder of them, that is not there yet. A failure leaves nothing behind.
fn write_new(path: &Path, files: &Files) -> Result<()> {
    let unwritable = |error: io::Error| match error.kind() {
        io::ErrorKind::AlreadyExists => Diagnostic::new(format!("{} exists already", path.display()))
            .hint("choose another name: `new` never overwrites"),
        _ => files::unwritable(path, &error),
    };
    if let [(within, text)] = &files[..]
        && within.is_empty()
    {
        return atomic::create(path, text).map_err(unwritable);
    }
    fs::create_dir(path).map_err(unwritable)?;
    let written = files.iter().try_for_each(|(within, text)| {
        let file = path.join(within);
        fs::create_dir_all(files::folder_of(&file)).and_then(|()| fs::write(file, text))
    });
    written.inspect_err(|_| drop(fs::remove_dir_all(path))).map_err(unwritable)
}
