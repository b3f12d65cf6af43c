//! Measures the bots against each other, and tunes `marshal` by self-play. The book's chapter on bots tells how.

mod contest;
mod fields;
mod generate;
mod tune;

use std::process::ExitCode;

use linstock_battle::Bot;
use linstock_core::{Diagnostic, Result, Value};

const USAGE: &str = "\
usage: linstock-trials contest BOT BOT GAMES FIELD…   the first bot against the second, from each side in turn
       linstock-trials mirror BOT GAMES FIELD…        a bot against itself, on a board and on its mirror image
       linstock-trials tune GAMES FIELD…              self-play, which prints new weights
       linstock-trials watch BOT BOT FIELD…           one game's story, with the board as each turn begins
A FIELD is a bundled board scenario, a scenario's file, or RULESET:FROM-TO for generated ones, like regiment:1-40.";

fn bot(name: &str) -> Result<Bot> {
    Value::from(name).to()
}

fn count(typed: &str) -> Result<u64> {
    typed.parse().map_err(|_| Diagnostic::new(format!("`{typed}` is not a whole number")))
}

fn run(words: &[&str]) -> Result<()> {
    match words {
        ["contest", one, other, games, names @ ..] => {
            let (bots, games) = ([bot(one)?, bot(other)?], count(games)?);
            names.iter().try_for_each(|name| contest::report(name, &fields::named(name)?, bots, games))
        }
        ["mirror", both, games, names @ ..] => {
            let (both, games) = (bot(both)?, count(games)?);
            names.iter().try_for_each(|name| contest::report_mirrored(name, &fields::named(name)?, both, games))
        }
        ["tune", games, names @ ..] if !names.is_empty() => {
            tune::run(&names.iter().map(|name| fields::named(name)).collect::<Result<Vec<_>>>()?, count(games)?)
        }
        ["watch", one, other, names @ ..] => {
            let bots = [bot(one)?, bot(other)?];
            names
                .iter()
                .try_for_each(|name| fields::named(name)?.into_iter().try_for_each(|it| contest::watch(it, bots)))
        }
        _ => Err(Diagnostic::new(USAGE)),
    }
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    run(&words.iter().map(String::as_str).collect::<Vec<_>>()).map_or_else(
        |fault| {
            eprintln!("{fault}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
