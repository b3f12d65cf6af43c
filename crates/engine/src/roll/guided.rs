//! Rolling along one way through a [`Tree`], for best play.

use linstock_core::host::Body;
use linstock_core::{Fault, Name, Play, Result, Throw, Value};

use super::{Roller, Shortcuts, TypedDice, outputs};
use crate::best::Tree;
use crate::exact::abandoned;
use crate::{Situation, limits};

impl Situation {
    /// The outputs, if the tree's next way leads to the end.
    pub(crate) fn follow(&self, tree: &mut Tree) -> Result<Value> {
        let (mut dice, mut shortcuts) = (TypedDice::default(), Shortcuts::default());
        let mut roller = Roller { tree: Some(tree), ..Roller::new(self, &mut dice, &mut shortcuts) };
        Ok(outputs(self.procedure(), roller.procedure(self.index, self.values.clone())?.0).into())
    }
}

impl Roller<'_> {
    /// Begins something within which ways may [meet](Roller::meet).
    #[inline]
    pub(super) fn enter(&mut self) -> Result<usize> {
        self.tree.as_mut().map_or(Ok(0), |tree| tree.enter())
    }

    /// Says that all that follows depends only on the fields and on this state, within a context that was entered.
    #[inline]
    pub(super) fn meet(&mut self, context: usize, state: impl FnOnce() -> Value) -> Result<()> {
        let Some(tree) = &mut self.tree else { return Ok(()) };
        let fields = if self.frame.sealed { &[] } else { &self.frame.values[..] };
        tree.meet(context, || [state(), fields.to_vec().into()].into())
    }

    pub(super) fn choose(&mut self, throw: &Throw, purpose: Name, known: Option<Body<'_>>) -> Result<Value> {
        if let Some(face) = self.tree.as_mut().and_then(|tree| tree.chosen(&purpose)) {
            return Ok(throw.read(&[face]));
        }
        let variables = known.map(|known| known(&mut Play::new(self, false), Value::Nothing)).transpose()?;
        let variables =
            variables.iter().flat_map(|all| if let Value::Map(all) = all { Some(all.iter()) } else { None }).flatten();
        let fields = self.declared().fields.iter().map(|field| &field.name).zip(&self.frame.values);
        let all = variables.chain(fields.filter(|(name, _)| !name.starts_with('_')));
        let mut known: Vec<(Name, Value)> = Vec::new();
        for (name, value) in all {
            known.extend(known.iter().all(|(own, _)| own != name).then(|| (name.clone(), value.clone())));
        }
        Err(self.tree.as_mut().map_or_else(abandoned, |tree| tree.offer(throw, purpose, known)))
    }

    /// Runs code whose state must be copied for ways to meet. If it proves that it cannot be, the whole tree is begun
    /// again, and the rule is then told to play it as it stands.
    fn copying(&mut self, key: Value, run: impl FnOnce(&mut Self, usize) -> Result<Option<Value>>) -> Result<Value> {
        if self.tree.as_ref().is_none_or(|tree| tree.barred.contains(&key)) {
            return Ok(Value::Nothing);
        }
        let context = self.enter()?;
        match run(self, context) {
            Ok(Some(last)) => Ok(last),
            Err(fault) if fault.fault() != Fault::TooBig || self.tree.as_ref().is_some_and(|tree| tree.is_full) => {
                Err(fault)
            }
            _ => {
                self.tree.iter_mut().for_each(|tree| tree.barred.extend([key.clone()]));
                Err(abandoned())
            }
        }
    }

    pub(super) fn opening(&mut self, key: Value, body: Body<'_>) -> Result<Value> {
        self.copying(key, |roller, context| {
            let state = body(&mut Play::new(roller, false), Value::Nothing)?;
            roller.meet(context, || state.clone())?;
            Ok(Some(state).filter(|state| *state != Value::Nothing))
        })
    }

    pub(super) fn rounds(
        &mut self,
        key: Value,
        mut state: Value,
        each: Option<Vec<Value>>,
        body: Body<'_>,
    ) -> Result<Value> {
        self.copying(key, |roller, context| {
            for round in 0..each.as_ref().map_or(limits::ROUNDS, Vec::len) {
                let item = each.as_ref().map(|each| each[round].clone());
                let Some(next) =
                    body(&mut Play::new(roller, false), [state.clone(), item.into()].into())?.items().first().cloned()
                else {
                    return Ok(Some([state].into()));
                };
                state = next;
                roller.meet(context, || [state.clone(), each.as_ref().map(|_| round as i64).into()].into())?;
            }
            Ok(each.map(|_| [state].into()))
        })
    }
}
