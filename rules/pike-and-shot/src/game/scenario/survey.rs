//! A scenario's map: squares drawn in characters, and lists of roads, rivers and crossings.

use linstock_battle::Faults;
use linstock_battle::grid::{Facing, LONGEST_SIDE, Square};
use linstock_battle::scenario::flag;
use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Result, Value, names};
use unicode_width::UnicodeWidthChar;

use super::items;
use crate::game::map::{Ground, Map, Water};
use crate::game::sorts::Sorts;
use crate::terms::Terrain;

pub(super) fn read(file: &Node, terrains: &Sorts<Terrain>, faults: &mut Faults) -> Option<Map> {
    let grounds = faults.keep(grounds(file, terrains))?;
    let mut map = faults.keep(file.require("map").and_then(|map| drawn(map, grounds)))?;
    for (key, water) in [
        ("rivers", Some(Water::River)),
        ("bridges", Some(Water::Bridge)),
        ("fords", Some(Water::Ford)),
        ("roads", None),
    ] {
        for node in items(file, key, faults) {
            if faults.is_full() {
                break;
            }
            let laid = node.text().and_then(|text| match water {
                Some(water) => lay_water(&mut map, text, water),
                None => lay_road(&mut map, text),
            });
            faults.keep(laid.map_err(|fault| node.blame(fault)));
        }
    }
    Some(map)
}

/// The published sorts of square, and then those under `key`.
pub(super) fn grounds(file: &Node, terrains: &Sorts<Terrain>) -> Result<Vec<Ground>> {
    let mut grounds = Ground::published();
    for (symbol, meaning) in file.get("key").map_or(Ok(&[][..]), Node::entries)? {
        grounds.push(keyed(symbol, meaning, terrains, &grounds)?);
    }
    Ok(grounds)
}

/// Reads `E: earthworks`, or `O: {terrain: orchard, blocks_sight: yes}`.
fn keyed(symbol: &Node, meaning: &Node, terrains: &Sorts<Terrain>, taken: &[Ground]) -> Result<Ground> {
    let letter = symbol.text()?.parse::<char>().ok().filter(|it| it.width() == Some(1) && !it.is_whitespace());
    let letter = letter.ok_or_else(|| {
        symbol.fault("a symbol of the map is one narrow character").hint("write it like `E: earthworks`")
    })?;
    if let Some(other) = taken.iter().find(|other| other.symbol == letter) {
        return Err(symbol
            .fault(format!("`{letter}` stands for {} already", other.name))
            .hint("choose another symbol"));
    }
    let (terrain, blocks_sight) = match meaning.is_map() {
        true => meaning
            .only(&["terrain", "blocks_sight"])
            .and_then(|()| Ok((meaning.require("terrain")?, flag(meaning, "blocks_sight")?)))?,
        false => (meaning, false),
    };
    let terrain = terrains.under(terrain)?;
    Ok(Ground { symbol: letter, name: terrains.name(terrain).clone(), terrain: Some(terrain), blocks_sight })
}

/// Reads a block of text, or a list of rows.
fn drawn(node: &Node, grounds: Vec<Ground>) -> Result<Map> {
    let rows: Vec<&str> = match node.is_list() {
        true => node.list()?.iter().map(Node::text).collect::<Result<_>>()?,
        false => node.text()?.lines().map(str::trim).filter(|row| !row.is_empty()).collect(),
    };
    let width = |row: &str| row.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let sizes = 2..=LONGEST_SIDE as usize;
    if !sizes.contains(&rows.len()) {
        let fault = node.fault(format!("a map has 2 to {LONGEST_SIDE} rows, not {}", rows.len()));
        return Err(fault.hint("write `map: |`, and then a line for each row"));
    }
    // The commonest width is taken to be the one meant, so that the row with the slip is blamed.
    let widths: Vec<usize> = rows.iter().map(|row| width(row)).collect();
    let columns = *widths.iter().rev().max_by_key(|one| widths.iter().filter(|it| it == one).count()).unwrap_or(&0);
    if !sizes.contains(&columns) {
        return Err(node.fault(format!("a map has 2 to {LONGEST_SIDE} columns, not {columns}")));
    }
    let read: Vec<Result<Vec<usize>>> = rows.iter().map(|row| squares(row, columns, &grounds)).collect();
    if read.iter().any(Result::is_err) {
        Diagnostic::all(placed(node, &rows, &read))?;
    }
    Ok(Map::new(grounds, &read.into_iter().collect::<Result<Vec<_>>>()?))
}

