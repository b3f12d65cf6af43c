//! Rulesets with the user's rulings, tables and house rules.

use linstock_core::ordering::InOrder;
use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, Name, Result, Ruleset, Source, Table, names};
use linstock_engine::{Amendments, Change, Rulebook};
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

/// What each of a book's house rules says that it does, in order.
pub fn abouts(book: &Rulebook, amendments: &Amendments) -> Vec<String> {
    let script = |house| amendments.houses.iter().find(|script| linstock_script::name(script) == house);
    let about = |house| script(house).map(linstock_script::about).unwrap_or_default().to_owned();
    book.houses().iter().cloned().map(about).collect()
}

impl Catalogue {
    /// A ruleset with its amendments. One that is not for this ruleset is an error.
    pub fn amended(&self, ruleset: &str, amendments: &Amendments) -> Result<Rulebook> {
        self.amend(self.rulebook(ruleset)?, amendments)
    }

    /// Any rulebook with amendments, such as a dice script's. One that is neither for it nor for a
    /// ruleset that its scripts use is an error.
    pub fn amend(&self, book: Rulebook, amendments: &Amendments) -> Result<Rulebook> {
        let amendments = &self.narrowed(&book, amendments)?;
        let houses = self.read_houses(amendments, Some(&book.ruleset().id))?;
        let guests = self.guests(&book, &houses)?;
        let is_for_a_guest =
            |test: &dyn Fn(&Ruleset) -> bool| !test(book.ruleset()) && guests.iter().any(|guest| test(guest.ruleset()));
        let own: Vec<&HouseRule> = houses.iter().filter(|house| !is_for_a_guest(&|it| is_for(house, it))).collect();
        for house in own.iter().filter(|house| !is_for(house, book.ruleset())) {
            if let Some((other, _, place)) = house.amended().next() {
                let (name, id) = (house.house().name(), &book.ruleset().id);
                let fault = Diagnostic::new(format!("the house rule `{name}` changes nothing in {id}"));
                return Err(fault.hint(format!("it is written for {other}")).at(place));
            }
        }
        let readings = amendments.readings.iter().filter(|(ruling, _)| !is_for_a_guest(&|it| can_switch(it, ruling)));
        let tables = amendments.tables.iter().filter(|table| !is_for_a_guest(&|it| replaces(table, it)));
        let amended = apply(book.clone(), readings, tables, own.into_iter())?;
        guests.iter().try_fold(amended, |book, guest| Ok(book.with_guest(apply_own(guest, amendments, &houses)?)))
    }

    /// A ruleset with those of the amendments that are for it, when several rulesets are compared.
    /// Use [`Catalogue::check_amendments`] to catch any that is for none.
    pub fn amended_where_it_applies(&self, ruleset: &str, amendments: &Amendments) -> Result<Rulebook> {
        self.amend_where_it_applies(&self.rulebook(ruleset)?, amendments)
    }

    /// The same for any rulebook.
    pub fn amend_where_it_applies(&self, book: &Rulebook, amendments: &Amendments) -> Result<Rulebook> {
        let houses = self.read_houses(amendments, Some(&book.ruleset().id))?;
        let (guests, amended) = (self.guests(book, &houses)?, apply_own(book, amendments, &houses)?);
        guests.iter().try_fold(amended, |book, guest| Ok(book.with_guest(apply_own(guest, amendments, &houses)?)))
    }

    /// The same amendments, without those of a club's that are for other rulesets.
    pub fn narrowed(&self, book: &Rulebook, amendments: &Amendments) -> Result<Amendments> {
        let mut own = amendments.clone();
        if amendments.shared.is_empty() {
            return Ok(own);
        }
        self.check_amendments(amendments)?;
        let (houses, shared) =
            (self.read_houses(amendments, Some(&book.ruleset().id))?, std::mem::take(&mut own.shared));
        let guests = self.guests(book, &houses)?;
        let stays = |name: &str, is_for: &dyn Fn(&Ruleset) -> bool| {
            shared.iter().all(|it| it != name) || guests.iter().chain([book]).any(|book| is_for(book.ruleset()))
        };
        own.readings.retain(|(ruling, _)| stays(ruling, &|it| can_switch(it, ruling)));
        own.tables.retain(|table| stays(table.name(), &|it| replaces(table, it)));
        let each = amendments.houses.iter().zip(&houses);
        own.houses =
            each.filter(|(file, house)| stays(file.name(), &|it| is_for(house, it))).map(|it| it.0.clone()).collect();
        Ok(own)
    }

