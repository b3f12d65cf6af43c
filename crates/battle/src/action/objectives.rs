//! Objectives, and the points that they are worth.

use linstock_core::{Name, Result};

use super::{Action, Event};
use crate::grid::Square;
use crate::{Game, Side, Umpire};

/// A place that is worth holding.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objective {
    /// Its name.
    pub name: Name,
    /// Its square, on a board.
    pub at: Option<Square>,
    /// What it is worth to the side that holds it after the last turn.
    pub points: i64,
    /// The side that took it last.
    pub holder: Option<Side>,
}

impl Action {
    /// The objectives, in the scenario's order.
    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    /// The place among them of the one in a square.
    pub fn objective_at(&self, square: Square) -> Option<usize> {
        self.objectives.iter().position(|objective| objective.at == Some(square))
    }

    /// The points of those that a side holds.
    pub fn points(&self, side: Side) -> i64 {
        self.objectives.iter().filter(|objective| objective.holder == Some(side)).map(|it| it.points).sum()
    }

    /// What one is worth beside the average of them all, for a bot.
    pub fn weight(&self, objective: usize) -> f64 {
        let all: i64 = self.objectives.iter().map(|objective| objective.points).sum();
        self.objectives.get(objective).map_or(0.0, |it| (it.points * self.objectives.len() as i64) as f64 / all as f64)
    }

    pub(super) fn has_points(&self) -> bool {
        self.objectives.iter().any(|objective| objective.points != 1)
    }

    pub(crate) fn hand_over(&mut self, objective: usize, to: Option<Side>) {
        self.objectives.get_mut(objective).into_iter().for_each(|objective| objective.holder = to);
    }
}

impl<G: Game> Umpire<'_, G> {
    /// Gives a side each objective in a square that it `holds`. It need not stay there to keep it.
    pub fn take_objectives(&mut self, side: Side, holds: impl Fn(&G, Square) -> bool) -> Result<()> {
        for objective in 0..super::of(self.game()).map_or(0, |action| action.objectives.len()) {
            let it = super::of(self.game()).map(|action| &action.objectives[objective]);
            if it.is_some_and(|it| it.holder != Some(side) && it.at.is_some_and(|at| holds(self.game(), at))) {
                self.hand_over(objective, Some(side))?;
            }
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, objective: usize, by: Option<Side>) -> Result<()> {
        self.enact(&Event::Taken { objective, by })
    }
}
