//! The journal as the story of the battle.

use crate::history::Fate;
use crate::umpire::LOT;
use crate::view::counted;
use crate::{Battle, Entry, Ink, Luck, Passage, Picture, Resolution, Verdict};

/// The most faces that the story gives for one roll. The save has them all.
const MOST_FACES: usize = 40;

/// Whether each order that rolled is told with its number, by which it can be explained.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Margin {
    Plain,
    Numbered,
}

impl Battle {
    /// The story so far, turn by turn, and then each side's luck.
    pub fn story(&self) -> Picture {
        self.story_with(Margin::Plain)
    }

    pub(crate) fn story_with(&self, margin: Margin) -> Picture {
        let mut page = Picture::new();
        let [first, second] = self.sides();
        page.line(Ink::Strong, format_args!("{}: {first} against {second}", self.scenario().title));
        page.end_line().append(self.chronicle(0, margin));
        page.line(Ink::Strong, self.standing());
        page.append(self.luck_report());
        page
    }

    /// The story from the order with this number, with what was taken back. A gap follows each turn.
    pub(crate) fn chronicle(&self, first: usize, margin: Margin) -> Picture {
        let is_told =
            |fate, entry: &Entry| if fate == Fate::Stands { !entry.passages.is_empty() } else { entry.threw_dice() };
        let (mut page, mut turn) = (Picture::new(), None);
        for (number, fate, entry) in self.history.since(first).filter(|(_, fate, entry)| is_told(*fate, entry)) {
            if turn != Some(entry.turn) {
                turn.inspect(|_| _ = page.end_line());
                page.line(Ink::Strong, format_args!("Turn {}", entry.turn));
            }
            turn = Some(entry.turn);
            page.append(match fate {
                Fate::Stands => entry.story_with((margin == Margin::Numbered).then_some(number)),
                Fate::Undone | Fate::Replaced => entry.taken_back(),
            });
        }
        turn.inspect(|_| _ = page.end_line());
        page
    }

    /// Where the battle stands, in a sentence: whose order it is, or how it ended.
    pub fn standing(&self) -> String {
        let name = |side: crate::Side| self.sides()[side.index()];
        match self.result() {
            Some(Verdict { winner: Some(side), why }) => {
                format!("Victory for {} in turn {}: {why}.", name(side), self.turn())
            }
            Some(Verdict { winner: None, why }) => format!("A draw in turn {}: {why}.", self.turn()),
            None => format!("Turn {}, {}: {} to act.", self.turn(), self.phase(), name(self.position.to_act())),
        }
    }

    /// Each side's luck, actual against expected.
    pub fn luck_report(&self) -> Picture {
        let (mut page, luck) = (Picture::new(), self.luck());
        page.end_line().line(Ink::Strong, "Luck, actual against expected");
        if luck.is_empty() {
            page.line(Ink::Plain, "  No attack has been rolled yet.");
        }
        for luck in &luck {
            let Luck { side, what, actual, expected, .. } = luck;
            page.push(Ink::Side(*side), format_args!("  {}", self.sides()[side.index()]));
            let verdict = in_words(luck.deviations());
            page.line(Ink::Plain, format_args!(", {what}: {actual} against {expected:.1} expected ({verdict})"));
        }
        self.provenance().into_iter().for_each(|sentence| _ = page.line(Ink::Plain, format_args!("  {sentence}")));
        page
    }

    /// Each house rule, ruling and table in force, in a few words.
    pub(crate) fn amendments(&self) -> Vec<String> {
        let amendments = &self.terms().amendments;
        let houses = self.book().houses().iter().map(|house| format!("house rule {house}"));
        let rulings = amendments.readings.iter().map(|(ruling, reading)| format!("ruling {ruling}={reading}"));
        let tables = amendments.tables.iter().map(|table| format!("table {}", table.name()));
        houses.chain(rulings).chain(tables).collect()
    }

    /// What a reader should know before believing the luck: how many rolls were typed in, or taken back.
    pub(crate) fn provenance(&self) -> Vec<String> {
        let rolls = || self.journal().iter().flat_map(Entry::rolls).filter(|roll| !roll.faces.is_empty());
        let (typed, taken_back) = (rolls().filter(|roll| roll.is_typed).count(), self.taken_back().count());
        let typed =
            (typed > 0).then(|| format!("Dice were typed in for {typed} of {}.", counted(rolls().count(), "roll")));
        let was = if taken_back == 1 { "was" } else { "were" };
        let taken_back =
            (taken_back > 0).then(|| format!("{} that threw dice {was} taken back.", counted(taken_back, "order")));
        typed.into_iter().chain(taken_back).collect()
    }
}

