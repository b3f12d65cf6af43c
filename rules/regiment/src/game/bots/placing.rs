//! How well a unit would be placed: what it could do, what could be done to it, and how far it is
//! from being of use.

use std::rc::Rc;

use linstock_battle::action::Objective;
use linstock_battle::grid::Square;
use linstock_core::Result;

use super::odds::{Harm, Party, Reckoner};
use super::{STRAIGHTNESS, aside};
use crate::combat::Formation;
use crate::game::Regiment;
use crate::game::area::Area;
use crate::game::attack::Troops;
use crate::game::ground::Ground;
use crate::game::order::Task;
use crate::game::terrain::Way;
use crate::game::unit::{Arm, State};

/// What a turn out of the fight costs, as a share of the unit's men: when ahead, and when not.
const DELAY: [f64; 2] = [0.025, 0.04];
/// What an objective of average points is worth, as a share of the army's men.
const OBJECTIVE: f64 = 0.015;
/// How likely an enemy is to come and attack a unit that it can reach.
const SOUGHT_OUT: f64 = 0.12;
/// How much next turn's attack is worth beside this turn's.
const NEXT_TURN: f64 = 0.5;

/// One unit's prospects, in one formation.
pub(super) struct Prospects<'a> {
    game: &'a Regiment,
    unit: usize,
    troops: Troops,
    /// Its own side's ground, and the enemy's as it would be without this unit.
    ground: &'a Ground,
    theirs: Ground,
    matches: Vec<Match>,
    /// Its prospects after a move into each terrain so far considered, where house rules make that matter.
    moved: Vec<(usize, Self)>,
    /// The objectives that it might go for or guard.
    goals: Vec<Square>,
    /// The ways to the enemy and to those objectives, where the going is not all easy.
    ways: Option<Rc<[Way; 2]>>,
    delay: f64,
    /// What it counts for each card that its way lies aside.
    straightness: f64,
    /// Its worth where it stands, with no order.
    idle: f64,
}

/// How the unit and one enemy would fare within a card of each other.
struct Match {
    enemy: usize,
    /// When the unit attacks: the harm to the enemy, and to itself.
    attack: (Harm, Harm),
    /// The harm to the unit when the enemy attacks.
    attacked: Harm,
    /// The harm that it does in reply: without an order, and with one.
    reply: [Harm; 2],
    /// The share of the enemy's attention that it would get.
    share: f64,
    /// How far off the enemy can come from and still attack.
    reach: i64,
}

/// Strengths are rounded for manoeuvre, so that the same odds serve turn after turn.
fn rounded(mut troops: Troops) -> Troops {
    let step = if troops.men < 500 { 25 } else { 100 };
    troops.men = (troops.men / step * step).max(1);
    troops
}

impl<'a> Prospects<'a> {
    pub(super) fn new(
        game: &'a Regiment,
        unit: usize,
        [ground, _]: &'a [Ground; 2],
        reckoner: &mut Reckoner<'_>,
    ) -> Result<Self> {
        let wanted = |objective: &Objective| {
            let at = objective.at?;
            let covered = ground.friends.holds(at) && game.units[unit].at != at;
            let threatened = game.army(game.side.enemy()).any(|(_, enemy)| enemy.at.distance(at) <= 3);
            (!covered && (objective.holder != Some(game.side) || threatened)).then_some(at)
        };
        let goals: Vec<Square> = game.memory.action().objectives().iter().filter_map(wanted).collect();
        let delay = DELAY[usize::from(game.leader() != Some(game.side))];
        let (troops, theirs) = (rounded(game.troops(unit)), Ground::without(game, game.side.enemy(), Some(unit)));
        let way = |to: Area| Way::new(to, game.going(unit), game.setup.board.area());
        let ways =
            (!game.going(unit).is_easy()).then(|| Rc::new([ground.enemies, goals.iter().copied().collect()].map(way)));
        let mut prospects = Self {
            game,
            unit,
            troops,
            ground,
            theirs,
            matches: Vec::new(),
            moved: Vec::new(),
            goals,
            ways,
            delay,
            straightness: if reckoner.adviser.is_for_the_old_general() { 0.0 } else { STRAIGHTNESS },
            idle: 0.0,
        };
        prospects.matches = prospects.matches(game.units[unit].at, game.speed(unit), reckoner)?;
        prospects.idle = prospects.worth(game.units[unit].at, None);
        Ok(prospects)
    }

