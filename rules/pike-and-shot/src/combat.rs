//! What fire and melee share: the deduction for terrain, the roll to hit and the defence roll.

use linstock_core::{Choice, D6, Family, Field, FieldSpec, Play, Result, Value};

use crate::rulings::DeductOne;
use crate::terms::{Confidence, MOST_DICE, Stance, Terrain, Troops};

/// The highest face: a greater score cannot be made.
pub(crate) const SIX: i64 = 6;

pub(crate) fn factor(field: Field<i64>, default: i64, about: &str) -> FieldSpec {
    field.whole(0..=MOST_DICE, about).default(default).usually(1..=8)
}

pub(crate) fn stance(field: Field<Choice<Stance>>, default: Stance, about: &str) -> FieldSpec {
    field.options(about).default(default)
}

pub(crate) fn troops(field: Field<Choice<Troops>>, default: Troops, whose: &str) -> FieldSpec {
    field.options(&format!("{whose} troops, for house rules")).default(default)
}

pub(crate) fn confidence(field: Field<Choice<Confidence>>, default: Confidence, about: &str) -> FieldSpec {
    field.choice(Confidence::FAMILY, Confidence::STANDING, about).default(default)
}

/// One of the named numbers of a table that has one column.
pub(crate) fn number(play: &mut Play<'_>, table: &str, row: &str) -> Result<i64> {
    play.cell(table, row, Value::Nothing)
}

/// What terrain takes from an attack.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Deduction {
    pub(crate) pips: i64,
    pub(crate) dice: i64,
}

impl Deduction {
    /// The deduction for an `attack`, which is `shooting` or `melee`, into a square.
    pub(crate) fn of(play: &mut Play<'_>, terrain: &Choice<Terrain>, attack: &str) -> Result<Self> {
        if play.quietly(|play| play.cell::<i64>("terrain", terrain, attack))? == 0 {
            return Ok(Self::default());
        }
        let amount = play.cell("terrain", terrain, attack)?;
        Ok(match play.ruling()? {
            DeductOne::Pip => Self { pips: amount, dice: 0 },
            DeductOne::Die => Self { pips: 0, dice: amount },
        })
    }
}

/// Rolls for hits, unless no die could make the score.
pub(crate) fn hits(play: &mut Play<'_>, dice: i64, score: i64, purpose: &str) -> Result<i64> {
    if dice > 0 && score > SIX {
        let (who, purpose) = purpose.split_once(": ").unwrap_or(("UNIT", purpose));
        play.note(format_args!("no die can show the {score} that {who} needs {purpose}"))?;
        return Ok(0);
    }
    play.count(dice, &D6, score, purpose)
}

/// A unit that may have been hit.
pub(crate) struct Defender {
    pub(crate) factor: Field<i64>,
    pub(crate) stance: Field<Choice<Stance>>,
    pub(crate) confidence: Field<Choice<Confidence>>,
    pub(crate) steps_lost: Field<i64>,
    /// Completes "roll 3D6 …".
    pub(crate) purpose: &'static str,
}

impl Defender {
    /// Rolls the defence dice. Each hit that they do not cancel is a step lost.
    pub(crate) fn defend(&self, play: &mut Play<'_>, hits: i64, flanked: bool) -> Result<()> {
        if hits == 0 {
            return play.set(self.steps_lost, 0);
        }
        let mut dice = play.get(self.factor)?;
        if flanked || play.get(self.stance)?.known()? == Stance::Marching {
            play.cite("half-defence")?;
            dice +=
                play.modifier(-(dice / 2), if flanked { "defence dice: flanked" } else { "defence dice: marching" })?;
        }
        let score = play.quietly(|play| number(play, "fixed-scores", "defence"))?;
        let cancelled = play.count(dice, &D6, score, self.purpose)?;
        play.set(self.steps_lost, (hits - cancelled).max(0))
    }

    /// Stops the steps lost at the one that destroys the unit, and returns its new confidence.
    pub(crate) fn shake(&self, play: &mut Play<'_>) -> Result<Confidence> {
        let before = play.get(self.confidence)?.known()?;
        let steps = play.get(self.steps_lost)?.min(before.steps_left());
        if steps == before.steps_left() {
            play.cite("destroyed")?;
        }
        play.set(self.steps_lost, steps)?;
        Ok(before.down(steps))
    }
}
