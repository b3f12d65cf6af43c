//! Odds under best play: each choice is made for the highest or the lowest mean of one output.

mod card;
mod tree;

use linstock_core::{Diagnostic, Fault, Name, Result, Value};
use rustc_hash::FxHashSet;

pub use card::{Card, Policy};
pub(crate) use tree::Tree;
use tree::{Node, too_big};

use crate::exact::{Row, absorb};
use crate::query::{Aim, named_outputs};
use crate::weight::Weight;
use crate::{Distribution, Odds, Query, Situation, limits};

/// Options whose means agree to this share are tied, and the earlier is taken.
const TIED: f64 = 1e-13;
/// Play that can go on for ever is followed for this many throws and choices, and then twice as many, and so on.
const HORIZON: usize = 128;
/// It is enough if half as many give the same mean, to this share, and leave no more than this unresolved.
const NEGLIGIBLE: f64 = 1e-9;

/// The mean from each node on, and the branch that is taken at each choice.
struct Solution {
    means: Vec<f64>,
    taken: Vec<usize>,
}

impl Situation {
    pub(crate) fn best_odds(&self, query: &Query, aim: &Aim) -> Result<Odds> {
        let (mut tree, mut horizon) = (Tree::new(FxHashSet::default()), HORIZON);
        let (solution, horizon) = loop {
            match tree.frontier() {
                None => break (self.solve(&mut tree, aim, usize::MAX)?, None),
                Some(depth) if depth >= horizon => {
                    let (near, far) = (self.solve(&mut tree, aim, horizon / 2)?, self.solve(&mut tree, aim, horizon)?);
                    let is_stable = (near.means[0] - far.means[0]).abs() <= NEGLIGIBLE * far.means[0].abs().max(1.0);
                    if is_stable
                        && ends(&mut tree, &far).is_ok_and(|(ends, total)| unresolved(&ends, &total) <= NEGLIGIBLE)
                    {
                        break (far, Some(horizon));
                    }
                    horizon *= 2;
                }
                Some(_) if tree.retraced > limits::RETRACED => {
                    return Err(too_big("its ways are too many or too long"));
                }
                Some(_) => self.see_next(&mut tree)?,
            }
        };
        let (ends, total) = ends(&mut tree, &solution)?;
        let rows = ends.iter().filter_map(|(node, weight)| match &tree.nodes[*node] {
            Node::End(outputs) => Some((outputs.items(), weight)),
            _ => None,
        });
        let rows: Vec<(&[Value], &Weight)> = rows.collect();
        let mut odds =
            query.answered(self.procedure(), |plain| Distribution::answer(self.procedure(), plain, &rows, &total))?;
        let reached = reached(&tree, &solution).into_iter().filter_map(|node| match &tree.nodes[node] {
            Node::Choice(choice, first) => Some((&**choice, solution.taken[node] - first)),
            _ => None,
        });
        let is_choice = |node: &usize| matches!(tree.nodes[*node], Node::Choice(..));
        let is_counted = !onward(tree.uncounted.iter().copied(), |node| tree.nodes[node].next()).iter().any(is_choice);
        odds.policy = Some(Policy::new(aim.to_string(), reached.collect(), is_counted, horizon).into());
        Ok(odds)
    }

