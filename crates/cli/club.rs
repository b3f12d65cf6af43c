//! A club's house rules, tables, rulings and scenarios, in one folder.

use std::path::{Path, PathBuf};

use linstock_catalogue::battles;
use linstock_core::{Diagnostic, Name, Result, Source, names, yaml};
use linstock_engine::Amendments;

use crate::files;

/// The file in which a club lists its readings.
const RULINGS: &str = "rulings";

#[derive(Debug, Default)]
pub(crate) struct Club {
    pub(crate) amendments: Amendments,
    pub(crate) scenarios: Vec<Source>,
    /// The file that gave the rulings.
    pub(crate) rulings: Option<Source>,
}

impl Club {
    /// Reads the scripts and YAML in a folder and in the folders within it, in order of name.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let within = |path: PathBuf| if path.is_dir() { files::entries(&path) } else { vec![path] };
        let mut club = Self::default();
        for path in files::entries(folder).into_iter().flat_map(within) {
            // Notepad may have put `.txt` on the end.
            let plain = if files::has_extension(&path, &["txt"]) { path.with_extension("") } else { path.clone() };
            if files::has_extension(&plain, &["rhai"]) && !files::file_name(&plain).ends_with(".d.rhai") {
                club.amendments.houses.push(files::read(&path)?);
            } else if plain.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(RULINGS)) && path.is_file() {
                club.add_rulings(files::read(&path)?)?;
            } else if files::has_extension(&plain, &["yaml", "yml"]) {
                let source = files::read(&path)?;
                if battles::is_scenario(&source) { &mut club.scenarios } else { &mut club.amendments.tables }
                    .push(source);
            }
        }
        if club.amendments == Amendments::default() {
            return Err(Diagnostic::new(format!("{} holds no house rule, table or ruling", folder.display()))
                .hint(format!("a club's folder has `.rhai` scripts, `.yaml` tables and a {RULINGS}.yaml")));
        }
        Ok(club)
    }

    fn add_rulings(&mut self, source: Source) -> Result<()> {
        let file = yaml::parse(&source)?;
        let entries = if file.is_empty() { Ok(&[][..]) } else { file.entries() };
        for (ruling, reading) in entries.map_err(|fault| fault.hint("give each a line, such as `reply: after`"))? {
            self.amendments.readings.push((names::kebab(ruling.text()?), names::kebab(reading.text()?)));
        }
        self.rulings = Some(source);
        Ok(())
    }
}

/// The name that `battle new` knows a scenario by: its file's.
pub(crate) fn scenario_name(scenario: &Source) -> Name {
    names::kebab(files::file_name(Path::new(scenario.name())).split('.').next().unwrap_or_default())
}
