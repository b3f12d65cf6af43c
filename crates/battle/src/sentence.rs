//! Sentences with blanks in them, such as `TARGET loses {bases_lost|base}`.

use linstock_core::{Procedure, Result, Value, names};
use linstock_engine::Cast;

use crate::words::spoken;

/// The text before each blank, and the blank without its braces. The last text has none after it.
fn pieces(sentence: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    sentence.split_inclusive('}').map(|piece| match piece.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
        Some((text, blank)) => (text, Some(blank)),
        None => (piece, None),
    })
}

/// What each blank asks for.
pub(crate) fn blanks(sentence: &str) -> impl Iterator<Item = &str> {
    pieces(sentence).filter_map(|(_, blank)| blank?.split('|').next())
}

/// Checks that every blank asks for an output of the procedure.
pub(crate) fn check_outputs(sentence: &str, procedure: &Procedure) -> Result<()> {
    let outputs: Vec<_> = procedure.output_fields().collect();
    blanks(sentence).try_for_each(|blank| names::position("output", blank, &outputs, |it| &it.name).map(drop))
}

/// Puts in the units' names and each blank's value. `{hits|hit}` gives `no hits`, `1 hit` or `2 hits`,
/// and `{dead|man|men}` has its own plural. A blank that has no value stays as it is written.
pub(crate) fn filled(sentence: &str, cast: &Cast, value: impl Fn(&str) -> Option<Value>) -> String {
    let said = |blank: &str| {
        let mut parts = blank.split('|');
        Some(match (value(parts.next()?)?, parts.next()) {
            (value, Some(noun)) => counted(&value, noun, parts.next()),
            (Value::Text(choice), None) => choice.replace('-', " "),
            (value, None) => spoken(&value),
        })
    };
    let fill = |blank: &str| said(blank).unwrap_or_else(|| format!("{{{blank}}}"));
    pieces(sentence).map(|(text, blank)| cast.fill(text) + &blank.map(fill).unwrap_or_default()).collect()
}

fn counted(count: &Value, one: &str, many: Option<&str>) -> String {
    let many = many.map_or_else(|| format!("{one}s"), str::to_owned);
    match count.simplified() {
        Value::Whole(0) => format!("no {many}"),
        Value::Whole(1) => format!("1 {one}"),
        count => format!("{} {many}", spoken(&count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_are_counted_and_what_is_no_blank_stays() {
        let value = |blank: &str| blank.parse::<i64>().ok().map(Value::from);
        let sentence = "{0|hit}, {1|hit} or {2|man|men} on TARGET, {3}\" {by hand} } {";
        let filled = filled(sentence, &Cast::new("A", Some("{1}")), value);
        assert_eq!(filled, "no hits, 1 hit or 2 men on {1}, 3\" {by hand} } {");
    }
}