/// The faults of the rows, each at its own line. To YAML a block is one value, so they are searched for.
fn placed<T>(node: &Node, rows: &[&str], read: &[Result<T>]) -> Vec<Diagnostic> {
    let start = node.place();
    let mut lines = start.source.text().lines().enumerate().skip(start.line - 1);
    let each = rows.iter().zip(read).filter_map(|(row, read)| {
        let found = lines.find_map(|(line, text)| Some(start.source.at(line + 1, text.find(row)? + 1)));
        Some(read.as_ref().err()?.clone().at(found.unwrap_or_else(|| start.clone())))
    });
    each.collect()
}

fn squares(row: &str, columns: usize, grounds: &[Ground]) -> Result<Vec<usize>> {
    let ground = |symbol: char| {
        grounds.iter().position(|ground| ground.symbol == symbol).ok_or_else(|| {
            let key: Vec<String> = grounds.iter().map(|it| format!("{} {}", it.symbol, it.name)).collect();
            let symbol = names::shorten(&symbol.to_string());
            Diagnostic::new(format!("`{symbol}` is not a symbol of the map"))
                .hint(format!("use {}, or say under `key` what it means", key.join(", ")))
        })
    };
    let squares: Vec<_> = row.chars().filter(|symbol| !symbol.is_whitespace()).map(ground).collect::<Result<_>>()?;
    if squares.len() != columns {
        return Err(Diagnostic::new(format!("this row has {} squares, and the others have {columns}", squares.len())));
    }
    Ok(squares)
}

/// Every square along `A1 to A4 to C4`.
fn line(map: &Map, text: &str) -> Result<Vec<Square>> {
    let words = text.split([' ', '-', '–', ',']).filter(|word| !word.is_empty() && !names::same(word, "to"));
    let mut squares: Vec<Square> = Vec::new();
    for word in words.take(map.area()) {
        let corner = map.square(word)?;
        while let Some(&last) = squares.last().filter(|last| **last != corner) {
            let crooked = || Diagnostic::new(format!("{last} and {corner} are not in one row or column"));
            squares
                .push(last.step(last.way_to(corner).ok_or_else(|| crooked().hint("name each square where it turns"))?));
        }
        if squares.is_empty() {
            squares.push(corner);
        }
    }
    Ok(squares)
}

fn lay_road(map: &mut Map, text: &str) -> Result<()> {
    let squares = line(map, text)?;
    if squares.len() < 2 {
        return Err(Diagnostic::new("a road joins two squares or more").hint("write it like A5 to H5 to H9"));
    }
    for (from, way) in squares.windows(2).filter_map(|pair| Some((pair[0], pair[0].way_to(pair[1])?))) {
        map.mark(from, way, |border| {
            border.road = true;
            border.water = border.water.map(|water| if water == Water::River { Water::Bridge } else { water });
        });
    }
    Ok(())
}

/// Reads `north of A3 to F3`: that side of each of those squares.
fn lay_water(map: &mut Map, text: &str, water: Water) -> Result<()> {
    let malformed = || {
        Diagnostic::new(format!("`{}` does not name the sides of squares", names::shorten(text)))
            .hint("write it like `north of C3`, or `east of F1 to F6`")
    };
    let text = text.to_lowercase();
    let (side, squares) = text.split_once(" of ").ok_or_else(malformed)?;
    let (side, squares): (Facing, _) = (Value::from(side).to()?, line(map, squares)?);
    if squares.first().is_none_or(|first| squares.iter().any(|other| first.bearing(side, *other).0 != 0)) {
        return Err(
            malformed().hint(format!("a river on the {side} side runs straight along that side of its squares"))
        );
    }
    for square in squares {
        if water != Water::River && map.border(square, side).water.is_none() {
            return Err(Diagnostic::new(format!("there is no river {side} of {square} to cross")));
        }
        map.mark(square, side, |border| border.water = Some(water));
    }
    Ok(())
}
