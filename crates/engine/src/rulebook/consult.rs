//! What a rule in play asks of its book: tables, rulings, and other procedures.
//!
//! A procedure goes by its number. Those of the book's own ruleset come first, then those of each guest.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use linstock_core::host::{self, Request};
use linstock_core::{Axis, Diagnostic, FieldSpec, Name, Play, Procedure, Result, Table, Value, names};
use rustc_hash::FxHashMap;

use super::links::is_added;
use super::{Rulebook, Stage, aside, carry};
use crate::Situation;

/// The calls that have been tried, and the house rule and refusal that forbid each, if any does.
pub(super) type Tried = Mutex<FxHashMap<(usize, Vec<Value>), Option<(Name, Diagnostic)>>>;

const MOST_TRIED: usize = 50_000;

/// What comes of asking for a call.
pub(crate) enum Call {
    /// The procedure, and its starting values.
    Made(usize, Vec<Value>),
    /// It was only attempted, and this house rule forbids it.
    Forbidden(Name, Diagnostic),
}

impl Rulebook {
    /// This book and its guests, each with the number of its first procedure.
    fn shelf(&self) -> impl Iterator<Item = (&Self, usize)> {
        std::iter::once(self)
            .chain(&self.0.guests)
            .scan(0, |next, book| Some((book, std::mem::replace(next, *next + book.ruleset().procedures.len()))))
    }

    /// The book that a procedure belongs to, and its place there.
    #[inline]
    pub(crate) fn home(&self, procedure: usize) -> (&Self, usize) {
        if procedure < self.0.stages.len() {
            return (self, procedure);
        }
        let home = self.shelf().take_while(|(_, first)| *first <= procedure).last();
        home.map_or((self, procedure), |(book, first)| (book, procedure - first))
    }

