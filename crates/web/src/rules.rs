//! The rules in force: one description of them for the table, the workshop and a new battle.

use linstock_catalogue::folder::{Club, Listed, OwnRuleset, RULESET_SCRIPT};
use linstock_catalogue::{Catalogue, bundled_house};
use linstock_core::{Name, Result, Source};
use linstock_engine::{Amendments, Rulebook};
use serde::Deserialize;

use crate::setup::Script;
use crate::workshop::grid::OwnTable;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Rules {
    pub(crate) rulings: Vec<(Name, Name)>,
    /// The names of bundled house rules, which apply before the user's own.
    pub(crate) houses: Vec<String>,
    pub(crate) own: Vec<Own>,
}

/// Something that the user has made or been sent.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Own {
    House { name: String, text: String },
    Table(OwnTable),
    Folder(Folder),
}

/// A club's folder, or a ruleset's.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Folder {
    pub(crate) name: String,
    /// Each is named by its path in the folder.
    pub(crate) files: Vec<Script>,
}

/// Rules that have been read.
#[derive(Debug, Default)]
pub(crate) struct InForce {
    pub(crate) catalogue: Catalogue,
    pub(crate) amendments: Amendments,
    rulesets: Vec<OwnRuleset>,
}

impl Folder {
    /// Each file under its path, named in messages as it would be on the command line.
    pub(crate) fn listing(&self) -> Vec<Listed<Source>> {
        let listed = |it: &Script| (it.name.clone(), Source::new(&format!("{}/{}", self.name, it.name), &it.text));
        self.files.iter().map(listed).collect()
    }

    /// Its ruleset, unless it is a club's.
    fn ruleset(&self) -> Option<Result<OwnRuleset>> {
        let files = self.listing();
        Some(OwnRuleset::read(script_in(&files)?.clone(), &files, |file| Ok(file.clone())))
    }
}

/// The script that makes a folder a ruleset's.
pub(crate) fn script_in(files: &[Listed<Source>]) -> Option<&Source> {
    files.iter().find(|(path, _)| path.eq_ignore_ascii_case(RULESET_SCRIPT)).map(|(_, script)| script)
}

impl Own {
    pub(crate) fn ruleset(&self) -> Option<Result<OwnRuleset>> {
        if let Self::Folder(folder) = self { folder.ruleset() } else { None }
    }

    /// Adds what it amends, and gives any scenarios that come with that.
    pub(crate) fn amend(&self, catalogue: &Catalogue, amendments: &mut Amendments) -> Result<Vec<Source>> {
        match self {
            Self::House { name, text } => amendments.houses.push(Source::new(name, text)),
            Self::Table(table) => amendments.tables.push(table.source(catalogue)?),
            Self::Folder(folder) => {
                let files = folder.listing();
                if script_in(&files).is_none() {
                    let club = Club::read(&folder.name, &files, |file| Ok(file.clone()))?;
                    return club.join(catalogue, amendments).map(|()| club.scenarios);
                }
            }
        }
        Ok(Vec::new())
    }
}

impl InForce {
    /// The rulesets among these things, with nothing amended.
    pub(crate) fn rulesets(own: &[Own]) -> Result<Self> {
        let mut rules = Self::default();
        for ruleset in own.iter().filter_map(Own::ruleset) {
            let ruleset = ruleset?;
            rules.catalogue.load(ruleset.ruleset.clone())?;
            rules.rulesets.push(ruleset);
        }
        Ok(rules)
    }

    pub(crate) fn book(&self, ruleset: &str) -> Result<Rulebook> {
        self.catalogue.amended(ruleset, &self.amendments)
    }

    /// What the odds are shown against, if a house rule or a table of the user's bears on them: the ruleset without
    /// either, under the same rulings.
    pub(crate) fn baseline(&self, ruleset: &str) -> Result<Option<Rulebook>> {
        let plain = self.catalogue.rulebook(ruleset)?;
        let mut without = self.catalogue.narrowed(&plain, &self.amendments)?;
        let is_changed = without.houses.drain(..).len() + without.tables.drain(..).len() > 0;
        is_changed.then(|| self.catalogue.amend(plain, &without)).transpose()
    }

    /// The files that a save must carry, if the ruleset is the user's own.
    pub(crate) fn files_of(&self, id: &str) -> Vec<Source> {
        self.rulesets.iter().rfind(|own| own.ruleset.id == id).map(|own| own.texts.clone()).unwrap_or_default()
    }
}

impl Rules {
    pub(crate) fn rulesets(&self) -> Result<InForce> {
        InForce::rulesets(&self.own)
    }

    /// Adds the amendments to [`Rules::rulesets`].
    pub(crate) fn amend(&self, InForce { catalogue, amendments, .. }: &mut InForce) -> Result<()> {
        amendments.readings.clone_from(&self.rulings);
        amendments.houses = self.houses.iter().map(|name| bundled_house(name)).collect::<Result<_>>()?;
        // Single tables go last, and so replace a club's.
        let (tables, others): (Vec<&Own>, Vec<&Own>) = self.own.iter().partition(|own| matches!(own, Own::Table(_)));
        others.into_iter().chain(tables).try_for_each(|own| own.amend(catalogue, amendments).map(drop))
    }

    pub(crate) fn read(&self) -> Result<InForce> {
        let mut rules = self.rulesets()?;
        self.amend(&mut rules).map(|()| rules)
    }
}
