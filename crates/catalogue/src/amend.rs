//! Rulesets with the user's rulings, tables and house rules.

use linstock_core::{Diagnostic, Name, Result, Ruleset, Source, Table, names};
use linstock_engine::{Amendments, Rulebook};
use linstock_script::HouseRule;

use crate::Catalogue;

/// A house rule that comes with linstock.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BundledHouse {
    /// The name that `--house` takes.
    pub name: &'static str,
    /// What it does, in a line.
    pub about: String,
    /// Its script.
    pub source: Source,
}

/// The house rules that come with linstock, in order of name.
pub fn house_rules() -> Vec<BundledHouse> {
    let bundled = linstock_scripts::HOUSE_RULES.iter().map(|(name, text)| {
        let source = Source::new(&format!("{name}.house.rhai"), text);
        BundledHouse { name, about: linstock_script::about(&source).to_owned(), source }
    });
    bundled.collect()
}

/// The script of a house rule that comes with linstock.
pub fn bundled_house(typed: &str) -> Result<Source> {
    let mut bundled = house_rules();
    let at = names::position("house rule", typed, &bundled, |house| house.name)?;
    Ok(bundled.swap_remove(at).source)
}

impl Catalogue {
    /// A ruleset with its amendments. One that is not for this ruleset is an error.
    pub fn amended(&self, ruleset: &str, amendments: &Amendments) -> Result<Rulebook> {
        self.amend(self.rulebook(ruleset)?, amendments)
    }

    /// Any rulebook with amendments, such as a dice script's. One that is not for it is an error.
    pub fn amend(&self, book: Rulebook, amendments: &Amendments) -> Result<Rulebook> {
        let houses = self.read_houses(amendments, Some(&book.ruleset().id))?;
        for house in houses.iter().filter(|house| !is_for(house, book.ruleset())) {
            if let Some((other, _, place)) = house.amended().next() {
                let (name, id) = (house.house().name(), &book.ruleset().id);
                let fault = Diagnostic::new(format!("the house rule `{name}` changes nothing in {id}"));
                return Err(fault.hint(format!("it is written for {other}")).at(place));
            }
        }
        apply(book, amendments.readings.iter(), amendments.tables.iter(), houses.iter())
    }

    /// A ruleset with those of the amendments that are for it, when several rulesets are compared.
    /// Use [`Catalogue::check_amendments`] to catch any that is for none.
    pub fn amended_where_it_applies(&self, ruleset: &str, amendments: &Amendments) -> Result<Rulebook> {
        let book = self.rulebook(ruleset)?;
        let (ruleset, houses) = (book.ruleset(), self.read_houses(amendments, None)?);
        let readings =
            amendments.readings.iter().filter(|(ruling, _)| switches(ruleset).any(|it| names::same(it, ruling)));
        let tables = amendments.tables.iter().filter(|table| replaces(table, ruleset));
        apply(book.clone(), readings, tables, houses.iter().filter(|house| is_for(house, ruleset)))
    }

    /// Checks that each amendment is for some ruleset.
    pub fn check_amendments(&self, amendments: &Amendments) -> Result<()> {
        self.read_houses(amendments, None)?;
        if amendments.readings.is_empty() && amendments.tables.is_empty() {
            return Ok(());
        }
        let books: Vec<Rulebook> = self.ids().into_iter().filter_map(|id| self.rulebook(id).ok()).collect();
        let rulings: Vec<&str> = books.iter().flat_map(|book| switches(book.ruleset())).collect();
        for (ruling, _) in &amendments.readings {
            names::position("switchable ruling", ruling, &rulings, |name| name)?;
        }
        amendments.tables.iter().try_for_each(|table| self.owner_of(table).map(drop))
    }

    /// The ruleset that a user's table is for.
    pub(crate) fn owner_of(&self, table: &Source) -> Result<Rulebook> {
        let (ruleset, name) = Table::replaced_by(table)?;
        let line = linstock_core::yaml::parse(table)?.require("table")?.place();
        if let Some(ruleset) = ruleset {
            let book = self.rulebook(&ruleset).and_then(|book| book.ruleset().table_index(&name).map(|_| book));
            return book.map_err(|fault| fault.at(line));
        }
        let books: Vec<Rulebook> = self.ids().into_iter().filter_map(|id| self.rulebook(id).ok()).collect();
        let known = books.iter().flat_map(|book| &book.ruleset().tables).map(|table| table.name.as_str());
        let owner = books.iter().find(|book| replaces(table, book.ruleset())).cloned();
        owner.ok_or_else(|| names::unknown("table", &name, known).at(line))
    }

    /// Reads the house rules, and checks that every ruleset that they name exists.
    fn read_houses(&self, amendments: &Amendments, also: Option<&Name>) -> Result<Vec<HouseRule>> {
        let read = |source: &Source| {
            let house = linstock_script::house(source)?;
            for (id, _, place) in house.amended().filter(|(id, ..)| Some(*id) != also) {
                names::position("ruleset", id, &self.ids(), |id| id).map_err(|fault| fault.at(place))?;
            }
            Ok(house)
        };
        amendments.houses.iter().map(read).collect()
    }
}

fn switches(ruleset: &Ruleset) -> impl Iterator<Item = &str> {
    ruleset.rulings.iter().filter(|ruling| !ruling.readings.is_empty()).map(|ruling| ruling.name.as_str())
}

fn replaces(table: &Source, ruleset: &Ruleset) -> bool {
    Table::replaced_by(table)
        .is_ok_and(|(id, name)| id.map_or_else(|| ruleset.table_index(&name).is_ok(), |id| id == ruleset.id))
}

fn is_for(house: &HouseRule, ruleset: &Ruleset) -> bool {
    house.amended().any(|(id, ..)| *id == ruleset.id)
}

fn apply<'a>(
    mut book: Rulebook,
    readings: impl Iterator<Item = &'a (Name, Name)>,
    tables: impl Iterator<Item = &'a Source>,
    houses: impl Iterator<Item = &'a HouseRule> + Clone,
) -> Result<Rulebook> {
    for (ruling, reading) in readings {
        book = book.with_reading(ruling, reading)?;
    }
    for table in tables {
        book = book.with_table(table)?;
    }
    for house in houses.clone() {
        house.check_procedures(&book)?;
        book = book.with_house(house.house())?;
    }
    Diagnostic::all(houses.filter_map(|house| house.check_hooks(&book).err()).collect())?;
    Ok(book)
}
