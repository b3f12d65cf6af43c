//! The questions that every battle asks: what happens when a turn ends, and who has won.

use linstock_core::{Diagnostic, Field, FieldSpec, Keeper, Kept, Kind, Name, Procedure, Result, Step, names};
use linstock_engine::{Rulebook, Situation};

use super::memory::Judged;
use super::{Event, Housed, Parties, active};
use crate::picture::printable;
use crate::{Game, Side, Umpire, Verdict};

/// The name of [`turn_end`].
pub const TURN_END: &str = "turn-end";
/// The name of [`unit_turn_end`].
pub const UNIT_TURN_END: &str = "unit-turn-end";
/// The name of [`victory`].
pub const VICTORY: &str = "victory";

const TURN: Field<i64> = Field::new("turn");
const LAST_TURN: Field<i64> = Field::new("last_turn");
const TIME_UP: Field<bool> = Field::new("time_up");
const OVER: Field<bool> = Field::new("over");
const WINNER: Field<Name> = Field::new("winner");
const WHY: Field<Name> = Field::new("why");
const FIRST_SIDE: Field<Name> = Field::new("first_side");
const SECOND_SIDE: Field<Name> = Field::new("second_side");
const NOBODY: &str = "nobody";

/// House rules may stretch a battle to so many times its length, and no further.
const MOST_STRETCH: u32 = 2;

fn of_the_battle(mut field: FieldSpec) -> FieldSpec {
    field.kept = Some(Kept::new(Keeper::Battle, &field.name));
    field
}

fn turns() -> [FieldSpec; 2] {
    let turn = |field: Field<i64>, about| of_the_battle(field.whole(1..=100_000, about).usually([1, 6, 12]));
    [turn(TURN, "The turn"), turn(LAST_TURN, "The scenario's last turn").default(12)]
}

/// The procedure asked once when both sides have had their turn, after each unit's [`unit_turn_end`].
pub fn turn_end() -> Procedure {
    let clock = Step::new("clock", "Time is up after the scenario's last turn", |play| {
        let is_last = play.get(TURN)? >= play.get(LAST_TURN)?;
        play.set(TIME_UP, is_last)
    });
    Procedure::new(TURN_END, "What happens to the battle when a turn ends")
        .inputs(turns())
        .step(clock.reads([TURN.name(), LAST_TURN.name()]).sets([TIME_UP.name()]))
        .output(TIME_UP.flag("This turn is the last"))
}

/// The procedure asked for each unit that is still in the battle, when both sides have had their turn.
pub fn unit_turn_end() -> Procedure {
    let [turn, last_turn] = turns();
    Procedure::new(UNIT_TURN_END, "What happens to each unit when a turn ends")
        .input_and_output(turn)
        .input(last_turn)
        .step(Step::new("upkeep", "Nothing, unless a house rule says so", |_| Ok(())))
}

/// The procedure asked after each turn, and whenever the game's own rules end the battle.
pub fn victory() -> Procedure {
    let side = |field: Field<Name>, about, name| of_the_battle(field.of(Kind::Text, about).default(name));
    let verdict = Step::new("verdict", "The game's own verdict stands, and time that is up ends the battle", |play| {
        let is_over = play.get(OVER)? || play.get(TIME_UP)?;
        play.set(OVER, is_over)
    });
    Procedure::new(VICTORY, "Whether the battle is over, and who has won")
        .inputs(turns())
        .input(side(FIRST_SIDE, "The name of the side that the scenario lists first", "First"))
        .input(side(SECOND_SIDE, "The name of the other side", "Second"))
        .input(TIME_UP.flag("The last turn has ended"))
        .input_and_output(OVER.flag("The battle is over"))
        .input_and_output(WINNER.of(Kind::Text, "The name of the side that has won, or nobody").default(NOBODY))
        .input_and_output(WHY.of(Kind::Text, "Why, as a clause").default("none"))
        .step(verdict.reads([OVER.name(), TIME_UP.name()]).sets([OVER.name()]))
}

/// A ruleset with whichever of these questions it lacks and `is_wanted`, which is how rosters come by them.
pub fn with_questions(book: Rulebook, is_wanted: impl Fn(&str) -> bool) -> Result<Rulebook> {
    let lacking =
        [turn_end as fn() -> Procedure, unit_turn_end, victory].into_iter().zip([TURN_END, UNIT_TURN_END, VICTORY]);
    let lacking: Vec<_> =
        lacking.filter(|(_, name)| is_wanted(name) && book.ruleset().procedure_index(name).is_err()).collect();
    if lacking.is_empty() {
        return Ok(book);
    }
    Rulebook::new(
        lacking.into_iter().fold(book.ruleset().clone(), |ruleset, (question, _)| ruleset.procedure(question())),
    )
}

/// A ruleset may have a procedure of its own under one of these names.
fn is_question(procedure: &Procedure) -> bool {
    let is_ours =
        |field: &FieldSpec| field.name == LAST_TURN.name() && field.kept.is_some() && field.added_by.is_none();
    [TURN_END, UNIT_TURN_END, VICTORY].contains(&&*procedure.name) && procedure.fields.iter().any(is_ours)
}

/// Whether a procedure is one of these questions, and no house rule has touched it.
pub(super) fn is_idle(book: &Rulebook, procedure: &Procedure) -> bool {
    is_question(procedure) && !book.is_amended(&procedure.name)
}

