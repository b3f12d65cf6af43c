//! Armies with no board: a column of cards for each side, brigade by brigade.

use super::canvas::{Canvas, INK, Livery, MUTED, Pen};
use super::counter;
use crate::Side;
use crate::action::Status;
use crate::scene::{Counter, Scene, strength};

const CARD: i32 = 420;
const GUTTER: i32 = 24;
pub(super) const WIDTH: i32 = 2 * CARD + GUTTER;
/// Where a card's words begin, beside its emblem, and the room that they have.
const LEFT: i32 = 58;
const ROOM: i32 = CARD - LEFT - 12;

/// Draws them from the origin down, and gives their height.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) -> i32 {
    let column = |side: Side| canvas.at((side.index() as i32 * (CARD + GUTTER), 0), "", |it| army(it, scene, side));
    Side::BOTH.map(column).into_iter().fold(0, i32::max)
}

fn army(canvas: &mut Canvas, scene: &Scene, side: Side) -> i32 {
    let heading = format!("{}: {}", scene.sides[side.index()], scene.fortunes[side.index()]);
    let mut y = canvas.paragraph(0, 6, Pen::new(18, Livery::of(side).colour).bold(), CARD, &heading) + 4;
    for (brigade, counters) in scene.brigades(side) {
        if let Some(name) = brigade {
            let heading = format!("{name}: {}", strength(counters.iter().copied()));
            y = canvas.paragraph(0, y + 4, Pen::new(14, INK).bold(), CARD, &heading) + 3;
        }
        for counter in counters {
            y += 8 + canvas.at((0, y), "", |canvas| card(canvas, counter));
        }
    }
    y
}

/// Gives its height, which is whatever its words need.
fn card(canvas: &mut Canvas, counter: &Counter) -> i32 {
    let (livery, mut face) = (Livery::of(counter.unit.side), Canvas::default());
    let (standing, outline) = match counter.unit.status {
        Status::Fighting => (strength([counter]), ""),
        Status::Waiting => (strength([counter]), r#" stroke-dasharray="6 4""#),
        Status::Lost => (format!("lost, {}", strength([counter])), r#" stroke-opacity=".35""#),
    };
    let (is_lost, small) = (counter.unit.status == Status::Lost, Pen::new(13, INK));
    let pen = Pen::new(15, if is_lost { MUTED } else { INK }).bold();
    face.label(LEFT, 22, pen, ROOM - small.width(&standing).min(ROOM / 2) - 8, &counter.unit.name);
    face.label(LEFT + ROOM, 22, small.to_the_left(), ROOM / 2, &standing);
    face.at((LEFT, 30), "", |face| counter::gauge(face, counter, livery.colour, ROOM, 10));
    let first = [&counter.posture, counter.state.as_deref().unwrap_or_default()];
    let rest = counter.remarks.iter().chain([&counter.kept]).map(String::as_str);
    let words: Vec<&str> = first.into_iter().chain(rest).filter(|words| !words.is_empty()).collect();
    let height = face.paragraph(LEFT, 44, Pen::new(12, MUTED), ROOM, &words.join("\u{a0}· ")).max(48) + 6;
    face.scaled((29, 27), 54, |face| counter::body(face, counter.unit.side, None));
    face.scaled((29, 27), 125, |face| counter::emblem(face, counter, livery.ink));
    if is_lost {
        face.add(format_args!(r#"<path d="M8 6l42 42m0-42l-42 42" stroke="{INK}" stroke-width="3"/>"#));
    }
    let (Livery { colour, corner, .. }, fill) = (livery, if is_lost { "#eeebe2" } else { "#fff" });
    canvas.add(format_args!(
        r#"<rect width="{CARD}" height="{height}" rx="{corner}" fill="{fill}" stroke="{colour}"{outline}/>"#
    ));
    canvas.overlay(&face);
    height
}
