//! The board for a terminal. A square is four characters by two, and rivers run in the gaps.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::{Ink, Picture, Side, action};
use linstock_core::Family;
use unicode_width::UnicodeWidthStr;

use super::{factors, fortunes, grounds, remembered, stance, tag, troops};
use crate::game::army::{Arm, Unit};
use crate::game::map::{Ground, Map, Water};
use crate::game::position::Position;
use crate::game::sorts::{Sort, Sorts};
use crate::terms::{Stance, Terrain, Troops};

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
    action::list_objectives(game, &mut page, |_| None);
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
    match ground.like() {
        Some(Terrain::Rough) => Ink::Green,
        Some(Terrain::Clear) if !ground.blocks_sight => Ink::Faint,
        None if !ground.blocks_sight => Ink::Water,
        _ => Ink::Earth,
    }
}

fn half_square(page: &mut Picture, game: &Position, square: Square, upper: bool) {
    let (map, clear) = (game.map(), &game.map().grounds[0]);
    let ground = map.ground(square).unwrap_or(clear);
    let fill = if ground == clear { ' ' } else { ground.symbol };
    let road = |side: Facing| map.border(square, side).road;
    let exits: usize = Facing::ALL.iter().map(|side| usize::from(road(*side)) << *side as usize).sum();
    let paved = |side: Facing, symbol: char| if road(side) { (Ink::Earth, symbol) } else { (ink(ground), fill) };
    let cells = match (game.occupant(square), upper) {
        (Some(unit), true) => {
            page.push(Ink::Side(unit.side), format_args!("{}{}", ARROWS[unit.facing as usize], tag(game, unit)));
            return;
        }
        (Some(unit), false) => {
            let [arm, stance, steps] = status(game, unit).map(|symbol| (Ink::Side(unit.side), symbol));
            [(ink(ground), fill), arm, stance, steps]
        }
        (None, true) => {
            if let Some(objective) = game.memory.action().objective_at(square) {
                page.push(Ink::Earth, action::marker(objective)).push(ink(ground), fill);
                return;
            }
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

/// A letter for each added sort: the first of its name that is free, or failing that any other.
fn letters<T: Family>(sorts: &Sorts<T>, published: &str) -> impl Iterator<Item = (Sort<T>, char)> {
    let mut taken = published.to_owned();
    sorts.added().map(move |sort| {
        let own = sorts.name(sort).chars().filter(char::is_ascii_lowercase);
        let letter = own.chain('a'..='z').find(|letter| !taken.contains(*letter)).unwrap_or('?');
        taken.push(letter);
        (sort, letter)
    })
}

fn added_troops(game: &Position) -> impl Iterator<Item = (Sort<Troops>, char)> {
    letters(&game.numbers().troops, "fhmdgl").map(|(troops, letter)| (troops, letter.to_ascii_uppercase()))
}

fn added_stances(game: &Position) -> impl Iterator<Item = (Sort<Stance>, char)> {
    letters(&game.numbers().stances, "mscd")
}

/// Its troops, its stance, and the steps of confidence that it has left.
fn status(game: &Position, unit: &Unit) -> [char; 3] {
    let arm = match unit.arm {
        Arm::Foot => 'F',
        Arm::Horse => 'H',
        Arm::Dragoons if unit.mounted => 'M',
        Arm::Dragoons => 'D',
        Arm::FieldGuns => 'G',
        Arm::LightGuns => 'L',
    };
    let troops = added_troops(game).find(|(troops, _)| *troops == unit.troops()).map_or(arm, |(_, letter)| letter);
    let initial = char::from(unit.stance.like.name().as_bytes()[0]);
    let stance = added_stances(game).find(|(stance, _)| *stance == unit.stance).map_or(initial, |(_, letter)| letter);
    [troops, stance, char::from(b'0' + unit.confidence.steps_left() as u8)]
}

fn key(page: &mut Picture, game: &Position) {
    let map = game.map();
    let has =
        |wanted: Water| map.squares().any(|at| Facing::ALL.iter().any(|it| map.border(at, *it).water == Some(wanted)));
    let waters = [(Water::River, "river"), (Water::Bridge, "bridge"), (Water::Ford, "ford")];
    let waters = waters.into_iter().filter(|(it, _)| has(*it)).map(|(it, name)| (water(it).1, name));
    let symbols = grounds(game).map(|ground| (ground.symbol, ground.name.as_str())).chain(waters);
    let symbols: Vec<String> = symbols.map(|(symbol, name)| format!("{symbol} {name}")).collect();
    page.line(Ink::Faint, "Under a tag: its troops, its stance and the steps it has left. Fs4 is foot,");
    page.line(Ink::Faint, "shooting, steady. Factors are shooting + light guns / close combat.");
    let (numbers, units) = (game.numbers(), || game.units.iter().filter(|unit| unit.is_on_table()));
    let troops = added_troops(game).filter(|(troops, _)| units().any(|unit| unit.troops() == *troops));
    let stances = added_stances(game).filter(|(stance, _)| units().any(|unit| unit.stance == *stance));
    let troops = troops.map(|(troops, letter)| format!("{letter} {}", numbers.troops.name(troops)));
    let stances = stances.map(|(stance, letter)| format!("{letter} {} stance", numbers.stances.name(stance)));
    let added: Vec<String> = troops.chain(stances).collect();
    if !added.is_empty() {
        page.line(Ink::Faint, format_args!("By house rules: {}.", added.join(", ")));
    }
    if !symbols.is_empty() {
        page.line(Ink::Faint, symbols.join("  "));
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width - text.width()))
}

fn roster(page: &mut Picture, game: &Position, side: Side) {
    page.end_line().line(Ink::Strong, format_args!("{}: {}", game.setting.army(side).name, fortunes(game, side)));
    let width = game.setting.titles.iter().map(|title| title.name.width()).max().unwrap_or(0);
    let troops_width = game.units.iter().map(|unit| troops(game, unit).width()).fold(10, usize::max);
    let stance_width = game.units.iter().map(|unit| stance(game, unit).width()).fold(12, usize::max);
    for (id, commander) in game.setting.commanders.iter().enumerate().filter(|(_, it)| it.side == side) {
        page.line(
            Ink::Plain,
            format_args!(" {}{}", commander.name, if commander.is_chief { ", in chief" } else { "" }),
        );
        let command = game.army(side).filter(|unit| usize::from(unit.commander) == id).map(|unit| unit.id.into());
        for (subtotal, units) in action::by_brigade(game, command) {
            subtotal.iter().for_each(|subtotal| _ = page.line(Ink::Plain, format_args!("  {subtotal}")));
            for unit in units.into_iter().map(|unit| &game.units[unit]) {
                let title = format!("  {} {}  ", tag(game, unit), padded(game.name(unit.id), width));
                if unit.is_lost() {
                    page.line(Ink::Faint, format_args!("{title}destroyed"));
                    continue;
                }
                let (troops, stance) =
                    (padded(troops(game, unit), troops_width), padded(stance(game, unit), stance_width));
                let (factors, confidence) = (factors(unit), unit.confidence);
                let place =
                    if unit.deployed { format!("{}{}", unit.at, ARROWS[unit.facing as usize]) } else { "-".into() };
                let kept = Some(remembered(game, unit))
                    .filter(|it| !it.is_empty())
                    .map(|it| format!("; {it}"))
                    .unwrap_or_default();
                let line = format_args!("{place:<5} {troops} {factors:>5}  {stance}  {confidence}{kept}");
                page.push(Ink::Side(side), title).line(Ink::Plain, line);
                if unit.in_reserve && !unit.deployed {
                    page.line(Ink::Faint, format_args!("      {}", game.memory.action().awaited(unit.id.into())));
                }
            }
        }
    }
}
