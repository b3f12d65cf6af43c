//! What a step works with: the procedure's values, dice, tables and the explanation.

use std::fmt::Display;

use crate::host::{Body, FOR_B, Host, IF_ALLOWED, Request};
use crate::{
    Choice, Diagnostic, Die, Family, Field, Fraction, FromValue, Name, Party, Reading, Readings, Result, Throw, Value,
    names,
};

/// A rule's view of one resolution. Every method may fail, and a rule passes the error on with `?`.
///
/// A rule cannot tell whether it is being rolled or having its odds worked out, and may be run many
/// times over. So it must keep nothing between runs, and find chance only here.
pub struct Play<'a> {
    host: &'a mut dyn Host,
    explaining: bool,
}

/// Results whose parts are read one by one with [`Play::part`]: the outputs of a call, or sums.
/// Exact odds work out only the parts that are read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    number: i64,
    parts: Vec<Name>,
}

impl Record {
    fn part(&self, name: &str) -> Result<Name> {
        Ok(self.parts[names::position("result", name, &self.parts, Name::as_str)?].clone())
    }

    fn named(&self, parts: &[&str]) -> Result<Vec<Name>> {
        parts.iter().map(|name| self.part(name)).collect()
    }

    /// The name of each part.
    pub fn parts(&self) -> &[Name] {
        &self.parts
    }
}

impl FromValue for Record {
    fn from_value(value: &Value) -> Result<Self> {
        let items: Vec<Value> = value.to()?;
        let (number, parts) = items.split_first().ok_or_else(|| value.is_not("a record"))?;
        Ok(Self { number: number.to()?, parts: parts.iter().map(Value::to).collect::<Result<_>>()? })
    }
}

/// The sum of many subrolls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Totals {
    /// Each gave a number.
    Number(Value),
    /// Each gave a map of numbers.
    Parts(Record),
}

impl FromValue for Totals {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::List(_) => value.to().map(Self::Parts),
            number => Ok(Self::Number(number.clone())),
        }
    }
}

impl<'a> Play<'a> {
    /// A view through a host. Notes and modifiers reach it only when `explaining`.
    pub fn new(host: &'a mut dyn Host, explaining: bool) -> Self {
        Self { host, explaining }
    }

    /// Whether anyone will read notes. It must decide nothing but their wording.
    pub fn explaining(&self) -> bool {
        self.explaining
    }