    /// The matches with each enemy that could matter to a unit that moves so many cards, and ends on ground like that `at`.
    fn matches(&self, at: Square, moves: i64, reckoner: &mut Reckoner<'_>) -> Result<Vec<Match>> {
        let (game, unit, own) = (self.game, self.unit, Party { unit: self.unit, troops: &self.troops, at: Some(at) });
        let mut matches = Vec::new();
        let friends = game.army(game.side).filter(|(friend, _)| *friend != unit);
        let friends: Vec<Square> = friends.map(|(_, friend)| friend.bound_for()).collect();
        for (enemy, it) in game.army(game.side.enemy()) {
            let reach = if game.card(enemy).arm == Arm::Artillery { 1 } else { 1 + game.speed(enemy) };
            if it.at.distance(game.units[unit].at) > moves + reach {
                continue;
            }
            let other = Party { unit: enemy, troops: &rounded(game.troops(enemy)), at: None };
            let (attack, reply) = exchange(game, own, other, reckoner)?;
            let (attacked, _) = exchange(game, other, own, reckoner)?;
            let ready = shot(game, own, other, false, reckoner)?;
            let reply_to_it = [shot(game, own, other, true, reckoner)?, ready];
            let engaged = friends.iter().filter(|friend| friend.distance(it.at) == 1).count();
            let share = if it.is_steady() { 1.0 / (1 + engaged) as f64 } else { 0.0 };
            matches.push(Match { enemy, attack: (attack, reply), attacked, reply: reply_to_it, share, reach });
        }
        Ok(matches)
    }

    pub(super) fn gain_by_advancing(&self, to: Square) -> f64 {
        let worth = |at| self.standing(at, false) + NEXT_TURN * self.best_attack(at);
        worth(to) - worth(self.game.units[self.unit].at)
    }

    /// How much better off the unit would be with an order than without.
    pub(super) fn gain(&mut self, task: Task, reckoner: &mut Reckoner<'_>) -> Result<f64> {
        let (it, card) = (&self.game.units[self.unit], self.game.card(self.unit));
        let mut troops = self.troops.clone();
        match task {
            Task::Move(to) if self.game.setup.charts.place_matters => {
                return Ok(self.after_moving(to, reckoner)?.worth(to, Some(task)) - self.idle);
            }
            Task::Move(to) => return Ok(self.worth(to, Some(task)) - self.idle),
            Task::Ready if card.arm == Arm::Artillery => return self.bombardment(reckoner),
            Task::Ready => return Ok(self.worth(it.at, Some(task)) - self.idle),
            Task::Resupply => {
                let firepower = if card.arm == Arm::Artillery { 4.0 } else { f64::from(!it.mounted) };
                return Ok(firepower * it.men as f64 * 0.06 / (1 + it.ammunition * it.ammunition) as f64);
            }
            Task::Reform => return Ok(it.men as f64),
            Task::Dismount | Task::Other => return Ok(0.0),
            Task::Mount => (troops.mounted, troops.formation) = (true, Formation::Line.into()),
            Task::Form(formation) => troops.formation = formation,
        }
        Ok(self.changed(troops, it.at, 0, reckoner)?.worth(it.at, Some(task)) - self.idle)
    }

    fn changed(&self, troops: Troops, at: Square, moves: i64, reckoner: &mut Reckoner<'_>) -> Result<Self> {
        let (goals, ways) = (self.goals.clone(), self.ways.clone());
        let mut changed = Self { troops, matches: Vec::new(), moved: Vec::new(), goals, ways, ..*self };
        changed.matches = changed.matches(at, moves, reckoner)?;
        Ok(changed)
    }

    fn after_moving(&mut self, to: Square, reckoner: &mut Reckoner<'_>) -> Result<&Self> {
        let terrain = self.game.setup.map.number_at(to);
        let known = self.moved.iter().position(|(other, _)| *other == terrain).unwrap_or(self.moved.len());
        if known == self.moved.len() {
            self.moved.push((terrain, self.changed(self.troops.clone(), to, self.game.speed(self.unit), reckoner)?));
        }
        Ok(&self.moved[known].1)
    }

    /// The best that the guns could do from where they stand.
    fn bombardment(&self, reckoner: &mut Reckoner<'_>) -> Result<f64> {
        let (game, mut best) = (self.game, 0.0_f64);
        for (enemy, it) in game.army(game.side.enemy()).filter(|(enemy, _)| game.in_range(self.unit, *enemy)) {
            let (from, other) = (game.units[self.unit].at, game.troops(enemy));
            let guns = Party { unit: self.unit, troops: &self.troops, at: Some(from) };
            let (parties, range) = ([guns, Party { unit: enemy, troops: &other, at: None }], it.at.distance(from));
            let odds = reckoner.supposing(game, self.troops.firing(it.formation, range, false), parties, range)?;
            best = best.max(odds.target.on(game, enemy).cost(it.men, false));
        }
        Ok(best)
    }

    fn worth(&self, at: Square, task: Option<Task>) -> f64 {
        let attacks_now = match task {
            _ if self.troops.arm == Arm::Infantry => true,
            Some(Task::Move(_)) => self.troops.mounted,
            task => task == Some(Task::Ready),
        };
        self.standing(at, task == Some(Task::Ready)) + (NEXT_TURN + f64::from(attacks_now)) * self.best_attack(at)
    }

