//! Dice whose faces are only compared with a number, as in `d(6) >= 4`.
//!
//! Such a die has two outcomes that matter, not six. A loop of twelve of them has 4,096 paths and
//! not two thousand million, and `while d(6) != 6` has one path for each length.

use std::collections::HashMap;

use linstock_core::{Reading, Value, limits};
use rhai::Position;

use crate::facts::Facts;
use crate::syntax::{Marks, Node, Style, What};

/// The test on each such `d(…)` of a script, by its place in the marked text.
#[derive(Debug)]
pub(crate) struct Tested(HashMap<Position, Test>);

/// Whether a face reaches a number, or is just that number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Test {
    pub(crate) reading: Reading,
    number: i64,
}

impl Test {
    /// A number on the same side of the test as a face that passes it, or that fails it.
    pub(crate) fn stand_in(self, passes: bool) -> i64 {
        self.number - i64::from(!passes)
    }
}

impl Tested {
    pub(crate) fn find(facts: &Facts<'_>, marks: &Marks) -> Self {
        let tests = facts.tree.nodes().filter_map(|node| test(facts, node));
        Self(tests.map(|(at, test)| (marks.marked(at), test)).collect())
    }

    pub(crate) fn at(&self, position: Position) -> Option<Test> {
        self.0.get(&position).copied()
    }
}

fn test<'t>(facts: &Facts<'t>, node: &'t Node) -> Option<(Position, Test)> {
    let is_die = |it: &Node| matches!(&it.what, What::Call(name, Style::Plain) if name == "d");
    let (operator, die, number, die_first) = match node.call()? {
        (operator, [die, number]) if is_die(die) => (operator, die, number, true),
        (operator, [number, die]) if is_die(die) => (operator, die, number, false),
        _ => return None,
    };
    let Value::Whole(number) = facts.constant(number)? else { return None };
    // Rhai stops counting lines and columns at 65,535, and places beyond that run together.
    let is_own_place = die.at.line()?.max(die.at.position()?) < usize::from(u16::MAX);
    if !is_own_place || !(-limits::WHOLE..=limits::WHOLE).contains(&number) {
        return None;
    }
    let test = match (operator, die_first) {
        ("==" | "!=", _) => Test { reading: Reading::Exactly(number), number },
        (">=" | "<", true) | ("<=" | ">", false) => Test { reading: Reading::AtLeast(number), number },
        (">" | "<=", true) | ("<" | ">=", false) => Test { reading: Reading::AtLeast(number + 1), number: number + 1 },
        _ => return None,
    };
    Some((die.at, test))
}
