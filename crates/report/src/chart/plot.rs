//! One panel of a chart: its axes, and its bars or lines.

use super::canvas::{Anchor, Canvas, FAINT, INK, MUTED, Pair, Pen, text_width};
use super::{Marks, Panel, Point, Series, cut};
use crate::number::{decimal, percent, round_step};

const HEIGHT: f64 = 280.0;
/// With more points than this, dots would blur into the line.
const MOST_DOTS: usize = 40;

/// Numbers from `low` to `high`, laid between two places on the canvas.
#[derive(Debug, Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
    step: f64,
    ends: Pair,
}

impl Scale {
    /// A scale that covers the numbers in about so many round steps.
    fn covering(numbers: impl Iterator<Item = f64>, steps: f64, ends: Pair) -> Self {
        let (low, high) = numbers.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        Self { low, high, step: round_step((high - low) / steps), ends }
    }

    fn out_to_its_steps(self) -> Self {
        let (low, high) = ((self.low / self.step + 1e-9).floor(), (self.high / self.step - 1e-9).ceil());
        Self { low: low * self.step, high: high * self.step, ..self }
    }

    fn place(self, number: f64) -> f64 {
        self.ends.0 + (number - self.low) / (self.high - self.low) * (self.ends.1 - self.ends.0)
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let first = (self.low / self.step - 1e-9).ceil();
        let all = (0..40).map(move |at| (first + f64::from(at)) * self.step + 0.0);
        all.take_while(move |tick| *tick <= self.high + self.step * 1e-9)
    }

    fn label(self, tick: f64, is_chance: bool) -> String {
        let (times, unit) = if is_chance { (100.0, "%") } else { (1.0, "") };
        let places = (-(self.step * times).log10() - 1e-9).ceil().clamp(0.0, 12.0) as usize;
        format!("{:.places$}{unit}", tick * times)
    }
}

fn all_points(panel: &Panel) -> impl Iterator<Item = &Point> {
    panel.series.iter().flat_map(|series| series.points.iter().flatten())
}

/// Draws a panel from `top` down, and returns where it ends.
pub(super) fn draw(canvas: &mut Canvas, top: f64, panel: &Panel) -> f64 {
    let (pen, bottom, right) = (Pen::new(12.0, MUTED), top + HEIGHT, canvas.width - canvas.margin() - 8.0);
    let heights =
        all_points(panel).flat_map(|point| point.span.into_iter().flat_map(<[f64; 2]>::from).chain([point.y]));
    let up = Scale::covering(heights.chain([0.0]), 6.0, (bottom, top)).out_to_its_steps();
    let labels: Vec<(f64, String)> = up.ticks().map(|tick| (up.place(tick), up.label(tick, panel.is_chance))).collect();
    let left = canvas.margin() + 30.0 + labels.iter().map(|(_, label)| text_width(label, pen)).fold(0.0, f64::max);
    for (y, label) in labels {
        canvas.rule((left, y), (right, y), FAINT);
        canvas.text(left - 7.0, y + 4.0, &label, pen, Anchor::End);
    }
    let title = Pen::new(12.5, INK);
    canvas.text(
        canvas.margin() + 10.0,
        top + HEIGHT / 2.0,
        &cut(&panel.up, 40),
        Pen { slant: 90.0, ..title },
        Anchor::Middle,
    );
    let end = match &panel.marks {
        Marks::Bars { names, is_ordered } => {
            let across = Scale { low: -0.5, high: names.len().max(1) as f64 - 0.5, step: 1.0, ends: (left, right) };
            bars(canvas, panel, across, up);
            name_bars(canvas, names, *is_ordered, across, bottom)
        }
        _ => lines(canvas, panel, (left, right), up),
    };
    canvas.rule((left, up.place(0.0)), (right, up.place(0.0)), MUTED);
    canvas.text(f64::midpoint(left, right), end + 20.0, &cut(&panel.across, 100), title, Anchor::Middle);
    end + 30.0
}