    fn see_next(&self, tree: &mut Tree) -> Result<()> {
        let barred = tree.barred.len();
        tree.set_out();
        match self.follow(tree) {
            _ if tree.barred.len() > barred => *tree = Tree::new(std::mem::take(&mut tree.barred)),
            Ok(outputs) => tree.finish(outputs),
            Err(fault) if fault.fault() == Fault::Abandoned => {}
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Raises each node's mean from below until none rises. Play that never ends stays below every end, so no choice
    /// leads to it if there is another way.
    fn solve(&self, tree: &mut Tree, aim: &Aim, horizon: usize) -> Result<Solution> {
        let ends = tree.nodes.iter().enumerate().filter_map(|(at, node)| match node {
            Node::End(outputs) => Some((at, named_outputs(self.procedure(), outputs.items()))),
            _ => None,
        });
        let (ends, outputs): (Vec<usize>, Vec<Vec<(Name, Value)>>) = ends.unzip();
        let scores: Vec<(usize, f64)> = ends.into_iter().zip(aim.scores(self.procedure(), &outputs)?).collect();
        let floor = scores.iter().map(|it| it.1).fold(0.0, f64::min) - 1.0;
        let (mut means, mut taken) = (vec![floor; tree.nodes.len()], vec![0; tree.nodes.len()]);
        scores.into_iter().for_each(|(at, score)| means[at] = score);
        let order: Vec<usize> = ends_first(tree).into_iter().filter(|node| tree.depth(*node) < horizon).collect();
        order.iter().for_each(|node| taken[*node] = tree.nodes[*node].next().start);
        loop {
            let mut has_risen = false;
            for &at in &order {
                let (node, was) = (&tree.nodes[at], means[at]);
                means[at] = match node {
                    Node::Unseen | Node::End(_) => was,
                    Node::Goes(next) => means[*next],
                    Node::Throw(chances, _) => {
                        let each = chances.outcomes.iter().zip(&means[node.next()]);
                        each.map(|((_, weight), mean)| weight.over(&chances.total) * mean).sum()
                    }
                    Node::Choice(..) => {
                        for next in node.next() {
                            if means[next] - means[taken[at]] > TIED * means[next].abs().max(1.0) {
                                taken[at] = next;
                            }
                        }
                        means[taken[at]]
                    }
                };
                has_risen |= means[at] - was > f64::EPSILON * 4.0 * was.abs().max(1.0);
            }
            if !has_risen {
                return Ok(Solution { means, taken });
            }
            tree.budget.spend(20 * order.len() as u64).map_err(|_| too_big("its loops take too long to settle"))?;
        }
    }
}

/// Every node, each after those that it leads to, except round a loop.
fn ends_first(tree: &Tree) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; tree.nodes.len()]);
    let mut way = vec![(0, tree.nodes[0].next())];
    while let Some((node, rest)) = way.last_mut() {
        match rest.find(|next| !std::mem::replace(&mut is_seen[*next], true)) {
            Some(next) => way.push((next, tree.nodes[next].next())),
            None => {
                order.push(*node);
                way.pop();
            }
        }
    }
    order
}

/// The branches that best play can take from a node.
fn branches(tree: &Tree, solution: &Solution, node: usize) -> std::ops::Range<usize> {
    match &tree.nodes[node] {
        Node::Choice(..) if solution.taken[node] > 0 => solution.taken[node]..solution.taken[node] + 1,
        Node::Choice(..) => 0..0,
        other => other.next(),
    }
}

type Nodes = indexmap::IndexSet<usize, rustc_hash::FxBuildHasher>;

/// Some nodes, and then all that they lead to.
fn onward(first: impl Iterator<Item = usize>, next: impl Fn(usize) -> std::ops::Range<usize>) -> Nodes {
    let (mut all, mut at): (Nodes, usize) = (first.collect(), 0);
    while let Some(&node) = all.get_index(at) {
        all.extend(next(node));
        at += 1;
    }
    all
}

/// The nodes that best play can come to.
fn reached(tree: &Tree, solution: &Solution) -> Nodes {
    onward(0..1, |node| branches(tree, solution, node))
}

/// The weight of each end under best play, and their denominator.
fn ends(tree: &mut Tree, solution: &Solution) -> Result<(Vec<(usize, Weight)>, Weight)> {
    let reached = reached(tree, solution);
    let row = |node: &usize| {
        let next = branches(tree, solution, *node).filter_map(|next| reached.get_index_of(&next));
        match &tree.nodes[*node] {
            Node::Throw(chances, _) => Row {
                edges: next.zip(chances.outcomes.iter().map(|it| it.1.clone())).collect(),
                total: chances.total.clone(),
            },
            Node::End(_) => Row::default(),
            _ => Row { edges: next.map(|next| (next, Weight::ONE)).collect(), total: Weight::ONE },
        }
    };
    let never = |_| Diagnostic::new("play can never end").hint("check that each loop's test for the end can come true");
    let (ends, total) = absorb(reached.iter().map(row).collect(), never, &mut tree.budget)?;
    Ok((ends.into_iter().map(|(place, weight)| (reached[place], weight)).collect(), total))
}

fn unresolved(ends: &[(usize, Weight)], total: &Weight) -> f64 {
    (total - &ends.iter().map(|(_, weight)| weight).sum()).over(total)
}
