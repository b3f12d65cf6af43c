//! A battle: a scenario, the rules in force, and a journal of orders.

use std::any::Any;

use linstock_core::{Diagnostic, Kept, Name, Result, Source, names};
use linstock_engine::{Dice, Roll, Rulebook, SeededDice, Situation};

use crate::bots::{MOST_ORDERS, endless};
use crate::erased::{Desk, Position};
use crate::history::History;
use crate::house::Holder;
use crate::luck;
use crate::picture::printable;
use crate::standing::{Policy, STANDING};
use crate::umpire::Page;
use crate::words::without_reason;
use crate::{
    Adviser, Attack, Bot, Entry, Form, Game, GameBox, Luck, Passage, Picture, Player, Scenario, Side, Terms, Verdict,
    Words,
};

/// A battle of any game. An order that fails leaves it as it was.
#[derive(Debug)]
pub struct Battle {
    scenario: Scenario,
    book: Rulebook,
    terms: Terms,
    seed: u64,
    /// The position as the scenario sets it up, before the opening.
    pub(crate) start: Box<dyn Position>,
    pub(crate) position: Box<dyn Position>,
    pub(crate) history: History,
}

/// What an order has just done.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// Its entry in the journal.
    pub entry: Entry,
    /// Each of its rolls, explained step by step.
    pub rolls: Vec<(Situation, Roll)>,
    /// The units that rolled or were rolled against, by their places in [`Battle::units`].
    pub units: Vec<usize>,
    /// What may have been a slip, such as a unit's second attack in a turn. The order stands all the same.
    pub warnings: Vec<Diagnostic>,
}

impl Battle {
    /// Sets up a scenario and opens the battle. `seed` gives the dice that players do not throw.
    pub fn new(game: &GameBox, scenario: &Source, book: &Rulebook, seed: u64) -> Result<Self> {
        let mut battle = Self::resume(game, scenario, book, seed, History::default())?;
        battle.open(&mut battle.dice())?;
        Ok(battle)
    }

    /// A battle from its journal. The events are applied as they stand: no rule is run again.
    pub(crate) fn resume(
        game: &GameBox,
        scenario: &Source,
        book: &Rulebook,
        seed: u64,
        history: History,
    ) -> Result<Self> {
        let start = game.set_up(scenario, book)?;
        let position = replayed(&*start, history.journal())?;
        Ok(Self {
            scenario: Scenario::read(scenario)?,
            book: book.clone(),
            terms: Terms::default(),
            seed,
            start,
            position,
            history,
        })
    }

    pub(crate) fn open(&mut self, dice: &mut dyn Dice) -> Result<Report> {
        self.give("", dice, false)
    }

