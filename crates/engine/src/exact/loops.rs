//! Finding the states that a loop can reach, and where to stop if there is no end to them.

use std::rc::Rc;

use indexmap::IndexSet;
use linstock_core::host::Body;
use linstock_core::{Diagnostic, Fault, Result, Value, names};
use rustc_hash::FxBuildHasher;

use super::budget::too_big;
use super::chain::{self, Row};
use super::chances::Chances;
use super::explore::{Explorer, MOST_UNRESOLVED};

/// A loop that reaches this many rounds or states may be open-ended, as exploding dice are.
const SUSPECT: (usize, usize) = (500, 20_000);
/// So may one that reaches this many rounds with a number in its state that keeps growing.
const SUSPECT_IF_GROWING: usize = 48;
/// It is cut short once the chance of going further is below this.
const NEGLIGIBLE: f64 = 1e-12;
/// A loop that has shown no way out in this many rounds and states is taken to have none.
const ENDLESS: (usize, usize) = (1_000, 50_000);

/// A place in the chain: a state about to play a round, or a state at which the loop has ended.
type Place = (Value, bool);

/// A loop's rounds.
pub(super) trait Rounds {
    /// The chances of one round: a list holding the next state, or nothing if the loop is over.
    fn next(&mut self, explorer: &mut Explorer<'_, '_>, state: &Value) -> Result<Rc<Chances>>;

    /// The [`size`] of what a state stands for.
    fn size(&self, _: &Explorer<'_, '_>, state: &Value) -> u64 {
        size(state)
    }

    /// The error for a state from which no roll leads out.
    fn never_ends(&self, state: &Value) -> Diagnostic {
        Diagnostic::new(format!("the loop can never end once it reaches {}", names::shorten(&state.to_string())))
            .hint("from there, no roll leads to a state that passes the test for the end")
    }
}

/// Rounds that are subrolls, with their key.
struct Repeat<'b>(Value, Body<'b>);

impl Rounds for Repeat<'_> {
    fn next(&mut self, explorer: &mut Explorer<'_, '_>, state: &Value) -> Result<Rc<Chances>> {
        explorer.subroll([self.0.clone(), state.clone()].into(), state, self.1)
    }
}

impl Explorer<'_, '_> {
    /// This path's answer to a [`Request::Repeat`](linstock_core::host::Request::Repeat).
    pub(super) fn repeat(&mut self, key: Value, start: Value, body: Body<'_>) -> Result<Value> {
        self.turn(|it| {
            let whole = [Value::Nothing, key.clone(), start.clone()].into();
            it.remembered(whole, |it| solve(it, start, &mut Repeat(key, body)))
        })
    }
}

/// The chances of a loop's last state.
pub(super) fn solve(explorer: &mut Explorer<'_, '_>, start: Value, game: &mut dyn Rounds) -> Result<Chances> {
    let mut places: IndexSet<Place, FxBuildHasher> = IndexSet::from_iter([(start, false)]);
    // Places are played in the order found, so those from `rows.len()` on are the frontier.
    let mut rows: Vec<Row> = Vec::new();
    // How many new places each round has led to.
    let mut widths: Vec<usize> = Vec::new();
    let (mut round_ends, mut suspect, mut can_end) = (1, SUSPECT, false);
    let (first_size, mut suspect_if_growing) = (game.size(explorer, &places[0].0), SUSPECT_IF_GROWING);
    while let Some((state, ended)) = places.get_index(rows.len()).cloned() {
        can_end |= ended;
        let row = if ended {
            Row::default()
        } else {
            let next = game.next(explorer, &state)?;
            let edges = next.outcomes.iter().map(|(next, weight)| {
                let place = next.items().first().map_or_else(|| (state.clone(), true), |next| (next.clone(), false));
                (places.insert_full(place).0, weight.clone())
            });
            Row { edges: edges.collect(), total: next.total.clone() }
        };
        rows.push(row);
        if rows.len() == round_ends {
            widths.push(places.len() - round_ends);
            round_ends = places.len();
        }
        let (rounds, full) = (widths.len(), places.len() > explorer.workings.budget.states);
        if !can_end && (full || (rounds > ENDLESS.0 && rows.len() > ENDLESS.1)) {
            let message = format!("the loop shows no sign of ending after {} different states", places.len());
            return Err(Diagnostic::of(Fault::TooBig, message)
                .hint("check that the test for the end can come true; if it can, use `simulate`"));
        }
        let growing = rounds >= suspect_if_growing && game.size(explorer, &state) > first_size;
        if rows.len() < places.len() && (full || growing || rounds >= suspect.0 || rows.len() >= suspect.1) {
            suspect = (suspect.0.max(2 * rounds), suspect.1.max(2 * rows.len()));
            suspect_if_growing = rounds + rounds / 2;
            // Rounds that lead to fewer and fewer places may yet run out, and then the odds are exact.
            if !full && widths.last() < widths.get(rounds * 3 / 4) {
                continue;
            }
            let (visits, beyond) = visits(&rows, places.len());
            if beyond < NEGLIGIBLE || (full && beyond < MOST_UNRESOLVED) {
                let least = NEGLIGIBLE / rows.len() as f64;
                let kept = |place: usize| place < visits.len() && visits[place] >= least;
                rows.iter_mut().for_each(|row| row.edges.retain(|(to, _)| kept(*to)));
                break;
            } else if full {
                return Err(too_big(&format!("more than {} different states", explorer.workings.budget.states)));
            }
        }
    }
    let never = |place: usize| game.never_ends(&places[place].0);
    let (ends, total) = chain::absorb(rows, never, &mut explorer.workings.budget)?;
    Ok(Chances::new(ends.into_iter().map(|(place, weight)| (places[place].0.clone(), weight)).collect(), total)
        .reduced())
}

/// The largest number in a state, or the length of its longest list.
pub(super) fn size(state: &Value) -> u64 {
    match state {
        Value::List(items) => items.iter().map(size).fold(items.len() as u64, u64::max),
        Value::Map(entries) => entries.values().map(size).max().unwrap_or(0),
        other => other.as_number().map_or(0, |number| number.floor().unsigned_abs()),
    }
}

/// Roughly the chance of reaching each played place, and of getting beyond them all.
fn visits(rows: &[Row], places: usize) -> (Vec<f64>, f64) {
    let onward = |(from, row): (usize, &Row)| {
        let stays = row.edges.iter().find(|(to, _)| *to == from).map_or(0.0, |(_, weight)| weight.over(&row.total));
        let leaving = row.edges.iter().filter(|(to, _)| *to != from);
        leaving.map(|(to, weight)| (*to, weight.over(&row.total) / (1.0 - stays))).collect::<Vec<_>>()
    };
    let onward: Vec<Vec<(usize, f64)>> = rows.iter().enumerate().map(onward).collect();
    let (mut waiting, mut visits) = (vec![0.0; places], vec![0.0; rows.len()]);
    waiting[0] = 1.0;
    for _ in 0..(20_000_000 / rows.len()).max(1) {
        for (from, edges) in onward.iter().enumerate() {
            let chance = std::mem::take(&mut waiting[from]);
            visits[from] += chance;
            edges.iter().for_each(|(to, share)| waiting[*to] += chance * share);
        }
        if waiting[..rows.len()].iter().sum::<f64>() < NEGLIGIBLE / 1000.0 {
            break;
        }
    }
    (visits, waiting.iter().sum())
}
