//! A unit's counter, drawn about its centre, and the parts of one that cards and keys share.

use super::canvas::{Canvas, INK, Livery, Pen};
use crate::Side;
use crate::grid::Facing;
use crate::scene::{Counter, Emblem};

/// The width of what is written on a counter.
const ROOM: i32 = 64;
const ORDERED: &str = "#17803d";

pub(super) fn draw(canvas: &mut Canvas, counter: &Counter) {
    let livery = Livery::of(counter.unit.side);
    let pen = |size| Pen::new(size, livery.ink).centred();
    body(canvas, counter.unit.side, counter.facing);
    name(canvas, -19, pen(12), ROOM, &counter.unit.name);
    canvas.at((-21, 1), "", |canvas| emblem(canvas, counter, livery.ink));
    canvas.label(13, 2, pen(12).bold(), 39, &counter.figures);
    canvas.at((-6, 6), "", |canvas| gauge(canvas, counter, livery.ink, 38, 6));
    match &counter.state {
        Some(state) => {
            canvas.label(0, 23, pen(10), ROOM, &counter.posture);
            canvas.at((0, 32), "", |canvas| ribbon(canvas, state));
        }
        None => canvas.label(0, 28, pen(11), ROOM, &counter.posture),
    }
    if counter.order.is_some() {
        canvas.at((35, -35), "", stone);
    }
}

/// A counter with nothing on it. It comes to a point at its front.
pub(super) fn body(canvas: &mut Canvas, side: Side, facing: Option<Facing>) {
    let Livery { colour, body, corner, .. } = Livery::of(side);
    if let Some(facing) = facing {
        let turn = 90 * facing as usize;
        canvas.add(format_args!(r#"<path d="M-19-35 0-46 19-35z" transform="rotate({turn})" fill="{colour}"/>"#));
    }
    canvas.add(format_args!(
        r#"<rect x="-35" y="-35" width="70" height="70" rx="{corner}" fill="{body}" stroke="{colour}" stroke-width="3"/>"#
    ));
}

/// A name in one line at `y`, or in two about it.
pub(super) fn name(canvas: &mut Canvas, y: i32, pen: Pen, room: i32, name: &str) {
    let pen = pen.bold().centred();
    let fits = |pen: Pen| pen.wrap(name, room).len() <= 2 && name.split(' ').all(|word| pen.width(word) <= room);
    let pen = if pen.width(name) <= room { pen } else { pen.smaller().shrunk_until(fits) };
    match &pen.wrap(name, room)[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            canvas.text(0, y - 4, pen, &pen.cut(first, room));
            canvas.text(0, y - 4 + pen.size, pen, &pen.cut(&rest.join(" "), room));
        }
        _ => canvas.text(0, y, pen, &pen.cut(name, room)),
    }
}

/// A picture of its troops, 22 across. Those that a house rule added bear their initial too.
pub(super) fn emblem(canvas: &mut Canvas, counter: &Counter, ink: &str) {
    const SOLDIER: &str = "M-3-10h4v3h2v1h-2v3l3 1 2 3v-12h1.4v22h-1.4v-7l-4-3v10h-2.4l-.6-7-.6 7h-2.4v-11l-1.6 3-1.4-1 \
                           2-5 2-1v-2h-2v-1h2z";
    const HORSE: &str = "M-6 11c0-6 5-7 5-11l-3 1-3 3-4-3 5-8 2-1v-3l3 2c8 0 11 8 10 20z";
    const CANNON: &str = "M-11-8l19 3a2.5 2.5 0 0 1-1 5l-19-5zM1 3l11 6v2h-3l-9-6z";
    let mut fill = |path: &str, place: &str| canvas.add(format_args!(r#"<path d="{path}" fill="{ink}"{place}/>"#));
    match counter.emblem {
        Some(Emblem::Foot) => fill(SOLDIER, ""),
        Some(Emblem::Horse) => fill(HORSE, ""),
        Some(Emblem::Dismounted) => {
            fill(HORSE, r#" transform="translate(-6 5) scale(.55)""#);
            fill(SOLDIER, r#" transform="translate(5)""#);
        }
        Some(Emblem::Guns) => {
            fill(CANNON, "");
            let wheel = "M-8 4a6 6 0 1 0 12 0a6 6 0 1 0-12 0h12M-2-2v12";
            canvas.add(format_args!(r#"<path d="{wheel}" fill="none" stroke="{ink}" stroke-width="1.7"/>"#));
        }
        None => {}
    }
    if let Some(initial) = counter.troops.chars().next().filter(|_| counter.is_added) {
        canvas.add(format_args!(r##"<circle cx="-10" cy="-4" r="6.5" fill="#fff" stroke="{INK}"/>"##));
        canvas.text(-10, 0, Pen::new(10, INK).bold().centred(), &initial.to_uppercase().to_string());
    }
}

/// Its strength out of what it had: a block for each step or base where there is room, and otherwise a bar.
pub(super) fn gauge(canvas: &mut Canvas, counter: &Counter, ink: &str, room: i32, height: i32) {
    let (now, room) = (counter.unit.strength.max(0), i64::from(room));
    let full = counter.unit.at_start.max(now).max(1);
    let step = (room / full).min(2 * i64::from(height));
    let block = |left: i64, width: i64| format!("M{left} 0h{width}v{height}h-{width}z");
    let blocks = |count: i64| (0..count).map(|at| block(at * step, step - 3)).collect::<String>();
    let (all, left) = match step {
        6.. => (blocks(full), blocks(now)),
        _ => (block(0, room), block(0, (room * now + full - 1) / full)),
    };
    canvas.add(format_args!(r#"<path d="{all}" fill="none" stroke="{ink}"/>"#));
    if now > 0 {
        canvas.add(format_args!(r#"<path d="{left}" fill="{ink}"/>"#));
    }
}

fn ribbon(canvas: &mut Canvas, state: &str) {
    canvas.add(format_args!(r##"<rect x="-32" y="-6" width="64" height="12" rx="2" fill="#f7d358" stroke="{INK}"/>"##));
    canvas.label(0, 3, Pen::new(10, INK).bold().centred(), 61, state);
}

/// The mark of an order that has yet to be carried out.
pub(super) fn stone(canvas: &mut Canvas) {
    canvas.add(format_args!(r##"<circle r="7" fill="{ORDERED}" stroke="#fff" stroke-width="2"/>"##));
}

/// A move that has been ordered.
pub(super) fn march(canvas: &mut Canvas, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) {
    let style = format!(r#"stroke="{ORDERED}" stroke-width="4""#);
    canvas.add(format_args!(r#"<path d="M{x} {y}L{to_x} {to_y}" {style} stroke-dasharray="8 5"/>"#));
    canvas.add(format_args!(r##"<circle cx="{to_x}" cy="{to_y}" r="8" fill="#fff" {style}/>"##));
}

/// A move that has been made, from a dot where it began.
pub(super) fn trail(canvas: &mut Canvas, (x, y): (i32, i32), (to_x, to_y): (i32, i32), side: Side) {
    let Livery { colour, body, .. } = Livery::of(side);
    canvas.add(format_args!(
        r#"<g stroke="{colour}" opacity=".6"><path d="M{x} {y}L{to_x} {to_y}" stroke-width="5"/><circle cx="{x}" cy="{y}" r="8" fill="{body}" stroke-width="3"/></g>"#
    ));
}
