//! The position as a picture: cards on a green table.

use linstock_battle::grid::Square;
use linstock_battle::house::Holder;
use linstock_battle::{Side, escape_xml};

use super::marks::Marks;
use super::unit::{Arm, State};
use super::{Regiment, board};
use crate::combat::Formation;

/// The size of a square, and the margins around the board, in pixels.
const WIDE: usize = 104;
const TALL: usize = 84;
const LEFT: usize = 32;
const TOP: usize = 92;
/// Room for the lines of text above the narrowest board.
const NARROWEST: usize = 660;
/// The characters in each of the two lines of a name.
const NAME_WIDTH: usize = 15;

const SIDES: [&str; 2] = ["#1f4e9c", "#b3261e"];
/// The colours of added terrain, in turn. Each square bears its name too.
const TERRAINS: [&str; 6] = ["#8fb77e", "#a9c8de", "#cdb48a", "#c4bdb6", "#d9cf78", "#c9a9c4"];
const NOBODY: &str = "#6b5d3f";

fn corner(square: Square) -> (usize, usize) {
    (LEFT + square.column as usize * WIDE, TOP + square.row as usize * TALL)
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escape_xml(words))
}

pub(super) fn document(game: &Regiment) -> String {
    let size = game.setup.board;
    let bottom = TOP + size.rows as usize * TALL;
    let marks = Marks::of(&game.setup);
    let kept = kept(game);
    let (added, below) = (marks.key().len() + marks.terrains.iter().count(), bottom + 18 * game.holders.len());
    let (width, height) =
        ((2 * LEFT + size.columns as usize * WIDE).max(NARROWEST), below + 40 + 18 * (added + kept.len()));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fbf8f0\"/>\n"
    );
    let play = match &game.verdict {
        Some(verdict) => verdict.winner.map_or("a draw".into(), |side| format!("victory for {}", game.side_name(side))),
        None => format!("{}, {}", game.side_name(game.side), game.phase),
    };
    svg += &text(LEFT, 22, "font-weight=\"bold\"", &format!("Turn {}: {play}. {}", game.turn, board::clock(game)));
    for side in Side::BOTH {
        let style = format!("fill=\"{}\"", SIDES[side.index()]);
        svg += &text(LEFT, 42 + 18 * side.index(), &style, &board::standing(game, side));
    }
    svg += &table(game);
    svg += &objectives(game, bottom);
    svg.extend(game.on_board().map(|(unit, _)| card(game, unit, &marks)));
    svg += &additions(game, &marks, below);
    svg.extend(kept.iter().zip(added..).map(|(words, line)| text(LEFT, below + 20 + 18 * line, "", words)));
    svg.extend(game.on_board().filter_map(|(_, unit)| Some(march(unit.at, unit.destination?))));
    let key = "The bar on a card shows its formation. A green stone is an order, and hatching is disorder.";
    svg += &text(LEFT, height - 14, "font-size=\"11\" fill=\"#555\"", key);
    svg + "</svg>\n"
}

/// What the battle and each unit remember for house rules, a line for each.
fn kept(game: &Regiment) -> Vec<String> {
    let units = game.on_board().map(|(unit, _)| (format!("{} {}", unit + 1, game.name(unit)), Holder::Unit(unit)));
    let each = [("The battle".to_owned(), Holder::Battle)].into_iter().chain(units);
    let each = each.map(|(who, holder)| (who, game.memory.describe(holder))).filter(|(_, kept)| !kept.is_empty());
    each.map(|(who, kept)| format!("{who}: {kept}")).collect()
}

fn colour_of(terrain: usize) -> Option<&'static str> {
    Some(TERRAINS[terrain.checked_sub(1)? % TERRAINS.len()])
}

