//! Reading an action's keys in a scenario, with every fault at its line.

use std::collections::BTreeSet;

use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Kind, Name, Result, names};

use super::arrivals::{ARRIVES, Arrival};
use super::brigades::{Brigade, BrigadeTerms};
use super::{Action, Objective, Posting};
use crate::grid::Square;
use crate::scenario::{name, whole};
use crate::words::same_name;
use crate::{Faults, Game, Side};

/// The key under which a unit names its brigade, unless the rules have a field of that name.
pub(crate) const BRIGADE: &str = "brigade";
const BRIGADES: &str = "brigades";
const BRIGADES_BREAK_AT: &str = "brigades-break-at";
const BREAKS_AT: &str = "breaks-at";
const LAST_TURN: &str = "last-turn";
const OBJECTIVES: &str = "objectives";
const POINTS: &str = "points";
/// The keys at the top of a scenario.
pub(crate) const KEYS: &[&str] = &[BRIGADES, BRIGADES_BREAK_AT, BREAKS_AT, LAST_TURN, OBJECTIVES];

/// Each then has a letter on a board.
const MOST_OBJECTIVES: usize = 20;
const MOST_POINTS: i64 = 1000;
const MOST_BRIGADES: usize = 400;

/// Reads a square of a game's board on which a unit could stand.
pub type Squares<'a> = &'a dyn Fn(&str) -> Result<Square>;

/// Refuses these keys in the scenario of a game that does not read them.
pub(crate) fn check_keys<G: Game>(game: &G, file: &Node, faults: &mut Faults) {
    if !super::of(game).is_some_and(|action| action.is_read) {
        let unread = KEYS.iter().filter(|key| !G::KEYS.iter().any(|own| names::same(own, key)));
        for (key, node) in unread.filter_map(|key| Some((key, file.get(key)?))) {
            faults.push(node.fault(format!("this game's scenarios do not take `{key}`")));
        }
    }
}

/// The name and the node of each side, whether they are keys of a map or a list with names. The
/// game reports whatever is wrong with them.
fn sides(file: &Node) -> Option<[(Name, &Node); 2]> {
    let sides = file.get("sides")?;
    let both: Vec<(&Node, &Node)> = match sides.is_map() {
        true => sides.entries().ok()?.iter().map(|(name, units)| (name, units)).collect(),
        false => {
            sides.list().ok().filter(|it| it.len() == 2)?.iter().filter_map(|it| Some((it.get("name")?, it))).collect()
        }
    };
    let [(first, one), (second, other)] = both[..] else { return None };
    Some([(name(first, []).ok()?, one), (name(second, []).ok()?, other)])
}

/// Every brigade that is named anywhere under a node.
fn brigades_under<'a>(node: &'a Node, found: &mut BTreeSet<&'a str>) {
    found.extend(node.get(BRIGADE).and_then(|it| it.text().ok()));
    if node.is_map() {
        node.entries().into_iter().flatten().for_each(|(_, value)| brigades_under(value, found));
    } else if node.is_list() {
        node.list().into_iter().flatten().for_each(|item| brigades_under(item, found));
    }
}

/// A share of a force, as `40` or `40%`.
fn percent(node: &Node, key: &str) -> Result<i64> {
    let number = match node.text().ok().and_then(|text| text.trim_end().strip_suffix('%')) {
        Some(number) => Kind::Whole(1, 100).parse(number.trim_end()).and_then(|it| it.to()),
        None => whole(node, 1..=100),
    };
    number.map_err(|fault| node.blame(fault.about(key)).hint("give the percentage whose loss breaks it, like 50"))
}

/// The items of a list that may be left out.
fn items<'a>(file: &'a Node, key: &str, most: usize, faults: &mut Faults) -> &'a [Node] {
    let items = |list: &'a Node| match list.list()? {
        items if items.len() <= most => Ok(items),
        items => Err(list.fault(format!("`{key}` takes at most {most} entries, not {}", items.len()))),
    };
    file.get(key).and_then(|list| faults.at(list, || items(list))).unwrap_or_default()
}

/// What is under a key that may be left out, if it is there and sound.
fn optional<T>(map: &Node, key: &str, faults: &mut Faults, read: impl FnOnce(&Node) -> Result<T>) -> Option<T> {
    map.get(key).and_then(|node| faults.at(node, || read(node)))
}

