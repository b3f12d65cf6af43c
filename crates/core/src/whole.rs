//! Whole numbers as people write them, with or without thousands separators.
//!
//! ```
//! use linstock_core::whole;
//!
//! for typed in ["1200", "1,200", "1.200", "1 200", "1'200", "1_200"] {
//!     assert_eq!(whole::parse(typed), Some(1200));
//! }
//! assert_eq!(whole::parse::<i64>("1,2"), None);
//! ```

use crate::{Diagnostic, names};

const SEPARATORS: [char; 10] = [',', '.', '_', '\'', '’', ' ', '\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];

/// Reads a number that can only be whole, so that `2.000` is two thousand. `12.0` is twelve.
pub fn parse<T: TryFrom<i128>>(typed: &str) -> Option<T> {
    let (sign, text) = signed(typed);
    let before_noughts = || {
        let (whole, part) = text.rsplit_once(['.', ','])?;
        let mark = text[whole.len()..].chars().next()?;
        (part.bytes().all(|digit| digit == b'0') && !whole.contains(mark)).then_some(whole)
    };
    let size = grouped(text).or_else(|| grouped(before_noughts()?))?;
    (size * i128::from(sign)).try_into().ok()
}

/// The sign of a number as 1 or -1, and what follows it.
pub(crate) fn signed(typed: &str) -> (i64, &str) {
    let text = typed.trim();
    text.strip_prefix(['-', '−']).map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest))
}

/// Digits, alone or in groups of three. Indian lakhs go in twos, and `_` goes anywhere, as it does in a script.
pub(crate) fn grouped(text: &str) -> Option<i128> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let Some(separator) = text.chars().find(|letter| SEPARATORS.contains(letter)) else {
        return is_digits(text).then(|| text.parse().ok())?;
    };
    let groups: Vec<&str> = text.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let all_of = |length: usize| middle.iter().all(|group| group.len() == length);
    let is_spaced_right = if separator == ',' { all_of(3) || all_of(2) } else { first.len() <= 3 && all_of(3) };
    let is_regular = is_spaced_right && !first.starts_with('0') && last.len() == 3;
    ((is_regular || separator == '_') && groups.iter().all(|group| is_digits(group)))
        .then(|| groups.concat().parse().ok())?
}

/// Whether `group` reads as the next three digits of the number `start`, parted from it by a space or a comma.
pub fn goes_on(start: &str, group: &str) -> bool {
    is_group(group) && grouped(&format!("{} {group}", signed(start).1.replace(',', " "))).is_some()
}

/// Whether a word is three digits, like those that follow a thousands separator.
pub fn is_group(word: &str) -> bool {
    word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The error for `1,200` where a decimal is allowed too: it is 1200 to some and 1.2 to others.
pub(crate) fn ambiguity(typed: &str) -> Option<Diagnostic> {
    let (typed, (_, digits)) = (typed.trim(), signed(typed));
    (digits.matches(',').count() == 1 && grouped(digits).is_some()).then(|| {
        let shown = names::shorten(typed);
        Diagnostic::new(format!("the comma in `{shown}` may be a thousands separator or a decimal mark")).hint(format!(
            "write {} or {}",
            shown.replace(',', ""),
            shown.replace(',', ".")
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_separator_reads_right() {
        for separator in SEPARATORS {
            let read = |text: &str| parse::<i64>(&text.replace('|', &separator.to_string()));
            assert_eq!(["2|000", "-12|500", "+1|234|567"].map(read), [2000, -12_500, 1_234_567].map(Some));
        }
        let others =
            ["12.0", "12,00", "1,200.00", "1.200,00", "1200.000", "0.000", "1,00,000", "10_00", "007", "1000,000"];
        assert_eq!(others.map(parse::<i64>), [12, 12, 1200, 1200, 1200, 0, 100_000, 1000, 7, 1_000_000].map(Some));
        assert_eq!(parse("18,446,744,073,709,551,615"), Some(u64::MAX));
    }

    #[test]
    fn what_is_not_in_thousands_is_not_guessed_at() {
        for text in ["", "-", "1,2", "2.5", "0.500", "1 20", "1,2000", "1,200,0", "1,200.5", "1,200 000", ",200", "1_"]
        {
            assert_eq!(parse::<i64>(text), None, "{text}");
        }
        assert_eq!(parse::<u8>("1,000"), None);
    }
}
