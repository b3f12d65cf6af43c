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

/// Text for a CSV cell. What a spreadsheet would run as a formula gets an apostrophe in front.
pub fn spreadsheet(text: &str) -> String {
    let text = clean(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{text}") } else { text.into_owned() }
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
}
