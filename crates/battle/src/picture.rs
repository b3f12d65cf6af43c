//! Boards in text, with colours that a terminal may show or leave out.

use std::fmt::{self, Display};

use linstock_report::Text;

use crate::Side;

/// The indent of a line that runs on from the last.
const RUN_ON: &str = "      ";

/// What a piece of text is, and so how it is coloured. A board must be clear with no colour at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// A heading.
    Strong,
    /// Grid lines, keys and units that are gone.
    Faint,
    /// One side's troops.
    Side(Side),
    /// Woods and crops.
    Green,
    /// Rivers and lakes.
    Water,
    /// Hills, roads and buildings.
    Earth,
}

/// Lines of coloured text. It displays as plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picture {
    spans: Vec<(Ink, String)>,
}

impl Picture {
    /// A blank page.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text to the line in hand. Control characters are replaced.
    pub fn push(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.spans.push((ink, printable(&text.to_string())));
        self
    }

    /// Ends the line in hand, without its trailing spaces.
    pub fn end_line(&mut self) -> &mut Self {
        while let Some((_, last)) = self.spans.last_mut() {
            last.truncate(last.trim_end_matches(' ').len());
            if !last.is_empty() {
                break;
            }
            self.spans.pop();
        }
        self.spans.push((Ink::Plain, "\n".into()));
        self
    }

    /// Adds text and ends the line.
    pub fn line(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.push(ink, text).end_line()
    }

    /// Adds another picture below.
    pub(crate) fn append(&mut self, other: Self) -> &mut Self {
        self.spans.extend(other.spans);
        self
    }

    /// The same with lines wider than `width` broken at their spaces, and set in where they run on.
    #[must_use]
    pub fn wrapped(&self, width: usize) -> Self {
        let (mut page, mut column) = (Self::new(), 0);
        for (ink, word) in self.spans().flat_map(|(ink, text)| text.split_inclusive(' ').map(move |word| (ink, word))) {
            let length = Text::from(word.trim_end()).width();
            if column > RUN_ON.len() && column + length > width && length > 0 {
                page.end_line().push(Ink::Plain, RUN_ON);
                column = RUN_ON.len();
            }
            column = if word == "\n" { 0 } else { column + Text::from(word).width() };
            page.spans.push((ink, word.to_owned()));
        }
        page
    }

    /// As many whole paragraphs as fit in so many lines, and always the first.
    #[must_use]
    pub fn cropped(&self, lines: usize) -> Self {
        let ends: Vec<usize> = (0..self.spans.len()).filter(|at| self.spans[*at].1 == "\n").collect();
        let gaps = (1..ends.len()).filter(|line| ends[*line] == ends[line - 1] + 1);
        let cut = gaps.reduce(|best, gap| if gap <= lines { gap } else { best }).filter(|_| ends.len() > lines);
        Self { spans: self.spans[..cut.map_or(self.spans.len(), |line| ends[line])].to_vec() }
    }

    /// Each piece of text in turn, line ends included.
    pub fn spans(&self) -> impl Iterator<Item = (Ink, &str)> {
        self.spans.iter().map(|(ink, text)| (*ink, text.as_str()))
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans().try_for_each(|(_, text)| f.write_str(text))
    }
}

/// Text that stays on its line, and that both a terminal and XML can hold.
pub(crate) fn printable(text: &str) -> String {
    linstock_report::escape::clean(text).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(text: &str) -> Picture {
        let mut page = Picture::new();
        text.lines().for_each(|line| _ = page.line(Ink::Plain, line));
        page
    }

    #[test]
    fn long_lines_run_on_under_themselves() {
        let wrapped = picture("  Rupert charges the foot\nEnd").wrapped(16);
        assert_eq!(wrapped.to_string(), "  Rupert charges\n      the foot\nEnd\n");
    }

    #[test]
    fn a_board_is_cropped_between_its_paragraphs() {
        let cropped = |lines| picture("a\nb\n\nc\n\nd\ne").cropped(lines).to_string();
        assert_eq!([1, 4, 6, 7].map(cropped), ["a\nb\n", "a\nb\n\nc\n", "a\nb\n\nc\n", "a\nb\n\nc\n\nd\ne\n"]);
    }
}
