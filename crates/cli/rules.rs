//! The options that choose the rules: house rules, rulings, tables and loaded rulesets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use linstock_catalogue::Catalogue;
use linstock_catalogue::folder::{Club, OwnRuleset, RULESET_SCRIPT, scenario_name};
use linstock_core::{Diagnostic, Name, Result, Source, names};
use linstock_engine::{Amendments, Rulebook};

use crate::{files, home, numbers, output, warnings};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// Add a house rule: a script, a name from `linstock list`, or a club's folder of them. Repeat it to stack them in order
    #[arg(long = "house", value_name = "FILE|NAME|FOLDER")]
    houses: Vec<String>,
    /// Take another reading of an unclear rule; `linstock describe` lists them
    #[arg(long = "ruling", value_name = "NAME=READING")]
    rulings: Vec<String>,
    /// Replace a table with your own YAML file or spreadsheet; `linstock table` prints one to start from
    #[arg(long = "table", value_name = "FILE")]
    tables: Vec<PathBuf>,
    /// Load a ruleset: a folder of Rhai and YAML, or a native plugin that you trust
    #[arg(long = "load", value_name = "PATH")]
    loads: Vec<PathBuf>,
    /// How long scripts may run, over the whole command [default: 10, or 60 to simulate or compare; a forecast gets 2 or more for each game]
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds)]
    budget: Option<Duration>,
}

impl RuleArgs {
    /// Reads every file that the options name.
    pub(crate) fn read(&self) -> Result<Rules> {
        self.read_allowing(linstock_script::limits::TIME)
    }

    /// Whether any of the options changes the rules.
    pub(crate) fn change_anything(&self) -> bool {
        self.houses.len() + self.rulings.len() + self.tables.len() + self.loads.len() > 0
    }

    /// As [`RuleArgs::read`] for simulations and comparisons, which are long work by nature, so scripts get longer.
    pub(crate) fn read_for_many_rolls(&self) -> Result<Rules> {
        self.read_allowing(Duration::from_secs(60))
    }

    /// The same for a forecast, in which scripts get more for each game.
    pub(crate) fn read_for_games(&self, games: u64) -> Result<Rules> {
        self.read_allowing(Duration::from_secs(games.saturating_mul(2).saturating_add(60)))
    }

    fn read_allowing(&self, usual_budget: Duration) -> Result<Rules> {
        linstock_script::set_budget(self.budget.unwrap_or(usual_budget));
        let mut rules = Rules::default();
        for path in &self.loads {
            let loaded = own_ruleset(path)?;
            if rules.known(&loaded.ruleset.id).is_some() {
                warn_that_it_hides(&loaded, path);
            }
            rules.add(loaded)?;
        }
        let amendments = &mut rules.amendments;
        for typed in &self.rulings {
            let (ruling, reading) = reading(typed)?;
            if amendments.readings.iter().any(|(earlier, _)| *earlier == ruling) {
                return Err(Diagnostic::new(format!("the ruling `{ruling}` is given twice")).hint("keep one of them"));
            }
            amendments.readings.push((ruling, reading));
        }
        for typed in &self.houses {
            match club_folder(typed) {
                Some(folder) => rules.join(&folder)?,
                None => rules.amendments.houses.push(house(typed)?),
            }
        }
        // These go last, and so replace a club's.
        let tables = self.tables.iter().map(|path| rules.table(path)).collect::<Result<Vec<_>>>()?;
        rules.amendments.tables.extend(tables);
        Ok(rules)
    }
}

fn reading(typed: &str) -> Result<(Name, Name)> {
    let (ruling, reading) = typed.split_once('=').ok_or_else(|| {
        Diagnostic::new(format!("the ruling `{}` needs a reading", names::shorten(typed)))
            .hint("write --ruling NAME=READING; `linstock describe RULESET` lists them")
    })?;
    Ok((names::kebab(ruling), names::kebab(reading)))
}

/// Whether a word was meant as a path, and not as a name.
pub(crate) fn is_path(typed: &str) -> bool {
    typed.contains(['.', '/', '\\'])
}

fn misplaced(path: &Path, what: &str, option: &str) -> Diagnostic {
    Diagnostic::new(format!("{} is {what}", path.display())).hint(format!("give it to {option}"))
}

