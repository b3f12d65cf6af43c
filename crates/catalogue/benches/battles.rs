//! Games a second on one core, for each bundled scenario and each bot, and for each board with hooks on movement.
//!
//! `cargo bench -p linstock-catalogue --bench battles -- edgehill` times only that scenario.

use std::time::{Duration, Instant};

use linstock_battle::{Battle, Bot, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::{Result, Source};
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

/// Two house rules that give a point of movement: to every unit, and on a 6.
const HOOKS: [(&str, &str); 2] =
    [("  plain hook", "unit.points += 1;"), ("  hook with a die", "if d(6) == 6 { unit.points += 1; }")];

fn on_movement(ruleset: &str, hook: &str) -> Terms {
    let text = format!(r#"amend("{ruleset}/movement").after("allowance", |unit| {{ {hook} }});"#);
    let mut terms = Terms::default();
    terms.amendments.houses.push(Source::new("eager.house.rhai", &text));
    terms
}

fn time(name: &str, battle: &Battle) -> Result<()> {
    let (random, general) = (games_a_second(battle, Bot::Random)?, games_a_second(battle, Bot::General)?);
    println!("{name:<20}{random:>10.0}{general:>10.0}");
    Ok(())
}

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("{:<20}{:>10}{:>10}", "games a second", "random", "general");
    for scenario in battles::scenarios()? {
        if wanted.is_empty() || wanted.iter().any(|name| name == scenario.name) {
            let battle = Catalogue::new().new_battle(&scenario.source, Terms::default(), 1)?;
            time(scenario.name, &battle)?;
            let ruleset = battle.book().ruleset();
            for (name, hook) in HOOKS.iter().filter(|_| ruleset.procedure_index("movement").is_ok()) {
                time(name, &Catalogue::new().new_battle(&scenario.source, on_movement(&ruleset.id, hook), 1)?)?;
            }
        }
    }
    Ok(())
}
