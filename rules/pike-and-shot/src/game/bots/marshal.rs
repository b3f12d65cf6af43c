//! The `marshal` bot's staff: the orders that a unit might be given, and the blows that each could strike.

use linstock_battle::search::{Blow, Ledger, NOTCHES, Round, Staff, Stamina, Weights};
use linstock_battle::{Adviser, Game, Side};
use linstock_core::Result;

use super::approach::Approach;
use super::general;
use super::worth::{Notes, Reckoner};
use crate::game::army::{Done, Unit};
use crate::game::leeway::Leeway;
use crate::game::order::Order;
use crate::game::position::{Phase, Position};
use crate::game::sorts::Sort;
use crate::terms::Stance;

/// From self-play, and then contests with the general. The book's chapter on bots tells how.
pub(crate) const WEIGHTS: &[(&str, f64)] = &[
    // What a unit on its last step has lost of its worth: in even shares for each step, and mostly by the later ones.
    ("wear", 0.16),
    ("frailty", 0.32),
    // How far a unit's worth goes by its dice, and not by being one more towards the break point.
    ("dice", 0.15),
    // The movement points that a unit will go out of its way, for each step by which another attack is better.
    ("choosiness", 0.77),
    // Beside other units: what guns are worth, and the hurry that horse are in.
    ("guns", 0.6),
    ("horse", 2.2),
    // An attack with this chance of winning is supposed to drive the enemy back.
    ("likely", 0.55),
    // The ledger's own.
    ("next turn", 1.1),
    ("turn after", 0.3),
    ("next turn moving", 1.0),
    ("turn after moving", 0.2),
    ("prudence", 1.2),
    ("local odds", 0.072),
    ("support", 0.99),
    ("range", 1.3),
    ("margin", 1.3),
    ("objectives", 0.096),
    ("nightfall", 0.6),
    ("race", 0.7),
    ("urge", 0.044),
    ("urge when ahead", 0.61),
    ("haste", 2.6),
    ("daring", 0.25),
];

/// An attack that gains so many steps is as good as any.
const GOOD_ATTACK: f64 = 2.0;
/// No unit counts as further than so many movement points from the fight.
const FURTHEST: u16 = 120;

/// What does not change of a unit in one search.
struct File {
    /// Its share of the army's break point.
    worth: f64,
    /// Each stance in which it might fight in its next turn, with its move.
    stances: Vec<(Sort<Stance>, Leeway)>,
    /// No enemy that is further off than this, by rows and columns, could then be struck.
    horizon: u8,
    /// The points that it has on the march.
    pace: f64,
    /// Its way to the fight, if it is to move now.
    approach: Option<Approach>,
}

struct Marshal<'a> {
    start: &'a Position,
    notes: &'a mut Notes,
    files: Vec<File>,
    /// What a unit with so many steps left has lost of its worth.
    wear: [f64; NOTCHES + 1],
    horse: f64,
    likely: f64,
    blows: Blows,
}

/// The blows that one side might strike.
#[derive(Default)]
struct Blows {
    all: Vec<Blow>,
    /// For each, its unit as it would then be, and its chance of driving the enemy back.
    strikers: Vec<(Unit, f64)>,
}

fn dice(unit: &Unit) -> f64 {
    f64::from(unit.close_combat() + unit.shooting())
        + f64::from(unit.light_guns) / 4.0
        + f64::from(u8::from(unit.mounted))
}

