//! Every way through a rule that has choices in it, as a graph.
//!
//! The rule is rolled again and again, each time retracing the way to one node not yet seen and stopping just past it.
//! Ways that come to the same state in a loop, a subroll or between steps *meet*, and go on as one. Nothing is left to
//! be drawn later, so a node is all that a player could know at that point, and no more.

use std::collections::VecDeque;
use std::rc::Rc;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fault, Name, Reading, Result, Throw, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::exact::{Budget, Chances, abandoned, handful_chances};
use crate::limits;

/// What is known at a choice, under the names that the policy will use.
pub(crate) type Known = Vec<(Name, Value)>;

#[derive(Debug)]
pub(super) enum Node {
    Unseen,
    /// It leads straight on.
    Goes(usize),
    /// A throw. Its outcomes lead to the nodes from this one on, and so do a choice's options.
    Throw(Rc<Chances>, usize),
    Choice(Box<Choice>, usize),
    /// The procedure's outputs.
    End(Value),
}

#[derive(Debug)]
pub(super) struct Choice {
    pub(super) purpose: Name,
    /// The face of each option, with the undecided one first, and what it stands for.
    pub(super) options: Vec<(i64, Value)>,
    pub(super) known: Known,
    /// How many times the same choice was made on the way here.
    pub(super) earlier: usize,
}

#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// For each node, the branching one before it on its first way, and how many of those there are.
    origins: Vec<(usize, usize)>,
    unseen: VecDeque<usize>,
    meetings: FxHashMap<(usize, Value), (usize, usize)>,
    handfuls: FxHashMap<Throw, Rc<Chances>>,
    pub(super) budget: Budget,
    /// The loops whose state cannot be copied, which are played as they stand.
    pub(crate) barred: FxHashSet<Value>,
    /// Where ways have met after different numbers of choices, so that from there on the number says nothing.
    pub(super) uncounted: Vec<usize>,
    /// Whether it has grown past its limit.
    pub(crate) is_full: bool,
    /// The branches still to take on this run, the last first.
    way: Vec<usize>,
    at: usize,
    made: Vec<Name>,
    /// The reading of the last throw since the last meeting.
    last_roll: Option<Value>,
    pub(super) retraced: usize,
}

impl Node {
    /// The nodes that it leads to.
    pub(super) fn next(&self) -> std::ops::Range<usize> {
        match self {
            Self::Unseen | Self::End(_) => 0..0,
            Self::Goes(next) => *next..next + 1,
            Self::Throw(chances, first) => *first..first + chances.outcomes.len(),
            Self::Choice(choice, first) => *first..first + choice.options.len(),
        }
    }
}

pub(super) fn too_big(what: &str) -> Diagnostic {
    Diagnostic::of(Fault::TooBig, format!("best play is too big to work out: {what}"))
        .hint("keep only a count or a total from one choice to the next, and give every loop a limit")
}

impl Tree {
    pub(super) fn new(barred: FxHashSet<Value>) -> Self {
        Self {
            nodes: vec![Node::Unseen],
            origins: vec![(0, 0)],
            unseen: [0].into(),
            meetings: FxHashMap::default(),
            handfuls: FxHashMap::default(),
            budget: Budget::FULL,
            barred,
            uncounted: Vec::new(),
            is_full: false,
            way: Vec::new(),
            at: 0,
            made: Vec::new(),
            last_roll: None,
            retraced: 0,
        }
    }

    /// How many throws and choices come before a node.
    pub(super) fn depth(&self, node: usize) -> usize {
        self.origins[node].1
    }

    /// The depth of the next node to be seen, unless there is none.
    pub(super) fn frontier(&self) -> Option<usize> {
        self.unseen.front().map(|node| self.depth(*node))
    }

    /// Makes ready for a run to the next node that is unseen.
    pub(super) fn set_out(&mut self) {
        let mut node = self.unseen.pop_front().unwrap_or(0);
        self.way.clear();
        while self.depth(node) > 0 {
            let fork = self.origins[node].0;
            self.way.push(node);
            node = fork;
            // Back along any that lead straight on, to the branch that was taken.
            while node > 0 && matches!(self.nodes[self.origins[node].0], Node::Goes(_)) {
                node = self.origins[node].0;
            }
        }
        self.retraced += self.way.len() + 1;
        (self.at, self.last_roll) = (0, None);
        self.made.clear();
    }

