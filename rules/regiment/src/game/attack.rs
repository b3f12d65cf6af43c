//! An attack and its reply, resolved by the ruleset's own procedures.

use std::sync::Arc;

use linstock_battle::house::{Housed, Parties};
use linstock_battle::{Attack, Umpire};
use linstock_core::{Choice, Diagnostic, Name, Result, Value};
use linstock_engine::{Rulebook, Situation};

use super::Regiment;
use super::event::{Change, Event, count};
use super::order::Blow;
use super::scenario::Setup;
use super::unit::{Arm, Shape};
use crate::combat::bombard::{GUNS, RANGE};
use crate::combat::charge::{OWN_CASUALTIES, Outcome, RESULT, TARGET_DISORDERED, TARGET_MOUNTED, TARGET_TROOPS};
use crate::combat::volley::{MOUNTED, RIFLES, UNORDERED, VOLLEYS};
use crate::combat::{CASUALTIES, FORMATION, Formation, QUALITY, Quality, TARGET_FORMATION, TROOPS};

pub(super) fn situation(
    book: &Rulebook,
    procedure: &str,
    inputs: impl IntoIterator<Item = (Name, Value)>,
) -> Result<Situation> {
    let mut situation = book.situation(procedure)?;
    inputs.into_iter().try_for_each(|(input, value)| situation.set(&input, value))?;
    Ok(situation)
}

/// All that combat needs to know of the attacker.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Troops {
    pub(super) arm: Arm,
    quality: Choice<Quality>,
    rifles: bool,
    pub(super) men: i64,
    guns: i64,
    pub(super) formation: Shape,
    pub(super) mounted: bool,
    steady: bool,
}

impl Troops {
    pub(super) fn is_limbered(&self) -> bool {
        self.arm == Arm::Artillery && self.formation == Formation::Column
    }

    pub(super) fn firing(&self, target: Shape, range: i64, unordered: bool) -> Strike {
        Strike::Fire { firers: self.clone(), target, range, unordered }
    }

    pub(super) fn charging(&self, target: &Self) -> Strike {
        let &Self { men, formation, mounted, steady, .. } = target;
        Strike::Charge { chargers: self.clone(), men, formation, mounted, steady }
    }
}

/// One roll of an attack or a reply.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Strike {
    Fire {
        firers: Troops,
        target: Shape,
        range: i64,
        unordered: bool,
    },
    /// The chargers, and then their target.
    Charge {
        chargers: Troops,
        men: i64,
        formation: Shape,
        mounted: bool,
        steady: bool,
    },
}

impl Strike {
    pub(super) fn procedure(&self) -> &'static str {
        match self {
            Self::Fire { firers, .. } if firers.arm == Arm::Artillery => "bombard",
            Self::Fire { .. } => "volley",
            Self::Charge { .. } => "charge",
        }
    }

    pub(super) fn situation(&self, setup: &Setup, book: &Rulebook) -> Result<Situation> {
        let body = |it: &Troops| [TROOPS.is(it.men), FORMATION.is(setup.formation(it.formation).clone())];
        let aim = |it: &Troops, target: &Shape| {
            [QUALITY.is(it.quality.clone()), TARGET_FORMATION.is(setup.formation(*target).clone())].into_iter()
        };
        match self {
            Self::Fire { firers, target, range, unordered } if firers.arm == Arm::Artillery => {
                let battery = [GUNS.is(firers.guns), RANGE.is(*range), UNORDERED.is(*unordered)];
                situation(book, self.procedure(), aim(firers, target).chain(battery))
            }
            Self::Fire { firers, target, unordered, .. } => {
                let flags = [RIFLES.is(firers.rifles), MOUNTED.is(firers.mounted), UNORDERED.is(*unordered)];
                situation(book, self.procedure(), aim(firers, target).chain(body(firers)).chain(flags))
            }
            Self::Charge { chargers, men, formation, mounted, steady } => {
                let target = [TARGET_TROOPS.is(*men), TARGET_MOUNTED.is(*mounted), TARGET_DISORDERED.is(!steady)];
                situation(book, self.procedure(), aim(chargers, formation).chain(body(chargers)).chain(target))
            }
        }
    }
}

/// A roll between two units.
pub(super) struct Bout {
    pub(super) by: usize,
    verb: &'static str,
    pub(super) on: usize,
    pub(super) strike: Strike,
}

impl Regiment {
    pub(super) fn troops(&self, unit: usize) -> Troops {
        let (card, it) = (self.card(unit), &self.units[unit]);
        Troops {
            arm: card.arm,
            quality: card.quality.clone(),
            rifles: card.rifles,
            men: it.men,
            guns: self.guns(unit),
            formation: it.formation,
            mounted: it.mounted,
            steady: it.is_steady(),
        }
    }

    /// The guns that still have gunners.
    pub(super) fn guns(&self, unit: usize) -> i64 {
        let card = self.card(unit);
        ((card.guns * self.units[unit].men + card.men - 1) / card.men).min(card.guns)
    }

