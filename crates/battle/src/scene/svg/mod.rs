//! A scene as SVG, in one style for every game.

mod canvas;
mod cards;
mod counter;
mod ground;
mod key;
mod layers;

use canvas::{Canvas, INK, Livery, MUTED, Pen};
use ground::{HALF, SQUARE, centre};
pub use layers::Layers;

use super::{Board, Counter, Scene};
use crate::Side;
use crate::action::Status;

/// The room round a board, in which its squares are lettered and numbered.
const MARGIN: i32 = 26;
/// Room for the lines of text with the smallest board.
const NARROWEST: i32 = 720;

/// A heading, the board or the cards, and all that explains them.
pub(super) fn document(scene: &Scene) -> String {
    let width = scene.board.as_ref().map_or(cards::WIDTH + 2 * MARGIN, |board| size(board).0.max(NARROWEST));
    let (mut canvas, room) = (Canvas::default(), width - 2 * MARGIN);
    let mut y = canvas.paragraph(MARGIN, 14, Pen::new(24, INK).bold(), room, &scene.title);
    y = canvas.paragraph(MARGIN, y, Pen::new(15, MUTED), room, &scene.caption) + 6;
    match &scene.board {
        Some(board) => {
            canvas.at((0, y), "", |canvas| field(canvas, scene, board));
            y += size(board).1 - 12;
            y = Side::BOTH.into_iter().fold(y, |y, side| army(&mut canvas, scene, side, y, room));
            y += 8 + canvas.at((MARGIN, y + 8), "", |canvas| key::draw(canvas, scene, board, room));
        }
        None => y += canvas.at((MARGIN, y), "", |canvas| cards::draw(canvas, scene)),
    }
    for objective in &scene.objectives {
        canvas.scaled((MARGIN + 4, y + 22), 75, |canvas| ground::flag(canvas, objective.held_by));
        y = canvas.paragraph(MARGIN + 26, y + 4, Pen::new(14, INK), room - 26, &objective.words(&scene.sides));
    }
    let on_board = scene.counters.iter().filter(|it| scene.board.is_some() && it.unit.status != Status::Lost);
    let kept = [("The battle", &scene.kept)].into_iter().chain(on_board.map(|it| (&*it.unit.name, &it.kept)));
    let kept = kept.filter(|(_, kept)| !kept.is_empty()).map(|(whose, kept)| format!("{whose}: {kept}"));
    let lines = kept.chain(scene.notes.iter().cloned());
    y = lines.fold(y + 8, |y, line| canvas.paragraph(MARGIN, y, Pen::new(13, MUTED), room, &line));
    canvas.finish(width, y + 16, if scene.title.is_empty() { &scene.caption } else { &scene.title })
}

/// The board alone.
pub(crate) fn map(scene: &Scene, title: &str) -> Option<String> {
    let (board, mut canvas) = (scene.board.as_ref()?, Canvas::default());
    field(&mut canvas, scene, board);
    Some(canvas.finish(size(board).0, size(board).1, title))
}

/// The key to [`map`], narrow enough for a phone.
pub(crate) fn key(scene: &Scene) -> Option<String> {
    const WIDTH: i32 = 400;
    let (board, mut canvas) = (scene.board.as_ref()?, Canvas::default());
    let height = canvas.at((8, 8), "", |canvas| key::draw(canvas, scene, board, WIDTH - 16));
    Some(canvas.finish(WIDTH, height + 16, "The key to the maps"))
}

fn size(board: &Board) -> (i32, i32) {
    (2 * MARGIN + SQUARE * i32::from(board.columns), 2 * MARGIN + SQUARE * i32::from(board.rows))
}

fn field(canvas: &mut Canvas, scene: &Scene, board: &Board) {
    canvas.at((MARGIN, MARGIN), "", |canvas| {
        ground::draw(canvas, board);
        moves(canvas, scene);
        placed(scene).for_each(|(at, it)| piece(canvas, at, board, it));
        flags(canvas, scene);
    });
}

fn placed(scene: &Scene) -> impl Iterator<Item = ((i32, i32), &Counter)> {
    scene.counters.iter().filter_map(|counter| Some((centre(counter.at?), counter)))
}

fn moves(canvas: &mut Canvas, scene: &Scene) {
    for (at, it) in placed(scene) {
        it.came_from.into_iter().for_each(|from| counter::trail(canvas, centre(from), at, it.unit.side));
        it.bound_for.into_iter().for_each(|to| counter::march(canvas, at, centre(to)));
    }
}

/// A counter, with a badge for the ground that it hides.
fn piece(canvas: &mut Canvas, at: (i32, i32), board: &Board, it: &Counter) {
    let terrain = board.terrains.iter().find(|terrain| it.at.is_some_and(|at| terrain.squares.contains(&at)));
    let ground = terrain.map(|terrain| format!("in {}", terrain.name));
    let about: Vec<String> = [super::strength([it])].into_iter().chain(it.particulars()).chain(ground).collect();
    canvas.at(at, &format!("{}: {}", it.unit.name, about.join(", ")), |canvas| {
        counter::draw(canvas, it);
        terrain.into_iter().for_each(|terrain| ground::badge(canvas, terrain));
    });
}

fn flags(canvas: &mut Canvas, scene: &Scene) {
    for (square, objective) in scene.objectives.iter().filter_map(|it| Some((it.at?, it))) {
        canvas.at(centre(square), &objective.words(&scene.sides), |canvas| {
            if scene.counters.iter().any(|counter| counter.at == Some(square)) {
                return canvas.scaled((2 - HALF, 12 - HALF), 90, |canvas| ground::flag(canvas, objective.held_by));
            }
            canvas.scaled((-10, 8), 140, |canvas| ground::flag(canvas, objective.held_by));
            counter::name(canvas, 27, Pen::new(12, INK), SQUARE - 6, &objective.name);
        });
    }
}

/// A side's fortunes, and those of its units that are not on the board.
fn army(canvas: &mut Canvas, scene: &Scene, side: Side, mut y: i32, room: i32) -> i32 {
    let (left, room, pen) = (MARGIN + 26, room - 26, Pen::new(15, Livery::of(side).colour).bold());
    canvas.scaled((MARGIN + 9, y + 14), 24, |canvas| counter::body(canvas, side, None));
    let heading = format!("{}: {}", scene.sides[side.index()], scene.fortunes[side.index()]);
    y = canvas.paragraph(left, y + 3, pen, room, &heading);
    for (status, what) in [(Status::Fighting, "To deploy"), (Status::Waiting, "To arrive"), (Status::Lost, "Lost")] {
        let absent = scene.counters.iter().filter(|it| (it.unit.side, it.unit.status, it.at) == (side, status, None));
        let names: Vec<&str> = absent.map(|it| &*it.unit.name).collect();
        if !names.is_empty() {
            y = canvas.paragraph(left, y, Pen::new(13, MUTED), room, &format!("{what}: {}", names.join(", ")));
        }
    }
    y
}
