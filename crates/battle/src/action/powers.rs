//! What the umpire may do to any battle: add a unit, bring on a reserve, give an objective, declare a
//! result, or play on.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fault, Kind, Result, choices, names};
use linstock_engine::SeededDice;

use super::endings::MOST_TURNS;
use super::group::{Group, Naming, brigade_in};
use super::order::is_taken;
use super::{Action, Event, Status, name_of};
use crate::grid::Square;
use crate::house::{self, command, orders};
use crate::{Form, Game, Side, Umpire, Verdict, Words};

choices! {
    /// The word after `umpire`.
    enum Power { Add = "add", Bring = "bring", Give = "give", Declare = "declare", Play = "play" }
}

impl Power {
    /// Whether it is of use in this battle, and the game has no override of its own by that word.
    fn is_open(self, action: &Action, own: &[Form]) -> bool {
        let is_of_use = match self {
            Self::Declare => true,
            Self::Give => !action.objectives.is_empty(),
            Self::Add | Self::Bring | Self::Play => action.is_read,
        };
        is_of_use && !is_taken(own, &format!("umpire {self}"))
    }

    fn form(self, action: &Action) -> Form {
        let (words, about) = match self {
            Self::Add => {
                ("add NAME to SIDE …", "Add a unit: give it each KEY=VALUE that it would have in the scenario")
            }
            Self::Bring if action.has_board => ("bring on UNIT [at SQUARE]", "Bring on a waiting unit or brigade now"),
            Self::Bring => ("bring on UNIT", "Bring on a waiting unit or brigade now"),
            Self::Give => ("give OBJECTIVE to SIDE", "Hand over an objective, or give it to `nobody`"),
            Self::Declare => ("declare SIDE|draw", "End the battle with this result"),
            Self::Play => ("play on [until N]", "Set a result aside, or make turn N the last"),
        };
        Form::new(format!("umpire {words}"), about)
    }
}

pub(super) fn forms(action: &Action, own: &[Form]) -> Vec<Form> {
    Power::ALL.iter().filter(|power| power.is_open(action, own)).map(|power| power.form(action)).collect()
}

/// Carries out any override: one of these, a brigade's, or the game's own.
pub(crate) fn overrule<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    let (game, own) = (umpire.game(), orders::forms(umpire.game()));
    let Some(action) = super::of(game) else { return command::overrule(umpire, words) };
    let open: Vec<Power> = Power::ALL.iter().copied().filter(|power| power.is_open(action, &own)).collect();
    match words.find(open.iter().map(|power| power.name())).map(|at| open[at]) {
        Some(Power::Add) => add(umpire, words),
        Some(Power::Bring) => bring_on(umpire, words),
        Some(Power::Give) => give(umpire, words),
        Some(Power::Declare) => declare(umpire, words),
        Some(Power::Play) => play_on(umpire, words),
        None => for_units(umpire, &words).map_err(|fault| {
            let verbs = own.iter().filter_map(|form| form.words.strip_prefix("umpire ")?.split(' ').next());
            let mut verbs: Vec<&str> = verbs.chain(open.iter().map(|power| power.name())).chain(["note"]).collect();
            verbs.order();
            verbs.dedup();
            match words.peek().filter(|_| fault.message().starts_with("unknown override")) {
                Some(word) => names::unknown("override", word, verbs),
                None => fault,
            }
        }),
    }
}

/// An override is read and carried out at once, so it is tried on a copy.
fn tried<G: Game>(umpire: &Umpire<'_, G>, words: Words) -> Result<()> {
    command::overrule(&mut Umpire::new(&mut umpire.game().clone(), umpire.book(), &mut SeededDice::new(0), None), words)
}

fn for_units<G: Game>(umpire: &mut Umpire<'_, G>, words: &Words) -> Result<()> {
    let Some(group) = Group::read(umpire.game(), words, Naming::InFull, None)? else {
        return command::overrule(umpire, words.clone());
    };
    match group.check(umpire.game(), |words| tried(umpire, words)) {
        Ok(()) => group.carry_out(umpire, |umpire, it| tried(umpire, it.clone()).map(|()| it), command::overrule),
        Err(fault) if fault.fault() == Fault::Refused || tried(umpire, words.clone()).is_err() => Err(fault),
        Err(_) => command::overrule(umpire, words.clone()),
    }
}

