//! Helpers for a game's own tests. Each panics with what it found, as an assertion does.

use std::marker::PhantomData;

use linstock_core::{Diagnostic, Result, Source};
use linstock_engine::{Rulebook, Sampling, TypedDice};

use crate::bots::MOST_ORDERS;
use crate::history::History;
use crate::house::command::{self, Command};
use crate::roster::Roster;
use crate::why::Dictated;
use crate::{Battle, Bot, Forecast, Game, GameBox, Player, Save, Side, Study, Words};

#[track_caller]
fn sure<T>(result: Result<T>, doing: &str) -> T {
    match result {
        Ok(value) => value,
        Err(fault) => panic!("{doing}: {fault}"),
    }
}

/// A battle played by typed orders and dictated dice.
#[derive(Debug)]
pub struct Drill<G> {
    battle: Battle,
    game: PhantomData<G>,
}

impl<G: Game> Drill<G> {
    /// Sets up a scenario, and opens it with exactly these faces.
    #[track_caller]
    pub fn new(scenario: &str, book: &Rulebook, faces: &[i64]) -> Self {
        let mut battle = sure(Self::set_up(scenario, book), "setting up");
        let mut dice = Dictated(TypedDice::new(faces.iter().copied()));
        sure(battle.open(&mut dice).and_then(|_| dice.0.finish()), "opening");
        Self { battle, game: PhantomData }
    }

    /// The faults of a scenario, one to a line, as `test.yaml:3: …`.
    #[track_caller]
    pub fn faults(scenario: &str, book: &Rulebook) -> String {
        Self::set_up(scenario, book).expect_err("the scenario has no fault").to_string()
    }

    fn set_up(scenario: &str, book: &Rulebook) -> Result<Battle> {
        Battle::resume(&GameBox::of::<G>("test", &[]), &Source::new("test.yaml", scenario), book, 0, History::default())
    }

    /// Gives an order or override with exactly these faces, and returns its part of the story.
    #[track_caller]
    pub fn order(&mut self, order: &str, faces: &[i64]) -> String {
        let mut dice = Dictated(TypedDice::new(faces.iter().copied()));
        let report = sure(self.battle.order_with(order, &mut dice), order);
        sure(dice.0.finish(), order);
        report.entry.story().to_string()
    }

    /// Gives several orders that need no dice.
    #[track_caller]
    pub fn orders(&mut self, orders: &[&str]) -> &mut Self {
        for order in orders {
            self.order(order, &[]);
        }
        self
    }

    /// Why an order is refused.
    #[track_caller]
    pub fn refusal(&mut self, order: &str) -> String {
        self.battle.order(order).err().unwrap_or_else(|| panic!("`{order}` is not refused")).to_string()
    }

    /// The position.
    pub fn game(&self) -> &G {
        self.battle.game().expect("a drill holds its own game")
    }

    /// The battle, for its orders, board and story.
    pub fn battle(&mut self) -> &mut Battle {
        &mut self.battle
    }
}

/// One whole game between bots, with its journal. Its [`Battle::story`] makes a playthrough.
#[track_caller]
pub fn played(game: &GameBox, scenario: &Source, book: &Rulebook, bots: [Bot; 2], seed: u64) -> Battle {
    play(game, scenario, book, bots, seed, |_, _| ())
}

/// Many games between bots, quickly.
#[track_caller]
pub fn contest(game: &GameBox, scenario: &Source, book: &Rulebook, bots: [Bot; 2], games: u64) -> Forecast {
    let battle = sure(Battle::new(game, scenario, book, 0), scenario.name());
    sure(battle.forecast(bots, Sampling::new(games, 1), || ()), scenario.name())
}

/// The weights that a battle's game lists for `marshal`.
pub fn weights(battle: &Battle) -> Vec<(&'static str, f64)> {
    battle.start.weights().to_vec()
}

