//! Text for a terminal.

use std::fmt::Display;

use anstyle::Style;
use linstock_core::Name;

use crate::escape::clean;

/// Styled text in which the only control codes are our own styles and line ends.
/// Every string that goes in is cleaned, so a user's words cannot drive the terminal.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text(String);

impl Text {
    /// No text yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Words in a style.
    pub fn styled(style: Style, words: impl Display) -> Self {
        match words.to_string() {
            words if words.is_empty() => Self::new(),
            words => Self(format!("{style}{}{style:#}", clean(&words))),
        }
    }

    /// Several pieces with `between` between them.
    pub fn join<T: Into<Self>>(pieces: impl IntoIterator<Item = T>, between: &str) -> Self {
        Self(pieces.into_iter().map(|piece| piece.into().0).collect::<Vec<_>>().join(&clean(between)))
    }

    /// This text and then more.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    /// Adds more, with no line end.
    pub fn push(&mut self, more: impl Into<Self>) {
        self.0.push_str(&more.into().0);
    }

    /// Adds more, and ends the line.
    pub fn line(&mut self, line: impl Into<Self>) {
        self.push(line);
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
    }

    /// Leaves one empty line, unless at the top.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Adds some lines under a heading, unless there are none.
    pub fn section(&mut self, heading: &str, lines: Self) {
        if !lines.is_empty() {
            self.gap();
            self.line(Self::styled(crate::style::STRONG, heading));
            self.push(lines);
        }
    }

    /// Adds words as lines no wider than `width`, each set in by `indent`.
    pub fn paragraph(&mut self, words: impl Into<Self>, indent: usize, width: usize) {
        for line in words.into().wrapped(width.saturating_sub(indent)).into_iter().filter(|line| !line.is_empty()) {
            self.line(Self::spaces(indent).and(line));
        }
    }

    /// Whether there is nothing in it.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The columns that one line of it takes up.
    pub fn width(&self) -> usize {
        textwrap::core::display_width(&self.0)
    }

    /// The text with ANSI codes for its styles.
    pub fn coloured(&self) -> &str {
        &self.0
    }

    /// The text without its styles.
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }

    pub(crate) fn spaces(count: usize) -> Self {
        Self(" ".repeat(count))
    }

    /// Names are never split, even at their hyphens, so that they can be copied.
    pub(crate) fn wrapped(&self, width: usize) -> Vec<Self> {
        const NARROWEST: usize = 24;
        let options = textwrap::Options::new(width.max(NARROWEST))
            .break_words(false)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&self.0, options).into_iter().map(|line| Self(line.into_owned())).collect()
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self(clean(words).into_owned())
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.as_str().into()
    }
}

impl From<&Name> for Text {
    fn from(name: &Name) -> Self {
        name.as_str().into()
    }
}
