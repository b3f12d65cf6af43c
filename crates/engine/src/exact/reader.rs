//! Answering questions about handfuls a face at a time, from only how many dice show that face.
//!
//! What must be remembered between faces is kept in two parts. The *place* steers what happens next, such as how many
//! dice have been kept. The *tally* only gathers the answers, so many tallies can share one place and its work.

use indexmap::IndexSet;
use linstock_core::{Diagnostic, End, Handful, Question, Result, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Gives a fold's next state from the number of its question, its state, a face and the counts of that face.
pub(super) type Folder<'a> = &'a mut dyn FnMut(usize, &Value, &Value, &[i64]) -> Result<Value>;

/// The least and the most dice that a handful may hold.
type Size = (i64, i64);

/// Some of the dice that show the face `at`, or all of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Piece {
    pub(super) at: usize,
    /// No more will show it.
    pub(super) is_last: bool,
}

/// One handful. Each number is an earlier node's, and each `slot` is in the place.
#[derive(Debug)]
enum Node {
    /// Some takes together, each so many times, and a count of each face besides.
    Heap {
        takes: Vec<(usize, i64)>,
        shown: Vec<i64>,
    },
    Both(usize, usize),
    /// Whether each face passes, as far as the last that does.
    Sifted(usize, Vec<bool>),
    /// Those that come from `from` up to `to` in line. The slot counts those that have come.
    Window {
        of: usize,
        slot: usize,
        from: i64,
        to: i64,
    },
    /// The last so many, or all but those. The slot counts those still to come.
    Last {
        of: usize,
        slot: usize,
        count: i64,
        is_kept: bool,
    },
    Without(usize, usize),
}

#[derive(Debug)]
enum Gatherer {
    Total(usize),
    Size(usize),
    Largest(usize),
    /// From the top. The slots hold how many more of ours have come than of theirs, and how many of ours from higher
    /// faces still wait for a partner.
    Wins {
        ours: usize,
        theirs: usize,
        slot: usize,
        their_take: Option<usize>,
    },
    /// From the bottom. The slots hold how many of ours and of theirs are still to come, and how many of theirs have.
    WinsRising {
        ours: usize,
        theirs: usize,
        slot: usize,
    },
    Listed(usize),
    /// Whether each face is among its own.
    Fold(Vec<usize>, Vec<bool>),
}

/// Some questions, ready to be given the faces in turn.
#[derive(Debug, Default)]
pub(super) struct Reader {
    /// Every face, in the order that they come.
    pub(super) faces: Vec<Value>,
    is_rising: bool,
    nodes: Vec<(Node, Size)>,
    known: FxHashMap<Handful, usize>,
    gatherers: Vec<Gatherer>,
    /// What each slot may start at. Where the size of a handful is not known, every size is tried, and only the
    /// right one leaves none to come at the end.
    starts: Vec<Size>,
    countdowns: Vec<usize>,
    /// The tally at the start, and the states that tallies hold by their number.
    pub(super) first_tally: Vec<i64>,
    states: IndexSet<Value, FxBuildHasher>,
    counts: Vec<i64>,
}

/// What a reader must know of the takes.
pub(super) trait Takes {
    /// The place of a take among the counts that [`Reader::step`] is given, and its size.
    fn find(&self, number: u32) -> Result<(usize, Size)>;
    fn possible(&self, handfuls: &[&Handful]) -> Result<Vec<Value>>;
}

fn has(passes: &[bool], at: usize) -> bool {
    passes.get(at) == Some(&true)
}

