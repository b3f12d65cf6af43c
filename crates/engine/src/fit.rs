//! One roll on a table in place of a whole rule, and the simple mechanisms that come nearest to it.
//!
//! The distance between two sets of odds is half the sum of the differences in chance: 0 if they are the same.

use linstock_core::{Diagnostic, Die, Result, Value, names};

use crate::Distribution;

/// The most sides on a die that a table is fitted to.
const MOST_SIDES: u32 = 1000;
/// The most dice in a mechanism, and how many mechanisms are listed.
const MOST_DICE: u32 = 60;
const LISTED: usize = 5;
/// Distances closer than this are equal.
const TIED: f64 = 1e-12;

/// A table that stands in for one output.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// What is rolled on it, as `d20` or `2d6`.
    pub die: String,
    /// Its rows, from the lowest roll.
    pub bands: Vec<Band>,
    /// For each outcome of the output, its chance on the table.
    pub chances: Vec<f64>,
    /// How far those are from its own.
    pub distance: f64,
    /// The least distance for a table whose results never fall as the roll rises, if that is more.
    pub distance_in_order: Option<f64>,
    /// The nearest first. There are none unless every outcome is a number.
    pub mechanisms: Vec<Mechanism>,
}

/// The rolls from one to another, and their result.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Band {
    pub from: i64,
    pub to: i64,
    pub value: Value,
}

/// So many dice, either needing so much or added up.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mechanism {
    /// As `5d6>=4` or `2d6-1`.
    pub notation: String,
    /// The same in words.
    pub words: String,
    /// Its mean.
    pub mean: f64,
    /// Its standard deviation.
    pub sd: f64,
    /// How far its odds are from the output's.
    pub distance: f64,
}

/// Each roll of a die, and its chance.
fn rolls(die: &str) -> Result<Vec<(i64, f64)>> {
    if die == "2d6" {
        return Ok((2..=12).map(|total: i64| (total, (6 - (total - 7).abs()) as f64 / 36.0)).collect());
    }
    let parsed = Die::parse(die).ok().filter(|it| it.sides() <= MOST_SIDES && (it.is_plain() || it.digits().is_some()));
    let parsed = parsed.ok_or_else(|| {
        Diagnostic::new(format!("a table cannot be fitted to `{}`", names::shorten(die)))
            .hint(format!("give d20, d100, 2d6, d66, or any one die of up to {MOST_SIDES} sides"))
    })?;
    Ok(parsed.faces().map(|face| (face, 1.0 / f64::from(parsed.sides()))).collect())
}

impl Distribution {
    /// The table on one roll of a die whose odds are nearest to these. Only on 2D6 can it be nearer with its results out
    /// of order, which `in_order` forbids.
    pub fn fit(&self, die: &str, in_order: bool) -> Result<Fit> {
        let die = match die.trim().to_lowercase().as_str() {
            "d%" => "d100".to_owned(),
            other => other.strip_prefix("1d").map_or_else(|| other.to_owned(), |sides| format!("d{sides}")),
        };
        let (rolls, wanted): (_, Vec<f64>) = (rolls(&die)?, self.outcomes().iter().map(|outcome| outcome.p).collect());
        let weights: Vec<f64> = rolls.iter().map(|(_, chance)| *chance).collect();
        let tried = |given: Vec<usize>| {
            let mut chances = vec![0.0; wanted.len()];
            given.iter().zip(&weights).for_each(|(outcome, chance)| chances[*outcome] += chance);
            (distance(&wanted, &chances), given, chances)
        };
        let is_even = die != "2d6";
        let ordered = tried(if is_even { shared_out(&wanted, rolls.len()) } else { banded(&wanted, &weights) });
        let free =
            (!is_even && !in_order).then(|| tried(mixed(&wanted, &weights))).filter(|it| it.0 < ordered.0 - TIED);
        let distance_in_order = free.as_ref().map(|_| ordered.0);
        let (distance, given, chances) = free.unwrap_or(ordered);
        let paired: Vec<(i64, usize)> = rolls.iter().map(|(roll, _)| *roll).zip(given).collect();
        let band = |run: &[(i64, usize)]| Band {
            from: run[0].0,
            to: run[run.len() - 1].0,
            value: self.outcomes()[run[0].1].value.clone(),
        };
        let bands = paired.chunk_by(|a, b| a.1 == b.1).map(band).collect();
        Ok(Fit { die, bands, chances, distance, distance_in_order, mechanisms: self.mechanisms().unwrap_or_default() })
    }