fn bars(canvas: &mut Canvas, panel: &Panel, across: Scale, up: Scale) {
    let group = ((across.place(1.0) - across.place(0.0)) * 0.82).min(90.0 * panel.series.len() as f64);
    let (width, floor) = (group / panel.series.len() as f64, up.place(0.0));
    let pen = Pen::new(10.5, INK);
    for (at, series) in panel.series.iter().enumerate() {
        for point in series.points.iter().flatten() {
            let (x, y) = (across.place(point.x) - group / 2.0 + width * at as f64, up.place(point.y));
            // Anything possible leaves a mark.
            let height = (y - floor).abs().max(if point.y == 0.0 { 0.0 } else { 1.0 });
            let (middle, top) = (x + width / 2.0, if point.y < 0.0 { floor } else { floor - height });
            canvas.bar((x, top), (width, height), series);
            let whisker = point.span.map(|(low, high)| (up.place(low), up.place(high)));
            whisker.iter().for_each(|(low, high)| canvas.rule((middle, *low), (middle, *high), INK));
            let label = if panel.is_chance { percent(point.y) } else { decimal(point.y) };
            // Over a long whisker, a label would seem to be the height of the whisker.
            match whisker.map_or(top, |(_, high)| high.min(top)) {
                clear if top - clear < 6.0 && width >= text_width("00.0%", pen) => {
                    canvas.text(middle, clear - 4.0, &label, pen, Anchor::Middle);
                }
                _ if width / 2.0 >= text_width("0.00", pen) => {
                    canvas.text(middle + 3.0, top - 4.0, &label, pen, Anchor::Start)
                }
                _ => {}
            }
        }
    }
}

/// Labels each group of bars, and returns where the labels end.
fn name_bars(canvas: &mut Canvas, names: &[String], is_ordered: bool, across: Scale, bottom: f64) -> f64 {
    const LONGEST: usize = 28;
    // A gentle slant would take the first name off the edge of a phone.
    let (slant, drop) = if canvas.is_narrow() { (65.0, 0.95) } else { (35.0, 0.5) };
    let pen = Pen::new(12.0, INK);
    let names: Vec<String> = names.iter().map(|name| cut(name, LONGEST)).collect();
    let widest = names.iter().map(|name| text_width(name, pen)).fold(0.0, f64::max);
    let room = across.place(1.0) - across.place(0.0);
    let level = is_ordered || widest + 4.0 <= room;
    let every = (if level { widest + 4.0 } else { pen.size * 1.6 } / room).ceil().max(1.0) as usize;
    for (at, name) in names.iter().enumerate().step_by(every) {
        let x = across.place(at as f64);
        if level {
            canvas.rule((x, bottom), (x, bottom + 4.0), MUTED);
            canvas.text(x, bottom + 18.0, name, pen, Anchor::Middle);
        } else {
            canvas.text(x + 4.0, bottom + 12.0, name, Pen { slant, ..pen }, Anchor::End);
        }
    }
    bottom + if level { 20.0 } else { 12.0 + widest * drop }
}

/// Draws lines or steps with their axis, and returns where its labels end.
fn lines(canvas: &mut Canvas, panel: &Panel, (left, right): Pair, up: Scale) -> f64 {
    let steps = if canvas.is_narrow() { (right - left) / 42.0 } else { 12.0 };
    let mut across = Scale::covering(all_points(panel).map(|point| point.x), steps, (left + 12.0, right - 12.0));
    if all_points(panel).all(|point| point.x.fract() == 0.0) {
        across.step = across.step.max(1.0);
    }
    let bottom = up.ends.0;
    for tick in across.ticks() {
        let x = across.place(tick);
        canvas.rule((x, bottom), (x, bottom + 4.0), MUTED);
        canvas.text(x, bottom + 18.0, &across.label(tick, false), Pen::new(12.0, INK), Anchor::Middle);
    }
    let place = |x: f64, y: f64| (across.place(x), up.place(y));
    for (series, run) in panel.series.iter().flat_map(runs) {
        let upper = run.iter().filter_map(|point| Some(place(point.x, point.span?.1)));
        let lower = run.iter().rev().filter_map(|point| Some(place(point.x, point.span?.0)));
        let outline: Vec<Pair> = upper.chain(lower).collect();
        if !outline.is_empty() {
            canvas.band(&outline, series);
        }
    }
    for (series, run) in panel.series.iter().flat_map(runs) {
        let corners: Vec<Pair> = run.iter().map(|point| place(point.x, point.y)).collect();
        if matches!(panel.marks, Marks::Steps) {
            let treads = corners.windows(2).flat_map(|pair| [(pair[0].0, pair[1].1), pair[1]]);
            canvas.curve(&corners.iter().copied().take(1).chain(treads).collect::<Vec<_>>(), series);
            continue;
        }
        canvas.curve(&corners, series);
        if series.points.len() <= MOST_DOTS || corners.len() == 1 {
            corners.iter().for_each(|corner| canvas.dot(*corner, series));
        }
    }
    bottom + 20.0
}

/// Each unbroken run of a series.
fn runs(series: &Series) -> impl Iterator<Item = (&Series, Vec<Point>)> {
    let runs = series.points.split(Option::is_none).filter(|run| !run.is_empty());
    runs.map(move |run| (series, run.iter().flatten().copied().collect()))
}
