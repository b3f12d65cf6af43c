//! The few SVG shapes that charts are made of.

use std::fmt::Write;

use super::{MARGIN, Series};
use crate::escape::markup;

pub(super) const INK: &str = "#1f2328";
pub(super) const MUTED: &str = "#59636e";
pub(super) const FAINT: &str = "#e3e6ea";

/// A place on the canvas, or a size.
pub(super) type Pair = (f64, f64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub(super) size: f64,
    pub(super) colour: &'static str,
    pub(super) bold: bool,
    /// Degrees anticlockwise.
    pub(super) slant: f64,
}

impl Pen {
    pub(super) fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, bold: false, slant: 0.0 }
    }

    /// A generous guess, since the reader's fonts are unknown.
    pub(super) fn letter_width(self) -> f64 {
        self.size * if self.bold { 0.58 } else { 0.53 }
    }
}

pub(super) fn text_width(words: &str, pen: Pen) -> f64 {
    textwrap::core::display_width(words) as f64 * pen.letter_width()
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug)]
pub(super) struct Canvas {
    pub(super) width: f64,
    elements: String,
}

fn points(corners: &[Pair]) -> String {
    corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

impl Canvas {
    pub(super) fn new(width: f64) -> Self {
        Self { width, elements: String::new() }
    }

    /// Whether it is as narrow as a phone, and has no room to spare.
    pub(super) fn is_narrow(&self) -> bool {
        self.width < 480.0
    }

    pub(super) fn margin(&self) -> f64 {
        if self.is_narrow() { 4.0 } else { MARGIN }
    }

    fn add(&mut self, element: std::fmt::Arguments<'_>) {
        let _ = writeln!(self.elements, "{element}");
    }

    pub(super) fn text(&mut self, x: f64, y: f64, words: &str, pen: Pen, anchor: Anchor) {
        let Pen { size, colour, bold, slant } = pen;
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let turn = if slant == 0.0 { String::new() } else { format!(r#" transform="rotate(-{slant} {x:.1} {y:.1})""#) };
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}"{anchor}{weight}{turn}>{}</text>"#,
            markup(words)
        ));
    }

    pub(super) fn rule(&mut self, from: Pair, to: Pair, colour: &str) {
        self.add(format_args!(r#"<polyline points="{}" stroke="{colour}"/>"#, points(&[from, to])));
    }

    pub(super) fn bar(&mut self, (x, y): Pair, (width, height): Pair, series: &Series) {
        let (fill, pale) = (series.colour(), if series.is_baseline { r#" fill-opacity="0.35""# } else { "" });
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"{pale}/>"#
        ));
    }

    pub(super) fn curve(&mut self, corners: &[Pair], series: &Series) {
        let look = if series.is_baseline { r#""1.5" stroke-dasharray="5 4""# } else { r#""2.25""# };
        self.add(format_args!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-linejoin="round" stroke-width={look}/>"#,
            points(corners),
            series.colour()
        ));
    }

    pub(super) fn dot(&mut self, (x, y): Pair, series: &Series) {
        let (stroke, fill) = (series.colour(), if series.is_baseline { "white" } else { series.colour() });
        self.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.75" fill="{fill}" stroke="{stroke}"/>"#));
    }

    pub(super) fn band(&mut self, outline: &[Pair], series: &Series) {
        let fill = series.colour();
        self.add(format_args!(r#"<polygon points="{}" fill="{fill}" fill-opacity="0.12"/>"#, points(outline)));
    }

    pub(super) fn finish(self) -> String {
        self.elements
    }
}