/// The key to what house rules have added, a line for each.
fn additions(game: &Regiment, marks: &Marks, top: usize) -> String {
    let letters = marks.arms.iter().chain(marks.formations.iter()).map(|(name, letter)| (name, Ok(*letter)));
    let terrains = game.setup.map.terrains().iter().enumerate();
    let terrains = terrains.filter_map(|(number, (name, _))| Some((name, Err(colour_of(number)?))));
    let each = letters.chain(terrains).zip((top + 20..).step_by(18)).map(|((name, sign), y)| {
        let sign = match sign {
            Ok(letter) => text(LEFT + 8, y, "text-anchor=\"middle\" font-weight=\"bold\"", &letter.to_string()),
            Err(fill) => format!("<rect x=\"{LEFT}\" y=\"{}\" width=\"16\" height=\"13\" fill=\"{fill}\"/>\n", y - 11),
        };
        [sign, text(LEFT + 24, y, "", name)].concat()
    });
    each.collect()
}

fn table(game: &Regiment) -> String {
    let (size, label) = (game.setup.board, "text-anchor=\"middle\" fill=\"#555\"");
    let squares = size.area().squares().map(|square| {
        let ((x, y), terrain) = (corner(square), colour_of(game.setup.map.number_at(square)));
        let fill = terrain.unwrap_or(["#d9e4c2", "#d0dcb6"][(square.column + square.row) as usize % 2]);
        let rect = format!("<rect x=\"{x}\" y=\"{y}\" width=\"{WIDE}\" height=\"{TALL}\" fill=\"{fill}\"/>\n");
        let name =
            terrain.map(|_| self::label(x + WIDE / 2, y + TALL - 18, "fill=\"#333\"", game.setup.map.at(square)));
        [rect, name.unwrap_or_default()].concat()
    });
    let letters = (0..size.columns as usize)
        .map(|at| text(LEFT + at * WIDE + WIDE / 2, TOP - 7, label, &Square::letters(at as i8)));
    let numbers =
        (0..size.rows as usize).map(|at| text(LEFT / 2, TOP + at * TALL + TALL / 2 + 4, label, &(at + 1).to_string()));
    let hatching = "<pattern id=\"disorder\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\" \
                    patternTransform=\"rotate(45)\"><rect width=\"8\" height=\"8\" fill=\"#fff\"/>\
                    <rect width=\"4\" height=\"8\" fill=\"#f6d98a\"/></pattern>\n";
    squares.chain(letters).chain(numbers).chain([hatching.to_owned()]).collect()
}

/// A frame round each objective, which shows even under a card, and a list of them below the board.
fn objectives(game: &Regiment, bottom: usize) -> String {
    let each = game.setup.objectives.iter().zip(&game.holders).enumerate().map(|(number, (objective, holder))| {
        let ((x, y), colour) = (corner(objective.at), holder.map_or(NOBODY, |side| SIDES[side.index()]));
        let held = holder.map_or("nobody's", |side| game.side_name(side));
        let fill = colour_of(game.setup.map.number_at(objective.at)).map_or("#eadcae", |_| "none");
        let frame = format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{fill}\" stroke=\"{colour}\" \
             stroke-width=\"3\" stroke-dasharray=\"7 4\"/>\n",
            x + 2,
            y + 2,
            WIDE - 4,
            TALL - 4
        );
        let entry = format!("{}: {held}", board::place(game, objective));
        let name = label(x + WIDE / 2, y + TALL / 2, "font-style=\"italic\"", &objective.name);
        [frame, name, text(LEFT, bottom + 20 + 18 * number, &format!("fill=\"{colour}\""), &entry)].concat()
    });
    each.collect()
}

/// A name on up to two centred lines, cut short if it must be.
fn label(x: usize, y: usize, style: &str, name: &str) -> String {
    let fits = |line: &str| line.chars().count() <= NAME_WIDTH;
    let space = name.rmatch_indices(' ').map(|(at, _)| at).find(|at| fits(&name[..*at])).filter(|_| !fits(name));
    let lines = space.map_or([name, ""], |at| [&name[..at], &name[at + 1..]]);
    let style = format!("text-anchor=\"middle\" font-size=\"10.5\" {style}");
    let each = lines.into_iter().zip([y, y + 12]).filter(|(line, _)| !line.is_empty()).map(|(line, y)| {
        let line =
            if fits(line) { line.to_owned() } else { line.chars().take(NAME_WIDTH - 1).chain(['…']).collect() };
        text(x, y, &style, &line)
    });
    each.collect()
}

