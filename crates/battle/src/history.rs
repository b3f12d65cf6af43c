//! Every order given in a battle: those that stand, those that can be redone, and those taken back for good.

use crate::standing::StandingOrders;
use crate::{Battle, Entry, Side};

/// The journal, and what has been taken out of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct History {
    /// The opening and each order, and after those that stand, the ones that have just been undone.
    entries: Vec<Entry>,
    stand: usize,
    /// Orders that threw dice and were replaced, each with the number of the order given after it.
    replaced: Vec<(usize, Entry)>,
    /// How many of the entries that stand have used a stream of the seed.
    streams: u64,
    standing_orders: StandingOrders,
}

/// What has become of an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Stands,
    /// Taken back, with no order given since.
    Undone,
    /// Taken back, and another order given.
    Replaced,
}

impl History {
    pub(crate) fn journal(&self) -> &[Entry] {
        &self.entries[..self.stand]
    }

    pub(crate) fn undone(&self) -> &[Entry] {
        &self.entries[self.stand..]
    }

    pub(crate) fn streams(&self) -> u64 {
        self.streams
    }

    pub(crate) fn standing_orders(&self) -> &StandingOrders {
        &self.standing_orders
    }

    /// Every entry from a number on, in the order given. One that was replaced has its replacement's number.
    pub(crate) fn since(&self, first: usize) -> impl Iterator<Item = (usize, Fate, &Entry)> {
        (first..self.entries.len()).flat_map(|number| {
            let start = self.replaced.partition_point(|(before, _)| *before < number);
            let replaced = self.replaced[start..].iter().take_while(move |(before, _)| *before == number);
            let fate = if number < self.stand { Fate::Stands } else { Fate::Undone };
            replaced.map(move |(_, entry)| (number, Fate::Replaced, entry)).chain([(
                number,
                fate,
                &self.entries[number],
            )])
        })
    }

    /// The number of the last order that a side gave in person, or 0.
    pub(crate) fn last_order_of(&self, side: Side) -> usize {
        let is_theirs =
            |entry: &Entry| entry.side == Some(side) && !entry.is_by_standing_order && entry.standing.is_empty();
        self.journal().iter().rposition(is_theirs).unwrap_or(0)
    }

    /// Adds an order. Of those that were undone, only the ones that threw dice are remembered.
    pub(crate) fn push(&mut self, entry: Entry) {
        let number = self.stand;
        if !self.undone().is_empty() {
            let thrown = self.since(number).filter(|(.., entry)| entry.threw_dice());
            let thrown: Vec<_> = thrown.map(|(.., entry)| (number, entry.clone())).collect();
            self.replaced.retain(|(before, _)| *before < number);
            self.replaced.extend(thrown);
            self.entries.truncate(number);
        }
        self.entries.push(entry);
        self.advance();
    }

    /// Adds what a save holds next, unless it is out of its place.
    pub(crate) fn read(&mut self, fate: Fate, entry: Entry) -> Option<()> {
        match fate {
            Fate::Stands if self.undone().is_empty() => self.push(entry),
            Fate::Undone if self.stand > 0 => self.entries.push(entry),
            Fate::Replaced if self.stand > 0 => self.replaced.push((self.entries.len(), entry)),
            _ => return None,
        }
        Some(())
    }

    /// The number of the next entry in a save.
    pub(crate) fn next_number(&self) -> usize {
        self.entries.len()
    }

    /// Lets so many entries stand, and leaves the rest undone.
    pub(crate) fn wind_to(&mut self, stand: usize) {
        if stand < self.stand {
            (self.stand, self.streams, self.standing_orders) = Default::default();
        }
        while self.stand < stand {
            self.advance();
        }
    }

    fn advance(&mut self) {
        let entry = &self.entries[self.stand];
        self.streams += u64::from(self.stand == 0 || entry.threw_dice());
        self.standing_orders.note(entry);
        self.stand += 1;
    }
}

impl Battle {
    /// Each order from a number on, with its number and whether it stands. One that was taken back is there only
    /// if it threw dice, and has the number of the order in its place.
    pub fn record(&self, first: usize) -> impl Iterator<Item = (usize, bool, &Entry)> {
        let record = self.history.since(first).map(|(number, fate, entry)| (number, fate == Fate::Stands, entry));
        record.filter(|(_, stands, entry)| *stands || entry.threw_dice())
    }

    /// The orders that threw dice and were then taken back, in the order given.
    pub fn taken_back(&self) -> impl Iterator<Item = &Entry> {
        self.record(0).filter(|(_, stands, _)| !stands).map(|(.., entry)| entry)
    }

    /// The number of the first order since a side last gave one in person.
    pub fn unseen_by(&self, side: Side) -> usize {
        Some(self.history.last_order_of(side)).filter(|last| *last > 0).map_or(0, |last| last + 1)
    }
}