impl Reader {
    /// `faces` are in rising order.
    pub(super) fn new(questions: &[&Question], mut faces: Vec<Value>, takes: &dyn Takes) -> Result<Self> {
        let parts = || questions.iter().flat_map(|it| it.handfuls()).flat_map(Handful::all);
        let keeps = |wanted: End| parts().any(|part| matches!(part, Handful::Keep(_, end, _) if *end == wanted));
        let asks = |test: fn(&Question) -> bool| questions.iter().any(|it| test(it));
        let is_rising = asks(|it| matches!(it, Question::Fold { .. }))
            || (keeps(End::Lowest) && !keeps(End::Highest) && !asks(|it| matches!(it, Question::Wins(..))));
        if !is_rising {
            faces.reverse();
        }
        let mut reader = Self { faces, is_rising, ..Self::default() };
        questions.iter().try_for_each(|question| reader.add(question, takes))?;
        reader.counts = vec![0; reader.nodes.len()];
        Ok(reader)
    }

    fn add(&mut self, question: &Question, takes: &dyn Takes) -> Result<()> {
        let handfuls = question.handfuls();
        let nodes = handfuls.iter().map(|it| self.node(it, takes)).collect::<Result<Vec<usize>>>()?;
        let (gatherer, start) = match (question, &nodes[..]) {
            (Question::Total(_), &[node]) => (Gatherer::Total(node), None),
            (Question::Size(_), &[node]) => (Gatherer::Size(node), None),
            (Question::LargestSet(_), &[node]) => (Gatherer::Largest(node), None),
            (Question::Faces(_), &[node]) => (Gatherer::Listed(node), Some(Value::List([].into()))),
            (Question::Wins(..), &[ours, theirs]) if self.is_rising => {
                let [slot, _] = [ours, theirs].map(|node| self.countdown(node));
                self.slot((0, 0));
                (Gatherer::WinsRising { ours, theirs, slot }, None)
            }
            (Question::Wins(_, other), &[ours, theirs]) => {
                let ([slot, _], mut parts) = ([(0, 0); 2].map(|start| self.slot(start)), other.all());
                let number =
                    parts.find_map(|part| if let Handful::Taken(number) = part { Some(*number) } else { None });
                let their_take = number.map(|number| takes.find(number)).transpose()?.map(|(take, _)| take);
                (Gatherer::Wins { ours, theirs, slot, their_take }, None)
            }
            (Question::Fold { start, .. }, _) => {
                let own = takes.possible(&handfuls)?;
                let is_own = self.faces.iter().map(|face| own.binary_search(face).is_ok());
                (Gatherer::Fold(nodes, is_own.collect()), Some(start.clone()))
            }
            (other, _) => return Err(Diagnostic::new(format!("the engine cannot answer {other:?}"))),
        };
        self.first_tally.push(start.map_or(0, |start| self.states.insert_full(start).0 as i64));
        self.gatherers.push(gatherer);
        Ok(())
    }

    fn slot(&mut self, start: Size) -> usize {
        self.starts.push(start);
        self.starts.len() - 1
    }

    fn countdown(&mut self, node: usize) -> usize {
        let slot = self.slot(self.nodes[node].1);
        self.countdowns.push(slot);
        slot
    }

    fn node(&mut self, handful: &Handful, takes: &dyn Takes) -> Result<usize> {
        if let Some(known) = self.known.get(handful) {
            return Ok(*known);
        }
        let is_heap = handful.all().all(|it| matches!(it, Handful::Taken(_) | Handful::Shown(..) | Handful::Both(_)));
        let node = if is_heap { self.heap(handful, takes)? } else { self.made_of_parts(handful, takes)? };
        self.nodes.push(node);
        self.known.insert(handful.clone(), self.nodes.len() - 1);
        Ok(self.nodes.len() - 1)
    }

