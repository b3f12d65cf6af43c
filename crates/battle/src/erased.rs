//! Any game behind one type, with orders as text and events as JSON.

use std::any::Any;
use std::fmt::Debug;

use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, FieldSpec, Result, Source, Value};
use linstock_engine::{Dice, Rulebook};
use serde::Deserialize;

use crate::action::{self, Order, Summary, UnitSummary};
use crate::forecast::{self, Bout, Outcome};
use crate::house::{self, Holder, command, orders};
use crate::layout::{Layout, Recruit};
use crate::roster::Roster;
use crate::scene::Scene;
use crate::search::Hint;
use crate::standing::{self, Policy, Routine};
use crate::umpire::Page;
use crate::{
    Attack, Bot, Faults, Form, Game, Ink, Offer, Picture, Player, Side, Stake, Umpire, Verdict, Words, scenario,
};

/// A game as it comes off the shelf: the means to set it up, and its scenarios.
#[derive(Debug, Clone, Copy)]
pub struct GameBox {
    ruleset: &'static str,
    scenarios: &'static [(&'static str, &'static str)],
    contents: Contents,
}

#[derive(Debug, Clone, Copy)]
enum Contents {
    Game(fn(&Node, &Rulebook) -> Result<Box<dyn Position>>, fn(&Rulebook) -> Result<Layout>),
    /// The description of a roster.
    Roster(&'static str),
}

impl GameBox {
    /// The game of a ruleset, with the scenarios that [`scenarios!`](crate::scenarios) gives.
    pub const fn of<G: Game>(ruleset: &'static str, scenarios: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            ruleset,
            scenarios,
            contents: Contents::Game(|file, book| checked(file, || G::set_up(file, book)), G::layout),
        }
    }

    /// The umpire's roster for a ruleset, from the text of its `roster.yaml`.
    pub const fn roster(
        ruleset: &'static str,
        description: &'static str,
        scenarios: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { ruleset, scenarios, contents: Contents::Roster(description) }
    }

    /// The roster for any ruleset, whose scenario describes it under the key `roster`.
    pub const ANY_ROSTER: Self = Self::of::<Roster>("", &[]);

    /// The id of its ruleset.
    pub fn ruleset(&self) -> &'static str {
        self.ruleset
    }

    /// Whether it is played on a board, and is no umpire's roster.
    pub fn has_board(&self) -> bool {
        matches!(self.contents, Contents::Game(..)) && !self.ruleset.is_empty()
    }

    /// The name and text of each bundled scenario. One that begins with the line `like: NAME` is given as that
    /// other scenario, with its own lines in place of the other's `title` and `about`.
    pub fn scenarios(&self) -> impl Iterator<Item = (&'static str, Source)> + use<> {
        let all = self.scenarios;
        all.iter().map(move |(name, text)| {
            let varied = text.strip_prefix("like: ").and_then(|rest| {
                let (like, own) = rest.split_once('\n')?;
                let (head, rest) = all.iter().find(|(name, _)| *name == like.trim())?.1.split_once("title: ")?;
                Some([head, own, rest.split_once("about: ")?.1.split_once('\n')?.1].concat())
            });
            (*name, Source::new(&format!("{name}.yaml"), varied.as_deref().unwrap_or(text)))
        })
    }

    /// How its scenarios list an army under the rules in force.
    pub fn layout(&self, book: &Rulebook) -> Result<Layout> {
        let own = match self.contents {
            Contents::Game(_, layout) => layout(book),
            Contents::Roster(description) => Roster::laid_out(&Roster::bundled(book, description), book),
        };
        Ok(own?.with_kept(book))
    }

    pub(crate) fn set_up(&self, scenario: &Source, book: &Rulebook) -> Result<Box<dyn Position>> {
        let file = yaml::parse(scenario)?;
        match self.contents {
            Contents::Game(set_up, _) => set_up(&file, book),
            Contents::Roster(description) => checked(&file, || Roster::described(&file, book, description)),
        }
    }
}

/// The key under which a scenario sets what the battle keeps.
const BATTLE: &str = "battle";

