//! Outcomes gathered into few enough bars to read.

use std::collections::BTreeMap;

use linstock_core::Value;
use linstock_core::ordering::InOrder;
use linstock_engine::Distribution;

use crate::number::round_step;
use crate::situation::spoken;

/// Outcomes at either end whose chances together come to less than this share a bar.
const TAIL: f64 = 0.0005;

/// The same bars for one or more distributions.
#[derive(Debug)]
pub(crate) struct Histogram {
    pub(crate) labels: Vec<String>,
    /// For each distribution, the chance of each bar.
    pub(crate) chances: Vec<Vec<f64>>,
    /// For each distribution, the chance of each bar or a later one.
    pub(crate) at_least: Vec<Vec<f64>>,
    /// How many different outcomes there are.
    pub(crate) outcomes: usize,
    pub(crate) is_numeric: bool,
}

/// An outcome, and its chance in each distribution.
pub(crate) type Row<'a> = (&'a Value, Vec<f64>);

impl Histogram {
    /// A bar for each outcome if there are no more than `most`, and otherwise about that many.
    pub(crate) fn new(outputs: &[&Distribution], most: usize) -> Self {
        let rows = merged(outputs);
        let numbers: Option<Vec<f64>> = rows.iter().map(|(value, _)| Some(value.as_number()?.to_f64())).collect();
        let bars: Vec<(String, Vec<&Row<'_>>)> = match &numbers {
            _ if rows.len() <= most => rows.iter().map(|row| (spoken(row.0), vec![row])).collect(),
            Some(numbers) => ranges(&rows, numbers, most),
            None => likeliest(&rows, most),
        };
        let (chances, at_least) = (0..outputs.len()).map(|side| totals(&bars, side, outputs[side])).unzip();
        let labels = bars.into_iter().map(|(label, _)| label).collect();
        Self { labels, chances, at_least, outcomes: rows.len(), is_numeric: numbers.is_some() }
    }

    /// The greatest chance, leaving out the bar of all the unlikely outcomes that are not numbers.
    pub(crate) fn tallest(&self) -> f64 {
        let ordinary = self.labels.len() - usize::from(self.is_grouped() && !self.is_numeric);
        self.chances.iter().flat_map(|side| &side[..ordinary]).copied().fold(f64::MIN_POSITIVE, f64::max)
    }

    /// Whether some bar stands for several outcomes.
    pub(crate) fn is_grouped(&self) -> bool {
        self.labels.len() < self.outcomes
    }
}

/// Every outcome of any of the distributions: numbers from the lowest, and the rest in the order
/// of the distribution that has most.
pub(crate) fn merged<'a>(outputs: &[&'a Distribution]) -> Vec<Row<'a>> {
    let mut sides: Vec<usize> = (0..outputs.len()).collect();
    sides.order_by_key(|side| std::cmp::Reverse(outputs[*side].outcomes().len()));
    let (mut rows, mut places): (Vec<Row<'a>>, BTreeMap<&Value, usize>) = Default::default();
    // Beside a count, a test is 0 or 1.
    static COUNTS: [Value; 2] = [Value::Whole(0), Value::Whole(1)];
    let is_all = |output: &Distribution, test: fn(&Value) -> bool| output.outcomes().iter().all(|it| test(&it.value));
    let has_a_count = outputs.iter().any(|output| is_all(output, |it| matches!(it, Value::Whole(_))));
    for side in sides {
        let is_counted = has_a_count && is_all(outputs[side], |it| matches!(it, Value::Flag(_)));
        for outcome in outputs[side].outcomes() {
            let value = if is_counted { &COUNTS[usize::from(outcome.value == true.into())] } else { &outcome.value };
            let at = *places.entry(value).or_insert(rows.len());
            if at == rows.len() {
                rows.push((value, vec![0.0; outputs.len()]));
            }
            rows[at].1[side] = outcome.p;
        }
    }
    let is_named = |value: &Value| match value {
        Value::List(items) => items.iter().any(|item| item.as_text().is_some()),
        _ => value.as_text().is_some(),
    };
    if !rows.iter().any(|(value, _)| is_named(value)) {
        rows.order_by_key(|(value, _)| *value);
    }
    rows
}

