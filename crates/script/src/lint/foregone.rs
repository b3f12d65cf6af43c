//! Tests whose answer is settled before any die is thrown.

use linstock_core::{Diagnostic, Value};

use crate::facts::Facts;
use crate::syntax::{Node, What};

/// The warning for a node, if it is such a test.
pub(super) fn foregone<'t>(facts: &Facts<'t>, node: &'t Node) -> Option<Diagnostic> {
    let warning = |message: &str, hint: &str| Diagnostic::new(message).hint(hint);
    let is_past = |target: &Node, sides: &Node| target.whole().zip(sides.whole()).is_some_and(|(it, most)| it > most);
    let out_of_reach = |hint: &str| warning("no face of this die reaches the target", hint);
    let never_both = || warning("this is never true, since a value cannot be both", "write `||` for either");
    match (facts.built_in(node), &node.what) {
        (Some(("count", [_, sides, target, ..])), _) if is_past(target, sides) => {
            Some(out_of_reach("the order is count(dice, sides, target), as in `count(10, 6, 4)`"))
        }
        (Some(("count", [handful, target])), _) => {
            let ("dice", [_, sides]) = facts.built_in(handful)? else { return None };
            is_past(target, sides).then(|| out_of_reach("the order is dice(how_many, sides).count(target)"))
        }
        (Some(("d", [die, ..]) | ("dice" | "total" | "count" | "pool", [_, die, ..])), _) => {
            let (from, to) = listed_band(die)?;
            Some(one_thing(from, to).hint("give the die's sides as a number, or list each of its faces"))
        }
        (Some(("||", [one, other])), _) if let Some(gap) = gap(one, other) => (gap <= 1)
            .then(|| warning("this is always true, since any value passes one or the other", "write `&&` for between")),
        (Some(("&&", [one, other])), _) if let Some(gap) = gap(one, other) => (gap > 0).then(never_both),
        (Some(("||", tests)), _) if differ(tests, "!=") => {
            Some(warning("this is always true, since a value differs from one or the other", "write `&&` for neither"))
        }
        (Some(("&&", tests)), _) if differ(tests, "==") => Some(never_both()),
        (Some(("==" | "!=", [_, either])), _) if matches!(either.call(), Some(("|", [it, _])) if it.whole().is_some()) => {
            Some(warning("`|` mixes the bits of these numbers, and does not mean \"or\"", "write `in [5, 6]`"))
        }
        (Some(("contains", [list, _])), _) => bracketed(facts.settled(list)),
        (_, What::For { .. }) => bracketed(facts.settled(&node.parts[0])),
        (_, What::If) => {
            let first = bound(&node.parts[0])?;
            let next = |it: &&'t Node| {
                if let [inner] = &it.parts[2].parts[..] { Some(inner).filter(|it| it.what == What::If) } else { None }
            };
            let mut later = std::iter::successors(next(&node), next).take(20);
            later
                .any(|it| takes_all(first, &it.parts[0]))
                .then(|| warning("this takes every value that its `else if` tests for", "put the narrower test first"))
        }
        _ => None,
    }
}

/// Whether a value stays the same from one reading to the next.
fn is_steady(node: &Node) -> bool {
    node.root().variable().is_some() && node.all().all(|it| it.call().is_none())
}

/// Whether two of these tests set one value against different things.
fn differ(tests: &[Node], operator: &str) -> bool {
    let compared = tests.iter().take(20).filter_map(|test| match test.call()? {
        (name, [value, with]) if name == operator && is_steady(value) => Some((value, with.literal()?.simplified())),
        _ => None,
    });
    let compared: Vec<(&Node, Value)> = compared.collect();
    compared.iter().any(|(value, with)| compared.iter().any(|(other, its)| value.is_like(other) && with != its))
}

/// A test as a value, whether that must be high (1) or low (-1), and twice its bound, less one if that is left out.
fn bound(test: &Node) -> Option<(&Node, i128, i128)> {
    let (operator, [value, limit]) = test.call()? else { return None };
    let limit = 2 * i128::from(limit.whole().filter(|_| is_steady(value))?);
    let found = [(">=", 1, 0), (">", 1, 1), ("<=", -1, 0), ("<", -1, -1)].into_iter().find(|it| it.0 == operator)?;
    Some((value, found.1, limit + found.2))
}

/// Whether a [`bound`] is passed by every value that passes a test.
fn takes_all((value, way, limit): (&Node, i128, i128), test: &Node) -> bool {
    let other = match test.call() {
        Some(("==", [value, exactly])) => exactly.whole().map(|it| (value, way, 2 * i128::from(it))),
        _ => bound(test),
    };
    other.is_some_and(|other| value.is_like(other.0) && way == other.1 && other.2 * way >= limit * way)
}

/// For a least and a most of one value, how far the least is above the most, in the halves of [`bound`].
fn gap(one: &Node, other: &Node) -> Option<i128> {
    let (one, other) = (bound(one)?, bound(other)?);
    (one.0.is_like(other.0) && one.1 != other.1).then(|| one.1 * one.2 + other.1 * other.2)
}

/// The ends of `[4..6]` or `[4-6]`, which are lists of one thing.
fn listed_band(list: &Node) -> Option<(i64, i64)> {
    let [only] = &list.parts[..] else { return None };
    let (".." | "..=" | "-", [from, to]) = only.call().filter(|_| list.what == What::List)? else { return None };
    from.whole().zip(to.whole())
}

fn one_thing(from: i64, to: i64) -> Diagnostic {
    Diagnostic::new(format!("this is a list of one thing, and not the numbers from {from} to {to}"))
}

fn bracketed(list: &Node) -> Option<Diagnostic> {
    listed_band(list).map(|(from, to)| one_thing(from, to).hint(format!("write `{from}..={to}`, with no brackets")))
}
