//! The board as one side finds it: where it can march, retreat and be supplied.

use std::borrow::Cow;

use linstock_battle::Side;
use linstock_battle::grid::Square;

use super::Regiment;
use super::area::{Area, WIDEST};
use super::terrain::Going;

impl Regiment {
    /// The squares within so many cards of a unit, as the crow flies.
    pub(super) fn around(&self, unit: usize, cards: i64) -> Area {
        let (at, board) = (self.units[unit].at, self.setup.board);
        let near = (0..cards.min(board.columns.max(board.rows) as i64)).fold(Area::of(at), |near, _| near.grown());
        (near & board.area()) - Area::of(at)
    }
}

/// Who stands where, for one side. Its own units are where their orders will put them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground {
    board: Area,
    home: Area,
    pub(super) friends: Area,
    pub(super) enemies: Area,
    /// Within a card of a steady enemy.
    watched: Area,
}

impl Ground {
    pub(super) fn of(game: &Regiment, side: Side) -> Self {
        Self::without(game, side, None)
    }

    /// The ground as it would be if one enemy were `absent`.
    pub(super) fn without(game: &Regiment, side: Side, absent: Option<usize>) -> Self {
        let enemies = || game.army(side.enemy()).filter(|(unit, _)| Some(*unit) != absent).map(|(_, unit)| unit);
        Self {
            board: game.setup.board.area(),
            home: game.setup.armies[side.index()].home,
            friends: game.army(side).map(|(_, unit)| unit.bound_for()).collect(),
            enemies: enemies().map(|unit| unit.bound_for()).collect(),
            watched: enemies().filter(|unit| unit.is_steady()).map(|unit| unit.bound_for()).collect::<Area>().grown(),
        }
    }

    /// The same, with one more steady enemy.
    pub(super) fn with_enemy(self, at: Square) -> Self {
        Self { enemies: self.enemies | Area::of(at), watched: self.watched | Area::of(at).grown(), ..self }
    }

    /// The same for a unit that finds this going: what is closed to it is as good as off the board.
    pub(super) fn over(&self, going: &Going) -> Cow<'_, Self> {
        if going.is_easy() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self { board: self.board - going.closed(), ..*self })
        }
    }

    /// The empty squares at which a move of one or more cards can end.
    pub(super) fn reach(&self, from: Square, cards: i64, going: &Going) -> Area {
        let (open, start) = (self.board - self.enemies, Area::of(from));
        let mut reached = start.grown() & open;
        if !going.is_easy() {
            let further = going.spread(start, cards, open, self.watched).pop().unwrap_or_default();
            return ((reached - going.closed()) | further) - self.friends - start;
        }
        for _ in 1..cards.min((WIDEST * WIDEST) as i64) {
            reached = reached | ((reached - self.watched).grown() & open);
        }
        reached - self.friends - start
    }

    /// Where a unit retreats to from `threat`, unless it cannot.
    pub(super) fn refuge(&self, from: Square, threat: Square) -> Option<Square> {
        self.search_back(from, threat, |at| !self.friends.holds(at))
    }

    /// The corners of the block of squares from which one more enemy would close every such retreat, were the
    /// `threat` a steady enemy. Nothing, if they are closed already.
    pub(super) fn stopgaps(&self, from: Square, threat: Square) -> Option<[Square; 2]> {
        let mut block: Option<[Square; 2]> = None;
        self.search_back(from, threat, |at| {
            if !self.friends.holds(at) && at.distance(threat) > 1 {
                let [low, high] = [at.shifted((-1, -1)), at.shifted((1, 1))];
                block = Some(block.map_or([low, high], |[least, most]| {
                    let low = Square { column: low.column.max(least.column), row: low.row.max(least.row) };
                    [low, Square { column: high.column.min(most.column), row: high.row.min(most.row) }]
                }));
            }
            false
        });
        block
    }

    /// Every square that such a retreat might enter.
    pub(super) fn ways_back(&self, from: Square, threat: Square) -> Area {
        let mut ways = Area::default();
        self.search_back(from, threat, |at| {
            ways = ways | Area::of(at);
            false
        });
        ways
    }

    /// The first square on the way back that will do. The way goes on only through friends.
    fn search_back(&self, from: Square, threat: Square, mut will_do: impl FnMut(Square) -> bool) -> Option<Square> {
        let ways = ways_from(from, threat);
        let open = |at: &Square| self.board.holds(*at) && !self.enemies.holds(*at) && !self.watched.holds(*at);
        let mut through = Vec::new();
        for passed in 0..usize::MAX {
            let from = passed.checked_sub(1).map_or(Some(from), |friend| through.get(friend).copied())?;
            for at in ways.into_iter().map(|way| from.shifted(way)).filter(open) {
                if will_do(at) {
                    return Some(at);
                }
                through.extend((self.friends.holds(at) && !through.contains(&at)).then_some(at));
            }
        }
        None
    }

    /// Whether the way straight back from `threat` leaves the board before any enemy bars it.
    pub(super) fn backs_on_to_the_edge(&self, from: Square, threat: Square) -> bool {
        let [back, ..] = ways_from(from, threat);
        let way = std::iter::successors(Some(from.shifted(back)), |at| Some(at.shifted(back)));
        way.take_while(|at| self.board.holds(*at)).all(|at| (self.friends - self.watched).holds(at))
    }

    /// Whether a unit here has a line of communication.
    pub(super) fn in_touch(&self, at: Square) -> bool {
        let open = (self.board - self.enemies - self.watched) | self.friends;
        let mut line = self.home & open;
        while !line.holds(at) {
            let longer = line.grown() & open;
            if longer == line {
                return false;
            }
            line = longer;
        }
        true
    }
}

/// The step most nearly straight away from `threat`, and then those to either side of it.
fn ways_from(at: Square, threat: Square) -> [(i8, i8); 3] {
    const COMPASS: [(i8, i8); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let (east, south) = (at.column - threat.column, at.row - threat.row);
    let part = |along: i8, across: i8| if 2 * along.abs() < across.abs() { 0 } else { along.signum() };
    let away = COMPASS.iter().position(|step| *step == (part(east, south), part(south, east))).unwrap_or(0);
    [0, 1, 7].map(|turn| COMPASS[(away + turn) % 8])
}
