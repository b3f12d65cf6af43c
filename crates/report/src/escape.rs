//! Keeps what users wrote as text, wherever it is shown.

use std::borrow::Cow;

/// Control codes, the marks that reorder a line, and the two code points that XML forbids.
pub(crate) fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text for one line of a terminal: breaks and tabs become spaces, and other control codes `�`.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let safe = |letter| match letter {
        '\n' | '\r' | '\t' => ' ',
        _ if is_unsafe(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(safe).collect()
}

/// Like [`clean`], but it keeps line breaks and tabs.
pub fn clean_lines(text: &str) -> String {
    let safe = |letter| if is_unsafe(letter) && !matches!(letter, '\n' | '\t') { '\u{fffd}' } else { letter };
    text.chars().map(safe).collect()
}

/// Text for an element or a quoted attribute of SVG or HTML.
pub fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in clean(text).chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Text for a line or a table's cell in Markdown, which makes no markup, link or list of it.
pub fn markdown(text: &str) -> String {
    let (text, mut escaped) = (clean(text), String::with_capacity(text.len()));
    let text = text.trim();
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let is_marker =
            || after.chars().next().is_none_or(char::is_whitespace) && before.bytes().all(|it| it.is_ascii_digit());
        let is_address = || before.get(at.saturating_sub(3)..).is_some_and(|it| it.eq_ignore_ascii_case("www"));
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '|' | '#' | '~' | '$' => escaped.extend(['\\', letter]),
            '-' | '+' | '=' if at == 0 => escaped.extend(['\\', letter]),
            '.' | ')' if is_marker() => escaped.extend(['\\', letter]),
            '.' if is_address() => escaped.push_str("\\."),
            ':' if after.starts_with("//") => escaped.push_str("\\:"),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Text for a CSV cell, which a spreadsheet will neither run nor turn into a date.
///
/// What could be a formula gets an apostrophe in front, at the start and after any sign that a spreadsheet may split
/// cells at. What could be a date, such as `1/3` or `4-6`, gets a space, which readers of numbers pass over.
pub fn spreadsheet(text: &str) -> String {
    const SEPARATORS: [char; 3] = [';', ',', '|'];
    let is_number = |text: &str| text.parse().is_ok_and(f64::is_finite);
    let text = clean(text);
    if is_number(&text) {
        return text.into_owned();
    }
    let mut cell = String::from(if is_like_a_date(&text) { " " } else { "" });
    for part in text.split_inclusive(SEPARATORS) {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        // A list such as `[1, -2]` is left as it is: its commas are within the cell's quotes.
        let is_listed = cell.ends_with(',') && is_number(start.trim_end_matches([',', ']', ')']));
        if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_listed {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

/// Whether a text is two or three numbers joined as in a date or a time.
fn is_like_a_date(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = text.split(['/', '-', ':', '.']).map(str::trim);
    (2..=3).contains(&parts.clone().count()) && parts.all(is_digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_do_not_get_through() {
        assert_eq!(clean("a\u{1b}[2J\nb\u{9b}\u{202e}"), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
        assert_eq!(clean_lines("a\n\tb\u{7}"), "a\n\tb\u{fffd}");
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markup("<b a='1'>&\"\0"), "&lt;b a=&#39;1&#39;&gt;&amp;&quot;\u{fffd}");
    }

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        assert_eq!(["=1+1", " @x", "-2.5", "4+"].map(spreadsheet), ["'=1+1", "' @x", "-2.5", "4+"]);
    }

    #[test]
    fn no_formula_follows_a_separator() {
        let cells = ["a;=1+1", "a; -2", "a;\"=1", "a,@x|+y", "a\t=1", "-1,=2", "[1, -2]", "a; b"];
        let safe = ["a;'=1+1", "a;' -2", "a;'\"=1", "a,'@x|'+y", "a =1", "'-1,'=2", "[1, -2]", "a; b"];
        assert_eq!(cells.map(spreadsheet), safe);
    }

    #[test]
    fn fractions_and_bands_are_not_dates() {
        let cells = ["1/3", "5/7776", "4-6", "2:1", "1.2.3", "1.5", "1e-7", "d6-1"];
        assert_eq!(cells.map(spreadsheet), [" 1/3", " 5/7776", " 4-6", " 2:1", " 1.2.3", "1.5", "1e-7", "d6-1"]);
    }
}
