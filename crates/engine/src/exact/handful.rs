//! The odds of each reading of a handful, without listing the ways that its dice can fall.

use linstock_core::{Diagnostic, Reading, Result, Throw, Value};

use super::budget::Budget;
use super::chances::Chances;
use super::convolve;
use crate::weight::Weight;

pub(crate) fn chances(throw: &Throw, budget: &mut Budget) -> Result<Chances> {
    let chances = match throw.reading {
        Reading::Total => scored(throw, |face| face, budget),
        Reading::AtLeast(target) => scored(throw, |face| (face >= target).into(), budget),
        Reading::AtMost(target) => scored(throw, |face| (face <= target).into(), budget),
        Reading::Exactly(target) => scored(throw, |face| (face == target).into(), budget),
        Reading::Highest(keep) => highest(throw, keep.min(throw.count), budget),
        Reading::HitsAndSets { target, size } => hits_and_sets(throw, target, size.max(1) as usize, budget),
        other => Err(Diagnostic::new(format!("the engine cannot read dice as {other:?}"))),
    };
    Ok(chances?.reduced())
}

/// Each face scores on its own, and the scores add up.
fn scored(throw: &Throw, score: impl Fn(i64) -> i64, budget: &mut Budget) -> Result<Chances> {
    let faces = throw.die.faces().map(|face| ([score(face)].into(), Weight::ONE));
    let one = Chances::new(faces.collect(), u64::from(throw.die.sides()).into()).reduced();
    let sum = if throw.count == 1 { one } else { convolve::times(&one, throw.count, &[0.into()], budget)? };
    let outcomes = sum.outcomes.into_iter().map(|(list, weight)| (list.items()[0].clone(), weight));
    Ok(Chances { outcomes: outcomes.collect(), total: sum.total })
}

/// Each different face, highest first, and how many sides show it.
fn faces(throw: &Throw) -> Vec<(i64, u64)> {
    let faces: Vec<i64> = throw.die.faces().rev().collect();
    faces.chunk_by(i64::eq).map(|alike| (alike[0], alike.len() as u64)).collect()
}

/// For each `k` up to `dice`, the ways that just `k` of them can show one of `sides` given sides.
fn ways(dice: u32, sides: u64) -> impl Iterator<Item = (u32, Weight)> {
    let next = move |(k, ways): &(u32, Weight)| {
        (*k < dice).then(|| (k + 1, &(ways * &(u64::from(dice - k) * sides).into()) / &u64::from(k + 1).into()))
    };
    std::iter::successors(Some((0, Weight::ONE)), next)
}

fn all_rolls(throw: &Throw) -> Weight {
    Weight::from(u64::from(throw.die.sides())).pow(throw.count)
}

/// Folds over the faces from the top, and stops as soon as enough dice are placed.
fn highest(throw: &Throw, keep: u32, budget: &mut Budget) -> Result<Chances> {
    let (faces, total) = (faces(throw), all_rolls(throw));
    let lists = (1..faces.len()).fold(1.0, |lists, more| lists * (f64::from(keep) + more as f64) / more as f64);
    budget.hold(lists as usize, total.bits() + u64::from(keep) * 8 * size_of::<Value>() as u64)?;
    let mut lower_sides = u64::from(throw.die.sides());
    let (mut open, mut done) = (vec![(Vec::<i64>::new(), Weight::ONE)], Vec::new());
    for (face, sides) in faces {
        lower_sides -= sides;
        let mut still_open = Vec::new();
        for (kept, weight) in open {
            let (dice, wanted) = (throw.count - kept.len() as u32, keep - kept.len() as u32);
            let with = |more: u32| kept.iter().copied().chain((0..more).map(|_| face)).collect::<Vec<i64>>();
            let mut enough = Weight::from(sides + lower_sides).pow(dice);
            budget.multiply(wanted as usize + 1, &total, &total)?;
            for (shown, ways) in ways(dice, sides).take(wanted as usize).filter(|_| lower_sides > 0) {
                enough = &enough - &(&ways * &Weight::from(lower_sides).pow(dice - shown));
                still_open.push((with(shown), &weight * &ways));
            }
            done.push((with(wanted).into(), &weight * &enough));
        }
        open = still_open;
    }
    Ok(Chances::new(done, total))
}

