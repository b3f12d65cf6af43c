//! The orders that house rules add: reading, offering, checking, carrying out and weighing them.

use linstock_core::{Diagnostic, Effort, FieldSpec, Name, OrderSpec, Procedure, Result, names};
use linstock_engine::{Rulebook, Situation};

use super::plan::Own;
use super::{Event, Housed, Memory, Parties, active};
use crate::bots::{are_large, facing};
use crate::words::as_typed;
use crate::{Attack, Form, Game, Offer, Side, Stake, Umpire, Words, quoted, sentence};

/// Words with which no new order may begin, besides those of the game's own orders.
const TAKEN: [&str; 14] = [
    "umpire", "override", "set", "end", "done", "pass", "undo", "show", "log", "orders", "odds", "hint", "help", "quit",
];

/// A procedure with words, fitted to a game.
#[derive(Debug)]
pub(super) struct HouseOrder {
    procedure: Name,
    about: String,
    house: Option<Name>,
    /// With its phases as the game names them.
    spec: OrderSpec,
    offers: Vec<Vec<String>>,
    stakes: Vec<Stake>,
}

impl HouseOrder {
    pub(super) fn of(procedure: &Procedure, book: &Rulebook, own: &Own) -> Result<Option<Self>> {
        let Some(spec) = procedure.order.as_deref() else { return Ok(None) };
        Self::fitted(procedure, spec.clone(), book, own).map(Some).map_err(|fault| spec.blame(fault))
    }

    fn fitted(procedure: &Procedure, mut spec: OrderSpec, book: &Rulebook, own: &Own) -> Result<Self> {
        for phase in &mut spec.phases {
            *phase = own.phases[names::position("phase", phase, &own.phases, Name::as_str)?].clone();
        }
        if spec.phases.is_empty() && !own.is_roster {
            let fights = spec.takes == Some(Effort::Attack) || (spec.link.is_some() && !spec.is_friendly);
            spec.phases
                .extend(own.phases.iter().find(|phase| fights && *phase == "combat").or(own.phases.first()).cloned());
        }
        spec.sums_up.iter().try_for_each(|clause| sentence::check_outputs(clause, procedure))?;
        let offer = |offer: &String| {
            let words = Words::split(offer)?.rest();
            book.situation(&procedure.name)?.with_words(&words).map(|_| words)
        };
        let mut offers = spec.offers.iter().map(offer).collect::<Result<Vec<_>>>()?;
        offers.resize(offers.len().max(1), Vec::new());
        let won = spec.gains.iter().map(|(output, what)| Stake::won(&procedure.name, output, what));
        let stakes = won.chain(spec.risks.iter().map(|(output, what)| Stake::conceded(&procedure.name, output, what)));
        let (about, house) = (procedure.about.clone(), procedure.added_by.clone());
        Ok(Self { procedure: procedure.name.clone(), about, house, stakes: stakes.collect(), offers, spec })
    }
}

fn all<G: Game>(game: &G) -> &[HouseOrder] {
    game.memory().map_or(&[], |memory| &memory.plan.orders)
}

/// Whether the rules in force have any.
pub(crate) fn are_any<G: Game>(game: &G) -> bool {
    !all(game).is_empty()
}

/// Refuses a new order that begins with the same word as another.
pub(crate) fn check_verbs<G: Game>(game: &G) -> Result<()> {
    let forms = if all(game).is_empty() { Vec::new() } else { game.forms() };
    let mut taken: Vec<&str> = forms.iter().filter_map(|form| form.words.split(' ').next()).chain(TAKEN).collect();
    for HouseOrder { spec, .. } in all(game) {
        if taken.contains(&&*spec.verb) {
            let fault = Diagnostic::new(format!("`{}` means something in this battle already", spec.verb));
            return Err(spec.blame(fault.hint("begin the order with another word")));
        }
        taken.push(&spec.verb);
    }
    Ok(())
}

/// The game's own forms of order, with the new ones ahead of the umpire's.
pub(crate) fn forms<G: Game>(game: &G) -> Vec<Form> {
    let (mut forms, overrides): (Vec<_>, Vec<_>) =
        game.forms().into_iter().partition(|it| !it.words.starts_with("umpire"));
    forms.extend(all(game).iter().map(|order| {
        let house = order.house.as_ref().map(|house| format!("house rule {house}: ")).unwrap_or_default();
        Form::new(order.spec.form(), format!("{} ({house}{})", order.about, order.spec.conditions()))
    }));
    forms.extend(game.memory().into_iter().flat_map(Memory::forms).chain(overrides));
    forms
}

