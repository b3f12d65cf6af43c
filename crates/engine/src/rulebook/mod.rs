//! A ruleset as one table plays it: with its choice of rulings, its own tables and its house rules.

mod aside;
mod carry;
mod changes;
mod consult;
mod links;

use std::sync::Arc;

use linstock_core::ordering::InOrder;
use linstock_core::{
    Diagnostic, FromValue, Name, Place, Readings, Result, Rule, Ruleset, Source, Step, Table, Value, names,
};

pub(crate) use consult::Call;

use crate::exact::Shapes;
use crate::{Change, House, Situation, When};

/// A ruleset with the user's rulings, tables and house rules. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Rulebook(Arc<Book>);

#[derive(Debug, Clone)]
struct Book {
    ruleset: Ruleset,
    /// The reading in force for each ruling.
    readings: Vec<usize>,
    /// For each procedure, its steps and hooks in running order.
    stages: Vec<Vec<Stage>>,
    houses: Vec<Name>,
    /// The family, name and model of each choice that a house rule added.
    likenesses: Vec<(Name, Name, Name)>,
    /// For each procedure, what house rules have it carry through its calls. Empty if there are none.
    links: Vec<links::Links>,
    /// Each procedure and field of the ruleset's own that has given up its name to a house rule.
    aside: Vec<(Name, Name)>,
    /// The other rulesets whose procedures and tables its scripts use.
    guests: Vec<Rulebook>,
    shapes: Arc<Shapes>,
    tried: Arc<consult::Tried>,
}

/// A step, or a hook on one.
#[derive(Debug, Clone)]
pub(crate) struct Stage {
    pub(crate) step: usize,
    when: When,
    pub(crate) house: Option<Name>,
    pub(crate) rule: Rule,
}

/// A house rule's hook on a step.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hook {
    /// The house rule.
    pub house: Name,
    /// When it runs.
    pub when: When,
}

impl Rulebook {
    /// A ruleset as it comes, once its declaration has been checked.
    pub fn new(ruleset: Ruleset) -> Result<Self> {
        ruleset.validate()?;
        let stages = ruleset.procedures.iter().map(|procedure| {
            let steps = procedure.steps.iter().enumerate();
            steps.map(|(step, it)| Stage { step, when: When::Instead, house: None, rule: it.rule.clone() }).collect()
        });
        let (stages, readings) = (stages.collect(), vec![0; ruleset.rulings.len()]);
        Ok(Self(Arc::new(Book {
            ruleset,
            readings,
            stages,
            houses: Vec::new(),
            likenesses: Vec::new(),
            links: Vec::new(),
            aside: Vec::new(),
            guests: Vec::new(),
            shapes: Arc::default(),
            tried: Arc::default(),
        })))
    }

    /// The ruleset, with the tables, fields and choices now in force.
    pub fn ruleset(&self) -> &Ruleset {
        &self.0.ruleset
    }

    /// The house rules in force, in order.
    pub fn houses(&self) -> &[Name] {
        &self.0.houses
    }

    /// The hooks on a step, in running order.
    pub fn hooks(&self, procedure: &str, step: &str) -> Vec<Hook> {
        let Ok(at) = self.ruleset().procedure_index(procedure) else { return Vec::new() };
        let is_hook_on = |own: &Step, stage: &Stage| own.name == step && !own.rule.is(&stage.rule);
        let on_step = self.0.stages[at].iter().filter(|stage| is_hook_on(&self.procedure(at).steps[stage.step], stage));
        on_step.filter_map(|stage| Some(Hook { house: stage.house.clone()?, when: stage.when })).collect()
    }

    /// Whether a house rule has hooks, steps or fields in a procedure, or in any that it calls.
    pub fn is_amended(&self, procedure: &str) -> bool {
        let (mut waiting, mut seen) = (vec![procedure], Vec::new());
        while let Some(name) = waiting.pop() {
            let Some(at) = self.ruleset().procedure_index(name).ok().filter(|at| !seen.contains(at)) else { continue };
            let declared = self.procedure(at);
            if self.stages(at).iter().any(|it| it.house.is_some())
                || declared.fields.iter().any(|it| it.added_by.is_some())
            {
                return true;
            }
            seen.push(at);
            waiting.extend(declared.calls.iter().map(Name::as_str));
        }
        false
    }

    /// The name and meaning of the reading in force, if the ruling is one that can be switched.
    pub fn reading(&self, ruling: &str) -> Option<&(Name, String)> {
        let at = self.ruleset().ruling_index(ruling).ok()?;
        self.ruleset().rulings[at].readings.get(self.0.readings[at])
    }

    /// The reading in force, as its own type.
    pub fn ruling<T: Readings>(&self) -> Result<T> {
        Value::from(self.reading(T::RULING).map(|(reading, _)| reading)).to().map_err(|fault| fault.about(T::RULING))
    }

    /// A value as a Rust type, following any choice in it that a house rule added.
    pub fn read<T: FromValue>(&self, value: &Value) -> Result<T> {
        T::following(value, &mut |family, choice| Ok(self.original(family, choice).cloned()))
    }

