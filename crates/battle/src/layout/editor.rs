//! A scenario that is being edited: what it holds, how it looks, what is wrong, and its text after a change.

use linstock_core::ordering::InOrder;
use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, Kind, Name, Result, Source, names};
use linstock_engine::Rulebook;
use serde::Deserialize;

use super::mapping::Canvas;
use super::outline::{NAME, OBJECTIVES, Part, Sort};
use super::rewrite::{path_to, rewritten};
use super::{Army, Layout, Recruit, Tree};
use crate::grid::{Facing, Square};
use crate::scene::{Edge, Feature, Scene, Terrain};
use crate::words::same_name;
use crate::{Battle, GameBox};

/// One fault may hide others, so a picture is tried this many times, each without the parts at fault.
const ATTEMPTS: usize = 3;

/// A change to a scenario. A `part` is a place among [`Editor::parts`].
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives a key a text, or takes it away if that is empty.
    Set { part: usize, key: String, text: String },
    /// Adds a unit or an objective like this one, just after it and on no square.
    Copy { part: usize },
    /// Takes a unit or an objective away.
    Remove { part: usize },
    /// Adds an objective, on no square.
    AddObjective,
    /// Lays one of [`Editor::terrains`].
    Paint { terrain: usize, squares: Vec<Square> },
    /// Lays one of [`Editor::features`] at the side of a square, or takes it away if it is there.
    Toggle { feature: usize, square: Square, side: Facing },
    /// Adds or takes away squares at the east and the south.
    Resize { columns: i8, rows: i8 },
}

/// A scenario, which need only be YAML.
#[derive(Debug)]
pub struct Editor {
    source: Source,
    file: Node,
    book: Rulebook,
    layout: Layout,
    parts: Vec<Part>,
    scene: Option<Scene>,
    fault: Option<Diagnostic>,
}

impl Editor {
    /// Opens a scenario of a game, under the rules in force.
    pub fn new(game: &GameBox, source: &Source, book: &Rulebook) -> Result<Self> {
        let (file, opened) = (yaml::parse(source)?, Battle::new(game, source, book, 0));
        let layout = opened.as_ref().map_or_else(|_| game.layout(book), |battle| battle.layout(game))?;
        let (parts, fault) = (layout.parts(&Tree::of(&file)), opened.as_ref().err().cloned());
        let scene = opened.ok().map(|battle| battle.scene());
        let mut editor = Self { source: source.clone(), file, book: book.clone(), layout, parts, scene, fault };
        editor.scene = editor.scene.take().or_else(|| editor.sound_scene(game));
        Ok(editor)
    }

    /// A scenario with one unit a side and nothing else, to build on.
    pub fn blank(game: &GameBox, book: &Rulebook) -> Result<String> {
        let layout = game.layout(book)?;
        let strength = layout.fields.iter().filter(|field| layout.strengths.first() == Some(&field.name));
        let keys = strength.map(|field| {
            let usual = if field.name == "men" { 1000 } else { 6 };
            let number = if let Kind::Whole(least, most) = field.kind { usual.max(least).min(most) } else { usual };
            (field.name.clone(), number.into())
        });
        let keys: Vec<_> = keys.collect();
        let army = |name| Army { units: vec![Recruit::new(&format!("{name} 1"), keys.clone())], ..Army::new(name) };
        Ok(layout.write(&book.ruleset().id, "A new scenario", &layout.draft(["Red", "Blue"].map(army), book)?).text)
    }

    /// The scenario itself, then each side and its units, and then the objectives.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// How it starts, without any units and objectives that are at fault. Other faults leave no picture.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// What is wrong with it.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }

    /// The part that a fault or a warning is in, and the key if it is in one.
    pub fn blamed(&self, fault: &Diagnostic) -> Option<(usize, Option<Name>)> {
        let place = fault.place().filter(|place| place.source.name() == self.source.name())?;
        let path = path_to(&self.file, (place.line, place.column));
        let (at, part) = self.parts.iter().enumerate().rfind(|(_, part)| path.starts_with(&part.path))?;
        let mut tree = Tree::of(&self.file);
        let children = tree.at_mut(&part.path)?.children();
        let key = path.get(part.path.len()).and_then(|at| children.get(*at)?.0);
        let field = part.keys.iter().find(|(field, _)| key.is_some_and(|key| names::same(key, &field.name)));
        Some((at, field.map(|(field, _)| field.name.clone())))
    }

