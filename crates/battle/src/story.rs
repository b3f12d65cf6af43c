//! The journal as the story of the battle.

use crate::umpire::LOT;
use crate::{Battle, Entry, Ink, Luck, Passage, Picture, Resolution, Verdict};

/// The most faces that the story gives for one roll. The save has them all.
const MOST_FACES: usize = 40;

impl Battle {
    /// The story so far, turn by turn, and then each side's luck.
    pub fn story(&self) -> Picture {
        let mut page = Picture::new();
        let [first, second] = self.sides();
        page.line(Ink::Strong, format_args!("{}: {first} against {second}", self.scenario().title));
        let mut turn = None;
        for entry in self.journal().iter().filter(|entry| !entry.passages.is_empty()) {
            if turn.replace(entry.turn) != Some(entry.turn) {
                page.end_line().line(Ink::Strong, format_args!("Turn {}", entry.turn));
            }
            page.append(entry.story());
        }
        page.end_line().line(Ink::Strong, self.standing());
        page.append(self.luck_report());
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
        page
    }
}

fn in_words(deviations: f64) -> &'static str {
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
        let mut page = Picture::new();
        for passage in &self.passages {
            match passage {
                Passage::Told(sentence) => page.line(Ink::Plain, format_args!("  {sentence}")),
                Passage::Rolled(resolution) => page
                    .push(self.side.map_or(Ink::Plain, Ink::Side), format_args!("  {}.", resolution.title))
                    .line(Ink::Faint, resolution.dice_and_outputs()),
            };
        }
        page
    }
}

impl Resolution {
    /// As ` Dice 6 4 3: hits 2, steps lost 1.` Outputs of nothing are left out.
    fn dice_and_outputs(&self) -> String {
        let mut faces: String = self.faces.iter().take(MOST_FACES).map(|face| format!(" {face}")).collect();
        if self.faces.len() > MOST_FACES {
            faces.push_str(" …");
        }
        if self.situation == LOT {
            return format!(" Die{faces}.");
        }
        if self.is_refused() {
            return if faces.is_empty() { String::new() } else { format!(" Dice{faces}.") };
        }
        let outputs = self.outputs.split(' ').filter_map(|output| match output.split_once('=')? {
            (_, "0" | "false" | "none") => None,
            (name, "true") => Some(name.replace('_', " ")),
            (name, value) => Some(format!("{name} {value}").replace('_', " ")),
        });
        let outputs: Vec<String> = outputs.collect();
        let outputs = if outputs.is_empty() { "no effect".to_owned() } else { outputs.join(", ") };
        if faces.is_empty() { format!(" No dice: {outputs}.") } else { format!(" Dice{faces}: {outputs}.") }
    }
}
