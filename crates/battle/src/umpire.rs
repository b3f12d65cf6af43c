//! What a game works with while it carries out an order.

use std::fmt::Display;
use std::sync::LazyLock;

use linstock_core::{D6, Diagnostic, Fault, Field, Procedure, Result, Ruleset, Step, Value};
use linstock_engine::{Dice, Roll, Rulebook, Situation, Wanted};

use crate::house::{Memory, Parties};
use crate::{Game, Passage, Resolution, Side, sentence};

/// Throws the dice and moves the pieces for a [`Game`], and writes the journal if one is kept.
pub struct Umpire<'a, G> {
    game: &'a mut G,
    book: &'a Rulebook,
    hand: Hand<'a>,
    page: Option<&'a mut Page>,
    /// A turn has ended, and house rules have not yet been asked who has won.
    pub(crate) is_verdict_due: bool,
    /// A turn has ended, and the battle has not yet been judged.
    pub(crate) has_turn_ended: bool,
}

/// What makes the rolls of a game of which no story is told: a forecast's, or one in a bot's mind.
/// Its dice are for the board's questions.
pub(crate) trait Roller: Dice {
    fn roll(&mut self, side: Side, parties: Parties, situation: &Situation) -> Result<Roll>;
}

enum Hand<'a> {
    Dice(&'a mut dyn Dice),
    Roller(&'a mut dyn Roller),
}

impl Hand<'_> {
    fn dice(&mut self) -> &mut dyn Dice {
        match self {
            Self::Dice(dice) => *dice,
            Self::Roller(roller) => *roller,
        }
    }
}

/// What one order did.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub(crate) passages: Vec<Passage>,
    pub(crate) events: Vec<serde_json::Value>,
    /// The explanation of each [`Passage::Rolled`] that was not refused.
    pub(crate) rolls: Vec<(Situation, Roll)>,
    /// The side that made each of them.
    pub(crate) rollers: Vec<Side>,
    /// The units that rolled, and those that they rolled against.
    pub(crate) units: Vec<usize>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// An event that could not be written down.
    pub(crate) blot: Option<Diagnostic>,
}

impl<'a, G: Game> Umpire<'a, G> {
    pub(crate) fn new(game: &'a mut G, book: &'a Rulebook, dice: &'a mut dyn Dice, page: Option<&'a mut Page>) -> Self {
        Self { game, book, hand: Hand::Dice(dice), page, is_verdict_due: false, has_turn_ended: false }
    }

    pub(crate) fn untold(game: &'a mut G, book: &'a Rulebook, roller: &'a mut dyn Roller) -> Self {
        Self { game, book, hand: Hand::Roller(roller), page: None, is_verdict_due: false, has_turn_ended: false }
    }

    /// The position, with every event so far applied.
    pub fn game(&self) -> &G {
        self.game
    }