    /// The ids of the rulesets that any of some amendments is for.
    pub fn amended_by(&self, amendments: &Amendments) -> Result<Vec<Name>> {
        let houses = self.read_houses(amendments, None)?;
        let mut ids: Vec<Name> = houses.iter().flat_map(HouseRule::amended).map(|(id, ..)| id.clone()).collect();
        for table in &amendments.tables {
            ids.push(self.owner_of(table)?.ruleset().id.clone());
        }
        for id in self.ids().into_iter().filter(|_| !amendments.readings.is_empty()) {
            let book = self.rulebook(id)?;
            ids.extend(amendments.readings.iter().any(|it| can_switch(book.ruleset(), &it.0)).then(|| id.into()));
        }
        ids.order();
        ids.dedup();
        Ok(ids)
    }

    /// The other rulesets that a book's scripts name, and those that theirs name in turn.
    fn guests(&self, book: &Rulebook, houses: &[HouseRule]) -> Result<Vec<Rulebook>> {
        let (mut all, mut at) = (vec![book.clone()], 0);
        while let Some(ruleset) = all.get(at).map(Rulebook::ruleset) {
            let theirs = houses.iter().filter(|house| is_for(house, ruleset)).flat_map(HouseRule::mentions);
            for id in theirs.chain(ruleset.mentions.clone()).collect::<Vec<Name>>() {
                if self.ids().contains(&id.as_str()) && all.iter().all(|known| known.ruleset().id != id) {
                    all.push(self.rulebook(&id)?);
                }
            }
            at += 1;
        }
        Ok(all.split_off(1))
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

    /// Checks that each line of a club's file of rulings names one, and one of its readings.
    pub fn check_rulings(&self, source: &Source) -> Result<()> {
        let file = yaml::parse(source)?;
        let books: Vec<Rulebook> = self.ids().into_iter().filter_map(|id| self.rulebook(id).ok()).collect();
        let check = |(ruling, reading): &(Node, Node)| {
            let name = ruling.text()?;
            let known = books.iter().flat_map(|book| switches(book.ruleset()));
            let book = books.iter().find(|book| can_switch(book.ruleset(), name));
            let book = book.ok_or_else(|| ruling.blame(names::unknown("switchable ruling", name, known)))?;
            book.clone().with_reading(name, reading.text()?).map_err(|fault| reading.blame(fault))
        };
        Diagnostic::all(file.entries().unwrap_or_default().iter().filter_map(|entry| check(entry).err()).collect())
    }

    /// One of a ruleset's own tables.
    pub fn table(&self, ruleset: &str, name: &str) -> Result<Table> {
        let book = self.rulebook(ruleset)?;
        Ok(book.ruleset().tables[book.ruleset().table_index(name)?].clone())
    }

    /// The ruleset that a user's table is for.
    pub fn owner_of(&self, table: &Source) -> Result<Rulebook> {
        let (ruleset, name) = Table::replaced_by(table)?;
        let line = yaml::parse(table)?.require("table")?.place();
        if let Some(ruleset) = ruleset {
            let has_room = |book: Rulebook| match book.ruleset().table_index(&name) {
                Err(unknown) if !Table::is_a_house_rule(table) => Err(unknown),
                _ => Ok(book),
            };
            let book = self.rulebook(&ruleset).and_then(has_room);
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

fn can_switch(ruleset: &Ruleset, ruling: &str) -> bool {
    switches(ruleset).any(|it| names::same(it, ruling))
}

fn replaces(table: &Source, ruleset: &Ruleset) -> bool {
    Table::replaced_by(table)
        .is_ok_and(|(id, name)| id.map_or_else(|| ruleset.table_index(&name).is_ok(), |id| id == ruleset.id))
}

fn is_for(house: &HouseRule, ruleset: &Ruleset) -> bool {
    house.amended().any(|(id, ..)| *id == ruleset.id)
}

/// Applies those of the amendments that are for this book.
fn apply_own(book: &Rulebook, amendments: &Amendments, houses: &[HouseRule]) -> Result<Rulebook> {
    let ruleset = book.ruleset();
    let readings = amendments.readings.iter().filter(|(ruling, _)| can_switch(ruleset, ruling));
    let tables = amendments.tables.iter().filter(|table| replaces(table, ruleset));
    apply(book.clone(), readings, tables, houses.iter().filter(|house| is_for(house, ruleset)))
}

fn apply<'a>(
    mut book: Rulebook,
    readings: impl Iterator<Item = &'a (Name, Name)>,
    tables: impl Iterator<Item = &'a Source>,
    houses: impl Iterator<Item = &'a HouseRule> + Clone,
) -> Result<Rulebook> {
    let (id, amended) = (book.ruleset().id.clone(), houses.clone().flat_map(HouseRule::amended));
    let amended: Vec<&Name> = amended.filter(|it| *it.0 == id).map(|(_, procedure, _)| procedure).collect();
    let changes: Vec<&Change> = houses.clone().flat_map(|house| house.house().changes()).map(|it| it.1).collect();
    let is_new = |name: &str| changes.iter().any(|it| matches!(it, Change::Procedure(new) if new.name == name));
    book = linstock_battle::house::with_questions(book, |name| amended.iter().any(|it| *it == name) && !is_new(name))?;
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
