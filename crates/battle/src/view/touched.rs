//! The units that an order touched.

use linstock_report::{Grid, Text, style};

use super::text::style_of;
use crate::action::Status;
use crate::scene::{self, Counter};
use crate::{Battle, Ink, Passage, Side};

/// How the units stood before an order, to compare with afterwards.
#[derive(Debug)]
pub struct Before {
    counters: Vec<Counter>,
    orders: usize,
}

impl Before {
    /// The battle as it is now.
    pub fn of(battle: &Battle) -> Self {
        Self { counters: battle.scene().counters, orders: battle.journal().len() }
    }

    /// The number of the first order given since.
    pub fn next_order(&self) -> usize {
        self.orders
    }

    /// The units that have changed since, and those `involved` in a roll, by their places in [`Battle::units`].
    /// A change of which the story says nothing, as when a new turn lets every unit attack again, does not count.
    pub fn touched(&self, battle: &Battle, involved: &[usize]) -> Vec<usize> {
        let (journal, now) = (battle.journal(), battle.scene().counters);
        let between =
            journal.get(self.orders..).unwrap_or_else(|| &battle.history.undone()[..self.orders - journal.len()]);
        let mut story = String::new();
        for passage in between.iter().flat_map(|entry| &entry.passages) {
            story += match passage {
                Passage::Told(sentence) => sentence,
                Passage::Rolled(roll) => &roll.title,
            };
        }
        let has_changed = |at: usize| self.counters.get(at) != now.get(at) && story.contains(&*now[at].unit.name);
        (0..now.len()).filter(|at| involved.contains(at) || has_changed(*at)).collect()
    }
}

/// A line for each of these units, and then how the two sides fare.
pub fn units(battle: &Battle, units: &[usize], width: usize) -> Text {
    let (scene, mut grid) = (battle.scene(), Grid::new().indent(2).right([1]).wrap(width));
    for counter in units.iter().filter_map(|unit| scene.counters.get(*unit)) {
        let ink = if counter.unit.status == Status::Lost { Ink::Faint } else { Ink::Side(counter.unit.side) };
        let name = Text::styled(style_of(ink), &counter.unit.name);
        grid.row([name, scene::strength([counter]).into(), counter.particulars().join(", ").into()]);
    }
    let mut text = grid.text();
    if !units.is_empty() {
        let fortunes =
            Side::BOTH.map(|side| format!("{}: {}", scene.sides[side.index()], scene.fortunes[side.index()]));
        text.paragraph(Text::styled(style::FAINT, fortunes.join("; ")), 2, width);
    }
    text
}
