//! Names as people type them: case is ignored, and space, `-` and `_` are alike.

use crate::Diagnostic;

/// A short string that is cheap to copy: a name, a choice or a label.
pub type Name = smol_str::SmolStr;

fn folded(text: &str, joint: char) -> impl Iterator<Item = char> {
    text.trim().chars().flat_map(char::to_lowercase).map(move |letter| match letter {
        ' ' | '-' | '_' | '\u{a0}' | '–' => joint,
        other => other,
    })
}

/// The spelling of choices, tables and procedures: `Old Guard` is `old-guard`.
pub fn kebab(text: &str) -> Name {
    folded(text, '-').collect()
}

/// The spelling of inputs and outputs: `Open Order` is `open_order`.
pub fn snake(text: &str) -> Name {
    folded(text, '_').collect()
}

/// Whether two spellings are the same name.
pub fn same(one: &str, other: &str) -> bool {
    one == other || folded(one, '-').eq(folded(other, '-'))
}

/// The known name that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = kebab(&shorten(typed));
    let mut best: Option<(f64, &str)> = None;
    for candidate in known {
        let plain = kebab(candidate);
        let mut score = strsim::normalized_damerau_levenshtein(&typed, &plain);
        if typed.len() > 1 && plain.starts_with(typed.as_str()) {
            score = score.max(0.7);
        } else if typed.len() > 2 && plain.len() > 2 && (plain.contains(&*typed) || typed.contains(&*plain)) {
            score = score.max(0.55);
        }
        if score >= 0.5 && best.is_none_or(|(top, _)| score > top) {
            best = Some((score, candidate));
        }
    }
    best.map(|(_, name)| name)
}

/// Typed text cut to a length that suits a message, without control characters.
pub fn shorten(typed: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let mut short: String = typed.chars().take(LONGEST).map(printable).collect();
    if typed.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// The error for a name that is not among the `known` ones. `what` is a noun such as "input".
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let mut all = known[..known.len().min(MOST_LISTED)].join(", ");
    if known.len() > MOST_LISTED {
        all.push_str(", …");
    }
    let hint = match nearest(typed, known.iter().copied()) {
        _ if known.is_empty() => "there are none to choose from here".to_owned(),
        None if crate::whole::is_group(typed) => {
            format!("if it ends a number such as 1 {typed}, leave out the thousands separator; or choose from: {all}")
        }
        Some(name) if known.len() == 1 => format!("did you mean `{name}`?"),
        Some(name) => format!("did you mean `{name}`? Choose from: {all}"),
        None => format!("choose from: {all}"),
    };
    Diagnostic::new(format!("unknown {what} `{}`", shorten(typed))).hint(hint)
}

/// The position of the item that `typed` names, or an error that suggests the nearest.
pub fn position<T>(what: &str, typed: &str, items: &[T], name: impl Fn(&T) -> &str) -> crate::Result<usize> {
    let exact = items.iter().position(|item| name(item) == typed);
    exact
        .or_else(|| items.iter().position(|item| same(name(item), typed)))
        .ok_or_else(|| unknown(what, typed, items.iter().map(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_joints_are_ignored() {
        assert!(same("Old Guard", "old_guard"));
        assert!(!same("oldguard", "old-guard"));
        assert_eq!(snake(" Open-Order "), "open_order");
    }

    #[test]
    fn slips_and_abbreviations_find_their_name() {
        let known = ["old-guard", "guards", "veteran-line"];
        assert_eq!(nearest("old-gaurd", known), Some("old-guard"));
        assert_eq!(nearest("vet", known), Some("veteran-line"));
        assert_eq!(nearest("zouaves", known), None);
    }
}
