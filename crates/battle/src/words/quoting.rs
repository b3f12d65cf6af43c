//! Splitting an order into words, and writing words so that they split the same way again.

use std::borrow::Cow;

use linstock_core::{Diagnostic, Result, Value, names, whole};

use super::{Word, Words};

/// The longest order, in characters.
const LONGEST: usize = 2000;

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
        Ok(Self::of(words))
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
}