/// What the game's own rolls and the new orders have at stake.
pub(crate) fn stakes<G: Game>(game: &G) -> Vec<Stake> {
    let mut stakes = game.stakes();
    for stake in all(game).iter().flat_map(|order| &order.stakes) {
        stakes.extend((!stakes.contains(stake)).then(|| stake.clone()));
    }
    stakes
}

/// A new order as it is given to a unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Given {
    /// Its place among the new orders.
    order: usize,
    pub(super) unit: usize,
    target: Option<usize>,
    inputs: Vec<String>,
}

/// What the side to act might be given now. A roll may yet refuse some of them.
pub(crate) fn candidates<G: Game>(game: &G) -> Vec<Given> {
    listed(game, false)
}

/// Whether a bot takes new orders a unit at a time. On a board few targets are ever in reach.
pub(crate) fn is_large<G: Game>(game: &G) -> bool {
    let roster = active(game).filter(|memory| memory.plan.own.is_roster && !memory.plan.orders.is_empty());
    roster.is_some_and(|it| are_large(Side::BOTH.map(|side| it.muster.iter().filter(|(_, of)| *of == side).count())))
}

/// The candidates that a bot looks at: on a large roster, only those against the targets that a unit faces.
pub(crate) fn shortlist<G: Game>(game: &G) -> Vec<Given> {
    listed(game, is_large(game))
}

fn listed<G: Game>(game: &G, is_short: bool) -> Vec<Given> {
    let mut found = Vec::new();
    let Some(memory) = active(game) else { return found };
    let army =
        |side: Side| (0..memory.muster.len()).filter(move |unit| memory.side(*unit) == side && game.stands(*unit));
    for (order, it) in memory.plan.orders.iter().enumerate().filter(|(_, it)| is_in_phase(game, &it.spec)) {
        let side = if it.spec.is_friendly { game.to_act() } else { game.to_act().enemy() };
        let targets: Vec<_> = if it.spec.link.is_some() { army(side).map(Some).collect() } else { vec![None] };
        let line: Vec<usize> = army(game.to_act()).collect();
        for (place, &unit) in
            line.iter().enumerate().filter(|(_, unit)| may_take(game, memory, **unit, &it.spec).is_ok())
        {
            let faced: Option<Vec<_>> = is_short.then(|| facing(&targets, place, line.len(), game.turn()).collect());
            for &target in faced.as_ref().unwrap_or(&targets).iter().filter(|target| **target != Some(unit)) {
                found.extend(it.offers.iter().map(|inputs| Given { order, unit, target, inputs: inputs.clone() }));
            }
        }
    }
    found
}

fn is_in_phase<G: Game>(game: &G, spec: &OrderSpec) -> bool {
    spec.phases.is_empty() || spec.phases.iter().any(|phase| phase == game.phase())
}

fn may_take<G: Game>(game: &G, memory: &Memory, unit: usize, spec: &OrderSpec) -> Result<(), &'static str> {
    match () {
        () if !game.stands(unit) => Err("it is not in the battle"),
        () if memory.side(unit) != game.to_act() && !memory.plan.own.is_roster => Err("it is on the other side"),
        () if memory.times_given(game.turn(), unit, &spec.verb) < spec.times_a_turn as usize => {
            game.may_obey(unit, spec)
        }
        () if spec.times_a_turn == 1 => Err("it has done so already this turn"),
        () => Err("it has done so as often as it may this turn"),
    }
}

impl Given {
    /// Reads a new order, if the words begin as one.
    pub(super) fn read<G: Game>(game: &G, words: &mut Words) -> Result<Option<Self>> {
        let (Some(memory), orders) = (game.memory(), all(game)) else { return Ok(None) };
        let Some(order) = words.find(orders.iter().map(|order| order.spec.verb.as_str())) else { return Ok(None) };
        let may_act = |unit| game.stands(unit) && (memory.plan.own.is_roster || memory.side(unit) == game.to_act());
        let unit = game.read_unit(words, &may_act)?;
        let is_friend = |other| memory.side(other) == memory.side(unit);
        let target = orders[order].spec.link.as_ref().map(|link| {
            words.find([link.as_str(), "at", "on", "with"]);
            game.read_unit(words, &|it| {
                it != unit && game.stands(it) && is_friend(it) == orders[order].spec.is_friendly
            })
        });
        let fields: Vec<_> =
            memory.plan.procedure(&orders[order].procedure).into_iter().flat_map(Procedure::input_fields).collect();
        let (target, inputs) = (target.transpose()?, words.pairs(&fields)?);
        let is_typed =
            |name: &str| inputs.iter().any(|word| word.split('=').next().is_some_and(|it| names::same(it, name)));
        let is_own = |field: &&FieldSpec| field.kept.as_ref().is_some_and(|kept| !memory.holds(kept));
        match fields.iter().copied().filter(is_own).find(|field| !memory.plan.own.is_roster && is_typed(&field.name)) {
            Some(field) => {
                Err(Diagnostic::new(format!("`{}` is read from the board, and cannot be given", field.name)))
            }
            None => Ok(Some(Self { order, unit, target, inputs })),
        }
    }

