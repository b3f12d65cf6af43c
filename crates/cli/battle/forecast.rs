//! `linstock battle forecast`.

use linstock_battle::view::Findings;
use linstock_engine::{Sampling, workers};

use super::BotArgs;
use super::start::Setting;
use crate::dice::fresh_seed;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::{numbers, output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A name from `linstock list`, or a YAML file
    scenario: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = numbers::any)]
    games: u64,
    #[command(flatten)]
    bots: BotArgs,
    /// Play the games of this seed, which are the same on every computer
    #[arg(long, value_name = "N", value_parser = numbers::any)]
    seed: Option<u64>,
    /// How many threads to use; it makes no difference to the result [default: all cores]
    #[arg(long, value_name = "N", value_parser = numbers::threads)]
    threads: Option<u16>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Outcome {
    let (bots, seed) = (args.bots.read()?, args.seed.map_or_else(fresh_seed, Ok)?);
    let Setting { catalogue, scenario, terms } = Setting::find(&args.scenario, args.rules.read_for_games(args.games)?)?;
    let has_houses = !terms.amendments.houses.is_empty();
    let battle = catalogue.new_battle(&scenario, terms, seed)?;
    // A scenario may need its house rule to be set up at all, and then there is no baseline.
    let baseline = has_houses.then(|| catalogue.without_house_rules(&battle)).flatten();

    let sampling =
        Sampling::new(args.games, seed).on_threads(args.threads.map_or_else(workers::available, usize::from));
    let progress = Progress::bar("playing", args.games.saturating_mul(1 + u64::from(baseline.is_some())));
    let findings = Findings::play(&battle, baseline.as_ref(), bots, sampling, || progress.advance(1))?;
    drop(progress);
    linstock_catalogue::warn_of_inputs_unset_in_forecast(&battle, findings.effects())?;
    if json { output::json(&findings.json()) } else { output::text(&findings.text(output::width())) }
}
