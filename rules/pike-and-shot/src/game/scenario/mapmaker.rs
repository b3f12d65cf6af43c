//! A map, written back as a scenario has it.

use linstock_battle::grid::{Facing, LONGEST_SIDE, Square};
use linstock_battle::layout::{Keys, Mapmaker, Tree, runs, span};
use linstock_battle::scene::{self, Edge, Feature};
use linstock_core::Result;
use linstock_core::yaml::Node;
use linstock_engine::Rulebook;

use super::survey::grounds;
use crate::game::map::Ground;
use crate::game::sorts::Sorts;
use crate::game::view::scene::drawn;
use crate::terms::Terrain;

#[derive(Debug)]
pub(super) struct Maps;

/// The scenario's sorts of square, how many of them it has a symbol for, and then any other that house rules add.
fn palette(scenario: &Node, book: &Rulebook) -> Result<(Vec<Ground>, usize)> {
    let terrains = Sorts::<Terrain>::read(book)?;
    let mut all = grounds(scenario, &terrains)?;
    let keyed = all.len();
    for terrain in terrains.added() {
        let name = terrains.name(terrain);
        let mut symbols =
            name.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase()).chain('A'..='Z');
        let symbol = symbols.find(|symbol| all.iter().all(|it| it.symbol != *symbol));
        if let Some(symbol) = symbol.filter(|_| all.iter().all(|it| it.terrain != Some(terrain))) {
            all.push(Ground { symbol, name: name.clone(), terrain: Some(terrain), blocks_sight: false });
        }
    }
    Ok((all, keyed))
}

impl Mapmaker for Maps {
    fn longest_side(&self) -> i8 {
        LONGEST_SIDE
    }

    fn terrains(&self, scenario: &Node, book: &Rulebook) -> Result<Vec<scene::Terrain>> {
        Ok(palette(scenario, book)?.0.iter().map(|ground| drawn(ground, [])).collect())
    }

    fn write_ground(&self, rows: &[Vec<usize>], scenario: &Node, book: &Rulebook) -> Result<Keys> {
        let (all, keyed) = palette(scenario, book)?;
        let line = |row: &Vec<usize>| row.iter().map(|at| all[*at].symbol.to_string()).collect::<Vec<_>>().join(" ");
        let mut keys = vec![("map", Tree::Text(rows.iter().map(|row| line(row) + "\n").collect()))];
        let unkeyed: Vec<usize> = (keyed..all.len()).filter(|at| rows.iter().flatten().any(|it| it == at)).collect();
        if !unkeyed.is_empty() {
            let entry = |Ground { symbol, name, blocks_sight, .. }: &Ground| {
                let blocking =
                    [("terrain".to_owned(), Tree::text(name)), ("blocks_sight".to_owned(), Tree::text("yes"))];
                (symbol.to_string(), if *blocks_sight { Tree::Map(blocking.into()) } else { Tree::text(name) })
            };
            let listed = (Ground::published().len()..keyed).chain(unkeyed);
            keys.push(("key", Tree::Map(listed.map(|at| entry(&all[at])).collect())));
        }
        Ok(keys)
    }

    fn features(&self) -> &'static [Feature] {
        &[Feature::Road, Feature::River, Feature::Bridge, Feature::Ford]
    }

    fn write_edges(&self, edges: &[Edge]) -> Keys {
        let list = |features: &[Feature], write: &dyn Fn(&[Square], Facing) -> Vec<String>| {
            let each = Facing::ALL.iter().flat_map(|side| {
                let here = edges.iter().filter(|it| it.side == *side && features.contains(&it.feature));
                write(&here.map(|it| it.square).collect::<Vec<_>>(), *side)
            });
            Tree::List(each.map(Tree::Text).collect())
        };
        let road = |squares: &[Square], side: Facing| {
            runs(squares, side.opposite()).into_iter().map(|(first, last)| span((first.step(side), last))).collect()
        };
        let water = |squares: &[Square], side: Facing| {
            let along = if side.offset().0 == 0 { Facing::East } else { Facing::South };
            runs(squares, along).into_iter().map(|run| format!("{side} of {}", span(run))).collect()
        };
        vec![
            ("roads", list(&[Feature::Road], &road)),
            ("rivers", list(&[Feature::River, Feature::Bridge, Feature::Ford], &water)),
            ("bridges", list(&[Feature::Bridge], &water)),
            ("fords", list(&[Feature::Ford], &water)),
        ]
    }
}
