//! Bodies of troops: their strength, quality and formation, and the losses that they take.

use crate::{Choice, Family, Name, Result, names};

/// A body of troops. Its strength is in whatever its rules remove: bases, figures or men.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Bases, figures or men.
    pub strength: i64,
    /// Its rung on the rules' [`Ladder`] of quality.
    pub quality: Name,
    /// How it is drawn up, where that matters.
    pub formation: Option<Name>,
}

impl Unit {
    /// A unit in no particular formation.
    pub fn new(strength: i64, quality: impl Into<Name>) -> Self {
        Self { strength, quality: quality.into(), formation: None }
    }

    /// The same unit in a formation.
    #[must_use]
    pub fn formed(self, formation: impl Into<Name>) -> Self {
        Self { formation: Some(formation.into()), ..self }
    }

    /// Removes the losses, and returns how much strength really went: never more than it had.
    pub fn suffer(&mut self, losses: Losses) -> i64 {
        let lost = losses.removed.min(self.strength).max(0);
        self.strength -= lost;
        lost
    }
}

/// Hits turned into strength removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Bases or figures removed.
    pub removed: i64,
    /// Hits too few to remove another.
    pub left_over: i64,
}

impl Losses {
    /// The losses from `hits`, where every `hits_each` of them removes one base or figure.
    pub fn from_hits(hits: i64, hits_each: i64) -> Self {
        let (hits, each) = (hits.max(0), hits_each.max(1));
        Self { removed: hits / each, left_over: hits % each }
    }
}

/// Named levels from best to worst: troop grades, states of morale, standards of shooting.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ladder {
    rungs: Vec<Name>,
    /// Each house rule's copy, and the rung on which it stands.
    copies: Vec<(Name, &'static str)>,
}

impl Ladder {
    /// A ladder of these rungs, best first.
    pub fn new<T: Into<Name>>(rungs: impl IntoIterator<Item = T>) -> Self {
        Self { rungs: rungs.into_iter().map(Into::into).collect(), copies: Vec::new() }
    }

    /// A ladder of these choices, best first. A copy adds no rung: it stands on its original's.
    pub fn of<T: Family>(choices: &[Choice<T>]) -> Self {
        let rungs = choices.iter().filter(|choice| choice.copied_from().is_none()).map(|choice| choice.name().clone());
        let copies = choices.iter().filter_map(|choice| Some((choice.name().clone(), choice.copied_from()?.name())));
        Self { rungs: rungs.collect(), copies: copies.collect() }
    }

    /// How many rungs below the top this one is.
    pub fn depth(&self, rung: &str) -> Result<i64> {
        let rung = self.copies.iter().find(|(copy, _)| copy == rung).map_or(rung, |(_, original)| original);
        names::position("level", rung, &self.rungs, Name::as_str).map(|depth| depth as i64)
    }

    /// The rung `steps` below this one, or above if `steps` is negative. It stops at either end.
    pub fn down(&self, rung: &str, steps: i64) -> Result<Name> {
        let from = self.depth(rung)?;
        let depth = from.saturating_add(steps).clamp(0, self.rungs.len() as i64 - 1);
        let unmoved = self.copies.iter().map(|(copy, _)| copy).find(|copy| depth == from && *copy == rung);
        Ok(unmoved.unwrap_or(&self.rungs[depth as usize]).clone())
    }

    /// The quality of a unit and its companions, weighted by strength. A tie goes to the worse.
    pub fn average(&self, unit: &Unit, companions: &[Unit]) -> Result<Name> {
        let own = self.depth(&unit.quality)?;
        let (mut strength, mut worse_by) = (i128::from(unit.strength), 0_i128);
        for companion in companions {
            strength += i128::from(companion.strength);
            worse_by += i128::from(companion.strength) * i128::from(self.depth(&companion.quality)? - own);
        }
        let steps = (2 * worse_by + strength).div_euclid(2 * strength.max(1));
        self.down(&unit.quality, steps as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_loses_no_more_than_it_has() {
        let losses = Losses::from_hits(14, 4);
        assert_eq!((losses.removed, losses.left_over), (3, 2));
        let mut unit = Unit::new(2, "raw").formed("line");
        assert_eq!((unit.suffer(losses), unit.strength), (2, 0));
    }

    #[test]
    fn a_ladder_stops_at_its_ends_and_ties_go_down() {
        let ladder = Ladder::new(["crack", "steady", "raw"]);
        assert_eq!(ladder.down("steady", 5).unwrap(), "raw");
        assert_eq!(ladder.down("steady", -5).unwrap(), "crack");
        let average = |a, b| ladder.average(&Unit::new(a, "steady"), &[Unit::new(b, "crack")]).unwrap();
        assert_eq!((average(2, 2), average(2, 3)), ("steady".into(), "crack".into()));
    }
}
