//! What a house rule can read of a unit and of the battle, and what it can change.

use linstock_battle::grid::Square;
use linstock_battle::house::{Holder, Own, read_only};
use linstock_battle::{Side, Umpire};
use linstock_core::{Choices, Diagnostic, Fault, FieldSpec, Kind, Name, Result, Value, choices, names};
use serde_json::Value as Json;

use super::event::{Change, Event, count};
use super::survey::Finding;
use super::unit::{Arm, State};
use super::{Phase, Regiment, turn};
use crate::combat::MOST_TROOPS;
use crate::movement::MOST_POINTS;

pub(super) const MOST_VOLLEYS: i64 = 100;
pub(super) const MOST_ORDERS: i64 = 1000;

const ORDERS_LEFT: &str = "orders_left";
const OBJECTIVES: &str = "objectives";

choices! {
    /// A unit's own fields, which are also the keys of its JSON.
    pub(super) enum Key {
        Number = "number",
        Arm = "arm",
        Quality = "quality",
        Men = "men",
        Guns = "guns",
        Rifles = "rifles",
        Mounted = "mounted",
        Dismounted = "dismounted",
        Formation = "formation",
        At = "at",
        Column = "column",
        Row = "row",
        State = "state",
        Ammunition = "ammunition",
        Order = "order",
        Terrain = "terrain",
        Points = "points",
        Moved = "moved",
        Marched = "marched",
        NearestEnemy = "nearest_enemy",
        NearestFriend = "nearest_friend",
        Losses = "losses",
        Beaten = "beaten",
    }
}

impl Key {
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name() == name)
    }
}

pub(super) fn own() -> Own {
    let phases = [Phase::Orders, Phase::Combat, Phase::Advance].map(Phase::name);
    Own::new(Key::NAMES.iter().copied(), &phases).battle_fields(&[ORDERS_LEFT, OBJECTIVES])
}

impl Regiment {
    pub(super) fn read_field(&self, holder: Holder, name: &str) -> Option<Value> {
        match (holder, name) {
            (Holder::Unit(unit), _) => Some(self.unit_field(unit, Key::named(name)?)),
            (Holder::Battle, ORDERS_LEFT) => Some(i64::from(self.orders_left).into()),
            (Holder::Battle, OBJECTIVES) => {
                let each = self.memory.action().objectives().iter().map(|it| {
                    let (at, held_by) = (it.at.unwrap_or_default().to_string(), it.holder.map(|it| self.side_name(it)));
                    let keys = [("name", it.name.as_str()), ("at", &at), ("held_by", held_by.unwrap_or("nobody"))];
                    let keys = keys.into_iter().map(|(key, text)| (key.into(), text.into()));
                    Value::map(keys.chain([("points".into(), it.points.into())]))
                });
                Some(Value::List(each.collect()))
            }
            (Holder::Battle, _) => None,
        }
    }

    /// The fields that [`set`] takes.
    pub(super) fn fields_to_set(&self, holder: Holder) -> Vec<FieldSpec> {
        if holder == Holder::Battle {
            return vec![FieldSpec::new(ORDERS_LEFT, Kind::Whole(0, MOST_ORDERS), "")];
        }
        let formations = self.setup.formations.iter().map(|(_, formation)| formation.name());
        let kinds = [
            (Key::Men, Kind::Whole(0, MOST_TROOPS)),
            (Key::Ammunition, Kind::Whole(0, MOST_VOLLEYS)),
            (Key::Formation, Kind::Choice(Choices::new(Key::Formation.name(), formations))),
            (Key::State, Kind::Choice(Choices::new(Key::State.name(), State::NAMES))),
            (Key::At, Kind::Text),
            (Key::Points, Kind::Whole(0, MOST_POINTS)),
            (Key::Losses, Kind::Whole(0, MOST_TROOPS)),
            (Key::Beaten, Kind::Flag),
        ];
        kinds.map(|(key, kind)| FieldSpec::new(key.name(), kind, "")).into()
    }

    fn unit_field(&self, unit: usize, key: Key) -> Value {
        let (card, it) = (self.card(unit), &self.units[unit]);
        match key {
            Key::Number => (unit as i64 + 1).into(),
            Key::Arm => (&card.troop_type).into(),
            Key::Quality => (&card.quality).into(),
            Key::Men => it.men.into(),
            Key::Guns => self.guns(unit).into(),
            Key::Rifles => card.rifles.into(),
            Key::Mounted => it.mounted.into(),
            Key::Dismounted => (card.arm == Arm::Cavalry && !it.mounted).into(),
            Key::Formation => self.formation_name(unit).into(),
            Key::At | Key::Column | Key::Row | Key::Terrain | Key::NearestEnemy | Key::NearestFriend
                if !it.is_on_board() =>
            {
                Value::Nothing
            }
            Key::At => it.at.to_string().as_str().into(),
            Key::Column => (i64::from(it.at.column) + 1).into(),
            Key::Row => (i64::from(it.at.row) + 1).into(),
            Key::Terrain => self.setup.map.at(it.at).into(),
            Key::State => it.state.into(),
            Key::Ammunition => it.ammunition.into(),
            Key::Order => it.order.map(|task| Name::from(self.setup.named(task).to_string())).into(),
            Key::Points => self.speed(unit).into(),
            Key::Moved => (it.marched > 0).into(),
            Key::Marched => it.marched.into(),
            Key::NearestEnemy => self.nearest(unit, card.side.enemy()).map(|at| at.distance(it.at)).into(),
            Key::NearestFriend => self.nearest(unit, card.side).map(|at| at.distance(it.at)).into(),
            Key::Losses => it.fight.losses.into(),
            Key::Beaten => it.fight.beaten.into(),
        }
    }

