//! Two battalions stand and fire in turn until one is gone.

use linstock_core::{Field, FromValue, Party, Play, Procedure, Result, Step, Value, choices};

use crate::pool::QUALITY;
use crate::side::{A, B, Side, Strength};

choices! {
    /// Which side. It is neither if house rules stop both from firing.
    enum Who { A = "a", B = "b", Neither = "neither" }
}

const WINNER: Field<Who> = Field::new("winner");
const NEXT: Field<Who> = Field::new("next");
const SILENT: Field<bool> = Field::new("silent");
const BASES_LEFT: Field<i64> = Field::new("bases_left");

pub(crate) fn procedure() -> Procedure {
    let inputs = || A.unit().into_iter().chain(B.unit());
    Procedure::new("duel", "Two units fire in turn, A first, until one has no bases")
        .calls_for_both("fire")
        .inputs(inputs())
        .step(
            Step::new("fight", "Each fires in turn, standing still", fight)
                .reads(inputs().map(|input| input.name))
                .sets([WINNER.name(), BASES_LEFT.name()]),
        )
        .output(WINNER.choice("side", Who::NAMES, "The side with bases left"))
        .output(BASES_LEFT.count("The winner's bases"))
}

/// The duel between two volleys.
#[derive(Debug, Clone, Copy)]
struct Duel {
    next: Who,
    a: Strength,
    b: Strength,
    /// Whether the last side to have its turn could not fire.
    silent: bool,
}

/// A map, because the JSON of a roll shows it after each volley.
impl From<Duel> for Value {
    fn from(Duel { next, a, b, silent }: Duel) -> Self {
        let sides = [(A, a), (B, b)].map(|(side, it)| [side.bases.is(it.bases), side.skirmishers.is(it.stands)]);
        Self::map(sides.into_iter().flatten().chain([NEXT.is(next)]).chain(silent.then(|| SILENT.is(true))))
    }
}

impl FromValue for Duel {
    fn from_value(value: &Value) -> Result<Self> {
        let Value::Map(parts) = value else { return Err(value.is_not("a duel")) };
        let part = |name: &str| parts.get(name).ok_or_else(|| value.is_not("a duel"));
        let strength = |side: Side| -> Result<Strength> {
            Ok(Strength { bases: part(side.bases.name())?.to()?, stands: part(side.skirmishers.name())?.to()? })
        };
        let (next, silent) = (part(NEXT.name())?.to()?, parts.contains_key(SILENT.name()));
        Ok(Self { next, a: strength(A)?, b: strength(B)?, silent })
    }
}

fn fight(play: &mut Play<'_>) -> Result<()> {
    play.cite("duel")?;
    let start = Duel { next: Who::A, a: A.strength(play)?, b: B.strength(play)?, silent: false };
    let Duel { next, a, b, .. } = play.repeat(start, volley)?;
    if next == Who::Neither {
        return play.set(WINNER, next);
    }
    play.set(WINNER, if a.bases > 0 { Who::A } else { Who::B })?;
    play.set(BASES_LEFT, a.bases + b.bases)
}

fn volley(play: &mut Play<'_>, mut duel: Duel) -> Result<Option<Duel>> {
    let (party, side, firer, target, hit, next) = match duel.next {
        Who::A => (Party::A, A, duel.a, &mut duel.b, "TARGET", Who::B),
        Who::B => (Party::B, B, duel.b, &mut duel.a, "UNIT", Who::A),
        Who::Neither => return Ok(None),
    };
    if firer.bases == 0 {
        return Ok(None);
    }
    let mut inputs = firer.firing_on(*target);
    inputs.push(QUALITY.is(play.get(side.quality)?));
    let Some(shot) = play.attempt(party, "fire", side.fires, inputs)? else {
        return Ok(Some(Duel { next: if duel.silent { Who::Neither } else { next }, silent: true, ..duel }));
    };
    *target = target.after(play, &shot)?;
    play.note(format_args!("{hit} is left with bases {}, skirmish stands {}", target.bases, target.stands))?;
    Ok(Some(Duel { next, silent: false, ..duel }))
}