    /// Notes what its rulebook was made from, so that its saves carry that too.
    #[must_use]
    pub fn under(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    /// What its rulebook was made from.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The rules in force.
    pub fn book(&self) -> &Rulebook {
        &self.book
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The opening, and then each order.
    pub fn journal(&self) -> &[Entry] {
        self.history.journal()
    }

    /// The position, if the game is a `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        (&*self.position as &dyn Any).downcast_ref()
    }

    /// The names of the sides.
    pub fn sides(&self) -> [&str; 2] {
        self.position.sides()
    }

    /// The side that `typed` names.
    pub fn side(&self, typed: &str) -> Result<Side> {
        Ok(Side::BOTH[names::position("side", typed, &self.sides(), |name| name)?])
    }

    /// The turn, from 1.
    pub fn turn(&self) -> u32 {
        self.position.turn()
    }

    /// Where play stands within the turn.
    pub fn phase(&self) -> &str {
        self.position.phase()
    }

    /// The side that gives the next order, unless the battle is over.
    pub fn to_act(&self) -> Option<Side> {
        self.result().is_none().then(|| self.position.to_act())
    }

    /// The side that has the battle in hand: the one to act, or at its end the one that did not give the last order.
    pub fn awaited(&self) -> Side {
        let last =
            || self.journal().iter().rev().filter(|entry| !entry.is_by_standing_order).find_map(|entry| entry.side);
        self.to_act().or_else(|| last().map(Side::enemy)).unwrap_or(Side::First)
    }

    /// How the battle ended, if it has.
    pub fn result(&self) -> Option<Verdict> {
        self.position.result()
    }

    /// Each unit as a JSON object.
    pub fn units(&self) -> Vec<serde_json::Value> {
        self.position.units()
    }

    /// What the battle itself keeps for house rules, as a JSON object.
    pub fn kept(&self) -> serde_json::Value {
        self.position.memory().map(|memory| memory.json(Holder::Battle)).unwrap_or_default().into()
    }

    /// Whether it keeps this for house rules, and not as one of the game's own fields.
    pub fn remembers(&self, kept: &Kept) -> bool {
        self.position.memory().is_some_and(|memory| memory.holds(kept))
    }

    /// The board and the units, for a terminal.
    pub fn board(&self) -> Picture {
        self.position.board()
    }

    /// The forms of order and of override.
    pub fn forms(&self) -> Vec<Form> {
        let mut forms = self.position.forms();
        forms.extend(self.standing_form());
        forms.push(Form::new("umpire … because REASON", "Put the reason for an override in the log"));
        forms.push(Form::new("umpire note TEXT", "Put a remark in the log"));
        forms
    }

    /// The legal orders. There is none once the battle is over.
    pub fn orders(&self) -> Vec<String> {
        if self.result().is_some() { Vec::new() } else { self.position.orders() }
    }

    /// The rolls that an order is sure to make.
    pub fn attacks(&self, order: &str) -> Result<Vec<Attack>> {
        if override_in(order).or(self.standing_in(order)).is_some() {
            return Ok(Vec::new());
        }
        self.in_play()?;
        self.position.attacks(Words::split(order)?, &self.book)
    }

    /// What each side can expect of an order: the mean of each thing that its rolls have at stake.
    pub fn prospects(&self, order: &str, adviser: &mut Adviser) -> Result<Vec<(Side, Name, f64)>> {
        let (stakes, mut prospects) = (self.position.stakes(), Vec::<(Side, Name, f64)>::new());
        // An order that ends a phase may set off the rolls of either side, so only a lone roll is weighed.
        let [attack] = &self.attacks(order)?[..] else { return Ok(prospects) };
        for stake in stakes.iter().filter(|stake| stake.procedure == attack.situation.procedure().name) {
            let (side, mean) = (stake.whose(self.in_play()?), adviser.expected(&attack.situation, &stake.output)?);
            match prospects.iter_mut().find(|(whose, what, _)| (*whose, what) == (side, &stake.what)) {
                Some((.., sum)) => *sum += mean,
                None => prospects.push((side, stake.what.clone(), mean)),
            }
        }
        Ok(prospects)
    }

    /// Each side's luck so far.
    pub fn luck(&self) -> Vec<Luck> {
        Luck::totals(self.journal())
    }

    /// The seeded dice of the next order. They depend only on how many orders have thrown dice, so
    /// undo restores them, and no order that throws none can change them.
    pub fn dice(&self) -> SeededDice {
        SeededDice::stream(self.seed, self.history.streams())
    }

    /// Carries out an order, or an override that begins with `umpire`, with seeded dice.
    pub fn order(&mut self, order: &str) -> Result<Report> {
        self.order_with(order, &mut self.dice())
    }

    /// Carries out an order with other dice, such as the player's own.
    pub fn order_with(&mut self, order: &str, dice: &mut dyn Dice) -> Result<Report> {
        match self.standing_in(order) {
            Some(words) => {
                let entry = self.read_standing_orders(Words::split(words)?, self.in_play()?)?;
                self.history.push(entry.clone());
                Ok(Report { entry, rolls: Vec::new(), units: Vec::new(), warnings: Vec::new() })
            }
            None => self.give(order, dice, false),
        }
    }

    /// The order that a bot would give now. It depends only on the battle so far and its seed.
    pub fn suggest(&self, bot: Bot, player: &mut Player) -> Result<String> {
        self.in_play()?;
        let now = self.journal().len();
        player.reseed(self.seed, now as u64);
        // A plan lasts from one throw of the dice to the next. It is made again from where it was first made,
        // so that a battle goes the same way whether or not it was put away in the middle.
        let mut keeps = true;
        if bot.searches()
            && !self.position.is_planned(bot, player)
            && let Some((then, position)) = self.where_planning_began()?
        {
            player.reseed(self.seed, then as u64);
            position.choose(bot, true, player)?;
            player.reseed(self.seed, now as u64);
            keeps = false;
        }
        self.position.choose(bot, keeps, player)
    }

    /// The earliest position of this phase since any dice, and the length of the journal then, unless that is now.
    fn where_planning_began(&self) -> Result<Option<(usize, Box<dyn Position>)>> {
        let journal = self.journal();
        let is_quiet = |entry: &&Entry| entry.side == self.to_act() && entry.turn == self.turn() && !entry.threw_dice();
        let earliest = journal.len() - journal.iter().rev().take_while(is_quiet).count();
        if earliest == journal.len() {
            return Ok(None);
        }
        let mut position = replayed(&*self.start, &journal[..earliest])?;
        for then in earliest..journal.len() {
            if position.phase() == self.phase() {
                return Ok(Some((then, position)));
            }
            position = replayed(&*position, &journal[then..=then])?;
        }
        Ok(None)
    }

    pub(crate) fn by_policy(&self, policy: Policy, player: &mut Player) -> Result<String> {
        player.reseed(self.seed, self.journal().len() as u64);
        self.position.by_policy(policy, player)
    }

    /// Lets bots play until the battle ends or a side that has none is to act. Gives the number of orders.
    pub fn play_on(&mut self, bot: impl Fn(Side) -> Option<Bot>, player: &mut Player) -> Result<usize> {
        for orders in 0..MOST_ORDERS {
            let Some(bot) = self.to_act().and_then(&bot) else { return Ok(orders) };
            let order = self.suggest(bot, player)?;
            self.order(&order).map_err(|fault| fault.about(&order))?;
        }
        Err(endless())
    }

    /// Takes back the last order, and returns its entry.
    pub fn undo(&mut self) -> Result<Entry> {
        self.take_back(1)
    }

    /// Takes back one or more orders, and returns the entry of the earliest. Those that threw dice stay in the story.
    pub fn take_back(&mut self, orders: usize) -> Result<Entry> {
        let kept = self.journal().len().saturating_sub(orders);
        let earliest = self.journal().get(kept).filter(|_| kept > 0).cloned();
        let earliest = earliest.ok_or_else(|| Diagnostic::new("there is no order to take back"))?;
        self.position = replayed(&*self.start, &self.journal()[..kept])?;
        self.history.wind_to(kept);
        Ok(earliest)
    }

    /// Lets so many of the orders that were just taken back stand again, as they fell.
    pub(crate) fn redo(&mut self, orders: usize) -> Result<()> {
        self.position = replayed(&*self.position, &self.history.undone()[..orders])?;
        self.history.wind_to(self.journal().len() + orders);
        Ok(())
    }

    fn standing_in<'a>(&self, order: &'a str) -> Option<&'a str> {
        after_word(order, STANDING).filter(|_| !self.position.routines().is_empty())
    }

    fn in_play(&self) -> Result<Side> {
        let over = || Diagnostic::refused(format!("the battle is over. {}", self.standing()));
        self.to_act()
            .ok_or_else(|| over().hint("undo takes back the last order, and `umpire play on` sets the result aside"))
    }

    /// Does the opening, an override or an order to a copy of the position, and keeps the copy if all goes well.
    pub(crate) fn give(&mut self, order: &str, dice: &mut dyn Dice, is_by_standing_order: bool) -> Result<Report> {
        let is_opening = self.journal().is_empty();
        let side = if is_opening || override_in(order).is_some() { None } else { Some(self.in_play()?) };
        let (mut position, mut page) = (self.position.duplicate(), Page::default());
        let desk = Desk { book: &self.book, dice, page: &mut page };
        let order = printable(&carry_out(&mut *position, (!is_opening).then_some(order), desk)?);
        let Page { passages, events, rolls, rollers, units, warnings, blot } = page;
        blot.map_or(Ok(()), Err)?;
        let stakes = if rolls.is_empty() { Vec::new() } else { position.stakes() };
        let each = rolls.iter().zip(rollers);
        let luck = each.flat_map(|((situation, roll), side)| luck::of(&stakes, side, situation, roll)).collect();
        let passages = passages.into_iter().map(Passage::printable).collect();
        let entry = Entry {
            turn: self.turn(),
            side,
            order,
            passages,
            luck,
            events,
            is_by_standing_order,
            standing: Vec::new(),
        };
        self.position = position;
        self.history.push(entry.clone());
        Ok(Report { entry, rolls, units, warnings })
    }

    /// The rule against an order or an override, if there is one.
    pub(crate) fn refusal(&self, order: &str) -> Option<Diagnostic> {
        if override_in(order).is_none() {
            return self.in_play().and_then(|_| self.position.check(Words::split(order)?)).err();
        }
        let desk = Desk { book: &self.book, dice: &mut SeededDice::new(0), page: &mut Page::default() };
        carry_out(&mut *self.position.duplicate(), Some(order), desk).err()
    }

    /// What a teaching scenario has to say of this phase, in its first turns.
    pub fn lesson(&self) -> Option<&str> {
        const TURNS: u32 = 3;
        let mut lessons = self.scenario.lessons.iter().filter(|_| self.turn() <= TURNS && self.result().is_none());
        lessons.find(|(phase, _)| names::same(phase, self.phase())).map(|(_, lesson)| lesson.as_str())
    }

    /// The rolls that a past entry makes when it is carried out again from the position before it.
    pub(crate) fn rehearse(&self, before: &dyn Position, entry: &Entry, dice: &mut dyn Dice) -> Vec<(Situation, Roll)> {
        let (order, mut page) = (Some(entry.order.as_str()).filter(|order| !order.is_empty()), Page::default());
        // An order that now fails may still have made some of its rolls.
        let _ = carry_out(&mut *before.duplicate(), order, Desk { book: &self.book, dice, page: &mut page });
        page.rolls
    }
}

