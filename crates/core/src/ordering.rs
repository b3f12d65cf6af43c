//! One sort for every list whose speed does not matter.
//!
//! The standard sort is compiled afresh for each type and each comparison, and a phone has to download every copy.

use std::cmp::Ordering;

/// Stable sorts, as the standard ones of the like names.
pub trait InOrder<T> {
    /// By a comparison.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// By a key.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    /// By the items' own order.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> InOrder<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (one, other) in swaps(self.len(), &mut |one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }
}

/// The places to swap, in turn, to put a list in order.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps): (Vec<usize>, _) = ((0..length).collect(), Vec::new());
    sources.sort_by(|one, other| compare(*one, *other));
    for start in 0..length {
        let mut at = start;
        while sources[at] != start {
            let from = std::mem::replace(&mut sources[at], at);
            swaps.push((at, from));
            at = from;
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_ordered_as_the_standard_sort_orders_it() {
        for length in 0..=6 {
            for number in 0..4_u32.pow(length) {
                let mut ours: Vec<(u32, u32)> = (0..length).map(|at| (number / 4_u32.pow(at) % 4, at)).collect();
                let mut theirs = ours.clone();
                ours.order_by_key(|it| it.0);
                theirs.sort_by_key(|it| it.0);
                assert_eq!(ours, theirs);
            }
        }
    }
}
