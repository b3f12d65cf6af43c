//! Any order at all: a game's own, a house rule's or a `set`, with the inputs typed after it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use linstock_core::{Diagnostic, FieldSpec, Kept, Kind, Name, Party, Result, names};
use linstock_engine::{Rulebook, SeededDice, Situation};

use super::memory::Typed;
use super::orders::{self, Given};
use super::setting::{Setter, Setting};
use super::{Housed, Memory, active, is_offered};
use crate::words::as_typed;
use crate::{Adviser, Attack, Game, Offer, Stake, Umpire, Words};

/// Where it can, the `random` bot gives a new order one time in so many.
const RANDOM_SHARE: u32 = 3;
/// The rolls that are tried, to see whether an attack changes what its reply reads.
const REPLY_TRIALS: u64 = 50;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command<O> {
    Own(O),
    /// With the name and text of each input that follows it.
    Qualified(O, Vec<(Name, Name)>),
    House(Given),
    Set(Setting),
}

fn whole<G: Game>(game: &G, mut words: Words) -> Result<G::Order> {
    let order = game.read(&mut words)?;
    words.finish().map(|()| order)
}

/// Reads an order, legal or not. The beginning of its verb will do.
pub(crate) fn read<G: Game>(game: &G, mut words: Words) -> Result<Command<G::Order>> {
    match read_in_full(game, words.clone()) {
        Err(fault) if is_unknown_order(&fault) && words.complete_verb(&orders::forms(game))? => {
            read_in_full(game, words)
        }
        read => read,
    }
}

fn is_unknown_order(fault: &Diagnostic) -> bool {
    fault.message().starts_with("unknown order")
}

fn read_in_full<G: Game>(game: &G, mut words: Words) -> Result<Command<G::Order>> {
    if let Some(setting) = Setting::read(game, &words, Setter::Player)? {
        return Ok(Command::Set(setting));
    }
    let Some(memory) = active(game) else { return whole(game, words).map(Command::Own) };
    if let Some(given) = Given::read(game, &mut words)? {
        return Ok(Command::House(given));
    }
    let fields: Vec<&FieldSpec> = memory.plan.house_inputs().collect();
    let (mut head, mut tail) = (words.clone(), words.clone());
    let order = game.read(&mut tail).or_else(|fault| {
        // A game may take the first input for a word of its own, such as a facing.
        tail = head.split_off(|word| word.contains('=') || fields.iter().any(|field| names::same(&field.name, word)));
        whole(game, head).map_err(|_| with_new_orders(game, &words, fault))
    })?;
    if tail.is_empty() {
        return Ok(Command::Own(order));
    }
    if fields.is_empty() {
        tail.finish()?;
    }
    Ok(Command::Qualified(order, inputs(&fields, &tail.pairs(&fields)?)?))
}

fn with_new_orders<G: Game>(game: &G, words: &Words, fault: Diagnostic) -> Diagnostic {
    match words.peek().and_then(|word| Given::nearest(game, word)) {
        Some(verb) if is_unknown_order(&fault) => fault.hint(format!("did you mean `{verb}`?")),
        _ => fault,
    }
}

fn inputs(fields: &[&FieldSpec], words: &[String]) -> Result<Vec<(Name, Name)>> {
    let mut inputs: Vec<(Name, Name)> = Vec::new();
    for word in words {
        let (name, typed) = word.split_once('=').map_or((&**word, None), |(name, typed)| (name, Some(typed)));
        let field = fields[names::position("house rule's input", name, fields, |field| &field.name)?];
        let typed = typed.unwrap_or(if field.kind == Kind::Flag { "yes" } else { "" });
        field.kind.parse(typed).map_err(|fault| fault.about(&field.name))?;
        if inputs.iter().any(|(given, _)| *given == field.name) {
            return Err(Diagnostic::new(format!("`{}` is given twice", field.name)).hint("keep one of them"));
        }
        inputs.push((field.name.clone(), typed.into()));
    }
    Ok(inputs)
}

/// Every legal order.
pub(crate) fn offers<G: Game>(game: &G) -> Vec<Command<G::Order>> {
    let mut own = Vec::new();
    game.orders(&mut own);
    with_new(game, own)
}