/// Carries out an order or an override, or with neither the opening. Gives it back in the game's own words.
fn carry_out(position: &mut dyn Position, order: Option<&str>, desk: Desk<'_>) -> Result<String> {
    let Some(order) = order else { return position.open(desk).map(|()| String::new()) };
    let Some(ruling) = override_in(order) else { return position.obey(Words::split(order)?, desk) };
    crate::words::check_length(ruling)?;
    let ruling = ruling.split_whitespace().collect::<Vec<_>>().join(" ");
    match after_word(&ruling, "note").filter(|note| !note.is_empty()) {
        Some(note) => desk.page.passages.push(Passage::Told(format!("The umpire notes: {note}"))),
        None => {
            desk.page.passages.push(Passage::Told(format!("The umpire steps in: {ruling}")));
            position.overrule(Words::split(without_reason(&ruling)?)?, desk)?;
        }
    }
    Ok(format!("umpire {ruling}"))
}

pub(crate) fn replayed(start: &dyn Position, journal: &[Entry]) -> Result<Box<dyn Position>> {
    let mut position = start.duplicate();
    for (number, entry) in journal.iter().enumerate() {
        let replay = entry.events.iter().try_for_each(|event| position.replay(event));
        replay.map_err(|fault| fault.about(format!("order {number}")))?;
    }
    Ok(position)
}

/// The rest of a text whose first word is `word`.
pub(crate) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
    names::same(first, word).then_some(rest.trim())
}

fn override_in(order: &str) -> Option<&str> {
    after_word(order, "umpire").or_else(|| after_word(order, "override"))
}
