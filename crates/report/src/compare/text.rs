//! A comparison, for a terminal.

use linstock_engine::{Method, Situation, Sweep};

use super::{Comparison, Side, Verdicts, assumptions};
use crate::number::{decimal, percent};
use crate::odds::text::bar;
use crate::situation::{amendments, measured, settings};
use crate::{Grid, Text, style};

pub(super) const TITLE: &str = "Men lost to one turn's fire";

/// The inputs that do not vary.
pub(super) fn fixed(sweep: &Sweep) -> String {
    let varied: Vec<&str> = sweep.varied().map(|(field, _)| field.name.as_str()).collect();
    settings(sweep.base(), &varied).join(" ").trim().to_owned()
}

fn varied(sweep: &Sweep, situation: &Situation) -> Vec<Text> {
    let value =
        |(field, _): (&linstock_core::FieldSpec, _)| Some(measured(situation, field, situation.get(&field.name).ok()?));
    sweep.varied().filter_map(value).map(Text::from).collect()
}

impl Comparison {
    /// What goes above the table: the inputs that do not vary, and each ruleset's amendments.
    pub fn heading(&self, sweep: &Sweep, width: usize) -> Text {
        let mut text = Text::new();
        text.paragraph(Text::styled(style::STRONG, TITLE).and("  ").and(fixed(sweep)), 0, width);
        self.amendments().for_each(|line| text.paragraph(Text::styled(style::HOUSE, line), 0, width));
        text
    }

    pub(super) fn amendments(&self) -> impl Iterator<Item = String> {
        let each = self.books.iter().map(|(book, _)| (&book.ruleset().id, amendments(book)));
        each.filter(|(_, list)| !list.is_empty()).map(|(id, list)| format!("{id} with {}", list.join("; ")))
    }

    /// Some situations as a table, with a row for each ruleset.
    pub fn table(&self, sweep: &Sweep, rows: &[Verdicts], width: usize) -> Text {
        let names: Vec<&str> = sweep.varied().map(|(field, _)| field.name.as_str()).collect();
        let headings = names.iter().copied().chain(["ruleset", "", "mean", "middle 80%", "no effect", "luck"]);
        let mut grid = Grid::headed(headings).right(names.len() + 2..names.len() + 6).wrap(width);
        let sides = rows.iter().flat_map(|row| &row.each).flat_map(|it| [true, false].map(|side| it.figures(side)));
        let greatest = sides.flatten().map(|it| it.summary.mean).fold(f64::MIN_POSITIVE, f64::max);
        let room = width.saturating_sub(72 + 12 * names.len()).clamp(6, 20);
        for (at, row) in rows.iter().enumerate() {
            if at > 0 {
                grid.row([""]);
            }
            for ((book, _), verdict) in self.books.iter().zip(&row.each) {
                let after = if verdict.before.is_some() { "after" } else { "" };
                for (which, side) in verdict.before.iter().map(|side| ("before", side)).chain([(after, &verdict.after)])
                {
                    let name = [Text::styled(style::NAME, &book.ruleset().id), Text::styled(style::HOUSE, which)];
                    let (figures, rest) = figures(side, greatest, room);
                    grid.row_then(varied(sweep, &row.situation).into_iter().chain(name).chain(figures), rest);
                }
            }
        }
        grid.text()
    }

    /// What goes under the table: what luck means, and what each ruleset assumes.
    pub fn assumptions(&self, width: usize) -> Text {
        let mut text = Text::new();
        let luck = "Luck is spread over mean (sd ÷ mean): 0 is none at all. The target is as strong as the firers. \
                    Turns differ in length, so luck compares more fairly than casualties do.";
        text.paragraph(luck, 0, width);
        for (book, _) in &self.books {
            let mut grid = Grid::new().indent(2).wrap(width);
            for assumption in assumptions::of(book) {
                grid.row([
                    Text::styled(style::of(assumption.label), format!("{:8}", assumption.label)),
                    assumption.text.into(),
                ]);
            }
            text.section(&format!("{} assumes", book.ruleset().title), grid.text());
        }
        text
    }
}

/// A side's cells, and then its bar or its refusal.
fn figures(side: &Side, greatest: f64, room: usize) -> (Vec<Text>, Text) {
    let figures = match side {
        Ok(figures) => figures,
        Err(why) => return (Vec::new(), Text::styled(style::REFUSED, format!("refused: {why}"))),
    };
    let (summary, luck) = (&figures.summary, figures.luck().map_or_else(|| "-".to_owned(), decimal));
    let mean = if summary.mean < 1.0 { decimal(summary.mean) } else { format!("{:.1}", summary.mean) };
    let cells = [mean, summary.middle_text(), percent(summary.nought), luck].map(Text::from).into();
    let method = if figures.odds.method == Method::Exact { "" } else { " (truncated)" };
    (cells, Text::styled(style::NAME, bar(summary.mean / greatest, room)).and(method))
}
