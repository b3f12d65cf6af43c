//! The `marshal` bot's staff: the orders that a unit might be given, and the blows that each could strike.

use linstock_battle::grid::Square;
use linstock_battle::search::{Blow, Hit, Ledger, Round, Staff, Stamina, Weights};
use linstock_battle::{Adviser, Game, Side};
use linstock_core::Result;

use super::odds::{Notes, Party, Reckoner, Toll};
use super::{STRAIGHTNESS, aside};
use crate::combat::Formation;
use crate::game::area::Area;
use crate::game::attack::Troops;
use crate::game::ground::Ground;
use crate::game::order::{Order, Task};
use crate::game::terrain::Way;
use crate::game::unit::{Arm, Fight, State, Unit};
use crate::game::{Phase, Regiment, turn};

/// From self-play, and then contests with the general. The book's chapter on bots tells how.
pub(crate) const WEIGHTS: &[(&str, f64)] = &[
    // What these cost, as shares of a unit's men: a spell of disorder, and having no ammunition.
    ("disorder", 0.05),
    ("ammunition", 0.06),
    // What a trooper and a gunner are worth, beside a man on foot.
    ("horse", 1.1),
    ("guns", 1.3),
    // What counts of the chance to cut off a retreat in a later turn, when the unit may have moved.
    ("trap", 0.65),
    // The same where it takes a second unit to do so.
    ("pincer", 0.45),
    // The turns that it costs to be out of line, and what each turn from an objective counts beside one from the enemy.
    ("forming", 4.2),
    ("goal", 0.26),
    // A unit with this chance of giving way is supposed to do so.
    ("likely", 0.6),
    // The ledger's own.
    ("next turn", 1.0),
    ("turn after", 0.11),
    ("next turn moving", 0.95),
    ("turn after moving", 0.07),
    ("prudence", 0.85),
    ("local odds", 0.12),
    ("support", 2.0),
    ("range", 4.0),
    ("margin", 1.3),
    ("objectives", 0.06),
    ("nightfall", 1.0),
    ("race", 0.4),
    ("urge", 0.018),
    ("urge when ahead", 1.0),
    ("haste", 4.0),
    ("daring", 0.45),
];

/// No unit counts as further than so many cards from anything.
const FURTHEST: f64 = 60.0;

/// What does not change of a unit in one search.
struct File {
    /// Each man's share of the army's break point.
    per_man: f64,
    /// Its ways to the enemy and to each objective, where the going is not all easy.
    ways: Option<Vec<Way>>,
}

struct Marshal<'a> {
    start: &'a Regiment,
    notes: &'a mut Notes,
    files: Vec<File>,
    /// The orders that each side's staff can issue.
    orders: [usize; 2],
    disorder: f64,
    ammunition: f64,
    trap: f64,
    pincer: f64,
    forming: f64,
    goal: f64,
    likely: f64,
    blows: Vec<Blow>,
}

pub(crate) fn staff<'a>(
    game: &'a Regiment,
    notes: &'a mut Notes,
    weights: Weights<'_>,
    adviser: &mut Adviser,
) -> Result<Box<dyn Staff<Regiment> + 'a>> {
    let [disorder, ammunition, horse, guns, trap, pincer, forming, goal, likely] =
        weights.get(["disorder", "ammunition", "horse", "guns", "trap", "pincer", "forming", "goal", "likely"])?;
    let enemies = Side::BOTH.map(|side| Ground::of(game, side).enemies);
    let file = |unit: usize| {
        let (card, going) = (game.card(unit), game.going(unit));
        let arm = match card.arm {
            Arm::Infantry => 1.0,
            Arm::Cavalry => horse,
            Arm::Artillery => guns,
        };
        let objectives = game.memory.action().objectives().iter().map(|it| it.at.into_iter().collect());
        let goals = [enemies[card.side.index()]].into_iter().chain(objectives);
        let ways = (!going.is_easy()).then(|| goals.map(|to| Way::new(to, going, game.setup.board.area())).collect());
        File {
            per_man: arm * 100.0 / (game.setup.armies[card.side.index()].men * game.break_point(card.side)) as f64,
            ways,
        }
    };
    let mut orders = [0; 2];
    for side in Side::BOTH {
        let mean = adviser.expected(&turn::conference(game, side)?, crate::staff::ORDERS.name())?;
        orders[side.index()] = (mean + 0.5) as usize;
    }
    let files = (0..game.units.len()).map(file).collect();
    Ok(Box::new(Marshal {
        start: game,
        notes,
        files,
        orders,
        disorder,
        ammunition,
        trap,
        pincer,
        forming,
        goal,
        likely,
        blows: Vec::new(),
    }))
}

