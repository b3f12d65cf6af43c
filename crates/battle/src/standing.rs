//! Standing orders: what a side does about a routine choice without being asked.

use linstock_core::{Diagnostic, Name, Result, names};

use crate::{Battle, Bot, Entry, Form, Game, Player, Side, Words, quoted};

/// The word that begins the order.
pub(crate) const STANDING: &str = "standing";

/// A choice that comes up so often that a player may leave it to a standing order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Routine {
    name: &'static str,
    can_decline: bool,
}

impl Routine {
    /// A choice whether to do something, such as `defensive-fire`. The last of [`Game::orders`] declines it.
    pub const fn optional(name: &'static str) -> Self {
        Self { name, can_decline: true }
    }

    /// A choice of how to do something that must be done, such as `deployment`.
    pub const fn required(name: &'static str) -> Self {
        Self { name, can_decline: false }
    }

    fn policies(self) -> &'static [Policy] {
        &Policy::ALL[..if self.can_decline { 4 } else { 2 }]
    }
}

linstock_core::choices! {
    /// Ask the player; do as the `general` bot would; do it whenever the rules allow; decline.
    pub(crate) enum Policy { Ask = "ask", Best = "best", Always = "always", Never = "never" }
}

/// A side's standing order for one routine choice.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StandingOrder {
    /// The choice: `defensive-fire`.
    pub routine: Name,
    /// What the side now does about it: `ask`, `best`, `always` or `never`.
    pub answer: Name,
    /// Each answer that it could give, and the order that gives it.
    pub answers: Vec<(Name, String)>,
}

/// Each side's policy for each routine that it has given one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct StandingOrders([Vec<(Name, Policy)>; 2]);

impl StandingOrders {
    pub(crate) fn note(&mut self, entry: &Entry) {
        let Some(orders) = entry.side.map(|side| &mut self.0[side.index()]) else { return };
        for (routine, policy) in &entry.standing {
            orders.retain(|(other, _)| other != routine);
            orders.extend((*policy != Policy::Ask).then(|| (routine.clone(), *policy)));
        }
    }

    pub(crate) fn of(&self, side: Side) -> &[(Name, Policy)] {
        &self.0[side.index()]
    }
}

/// The order that a policy comes to.
pub(crate) fn choose<G: Game>(game: &G, policy: Policy, player: &mut Player) -> Result<String> {
    let mut orders = Vec::new();
    game.orders(&mut orders);
    let [first, declined] = [orders.first(), orders.last()].map(|order| order.map(|order| game.write(order)));
    let mut best = || player.choose(game, Bot::General, false, &mut Vec::new()).map(|order| order.write(game));
    match (policy, first.zip(declined)) {
        (Policy::Never, Some((_, declined))) => Ok(declined),
        (Policy::Always, Some((first, declined))) => best().map(|best| if best == declined { first } else { best }),
        _ => best(),
    }
}

/// As `defensive-fire=always follow-up=never`.
pub(crate) fn in_words(orders: &[(Name, Policy)]) -> String {
    orders.iter().map(|(routine, policy)| format!("{routine}={policy}")).collect::<Vec<_>>().join(" ")
}

impl Battle {
    /// The policy that answers the choice in hand, unless the player must be asked.
    pub(crate) fn policy(&self) -> Option<Policy> {
        let (side, routine) = (self.to_act()?, self.position.routine()?);
        let orders = self.history.standing_orders().of(side);
        orders.iter().find(|(name, _)| name == routine.name).map(|(_, policy)| *policy)
    }

    /// Reads the words after `standing`, and gives the entry that they make.
    pub(crate) fn read_standing_orders(&self, mut words: Words, mut side: Side) -> Result<Entry> {
        let routines = self.position.routines();
        words.take("orders");
        if words.take("for") {
            side = Side::BOTH[words.one_of("side", self.sides())?];
        }
        let policy = |typed: &str, known: &[Policy]| {
            names::position("standing order", typed, known, |it| it.name()).map(|at| known[at])
        };
        let mut orders: Vec<(Name, Policy)> = Vec::new();
        let mut give = |routine: &Routine, policy| {
            orders.retain(|(other, _)| other != routine.name);
            orders.push((routine.name.into(), policy));
        };
        let rest = words.rest().join(" ").replace('=', " ");
        let mut words = Words::split(&rest)?;
        if let Some(all) = words.find(Policy::NAMES.iter().copied()).map(|at| Policy::ALL[at]) {
            routines.iter().filter(|it| it.can_decline || all == Policy::Ask).for_each(|it| give(it, all));
        }
        while !words.is_empty() {
            let routine = &routines[words.one_of("routine choice", routines.iter().map(|it| it.name))?];
            let typed = words.word("standing order").and_then(|typed| policy(&typed, routine.policies()));
            give(routine, typed.map_err(|fault| fault.about(routine.name))?);
        }
        if orders.is_empty() {
            let example = routines.iter().map(|it| format!("{}=best", it.name)).collect::<Vec<_>>().join(" ");
            return Err(
                Diagnostic::new("the order stops before what is to stand").hint(format!("add any of {example}"))
            );
        }
        let (name, said) = (self.sides()[side.index()], in_words(&orders));
        let whose = if Some(side) == self.to_act() { String::new() } else { format!(" for {}", quoted(name)) };
        let told = format!("Standing orders for {name}: {said}.");
        Ok(Entry { standing: orders, ..Entry::telling(self.turn(), side, format!("{STANDING}{whose} {said}"), told) })
    }

    pub(crate) fn standing_form(&self) -> Option<Form> {
        let names: Vec<&str> = self.position.routines().iter().map(|routine| routine.name).collect();
        let about = format!("Settle {} in advance: always, never, best or ask", names.join(", "));
        (!names.is_empty()).then(|| Form::new("standing CHOICE=ANSWER", about))
    }

    /// What a side does about each routine choice of the game.
    pub fn standing_orders(&self, side: Side) -> Vec<StandingOrder> {
        let (given, whose) = (self.history.standing_orders().of(side), quoted(self.sides()[side.index()]));
        let each = self.position.routines().iter().map(|routine| {
            let answer = given.iter().find(|(name, _)| name == routine.name).map_or(Policy::Ask, |(_, policy)| *policy);
            let order =
                |policy: &Policy| (policy.name().into(), format!("{STANDING} for {whose} {}={policy}", routine.name));
            let answers = routine.policies().iter().map(order).collect();
            StandingOrder { routine: routine.name.into(), answer: answer.name().into(), answers }
        });
        each.collect()
    }
}
