//! What happens to a roster, as its saves hold it.

use std::sync::Arc;

use linstock_core::{Name, Value};
use serde::{Deserialize, Serialize};

use super::Roster;
use super::candidates::Fitness;
use crate::{Side, Verdict};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    /// Fields go by name, so that a later description can add to them.
    Changed {
        unit: usize,
        to: Vec<(Name, Fact)>,
    },
    /// The same, but not worth a word in the story.
    Tidied {
        unit: usize,
        to: Vec<(Name, Fact)>,
    },
    Acted {
        unit: usize,
    },
    Said(String),
    Passed {
        to: Side,
        turn: u32,
    },
    TimeUp,
    /// The turn that was the last is so no longer.
    Prolonged,
    Arrived {
        unit: usize,
    },
    Judged(Option<Verdict>),
}

/// The value of a field.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Fact {
    Flag(bool),
    Whole(i64),
    Text(Name),
}

impl Fact {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Flag(flag) => Self::Flag(*flag),
            Value::Whole(whole) => Self::Whole(*whole),
            other => Self::Text(other.to_string().into()),
        }
    }

    pub(super) fn value(&self) -> Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Text(text) => text.into(),
        }
    }
}

impl Roster {
    pub(super) fn make_so(&mut self, event: &Event) {
        match event {
            Event::Changed { unit, to } | Event::Tidied { unit, to } => {
                for (field, fact) in to {
                    if let (Some(unit), Ok(slot)) = (self.units.get_mut(*unit), self.muster.description.slot(field)) {
                        Arc::make_mut(&mut unit.record)[slot] = fact.value();
                        if self.muster.description.needs.read(slot) {
                            unit.fitness = Fitness::default();
                        }
                    }
                }
            }
            Event::Acted { unit } => {
                self.units.get_mut(*unit).into_iter().for_each(|unit| unit.acted[self.side.index()] = true)
            }
            Event::Said(_) => {}
            Event::Passed { to, turn } => {
                if *turn != self.turn {
                    self.units.iter_mut().for_each(|unit| unit.acted = [false; 2]);
                }
                (self.side, self.turn) = (*to, *turn);
            }
            Event::TimeUp => self.time_is_up = true,
            Event::Prolonged => self.time_is_up = false,
            Event::Arrived { unit } => self.units.get_mut(*unit).into_iter().for_each(|unit| unit.is_waiting = false),
            Event::Judged(ending) => self.ending.clone_from(ending),
        }
    }

    pub(super) fn narrate(&self, event: &Event) -> Option<String> {
        match event {
            Event::Changed { unit, to } => self.narrate_change(*unit, to),
            Event::Said(sentence) => Some(format!("{sentence}.")),
            Event::Arrived { unit } => Some(format!("{} arrived.", self.muster.units.get(*unit)?.name)),
            _ => None,
        }
    }
}
