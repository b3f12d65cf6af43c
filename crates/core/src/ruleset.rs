//! Rulesets, and the labels that say how far each rule is the author's own.

use serde::{Deserialize, Serialize};

use crate::procedure::repeated;
use crate::{Diagnostic, Name, Procedure, Result, Source, Table, names};

/// Where a number or a rule comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Label {
    /// The text says so.
    Printed,
    /// The text is unclear, and we chose a reading.
    Ruling,
    /// The text leaves it out, and we supply it.
    StandIn,
    /// The text says something that its own rules do not bear out.
    Erratum,
    /// A user's house rule or table.
    House,
}

impl Label {
    /// The word that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Printed => "printed",
            Self::Ruling => "ruling",
            Self::StandIn => "stand-in",
            Self::Erratum => "erratum",
            Self::House => "house",
        }
    }

    /// Reads `printed`, `ruling`, `stand-in`, `erratum` or `house`.
    pub fn parse(typed: &str) -> Result<Self> {
        let all = [Self::Printed, Self::Ruling, Self::StandIn, Self::Erratum, Self::House];
        Ok(all[names::position("label", typed, &all, |label| label.name())?])
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// How a gap or slip in the text is settled: a ruling, a stand-in or an erratum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    /// Its `kebab-case` name.
    pub name: Name,
    /// Which of the three it is.
    pub label: Label,
    /// What was decided or, where there are readings, the question.
    pub about: String,
    /// The readings that `--ruling` switches between, each with its meaning. The first is the default.
    pub readings: Vec<(Name, String)>,
    /// The procedures that it bears on. Empty means all of them.
    pub procedures: Vec<Name>,
}

impl Ruling {
    /// Stands for a procedure in [`Ruling::on`], for a ruling that bears only on whole battles.
    pub const BATTLE: &str = "battle";

    /// A reading of an unclear text.
    pub fn new(name: &str, about: &str) -> Self {
        Self::labelled(Label::Ruling, name, about)
    }

    /// Something that the text leaves out, and that we supply.
    pub fn stand_in(name: &str, about: &str) -> Self {
        Self::labelled(Label::StandIn, name, about)
    }

    /// A ruling, a stand-in or an erratum.
    pub fn labelled(label: Label, name: &str, about: &str) -> Self {
        Self { name: names::kebab(name), label, about: about.to_owned(), readings: Vec::new(), procedures: Vec::new() }
    }

    /// Adds a reading that users can switch to. The first is the default.
    #[must_use]
    pub fn reading(mut self, name: &str, meaning: &str) -> Self {
        self.readings.push((names::kebab(name), meaning.to_owned()));
        self
    }

    /// Names the procedures that it bears on.
    #[must_use]
    pub fn on<T: AsRef<str>>(mut self, procedures: impl IntoIterator<Item = T>) -> Self {
        self.procedures.extend(procedures.into_iter().map(|name| names::kebab(name.as_ref())));
        self
    }

    /// Whether it bears on a procedure.
    pub fn bears_on(&self, procedure: &str) -> bool {
        self.procedures.is_empty() || self.procedures.iter().any(|name| name == procedure)
    }
}

/// A game's rules. Built-in crates, Rhai folders and native plugins all come to this.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruleset {
    /// The `kebab-case` name that users type.
    pub id: Name,
    /// Its name in print.
    pub title: String,
    /// What it covers, in a line.
    pub about: String,
    /// Who wrote the rules, where they appeared, and on what terms.
    pub credit: String,
    /// Its tables.
    pub tables: Vec<Table>,
    /// Its rulings, stand-ins and errata.
    pub rulings: Vec<Ruling>,
    /// Its procedures.
    pub procedures: Vec<Procedure>,
    /// Words in its script that may name other rulesets, whose procedures and tables it then needs.
    #[serde(skip)]
    pub mentions: Vec<Name>,
    /// The names of fields that its procedures have gained since they were released. A house rule may
    /// have taken one first, and then keeps it.
    #[serde(skip)]
    pub latecomers: Vec<Name>,
    /// The description of its roster, if it came with one in its folder.
    #[serde(skip)]
    pub roster: Option<Source>,
}