/// The position once the orders that have been issued are carried out.
fn as_ordered(game: &Regiment) -> Regiment {
    let mut game = game.clone();
    for (it, card) in game.units.iter_mut().zip(&game.setup.cards).filter(|(_, card)| card.side == game.side) {
        match it.order {
            Some(Task::Move(to)) => (it.at, it.destination, it.moved_in) = (to, None, Some(game.turn)),
            Some(Task::Form(formation)) => it.formation = formation,
            Some(task @ (Task::Mount | Task::Dismount)) => {
                it.mounted = task == Task::Mount;
                if card.drill.speed(it.formation, it.mounted).is_err() {
                    it.formation = Formation::Line.into();
                }
            }
            Some(Task::Reform) => it.state = State::Steady,
            Some(Task::Resupply) => it.ammunition = card.drill.ammunition,
            _ => {}
        }
    }
    game
}

/// The squares of a block, between two corners.
fn within([low, high]: [Square; 2]) -> impl Iterator<Item = Square> {
    (low.row..=high.row).flat_map(move |row| (low.column..=high.column).map(move |column| Square { column, row }))
}

/// A position that is being scored.
struct Field<'a> {
    game: &'a Regiment,
    grounds: [Ground; 2],
    troops: &'a [Troops],
}

impl<'a> Field<'a> {
    fn new(game: &'a Regiment, troops: &'a [Troops]) -> Self {
        Self { game, grounds: Side::BOTH.map(|side| Ground::of(game, side)), troops }
    }

    /// See [`Ground::stopgaps`].
    fn stopgaps(&self, unit: usize, at: Square, by: Square) -> Option<[Square; 2]> {
        self.grounds[self.game.card(unit).side.index()].over(self.game.going(unit)).stopgaps(at, by)
    }

    /// Where a unit could move to in its next turn, if it is near enough to the enemy for that to matter.
    fn reach(&self, unit: usize) -> Area {
        let (game, it, card) = (self.game, &self.game.units[unit], self.game.card(unit));
        let speed =
            if it.is_steady() && !(card.drill.rests && it.moved_in == Some(game.turn)) { game.speed(unit) } else { 0 };
        let is_near = speed > 0 && game.army(card.side.enemy()).any(|(_, enemy)| enemy.at.distance(it.at) <= speed + 2);
        if is_near { game.reach(unit, &self.grounds[card.side.index()]) } else { Area::default() }
    }
}