    /// Where the nearest other unit of a side stands.
    fn nearest(&self, unit: usize, side: Side) -> Option<Square> {
        let others = self.army(side).filter(|(other, _)| *other != unit).map(|(_, it)| it.at);
        others.min_by_key(|at| at.distance(self.units[unit].at))
    }

    pub(super) fn may_change(&self, unit: usize) -> Result<()> {
        let it = &self.units[unit];
        let hint =
            if it.is_lost() { "undo takes back the order that cost it" } else { "`umpire bring on` brings it now" };
        let absent = || Diagnostic::refused(format!("{}: it {}", self.name(unit), it.absence())).hint(hint);
        if it.is_on_board() { Ok(()) } else { Err(absent()) }
    }

    pub(super) fn json(&self, unit: usize) -> Json {
        let own = Key::ALL.iter().map(|key| {
            let json: Json = match self.unit_field(unit, *key) {
                Value::Flag(flag) => flag.into(),
                Value::Whole(number) => number.into(),
                text => text.as_text().into(),
            };
            (key.name(), json)
        });
        let names = [("name", self.name(unit).into()), ("side", self.side_name(self.card(unit).side).into())];
        names.into_iter().chain(own).collect()
    }
}

pub(super) fn set(umpire: &mut Umpire<'_, Regiment>, holder: Holder, to: &[(Name, Value)]) -> Result<()> {
    let Holder::Unit(unit) = holder else {
        return to.iter().try_for_each(|(name, value)| {
            (name == ORDERS_LEFT).then_some(()).ok_or_else(|| read_only(name))?;
            umpire.emit(Event::OrdersLeft(count(value.to::<i64>()?.min(MOST_ORDERS))));
            Ok(())
        });
    };
    umpire.game().may_change(unit)?;
    let mut outcome = Ok(());
    for (name, value) in to {
        // What goes before may have put it out of the battle.
        if umpire.game().units[unit].is_on_board() {
            let key = Key::named(name).ok_or_else(|| read_only(name))?;
            // One change that the rules forbid does not hold up the others.
            match change(umpire, unit, key, value) {
                Err(rule) if rule.fault() == Fault::Refused => outcome = Err(rule),
                changed => changed?,
            }
        }
    }
    outcome
}

/// Changes a field of a unit that is on the board.
pub(super) fn change(umpire: &mut Umpire<'_, Regiment>, unit: usize, key: Key, value: &Value) -> Result<()> {
    let (game, it) = (umpire.game(), umpire.game().units[unit]);
    let about = |fault: Diagnostic| fault.about(key.name());
    let up_to = |most: i64| value.to::<i64>().map(|number| number.clamp(0, most)).map_err(about);
    let refused = |rule: &str| Diagnostic::refused(format!("{}: {rule}", game.name(unit)));
    // A house rule's blow has no firer to retreat from, so the nearest enemy stands in.
    let from = game.nearest(unit, game.card(unit).side.enemy()).unwrap_or(it.at);
    let is_resolved = game.phase > Phase::Combat;
    let change = match key {
        Key::Men => Change::Men(count(up_to(MOST_TROOPS)?)),
        Key::Losses => match up_to(MOST_TROOPS)? - it.fight.losses {
            more if is_resolved => Change::Men(count((it.men - more).min(MOST_TROOPS))),
            more @ 1.. => Change::Hit { men: count(more), from, beaten: false },
            fewer => Change::Spared(count(-fewer)),
        },
        Key::Beaten => match value.to().map_err(about)? {
            true if is_resolved => return self::change(umpire, unit, Key::State, &State::Disordered.into()),
            true => Change::Hit { men: 0, from, beaten: true },
            false => Change::Unbeaten,
        },
        Key::Ammunition => Change::Ammunition(count(up_to(MOST_VOLLEYS)?)),
        Key::Points => {
            umpire.emit(Event::Allowed { unit, finding: Finding::new(Ok(up_to(MOST_POINTS)?), true) });
            return Ok(());
        }
        Key::State => match value.to().map_err(about)? {
            State::Disordered => {
                turn::disorder(umpire, unit);
                return Ok(());
            }
            state => Change::Became(state),
        },
        Key::Formation => {
            let (typed, formations) = (value.to::<Name>().map_err(about)?, &game.setup.formations);
            let (shape, formation) = &formations[names::position("formation", &typed, formations, |it| it.1.name())?];
            game.card(unit).drill.speed(*shape, it.mounted).map_err(refused)?;
            Change::Formed(formation.name().clone())
        }
        Key::At => {
            let to = game.setup.board.square(&value.to::<Name>().map_err(about)?)?;
            if let Some(other) = game.unit_at(to).filter(|other| *other != unit) {
                return Err(refused(&format!("{to} is taken by {}", game.name(other))));
            }
            Change::Placed(to)
        }
        _ => return Err(read_only(key.name())),
    };
    umpire.emit(Event::Unit(unit, change));
    if umpire.game().units[unit].men == 0 {
        umpire.emit(Event::Unit(unit, Change::Became(State::Destroyed)));
    }
    Ok(())
}
