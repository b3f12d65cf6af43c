//! The `linstock` command: arguments, files, prompts and printing.

mod atomic;
mod battle;
mod check;
mod compare;
mod dice;
mod failure;
mod files;
mod fit;
mod home;
mod list;
mod new;
mod numbers;
mod odds;
mod output;
mod progress;
mod prompt;
mod reference;
mod roll;
mod rules;
mod subject;
mod sweeping;
mod warnings;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use linstock_engine::workers;

use failure::Outcome;

/// A sweep spends a sixth of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  linstock list
  linstock odds 4d6kh3 --against 3d6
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
    /// List the rulesets and their procedures, the scenarios and the house rules
    List(list::Args),
    /// Show a ruleset, or one procedure's inputs, steps, outputs and rulings
    Describe(reference::DescribeArgs),
    /// Resolve a procedure once, and explain each step
    Roll(roll::Args),
    /// Work out exact odds
    Odds(odds::Args),
    /// Sample odds by rolling many times, for what is too big to work out exactly
    Simulate(odds::SimulateArgs),
    /// Turn an output into one roll on a table, and find the simple dice that come nearest to it
    Fit(fit::Args),
    /// Set one real volley against every ruleset: casualties in men, and how much is luck
    Compare(compare::Args),
    /// Make a quick reference sheet from the live tables
    Sheet(reference::SheetArgs),
    /// Print a table as YAML or CSV, as the start of your own
    Table(reference::TableArgs),
    /// Play, umpire or forecast a whole battle
    Battle(battle::Args),
    /// Validate scripts, tables and scenarios, and run their `expect` lines
    Check(check::Args),
    /// Write a house rule, a script ruleset or a ruleset crate to start from
    New(new::Args),
    /// Print a script that teaches your shell to complete commands and options
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::List(args) => list::run(args),
            Self::Describe(args) => reference::describe(args),
            Self::Roll(args) => roll::run(args),
            Self::Odds(args) => odds::exact(args),
            Self::Simulate(args) => odds::simulate(args),
            Self::Fit(args) => fit::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Sheet(args) => reference::sheet(args),
            Self::Table(args) => reference::table(args),
            Self::Battle(args) => battle::run(args),
            Self::Check(args) => check::run(args),
            Self::New(args) => new::run(args),
            Self::Completions { shell } => completions(shell),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics if its pipe closes, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "linstock", &mut script);
    output::raw(&String::from_utf8_lossy(&script))
}

/// The command's words. The `-=` of `bases -= 1` joins the word before it, so that it is not taken for an option.
fn words() -> Vec<OsString> {
    let mut words: Vec<OsString> = Vec::new();
    for word in std::env::args_os() {
        match words.last_mut().filter(|_| word.as_encoded_bytes().starts_with(b"-=")) {
            Some(last) => last.push(word),
            None => words.push(word),
        }
    }
    words
}

fn run() -> ExitCode {
    match Arguments::try_parse_from(words()) {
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
