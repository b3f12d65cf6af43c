//! A sweep as a line chart, or as grouped bars where it varies a choice.

use linstock_core::{Result, Value};
use linstock_engine::Method;

use super::axes::{Axes, Group, Height};
use super::{Digest, Output, Row, SweepReport, roughest};
use crate::chart::{Chart, MOST_SERIES, Marks, Panel, Series, subtitle};
use crate::odds::caveat;
use crate::situation::{spoken, title};

impl SweepReport<'_> {
    /// Says, before any odds are worked out, if the sweep is too large to chart.
    pub fn check_chart(&self) -> Result<()> {
        Axes::new(self.sweep).map(drop)
    }

    /// A chart of all the sweep's rows, as SVG.
    pub fn svg(&self, rows: &[Row]) -> Result<String> {
        Ok(self.chart(rows)?.svg())
    }

    /// The same, laid out for a screen that is so many pixels wide.
    pub fn svg_within(&self, rows: &[Row], pixels: u16) -> Result<String> {
        Ok(self.chart(rows)?.svg_within(pixels))
    }

    fn chart(&self, rows: &[Row]) -> Result<Chart> {
        let axes = Axes::new(self.sweep)?;
        let plotter = Plotter { groups: axes.groups(), axes, rows };
        let panels: Vec<Panel> = self.outputs(rows).iter().flat_map(|output| plotter.panels(output)).collect();
        let mut notes: Vec<String> = panels.iter().find_map(spread_note).into_iter().collect();
        if let Some(rule) = rows.iter().find_map(|row| row.after.as_ref().err()) {
            notes.push(format!("Situations that the rules forbid are left out, such as: {rule}."));
        }
        notes.extend(rows.iter().find_map(|row| row.terms.clone()));
        notes.push(match roughest(rows.iter().map(|row| row.method)) {
            Method::Exact => "Exact odds, worked out by linstock.".to_owned(),
            method => caveat(method).unwrap_or_default(),
        });
        let base = self.sweep.base();
        Ok(Chart { title: title(base), subtitle: subtitle(base, &self.varied), panels, notes })
    }
}

/// What a panel's bands or whiskers mean, if it has any.
fn spread_note(panel: &Panel) -> Option<String> {
    panel.series.iter().flat_map(|series| series.points.iter().flatten()).find_map(|point| point.span)?;
    let marks = if matches!(panel.marks, Marks::Bars { .. }) { "Whiskers span" } else { "Shading spans" };
    let when = if panel.series.iter().any(|series| series.is_baseline) { " after the house rules" } else { "" };
    Some(format!("{marks} the middle 80% of results{when}."))
}

struct Plotter<'a> {
    axes: Axes<'a>,
    groups: Vec<Group>,
    rows: &'a [Row],
}

impl Plotter<'_> {
    /// The means of a number. For anything else, the chance of each outcome: together if only one
    /// input varies, and otherwise a panel for each.
    fn panels(&self, output: &Output<'_>) -> Vec<Panel> {
        let (name, is_alone) = (output.name.replace('_', " "), self.groups.len() == 1);
        let by_group = |height: &dyn Fn(&Digest) -> Option<Height>| {
            let each = self.groups.iter().enumerate();
            each.flat_map(|(colour, group)| self.series(output, group, &group.name, colour, height)).collect()
        };
        let chance = |digest: &Digest, outcome: &Value| Some((digest.chance_of(outcome)?, None));
        let mut panels = Vec::new();
        if output.has_numbers {
            let mean = |digest: &Digest| digest.numbers().map(|it| (it.mean, it.span().filter(|_| is_alone)));
            panels.push(self.panel(String::new(), format!("mean {name}"), false, by_group(&mean)));
        }
        if is_alone && !output.outcomes.is_empty() {
            let each = output.outcomes.iter().take(MOST_SERIES).enumerate().flat_map(|(colour, outcome)| {
                self.series(output, &self.groups[0], &spoken(outcome), colour, &|digest| chance(digest, outcome))
            });
            let title =
                if output.outcomes.len() > MOST_SERIES { format!("{name}: some of the likeliest") } else { name };
            panels.push(self.panel(title, "chance".to_owned(), true, each.collect()));
        } else {
            panels.extend(output.outcomes.iter().map(|outcome| {
                let series = by_group(&|digest| chance(digest, outcome));
                self.panel(format!("{name}: {}", spoken(outcome)), "chance".to_owned(), true, series)
            }));
        }
        panels
    }

    fn panel(&self, title: String, up: String, is_chance: bool, series: Vec<Series>) -> Panel {
        Panel { title, across: self.axes.label(), up, is_chance, marks: self.axes.marks(), series }
    }

    /// A group's series, after that of its baseline if it has one.
    fn series(
        &self,
        output: &Output<'_>,
        group: &Group,
        name: &str,
        colour: usize,
        height: &dyn Fn(&Digest) -> Option<Height>,
    ) -> Vec<Series> {
        Series::sides(name, colour, output.has_baseline, |is_baseline| {
            group.points(self.rows, |row| height(row.digest(output.name, is_baseline)?))
        })
    }
}
