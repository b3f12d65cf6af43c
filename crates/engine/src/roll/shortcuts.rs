//! What sampling remembers, so that a rule runs once for each way the dice fall and not once a trial.
//!
//! Each subroll, and the procedure itself, gets a tree: a handful at each fork, a branch for each
//! reading seen so far, and a result at each leaf. Walking it throws just the dice that the rule
//! would, so it changes the time taken and nothing else.

use linstock_core::{Reading, Throw, Value};
use rustc_hash::FxHashMap;

use super::SeededDice;

/// Longer runs of throws seldom come twice.
const LONGEST: usize = 32;
const MOST_NODES: usize = 200_000;
/// Readings below this are found by index, and others by hash.
const DIRECT: i64 = 64;

#[derive(Debug)]
pub(super) enum Node {
    Fork { throw: Throw, direct: Vec<u32> },
    Leaf(usize),
}

#[derive(Debug, Default)]
pub(crate) struct Shortcuts {
    roots: FxHashMap<Value, u32>,
    nodes: Vec<Node>,
    branches: FxHashMap<(u32, Value), u32>,
    results: indexmap::IndexSet<Value, rustc_hash::FxBuildHasher>,
    /// What each `times` adds up to with no subrolls, which shows what its results are made of.
    pub(super) zeros: FxHashMap<Value, Option<Value>>,
}

impl Shortcuts {
    pub(super) fn root(&self, key: &Value) -> Option<u32> {
        self.roots.get(key).copied()
    }

    pub(super) fn node(&self, at: u32) -> &Node {
        &self.nodes[at as usize]
    }

    pub(super) fn result(&self, leaf: usize) -> &Value {
        &self.results[leaf]
    }

    #[inline]
    pub(super) fn follow(&self, from: u32, reading: &Value) -> Option<u32> {
        match (self.node(from), reading) {
            // Node 0 is a root, so no branch leads to it.
            (Node::Fork { direct, .. }, Value::Whole(small @ 0..DIRECT)) => {
                direct.get(*small as usize).copied().filter(|next| *next != 0)
            }
            _ => self.branches.get(&(from, reading.clone())).copied(),
        }
    }

    /// The inner loop of sampling: throws down a tree for as long as readings are plain numbers and
    /// their branches are known. `path` gets each fork and its reading, for carrying on otherwise.
    #[inline]
    pub(super) fn glide(&self, root: Option<u32>, dice: &mut SeededDice, path: &mut Vec<(u32, i64)>) -> Option<usize> {
        path.clear();
        let mut at = root?;
        loop {
            let throw = match self.node(at) {
                Node::Leaf(leaf) => return Some(*leaf),
                Node::Fork { throw, .. } => throw,
            };
            let faces = (0..throw.count).map(|_| dice.roll(&throw.die));
            let reading = match throw.reading {
                Reading::Total => faces.sum(),
                Reading::AtLeast(target) => faces.map(|face| i64::from(face >= target)).sum(),
                _ => return None,
            };
            path.push((at, reading));
            at = self.follow(at, &Value::Whole(reading))?;
        }
    }

    /// The handfuls and readings of a path that [`Shortcuts::glide`] took.
    pub(super) fn throws_along(&self, path: &[(u32, i64)]) -> Vec<(Throw, Value)> {
        let throws = path.iter().filter_map(|(fork, reading)| match self.node(*fork) {
            Node::Fork { throw, .. } => Some((throw.clone(), Value::Whole(*reading))),
            Node::Leaf(_) => None,
        });
        throws.collect()
    }

    /// Remembers that these throws led to this result.
    pub(super) fn learn(&mut self, key: &Value, throws: &[(Throw, Value)], result: &Value) {
        if throws.len() > LONGEST || self.nodes.len() > MOST_NODES {
            return;
        }
        let mut fork: Option<(u32, &Value)> = None;
        for at in 0..=throws.len() {
            let known = fork.map_or_else(|| self.root(key), |(from, reading)| self.follow(from, reading));
            let node = known.unwrap_or_else(|| {
                let node = match throws.get(at) {
                    Some((throw, _)) => Node::Fork { throw: throw.clone(), direct: Vec::new() },
                    None => Node::Leaf(self.results.insert_full(result.clone()).0),
                };
                self.attach(key, fork, node)
            });
            fork = throws.get(at).map(|(_, reading)| (node, reading));
        }
    }

    fn attach(&mut self, key: &Value, fork: Option<(u32, &Value)>, node: Node) -> u32 {
        let new = self.nodes.len() as u32;
        self.nodes.push(node);
        match fork.map(|(from, reading)| (&mut self.nodes[from as usize], from, reading)) {
            None => drop(self.roots.insert(key.clone(), new)),
            Some((Node::Fork { direct, .. }, _, Value::Whole(small @ 0..DIRECT))) => {
                direct.resize(direct.len().max(*small as usize + 1), 0);
                direct[*small as usize] = new;
            }
            Some((_, from, reading)) => drop(self.branches.insert((from, reading.clone()), new)),
        }
        new
    }
}
