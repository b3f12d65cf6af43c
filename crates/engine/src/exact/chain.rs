//! Where a Markov chain ends up, exactly.
//!
//! Cycles are eliminated within each strongly connected part, which leaves a chain that only runs
//! forward. Chance then flows down it as whole numbers over one denominator, which grows only when
//! a division would not come out.

use std::collections::BTreeMap;

use linstock_core::{Diagnostic, Result};
use petgraph::graph::{DiGraph, NodeIndex};

use super::budget::Budget;
use crate::weight::Weight;

/// The ways on from one place. A total of 0 marks a place where the chain ends.
#[derive(Debug, Default)]
pub(crate) struct Row {
    pub(crate) edges: Vec<(usize, Weight)>,
    pub(crate) total: Weight,
}

impl Row {
    fn take(&mut self, place: usize) -> Option<Weight> {
        let at = self.edges.iter().position(|(to, _)| *to == place)?;
        Some(self.edges.swap_remove(at).1)
    }

    /// Replaces the way to `place`, if there is one, with the ways on from there.
    fn bypass(&mut self, place: usize, onward: &Self, budget: &mut Budget) -> Result<()> {
        let Some(weight) = self.take(place) else { return Ok(()) };
        // The GCDs cost far more than the products.
        budget.multiply(self.edges.len() + onward.edges.len() + 128, &self.total, &onward.total)?;
        let common = weight.gcd(&onward.total);
        let (weight, scale) = (&weight / &common, &onward.total / &common);
        let mut edges: BTreeMap<usize, Weight> = self.edges.iter().map(|(to, own)| (*to, own * &scale)).collect();
        for (to, further) in &onward.edges {
            edges.entry(*to).or_default().add_product(&weight, further);
        }
        let total = &self.total * &scale;
        let common = edges.values().fold(total.clone(), |common, weight| common.gcd(weight));
        self.edges = edges.into_iter().map(|(to, weight)| (to, &weight / &common)).collect();
        self.total = &total / &common;
        Ok(())
    }
}

/// The weight of each place where the chain ends from place 0, and their denominator.
/// `never` makes the error for a place from which it cannot end.
pub(crate) fn absorb(
    mut rows: Vec<Row>,
    never: impl Fn(usize) -> Diagnostic,
    budget: &mut Budget,
) -> Result<(Vec<(usize, Weight)>, Weight)> {
    let mut graph: DiGraph<(), ()> = DiGraph::with_capacity(rows.len(), rows.len());
    let nodes: Vec<NodeIndex> = rows.iter().map(|_| graph.add_node(())).collect();
    for (from, row) in rows.iter().enumerate() {
        graph.extend_with_edges(row.edges.iter().map(|(to, _)| (nodes[from], nodes[*to])));
    }
    let mut order = Vec::with_capacity(rows.len());
    for part in petgraph::algo::kosaraju_scc(&graph).into_iter().rev() {
        let mut part: Vec<usize> = part.into_iter().map(NodeIndex::index).collect();
        part.sort_unstable();
        budget.spend((part.len() as u64).pow(2) * 5)?;
        for (at, &place) in part.iter().enumerate() {
            let mut row = std::mem::take(&mut rows[place]);
            // Rounds that come back here change nothing, so the other ways share out their chance.
            if let Some(stays) = row.take(place) {
                row.total = &row.total - &stays;
                if row.total.is_zero() {
                    return Err(never(place));
                }
            }
            part[at + 1..].iter().try_for_each(|later| rows[*later].bypass(place, &row, budget))?;
            rows[place] = row;
        }
        order.extend(part);
    }
    flow(&rows, &order, budget)
}

fn flow(rows: &[Row], order: &[usize], budget: &mut Budget) -> Result<(Vec<(usize, Weight)>, Weight)> {
    let mut waiting: BTreeMap<usize, Weight> = BTreeMap::from([(0, Weight::ONE)]);
    let mut total = Weight::ONE;
    for &place in order.iter().filter(|place| !rows[**place].total.is_zero()) {
        let (row, Some(weight)) = (&rows[place], waiting.remove(&place)) else { continue };
        let common = weight.gcd(&row.total);
        let (share, scale) = (&weight / &common, &row.total / &common);
        if !scale.is_one() {
            budget.multiply(waiting.len(), &total, &scale)?;
            waiting.values_mut().for_each(|weight| *weight = &*weight * &scale);
            total = &total * &scale;
        }
        budget.multiply(row.edges.len() + 2, &total, &row.total)?;
        budget.hold(waiting.len(), total.bits())?;
        for (to, weight) in &row.edges {
            waiting.entry(*to).or_default().add_product(&share, weight);
        }
    }
    // Each chance will need a GCD of this size before it can be printed.
    budget.multiply(waiting.len() * 16, &total, &total)?;
    Ok((waiting.into_iter().collect(), total))
}
