//! The inputs that follow an order, such as its range.

use linstock_core::ordering::InOrder;
use linstock_core::{FieldSpec, Kind, Result, names};

use super::Words;
use super::matching::ambiguous;

impl Words {
    /// Reads the rest as `NAME=VALUE` words and flags. It may say `range 2`, `at range 2` or just `2` for
    /// a distance, and `canister` for a choice that only one of the fields has.
    pub(crate) fn pairs(&mut self, fields: &[&FieldSpec]) -> Result<Vec<String>> {
        let field = |word: &str| fields.iter().find(|it| names::same(&it.name, word));
        let takes_value = |word: &str| fields.iter().any(|it| it.kind != Kind::Flag && names::same(&it.name, word));
        let is_distance = |word: &str| measures(fields).any(|it| it.kind.parse(word).is_ok());
        let (mut rest, mut pairs) = (self.clone().with_signs_joined().rest().into_iter().peekable(), Vec::new());
        let slip = self.slip_here();
        self.rest();
        while let Some(word) = rest.next() {
            let is_led_up_to = |next: &String| next.split('=').next().is_some_and(takes_value) || is_distance(next);
            if names::same(&word, "at") && rest.peek().is_some_and(is_led_up_to) {
                continue;
            }
            let mut pair = match rest.next_if(|next| takes_value(&word) && !next.contains('=')) {
                Some(value) => format!("{word}={value}"),
                None if word.contains('=') || field(&word).is_some() => word,
                None => match (with_its_field(&word, fields)?, &slip) {
                    (None, Some(slip)) if pairs.is_empty() => return Err(slip.clone()),
                    (pair, _) => pair.unwrap_or(word),
                },
            };
            if let Some((name, number)) = pair.split_once('=')
                && measures(fields).any(|it| names::same(&it.name, name))
            {
                let is_its_unit = |unit: &String| !is_distance(unit) && is_distance(&format!("{number} {unit}"));
                let unit = rest.next_if(|next| next.starts_with(char::is_alphabetic) && is_its_unit(next));
                pair.extend(unit);
            }
            pairs.push(pair);
        }
        Ok(pairs)
    }
}

fn measures<'a>(fields: &'a [&FieldSpec]) -> impl Iterator<Item = &'a FieldSpec> {
    fields.iter().copied().filter(|it| matches!(it.kind, Kind::Distance(_)) || it.name == "range")
}

/// A bare distance or choice as `NAME=VALUE`, if a field takes it.
fn with_its_field(word: &str, fields: &[&FieldSpec]) -> Result<Option<String>> {
    let choices = fields.iter().copied().filter(|it| matches!(it.kind, Kind::Choice(_)));
    let is_number = word.starts_with(|letter: char| letter.is_numeric() || letter == '.');
    // A number that is no distance is still meant for one, and its field's fault says what is wrong.
    let mut takers: Vec<&str> = choices.filter(|it| it.kind.parse(word).is_ok()).map(|it| &*it.name).collect();
    if is_number && measures(fields).next().is_some() {
        takers = measures(fields).map(|it| &*it.name).collect();
    }
    takers.order();
    takers.dedup();
    match takers[..] {
        [] => Ok(None),
        [name] => Ok(Some(format!("{name}={word}"))),
        _ if is_number && takers.contains(&"range") => Ok(Some(format!("range={word}"))),
        _ => Err(ambiguous("input", word, takers.iter().map(|name| format!("{name}={word}")))),
    }
}