    fn heap(&self, handful: &Handful, takes: &dyn Takes) -> Result<(Node, Size)> {
        let (mut times, mut shown, mut size) = (FxHashMap::default(), Vec::new(), (0, 0));
        for part in handful.all() {
            let more = match part {
                Handful::Taken(number) => {
                    let (take, size) = takes.find(*number)?;
                    *times.entry(take).or_default() += 1;
                    size
                }
                Handful::Shown(faces, _) => {
                    shown.resize(self.faces.len(), 0);
                    let place = |face| self.faces.iter().position(|it| it == face);
                    faces.iter().filter_map(place).for_each(|at| shown[at] += 1);
                    (faces.len() as i64, faces.len() as i64)
                }
                _ => (0, 0),
            };
            size = (size.0 + more.0, size.1 + more.1);
        }
        Ok((Node::Heap { takes: times.into_iter().collect(), shown }, size))
    }

    fn made_of_parts(&mut self, handful: &Handful, takes: &dyn Takes) -> Result<(Node, Size)> {
        let parts = handful.parts().iter().map(|part| self.node(part, takes)).collect::<Result<Vec<usize>>>()?;
        let unknown = || Diagnostic::new(format!("the engine cannot read {handful:?}"));
        let (&of, &other) = parts.first().zip(parts.last()).ok_or_else(unknown)?;
        let ((least, most), others) = (self.nodes[of].1, self.nodes[other].1);
        Ok(match handful {
            Handful::Both(_) => (Node::Both(of, other), (least + others.0, most + others.1)),
            Handful::Without(_) => (Node::Without(of, other), ((least - others.1).max(0), most)),
            Handful::AtLeast(..) | Handful::Among(..) => {
                let last = self.faces.iter().rposition(|face| handful.admits(face)).map_or(0, |last| last + 1);
                (Node::Sifted(of, self.faces[..last].iter().map(|face| handful.admits(face)).collect()), (0, most))
            }
            Handful::Keep(_, end, count) | Handful::Drop(_, end, count) => {
                let (count, is_kept) = (most.min((*count).into()), matches!(handful, Handful::Keep(..)));
                let size = if is_kept { (least.min(count), count) } else { ((least - count).max(0), most - count) };
                let window = match (self.is_rising == (*end == End::Lowest), is_kept) {
                    (true, true) => Some((0, count)),
                    (true, false) => Some((count, i64::MAX)),
                    (false, _) if least != most => None,
                    (false, true) => Some((most - count, i64::MAX)),
                    (false, false) => Some((0, most - count)),
                };
                let node = match window {
                    Some((from, to)) => Node::Window { of, slot: self.slot((0, 0)), from, to },
                    None => Node::Last { of, slot: self.countdown(of), count, is_kept },
                };
                (node, size)
            }
            _ => return Err(unknown()),
        })
    }

    /// For each heap, how many times a take goes into it. Takes that agree in this need not be told apart.
    pub(super) fn role(&self, take: usize) -> Vec<i64> {
        let heaps =
            self.nodes.iter().filter_map(|it| if let Node::Heap { takes, .. } = &it.0 { Some(takes) } else { None });
        heaps.map(|takes| takes.iter().find(|it| it.0 == take).map_or(0, |it| it.1)).collect()
    }

    /// Whether each die adds to the answers on its own.
    pub(super) fn is_additive(&self) -> bool {
        let adds = |(node, _): &(Node, Size)| match node {
            Node::Heap { shown, .. } => shown.is_empty(),
            other => matches!(other, Node::Both(..) | Node::Sifted(..)),
        };
        self.nodes.iter().all(adds)
            && self.gatherers.iter().all(|it| matches!(it, Gatherer::Total(_) | Gatherer::Size(_)))
    }

    /// Whether the dice that show one face may come to it a few at a time.
    pub(super) fn is_piecemeal(&self) -> bool {
        use Gatherer::{Listed, Size, Total, Wins};
        self.nodes.iter().all(|(node, _)| !matches!(node, Node::Without(..)))
            && self.gatherers.iter().all(|it| matches!(it, Total(_) | Size(_) | Listed(_) | Wins { .. }))
    }