pub(crate) fn staff<'a>(
    game: &'a Position,
    notes: &'a mut Notes,
    weights: Weights<'_>,
    adviser: &mut Adviser,
) -> Result<Box<dyn Staff<Position> + 'a>> {
    let [wear, frailty, by_dice, choosiness, guns, horse, likely] =
        weights.get(["wear", "frailty", "dice", "choosiness", "guns", "horse", "likely"])?;
    let wear = std::array::from_fn(|left| {
        let worn = (NOTCHES - left) as f64 / (NOTCHES - 1) as f64;
        if left == 0 { 1.0 } else { wear * worn + frailty * worn * worn }
    });
    let usual = Side::BOTH.map(|side| game.army(side).map(dice).sum::<f64>() / game.army(side).count() as f64);
    let mut reckoner = Reckoner { game, notes, adviser };
    let files = game.units.iter().map(|unit| {
        let worth = 1.0 + by_dice * (dice(unit) / usual[unit.side.index()].max(1.0) - 1.0);
        let worth = if unit.is_guns() { guns } else { worth };
        file(unit, worth.max(0.1) / game.break_point(unit.side) as f64, choosiness, &mut reckoner)
    });
    let files = files.collect::<Result<_>>()?;
    Ok(Box::new(Marshal { start: game, notes, files, wear, horse, likely, blows: Blows::default() }))
}

fn file(unit: &Unit, worth: f64, choosiness: f64, reckoner: &mut Reckoner<'_>) -> Result<File> {
    let game = reckoner.game;
    let pace = f64::from(game.numbers().gait(unit).leeway(Stance::Marching.into()).points);
    let mut file = File { worth, stances: Vec::new(), horizon: 0, pace, approach: None };
    if !unit.is_on_table() {
        return Ok(file);
    }
    for stance in game.numbers().stances.all().filter(|it| unit.suits(it.like).is_ok()) {
        let fresh = Unit { done: Done::default(), ..unit.taking(stance) };
        let reach = match stance.like {
            Stance::Shooting if game.may_fire(&fresh, false).is_ok() => game.reach(unit),
            Stance::CloseCombat => 1,
            _ => continue,
        };
        let leeway = game.likely_leeway(&fresh)?.0.into_owned();
        file.horizon = file.horizon.max((leeway.points + leeway.charge).saturating_add(reach + 1));
        file.stances.push((stance, leeway));
    }
    if game.phase == Phase::Movement && unit.side == game.side && pace > 0.0 {
        let detour = |there: &Unit, enemy: &Unit| {
            let mut best = 0.0_f64;
            for there in file.stances.iter().map(|(stance, _)| Unit { done: Done::default(), ..there.taking(*stance) })
            {
                best = best.max(match there.stance.like {
                    Stance::Shooting => reckoner.volley(&there, enemy, false)?.hit.mean(),
                    _ => reckoner.clash(&there, enemy).map(|it| it.hit.mean() - it.recoil.mean())?,
                });
            }
            Ok((choosiness * (GOOD_ATTACK - best).max(0.0) + 0.5) as u16)
        };
        file.approach = Some(Approach::new(game, unit, detour)?);
    }
    Ok(file)
}

impl Blows {
    fn clear(&mut self) {
        self.all.clear();
        self.strikers.clear();
    }

    fn add(&mut self, game: &Position, unit: &Unit, blow: Blow, wins: f64) {
        let now = game.unit(unit.id);
        self.all.push(blow.under_orders((unit.at, unit.facing) != (now.at, now.facing)));
        self.strikers.push((*unit, wins));
    }

    /// Adds the shots of a unit as it is given.
    fn shots(&mut self, unit: &Unit, is_defensive: bool, reckoner: &mut Reckoner<'_>) -> Result<()> {
        let game = reckoner.game;
        for target in game.targets(unit).filter(|_| game.may_fire(unit, is_defensive).is_ok()) {
            let hit = reckoner.volley(unit, target, is_defensive)?.hit;
            self.add(game, unit, Blow::new(unit.id.into(), target.id.into(), unit.at, hit), 0.0);
        }
        Ok(())
    }