fn card(game: &Regiment, unit: usize, marks: &Marks) -> String {
    let (card, it) = (game.card(unit), &game.units[unit]);
    let ((x, y), colour) = (corner(it.at), SIDES[card.side.index()]);
    let fill = if it.is_steady() { "#fff" } else { "url(#disorder)" };
    // The usual map symbols: a cross for foot, a slash for horse and a ball for guns.
    let arm = match card.arm {
        Arm::Artillery => "<circle cx=\"24\" cy=\"20\" r=\"3.5\" fill=\"currentColor\"/>",
        Arm::Cavalry if it.mounted => "<path d=\"M13 27 35 13\"/>",
        Arm::Cavalry | Arm::Infantry => "<path d=\"M13 27 35 13M13 13 35 27\"/>",
    };
    let formation = match it.formation.like {
        Formation::Line => "<path d=\"M41 20h26\" stroke-width=\"5\"/>",
        Formation::Column => "<path d=\"M54 12v16\" stroke-width=\"7\"/>",
        Formation::Skirmish => "<path d=\"M41 20h26\" stroke-width=\"4\" stroke-dasharray=\"4 3.3\"/>",
        Formation::Square => "<path d=\"M48 14h12v12h-12z\" stroke-width=\"3\"/>",
    };
    // What a house rule has added is drawn as its original, with its letter on top.
    let letters = [(24, marks.arms.of(card.troop_type.name())), (54, marks.formations.of(game.formation_name(unit)))];
    let letters = letters.into_iter().filter_map(|(x, letter)| {
        let letter = text(x, 24, "text-anchor=\"middle\" font-size=\"11\" font-weight=\"bold\"", &letter?.to_string());
        Some(format!("<circle cx=\"{x}\" cy=\"20\" r=\"6.5\" fill=\"#fff\"/>{letter}"))
    });
    let letters: String = letters.collect();
    let stone =
        if it.order.is_some() { "<circle cx=\"96\" cy=\"9\" r=\"7\" fill=\"#1e9e4a\" stroke=\"#fff\"/>" } else { "" };
    let about = [format!("{}: {} {}, ammunition {}", card.name, card.quality, card.arm, it.ammunition)];
    let about = escape_xml(&[&about[..], &board::remarks(game, unit)].concat().join(", "));
    let strength = match it.state {
        State::Immobile => format!("{} immobile", it.men),
        _ if card.guns > 0 => format!("{} guns", game.guns(unit)),
        _ => format!("{} {}", it.men, card.quality),
    };
    format!(
        "<g transform=\"translate({x} {y})\" color=\"{colour}\"><title>{about}</title>\n\
         <rect x=\"7\" y=\"7\" width=\"90\" height=\"70\" rx=\"5\" fill=\"{fill}\" stroke=\"{colour}\" \
         stroke-width=\"2.5\"/>\n\
         <g stroke=\"{colour}\" fill=\"none\"><path d=\"M13 13h22v14h-22z\"/>{arm}{formation}</g>\n{letters}{}{}{}{stone}</g>\n",
        text(80, 25, "text-anchor=\"middle\" font-weight=\"bold\" fill=\"currentColor\"", &(unit + 1).to_string()),
        label(52, 43, "", &card.name),
        text(52, 71, "text-anchor=\"middle\" font-size=\"10.5\" font-weight=\"bold\"", &strength),
    )
}

/// A move that has been ordered, and not yet made.
fn march(from: Square, to: Square) -> String {
    let [(x1, y1), (x2, y2)] = [from, to].map(corner).map(|(x, y)| (x + WIDE / 2, y + TALL / 2));
    format!(
        "<g stroke=\"#1e9e4a\" stroke-width=\"3\" opacity=\"0.7\"><path d=\"M{x1} {y1} {x2} {y2}\" \
         stroke-dasharray=\"6 4\"/><circle cx=\"{x2}\" cy=\"{y2}\" r=\"6\" fill=\"#fff\"/></g>\n"
    )
}