    /// The terrains that can be painted, with open ground first.
    pub fn terrains(&self) -> Vec<Terrain> {
        self.layout.mapmaker.and_then(|it| it.terrains(&self.file, &self.book).ok()).unwrap_or_default()
    }

    /// What can be laid at the sides of squares.
    pub fn features(&self) -> &'static [Feature] {
        self.layout.mapmaker.map_or(&[], |it| it.features())
    }

    fn sound_scene(&self, game: &GameBox) -> Option<Scene> {
        let mut text = self.without_its_faulty_parts()?;
        for _ in 0..ATTEMPTS {
            let source = Source::new(self.source.name(), &text);
            let fault = match Battle::new(game, &source, &self.book, 0) {
                Ok(battle) => return Some(battle.scene()),
                Err(fault) => Some(fault),
            };
            let (file, book, layout) = (yaml::parse(&source).ok()?, self.book.clone(), self.layout.clone());
            let parts = layout.parts(&Tree::of(&file));
            text = Self { source, file, book, layout, parts, scene: None, fault }.without_its_faulty_parts()?;
        }
        None
    }

    fn without_its_faulty_parts(&self) -> Option<String> {
        let fault = self.fault.as_ref()?;
        let blamed = [fault].into_iter().chain(fault.others()).filter_map(|it| Some(&self.parts[self.blamed(it)?.0]));
        let mut paths: Vec<&[usize]> =
            blamed.filter(|it| matches!(it.sort, Sort::Unit | Sort::Objective)).map(|it| &it.path[..]).collect();
        paths.order();
        paths.dedup();
        let mut tree = Tree::of(&self.file);
        paths.iter().rev().for_each(|path| remove(&mut tree, path));
        (!paths.is_empty()).then(|| tree.block().join("\n"))
    }

    /// The text after a change. Comments stay, and so does every line that the change does not bear on.
    pub fn edited(&self, edit: &Edit) -> Result<String> {
        let mut tree = Tree::of(&self.file);
        let part = |at: &usize| self.parts.get(*at).ok_or_else(|| Diagnostic::new("the scenario has no such part"));
        let piece = |at| {
            part(at)
                .ok()
                .filter(|it| matches!(it.sort, Sort::Unit | Sort::Objective))
                .ok_or_else(|| Diagnostic::new("only a unit or an objective can be copied or taken away"))
        };
        match edit {
            Edit::Set { part: at, key, text } if key == NAME => self.rename(&mut tree, part(at)?, text.trim())?,
            Edit::Set { part: at, key, text } => {
                tree.at_mut(&part(at)?.path).into_iter().for_each(|it| it.set(key, Tree::text(text.trim())));
            }
            Edit::Copy { part } => copy(&mut tree, piece(part)?, &self.free_name(&piece(part)?.name)),
            Edit::Remove { part } if self.is_alone(*part) => {
                return Err(Diagnostic::new("a side needs a unit").hint("change this one, or add another first"));
            }
            Edit::Remove { part } => remove(&mut tree, &piece(part)?.path),
            Edit::AddObjective => {
                let old = tree.find(OBJECTIVES).map(|(_, list)| list.children()).unwrap_or_default();
                let new = Tree::Map(vec![(NAME.to_owned(), Tree::text(self.free_name("Objective")))]);
                tree.set(OBJECTIVES, Tree::List(old.into_iter().map(|(_, it)| it.clone()).chain([new]).collect()));
            }
            _ => self.repaint(&mut tree, edit)?,
        }
        Ok(rewritten(&self.source, &self.file, &tree))
    }

    fn is_alone(&self, unit: usize) -> bool {
        let is_unit = |at: usize| self.parts.get(at).is_some_and(|it| it.sort == Sort::Unit);
        is_unit(unit) && !is_unit(unit - 1) && !is_unit(unit + 1)
    }

    /// A name with the first number after it that no part has.
    fn free_name(&self, like: &str) -> String {
        let numbered = like.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let (stem, first) = numbered.map_or((like, if like == "Objective" { 1 } else { 2 }), |(stem, _)| (stem, 1));
        let is_free = |name: &String| self.parts.iter().all(|it| !same_name(&it.name, name));
        (first..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or_default()
    }

    fn rename(&self, tree: &mut Tree, part: &Part, name: &str) -> Result<()> {
        let mut others = self.parts.iter().filter(|it| it.sort == part.sort && it.path != part.path);
        if name.is_empty() || others.any(|it| same_name(&it.name, name)) {
            return Err(Diagnostic::new("each needs a name of its own"));
        }
        match part.path.split_last().filter(|_| part.is_by_name) {
            Some((at, parent)) => {
                if let Some(Tree::Map(entries)) = tree.at_mut(parent) {
                    name.clone_into(&mut entries[*at].0);
                }
            }
            None => tree.at_mut(&part.path).into_iter().for_each(|it| it.set(NAME, Tree::text(name))),
        }
        if let (Sort::Side, Tree::Map(entries)) = (part.sort, tree) {
            let is_prose = |key: &str| ["sides", "title", "about", "credit"].iter().any(|it| names::same(it, key));
            let terms = entries.iter_mut().filter(|(key, _)| !is_prose(key));
            terms.for_each(|(_, tree)| follow(tree, &part.name, name));
        }
        Ok(())
    }

    fn repaint(&self, tree: &mut Tree, edit: &Edit) -> Result<()> {
        let board = self.scene.as_ref().and_then(|scene| scene.board.as_ref());
        let (mapmaker, board) = (self.layout.mapmaker.zip(board))
            .ok_or_else(|| Diagnostic::new("there is no board to change").hint("mend the scenario's faults first"))?;
        let (terrains, unknown) = (self.terrains(), || Diagnostic::new("the game has no such ground"));
        let (before, mut canvas) = (Canvas::of(board, &terrains), Canvas::of(board, &terrains));
        match *edit {
            Edit::Paint { terrain, ref squares } => {
                canvas.paint(terrains.get(terrain).map(|_| terrain).ok_or_else(unknown)?, squares);
            }
            Edit::Toggle { feature, square, side } => {
                canvas.toggle(Edge { square, side, feature: *self.features().get(feature).ok_or_else(unknown)? })?;
            }
            Edit::Resize { columns, rows } => {
                let longest = mapmaker.longest_side();
                if [columns, rows].iter().any(|side| !(2..=longest).contains(side)) {
                    return Err(Diagnostic::new(format!("a board has 2 to {longest} squares each way")));
                }
                canvas.resize(columns as usize, rows as usize);
            }
            _ => {}
        }
        let mut keys = Vec::new();
        if canvas.rows != before.rows {
            keys.extend(mapmaker.write_ground(&canvas.rows, &self.file, &self.book)?);
        }
        if canvas.edges != before.edges {
            let old = mapmaker.write_edges(&before.edges);
            keys.extend(mapmaker.write_edges(&canvas.edges).into_iter().filter(|key| !old.contains(key)));
        }
        keys.into_iter().for_each(|(key, value)| tree.set(key, value));
        Ok(())
    }
}