    /// Consults tables and rulings without a word in the explanation, as when weighing up a choice.
    pub fn quietly<T>(&mut self, consult: impl FnOnce(&mut Play<'_>) -> Result<T>) -> Result<T> {
        consult(&mut Play::new(self.host, false))
    }

    /// Makes a request of the host directly, as a bridge to another language does.
    pub fn request(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        self.host.answer(request, body)
    }

    fn ask<T: FromValue>(&mut self, request: Request) -> Result<T> {
        let answer = self.host.answer(request, None)?;
        self.read(&answer)
    }

    /// A value as a Rust type, following any choice in it that a house rule added.
    pub fn read<T: FromValue>(&mut self, value: &Value) -> Result<T> {
        T::following(value, &mut |family, choice| {
            self.host.answer(Request::Original { family: family.into(), choice: choice.clone() }, None)?.to()
        })
    }

    /// An input or a working value. Read as a [`Choice`], a house rule's copy keeps its name and is
    /// equal to its original. Read as a bare enum, it is the original.
    pub fn get<T: FromValue>(&mut self, field: Field<T>) -> Result<T> {
        let name = Name::new_static(field.name());
        let value = self.host.answer(Request::Get(name.clone()), None)?;
        T::following(&value, &mut |_, _| self.ask(Request::Likeness(name.clone()))).or_else(|error| {
            match self.ask(Request::Likeness(name.clone()))? {
                Value::Nothing => Err(error.about(name)),
                likeness => likeness.to(),
            }
        })
    }

    /// The choice in a field or, if a house rule added that choice, the one that it is a copy of.
    pub fn like(&mut self, field: &str) -> Result<Name> {
        match self.ask(Request::Likeness(field.into()))? {
            Value::Nothing => self.ask(Request::Get(field.into())),
            likeness => likeness.to(),
        }
    }

    /// The choice of the same name in another family, as when real cover becomes a ruleset's own.
    /// A copy goes as its original, unless the other family has a copy of that name too.
    pub fn namesake<T: Family, U: Family>(&mut self, choice: &Choice<T>) -> Result<Choice<U>> {
        let namesake: Choice<U> = self.read(&choice.into())?;
        match choice.copied_from() {
            Some(original) if namesake.copied_from().is_none() => self.read(&original.name().into()),
            _ => Ok(namesake),
        }
    }

    /// Changes a value, for later steps and for the result.
    pub fn set<T: Into<Value>>(&mut self, field: Field<T>, value: T) -> Result<()> {
        self.ask::<Value>(Request::Set(Name::new_static(field.name()), value.into())).map(drop)
    }

    /// Whether a later step or the user will read this field. Where they will not, a step may save
    /// the work of reading a [`Record`] for it. It must still throw the same dice.
    pub fn wants(&mut self, field: &str) -> Result<bool> {
        self.ask(Request::Wants(field.into()))
    }

    /// Throws a handful. `purpose` completes "roll 3D6 …", as in "to hit".
    ///
    /// Prompts name the unit that acts as the one to roll, or its target if the purpose begins "to save".
    /// To name another, begin with it: `TARGET: to strike back`.
    pub fn throw<T: FromValue>(&mut self, count: i64, die: &Die, reading: Reading, purpose: &str) -> Result<T> {
        let purpose = if self.explaining { purpose.into() } else { Name::default() };
        self.ask(Request::Throw(Throw::new(count, die, reading)?, purpose))
    }

    /// The face of one die.
    pub fn roll(&mut self, die: &Die, purpose: &str) -> Result<i64> {
        self.total(1, die, purpose)
    }

    /// The sum of `count` dice.
    pub fn total(&mut self, count: i64, die: &Die, purpose: &str) -> Result<i64> {
        self.throw(count, die, Reading::Total, purpose)
    }

    /// How many of `count` dice show `target` or more.
    pub fn count(&mut self, count: i64, die: &Die, target: i64, purpose: &str) -> Result<i64> {
        self.throw(count, die, Reading::AtLeast(target), purpose)
    }

    /// The faces of `count` dice, highest first.
    pub fn pool(&mut self, count: i64, die: &Die, purpose: &str) -> Result<Vec<i64>> {
        self.throw(count, die, Reading::Highest(count.try_into().unwrap_or(0)), purpose)
    }

    /// The cell at a row and a column, which must hold a value.
    /// For a table with one column, pass [`Value::Nothing`] as the column.
    pub fn cell<T: FromValue>(&mut self, table: &str, row: impl Into<Value>, column: impl Into<Value>) -> Result<T> {
        self.read_table(table, row.into(), column.into(), true)
    }

    /// The cell at a row and a column, or `None` if it is blank or beyond the table's bands.
    pub fn lookup<T: FromValue>(
        &mut self,
        table: &str,
        row: impl Into<Value>,
        column: impl Into<Value>,
    ) -> Result<Option<T>> {
        self.read_table(table, row.into(), column.into(), false)
    }

    fn read_table<T: FromValue>(&mut self, table: &str, row: Value, column: Value, required: bool) -> Result<T> {
        let request = Request::Lookup { table: table.into(), row, column, required, cited: self.explaining };
        let cell = self.host.answer(request, None)?;
        self.read(&cell).map_err(|error| error.about(format!("table {table}")))
    }

    /// The name or upper edge of each of a table's rows. A band with no upper edge gives nothing.
    pub fn rows<T: FromValue>(&mut self, table: &str) -> Result<Vec<T>> {
        self.ask(Request::Rows(table.into()))
    }

    /// The name or upper edge of each of a table's columns.
    pub fn columns<T: FromValue>(&mut self, table: &str) -> Result<Vec<T>> {
        self.ask(Request::Columns(table.into()))
    }

    /// The reading in force for a switchable ruling. The explanation cites it, so ask only where
    /// it makes a difference.
    pub fn ruling<T: Readings>(&mut self) -> Result<T> {
        Value::from(self.reading(T::RULING)?).to()
    }

    /// The same by name, for a bridge to another language.
    pub fn reading(&mut self, ruling: &str) -> Result<Name> {
        self.cite(ruling)?;
        self.ask(Request::Reading(ruling.into()))
    }

    /// Marks in the explanation that a ruling or stand-in applied.
    pub fn cite(&mut self, ruling: &str) -> Result<()> {
        self.explain(|| Request::Cite(ruling.into()))
    }

    /// Adds a line to the explanation. With `format_args!` it costs nothing when nobody is reading.
    /// Here and in a call's title, `UNIT` and `TARGET` become the names of the two sides.
    pub fn note(&mut self, line: impl Display) -> Result<()> {
        self.explain(|| Request::Note(line.to_string()))
    }

    /// Puts a modifier and its reason in the explanation, and hands it back to be added up, so that
    /// the two cannot drift apart. A modifier of 0 is left out.
    pub fn modifier<T: Into<Fraction> + Copy>(&mut self, amount: T, reason: &str) -> Result<T> {
        if amount.into() != Fraction::ZERO {
            self.explain(|| Request::Modifier(amount.into(), reason.into()))?;
        }
        Ok(amount)
    }

    fn explain(&mut self, request: impl FnOnce() -> Request) -> Result<()> {
        if self.explaining {
            self.ask::<Value>(request())?;
        }
        Ok(())
    }

    /// The result of `body` as one roll, whose odds are worked out once for each `argument`.
    ///
    /// Bodies are plain functions, so all that they depend on is in sight. They may read fields,
    /// but not change them.
    pub fn subroll<A, T>(&mut self, argument: A, body: fn(&mut Play<'_>, A) -> Result<T>) -> Result<T>
    where
        A: Into<Value> + Clone,
        T: Into<Value> + FromValue,
    {
        let request = Request::Subroll { key: key(body as usize, argument.clone()) };
        let result = self.request(request, Some(&mut |play, _| body(play, argument.clone()).map(Into::into)))?;
        self.read(&result)
    }

    /// The sum of `count` independent subrolls: a number, or [`Totals`] if each gives a map.
    pub fn times<A, T, Sum>(&mut self, count: i64, argument: A, body: fn(&mut Play<'_>, A) -> Result<T>) -> Result<Sum>
    where
        A: Into<Value> + Clone,
        T: Into<Value>,
        Sum: FromValue,
    {
        let request = Request::Times { key: key(body as usize, argument.clone()), count };
        self.request(request, Some(&mut |play, _| body(play, argument.clone()).map(Into::into)))?.to()
    }

    /// Plays rounds from `start`, and returns the last state. `round` gives the next state, or
    /// `None` when there is nothing left to play. Rounds that can repeat for ever are solved exactly.
    pub fn repeat<S>(&mut self, start: S, round: fn(&mut Play<'_>, S) -> Result<Option<S>>) -> Result<S>
    where
        S: Into<Value> + FromValue,
    {
        let request = Request::Repeat { key: key(round as usize, Value::Nothing), start: start.into() };
        self.request(request, Some(&mut |play, state| Ok(round(play, state.to()?)?.map(|next| [next]).into())))?.to()
    }

    /// Resolves another procedure of this ruleset, with its house rules. `title` heads it in the
    /// explanation. Declare the call with [`Procedure::calls`](crate::Procedure::calls).
    pub fn call(
        &mut self,
        procedure: &str,
        title: &str,
        inputs: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<Record> {
        self.ask(Request::Call {
            procedure: procedure.into(),
            inputs: inputs.into_iter().collect(),
            title: title.into(),
        })
    }

    /// The same for one side, where both act. Declare it with
    /// [`Procedure::calls_for_both`](crate::Procedure::calls_for_both).
    pub fn call_for(
        &mut self,
        party: Party,
        procedure: &str,
        title: &str,
        inputs: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<Record> {
        self.call(procedure, title, inputs.into_iter().chain(marks(party, &[])))
    }

    /// The same for what a side may fail to do, such as reply: it is `None` if a house rule forbids it.
    pub fn attempt(
        &mut self,
        party: Party,
        procedure: &str,
        title: &str,
        inputs: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<Option<Record>> {
        let inputs = inputs.into_iter().chain(marks(party, &[IF_ALLOWED])).collect();
        self.ask(Request::Call { procedure: procedure.into(), inputs, title: title.into() })
    }

    /// One part of a record, such as an output of a call.
    pub fn part<T: FromValue>(&mut self, record: &Record, field: Field<T>) -> Result<T> {
        let part = self.part_named(record, field.name())?;
        self.read(&part).map_err(|error| error.about(field.name()))
    }

    /// One part of a record, by name.
    pub fn part_named(&mut self, record: &Record, name: &str) -> Result<Value> {
        self.ask(Request::Part(record.number, record.part(name)?))
    }

    /// The total of some parts of a record. Its odds cost far less than those of each part in turn.
    pub fn total_of(&mut self, record: &Record, parts: &[&str]) -> Result<Value> {
        self.ask(Request::Total(record.number, record.named(parts)?))
    }

    /// Adds some parts of a record to the fields of the same names.
    pub fn add_parts(&mut self, record: &Record, parts: &[&str]) -> Result<()> {
        self.ask::<Value>(Request::AddParts(record.number, record.named(parts)?)).map(drop)
    }

    /// Two separate records added together, part by part.
    pub fn sum(&mut self, one: &Record, other: &Record) -> Result<Record> {
        self.ask(Request::Sum(one.number, other.number))
    }

    /// Refuses the situation, giving the rule, if `forbidden`.
    pub fn refuse_if(&self, forbidden: bool, rule: impl Display) -> Result<()> {
        if forbidden { Err(Diagnostic::refused(rule.to_string())) } else { Ok(()) }
    }
}

fn marks(party: Party, others: &'static [&str]) -> impl Iterator<Item = (Name, Value)> {
    let all = others.iter().copied().chain((party == Party::B).then_some(FOR_B));
    all.map(|mark| (Name::new_static(mark), true.into()))
}

/// Functions at one address are the same code, so the address and the argument settle the odds.
fn key(address: usize, argument: impl Into<Value>) -> Value {
    [Value::Whole(address as i64), argument.into()].into()
}