    fn beside(&self, at: Square) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(move |it| self.game.units[it.enemy].at.distance(at) == 1)
    }

    fn is_trapped(&self, at: Square, by: usize) -> bool {
        self.ground.over(self.game.going(self.unit)).refuge(at, self.game.units[by].at).is_none()
    }

    fn best_attack(&self, at: Square) -> f64 {
        let worth = |it: &Match| {
            let (enemy, (done, suffered)) = (&self.game.units[it.enemy], it.attack);
            let cut_off = self.theirs.with_enemy(at).over(self.game.going(it.enemy)).refuge(enemy.at, at).is_none();
            let bagged = if cut_off && enemy.state == State::Disordered { enemy.men as f64 } else { 0.0 };
            let cost = suffered.cost(self.troops.men, self.is_trapped(at, it.enemy));
            bagged.max(done.cost(enemy.men, cut_off) - cost * it.share.max(0.5))
        };
        self.beside(at).map(worth).fold(0.0, f64::max)
    }

    /// The worth of a square, its own attack apart.
    fn standing(&self, at: Square, ready: bool) -> f64 {
        let (game, men) = (self.game, self.troops.men);
        let (mut danger, mut reply) = (0.0, 0.0_f64);
        for it in &self.matches {
            let enemy = &game.units[it.enemy];
            let (likely, trapped) = match enemy.at.distance(at) {
                1 => (it.share, self.is_trapped(at, it.enemy)),
                range if range <= it.reach => (it.share * SOUGHT_OUT, false),
                _ => continue,
            };
            danger += likely * it.attacked.cost(men, trapped);
            reply = reply.max(likely * it.reply[usize::from(ready)].cost(enemy.men, false));
        }
        let action = game.memory.action();
        let goal = self.goals.contains(&at).then(|| action.objective_at(at)).flatten();
        let prize = goal.map_or(0.0, |goal| OBJECTIVE * game.men(game.side) as f64 * action.weight(goal));
        prize + reply - danger - self.delay * men as f64 * self.turns_from_use(at)
    }

    /// The turns that it would take to reach the enemy or an objective, and form up to fight.
    fn turns_from_use(&self, at: Square) -> f64 {
        let Troops { arm, formation, mounted, .. } = self.troops;
        let fights_at = if arm == Arm::Artillery { 2 } else { 1 };
        let way = |which: usize| self.ways.as_ref().and_then(|ways| ways[which].cards_from(at));
        let nearest = self.ground.enemies.squares().map(|square| square.distance(at)).min();
        // Guns fire across what they cannot cross.
        let nearest = way(0).filter(|_| nearest > Some(fights_at)).or(nearest);
        let to_enemy = nearest.map_or(0, |cards| (cards - fights_at).abs());
        let to_goal = way(1).or_else(|| self.goals.iter().map(|goal| goal.distance(at)).min()).unwrap_or(to_enemy);
        let speed = |formation| self.game.card(self.unit).drill.speed(formation, mounted).unwrap_or(0);
        let pace = speed(formation).max(speed(Formation::Line.into())).max(1);
        let to_form = f64::from(formation != Formation::Line) + f64::from(arm == Arm::Cavalry && !mounted);
        let haste = if arm == Arm::Artillery { 4.0 } else { 1.0 };
        let aim = self.goals.iter().copied().min_by_key(|goal| goal.distance(at));
        let aim =
            aim.or_else(|| self.ground.enemies.squares().min_by_key(|enemy| (enemy.distance(at), aside(at, *enemy))));
        let crooked = self.straightness * aim.map_or(0.0, |aim| f64::from(aside(at, aim)));
        haste * (to_form + ((to_enemy + to_goal) as f64 + crooked) / (2 * pace) as f64)
    }
}

/// The harm that one unit's fire does to another within a card.
fn shot(game: &Regiment, by: Party<'_>, on: Party<'_>, unordered: bool, reckoner: &mut Reckoner<'_>) -> Result<Harm> {
    if game.units[by.unit].ammunition == 0 || by.troops.is_limbered() || !game.reaches(by.troops.arm, 1) {
        return Ok(Harm::default());
    }
    Ok(reckoner
        .supposing(game, by.troops.firing(on.troops.formation, 1, unordered), [by, on], 1)?
        .target
        .on(game, on.unit))
}

/// The harm to the target and to the attacker, from a charge if it is mounted and otherwise from fire.
fn exchange(game: &Regiment, by: Party<'_>, on: Party<'_>, reckoner: &mut Reckoner<'_>) -> Result<(Harm, Harm)> {
    let reply = shot(game, on, by, !game.units[on.unit].is_ready(), reckoner)?;
    if !by.troops.mounted {
        return Ok((shot(game, by, on, false, reckoner)?, reply));
    }
    let odds = reckoner.supposing(game, by.troops.charging(on.troops), [by, on], 1)?;
    Ok((odds.target.on(game, on.unit), odds.own.on(game, by.unit).plus(reply)))
}
