//! A `switch` that goes by numbers.
//!
//! Rhai finds a case by its hash, so that 1.0 is not 1, nor `0.1 + 0.2` 0.3. We hand it the very case
//! that the subject equals.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Value};
use rhai::{Dynamic, Position};

use super::number_in;
use crate::convert::{to_dynamic, to_value};
use crate::facts::Facts;
use crate::lint::left_out;
use crate::script::Script;
use crate::syntax::{Band, Case, Node};

#[derive(Debug)]
pub(crate) struct Switch {
    /// Each case that is not text: as it is with no needless points, and as it was written.
    cases: Vec<(Value, Value)>,
    /// Each band, its place, and whether its end may well be meant for `_`.
    bands: Vec<(Band, Position, bool)>,
    at: Position,
}

impl Switch {
    /// It is `None` where Rhai cannot go wrong.
    pub(super) fn of<'t>(facts: &Facts<'t>, node: &'t Node, arms: &[Vec<Case>]) -> Option<Self> {
        let mut switch = Self { cases: Vec::new(), bands: Vec::new(), at: node.at };
        let has_default = arms.iter().any(Vec::is_empty);
        let is_chained = |band: Band| has_default && arms.iter().take(100).flatten().any(|it| it.ends_before(band));
        for (cases, body) in arms.iter().zip(node.parts.iter().step_by(2).skip(1)) {
            for case in cases {
                match case {
                    Case::Is(Value::Text(_) | Value::Flag(_) | Value::Nothing) => {}
                    Case::Is(value) => switch.cases.push((value.simplified(), value.clone())),
                    Case::Band(band) => switch.bands.push((*band, body.at, is_chained(*band))),
                }
            }
        }
        switch.cases.order();
        let is_plain = switch.cases.iter().all(|(_, case)| matches!(case, Value::Whole(_)))
            && switch.bands.iter().all(|(band, ..)| band.closed)
            && facts.is_whole(&node.parts[0]);
        let has_numbers = switch.cases.len() + switch.bands.len() > 0;
        (has_numbers && !is_plain).then_some(switch)
    }

    /// What Rhai is to go by in place of this value.
    pub(super) fn subject(&self, script: &Script, value: Dynamic) -> Dynamic {
        let plain =
            number_in(&value).or_else(|| (value.is_array() || value.is_map()).then(|| to_value(&value).ok())?);
        let Some(plain) = plain.map(|plain| plain.simplified()) else { return value };
        if let Ok(at) = self.cases.binary_search_by(|(case, _)| case.cmp(&plain)) {
            // A case may hold single letters, which a copy would turn into texts.
            return if to_value(&value).is_ok_and(|it| it == self.cases[at].1) && !value.is_float() {
                value
            } else {
                to_dynamic(&self.cases[at].1)
            };
        }
        let Some(number) = plain.as_number() else {
            if self.cases.iter().all(|(case, _)| case.as_number().is_some()) {
                let warning = Diagnostic::new("this goes by a list or a map, and its cases are numbers");
                script.warn(self.at, warning.hint("take one item, as in `faces[0]`, or use `total` or `count`"));
            }
            return value;
        };
        let (below, above) = (number.floor(), number.ceil());
        let takes = |band: Band| band.takes(below) && (above <= band.to);
        if !self.bands.iter().any(|(band, ..)| takes(*band))
            && let Some((band, at, false)) = self.bands.iter().find(|(band, ..)| band.to == below)
        {
            if below == above {
                script.warn(*at, left_out(*band));
            } else if self.bands.iter().any(|(band, ..)| band.from == above) {
                let warning =
                    Diagnostic::new(format!("a number between {below} and {above} can come up, and no band takes it"));
                script.warn(*at, warning.hint("round it first, or test it with `if` and `<=`"));
            }
        }
        to_dynamic(&plain)
    }
}
