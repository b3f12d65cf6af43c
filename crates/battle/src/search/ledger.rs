//! The score of a position: what each side has lost, what it stands to lose, and what it holds.
//!
//! Every cost is a share of what would break the side that bears it, so 1 is a lost battle.

use linstock_core::Result;

use super::Weights;
use super::account::{Account, Stamina};
use super::blow::{Blow, Round};
use crate::grid::Square;
use crate::{Game, Side, Verdict};

/// What the result is worth, beside everything else.
const VICTORY: f64 = 2.0;
/// A side that has to attack is in the greatest haste by this turn, however long the day.
const PATIENCE: u32 = 24;

/// A unit on a board, as one of a crowd.
#[derive(Debug, Clone, Copy)]
struct Presence {
    side: Side,
    at: Square,
    power: f64,
    prize: f64,
}

/// How a side sees things throughout one search: the [`Weights`], as the time of day has changed them.
#[derive(Debug, Clone, Copy)]
struct Temper {
    next: f64,
    after: f64,
    /// The same for blows that need an order.
    ordered: [f64; 2],
    margin: f64,
    objectives: f64,
    race: f64,
    urge: f64,
    caution: f64,
    odds: f64,
    prudence: f64,
    support: f64,
    /// What a unit's power counts for at each distance.
    reach: [f64; 16],
}

/// Where a [`Staff`](super::Staff) scores a position: first every unit in order, and then each round of blows.
#[derive(Debug)]
pub struct Ledger {
    side: Side,
    temper: Temper,
    pub(super) has_passed: bool,
    pub(super) accounts: Vec<Account>,
    /// Each side's costs, apart from those of the enemy's attacks in turns to come, which are `feared`.
    lost: [f64; 2],
    feared: [f64; 2],
    /// Each objective's share of the points, and who holds it.
    pub(super) objectives: Vec<(f64, Option<Side>)>,
    lead: f64,
    crowd: Vec<Presence>,
    struck: Vec<usize>,
}