    pub(super) fn finish(&mut self, outputs: Value) {
        self.nodes[self.at] = Node::End(outputs);
    }

    fn add(&mut self, count: usize, is_branch: bool) -> Result<usize> {
        let (first, depth) = (self.nodes.len(), self.depth(self.at) + usize::from(is_branch));
        if first + count > limits::POSITIONS {
            self.is_full = true;
            return Err(too_big(&format!("it has more than {} positions", limits::POSITIONS)));
        }
        self.nodes.extend((0..count).map(|_| Node::Unseen));
        self.origins.resize(first + count, (self.at, depth));
        self.unseen.extend((first..first + count).filter(|_| is_branch));
        Ok(first)
    }

    /// The place among its branches of the one that this run takes, if the node in hand has been seen.
    fn retrace(&mut self) -> Option<(&Node, usize)> {
        let (fork, next) = (self.at, self.way.pop()?);
        self.at = next;
        Some((&self.nodes[fork], next.checked_sub(self.nodes[fork].next().start)?))
    }

    pub(crate) fn throw(&mut self, throw: &Throw) -> Result<Value> {
        if let Some((Node::Throw(chances, _), taken)) = self.retrace() {
            let reading = chances.outcomes.get(taken).ok_or_else(abandoned)?.0.clone();
            let is_face = matches!(throw.reading, Reading::Total | Reading::Highest(_));
            self.last_roll = match &reading {
                _ if throw.count == 1 && !is_face => None,
                Value::Whole(face) if throw.count == 1 => Some(throw.die.label(*face)),
                _ => (!throw.die.is_named()).then(|| reading.clone()),
            };
            return Ok(reading);
        }
        if !self.handfuls.contains_key(throw) {
            self.handfuls.insert(throw.clone(), handful_chances(throw, &mut self.budget)?.into());
        }
        let chances = Rc::clone(&self.handfuls[throw]);
        let first = self.add(chances.outcomes.len(), true)?;
        self.nodes[self.at] = Node::Throw(chances, first);
        Err(abandoned())
    }

    /// The face chosen on this run, if the choice has been seen.
    pub(crate) fn chosen(&mut self, purpose: &Name) -> Option<i64> {
        let (Node::Choice(choice, _), taken) = self.retrace()? else { return None };
        let face = choice.options.get(taken)?.0;
        self.made.push(purpose.clone());
        Some(face)
    }

    /// Adds a choice that has not been seen, which ends the run.
    pub(crate) fn offer(&mut self, throw: &Throw, purpose: Name, mut known: Known) -> Diagnostic {
        let mut faces = throw.die.different_faces();
        faces.order_by_key(|face| Some(*face) != throw.die.undecided());
        let options: Vec<(i64, Value)> = faces.into_iter().map(|face| (face, throw.die.label(face))).collect();
        known.splice(..0, self.last_roll.take().map(|roll| (super::card::ROLL.into(), roll)));
        let earlier = self.made.iter().filter(|made| **made == purpose).count();
        let added = self.add(options.len(), true).map(|first| {
            self.nodes[self.at] = Node::Choice(Choice { purpose, options, known, earlier }.into(), first);
        });
        added.err().unwrap_or_else(abandoned)
    }

    /// Begins something within which ways may meet, and gives a number that nothing else has.
    pub(crate) fn enter(&mut self) -> Result<usize> {
        if matches!(self.nodes[self.at], Node::Unseen) {
            self.nodes[self.at] = Node::Goes(self.add(1, false)?);
        }
        self.at = self.nodes[self.at].next().start;
        Ok(self.at)
    }

    /// Ends the run if another way has come to this state since entering `context`.
    pub(crate) fn meet(&mut self, context: usize, state: impl FnOnce() -> Value) -> Result<()> {
        if matches!(self.nodes[self.at], Node::Unseen) {
            let own = (self.nodes.len(), self.made.len());
            let (node, made) = *self.meetings.entry((context, state())).or_insert(own);
            if node != own.0 {
                self.uncounted.extend((made != own.1).then_some(node));
                self.nodes[self.at] = Node::Goes(node);
                return Err(abandoned());
            }
        }
        self.last_roll = None;
        self.enter().map(drop)
    }
}
