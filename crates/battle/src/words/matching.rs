//! Which names a typed text could mean, and how well it fits each.

use std::borrow::Cow;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, names};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that stand between the names in an order. They are never short for anything.
pub(super) const LINKS: [&str; 6] = ["at", "to", "on", "with", "in", "into"];
/// The fewest letters that are looked for inside a word.
const FEWEST_INSIDE: usize = 4;
/// The most names that a fault lists.
const MOST_LISTED: usize = 12;

/// How a text fits a name, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// The name, with or without its accents.
    Whole,
    /// Some of its words: `Ligne` for `2/57e Ligne`.
    Words,
    /// The name in plain letters and without its punctuation: `lodz` for `Łódź`.
    Spelt,
    /// Some of its words, where punctuation parts them too: `57e`, or `Soye` for `Soye's Battery`.
    Pieces,
    /// The beginnings of such words: `high` for `Highlanders`, and `57` for `57e`.
    Beginnings,
    /// The inside of one: `grenadiere` for `Leibgrenadiere`.
    Inside,
}

/// Phones and word processors curl an apostrophe, and keyboards do not.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    let is_curled = || one.contains('’') || other.contains('’');
    names::same(one, other) || (is_curled() && names::same(&one.replace('’', "'"), &other.replace('’', "'")))
}

/// A name as it is typed on a keyboard that has no accents.
pub(super) fn unaccented(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfd().filter(|letter| !is_combining_mark(*letter)).collect() }
}

/// The same in lower case, with the Latin letters that are more than a plain one and an accent spelt out too.
/// A crate that spells out every script would be an eighth of the page's download.
fn in_plain_letters(name: &str) -> String {
    const SPELT: [(&str, &str); 11] = [
        ("’‘", "'"),
        ("ß", "ss"),
        ("æ", "ae"),
        ("œ", "oe"),
        ("ø", "o"),
        ("ł", "l"),
        ("đð", "d"),
        ("þ", "th"),
        ("ı", "i"),
        ("ħ", "h"),
        ("ŋ", "ng"),
    ];
    let mut plain = String::new();
    for letter in name.nfkd().flat_map(char::to_lowercase).filter(|letter| !is_combining_mark(*letter)) {
        match SPELT.iter().find(|(letters, _)| !letter.is_ascii() && letters.contains(letter)) {
            Some((_, spelt)) => plain.push_str(spelt),
            None => plain.push(letter),
        }
    }
    plain
}

/// A name, or a text that is meant for one, in each form in which the two are compared.
#[derive(Debug)]
pub(super) struct Spelling<'a> {
    plain: Cow<'a, str>,
    /// Its runs of letters and digits. `King's` is `kings` in the first list, and `king` in the second.
    pieces: [Vec<String>; 2],
}

impl<'a> Spelling<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let spelt = in_plain_letters(text) + " ";
        let pieces = [spelt.replace('\'', ""), spelt.replace("'s ", " ")].map(|text| {
            let runs = text.split(|letter: char| !letter.is_alphanumeric());
            runs.filter(|run| !run.is_empty()).map(str::to_owned).collect()
        });
        Self { plain: unaccented(text), pieces }
    }

    /// How a typed text fits this name, if it does.
    pub(super) fn fit(&self, typed: &Spelling<'_>) -> Option<Fit> {
        let [words, typed_words] = [&self.plain, &typed.plain].map(|text| text.split(' ').collect::<Vec<_>>());
        let both = || self.pieces.iter().zip(&typed.pieces).filter(|(_, typed)| !typed.is_empty());
        // A number after other words may be a range, so there it is short for nothing.
        let may_be_range = matches!(typed_words[..], [_, .., last] if is_number(last));
        let is_begun = |run: &[String], typed: &[String]| {
            run.iter().zip(typed).all(|(it, start)| begins(it, start)) && (!may_be_range || run.last() == typed.last())
        };
        Some(match () {
            () if same_name(&self.plain, &typed.plain) => Fit::Whole,
            () if has_run(&words, &typed_words, |one, other| same_name(one, other)) => Fit::Words,
            () if typed.plain.contains('=') => return None,
            () if both().any(|(name, typed)| name == typed) => Fit::Spelt,
            () if both().any(|(name, typed)| has_run(name, typed, String::eq)) => Fit::Pieces,
            () if both().any(|(name, typed)| name.windows(typed.len()).any(|run| is_begun(run, typed))) => {
                Fit::Beginnings
            }
            () if both().any(|(name, typed)| has_inside(name, typed)) => Fit::Inside,
            () => return None,
        })
    }
}

