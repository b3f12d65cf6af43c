//! Placing the armies, a unit at a time.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::{Side, action};
use linstock_core::Result;

use super::army::{Arm, Unit};
use super::event::{Deed, Event};
use super::order::Order;
use super::position::Position;
use super::{Allowed, Umpire};
use crate::terms::Terrain;

impl Position {
    /// Whether a square is a vacant one of those along a side's own edge.
    fn in_zone(&self, side: Side, square: Square) -> Allowed {
        self.map().terrain(square).ok_or("no unit may stand on impassable ground")?;
        self.vacant(square)?;
        let within = self.map().depth(square, self.setting.army(side).edge) <= self.numbers().deployment_depth;
        within.then_some(()).ok_or("only dragoons, in rough ground, may deploy so far from their own table edge")
    }

    /// The squares that any unit may take: those beside a friend or, if there is none, the whole zone.
    pub(crate) fn open_squares(&self, side: Side) -> Vec<Square> {
        let mut squares: Vec<Square> = self.map().squares().filter(|it| self.in_zone(side, *it).is_ok()).collect();
        let beside_a_friend = |square: &Square| self.standing(side).any(|unit| unit.at.distance(*square) == 1);
        if squares.iter().any(beside_a_friend) {
            squares.retain(beside_a_friend);
        }
        squares
    }

    /// Whether the unit is dragoons who may lie out in this square on foot.
    fn is_outpost(&self, unit: &Unit, square: Square) -> bool {
        let (edge, numbers) = (self.setting.army(unit.side).edge, self.numbers());
        unit.arm == Arm::Dragoons
            && self.map().footing(square) == Terrain::Rough
            && self.vacant(square).is_ok()
            && self.map().depth(square, edge) <= numbers.dragoon_depth
            && self.map().depth(square, edge.opposite()) > numbers.deployment_depth
    }

    pub(crate) fn may_deploy(&self, unit: &Unit, square: Square) -> Allowed {
        if !unit.awaits_deployment() {
            return Err("it has been deployed already");
        }
        if self.is_outpost(unit, square) || self.open_squares(unit.side).contains(&square) {
            return Ok(());
        }
        self.in_zone(unit.side, square).and(Err("each unit after the first goes next to one already deployed"))
    }

    pub(crate) fn deployments(&self, unit: &Unit, orders: &mut Vec<Order>) {
        if unit.awaits_deployment() {
            let open = self.open_squares(unit.side);
            let squares = self.map().squares().filter(|it| open.contains(it) || self.is_outpost(unit, *it));
            orders.extend(squares.map(|at| Order::Deploy { unit: unit.id, at, facing: unit.facing }));
        }
    }
}

pub(crate) fn deploy(umpire: &mut Umpire<'_>, unit: &Unit, at: Square, facing: Facing) {
    let dismounts = unit.mounted && !umpire.game().open_squares(unit.side).contains(&at);
    umpire.emit(Event::Unit(unit.id, Deed::Placed { at, facing }));
    if dismounts {
        umpire.emit(Event::Unit(unit.id, Deed::Mounted { mounted: false, spent: 0 }));
    }
}

/// Brings on a reserve, facing as the scenario has it.
pub(crate) fn bring_on(umpire: &mut Umpire<'_>, unit: &Unit, wanted: Option<Square>) -> Result<()> {
    let (game, map) = (umpire.game(), umpire.game().map());
    wanted.map(|square| map.square(&square.to_string())).transpose()?;
    let is_free = |square| map.terrain(square).is_some() && game.vacant(square).is_ok();
    if let Some(at) = action::entry(wanted, game.setting.army(unit.side).edge, (map.columns, map.rows), is_free) {
        umpire.emit(Event::Unit(unit.id, Deed::Mustered(unit.factors)));
        umpire.emit(Event::Unit(unit.id, Deed::Arrived(at)));
    }
    Ok(())
}
