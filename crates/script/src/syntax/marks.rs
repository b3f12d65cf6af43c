//! Marks put into a script's text, since Rhai lets no one change a compiled function.
//!
//! A mark is our keyword and a number. It goes before an expression, which we then run ourselves.

use rhai::Position;

/// No script is likely to want this word for itself.
pub(crate) const KEYWORD: &str = "__linstock";

/// Text put into a script, with the place that each piece goes before, in order.
#[derive(Debug, Default)]
pub(crate) struct Marks(Vec<(Position, String)>);

impl Marks {
    /// Marks the expression that begins at a place.
    pub(crate) fn expression(&mut self, number: usize, start: Position) {
        self.put(start, format!(" {KEYWORD} {number} "));
    }

    /// Marks a loop, given its last brace. Our own keep it a statement: a `[` or `-` on the next line is no part of it.
    pub(crate) fn statement(&mut self, number: usize, start: Position, last: Position) {
        self.put(start, format!("{{{KEYWORD} {number} "));
        // It closes before any mark at the same place opens.
        let after = Self::past(last, 1);
        self.0.insert(self.0.partition_point(|(at, _)| *at < after), (after, "}".into()));
    }

    /// The place so many letters further on.
    pub(crate) fn past(mut at: Position, letters: usize) -> Position {
        if let Some((line, column)) = at.line().zip(at.position()) {
            at = Position::new(line as u16, u16::try_from(column + letters).unwrap_or(u16::MAX));
        }
        at
    }

    fn put(&mut self, place: Position, text: String) {
        self.0.insert(self.0.partition_point(|(at, _)| *at <= place), (place, text));
    }

    /// The text with the marks in it, if Rhai can still tell its places apart.
    pub(crate) fn put_in(&self, text: &str) -> Option<String> {
        let (mut marked, mut marks, mut at) = (String::new(), self.0.iter().peekable(), (1, 1));
        for letter in text.chars().chain(['\n']) {
            let is_here = |(place, _): &&(Position, String)| place.line().zip(place.position()) == Some(at);
            marked.extend(std::iter::from_fn(|| marks.next_if(is_here)).map(|it| it.1.as_str()));
            marked.push(letter);
            at = if letter == '\n' { (at.0 + 1, 1) } else { (at.0, at.1 + 1) };
        }
        let most = usize::from(u16::MAX);
        (marks.peek().is_none() && at.0 < most && marked.lines().all(|line| line.len() < most)).then_some(marked)
    }

    /// The column and the length of each piece on the line of a place.
    fn beside(&self, position: Position) -> impl Iterator<Item = (usize, usize)> {
        let from_its_line = &self.0[self.0.partition_point(|(at, _)| at.line() < position.line())..];
        let on_its_line = from_its_line.iter().take_while(move |(at, _)| at.line() == position.line());
        on_its_line.filter_map(|(at, text)| Some((at.position()?, text.len())))
    }

    /// Where a place in the marked text is in the text as it was written.
    pub(crate) fn unmarked(&self, position: Position) -> Position {
        let Some((line, mut column)) = position.line().zip(position.position()) else { return position };
        for (start, length) in self.beside(position) {
            column -= column.saturating_sub(start).min(length);
        }
        Position::new(line as u16, column as u16)
    }

    /// The other way round.
    pub(crate) fn marked(&self, position: Position) -> Position {
        let before = self.beside(position).take_while(|(start, _)| Some(*start) <= position.position());
        Self::past(position, before.map(|(_, length)| length).sum())
    }
}
