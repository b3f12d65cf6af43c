//! Dice notation as Rhai, and in words.

use linstock_core::Diagnostic;

use super::parse::passes;
use super::{Again, Dice, Sides, Term};

impl Term {
    pub(super) fn rhai(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => dice.rhai(),
            Self::Negative(term) => format!("-{}", term.operand()),
            Self::Sum(left, '/', right) => format!("round_down(divide({}, {}))", left.operand(), right.operand()),
            Self::Sum(left, sign, right) => format!("{} {sign} {}", left.operand(), right.operand()),
            Self::Test(left, sign, right) => format!("{} {sign} {}", left.operand(), right.operand()),
        }
    }

    /// As part of a sum. Several dice go in a subroll, so that equal totals merge.
    fn operand(&self) -> String {
        match self {
            Self::Number(_) | Self::Dice(_) => self.rhai(),
            Self::Test(..) => format!("(if {} {{ 1 }} else {{ 0 }})", self.rhai()),
            _ if self.dice().len() > 1 => format!("subroll(|| {})", self.rhai()),
            _ => format!("({})", self.rhai()),
        }
    }

    pub(super) fn words(&self) -> String {
        let part = |term: &Self| match term {
            Self::Sum(..) | Self::Test(..) => format!("({})", term.words()),
            _ => term.words(),
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => dice.words(),
            Self::Negative(term) => format!("minus {}", part(term)),
            Self::Sum(left, '+', right) if !matches!(**left, Self::Test(..)) => {
                format!("{}, plus {}", left.words(), part(right))
            }
            Self::Sum(left, '-', right) if !matches!(**left, Self::Test(..)) => {
                format!("{}, minus {}", left.words(), part(right))
            }
            Self::Sum(left, '/', right) => format!("{} divided by {}, rounded down", part(left), part(right)),
            Self::Sum(left, '*', right) => format!("{} times {}", part(left), part(right)),
            Self::Sum(left, sign, right) => format!("{} {sign} {}", part(left), part(right)),
            Self::Test(left, sign, right) => format!("whether {} is {}", part(left), compared(sign, &part(right))),
        }
    }

    /// The warnings for dice that are counted against a number which settles it.
    pub(super) fn doubts(&self) -> Vec<Diagnostic> {
        let doubt = |dice: &Dice| {
            let ((sign, target), die) =
                (dice.target.filter(|_| dice.again != Some(Again::Adds))?, dice.sides.die().ok()?);
            let all = match die.faces().filter(|face| passes(*face, sign, target)).count() {
                0 => "no",
                count if count == die.sides() as usize => "every",
                _ => return None,
            };
            let warning = Diagnostic::new(format!(
                "this counts dice one by one, and {all} face of a {die} is {}",
                compared(sign, &target)
            ));
            Some(warning.hint(format!("to test their total, put them in brackets: ({}){sign}{target}", dice.typed)))
        };
        self.dice().into_iter().filter_map(doubt).collect()
    }
}

fn compared(sign: &str, with: &dyn std::fmt::Display) -> String {
    match sign {
        ">=" => format!("{with} or more"),
        "<=" => format!("{with} or less"),
        ">" => format!("more than {with}"),
        "<" => format!("less than {with}"),
        "!=" => format!("anything but {with}"),
        _ => format!("exactly {with}"),
    }
}

impl Sides {
    fn name(self) -> String {
        match self {
            Self::Plain(sides) | Self::Digits(sides) => sides.to_string(),
            Self::Fudge => "F".to_owned(),
        }
    }
}

impl Dice {
    pub(super) fn rhai(&self) -> String {
        let sides = match self.sides {
            Sides::Plain(sides) => sides.to_string(),
            Sides::Digits(digits) => format!("\"d{digits}\""),
            Sides::Fudge => "[-1, 0, 1]".to_owned(),
        };
        let die = match &self.again {
            None => sides,
            // For a total it is all one which die an extra roll is added to.
            Some(Again::Spawns) if !self.kept.is_empty() || self.target.is_some() => {
                format!("exploding_apart({sides})")
            }
            Some(Again::Spawns | Again::Adds) => format!("exploding({sides})"),
            Some(Again::Rerolls(faces, is_once)) => {
                format!("rerolling{}({sides}, {faces:?})", if *is_once { "_once" } else { "" })
            }
        };
        let (count, kept): (_, String) =
            (self.count, self.kept.iter().map(|(end, kept)| format!(".{end}({kept})")).collect());
        let least = self
            .target
            .and_then(|(sign, target)| [(">=", target), (">", target + 1)].into_iter().find(|it| it.0 == sign));
        match (self.target, least, kept.is_empty()) {
            (None, _, true) if count == 1 => format!("d({die})"),
            (None, _, true) => format!("total({count}, {die})"),
            (None, ..) => format!("dice({count}, {die}){kept}.total()"),
            (_, Some((_, least)), true) if self.sides.die().is_ok_and(|die| least <= die.face(die.sides() - 1)) => {
                format!("count({count}, {die}, {least})")
            }
            (_, Some((_, least)), _) => format!("dice({count}, {die}){kept}.count({least})"),
            (Some((sign, target)), ..) => format!("dice({count}, {die}){kept}.only(|face| face {sign} {target}).len()"),
        }
    }

    fn words(&self) -> String {
        let (count, name) = (self.count, self.sides.name());
        let mut asides = Vec::new();
        asides.extend(match self.sides {
            Sides::Digits(66) => Some("tens and units on two D6".to_owned()),
            Sides::Digits(_) => Some("three D6 read as digits".to_owned()),
            Sides::Fudge => Some("each -1, 0 or 1".to_owned()),
            Sides::Plain(_) => None,
        });
        asides.extend(self.again.iter().map(|again| match again {
            Again::Spawns => "each top face adding another die".to_owned(),
            Again::Adds => "each top face rolled again and added to its own die".to_owned(),
            Again::Rerolls(faces, is_once) => {
                let faces = match &faces[..] {
                    [only] => format!("{only}"),
                    [first, last] => format!("{first} or {last}"),
                    [first, .., last] if last - first < faces.len() as i64 => format!("{first} to {last}"),
                    all => format!("of {}", linstock_core::names::shorten(&format!("{all:?}"))),
                };
                format!("rerolling any {faces} {}", if *is_once { "once" } else { "for as long as it comes" })
            }
        }));
        let aside = if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) };
        let mut dice = if count == 1 { format!("one D{name}{aside}") } else { format!("{count}D{name}{aside}") };
        for (end, kept) in &self.kept {
            let (verb, end) = end.split_once('_').unwrap_or_default();
            let those = if *kept == 1 { format!("the {end}") } else { format!("the {end} {kept}") };
            dice = if verb == "keep" { format!("{those} of {dice}") } else { format!("{dice} without {those}") };
        }
        let is_one = matches!(self.kept[..], [.., ("keep_highest" | "keep_lowest", 1)])
            || (count == 1 && self.again != Some(Again::Spawns));
        match self.target {
            Some((sign, target)) => format!("how many of {dice} show {}", compared(sign, &target)),
            None if is_one => dice,
            None => format!("the total of {dice}"),
        }
    }
}
