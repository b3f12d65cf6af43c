//! The board as an SVG document.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::house::Holder;
use linstock_battle::{Game, Side, escape_xml};

use super::{factors, fortunes, grounds, remembered, stance, troops};
use crate::game::army::Unit;
use crate::game::map::{Ground, Map, Water};
use crate::game::position::Position;
use crate::terms::Terrain;

const SQUARE: i32 = 76;
const HALF: i32 = SQUARE / 2;
const LEFT: i32 = 32;
const TOP: i32 = 76;
const NARROWEST: i32 = 760;
const COLOURS: [&str; 2] = ["#a3262a", "#1f4e8c"];
const WATER: &str = "#5b9bd5";
const ROAD: &str = "#a5845a";

pub(crate) fn board(game: &Position) -> String {
    let map = game.map();
    let bottom = TOP + SQUARE * i32::from(map.rows);
    let width = (2 * LEFT + SQUARE * i32::from(map.columns)).max(NARROWEST);
    let (key, height) = key(game, bottom, width);
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#222">"##
        ),
        format!("<title>{}</title>", escape_xml(&heading(game))),
        format!(r##"<rect width="{width}" height="{height}" fill="#fffdf7"/>"##),
        text(LEFT, 32, r#"font-size="19" font-weight="bold""#, &heading(game)),
    ];
    let centred = r##"text-anchor="middle" fill="#666""##;
    for square in map.squares() {
        let (x, y) = centre(square);
        parts.extend(map.ground(square).map(|ground| patch(ground, x - HALF, y - HALF, SQUARE)));
        parts.extend((square.row == 0).then(|| text(x, TOP - 8, centred, &Square::letters(square.column))));
        parts.extend((square.column == 0).then(|| text(LEFT / 2, y + 5, centred, &(square.row + 1).to_string())));
    }
    parts.extend(borders(map));
    parts.extend(game.units.iter().filter(|unit| unit.is_on_table()).map(|unit| counter(game, unit)));
    parts.extend(key);
    parts.push("</svg>\n".to_owned());
    parts.join("\n")
}

fn heading(game: &Position) -> String {
    let name = |side: Side| &game.setting.army(side).name;
    let state = match game.result().map(|verdict| verdict.winner) {
        Some(Some(side)) => format!("victory for {}", name(side)),
        Some(None) => "a draw".to_owned(),
        None => format!("{}, {} to act", game.phase(), name(game.to_act())),
    };
    format!("{} · turn {} of {} · {state}", game.setting.title, game.turn, game.setting.last_turn)
        .trim_start_matches([' ', '·'])
        .into()
}

fn centre(square: Square) -> (i32, i32) {
    (LEFT + SQUARE * i32::from(square.column) + HALF, TOP + SQUARE * i32::from(square.row) + HALF)
}

fn text(x: i32, y: i32, style: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" {style}>{}</text>"#, escape_xml(words))
}