    /// Adds its attack on the enemy ahead of it, who may give defensive fire if that is still to come.
    fn attack(&mut self, unit: &Unit, draws_fire: bool, reckoner: &mut Reckoner<'_>) -> Result<()> {
        let game = reckoner.game;
        if let Ok(enemy) = game.may_attack(unit) {
            let fires = draws_fire && !enemy.is_flanked_by(unit) && game.may_fire(enemy, true).is_ok();
            let (melee, reply) =
                (reckoner.clash(unit, enemy)?, fires.then(|| reckoner.volley(enemy, unit, true)).transpose()?);
            let blow = Blow::new(unit.id.into(), enemy.id.into(), unit.at, melee.hit);
            self.add(game, unit, blow.costing(Some(melee.recoil), reply.map(|shot| shot.hit)), melee.wins);
        }
        Ok(())
    }

    /// Enters them in the ledger, and leaves the units as they would most likely be afterwards.
    fn strike(&self, round: Round, likely: f64, game: &mut Position, ledger: &mut Ledger) {
        let struck = ledger.fight(round, &self.all, usize::MAX);
        if round == Round::After {
            return;
        }
        for (striker, _) in struck.iter().map(|at| self.strikers[*at]) {
            game.change(striker.id, |unit| *unit = Unit { done: Done { fought: true, ..striker.done }, ..striker });
        }
        for (striker, _) in struck.iter().map(|at| self.strikers[*at]).filter(|(_, wins)| *wins > likely) {
            game.suppose_a_win(striker.id);
        }
    }
}

impl Marshal<'_> {
    /// The side whose units have moved, or are moving by this search's orders, and have yet to fight.
    fn attacker(&self, game: &Position) -> Option<Side> {
        let is_being_planned =
            (self.start.phase, self.start.side, self.start.turn) == (game.phase, game.side, game.turn);
        match game.phase {
            Phase::Movement if is_being_planned => Some(game.side),
            Phase::DefensiveFire => Some(game.side.enemy()),
            Phase::Combat => Some(game.side),
            _ => None,
        }
    }

    fn this_turn(&mut self, game: &mut Position, side: Side, ledger: &mut Ledger, adviser: &mut Adviser) -> Result<()> {
        let (reckoner, blows) = (&mut Reckoner { game, notes: self.notes, adviser }, &mut self.blows);
        let is_over = |phase| ledger.has_passed() && game.phase == phase && game.question.is_none();
        let (has_fired, has_fought) =
            (game.phase == Phase::Combat || is_over(Phase::DefensiveFire), is_over(Phase::Combat));
        blows.clear();
        for unit in game.standing(side.enemy()).filter(|_| !has_fired) {
            blows.shots(unit, true, reckoner)?;
        }
        ledger.fight(Round::Now, &blows.all, 0);
        blows.clear();
        for unit in game.standing(side).filter(|_| !has_fought) {
            blows.shots(unit, false, reckoner).and_then(|()| blows.attack(unit, false, reckoner))?;
        }
        blows.strike(Round::Now, self.likely, game, ledger);
        Ok(())
    }

    /// Lists every blow that a side could strike after a move.
    fn a_later_turn(&mut self, game: &Position, side: Side, adviser: &mut Adviser) -> Result<()> {
        let reckoner = &mut Reckoner { game, notes: self.notes, adviser };
        self.blows.clear();
        for unit in game.standing(side) {
            let file = &self.files[usize::from(unit.id)];
            if game.standing(side.enemy()).all(|enemy| unit.at.steps_to(enemy.at) > file.horizon) {
                continue;
            }
            for (stance, leeway) in &file.stances {
                let fresh = Unit { done: Done::default(), ..unit.taking(*stance) };
                for there in game.halts(&fresh, leeway).into_iter().map(|halt| halt.reached_by(&fresh)) {
                    match stance.like {
                        Stance::Shooting => self.blows.shots(&there, false, reckoner),
                        _ => self.blows.attack(&there, true, reckoner),
                    }?;
                }
            }
        }
        Ok(())
    }

    fn objectives(&self, game: &Position, ledger: &mut Ledger) {
        for (number, objective) in game.memory.action().objectives().iter().enumerate() {
            let Some(at) = objective.at else { continue };
            let turns = |side| {
                let each =
                    game.standing(side).map(|unit| (unit.at.steps_to(at), self.files[usize::from(unit.id)].pace));
                let each = each.map(|(squares, pace)| if squares == 0 { 0.0 } else { f64::from(squares) / pace });
                each.fold(f64::from(FURTHEST), f64::min)
            };
            ledger.contest(number, game.occupant(at).map(|it| it.side).or(objective.holder), Side::BOTH.map(turns));
        }
    }
}