fn has_run<T>(name: &[T], typed: &[T], is_like: impl Fn(&T, &T) -> bool) -> bool {
    name.windows(typed.len()).any(|run| run.iter().zip(typed).all(|(one, other)| is_like(one, other)))
}

/// `44` begins `44th`, and `4` does not.
fn begins(piece: &str, start: &str) -> bool {
    piece.strip_prefix(start).is_some_and(|rest| match () {
        () if rest.is_empty() => true,
        () if is_number(start) => !rest.starts_with(|letter: char| letter.is_ascii_digit()),
        () => !LINKS.contains(&start),
    })
}

fn has_inside(name: &[String], typed: &[String]) -> bool {
    let [typed] = typed else { return false };
    let is_telling = typed.chars().count() >= FEWEST_INSIDE && typed.chars().all(char::is_alphabetic);
    is_telling && !LINKS.contains(&typed.as_str()) && name.iter().any(|piece| piece.contains(typed))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The places of the names that a text fits best, and how well.
pub(super) fn best(typed: &str, known: &[Spelling<'_>]) -> Option<(Fit, Vec<usize>)> {
    let typed = Spelling::of(typed);
    let fits: Vec<Option<Fit>> = known.iter().map(|name| name.fit(&typed)).collect();
    let best = fits.iter().flatten().min().copied()?;
    Some((best, (0..known.len()).filter(|at| fits[*at] == Some(best)).collect()))
}

/// The places of all the names that a partial text could mean, the likeliest first. No text could mean any.
pub(crate) fn could_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
    let (start, typed) = (names::kebab(&in_plain_letters(typed)), Spelling::of(typed.trim()));
    let fit = |name: &str| {
        let is_begun = || names::kebab(&in_plain_letters(name)).starts_with(start.as_str()).then_some(Fit::Beginnings);
        Spelling::of(name).fit(&typed).or_else(is_begun)
    };
    let mut found: Vec<(Fit, usize)> = known.into_iter().zip(0..).filter_map(|(it, at)| Some((fit(it)?, at))).collect();
    found.order();
    found.into_iter().map(|(_, at)| at).collect()
}

/// The fault for a text that could mean several things.
pub(super) fn ambiguous<T: AsRef<str>>(what: &str, typed: &str, meanings: impl IntoIterator<Item = T>) -> Diagnostic {
    let meanings: Vec<T> = meanings.into_iter().collect();
    let listed: Vec<&str> = meanings.iter().take(MOST_LISTED).map(T::as_ref).collect();
    let others = meanings.len() - listed.len();
    let others = if others == 0 { String::new() } else { format!(", and {others} more") };
    Diagnostic::new(format!("more than one {what} fits `{}`", names::shorten(typed)))
        .hint(format!("choose from: {}{others}", listed.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_text_could_mean_each_name_that_it_begins_or_is_part_of() {
        let known = ["Lineage", "44th Foot", "1st Line", "Łódź"];
        let meant = |typed| could_mean(typed, known);
        assert_eq!(
            [meant("line"), meant("l"), meant("4"), meant("1st "), meant("x")],
            [vec![2, 0], vec![0, 2, 3], vec![1], vec![2], vec![]]
        );
        assert_eq!(meant("").len(), known.len());
    }
}
