//! How a command ends, and how its errors are shown.

use std::fmt;
use std::io::Write;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use linstock_core::{Diagnostic, Place};
use linstock_report::escape::{clean, clean_lines};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, Severity, SourceCode};

use crate::{output, warnings};

/// The exit status for anything that the user can fix.
const FIXABLE: u8 = 2;
/// A line longer than this is named but not quoted: it would fill the screen.
const LONGEST_QUOTED: usize = 400;

/// What a command, or a part of one, comes to.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Something that the user can fix.
    Fault(Diagnostic),
    /// Nobody is reading the output any more, which is no error.
    PipeClosed,
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

/// Shows any warnings and the error, if there is one, and gives the exit status.
pub(crate) fn status(outcome: Outcome) -> ExitCode {
    warnings::show();
    match outcome {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Fault(fault)) => {
            show(&fault);
            FIXABLE.into()
        }
    }
}

/// Shows help, the version, or a mistake in the options.
pub(crate) fn usage(mut error: clap::Error) -> ExitCode {
    let takes_inputs = error.get(ContextKind::Usage).is_some_and(|usage| usage.to_string().contains("NAME=VALUE"));
    if let Some(ContextValue::String(option)) = error.get(ContextKind::InvalidArg)
        && error.kind() == ErrorKind::UnknownArgument
        && takes_inputs
        && option.starts_with("--")
    {
        let tip = format!("an input has no dashes: write {}=VALUE", clean(option.trim_start_matches('-')));
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg)
        && linstock_core::whole::is_group(word)
    {
        let tip = format!("if it ends a number such as 1 {word}, leave out the thousands separator");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    // clap quotes what was typed as it is.
    let is_clean = std::env::args_os().all(|word| !word.to_string_lossy().contains(char::is_control));
    let _ = if is_clean || !error.use_stderr() {
        error.print()
    } else {
        write!(std::io::stderr(), "{}", clean_lines(&error.to_string()))
    };
    if error.use_stderr() { FIXABLE.into() } else { ExitCode::SUCCESS }
}

/// Writes an error and those found with it to standard error, each with its excerpt and hint.
pub(crate) fn show(fault: &Diagnostic) {
    render(fault, Severity::Error);
}

/// The same for a warning.
pub(crate) fn show_warning(warning: &Diagnostic) {
    render(&warning.clone().about("warning"), Severity::Warning);
}

fn render(fault: &Diagnostic, severity: Severity) {
    // An unbroken message is easier to search for, and a terminal wraps it anyway.
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode()).with_wrap_lines(false);
    let mut text = String::new();
    for fault in std::iter::once(fault).chain(fault.others()) {
        if handler.render_report(&mut text, &Shown::new(fault, severity)).is_err() {
            text.push_str(&clean_lines(&format!("{fault}\n")));
        }
    }
    output::raw_aside(&text);
}

/// A diagnostic as miette draws it, with nothing in it that could drive the terminal.
#[derive(Debug)]
struct Shown {
    severity: Severity,
    message: String,
    hint: Option<String>,
    excerpt: Option<(NamedSource<String>, LabeledSpan)>,
}

impl Shown {
    fn new(fault: &Diagnostic, severity: Severity) -> Self {
        let excerpt = fault.place().and_then(excerpt);
        let message = match fault.place() {
            Some(place) if excerpt.is_none() => format!("{}:{}: {}", place.source.name(), place.line, fault.message()),
            _ => fault.message().to_owned(),
        };
        Self { severity, message: clean_lines(&message), hint: fault.remedy().map(clean_lines), excerpt }
    }
}

/// The text, and the word at the place.
fn excerpt(place: &Place) -> Option<(NamedSource<String>, LabeledSpan)> {
    let text = clean_lines(place.source.text());
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let at = place.line.checked_sub(1)?;
    let line = lines.get(at)?.trim_end();
    if lines[at.saturating_sub(1)..lines.len().min(at + 2)].iter().any(|line| line.len() > LONGEST_QUOTED) {
        return None;
    }
    let column = line.char_indices().nth(place.column.saturating_sub(1)).map_or(line.len(), |(column, _)| column);
    let in_word = |letter: char| letter.is_alphanumeric() || "_-\"".contains(letter);
    let word = line[column..].find(|letter| !in_word(letter)).unwrap_or(line.len() - column);
    let length = word.max(line[column..].chars().next().map_or(0, char::len_utf8));
    let start = lines[..at].iter().map(|line| line.len()).sum::<usize>() + column;
    let span = LabeledSpan::new_primary_with_span(None, (start, length));
    Some((NamedSource::new(clean(place.source.name()), text), span))
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Shown {}

impl miette::Diagnostic for Shown {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.hint.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt.as_ref()?.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.excerpt.as_ref()?.1.clone())))
    }
}