    /// The book that `ruleset/name` or a bare name means to a procedure, with its first number and the name.
    fn named<'n>(&self, asker: usize, typed: &'n str) -> Result<(&Self, usize, &'n str)> {
        let Some((id, name)) = typed.split_once('/') else {
            let (home, at) = self.home(asker);
            return Ok((home, asker - at, typed));
        };
        let found = self.shelf().find(|(book, _)| names::same(&book.ruleset().id, id));
        found.map(|(book, first)| (book, first, name)).ok_or_else(|| {
            Diagnostic::new(format!("there is no ruleset `{}` to hand", names::shorten(id)))
                .hint("spell its name out in the script, as `linstock list` has it; give one of your own to --load")
        })
    }

    pub(crate) fn procedure(&self, at: usize) -> &Procedure {
        let (home, at) = self.home(at);
        &home.0.ruleset.procedures[at]
    }

    pub(crate) fn stages(&self, procedure: usize) -> &[Stage] {
        let (home, at) = self.home(procedure);
        &home.0.stages[at]
    }

    /// Runs one stage of a procedure.
    #[inline]
    pub(crate) fn run(&self, procedure: usize, stage: usize, play: &mut Play<'_>) -> Result<()> {
        let (home, at) = self.home(procedure);
        let Stage { rule, house, .. } = &home.0.stages[at][stage];
        let is_renamed = house.is_none() && !home.0.aside.is_empty();
        let renamed = is_renamed.then(|| aside::renamed(home, &home.0.ruleset.procedures[at].name, rule));
        match (home.0.links.get(at), renamed.as_ref().unwrap_or(rule)) {
            (Some(links), rule) if !links.fields.is_empty() => carry::run(links, rule, play),
            (_, rule) => rule.run(play),
        }
    }

    /// The inputs of each side that an input of a two-sided procedure stands for.
    pub(crate) fn sides_of(&self, procedure: usize, input: &str) -> impl Iterator<Item = &Name> {
        let (home, at) = self.home(procedure);
        let both = home.0.links.get(at).into_iter().flat_map(|links| &links.both);
        both.filter(move |(both, _)| names::same(both, input)).map(|(_, one)| one)
    }

    /// [`Rulebook::original`] for what a field holds.
    pub(crate) fn likeness(&self, field: &FieldSpec, value: &Value) -> Option<Value> {
        self.original(&field.kind.choices()?.family, value.as_text()?).map(Value::from)
    }

    pub(crate) fn table(&self, asker: usize, typed: &str) -> Result<&Table> {
        let (book, _, name) = self.named(asker, typed)?;
        Ok(&book.ruleset().tables[book.ruleset().table_index(name)?])
    }

    fn called(&self, asker: usize, typed: &str) -> Result<usize> {
        let (book, first, name) = self.named(asker, typed)?;
        Ok(first + book.ruleset().procedure_index(name)?)
    }

    /// Answers the requests that need only the book, and so are the same however the rule is run.
    pub(crate) fn consult(&self, asker: usize, request: &Request) -> Result<Value> {
        let keys = |axis: &Axis| axis.headings().iter().map(|heading| heading.key()).collect::<Vec<_>>();
        let (home, _) = self.home(asker);
        match request {
            Request::Lookup { table, row, column, required, .. } => {
                let table = self.table(asker, table)?;
                match table.find(row, column)? {
                    Some(cell) if *cell.value != Value::Nothing => Ok(cell.value.clone()),
                    _ if *required => Err(table.lacks(row, column)),
                    _ => Ok(Value::Nothing),
                }
            }
            Request::Rows(table) => Ok(keys(self.table(asker, table)?.rows()).into()),
            Request::Columns(table) => Ok(self.table(asker, table)?.columns().map(keys).unwrap_or_default().into()),
            Request::Reading(name) | Request::Cite(name) => {
                home.ruleset().ruling_index(name)?;
                Ok(home.reading(name).map(|(reading, _)| reading).into())
            }
            Request::Original { family, choice } => Ok(home.original(family, choice).into()),
            Request::SharedInputs(other) => {
                let (own, other) = (self.procedure(asker), self.procedure(self.called(asker, other)?));
                // What is kept goes by its keeper, and comes back changed.
                let is_shared = |own: &&FieldSpec| {
                    other
                        .input_fields()
                        .any(|field| field.name == own.name && (own.kept.is_none() || field.kept.is_none()))
                };
                Ok(Value::List(own.input_fields().filter(is_shared).map(|field| Value::from(&field.name)).collect()))
            }
            Request::Note(_) | Request::Modifier(..) => Ok(Value::Nothing),
            other => Err(Diagnostic::new(format!("the engine cannot answer {other:?}"))),
        }
    }

    /// Sets up a call. Inputs that house rules added come from the caller, through `inherited`. A copy that
    /// only the caller knows goes as its original.
    pub(crate) fn prepare_call(
        &self,
        asker: usize,
        procedure: &str,
        mut inputs: Vec<(Name, Value)>,
        mut inherited: impl FnMut(&str) -> Option<Value>,
    ) -> Result<Call> {
        let mut situation = Situation::new(self.clone(), self.called(asker, procedure)?);
        let (caller, called) = (self.procedure(asker), self.procedure(situation.index));
        let is_attempt = inputs.iter().any(|(name, _)| name == host::IF_ALLOWED);
        inputs.retain(|(name, _)| name != host::IF_ALLOWED && name != host::FOR_B);
        let is_shared = |field: &&FieldSpec| {
            is_added(called, field) && caller.input_fields().any(|own| own.added_by.is_some() && own.name == field.name)
        };
        let added = called.input_fields().filter(is_shared);
        let inherited = added.filter_map(|field| Some((field.name.clone(), inherited(&field.name)?)));
        for (name, value) in inherited.chain(inputs) {
            if let Err(fault) = situation.set_named(&name, value.clone()) {
                let original = caller.fields.iter().find_map(|field| self.home(asker).0.likeness(field, &value));
                situation.set_named(&name, original.ok_or(fault)?)?;
            }
        }
        Ok(match is_attempt.then(|| self.forbids(&situation)).flatten() {
            Some((house, rule)) => Call::Forbidden(house, rule),
            None => Call::Made(situation.index, situation.values),
        })
    }

    /// The house rule that forbids a call. It is found by trial rolls, alike for a roll and for the odds.
    fn forbids(&self, call: &Situation) -> Option<(Name, Diagnostic)> {
        thread_local!(static TRYING: Cell<bool> = const { Cell::new(false) });
        // A trial that came to another could go on for ever.
        if self.stages(call.index).iter().all(|stage| stage.house.is_none()) || TRYING.get() {
            return None;
        }
        let (tried, key) =
            (|| self.0.tried.lock().unwrap_or_else(PoisonError::into_inner), (call.index, call.values.clone()));
        if let Some(known) = tried().get(&key) {
            return known.clone();
        }
        TRYING.set(true);
        let forbidden = call.house_refusal();
        TRYING.set(false);
        if tried().len() < MOST_TRIED {
            tried().insert(key, forbidden.clone());
        }
        forbidden
    }
}