/// The folder that `--house` names, here or in the user's data folder. A bare name is a house rule's first.
fn club_folder(typed: &str) -> Option<PathBuf> {
    let at_home = || home::clubs().into_iter().find(|folder| names::same(&files::file_name(folder), typed));
    let folder = Some(PathBuf::from(typed)).filter(|path| path.is_dir()).or_else(at_home)?;
    (is_path(typed) || house(typed).is_err()).then_some(folder)
}

/// Whether a folder is a ruleset's.
pub(crate) fn is_ruleset(folder: &Path) -> bool {
    named_in(folder, RULESET_SCRIPT).is_some()
}

/// A house rule from a file, the user's data folder or the bundled ones, in that order.
fn house(typed: &str) -> Result<Source> {
    let path = Path::new(typed);
    if files::has_extension(path, &["yaml", "yml"]) {
        return Err(misplaced(path, "YAML, not a house rule", "--table"));
    }
    if is_path(typed) || path.is_file() {
        return files::read(path);
    }
    let own = home::house_rules();
    if let Some((_, path)) = own.iter().find(|(name, _)| names::same(name, typed)) {
        return files::read(path);
    }
    linstock_catalogue::bundled_house(typed).inspect(warnings::watch).map_err(|_| {
        let bundled = linstock_catalogue::house_rules().into_iter().map(|house| house.name);
        names::unknown(
            "house rule",
            typed,
            own.iter().map(|(name, _)| name.as_str()).chain(bundled.map(|name| name as &str)),
        )
    })
}

/// A ruleset from its folder, its script or a native plugin.
pub(crate) fn own_ruleset(path: &Path) -> Result<OwnRuleset> {
    let script = if path.is_dir() {
        named_in(path, RULESET_SCRIPT).ok_or_else(|| {
            Diagnostic::new(format!("{} is not a ruleset: it has no {RULESET_SCRIPT}", path.display()))
                .hint("`linstock new script NAME` writes a ruleset folder")
        })?
    } else if files::has_extension(path, &["rhai"]) {
        path.to_owned()
    } else {
        path.metadata().map_err(|error| files::unreadable(path, &error))?;
        return linstock_plugin::load(path).map(OwnRuleset::from);
    };
    OwnRuleset::read(files::read(&script)?, &files::listing(files::folder_of(&script)), |path| files::read(path))
}

pub(crate) fn club(folder: &Path) -> Result<Club> {
    Club::read(&folder.display().to_string(), &files::listing(folder), |path| files::read(path))
}

fn warn_that_it_hides(own: &OwnRuleset, path: &Path) {
    let id = &own.ruleset.id;
    let text = own.texts.first().cloned().unwrap_or_else(|| Source::new(&path.display().to_string(), ""));
    let line = text.text().lines().position(|line| line.contains("ruleset(")).unwrap_or(0);
    let warning = Diagnostic::new(format!("this hides the ruleset `{id}` that was there already"));
    text.at(line + 1, 1).warn(warning.hint("give it an id of its own to have both"));
    warnings::watch(&text);
}

/// The entry of a folder with this name, in any letter case.
fn named_in(folder: &Path, name: &str) -> Option<PathBuf> {
    files::entries(folder).into_iter().find(|path| files::file_name(path).eq_ignore_ascii_case(name))
}

/// The rulesets on offer, and the user's amendments to them.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub(crate) catalogue: Catalogue,
    pub(crate) amendments: Amendments,
    /// Those in the folders of loaded rulesets and of clubs.
    pub(crate) scenarios: Vec<Source>,
    texts: BTreeMap<Name, Vec<Source>>,
}

impl Rules {
    /// A user's table, as YAML.
    pub(crate) fn table(&mut self, path: &Path) -> Result<Source> {
        if files::has_extension(path, &["rhai"]) {
            return Err(misplaced(path, "a script, not a table", "--house"));
        } else if !linstock_import::is_spreadsheet(&files::file_name(path)) {
            return files::read(path);
        }
        self.load_home();
        let (name, bytes) =
            (path.display().to_string(), files::bytes_up_to(path, linstock_import::limits::FILE_BYTES)?);
        linstock_import::replacement(&linstock_import::File::new(&name, &bytes), &|id, name| {
            self.catalogue.table(id, name)
        })
    }

    /// Adds what is in a club's folder.
    fn join(&mut self, folder: &Path) -> Result<()> {
        if is_ruleset(folder) {
            return Err(misplaced(folder, "a ruleset, not a club's house rules", "--load"));
        }
        let club = club(folder)?;
        // A club may play a ruleset of its own, which is in the data folder.
        self.load_home();
        club.join(&self.catalogue, &mut self.amendments)?;
        self.scenarios.extend(club.scenarios);
        Ok(())
    }

