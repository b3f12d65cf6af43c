//! Rolls: from a seed, or from the player's dice as they come in.

use linstock_core::{Diagnostic, Fault, Result, names, whole};
use linstock_engine::{Dice, SeededDice, Situation, TypedDice, Wanted};
use linstock_report::json::scalar;
use serde_json::{Value as Json, json};

/// The most different faces that are worth a button each.
const MOST_BUTTONS: usize = 20;

fn read_seed(seed: &str) -> Result<u64> {
    whole::parse(seed).ok_or_else(|| {
        Diagnostic::new(format!("`{}` is not a seed", names::shorten(seed)))
            .hint(format!("give a whole number from 0 to {}", u64::MAX))
    })
}

pub(crate) fn roll(situation: &Situation, seed: &str) -> Result<Json> {
    let seed = read_seed(seed)?;
    Ok(linstock_report::roll::json(situation, &situation.roll(&mut SeededDice::new(seed))?, Some(seed)))
}

/// The `handfuls` that the faces fill. If they run out, `roll` is null and the last handful is short.
/// If `is_lenient`, a die that will not do is a `slip` beside the handfuls before it, and not a fault.
pub(crate) fn umpire(situation: &Situation, faces: &str, is_lenient: bool) -> Result<Json> {
    situation.refusal().map_or(Ok(()), Err)?;
    rolled_with(situation, Tray::new(faces)?, is_lenient)
}

/// The same where the dice come from a seed, and the only handfuls are the player's choices.
pub(crate) fn play(situation: &Situation, seed: &str, choices: &str) -> Result<Json> {
    rolled_with(situation, Tray { seeded: Some(SeededDice::new(read_seed(seed)?)), ..Tray::new(choices)? }, false)
}

fn rolled_with(situation: &Situation, mut tray: Tray, is_lenient: bool) -> Result<Json> {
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
    /// What throws the dice, if the player only chooses.
    seeded: Option<SeededDice>,
    handfuls: Vec<Json>,
}

impl Tray {
    pub(crate) fn new(faces: &str) -> Result<Self> {
        Ok(Self { typed: TypedDice::parse(faces)?, seeded: None, handfuls: Vec::new() })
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
        let (die, is_choice) = (&wanted.throw.die, wanted.throw.die.undecided().is_some());
        let thrown = match &mut self.seeded {
            Some(seeded) if !is_choice => seeded.throw(wanted, faces),
            // Here there is someone to ask.
            _ if is_choice && left == 0 => Err(Diagnostic::of(Fault::NeedsDice, format!("next comes {wanted}"))),
            _ => self.typed.throw(wanted, faces),
        };
        if wanted.throw.count > 0 {
            let buttons = die.different_faces();
            let labels = |faces: &[i64]| faces.iter().map(|face| scalar(&die.label(*face))).collect::<Json>();
            self.handfuls.push(json!({
                "dice": wanted.throw.to_string(),
                "count": wanted.throw.count,
                "purpose": wanted.purpose,
                "who": wanted.who,
                "step": wanted.step,
                "house": wanted.house,
                "faces": labels(&faces[start..]),
                "verb": die.verb(),
                "names": die.is_named().then(|| labels(&buttons)),
                "is_total": thrown.is_ok() && faces.len() - start < wanted.throw.count as usize,
                "taken": left - self.typed.left().len(),
                "range": [buttons.first(), buttons.last()],
                "totals": wanted.totals().map(std::ops::RangeInclusive::into_inner),
                "buttons": if buttons.len() <= MOST_BUTTONS || is_choice { buttons } else { Vec::new() },
            }));
        }
        thrown
    }
}