/// Some of a game's own orders, and the new ones that are on offer.
pub(crate) fn with_new<G: Game>(game: &G, mut own: Vec<G::Order>) -> Vec<Command<G::Order>> {
    // The order that ends a phase stays last.
    let last = own.pop().map(Command::Own);
    let new = orders::candidates(game).into_iter().filter(|order| is_offered(order.check(game)));
    own.into_iter().map(Command::Own).chain(new.map(Command::House)).chain(last).collect()
}

/// The new orders that a bot might give one unit.
pub(crate) fn new_for<G: Game>(game: &G, unit: usize) -> impl Iterator<Item = Command<G::Order>> {
    let new = orders::shortlist(game).into_iter();
    new.filter(move |order| order.unit == unit && is_offered(order.check(game))).map(Command::House)
}

/// The `random` bot's new order, if it gives one.
pub(crate) fn at_random<G: Game>(game: &G, dice: &mut SeededDice) -> Option<Command<G::Order>> {
    let mut orders = orders::shortlist(game);
    if orders.is_empty() || dice.below(RANDOM_SHARE) > 0 {
        return None;
    }
    while !orders.is_empty() {
        let order = orders.swap_remove(dice.below(orders.len() as u32) as usize);
        if is_offered(order.check(game)) {
            return Some(Command::House(order));
        }
    }
    None
}

/// The general's order: the game's `own`, unless a new one is expected to gain more than it would.
pub(crate) fn best<G: Game>(game: &G, own: G::Order, adviser: &mut Adviser) -> Result<Command<G::Order>> {
    let mut orders = orders::shortlist(game);
    let is_open = |order: &Given| order.has_gains(game) && is_offered(order.check(game));
    if orders::is_large(game) {
        // Only the unit that the game's own order is for or, if it has none, the first with anything to gain.
        let (stakes, busy) = (orders::stakes(game), game.offer(&own).unit);
        let mut has_gain = |order: &Given| {
            is_open(order) && order.attack(game).and_then(|it| worth(&it, &stakes, adviser)).is_ok_and(|it| it > 0.0)
        };
        let unit = match busy {
            Some(name) => game.memory().and_then(|memory| memory.names().position(|it| it == name)),
            None => orders.iter().find(|order| has_gain(order)).map(|order| order.unit),
        };
        orders.retain(|order| Some(order.unit) == unit);
    }
    orders.retain(is_open);
    if orders.is_empty() {
        return Ok(Command::Own(own));
    }
    let (stakes, book) = (orders::stakes(game), adviser.book().clone());
    // Only an order's first roll is sure to be its own side's, and one that ends a phase loses the chance.
    let own_attack = game.attacks(&own, &book)?.into_iter().next().filter(|_| game.write(&own).contains(' '));
    let to_beat = own_attack.map_or(Ok(0.0), |attack| worth(&attack, &stakes, adviser))?;
    let mut best = (to_beat.max(0.0), Command::Own(own));
    for order in orders {
        let worth = worth(&order.attack(game)?, &stakes, adviser)?;
        if worth > best.0 {
            best = (worth, Command::House(order));
        }
    }
    Ok(best.1)
}

/// Something kept that a roll is seen to change in trials, and that its reply then reads.
fn changed_for(first: &Situation, reply: &Situation) -> Option<Name> {
    let is_read = |kept: &Kept| {
        let mut theirs = reply.inputs().filter_map(|(field, _)| field.kept.as_ref());
        theirs.any(|it| it.name == kept.name && it.keeper == Party::B.sees(kept.keeper))
    };
    let shared: Vec<_> = first.inputs().filter(|(field, _)| field.kept.as_ref().is_some_and(is_read)).collect();
    let trials = 0..if shared.is_empty() { 0 } else { REPLY_TRIALS };
    trials.filter_map(|seed| first.resolve(&mut SeededDice::new(seed)).ok()).find_map(|roll| {
        let changed = |field: &FieldSpec, start| roll.kept.iter().any(|(it, end)| *it == field.name && end != start);
        shared.iter().find(|(field, start)| changed(field, *start)).map(|(field, _)| field.name.clone())
    })
}

