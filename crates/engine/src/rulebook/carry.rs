//! Carrying [linked](super::links) fields into each call that a rule makes, and out again.
//!
//! The rule knows nothing of them, so this stands between it and its host. Fields cannot change inside a
//! subroll or a loop. There their values go round with its result or its state, and are set when it ends.

use std::collections::BTreeMap;

use linstock_core::host::{self, Body, Host, Request};
use linstock_core::{Diagnostic, Kind, Name, Play, Result, Rule, Value, names};

use super::links::Links;
use crate::roll::missing_body;
use crate::sums;

/// The key under which a state that is not a map goes round.
const STATE: &str = "the state";

pub(super) fn run(links: &Links, rule: &Rule, play: &mut Play<'_>) -> Result<()> {
    let wanted = links.fields.iter().map(|field| Ok(field.kept.is_some() || play.wants(&field.name)?));
    let wanted: Vec<bool> = wanted.collect::<Result<_>>()?;
    let explaining = play.explaining();
    rule.run(&mut Play::new(&mut Carry { links, wanted: &wanted, held: None, play }, explaining))
}

struct Carry<'a, 'p> {
    links: &'a Links,
    /// Which of the linked fields anything will read.
    wanted: &'a [bool],
    /// Their values, inside a subroll or loop.
    held: Option<Vec<Value>>,
    play: &'a mut Play<'p>,
}

impl Carry<'_, '_> {
    fn get(&mut self, field: usize) -> Result<Value> {
        match &self.held {
            Some(held) => Ok(held[field].clone()),
            None => self.play.request(Request::Get(self.links.fields[field].name.clone()), None),
        }
    }

    fn set(&mut self, field: usize, value: Value) -> Result<()> {
        if let Some(held) = &mut self.held {
            held[field] = value;
        } else if self.get(field)? != value {
            self.play.request(Request::Set(self.links.fields[field].name.clone(), value), None)?;
        }
        Ok(())
    }

    /// The value of each field that is wanted, and nothing for the rest.
    fn all(&mut self) -> Result<Vec<Value>> {
        (0..self.wanted.len())
            .map(|field| if self.wanted[field] { self.get(field) } else { Ok(Value::Nothing) })
            .collect()
    }

    fn set_all(&mut self, values: &[Value]) -> Result<()> {
        let wanted = values.iter().zip(self.wanted).enumerate().filter(|(_, (_, wanted))| **wanted);
        wanted.into_iter().try_for_each(|(field, (value, _))| self.set(field, value.clone()))
    }

    fn call(&mut self, procedure: Name, mut inputs: Vec<(Name, Value)>, title: Name) -> Result<Value> {
        let party = host::party_of(&inputs);
        let (all, wanted) = (self.links, self.wanted);
        let links = all
            .links
            .iter()
            .filter(|it| wanted[it.field] && it.party == party && names::same(&it.procedure, &procedure));
        // A kept input that the rule gives for itself is the rule's business.
        let (handed_over, links): (Vec<_>, Vec<_>) = links
            .filter(|link| inputs.iter().all(|(name, _)| !names::same(name, &link.theirs)))
            .partition(|link| link.theirs.is_empty());
        for link in handed_over {
            let mut known: BTreeMap<Name, Value> = match self.get(link.field)? {
                Value::Text(why) => return Err(Diagnostic::refused(why.as_str())),
                known => known.to().unwrap_or_default(),
            };
            known.retain(|known, _| inputs.iter().all(|(name, _)| !names::same(name, known)));
            inputs.splice(..0, known);
        }
        for link in links.iter().filter(|link| all.fields[link.field].kept.is_some()) {
            inputs.push((link.theirs.clone(), self.get(link.field)?));
        }
        let record = self.play.request(Request::Call { procedure, inputs, title }, None)?;
        let Some(number) = record.items().first() else { return Ok(record) };
        for link in links {
            let (field, part) = (&all.fields[link.field], Request::Part(number.to()?, link.theirs.clone()));
            let value = match (self.play.request(part, None)?, &field.kind) {
                (value, _) if field.kept.is_some() => value,
                (value, Kind::Flag) => (value.to()? || self.get(link.field)?.to()?).into(),
                (value, kind) if kind.is_numeric() => sums::add_numbers(&self.get(link.field)?, &value)?,
                (value, _) => value,
            };
            self.set(link.field, value)?;
        }
        Ok(record)
    }