impl Action {
    pub(crate) fn read(file: &Node, turns: Option<u32>, board: Option<Squares<'_>>, faults: &mut Faults) -> Self {
        let mut action = Self { is_read: true, has_board: board.is_some(), ..Self::default() };
        let mut named = [BTreeSet::new(), BTreeSet::new()];
        for (side, (name, node)) in sides(file).into_iter().flatten().enumerate() {
            action.sides[side] = name;
            file.get(BRIGADES).inspect(|_| brigades_under(node, &mut named[side]));
        }
        action.terms.turns = turns;
        action.read_terms(file, faults);
        action.brigades_break_at = optional(file, BRIGADES_BREAK_AT, faults, |node| percent(node, BRIGADES_BREAK_AT));
        for map in items(file, BRIGADES, MOST_BRIGADES, faults) {
            action.read_brigade(map, &named, faults);
        }
        for node in items(file, OBJECTIVES, MOST_OBJECTIVES, faults) {
            action.read_objective(node, board, faults);
        }
        action
    }

    /// The side that a node names. If the sides' own names are at fault, the game has said so.
    fn side(&self, node: &Node, faults: &mut Faults) -> Option<Side> {
        let found = || names::position("side", node.text()?, &self.sides, Name::as_str);
        (!self.sides[0].is_empty()).then(|| faults.at(node, found))?.map(|at| Side::BOTH[at])
    }

    fn by_side<T>(&self, map: &Node, faults: &mut Faults, read: impl Fn(&Node) -> Result<T>) -> [Option<T>; 2] {
        let mut both = [None, None];
        for (side, node) in map.entries().unwrap_or_default() {
            let (side, value) = (self.side(side, faults), faults.at(node, || read(node)));
            side.into_iter().zip(value).for_each(|(side, value)| both[side.index()] = Some(value));
        }
        both
    }

    fn read_terms(&mut self, file: &Node, faults: &mut Faults) {
        if let Some(node) = file.get(BREAKS_AT) {
            self.terms.breaks_at = match node.is_map() {
                true => self.by_side(node, faults, |node| percent(node, BREAKS_AT)),
                false => [faults.keep(percent(node, BREAKS_AT)); 2],
            };
        }
        let Some(node) = file.get(LAST_TURN) else { return };
        if !node.is_map() {
            let like = format!("write it like `{LAST_TURN}: {{French: 8}}`; the whole battle's is `turns`");
            return faults.push(node.fault(format!("`{LAST_TURN}` gives a side and its last turn")).hint(like));
        }
        let turns = self.terms.turns;
        self.terms.last_turns = self.by_side(node, faults, |node| {
            let turn = whole(node, 1..=super::endings::MOST_TURNS).map_err(|fault| fault.about(LAST_TURN))? as u32;
            match turns.filter(|turns| turn > *turns) {
                Some(turns) => Err(Diagnostic::new(format!("the battle itself ends with turn {turns}"))
                    .hint(format!("add `turns: {turn}` at the top, or give this side an earlier turn"))),
                None => Ok(turn),
            }
        });
    }

    fn read_brigade(&mut self, map: &Node, named: &[BTreeSet<&str>; 2], faults: &mut Faults) -> Option<()> {
        let like = |fault: Diagnostic| fault.hint("write it like `- {name: 1st Brigade, breaks-at: 50}`");
        faults.at(map, || map.entries().map_err(like))?;
        faults.keep(map.only(&["name", "side", BREAKS_AT, ARRIVES]));
        let breaks_at = optional(map, BREAKS_AT, faults, |node| percent(node, BREAKS_AT));
        let arrives = optional(map, ARRIVES, faults, |node| self.arrival(node));
        let side = map.get("side").map(|node| self.side(node, faults));
        let node = faults.keep(map.require("name"))?;
        let (name, side) = (faults.keep(name(node, []))?, side.map_or(Some(None), |side| side.map(Some))?);
        let terms = BrigadeTerms { name, side, breaks_at, arrives };
        let known =
            Side::BOTH.into_iter().filter(|it| side.is_none_or(|side| side == *it)).flat_map(|it| &named[it.index()]);
        if !self.sides[0].is_empty() && !known.clone().any(|known| same_name(known.trim(), &terms.name)) {
            let nearest = names::nearest(&terms.name, known.copied()).map(|it| format!("did you mean `{it}`?"));
            let of = side.map(|side| format!(" of {}", self.side_name(side))).unwrap_or_default();
            let fault = node.fault(format!("no unit{of} is in the brigade `{}`", terms.name));
            faults.push(fault.hint(nearest.unwrap_or(format!("give each of its units `{BRIGADE}: {}`", terms.name))));
        }
        if Side::BOTH
            .into_iter()
            .any(|side| terms.covers(&terms.name, side) && self.terms_of(&terms.name, side).is_some())
        {
            let fault = node.fault(format!("the brigade `{}` is listed twice", terms.name));
            faults.push(fault.hint("if each side has one of that name, give each its `side`"));
        }
        self.brigade_terms.push(terms);
        Some(())
    }

