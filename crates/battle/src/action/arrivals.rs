//! Reinforcements: when they come, the die for it, and where they enter a board.

use std::fmt;
use std::sync::LazyLock;

use linstock_core::{D6, Diagnostic, Field, Kind, Procedure, Result, Ruleset, Step, names};
use linstock_engine::Rulebook;

use super::endings::MOST_TURNS;
use super::{Action, Status, name_of};
use crate::grid::{Facing, Square};
use crate::{Game, Umpire};

/// The key under which a unit or a brigade says when it comes, unless the rules have a field of that name.
pub const ARRIVES: &str = "arrives";
const ARRIVAL: &str = "arrival";
const NEEDS: Field<i64> = Field::new("needs");
const COMES: Field<bool> = Field::new("arrives");

/// When a unit comes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arrival {
    pub(super) turn: u32,
    /// The least that a D6 must show, in that turn or any after it.
    pub(super) on: Option<i64>,
}

impl Arrival {
    /// Reads `3` or `3 on 5+`, with any such words as are in `from turn 3 on a 5+`.
    pub fn parse(text: &str) -> Result<Self> {
        let is_idle = |word: &&str| ["from", "in", "turn", "a"].iter().any(|idle| names::same(idle, word));
        let mut words: Vec<&str> = text.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
        if words.len() > 2 && names::same(words[0], "on") && names::same(words[1], "turn") {
            words.remove(0);
        }
        words.retain(|word| !is_idle(word));
        let misread = || Self::misread(&format!("`{}` is not a turn", names::shorten(text)));
        let (turn, on) = match words[..] {
            [turn] if !turn.ends_with('+') => (turn, None),
            [turn, on, score] if names::same(on, "on") => (turn, Some(score)),
            [on, score] if names::same(on, "on") && score.ends_with('+') => ("1", Some(score)),
            _ => return Err(misread()),
        };
        if !turn.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Err(misread());
        }
        let turn = Kind::Whole(1, MOST_TURNS).parse(turn)?.to::<i64>()? as u32;
        let score = |score: &str| match Kind::Whole(2, 6).parse(score.trim_end_matches('+')) {
            Ok(least) if score.ends_with('+') || score == "6" => least.to(),
            _ => Err(Self::misread(&format!("`{}` is not a score from 2+ to 6", names::shorten(score)))),
        };
        Ok(Self { turn, on: on.map(score).transpose()? })
    }

    pub(super) fn misread(message: &str) -> Diagnostic {
        Diagnostic::new(message).hint("write a turn, like `3`, or a turn and a score on a D6, like `3 on 5+`")
    }

    /// Whether it keeps a unit off the table at the start.
    pub fn is_late(self) -> bool {
        self.turn > 1 || self.on.is_some()
    }
}

/// As a scenario writes it.
impl fmt::Display for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.on {
            Some(score) => write!(f, "{} on {score}+", self.turn),
            None => write!(f, "{}", self.turn),
        }
    }
}

/// The die is a procedure like any other, so that players can throw their own.
static DIE: LazyLock<Result<Rulebook>> = LazyLock::new(|| {
    let throw = Step::new("arrival", "They come if the die shows what they need, or more", |play| {
        let comes = play.roll(&D6, "to arrive")? >= play.get(NEEDS)?;
        play.set(COMES, comes)
    });
    let arrival = Procedure::new(ARRIVAL, "Whether reinforcements come")
        .input(NEEDS.whole(1..=6, "The least that the die must show").default(1))
        .step(throw)
        .output(COMES.flag("They come"));
    Rulebook::new(Ruleset::new("reinforcements", "Reinforcements").procedure(arrival))
});

impl Action {
    /// Whether a unit starts off the table.
    pub fn is_held_back(&self, unit: usize) -> bool {
        self.postings.get(unit).is_some_and(|posting| posting.is_held_back)
    }

    /// When a waiting unit is expected: `waiting: arrives in turn 3`.
    pub fn awaited(&self, unit: usize) -> String {
        let Some(posting) = self.postings.get(unit) else { return String::new() };
        let at = posting.at.map(|at| format!(" at {at}")).unwrap_or_default();
        match posting.arrives {
            Some(Arrival { turn, on: Some(score) }) => format!("waiting: arrives{at} from turn {turn} on {score}+"),
            Some(Arrival { turn, on: None }) => format!("waiting: arrives{at} in turn {turn}"),
            None => "waiting".to_owned(),
        }
    }
}

