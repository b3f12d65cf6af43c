//! The dice and cards that have not yet been given a face, and the ways in which some of them can show the next.

use linstock_core::{Result, Value};

use super::budget::Budget;
use super::reader::Reader;
use super::stock::{Sort, Stock};
use crate::weight::Weight;

/// Dice or cards that are alike.
#[derive(Debug)]
pub(super) struct Heap {
    /// The take that it is counted as.
    pub(super) take: usize,
    pub(super) count: i64,
    sort: Sort,
    /// The weight of each face in turn, and of all that come after it.
    weights: Vec<Weight>,
    later: Vec<Weight>,
    /// Of one die.
    sides: Weight,
    /// An earlier heap, and the face from which this is just like it.
    pub(super) joins: Option<(usize, usize)>,
}

/// Lays the takes out along a reader's faces, and puts together the faces and the heaps that it cannot tell apart.
pub(super) fn lay_out(stocks: &[&Stock], reader: &Reader, budget: &mut Budget) -> Result<Vec<Heap>> {
    let (faces, roles) = (&reader.faces, (0..stocks.len()).map(|take| reader.role(take)).collect::<Vec<_>>());
    budget.spend((stocks.len() * faces.len()) as u64 * (200 + stocks.len() as u64))?;
    let like_next: Vec<usize> = (0..faces.len()).filter(|at| reader.is_like_next(*at)).collect();
    let mut heaps: Vec<Heap> = Vec::new();
    for (take, Stock { count, each, sort, .. }) in stocks.iter().enumerate().filter(|(_, it)| it.count > 0) {
        let heap = |sort: Sort, outcomes: &[(Value, Weight)]| {
            let weight = |face| outcomes.binary_search_by(|it| it.0.cmp(face)).map(|at| outcomes[at].1.clone());
            let mut weights: Vec<Weight> = faces.iter().map(|face| weight(face).unwrap_or_default()).collect();
            for &at in &like_next {
                let passed_on = std::mem::take(&mut weights[at]);
                weights[at + 1] += &passed_on;
            }
            let mut later = vec![Weight::ZERO; faces.len()];
            for at in (1..faces.len()).rev() {
                later[at - 1] = [&later[at], &weights[at]].into_iter().sum();
            }
            Heap { take, count: (*count).into(), sort, weights, later, sides: each.total.clone(), joins: None }
        };
        // Dice that spawn end as so many that do not show the top face, and a number of top faces besides.
        let (others, top) = each.outcomes.split_at(each.outcomes.len().saturating_sub(1));
        match sort {
            Sort::Spawning(_) => heaps.extend([heap(Sort::Dice, others), heap(*sort, top)]),
            _ => heaps.push(heap(*sort, &each.outcomes)),
        }
    }
    for at in (0..heaps.len()).filter(|at| heaps[*at].sort == Sort::Dice).collect::<Vec<_>>() {
        let own = &heaps[at];
        let is_kin = |other: &(usize, &Heap)| other.1.sort == Sort::Dice && roles[other.1.take] == roles[own.take];
        let alike_from = |(number, other): (usize, &Heap)| {
            (number, (0..faces.len()).rposition(|face| own.weights[face] != other.weights[face]).map_or(0, |it| it + 1))
        };
        heaps[at].joins = heaps[..at].iter().enumerate().filter(is_kin).map(alike_from).min_by_key(|(_, from)| *from);
    }
    Ok(heaps)
}

fn choose(from: u64, count: u64) -> Weight {
    (0..count).fold(Weight::ONE, |ways, taken| &(&ways * &from.saturating_sub(taken).into()) / &(taken + 1).into())
}

impl Heap {
    /// The number of ways that it can fall, in the bits that it takes and in full.
    pub(super) fn bits(&self) -> u64 {
        self.sides.bits() * if let Sort::Spawning(most) = self.sort { most.into() } else { self.count as u64 }
    }

    pub(super) fn total(&self) -> Weight {
        match self.sort {
            Sort::Dice => self.sides.pow(self.count as u32),
            Sort::Cards => choose(self.sides.small(), self.count as u64),
            Sort::Spawning(most) => self.sides.pow(most),
        }
    }

    /// Whether any of it could show the face `at`.
    pub(super) fn has(&self, at: usize) -> bool {
        !self.weights[at].is_zero()
    }

    /// Each number of `left` that can show the face `at`, how many are then left, and the ways of it.
    pub(super) fn showing(&self, at: usize, left: i64) -> Vec<(i64, i64, Weight)> {
        let (weight, later, dice) = (&self.weights[at], &self.later[at], left as u64);
        let rising = |most: u64, more: &dyn Fn(u64) -> Weight| {
            let next = |(shown, ways): &(u64, Weight)| {
                (*shown < most).then(|| (shown + 1, &(ways * &more(*shown)) / &(shown + 1).into()))
            };
            std::iter::successors(Some((0, Weight::ONE)), next)
                .map(|(shown, ways)| (shown as i64, ways))
                .collect::<Vec<_>>()
        };
        let lessened = |(shown, ways): (i64, Weight)| (shown, left - shown, ways);
        match self.sort {
            _ if left == 0 || weight.is_zero() => vec![(0, left, Weight::ONE)],
            Sort::Dice if later.is_zero() => vec![(left, 0, weight.pow(left as u32))],
            Sort::Dice => rising(dice, &|shown| weight * &(dice - shown).into()).into_iter().map(lessened).collect(),
            Sort::Cards => {
                let all = rising(dice.min(weight.small()), &|shown| (weight.small() - shown).into());
                all.into_iter().map(lessened).filter(|(_, left, _)| *left as u64 <= later.small()).collect()
            }
            Sort::Spawning(most) => {
                let all = rising(most.into(), &|shown| weight * &(dice + shown).into()).into_iter();
                all.map(|(shown, ways)| (shown, 0, &ways * &self.sides.pow(most - shown as u32))).collect()
            }
        }
    }

    /// The ways that `left` of it can show the faces after `at`.
    pub(super) fn rest(&self, at: usize, left: i64) -> Weight {
        match self.sort {
            _ if left == 0 => Weight::ONE,
            Sort::Dice => self.later[at].pow(left as u32),
            Sort::Cards => choose(self.later[at].small(), left as u64),
            Sort::Spawning(_) => (at + 1..self.weights.len())
                .filter(|it| !self.weights[*it].is_zero())
                .flat_map(|it| self.showing(it, left))
                .map(|it| it.2)
                .collect::<Vec<_>>()
                .iter()
                .sum(),
        }
    }
}