fn add<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    let (game, mut name) = (umpire.game(), Vec::new());
    let side = loop {
        let mut after = words.clone();
        if !name.is_empty() && after.take("to") {
            match after.one_of("side", game.sides()) {
                Ok(side) => {
                    words = after;
                    break Side::BOTH[side];
                }
                Err(fault) if !after.rest().iter().any(|word| names::same(word, "to")) => return Err(fault),
                Err(_) => {}
            }
        }
        name.push(words.word("side").ok().filter(|word| !word.contains('=')).ok_or_else(|| {
            let like = format!("umpire add Reserve to {} KEY=VALUE", game.sides()[0]);
            Diagnostic::new("the order must give the unit's name and then its side")
                .hint(format!("say it like `{like}`"))
        })?);
    };
    let mut keys = vec![("name".to_owned(), name.join(" "))];
    while let Ok(word) = words.word("key") {
        let (key, value) = match word.split_once('=') {
            Some((key, value)) => (key.to_owned(), value.to_owned()),
            None if names::same(&word, "at") => (word, words.word("square")?),
            None => (word, "yes".to_owned()),
        };
        if keys.iter().any(|(given, _)| names::same(given, &key)) {
            return Err(Diagnostic::new(format!("`{}` is given twice", names::shorten(&key))).hint("keep one of them"));
        }
        keys.push((key, value));
    }
    let unit = game.memory().map_or(0, |memory| memory.names().count());
    umpire.enact(&Event::Joined { side, keys })?;
    house::check_fit(umpire.game())?;
    let game = umpire.game();
    let arrives = super::of(game).and_then(|action| action.postings.get(unit)?.arrives);
    let is_due = arrives.is_none_or(|it| it.turn <= game.turn() && it.on.is_none());
    umpire.say(format!("{} joined {}.", name_of(game, unit), game.sides()[side.index()]));
    if is_due {
        umpire.call_in(unit, None)?;
    }
    G::settle(umpire)
}

fn bring_on<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    let game = umpire.game();
    let Some(action) = super::of(game) else { return Ok(()) };
    let is_waiting = |unit: usize| game.condition(unit).status == Status::Waiting;
    words.find(["on", "in"]);
    let (name, mut units) = match brigade_in(game, &mut words, Naming::InFull, None)? {
        Some(brigade) => (&*action.brigades[brigade].name, action.brigades[brigade].units.clone()),
        None => game.read_unit(&mut words, &is_waiting).map(|unit| (name_of(game, unit), vec![unit]))?,
    };
    words.take("on");
    let at = (action.has_board && words.take("at")).then(|| Square::parse(&words.word("square")?)).transpose()?;
    words.finish()?;
    units.retain(|unit| is_waiting(*unit));
    if units.is_empty() {
        return Err(Diagnostic::refused(format!("{name} is not waiting to arrive")));
    }
    units.into_iter().try_for_each(|unit| umpire.call_in(unit, at).map(drop))?;
    G::settle(umpire)
}

/// Reads a side, or the word for neither, which must end the order.
fn side_or<G: Game>(game: &G, words: &mut Words, neither: &str) -> Result<Option<Side>> {
    let found = words.one_of("side", game.sides().into_iter().chain([neither]))?;
    words.find(["wins", "win", "the winner"]);
    words.finish().map(|()| Side::BOTH.get(found).copied())
}

fn give<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    let objectives = super::of(umpire.game()).map_or(&[][..], Action::objectives);
    // On a board two may have one name, and then the square tells them apart.
    let by_square = words.peek().and_then(|word| Square::parse(word).ok());
    let objective = match by_square.and_then(|at| objectives.iter().position(|it| it.at == Some(at))) {
        Some(objective) => words.word("square").map(|_| objective)?,
        None => words.one_of("objective", objectives.iter().map(|it| it.name.as_str()))?,
    };
    words.take("to");
    let side = side_or(umpire.game(), &mut words, "nobody")?;
    umpire.hand_over(objective, side).and_then(|()| G::settle(umpire))
}

fn declare<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    if words.clone().find(umpire.game().sides()).is_none() {
        words.find(["a", "victory for", "a victory for", "victory to", "a win for", "winner"]);
    }
    let winner = side_or(umpire.game(), &mut words, "draw")?;
    umpire.enact(&Event::Declared(Verdict::new(winner, "the umpire declared it")))
}

fn play_on<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    words.expect("on")?;
    let number = |words: &mut Words, what| words.value(what, &Kind::Whole(1, MOST_TURNS))?.to::<i64>();
    let until = match words.find(["for", "until turn", "until", "to turn"]) {
        Some(0) => {
            let more = number(&mut words, "number of turns")?;
            words.find(["turns", "turn", "more turns", "more turn"]);
            Some((i64::from(umpire.game().turn()) + more).min(MOST_TURNS))
        }
        Some(_) => Some(number(&mut words, "last turn")?),
        None => None,
    };
    words.finish()?;
    umpire.play_on(until.map(|turn| turn as u32))
}
