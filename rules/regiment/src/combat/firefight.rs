//! Two regiments of foot trade fire and reply, turn about, until one gives way.

use linstock_core::{Choice, Field, FieldSpec, FromValue, Party, Play, Procedure, Result, Step, Value, choices};

use super::discipline::DISORDERED;
use super::volley::{RIFLES, UNORDERED, VOLLEYS};
use super::{CASUALTIES, FORMATION, Formation, QUALITY, Quality, TARGET_FORMATION, TROOPS};

choices! {
    /// How a firefight ends.
    enum Winner { A = "a", B = "b", BothDisordered = "both-disordered", OutOfAmmunition = "out-of-ammunition" }
}

/// One side's fields.
struct Side {
    name: &'static str,
    troops: Field<i64>,
    quality: Field<Choice<Quality>>,
    formation: Field<Choice<Formation>>,
    rifles: Field<bool>,
    ordered: Field<bool>,
    ammunition: Field<i64>,
    casualties: Field<i64>,
}

macro_rules! side {
    ($name:literal, $prefix:literal) => {
        side!($name, $prefix, troops quality formation rifles ordered ammunition casualties)
    };
    ($name:literal, $prefix:literal, $($field:ident)+) => {
        Side { name: $name, $($field: Field::new(concat!($prefix, stringify!($field)))),+ }
    };
}

const SIDES: [Side; 2] = [side!("A", "a_"), side!("B", "b_")];
/// What an explanation calls each side.
const ROLES: [&str; 2] = ["UNIT", "TARGET"];
const NEXT: Field<Winner> = Field::new("next");
const SILENT: Field<bool> = Field::new("silent");
const WINNER: Field<Winner> = Field::new("winner");

impl Side {
    fn inputs(&self) -> [FieldSpec; 5] {
        let about = |text: &str| format!("{}: {text}", self.name);
        [
            super::troops(self.troops, &about("Its men")),
            super::quality(self.quality, &about("Its quality")),
            self.formation.options(&about("Its formation")),
            self.rifles.flag(&about("It has rifles")),
            self.ordered.flag(&about("It is under orders to fire, and so replies with all its dice")),
        ]
    }
}

pub(crate) fn procedure() -> Procedure {
    let inputs = || SIDES.iter().flat_map(Side::inputs);
    let fight = Step::new("fight", "Each side in turn fires, and the other replies at the same moment", fight)
        .reads(inputs().map(|input| input.name))
        .sets(SIDES.iter().map(|side| side.casualties.name()).chain([WINNER.name()]));
    let firefight = Procedure::new("firefight", "Two units of foot fire turn about, A first, until one is disordered")
        .calls_for_both("volley")
        .calls_for_both("disorder")
        .inputs(inputs())
        .step(fight)
        .output(WINNER.choice("winner", Winner::NAMES, "The side still in good order"));
    SIDES.iter().fold(firefight, |it, side| it.output(side.casualties.count(&format!("{}: Men lost", side.name))))
}

/// The firefight between two turns.
#[derive(Debug, Clone, Copy)]
struct Fight {
    /// Whose turn it is.
    active: usize,
    troops: [i64; 2],
    ammunition: [i64; 2],
    /// Whether a house rule has stopped a side from firing, and nobody has fired since.
    silent: bool,
    winner: Option<Winner>,
}

/// A map, because the JSON of a roll shows it after each turn. Once the fight is over it holds only
/// what is reported, since exact odds are quicker with fewer endings.
impl From<Fight> for Value {
    fn from(Fight { active, troops, ammunition, silent, winner }: Fight) -> Self {
        let troops = [0, 1].map(|at| SIDES[at].troops.is(troops[at])).into_iter();
        let ammunition = [0, 1].map(|at| SIDES[at].ammunition.is(ammunition[at]));
        let silent = silent.then(|| SILENT.is(true));
        match winner {
            Some(winner) => Self::map(troops.chain([WINNER.is(winner)])),
            None => Self::map(troops.chain(ammunition).chain([NEXT.is(Winner::ALL[active])]).chain(silent)),
        }
    }
}

