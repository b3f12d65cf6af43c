//! The search for a phase's orders.
//!
//! It first tries each unit's orders alone. If the best is a roll, that is the plan. Otherwise it builds a plan a unit
//! at a time, and for as long as its effort lasts takes orders out of it and puts better ones in.

use linstock_core::{Fault, Result};
use linstock_engine::Rulebook;

use super::foresight::{Foresight, Way};
use super::{Ledger, Staff, Weights};
use crate::house::command::{self, Command};
use crate::house::{Effects, orders};
use crate::{Adviser, Game, Side, Stake, Umpire};

/// The least gain that is worth an order. Smaller differences are ties, and are settled by lot.
const LEAST: f64 = 1e-7;
/// The most that an order's stakes count for, beside the score. They tell for an order whose gain the score cannot see.
const STAKES: f64 = 0.002;
/// A score is taken with the usual fear of the enemy, and with little. No unit would advance alone where a whole line
/// safely can, so one plan is begun boldly.
const FEARS: [f64; 2] = [1.0, 0.25];
const CAREFUL: usize = 0;
const BOLD: usize = 1;
/// The neighbours that think again when one unit's order is changed at random.
const NEIGHBOURS: usize = 2;
/// The search stops early when so many such changes for each unit have failed in a row.
const FAILURES: usize = 4;

type Scores = [f64; FEARS.len()];

/// How hard a bot searches.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Effort {
    /// The positions that it may score for one plan. It always makes its first plan, however many that takes.
    pub(crate) positions: usize,
    /// How many of a unit's orders stay in mind after it has tried them all alone.
    pub(crate) breadth: usize,
    /// Whether it may give orders that move or turn a unit.
    pub(crate) moves: bool,
}

/// An order in a plan.
#[derive(Debug, Clone)]
struct Step<O> {
    unit: usize,
    order: Command<O>,
    gain: f64,
}

/// Some orders, and where they lead.
#[derive(Debug, Clone)]
struct Plan<G: Game> {
    steps: Vec<Step<G::Order>>,
    position: G,
    /// What they win of the stakes.
    gained: f64,
    scores: Scores,
}

/// What came of carrying out an order in one of the ways that it can go.
struct Tried<G> {
    position: G,
    chance: f64,
    gained: f64,
    threw_dice: bool,
}

/// What a unit's orders were worth, each by itself.
struct Prospect<O> {
    unit: usize,
    best: Scores,
    promising: Vec<Command<O>>,
    dull: Vec<Command<O>>,
}

/// One search, from one position.
pub(crate) struct Search<'a, G: Game> {
    game: &'a G,
    staff: Box<dyn Staff<G> + 'a>,
    adviser: &'a mut Adviser,
    book: Rulebook,
    stakes: Vec<Stake>,
    side: Side,
    effort: Effort,
    seed: u64,
    pub(super) ledger: Ledger,
    /// The position, as one in which a forecast counts nothing that house rules do.
    root: G,
    prospects: Vec<Prospect<G::Order>>,
    spent: usize,
}