/// Plays a numbered game in which each side has weights of its own, to tune them. Gives the winner,
/// and the share of its strength that each side has lost.
#[track_caller]
pub fn bout(
    battle: &Battle,
    bots: [Bot; 2],
    weights: [&[(&'static str, f64)]; 2],
    number: u64,
    player: &mut Player,
) -> (Option<Side>, [f64; 2]) {
    player.weights = weights.map(|weights| Some(weights.to_vec()));
    let study = Study::new(bots, Sampling::new(1, battle.seed())).swapping(true);
    let outcome = sure(battle.play_out(&study, number, player), battle.scenario().source.name());
    let muster = battle.muster();
    let lost = |side: Side| {
        let army = muster.iter().zip(&outcome.units).filter(|(unit, _)| unit.side == side);
        let (lost, all) = army.fold((0, 0), |(lost, all), (unit, fate)| (lost + fate.suffered, all + unit.at_start));
        lost as f64 / all as f64
    };
    (outcome.winner, Side::BOTH.map(lost))
}

/// Plays one game and checks it all the way: an order is always on offer; each that is offered reads
/// back from its text and is legal; the bots choose among them; the game ends; and undo, replay
/// and a save reproduce every position.
#[track_caller]
pub fn plays_soundly<G: Game>(game: &GameBox, scenario: &Source, book: &Rulebook, bots: [Bot; 2], seed: u64) {
    let mut positions = Vec::new();
    let mut battle = play(game, scenario, book, bots, seed, |battle, chosen| {
        let position: &G = battle.game().expect("the box holds another game");
        let doing = format!("{}, seed {seed}, order {}", scenario.name(), battle.journal().len());
        let bot = bots[position.to_act().index()];
        sure(offers_are_good(position, book, (bot, chosen), battle.journal().len()), &doing);
        positions.push(position.clone());
    });
    assert!(battle.orders().is_empty() && !battle.svg().is_empty() && !battle.board().to_string().is_empty());
    let journal = battle.journal().to_vec();

    let reopened = Save::read(&Source::new("test.battle", &battle.save())).and_then(|save| save.resume(game, book));
    assert!(sure(reopened, "opening the save").journal() == journal, "the save does not hold the journal");

    let mut again = sure(Battle::new(game, scenario, book, seed), "setting up again");
    let mut from_events = again.start.duplicate();
    for (number, entry) in journal.iter().enumerate() {
        sure(entry.events.iter().try_for_each(|event| from_events.replay(event)), &entry.order);
        let position = positions.get(number).unwrap_or_else(|| battle.game().expect("the same game"));
        assert!(from_events.equals(position), "the events of order {number} do not reproduce its position");
    }
    for entry in journal.iter().skip(1) {
        let report = sure(again.order_with(&entry.order, &mut Dictated(entry.dice())), &entry.order);
        assert_eq!(&report.entry, entry, "the same order and dice gave another result");
    }

    for (entry, position) in journal.iter().rev().zip(positions.iter().rev()).take(5) {
        sure(battle.undo(), "undo");
        assert_eq!(battle.game(), Some(position), "undo did not restore the position");
        assert_eq!(&sure(battle.order(&entry.order), &entry.order).entry, entry, "undo did not restore the dice");
        sure(battle.undo(), "undo");
    }
}

/// The same checks for an umpire's roster.
#[track_caller]
pub fn roster_plays_soundly(game: &GameBox, scenario: &Source, book: &Rulebook, bots: [Bot; 2], seed: u64) {
    plays_soundly::<Roster>(game, scenario, book, bots, seed);
}

/// Every offer is checked, but only some are read back and carried out: there may be hundreds at
/// each of thousands of positions.
fn offers_are_good<G: Game>(game: &G, book: &Rulebook, (bot, chosen): (Bot, &str), number: usize) -> Result<()> {
    const TRIED: usize = 4;
    let orders = command::offers(game);
    let order = command::read(game, Words::split(chosen)?)?;
    // A bot that searches may say in one order what the list has as two.
    if !(orders.contains(&order) || (bot.searches() && order.check(game).is_ok())) {
        return Err(Diagnostic::new(format!("the bot's `{chosen}` is not on offer")));
    }
    let stride = orders.len().div_ceil(TRIED);
    for (at, order) in orders.iter().enumerate() {
        let tried = || if (at + number).is_multiple_of(stride) { is_accepted(game, book, order) } else { Ok(()) };
        order.check(game).and_then(|()| tried()).map_err(|fault| fault.about(order.write(game)))?;
    }
    Ok(())
}

fn is_accepted<G: Game>(game: &G, book: &Rulebook, order: &Command<G::Order>) -> Result<()> {
    let read = command::read(game, Words::split(&order.write(game))?)?;
    if read != *order {
        return Err(Diagnostic::new(format!("{order:?} reads back as {read:?}")));
    }
    order.attacks(game, book)?;
    let (mut game, mut dice) = (game.clone(), linstock_engine::SeededDice::new(0));
    order.carry_out(&mut crate::Umpire::new(&mut game, book, &mut dice, None))
}

#[track_caller]
fn play(
    game: &GameBox,
    scenario: &Source,
    book: &Rulebook,
    bots: [Bot; 2],
    seed: u64,
    mut before_each: impl FnMut(&Battle, &str),
) -> Battle {
    let mut battle = sure(Battle::new(game, scenario, book, seed), scenario.name());
    let mut player = Player::new(book);
    while let Some(side) = battle.to_act() {
        assert!(battle.journal().len() < MOST_ORDERS, "{} does not end", scenario.name());
        let order = sure(battle.suggest(bots[side.index()], &mut player), scenario.name());
        before_each(&battle, &order);
        sure(battle.order(&order), &order);
    }
    battle
}
