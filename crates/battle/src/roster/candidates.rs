//! What the side to act might do, counted and picked from without listing every unit against every target.
//!
//! Nearly every need is about the unit alone or the target alone, so each unit works out once what it
//! can do and what can be done to it. Units that can do the same then share one list of targets.

use std::ops::Range;
use std::sync::OnceLock;

use linstock_engine::SeededDice;
use rustc_hash::FxHashMap;

use super::Roster;
use super::description::{Deed, Phrase};
use super::formula::Formula;
use super::orders::Act;
use crate::Game;

/// The needs of a description's orders, taken apart by whom they are about.
#[derive(Debug)]
pub(super) struct Needs {
    orders: Vec<Sorted>,
    /// The fields that any of them reads.
    fields: Vec<usize>,
}

#[derive(Debug)]
struct Sorted {
    /// The first order that is worded as this one is.
    verb: usize,
    /// A bit for each earlier order that is worded so, and would be taken first.
    earlier: u64,
    /// Those about the unit, about the target, and about both.
    tests: [Vec<Formula>; 3],
}

impl Needs {
    pub(super) fn of(orders: &[(Phrase, Deed)]) -> Self {
        let mut fields = Vec::new();
        let sort = |(at, (phrase, deed)): (usize, &(Phrase, Deed))| {
            let alike = || (0..at).filter(|other| orders[*other].0 == *phrase);
            let mut tests: [Vec<Formula>; 3] = Default::default();
            for test in deed.needs.iter().flat_map(|(test, _)| test.conjuncts()) {
                let read = test.fields();
                let [unit, target] = [0, 1].map(|who| read.iter().any(|(whose, _)| *whose == who));
                tests[usize::from(target) + usize::from(unit && target)].push(test.clone());
                fields.extend(read.iter().map(|(_, field)| *field));
            }
            Sorted { verb: alike().next().unwrap_or(at), earlier: alike().map(|other| 1 << other).sum(), tests }
        };
        Self { orders: orders.iter().enumerate().map(sort).collect(), fields }
    }

    pub(super) fn read(&self, field: usize) -> bool {
        self.fields.contains(&field)
    }
}

/// A bit for each order whose needs a unit meets: as the one that acts, and as the target.
/// It follows from the unit's record, so any two are equal.
#[derive(Debug, Clone, Default)]
pub(super) struct Fitness(OnceLock<[u64; 2]>);

impl PartialEq for Fitness {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Fitness {}

/// What the units that have not yet attacked might do. Some of it may be refused.
#[derive(Debug)]
pub(super) struct Candidates<'a> {
    roster: &'a Roster,
    runs: Vec<Run>,
    /// Each run's targets, end to end. An order with no target has one `None`.
    targets: Vec<Option<usize>>,
}

/// One order of one unit, at each of some targets with each of its offers.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) unit: usize,
    order: usize,
    targets: Range<usize>,
    /// How many acts there are in this run and those before it.
    end: usize,
}

impl Roster {
    fn fitness(&self, unit: usize) -> [u64; 2] {
        let meets = |who: usize| {
            let orders = self.muster.description.needs.orders.iter().enumerate();
            orders.filter(|(_, it)| self.passes(&it.tests[who], [unit; 2])).map(|(at, _)| 1 << at).sum()
        };
        *self.units[unit].fitness.0.get_or_init(|| [0, 1].map(meets))
    }

    fn passes(&self, tests: &[Formula], pair: [usize; 2]) -> bool {
        tests.iter().all(|test| test.holds(self.facts(pair)) == Ok(true))
    }