impl<'a, G: Game> Search<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        notes: &'a mut G::Notes,
        adviser: &'a mut Adviser,
        weights: Weights<'_>,
        effort: Effort,
    ) -> Result<Self> {
        let (staff, mut root) = (game.staff(notes, weights, adviser)?, game.clone());
        root.memory_mut().into_iter().for_each(|memory| memory.effects = Effects::default());
        let ledger = Ledger::new(game, weights, staff.favoured_by_night())?;
        let (book, seed) = (adviser.book().clone(), adviser.dice().below(u32::MAX).into());
        let (stakes, side) = (orders::stakes(game), game.to_act());
        Ok(Self {
            game,
            staff,
            adviser,
            book,
            stakes,
            side,
            effort,
            seed,
            ledger,
            root,
            prospects: Vec::new(),
            spent: 0,
        })
    }

    /// The orders to give, at least one, each with the position that it is for. Only the last throws any dice.
    pub(crate) fn run(&mut self) -> Result<Vec<(G, Command<G::Order>)>> {
        let position = self.root.clone();
        let idle = Plan { steps: Vec::new(), scores: self.score(&position, 0.0)?, position, gained: 0.0 };
        let roll = self.survey(idle.scores)?;
        let best_alone = self.prospects.iter().map(|it| it.best[CAREFUL]).fold(0.0, f64::max);
        let steps = match &roll {
            Some((gain, _)) if *gain >= best_alone => Vec::new(),
            _ => self.best_plan(&idle)?.steps,
        };
        let (mut position, mut plan) = (idle.position, Vec::new());
        for Step { order, .. } in steps {
            let Some(tried) = self.carry_out(&position, &order, &mut Way::default())? else { break };
            plan.push((std::mem::replace(&mut position, tried.position), order));
            if tried.threw_dice || !self.is_in_hand(&position) {
                return Ok(plan);
            }
        }
        // A plan may have opened the way for a house rule's order, so then the search is made again.
        if plan.is_empty() || (roll.is_none() && !orders::are_any(self.game)) {
            let last = match roll {
                Some((_, roll)) => roll,
                None => Command::Own(self.staff.otherwise(&position, self.adviser)?),
            };
            plan.push((position, last));
        }
        Ok(plan)
    }

    /// The position after an order, if it can go only one way.
    pub(super) fn after(&mut self, order: &Command<G::Order>) -> Result<Option<G>> {
        let mut way = Way::default();
        let tried = self.carry_out(&self.root.clone(), order, &mut way)?;
        Ok(tried.filter(|_| way.is_the_only_one()).map(|tried| tried.position))
    }

    pub(super) fn score(&mut self, position: &G, gained: f64) -> Result<Scores> {
        self.spent += 1;
        self.ledger.clear();
        self.staff.score(position, &mut self.ledger, self.adviser)?;
        self.ledger.count_heads();
        let (result, stakes) = (crate::action::result(position), STAKES * gained / (1.0 + gained.abs()));
        Ok(FEARS.map(|fear| self.ledger.total(fear, result.as_ref()) + stakes))
    }

    /// Whether a position is still in the phase that is being planned.
    fn is_in_hand(&self, position: &G) -> bool {
        (position.turn(), position.phase(), position.to_act()) == (self.game.turn(), self.game.phase(), self.side)
            && crate::action::result(position).is_none()
    }

    fn orders_for(&mut self, position: &G, unit: usize) -> Result<Vec<Command<G::Order>>> {
        let own = self.staff.worth_trying(position, unit, self.adviser)?.into_iter().map(Command::Own);
        let mut all: Vec<_> = own.chain(command::new_for(position, unit)).collect();
        all.retain(|order| self.effort.moves || order.offer(position).square.is_none());
        Ok(all)
    }

    /// Nothing, if the rules turn out to refuse it.
    fn carry_out(&mut self, position: &G, order: &Command<G::Order>, way: &mut Way) -> Result<Option<Tried<G>>> {
        let (mut position, mut sight) =
            (position.clone(), Foresight::new(self.adviser, &self.stakes, self.side, way, self.seed));
        match order.carry_out(&mut Umpire::untold(&mut position, &self.book, &mut sight)) {
            Ok(()) => {
                Ok(Some(Tried { position, chance: sight.chance, gained: sight.gained, threw_dice: sight.threw_dice }))
            }
            Err(rule) if rule.fault() == Fault::Refused => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// An order's mean score over all the ways that it can go, and whether there is only one.
    fn weigh(&mut self, position: &G, order: &Command<G::Order>) -> Result<Option<(Scores, bool)>> {
        let (mut way, mut mean) = (Way::default(), Scores::default());
        loop {
            let Some(tried) = self.carry_out(position, order, &mut way)? else { return Ok(None) };
            let scores = self.score(&tried.position, tried.gained)?;
            mean = [CAREFUL, BOLD].map(|fear| mean[fear] + tried.chance * scores[fear]);
            let is_sure = way.is_the_only_one();
            if !way.advance() {
                let lot = self.adviser.lot();
                return Ok(Some((mean.map(|score| score + lot), is_sure)));
            }
        }
    }

    fn any(&mut self, count: usize) -> usize {
        self.adviser.dice().below(count as u32) as usize
    }

    /// Tries every order alone, and gives the best roll that is better than none, with its gain.
    fn survey(&mut self, idle: Scores) -> Result<Option<(f64, Command<G::Order>)>> {
        let (root, mut best_roll) = (self.root.clone(), None);
        // The score counts the attacks still to be made, so a roll has to beat the score without them.
        self.ledger.has_passed = true;
        let passed = self.score(&root, 0.0)?[CAREFUL] - idle[CAREFUL];
        self.ledger.has_passed = false;
        let units = root.memory().map_or(&[][..], |memory| &memory.muster).iter().enumerate();
        for (unit, _) in units.filter(|(unit, (_, side))| *side == root.to_act() && root.stands(*unit)) {
            let (mut sure, mut rolled) = (Vec::new(), f64::NEG_INFINITY);
            for order in self.orders_for(self.game, unit)? {
                let Some((scores, is_sure)) = self.weigh(&root, &order)? else { continue };
                let gains = [CAREFUL, BOLD].map(|fear| scores[fear] - idle[fear]);
                if is_sure {
                    sure.push((order, gains));
                } else if gains[CAREFUL] > passed + LEAST {
                    rolled = rolled.max(gains[CAREFUL]);
                    if best_roll.as_ref().is_none_or(|(best, _)| gains[CAREFUL] > *best) {
                        best_roll = Some((gains[CAREFUL], order));
                    }
                }
            }
            let best = [CAREFUL, BOLD].map(|fear| sure.iter().map(|it| it.1[fear]).fold(f64::NEG_INFINITY, f64::max));
            if best[CAREFUL] > rolled {
                let rank =
                    |gains: &Scores, fear: usize| sure.iter().filter(|other| other.1[fear] > gains[fear]).count();
                let is_promising = |gains: &Scores| rank(gains, CAREFUL).min(rank(gains, BOLD)) < self.effort.breadth;
                let those =
                    |wanted| sure.iter().filter(|it| is_promising(&it.1) == wanted).map(|it| it.0.clone()).collect();
                self.prospects.push(Prospect { unit, best, promising: those(true), dull: those(false) });
            }
        }
        Ok(best_roll)
    }

    fn has_effort_left(&self) -> bool {
        self.spent < self.effort.positions
    }

    fn best_plan(&mut self, idle: &Plan<G>) -> Result<Plan<G>> {
        let mut best = self.begun(idle, CAREFUL)?;
        if self.prospects.len() < 2 {
            return Ok(best);
        }
        self.polish(idle, &mut best)?;
        if self.has_effort_left() {
            let mut bold = self.begun(idle, BOLD)?;
            self.polish(idle, &mut bold)?;
            keep_the_better(&mut best, Some(bold), CAREFUL);
        }
        let mut failures = 0;
        while self.has_effort_left() && failures < FAILURES * self.prospects.len() {
            let shaken = self.shaken(idle, &best)?;
            failures = if keep_the_better(&mut best, shaken, CAREFUL) { 0 } else { failures + 1 };
        }
        Ok(best)
    }

    /// A plan with one more order, unless that is refused or is a roll.
    fn extended(&mut self, plan: &Plan<G>, unit: usize, order: Command<G::Order>) -> Result<Option<Plan<G>>> {
        let mut way = Way::default();
        let tried = self.carry_out(&plan.position, &order, &mut way)?.filter(|_| way.is_the_only_one());
        let Some(Tried { position, gained, .. }) = tried else { return Ok(None) };
        let (scores, gained) = (self.score(&position, plan.gained + gained)?, plan.gained + gained);
        let step = Step { unit, order, gain: scores[CAREFUL] - plan.scores[CAREFUL] };
        Ok(Some(Plan { steps: plan.steps.iter().cloned().chain([step]).collect(), position, gained, scores }))
    }

    /// A plan with the best order for the unit of one of the prospects, if it can be given any. An order
    /// that was dull alone may not be so beside the others, and a thorough search tries it again.
    fn with_best(
        &mut self,
        plan: &Plan<G>,
        prospect: usize,
        fear: usize,
        is_thorough: bool,
    ) -> Result<Option<Plan<G>>> {
        let (unit, mut best) = (self.prospects[prospect].unit, None);
        let mut orders =
            if self.is_in_hand(&plan.position) { self.orders_for(&plan.position, unit)? } else { Vec::new() };
        orders.retain(|order| is_thorough || !self.prospects[prospect].dull.contains(order));
        for order in orders {
            let Some(longer) = self.extended(plan, unit, order)? else { continue };
            let score = longer.scores[fear] + self.adviser.lot();
            if best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, longer));
            }
        }
        Ok(best.map(|(_, plan)| plan))
    }

    /// A first plan. The unit with most to gain goes first, and gives way once if the others have left it much less.
    fn begun(&mut self, idle: &Plan<G>, fear: usize) -> Result<Plan<G>> {
        let mut plan = idle.clone();
        let mut waiting: Vec<_> = self.prospects.iter().enumerate().map(|(at, it)| (it.best[fear], at, true)).collect();
        while let Some(next) = (0..waiting.len()).max_by(|one, other| waiting[*one].0.total_cmp(&waiting[*other].0)) {
            let (_, prospect, may_wait) = waiting.swap_remove(next);
            let Some(longer) = self.with_best(&plan, prospect, fear, self.effort.positions > 0)? else { continue };
            let gain = longer.scores[fear] - plan.scores[fear];
            if may_wait && waiting.iter().any(|(other, ..)| *other > LEAST && *other > 2.0 * gain) {
                waiting.push((gain, prospect, false));
            } else {
                keep_the_better(&mut plan, Some(longer), fear);
            }
        }
        Ok(plan)
    }

    /// A plan without the orders of some units, and without any others that are then illegal.
    fn without(&mut self, idle: &Plan<G>, plan: &Plan<G>, units: &[usize]) -> Result<Plan<G>> {
        if plan.steps.iter().all(|step| !units.contains(&step.unit)) {
            return Ok(plan.clone());
        }
        let mut shorter = idle.clone();
        for step in plan.steps.iter().filter(|step| !units.contains(&step.unit)) {
            if self.is_in_hand(&shorter.position)
                && step.order.check(&shorter.position).is_ok()
                && let Some(tried) = self.carry_out(&shorter.position, &step.order, &mut Way::default())?
            {
                (shorter.position, shorter.gained) = (tried.position, shorter.gained + tried.gained);
                shorter.steps.push(step.clone());
            }
        }
        Ok(Plan { scores: self.score(&shorter.position, shorter.gained)?, ..shorter })
    }

    /// The unit whose order must go if this one is to have a new one: itself or, where orders are short, the least useful.
    fn displaced_by(&mut self, plan: &Plan<G>, unit: usize) -> Result<usize> {
        let has_room =
            plan.steps.iter().any(|step| step.unit == unit) || !self.orders_for(&plan.position, unit)?.is_empty();
        let least = plan.steps.iter().min_by(|one, other| one.gain.total_cmp(&other.gain));
        Ok(least.filter(|_| !has_room).map_or(unit, |step| step.unit))
    }

    /// Lets each unit think again, knowing what the others will do.
    fn polish(&mut self, idle: &Plan<G>, plan: &mut Plan<G>) -> Result<()> {
        let first = self.any(self.prospects.len());
        for prospect in (first..self.prospects.len()).chain(0..first) {
            if self.has_effort_left() {
                let displaced = self.displaced_by(plan, self.prospects[prospect].unit)?;
                let mut other = self.without(idle, plan, &[displaced])?;
                let longer = self.with_best(&other, prospect, CAREFUL, true)?;
                keep_the_better(&mut other, longer, CAREFUL);
                keep_the_better(plan, Some(other), CAREFUL);
            }
        }
        Ok(())
    }

    /// The plan with one unit's order changed at random, and its neighbours' made to suit.
    fn shaken(&mut self, idle: &Plan<G>, plan: &Plan<G>) -> Result<Option<Plan<G>>> {
        let first = self.any(self.prospects.len());
        let (unit, choice) = (self.prospects[first].unit, self.any(self.prospects[first].promising.len()));
        let order = self.prospects[first].promising[choice].clone();
        let (mut others, mut neighbours): (Vec<usize>, Vec<usize>) =
            ((0..self.prospects.len()).filter(|other| *other != first).collect(), Vec::new());
        while neighbours.len() < NEIGHBOURS && !others.is_empty() {
            let nearest = (0..others.len()).min_by_key(|at| {
                let distance = self.game.distance(unit, self.prospects[others[*at]].unit).unwrap_or(0);
                distance * 10 + self.any(20) as i64
            });
            neighbours.push(others.swap_remove(nearest.unwrap_or(0)));
        }
        let mut units: Vec<usize> = neighbours.iter().map(|other| self.prospects[*other].unit).collect();
        units.push(self.displaced_by(plan, unit)?);
        let shorter = self.without(idle, plan, &units)?;
        if !self.is_in_hand(&shorter.position) || order.check(&shorter.position).is_err() {
            return Ok(None);
        }
        let Some(mut shaken) = self.extended(&shorter, unit, order)? else { return Ok(None) };
        for other in neighbours {
            let longer = self.with_best(&shaken, other, CAREFUL, false)?;
            keep_the_better(&mut shaken, longer, CAREFUL);
        }
        Ok(Some(shaken))
    }
}

/// Says whether that is the `other`.
fn keep_the_better<G: Game>(plan: &mut Plan<G>, other: Option<Plan<G>>, fear: usize) -> bool {
    other.filter(|other| other.scores[fear] > plan.scores[fear] + LEAST).map(|other| *plan = other).is_some()
}
