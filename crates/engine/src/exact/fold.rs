//! The odds of any questions about handfuls, together, without listing the ways that the dice can fall.
//!
//! The faces are visited in order, branching at each on how many dice show it, as Icepool does. A *stand* is the dice
//! that are left and the [reader](super::reader)'s place. Each stand has a ledger with the weight of each tally.
//! Where the reader allows, the heaps come to a face in turn, so that their ways add up instead of multiplying.

use std::collections::hash_map::Entry;

use indexmap::{IndexMap, IndexSet};
use linstock_core::{Diagnostic, Fault, Handful, Question, Result, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Budget, hold_bytes};
use super::chances::{Chances, bulk};
use super::convolve;
use super::heaps::{self, Heap};
use super::ledger::{Adder, Ledger};
use super::reader::{Folder, Piece, Reader, Takes};
use super::stock::{Possible, Sort, Stock};
use crate::weight::Weight;

/// Lists of numbers, each known by its place.
type Numbered = IndexSet<Box<[i64]>, FxBuildHasher>;

/// What it costs to follow one way on from a stand, beside carrying its ledger along it.
const MOVE_WORK: u64 = 250;
const UNKNOWN: u32 = u32::MAX;

/// Each take that is asked about, with its number.
pub(super) struct Stocks<'a>(pub(super) Vec<(u32, &'a Stock)>);

impl Stocks<'_> {
    pub(super) fn of(&self, number: u32) -> Result<Possible> {
        Ok(self.0[self.find(number)?.0].1.possible())
    }
}

impl Takes for Stocks<'_> {
    fn find(&self, number: u32) -> Result<(usize, (i64, i64))> {
        let at = self.0.iter().position(|(own, _)| *own == number).ok_or_else(no_handful)?;
        let Stock { count, sort, .. } = self.0[at].1;
        let extra = if let Sort::Spawning(most) = sort { *most } else { 0 };
        Ok((at, ((*count).into(), (count + extra).into())))
    }

    fn possible(&self, handfuls: &[&Handful]) -> Result<Vec<Value>> {
        Ok(Possible::of(handfuls, &|number| self.of(number))?.faces)
    }
}

/// The error for a handful used outside the subroll or step that took it.
pub(crate) fn no_handful() -> Diagnostic {
    Diagnostic::new("this handful belongs to another step or subroll")
}

/// The chances of each list of answers.
pub(super) fn chances(
    questions: &[&Question],
    stocks: &Stocks<'_>,
    fold: Folder<'_>,
    budget: &mut Budget,
) -> Result<Chances> {
    let parts = questions.iter().flat_map(|it| it.handfuls()).flat_map(Handful::all);
    let leaves: Vec<&Handful> = parts.filter(|part| part.parts().is_empty()).collect();
    let reader = Reader::new(questions, stocks.possible(&leaves)?, stocks)?;
    let stocks: Vec<&Stock> = stocks.0.iter().map(|(_, stock)| *stock).collect();
    let worked = if reader.is_additive() && questions.len() <= 2 && stocks.iter().all(|it| it.sort == Sort::Dice) {
        added_up(reader, &stocks, budget)
    } else {
        Folding::new(reader, &stocks, budget).and_then(|folding| folding.run(fold, budget))
    };
    worked.map(Chances::reduced).map_err(|fault| match fault.fault() {
        Fault::TooBig if fault.place().is_none() => {
            fault.hint("ask fewer questions of one handful, or throw fewer dice; or use `simulate` for sampled odds")
        }
        _ => fault,
    })
}