/// Refuses an input of these questions whose keeper is never there.
pub(super) fn check(procedure: &Procedure) -> Result<()> {
    let is_absent = |field: &&FieldSpec| match field.kept.as_ref().map(|kept| kept.keeper) {
        Some(Keeper::Unit) => procedure.name != UNIT_TURN_END,
        keeper => keeper == Some(Keeper::Target),
    };
    // The inputs of whatever a hook resolves are its own affair.
    let field =
        procedure.input_fields().find(is_absent).filter(|_| is_question(procedure) && procedure.calls.is_empty());
    let Some(field) = field else { return Ok(()) };
    Err(field.blame(Diagnostic::new(format!("`{}` has no keeper in {}", field.name, procedure.name))).hint(format!(
        "{UNIT_TURN_END} is asked for each unit, with no target; {TURN_END} and {VICTORY} are asked once, and can read `units`"
    )))
}

impl<G: Game> Umpire<'_, G> {
    /// A question, filled in, if house rules have anything to say to it.
    fn question(&self, name: &str, parties: Parties) -> Result<Option<Situation>> {
        let procedure = active(self.game()).and_then(|memory| memory.plan.procedure(name));
        if !procedure.is_some_and(|it| is_question(it) && self.book().is_amended(name)) {
            return Ok(None);
        }
        self.game().filled(self.book().situation(name)?, parties).map(Some)
    }

    /// Ends a turn of both sides, and says whether it was the last. Call it in place of comparing the
    /// turn with [`Game::last_turn`], since house rules may end a battle sooner or up to twice as
    /// late. Units may have changed, so [`Umpire::judge`] next, before another turn begins.
    pub fn end_turn(&mut self) -> Result<bool> {
        let (turn, last) = (self.game().turn(), self.game().last_turn());
        self.has_turn_ended = true;
        if self.game().memory().is_some_and(|memory| memory.action().has_ended(turn)) {
            return Ok(turn >= last);
        }
        let Some(muster) = active(self.game()).map(|memory| memory.muster.clone()) else { return Ok(turn >= last) };
        for (unit, (name, side)) in muster.iter().enumerate() {
            let parties = Parties::unit(unit);
            if self.game().stands(unit)
                && let Some(question) = self.question(UNIT_TURN_END, parties)?
            {
                self.ask(*side, parties, &question, format_args!("The turn ends for {name}"))?;
            }
        }
        let mut is_time_up = turn >= last;
        if let Some(question) = self.question(TURN_END, Parties::NONE)?
            && let Some(roll) = self.ask(Side::First, Parties::NONE, &question, format_args!("Turn {turn} ends"))?
        {
            is_time_up = roll.get(TIME_UP)? || turn >= last.saturating_mul(MOST_STRETCH);
        }
        if self.question(VICTORY, Parties::NONE)?.is_some() {
            self.is_verdict_due = true;
            if is_time_up {
                self.remember(&Event::TimeUp);
            }
        }
        Ok(is_time_up)
    }

    /// How the battle stands, given what the game's `own` rules say. House rules may end it, change
    /// its winner, or have it go on, though never once time is up. They are asked only after
    /// [`Umpire::end_turn`] and when `own` has a new winner, so call this as often as is handy.
    pub fn judge(&mut self, own: Option<Verdict>) -> Result<Option<Verdict>> {
        let verdict = self.by_house_rules(own)?;
        if std::mem::take(&mut self.has_turn_ended) && verdict.is_some() {
            self.note_last_turn()?;
        }
        Ok(verdict)
    }

    fn by_house_rules(&mut self, own: Option<Verdict>) -> Result<Option<Verdict>> {
        let Some(memory) = active(self.game()) else { return Ok(own) };
        let (last, is_time_up) = (memory.state.judged.clone(), memory.state.is_time_up);
        let standing = (own.is_some(), own.as_ref().and_then(|verdict| verdict.winner));
        if !std::mem::take(&mut self.is_verdict_due) && last.own == standing {
            return Ok(if last.is_overruled { last.verdict } else { own });
        }
        let Some(mut question) = self.question(VICTORY, Parties::NONE)? else { return Ok(own) };
        question.set(TIME_UP.name(), is_time_up)?;
        if let Some(Verdict { winner, why }) = &own {
            question.set(OVER.name(), true)?;
            question.set(WINNER.name(), winner.map_or(NOBODY, |side| self.game().sides()[side.index()]))?;
            question.set(WHY.name(), why.as_str())?;
        }
        let verdict = match self.ask(Side::First, Parties::NONE, &question, "The battle is judged")? {
            Some(roll) if roll.get(OVER)? || is_time_up => {
                let (winner, why) = (winner(self.game().sides(), &roll.get(WINNER)?)?, roll.get(WHY)?);
                // The game's reason will not do for another winner.
                let is_stale = own.as_ref().is_some_and(|own| own.winner != winner && own.why == *why);
                let why = Some(why).filter(|why| !why.is_empty() && why != "none" && !is_stale);
                let why = why.map_or_else(|| "the house rules say so".to_owned(), |why| printable(&why));
                Some(Verdict::new(winner, why))
            }
            None if is_time_up => own.clone(),
            _ => None,
        };
        let is_overruled = verdict != own;
        let judged = Judged { own: standing, is_overruled, verdict: verdict.clone().filter(|_| is_overruled) };
        if judged != last {
            self.remember(&Event::Judged(judged));
        }
        Ok(verdict)
    }
}

fn winner(sides: [&str; 2], named: &str) -> Result<Option<Side>> {
    let found = names::position("winner", named, &[sides[0], sides[1], NOBODY], |name| name);
    Ok(Side::BOTH.get(found.map_err(|fault| fault.about(VICTORY))?).copied())
}
