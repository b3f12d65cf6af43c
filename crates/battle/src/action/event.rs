//! The facts that change an action, and how the story tells them.

use linstock_core::{Diagnostic, Result, Source, yaml};
use serde::{Deserialize, Serialize};

use super::endings::Terms;
use super::{Action, points};
use crate::{Game, Side, Umpire, Verdict};

/// Saves hold these by name, under the key [`Event::KEY`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Event {
    Broke {
        brigade: usize,
    },
    Restored {
        brigade: usize,
    },
    Taken {
        objective: usize,
        by: Option<Side>,
    },
    /// The umpire has added a unit, which has these keys as if the scenario listed it.
    Joined {
        side: Side,
        keys: Vec<(String, String)>,
    },
    Declared(Verdict),
    TurnEnded(u32),
    /// Any result is set aside, and these are the terms from now on.
    PlayedOn(Terms),
}

/// Makes an event so. A damaged save may name brigades or objectives that are not there, and they are passed over.
pub(crate) fn apply<G: Game>(game: &mut G, event: &Event) -> Result<()> {
    let Some(memory) = game.memory_mut() else { return Ok(()) };
    let action = memory.action_mut();
    match event {
        Event::Broke { brigade } | Event::Restored { brigade } => {
            if let Some(it) = action.brigades.get_mut(*brigade) {
                it.is_broken = matches!(event, Event::Broke { .. });
            }
        }
        Event::Taken { objective, by } => action.hand_over(*objective, *by),
        Event::Joined { side, keys } => {
            let quoted = |text: &str| serde_json::Value::from(text).to_string();
            let keys: Vec<String> = keys.iter().map(|(key, it)| format!("{}: {}", quoted(key), quoted(it))).collect();
            let unit = Source::new("the unit", &format!("{{{}}}", keys.join(", ")));
            action.added.push(unit.clone());
            return yaml::parse(&unit).and_then(|unit| game.recruit(*side, &unit)).map_err(|fault| unplaced(&fault));
        }
        Event::Declared(verdict) => action.declared = Some(verdict.clone()),
        Event::TurnEnded(turn) => action.ended_turn = Some(*turn),
        Event::PlayedOn(terms) => {
            (action.terms, action.declared) = (*terms, None);
            memory.forget_the_ending();
        }
    }
    Ok(())
}

impl Event {
    pub(crate) const KEY: &str = "action";

    /// The action's event that one of a journal's is, if it is one.
    pub(crate) fn in_journal(event: &serde_json::Value) -> Option<Self> {
        Self::deserialize(event.get(Self::KEY)?).ok()
    }

    /// Its sentence in the log and in a report, just before it is applied.
    pub(crate) fn retold<G: Game>(&self, game: &G) -> Option<String> {
        let Self::Joined { side, keys } = self else { return super::of(game)?.tell(self) };
        Some(format!("{} joined {}.", keys.first()?.1, game.sides()[side.index()]))
    }
}

/// The faults of a unit that was typed, and so is on no line of any file.
fn unplaced(fault: &Diagnostic) -> Diagnostic {
    let alone = |it: &Diagnostic| it.remedy().into_iter().fold(Diagnostic::new(it.message()), Diagnostic::hint);
    Diagnostic::all([fault].into_iter().chain(fault.others()).map(alone).collect())
        .err()
        .unwrap_or_else(|| alone(fault))
}

impl Action {
    fn tell(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Broke { brigade } => {
                let it = self.brigades.get(*brigade)?;
                format!(
                    "{} ({}) broke at {}% lost, and left the battle.",
                    it.name,
                    self.side_name(it.side),
                    it.breaks_at?
                )
            }
            Event::Restored { brigade } => {
                let it = self.brigades.get(*brigade)?;
                format!("{} ({}) is no longer broken.", it.name, self.side_name(it.side))
            }
            Event::Taken { objective, by } => match (self.objectives.get(*objective)?, by) {
                (it, Some(by)) if self.has_points() => {
                    format!("{} falls to {}, for {}.", it.name, self.side_name(*by), points(it.points))
                }
                (it, Some(by)) => format!("{} falls to {}.", it.name, self.side_name(*by)),
                (it, None) => format!("{} is left to nobody.", it.name),
            },
            Event::PlayedOn(terms) => {
                let is_changed = |side: &Side| terms.breaks_at[side.index()] != self.breaks_at(*side);
                let sides = Side::BOTH.into_iter().filter(is_changed);
                let sides: String =
                    sides.map(|it| format!(" {} will fight to the last.", self.side_name(it))).collect();
                let last = terms.last_turn()?;
                format!("The battle goes on, and its last turn is {last}.{sides}")
            }
            Event::Joined { .. } | Event::Declared(_) | Event::TurnEnded(_) => return None,
        })
    }
}

impl<G: Game> Umpire<'_, G> {
    /// Applies an event of the action's at once, and records it.
    pub(super) fn enact(&mut self, event: &Event) -> Result<()> {
        self.record(|game| {
            let json = serde_json::to_value(event).map(|event| [(Event::KEY, event)].into_iter().collect());
            (super::of(game).and_then(|action| action.tell(event)), json)
        });
        apply(self.game_mut(), event)
    }
}
