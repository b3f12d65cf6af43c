//! Tests of outputs, such as `hits>=1` or `winner=a and rounds<3`, as people type them.

use std::cmp::Ordering;

use linstock_core::{Diagnostic, Fraction, Kind, Name, Procedure, Result, Value, names};

use crate::sums;

/// The signs, the longest first, and whether each holds of less, equal and more.
const SIGNS: [(&str, [bool; 3]); 13] = [
    (">=", [false, true, true]),
    ("=>", [false, true, true]),
    ("<=", [true, true, false]),
    ("=<", [true, true, false]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    ("<>", [true, false, true]),
    ("≥", [false, true, true]),
    ("≤", [true, true, false]),
    ("≠", [true, false, true]),
    (">", [false, false, true]),
    ("<", [true, false, false]),
    ("=", [false, true, false]),
];

/// It holds if all the comparisons of any one group do.
#[derive(Debug, Clone)]
pub(crate) struct Test {
    typed: String,
    groups: Vec<Vec<Comparison>>,
}

#[derive(Debug, Clone)]
struct Comparison {
    /// Outputs, which are added up.
    left: Vec<Name>,
    holds: [bool; 3],
    right: Right,
}

#[derive(Debug, Clone)]
enum Right {
    Value(Value),
    Output(Name),
    /// The left is true, or a number other than 0.
    Truth,
}

/// Whether some words are a test, and not the name of an output.
pub(crate) fn is_test(typed: &str) -> bool {
    typed.contains(['<', '>', '=', '≥', '≤', '≠', '&', '|']) || typed.trim_start().starts_with('!')
}

fn parted<'a>(text: &'a str, by: [&str; 3]) -> Vec<&'a str> {
    by.into_iter().fold(vec![text], |parts, by| parts.into_iter().flat_map(|part| part.split(by)).collect())
}

impl Test {
    /// `outputs` are the names that the procedure has.
    pub(crate) fn parse(typed: &str, procedure: &Procedure, outputs: &[Name]) -> Result<Self> {
        let group = |text| {
            parted(text, ["&&", " and ", " AND "])
                .into_iter()
                .map(|it| Comparison::parse(it, procedure, outputs))
                .collect()
        };
        let groups: Result<_> = parted(typed, ["||", " or ", " OR "]).into_iter().map(group).collect();
        Ok(Self {
            typed: typed.trim().to_owned(),
            groups: groups.map_err(|fault| fault.about(format!("`{}`", names::shorten(typed))))?,
        })
    }

    /// The outputs that it reads.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &Name> {
        let all = self.groups.iter().flatten();
        all.flat_map(|it| it.left.iter().chain(if let Right::Output(name) = &it.right { Some(name) } else { None }))
    }

    pub(crate) fn holds(&self, procedure: &Procedure, output: &dyn Fn(&Name) -> Value) -> Result<bool> {
        let mut any = false;
        for group in &self.groups {
            let each = group.iter().map(|comparison| comparison.holds(procedure, output));
            any |= !each
                .collect::<Result<Vec<bool>>>()
                .map_err(|fault| fault.about(format!("`{}`", self.typed)))?
                .contains(&false);
        }
        Ok(any)
    }

    /// Checks that no name in it is a slip for one that comes up. A script declares no choices, so only its odds tell.
    pub(crate) fn check_names(&self, seen: &dyn Fn(&Name) -> Vec<Value>) -> Result<()> {
        for Comparison { left, right, .. } in self.groups.iter().flatten() {
            let Right::Value(Value::Text(typed)) = right else { continue };
            let seen = seen(&left[0]);
            let texts: Vec<&str> = seen.iter().filter_map(Value::as_text).collect();
            let is_slip = texts.is_empty() || names::nearest(typed, texts.iter().copied()).is_some();
            if is_slip && !texts.iter().any(|text| names::same(text, typed)) {
                let fault = Diagnostic::new(format!("`{}` is never `{}`", left[0], names::shorten(typed)));
                return Err(fault.hint(format!("it comes out as {}", names::shorten(&Value::from(seen).to_string()))));
            }
        }
        Ok(())
    }
}

