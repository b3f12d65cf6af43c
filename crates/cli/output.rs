//! Standard output and standard error. Colour goes only to a terminal, and never under `NO_COLOR`.

use std::io::{self, ErrorKind, Write};

use linstock_core::Diagnostic;
use linstock_report::{Text, json};

use crate::failure::{Failure, Outcome};
use crate::warnings;

/// The width to which text is wrapped with no terminal, and the most with one.
const WIDEST: usize = 110;

/// Prints text for people.
pub(crate) fn text(text: &Text) -> Outcome {
    let mut stdout = anstream::stdout().lock();
    if stdout.current_choice() == anstream::ColorChoice::Never {
        // Stripped all at once, it goes out in one write.
        return raw(&text.plain());
    }
    stdout.write_all(text.coloured().as_bytes()).and_then(|()| stdout.flush()).map_err(failed)
}

/// Prints one line of JSON, with the warnings so far.
pub(crate) fn json(value: &serde_json::Value) -> Outcome {
    raw(&warnings::onto(json::line(value)))
}

/// Prints what is already fit to print: JSON, CSV, SVG and the like.
pub(crate) fn raw(text: &str) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(failed)
}

/// Prints the start of a CSV.
pub(crate) fn csv(text: &str, rest_may_have_accents: bool) -> Outcome {
    raw(&marked(text, rest_may_have_accents))
}

/// Excel garbles accents unless a byte-order mark comes first, but some programs take the
/// mark for part of a heading. So it is there only if this text has an accent, or if the rest may have.
pub(crate) fn marked(text: &str, rest_may_have_accents: bool) -> String {
    [if rest_may_have_accents || !text.is_ascii() { "\u{feff}" } else { "" }, text].concat()
}

/// Says a line on standard error, out of the way of the result.
pub(crate) fn aside(line: impl Into<Text>) {
    raw_aside(&format!("{}\n", line.into().coloured()));
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub(crate) fn raw_aside(styled: &str) {
    let _ = anstream::stderr().write_all(styled.as_bytes());
}

/// The columns that text may take. Behind a pager, standard error still knows the terminal.
pub(crate) fn width() -> usize {
    terminal_size::terminal_size().map_or(WIDEST, |(width, _)| usize::from(width.0).min(WIDEST))
}

fn failed(error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Diagnostic::new(format!("cannot write the output: {error}")).into(),
    }
}