impl Marshal<'_> {
    /// What it costs a unit to be driven back, with this chance of having nowhere to go.
    fn cost_of_retreat(&self, game: &Regiment, unit: usize, trapped: f64) -> f64 {
        let it = &game.units[unit];
        let share = trapped * (1.0 - self.disorder) + if it.is_steady() { self.disorder } else { 0.0 };
        share * self.files[unit].per_man * (it.men - self.waiting(game.phase, it)).max(0) as f64
    }

    fn enter(&self, field: &Field<'_>, unit: usize, ledger: &mut Ledger) {
        let (game, per_man) = (field.game, self.files[unit].per_man);
        let (card, it) = (game.card(unit), &game.units[unit]);
        let left = if it.is_lost() { 0 } else { (it.men - self.waiting(game.phase, it)).max(0) } as f64;
        let want = if it.mounted { 0.0 } else { self.ammunition / (1 + it.ammunition * it.ammunition) as f64 };
        let upset = match it.state {
            State::Steady => 0.0,
            State::Disordered => self.disorder,
            _ => 3.0 * self.disorder,
        };
        let mut cost = per_man * (card.men as f64 - left + left * (want + upset));
        if game.phase == Phase::Combat && it.is_on_board() && game.is_giving_way(unit) {
            let is_trapped = it.fight.hurt_from.is_some_and(|by| field.stopgaps(unit, it.at, by).is_none());
            cost += self.cost_of_retreat(game, unit, f64::from(is_trapped));
        }
        ledger.enter(card.side, cost, Stamina::in_men(per_man));
        if it.is_on_board() {
            ledger.place(unit, it.at, left * if it.is_steady() { 1.0 } else { 0.5 }, per_man * left);
        }
        if card.side == self.start.side && it.is_on_board() {
            ledger.delay(unit, per_man * left, self.turns_from_use(field, unit));
        }
    }

    /// The losses that have yet to come off.
    fn waiting(&self, phase: Phase, it: &Unit) -> i64 {
        if phase == Phase::Combat { it.fight.losses } else { 0 }
    }

    /// The cards from a unit to the nearest of some squares, which are the goal of one of its [`File::ways`].
    fn cards(&self, game: &Regiment, unit: usize, way: usize, to: impl Iterator<Item = Square>) -> f64 {
        let at = game.units[unit].at;
        let straight =
            to.map(|to| at.distance(to) as f64 + STRAIGHTNESS * f64::from(aside(at, to))).fold(FURTHEST, f64::min);
        let winding = self.files[unit].ways.as_ref().and_then(|ways| ways[way].cards_from(at));
        winding.map_or(straight, |cards| straight.max(cards as f64 + STRAIGHTNESS * straight))
    }

    fn pace(game: &Regiment, unit: usize) -> f64 {
        let (drill, it) = (&game.card(unit).drill, &game.units[unit]);
        let speed = game.speed(unit).max(drill.speed(Formation::Line.into(), it.mounted).unwrap_or(0)).max(1);
        speed as f64 / if drill.rests { 2.0 } else { 1.0 }
    }

    /// The turns that it would take to reach the enemy or an objective that is wanted, and form up to fight.
    fn turns_from_use(&self, field: &Field<'_>, unit: usize) -> f64 {
        let (game, side) = (field.game, self.start.side);
        let Troops { arm, formation, mounted, .. } = field.troops[unit];
        let fights_at = if arm == Arm::Artillery { 2.0 } else { 1.0 };
        let enemies = game.army(side.enemy()).map(|(_, enemy)| enemy.at);
        let to_enemy = (self.cards(game, unit, 0, enemies) - fights_at).max(0.0);
        let wanted = game.memory.action().objectives().iter().enumerate().filter(|(_, it)| it.holder != Some(side));
        let to_goals = wanted.map(|(number, it)| self.cards(game, unit, 1 + number, it.at.into_iter()));
        let to_goal = to_goals.reduce(f64::min).filter(|_| arm != Arm::Artillery).unwrap_or(to_enemy);
        let to_form = f64::from(formation != Formation::Line) + f64::from(arm == Arm::Cavalry && !mounted);
        self.forming * to_form + (to_enemy + self.goal * to_goal) / (1.0 + self.goal) / Self::pace(game, unit)
    }

    fn objectives(&self, game: &Regiment, ledger: &mut Ledger) {
        for (number, objective) in game.memory.action().objectives().iter().enumerate() {
            let Some(at) = objective.at else { continue };
            let turns = |side| {
                let each = game
                    .army(side)
                    .map(|(unit, _)| self.cards(game, unit, 1 + number, [at].into_iter()) / Self::pace(game, unit));
                each.fold(FURTHEST, f64::min)
            };
            let taker = game.unit_at(at).filter(|unit| game.units[*unit].is_steady()).map(|unit| game.card(unit).side);
            ledger.contest(number, taker.or(objective.holder), Side::BOTH.map(turns));
        }
    }

    /// Enters the blows in the ledger, and leaves the units as they would most likely be afterwards.
    fn strike(&self, round: Round, orders: usize, game: &mut Regiment, ledger: &mut Ledger) {
        let struck: Vec<_> =
            ledger.fight(round, &self.blows, orders).iter().map(|at| self.blows[*at].parties()).collect();
        if round == Round::After {
            return;
        }
        for (unit, target, from) in struck {
            game.units[unit].at = from;
            game.units[target].fight.hurt_from.get_or_insert(from);
        }
        for unit in 0..game.units.len() {
            let (it, chance) = (game.units[unit], ledger.chance_of_breaking(unit));
            let gives_way = chance > self.likely || (game.phase == Phase::Combat && game.is_giving_way(unit));
            if let Some(threat) =
                it.fight.hurt_from.filter(|_| gives_way && it.is_on_board() && game.phase != Phase::Advance)
            {
                let refuge = Ground::of(game, game.card(unit).side).over(game.going(unit)).refuge(it.at, threat);
                let it = &mut game.units[unit];
                (it.at, it.state) = refuge.map_or((it.at, State::Removed), |at| (at, State::Disordered));
            }
            let it = &mut game.units[unit];
            (it.men, it.fight) = ((it.men - self.waiting(game.phase, it)).max(1), Fight::default());
        }
        game.phase = Phase::Orders;
    }

    fn all_attacks(&mut self, field: &Field<'_>, side: Side, round: Round, adviser: &mut Adviser) -> Result<()> {
        let reach = |unit| if round == Round::Now { Area::default() } else { field.reach(unit) };
        let army: Vec<(usize, Area)> = field.game.army(side).map(|(unit, _)| (unit, reach(unit))).collect();
        let (mut once, mut twice) = (Area::default(), Area::default());
        for (_, reach) in &army {
            (once, twice) = (once | *reach, twice | (once & *reach));
        }
        for &(unit, reach) in &army {
            self.attacks(field, unit, round, [reach, twice | (once - reach)], adviser)?;
        }
        Ok(())
    }

    /// Adds the attacks that a unit could make: `Now` from where it is, and later after any one order.
    /// It could move within its `reach`, and other units could move to the squares of `friends`.
    fn attacks(
        &mut self,
        field: &Field<'_>,
        unit: usize,
        round: Round,
        [reach, friends]: [Area; 2],
        adviser: &mut Adviser,
    ) -> Result<()> {
        let (game, is_now) = (field.game, round == Round::Now);
        let (card, it, own) = (game.card(unit), &game.units[unit], &field.troops[unit]);
        let is_ordered = !is_now || it.is_ready() || (it.mounted && matches!(it.order, Some(Task::Move(_))));
        let is_spent = is_now && (it.fight.attacked.is_some() || it.fight.spent);
        let is_able = it.mounted || game.can_shoot(unit).is_ok();
        if !it.is_steady() || is_spent || !is_able || !(is_ordered || card.arm == Arm::Infantry) {
            return Ok(());
        }
        let speed = if reach.is_empty() || !(it.mounted || card.arm == Arm::Infantry) { 0 } else { game.speed(unit) };
        let sureness = if is_now { 1.0 } else { self.trap };
        for (target, enemy) in game.army(card.side.enemy()) {
            let (is_in_range, range) = (game.in_range(unit, target), it.at.distance(enemy.at));
            let squares: Vec<Square> = match speed > 0 && range <= speed + 1 {
                true => within([enemy.at.shifted((-1, -1)), enemy.at.shifted((1, 1))])
                    .filter(|at| reach.holds(*at))
                    .collect(),
                false => Vec::new(),
            };
            if !is_in_range && squares.is_empty() {
                continue;
            }
            let (other, range) = (&field.troops[target], if is_in_range { range } else { 1 });
            let parties = [Party { unit, troops: own, at: None }, Party { unit: target, troops: other, at: None }];
            let reckoner = &mut Reckoner { notes: self.notes, adviser };
            let strike = if it.mounted { own.charging(other) } else { own.firing(other.formation, range, false) };
            let odds = reckoner.supposing(game, strike, parties, range)?;
            let replies =
                game.can_shoot(target).is_ok() && game.reaches(other.arm, range) && !(is_now && enemy.fight.replied);
            let reply = other.firing(own.formation, range, !enemy.is_ready() || round == Round::After);
            let reply =
                replies.then(|| reckoner.supposing(game, reply, [parties[1], parties[0]], range)).transpose()?;

            let hit = |toll: &Toll, unit: usize| toll.hit(game, unit, self.waiting(game.phase, &game.units[unit]));
            let (done, recoil) = (hit(&odds.target, target), it.mounted.then(|| hit(&odds.own, unit)));
            let reply = reply.map(|reply| hit(&reply.target, unit));
            for from in is_in_range.then_some(it.at).into_iter().chain(squares) {
                let is_closed = |block| within(block).any(|at| at != from && friends.holds(at));
                let trapped = field
                    .stopgaps(target, enemy.at, from)
                    .map_or(sureness, |it| self.pincer * f64::from(is_closed(it)));
                let done = done.if_it_breaks(self.cost_of_retreat(game, target, trapped));
                let beaten = self.cost_of_retreat(
                    game,
                    unit,
                    sureness * f64::from(field.stopgaps(unit, from, enemy.at).is_none()),
                );
                let [recoil, reply] = [recoil, reply].map(|hit: Option<Hit>| hit.map(|hit| hit.if_it_breaks(beaten)));
                let needs_an_order = !is_now && (from != it.at || card.arm != Arm::Infantry);
                self.blows
                    .push(Blow::new(unit, target, from, done).costing(recoil, reply).under_orders(needs_an_order));
            }
        }
        Ok(())
    }
}

