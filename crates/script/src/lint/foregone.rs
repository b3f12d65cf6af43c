//! Tests whose answer is settled before any die is thrown.

use linstock_core::{Diagnostic, Value};

use crate::facts::Facts;
use crate::syntax::{Node, What};

/// The warning for a node, if it is such a test.
pub(super) fn foregone<'t>(facts: &Facts<'t>, node: &'t Node) -> Option<Diagnostic> {
    let warning = |message: &str, hint: &str| Some(Diagnostic::new(message).hint(hint));
    match (facts.built_in(node), &node.what) {
        (Some(("count", [_, sides, target, ..])), _) if target.whole()? > sides.whole()? => warning(
            "no face of this die reaches the target",
            "the order is count(dice, sides, target), as in `count(10, 6, 4)`",
        ),
        (Some(("||", tests)), _) if differ(tests, "!=") => {
            warning("this is always true, since a value differs from one or the other", "write `&&` for neither")
        }
        (Some(("&&", tests)), _) if differ(tests, "==") => {
            warning("this is never true, since a value cannot be both", "write `||` for either")
        }
        (Some(("==" | "!=", [_, either])), _) if matches!(either.call(), Some(("|", [it, _])) if it.whole().is_some()) => {
            warning("`|` mixes the bits of these numbers, and does not mean \"or\"", "write `in [5, 6]`")
        }
        (Some(("contains", [list, _])), _) => listed_band(facts.settled(list)),
        (_, What::For { .. }) => listed_band(facts.settled(&node.parts[0])),
        (_, What::If) => {
            let [inner] = &node.parts[2].parts[..] else { return None };
            let (first, second) =
                (bound(&node.parts[0])?, bound(inner.parts.first().filter(|_| inner.what == What::If)?)?);
            let is_taken = first.0.is_like(second.0) && first.1 == second.1 && second.2 * first.1 >= first.2 * first.1;
            is_taken.then(|| {
                warning("this takes every value that its `else if` tests for", "put the narrower test first")
            })?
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

/// `[4..6]` and `[4-6]`, which are lists of one thing.
fn listed_band(list: &Node) -> Option<Diagnostic> {
    let [only] = &list.parts[..] else { return None };
    let (".." | "..=" | "-", [from, to]) = only.call().filter(|_| list.what == What::List)? else { return None };
    let (from, to) = (from.whole()?, to.whole()?);
    let warning = Diagnostic::new(format!("this is a list of one thing, and not the numbers from {from} to {to}"));
    Some(warning.hint(format!("write `{from}..={to}`, with no brackets")))
}
