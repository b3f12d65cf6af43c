//! An order as people type it.

use std::borrow::Cow;

use linstock_core::{Diagnostic, FieldSpec, Kind, Result, Value, names, whole};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The longest order, in characters.
const LONGEST: usize = 2000;
/// Words that stand between the names in an order.
const LINKS: [&str; 6] = ["at", "to", "on", "with", "in", "into"];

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
}

#[derive(Debug, Clone)]
struct Word {
    text: String,
    in_quotes: bool,
}

/// A name as an order gives it: in quotes, unless it is one plain word.
pub fn quoted(name: &str) -> Cow<'_, str> {
    let plain = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    if plain && !names::same(name, "because") { name.into() } else { format!("\"{name}\"").into() }
}

/// A word such as `grade=old guard` as an order gives it.
pub(crate) fn as_typed(word: &str) -> String {
    match word.split_once('=') {
        Some((name, value)) if value.contains(' ') => format!("{}=\"{value}\"", names::snake(name)),
        Some((name, value)) => format!("{}={value}", names::snake(name)),
        None => names::snake(word).into(),
    }
}

/// A value as players say it.
pub(crate) fn spoken(value: &Value) -> String {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        other => other.to_string(),
    }
}

/// Phones and word processors curl an apostrophe, and keyboards do not.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    names::same(one, other) || names::same(&one.replace('’', "'"), &other.replace('’', "'"))
}

/// A name as it is typed on a keyboard that has no accents.
fn unaccented(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfd().filter(|letter| !is_combining_mark(*letter)).collect() }
}

/// Whether a phrase is some of the words of a name, in a row.
fn is_part_of(name: &str, phrase: &str) -> bool {
    let (name, phrase) = (unaccented(name), unaccented(phrase));
    let (name, phrase): (Vec<&str>, Vec<&str>) = (name.split(' ').collect(), phrase.split(' ').collect());
    name.windows(phrase.len()).any(|part| part.iter().zip(&phrase).all(|(one, other)| same_name(one, other)))
}

/// The word at the start of `text`, and what follows it. A quote opens only at the start of a word
/// or after `=`, so that `2"` is a distance and `King's` a name.
fn first_word(text: &str) -> Result<(Word, &str)> {
    let bare = text.find(char::is_whitespace).unwrap_or(text.len());
    let opens = |at: usize| text[at..].chars().next().filter(|letter| "\"“„'‘".contains(*letter)).map(|it| (at, it));
    let Some((at, quote)) = opens(0).or_else(|| opens(text[..bare].find('=')? + 1)) else {
        return Ok((Word { text: text[..bare].to_owned(), in_quotes: false }, &text[bare..]));
    };
    let inside = &text[at + quote.len_utf8()..];
    let single = "'‘".contains(quote);
    let closes = |(end, letter): &(usize, char)| match single {
        true => {
            "'’".contains(*letter) && inside[end + letter.len_utf8()..].chars().next().is_none_or(char::is_whitespace)
        }
        false => "\"”“".contains(*letter),
    };
    let (end, closer) = inside.char_indices().find(closes).ok_or_else(|| {
        Diagnostic::new(format!("the quote in `{}` is never closed", names::shorten(text)))
            .hint("put a quote at each end of the name")
    })?;
    let word = Word { text: format!("{}{}", &text[..at], &inside[..end]), in_quotes: true };
    Ok((word, &inside[end + closer.len_utf8()..]))
}

pub(crate) fn check_length(order: &str) -> Result<()> {
    match order.chars().nth(LONGEST) {
        Some(_) => Err(Diagnostic::new(format!("an order may be at most {LONGEST} characters long"))),
        None => Ok(()),
    }
}

/// An override without its `because …`, which is free text.
pub(crate) fn without_reason(ruling: &str) -> Result<&str> {
    let mut rest = ruling.trim_start();
    while !rest.is_empty() {
        match first_word(rest)? {
            (word, _) if !word.in_quotes && names::same(&word.text, "because") => break,
            (_, after) => rest = after.trim_start(),
        }
    }
    Ok(&ruling[..ruling.len() - rest.len()])
}

