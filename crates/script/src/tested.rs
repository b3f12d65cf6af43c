//! Dice whose faces are only compared with a number, as in `d(6) >= 4`.
//!
//! Such a die has two outcomes that matter, not six. A loop of twelve of them has 4,096 paths and
//! not two thousand million, and `while d(6) != 6` has one path for each length.

use std::collections::HashMap;

use linstock_core::{Reading, limits};
use rhai::{AST, Expr, Position};

use crate::walk;

/// The test on each such `d(…)` of a script, by its place.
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
    pub(crate) fn find(ast: &AST) -> Self {
        let mut tests = HashMap::new();
        walk::script(ast, &mut |path| {
            let comparison = path.last().and_then(walk::call).filter(|(call, _)| call.op_token.is_some());
            tests.extend(comparison.and_then(|(call, _)| test(&call.name, &call.args)));
        });
        Self(tests)
    }

    pub(crate) fn at(&self, position: Position) -> Option<Test> {
        self.0.get(&position).copied()
    }
}

fn test(operator: &str, operands: &[Expr]) -> Option<(Position, Test)> {
    let (die, at, number, die_first) = match operands {
        [Expr::FnCall(die, at), Expr::IntegerConstant(number, _)] => (die, *at, *number, true),
        [Expr::IntegerConstant(number, _), Expr::FnCall(die, at)] => (die, *at, *number, false),
        _ => return None,
    };
    // Rhai stops counting lines and columns at 65,535, and places beyond that run together.
    let is_own_place = at.line()?.max(at.position()?) < usize::from(u16::MAX);
    if die.name != "d" || !is_own_place || !(-limits::WHOLE..=limits::WHOLE).contains(&number) {
        return None;
    }
    let test = match (operator, die_first) {
        ("==" | "!=", _) => Test { reading: Reading::Exactly(number), number },
        (">=" | "<", true) | ("<=" | ">", false) => Test { reading: Reading::AtLeast(number), number },
        (">" | "<=", true) | ("<" | ">=", false) => Test { reading: Reading::AtLeast(number + 1), number: number + 1 },
        _ => return None,
    };
    Some((at, test))
}
