//! Rolls: from a seed, or from the player's dice as they come in.

use linstock_core::{Diagnostic, Fault, Result, names, whole};
use linstock_engine::{Dice, SeededDice, Situation, TypedDice, Wanted};
use serde_json::{Value as Json, json};

/// The most different faces that are worth a button each.
const MOST_BUTTONS: usize = 20;

pub(crate) fn roll(situation: &Situation, seed: &str) -> Result<Json> {
    let seed = whole::parse(seed).ok_or_else(|| {
        Diagnostic::new(format!("`{}` is not a seed", names::shorten(seed)))
            .hint(format!("give a whole number from 0 to {}", u64::MAX))
    })?;
    Ok(linstock_report::roll::json(situation, &situation.roll(&mut SeededDice::new(seed))?, Some(seed)))
}

/// The `handfuls` that the faces fill. If they run out, `roll` is null and the last handful is short.
/// If `is_lenient`, a die that will not do is a `slip` beside the handfuls before it, and not a fault.
pub(crate) fn umpire(situation: &Situation, faces: &str, is_lenient: bool) -> Result<Json> {
    situation.refusal().map_or(Ok(()), Err)?;
    let mut tray = Tray::new(faces)?;
    let rolled = situation.roll(&mut tray).and_then(|roll| tray.finish().map(|()| roll));
    let (roll, slip) = match rolled {
        Ok(roll) => (Some(linstock_report::roll::json(situation, &roll, None)), None),
        Err(fault) if fault.fault() == Fault::NeedsDice => (None, None),
        Err(fault) if is_lenient => (None, Some(linstock_report::json::diagnostic(&fault))),
        Err(fault) => return Err(fault),
    };
    Ok(json!({"handfuls": tray.handfuls, "roll": roll, "slip": slip}))
}

/// Typed dice that remember which handful each face went to.
pub(crate) struct Tray {
    typed: TypedDice,
    handfuls: Vec<Json>,
}

impl Tray {
    pub(crate) fn new(faces: &str) -> Result<Self> {
        Ok(Self { typed: TypedDice::parse(faces)?, handfuls: Vec::new() })
    }

    /// Checks that no face is left over.
    pub(crate) fn finish(&self) -> Result<()> {
        self.typed.finish()
    }

    pub(crate) fn handfuls(self) -> Vec<Json> {
        self.handfuls
    }
}

impl Dice for Tray {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let (start, left) = (faces.len(), self.typed.left().len());
        let thrown = self.typed.throw(wanted, faces);
        if wanted.throw.count > 0 {
            let mut buttons: Vec<i64> = wanted.throw.die.faces().collect();
            buttons.dedup();
            self.handfuls.push(json!({
                "dice": wanted.throw.to_string(),
                "count": wanted.throw.count,
                "purpose": wanted.purpose,
                "who": wanted.who,
                "step": wanted.step,
                "house": wanted.house,
                "faces": faces[start..],
                "is_total": thrown.is_ok() && faces.len() - start < wanted.throw.count as usize,
                "taken": left - self.typed.left().len(),
                "range": [buttons.first(), buttons.last()],
                "totals": wanted.totals().map(std::ops::RangeInclusive::into_inner),
                "buttons": if buttons.len() <= MOST_BUTTONS { buttons } else { Vec::new() },
            }));
        }
        thrown
    }
}