impl Staff<Position> for Marshal<'_> {
    fn worth_trying(&mut self, game: &Position, unit: usize, _: &mut Adviser) -> Result<Vec<Order>> {
        let (unit, mut orders) = (&game.units[unit], Vec::new());
        match (game.question.zip(game.answers()), game.phase) {
            (Some((question, [moves, _])), _) => orders.extend((question.unit() == unit.id).then_some(moves)),
            (None, Phase::Deployment) => {}
            (None, _) => game.orders_for(unit, &mut orders),
        }
        let is_pointless =
            |stance: Sort<Stance>| stance == Stance::Shooting && !stance.is_added() && game.reach(unit) == 0;
        orders.retain(|order| !matches!(order, Order::Stance { stance, .. } if is_pointless(*stance)));
        // A stance is worth what the unit then does in it, so the two are tried as one order.
        for at in 0..orders.len() {
            let Order::Stance { stance, .. } = orders[at] else { continue };
            if let (leeway, true) = game.likely_leeway(&unit.taking(stance))? {
                let halts = game.halts(&unit.taking(stance), &leeway).into_iter().skip(1);
                let (unit, stance) = (unit.id, Some(stance));
                orders.extend(halts.map(|halt| Order::Move { unit, to: halt.at, facing: Some(halt.facing), stance }));
            }
        }
        Ok(orders)
    }

    fn otherwise(&mut self, game: &Position, adviser: &mut Adviser) -> Result<Order> {
        Ok(match (game.question, game.phase) {
            (Some(_), _) => Order::Stand,
            (None, Phase::Deployment) => general::deploy(game, adviser).unwrap_or(Order::End),
            (None, _) => Order::End,
        })
    }

    fn score(&mut self, game: &Position, ledger: &mut Ledger, adviser: &mut Adviser) -> Result<()> {
        for (unit, File { worth, pace, approach, .. }) in game.units.iter().zip(&self.files) {
            let (left, wear) = (unit.confidence.steps_left() as usize, &self.wear);
            let stamina = Stamina::in_steps(left, |lost| worth * (wear[left - lost] - wear[left]));
            ledger.enter(unit.side, worth * wear[left], stamina);
            if !unit.is_on_table() {
                continue;
            }
            let fitness = left as f64 / NOTCHES as f64;
            ledger.place(unit.id.into(), unit.at, dice(unit) * fitness.sqrt(), worth * (1.0 - wear[left]));
            if let Some(approach) = approach {
                let (points, hurry) =
                    (approach.points_from(game, unit).min(FURTHEST), if unit.mounted { self.horse } else { 1.0 });
                ledger.delay(unit.id.into(), hurry * worth * fitness * fitness, f64::from(points) / pace);
            }
        }
        self.objectives(game, ledger);
        if game.ending.is_some() {
            return Ok(());
        }
        let (attacker, later) = (self.attacker(game), &mut game.clone());
        attacker.map(|side| self.this_turn(later, side, ledger, adviser)).transpose()?;
        let next = attacker.map_or(if game.phase == Phase::Movement { game.side } else { game.first }, Side::enemy);
        for (round, side) in [(Round::Next, next), (Round::After, next.enemy())] {
            if self.start.turn >= game.last_turn() && side == game.first && attacker.is_some() {
                break;
            }
            self.a_later_turn(later, side, adviser)?;
            self.blows.strike(round, self.likely, later, ledger);
        }
        Ok(())
    }

    fn favoured_by_night(&self) -> Option<Side> {
        self.start.setting.nightfall
    }
}