impl Ledger {
    pub(super) fn new<G: Game>(game: &G, weights: Weights<'_>, favoured: Option<Side>) -> Result<Self> {
        let [next, after, margin, objectives, nightfall, race] =
            weights.get(["next turn", "turn after", "margin", "objectives", "nightfall", "race"])?;
        let ordered = weights.get(["next turn moving", "turn after moving"])?;
        let [urge, when_ahead, haste, daring] = weights.get(["urge", "urge when ahead", "haste", "daring"])?;
        let [odds, support, range, prudence] = weights.get(["local odds", "support", "range", "prudence"])?;
        let reach = std::array::from_fn(|squares| {
            1.0 / (1.0 + squares as f64 / range * (squares as f64 / range) * (squares as f64 / range))
        });
        let (side, last, action) = (game.to_act(), game.last_turn(), game.memory().map(|it| it.action()));
        let favoured = action.map_or(favoured, |it| it.at_nightfall(last, || Verdict::new(favoured, "")).winner);
        let nearness = 1.0 / (1.0 + f64::from(last.saturating_sub(game.turn())));
        let lateness = (f64::from(game.turn()) / f64::from(last.clamp(1, PATIENCE))).min(1.0);
        let (urge, caution) = match favoured == Some(side) {
            true => (urge * when_ahead, 1.0),
            false => (urge * (1.0 + haste * lateness), (1.0 - daring * lateness).max(0.0)),
        };
        // In the last turn the points decide the battle, and there is nothing left to get ready for.
        let objectives = objectives + nightfall * nearness + VICTORY * (nearness * nearness) * (nearness * nearness);
        let (race, urge) = (race.min(1.0) * (1.0 - nearness), urge * (1.0 - nearness * nearness));
        let all = action.map_or(&[][..], |action| action.objectives());
        let points: i64 = all.iter().map(|it| it.points).sum();
        Ok(Self {
            side,
            temper: Temper {
                next,
                after,
                ordered,
                margin,
                objectives,
                race,
                urge,
                caution,
                odds,
                prudence,
                support,
                reach,
            },
            has_passed: false,
            accounts: Vec::new(),
            lost: [0.0; 2],
            feared: [0.0; 2],
            objectives: all.iter().map(|it| (it.points as f64 / points as f64, None)).collect(),
            lead: 0.0,
            crowd: Vec::new(),
            struck: Vec::new(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.accounts.clear();
        self.crowd.clear();
        (self.lost, self.feared, self.lead) = Default::default();
    }

    /// Whether to suppose that the side which is searching gives no more orders in this phase.
    pub fn has_passed(&self) -> bool {
        self.has_passed
    }

    /// Enters the next unit, with what its state has cost so far.
    pub fn enter(&mut self, side: Side, cost: f64, stamina: Stamina) {
        self.lost[side.index()] += cost;
        self.accounts.push(Account::new(side, stamina));
    }

    /// Notes that a unit of so much worth, on the side that is searching, is so many turns from being of use.
    pub fn delay(&mut self, unit: usize, worth: f64, turns: f64) {
        self.accounts[unit].delay = worth * turns;
    }

    /// Notes where a unit stands, its `power` in a fight, and what a `prize` it would be to enemies who outnumbered it there.
    pub fn place(&mut self, unit: usize, at: Square, power: f64, prize: f64) {
        self.crowd.push(Presence { side: self.accounts[unit].side, at, power, prize });
    }

    /// Charges each unit that has been placed for the odds against it where it stands, which will tell in turns to come.
    pub(super) fn count_heads(&mut self) {
        let Temper { odds, support, reach, .. } = self.temper;
        for it in &self.crowd {
            let mut near = [0.0; 2];
            for other in &self.crowd {
                let squares = it.at.steps_to(other.at);
                near[other.side.index()] += other.power * reach[usize::from(squares).min(reach.len() - 1)];
            }
            let (friends, enemies) = (near[it.side.index()] - it.power, near[it.side.enemy().index()]);
            let costs = if it.side == self.side { &mut self.feared } else { &mut self.lost };
            costs[it.side.index()] +=
                odds * it.prize * enemies / (enemies + it.power + support * friends + f64::EPSILON);
        }
    }

    /// The chance that the blows so far have broken a unit.
    pub fn chance_of_breaking(&self, unit: usize) -> f64 {
        1.0 - self.accounts[unit].chance_of_standing()
    }

    /// Enters an objective: who will hold it when this turn is over, and the turns that each side needs to get there.
    pub fn contest(&mut self, objective: usize, holder: Option<Side>, turns: [f64; 2]) {
        let [ours, theirs] = [self.side, self.side.enemy()].map(|side| turns[side.index()]);
        let held = holder.map_or(0.0, |holder| if holder == self.side { 1.0 } else { -1.0 });
        let (race, nearer) = (self.temper.race, (theirs - ours) / (theirs + ours + 2.0));
        self.objectives[objective].1 = holder;
        self.lead += self.objectives[objective].0 * ((1.0 - race) * held + race * nearer);
    }

    /// Lets one side's units each strike the best of their blows, the most promising unit first, so that later
    /// ones know what is left to do. Each unit's blows are together in the list. Only so many can have `orders`.
    /// Gives the places in the list of those that are struck.
    pub fn fight(&mut self, round: Round, blows: &[Blow], mut orders: usize) -> &[usize] {
        self.struck.clear();
        if round != Round::Now {
            self.accounts.iter_mut().for_each(Account::begin_a_round);
        }
        let promise = |blows| (self.best_of(blows, |_| true).map_or(0.0, |(worth, _)| worth), blows);
        let mut waiting: Vec<(f64, &[Blow])> = blows.chunk_by(|one, other| one.by == other.by).map(promise).collect();
        let mut taken: Vec<Square> = Vec::with_capacity(waiting.len());
        while let Some(next) = (0..waiting.len()).max_by(|one, other| waiting[*one].0.total_cmp(&waiting[*other].0)) {
            let is_open = |blow: &Blow| (orders > 0 || !blow.needs_an_order) && !taken.contains(&blow.from);
            if let Some((_, blow)) = self.best_of(waiting.swap_remove(next).1, is_open) {
                orders -= usize::from(blow.needs_an_order);
                taken.push(blow.from);
                self.strike(round, blow);
                self.struck.extend(blows.element_offset(blow));
            }
        }
        &self.struck
    }

    fn best_of<'a>(&self, blows: &'a [Blow], is_open: impl Fn(&Blow) -> bool) -> Option<(f64, &'a Blow)> {
        let mut best = None;
        for blow in blows.iter().filter(|blow| is_open(blow)) {
            let (by, on) = (&self.accounts[blow.by], &self.accounts[blow.on]);
            let suffered = blow.recoil.iter().chain(blow.reply.iter().filter(|_| !on.has_replied));
            let worth = suffered.fold(on.cost_of(&blow.hit), |worth, hit| worth - by.cost_of(hit));
            if worth > best.map_or(0.0, |(best, _)| best) {
                best = Some((worth, blow));
            }
        }
        best
    }

    fn strike(&mut self, round: Round, blow: &Blow) {
        let (chance, side) = (self.accounts[blow.by].chance_of_standing(), self.accounts[blow.by].side);
        let on = &mut self.accounts[blow.on];
        let (done, replies) = (on.take(&blow.hit, chance), !on.has_replied);
        on.has_replied |= blow.reply.is_some();
        on.peril += if round == Round::Next { chance * blow.hit.mean } else { 0.0 };
        let by = &mut self.accounts[blow.by];
        let suffered: f64 =
            blow.recoil.iter().chain(blow.reply.iter().filter(|_| replies)).map(|hit| by.take(hit, chance)).sum();
        by.deed.get_or_insert((round, blow.on, blow.hit.chance, blow.hit.mean));
        let weight = match round {
            Round::Now => 1.0,
            Round::Next if blow.needs_an_order => self.temper.ordered[0],
            Round::After if blow.needs_an_order => self.temper.ordered[1],
            Round::Next => self.temper.next,
            Round::After => self.temper.after,
        };
        // Only its own attacks are the searching side's to forgo.
        let suffered = if side == self.side { suffered * self.temper.prudence } else { suffered };
        let costs = if round != Round::Now && side != self.side { &mut self.feared } else { &mut self.lost };
        costs[side.index()] += weight * suffered;
        costs[side.enemy().index()] += weight * done;
    }

    /// The score for the side that is searching, if it has this share of its usual fear of the enemy.
    pub(super) fn total(&self, fear: f64, result: Option<&Verdict>) -> f64 {
        let Temper { margin, objectives, urge, caution, .. } = self.temper;
        let left = |side: Side| 1.0 - self.lost[side.index()] - fear * caution * self.feared[side.index()];
        let (ours, theirs) = (left(self.side), left(self.side.enemy()));
        let strength = (2.0 + margin) * (ours - theirs) / (ours.max(0.0) + theirs.max(0.0) + margin);
        let delay: f64 = self.accounts.iter().map(|account| account.delay).sum();
        let won =
            result.and_then(|it| it.winner).map_or(0.0, |side| if side == self.side { VICTORY } else { -VICTORY });
        strength + objectives * self.lead / (1.0 + self.lead.abs()) - urge * delay + won
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Hit;

    fn ledger(units: &[(Side, usize)]) -> Ledger {
        let [margin, objectives, race, urge, caution, odds, prudence, support] = [1.0; 8];
        let temper = Temper {
            next: 0.5,
            after: 0.25,
            ordered: [0.5, 0.25],
            margin,
            objectives,
            race,
            urge,
            caution,
            odds,
            prudence,
            support,
            reach: [1.0; 16],
        };
        let (accounts, objectives, lost, feared, lead, crowd, struck) = Default::default();
        let mut ledger = Ledger {
            side: Side::First,
            temper,
            has_passed: false,
            accounts,
            lost,
            feared,
            objectives,
            lead,
            crowd,
            struck,
        };
        for &(side, steps) in units {
            // Only the last step costs anything, so a cost is the chance of being broken.
            ledger.enter(side, 0.0, Stamina::in_steps(steps, |lost| f64::from(u8::from(lost == steps))));
        }
        ledger
    }

    fn coin(by: usize, on: usize, column: i8) -> Blow {
        Blow::new(by, on, Square { column, row: 0 }, Hit::of([(0.5, 1.0, 1.0)]))
    }

    #[test]
    fn blows_on_one_unit_add_up_to_the_exact_chance_of_breaking_it() {
        let mut ledger = ledger(&[(Side::Second, 2), (Side::First, 1), (Side::First, 1), (Side::First, 1)]);
        let first = Blow::new(1, 0, Square::default(), Hit::of([(0.5, 1.0, 1.0), (0.25, 2.0, 2.0)]));
        ledger.fight(Round::Now, &[first, coin(2, 0, 1), coin(3, 0, 2)], 0);
        assert_eq!(ledger.lost, [0.0, 0.25 + 0.5 * 0.75 + 0.25 * 0.25]);
    }

    #[test]
    fn attackers_share_neither_a_square_nor_an_order_and_a_broken_unit_strikes_no_blow() {
        let units = [(Side::Second, 1), (Side::First, 1), (Side::First, 1)];
        let lost = |blows: &[Blow], orders| {
            let mut ledger = ledger(&units);
            ledger.fight(Round::Now, blows, orders);
            ledger.fight(Round::Next, &[coin(0, 1, 9)], 0);
            (ledger.lost[1], ledger.feared[0])
        };
        let ordered = [coin(1, 0, 1), coin(2, 0, 2)].map(|blow| blow.under_orders(true));
        assert_eq!(lost(&ordered, 2), (0.75, 0.5 * 0.25 * 0.5));
        assert_eq!(lost(&ordered, 1), (0.5, 0.5 * 0.5 * 0.5));
        assert_eq!(lost(&[coin(1, 0, 1), coin(2, 0, 1)], 0), lost(&ordered, 1));
    }
}
