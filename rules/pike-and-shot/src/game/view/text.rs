//! The board for a terminal. A square is four characters by two, and rivers run in the gaps.

use linstock_battle::{Ink, Picture, Side};
use unicode_width::UnicodeWidthStr;

use super::{factors, fortunes, grounds, troops};
use crate::game::army::{Arm, Unit};
use crate::game::map::{Ground, Map, Water};
use crate::game::position::Position;
use crate::game::square::{Facing, Square};
use crate::terms::Terrain;

const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];
/// A road in a square, by the sum of its exits: north 1, east 2, south 4, west 8.
const JUNCTIONS: [char; 16] = [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

pub(crate) fn board(game: &Position) -> Picture {
    let (map, mut page) = (game.map(), Picture::new());
    let letters: String = (0..map.columns).map(|column| format!("  {:<3}", Square::letters(column))).collect();
    page.line(Ink::Faint, format_args!("  {letters}"));
    for row in 0..map.rows {
        let squares = || (0..map.columns).map(move |column| Square { column, row });
        if row == 0 {
            river(&mut page, map, squares(), Facing::North);
        }
        for upper in [true, false] {
            page.push(Ink::Faint, if upper { format!("{:>2}", row + 1) } else { "  ".to_owned() });
            gap(&mut page, map, Square { column: 0, row }, Facing::West, upper);
            for square in squares() {
                half_square(&mut page, game, square, upper);
                gap(&mut page, map, square, Facing::East, upper);
            }
            page.end_line();
        }
        river(&mut page, map, squares(), Facing::South);
    }
    key(&mut page, game);
    Side::BOTH.into_iter().for_each(|side| roster(&mut page, game, side));
    page
}

fn water(water: Water) -> (Ink, char) {
    match water {
        Water::River => (Ink::Water, '≈'),
        Water::Ford => (Ink::Water, 'f'),
        Water::Bridge => (Ink::Earth, '='),
    }
}

/// A line of its own between two rows, if water runs there.
fn river(page: &mut Picture, map: &Map, row: impl Iterator<Item = Square>, side: Facing) {
    let waters: Vec<Option<Water>> = row.map(|square| map.border(square, side).water).collect();
    if waters.iter().any(Option::is_some) {
        page.push(Ink::Plain, "   ");
        for found in waters {
            match found.map(water) {
                Some((ink, symbol)) => page.push(Ink::Water, '≈').push(ink, symbol).push(Ink::Water, "≈≈≈"),
                None => page.push(Ink::Plain, "     "),
            };
        }
        page.end_line();
    }
}

fn gap(page: &mut Picture, map: &Map, square: Square, side: Facing, upper: bool) {
    let border = map.border(square, side);
    let (ink, symbol) = match border.water {
        Some(found) => water(if upper { Water::River } else { found }),
        None if border.road && !upper => (Ink::Earth, '─'),
        None => (Ink::Plain, ' '),
    };
    page.push(ink, symbol);
}

fn ink(ground: &Ground) -> Ink {
    match ground.terrain {
        Some(Terrain::Rough) => Ink::Green,
        Some(Terrain::Clear) if !ground.blocks_sight => Ink::Faint,
        None if !ground.blocks_sight => Ink::Water,
        _ => Ink::Earth,
    }
}

/// The first side's tags are in capitals, so that the board needs no colour.
fn tag(game: &Position, unit: &Unit) -> String {
    let tag = &game.setting.titles[usize::from(unit.id)].tag;
    if unit.side == Side::First { tag.to_uppercase() } else { tag.to_string() }
}

fn half_square(page: &mut Picture, game: &Position, square: Square, upper: bool) {
    let (map, ground) = (game.map(), game.map().ground(square).unwrap_or(&Ground::ALL[0]));
    let fill = if *ground == Ground::ALL[0] { ' ' } else { ground.symbol };
    let road = |side: Facing| map.border(square, side).road;
    let exits: usize = Facing::ALL.iter().map(|side| usize::from(road(*side)) << *side as usize).sum();
    let paved = |side: Facing, symbol: char| if road(side) { (Ink::Earth, symbol) } else { (ink(ground), fill) };
    let cells = match (game.occupant(square), upper) {
        (Some(unit), true) => {
            page.push(Ink::Side(unit.side), format_args!("{}{}", ARROWS[unit.facing as usize], tag(game, unit)));
            return;
        }
        (Some(unit), false) => {
            let [arm, stance, steps] = status(unit).map(|symbol| (Ink::Side(unit.side), symbol));
            [(ink(ground), fill), arm, stance, steps]
        }
        (None, true) => {
            let centre = if road(Facing::North) { (Ink::Earth, '│') } else { (ink(ground), ground.symbol) };
            [(ink(ground), fill), centre, (ink(ground), fill), (ink(ground), fill)]
        }
        (None, false) => {
            let centre = if exits > 0 { (Ink::Earth, JUNCTIONS[exits]) } else { (ink(ground), fill) };
            [paved(Facing::West, '─'), centre, paved(Facing::East, '─'), paved(Facing::East, '─')]
        }
    };
    for (ink, symbol) in cells {
        page.push(ink, symbol);
    }
}

/// Its arm, its stance, and the steps of confidence that it has left.
fn status(unit: &Unit) -> [char; 3] {
    let arm = match unit.arm {
        Arm::Foot => 'F',
        Arm::Horse => 'H',
        Arm::Dragoons if unit.mounted => 'M',
        Arm::Dragoons => 'D',
        Arm::FieldGuns => 'G',
        Arm::LightGuns => 'L',
    };
    [arm, char::from(unit.stance.name().as_bytes()[0]), char::from(b'0' + unit.confidence.steps_left() as u8)]
}

fn key(page: &mut Picture, game: &Position) {
    let map = game.map();
    let has =
        |wanted: Water| map.squares().any(|at| Facing::ALL.iter().any(|it| map.border(at, *it).water == Some(wanted)));
    let waters = [(Water::River, "river"), (Water::Bridge, "bridge"), (Water::Ford, "ford")];
    let waters = waters.into_iter().filter(|(it, _)| has(*it)).map(|(it, name)| (water(it).1, name));
    let symbols = grounds(game).map(|ground| (ground.symbol, ground.name)).chain(waters);
    let symbols: Vec<String> = symbols.map(|(symbol, name)| format!("{symbol} {name}")).collect();
    page.line(Ink::Faint, "Under a tag: its troops, its stance and the steps it has left. Fs4 is foot,");
    page.line(Ink::Faint, "shooting, steady. Factors are shooting + light guns / close combat.");
    if !symbols.is_empty() {
        page.line(Ink::Faint, symbols.join("  "));
    }
}

fn roster(page: &mut Picture, game: &Position, side: Side) {
    page.end_line().line(Ink::Strong, fortunes(game, side));
    let width = game.setting.titles.iter().map(|title| title.name.width()).max().unwrap_or(0);
    for (id, commander) in game.setting.commanders.iter().enumerate().filter(|(_, it)| it.side == side) {
        page.line(
            Ink::Plain,
            format_args!(" {}{}", commander.name, if commander.is_chief { ", in chief" } else { "" }),
        );
        for unit in game.army(side).filter(|unit| usize::from(unit.commander) == id) {
            let name = game.name(unit.id);
            let title = format!("  {} {name}{}  ", tag(game, unit), " ".repeat(width - name.width()));
            if unit.is_lost() {
                page.line(Ink::Faint, format_args!("{title}destroyed"));
                continue;
            }
            let (Unit { stance, confidence, .. }, troops, factors) = (unit, troops(unit), factors(unit));
            let place = if unit.deployed { format!("{}{}", unit.at, ARROWS[unit.facing as usize]) } else { "-".into() };
            let line = format_args!("{place:<5} {troops:<10} {factors:>5}  {stance:<12}  {confidence}");
            page.push(Ink::Side(side), title).line(Ink::Plain, line);
        }
    }
}
