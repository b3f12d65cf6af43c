//! A scenario's commanders and units.

use std::sync::Arc;

use linstock_battle::grid::{Facing, Square};
use linstock_battle::house::Memory;
use linstock_battle::scenario::{flag, name};
use linstock_battle::{Faults, Side};
use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Field, Keeper, Name, Result, names};
use linstock_engine::SeededDice;

use super::{facing, items, number, optional, position_in, sizes};
use crate::factors::{CLOSE_COMBAT, MEN, RANKS, RATIO, SHOOTING, TROOPS};
use crate::fire::MOST_LIGHT_GUNS;
use crate::game::army::{Arm, Commander, CommanderId, Done, Factors, Title, Unit, UnitId};
use crate::game::map::Map;
use crate::game::numbers::Numbers;
use crate::game::position::Position;
use crate::game::sorts::{Sort, or_by_house_rule};
use crate::terms::{Confidence, MOST_DICE, Stance, Troops};

/// The most units, and the most commanders, on one side.
const MOST: usize = 100;
const UNIT_KEYS: &[&str] = &["name", "troops", "confidence", "at", "facing", "stance"];
/// The keys that are inputs of the `factors` procedure.
const INPUTS: [&str; 6] = ["men", "ranks", "ratio", "arquebus", "pistols", "cuirassiers"];

/// The keys that one arm has besides [`UNIT_KEYS`].
fn keys_of(arm: Arm) -> &'static [&'static str] {
    match arm {
        Arm::Foot => &["men", "ranks", "ratio", "arquebus", "light_guns", "shooting", "close_combat"],
        Arm::Horse => &["men", "ranks", "pistols", "cuirassiers", "close_combat"],
        Arm::Dragoons => &["men", "ranks", "arquebus", "mounted", "shooting", "close_combat"],
        Arm::FieldGuns | Arm::LightGuns => &["guns"],
    }
}

pub(super) struct Muster<'a> {
    memory: Memory,
    /// What the scenario sets under `battle`.
    battle: Option<&'a Node>,
    numbers: &'a Numbers,
    /// Nothing if the map has faults of its own.
    map: Option<&'a Map>,
    /// Whether the players deploy every unit, wherever the scenario puts it.
    free: bool,
    /// Whether the scenario says why its sizes are not the text's.
    own_sizes: bool,
    commanders: Vec<Commander>,
    names: Vec<Name>,
    units: Vec<Unit>,
}

impl<'a> Muster<'a> {
    pub(super) fn new(
        memory: Memory,
        battle: Option<&'a Node>,
        numbers: &'a Numbers,
        map: Option<&'a Map>,
        free: bool,
        own_sizes: bool,
    ) -> Self {
        Self {
            memory,
            battle,
            numbers,
            map,
            free,
            own_sizes,
            commanders: Vec::new(),
            names: Vec::new(),
            units: Vec::new(),
        }
    }

    /// Reads one side's army, and gives its number of units.
    pub(super) fn army(&mut self, node: &Node, side: Side, army: &str, edge: Facing, faults: &mut Faults) -> usize {
        let commands = items(node, "commands", faults);
        let lists: Vec<&[Node]> =
            [node].into_iter().chain(commands).take(MOST + 1).map(|it| items(it, "units", faults)).collect();
        let units: usize = lists.iter().map(|units| units.len()).sum();
        if !(1..=MOST).contains(&units) || lists.len() > MOST {
            let fault = node.fault(format!("a side has 1 to {MOST} units, and no more commanders than that"));
            faults.push(fault.hint("list its units under `units`, or under each of its `commands`"));
            return units;
        }
        let chief = optional(node, "commander", faults, |node| self.new_name(node));
        self.command(chief.unwrap_or_else(|| format!("{army} commander").into()), side, edge, lists[0], faults);
        for (command, units) in commands.iter().zip(&lists[1..]) {
            if !faults.is_full() {
                faults.keep(command.only(&["commander", "units"]));
                let name = faults.keep(command.require("commander").and_then(|node| self.new_name(node)));
                self.command(name.unwrap_or_default(), side, edge, units, faults);
            }
        }
        units
    }

