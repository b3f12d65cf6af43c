//! Asking a person for a handful, and making sense of the answers.

use linstock_core::{Diagnostic, Result};

use super::{SeededDice, TypedDice, Wanted};

/// One handful, as a person gives it: its faces in one line or several, its total where only that
/// matters, or an empty line to have it rolled.
///
/// A number that is a face is always read as one. If it might have been the total, the next prompt offers that.
#[derive(Debug)]
pub struct Asking<'a> {
    wanted: Wanted<'a>,
    given: Vec<i64>,
    is_total: bool,
    is_typed: bool,
}

impl<'a> Asking<'a> {
    /// A handful of which nothing has been given.
    pub fn new(wanted: Wanted<'a>) -> Self {
        Self { wanted, given: Vec::new(), is_total: false, is_typed: false }
    }

    /// What to ask next, until the handful is complete.
    pub fn prompt(&self) -> Option<String> {
        Some(match (self.lacking(), self.possible_total()) {
            (0, _) => return None,
            (lacking, Some(total)) => format!("  and {lacking} more, or Enter if {total} is the total:"),
            (lacking, _) if !self.given.is_empty() => format!("  and {lacking} more:"),
            _ => format!("{}:", self.wanted.request()),
        })
    }

    /// Takes an answer. One that is at fault changes nothing.
    pub fn answer(&mut self, typed: &str, seeded: &mut SeededDice) -> Result<()> {
        let (mut typed, die) = (TypedDice::parse(typed)?, &self.wanted.throw.die);
        if die.is_named() {
            typed = TypedDice::new(typed.all_named(die)?);
        }
        typed.check_numbers(usize::MAX)?;
        let may_be_total = self.given.is_empty() && self.wanted.totals().is_some();
        match (typed.left(), !typed.totals().is_empty()) {
            ([], _) if self.possible_total().is_some() => self.is_total = true,
            ([], _) => self.given.extend((0..self.lacking()).map(|_| seeded.roll(die))),
            (&[total], is_marked) if may_be_total && (is_marked || die.read(total).is_err()) => {
                self.given.push(self.wanted.total(total)?);
                self.is_total = true;
            }
            (_, true) => return Err(Diagnostic::new("a total will not do here, so give each face")),
            (shown, _) if shown.len() > self.lacking() => {
                return Err(Diagnostic::new(format!("that is {} dice, not {}", shown.len(), self.lacking())));
            }
            (shown, _) => self.given.extend(shown.iter().map(|face| die.read(*face)).collect::<Result<Vec<_>>>()?),
        }
        self.is_typed |= !typed.left().is_empty();
        Ok(())
    }

    /// What [`Dice::throw`](super::Dice::throw) is to give for it.
    pub fn given(&self) -> &[i64] {
        &self.given
    }

    /// Whether the person threw any of it.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    fn lacking(&self) -> usize {
        if self.is_total { 0 } else { self.wanted.throw.count as usize - self.given.len() }
    }

    fn possible_total(&self) -> Option<i64> {
        let [only] = self.given[..] else { return None };
        self.wanted.total(only).ok()
    }
}

#[cfg(test)]
mod tests {
    use linstock_core::{D6, Reading, Throw};

    use super::*;

    /// What is given after these answers, and the next prompt.
    fn after(reading: Reading, answers: &[&str]) -> Result<(Vec<i64>, Option<String>)> {
        let throw = Throw::new(2, &D6, reading)?;
        let mut asking = Asking::new(Wanted { throw: &throw, purpose: "", step: "test", house: None, who: None });
        answers.iter().try_for_each(|answer| asking.answer(answer, &mut SeededDice::new(1)))?;
        Ok((asking.given().to_vec(), asking.prompt()))
    }

    #[test]
    fn a_total_is_never_taken_for_a_face_nor_a_face_for_a_total() {
        let total = |answers| after(Reading::Total, answers).unwrap();
        assert_eq!(total(&["11"]), (vec![11], None));
        assert_eq!(total(&["=6"]), (vec![6], None));
        assert_eq!(total(&["6"]), (vec![6], Some("  and 1 more, or Enter if 6 is the total:".into())));
        assert_eq!([total(&["6", ""]), total(&["6", "2"])], [(vec![6], None), (vec![6, 2], None)]);
        assert_eq!(total(&["1"]).1.unwrap(), "  and 1 more:");
        for answers in [&["13"][..], &["=1"], &["3", "8"], &["3", "=4"], &["8 2"]] {
            assert!(after(Reading::Total, answers).is_err(), "{answers:?}");
        }
    }

    #[test]
    fn where_the_faces_matter_a_total_will_not_do_and_a_blank_rolls_the_rest() {
        assert!(after(Reading::AtLeast(4), &["11"]).is_err() && after(Reading::AtLeast(4), &["=4"]).is_err());
        let first = SeededDice::new(1).roll(&D6);
        assert_eq!(after(Reading::AtLeast(4), &["6", ""]), Ok((vec![6, first], None)));
    }
}
