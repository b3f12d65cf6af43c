//! Where YAML reads a comma, a colon or a `#` otherwise than the writer meant it.

use std::ops::Range;

use super::{MOST_FAULTS, Node, Shape};
use crate::{Diagnostic, Place, names, whole};

pub(super) const COLON: &str = "if the colon is part of a name, put the whole name in quotes, like \"Reserve: Guards\"";
const HASH: &str = "if the `#` is part of a name, put the whole name in quotes, like \"Battery #2\"";

/// The parser's complaint, with the likeliest slip behind it.
pub(super) fn explain(fault: Diagnostic, text: &str, place: &Place) -> Diagnostic {
    let line = text.lines().nth(place.line - 1).unwrap_or_default();
    let column = line.char_indices().nth(place.column - 1).map_or(line.len(), |(at, _)| at);
    let (before, after) = line.split_at(column);
    // What the comment swallowed is missed only on a later line.
    let mut earlier = text.lines().take(place.line).skip(place.line.saturating_sub(3));
    let is_cut = |line: &str| {
        let comment = line.trim_start().find(" #").map(|at| &line.trim_start()[at..]);
        comment.and_then(lost_words).is_some_and(|lost| lost.contains([':', '}', ']']))
    };
    match () {
        () if line.trim_start_matches(' ').starts_with('\t') => fault.hint("indent with spaces, not tabs"),
        () if line.starts_with("```") => fault.hint("delete the lines of ``` that came with the copied text"),
        () if after.starts_with(':') && before.contains(": ") => fault.about("this is not valid YAML").hint(COLON),
        () if earlier.any(is_cut) => fault.about("this is not valid YAML").hint(HASH),
        () => fault.about("this is not valid YAML"),
    }
}

/// The comment that `rest` begins with, if it looks more like the end of a name: `#2`, `#B`, `#IV` or `# 2`.
fn lost_words(rest: &str) -> Option<&str> {
    let lost = rest.strip_prefix(' ')?.trim_start_matches(' ').lines().next()?.trim_end();
    let comment = lost.strip_prefix('#')?;
    let (word, after) = comment.split_at(comment.find([' ', ',', ':', '}', ']']).unwrap_or(comment.len()));
    let is_mark = match word.as_bytes() {
        [] => {
            let number = comment.split(", ").next()?.split([':', '}']).next()?.trim();
            number.len() <= 2 && number.parse::<u8>().is_ok()
        }
        [first, ..] if first.is_ascii_digit() => true,
        // `#A good unit` and `#I made this up` are sentences.
        _ if after.starts_with(' ') => false,
        [letter] => letter.is_ascii_uppercase(),
        letters => letters.iter().all(|letter| b"IVX".contains(letter)),
    };
    is_mark.then_some(lost)
}

pub(super) fn warn_if_cut(node: &Node) {
    if let Some(span) = &node.span
        && let Some(lost) = lost_words(&node.file.text[span.end..])
    {
        let [kept, lost] = [&node.file.text[span.clone()], lost].map(names::shorten);
        warn(node, span.start, Diagnostic::new(format!("`{lost}` is a comment, so this is only `{kept}`")).hint(HASH));
    }
}

fn warn(node: &Node, at: usize, warning: Diagnostic) {
    let (source, before) = (&node.file.source, &node.file.text[..at]);
    if source.warnings().len() < MOST_FAULTS {
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        source.at(before.matches('\n').count() + 1, column).warn(warning);
    }
}

/// Whether a key is really the `200` of `{men: 1,200}`: digits hard on a comma after a digit, with no colon to follow.
pub(super) fn is_end_of_number(text: &str, key: Range<usize>) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    text[..key.start].strip_suffix(',').is_some_and(|before| before.ends_with(is_digit))
        && text[key.start..].starts_with(is_digit)
        && !text[key.end..].trim_start().starts_with(':')
}

/// Joins the numbers that a comma has split in braces, and warns of what cannot be mended.
pub(super) fn mend(node: &mut Node) {
    match &mut node.shape {
        Shape::Map(entries) => {
            entries.dedup_by(|(key, _), (_, value)| join(value, key));
            entries.iter().filter(|(_, value)| value.is_empty()).for_each(|(key, _)| warn_if_all_lost(key));
        }
        Shape::List(items) => warn_if_split(items),
        _ => {}
    }
    node.each_child(mend);
}

fn join(value: &mut Node, next_key: &Node) -> bool {
    match (&mut value.shape, &mut value.span, &next_key.span) {
        (Shape::Text { text, figures }, Some(span), Some(next))
            if span.end + 1 == next.start && is_end_of_number(&value.file.text, next.clone()) =>
        {
            text.push_str(&value.file.text[span.end..next.end]);
            (span.end, *figures) = (next.end, None);
            true
        }
        _ => false,
    }
}