    pub(super) fn candidates(&self) -> Candidates<'_> {
        let (orders, needs) = (&self.muster.description.orders, &self.muster.description.needs.orders);
        let standing = |side| self.muster.of(side).filter(|unit| self.stands(*unit));
        let (mut runs, mut targets, mut end) = (Vec::new(), vec![None], 0);
        let mut shared: Vec<(u64, Range<usize>)> = Vec::new();
        let of_both: u64 = (0..needs.len()).filter(|at| !needs[*at].tests[2].is_empty()).map(|at| 1 << at).sum();
        for unit in standing(self.side).filter(|unit| !self.units[*unit].has_acted()) {
            let can = self.fitness(unit)[0];
            for order in (0..orders.len()).filter(|order| can >> order & 1 == 1) {
                let rivals = can & needs[order].earlier | 1 << order;
                let is_first_met = |target: &usize| {
                    let mut met = rivals & self.fitness(*target)[1];
                    if met & of_both != 0 {
                        let unmet = (0..=order).filter(|at| !self.passes(&needs[*at].tests[2], [unit, *target]));
                        met &= !unmet.map(|at| 1 << at).sum::<u64>();
                    }
                    met == 1 << order
                };
                let range = match shared.iter().find(|(known, _)| *known == rivals) {
                    _ if orders[order].0.link.is_none() => 0..usize::from(rivals == 1 << order),
                    Some((_, range)) => range.clone(),
                    None => {
                        let start = targets.len();
                        targets.extend(standing(self.side.enemy()).filter(is_first_met).map(Some));
                        shared.extend((rivals & of_both == 0).then_some((rivals, start..targets.len())));
                        start..targets.len()
                    }
                };
                end += range.len() * orders[order].1.offers.len();
                runs.extend((!range.is_empty()).then_some(Run { unit, order, targets: range, end }));
            }
        }
        Candidates { roster: self, runs, targets }
    }
}

impl Candidates<'_> {
    /// Unit by unit, then by order, by target and by offer.
    pub(super) fn all(&self) -> impl Iterator<Item = Act> {
        self.runs
            .iter()
            .flat_map(move |run| self.targets_of(run).iter().flat_map(move |target| self.offered(run, *target)))
    }

    /// The runs of each unit in turn.
    pub(super) fn by_unit(&self) -> impl Iterator<Item = &[Run]> + Clone {
        self.runs.chunk_by(|one, other| one.unit == other.unit)
    }

    pub(super) fn deed(&self, run: &Run) -> &Deed {
        &self.roster.muster.description.orders[run.order].1
    }

    pub(super) fn targets_of(&self, run: &Run) -> &[Option<usize>] {
        &self.targets[run.targets.clone()]
    }

    pub(super) fn offered(&self, run: &Run, target: Option<usize>) -> impl Iterator<Item = Act> {
        self.offers(run).iter().map(move |inputs| self.act(run, target, inputs))
    }

    /// Any act that `is_allowed`, each as likely as another and as getting none.
    pub(super) fn draw(&self, dice: &mut SeededDice, is_allowed: impl Fn(&Act) -> bool) -> Option<Act> {
        // The last of those left takes the place of one that is turned down.
        let (mut left, mut moved) = (self.runs.last().map_or(0, |run| run.end), FxHashMap::default());
        loop {
            let drawn = Some(dice.below(left as u32 + 1) as usize).filter(|drawn| *drawn < left)?;
            let act = self.nth(moved.get(&drawn).copied().unwrap_or(drawn));
            if is_allowed(&act) {
                return Some(act);
            }
            left -= 1;
            moved.insert(drawn, moved.get(&left).copied().unwrap_or(left));
        }
    }

    fn nth(&self, at: usize) -> Act {
        let run = &self.runs[self.runs.partition_point(|run| run.end <= at)];
        let (targets, offers) = (self.targets_of(run), self.offers(run));
        let at = at + targets.len() * offers.len() - run.end;
        self.act(run, targets[at / offers.len()], &offers[at % offers.len()])
    }

    fn offers(&self, run: &Run) -> &[Vec<String>] {
        &self.deed(run).offers
    }

    fn act(&self, run: &Run, target: Option<usize>, inputs: &[String]) -> Act {
        let verb = self.roster.muster.description.needs.orders[run.order].verb;
        Act { verb, unit: run.unit, target, inputs: inputs.to_vec() }
    }
}