/// Each bar's chance and running total. Rounding must not turn the likely into the certain.
fn totals(bars: &[(String, Vec<&Row<'_>>)], side: usize, output: &Distribution) -> (Vec<f64>, Vec<f64>) {
    let honest = |(sum, count): (f64, usize)| match count {
        1 => sum,
        _ if count == output.outcomes().len() && sum > 1.0 - 1e-9 => 1.0,
        _ => sum.min(1.0_f64.next_down()),
    };
    let possible = |rows: &[&Row<'_>]| {
        let chances = rows.iter().map(|(_, chances)| chances[side]).filter(|chance| *chance > 0.0);
        chances.fold((0.0, 0), |(sum, count), chance| (sum + chance, count + 1))
    };
    let each: Vec<(f64, usize)> = bars.iter().map(|(_, rows)| possible(rows)).collect();
    let running = each.iter().rev().scan((0.0, 0), |so_far, (sum, count)| {
        *so_far = (so_far.0 + sum, so_far.1 + count);
        Some(honest(*so_far))
    });
    let mut at_least: Vec<f64> = running.collect();
    at_least.reverse();
    (each.into_iter().map(honest).collect(), at_least)
}

fn likelihood(row: &Row<'_>) -> f64 {
    row.1.iter().copied().fold(0.0, f64::max)
}

/// The same number of outcomes in every bar, but for one at either end that is too thin to mislead.
fn ranges<'r, 'a>(rows: &'r [Row<'a>], numbers: &[f64], most: usize) -> Vec<(String, Vec<&'r Row<'a>>)> {
    let thin = |sum: &mut f64, row: &Row<'_>| {
        *sum += likelihood(row);
        (*sum < TAIL).then_some(())
    };
    let first = rows.iter().scan(0.0, thin).count().min(rows.len() - 1);
    let end = (rows.len() - rows.iter().rev().scan(0.0, thin).count()).max(first + 1);
    let tails = usize::from(first > 0) + usize::from(end < rows.len());
    let least = (end - first).div_ceil(most.max(4) - tails - usize::from(tails > 0));
    // Bars of a size fit if they can start and end within the tails. They start at a round number if they can.
    let fitted = |size: usize| {
        let fits = |start: &usize| start + (end - start).next_multiple_of(size) <= rows.len();
        let starts = || (first.saturating_sub(size - 1)..=first).rev().filter(fits);
        Some((size, starts().find(|start| numbers[*start] % size as f64 == 0.0).or_else(|| starts().next())?))
    };
    let sizes = [round_step(least as f64) as usize].into_iter().chain(least..=3 * least);
    let (size, start) =
        sizes.filter(|size| (end - first) / size >= most / 6).find_map(fitted).unwrap_or((least, first));
    // If none fits, the outcomes left over get a bar that is marked as short.
    let stop = rows.len().min(start + (end - start).next_multiple_of(size));
    let (size, start, stop) =
        if (stop - start) % size > 0 && end - first <= 4 * most { (1, first, end) } else { (size, start, stop) };
    let bar = |rows: &'r [Row<'a>], is_short: bool| {
        let (low, high) = (rows.first()?.0, rows.last()?.0);
        let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
        Some((if is_short { format!("{label} only") } else { label }, rows.iter().collect()))
    };
    let middle = rows[start..stop].chunks(size).map(|rows| bar(rows, rows.len() < size));
    [bar(&rows[..start], false)].into_iter().chain(middle).chain([bar(&rows[stop..], false)]).flatten().collect()
}

/// The likeliest outcomes in their own order, and a bar for the rest.
fn likeliest<'r, 'a>(rows: &'r [Row<'a>], most: usize) -> Vec<(String, Vec<&'r Row<'a>>)> {
    let mut places: Vec<usize> = (0..rows.len()).collect();
    places.order_by(|a, b| likelihood(&rows[*b]).total_cmp(&likelihood(&rows[*a])));
    let (kept, rest) = places.split_at_mut(most.max(2) - 1);
    kept.order();
    let others = (format!("{} others", rest.len()), rest.iter().map(|at| &rows[*at]).collect());
    kept.iter().map(|at| (spoken(rows[*at].0), vec![&rows[*at]])).chain([others]).collect()
}