    fn mechanisms(&self) -> Option<Vec<Mechanism>> {
        let (mean, sd) = self.mean().zip(self.sd())?;
        /// Dice, their sides, the score needed if there is one, and what is added.
        type Recipe = (u32, u32, Option<u32>, i64);
        let mut all: Vec<(f64, f64, Recipe)> = Vec::new();
        for (sides, dice) in
            [6, 10, 8, 4, 12, 20].into_iter().flat_map(|sides| (1..=MOST_DICE).map(move |dice| (sides, dice)))
        {
            let (n, s) = (f64::from(dice), f64::from(sides));
            for target in (2..=sides).filter(|_| sides == 6 || sides == 10) {
                let p = f64::from(sides + 1 - target) / s;
                // Half of a D10's faces are no different from half of a D6's.
                all.extend(
                    ((sides, target) != (10, 6))
                        .then(|| (n * p, (n * p * (1.0 - p)).sqrt(), (dice, sides, Some(target), 0))),
                );
            }
            let added = (mean - n * (s + 1.0) / 2.0).round();
            all.push((
                n * (s + 1.0) / 2.0 + added,
                (n * (s * s - 1.0) / 12.0).sqrt(),
                (dice, sides, None, added as i64),
            ));
        }
        let gap = |it: &(f64, f64, _)| (it.0 - mean).hypot(it.1 - sd);
        let nearest = (0..LISTED).filter_map(|_| {
            let at = (0..all.len()).min_by(|a, b| gap(&all[*a]).total_cmp(&gap(&all[*b])))?;
            let (mean, sd, (dice, sides, target, added)) = all.remove(at);
            let score = |face: u32| target.map_or(face, |target| u32::from(face >= target)) as usize;
            let mut chances = vec![1.0];
            for _ in 0..dice {
                let mut next = vec![0.0; chances.len() + score(sides)];
                for (sum, face) in (0..chances.len()).flat_map(|sum| (1..=sides).map(move |face| (sum, face))) {
                    next[sum + score(face)] += chances[sum] / f64::from(sides);
                }
                chances = next;
            }
            let own = |value: &Value| {
                chances.get(usize::try_from(value.to::<i64>().ok()?.checked_sub(added)?).ok()?).copied()
            };
            let shared: f64 = self.outcomes().iter().map(|it| it.p.min(own(&it.value).unwrap_or(0.0))).sum();
            let (notation, words) = match (target, added) {
                (Some(target), _) => {
                    (format!("{dice}d{sides}>={target}"), format!("{dice}D{sides}, needing {target}+"))
                }
                (None, 0) => (format!("{dice}d{sides}"), format!("the total of {dice}D{sides}")),
                (None, _) => (format!("{dice}d{sides}{added:+}"), format!("the total of {dice}D{sides}, {added:+}")),
            };
            Some(Mechanism { notation, words, mean, sd, distance: (1.0 - shared).max(0.0) })
        });
        Some(nearest.collect())
    }
}

fn distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0
}

/// The outcome of each of so many even faces: each gets its share rounded down, and the largest remainders the rest.
fn shared_out(wanted: &[f64], faces: usize) -> Vec<usize> {
    let mut counts: Vec<usize> = wanted.iter().map(|p| (p * faces as f64) as usize).collect();
    for _ in counts.iter().sum()..faces {
        let owed = |at: &usize| wanted[*at] * faces as f64 - counts[*at] as f64;
        let most = (0..wanted.len()).max_by(|a, b| owed(a).total_cmp(&owed(b))).unwrap_or(0);
        counts[most] += 1;
    }
    counts.iter().enumerate().flat_map(|(outcome, count)| std::iter::repeat_n(outcome, *count)).collect()
}

/// Gives the faces to the outcomes in turn, so that as much chance as can be is shared. `takes` lists what an outcome may
/// take once some faces are gone. Each is a set of faces, as bits.
fn dealt(wanted: &[(usize, f64)], weights: &[f64], takes: &dyn Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let all = (1 << weights.len()) - 1;
    let has = |set: usize| (0..weights.len()).filter(move |face| set >> face & 1 == 1);
    let chances: Vec<f64> = (0..=all).map(|set| has(set).map(|face| weights[face]).sum()).collect();
    // For each set of faces gone, the most that can be shared and the outcome of each face.
    let mut best = std::collections::BTreeMap::from([(0, (0.0, vec![0; weights.len()]))]);
    for (outcome, p) in wanted {
        for (gone, (shared, given)) in best.clone() {
            for set in takes(gone) {
                let shared = shared + p.min(chances[set]);
                if best.get(&(gone | set)).is_none_or(|(most, _)| shared > most + TIED) {
                    let mut given = given.clone();
                    has(set).for_each(|face| given[face] = *outcome);
                    best.insert(gone | set, (shared, given));
                }
            }
        }
    }
    best.remove(&all).map(|(_, given)| given).unwrap_or_default()
}

/// The best table whose results are in order.
fn banded(wanted: &[f64], weights: &[f64]) -> Vec<usize> {
    let wanted: Vec<(usize, f64)> = wanted.iter().copied().enumerate().collect();
    dealt(&wanted, weights, &|gone| {
        (1..=weights.len()).map(|end| ((1 << end) - 1) & !gone).filter(|set| *set != 0).collect()
    })
}

/// The best table of all. Only the likeliest outcomes need be tried, one for each face.
fn mixed(wanted: &[f64], weights: &[f64]) -> Vec<usize> {
    let mut likeliest: Vec<(usize, f64)> = Vec::new();
    while let Some(next) = (wanted.iter().copied().enumerate())
        .filter(|it| likeliest.len() < weights.len() && !likeliest.contains(it))
        .max_by(|a, b| a.1.total_cmp(&b.1))
    {
        likeliest.push(next);
    }
    let all = (1 << weights.len()) - 1;
    let subsets = |gone: usize| {
        std::iter::successors(Some(all & !gone), |set| Some(set.checked_sub(1)? & all & !gone))
            .filter(|set| *set != 0)
            .collect()
    };
    dealt(&likeliest, weights, &subsets)
}