    /// Whether the answers would be the same if the dice that show the face `at` showed the next one.
    pub(super) fn is_like_next(&self, at: usize) -> bool {
        let treats_alike = |(node, _): &(Node, Size)| match node {
            Node::Sifted(_, passes) => has(passes, at) == has(passes, at + 1),
            Node::Heap { shown, .. } => shown.get(at).is_none_or(|count| *count == 0),
            _ => true,
        };
        let only_counts = |gatherer: &Gatherer| match *gatherer {
            Gatherer::Total(node) | Gatherer::Listed(node) => self.lacks(node, at),
            Gatherer::Wins { ours, theirs, .. } => self.lacks(ours, at) && self.lacks(theirs, at),
            _ => true,
        };
        at + 1 < self.faces.len()
            && self.is_piecemeal()
            && self.nodes.iter().all(treats_alike)
            && self.gatherers.iter().all(only_counts)
    }

    /// Whether the face `at` is always sifted out before it comes to a node.
    fn lacks(&self, node: usize, at: usize) -> bool {
        match self.nodes[node].0 {
            Node::Heap { .. } => false,
            Node::Both(one, other) => self.lacks(one, at) && self.lacks(other, at),
            Node::Sifted(of, ref passes) => !has(passes, at) || self.lacks(of, at),
            Node::Window { of, .. } | Node::Last { of, .. } | Node::Without(of, _) => self.lacks(of, at),
        }
    }

    /// The take that had better come first at a face, so that the place need not remember who was waiting for it.
    pub(super) fn awaited(&self, place: &[i64]) -> Option<usize> {
        self.gatherers.iter().find_map(|gatherer| match *gatherer {
            Gatherer::Wins { slot, their_take, .. } if place[slot] > 0 => their_take,
            _ => None,
        })
    }

    /// The least and the most that each slot of the place may start at.
    pub(super) fn starts(&self) -> &[Size] {
        &self.starts
    }

    /// Whether a place can be the last.
    pub(super) fn may_end(&self, place: &[i64]) -> bool {
        self.countdowns.iter().all(|slot| place[*slot] == 0)
    }

    /// Whether no face after `at` can change any answer.
    pub(super) fn is_settled(&self, at: usize, place: &[i64]) -> bool {
        let is_shut = |it: &Gatherer| match it {
            Gatherer::Total(node) | Gatherer::Size(node) | Gatherer::Largest(node) | Gatherer::Listed(node) => {
                self.is_shut(*node, at, place)
            }
            _ => false,
        };
        self.countdowns.is_empty() && self.gatherers.iter().all(is_shut)
    }

    fn is_shut(&self, node: usize, at: usize, place: &[i64]) -> bool {
        match self.nodes[node].0 {
            Node::Heap { .. } | Node::Last { .. } => false,
            Node::Both(one, other) => self.is_shut(one, at, place) && self.is_shut(other, at, place),
            Node::Window { of, slot, to, .. } => place[slot] >= to || self.is_shut(of, at, place),
            Node::Sifted(of, ref passes) => at + 1 >= passes.len() || self.is_shut(of, at, place),
            Node::Without(of, _) => self.is_shut(of, at, place),
        }
    }