/// Reports unknown keys together with the game's own faults.
fn checked<G: Game>(file: &Node, set_up: impl FnOnce() -> Result<G>) -> Result<Box<dyn Position>> {
    let mut faults = Faults::new();
    faults.keep(file.only(&[scenario::KEYS, G::KEYS, action::KEYS, &[BATTLE]].concat()));
    let mut game = set_up();
    if let Some(game) = faults.keep(game.as_mut().map_err(|fault| fault.clone())) {
        faults.keep(orders::check_verbs(game));
        action::check_keys(game, file, &mut faults);
        match (file.get(BATTLE), game.memory_mut()) {
            (Some(kept), Some(memory)) => memory.read_battle(kept, &mut faults),
            (Some(kept), None) => faults.push(kept.blame(house::nothing_kept())),
            (None, _) => {}
        }
    }
    faults.finish()?;
    let game = game?;
    house::check_fit(&game)?;
    Ok(Box::new(game))
}

/// What an order is carried out with.
pub(crate) struct Desk<'a> {
    pub(crate) book: &'a Rulebook,
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) page: &'a mut Page,
}

impl<'a> Desk<'a> {
    fn umpire<'b, G: Game>(self, game: &'b mut G) -> Umpire<'b, G>
    where
        'a: 'b,
    {
        Umpire::new(game, self.book, self.dice, Some(self.page))
    }
}

