//! Where a roll's dice come from: a seed, faces on the command line, or a prompt for each handful.

use linstock_core::{Diagnostic, Fault, Result, names};
use linstock_engine::{Dice, TypedDice, Wanted};
use linstock_report::{Text, style};

use crate::output;
use crate::prompt::ask;

/// A seed that nobody chose: short enough to type again, and safe as a JSON number.
pub(crate) fn fresh_seed() -> Result<u64> {
    let failed = |error| Diagnostic::new(format!("cannot get a random seed: {error}")).hint("give one with --seed");
    getrandom::u32().map(u64::from).map_err(failed)
}

/// Dice that the player rolls when asked. A slip in typing is pointed out, and they are asked again.
#[derive(Debug, Default)]
pub(crate) struct AskedDice;

impl Dice for AskedDice {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let (mut given, count) = (Vec::new(), wanted.throw.count as usize);
        // A person gives up long before this; a program feeding us nonsense never would.
        let mut patience = 100;
        while given.len() < count {
            let prompt = match given.len() {
                0 => format!("Roll {wanted}:"),
                so_far => format!("  and {} more:", count - so_far),
            };
            let Some(answer) = ask(&Text::styled(style::STRONG, prompt).and(" "))? else {
                let fault = Diagnostic::of(Fault::NeedsDice, format!("the input ended while waiting for {wanted}"));
                return Err(fault.hint("type the faces at each prompt, or give them all with --dice"));
            };
            if ["cancel", "undo", "quit", "q"].iter().any(|word| names::same(word, &answer)) {
                return Err(Diagnostic::of(Fault::NeedsDice, "the roll was cancelled, and nothing has changed"));
            }
            match read(&answer, wanted, count - given.len()) {
                Ok(more) => given.extend(more),
                Err(slip) if patience == 0 => return Err(slip),
                Err(slip) => {
                    patience -= 1;
                    output::aside(Text::styled(
                        style::REFUSED,
                        format!("  {}; try again, or type cancel", slip.message()),
                    ));
                }
            }
        }
        faces.extend(given);
        Ok(())
    }
}

/// From one to `most` faces of the wanted die.
fn read(answer: &str, wanted: Wanted<'_>, most: usize) -> Result<Vec<i64>> {
    match TypedDice::parse(answer)?.left() {
        [] => Err(Diagnostic::new("type each face, with commas or spaces between")),
        shown if shown.len() > most => Err(Diagnostic::new(format!("that is {} dice, not {most}", shown.len()))),
        shown => shown.iter().map(|face| wanted.throw.die.read(*face)).collect(),
    }
}