impl Ruleset {
    /// A ruleset with nothing in it yet.
    pub fn new(id: &str, title: &str) -> Self {
        Self {
            id: names::kebab(id),
            title: title.to_owned(),
            about: String::new(),
            credit: String::new(),
            tables: Vec::new(),
            rulings: Vec::new(),
            procedures: Vec::new(),
            mentions: Vec::new(),
            latecomers: Vec::new(),
            roster: None,
        }
    }

    /// Says what it covers.
    #[must_use]
    pub fn about(self, about: &str) -> Self {
        Self { about: about.to_owned(), ..self }
    }

    /// Credits its author.
    #[must_use]
    pub fn credit(self, credit: &str) -> Self {
        Self { credit: credit.to_owned(), ..self }
    }

    /// Adds tables from pairs of file name and YAML, such as [`tables!`](crate::tables) gives.
    pub fn tables(mut self, files: &[(&str, &str)]) -> Result<Self> {
        for (name, yaml) in files {
            self.tables.push(Table::parse(&Source::new(name, yaml))?);
        }
        Ok(self)
    }

    /// Adds rulings, stand-ins and errata.
    #[must_use]
    pub fn rulings(mut self, rulings: impl IntoIterator<Item = Ruling>) -> Self {
        self.rulings.extend(rulings);
        self
    }

    /// Names fields that its procedures have gained since they were released: see [`Ruleset::latecomers`].
    #[must_use]
    pub fn since_release(mut self, fields: &[&str]) -> Self {
        self.latecomers.extend(fields.iter().map(|field| Name::from(*field)));
        self
    }

    /// Adds a procedure.
    #[must_use]
    pub fn procedure(mut self, procedure: Procedure) -> Self {
        self.procedures.push(procedure);
        self
    }

    /// The position in [`Ruleset::procedures`] of the one that `typed` names.
    pub fn procedure_index(&self, typed: &str) -> Result<usize> {
        names::position("procedure", typed, &self.procedures, |it| &it.name).map_err(|error| error.about(&self.id))
    }

    /// The position in [`Ruleset::tables`] of the one that `typed` names.
    pub fn table_index(&self, typed: &str) -> Result<usize> {
        names::position("table", typed, &self.tables, |it| &it.name).map_err(|error| error.about(&self.id))
    }

    /// The position in [`Ruleset::rulings`] of the one that `typed` names.
    pub fn ruling_index(&self, typed: &str) -> Result<usize> {
        names::position("ruling", typed, &self.rulings, |it| &it.name).map_err(|error| error.about(&self.id))
    }

    /// Reports every fault in the declaration: repeated names, bad defaults, names of nothing.
    pub fn validate(&self) -> Result<()> {
        let mut faults = repeated("procedure", self.procedures.iter().map(|procedure| &procedure.name));
        faults.extend(repeated("table", self.tables.iter().map(|table| &table.name)));
        faults.extend(repeated("ruling", self.rulings.iter().map(|ruling| &ruling.name)));
        faults.extend(self.procedures.iter().flat_map(Procedure::faults));
        let called = self.procedures.iter().flat_map(|procedure| &procedure.calls);
        let ruled = self.rulings.iter().flat_map(|ruling| &ruling.procedures);
        let named = called.chain(ruled.filter(|name| *name != Ruling::BATTLE));
        faults.extend(named.filter_map(|name| self.procedure_index(name).err()));
        if self.procedures.is_empty() {
            faults.push(Diagnostic::new(format!("{} has no procedures", self.id)));
        }
        Diagnostic::all(faults)
    }
}

/// Embeds `tables/NAME.yaml` from the calling package for each name, for [`Ruleset::tables`].
#[macro_export]
macro_rules! tables {
    ($($name:literal),+ $(,)?) => {
        &[$((
            concat!($name, ".yaml"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tables/", $name, ".yaml")),
        )),+]
    };
}