    fn terms_of(&self, brigade: &str, side: Side) -> Option<&BrigadeTerms> {
        self.brigade_terms.iter().find(|terms| terms.covers(brigade, side))
    }

    fn read_objective(&mut self, node: &Node, board: Option<Squares<'_>>, faults: &mut Faults) -> Option<()> {
        // Without a board, a name is all that it needs.
        let is_bare = board.is_none() && !node.is_map() && !node.is_list();
        if !is_bare {
            faults.at(node, || node.entries())?;
            let keys = ["name", "at", "held_by", POINTS].into_iter().filter(|key| *key != "at" || board.is_some());
            faults.keep(node.only(&keys.collect::<Vec<_>>()));
        }
        // On a board its square tells it from its namesakes.
        let taken = self.objectives.iter().filter(|_| board.is_none()).map(|it| it.name.as_str());
        let name = faults.keep(if is_bare { Ok(node) } else { node.require("name") }.and_then(|it| name(it, taken)));
        let at = board.and_then(|squares| {
            let node = faults.keep(node.require("at"))?;
            faults.at(node, || match squares(node.text()?)? {
                at if self.objective_at(at).is_some() => Err(Diagnostic::new(format!("{at} is taken already"))),
                at => Ok(at),
            })
        });
        let points = optional(node, POINTS, faults, |it| whole(it, 1..=MOST_POINTS).map_err(|it| it.about(POINTS)));
        let holder = node.get("held_by").and_then(|side| self.side(side, faults));
        self.objectives.push(Objective { name: name?, at, points: points.unwrap_or(1), holder });
        Some(())
    }

    fn arrival(&self, node: &Node) -> Result<Arrival> {
        let text = node.text().map_err(|_| Arrival::misread("this is not a turn"));
        let arrival =
            Arrival::parse(text.map_err(|fault| fault.about(ARRIVES))?).map_err(|fault| fault.about(ARRIVES))?;
        if let Some(turns) = self.terms.turns.filter(|turns| arrival.turn > *turns) {
            let late = Diagnostic::new(format!("this arrives in turn {}, and the last turn is {turns}", arrival.turn));
            node.place().warn(late.hint("only the umpire can bring it on, unless you raise `turns`"));
        }
        Ok(arrival)
    }

    pub(crate) fn takes_reinforcements(&self) -> bool {
        self.is_read
    }

    /// Adds the next unit, with what its `map` has under the action's keys.
    pub(crate) fn enlist(
        &mut self,
        side: Side,
        map: &Node,
        brigade: Option<&Node>,
        due: Option<&Node>,
        faults: &mut Faults,
    ) {
        let brigade = brigade.and_then(|node| faults.at(node, || name(node, []))).map(|it| self.brigade(it, side));
        let own = due.and_then(|node| faults.at(node, || self.arrival(node)));
        // A unit that the umpire adds comes from off the table, and does not wait for its brigade.
        let is_added = !self.added.is_empty();
        let arrives = own.or_else(|| self.brigades[brigade.filter(|_| !is_added)?].arrives);
        // One whose arrival is at fault need not have a square too.
        let is_unread = due.is_some() && own.is_none();
        let is_held_back = is_added || is_unread || arrives.is_some_and(Arrival::is_late);
        let at =
            map.get("at").filter(|_| is_held_back && self.has_board).and_then(|at| Square::parse(at.text().ok()?).ok());
        self.has_reserves |= is_held_back;
        brigade.inspect(|brigade| self.brigades[*brigade].units.push(self.postings.len()));
        self.postings.push(Posting { brigade, arrives, is_held_back, at });
    }

    /// The place of a side's brigade, which is formed if it is new.
    fn brigade(&mut self, name: Name, side: Side) -> usize {
        self.brigades.iter().position(|it| it.side == side && same_name(&it.name, &name)).unwrap_or_else(|| {
            let terms = self.terms_of(&name, side);
            let (breaks_at, arrives) = (terms.and_then(|it| it.breaks_at), terms.and_then(|it| it.arrives));
            let breaks_at = breaks_at.or(self.brigades_break_at);
            self.brigades.push(Brigade { name, side, units: Vec::new(), breaks_at, arrives, is_broken: false });
            self.brigades.len() - 1
        })
    }
}