impl FromValue for Fight {
    fn from_value(value: &Value) -> Result<Self> {
        let Value::Map(parts) = value else { return Err(value.is_not("a firefight")) };
        let both = |field: fn(&Side) -> Field<i64>| -> Result<[i64; 2]> {
            let [a, b] = SIDES.map(|side| parts.get(field(&side).name()).map_or(Ok(0), Value::to));
            Ok([a?, b?])
        };
        Ok(Self {
            active: usize::from(parts.get(NEXT.name()) == Some(&Winner::B.into())),
            troops: both(|side| side.troops)?,
            ammunition: both(|side| side.ammunition)?,
            silent: parts.contains_key(SILENT.name()),
            winner: parts.get(WINNER.name()).map(Value::to).transpose()?,
        })
    }
}

fn fight(play: &mut Play<'_>) -> Result<()> {
    play.cite("firefight")?;
    let troops = [play.get(SIDES[0].troops)?, play.get(SIDES[1].troops)?];
    let ammunition = [play.cell("ammunition", "infantry", Value::Nothing)?; 2];
    let end = play.repeat(Fight { active: 0, troops, ammunition, silent: false, winner: None }, turn)?;
    for (at, side) in SIDES.iter().enumerate() {
        play.set(side.casualties, troops[at] - end.troops[at])?;
    }
    play.set(WINNER, end.winner.unwrap_or(Winner::OutOfAmmunition))
}

fn turn(play: &mut Play<'_>, before: Fight) -> Result<Option<Fight>> {
    if before.winner.is_some() {
        return Ok(None);
    }
    let (mut after, mut disordered) = (Fight { active: 1 - before.active, ..before }, [false; 2]);
    let mut is_stalled = false;
    // A unit with no ammunition does not fire, and so draws no reply.
    let firers = [before.active, after.active].into_iter().take_while(|firer| before.ammunition[*firer] > 0);
    for firer in firers {
        let target = 1 - firer;
        let replies = i64::from(firer != before.active);
        let Some([volleys, casualties]) = play.subroll([firer as i64, before.troops[firer], replies], fire)? else {
            after.silent = replies == 0;
            is_stalled = after.silent && before.silent;
            break;
        };
        after.silent = false;
        after.ammunition[firer] = (before.ammunition[firer] - volleys).max(0);
        after.troops[target] = (before.troops[target] - casualties).max(0);
        if casualties > 0 {
            play.note(format_args!("{} has {} men left", ROLES[target], after.troops[target]))?;
            disordered[target] = play.subroll([target as i64, before.troops[target], casualties], gives_way)?;
        }
    }
    after.winner = match disordered {
        [false, true] => Some(Winner::A),
        [true, false] => Some(Winner::B),
        [true, true] => Some(Winner::BothDisordered),
        [false, false] => (is_stalled || after.ammunition == [0, 0]).then_some(Winner::OutOfAmmunition),
    };
    Ok(Some(after))
}

/// The damaging volleys that one side fires, and the casualties that they cause, if it may fire.
fn fire(play: &mut Play<'_>, [firer, troops, replies]: [i64; 3]) -> Result<Option<[i64; 2]>> {
    let (side, enemy) = (&SIDES[firer as usize], &SIDES[1 - firer as usize]);
    let inputs = [
        TROOPS.is(troops),
        QUALITY.is(play.get(side.quality)?),
        FORMATION.is(play.get(side.formation)?),
        RIFLES.is(play.get(side.rifles)?),
        UNORDERED.is(replies == 1 && !play.get(side.ordered)?),
        TARGET_FORMATION.is(play.get(enemy.formation)?),
    ];
    let title = format!("{} {}", ROLES[firer as usize], if replies == 1 { "replies" } else { "fires" });
    let Some(volley) = play.attempt(Party::BOTH[firer as usize], "volley", &title, inputs)? else { return Ok(None) };
    Ok(Some([play.part(&volley, VOLLEYS)?, play.part(&volley, CASUALTIES)?]))
}

fn gives_way(play: &mut Play<'_>, [side, troops, casualties]: [i64; 3]) -> Result<bool> {
    let (party, side) = (Party::BOTH[side as usize], &SIDES[side as usize]);
    let inputs = [TROOPS.is(troops), QUALITY.is(play.get(side.quality)?), CASUALTIES.is(casualties)];
    let test = play.call_for(party, "disorder", &format!("{} takes the losses", ROLES[party as usize]), inputs)?;
    Ok(casualties >= troops || play.part(&test, DISORDERED)?)
}
