//! A board, written back as a scenario has it.

use linstock_battle::grid::{Facing, Square};
use linstock_battle::layout::{Keys, Mapmaker, Tree, runs, span};
use linstock_battle::scene::{Look, Terrain};
use linstock_core::Result;
use linstock_core::yaml::Node;
use linstock_engine::Rulebook;

use super::area::WIDEST;
use super::terrain::known;

#[derive(Debug)]
pub(super) struct Boards;

impl Mapmaker for Boards {
    fn longest_side(&self) -> i8 {
        WIDEST as i8
    }

    fn terrains(&self, _: &Node, book: &Rulebook) -> Result<Vec<Terrain>> {
        Ok(known(book)?.iter().map(|name| Terrain::new(name, Look::for_name(name), [])).collect())
    }

    fn write_ground(&self, rows: &[Vec<usize>], _: &Node, book: &Rulebook) -> Result<Keys> {
        let size = [("columns", rows[0].len()), ("rows", rows.len())];
        let terrains = known(book)?.into_iter().enumerate().skip(1).filter_map(|(at, name)| {
            let all = Square::all(size[0].1 as i8, size[1].1 as i8);
            let squares: Vec<Square> = all.filter(|it| rows[it.row as usize][it.column as usize] == at).collect();
            let places: Vec<Tree> = runs(&squares, Facing::East).into_iter().map(|run| Tree::Text(span(run))).collect();
            (!places.is_empty()).then(|| (name.to_string(), Tree::List(places)))
        });
        let board = size.map(|(key, count)| (key.to_owned(), Tree::text(count)));
        Ok(vec![("board", Tree::Map(board.into())), ("terrain", Tree::Map(terrains.collect()))])
    }
}