pub(crate) fn in_words(deviations: f64) -> &'static str {
    match deviations {
        2.0.. => "very lucky",
        1.0.. => "lucky",
        ..=-2.0 => "very unlucky",
        ..=-1.0 => "unlucky",
        _ => "about par",
    }
}

impl Entry {
    /// This order's part of the story.
    pub fn story(&self) -> Picture {
        self.story_with(None)
    }

    fn story_with(&self, mut number: Option<usize>) -> Picture {
        let mut page = Picture::new();
        for passage in &self.passages {
            match passage {
                Passage::Told(sentence) => page.line(Ink::Plain, format_args!("  {sentence}")),
                Passage::Rolled(roll) => {
                    page.push(self.side.map_or(Ink::Plain, Ink::Side), format_args!("  {}.", roll.title));
                    page.push(Ink::Faint, roll.dice_and_outputs());
                    page.line(Ink::Faint, self.marks(roll, number.take()))
                }
            };
        }
        page
    }

    /// As ` [order 12, typed dice]`.
    fn marks(&self, roll: &Resolution, number: Option<usize>) -> String {
        let flags = [(self.is_by_standing_order, "by standing order"), (roll.is_typed, "typed dice")];
        let flags = flags.into_iter().filter(|(is_so, _)| *is_so).map(|(_, mark)| mark.to_owned());
        let marks: Vec<String> = number.map(|number| format!("order {number}")).into_iter().chain(flags).collect();
        if marks.is_empty() { String::new() } else { format!(" [{}]", marks.join(", ")) }
    }

    /// Its rolls alone, since nothing that came of them stands.
    fn taken_back(&self) -> Picture {
        let mut page = Picture::new();
        for roll in self.rolls().filter(|roll| !roll.faces.is_empty()) {
            page.push(Ink::Earth, "  Taken back: ");
            page.line(Ink::Faint, format_args!("{}.{}{}", roll.title, roll.dice_and_outputs(), self.marks(roll, None)));
        }
        page
    }
}

impl Resolution {
    /// As ` Dice 6 4 3: 2 hits on Essex.`
    pub(crate) fn dice_and_outputs(&self) -> String {
        let said = |(number, is_total)| if is_total { format!(" ({number} in all)") } else { format!(" {number}") };
        let mut faces: String = self.numbers().take(MOST_FACES).map(said).collect();
        if self.faces.len() > MOST_FACES {
            faces.push_str(" …");
        }
        match (faces.is_empty(), self.outcome()) {
            _ if self.situation == LOT => format!(" Die{faces}."),
            (true, None) => String::new(),
            (true, Some(result)) => format!(" No dice: {result}."),
            (false, None) => format!(" Dice{faces}."),
            (false, Some(result)) => format!(" Dice{faces}: {result}."),
        }
    }

    /// What came of it, as a clause, unless that is left to the sentences that follow.
    pub fn outcome(&self) -> Option<String> {
        match () {
            () if self.situation == LOT || self.is_refused() => None,
            () if self.result.is_empty() => self.outputs_in_words(),
            () => Some(self.result.clone()),
        }
    }

    /// The result of a roll in a save of the first release. That has no names for the two sides of a roll,
    /// so such a roll is left to the sentences that follow it.
    fn outputs_in_words(&self) -> Option<String> {
        let outputs = || self.outputs.split(' ').filter_map(|output| output.split_once('='));
        let each = outputs().filter_map(|output| match output {
            (_, "0" | "false" | "none") => None,
            (name, "true") => Some(name.replace('_', " ")),
            (name, value) => Some(format!("{name} {value}").replace('_', " ")),
        });
        let each: Vec<String> = each.collect();
        let is_for_both = ["a_", "b_"].iter().all(|side| outputs().any(|(name, _)| name.starts_with(side)));
        (!is_for_both).then(|| if each.is_empty() { "no effect".to_owned() } else { each.join(", ") })
    }
}