    fn new_name(&self, node: &Node) -> Result<Name> {
        name(node, self.names.iter().chain(self.commanders.iter().map(|it| &it.name)).map(Name::as_str))
    }

    /// A side's first commander is its chief.
    fn command(&mut self, name: Name, side: Side, edge: Facing, units: &[Node], faults: &mut Faults) {
        let is_chief = self.commanders.iter().all(|other| other.side != side);
        self.commanders.push(Commander { name, side, is_chief });
        for node in units {
            if !faults.is_full() {
                self.unit(node, side, edge.opposite(), faults);
            }
        }
    }

    fn unit(&mut self, node: &Node, side: Side, forward: Facing, faults: &mut Faults) -> Option<()> {
        let raised_as = faults.keep(node.entries().and_then(|_| self.troops(node)))?;
        let arm = Arm::of(raised_as.like);
        faults.keep(
            node.only(&[UNIT_KEYS, keys_of(arm), &self.memory.unit_keys()].concat()).map_err(|fault| fault.about(arm)),
        );
        if !self.own_sizes {
            sizes::unit(node, arm);
        }
        let name = faults.keep(node.require("name").and_then(|node| self.new_name(node)));
        let level = |node: &Node| Ok(Confidence::ALL[position_in(node, "confidence", Confidence::STANDING)?]);
        let confidence = optional(node, "confidence", faults, level).unwrap_or(Confidence::Steady);
        let name = name.unwrap_or_else(|| "another unit".into());
        let id = self.memory.enlist(&name, side, node, faults);
        let in_reserve = self.memory.action().is_held_back(id);
        let at = optional(node, "at", faults, |node| self.post(node, in_reserve)).flatten().filter(|_| !self.free);
        let facing =
            optional(node, "facing", faults, |node| facing(node, "facing")).filter(|_| in_reserve || !self.free);
        let mut unit = Unit {
            id: id as UnitId,
            side,
            commander: (self.commanders.len() - 1) as CommanderId,
            arm,
            raised_as,
            factors: self.factors(node, raised_as, faults).unwrap_or_default(),
            mustered: Factors::default(),
            light_guns: light_guns(node, arm, faults),
            start: confidence,
            confidence,
            deployed: at.is_some() && !in_reserve,
            in_reserve,
            at: at.unwrap_or_default(),
            facing: facing.unwrap_or(forward),
            stance: Stance::Shooting.into(),
            mounted: match node.get("mounted") {
                Some(_) => faults.keep(flag(node, "mounted")) == Some(true),
                None => raised_as.like.is_mounted(),
            },
            done: Done::default(),
        };
        unit.mustered = unit.factors;
        let usual = if unit.mounted { Stance::CloseCombat } else { Stance::Shooting };
        let suited = |node: &Node| {
            let stance = self.numbers.stances.under(node)?;
            unit.suits(stance.like).map(|()| stance).map_err(|rule| node.fault(rule))
        };
        unit.stance = optional(node, "stance", faults, suited).unwrap_or(usual.into());
        self.units.push(unit);
        self.names.push(name);
        Some(())
    }

    /// A scenario names an arm, or troops that a house rule added.
    fn troops(&self, unit: &Node) -> Result<Sort<Troops>> {
        let Some(node) = unit.get("troops") else { return Ok(Troops::Foot.into()) };
        let (sorts, arms) = (&self.numbers.troops, Arm::ALL.iter().map(|arm| (arm.name(), arm.troops(false).into())));
        let known: Vec<_> = arms.chain(sorts.added().map(|sort| (sorts.name(sort).as_str(), sort))).collect();
        let found = names::position("sort of troops", node.text()?, &known, |(name, _)| name);
        Ok(known[found.map_err(|fault| node.blame(or_by_house_rule(fault)))?].1)
    }

