//! Writing a save.

use std::fmt::Display;

use linstock_core::{Source, yaml};

use super::{Checksum, FATES, FIRST_READING, HEADING, SIDES, VERSION};
use crate::history::Fate;
use crate::picture::printable;
use crate::{Battle, Entry, Luck, Passage};

impl Battle {
    /// The battle as the text of a save, for [`Save::read`](super::Save::read).
    pub fn save(&self) -> String {
        let mut scribe = Scribe::default();
        scribe.write(self);
        scribe.pen.text
    }
}

/// Keeps the text of one battle's save, and writes only what follows the orders that still stand in it.
#[derive(Debug, Default)]
pub(crate) struct Scribe {
    pen: Pen,
    /// The length and checksum of the text before each of those orders, and after the last.
    marks: Vec<(usize, Checksum)>,
}

impl Scribe {
    /// To be told when the order with this number is taken back.
    pub(crate) fn forget_from(&mut self, number: usize) {
        self.marks.truncate(number + 1);
    }

    pub(crate) fn write(&mut self, battle: &Battle) -> &str {
        let Self { pen, marks } = self;
        match marks.last() {
            Some((length, checksum)) => {
                pen.text.truncate(*length);
                pen.checksum = checksum.clone();
            }
            None => {
                pen.preamble(battle);
                marks.push((pen.text.len(), pen.checksum.clone()));
            }
        }
        for (number, fate, entry) in battle.history.since(marks.len() - 1) {
            pen.entry(number, fate, entry);
            marks.extend((fate == Fate::Stands).then(|| (pen.text.len(), pen.checksum.clone())));
        }
        pen.line("end", pen.checksum.text());
        &pen.text
    }
}

#[derive(Debug, Default)]
struct Pen {
    text: String,
    checksum: Checksum,
}

impl Pen {
    fn line(&mut self, keyword: &str, value: impl Display) {
        let value = value.to_string();
        let line = if value.is_empty() { keyword.to_owned() } else { format!("{keyword} {value}") };
        self.checksum.add(&line);
        self.text.extend([&line, "\n"]);
    }

    fn end_block(&mut self) {
        self.line("  check", self.checksum.text());
        self.text.push('\n');
    }

    fn preamble(&mut self, battle: &Battle) {
        let (scenario, terms) = (&battle.scenario().source, battle.terms());
        self.line(HEADING, VERSION);
        self.line("seed", battle.seed());
        if terms.ruleset.iter().chain(&terms.amendments.tables).chain([scenario]).any(yaml::is_as_first_read) {
            self.line(FIRST_READING.0, FIRST_READING.1);
        }
        for (ruling, reading) in &terms.amendments.readings {
            self.line("ruling", printable(&format!("{}={}", ruling.trim(), reading.trim())));
        }
        self.end_block();
        self.file("scenario", scenario);
        let files =
            [("ruleset", &terms.ruleset), ("table", &terms.amendments.tables), ("house", &terms.amendments.houses)];
        for (keyword, sources) in files {
            sources.iter().for_each(|source| self.file(keyword, source));
        }
    }

    /// A file goes by its own name: its folder means nothing on another machine.
    fn file(&mut self, keyword: &str, source: &Source) {
        self.line(keyword, printable(source.name().rsplit(['/', '\\']).next().unwrap_or_default()));
        source.text().split('\n').for_each(|line| self.line("  |", line));
        self.end_block();
    }

    fn entry(&mut self, number: usize, fate: Fate, entry: &Entry) {
        self.line(
            FATES[fate as usize].1,
            format_args!("{number}: {}", if number == 0 { "the opening" } else { &entry.order }),
        );
        self.line("  turn", entry.turn);
        if let Some(side) = entry.side {
            self.line("  side", SIDES[side.index()]);
        }
        if entry.is_by_standing_order {
            self.line("  by-standing-order", "");
        }
        entry.standing.iter().for_each(|(routine, policy)| self.line("  standing", format_args!("{routine}={policy}")));
        for passage in &entry.passages {
            match passage {
                Passage::Told(sentence) => self.line("  told", sentence),
                Passage::Rolled(resolution) => {
                    self.line("  roll", &resolution.title);
                    self.line("    of", &resolution.situation);
                    let number = |(number, is_total)| format!("{}{number}", if is_total { "=" } else { "" });
                    self.line("    dice", resolution.numbers().map(number).collect::<Vec<_>>().join(" "));
                    if resolution.is_typed {
                        self.line("    typed", "");
                    }
                    self.line("    gave", &resolution.outputs);
                    if !resolution.result.is_empty() {
                        self.line("    meaning", &resolution.result);
                    }
                }
            }
        }
        for Luck { side, what, actual, expected, variance } in &entry.luck {
            self.line("  luck", format_args!("{} {actual} {expected} {variance} {what}", SIDES[side.index()]));
        }
        entry.events.iter().for_each(|event| self.line("  event", linstock_report::json::line(event).trim_end()));
        self.end_block();
    }
}
