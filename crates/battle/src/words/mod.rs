//! An order as people type it.

mod matching;
mod naming;
mod pairs;
mod quoting;
mod settings;

use linstock_core::{Diagnostic, Kind, Result, Value, names, whole};

pub(crate) use matching::{could_mean, same_name};
pub use quoting::quoted;
pub(crate) use quoting::{as_typed, check_length, spoken, without_reason};

/// The words of an order, read from left to right. Case is ignored, and space, `-` and `_` are alike.
///
/// ```
/// use linstock_battle::Words;
///
/// let units = ["1st Line", "Old Guard"];
/// let mut words = Words::split(r#"Fire "1st Line" at old guard range=2""#)?;
/// assert_eq!(words.one_of("order", ["move", "fire"])?, 1);
/// assert_eq!(words.one_of("unit", units)?, 0);
/// words.expect("at")?;
/// assert_eq!(words.one_of("unit", units)?, 1);
/// assert_eq!(words.rest(), ["range=2\""]);
/// # Ok::<(), linstock_core::Diagnostic>(())
/// ```
#[derive(Debug, Clone)]
pub struct Words {
    words: Vec<Word>,
    at: usize,
    /// Where a name's last word may have been mistyped, and what to say if that word means nothing else.
    slip: Option<(usize, Diagnostic)>,
}

#[derive(Debug, Clone)]
struct Word {
    text: String,
    in_quotes: bool,
}

impl Words {
    fn of(words: Vec<Word>) -> Self {
        Self { words, at: 0, slip: None }
    }

    /// The next word, left where it is.
    pub fn peek(&self) -> Option<&str> {
        self.words.get(self.at).map(|word| word.text.as_str())
    }

    /// Whether every word has been read.
    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// Reads the next word. `what` is a noun such as "square", for when there is none.
    pub fn word(&mut self, what: &str) -> Result<String> {
        let word = self.peek().ok_or_else(|| self.lacks(what))?.to_owned();
        self.at += 1;
        Ok(word)
    }

    /// Reads the next word as a number, a distance or any other kind of value.
    pub fn value(&mut self, what: &str, kind: &Kind) -> Result<Value> {
        let mut typed = self.word(what)?;
        // Only at the end of an order can `1 200` not be two numbers.
        if let [last] = &self.words[self.at..]
            && whole::goes_on(&typed, &last.text)
        {
            typed = format!("{typed} {}", self.word(what)?);
        }
        kind.parse(&typed).map_err(|fault| fault.about(what))
    }

    /// Reads `keyword` if it comes next, and says whether it did.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.find([keyword]).is_some()
    }

    /// Reads `keyword`, which must come next.
    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.take(keyword) {
            return Ok(());
        }
        Err(Diagnostic::new(match self.peek() {
            Some(word) => format!("expected `{keyword}`, but found `{}`", names::shorten(word)),
            None => format!("the order stops before `{keyword}`"),
        }))
    }

    /// Reads all the words that are left.
    pub fn rest(&mut self) -> Vec<String> {
        let rest = self.words[self.at..].iter().map(|word| word.text.clone()).collect();
        self.at = self.words.len();
        rest
    }

    /// Takes off the last words, as far back as they pass a test.
    pub(crate) fn split_off(&mut self, is_tail: impl Fn(&str) -> bool) -> Self {
        let length = self.words[self.at..].iter().rev().take_while(|word| is_tail(&word.text)).count();
        Self::of(self.words.split_off(self.words.len() - length))
    }

    /// Takes off the last word.
    pub(crate) fn split_off_last(&mut self) -> Self {
        Self::of(self.words.split_off(self.words.len().saturating_sub(1).max(self.at)))
    }

    /// Checks that no word is left over.
    pub fn finish(&mut self) -> Result<()> {
        self.slip_here().map_or(Ok(()), Err)?;
        match self.rest().join(" ") {
            rest if rest.is_empty() => Ok(()),
            rest => Err(Diagnostic::new(format!("words left over after the order: `{}`", names::shorten(&rest)))),
        }
    }

    fn slip_here(&self) -> Option<Diagnostic> {
        self.slip.as_ref().filter(|(at, _)| *at == self.at).map(|(_, slip)| slip.clone())
    }

    fn lacks(&self, what: &str) -> Diagnostic {
        Diagnostic::new(if self.words.is_empty() {
            format!("no {what} is given")
        } else {
            format!("the order stops before the {what}")
        })
    }
}
