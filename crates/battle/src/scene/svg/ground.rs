//! Squares, terrain, roads, rivers and flags.

use super::canvas::{Canvas, INK, Livery, MUTED, Pen};
use crate::Side;
use crate::grid::{Facing, Square};
use crate::scene::{Board, Edge, Feature, Look, Terrain};

pub(super) const SQUARE: i32 = 88;
pub(super) const HALF: i32 = SQUARE / 2;
pub(super) const OPEN: &str = "#edeed3";

pub(super) fn centre(square: Square) -> (i32, i32) {
    (SQUARE * i32::from(square.column) + HALF, SQUARE * i32::from(square.row) + HALF)
}

pub(super) fn draw(canvas: &mut Canvas, board: &Board) {
    let (width, height) = (SQUARE * i32::from(board.columns), SQUARE * i32::from(board.rows));
    canvas.add(format_args!(r#"<rect width="{width}" height="{height}" fill="{OPEN}"/>"#));
    for terrain in &board.terrains {
        for square in &terrain.squares {
            canvas.at(centre(*square), &terrain.name, |canvas| {
                patch(canvas, terrain);
                if terrain.symbol.is_some() {
                    canvas.label(0, 34, Pen::new(12, INK).centred(), SQUARE - 14, &terrain.name);
                }
            });
        }
    }
    let (pen, mut lines) = (Pen::new(14, MUTED).centred(), String::new());
    for column in 0..board.columns {
        let left = SQUARE * i32::from(column);
        canvas.text(left + HALF, -8, pen, &Square::letters(column));
        lines += &format!("M{left} 0v{height}");
    }
    for row in 0..i32::from(board.rows) {
        canvas.text(-13, SQUARE * row + HALF + 5, pen, &(row + 1).to_string());
        lines += &format!("M0 {}h{width}", SQUARE * row);
    }
    canvas.add(format_args!(r#"<path d="{lines}" stroke="{INK}" stroke-opacity=".16"/>"#));
    canvas.add(format_args!(
        r#"<rect width="{width}" height="{height}" fill="none" stroke="{MUTED}" stroke-width="2"/>"#
    ));
    edges(canvas, &board.edges);
}

/// One square of a terrain, about its centre. Each look has a picture, so that it can be told apart in grey.
pub(super) fn patch(canvas: &mut Canvas, terrain: &Terrain) {
    const SLOPE: &str = "q17-30 34 0";
    const TUFT: &str = "l-5-8m5 8v-11m0 11l5-8";
    const TREE: &str = "v-6h-11l7-10h-4l8-13 8 13h-4l7 10h-11";
    const HOUSE: &str = "v-13l10-10 10 10v13z";
    const WAVE: &str = "q5-7 10 0t10 0t10 0";
    const PEAK: &str = "l13-32 8 15 5-8 12 25z";
    // The ground's colour, the picture's line and filling, and each shape with its places.
    let (ground, line, fill, shapes): (_, _, _, &[(&str, &[&str])]) = match terrain.look {
        Look::Plain => ("#ddd9bd", "", "", &[]),
        Look::Hill => ("#e2cd98", "#97793c", "#d3b877", &[(SLOPE, &["-36-8", "1 2", "-24 32"])]),
        Look::Rough => ("#d0dba4", "#66793a", "none", &[(TUFT, &["-26-20", "20-24", "-3 4", "-24 32", "26 26"])]),
        Look::RoughHill => ("#c8c387", "#73692f", "none", &[(SLOPE, &["-36-8", "0 30"]), (TUFT, &["22-14", "-24 30"])]),
        Look::Woods => ("#a5c68c", "#35592c", "#628f50", &[(TREE, &["-22-6", "22-8", "0 18", "-27 39", "26 38"])]),
        Look::Buildings => ("#e6d0bd", "#74503a", "#f7ede1", &[(HOUSE, &["-31-6", "9 28"])]),
        Look::Town => ("#cfab95", "#5d3a28", "#f7ede1", &[(HOUSE, &["-35-12", "13-14", "-10 10", "-34 36", "14 34"])]),
        Look::Water => ("#aed2ee", "#3c78ad", "none", &[(WAVE, &["-32-22", "0 2", "-26 26"])]),
        Look::Crags => ("#b9b4ad", "#4d4944", "#8f8a83", &[(PEAK, &["-38 4", "-2 34"])]),
    };
    canvas.add(format_args!(r#"<rect x="-{HALF}" y="-{HALF}" width="{SQUARE}" height="{SQUARE}" fill="{ground}"/>"#));
    let each = shapes.iter().flat_map(|(shape, places)| places.iter().map(move |place| format!("M{place}{shape}")));
    let path: String = each.collect();
    if !path.is_empty() {
        let faded = if terrain.symbol.is_some() { r#" opacity=".3""# } else { "" };
        canvas.add(format_args!(
            r#"<path d="{path}" fill="{fill}" stroke="{line}" stroke-width="2" stroke-linejoin="round"{faded}/>"#
        ));
    }
    if let Some(symbol) = terrain.symbol {
        // The frame shows round a counter.
        canvas.add(format_args!(
            r#"<path d="M-41-41h82v82h-82z" fill="none" stroke="{MUTED}" stroke-width="3" stroke-dasharray="8 5"/>"#
        ));
        canvas.text(0, 10, Pen::new(40, MUTED).bold().centred(), &symbol.to_string());
    }
}

/// A small copy of the terrain that a counter hides, at its corner.
pub(super) fn badge(canvas: &mut Canvas, terrain: &Terrain) {
    canvas.scaled((HALF - 5, HALF - 5), 19, |canvas| {
        patch(canvas, terrain);
        canvas.add(format_args!(r#"<path d="M-44-44h88v88h-88z" fill="none" stroke="{INK}" stroke-width="5"/>"#));
    });
}

/// Rivers, then roads, and then the crossings.
pub(super) fn edges(canvas: &mut Canvas, edges: &[Edge]) {
    let wide = |way: Facing| (i32::from(way.offset().0), i32::from(way.offset().1));
    let [mut rivers, mut roads, mut bridges, mut fords] = [const { String::new() }; 4];
    for edge in edges {
        let ((x, y), (east, south), (across, down)) = (centre(edge.square), wide(edge.side), wide(edge.side.turned(1)));
        let middle = (x + HALF * east, y + HALF * south);
        let line = |(across, down): (i32, i32), half: i32| {
            format!(
                "M{} {}l{} {}",
                middle.0 - half * across,
                middle.1 - half * down,
                2 * half * across,
                2 * half * down
            )
        };
        match edge.feature {
            Feature::Road => roads += &format!("M{x} {y}L{} {}", middle.0, middle.1),
            _ => rivers += &line((across, down), HALF),
        }
        match edge.feature {
            Feature::Bridge => bridges += &line((east, south), 15),
            Feature::Ford => fords += &line((east, south), 14),
            _ => {}
        }
    }
    let round = r#"stroke-linecap="round""#;
    let strokes = [
        (&rivers, "#3c78ad", 12, round),
        (&rivers, "#8fc1e8", 8, round),
        (&roads, "#96774c", 11, round),
        (&roads, "#e7d5ab", 7, round),
        (&bridges, "#4a3826", 24, ""),
        (&bridges, "#e7d5ab", 14, ""),
        (&fords, "#4a3826", 16, r#"stroke-dasharray="4 4""#),
    ];
    for (path, colour, width, style) in strokes.into_iter().filter(|(path, ..)| !path.is_empty()) {
        canvas.add(format_args!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {style}/>"#));
    }
}

/// An objective's flag, from the foot of its pole. Nobody's is a pennant.
pub(super) fn flag(canvas: &mut Canvas, holder: Option<Side>) {
    let (cloth, fill, line) = match holder.map(Livery::of) {
        Some(livery) => ("h18v13h-18z", livery.body, livery.colour),
        None => ("l19 7-19 7z", "#f2c94c", INK),
    };
    canvas.add(format_args!(r##"<path d="M0-24{cloth}v24" fill="none" stroke="#fff" stroke-width="5"/>"##));
    canvas.add(format_args!(r#"<path d="M0-24{cloth}v24" fill="{fill}" stroke="{line}" stroke-width="2"/>"#));
}