    /// The scenario of this name in a folder that has been loaded, or else in a ruleset's in the data folder.
    pub(crate) fn scenario(&mut self, typed: &str, looks_at_home: bool) -> Option<Source> {
        if looks_at_home {
            self.load_home();
        }
        self.scenarios.iter().find(|it| names::same(&scenario_name(it), typed)).cloned()
    }

    fn add(&mut self, OwnRuleset { ruleset, texts, scenarios, .. }: OwnRuleset) -> Result<Name> {
        self.scenarios.extend(scenarios);
        let id = ruleset.id.clone();
        self.catalogue.load(ruleset)?;
        self.texts.insert(id.clone(), texts);
        Ok(id)
    }

    /// The script and then the tables of a loaded ruleset. A built-in one or a plugin has none.
    pub(crate) fn files_of(&self, id: &str) -> Vec<Source> {
        self.texts.get(id).cloned().unwrap_or_default()
    }

    /// The ruleset that `typed` names, with the amendments.
    pub(crate) fn book(&mut self, typed: &str) -> Result<Rulebook> {
        let id = self.find(typed)?;
        self.amend(self.catalogue.rulebook(&id)?)
    }

    /// Any book with the amendments. A club's folder that has nothing for it gets a warning.
    pub(crate) fn amend(&self, book: Rulebook) -> Result<Rulebook> {
        if !self.amendments.shared.is_empty()
            && self.catalogue.narrowed(&book, &self.amendments)? == Amendments::default()
        {
            output::aside(format!("warning: nothing in the club's folder is for {}", book.ruleset().id));
        }
        self.catalogue.amend(book, &self.amendments)
    }

    /// The id of the ruleset that `typed` names. It is loaded now if it is a folder, or is in the
    /// user's data folder.
    pub(crate) fn find(&mut self, typed: &str) -> Result<Name> {
        self.look_for(typed)?.ok_or_else(|| self.unknown(typed))
    }

    /// Whether [`Rules::find`] would. It is quicker than that where the answer is no.
    pub(crate) fn finds(&mut self, typed: &str) -> bool {
        matches!(self.look_for(typed), Ok(Some(_)))
    }

    fn look_for(&mut self, typed: &str) -> Result<Option<Name>> {
        if let Some(id) = self.known(typed) {
            return Ok(Some(id));
        }
        let at_home = || home::rulesets().into_iter().find(|folder| names::same(&files::file_name(folder), typed));
        let here = Some(PathBuf::from(typed)).filter(|folder| is_ruleset(folder));
        if let Some(folder) = here.or_else(at_home) {
            return self.add(own_ruleset(&folder)?).map(Some);
        }
        self.load_home();
        Ok(self.known(typed))
    }

    fn known(&self, typed: &str) -> Option<Name> {
        self.catalogue.ids().into_iter().find(|id| names::same(id, typed)).map(Name::from)
    }

    fn unknown(&self, typed: &str) -> Diagnostic {
        let fault = names::unknown("ruleset", typed, self.catalogue.ids());
        let has_it = |id: &&str| self.catalogue.rulebook(id).is_ok_and(|book| book.situation(typed).is_ok());
        match self.catalogue.ids().into_iter().find(has_it) {
            Some(id) => fault.hint(format!("that is a procedure: name its ruleset first, as in `{id} {typed}`")),
            None => fault,
        }
    }

    /// Loads every ruleset in the user's data folder. A broken one is passed over with a warning.
    pub(crate) fn load_home_or_warn(&mut self) {
        for fault in self.load_home() {
            output::aside(format!("warning: passed over {}", fault.message()));
        }
    }

    /// Loads every ruleset in the user's data folder, and returns why any could not be.
    fn load_home(&mut self) -> Vec<Diagnostic> {
        let mut add = |folder: &Path| {
            let loaded = own_ruleset(folder)?;
            match self.known(&loaded.ruleset.id) {
                Some(id) => Err(Diagnostic::new(format!("there is a ruleset called `{id}` already"))),
                None => self.add(loaded),
            }
        };
        home::rulesets().iter().filter_map(|folder| Some(add(folder).err()?.about(folder.display()))).collect()
    }
}