/// Puts a side's new name wherever a key or a value is its old one, but for other things' own names.
fn follow(tree: &mut Tree, old: &str, new: &str) {
    match tree {
        Tree::Text(text) if same_name(text, old) => new.clone_into(text),
        Tree::List(items) => items.iter_mut().for_each(|it| follow(it, old, new)),
        Tree::Map(entries) => {
            for (key, value) in entries.iter_mut().filter(|(key, _)| !names::same(key, NAME)) {
                if same_name(key, old) {
                    new.clone_into(key);
                }
                follow(value, old, new);
            }
        }
        _ => {}
    }
}

fn copy(tree: &mut Tree, part: &Part, name: &str) {
    let (Some(mut twin), Some((at, parent))) = (tree.at_mut(&part.path).cloned(), part.path.split_last()) else {
        return;
    };
    twin.set("at", Tree::Empty);
    match tree.at_mut(parent) {
        Some(Tree::Map(entries)) => entries.insert(at + 1, (name.to_owned(), twin)),
        Some(Tree::List(items)) => {
            twin.set(NAME, Tree::text(name));
            items.insert(at + 1, twin);
        }
        _ => {}
    }
}

/// A list that is left empty goes too, and so does a command with no units.
fn remove(tree: &mut Tree, path: &[usize]) {
    let Some((at, parent)) = path.split_last() else { return };
    let is_spent = match tree.at_mut(parent) {
        Some(Tree::Map(entries)) if *at < entries.len() => {
            let (key, _) = entries.remove(*at);
            names::same(&key, "units") && parent.len() > 2
        }
        Some(Tree::List(items)) if *at < items.len() => {
            items.remove(*at);
            items.is_empty()
        }
        _ => false,
    };
    if is_spent {
        remove(tree, parent);
    }
}