impl Words {
    /// Splits an order at its spaces. Words in quotes stay together, and so does `men=1 200`.
    pub fn split(order: &str) -> Result<Self> {
        check_length(order)?;
        let (mut words, mut rest) = (Vec::new(), order.trim_start_matches('\u{feff}').trim());
        while !rest.is_empty() {
            let (word, after) = first_word(rest)?;
            match words.last_mut() {
                Some(Word { text, in_quotes: false })
                    if text.split_once('=').is_some_and(|(_, number)| whole::goes_on(number, &word.text)) =>
                {
                    text.extend([" ", &word.text]);
                }
                _ => words.push(word),
            }
            rest = after.trim_start();
        }
        Ok(Self { words, at: 0 })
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

    /// Reads one of the `known` names if one comes next, and gives its place among them.
    /// A name of several words needs no quotes: the longest that fits is taken.
    pub fn find<'a>(&mut self, known: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let known: Vec<&str> = known.into_iter().collect();
        let (length, found) = self.phrases().enumerate().fold(None, |longest, (more, phrase)| {
            let loosely = || known.iter().position(|name| same_name(&unaccented(name), &unaccented(&phrase)));
            let found = known.iter().position(|name| same_name(name, &phrase)).or_else(loosely);
            found.map(|found| (more + 1, found)).or(longest)
        })?;
        self.at += length;
        Some(found)
    }

