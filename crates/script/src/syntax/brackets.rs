//! The brackets in a script's text, and which of them has no partner.

use linstock_core::{Diagnostic, Source};
use rhai::Position;

/// A bracket outside comments and texts.
#[derive(Debug, Clone, Copy)]
struct Bracket {
    letter: char,
    line: usize,
    column: usize,
    /// How far its line is indented.
    indent: usize,
    /// The open bracket that it is inside or, if it closes, the one that it would close.
    within: Option<usize>,
    closed_by: Option<usize>,
}

/// Every bracket of a text in order, up to the first that closes the wrong sort.
#[derive(Debug)]
pub(crate) struct Brackets(Vec<Bracket>);

fn partner(letter: char) -> char {
    let pairs = [('(', ')'), ('[', ']'), ('{', '}')];
    let other = |(open, close)| [(open, close), (close, open)].into_iter().find(|(one, _)| *one == letter);
    pairs.into_iter().find_map(other).map_or(letter, |(_, other)| other)
}

impl Bracket {
    fn opens(self) -> bool {
        "([{".contains(self.letter)
    }

    fn position(self) -> Position {
        let short = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        Position::new(short(self.line), short(self.column))
    }

    fn begins_its_line(self) -> bool {
        self.column == self.indent + 1
    }
}

/// The length in bytes of the comment or text that this begins with, if any. A text in backticks stops at `${`.
fn passed_over(rest: &str, in_backticks: bool) -> Option<usize> {
    let until = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let hashes = rest.bytes().take(256).take_while(|byte| *byte == b'#').count();
    Some(match rest.as_bytes() {
        _ if in_backticks || rest.starts_with('`') => {
            let from = usize::from(!in_backticks);
            let end = until(from, "`");
            rest[from..end].find("${").map_or(end, |at| from + at + 1)
        }
        [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
        [b'/', b'*', ..] => {
            let (mut at, mut depth) = (2, 1);
            while depth > 0 && at < rest.len() {
                let change =
                    [(b"/*", 1), (b"*/", -1)].into_iter().find(|(it, _)| rest.as_bytes()[at..].starts_with(*it));
                (at, depth) = change.map_or((at + 1, depth), |(_, change)| (at + 2, depth + change));
            }
            at
        }
        [quote @ (b'"' | b'\''), text @ ..] => {
            let mut escaped = false;
            let ends = |byte: &u8| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = *byte == b'\\';
                    byte == quote
                }
            };
            text.iter().position(ends).map_or(rest.len(), |at| at + 2)
        }
        _ if hashes > 0 && rest[hashes..].starts_with('"') => until(hashes + 1, &format!("\"{}", &rest[..hashes])),
        _ => return None,
    })
}

impl Brackets {
    pub(crate) fn of(text: &str) -> Self {
        let mut all: Vec<Bracket> = Vec::new();
        // Each open bracket, and whether it is the `${` of a text in backticks.
        let mut open: Vec<(usize, bool)> = Vec::new();
        let (mut line, mut column, mut indent, mut skip_to, mut in_backticks) = (1, 0, 0, 0, false);
        for (at, letter) in text.char_indices() {
            column += 1;
            indent += usize::from(column == indent + 1 && letter.is_whitespace());
            if at >= skip_to {
                if let Some(length) = passed_over(&text[at..], std::mem::take(&mut in_backticks)) {
                    skip_to = at + length;
                } else if "([{}])".contains(letter) {
                    let within = open.last().map(|(at, _)| *at);
                    all.push(Bracket { letter, line, column, indent, within, closed_by: None });
                    if all[all.len() - 1].opens() {
                        open.push((all.len() - 1, at == skip_to && text[..at].ends_with('$')));
                    } else if let Some((opener, resumes)) =
                        open.pop().filter(|(it, _)| all[*it].letter == partner(letter))
                    {
                        (all[opener].closed_by, in_backticks) = (Some(all.len() - 1), resumes);
                    } else {
                        break;
                    }
                }
            }
            if letter == '\n' {
                (line, column, indent) = (line + 1, 0, 0);
            }
        }
        Self(all)
    }

    /// The open brackets that a place is inside, innermost first.
    fn around(&self, place: Position) -> impl Iterator<Item = Bracket> {
        let before = self.0.partition_point(|bracket| bracket.position() < place).checked_sub(1);
        let innermost =
            before.and_then(|at| if self.0[at].opens() { Some(at) } else { self.0[self.0[at].within?].within });
        std::iter::successors(innermost, |at| self.0[*at].within).map(|at| self.0[at])
    }

    /// The nearest bracket of this sort that a place is inside.
    pub(crate) fn opener(&self, place: Position, letter: char) -> Option<Position> {
        self.around(place).find(|bracket| bracket.letter == letter).map(Bracket::position)
    }

    /// The first bracket after a place.
    pub(crate) fn after(&self, place: Position) -> Option<Position> {
        self.0.get(self.0.partition_point(|bracket| bracket.position() <= place)).map(|it| it.position())
    }

    /// The partner of the open bracket at a place.
    pub(crate) fn closer(&self, place: Position) -> Option<Position> {
        let opener = self.0[self.0.binary_search_by_key(&place, |bracket| bracket.position()).ok()?];
        Some(self.0[opener.closed_by?].position())
    }

    /// Each pair whose closing bracket begins a line, in the order of those. Indentation shows if they belong together.
    fn laid_out(&self) -> impl Iterator<Item = (Bracket, Bracket)> {
        let closers = self.0.iter().enumerate().filter(|(_, it)| !it.opens() && it.begins_its_line());
        closers.filter_map(|(at, closer)| {
            Some((self.0[closer.within?], *closer)).filter(|(it, _)| it.closed_by == Some(at))
        })
    }
}

/// The error for a bracket with no partner, if the text has one.
pub(crate) fn unpaired(source: &Source) -> Option<Diagnostic> {
    let brackets = Brackets::of(source.text());
    let (all, last) = (&brackets.0, *brackets.0.last()?);
    let fault = |at: Bracket, message: String, hint: String| {
        Some(Diagnostic::new(message).hint(hint).at(source.at(at.line, at.column)))
    };
    let still_open = || all.iter().rev().filter(|it| it.opens() && it.closed_by.is_none());
    let is_wrong = !last.opens() && last.within.is_none_or(|opener| all[opener].closed_by.is_none());
    if is_wrong && still_open().all(|opener| opener.letter != partner(last.letter)) {
        // One too many makes the next that begins a line close something further out.
        let early =
            brackets.laid_out().find(|(opener, closer)| closer.indent > opener.indent && closer.letter == last.letter);
        let Bracket { letter, line, .. } = early.map_or(last, |(_, closer)| closer);
        let hint = match still_open().next().filter(|opener| early.is_none() && opener.line == line) {
            Some(opener) => format!("the `{}` before it is closed by `{}`", opener.letter, partner(opener.letter)),
            None => format!("take it out, or add the `{}` that it closes", partner(letter)),
        };
        return fault(early.map_or(last, |it| it.1), format!("the `{letter}` on line {line} closes nothing"), hint);
    }
    // A bracket left open takes the partner of the one around it, which is indented less.
    let outer = *still_open().next()?;
    let is_inside = |opener: &Bracket| opener.letter == outer.letter && opener.position() > outer.position();
    let robbed = brackets.laid_out().find(|(opener, closer)| is_inside(opener) && closer.indent < opener.indent);
    let opener @ Bracket { letter, line, .. } = robbed.map_or(outer, |(opener, _)| opener);
    fault(opener, format!("the `{letter}` on line {line} is never closed"), format!("add its `{}`", partner(letter)))
}
