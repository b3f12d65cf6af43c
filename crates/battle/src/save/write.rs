//! Writing a save.

use std::fmt::Display;

use linstock_core::{Source, yaml};

use super::{Checksum, HEADING, SIDES, VERSION};
use crate::picture::printable;
use crate::{Battle, Entry, Luck, Passage};

impl Battle {
    /// The battle as the text of a save, for [`Save::read`](super::Save::read).
    pub fn save(&self) -> String {
        let (mut pen, terms) = (Pen::default(), self.terms());
        let needs_newest = yaml::has_two_readings(&self.scenario().source)
            || terms.clone().tables().any(|table| yaml::has_two_readings(table));
        pen.line(HEADING, if needs_newest { VERSION } else { 1 });
        pen.line("seed", self.seed());
        for (ruling, reading) in &terms.amendments.readings {
            pen.line("ruling", printable(&format!("{}={}", ruling.trim(), reading.trim())));
        }
        pen.end_block();
        pen.file("scenario", &self.scenario().source);
        let files =
            [("ruleset", &terms.ruleset), ("table", &terms.amendments.tables), ("house", &terms.amendments.houses)];
        for (keyword, sources) in files {
            sources.iter().for_each(|source| pen.file(keyword, source));
        }
        self.journal().iter().enumerate().for_each(|(number, entry)| pen.entry(number, entry));
        pen.line("end", pen.checksum.text());
        pen.text
    }
}

#[derive(Default)]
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

    /// A file goes by its own name: its folder means nothing on another machine.
    fn file(&mut self, keyword: &str, source: &Source) {
        self.line(keyword, printable(source.name().rsplit(['/', '\\']).next().unwrap_or_default()));
        source.text().split('\n').for_each(|line| self.line("  |", line));
        self.end_block();
    }

    fn entry(&mut self, number: usize, entry: &Entry) {
        self.line("order", format_args!("{number}: {}", if number == 0 { "the opening" } else { &entry.order }));
        self.line("  turn", entry.turn);
        if let Some(side) = entry.side {
            self.line("  side", SIDES[side.index()]);
        }
        for passage in &entry.passages {
            match passage {
                Passage::Told(sentence) => self.line("  told", sentence),
                Passage::Rolled(resolution) => {
                    self.line("  roll", &resolution.title);
                    self.line("    of", &resolution.situation);
                    self.line("    dice", resolution.faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
                    self.line("    gave", &resolution.outputs);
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
