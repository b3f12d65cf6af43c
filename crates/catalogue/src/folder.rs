//! What a folder of the user's holds: a club's amendments, or a ruleset. The caller lists its files, and reads them.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Name, Result, Ruleset, Source, names, yaml};
use linstock_engine::Amendments;

use crate::{Catalogue, Checked, battles};

/// The script at the top of a ruleset's folder.
pub const RULESET_SCRIPT: &str = "ruleset.rhai";
/// The file in which a club lists its readings, without its ending.
const RULINGS: &str = "rulings";

/// A file's path within its folder, with `/` between the parts, and whatever the caller needs in order to read it.
pub type Listed<T> = (String, T);

/// A club's house rules, tables, rulings and scenarios.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Club {
    /// Its house rules, tables and rulings.
    pub amendments: Amendments,
    /// Its scenarios.
    pub scenarios: Vec<Source>,
    /// The file that gave the rulings.
    pub rulings: Option<Source>,
}

/// A ruleset of the user's, with its scenarios.
#[derive(Debug)]
#[non_exhaustive]
pub struct OwnRuleset {
    /// The ruleset.
    pub ruleset: Ruleset,
    /// What it was made from: its script, its tables and its roster. A plugin has none.
    pub texts: Vec<Source>,
    /// Its scenarios.
    pub scenarios: Vec<Source>,
}

/// The files in a folder and in the folders within it, in order of name and without hidden ones. Each comes with the
/// parts of its path, in lower case.
fn in_order<T>(files: &[Listed<T>]) -> Vec<(Vec<String>, &T)> {
    let mut all: Vec<(Vec<&str>, &T)> = files.iter().map(|(path, file)| (path.split('/').collect(), file)).collect();
    all.retain(|(parts, _)| parts.len() <= 2 && parts.iter().all(|part| !part.starts_with('.')));
    all.order_by(|a, b| a.0.cmp(&b.0));
    all.into_iter().map(|(parts, file)| (parts.iter().map(|it| it.to_ascii_lowercase()).collect(), file)).collect()
}

fn is_yaml(name: &str) -> bool {
    name.ends_with(".yaml") || name.ends_with(".yml")
}

/// The name that `battle new` knows a scenario by: its file's.
pub fn scenario_name(scenario: &Source) -> Name {
    let file = scenario.name().rsplit(['/', '\\']).next().unwrap_or_default();
    names::kebab(file.split('.').next().unwrap_or_default())
}

impl Club {
    /// Reads the scripts and YAML among the files of the folder `name`. No other file is read.
    pub fn read<T>(name: &str, files: &[Listed<T>], mut read: impl FnMut(&T) -> Result<Source>) -> Result<Self> {
        let mut club = Self::default();
        for (parts, file) in in_order(files) {
            let last = &parts[parts.len() - 1];
            // Notepad may have put `.txt` on the end.
            let plain = last.strip_suffix(".txt").unwrap_or(last);
            if plain.ends_with(".rhai") && !plain.ends_with(".d.rhai") {
                club.amendments.houses.push(read(file)?);
            } else if plain.rsplit_once('.').map_or(plain, |(stem, _)| stem) == RULINGS {
                club.add_rulings(read(file)?)?;
            } else if is_yaml(plain) {
                let source = read(file)?;
                if battles::is_scenario(&source) { &mut club.scenarios } else { &mut club.amendments.tables }
                    .push(source);
            }
        }
        if club.amendments == Amendments::default() {
            return Err(Diagnostic::new(format!("{name} holds no house rule, table or ruling"))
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

    /// Adds its amendments to others, once its rulings are known to be those of the catalogue's rulesets.
    pub fn join(&self, catalogue: &Catalogue, amendments: &mut Amendments) -> Result<()> {
        self.rulings.iter().try_for_each(|rulings| catalogue.check_rulings(rulings))?;
        amendments.share(self.amendments.clone());
        Ok(())
    }

    /// Checks each thing in it, with all the rest in force.
    pub fn check(&self, catalogue: &Catalogue) -> Result<Checked> {
        let mut amendments = Amendments::default();
        self.join(catalogue, &mut amendments)?;
        let Amendments { houses, tables, readings, .. } = &amendments;
        let counts = [(houses.len(), "house rule"), (tables.len(), "table"), (readings.len(), "ruling")];
        let counted = counts.into_iter().filter(|(count, _)| *count > 0);
        let held: Vec<String> =
            counted.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" })).collect();
        let mut all = Checked::new(format!("club folder of {}", held.join(", ")));
        for (at, house) in houses.iter().enumerate() {
            // Its `expect` lines were written for the rules as printed, and for the house rules that it builds on.
            let mut under = amendments.clone();
            under.houses.truncate(at);
            let checked = catalogue.check_script(house, &Amendments::default());
            let checked = checked.or_else(|_| catalogue.check_script(house, &under))?;
            (all.rolls, all.expectations) = (all.rolls + checked.rolls, all.expectations + checked.expectations);
        }
        all.rolls += catalogue.check_together(&amendments)?.rolls;
        check_scenarios(catalogue, &self.scenarios, &amendments).map(|()| all)
    }
}

impl From<Ruleset> for OwnRuleset {
    fn from(ruleset: Ruleset) -> Self {
        Self { ruleset, texts: Vec::new(), scenarios: Vec::new() }
    }
}

impl OwnRuleset {
    /// Reads a ruleset from its script, and from the tables, roster and scenarios among the files of its folder.
    pub fn read<T>(script: Source, files: &[Listed<T>], mut read: impl FnMut(&T) -> Result<Source>) -> Result<Self> {
        let files = in_order(files);
        let mut all = |is_wanted: &dyn Fn(&[String]) -> bool| -> Result<Vec<Source>> {
            files.iter().filter(|(parts, _)| is_wanted(parts)).map(|(_, file)| read(file)).collect()
        };
        let is_in = |folder: &str, parts: &[String]| matches!(parts, [first, name] if first == folder && is_yaml(name));
        let (tables, roster) = (all(&|parts| is_in("tables", parts))?, all(&|parts| parts == ["roster.yaml"])?);
        let (texts, scenarios) = ([vec![script], tables, roster].concat(), all(&|parts| is_in("scenarios", parts))?);
        Ok(Self { ruleset: linstock_script::ruleset(&texts[0], &texts[1..])?, texts, scenarios })
    }

    /// Tries every procedure, runs the script's `expect` lines, and opens each scenario.
    pub fn check(&self, catalogue: &Catalogue) -> Result<Checked> {
        let mut catalogue = catalogue.clone();
        catalogue.load(self.ruleset.clone())?;
        let checked = catalogue.check_ruleset(self.ruleset.clone(), self.texts.first())?;
        check_scenarios(&catalogue, &self.scenarios, &Amendments::default()).map(|()| checked)
    }
}

fn check_scenarios(catalogue: &Catalogue, scenarios: &[Source], amendments: &Amendments) -> Result<()> {
    Diagnostic::all(scenarios.iter().filter_map(|it| catalogue.check_scenario(it, amendments).err()).collect())
}
