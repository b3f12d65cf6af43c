//! The key to a board: only what is on it.

use super::canvas::{Canvas, INK, Pen};
use super::counter;
use super::ground::{self, HALF, OPEN, SQUARE};
use crate::Side;
use crate::grid::{Facing, Square};
use crate::scene::{Board, Counter, Edge, Feature, Scene};

const LINE: i32 = 32;
const PEN: Pen = Pen::new(14, INK);

/// Pictures and their names, set in lines.
struct Key<'a> {
    canvas: &'a mut Canvas,
    room: i32,
    x: i32,
    y: i32,
}

impl Key<'_> {
    /// `draw` works about the origin, and is then scaled to the size of a line.
    fn entry(&mut self, words: &str, percent: i32, draw: impl FnOnce(&mut Canvas)) {
        let words = PEN.cut(words, self.room - LINE);
        let width = LINE + PEN.width(&words);
        if self.x + width > self.room {
            (self.x, self.y) = (0, self.y + LINE);
        }
        self.canvas.scaled((self.x + 13, self.y + LINE / 2), percent, draw);
        self.canvas.text(self.x + LINE, self.y + LINE / 2 + 5, PEN, &words);
        self.x += width + 18;
    }
}

/// Draws it from the origin down, and gives its height.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, board: &Board, room: i32) -> i32 {
    let mut key = Key { canvas, room, x: 0, y: 0 };
    let any = |has: fn(&Counter) -> bool| scene.counters.iter().any(has);
    for side in Side::BOTH {
        key.entry(&scene.sides[side.index()], 30, |canvas| counter::body(canvas, side, None));
    }
    if any(|it| it.facing.is_some()) {
        key.entry("facing", 30, |canvas| counter::body(canvas, Side::Second, Some(Facing::North)));
    }
    let mut shown = Vec::new();
    for it in scene.counters.iter().filter(|it| it.emblem.is_some()) {
        if !shown.contains(&&it.troops) {
            shown.push(&it.troops);
            key.entry(&it.troops, 100, |canvas| counter::emblem(canvas, it, INK));
        }
    }
    if let Some(mut worn) = scene.counters.first().cloned() {
        let full = if worn.unit.at_start > 6 { 100 } else { 3 };
        (worn.unit.strength, worn.unit.at_start) = (full * 2 / 3, full);
        let gauge = |canvas: &mut Canvas| canvas.at((-12, -3), "", |canvas| counter::gauge(canvas, &worn, INK, 27, 7));
        key.entry(&format!("{} left", worn.unit.noun), 100, gauge);
    }
    if any(|it| it.order.is_some()) {
        key.entry("under orders", 100, counter::stone);
    }
    if any(|it| it.came_from.is_some()) {
        key.entry("moved from here", 50, |canvas| counter::trail(canvas, (-14, 0), (26, 0), Side::First));
    }
    if scene.objectives.iter().any(|it| it.at.is_some()) {
        let flag = |canvas: &mut Canvas| canvas.at((-8, 12), "", |canvas| ground::flag(canvas, None));
        key.entry("objective, flying its holder's colours", 90, flag);
    }
    for terrain in &board.terrains {
        key.entry(&terrain.name, 31, |canvas| ground::patch(canvas, terrain));
    }
    let features =
        [(Feature::Road, "road"), (Feature::River, "river"), (Feature::Bridge, "bridge"), (Feature::Ford, "ford")];
    for (feature, name) in features.into_iter().filter(|(it, _)| board.edges.iter().any(|edge| edge.feature == *it)) {
        key.entry(name, 31, |canvas| sample(canvas, feature));
    }
    key.y + LINE
}

/// A square with a road or a river through its middle.
fn sample(canvas: &mut Canvas, feature: Feature) {
    canvas.add(format_args!(r#"<rect x="-{HALF}" y="-{HALF}" width="{SQUARE}" height="{SQUARE}" fill="{OPEN}"/>"#));
    let edge = |side| Edge { square: Square::default(), side, feature };
    let (edges, top) = match feature {
        Feature::Road => (vec![edge(Facing::West), edge(Facing::East)], -HALF),
        _ => (vec![edge(Facing::North)], 0),
    };
    canvas.at((-HALF, top), "", |canvas| ground::edges(canvas, &edges));
}