/// Where each die scores on its own, the scores are convolved.
fn added_up(mut reader: Reader, stocks: &[&Stock], budget: &mut Budget) -> Result<Chances> {
    let places: FxHashMap<Value, usize> = reader.faces.iter().cloned().zip(0..).collect();
    let zero = vec![Value::Whole(0); reader.first_tally.len()];
    let (mut alike, mut gains) = (IndexMap::<_, u32, FxBuildHasher>::default(), Vec::new());
    for (take, stock) in stocks.iter().enumerate() {
        let one: Vec<i64> = (0..stocks.len()).map(|other| (other == take).into()).collect();
        let scores = stock.each.outcomes.iter().map(|(face, weight)| {
            reader.step(Piece { at: places[face], is_last: true }, &one, &mut [], &mut gains);
            (gains.clone().into(), weight.clone())
        });
        let Chances { outcomes, total } = Chances::new(scores.collect(), stock.each.total.clone()).reduced();
        *alike.entry((outcomes, total)).or_default() += stock.count;
    }
    let mut sum: Option<Chances> = None;
    for ((outcomes, total), count) in alike {
        let each = Chances { outcomes, total };
        let more = if count == 1 { each } else { convolve::times(&each, count, &zero, budget)? };
        sum = Some(if let Some(sum) = sum { convolve::add(&sum, &more, budget)? } else { more });
    }
    Ok(sum.unwrap_or_else(|| Chances::certain(zero.into())))
}

/// One way on from a stand.
struct Move {
    from: u32,
    gains: u32,
    ways: Weight,
}

struct Folding {
    reader: Reader,
    heaps: Vec<Heap>,
    takes: usize,
    total: Weight,
    /// How many of each heap are left, the reader's place, and last the heap whose turn it is.
    stands: Numbered,
    ledgers: Vec<Ledger>,
    tallies: Numbered,
    adder: Adder,
    /// The tallies that can no longer change.
    settled: Adder,
    /// How many of the reader's states have been counted, and their size.
    states: (usize, usize),
}

/// The ways on from every stand at one face.
#[derive(Default)]
struct Moves {
    stands: Numbered,
    /// Those to each new stand, and those that settle every answer.
    onward: Vec<Vec<Move>>,
    settling: Vec<Move>,
    gains: Numbered,
    work: u64,
    bytes: usize,
}

fn number(among: &mut Numbered, list: &[i64]) -> usize {
    among.get_index_of(list).unwrap_or_else(|| among.insert_full(list.into()).0)
}

impl Folding {
    fn new(reader: Reader, stocks: &[&Stock], budget: &mut Budget) -> Result<Self> {
        let heaps = heaps::lay_out(stocks, &reader, budget)?;
        budget.spend((heaps.iter().map(Heap::bits).sum::<u64>() / 64).saturating_pow(2))?;
        let total = heaps.iter().fold(Weight::ONE, |total, heap| &total * &heap.total());
        let mut left: Vec<i64> = heaps.iter().map(|heap| heap.count).collect();
        join(&heaps, 0, &mut left);
        let mut stands = vec![left];
        for (least, most) in reader.starts().iter().chain([&(0, 0)]) {
            budget.hold(stands.len().saturating_mul((most - least + 1) as usize), total.bits())?;
            stands = stands.iter().flat_map(|stand| (*least..=*most).map(|it| [&stand[..], &[it]].concat())).collect();
        }
        let (mut adder, settled) = (Adder::new(total.bits()), Adder::new(total.bits()));
        let certain = |_| {
            adder.add(0, &[1], &[1]);
            adder.take()
        };
        let (ledgers, tallies) =
            (stands.iter().map(certain).collect(), Numbered::from_iter([reader.first_tally[..].into()]));
        let stands = stands.into_iter().map(Into::into).collect();
        Ok(Self { reader, heaps, takes: stocks.len(), total, stands, ledgers, tallies, adder, settled, states: (0, 0) })
    }