    fn subroll(&mut self, key: Value, body: Body<'_>) -> Result<Value> {
        let (start, within) = (self.all()?, (self.links, self.wanted));
        let request = Request::Subroll { key: [key, start.clone().into()].into() };
        let mut carrying = |play: &mut Play<'_>, argument| {
            let (result, held) = inside(within, Some(start.clone()), play, body, argument)?;
            Ok([result, held.into()].into())
        };
        let [result, held]: [Value; 2] = self.play.request(request, Some(&mut carrying))?.to()?;
        self.set_all(held.items()).map(|()| result)
    }

    fn repeat(&mut self, key: Value, start: Value, body: Body<'_>) -> Result<Value> {
        let within @ (links, wanted) = (self.links, self.wanted);
        let request =
            Request::Repeat { key: [key, wanted.to_vec().into()].into(), start: links.pack(start, self.all()?) };
        let mut carrying = |play: &mut Play<'_>, packed: Value| {
            let (state, held) = links.unpack(&packed);
            let (next, held) = inside(within, Some(held), play, body, state)?;
            Ok(next.items().first().map(|next| [links.pack(next.clone(), held)]).into())
        };
        let (state, held) = links.unpack(&self.play.request(request, Some(&mut carrying))?);
        self.set_all(&held).map(|()| state)
    }

    /// Each run sees what the last one left, so they are rounds of a loop.
    fn times(&mut self, key: Value, count: i64, body: Body<'_>) -> Result<Value> {
        sums::check_count(count)?;
        let mut round = |play: &mut Play<'_>, state: Value| {
            let [left, sum]: [Value; 2] = state.to()?;
            let left @ 1.. = left.to::<i64>()? else { return Ok(Value::Nothing) };
            let result = body(play, Value::Nothing)?;
            let sum = if sum == Value::Nothing { sums::zero([&result].into_iter())? } else { sum };
            Ok([Value::from([(left - 1).into(), sums::add(&sum, &result)?])].into())
        };
        let [_, sum]: [Value; 2] =
            self.repeat([key.clone()].into(), [count.into(), Value::Nothing].into(), &mut round)?.to()?;
        // The sum of none has every part that any run could give.
        let (held, within) = (self.all()?, (self.links, self.wanted));
        let none = Request::Times { key: [key, held.clone().into(), Value::Nothing].into(), count: 0 };
        let mut once = |play: &mut Play<'_>, it| Ok(inside(within, Some(held.clone()), play, body, it)?.0);
        let none = self.play.request(none, Some(&mut once))?;
        if !matches!(sum, Value::Map(_)) {
            return Ok(if sum == Value::Nothing { none } else { sum });
        }
        let record =
            self.play.request(Request::Times { key: sum.clone(), count: 1 }, Some(&mut |_, _| Ok(sum.clone())))?;
        match (none.items().first(), record.items().first()) {
            (Some(none), Some(sum)) => self.play.request(Request::Sum(none.to()?, sum.to()?), None),
            _ => Ok(record),
        }
    }
}

/// Runs the body of a subroll or loop. Gives its result, and what it then holds.
fn inside(
    (links, wanted): (&Links, &[bool]),
    held: Option<Vec<Value>>,
    play: &mut Play<'_>,
    body: Body<'_>,
    argument: Value,
) -> Result<(Value, Vec<Value>)> {
    let explaining = play.explaining();
    let mut carry = Carry { links, wanted, held, play };
    let result = body(&mut Play::new(&mut carry, explaining), argument)?;
    Ok((result, carry.held.unwrap_or_default()))
}

impl Links {
    /// A key that no state has for itself.
    fn key(&self, field: usize) -> Name {
        format!("so far {}", self.fields[field].name).into()
    }

    /// A state and what is held, as one map, since an explanation shows it after each round.
    fn pack(&self, state: Value, held: Vec<Value>) -> Value {
        let mut packed: BTreeMap<Name, Value> = match state {
            Value::Map(own) => (*own).clone(),
            other => [(STATE.into(), other)].into(),
        };
        let held = held.into_iter().enumerate().filter(|(_, value)| *value != Value::Nothing);
        packed.extend(held.map(|(field, value)| (self.key(field), value)));
        Value::Map(packed.into())
    }

    fn unpack(&self, packed: &Value) -> (Value, Vec<Value>) {
        let mut own: BTreeMap<Name, Value> = packed.to().unwrap_or_default();
        let held = (0..self.fields.len()).map(|field| own.remove(&self.key(field)).unwrap_or_default()).collect();
        (own.remove(STATE).unwrap_or_else(|| Value::Map(own.into())), held)
    }
}

impl Host for Carry<'_, '_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let (within @ (links, wanted), carries) = ((self.links, self.wanted), self.wanted.contains(&true));
        let linked = |name: &str| links.fields.iter().position(|field| names::same(&field.name, name));
        match request {
            // Its calls have added to these already.
            Request::AddParts(record, mut parts) => {
                parts.retain(|part| linked(part).is_none_or(|field| links.fields[field].kept.is_some()));
                self.play.request(Request::AddParts(record, parts), None)
            }
            request if !carries => self.play.request(request, body),
            Request::Get(name) if let Some(field) = linked(&name).filter(|field| wanted[*field]) => self.get(field),
            Request::Call { procedure, inputs, title } => self.call(procedure, inputs, title),
            Request::Subroll { key } => self.subroll(key, body.ok_or_else(missing_body)?),
            Request::Repeat { key, start } => self.repeat(key, start, body.ok_or_else(missing_body)?),
            Request::Times { key, count } => self.times(key, count, body.ok_or_else(missing_body)?),
            Request::Merges if self.held.is_some() => Ok(false.into()),
            request => match body {
                Some(body) => {
                    self.play.request(request, Some(&mut |play, it| Ok(inside(within, None, play, body, it)?.0)))
                }
                None => self.play.request(request, None),
            },
        }
    }
}
