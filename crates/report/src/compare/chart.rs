//! A comparison as overlaid charts.

use linstock_core::Result;
use linstock_engine::Sweep;

use super::text::{TITLE, fixed};
use super::{Comparison, Figures, Verdicts, assumptions};
use crate::chart::{Chart, Marks, Panel, Point, Series};
use crate::sweep::axes::{Axes, Group, Height};

/// A curve of chances stops once it is this near the axis.
const UNSEEN: f64 = 0.002;

impl Comparison {
    /// Says, before any odds are worked out, if the sweep is too large to chart.
    pub fn check_chart(&self, sweep: &Sweep) -> Result<()> {
        if sweep.varied().next().is_some() { Axes::new(sweep).map(drop) } else { Ok(()) }
    }

    /// For one situation, each ruleset's chance of so many casualties or more. For a sweep, their
    /// means and their luck. As SVG.
    pub fn svg(&self, sweep: &Sweep, rows: &[Verdicts]) -> Result<String> {
        Ok(self.chart(sweep, rows)?.svg())
    }

    /// The same, laid out for a screen that is so many pixels wide. It has no notes, so show
    /// [`Comparison::figures`] and the assumptions with it.
    pub fn svg_within(&self, sweep: &Sweep, rows: &[Verdicts], pixels: u16) -> Result<String> {
        Ok(Chart { notes: Vec::new(), ..self.chart(sweep, rows)? }.svg_within(pixels))
    }

    fn chart(&self, sweep: &Sweep, rows: &[Verdicts]) -> Result<Chart> {
        let panels = match rows {
            [only] if sweep.varied().next().is_none() => vec![self.chances(only)],
            _ => self.trends(&Axes::new(sweep)?, rows),
        };
        let mut notes = Vec::new();
        for (at, (book, _)) in self.books.iter().enumerate() {
            let refusal = rows.iter().find_map(|row| row.each[at].after.as_ref().err());
            let refusal = refusal.map(|why| format!("Not drawn where refused: {why}."));
            let words: Vec<String> = assumptions::scale(book).into_iter().chain(refusal).collect();
            notes.push(format!("{}: {}", book.ruleset().title, words.join(" ")));
        }
        notes.push(
            "Luck is sd ÷ mean. Worked out by `linstock compare`, which states the assumptions in full.".to_owned(),
        );
        let subtitle = std::iter::once(fixed(sweep)).chain(self.amendments()).collect::<Vec<_>>().join(" · ");
        Ok(Chart { title: TITLE.to_owned(), subtitle, panels, notes })
    }

    /// The series of each ruleset that has any points. `name` and `points` are told the ruleset's
    /// place, and `points` whether the baseline is wanted.
    fn series(
        &self,
        name: impl Fn(usize) -> String,
        points: impl Fn(usize, bool) -> Vec<Option<Point>>,
    ) -> Vec<Series> {
        let each = self.books.iter().enumerate().flat_map(|(at, (_, baseline))| {
            Series::sides(&name(at), at, baseline.is_some(), |is_baseline| points(at, is_baseline))
        });
        each.filter(|series| series.points.iter().any(Option::is_some)).collect()
    }

    fn title(&self, at: usize) -> String {
        self.books[at].0.ruleset().title.clone()
    }

    fn chances(&self, row: &Verdicts) -> Panel {
        let name = |at: usize| match row.each[at].figures(false).and_then(Figures::luck) {
            Some(luck) if row.each[at].before.is_none() => format!("{} (luck {luck:.2})", self.title(at)),
            _ => self.title(at),
        };
        let series =
            self.series(name, |at, is_baseline| row.each[at].figures(is_baseline).map(at_least).unwrap_or_default());
        let (across, up) = ("men lost".to_owned(), "chance of this many or more".to_owned());
        Panel { title: String::new(), across, up, is_chance: true, marks: Marks::Steps, series }
    }

    fn trends(&self, axes: &Axes<'_>, rows: &[Verdicts]) -> Vec<Panel> {
        let panel = |group: &Group, up: &str, height: fn(&Figures) -> Option<Height>| Panel {
            title: group.name.clone(),
            across: axes.label(),
            up: up.to_owned(),
            is_chance: false,
            marks: axes.marks(),
            series: self.series(
                |at| self.title(at),
                |at, is_baseline| group.points(rows, |row| height(row.each[at].figures(is_baseline)?)),
            ),
        };
        let means = |group| panel(group, "mean men lost", |it| Some((it.summary.mean, None)));
        match axes.groups().as_slice() {
            [only] => vec![means(only), panel(only, "luck (sd ÷ mean)", |it| Some((it.luck()?, None)))],
            several => several.iter().map(means).collect(),
        }
    }
}

/// From certainty at nought, down through each outcome to the axis.
fn at_least(figures: &Figures) -> Vec<Option<Point>> {
    let Some(output) = figures.casualties() else { return Vec::new() };
    let each = output.outcomes().iter().zip(output.at_least()).take_while(|(_, chance)| *chance >= UNSEEN);
    let each = each.filter_map(|(outcome, chance)| Some((outcome.value.as_number()?.to_f64(), chance)));
    let mut corners: Vec<(f64, f64)> = std::iter::once((0.0, 1.0)).chain(each).collect();
    corners.extend(corners.last().map(|(x, _)| (*x, 0.0)));
    corners.into_iter().map(|(x, y)| Some(Point { x, y, span: None })).collect()
}