    fn run(mut self, fold: Folder<'_>, budget: &mut Budget) -> Result<Chances> {
        let faces: Vec<usize> = (0..self.reader.faces.len()).filter(|at| !self.reader.is_like_next(*at)).collect();
        for (past, &at) in faces.iter().enumerate() {
            let queue = self.queue(at);
            for come in 0..queue.len().max(1) {
                let moves = self.moves(at, &queue, come, budget)?;
                // The faces to come will cost no less, so the hopeless can be refused now.
                { *budget }.spend(moves.work.saturating_mul((faces.len() - past).min(40) as u64 / 2))?;
                budget.spend(moves.work)?;
                self.follow(at, moves, fold, budget)?;
            }
        }
        for (stand, ledger) in self.stands.iter().zip(&self.ledgers) {
            let (left, place) = stand.split_at(self.heaps.len());
            if left.iter().all(|left| *left == 0) && self.reader.may_end(place) {
                ledger.entries().for_each(|(tally, weight)| self.settled.add(tally, weight, &[1]));
            }
        }
        let weights = self.settled.into_weights();
        budget.hold(weights.len(), self.total.bits())?;
        let outcome = |(tally, weight): (u32, Weight)| (self.reader.answers(&self.tallies[tally as usize]), weight);
        Ok(Chances::new(weights.into_iter().map(outcome).collect(), self.total))
    }

    /// The heaps that come to a face in turn, or none if they all come at once.
    fn queue(&self, at: usize) -> Vec<usize> {
        let may_show = |heap: &usize| self.heaps[*heap].has(at) && self.stands.iter().any(|stand| stand[*heap] > 0);
        (0..self.heaps.len()).filter(|heap| self.reader.is_piecemeal() && may_show(heap)).collect()
    }

    /// Which of the queue comes first from a stand.
    fn first_in(&self, queue: &[usize], stand: &[i64]) -> usize {
        let awaited = self.reader.awaited(&stand[self.heaps.len()..]);
        queue.iter().position(|heap| Some(self.heaps[*heap].take) == awaited).unwrap_or(0)
    }

    /// The ways on at the face `at`, once so many of its queue have come.
    fn moves(&mut self, at: usize, queue: &[usize], come: usize, budget: &mut Budget) -> Result<Moves> {
        let (is_last, heaps, width) = (come + 1 >= queue.len(), &self.heaps, self.adder.width() as u64);
        let (mut moves, mut taken, mut next, mut gains) =
            (Moves::default(), vec![0; self.takes], Vec::new(), Vec::new());
        let (mut showings, mut rests, mut choices) = (FxHashMap::default(), FxHashMap::default(), vec![0; heaps.len()]);
        for (from, stand) in self.stands.iter().enumerate() {
            let turn = if come == 0 { self.first_in(queue, stand) } else { stand[stand.len() - 1] as usize };
            let coming = queue.get(turn).map_or(0..heaps.len(), |heap| *heap..heap + 1);
            for heap in coming.clone() {
                if let Entry::Vacant(showing) = showings.entry((heap, stand[heap])) {
                    moves.bytes += stand[heap] as usize * (32 + 4 * width as usize);
                    hold_bytes(moves.bytes)?;
                    showing.insert(heaps[heap].showing(at, stand[heap]));
                }
            }
            let options: Vec<&Vec<(i64, i64, Weight)>> = coming.clone().map(|it| &showings[&(it, stand[it])]).collect();
            let ways_on = options.iter().fold(1_u64, |product, it| product.saturating_mul(it.len() as u64));
            budget.spend(ways_on.saturating_mul(MOVE_WORK + 10 * heaps.len() as u64 + 4 * width))?;
            next.resize(stand.len(), 0);
            for _ in 0..ways_on {
                next.copy_from_slice(stand);
                next[stand.len() - 1] = if is_last { 0 } else { (turn + 1) % queue.len() } as i64;
                taken.fill(0);
                let (mut ways, mut carries) = (Weight::ONE, true);
                for (heap, (options, choice)) in coming.clone().zip(options.iter().zip(&mut choices)) {
                    let (shown, left, more) = &options[*choice];
                    // The choices go round as a counter's wheels do, and so end where they began.
                    *choice += usize::from(carries);
                    carries = *choice == options.len();
                    (*choice, next[heap]) = (if carries { 0 } else { *choice }, *left);
                    taken[heaps[heap].take] += shown;
                    ways = if ways.is_one() { more.clone() } else { &ways * more };
                }
                let (left, place) = next.split_at_mut(heaps.len());
                if !self.reader.step(Piece { at, is_last }, &taken, place, &mut gains) {
                    continue;
                }
                let way = if is_last && self.reader.is_settled(at, place) {
                    for (heap, left) in left.iter().enumerate() {
                        let rest = rests.entry((heap, *left)).or_insert_with(|| heaps[heap].rest(at, *left));
                        budget.multiply(1, &ways, rest)?;
                        ways = &ways * rest;
                    }
                    &mut moves.settling
                } else {
                    if is_last {
                        join(heaps, at + 1, left);
                    }
                    let to = number(&mut moves.stands, &next);
                    moves.onward.resize_with(moves.stands.len(), Vec::new);
                    &mut moves.onward[to]
                };
                let (from, gains) = (from as u32, number(&mut moves.gains, &gains) as u32);
                if let Some(last) = way.last_mut().filter(|last| (last.from, last.gains) == (from, gains)) {
                    last.ways += &ways;
                } else {
                    moves.work += self.ledgers[from as usize].numbers.len() as u64 * (8 + width * ways.words());
                    moves.bytes += 2 * size_of::<Move>() + 8 * ways.words() as usize;
                    way.push(Move { from, gains, ways });
                    hold_bytes(moves.bytes)?;
                }
            }
            budget.hold(moves.stands.len(), 0)?;
        }
        Ok(moves)
    }