    /// The rules in force, house rules and all.
    pub fn book(&self) -> &'a Rulebook {
        self.book
    }

    /// Applies an event at once, and records it.
    pub fn emit(&mut self, event: G::Event) {
        self.record(|game| (game.tell(&event), serde_json::to_value(&event)));
        crate::house::apply(self.game, &event);
    }

    /// Puts an event's sentence and its JSON in the journal, if one is kept.
    pub(crate) fn record(&mut self, event: impl FnOnce(&G) -> (Option<String>, serde_json::Result<serde_json::Value>)) {
        let Some(page) = &mut self.page else { return };
        let (sentence, event) = event(self.game);
        page.passages.extend(sentence.map(Passage::Told));
        match event {
            Ok(event) => page.events.push(event),
            Err(error) => page.blot = Some(Diagnostic::new(format!("an event cannot be saved: {error}"))),
        }
    }

    /// Puts a sentence in the story, where nothing changes.
    pub fn say(&mut self, sentence: impl Display) {
        if let Some(page) = &mut self.page {
            page.passages.push(Passage::Told(sentence.to_string()));
        }
    }

    /// The position and the dice, if no journal is kept.
    pub(crate) fn unrecorded(&mut self) -> Option<(&G, &mut dyn Dice)> {
        if self.page.is_none() { Some((self.game, self.hand.dice())) } else { None }
    }

    pub(crate) fn involve(&mut self, units: impl IntoIterator<Item = usize>) {
        if let Some(page) = &mut self.page {
            page.units.extend(units);
        }
    }

    pub(crate) fn game_mut(&mut self) -> &mut G {
        self.game
    }

    pub(crate) fn memory_mut(&mut self) -> Option<&mut Memory> {
        self.game.memory_mut()
    }

    /// Resolves a procedure for `side`. `title` says who does what to whom: `Rupert charges Ramsey`.
    ///
    /// A forecast never formats the title, so give it as `format_args!`. It cannot borrow from
    /// [`Umpire::game`]: clone the `Arc` that holds the names first.
    pub fn roll(&mut self, side: Side, situation: &Situation, title: impl Display) -> Result<Roll> {
        self.roll_between(side, Parties::NONE, situation, title)
    }

    /// The same, with the names of these units in its prompts and its explanation.
    pub(crate) fn roll_between(
        &mut self,
        side: Side,
        parties: Parties,
        situation: &Situation,
        title: impl Display,
    ) -> Result<Roll> {
        let page = match (&mut self.page, &mut self.hand) {
            (Some(page), _) => page,
            (None, Hand::Roller(roller)) => return roller.roll(side, parties, situation),
            (None, Hand::Dice(dice)) => return situation.resolve(*dice),
        };
        let situation = &situation.clone().between(parties.cast(self.game, side));
        let mut dice = Watched { dice: self.hand.dice(), faces: Vec::new(), totals: Vec::new(), is_typed: false };
        let roll = situation.roll(&mut dice);
        let Watched { faces, totals, is_typed, .. } = dice;
        let enter = |roll| Passage::Rolled(Resolution { is_typed, totals: totals.clone(), ..roll });
        let roll = roll.inspect_err(|fault| {
            if fault.fault() == Fault::Refused {
                page.passages.push(enter(Resolution::refused(title.to_string(), situation, faces)));
            }
        })?;
        page.passages.push(enter(Resolution::new(title.to_string(), situation, &roll)));
        page.rollers.push(side);
        page.rolls.push((situation.clone(), roll.clone()));
        Ok(roll)
    }

    /// Says what came of the roll just made, in place of a list of its outputs. The clause calls its units
    /// `UNIT` and `TARGET`, and has outputs in braces, with any noun that they count: `{hits|hit} on TARGET`.
    pub fn sum_up(&mut self, clause: &str) {
        let Some(Page { passages, rolls, .. }) = &mut self.page else { return };
        let last = passages.iter_mut().rfind(|passage| matches!(passage, Passage::Rolled(_)));
        if let (Some(Passage::Rolled(resolution)), Some((situation, roll))) = (last, rolls.last())
            && !resolution.is_refused()
        {
            resolution.result = sentence::filled(clause, &situation.cast(), |name| roll.output(name).ok().cloned());
        }
    }

    /// Whether a story is being written. In a forecast none is, and nothing need be put into words.
    pub(crate) fn is_telling(&self) -> bool {
        self.page.is_some()
    }

    /// Tells whoever gave the order of something that may be a slip, though the order is carried out.
    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        self.page.iter_mut().for_each(|page| page.warnings.push(warning.clone()));
    }

    /// Chooses a side with a D6: the first on 1 to 3. `title` says what for: `Lots for the first move`.
    pub fn lot(&mut self, title: impl Display) -> Result<Side> {
        let situation = LOTS.as_ref().map_err(Clone::clone)?.situation(LOT)?;
        let face = self.roll(Side::First, &situation, title)?.get(FACE)?;
        Ok(if face <= 3 { Side::First } else { Side::Second })
    }
}

/// Notes the faces thrown, which a roll that ends in a refusal does not give, and whether any was typed.
struct Watched<'a> {
    dice: &'a mut dyn Dice,
    faces: Vec<i64>,
    totals: Vec<usize>,
    is_typed: bool,
}

impl Dice for Watched<'_> {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let before = faces.len();
        self.dice.throw(wanted, faces)?;
        self.totals.extend((faces.len() - before < wanted.throw.count as usize).then_some(self.faces.len()));
        self.faces.extend(&faces[before..]);
        self.is_typed |= self.dice.is_typed();
        Ok(())
    }
}

pub(crate) const LOT: &str = "lot";
const FACE: Field<i64> = Field::new("face");

/// Lots are a procedure like any other, so that players can throw their own die for them.
static LOTS: LazyLock<Result<Rulebook>> = LazyLock::new(|| {
    let draw = Step::new("lot", "The first side wins on 1 to 3", |play| {
        let face = play.roll(&D6, "for the lot, and wins on 1 to 3")?;
        play.set(FACE, face)
    });
    let lot = Procedure::new(LOT, "Drawing lots").step(draw).output(FACE.whole(1..=6, "The die"));
    Rulebook::new(Ruleset::new("lots", "Lots").procedure(lot))
});

/// A number as it is, and a flag as 0 or 1.
pub(crate) fn amount(value: &Value) -> Option<f64> {
    match value {
        Value::Flag(flag) => Some(f64::from(u8::from(*flag))),
        other => Some(other.as_number()?.to_f64()),
    }
}