fn add_along(sums: &mut [Weight], weights: &[Weight], factor: &Weight) {
    sums.iter_mut().zip(weights).for_each(|(sum, weight)| sum.add_product(weight, factor));
}

/// Hits and misses never share a set, so each is folded over its own faces and the two are paired.
fn hits_and_sets(throw: &Throw, target: i64, size: usize, budget: &mut Budget) -> Result<Chances> {
    let (count, total) = (throw.count, all_rolls(throw));
    let (hitting, missing): (Vec<_>, Vec<_>) = faces(throw).into_iter().partition(|(face, _)| *face >= target);
    let mut sets_among = |faces: Vec<(i64, u64)>| {
        // For each number of dice, the ways of showing each number of sets on the faces so far.
        let mut table: Vec<Vec<Weight>> = vec![Vec::new(); count as usize + 1];
        table[0].push(Weight::ONE);
        for (_, sides) in faces {
            let entries: usize = table.iter().map(|sets| sets.len().max(1)).sum();
            budget.multiply(entries * table.len(), &total, &total)?;
            // How many ways so many of the dice can show this face, by Pascal's rule from one die fewer.
            let (mut showing, sides) = (vec![Weight::ONE], Weight::from(sides));
            let row = |dice: usize| {
                let mut row = vec![Weight::ZERO; dice / size + 1];
                for (shown, ways) in showing.iter().enumerate() {
                    add_along(&mut row[shown / size..], &table[dice - shown], ways);
                }
                showing.push(Weight::ZERO);
                for shown in (1..showing.len()).rev() {
                    let (fewer, rest) = showing.split_at_mut(shown);
                    rest[0].add_product(&fewer[shown - 1], &sides);
                }
                row
            };
            table = (0..table.len()).map(row).collect();
        }
        Ok::<_, Diagnostic>(table)
    };
    let (among_hits, among_misses) = (sets_among(hitting)?, sets_among(missing)?);
    let mut outcomes = Vec::new();
    for (hits, ways) in ways(count, 1) {
        let (hit, missed) = (&among_hits[hits as usize], &among_misses[(count - hits) as usize]);
        budget.multiply(hit.len() * missed.len(), &total, &total)?;
        let mut row = vec![Weight::ZERO; count as usize / size + 1];
        for (sets, weight) in hit.iter().enumerate() {
            add_along(&mut row[sets..], missed, &(weight * &ways));
        }
        outcomes.extend((0..).zip(row).map(|(sets, weight)| ([i64::from(hits), sets].into(), weight)));
        budget.hold(outcomes.len(), total.bits())?;
    }
    Ok(Chances::new(outcomes, total))
}

#[cfg(test)]
mod tests {
    use linstock_core::{D6, Die};

    use super::*;

    fn brute_force(throw: &Throw) -> Chances {
        let sides = throw.die.sides();
        let each = (0..sides.pow(throw.count)).map(|roll| {
            let faces: Vec<i64> = (0..throw.count).map(|die| throw.die.face(roll / sides.pow(die) % sides)).collect();
            (throw.read(&faces), Weight::ONE)
        });
        Chances::new(each.collect(), all_rolls(throw)).reduced()
    }

    #[test]
    fn every_reading_agrees_with_listing_every_roll() {
        let odd = Die::with_faces(vec![-2, 0, 0, 7]).unwrap();
        for die in [D6, Die::average(), odd, Die::new(1).unwrap()] {
            let mut readings = vec![Reading::Total];
            for n in [0, 1, 2, 4, 9] {
                readings.extend([
                    Reading::AtLeast(n),
                    Reading::AtMost(n),
                    Reading::Exactly(n),
                    Reading::Highest(n as u32),
                ]);
                readings.extend([1, 2, 3].map(|size| Reading::HitsAndSets { target: n, size }));
            }
            for (count, reading) in (0..=5).flat_map(|count| readings.iter().map(move |reading| (count, *reading))) {
                let throw = Throw::new(count, &die, reading).unwrap();
                assert_eq!(chances(&throw, &mut { Budget::FULL }).unwrap(), brute_force(&throw), "{throw:?}");
            }
        }
    }
}