/// A square of ground, with a mark so that it can be told apart in grey.
fn patch(ground: &Ground, x: i32, y: i32, size: i32) -> String {
    const TUFTS: &str = "M14 24l3-8 3 8m28-4l3-8 3 8M32 44l3-8 3 8M12 66l3-8 3 8m34-4l3-8 3 8";
    const TREES: &str = "M8 32l10-22 10 22zM44 28l10-22 10 22zM26 68l11-26 11 26z";
    const SLOPES: &str = "M6 34q14-22 28 0M36 62q16-24 32 0";
    const HOUSES: &str = "M8 34V20l10-10 10 10v14zM42 66V50l11-11 11 11v16z";
    const WAVES: &str = "M10 28q7-8 14 0t14 0M34 54q7-8 14 0t14 0";
    const PEAKS: &str = "M6 60l16-40 12 24 12-32 22 48";
    let (fill, mark) = match (ground.like(), ground.blocks_sight) {
        (Some(Terrain::Clear), false) => ("#eef0d5", ""),
        (Some(Terrain::Clear), true) => ("#dfcd9c", SLOPES),
        (Some(Terrain::Rough), false) => ("#c9d9a0", TUFTS),
        (Some(Terrain::Rough), true) if ground.name == "woods" => ("#8fb77c", TREES),
        (Some(Terrain::Rough), true) => ("#bdb97f", SLOPES),
        (Some(Terrain::Buildings), false) => ("#ddc3b2", HOUSES),
        (Some(Terrain::Buildings), true) => ("#c5a08c", HOUSES),
        (None, false) => ("#a9cdee", WAVES),
        (None, true) => ("#aaa59f", PEAKS),
    };
    let scale = f64::from(size) / f64::from(SQUARE);
    let mark = match mark {
        // A house rule's terrain has its original's colour, a frame that shows round a base, and its symbol.
        _ if ground.terrain.is_some_and(|terrain| terrain.is_added()) => {
            let frame = r##"<rect x="3" y="3" width="70" height="70" fill="none" stroke="#6b4f2a" stroke-width="5" stroke-dasharray="9 5"/>"##;
            let style = r##"font-size="40" font-weight="bold" text-anchor="middle" fill="#000" fill-opacity=".45""##;
            [frame, &text(HALF, 52, style, &ground.symbol.to_string())].concat()
        }
        "" => String::new(),
        _ => format!(r##"<path d="{mark}" fill="none" stroke="#000" stroke-opacity=".35" stroke-width="2"/>"##),
    };
    format!(
        r##"<g transform="translate({x} {y}) scale({scale:.2})"><rect width="{SQUARE}" height="{SQUARE}" fill="{fill}" stroke="#b9b9a0"/>{mark}</g>"##
    )
}

fn stroke((x, y): (i32, i32), (across, down): (i32, i32), colour: &str, style: &str) -> String {
    format!(r#"<path d="M{x} {y}l{across} {down}" stroke="{colour}" {style}/>"#)
}

/// A bridge or ford, over a border that runs one way.
fn crossing(water: Water, (x, y): (i32, i32), (across, down): (i32, i32)) -> Option<String> {
    let (colour, style) = match water {
        Water::River => return None,
        Water::Bridge => ("#4a3826", r#"stroke-width="16""#),
        Water::Ford => ("#fff", r#"stroke-width="8" stroke-dasharray="4 3""#),
    };
    Some(stroke((x - 12 * across, y - 12 * down), (24 * across, 24 * down), colour, style))
}

/// Roads, then rivers, then the crossings on top.
fn borders(map: &Map) -> Vec<String> {
    let [mut roads, mut rivers, mut crossings] = [const { Vec::new() }; 3];
    let wide = |way: Facing| (i32::from(way.offset().0), i32::from(way.offset().1));
    let round = r#"stroke-width="7" stroke-linecap="round""#;
    for (square, side) in map.squares().flat_map(|square| Facing::ALL.iter().map(move |side| (square, *side))) {
        let (border, (x, y), (out_x, out_y), along) =
            (map.border(square, side), centre(square), wide(side), wide(side.turned(1)));
        let middle = (x + HALF * out_x, y + HALF * out_y);
        if border.road {
            roads.push(stroke((x, y), (HALF * out_x, HALF * out_y), ROAD, round));
        }
        if let Some(water) = border.water {
            let corner = (middle.0 - HALF * along.0, middle.1 - HALF * along.1);
            rivers.push(stroke(corner, (SQUARE * along.0, SQUARE * along.1), WATER, round));
            crossings.extend(crossing(water, middle, along));
        }
    }
    [roads, rivers, crossings].concat()
}

/// As much of a name as fits on a base.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 12;
    match name.chars().nth(LONGEST) {
        Some(_) => name.chars().take(LONGEST - 1).chain(['…']).collect(),
        None => name.to_owned(),
    }
}

/// A unit's base, pointed at its front, with a pip for each step of confidence.
fn counter(game: &Position, unit: &Unit) -> String {
    let ((x, y), colour, name) = (centre(unit.at), COLOURS[unit.side.index()], game.name(unit.id));
    let (arm, stance) = (game.numbers().troops_of(unit), stance(game, unit));
    let about = format!("{name}: {arm}, {stance}, {}, facing {}", unit.confidence, unit.facing);
    let (short, troops) =
        (shortened(name), if unit.is_guns() && !unit.troops().is_added() { "guns" } else { troops(game, unit) });
    let troops = format!("{} {}", shortened(troops), factors(unit));
    let squeezed = if troops.chars().count() > 13 { r#"textLength="54" lengthAdjust="spacingAndGlyphs""# } else { "" };
    let size = (76 / short.chars().count().max(1)).min(11);
    let steps = unit.start.min(unit.confidence).steps_left();
    let pips = (0..steps).map(|step| {
        let fill = if step < unit.confidence.steps_left() { "#fff" } else { "none" };
        format!(r##"<circle cx="{}" cy="20" r="3" fill="{fill}" stroke="#fff"/>"##, 9 * step - 9 * (steps - 1) / 2)
    });
    [
        format!(r##"<g transform="translate({x} {y})" text-anchor="middle" fill="#fff" font-size="8">"##),
        format!("<title>{}</title>", escape_xml(&about)),
        format!(
            r##"<path d="M-29-28H-12L0-37 12-28H29V29H-29z" transform="rotate({})" fill="{colour}" stroke="#fff"/>"##,
            90 * unit.facing as usize
        ),
        text(0, -13, &format!(r#"font-size="{size}" font-weight="bold""#), &short),
        text(0, -1, squeezed, &troops),
        text(0, 10, "", &shortened(stance)),
        pips.collect(),
        "</g>".to_owned(),
    ]
    .concat()
}

/// The key under the map, and where the page then ends.
fn key(game: &Position, bottom: i32, width: i32) -> (Vec<String>, i32) {
    let mut parts = Vec::new();
    for (side, y) in Side::BOTH.into_iter().zip([bottom + 24, bottom + 44]) {
        let waiting = game.army(side).filter(|unit| unit.is_waiting()).count();
        let waiting = if waiting > 0 { format!(", {waiting} to deploy") } else { String::new() };
        let style = format!(r#"font-weight="bold" fill="{}""#, COLOURS[side.index()]);
        parts.push(text(LEFT, y, &style, &(fortunes(game, side) + waiting.as_str())));
    }
    let (mut x, mut y) = (LEFT, bottom + 71);
    for ground in grounds(game) {
        let length = 40 + 7 * ground.name.chars().count() as i32;
        if x + length > width {
            (x, y) = (LEFT, y + 26);
        }
        parts.extend([patch(ground, x, y - 15, 20), text(x + 25, y, "", &ground.name)]);
        x += length;
    }
    let numbers = game.numbers();
    let troops = numbers.troops.added().filter(|troops| game.units.iter().any(|unit| unit.raised_as == *troops));
    let stances = numbers.stances.added().filter(|stance| game.units.iter().any(|unit| unit.stance == *stance));
    let troops = troops.map(|it| format!("By a house rule, {} are a sort of {}.", numbers.troops.name(it), it.like));
    let stances =
        stances.map(|it| format!("By a house rule, {} is a sort of {} stance.", numbers.stances.name(it), it.like));
    let note = "A base points to its front. Pips are confidence. Factors are shooting + light guns / close combat.";
    let units =
        game.units.iter().filter(|unit| !unit.is_lost()).map(|unit| (game.name(unit.id), remembered(game, unit)));
    let kept = [("The battle", game.memory.describe(Holder::Battle))].into_iter().chain(units);
    let kept = kept.filter(|(_, values)| !values.is_empty()).map(|(whose, values)| format!("{whose}: {values}"));
    y += 8;
    for line in kept.chain(troops).chain(stances).chain([note.to_owned()]) {
        y += 18;
        parts.push(text(LEFT, y, r##"fill="#666""##, &line));
    }
    (parts, y + 15)
}
