//! Asking for a line: with editing and history at a terminal, and plainly from a pipe.

use std::cell::RefCell;
use std::io::{BufRead, IsTerminal, Read, stderr, stdin, stdout};

use linstock_battle::Vocabulary;
use linstock_core::{Diagnostic, Result};
use linstock_report::Text;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::{output, warnings};

/// Room for the largest handful, and a stop to a line that never ends.
const LONGEST_ANSWER: u64 = 1 << 18;

thread_local! {
    /// One editor serves every prompt, so that lines typed ahead are kept for the next.
    static EDITOR: RefCell<Option<LineEditor>> = RefCell::new(editor());
}

type LineEditor = Editor<Completion, DefaultHistory>;

/// What the Tab key knows.
struct Completion(Vocabulary);

impl rustyline::completion::Completer for Completion {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.complete(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

fn editor() -> Option<LineEditor> {
    // Pasted lines are then answers one by one, as they are from a pipe.
    let config = Config::builder().bracketed_paste(false).completion_type(CompletionType::List).build();
    let at_a_terminal = stdin().is_terminal() && stdout().is_terminal() && stderr().is_terminal();
    at_a_terminal.then(|| Editor::with_config(config).ok())?
}

/// Asks for a line: `None` once the input has ended.
pub(crate) fn ask(prompt: &Text) -> Result<Option<String>> {
    ask_for_order(prompt, Vocabulary::default)
}

/// The same, where Tab finishes these words.
pub(crate) fn ask_for_order(prompt: &Text, words: impl FnOnce() -> Vocabulary) -> Result<Option<String>> {
    warnings::show();
    EDITOR.with_borrow_mut(|editor| {
        let Some(editor) = editor else { return ask_plainly(prompt) };
        editor.set_helper(Some(Completion(words())));
        let is_plain = anstream::stdout().current_choice() == anstream::ColorChoice::Never;
        let plain = prompt.plain();
        match editor.readline(&(plain.as_str(), if is_plain { plain.as_str() } else { prompt.coloured() })) {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(Diagnostic::new(format!("cannot read the answer: {error}"))),
        }
    })
}

/// Lets the Up arrow bring a line back.
pub(crate) fn remember(line: &str) {
    EDITOR.with_borrow_mut(|editor| drop(editor.as_mut().map(|editor| editor.add_history_entry(line))));
}

/// Prompts on standard error and reads a line from standard input: `None` once that has ended.
fn ask_plainly(prompt: &Text) -> Result<Option<String>> {
    output::raw_aside(prompt.coloured());
    let mut bytes = Vec::new();
    let read = stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut bytes);
    let length = read.map_err(|error| Diagnostic::new(format!("cannot read the answer: {error}")))?;
    let answer = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    // Only a terminal shows the answer and ends the prompt's line by itself.
    if length == 0 || !stdin().is_terminal() {
        output::aside(linstock_core::names::shorten(&answer));
    }
    if length as u64 == LONGEST_ANSWER {
        return Err(Diagnostic::new(format!("an answer is at most {LONGEST_ANSWER} bytes long")));
    }
    Ok((length > 0).then_some(answer))
}
