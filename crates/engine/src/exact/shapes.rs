//! What the sum of a `times` is made of, or a die made from a subroll, for rolls.
//!
//! One roll may not show every key that its subrolls can give, and a roll of none shows no key at
//! all. A glance at the odds finds them, so a roll reports the same parts as the odds do.

use std::sync::{Mutex, PoisonError};

use linstock_core::host::Body;
use linstock_core::{Play, Result, Value};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::explore::{Explorer, Scope, every_path};
use super::{Chances, Stock, Workings};
use crate::{Rulebook, sums};

/// Shapes kept with a rulebook, since a glance costs as much as hundreds of rolls.
pub(crate) type Shapes = Mutex<FxHashMap<Value, Option<Value>>>;

const MOST_KEPT: usize = 1000;

/// The sum of no runs of `body`, if its odds are quick to find.
pub(crate) fn zero_of(
    book: &Rulebook,
    procedure: usize,
    values: &[Value],
    key: &Value,
    body: Body<'_>,
) -> Option<Value> {
    glance(book, procedure, values, key, body, |chances| sums::zero(chances.outcomes.iter().map(|(result, _)| result)))
}

/// The faces that a die made from `body` could show, likewise.
pub(crate) fn faces_of(
    book: &Rulebook,
    procedure: usize,
    values: &[Value],
    key: &Value,
    body: Body<'_>,
) -> Option<Value> {
    glance(book, procedure, values, &[key.clone()].into(), body, |chances| {
        Ok(Stock::of_rolls(1, chances)?.possible().value())
    })
}

fn glance(
    book: &Rulebook,
    procedure: usize,
    values: &[Value],
    key: &Value,
    body: Body<'_>,
    read: fn(&Chances) -> Result<Value>,
) -> Option<Value> {
    let kept = || book.shapes().lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(shape) = kept().get(key) {
        return shape.clone();
    }
    let (mut values, mut workings) = (values.to_vec(), Workings::new(Budget::GLANCE));
    workings.sums_through_parts = true;
    let mut scope = Scope {
        book,
        procedure,
        values: &mut values,
        wanted: (&[], None),
        pooled: &[],
        reads: Vec::new(),
        undo: Vec::new(),
    };
    let mut run = |explorer: &mut Explorer<'_, '_>| body(&mut Play::new(explorer, false), Value::Nothing);
    let chances = every_path(&mut workings, &mut scope, true, &mut run).ok();
    let shape = chances.and_then(|chances| read(&chances).ok());
    if scope.reads.is_empty() && kept().len() < MOST_KEPT {
        kept().insert(key.clone(), shape.clone());
    }
    shape
}
