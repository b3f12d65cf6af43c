//! `linstock roll`.

use linstock_engine::{SeededDice, TypedDice};
use linstock_report::roll;

use crate::dice::{AskedDice, fresh_seed};
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::subject::SubjectArgs;
use crate::{numbers, output, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Roll the dice of this seed, which are the same on every computer
    #[arg(long, value_name = "N", group = "source", allow_negative_numbers = true, value_parser = numbers::any)]
    seed: Option<u64>,
    /// Use faces that you rolled, in the order that the steps ask for them: 6,4,3. Symbols, cards and choices go by name
    #[arg(long, value_name = "FACES", group = "source", allow_hyphen_values = true)]
    dice: Option<String>,
    /// Ask for each handful and each choice as the rule needs it; an empty line rolls it for you
    #[arg(long, group = "source")]
    ask: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(mut args: Args) -> Outcome {
    // The shell splits `--dice 6 4 3`, and the later faces arrive among the inputs.
    if let Some(faces) = &mut args.dice {
        let is_faces = |word: &mut String| word.chars().all(|letter| letter.is_ascii_digit() || ", ".contains(letter));
        faces.extend(args.subject.words.extract_if(.., is_faces).map(|word| format!(" {word}")));
    }
    let situation = args.subject.situation(&mut args.rules.read()?)?;
    let (roll, seed) = if let Some(faces) = &args.dice {
        (situation.umpire(&mut TypedDice::parse(faces)?)?, None)
    } else if args.ask {
        situation.refusal().map_or(Ok(()), Err)?;
        (situation.roll(&mut AskedDice::new(SeededDice::new(fresh_seed()?)))?, None)
    } else {
        let seed = args.seed.map_or_else(fresh_seed, Ok)?;
        let _progress = Progress::spinner("rolling");
        (situation.roll(&mut SeededDice::new(seed))?, Some(seed))
    };
    if warnings::any_text(linstock_script::may_warn_in_play) {
        linstock_catalogue::look_for_warnings(&situation);
    }
    if args.json {
        output::json(&roll::json(&situation, &roll, seed))
    } else {
        output::text(&roll::text(&situation, &roll, seed, output::width()))
    }
}