    /// The new order that a word is nearly the beginning of.
    pub(super) fn nearest<'a, G: Game>(game: &'a G, word: &str) -> Option<&'a str> {
        names::nearest(word, all(game).iter().map(|order| order.spec.verb.as_str()))
    }

    fn declared<'a, G: Game>(&self, game: &'a G) -> &'a HouseOrder {
        &all(game)[self.order]
    }

    fn names<'a, G: Game>(&self, game: &'a G) -> [&'a str; 2] {
        [Some(self.unit), self.target]
            .map(|unit| game.memory().zip(unit).map_or("", |(memory, unit)| memory.name(unit)))
    }

    fn parties(&self) -> Parties {
        Parties { unit: Some(self.unit), target: self.target }
    }

    pub(crate) fn write<G: Game>(&self, game: &G) -> String {
        let (spec, [unit, target]) = (&self.declared(game).spec, self.names(game).map(quoted));
        let aim = spec.link.iter().map(|link| format!(" {link} {target}"));
        let rest: String = aim.chain(self.inputs.iter().map(|word| format!(" {}", as_typed(word)))).collect();
        format!("{} {unit}{rest}", spec.verb)
    }

    pub(super) fn offer<G: Game>(&self, game: &G) -> Offer {
        let [unit, target] = self.names(game);
        Offer::new(self.write(game)).by(unit).at(self.target.map(|_| target)).with_words(&self.inputs)
    }

    fn situation<G: Game>(&self, game: &G) -> Result<Situation> {
        let memory = game.memory().ok_or_else(super::nothing_kept)?;
        let situation = memory.plan.book.situation(&self.declared(game).procedure)?;
        game.filled(situation, self.parties())?.with_words(&self.inputs)
    }

    pub(crate) fn check<G: Game>(&self, game: &G) -> Result<()> {
        let (spec, memory) = (&self.declared(game).spec, game.memory().ok_or_else(super::nothing_kept)?);
        let refused = |rule: &str| {
            Diagnostic::refused(format!("{} cannot take the order `{}`: {rule}", memory.name(self.unit), spec.verb))
        };
        if !is_in_phase(game, spec) {
            return Err(refused(&format!(
                "it belongs to the {} phase, and this is {}",
                spec.phases.join(" or "),
                game.phase()
            )));
        }
        may_take(game, memory, self.unit, spec).map_err(refused)?;
        match self.target.map(|target| (target, memory.side(target) == memory.side(self.unit))) {
            Some((target, _)) if !game.stands(target) => {
                Err(refused(&format!("{} is not in the battle", memory.name(target))))
            }
            Some((_, true)) if !spec.is_friendly => Err(refused("its target must be an enemy")),
            Some((target, is_friend)) if spec.is_friendly && (!is_friend || target == self.unit) => {
                Err(refused("it needs another unit of its own side"))
            }
            _ => game.refusal(&self.situation(game)?).map_or(Ok(()), |rule| Err(refused(rule.message()))),
        }
    }

    pub(crate) fn attack<G: Game>(&self, game: &G) -> Result<Attack> {
        let tells = self.declared(game).spec.tells.replace("FRIEND", "TARGET");
        let title = self.parties().cast(game, game.to_act()).fill(&tells);
        let title = if self.inputs.is_empty() { title } else { format!("{title} ({})", self.inputs.join(" ")) };
        Ok(Attack::new(title, self.situation(game)?))
    }

    /// Whether it says what it gains, without which the general has no use for it.
    pub(crate) fn has_gains<G: Game>(&self, game: &G) -> bool {
        !self.declared(game).spec.gains.is_empty()
    }

    pub(super) fn carry_out<G: Game>(&self, umpire: &mut Umpire<'_, G>) -> Result<()> {
        let (game, unit) = (umpire.game(), self.unit);
        let memory = game.memory().ok_or_else(super::nothing_kept)?;
        let (plan, side, turn) = (memory.plan.clone(), memory.side(unit), game.turn());
        let (HouseOrder { spec, house, .. }, attack) = (&plan.orders[self.order], self.attack(game)?);
        house.iter().for_each(|house| memory.effects.ordered(house));
        umpire.remember(&Event::Given { turn, unit, verb: spec.verb.clone() });
        G::spend(umpire, unit, spec);
        if umpire.roll_for(side, self.parties(), &attack.situation, attack.title)?.is_some() {
            spec.sums_up.iter().for_each(|clause| umpire.sum_up(&clause.replace("FRIEND", "TARGET")));
        }
        G::settle(umpire)
    }
}