/// What a roll is expected to gain, less what it risks.
pub(crate) fn worth(attack: &Attack, stakes: &[Stake], adviser: &mut Adviser) -> Result<f64> {
    let each = stakes.iter().filter(|stake| stake.procedure == attack.situation.procedure().name);
    each.map(|stake| adviser.worth(&attack.situation, stake)).sum()
}

impl Memory {
    fn qualify(&mut self, side: crate::Side, inputs: &[(Name, Name)]) {
        let typed =
            |(input, text): &(Name, Name)| Typed { input: input.clone(), text: text.clone(), is_used: false.into() };
        self.typed = Some(Arc::new((side, inputs.iter().map(typed).collect())));
    }
}

/// A copy of the position in which these inputs go with every roll.
fn qualified<G: Game>(game: &G, inputs: &[(Name, Name)]) -> G {
    let mut copy = game.clone();
    copy.memory_mut().into_iter().for_each(|memory| memory.qualify(game.to_act(), inputs));
    copy
}

impl<O> Command<O> {
    pub(crate) fn write<G: Game<Order = O>>(&self, game: &G) -> String {
        match self {
            Self::Own(order) => game.write(order),
            Self::Qualified(order, inputs) => {
                let inputs = inputs.iter().map(|(name, text)| as_typed(&format!("{name}={text}")));
                [game.write(order)].into_iter().chain(inputs).collect::<Vec<_>>().join(" ")
            }
            Self::House(order) => order.write(game),
            Self::Set(setting) => setting.write(game),
        }
    }

    pub(crate) fn offer<G: Game<Order = O>>(&self, game: &G) -> Offer {
        match self {
            Self::Own(order) => game.offer(order),
            Self::House(order) => order.offer(game),
            _ => Offer::new(self.write(game)),
        }
    }

    pub(crate) fn check<G: Game<Order = O>>(&self, game: &G) -> Result<()> {
        match self {
            Self::Own(order) => game.check(order),
            Self::Qualified(order, inputs) => qualified(game, inputs).check(order),
            Self::House(order) => order.check(game),
            Self::Set(_) => Ok(()),
        }
    }

    pub(crate) fn attacks<G: Game<Order = O>>(&self, game: &G, book: &Rulebook) -> Result<Vec<Attack>> {
        let mut attacks = match self {
            Self::Own(order) => game.attacks(order, book)?,
            Self::Qualified(order, inputs) => qualified(game, inputs).attacks(order, book)?,
            Self::House(order) => vec![order.attack(game)?],
            Self::Set(..) => Vec::new(),
        };
        let is_refused = |attack: &Attack| game.refusal(&attack.situation).is_some();
        attacks.retain(|attack| active(game).is_none() || !is_refused(attack));
        if let (Some(_), [first, later @ ..]) = (active(game), &mut attacks[..]) {
            for attack in later.iter_mut() {
                if let Some(name) = changed_for(&first.situation, &attack.situation) {
                    attack.title += &format!(", if the first roll leaves `{name}` as it is");
                }
            }
        }
        Ok(attacks)
    }

    pub(crate) fn carry_out<G: Game<Order = O>>(&self, umpire: &mut Umpire<'_, G>) -> Result<()> {
        match self {
            Self::Own(order) => G::carry_out(umpire, order),
            Self::Qualified(order, inputs) => {
                let side = umpire.game().to_act();
                umpire.memory_mut().into_iter().for_each(|memory| memory.qualify(side, inputs));
                G::carry_out(umpire, order)?;
                let typed = umpire.memory_mut().and_then(|memory| memory.typed.take());
                for idle in typed.iter().flat_map(|typed| &typed.1).filter(|typed| !typed.is_used.load(Relaxed)) {
                    umpire.say(format_args!("Nothing that this order rolled takes `{}`.", idle.input));
                }
                Ok(())
            }
            Self::House(order) => order.carry_out(umpire),
            Self::Set(setting) => setting.make(umpire),
        }
    }
}

/// Carries out an umpire's override.
pub(crate) fn overrule<G: Game>(umpire: &mut Umpire<'_, G>, mut words: Words) -> Result<()> {
    match Setting::read(umpire.game(), &words, Setter::Umpire)? {
        Some(setting) => setting.make(umpire),
        None => G::overrule(umpire, &mut words).and_then(|()| words.finish()),
    }
}
