//! Any order that a player may type: one unit's, a brigade's, `take` and `concede`.

use linstock_core::{Diagnostic, Fault, Result, names};
use linstock_engine::Rulebook;

use super::group::{Group, Naming};
use super::{Event, powers};
use crate::house::command::{self, Command};
use crate::house::orders;
use crate::{Attack, Form, Game, Offer, Side, Umpire, Verdict, Words, quoted};

const CONCEDE: &str = "concede";
/// The first that the rules in force have no use for takes an objective.
const TAKE: [&str; 2] = ["take", "capture"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Order<O> {
    Plain(Command<O>),
    Group(Group),
    Take { objective: usize, by: Side },
    Concede(Side),
}

/// Whether the game or a house rule has a form that begins with these words.
pub(super) fn is_taken(forms: &[Form], words: &str) -> bool {
    forms.iter().any(|form| form.words.strip_prefix(words).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')))
}

fn take_verbs<G: Game>(game: &G) -> Vec<&'static str> {
    if !super::of(game).is_some_and(|action| !action.has_board && !action.objectives.is_empty()) {
        return Vec::new();
    }
    let forms = orders::forms(game);
    TAKE.into_iter().filter(|verb| !is_taken(&forms, verb)).collect()
}

/// Every form of order, with the umpire's last.
pub(crate) fn forms<G: Game>(game: &G) -> Vec<Form> {
    let own = orders::forms(game);
    let Some(action) = super::of(game) else { return own };
    let (mut forms, overrides): (Vec<_>, Vec<_>) = own.iter().cloned().partition(|it| !it.words.starts_with("umpire"));
    if !action.brigades.is_empty() {
        forms.push(Form::new("… BRIGADE …", "In place of a UNIT: each of the brigade's units that can obey does so"));
    }
    if let Some(verb) = take_verbs(game).first() {
        forms.push(Form::new(format!("{verb} OBJECTIVE [for SIDE]"), "Note that a side now holds an objective"));
    }
    if !is_taken(&own, CONCEDE) {
        forms.push(Form::new("concede [SIDE]", "Give up the battle"));
    }
    forms.extend(overrides.into_iter().chain(powers::forms(action, &own)));
    forms
}

/// Every legal order that is worth listing. `concede` is not, since a program may give any that is listed.
pub(crate) fn offers<G: Game>(game: &G) -> Vec<Order<G::Order>> {
    let mut offers: Vec<_> = command::offers(game).into_iter().map(Order::Plain).collect();
    if let Some(action) = super::of(game).filter(|_| !take_verbs(game).is_empty()) {
        // The order that ends a phase stays last.
        let (last, by) = (offers.pop(), game.to_act());
        let open = (0..action.objectives.len()).filter(|it| action.objectives[*it].holder != Some(by));
        offers.extend(open.map(|objective| Order::Take { objective, by }).chain(last));
    }
    offers
}

/// Reads the side at the end of an order, if it names one.
fn side_in<G: Game>(game: &G, words: &mut Words) -> Result<Side> {
    if words.is_empty() {
        return Ok(game.to_act());
    }
    words.find(["for", "by"]);
    let side = Side::BOTH[words.one_of("side", game.sides())?];
    words.finish().map(|()| side)
}

fn legal<G: Game>(game: &G, words: Words) -> Result<Command<G::Order>> {
    let order = command::read(game, words)?;
    order.check(game).map(|()| order)
}

impl<O> Order<O> {
    /// Reads an order, and refuses one that is not legal.
    pub(crate) fn legal<G: Game<Order = O>>(game: &G, words: Words) -> Result<Self> {
        if let Some(order) = Self::for_the_side(game, words.clone())? {
            return Ok(order);
        }
        let group = |naming| {
            let group = Group::read(game, &words, naming, Some(game.to_act())).transpose()?;
            Some(group.and_then(|it| it.check(game, |words| legal(game, words).map(drop)).map(|()| Self::Group(it))))
        };
        let plain = || legal(game, words.clone()).map(Self::Plain);
        match group(Naming::InFull) {
            // The name may have been the beginning of something else, such as a commander's.
            Some(Err(fault)) if fault.fault() != Fault::Refused => plain().or(Err(fault)),
            Some(group) => group,
            None => plain().or_else(|fault| match fault.message() {
                it if it.starts_with("unknown unit") => group(Naming::InPart).unwrap_or(Err(fault)),
                it if it.starts_with("unknown order") => Err(with_our_verbs(game, &words, fault)),
                _ => Err(fault),
            }),
        }
    }

    fn for_the_side<G: Game<Order = O>>(game: &G, mut words: Words) -> Result<Option<Self>> {
        let Some(action) = super::of(game) else { return Ok(None) };
        let is = |verb: &str| words.peek().is_some_and(|word| names::same(word, verb));
        if is(CONCEDE) && !is_taken(&orders::forms(game), CONCEDE) {
            words.take(CONCEDE);
            return side_in(game, &mut words).map(|side| Some(Self::Concede(side)));
        }
        if !TAKE.into_iter().any(is) || words.find(take_verbs(game)).is_none() {
            return Ok(None);
        }
        let objective = words.one_of("objective", action.objectives.iter().map(|it| it.name.as_str()))?;
        let (by, it) = (side_in(game, &mut words)?, &action.objectives[objective]);
        if it.holder == Some(by) {
            let rule = format!("{} is held by {} already", it.name, action.side_name(by));
            let hint = format!("for the other side, add `for {}`", action.side_name(by.enemy()));
            return Err(Diagnostic::refused(rule).hint(hint));
        }
        Ok(Some(Self::Take { objective, by }))
    }

    pub(crate) fn write<G: Game<Order = O>>(&self, game: &G) -> String {
        let named = |link: &str, side: Side| match side == game.to_act() {
            true => String::new(),
            false => format!("{link} {}", quoted(game.sides()[side.index()])),
        };
        match self {
            Self::Plain(order) => order.write(game),
            Self::Group(group) => group.write(game),
            Self::Take { objective, by } => {
                let name = super::of(game).map_or("", |action| &action.objectives[*objective].name);
                format!("{} {}{}", take_verbs(game).first().unwrap_or(&TAKE[0]), quoted(name), named(" for", *by))
            }
            Self::Concede(side) => format!("{CONCEDE}{}", named("", *side)),
        }
    }

    pub(crate) fn offer<G: Game<Order = O>>(&self, game: &G) -> Offer {
        match (self, super::of(game)) {
            (Self::Plain(order), _) => order.offer(game),
            (Self::Take { objective, .. }, Some(action)) => {
                Offer::new(self.write(game)).with("objective", &action.objectives[*objective].name)
            }
            _ => Offer::new(self.write(game)),
        }
    }

    /// A brigade's are those of each unit as things stand, though one's fire may change the next one's.
    pub(crate) fn attacks<G: Game<Order = O>>(&self, game: &G, book: &Rulebook) -> Result<Vec<Attack>> {
        match self {
            Self::Plain(order) => order.attacks(game, book),
            Self::Group(group) => {
                let orders = group.orders(game)?.into_iter().filter_map(|(_, words)| legal(game, words).ok());
                Ok(orders.map(|order| order.attacks(game, book)).collect::<Result<Vec<_>>>()?.concat())
            }
            Self::Take { .. } | Self::Concede(_) => Ok(Vec::new()),
        }
    }

    pub(crate) fn carry_out<G: Game<Order = O>>(&self, umpire: &mut Umpire<'_, G>) -> Result<()> {
        match self {
            Self::Plain(order) => order.carry_out(umpire),
            Self::Group(group) => {
                let turn = umpire.game().turn();
                let read = |umpire: &Umpire<'_, G>, words| match umpire.game() {
                    game if game.result().is_some() => Err(Diagnostic::refused("the battle was over")),
                    game if game.turn() != turn => Err(Diagnostic::refused("the turn was over")),
                    game => legal(game, words),
                };
                group.carry_out(umpire, read, |umpire, order| order.carry_out(umpire))
            }
            Self::Take { objective, by } => umpire.hand_over(*objective, Some(*by)).and_then(|()| G::settle(umpire)),
            Self::Concede(side) => {
                let why = format!("{} conceded", umpire.game().sides()[side.index()]);
                umpire.say(format_args!("{why}."));
                umpire.enact(&Event::Declared(Verdict::new(Some(side.enemy()), why)))
            }
        }
    }
}

fn with_our_verbs<G: Game>(game: &G, words: &Words, fault: Diagnostic) -> Diagnostic {
    let (Some(action), Some(word)) = (super::of(game), words.peek()) else { return fault };
    match names::nearest(word, take_verbs(game).into_iter().chain([CONCEDE])) {
        Some(verb) if !fault.remedy().is_some_and(|it| it.contains("did you mean")) => {
            fault.hint(format!("did you mean `{verb}`?"))
        }
        _ if !TAKE.iter().any(|verb| names::same(verb, word)) => fault,
        _ if action.objectives.is_empty() => fault.hint("this scenario has no `objectives` to take"),
        _ => fault.hint("on a board, a unit takes an objective by ending its side's turn in that square"),
    }
}
