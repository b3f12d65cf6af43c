//! A roster as text, JSON and SVG.

use std::fmt::Write;

use linstock_core::Value;
use linstock_report::{Grid, Text, json};

use super::Roster;
use crate::house::Holder;
use crate::words::spoken;
use crate::{Ink, Picture, Side, escape_xml};

const TEXT_WIDTH: usize = 78;
const COLOURS: [&str; 2] = ["#b3261e", "#1f4e9c"];
const CARD_WIDTH: usize = 520;
const CARD_HEIGHT: usize = 84;
const MARGIN: usize = 20;
/// Above this strength, a card shows one bar in place of a block for each base or figure.
const MOST_BLOCKS: i64 = 48;

impl Roster {
    pub(super) fn units_as_json(&self) -> Vec<serde_json::Value> {
        let each = self.muster.units.iter().zip(&self.units).map(|(listed, unit)| {
            let who = [("name", &listed.name), ("side", &self.muster.sides[listed.side.index()])];
            let fields = self.muster.description.record.iter().zip(&unit.record);
            let fields = fields.map(|(field, value)| (field.name.as_str(), json::value(value)));
            who.into_iter().map(|(key, name)| (key, name.as_str().into())).chain(fields).collect()
        });
        each.collect()
    }

    /// The heading and value of each column. Strength is given out of the unit's first strength.
    fn columns(&self, unit: usize) -> impl Iterator<Item = (String, String)> {
        let description = &self.muster.description;
        description.columns.iter().map(move |slot| {
            let value = match spoken(&self.units[unit].record[*slot]) {
                now if *slot == description.strength => format!("{now}/{}", self.muster.units[unit].record[*slot]),
                other => other,
            };
            (description.record[*slot].name.replace('_', " "), value)
        })
    }

    /// Whatever else is not as a unit's is by default.
    fn particulars(&self, unit: usize) -> String {
        let description = &self.muster.description;
        let fields = description.record.iter().zip(&self.units[unit].record).enumerate();
        let unusual =
            fields.filter(|(slot, (field, value))| !description.columns.contains(slot) && field.default != **value);
        let words = unusual.map(|(_, (field, value))| match value {
            Value::Flag(true) => field.name.to_string(),
            _ => format!("{}={}", field.name, spoken(value)),
        });
        let acted = self.units[unit].acted.then(|| "(has attacked)".to_owned());
        self.memory.settings(Holder::Unit(unit)).chain(words).chain(acted).collect::<Vec<_>>().join(" ")
    }

    fn army_heading(&self, side: Side) -> String {
        let (description, (now, full)) = (&self.muster.description, self.army(side));
        let what = description.record[description.strength].name.replace('_', " ");
        format!("{}: {now} of {full} {what}", self.muster.sides[side.index()])
    }

    fn terms(&self) -> String {
        let limits = self.muster.limits;
        format!("A side breaks on losing {}% of its strength. The last turn is {}.", limits.breaks_at, limits.turns)
    }

    pub(super) fn as_text(&self) -> Picture {
        let mut grid = Grid::new().right(1..=self.muster.description.columns.len());
        for side in Side::BOTH {
            grid.row([self.army_heading(side)].into_iter().chain(self.columns(0).map(|(heading, _)| heading)));
            for unit in self.muster.of(side) {
                let name = format!("  {}", self.muster.units[unit].name);
                grid.row([name].into_iter().chain(self.columns(unit).map(|(_, value)| value)));
            }
        }
        let (table, mut page) = (grid.text().plain(), Picture::new());
        let mut rows = table.lines();
        for side in Side::BOTH {
            page.line(Ink::Strong, rows.next().unwrap_or_default());
            for (unit, row) in self.muster.of(side).zip(&mut rows) {
                page.line(if self.strength(unit) > 0 { Ink::Side(side) } else { Ink::Faint }, row);
                let mut particulars = Text::new();
                particulars.paragraph(self.particulars(unit), 4, TEXT_WIDTH);
                for line in particulars.plain().lines().filter(|line| !line.is_empty()) {
                    page.line(Ink::Faint, line);
                }
            }
            page.end_line();
        }
        page.line(Ink::Faint, self.terms());
        page
    }

    pub(super) fn as_svg(&self) -> String {
        let rows = Side::BOTH.map(|side| self.muster.of(side).count()).into_iter().max().unwrap_or(0);
        let (width, height) = (2 * CARD_WIDTH + 3 * MARGIN, 90 + rows * (CARD_HEIGHT + 8));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"#f6f1e4\"/>\n"
        );
        for side in Side::BOTH {
            let (x, colour) = (MARGIN + side.index() * (CARD_WIDTH + MARGIN), COLOURS[side.index()]);
            let style = format!("font-size=\"18\" font-weight=\"bold\" fill=\"{colour}\"");
            svg += &label(x, 34, 18, &style, &self.army_heading(side));
            for (row, unit) in self.muster.of(side).enumerate() {
                let (y, opacity) = (48 + row * (CARD_HEIGHT + 8), if self.strength(unit) > 0 { 1.0 } else { 0.45 });
                let _ = write!(
                    svg,
                    "<g transform=\"translate({x} {y})\" opacity=\"{opacity}\">\n{}</g>\n",
                    self.card(unit, colour)
                );
            }
        }
        let footing = format!("Turn {}. {} {}", self.turn, self.terms(), self.memory.describe(Holder::Battle));
        svg + &label(MARGIN, height - 18, 10, "fill=\"#555\"", footing.trim_end()) + "</svg>\n"
    }

    fn card(&self, unit: usize, colour: &str) -> String {
        let listed = &self.muster.units[unit];
        let mut card = format!(
            "<rect width=\"{CARD_WIDTH}\" height=\"{CARD_HEIGHT}\" rx=\"6\" fill=\"#fff\" stroke=\"{colour}\"/>\n"
        );
        card += &label(12, 21, 15, "font-size=\"15\" font-weight=\"bold\"", &listed.name);
        let now = self.strength(unit);
        let (full, room) = (self.muster.strength_in(&listed.record).max(now).max(1), CARD_WIDTH as i64 - 24);
        let step = (room / full).min(26);
        let blocks: Vec<(i64, i64, bool)> = match full {
            ..=MOST_BLOCKS => (0..full).map(|at| (at * step, step - 3, at < now)).collect(),
            _ => vec![(0, room, false), (0, room * now / full, true)],
        };
        for (x, width, stands) in blocks {
            let (x, fill) = (12 + x, if stands { colour } else { "none" });
            let _ = writeln!(
                card,
                "<rect x=\"{x}\" y=\"29\" width=\"{width}\" height=\"11\" fill=\"{fill}\" stroke=\"{colour}\"/>"
            );
        }
        let columns: Vec<String> = self.columns(unit).map(|(heading, value)| format!("{heading} {value}")).collect();
        card + &label(12, 58, 13, "", &columns.join(" · "))
            + &label(12, 75, 11, "font-size=\"11\" fill=\"#555\"", &self.particulars(unit))
    }
}

/// Text that is cut short if, at this `size` of letter, it would run off a card.
fn label(x: usize, y: usize, size: usize, style: &str, text: &str) -> String {
    let most = (CARD_WIDTH - 24) * 19 / (size * 10);
    let shown: String = text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect();
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escape_xml(&shown))
}
