//! Operators that are a slip only for some values, and so get their warning if those come up in play.

use std::collections::{HashMap, HashSet};

use linstock_core::{Diagnostic, Value};
use rhai::Position;

use super::slips::left_out;
use crate::facts::Facts;
use crate::syntax::{Band, Node, What};

/// The warning for each such operator: an `in` that meets the end of its band, or a `/` that drops a remainder.
pub(crate) fn suspects(facts: &Facts<'_>) -> HashMap<Position, Diagnostic> {
    let mut suspects = open_ends(facts);
    for node in facts.tree.nodes() {
        let found = wants_fractions(facts, node).into_iter().flat_map(|value| divisions(facts, value));
        suspects.extend(found.map(|at| {
            let warning = Diagnostic::new("`/` drops the fraction here, since whole numbers stay whole");
            (at, warning.hint("write `divide(a, b)`, and round the result where it must be whole"))
        }));
    }
    suspects
}

/// Each `in a..b` whose end nothing else in the script is tested for.
fn open_ends<'t>(facts: &Facts<'t>) -> HashMap<Position, Diagnostic> {
    let (mut bands, mut starts) = (Vec::new(), HashSet::new());
    let whole = |node: &'t Node| facts.settled(node).whole();
    for node in facts.tree.nodes() {
        match node.call() {
            Some(("contains", [list, _])) => match (facts.settled(list).call(), &facts.settled(list).parts) {
                (Some((operator @ (".." | "..="), [from, to])), _) => {
                    let ends = whole(from).zip(whole(to)).filter(|_| operator == "..");
                    bands.extend(ends.map(|(from, to)| (node.at, Band { from, to, closed: false })));
                    starts.extend(whole(from));
                }
                (_, items) => starts.extend(items.iter().take(100).filter_map(whole)),
            },
            Some(("==" | ">=", [_, number])) => starts.extend(whole(number)),
            _ => {}
        }
    }
    // A band that begins where another ends was written by someone who knows that ends are left out.
    let ends: HashSet<i64> = bands.iter().map(|(_, band)| band.to).collect();
    let open = bands.into_iter().filter(|(_, band)| !starts.contains(&band.to) && !ends.contains(&band.from));
    open.map(|(at, band)| (at, left_out(band))).collect()
}

/// The operands of a node that make sense only with their fractions.
fn wants_fractions<'t>(facts: &Facts<'t>, node: &'t Node) -> Vec<&'t Node> {
    let fixed = |it: &'t Node| facts.at_first(it, &|id| facts.first_change(id).is_none());
    let is_fraction = |it: &'t Node| fixed(it).and_then(|it| it.as_number()).is_some_and(|it| it.as_whole().is_none());
    // A share of something: so much in 100, or a fixed part of a whole.
    let is_share = |it: &'t Node| {
        let only = |part: &'t Node| if let [only] = facts.origins(part)[..] { only.whole() } else { None };
        facts.origins(it).iter().any(|it| match it.call() {
            Some(("/", [above, below])) => only(above).zip(only(below)).is_some_and(|(above, below)| above < below),
            _ => false,
        })
    };
    match (&node.what, facts.built_in(node)) {
        (_, Some(("round_up" | "round_nearest" | "to_float", [value]))) => vec![value],
        (What::Assign(Some(operator)), _) if operator == "*" => vec![&node.parts[1]],
        (_, Some((operator @ ("*" | "<" | "<=" | ">" | ">=" | "==" | "!="), [one, other]))) => {
            let wants = |value: &'t Node, with: &'t Node| match operator {
                // `men / 100 * 100` is meant to drop the odd men.
                "*" if value.parts.last().is_some_and(|by| by.is_like(with)) => false,
                "*" => is_share(value) || fixed(with) == Some(Value::Whole(100)),
                _ => is_fraction(with),
            };
            [(one, other), (other, one)].into_iter().filter(|(value, with)| wants(value, with)).map(|it| it.0).collect()
        }
        _ => Vec::new(),
    }
}

/// The place of each division that a value comes from, or is a sum of.
fn divisions<'t>(facts: &Facts<'t>, value: &'t Node) -> Vec<Position> {
    let terms = |origin: &'t Node| origin.down_to(|it| matches!(it.call(), Some(("+" | "-", _))));
    let origins = facts.origins(value).into_iter().filter(|it| matches!(it.call(), Some(("+" | "-" | "/", _))));
    let found = origins.flat_map(|it| if matches!(it.call(), Some(("/", _))) { vec![it] } else { terms(it).collect() });
    found.filter(|it| matches!(it.call(), Some(("/", _)))).map(|it| it.at).collect()
}