    /// A square to start in. With no map to go by, only its spelling is checked. A reserve may share its own.
    fn post(&self, node: &Node, in_reserve: bool) -> Result<Option<Square>> {
        let blame = |fault| node.blame(fault);
        let Some(map) = self.map else { return Square::parse(node.text()?).map(|_| None).map_err(blame) };
        let square = map.foothold(node.text()?).map_err(blame)?;
        match self.units.iter().position(|unit| !in_reserve && unit.deployed && unit.at == square) {
            Some(other) => Err(node.fault(format!("{square} holds {} already", self.names[other]))),
            None => Ok(Some(square)),
        }
    }

    /// Factors that the scenario states stand in place of those worked out from the men.
    fn factors(&self, node: &Node, raised_as: Sort<Troops>, faults: &mut Faults) -> Option<Factors> {
        let [on_foot, in_saddle] = [false, true].map(|mounted| match Arm::of(raised_as.like).troops(mounted) {
            troops if raised_as == troops => raised_as,
            troops => troops.into(),
        });
        let [shooting, close_combat] = [SHOOTING, CLOSE_COMBAT]
            .map(|factor| number(node, factor.name(), 0..=MOST_DICE, faults).map(|dice| dice as u8));
        if node.get(MEN.name()).is_none() && !raised_as.like.is_guns() {
            if node.get(CLOSE_COMBAT.name()).is_none() {
                faults.push(node.fault("`men` is missing").hint("give the men, or `close_combat` and `shooting`"));
            }
            return Some(Factors {
                shooting: shooting.unwrap_or(0),
                close_combat: close_combat?,
                mounted: close_combat?,
            });
        }
        let (on_foot, in_saddle) = (self.work_out(node, on_foot, faults)?, self.work_out(node, in_saddle, faults)?);
        Some(Factors {
            shooting: shooting.unwrap_or(on_foot[0]),
            close_combat: close_combat.unwrap_or(on_foot[1]),
            mounted: close_combat.unwrap_or(in_saddle[1]),
        })
    }

    /// The shooting and close combat factors. Unless told otherwise, horse ride three deep.
    fn work_out(&self, node: &Node, troops: Sort<Troops>, faults: &mut Faults) -> Option<[u8; 2]> {
        let depth = (troops == Troops::Horse).then_some((RANKS.name(), 3.into()));
        let inputs = [(TROOPS.name(), self.numbers.troops.value(troops))].into_iter().chain(depth);
        let mut situation = faults.keep(crate::game::situation(self.memory.book(), "factors", inputs))?;
        for input in INPUTS {
            optional(node, input, faults, |node| situation.enter(input, node.figures()?).map_err(|it| node.blame(it)));
        }
        for input in situation.procedure().fields.clone() {
            let Some(kept) = &input.kept else { continue };
            let keeper = if kept.keeper == Keeper::Battle { self.battle } else { Some(node) };
            // The memory reports a value that will not do.
            if let Some(value) = keeper.and_then(|keeper| keeper.get(&kept.name)?.value(&input.kind).ok()) {
                faults.keep(situation.set(&input.name, value));
            }
        }
        let blame = |key: &str, fault| node.get(key).unwrap_or(node).blame(fault);
        let roll =
            faults.keep(situation.resolve(&mut SeededDice::new(0)).map_err(|fault| blame(RATIO.name(), fault)))?;
        let dice = |factor: Field<i64>| match roll.get(factor)? {
            dice @ ..=MOST_DICE => Ok(dice as u8),
            dice => Err(Diagnostic::new(format!("these men give a factor of {dice}, and the most is {MOST_DICE}"))),
        };
        faults
            .keep(dice(SHOOTING).and_then(|it| Ok([it, dice(CLOSE_COMBAT)?])).map_err(|fault| blame(MEN.name(), fault)))
    }

