//! Boards in text, with colours that a terminal may show or leave out.

use std::fmt::{self, Display};

use crate::Side;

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
    pub fn append(&mut self, other: Self) -> &mut Self {
        self.spans.extend(other.spans);
        self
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