    /// Carries each ledger along each move.
    fn follow(&mut self, at: usize, moves: Moves, fold: Folder<'_>, budget: &mut Budget) -> Result<()> {
        // For each of the gains, the tally that each tally becomes.
        let (mut becomes, known) = (vec![Vec::new(); moves.gains.len()], self.tallies.len());
        let (mut digits, mut checked) = (Vec::new(), (0, 0));
        let (mut bytes, mut scratch, mut ledgers) = (0, Vec::new(), Vec::with_capacity(moves.onward.len()));
        for (way, settles) in moves.onward.iter().map(|way| (way, false)).chain([(&moves.settling, true)]) {
            let adder = if settles { &mut self.settled } else { &mut self.adder };
            for Move { from, gains, ways } in way {
                let becomes: &mut Vec<u32> = &mut becomes[*gains as usize];
                ways.digits(&mut digits);
                bytes += 4 * (known - becomes.len());
                becomes.resize(known, UNKNOWN);
                let ledger = &self.ledgers[*from as usize];
                for &tally in &ledger.numbers {
                    let next = &mut becomes[tally as usize];
                    if *next == UNKNOWN {
                        self.tallies[tally as usize][..].clone_into(&mut scratch);
                        self.reader.gather(at, &mut scratch, &moves.gains[*gains as usize], fold)?;
                        *next = number(&mut self.tallies, &scratch) as u32;
                    }
                }
                adder.add_all(ledger, becomes, self.tallies.len(), &digits);
                // Only what is new can have passed a limit.
                if (bytes, self.tallies.len()) != checked {
                    checked = (bytes, self.tallies.len());
                    let fresh = self.reader.states_since(self.states.0);
                    self.states = (self.states.0 + fresh.len(), self.states.1 + fresh.map(bulk).sum::<usize>());
                    hold_bytes(bytes + self.states.1 + self.tallies.len() * (48 + 8 * scratch.len()))?;
                }
            }
            if !settles {
                ledgers.push(self.adder.take());
                bytes += ledgers.last().map_or(0, Ledger::bytes);
            }
        }
        (self.stands, self.ledgers) = (moves.stands, ledgers);
        budget.spend(bytes as u64 / 8)
    }
}

/// Puts together the heaps that are alike from the face `at` on, as a D8 is like a D6 once 7 and 8 are past.
fn join(heaps: &[Heap], at: usize, left: &mut [i64]) {
    for (number, heap) in heaps.iter().enumerate().rev() {
        if let Some((other, _)) = heap.joins.filter(|(_, from)| *from <= at) {
            left[other] += std::mem::take(&mut left[number]);
        }
    }
}
