//! A small chart of two rivals over time, to go in a page.

use crate::chart::{Chart, Marks, Panel, Point, Series};

/// Narrow enough that its labels can be read on a phone.
const WIDTH: f64 = 440.0;

/// Two named lines as SVG: the first red and solid, and the second blue and dashed.
pub fn rivals(title: &str, across: &str, up: &str, lines: [(&str, Vec<(f64, f64)>); 2]) -> String {
    let series = lines.into_iter().zip([1, 0]).map(|((name, points), colour)| Series {
        name: name.to_owned(),
        colour,
        is_baseline: colour == 0,
        points: points.into_iter().map(|(x, y)| Some(Point { x, y, span: None })).collect(),
    });
    let (across, up, series) = (across.to_owned(), up.to_owned(), series.collect());
    let panel = Panel { title: String::new(), across, up, is_chance: false, marks: Marks::Lines, series };
    Chart { title: title.to_owned(), subtitle: String::new(), panels: vec![panel], notes: Vec::new() }.svg_of(WIDTH)
}