/// A [`Game`] without its types.
pub(crate) trait Position: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Box<dyn Position>;
    fn equals(&self, other: &dyn Position) -> bool;
    fn sides(&self) -> [&str; 2];
    fn turn(&self) -> u32;
    fn phase(&self) -> &str;
    fn to_act(&self) -> Side;
    fn result(&self) -> Option<Verdict>;
    fn stakes(&self) -> Vec<Stake>;
    fn forms(&self) -> Vec<Form>;
    fn units(&self) -> Vec<serde_json::Value>;
    fn muster(&self) -> Vec<UnitSummary>;
    fn summary(&self) -> Summary;
    fn memory(&self) -> Option<&house::Memory>;
    fn board(&self) -> Picture;
    /// An event of the journal in the log's words, and in a report's.
    fn retell(&self, event: &serde_json::Value) -> (Option<String>, Option<String>);
    fn carry_over(&self, unit: usize, recruit: &mut Recruit) -> Result<()>;
    fn scene(&self) -> Scene;
    fn svg(&self) -> String;
    fn offers(&self) -> Vec<Offer>;
    fn orders(&self) -> Vec<String>;
    fn attacks(&self, words: Words, book: &Rulebook) -> Result<Vec<Attack>>;
    fn open(&mut self, desk: Desk<'_>) -> Result<()>;
    /// Gives back the order in the game's own words.
    fn obey(&mut self, words: Words, desk: Desk<'_>) -> Result<String>;
    fn overrule(&mut self, words: Words, desk: Desk<'_>) -> Result<()>;
    fn replay(&mut self, event: &serde_json::Value) -> Result<()>;
    /// See [`Player::choose`].
    fn choose(&self, bot: Bot, keeps: bool, player: &mut Player) -> Result<String>;
    fn is_planned(&self, bot: Bot, player: &Player) -> bool;
    fn explain(&self, order: Words, player: &mut Player) -> Result<Hint>;
    fn weights(&self) -> &'static [(&'static str, f64)];
    /// At least the offers that are for this unit and this target.
    fn offers_between(&self, unit: Option<usize>, target: Option<usize>) -> Vec<Offer>;
    fn check(&self, words: Words) -> Result<()>;
    fn settings(&self, holder: Holder) -> Vec<(FieldSpec, Value)>;
    fn routines(&self) -> &'static [Routine];
    fn routine(&self) -> Option<Routine>;
    fn by_policy(&self, policy: Policy, player: &mut Player) -> Result<String>;
    fn play_out(&self, bout: Bout<'_>, player: &mut Player) -> Result<Outcome>;
}

impl<G: Game> Position for G {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Position) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn sides(&self) -> [&str; 2] {
        Game::sides(self)
    }

    fn turn(&self) -> u32 {
        Game::turn(self)
    }

    fn phase(&self) -> &str {
        Game::phase(self)
    }

    fn to_act(&self) -> Side {
        Game::to_act(self)
    }

    fn result(&self) -> Option<Verdict> {
        action::result(self)
    }

    fn stakes(&self) -> Vec<Stake> {
        orders::stakes(self)
    }

    fn forms(&self) -> Vec<Form> {
        action::forms(self)
    }

    fn units(&self) -> Vec<serde_json::Value> {
        house::units(self)
    }

    fn muster(&self) -> Vec<UnitSummary> {
        action::muster(self)
    }

    fn summary(&self) -> Summary {
        action::summary(self)
    }

    fn memory(&self) -> Option<&house::Memory> {
        Game::memory(self)
    }

    fn board(&self) -> Picture {
        let mut board = Game::board(self);
        action::terms(self).iter().for_each(|sentence| _ = board.line(Ink::Faint, sentence));
        if let Some(kept) = Game::memory(self).map(|memory| memory.describe(Holder::Battle)).filter(|it| !it.is_empty())
        {
            board.line(Ink::Plain, format_args!("The battle: {kept}"));
        }
        board
    }

    fn retell(&self, event: &serde_json::Value) -> (Option<String>, Option<String>) {
        if let Some(sentence) = action::Event::in_journal(event).and_then(|event| event.retold(self)) {
            return (Some(sentence.clone()), Some(sentence));
        }
        G::Event::deserialize(event).map_or((None, None), |event| (self.tell(&event), self.recount(&event)))
    }

    fn carry_over(&self, unit: usize, recruit: &mut Recruit) -> Result<()> {
        Game::carry_over(self, unit, recruit)
    }

    fn scene(&self) -> Scene {
        Game::scene(self)
    }

    fn svg(&self) -> String {
        Game::svg(self)
    }

    fn offers(&self) -> Vec<Offer> {
        action::offers(self).iter().map(|order| order.offer(self)).collect()
    }

    fn orders(&self) -> Vec<String> {
        action::offers(self).iter().map(|order| order.write(self)).collect()
    }

    fn attacks(&self, words: Words, book: &Rulebook) -> Result<Vec<Attack>> {
        Order::legal(self, words)?.attacks(self, book)
    }

    fn open(&mut self, desk: Desk<'_>) -> Result<()> {
        <G as Game>::open(&mut desk.umpire(self))
    }

    fn obey(&mut self, words: Words, desk: Desk<'_>) -> Result<String> {
        let order = Order::legal(self, words)?;
        let written = order.write(self);
        order.carry_out(&mut desk.umpire(self)).map(|()| written)
    }

    fn overrule(&mut self, words: Words, desk: Desk<'_>) -> Result<()> {
        action::overrule(&mut desk.umpire(self), words)
    }

    fn replay(&mut self, event: &serde_json::Value) -> Result<()> {
        let unreadable = |error| Diagnostic::new(format!("an event cannot be read: {error}"));
        if let Some(event) = event.get(action::Event::KEY).filter(|_| Game::memory(self).is_some()) {
            return action::apply(self, &action::Event::deserialize(event).map_err(unreadable)?);
        }
        match event.get(house::Event::KEY).zip(self.memory_mut()) {
            Some((event, memory)) => memory.apply(&house::Event::deserialize(event).map_err(unreadable)?),
            None => house::apply(self, &G::Event::deserialize(event).map_err(unreadable)?),
        }
        Ok(())
    }

    fn choose(&self, bot: Bot, keeps: bool, player: &mut Player) -> Result<String> {
        Ok(player.choose(self, bot, keeps, &mut Vec::new())?.write(self))
    }

    fn is_planned(&self, bot: Bot, player: &Player) -> bool {
        player.planned(self, bot).is_some()
    }

    fn explain(&self, order: Words, player: &mut Player) -> Result<Hint> {
        player.explain(self, &command::read(self, order)?)
    }

    fn weights(&self) -> &'static [(&'static str, f64)] {
        G::WEIGHTS
    }

    fn offers_between(&self, unit: Option<usize>, target: Option<usize>) -> Vec<Offer> {
        match self.orders_for(unit, target) {
            Some(own) => command::with_new(self, own).iter().map(|order| order.offer(self)).collect(),
            None => Position::offers(self),
        }
    }

    fn check(&self, words: Words) -> Result<()> {
        Order::legal(self, words).map(drop)
    }

    fn settings(&self, holder: Holder) -> Vec<(FieldSpec, Value)> {
        house::settings(self, holder)
    }

    fn routines(&self) -> &'static [Routine] {
        Game::routines(self)
    }

    fn routine(&self) -> Option<Routine> {
        Game::routine(self)
    }

    fn by_policy(&self, policy: Policy, player: &mut Player) -> Result<String> {
        standing::choose(self, policy, player)
    }

    fn play_out(&self, bout: Bout<'_>, player: &mut Player) -> Result<Outcome> {
        forecast::play_out(self.clone(), bout, player)
    }
}
