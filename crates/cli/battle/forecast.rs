//! `linstock battle forecast`.

use std::path::Path;

use linstock_battle::{Battle, Bot, Study};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::{Diagnostic, Result};
use linstock_engine::{Sampling, workers};

use super::BotArgs;
use super::afterwards::is_save;
use super::save_file::SaveFile;
use super::start::Setting;
use crate::dice::fresh_seed;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::{numbers, output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A name from `linstock list`, a YAML file, or a saved battle to play on from
    #[arg(value_name = "SCENARIO|SAVE")]
    scenario: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = numbers::any)]
    games: u64,
    #[command(flatten)]
    bots: BotArgs,
    /// Let the sides take turns to go first, as they always do on a roster
    #[arg(long)]
    swap: bool,
    /// Forecast each value of a unit's or a brigade's key: "Reserve.men=1000,2000", "Reserve.arrives=2..5"
    #[arg(long, value_name = "NAME.KEY=VALUES")]
    vary: Option<String>,
    /// Play the games of this seed, which are the same on every computer
    #[arg(long, value_name = "N", value_parser = numbers::any)]
    seed: Option<u64>,
    /// How many threads to use; it makes no difference to the result [default: all cores]
    #[arg(long, value_name = "N", value_parser = numbers::threads)]
    threads: Option<u16>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A bot that searches, or a variation, asks this many times as much of scripts, or more.
const MORE_WORK: u64 = 10;

impl Args {
    /// A name comes before a file, since a save may well be named after its scenario.
    fn is_of_a_save(&self) -> bool {
        battles::bundled_scenario(&self.scenario).is_err() && is_save(Path::new(&self.scenario))
    }

    /// The battle, and the catalogue that it came from.
    fn battle(&self, bots: [Bot; 2], seed: u64, is_a_save: bool) -> Result<(Battle, Catalogue)> {
        let searches = bots.iter().any(|bot| bot.searches());
        let work = MORE_WORK.pow(u32::from(searches) + u32::from(self.vary.is_some()));
        let rules = self.rules.read_for_games(self.games.saturating_mul(work))?;
        if is_a_save {
            if self.rules.change_anything() {
                let fault = Diagnostic::new("a saved battle is played on as it stands, under its own rules");
                return Err(fault.hint("to change its rules, forecast its scenario"));
            }
            return Ok((SaveFile::open(Path::new(&self.scenario))?.driver.into_battle(), rules.catalogue));
        }
        let Setting { catalogue, scenario, terms } = Setting::find(&self.scenario, rules)?;
        Ok((catalogue.new_battle(&scenario, terms, seed)?, catalogue))
    }
}

pub(super) fn run(args: &Args, json: bool) -> Outcome {
    let (bots, seed) = (args.bots.read(Bot::General)?, args.seed.map_or_else(fresh_seed, Ok)?);
    let is_a_save = args.is_of_a_save();
    let (battle, catalogue) = args.battle(bots, seed, is_a_save)?;
    let sampling =
        Sampling::new(args.games, seed).on_threads(args.threads.map_or_else(workers::available, usize::from));
    let study = Study::new(bots, sampling).swapping(args.swap).onward(is_a_save);
    let progress = Progress::bar("playing", args.games);
    let findings = catalogue.forecast(&battle, study, args.vary.as_deref(), &mut |all| progress.one_more_of(all))?;
    drop(progress);
    if json { output::json(&findings.json()) } else { output::text(&findings.text(output::width())) }
}
