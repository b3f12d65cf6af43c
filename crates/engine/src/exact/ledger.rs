//! Weights for things known by their number, packed into machine words, since adding to them is the inner loop.

use crate::weight::Weight;

/// Every weight has the same number of words, lowest first, which must be enough for any sum.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) numbers: Vec<u32>,
    words: Vec<u64>,
}

/// A ledger that is being added to.
#[derive(Debug)]
pub(super) struct Adder {
    width: usize,
    ledger: Ledger,
    /// For each number, one more than its place, or else 0.
    places: Vec<u32>,
}

impl Ledger {
    pub(super) fn bytes(&self) -> usize {
        4 * self.numbers.len() + 8 * self.words.len()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (u32, &[u64])> {
        let width = self.words.len().checked_div(self.numbers.len()).unwrap_or(1);
        self.numbers.iter().copied().zip(self.words.chunks_exact(width))
    }
}

impl Adder {
    /// One for weights of up to so many bits.
    pub(super) fn new(bits: u64) -> Self {
        Self { width: bits.div_ceil(64).max(1) as usize, ledger: Ledger::default(), places: Vec::new() }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// Adds every weight of a ledger, times a factor, to the number that its own `becomes`. Those are below `known`.
    pub(super) fn add_all(&mut self, from: &Ledger, becomes: &[u32], known: usize, factor: &[u64]) {
        if self.width != 2 {
            return from.entries().for_each(|(number, weight)| self.add(becomes[number as usize], weight, factor));
        }
        let wide = |digits: &[u64]| digits.iter().rev().fold(0, |high: u128, low| high << 64 | u128::from(*low));
        let (factor, Ledger { numbers, words }) = (wide(factor), &mut self.ledger);
        self.places.resize(known.max(self.places.len()), 0);
        for (number, weight) in from.numbers.iter().zip(from.words.as_chunks::<2>().0) {
            let (number, product) = (becomes[*number as usize], wide(weight).wrapping_mul(factor));
            let place = &mut self.places[number as usize];
            if let Some(sum) = words.as_chunks_mut::<2>().0.get_mut((*place as usize).wrapping_sub(1)) {
                let more = wide(sum).wrapping_add(product);
                *sum = [more as u64, (more >> 64) as u64];
            } else {
                numbers.push(number);
                words.extend([product as u64, (product >> 64) as u64]);
                *place = numbers.len() as u32;
            }
        }
    }

    /// Adds the product of two weights, given as [`Weight::digits`].
    #[inline(always)]
    pub(super) fn add(&mut self, number: u32, one: &[u64], other: &[u64]) {
        if self.places.len() <= number as usize {
            self.places.resize(number as usize + 1, 0);
        }
        let (place, Ledger { numbers, words }) = (&mut self.places[number as usize], &mut self.ledger);
        if *place == 0 {
            numbers.push(number);
            words.resize(words.len() + self.width, 0);
            *place = numbers.len() as u32;
        }
        let sum = &mut words[(*place as usize - 1) * self.width..][..self.width];
        // Most weights are far shorter than the longest sum.
        let one = &one[..one.iter().rposition(|digit| *digit != 0).map_or(0, |last| last + 1)];
        for (shift, factor) in other.iter().enumerate().take(self.width) {
            let (mut carry, mut words) = (0, sum[shift..].iter_mut());
            for (digit, word) in one.iter().zip(&mut words) {
                let wide = u128::from(*digit) * u128::from(*factor) + u128::from(*word) + u128::from(carry);
                (*word, carry) = (wide as u64, (wide >> 64) as u64);
            }
            while carry > 0
                && let Some(word) = words.next()
            {
                let (low, is_over) = word.overflowing_add(carry);
                (*word, carry) = (low, is_over.into());
            }
        }
    }

    /// The ledger so far. Another then begins.
    pub(super) fn take(&mut self) -> Ledger {
        self.ledger.numbers.iter().for_each(|number| self.places[*number as usize] = 0);
        std::mem::take(&mut self.ledger)
    }

    pub(super) fn into_weights(self) -> Vec<(u32, Weight)> {
        self.ledger.entries().map(|(number, digits)| (number, Weight::from_digits(digits))).collect()
    }
}