    pub(super) fn finish(self) -> (Vec<Commander>, Vec<Title>, Vec<Unit>, Memory) {
        let mut titles = Vec::new();
        self.entitle(&mut titles);
        (self.commanders, titles, self.units, self.memory)
    }

    /// Gives a tag to each unit that has none yet.
    fn entitle(&self, titles: &mut Vec<Title>) {
        for name in &self.names[titles.len()..] {
            let commanders = self.commanders.iter().map(|it| &it.name);
            let taken =
                commanders.chain(titles.iter().map(|it| &it.tag)).chain(self.names.iter().filter(|it| *it != name));
            let is_free = |tag: &Name| tag != "all" && !taken.clone().any(|other| names::same(other, tag));
            let tag = tags(name).find(is_free).unwrap_or_default();
            titles.push(Title { name: name.clone(), tag });
        }
    }
}

/// Adds a unit in mid-battle, under its side's commander in chief.
pub(crate) fn recruit(game: &mut Position, side: Side, node: &Node) -> Result<()> {
    let (setting, faults) = (Arc::clone(&game.setting), &mut Faults::new());
    if setting.army(side).units.len() >= MOST {
        return Err(Diagnostic::new(format!("a side has at most {MOST} units")));
    }
    let mut muster = Muster {
        commanders: setting.commanders.clone(),
        names: setting.titles.iter().map(|title| title.name.clone()).collect(),
        units: game.units.clone(),
        ..Muster::new(game.memory.clone(), None, &setting.numbers, Some(&setting.map), false, true)
    };
    muster.unit(node, side, setting.army(side).edge.opposite(), faults);
    faults.finish()?;
    let chief = setting.commanders.iter().position(|it| it.side == side).unwrap_or(0) as CommanderId;
    game.units.extend(muster.units.pop().map(|unit| Unit { commander: chief, ..unit }));
    let grown = Arc::make_mut(&mut game.setting);
    muster.entitle(&mut grown.titles);
    grown.armies[side.index()].units.extend(game.units.last().map(|unit| unit.id));
    game.memory = muster.memory;
    Ok(())
}

/// The guns that roll as light guns. A field battery rolls the same dice whatever its size.
fn light_guns(node: &Node, arm: Arm, faults: &mut Faults) -> u8 {
    let mut count = |key, least| number(node, key, least..=MOST_LIGHT_GUNS, faults).map(|guns| guns as u8);
    match arm {
        Arm::Foot => count("light_guns", 0).unwrap_or(0),
        Arm::LightGuns => count("guns", 1).unwrap_or(1),
        Arm::FieldGuns => count("guns", 1).map_or(0, |_| 0),
        Arm::Horse | Arm::Dragoons => 0,
    }
}

fn unaccented(letter: char) -> char {
    let mut pairs = "àáâäåçčèéêëìíîïñòóôöøřšùúûüýž".chars().zip("aaaaacceeeeiiiinooooorsuuuuyz".chars());
    pairs.find(|(accented, _)| *accented == letter).map_or(letter, |(_, plain)| plain)
}

/// Three letters that might stand for a name, the most telling first.
fn tags(name: &str) -> impl Iterator<Item = Name> {
    let plain = |word: &str| word.to_lowercase().chars().map(unaccented).filter(char::is_ascii_alphabetic).collect();
    let letters: Vec<char> = plain(name);
    let initials = name.split(' ').skip(1).filter_map(move |word| plain(word).first().copied());
    let thirds: Vec<char> =
        letters.get(2).copied().into_iter().chain(initials).chain(letters.iter().skip(3).copied()).collect();
    let [first, second] = [0, 1].map(|at| letters.get(at).copied().unwrap_or('x'));
    let any = ('a'..='z').flat_map(move |second| ('a'..='z').map(move |third| [first, second, third]));
    thirds.into_iter().map(move |third| [first, second, third]).chain(any).map(Name::from_iter)
}