/// The free square nearest to the one `wanted`, or to the middle of a side's own `edge` of a board of
/// so many columns and rows. Of squares that are equally near, it is the one nearer that edge.
pub fn entry(
    wanted: Option<Square>,
    edge: Facing,
    (columns, rows): (i8, i8),
    is_free: impl Fn(Square) -> bool,
) -> Option<Square> {
    let depth = |square: Square| square.depth(edge, columns, rows);
    let middle = Square { column: (columns - 1) / 2, row: (rows - 1) / 2 };
    let wanted = wanted.unwrap_or_else(|| (1..depth(middle)).fold(middle, |square, _| square.step(edge)));
    let free = Square::all(columns, rows).filter(|square| is_free(*square));
    free.min_by_key(|square| (square.distance(wanted), square.steps_to(wanted), depth(*square)))
}

impl<G: Game> Umpire<'_, G> {
    /// Brings on whatever is due in the turn that has just begun. The units of a brigade that wait for
    /// the same score share one die.
    pub fn reinforce(&mut self) -> Result<()> {
        let game = self.game();
        let Some(action) = super::of(game).filter(|action| action.has_reserves) else {
            return Ok(());
        };
        let mut parties: Vec<(Option<usize>, Option<i64>, Vec<usize>)> = Vec::new();
        for (unit, posting) in action.postings.iter().enumerate() {
            let is_due = posting.arrives.is_none_or(|it| it.turn <= game.turn());
            if is_due && game.condition(unit).status == Status::Waiting {
                let (brigade, on) = (posting.brigade, posting.arrives.and_then(|it| it.on));
                match parties.iter_mut().find(|party| brigade.is_some() && (party.0, party.1) == (brigade, on)) {
                    Some((.., units)) => units.push(unit),
                    None => parties.push((brigade, on, vec![unit])),
                }
            }
        }
        for (brigade, on, units) in parties {
            if on.map_or(Ok(true), |score| self.roll_to_arrive(brigade, &units, score))? {
                units.into_iter().try_for_each(|unit| self.call_in(unit, None).map(drop))?;
            }
        }
        Ok(())
    }

    fn roll_to_arrive(&mut self, brigade: Option<usize>, units: &[usize], score: i64) -> Result<bool> {
        let Some(memory) = self.game().memory() else { return Ok(true) };
        let (action, side) = (memory.action(), memory.side(units[0]));
        let who = brigade.filter(|_| units.len() > 1).map_or(memory.name(units[0]), |it| &action.brigades[it].name);
        let title = format!("{}: the die for {who} to arrive, on {score}+", action.side_name(side));
        let mut situation = DIE.as_ref().map_err(Clone::clone)?.situation(ARRIVAL)?;
        situation.set(NEEDS.name(), score)?;
        self.roll(side, &situation, title)?.get(COMES)
    }

    /// Brings on a waiting unit, at its own square unless another is given. Says whether there was room.
    pub(super) fn call_in(&mut self, unit: usize, at: Option<Square>) -> Result<bool> {
        let at = at.or_else(|| super::of(self.game())?.postings.get(unit)?.at);
        G::bring_on(self, unit, at)?;
        let has_come = self.game().condition(unit).status != Status::Waiting;
        if !has_come {
            self.say(format!("There was no room for {} to come on.", name_of(self.game(), unit)));
        }
        Ok(has_come)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrival_is_read_as_people_write_it() {
        let read = |text| Arrival::parse(text).map(|it| it.to_string());
        for (text, meant) in [
            ("3", "3"),
            ("Turn 3", "3"),
            ("on turn 3", "3"),
            ("3 on 5+", "3 on 5+"),
            ("from turn 3, on a 5+", "3 on 5+"),
            ("on 4+", "1 on 4+"),
            ("2 on a 6", "2 on 6+"),
        ] {
            assert_eq!(read(text).unwrap(), meant);
        }
        for text in ["", "0", "5+", "on 3", "3 on 5", "3 on 7+", "3 on 1+", "3 on", "dawn", "3 4", "-1", "2.5", "10001"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn units_enter_at_their_square_or_the_nearest_that_is_free() {
        let enter = |wanted: Option<&str>, edge, taken: &[&str]| {
            let is_free = |square: Square| !taken.contains(&&*square.to_string());
            entry(wanted.map(|it| Square::parse(it).unwrap()), edge, (5, 4), is_free).unwrap().to_string()
        };
        assert_eq!(
            Facing::ALL.iter().map(|edge| enter(None, *edge, &[])).collect::<Vec<_>>(),
            ["C1", "E2", "C4", "A2"]
        );
        assert_eq!(enter(Some("C3"), Facing::South, &[]), "C3");
        assert_eq!(enter(Some("C3"), Facing::South, &["C3"]), "C4");
        assert_eq!(enter(Some("C3"), Facing::North, &["C3"]), "C2");
        assert_eq!(entry(None, Facing::North, (2, 2), |_| false), None);
    }
}
