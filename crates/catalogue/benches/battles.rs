//! Games a second on one core, for each bundled scenario and each bot, and for each board with hooks on movement.
//! Then the seconds that bots take to finish a large roster, with its journal, its luck and its save.
//!
//! `cargo bench -p linstock-catalogue --bench battles -- edgehill` times only that scenario, and `-- rosters` only those.

use std::time::{Duration, Instant};

use linstock_battle::{Battle, Bot, Driver, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::{Result, Source};
use linstock_engine::{Sampling, SeededDice};

const LONG_ENOUGH: Duration = Duration::from_secs(1);
const BOTS: [Bot; 2] = [Bot::Random, Bot::General];

/// Each run starts with no odds known, so a hook is timed over as many games as its scenario was.
fn run(battle: &Battle, bot: Bot, games: u64) -> Result<Duration> {
    let start = Instant::now();
    battle.forecast([bot; 2], Sampling::new(games, 1).on_threads(1), || ())?;
    Ok(start.elapsed())
}

/// Doubles the number of games until they take long enough to time.
fn enough_games(battle: &Battle, bot: Bot) -> Result<u64> {
    let mut games = 4;
    while run(battle, bot, games)? < LONG_ENOUGH {
        games *= 2;
    }
    Ok(games)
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

fn time(name: &str, battle: &Battle, games: [u64; 2]) -> Result<()> {
    let rate = |bot: usize| run(battle, BOTS[bot], games[bot]).map(|time| games[bot] as f64 / time.as_secs_f64());
    println!("{name:<20}{:>10.0}{:>10.0}", rate(0)?, rate(1)?);
    Ok(())
}

/// For each roster, the values from which each field of a unit is drawn.
const ROSTERS: [(&str, &[&str]); 3] = [
    (
        "grand-empire",
        &[
            "arm infantry infantry infantry infantry cavalry artillery",
            "bases 2 3 4 5 6 7 8 10 12",
            "grade old-guard guards grenadiers elites crack-line veteran-line conscript-line landwehr trained-militia",
            "weapon musket musket musket rifle",
            "weight light medium heavy",
            "ranks 2 3",
            "formation line line column square open-order",
            "cover none none light medium heavy",
            "leader yes no",
        ],
    ),
    (
        "napoleon-at-war",
        &[
            "arm infantry infantry infantry infantry cavalry artillery",
            "bases 2 3 4 5 6 7 8",
            "quality elite regular poor",
            "skirmishers 0 1 2",
            "marksmen yes no",
            "officer none attached nearby",
        ],
    ),
    (
        "minimal-chance",
        &[
            "figures 8 10 12 15 16 18 20 24 30 36",
            "weapon musket musket rifle",
            "light yes no",
            "elite yes no",
            "british yes no",
            "close_formation yes no",
            "deep yes no",
            "cover yes no",
        ],
    ),
];

fn large_roster(ruleset: &str, fields: &[&str], units: usize) -> Source {
    let (mut text, mut dice) = (format!("ruleset: {ruleset}\nsides:\n"), SeededDice::new(1));
    for side in ["Red", "Blue"] {
        text += &format!("  {side}:\n");
        for number in 1..=units {
            let drawn = fields.iter().map(|field| {
                let words: Vec<&str> = field.split(' ').collect();
                format!("{}: {}", words[0], words[1 + dice.below(words.len() as u32 - 1) as usize])
            });
            text += &format!("    {side} {number}: {{{}}}\n", drawn.collect::<Vec<_>>().join(", "));
        }
    }
    Source::new("large.yaml", &text)
}

fn seconds_to_finish(scenario: &Source, bot: Bot) -> Result<f64> {
    let start = Instant::now();
    let mut driver = Driver::new(Catalogue::new().new_battle(scenario, Terms::default(), 1)?);
    driver.seat([Some(bot); 2]);
    driver.play_on()?;
    std::hint::black_box(driver.save());
    Ok(start.elapsed().as_secs_f64())
}

fn time_large_rosters() -> Result<()> {
    println!("{:<32}{:>10}{:>10}", "seconds to finish", "random", "general");
    for (ruleset, fields) in ROSTERS {
        for units in [50, 200] {
            let (scenario, name) = (large_roster(ruleset, fields, units), format!("{ruleset}, {units} a side"));
            let [random, general] = BOTS.map(|bot| seconds_to_finish(&scenario, bot));
            println!("{name:<32}{:>10.2}{:>10.2}", random?, general?);
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("{:<20}{:>10}{:>10}", "games a second", "random", "general");
    for scenario in battles::scenarios()? {
        if wanted.is_empty() || wanted.iter().any(|name| name == scenario.name) {
            let battle = Catalogue::new().new_battle(&scenario.source, Terms::default(), 1)?;
            let games = [enough_games(&battle, BOTS[0])?, enough_games(&battle, BOTS[1])?];
            time(scenario.name, &battle, games)?;
            let ruleset = battle.book().ruleset();
            for (name, hook) in HOOKS.iter().filter(|_| ruleset.procedure_index("movement").is_ok()) {
                time(name, &Catalogue::new().new_battle(&scenario.source, on_movement(&ruleset.id, hook), 1)?, games)?;
            }
        }
    }
    if wanted.is_empty() || wanted.iter().any(|name| name == "rosters") { time_large_rosters() } else { Ok(()) }
}
