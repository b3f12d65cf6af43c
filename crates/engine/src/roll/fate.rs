//! What becomes of a change that a hook makes.

use linstock_core::Rule;

use super::{Roller, SeededDice, Shortcuts};
use crate::Rulebook;

/// How many trial rolls must bear out what the steps declare.
const TRIALS: usize = 40;

/// How a change comes to nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// The step at this place in the procedure sets the field without reading it.
    Overwritten(usize),
    /// It is no output, and no later step reads it.
    Unread,
}

/// The first thing that is done with a field after a stage.
#[derive(Debug)]
pub(super) struct Watch {
    slot: usize,
    after: usize,
    /// The stage, and whether it set the field.
    first: Option<(usize, bool)>,
}

impl Roller<'_> {
    pub(super) fn touch(&mut self, slot: usize, sets: bool) {
        if let Some(watch) = &mut self.frame.watch
            && watch.slot == slot
            && self.frame.stage > watch.after
        {
            watch.first.get_or_insert((self.frame.stage, sets));
        }
    }
}

impl Rulebook {
    /// How a hook's change to a field comes to nothing, if it always does. A step may set a field only
    /// sometimes, so what the steps declare is then put to trial rolls.
    pub fn fate(&self, procedure: &str, hook: &Rule, field: &str) -> Option<Fate> {
        let default = self.situation(procedure).ok()?;
        let (declared, stages) = (default.procedure(), self.stages(default.index));
        let (after, slot) = (stages.iter().position(|stage| stage.rule.is(hook))?, declared.find(field)?);
        let field = &declared.fields[slot];
        let steps =
            stages.iter().enumerate().skip(after + 1).filter(|(_, it)| it.rule.is(&declared.steps[it.step].rule));
        let mut steps = steps.map(|(at, stage)| (at, &declared.steps[stage.step]));
        let (fate, expected) =
            match steps.find(|(_, it)| it.reads.contains(&field.name) || it.sets.contains(&field.name)) {
                Some((_, step)) if step.reads.contains(&field.name) => return None,
                Some((at, _)) => (Fate::Overwritten(stages[at].step), Some((at, true))),
                // Another house rule may be meant to read what this one adds.
                None if field.is_output || field.added_by.is_some() || field.kept.is_some() => return None,
                None => (Fate::Unread, None),
            };
        let (mut dice, mut is_borne_out) = (SeededDice::new(1805), false);
        for trial in 0..TRIALS {
            let situation = if trial == 0 { default.clone() } else { default.clone().shuffled(&mut dice) };
            let mut shortcuts = Shortcuts::default();
            let mut roller = Roller::new(&situation, &mut dice, &mut shortcuts);
            (roller.frame.values, roller.frame.watch) =
                (situation.values.clone(), Some(Watch { slot, after, first: None }));
            if roller.stages().is_ok() {
                if roller.frame.watch?.first != expected {
                    return None;
                }
                is_borne_out = true;
            }
        }
        is_borne_out.then_some(fate)
    }
}