    /// A procedure with every input at its default.
    pub fn situation(&self, procedure: &str) -> Result<Situation> {
        Ok(Situation::new(self.clone(), self.ruleset().procedure_index(procedure)?))
    }

    /// Switches a ruling to another of its readings.
    pub fn with_reading(mut self, ruling: &str, reading: &str) -> Result<Self> {
        let rulings = &self.ruleset().rulings;
        let switchable = rulings.iter().filter(|it| !it.readings.is_empty()).map(|it| it.name.as_str());
        let at = rulings.iter().position(|it| !it.readings.is_empty() && names::same(&it.name, ruling));
        let at = at.ok_or_else(|| names::unknown("switchable ruling", ruling, switchable).about(&self.ruleset().id))?;
        let chosen = names::position("reading", reading, &rulings[at].readings, |(name, _)| name);
        let chosen = chosen.map_err(|fault| fault.about(&rulings[at].name))?;
        self.edit().readings[at] = chosen;
        Ok(self)
    }

    /// Replaces the table that a user's YAML file names. Its new rows and columns become choices.
    /// A file with a shape of its own and `label: house` may be a new table.
    /// Replace tables before adding house rules, which may change their cells.
    pub fn with_table(mut self, source: &Source) -> Result<Self> {
        let book = self.edit();
        let (ruleset, name) = Table::replaced_by(source)?;
        let blame = |fault| linstock_core::yaml::parse(source).and_then(|file| Ok(file.require("table")?.blame(fault)));
        if let Some(other) = ruleset.filter(|id| *id != book.ruleset.id) {
            return Err(blame(Diagnostic::new(format!("this table is for {other}, not {}", book.ruleset.id)))?);
        }
        if book.ruleset.table_index(&name).is_err() && Table::is_a_house_rule(source) {
            book.add_table(Table::parse(source)?, source.name());
            return Ok(self);
        }
        let at = book.ruleset.table_index(&name).or_else(|fault| Err(blame(fault)?))?;
        let new = book.ruleset.tables[at].replacement(source)?;
        let old = std::mem::replace(&mut book.ruleset.tables[at], new.clone());
        for (old, new) in [(old.rows(), new.rows())].into_iter().chain(old.columns().zip(new.columns())) {
            let mut before = None;
            for heading in new.headings().iter().filter(|heading| heading.edges().is_none()) {
                if !old.headings().contains(heading) {
                    book.offer(new.name(), heading.text(), before);
                }
                before = Some(heading.text());
            }
        }
        Ok(self)
    }

    /// Adds a house rule, after any already in force. Its changes to other rulesets are passed over.
    pub fn with_house(mut self, house: &House) -> Result<Self> {
        let book = self.edit();
        let (id, mut faults) = (book.ruleset.id.clone(), Vec::new());
        let placed = |place: &Option<Place>, fault| place.iter().cloned().fold(fault, Diagnostic::at);
        let mut changes: Vec<_> = house.changes.iter().filter(|(ruleset, ..)| *ruleset == id).collect();
        // A procedure may call one that is declared after it.
        changes.order_by_key(|(_, change, _)| matches!(change, Change::Call { .. }));
        book.unlink();
        for (_, change, place) in &changes {
            // A choice may be added to an input that has come from a call.
            let linked =
                if matches!(change, Change::Choice { .. }) { book.link().map(|()| book.unlink()) } else { Ok(()) };
            faults
                .extend(linked.and_then(|()| book.apply(change, house.name())).err().map(|fault| placed(place, fault)));
        }
        Diagnostic::all(faults)?;
        book.link().map_err(|fault| placed(&changes.first().and_then(|it| it.2.clone()), fault))?;
        for (_, change, place) in &changes {
            if let Change::Procedure(new) = change {
                let mut new = book.ruleset.procedures[book.ruleset.procedure_index(&new.name)?].clone();
                // The script says which line names a field that is not there.
                new.steps.iter_mut().for_each(|step| (step.reads, step.sets) = Default::default());
                new.validate().map_err(|fault| placed(place, fault))?;
            }
        }
        book.houses.push(house.name().clone());
        Ok(self)
    }

    /// Lets its rules resolve another ruleset's procedures and read its tables, as `ruleset/name`.
    #[must_use]
    pub fn with_guest(mut self, guest: Self) -> Self {
        let book = self.edit();
        let theirs: Vec<Name> = guest.houses().iter().filter(|house| !book.houses.contains(house)).cloned().collect();
        book.houses.extend(theirs);
        book.guests.push(guest);
        self
    }

    fn edit(&mut self) -> &mut Book {
        let book = Arc::make_mut(&mut self.0);
        (book.shapes, book.tried) = Default::default();
        book
    }

    pub(crate) fn shapes(&self) -> &Shapes {
        &self.0.shapes
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The published choice that a house rule's choice of this family is a copy of.
    pub fn original(&self, family: &str, choice: &str) -> Option<&Name> {
        let (.., like) = self.0.likenesses.iter().find(|(of, added, _)| of == family && added == choice)?;
        self.original(family, like).or(Some(like))
    }
}
