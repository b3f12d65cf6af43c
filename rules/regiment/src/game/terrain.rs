//! The terrain on the board, and the going that a unit finds there.

use linstock_battle::Faults;
use linstock_battle::grid::Square;
use linstock_core::ordering::InOrder;
use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Name, Result, names};
use linstock_engine::Rulebook;

use super::area::{Area, Board};
use crate::movement::{Answer, Terrain};

/// Open ground, and then each other terrain that the scenario places, with its squares.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Map(Vec<(Name, Area)>);

impl Map {
    /// Reads `terrain: {woods: [C4, D4 to E6]}`. A later entry is laid over an earlier one.
    pub(super) fn read(file: &Node, board: Board, book: &Rulebook, faults: &mut Faults) -> Self {
        let mut map = Self(vec![(Terrain::Open.name().into(), board.area())]);
        let Some(node) = file.get("terrain").filter(|node| !node.is_empty()) else { return map };
        let hint = |fault: Diagnostic| fault.hint("write it like `terrain: {woods: [C4, D4 to E6]}`");
        for (name, places) in faults.keep(node.entries().map_err(hint)).unwrap_or_default() {
            let terrain = faults.at(name, || named(name.text()?, book));
            for place in places.list().unwrap_or(std::slice::from_ref(places)) {
                let area = faults.at(place, || area(place.text()?, board));
                if let (Some(terrain), Some(area)) = (&terrain, area) {
                    map.lay(terrain, area);
                }
            }
        }
        map
    }

    fn lay(&mut self, terrain: &Name, area: Area) {
        if self.0.iter().all(|(name, _)| name != terrain) {
            self.0.push((terrain.clone(), Area::default()));
        }
        for (name, squares) in &mut self.0 {
            *squares = if name == terrain { *squares | area } else { *squares - area };
        }
    }

    pub(super) fn terrains(&self) -> &[(Name, Area)] {
        &self.0
    }

    /// The place of a square's terrain among [`Map::terrains`].
    pub(super) fn number_at(&self, square: Square) -> usize {
        self.0.iter().rposition(|(_, area)| area.holds(square)).unwrap_or(0)
    }

    pub(super) fn at(&self, square: Square) -> &Name {
        &self.0[self.number_at(square)].0
    }
}

/// Open ground, and then each terrain that house rules add.
pub(super) fn known(book: &Rulebook) -> Result<Vec<Name>> {
    let headings = book.ruleset().tables[book.ruleset().table_index("terrain")?].rows().headings();
    let mut known: Vec<Name> = headings.iter().map(|heading| heading.text().clone()).collect();
    known.order_by_key(|name| name != Terrain::Open.name());
    Ok(known)
}

fn named(typed: &str, book: &Rulebook) -> Result<Name> {
    let known = known(book)?;
    match names::position("terrain", typed, &known, Name::as_str) {
        Ok(at) => Ok(known[at].clone()),
        Err(fault) if known.len() > 1 => Err(fault),
        Err(fault) => {
            Err(fault.hint("Regiment has only open ground: add the house rule that brings this with --house"))
        }
    }
}

/// A square, or a block between two corners.
fn area(typed: &str, board: Board) -> Result<Area> {
    let lower = typed.to_lowercase();
    let (one, other) = lower.split_once(" to ").unwrap_or((typed, typed));
    let corners = [board.square(one)?, board.square(other)?];
    let within = |square: Square, part: fn(Square) -> i8| {
        let [one, other] = corners.map(part);
        (one.min(other)..=one.max(other)).contains(&part(square))
    };
    Ok(board.area().squares().filter(|it| within(*it, |it| it.column) && within(*it, |it| it.row)).collect())
}

/// The squares that cost one unit more than a card to enter, or are closed to it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Going(Vec<(Area, Answer)>);

impl Going {
    pub(super) fn is_easy(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn set(&mut self, area: Area, cost: Answer) {
        if cost != Ok(1) && self.0.iter().all(|(_, other)| *other != cost) {
            self.0.push((area, cost.clone()));
        }
        for (squares, other) in &mut self.0 {
            *squares = if *other == cost { *squares | area } else { *squares - area };
        }
        self.0.retain(|(squares, _)| !squares.is_empty());
    }

    pub(super) fn cost(&self, square: Square) -> &Answer {
        self.0.iter().find(|(area, _)| area.holds(square)).map_or(&Ok(1), |(_, cost)| cost)
    }

    pub(super) fn closed(&self) -> Area {
        self.0.iter().filter(|(_, cost)| cost.is_err()).fold(Area::default(), |closed, (area, _)| closed | *area)
    }

    /// What is reached with no points, one point, and so on up to `points` or until there is no more,
    /// by steps through `open` squares that do not go on from a square in `stops`.
    pub(super) fn spread(&self, from: Area, points: i64, open: Area, stops: Area) -> Vec<Area> {
        let easy = self.0.iter().fold(open, |easy, (area, _)| easy - *area);
        let dear = self.0.iter().filter_map(|(area, cost)| Some((*area & open, *cost.as_ref().ok()? as usize)));
        let bands: Vec<(Area, usize)> = dear.chain([(easy, 1)]).collect();
        let dearest = bands.iter().map(|(_, cost)| *cost).max().unwrap_or(1);
        let mut reached = vec![from];
        for spent in 1..=points as usize {
            let entered = bands.iter().filter_map(|(area, cost)| {
                Some(((*reached.get(spent.checked_sub(*cost)?)? - stops) | from).grown() & *area)
            });
            let now = entered.fold(reached[spent - 1], |now, entered| now | entered);
            if spent >= dearest && now == reached[spent - dearest] {
                break;
            }
            reached.push(now);
        }
        reached
    }
}

/// How far every square is from some others, over a unit's going.
pub(super) struct Way(Vec<Area>);

impl Way {
    /// Past this many cards, a way is not worth the search.
    const LONGEST: i64 = 200;

    pub(super) fn new(to: Area, going: &Going, board: Area) -> Self {
        Self(going.spread(to, Self::LONGEST, board, Area::default()))
    }

    pub(super) fn cards_from(&self, square: Square) -> Option<i64> {
        Some(self.0.partition_point(|within| !within.holds(square))).filter(|at| *at < self.0.len()).map(|at| at as i64)
    }
}