/// `title: #1 Redoubt` has no value at all.
fn warn_if_all_lost(key: &Node) {
    if let Some(span) = &key.span
        && let Some(lost) = key.file.text[span.end..].strip_prefix(':').and_then(lost_words)
    {
        let [name, lost] = [&key.file.text[span.clone()], lost].map(names::shorten);
        warn(key, span.start, Diagnostic::new(format!("`{lost}` is a comment, so `{name}` is empty")).hint(HASH));
    }
}

/// `[1,200]` may well be two numbers. It is hardly so in `[1,000]`, or where other commas have a space after them.
fn warn_if_split(items: &[Node]) {
    let Some(first) = items.first() else { return };
    let text = &first.file.text;
    let pairs = || items.windows(2).filter_map(|pair| pair[0].span.as_ref().zip(pair[1].span.as_ref()));
    let is_spaced = pairs().any(|(left, _)| text[left.end..].starts_with(", "));
    for (left, right) in pairs().filter(|(left, right)| left.end + 1 == right.start) {
        let start = text[left.clone()].rsplit(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        let group = text[right.clone()].split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        if whole::goes_on(start, group) && (is_spaced || group.starts_with('0')) {
            let both = names::shorten(&text[left.start..right.end]);
            let warning = Diagnostic::new(format!("`{both}` is read as two items of this list"));
            warn(first, left.start, warning.hint("leave out a thousands separator, or put a space after the comma"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse;
    use super::*;
    use crate::{Kind, Source};

    fn warnings(text: &str) -> Vec<String> {
        let source = Source::new("file.yaml", text);
        if let Some(name) = parse(&source).unwrap().get("name") {
            name.words().unwrap();
        }
        source.warnings().iter().map(|it| format!("{}: {}", it.place().unwrap().line, it.message())).collect()
    }

    #[test]
    fn a_comma_within_a_number_does_not_end_it_in_braces() {
        let text = "{men: 1,000, horse: 2,000,purse: 1,250,000, range: 2,5in, 1: 2,300: 4}";
        let file = parse(&Source::new("file.yaml", text)).unwrap();
        let values: Vec<_> = file.entries().unwrap().iter().map(|(_, value)| value.text().unwrap()).collect();
        assert_eq!(values, ["1,000", "2,000", "1,250,000", "2,5in", "2", "4"]);
        assert_eq!(file.require("horse").unwrap().value(&Kind::WHOLE), Ok(2000.into()));
    }

    #[test]
    fn a_list_warns_of_a_comma_that_looks_like_a_thousands_separator() {
        assert_eq!(warnings("a: [900, 1,200]"), ["1: `1,200` is read as two items of this list"]);
        assert_eq!(warnings("a: [1-999,1,000+]").len(), 1);
        assert!(warnings("a: [1,200,300]\nb: [1, 200, 3,4]\nc: [0,100, 200]").is_empty());
    }

    #[test]
    fn a_name_cut_short_gets_a_warning_and_a_comment_does_not() {
        assert_eq!(warnings("a: é\nname: Battery #2"), ["2: `#2` is a comment, so this is only `Battery`"]);
        assert_eq!(warnings("name: #1 Redoubt"), ["1: `#1 Redoubt` is a comment, so `name` is empty"]);
        for cut in ["Hill #203 North", "Company #B", "Corps #IV", "Battery # 2", "1812 #2"] {
            assert_eq!(warnings(&format!("name: {cut}\n")).len(), 1, "{cut}");
        }
        for sound in
            ["# the best", "#the best", "# 2 battalions", "# 1,200 men", "#A good unit", "#TODO", "#", "# 1642"]
        {
            assert_eq!(warnings(&format!("name: Guards {sound}\nmen: 600 #2nd guess")), [""; 0], "{sound}");
        }
        assert!(warnings("name: \"Battery #2\" #3\n#4").is_empty() && warnings("name: Battery#2").is_empty());
    }

    #[test]
    fn a_colon_or_a_hash_that_breaks_the_file_gets_the_hint_to_quote() {
        let hint = |text| parse(&Source::new("file.yaml", text)).unwrap_err().remedy().map(str::to_owned);
        for text in
            ["title: Ligny: the end", "title: Ligny:\n", "- {name: Left: Guards, men: 5}", "Left: Guards: {a: 1}"]
        {
            assert_eq!(hint(text).as_deref(), Some(COLON), "{text}");
        }
        for text in ["- {name: Battery #2, men: 5}\n- {name: Foot}", "a: {b: 1}\nBattery #2: {b: 1}\nc: {b: 1}"] {
            assert_eq!(hint(text).as_deref(), Some(HASH), "{text}");
        }
        assert_eq!(hint("a: 1\n  b: 2"), None);
    }
}