    /// An attack, and the reply if there is one.
    pub(super) fn bouts(&self, blow: Blow, unit: usize, target: usize) -> impl Iterator<Item = Bout> + use<> {
        let (own, other, defender) = (self.troops(unit), self.troops(target), &self.units[target]);
        let range = self.units[unit].at.distance(defender.at);
        let (verb, strike) = match blow {
            Blow::Fire => ("fires on", own.firing(other.formation, range, false)),
            Blow::Charge => ("charges", own.charging(&other)),
        };
        let replies = !defender.fight.replied && self.can_shoot(target).is_ok() && self.in_range(target, unit);
        let reply = replies.then(|| other.firing(own.formation, range, !defender.is_ready()));
        let reply = reply.map(|strike| Bout { by: target, verb: "replies to", on: unit, strike });
        std::iter::once(Bout { by: unit, verb, on: target, strike }).chain(reply)
    }

    /// A procedure as a unit would roll it now. An attack that is not its own gets only its quality and strength.
    pub(super) fn as_it_stands(
        &self,
        procedure: &str,
        unit: usize,
        target: Option<usize>,
    ) -> Option<Result<Situation>> {
        let (book, own) = (self.memory.book(), self.troops(unit));
        let (quality, men) = (QUALITY.is(own.quality.clone()), TROOPS.is(own.men));
        let blow = if procedure == "charge" { Blow::Charge } else { Blow::Fire };
        let strike = target.and_then(|target| self.bouts(blow, unit, target).next()).map(|bout| bout.strike);
        Some(match (procedure, strike) {
            (_, Some(strike)) if strike.procedure() == procedure => strike.situation(&self.setup, book),
            ("volley" | "charge" | "disorder", _) => situation(book, procedure, [quality, men]),
            ("bombard" | "discipline", _) => situation(book, procedure, [quality]),
            _ => return None,
        })
    }

    fn situation_of(&self, bout: &Bout, book: &Rulebook) -> Result<Situation> {
        self.filled(bout.strike.situation(&self.setup, book)?, Parties::pair(bout.by, bout.on))
    }

    /// The house rule that forbids an attack. A script that fails forbids nothing: the roll reports it.
    pub(super) fn rule_against(&self, blow: Blow, unit: usize, target: usize) -> Option<Diagnostic> {
        let attack = self.memory.is_active().then(|| self.bouts(blow, unit, target).next())??;
        self.refusal(&self.situation_of(&attack, self.memory.book()).ok()?)
    }

    pub(super) fn rolls_of(&self, bouts: impl Iterator<Item = Bout>, book: &Rulebook) -> Result<Vec<Attack>> {
        let title = |bout: &Bout| format!("{} {} {}", self.name(bout.by), bout.verb, self.name(bout.on));
        bouts.map(|bout| Ok(Attack::new(title(&bout), self.situation_of(&bout, book)?))).collect()
    }
}

pub(super) fn carry_out(umpire: &mut Umpire<'_, Regiment>, blow: Blow, unit: usize, target: usize) -> Result<()> {
    let (setup, book) = (Arc::clone(&umpire.game().setup), umpire.book());
    for bout in umpire.game().bouts(blow, unit, target) {
        let (game, &Bout { by, verb, on, ref strike }) = (umpire.game(), &bout);
        let (striker, struck, card) = (game.units[by], game.units[on], &setup.cards[by]);
        // A house rule's hook on the attack may have taken either off the board.
        if !(striker.is_on_board() && struck.is_on_board()) {
            break;
        }
        let situation = game.situation_of(&bout, book)?;
        // A reply that is forbidden here is kept for another attacker.
        if !game.memory.is_active() || game.refusal(&situation).is_none() {
            umpire.emit(Event::Unit(by, if by == unit { Change::Attacked(struck.at) } else { Change::Replied }));
        }
        let title = format_args!("{} {verb} {}", card.name, setup.cards[on].name);
        let Some(roll) = umpire.roll_for(card.side, Parties::pair(by, on), &situation, title)? else { break };
        let charge: Option<Outcome> =
            matches!(strike, Strike::Charge { .. }).then(|| book.read(roll.output(RESULT.name())?)).transpose()?;
        umpire.sum_up(match charge {
            None => "{volleys|damaging volley}, and {casualties|casualty|casualties} for TARGET",
            Some(Outcome::Broken) => {
                "TARGET breaks with {casualties|casualty|casualties}, and UNIT has {own_casualties}"
            }
            Some(Outcome::Repulsed) => {
                "UNIT is repulsed with {own_casualties|casualty|casualties}, and TARGET has {casualties}"
            }
            Some(Outcome::Negated) => {
                "TARGET stands firm with {casualties|casualty|casualties}, and UNIT has {own_casualties}"
            }
        });
        let ammunition = umpire.game().units[by].ammunition;
        let mut hit = |victim, men, from, beaten| {
            if men > 0 || beaten {
                umpire.emit(Event::Unit(victim, Change::Hit { men: count(men), from, beaten }));
            }
        };
        if let Some(result) = charge {
            hit(on, roll.get(CASUALTIES)?, striker.at, result == Outcome::Broken);
            hit(by, roll.get(OWN_CASUALTIES)?, struck.at, result == Outcome::Repulsed);
        } else {
            hit(on, roll.get(CASUALTIES)?, striker.at, false);
            if let spent @ 1.. = roll.get(VOLLEYS)? {
                umpire.emit(Event::Unit(by, Change::Ammunition(count(ammunition - spent))));
            }
        }
    }
    Ok(())
}
