//! A comparison, for a terminal.

use linstock_engine::{Method, Situation, Sweep};

use super::scales::Figure;
use super::{Comparison, Figures, Side, Verdicts, assumptions};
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
    /// What luck means, and how far to trust it.
    pub const LUCK: &str = "Luck is spread over mean (sd ÷ mean): 0 is none at all. The target is as strong as the firers. \
        Turns differ in length, and a long one is not all spent firing. Luck too depends on the scales, \
        so trust a difference between rulesets only where their spans do not overlap.";
    /// What the second table shows.
    pub const SPANS: &str = "With each scale that we supplied halved and doubled in turn";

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

    /// Some situations as a table with a row for each ruleset, and another of how far its figures move with its scales.
    pub fn table(&self, sweep: &Sweep, rows: &[Verdicts], width: usize) -> Text {
        let room = width.saturating_sub(92 + 12 * sweep.varied().count()).clamp(6, 20);
        let (figures, spans) = self.grids(sweep, rows, Some(room));
        let mut text = figures.wrap(width).text();
        if let Some(spans) = spans {
            text.gap();
            text.paragraph(Text::styled(style::STRONG, Self::SPANS), 0, width);
            text.push(spans.wrap(width).text());
        }
        text
    }

    /// The same two tables, for a page to lay out. There is no second if we supplied no scale.
    pub fn figures(&self, sweep: &Sweep, rows: &[Verdicts]) -> (Grid, Option<Grid>) {
        self.grids(sweep, rows, None)
    }

    /// `room` is for a bar after each row, if there are to be any.
    fn grids(&self, sweep: &Sweep, rows: &[Verdicts], room: Option<usize>) -> (Grid, Option<Grid>) {
        let sides = || rows.iter().flat_map(|row| &row.each).flat_map(|it| [true, false].map(|side| it.figures(side)));
        let greatest = sides().flatten().map(|it| it.summary.mean).fold(f64::MIN_POSITIVE, f64::max);
        let headings = ["mean", "middle 80%", "no effect", "luck", "turn", "per minute"];
        let first = self.grid(sweep, rows, &headings, |side| Some(figures(side, greatest, room)));
        let headings = ["mean", "no effect", "luck", "per minute"];
        let second = || self.grid(sweep, rows, &headings, |side| side.as_ref().ok().map(spans));
        (first, sides().flatten().any(|it| !it.trials.is_empty()).then(second))
    }

    /// A row for each side that `cells` has anything to say of: cells under `headings`, and then the rest.
    fn grid(
        &self,
        sweep: &Sweep,
        rows: &[Verdicts],
        headings: &[&str],
        cells: impl Fn(&Side) -> Option<(Vec<Text>, Text)>,
    ) -> Grid {
        let names: Vec<&str> = sweep.varied().map(|(field, _)| field.name.as_str()).chain(["ruleset", ""]).collect();
        let mut grid = Grid::headed(names.iter().chain(headings)).right(names.len()..names.len() + headings.len());
        let mut is_gap_due = false;
        for row in rows {
            let mut gap = std::mem::take(&mut is_gap_due);
            for ((book, _), verdict) in self.books.iter().zip(&row.each) {
                let after = if verdict.before.is_some() { "after" } else { "" };
                for (which, side) in verdict.before.iter().map(|side| ("before", side)).chain([(after, &verdict.after)])
                {
                    let Some((figures, rest)) = cells(side) else { continue };
                    if std::mem::take(&mut gap) {
                        grid.row([""]);
                    }
                    let name = [Text::styled(style::NAME, &book.ruleset().id), Text::styled(style::HOUSE, which)];
                    grid.row_then(varied(sweep, &row.situation).into_iter().chain(name).chain(figures), rest);
                    is_gap_due = true;
                }
            }
            is_gap_due |= gap;
        }
        grid
    }

    /// What goes under the table: what luck means, and what each ruleset assumes.
    pub fn assumptions(&self, width: usize) -> Text {
        let mut text = Text::new();
        text.paragraph(Self::LUCK, 0, width);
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
fn figures(side: &Side, greatest: f64, room: Option<usize>) -> (Vec<Text>, Text) {
    let figures = match side {
        Ok(figures) => figures,
        Err(why) => return (Vec::new(), Text::styled(style::REFUSED, format!("refused: {why}"))),
    };
    let (summary, luck) = (&figures.summary, figures.luck().map_or_else(|| "-".to_owned(), decimal));
    let turn = figures.minutes.map_or_else(|| "-".to_owned(), |minutes| format!("{minutes} min"));
    let per_minute = figures.per_minute().map_or_else(|| "-".to_owned(), men);
    let cells = [men(summary.mean), summary.middle_text(), percent(summary.nought), luck, turn, per_minute];
    let cells = cells.map(Text::from).into();
    let method = if figures.odds.method == Method::Exact { "" } else { " (truncated)" };
    let bar = room.map(|room| bar(summary.mean / greatest, room)).unwrap_or_default();
    (cells, Text::styled(style::NAME, bar).and(method))
}

fn men(mean: f64) -> String {
    if mean < 1.0 { decimal(mean) } else { format!("{mean:.1}") }
}

/// The span of each figure, and then the scales that move any, and those at which it is refused.
fn spans(figures: &Figures) -> (Vec<Text>, Text) {
    let span = |figure: Figure, write: fn(f64) -> String| match figures.span(figure).map(|ends| ends.map(write)) {
        Some([low, high]) if low == high => low.into(),
        Some([low, high]) => format!("{low} to {high}").into(),
        None => "-".into(),
    };
    let cells = vec![
        span(|it| Some(it.summary.mean), men),
        span(|it| Some(it.summary.nought), percent),
        span(Figures::luck, decimal),
        span(Figures::per_minute, men),
    ];
    let (mut moved_by, mut refused) = (Vec::new(), Vec::new());
    for trial in &figures.trials {
        let scale = trial.scale.replace('-', " ");
        match &trial.side {
            Ok(tried) => moved_by.extend(tried.differ_from(figures).then_some(scale)),
            Err(_) => refused.push(format!("{scale} = {}", trial.value)),
        }
    }
    moved_by.dedup();
    let lists = [("by", moved_by), ("no answer at", refused)].into_iter().filter(|(_, list)| !list.is_empty());
    let notes: Vec<String> = lists.map(|(how, list)| format!("{how} {}", list.join(", "))).collect();
    (cells, Text::styled(style::FAINT, notes.join("; ")))
}
