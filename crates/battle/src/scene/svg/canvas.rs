//! The colours of every picture, and text that fits its room.
//!
//! Nothing has an `id`, so any number of pictures can share a page.

use std::fmt::{Display, Write};

use linstock_report::Text;
use linstock_report::escape::markup;

use crate::Side;

pub(super) const PAPER: &str = "#fffdf7";
pub(super) const INK: &str = "#2a2620";
pub(super) const MUTED: &str = "#645c4e";

/// How a side is painted. One is dark with square corners and the other pale with round ones, so neither needs colour.
#[derive(Debug, Clone, Copy)]
pub(super) struct Livery {
    pub(super) colour: &'static str,
    pub(super) body: &'static str,
    /// For what is drawn on the body.
    pub(super) ink: &'static str,
    pub(super) corner: i32,
}

impl Livery {
    pub(super) fn of(side: Side) -> Self {
        match side {
            Side::First => Self { colour: "#8e1f24", body: "#a3262a", ink: "#fff", corner: 2 },
            Side::Second => Self { colour: "#1b467f", body: "#e3eefb", ink: "#12315b", corner: 9 },
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub(super) size: i32,
    colour: &'static str,
    is_bold: bool,
    anchor: Option<&'static str>,
}

impl Pen {
    pub(super) const fn new(size: i32, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false, anchor: None }
    }

    pub(super) const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub(super) const fn centred(self) -> Self {
        Self { anchor: Some("middle"), ..self }
    }

    pub(super) const fn to_the_left(self) -> Self {
        Self { anchor: Some("end"), ..self }
    }

    pub(super) const fn smaller(self) -> Self {
        Self { size: self.size - 1, ..self }
    }

    /// A guess, since the reader's fonts are unknown.
    pub(super) fn width(self, words: &str) -> i32 {
        let hundredths = |letter: char| match letter {
            'i' | 'j' | 'l' | 'I' | 'f' | 't' | ' ' | '.' | ',' | ':' | '\'' | '/' => 29,
            'r' | '-' | '(' | ')' => 35,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 88,
            _ if letter.is_uppercase() || letter == '&' => 70,
            _ if letter.is_ascii() => 56,
            _ => 56 * Text::from(letter.to_string()).width() as i64,
        };
        let weight = if self.is_bold { 107 } else { 100 };
        (words.chars().map(hundredths).sum::<i64>() * i64::from(self.size) * weight / 10_000).min(1 << 20) as i32
    }

    /// As much of some words as fits.
    pub(super) fn cut(self, words: &str, room: i32) -> String {
        if self.width(words) <= room {
            return words.to_owned();
        }
        let starts = words.char_indices().map(|(end, _)| format!("{}…", words[..end].trim_end()));
        starts.take_while(|start| self.width(start) <= room).last().unwrap_or_default()
    }

    /// Lines that fit, unless one word is too long for its own.
    pub(super) fn wrap(self, words: &str, room: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split(' ').filter(|word| !word.is_empty()) {
            match lines.last_mut().filter(|line| self.width(&format!("{line} {word}")) <= room) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// This pen, or the largest down to three quarters of its size that is small enough.
    pub(super) fn shrunk_until(self, fits: impl Fn(Self) -> bool) -> Self {
        let least = Self { size: self.size * 3 / 4, ..self };
        (least.size..=self.size).rev().map(|size| Self { size, ..self }).find(|pen| fits(*pen)).unwrap_or(least)
    }
}

#[derive(Debug, Default)]
pub(super) struct Canvas(String);

impl Canvas {
    /// Adds markup, which must hold no text of a user's.
    pub(super) fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.0, "{element}");
    }

    pub(super) fn text(&mut self, x: i32, y: i32, pen: Pen, words: &str) {
        let Pen { size, colour, is_bold, anchor } = pen;
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let anchor = anchor.map(|anchor| format!(r#" text-anchor="{anchor}""#)).unwrap_or_default();
        if !words.is_empty() {
            let words = markup(words);
            self.add(format_args!(
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{weight}{anchor}>{words}</text>"#
            ));
        }
    }

    /// One line, made smaller and then shorter until it fits.
    pub(super) fn label(&mut self, x: i32, y: i32, pen: Pen, room: i32, words: &str) {
        let pen = pen.shrunk_until(|pen| pen.width(words) <= room);
        self.text(x, y, pen, &pen.cut(words, room));
    }

    /// Writes lines below `y`, and gives where they end.
    pub(super) fn paragraph(&mut self, x: i32, mut y: i32, pen: Pen, room: i32, words: &str) -> i32 {
        for line in pen.wrap(words, room) {
            y += pen.size * 7 / 5;
            self.text(x, y - pen.size / 3, pen, &pen.cut(&line, room));
        }
        y
    }

    /// Draws with the origin moved. `about` is shown to whoever points at the drawing.
    pub(super) fn at<T>(&mut self, (x, y): (i32, i32), about: &str, draw: impl FnOnce(&mut Self) -> T) -> T {
        let title = if about.is_empty() { String::new() } else { format!("<title>{}</title>", markup(about)) };
        self.add(format_args!(r#"<g transform="translate({x} {y})">{title}"#));
        let drawn = draw(self);
        self.add("</g>");
        drawn
    }

    /// Draws smaller or larger, by a percentage.
    pub(super) fn scaled(&mut self, (x, y): (i32, i32), percent: i32, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!(r#"<g transform="translate({x} {y}) scale({})">"#, f64::from(percent) / 100.0));
        draw(self);
        self.add("</g>");
    }

    /// Lays another drawing over this one.
    pub(super) fn overlay(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    pub(super) fn into_markup(self) -> String {
        self.0
    }

    pub(super) fn finish(self, width: i32, height: i32, title: &str) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">
<title>{}</title>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
{}</svg>
"#,
            markup(title),
            self.0
        )
    }
}