    /// Moves a place past a piece of a face, of which each take shows so many, and lists what the tally gains.
    /// False if the place was a wrong guess.
    pub(super) fn step(&mut self, piece: Piece, taken: &[i64], place: &mut [i64], gains: &mut Vec<i64>) -> bool {
        let Piece { at, is_last } = piece;
        let counts = &mut self.counts;
        for (number, (node, _)) in self.nodes.iter().enumerate() {
            counts[number] = match *node {
                Node::Heap { ref takes, ref shown } => {
                    let shown = shown.get(at).filter(|_| is_last).unwrap_or(&0);
                    takes.iter().map(|(take, times)| taken[*take] * times).sum::<i64>() + shown
                }
                Node::Both(one, other) => counts[one] + counts[other],
                Node::Sifted(of, ref passes) => counts[of] * i64::from(has(passes, at)),
                Node::Without(of, other) => (counts[of] - counts[other]).max(0),
                Node::Window { of, slot, from, to } => {
                    let (before, after) = (place[slot], place[slot] + counts[of]);
                    place[slot] = after.min(if to == i64::MAX { from } else { to });
                    after.clamp(from, to) - before.clamp(from, to)
                }
                Node::Last { of, slot, count, is_kept } => {
                    place[slot] -= counts[of];
                    let last = (place[slot] + counts[of]).min(count) - place[slot].min(count);
                    if is_kept { last } else { counts[of] - last }
                }
            };
        }
        gains.clear();
        for gatherer in &self.gatherers {
            match *gatherer {
                Gatherer::Total(node) => {
                    gains.push(counts[node] * if let Value::Whole(it) = self.faces[at] { it } else { 0 })
                }
                Gatherer::Size(node) | Gatherer::Largest(node) | Gatherer::Listed(node) => gains.push(counts[node]),
                Gatherer::Wins { ours, theirs, slot, .. } => {
                    let won = place[slot + 1].min(counts[theirs]);
                    gains.push(won);
                    place[slot] += counts[ours] - counts[theirs];
                    place[slot + 1] = if is_last { place[slot].max(0) } else { place[slot + 1] - won };
                }
                Gatherer::WinsRising { ours, theirs, slot } => {
                    let [our_rest, their_rest, their_lower] = [0, 1, 2].map(|more| place[slot + more]);
                    gains.push(
                        (our_rest.min(their_rest + their_lower) - their_rest.max(our_rest - counts[ours])).max(0),
                    );
                    place[slot] -= counts[ours];
                    place[slot + 1] -= counts[theirs];
                    place[slot + 2] += counts[theirs];
                }
                Gatherer::Fold(ref nodes, _) => gains.extend(nodes.iter().map(|node| counts[*node])),
            }
        }
        self.countdowns.iter().all(|slot| place[*slot] >= 0)
    }

    /// Adds to a tally what [`Reader::step`] said that it gains.
    pub(super) fn gather(&mut self, at: usize, tally: &mut [i64], mut gains: &[i64], fold: Folder<'_>) -> Result<()> {
        for (number, (gatherer, held)) in self.gatherers.iter().zip(tally).enumerate() {
            let (own, rest) = gains.split_at(if let Gatherer::Fold(nodes, _) = gatherer { nodes.len() } else { 1 });
            gains = rest;
            let state = match gatherer {
                Gatherer::Fold(_, is_own) if is_own[at] => {
                    fold(number, &self.states[*held as usize], &self.faces[at], own)?
                }
                Gatherer::Listed(_) if own[0] > 0 => {
                    let (so_far, more) =
                        (self.states[*held as usize].items(), vec![self.faces[at].clone(); own[0] as usize]);
                    if self.is_rising { [&more[..], so_far] } else { [so_far, &more[..]] }.concat().into()
                }
                Gatherer::Fold(..) | Gatherer::Listed(_) => continue,
                Gatherer::Largest(_) => {
                    *held = own[0].max(*held);
                    continue;
                }
                _ => {
                    *held += own[0];
                    continue;
                }
            };
            *held = self.states.insert_full(state).0 as i64;
        }
        Ok(())
    }

    /// The states that tallies have held since there were so many.
    pub(super) fn states_since(&self, known: usize) -> impl ExactSizeIterator<Item = &Value> {
        self.states[known..].iter()
    }

    /// A list of the answers in a last tally.
    pub(super) fn answers(&self, tally: &[i64]) -> Value {
        let answer = |(gatherer, held): (&Gatherer, &i64)| match gatherer {
            Gatherer::Fold(..) | Gatherer::Listed(_) => self.states[*held as usize].clone(),
            _ => Value::Whole(*held),
        };
        Value::List(self.gatherers.iter().zip(tally).map(answer).collect())
    }
}
