//! One situation's odds as a bar chart.

use linstock_engine::Method;

use super::histogram::Histogram;
use super::rival::subject;
use super::summary::{Summary, chance};
use super::{Compared, Forecast, Found, is_headline, nought};
use crate::chart::{Chart, Marks, Panel, Point, Series, subtitle};
use crate::number::{decimal, interval};
use crate::situation::title;

const MOST_BARS: usize = 48;

impl Forecast {
    /// A bar chart of each output as SVG, or of only the headline output if there is one.
    pub fn svg(&self, headline_only: bool) -> String {
        let mut outputs = self.outputs();
        if headline_only && outputs.first().is_some_and(|it| is_headline(&self.situation, it.after.output.name())) {
            outputs.truncate(1);
        }
        let is_exact = self.odds.is_ok() && self.methods().all(|method| method == Method::Exact);
        let mut notes = [self.terms(), self.notes()].concat();
        notes.extend(is_exact.then(|| "Exact odds, worked out by linstock.".to_owned()));
        let panels = outputs.into_iter().map(|output| self.panel(output)).collect();
        let (title, subtitle) = match &self.rival {
            Some(rival) => {
                (format!("{} against {}", subject(&self.situation), subject(&rival.situation)), Default::default())
            }
            None => (title(&self.situation), subtitle(&self.situation, &[])),
        };
        Chart { title, subtitle, panels, notes }.svg()
    }

    fn panel(&self, output: Compared<'_>) -> Panel {
        let (sides, name) = (output.sides(), output.name());
        let bars = Histogram::new(&sides.iter().map(|side| side.output).collect::<Vec<_>>(), MOST_BARS);
        let series = sides.iter().zip(&bars.chances).enumerate().map(|(at, (side, chances))| {
            let (is_baseline, colour) = if self.rival.is_some() { (false, at) } else { (at + 1 < sides.len(), 0) };
            let span = |p: f64| match side.method {
                Method::Sampled { trials, .. } => Some(interval(p, trials)),
                _ => None,
            };
            let point = |(at, p): (usize, &f64)| (*p > 0.0).then(|| Point { x: at as f64, y: *p, span: span(*p) });
            let which = match &self.rival {
                Some(_) => self.side_names().into_iter().nth(at),
                None => (sides.len() > 1).then(|| Series::side_name("", is_baseline)),
            };
            let name = which.into_iter().chain(self.key_figures(*side)).collect::<Vec<_>>().join(": ");
            Series { name, colour, is_baseline, points: chances.iter().enumerate().map(point).collect() }
        });
        Panel {
            title: self.about(&name).to_owned(),
            across: name.replace('_', " "),
            up: "chance".to_owned(),
            is_chance: true,
            series: series.collect(),
            marks: Marks::Bars { names: bars.labels, is_ordered: bars.is_numeric },
        }
    }

    fn key_figures(&self, side: Found<'_>) -> Option<String> {
        let summary = Summary::of(side)?;
        let (nought, p) = (nought(&self.situation, side.output.name()), chance(summary.nought, side.method));
        Some(format!("mean {}, sd {}, {nought} {p}", decimal(summary.mean), decimal(summary.sd)))
    }
}
