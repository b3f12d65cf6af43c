//! Two regiments of foot trade fire and reply, turn about, until one gives way.

use linstock_core::{Field, FieldSpec, FromValue, Name, Play, Procedure, Result, Step, Value, choices};

use super::discipline::DISORDERED;
use super::volley::{RIFLES, UNORDERED, VOLLEYS};
use super::{CASUALTIES, FORMATION, QUALITY, TARGET_FORMATION, TROOPS};

choices! {
    /// How a firefight ends.
    enum Winner { A = "a", B = "b", BothDisordered = "both-disordered", OutOfAmmunition = "out-of-ammunition" }
}

/// One side's fields.
struct Side {
    name: &'static str,
    troops: Field<i64>,
    quality: Field<Name>,
    formation: Field<Name>,
    rifles: Field<bool>,
    ordered: Field<bool>,
    casualties: Field<i64>,
}

macro_rules! side {
    ($name:literal, $prefix:literal) => {
        side!($name, $prefix, troops quality formation rifles ordered casualties)
    };
    ($name:literal, $prefix:literal, $($field:ident)+) => {
        Side { name: $name, $($field: Field::new(concat!($prefix, stringify!($field)))),+ }
    };
}

const SIDES: [Side; 2] = [side!("A", "a_"), side!("B", "b_")];
const WINNER: Field<Winner> = Field::new("winner");

impl Side {
    fn inputs(&self) -> [FieldSpec; 5] {
        let about = |text: &str| format!("{}: {text}", self.name);
        [
            super::troops(self.troops, &about("Its men")),
            super::quality(self.quality, &about("Its quality")),
            super::formation(self.formation, &about("Its formation")),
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
        .calls("volley")
        .calls("disorder")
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
    winner: Option<Winner>,
}

impl From<Fight> for Value {
    fn from(Fight { active, troops, ammunition, winner }: Fight) -> Self {
        [Self::Whole(active as i64), troops.into(), ammunition.into(), winner.into()].into()
    }
}

impl FromValue for Fight {
    fn from_value(value: &Value) -> Result<Self> {
        let [active, troops, ammunition, winner] = value.to::<[Value; 4]>()?;
        let active = usize::from(active == Value::Whole(1));
        Ok(Self { active, troops: troops.to()?, ammunition: ammunition.to()?, winner: winner.to()? })
    }
}

fn fight(play: &mut Play<'_>) -> Result<()> {
    play.cite("firefight")?;
    let troops = [play.get(SIDES[0].troops)?, play.get(SIDES[1].troops)?];
    let ammunition = [play.cell("ammunition", "infantry", Value::Nothing)?; 2];
    let end = play.repeat(Fight { active: 0, troops, ammunition, winner: None }, turn)?;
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
    // A unit with no ammunition does not fire, and so draws no reply.
    let firers = [before.active, after.active].into_iter().take_while(|firer| before.ammunition[*firer] > 0);
    for firer in firers {
        let target = 1 - firer;
        let (volleys, casualties) = fire(play, &before, firer)?;
        after.ammunition[firer] = (before.ammunition[firer] - volleys).max(0);
        after.troops[target] = (before.troops[target] - casualties).max(0);
        disordered[target] = casualties > 0 && gives_way(play, &SIDES[target], before.troops[target], casualties)?;
    }
    let winner = match disordered {
        [false, true] => Winner::A,
        [true, false] => Winner::B,
        [true, true] => Winner::BothDisordered,
        [false, false] if after.ammunition == [0, 0] => Winner::OutOfAmmunition,
        [false, false] => return Ok(Some(after)),
    };
    // Exact odds are quicker with fewer endings, so keep only what is reported.
    Ok(Some(Fight { active: 0, troops: after.troops, ammunition: [0, 0], winner: Some(winner) }))
}

/// The damaging volleys that one side fires, and the casualties that they cause.
fn fire(play: &mut Play<'_>, fight: &Fight, firer: usize) -> Result<(i64, i64)> {
    let (side, enemy, replies) = (&SIDES[firer], &SIDES[1 - firer], firer != fight.active);
    let inputs = [
        TROOPS.is(fight.troops[firer]),
        QUALITY.is(play.get(side.quality)?),
        FORMATION.is(play.get(side.formation)?),
        RIFLES.is(play.get(side.rifles)?),
        UNORDERED.is(replies && !play.get(side.ordered)?),
        TARGET_FORMATION.is(play.get(enemy.formation)?),
    ];
    let title = [["A fires", "A replies"], ["B fires", "B replies"]][firer][usize::from(replies)];
    let volley = play.call("volley", title, inputs)?;
    Ok((play.part(&volley, VOLLEYS)?, play.part(&volley, CASUALTIES)?))
}

fn gives_way(play: &mut Play<'_>, side: &Side, troops: i64, casualties: i64) -> Result<bool> {
    let inputs = [TROOPS.is(troops), QUALITY.is(play.get(side.quality)?), CASUALTIES.is(casualties)];
    let test = play.call("disorder", &format!("{} takes the losses", side.name), inputs)?;
    Ok(casualties >= troops || play.part(&test, DISORDERED)?)
}
