//! Games a second on one core, for each bundled scenario and each bot.
//!
//! `cargo bench -p linstock-catalogue --bench battles -- edgehill` times only that scenario.

use std::time::{Duration, Instant};

use linstock_battle::{Battle, Bot, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Result;
use linstock_engine::Sampling;

const LONG_ENOUGH: Duration = Duration::from_secs(1);

/// Doubles the number of games until they take long enough to time. Each run starts with no odds known.
fn games_a_second(battle: &Battle, bot: Bot) -> Result<f64> {
    let mut games = 4;
    loop {
        let start = Instant::now();
        battle.forecast([bot; 2], Sampling::new(games, 1).on_threads(1), || ())?;
        if start.elapsed() >= LONG_ENOUGH {
            return Ok(games as f64 / start.elapsed().as_secs_f64());
        }
        games *= 2;
    }
}

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("{:<20}{:>10}{:>10}", "games a second", "random", "general");
    for scenario in battles::scenarios()? {
        if wanted.is_empty() || wanted.iter().any(|name| name == scenario.name) {
            let battle = Catalogue::new().new_battle(&scenario.source, Terms::default(), 1)?;
            let (random, general) = (games_a_second(&battle, Bot::Random)?, games_a_second(&battle, Bot::General)?);
            println!("{:<20}{random:>10.0}{general:>10.0}", scenario.name);
        }
    }
    Ok(())
}