    /// Reads one of the `known` names, as [`Words::find`] does, or fails and suggests the nearest.
    /// It passes over `the`, and takes words that only one name has in it for that name.
    /// `what` is a noun such as "unit", "order" or "stance".
    pub fn one_of<'a>(&mut self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Result<usize> {
        let known: Vec<&str> = known.into_iter().collect();
        let find = |words: &mut Self| words.find(known.iter().copied());
        if let Some(found) = find(self).or_else(|| self.take("the").then(|| find(self))?) {
            return Ok(found);
        }
        let ends_in_link = |phrase: &String| {
            phrase.rsplit_once(' ').is_some_and(|(_, last)| LINKS.iter().any(|link| names::same(link, last)))
        };
        let spans = |phrase: &String| {
            let nearest = names::nearest(phrase, known.iter().copied());
            !phrase.contains('=') && nearest.is_some_and(|name| name.split(' ').count() >= phrase.split(' ').count())
        };
        let near =
            self.phrases().take_while(|phrase| !ends_in_link(phrase)).enumerate().filter(|(_, it)| spans(it)).last();
        let Some((more, typed)) = near.or_else(|| Some((0, self.peek()?.to_owned()))) else {
            return Err(self.lacks(what).hint(names::unknown(what, "", known).remedy().unwrap_or_default()));
        };
        // A number alone may be a unit's number on the board.
        let is_meant = |at: &usize| typed.parse::<u32>().is_err() && is_part_of(known[*at], &typed);
        let [found] = (0..known.len()).filter(is_meant).collect::<Vec<_>>()[..] else {
            return Err(names::unknown(what, &typed, known));
        };
        self.at += more + 1;
        Ok(found)
    }

    /// Reads all the words that are left.
    pub fn rest(&mut self) -> Vec<String> {
        let rest = self.words[self.at..].iter().map(|word| word.text.clone()).collect();
        self.at = self.words.len();
        rest
    }

    /// Reads the rest as `NAME=VALUE` words, though it may say `range 2` or `at range 2`.
    pub(crate) fn pairs(&mut self, fields: &[&FieldSpec]) -> Vec<String> {
        let takes_value = |word: &str| fields.iter().any(|it| it.kind != Kind::Flag && names::same(&it.name, word));
        let (mut rest, mut pairs) = (self.rest().into_iter().peekable(), Vec::new());
        while let Some(word) = rest.next() {
            if names::same(&word, "at")
                && rest.peek().is_some_and(|next| next.split('=').next().is_some_and(takes_value))
            {
                continue;
            }
            let value = rest.next_if(|next| takes_value(&word) && !next.contains('='));
            pairs.push(value.map_or_else(|| word.clone(), |value| format!("{word}={value}")));
        }
        pairs
    }

    /// Takes off the last words, as far back as they pass a test.
    pub(crate) fn split_off(&mut self, is_tail: impl Fn(&str) -> bool) -> Self {
        let length = self.words[self.at..].iter().rev().take_while(|word| is_tail(&word.text)).count();
        Self { words: self.words.split_off(self.words.len() - length), at: 0 }
    }

    /// Checks that no word is left over.
    pub fn finish(&mut self) -> Result<()> {
        match self.rest().join(" ") {
            rest if rest.is_empty() => Ok(()),
            rest => Err(Diagnostic::new(format!("words left over after the order: `{}`", names::shorten(&rest)))),
        }
    }

    fn lacks(&self, what: &str) -> Diagnostic {
        Diagnostic::new(if self.words.is_empty() {
            format!("no {what} is given")
        } else {
            format!("the order stops before the {what}")
        })
    }

    /// The next word, the next two, and so on. A word in quotes stands alone.
    fn phrases(&self) -> impl Iterator<Item = String> {
        const MOST_WORDS: usize = 12;
        let left = &self.words[self.at..];
        let bare = left.iter().take(MOST_WORDS).take_while(|word| !word.in_quotes).count();
        let phrase = |length: usize| left[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        (1..=bare.max(1).min(left.len())).map(phrase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(order: &str) -> Vec<String> {
        Words::split(order).unwrap().rest()
    }

    #[test]
    fn quotes_of_every_sort_keep_a_name_together() {
        for order in [r#"at "King's Own" 2""#, "at 'King's Own' 2\"", "at “King's Own”  2\" "] {
            assert_eq!(split(order), ["at", "King's Own", "2\""]);
        }
        assert_eq!(split(r#"grade="Old Guard" range=2""#), ["grade=Old Guard", "range=2\""]);
        assert!(Words::split("fire \"1st").unwrap_err().message().contains("never closed"));
    }

    #[test]
    fn the_longest_name_is_taken_unless_quotes_say_otherwise() {
        let known = ["Guard", "Guard Left", "King’s Own"];
        let find = |order| Words::split(order).unwrap().find(known);
        assert_eq!([find("guard left"), find("\"guard\" left"), find("king's own")], [Some(1), Some(0), Some(2)]);
    }

    #[test]
    fn a_name_may_be_typed_without_accents_after_the_or_in_part() {
        let known = ["Götz", "Gotz", "Trčka", "1st Line", "2nd Line", "1st Foot Guards", "Battery 2"];
        let read = |order| {
            let mut words = Words::split(order).unwrap();
            words.one_of("unit", known).map(|found| format!("{} / {}", known[found], words.rest().join(" ")))
        };
        for (order, meant) in [
            ("götz", "Götz / "),
            ("gotz", "Gotz / "),
            ("trcka to c4", "Trčka / to c4"),
            ("the 1st line", "1st Line / "),
            ("2nd at Götz", "2nd Line / at Götz"),
            ("the foot guards range=2", "1st Foot Guards / range=2"),
        ] {
            assert_eq!(read(order).unwrap(), meant);
        }
        for (order, blamed) in [("1st at Götz", "`1st`"), ("line", "`line`"), ("2", "`2`"), ("2nd Lime", "`2nd Lime`")]
        {
            assert!(read(order).unwrap_err().message().ends_with(blamed), "{order}");
        }
    }

    #[test]
    fn a_slip_in_a_name_suggests_the_nearest() {
        let fault = Words::split("old gaurd at Line").unwrap().one_of("unit", ["Line", "Old Guard"]).unwrap_err();
        assert!(fault.to_string().starts_with("unknown unit `old gaurd` (did you mean `Old Guard`?"), "{fault}");
    }
}
