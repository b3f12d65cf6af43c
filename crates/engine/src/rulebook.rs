//! A ruleset as one table plays it: with its choice of rulings, its own tables and its house rules.

use std::sync::Arc;

use linstock_core::host::Request;
use linstock_core::{
    Axis, Cell, Diagnostic, FieldSpec, FromValue, Kind, Name, Procedure, Readings, Result, Rule, Ruleset, Source,
    Table, Value, names,
};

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
    shapes: Arc<Shapes>,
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
            shapes: Arc::default(),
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
        let on_step = self.0.stages[at].iter().filter(|stage| self.procedure(at).steps[stage.step].name == step);
        on_step.filter_map(|stage| Some(Hook { house: stage.house.clone()?, when: stage.when })).collect()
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
    /// Replace tables before adding house rules, which may change their cells.
    pub fn with_table(mut self, source: &Source) -> Result<Self> {
        let book = self.edit();
        let (ruleset, name) = Table::replaced_by(source)?;
        let blame = |fault| linstock_core::yaml::parse(source).and_then(|file| Ok(file.require("table")?.blame(fault)));
        if let Some(other) = ruleset.filter(|id| *id != book.ruleset.id) {
            return Err(blame(Diagnostic::new(format!("this table is for {other}, not {}", book.ruleset.id)))?);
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
        let mut faults = Vec::new();
        for (ruleset, change, place) in &house.changes {
            if *ruleset == book.ruleset.id
                && let Err(fault) = book.apply(change, house.name())
            {
                faults.push(place.iter().cloned().fold(fault, Diagnostic::at));
            }
        }
        book.houses.push(house.name().clone());
        Diagnostic::all(faults).map(|()| self)
    }

    fn edit(&mut self) -> &mut Book {
        let book = Arc::make_mut(&mut self.0);
        book.shapes = Arc::default();
        book
    }

    pub(crate) fn shapes(&self) -> &Shapes {
        &self.0.shapes
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn procedure(&self, at: usize) -> &Procedure {
        &self.0.ruleset.procedures[at]
    }

    pub(crate) fn stages(&self, procedure: usize) -> &[Stage] {
        &self.0.stages[procedure]
    }

    /// [`Rulebook::original`] for what a field holds.
    pub(crate) fn likeness(&self, field: &FieldSpec, value: &Value) -> Option<Value> {
        self.original(&field.kind.choices()?.family, value.as_text()?).map(Value::from)
    }

    /// The published choice that a house rule's choice of this family is a copy of.
    pub fn original(&self, family: &str, choice: &str) -> Option<&Name> {
        let (.., like) = self.0.likenesses.iter().find(|(of, added, _)| of == family && added == choice)?;
        self.original(family, like).or(Some(like))
    }

    fn table(&self, name: &str) -> Result<&Table> {
        Ok(&self.ruleset().tables[self.ruleset().table_index(name)?])
    }

    pub(crate) fn lookup(&self, table: &str, row: &Value, column: &Value) -> Result<(&Table, Option<Cell<'_>>)> {
        let table = self.table(table)?;
        Ok((table, table.find(row, column)?))
    }

    /// Answers the requests that need only the book, and so are the same however the rule is run.
    pub(crate) fn consult(&self, asker: &Procedure, request: &Request) -> Result<Value> {
        let keys = |axis: &Axis| axis.headings().iter().map(|heading| heading.key()).collect::<Vec<_>>();
        match request {
            Request::Lookup { table, row, column, required, .. } => match self.lookup(table, row, column)? {
                (_, Some(cell)) if *cell.value != Value::Nothing => Ok(cell.value.clone()),
                (table, _) if *required => Err(table.lacks(row, column)),
                _ => Ok(Value::Nothing),
            },
            Request::Rows(table) => Ok(keys(self.table(table)?.rows()).into()),
            Request::Columns(table) => Ok(self.table(table)?.columns().map(keys).unwrap_or_default().into()),
            Request::Reading(name) | Request::Cite(name) => {
                self.ruleset().ruling_index(name)?;
                Ok(self.reading(name).map(|(reading, _)| reading).into())
            }
            Request::Original { family, choice } => Ok(self.original(family, choice).into()),
            Request::SharedInputs(other) => {
                let other = self.procedure(self.ruleset().procedure_index(other)?);
                let shared =
                    asker.input_fields().filter(|own| other.input_fields().any(|field| field.name == own.name));
                Ok(Value::List(shared.map(|field| Value::from(&field.name)).collect()))
            }
            Request::Note(_) | Request::Modifier(..) => Ok(Value::Nothing),
            other => Err(Diagnostic::new(format!("the engine cannot answer {other:?}"))),
        }
    }

    /// The procedure that a call names, and its starting values. Inputs that house rules added come
    /// from the caller, through `inherited`. A copy that only the caller knows goes as its original.
    pub(crate) fn prepare_call(
        &self,
        caller: &Procedure,
        procedure: &str,
        inputs: Vec<(Name, Value)>,
        mut inherited: impl FnMut(&str) -> Option<Value>,
    ) -> Result<(usize, Vec<Value>)> {
        let mut situation = self.situation(procedure)?;
        let is_added = |field: &&FieldSpec| field.added_by.is_some();
        let shared = |field: &&FieldSpec| caller.input_fields().filter(is_added).any(|own| own.name == field.name);
        let added = self.procedure(situation.index).input_fields().filter(is_added).filter(shared);
        let inherited = added.filter_map(|field| Some((field.name.clone(), inherited(&field.name)?)));
        for (name, value) in inherited.chain(inputs) {
            if let Err(fault) = situation.set(&name, value.clone()) {
                let original = caller.fields.iter().find_map(|field| self.likeness(field, &value));
                situation.set(&name, original.ok_or(fault)?)?;
            }
        }
        Ok((situation.index, situation.values))
    }
}

impl Book {
    fn apply(&mut self, change: &Change, house: &Name) -> Result<()> {
        match change {
            Change::Hook { procedure, step, when, rule } => {
                let at = self.ruleset.procedure_index(procedure)?;
                let procedure = &self.ruleset.procedures[at];
                let step = names::position("step", step, &procedure.steps, |step| &step.name);
                let step = step.map_err(|fault| fault.about(&procedure.name))?;
                self.hook(at, Stage { step, when: *when, house: Some(house.clone()), rule: rule.clone() })
            }
            Change::Field { procedure, field } => {
                let mut field = field.clone();
                field.default = field.kind.admit(field.default).map_err(|fault| fault.about(&field.name))?;
                field.added_by = Some(house.clone());
                self.add_field(self.ruleset.procedure_index(procedure)?, &field)
            }
            Change::Choice { procedure, input, choice, like } => {
                let procedure = &self.ruleset.procedures[self.ruleset.procedure_index(procedure)?];
                let field = &procedure.fields[procedure.slot(input)?];
                let choices = field.kind.choices();
                let choices = choices.ok_or_else(|| Diagnostic::new(format!("`{}` is not a choice", field.name)))?;
                let like = choices.options[names::position("choice", like, &choices.options, Name::as_str)?].clone();
                let (family, choice) = (choices.family.clone(), names::kebab(choice));
                if choices.options.contains(&choice) {
                    return Err(Diagnostic::new(format!("`{choice}` is a choice of `{}` already", field.name)));
                }
                self.offer(&family, &choice, Some(&like));
                self.ruleset.tables.iter_mut().for_each(|table| table.add_choice(&family, &choice, &like, house));
                self.likenesses.push((family, choice, like));
                Ok(())
            }
            Change::Cell { table, row, column, value } => {
                let at = self.ruleset.table_index(table)?;
                self.ruleset.tables[at].set(row, column, value.clone(), house)
            }
        }
    }

    fn hook(&mut self, procedure: usize, hook: Stage) -> Result<()> {
        let stages = &mut self.stages[procedure];
        let at = stages.partition_point(|stage| (stage.step, stage.when) <= (hook.step, hook.when));
        if hook.when != When::Instead {
            stages.insert(at, hook);
        } else if let (Some(first), Some(second)) = (&stages[at - 1].house, &hook.house) {
            let procedure = &self.ruleset.procedures[procedure];
            let step = &procedure.steps[hook.step].name;
            return Err(Diagnostic::new(format!(
                "both `{first}` and `{second}` replace the step `{step}` of {}",
                procedure.name
            ))
            .hint("keep one, or have one of them hook `before` or `after` the step"));
        } else {
            stages[at - 1] = hook;
        }
        Ok(())
    }

    /// Adds a field. An input goes to the procedures that call this one too, so that it can be given.
    fn add_field(&mut self, at: usize, field: &FieldSpec) -> Result<()> {
        let procedure = &mut self.ruleset.procedures[at];
        match procedure.fields.iter_mut().find(|old| old.name == field.name) {
            None => procedure.fields.push(field.clone()),
            // House rules may share a value, such as the weather, if they agree on what it is.
            Some(old) if old.added_by.is_some() && (&old.kind, &old.default) == (&field.kind, &field.default) => {
                old.is_output |= field.is_output;
                if !field.is_input || std::mem::replace(&mut old.is_input, true) {
                    return Ok(());
                }
            }
            Some(old) => {
                let from = old.added_by.as_ref().map(|house| format!(", from `{house}`")).unwrap_or_default();
                let fault = Diagnostic::new(format!("{} has a `{}` already{from}", procedure.name, field.name));
                return Err(fault.hint("choose another name"));
            }
        }
        let name = procedure.name.clone();
        let mut passed_on = field.clone();
        passed_on.is_output = false;
        for caller in 0..self.ruleset.procedures.len() {
            let declared = &self.ruleset.procedures[caller];
            // A caller's own field of that name means something else, so the new input keeps its default.
            let has_own = declared.fields.iter().any(|own| own.name == field.name && own.added_by.is_none());
            if field.is_input && declared.calls.contains(&name) && !has_own {
                self.add_field(caller, &passed_on)?;
            }
        }
        Ok(())
    }

    /// Adds a choice to every field of its family, after another.
    fn offer(&mut self, family: &str, choice: &Name, after: Option<&Name>) {
        for field in self.ruleset.procedures.iter_mut().flat_map(|procedure| &mut procedure.fields) {
            if let Kind::Choice(choices) | Kind::Tally(choices) = &mut field.kind
                && choices.family == family
                && !choices.options.contains(choice)
            {
                let at = choices.options.iter().position(|option| Some(option) == after);
                choices.options.insert(at.map_or(0, |at| at + 1), choice.clone());
            }
        }
    }
}