impl Staff<Regiment> for Marshal<'_> {
    fn worth_trying(&mut self, game: &Regiment, unit: usize, _: &mut Adviser) -> Result<Vec<Order>> {
        let mut orders = Vec::new();
        game.orders_of(unit, &Ground::of(game, game.side), &mut orders);
        Ok(orders)
    }

    fn otherwise(&mut self, _: &Regiment, _: &mut Adviser) -> Result<Order> {
        Ok(Order::Done)
    }

    fn score(&mut self, game: &Regiment, ledger: &mut Ledger, adviser: &mut Adviser) -> Result<()> {
        let ordered = (game.phase == Phase::Orders).then(|| as_ordered(game));
        let game = ordered.as_ref().unwrap_or(game);
        let troops: Vec<Troops> = (0..game.units.len()).map(|unit| game.troops(unit)).collect();
        let field = &Field::new(game, &troops);
        (0..game.units.len()).for_each(|unit| self.enter(field, unit, ledger));
        self.objectives(game, ledger);

        let (side, enemy, mut later) = (game.side, game.side.enemy(), game.clone());
        let fights = game.phase == Phase::Orders || (game.phase == Phase::Combat && !ledger.has_passed());
        for (round, side) in [(Round::Now, side), (Round::Next, enemy), (Round::After, side)] {
            let is_dark = round != Round::Now && game.turn >= game.last_turn() && side == game.setup.first;
            if game.verdict.is_some() || is_dark {
                break;
            }
            self.blows.clear();
            if round != Round::Now || fights {
                self.all_attacks(&Field::new(&later, &troops), side, round, adviser)?;
            }
            self.strike(round, self.orders[side.index()], &mut later, ledger);
        }
        Ok(())
    }

    fn favoured_by_night(&self) -> Option<Side> {
        self.start.leader()
    }
}