impl Comparison {
    fn parse(typed: &str, procedure: &Procedure, outputs: &[Name]) -> Result<Self> {
        let output =
            |name: &str| Ok(outputs[names::position("output", &names::snake(name), outputs, Name::as_str)?].clone());
        let find = |text: &str| {
            SIGNS.into_iter().filter_map(|(sign, holds)| Some((text.find(sign)?, sign, holds))).min_by_key(|it| it.0)
        };
        let Some((at, sign, holds)) = find(typed) else {
            let denied = typed.trim().strip_prefix('!').or_else(|| typed.trim().strip_prefix("not "));
            let holds = if denied.is_some() { [false, true, false] } else { [true, false, true] };
            return Ok(Self { left: vec![output(denied.unwrap_or(typed))?], holds, right: Right::Truth });
        };
        let (mut left, mut right, mut holds) = (typed[..at].trim(), typed[at + sign.len()..].trim(), holds);
        if left.is_empty() || right.is_empty() || find(right).is_some() {
            let example = outputs.first().map_or("hits", Name::as_str);
            return Err(Diagnostic::new("a test compares an output with one value")
                .hint(format!("write it like \"{example}>=2\" or \"{example}>=2 and {example}<=4\", in quotes")));
        } else if Fraction::parse(left).is_some() {
            (left, right) = (right, left);
            holds.reverse();
        }
        let left: Vec<Name> =
            output(left).map(|it| vec![it]).or_else(|_| left.split('+').map(output).collect::<Result<_>>())?;
        let kind = procedure.output_fields().find(|it| it.name == left[0] && !procedure.spreads).map(|it| &it.kind);
        let bare = right.trim_matches(['"', '\'']);
        let value = match kind {
            Some(kind @ (Kind::Choice(_) | Kind::Flag)) => kind.parse(bare),
            Some(kind) if kind.is_numeric() => Kind::Any.parse(bare).and_then(|it| it.to::<Fraction>().map(|_| it)),
            _ => Kind::Any.parse(bare),
        };
        let right = match (value, output(right)) {
            (Ok(value), _) if kind.is_some() || value.as_text().is_none() => Right::Value(value),
            (_, Ok(other)) => Right::Output(other),
            (value, _) => Right::Value(value?),
        };
        Ok(Self { left, holds, right })
    }

    fn holds(&self, procedure: &Procedure, output: &dyn Fn(&Name) -> Value) -> Result<bool> {
        let left = match &self.left[..] {
            [only] => output(only),
            several => sums::total(several.iter().map(|name| Ok(output(name))))?,
        };
        let right = match &self.right {
            Right::Value(value) => value.clone(),
            Right::Output(name) => output(name),
            Right::Truth if matches!(left, Value::Flag(_) | Value::Nothing) || left.as_number().is_some() => 0.into(),
            Right::Truth => {
                return Err(left.is_not("true or false").hint("compare it with something, as in \"winner=a\""));
            }
        };
        let choices = procedure.output_fields().find(|it| it.name == self.left[0]).and_then(|it| it.kind.choices());
        let rank = |text: &str| choices?.options.iter().position(|option| names::same(option, text));
        let order = match (&left, &right) {
            // A script's map may lack the key on this roll.
            (Value::Nothing, _) | (_, Value::Nothing) => {
                return Ok(self.holds == [true, false, true] && !matches!(self.right, Right::Truth));
            }
            (Value::Text(one), Value::Text(other)) if names::same(one, other) => Some(Ordering::Equal),
            (Value::Text(one), Value::Text(other)) => rank(one).zip(rank(other)).map(|(one, other)| one.cmp(&other)),
            (Value::List(_) | Value::Map(_), _) => return Err(left.is_not("a number or a name to compare")),
            _ => sums::number(&left).ok().zip(sums::number(&right).ok()).map(|(one, other)| one.cmp(&other)),
        };
        match order {
            Some(order) => Ok(self.holds[(order as i8 + 1) as usize]),
            None if self.holds[0] == self.holds[2] => Ok(self.holds[0]),
            None => Err(Diagnostic::new(format!("neither of {left} and {right} is more than the other"))
                .hint("test a name with `=` or `!=`")),
        }
    }
}
