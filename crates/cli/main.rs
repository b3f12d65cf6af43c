//! The `linstock` command: arguments, files, prompts and printing.

mod battle;
mod check;
mod dice;
mod failure;
mod files;
mod home;
mod new;
mod output;
mod pending;
mod progress;
mod roll;
mod rules;
mod subject;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use linstock_engine::workers;

use failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  linstock list
  linstock describe grand-empire musketry
  linstock odds grand-empire musketry grade=old-guard bases=6 range=2 target=column
  linstock roll grand-empire musketry bases=6 --ask
  linstock odds grand-empire musketry --vary bases --house wet-powder --svg rain.svg";

/// A rules engine for black-powder wargames: roll a rule, umpire it, explain it, know its exact odds.
#[derive(Debug, Parser)]
#[command(name = "linstock", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Resolve a procedure once, and explain each step
    Roll(roll::Args),
    /// Play, umpire or forecast a whole battle
    Battle(battle::Args),
    /// Validate scripts, tables and scenarios, and run their `expect` lines
    Check(check::Args),
    /// Write a house rule, a script ruleset or a ruleset crate to start from
    New(new::Args),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Roll(args) => roll::run(args),
            Self::Battle(args) => battle::run(args),
            Self::Check(args) => check::run(args),
            Self::New(args) => new::run(args),
        }
    }
}

fn run() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => failure::status(arguments.command.run()),
        Err(usage) => failure::usage(usage),
    }
}

fn main() -> ExitCode {
    // Rules may nest deeper than the main thread's stack allows.
    match std::thread::Builder::new().stack_size(workers::STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(_) => run(),
    }
}
