//! Explaining a past roll. A save holds its dice but not its working, so its order is carried out again.

use linstock_core::{Diagnostic, Result};
use linstock_engine::{Cast, Dice, Roll, Situation, TypedDice, Wanted};

use crate::battle::replayed;
use crate::journal::dice_of;
use crate::{Battle, Entry, Resolution};

/// Faces that are known beforehand, standing in for seeded dice.
#[derive(Debug)]
pub(crate) struct Dictated(pub(crate) TypedDice);

impl Dice for Dictated {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        self.0.throw(wanted, faces)
    }

    fn is_typed(&self) -> bool {
        false
    }
}

/// A past order, and the working of its rolls.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// Its number in the journal.
    pub number: usize,
    /// The order, as it stands.
    pub entry: Entry,
    /// One for each of [`Entry::rolls`]. It is missing for a roll that was refused, and where today's rules
    /// no longer give what was recorded.
    pub rolls: Vec<Option<(Situation, Roll)>>,
}

impl Battle {
    /// Explains the order with this number, or else the last that rolled anything.
    pub fn why(&self, number: Option<usize>) -> Result<Explanation> {
        let journal = self.journal();
        let has_rolls = |entry: &Entry| entry.rolls().next().is_some();
        let number = number
            .or_else(|| journal.iter().rposition(has_rolls))
            .ok_or_else(|| Diagnostic::new("nothing has been rolled yet"))?;
        let numbered = "the log numbers the orders that rolled";
        let entry = journal.get(number).ok_or_else(|| {
            Diagnostic::new(format!("there is no order {number}: the last is {}", journal.len() - 1)).hint(numbered)
        })?;
        if !has_rolls(entry) {
            let order = if number == 0 { "the opening" } else { &entry.order };
            return Err(Diagnostic::new(format!("order {number} rolled nothing: {order}")).hint(numbered));
        }
        let before = replayed(&*self.start, &journal[..number])?;
        let mut again = self.rehearse(&*before, entry, &mut Dictated(entry.dice())).into_iter();
        let rolls = entry.rolls().map(|recorded| {
            let fits = |(_, roll): &(Situation, Roll)| recorded.is_record_of(roll);
            let working = (!recorded.is_refused()).then(|| again.next())?;
            let units = working.as_ref().map(|(situation, _)| situation.cast());
            working.filter(fits).or_else(|| self.as_written(recorded, units).filter(fits))
        });
        Ok(Explanation { number, entry: entry.clone(), rolls: rolls.collect() })
    }

    /// A roll from the inputs in its record, for when a corrected rule would now carry out its order differently.
    fn as_written(&self, recorded: &Resolution, units: Option<Cast>) -> Option<(Situation, Roll)> {
        let mut words = recorded.situation.split(' ');
        let situation = self.book().situation(words.next()?).ok()?.with_words(words).ok()?;
        let situation = units.into_iter().fold(situation, Situation::between);
        let roll = situation.roll(&mut Dictated(dice_of([recorded]))).ok()?;
        Some((situation, roll))
    }
}
