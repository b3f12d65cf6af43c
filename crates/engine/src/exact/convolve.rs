//! The odds of sums: of two independent results, or of many alike.

use linstock_core::{Fraction, Result, Value};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::chances::Chances;
use crate::sums;
use crate::weight::Weight;

/// What it costs to add two lists and find their sum in a table, beside multiplying their weights.
const PAIR_WORK: u64 = 200;

/// The sum of two independent lists of numbers, item by item.
pub(super) fn add(one: &Chances, other: &Chances, budget: &mut Budget) -> Result<Chances> {
    let pairs = (one.outcomes.len() as u64).saturating_mul(other.outcomes.len() as u64);
    budget.spend(pairs.saturating_mul(PAIR_WORK + one.total.words() * other.total.words()))?;
    let total = &one.total * &other.total;
    let mut sums: FxHashMap<Vec<Value>, Weight> = FxHashMap::default();
    let mut sum = Vec::new();
    for (a, a_weight) in &one.outcomes {
        for (b, b_weight) in &other.outcomes {
            sum.clear();
            for (a, b) in a.items().iter().zip(b.items()) {
                sum.push(sums::add_numbers(a, b)?);
            }
            match sums.get_mut(&sum) {
                Some(weight) => weight.add_product(a_weight, b_weight),
                None => drop(sums.insert(sum.clone(), a_weight * b_weight)),
            }
        }
        budget.hold(sums.len(), total.bits())?;
    }
    Ok(Chances::new(sums.into_iter().map(|(sum, weight)| (sum.into(), weight)).collect(), total))
}

/// The sum of `count` independent lists of numbers. `zero` is the sum of none.
pub(super) fn times(each: &Chances, count: u32, zero: &[Value], budget: &mut Budget) -> Result<Chances> {
    let Some(grid) = Grid::fit(each, count, zero, budget.states) else {
        // Each subroll adds at least this many sums, so the hopeless can be refused before it starts.
        let (ways, count_wide) = (each.outcomes.len() as u64, u64::from(count));
        budget.hold((ways.saturating_sub(1) * count_wide) as usize, 0)?;
        { *budget }.spend(
            (ways * ways.saturating_sub(1) / 2 * PAIR_WORK).saturating_mul(count_wide * count_wide.saturating_sub(1)),
        )?;
        let start = Chances::certain(zero.to_vec().into());
        return (0..count).try_fold(start, |sum, _| add(&sum, each, budget));
    };
    let terms: Vec<(usize, &Weight)> = each.outcomes.iter().map(|(list, weight)| (grid.pack(list), weight)).collect();
    let lowest = terms.iter().map(|(at, _)| *at).min().unwrap_or(0);
    let terms: Vec<(usize, &Weight)> = terms.into_iter().map(|(at, weight)| (at - lowest, weight)).collect();
    let weights = power(&terms, count, &each.total, budget)?.into_iter().enumerate();
    let possible = weights.filter(|(_, weight)| !weight.is_zero());
    let outcomes = possible.map(|(at, weight)| Ok((grid.unpack(at + lowest * count as usize, count)?, weight)));
    Ok(Chances::new(outcomes.collect::<Result<_>>()?, each.total.pow(count)))
}

/// The coefficients of a polynomial to the power `count`, by J. C. P. Miller's recurrence: each
/// comes from the few before it, so there is no long multiplication of polynomials.
/// `terms` are exponents and coefficients, and one exponent is 0.
pub(super) fn power(
    terms: &[(usize, &Weight)],
    count: u32,
    total: &Weight,
    budget: &mut Budget,
) -> Result<Vec<Weight>> {
    let length = terms.iter().map(|(at, _)| *at).max().unwrap_or(0).saturating_mul(count as usize) + 1;
    let bits = (total - &Weight::ONE).bits() * u64::from(count);
    budget.hold(length, bits)?;
    budget.spend((length as u64 * terms.len() as u64).saturating_mul(20 + (bits / 64 + 1) * total.words()))?;
    let Some(&(_, first)) = terms.iter().find(|(at, _)| *at == 0) else { return Ok(Vec::new()) };
    let mut weights = vec![first.pow(count)];
    for at in 1..length {
        let [mut above, mut below] = [Weight::ZERO; 2];
        for &(shift, weight) in terms.iter().filter(|(shift, _)| (1..=at).contains(shift)) {
            let (earlier, reach) = (&weights[at - shift], shift as u64 * (u64::from(count) + 1));
            if !earlier.is_zero() {
                let side = if reach >= at as u64 { &mut above } else { &mut below };
                side.add_product(earlier, &(weight * &reach.abs_diff(at as u64).into()));
            }
        }
        weights.push(&(&above - &below) / &(first * &(at as u64).into()));
    }
    Ok(weights)
}

/// Lays lists of numbers along one line, far enough apart that sums of them never collide.
struct Grid(Vec<Ruler>);

/// One item's values, as `lowest + step × n` for `n` below `length`.
struct Ruler {
    lowest: Fraction,
    step: Fraction,
    length: usize,
    whole: bool,
}

impl Grid {
    /// `None` if the line would be longer than `most`.
    fn fit(each: &Chances, count: u32, zero: &[Value], most: usize) -> Option<Self> {
        let ruler = |(at, zero): (usize, &Value)| {
            let numbers = each.outcomes.iter().map(|(list, _)| list.items()[at].as_number());
            let numbers: Vec<Fraction> = numbers.collect::<Option<_>>()?;
            let lowest = *numbers.iter().min()?;
            let mut step = Fraction::ZERO;
            for number in &numbers {
                let gap = number.minus(lowest)?;
                let below =
                    (step.denominator() / step.denominator().gcd(&gap.denominator())).checked_mul(gap.denominator());
                step = Fraction::new(step.numerator().gcd(&gap.numerator()), below?)?;
            }
            let step = if step == Fraction::ZERO { 1.into() } else { step };
            let steps = usize::try_from(numbers.iter().max()?.minus(lowest)?.over(step)?.floor()).ok()?;
            let length = steps.checked_mul(count.max(1) as usize)?.checked_add(1)?;
            Some(Ruler { lowest, step, length, whole: matches!(zero, Value::Whole(_)) })
        };
        let rulers: Vec<Ruler> = zero.iter().enumerate().map(ruler).collect::<Option<_>>()?;
        let length = rulers.iter().try_fold(1_usize, |length, ruler| length.checked_mul(ruler.length))?;
        (length <= most).then_some(Self(rulers))
    }

    fn pack(&self, list: &Value) -> usize {
        self.0.iter().zip(list.items()).fold(0, |packed, (ruler, value)| {
            let steps = value.as_number().and_then(|number| number.minus(ruler.lowest)?.over(ruler.step));
            packed * ruler.length + steps.map_or(0, Fraction::floor) as usize
        })
    }

    fn unpack(&self, mut packed: usize, count: u32) -> Result<Value> {
        let mut list = vec![Value::Nothing; self.0.len()];
        for (value, ruler) in list.iter_mut().zip(&self.0).rev() {
            let above = ruler.step.times(((packed % ruler.length) as i64).into());
            let number = above.zip(ruler.lowest.times(i64::from(count).into())).and_then(|(a, b)| a.plus(b));
            let number = Value::Number(number.ok_or_else(sums::too_large)?);
            *value = if ruler.whole { number.simplified() } else { number };
            packed /= ruler.length;
        }
        Ok(list.into())
    }
}
