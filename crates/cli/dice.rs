//! Where a roll's dice come from: a seed, faces on the command line, or a prompt for each handful.

use linstock_core::{Diagnostic, Fault, Result, names};
use linstock_engine::{Asking, Dice, SeededDice, Wanted};
use linstock_report::{Text, style};

use crate::output;
use crate::prompt::ask;

/// A seed that nobody chose: short enough to type again, and safe as a JSON number.
pub(crate) fn fresh_seed() -> Result<u64> {
    let failed = |error| Diagnostic::new(format!("cannot get a random seed: {error}")).hint("give one with --seed");
    getrandom::u32().map(u64::from).map_err(failed)
}

/// Dice that the player rolls when asked. A slip in typing is pointed out, and they are asked again.
#[derive(Debug)]
pub(crate) struct AskedDice {
    /// What is rolled for a player who leaves a prompt blank.
    seeded: SeededDice,
    is_typed: bool,
}

impl AskedDice {
    pub(crate) fn new(seeded: SeededDice) -> Self {
        Self { seeded, is_typed: false }
    }
}

impl Dice for AskedDice {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let mut handful = Asking::new(wanted);
        // A person gives up long before this; a program feeding us nonsense never would.
        let mut patience = 100;
        while let Some(prompt) = handful.prompt() {
            let Some(answer) = ask(&Text::styled(style::STRONG, prompt).and(" "))? else {
                let fault = Diagnostic::of(Fault::NeedsDice, format!("the input ended while waiting for {wanted}"));
                return Err(fault.hint("type the faces at each prompt, or give them all with --dice"));
            };
            let is_a_name =
                || wanted.throw.die.faces().any(|it| names::same(&wanted.throw.die.label(it).to_string(), &answer));
            if ["cancel", "undo", "quit", "q"].iter().any(|word| names::same(word, &answer)) && !is_a_name() {
                return Err(Diagnostic::of(Fault::NeedsDice, "the roll was cancelled, and nothing has changed"));
            }
            let before = handful.given().len();
            match handful.answer(&answer, &mut self.seeded) {
                Ok(()) if answer.is_empty() && handful.given().len() > before => {
                    let die = &wanted.throw.die;
                    let rolled: Vec<String> =
                        handful.given()[before..].iter().map(|it| die.label(*it).to_string()).collect();
                    let done = if die.is_card() { "drawn" } else { die.undecided().map_or("rolled", |_| "chosen") };
                    output::aside(Text::styled(style::FAINT, format!("  {done} for you: {}", rolled.join(" "))));
                }
                Ok(()) => {}
                Err(slip) if patience == 0 => return Err(slip),
                Err(slip) => {
                    patience -= 1;
                    let names = slip.remedy().filter(|_| wanted.throw.die.is_named()).map(|it| format!(" ({it})"));
                    let advice =
                        format!("  {}{}; try again, or type cancel", slip.message(), names.unwrap_or_default());
                    output::aside(Text::styled(style::REFUSED, advice));
                }
            }
        }
        faces.extend(handful.given());
        self.is_typed = handful.is_typed();
        Ok(())
    }

    fn is_typed(&self) -> bool {
        self.is_typed
    }
}
