//! `linstock battle forecast`.

use linstock_battle::house::Effect;
use linstock_battle::{Battle, Bot, Forecast};
use linstock_core::Result;
use linstock_engine::{Sampling, workers};
use linstock_report::number::{interval, percent, thousands};
use linstock_report::{Grid, Text, style};
use serde_json::{Value as Json, json};

use super::start::Setting;
use super::{BotArgs, view};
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

/// A forecast, and the same without its house rules if it has any.
struct Findings {
    battle: Battle,
    bots: [Bot; 2],
    after: Forecast,
    effects: Vec<Effect>,
    before: Option<Forecast>,
}

pub(super) fn run(args: &Args, json: bool) -> Outcome {
    let findings = Findings::play(args)?;
    if json { output::json(&findings.json()) } else { output::text(&findings.text()) }
}

impl Findings {
    fn play(args: &Args) -> Result<Self> {
        let (bots, seed) = (args.bots.read()?, args.seed.map_or_else(fresh_seed, Ok)?);
        let Setting { catalogue, scenario, terms } =
            Setting::find(&args.scenario, args.rules.read_for_games(args.games)?)?;
        let has_houses = !terms.amendments.houses.is_empty();
        let battle = catalogue.new_battle(&scenario, terms, seed)?;
        // A scenario may need its house rule to be set up at all, and then there is no baseline.
        let baseline = has_houses.then(|| catalogue.without_house_rules(&battle)).flatten();

        let sampling =
            Sampling::new(args.games, seed).on_threads(args.threads.map_or_else(workers::available, usize::from));
        let progress = Progress::bar("playing", args.games.saturating_mul(1 + u64::from(baseline.is_some())));
        let (after, effects) = battle.forecast_with_effects(bots, sampling, || progress.advance(1))?;
        let before = baseline.map(|battle| battle.forecast(bots, sampling, || progress.advance(1))).transpose()?;
        linstock_catalogue::warn_of_inputs_unset_in_forecast(&battle, &effects)?;
        Ok(Self { battle, bots, after, effects, before })
    }

    fn json(&self) -> Json {
        let figures = |forecast: &Forecast| {
            let [first, second, draws] =
                shares(forecast).map(|share| <[f64; 2]>::from(interval(share, forecast.games)));
            json!({
                "games": forecast.games, "wins": forecast.wins, "draws": forecast.draws,
                "intervals": {"wins": [first, second], "draws": draws}, "mean_turns": mean_turns(forecast),
            })
        };
        let (battle, bots) = (&self.battle, self.bots.map(Bot::name));
        let mut setting =
            json!({"scenario": battle.scenario().title, "sides": battle.sides(), "bots": bots, "seed": battle.seed()});
        if let Some(before) = &self.before {
            setting["baseline"] = figures(before);
        }
        if !self.effects.is_empty() {
            let each = self.effects.iter().map(|Effect { house, games, changes, orders, refusals, .. }| {
                json!({"name": house, "games": games, "changes": changes, "orders": orders, "refusals": refusals})
            });
            setting["house_rules"] = each.collect();
        }
        view::merged(figures(&self.after), setting)
    }

    fn text(&self) -> Text {
        let [first, second] = [0, 1].map(|side| format!("{} ({})", self.battle.sides()[side], self.bots[side]));
        let mut grid = match self.before {
            Some(_) => Grid::headed(["", "before", "95% interval", "after", "95% interval", "change"]).right(1..=5),
            None => Grid::headed(["", "games", "share", "95% interval"]).right(1..=3),
        };
        let (games, after) = (self.after.games, shares(&self.after));
        let range = |share| {
            let (low, high) = interval(share, games);
            format!("{} to {}", percent(low), percent(high))
        };
        for (at, name) in [first, second, "draws".to_owned()].into_iter().enumerate() {
            let (count, after) = (counts(&self.after)[at], after[at]);
            grid.row(match self.before.map(|before| shares(&before)[at]) {
                Some(before) => {
                    let change = format!("{:+.1}", 100.0 * (after - before));
                    vec![name, percent(before), range(before), percent(after), range(after), change]
                }
                None => vec![name, thousands(count), percent(after), range(after)],
            });
        }
        let mut text = view::heading(&self.battle).and(grid.text());
        text.gap();
        let effects = self.effects.iter().map(|effect| in_words(effect, games));
        self.conclusions().into_iter().chain(effects).for_each(|sentence| text.paragraph(sentence, 0, output::width()));
        let seed = self.battle.seed();
        text.line(Text::styled(
            style::FAINT,
            format!("{} played with --seed {seed}", view::counted(games as usize, "game")),
        ));
        text
    }

    fn conclusions(&self) -> Vec<String> {
        let (after, decided) = (&self.after, self.after.wins[0] + self.after.wins[1]);
        let balance = match interval(after.wins[0] as f64 / decided.max(1) as f64, decided) {
            _ if decided == 0 => "No game had a winner.".to_owned(),
            (low, _) if low > 0.5 => format!("With these bots it favours {}.", self.battle.sides()[0]),
            (_, high) if high < 0.5 => format!("With these bots it favours {}.", self.battle.sides()[1]),
            _ => "Neither side's lead is more than chance could give.".to_owned(),
        };
        let length = format!("A game lasts {:.1} turns on average", mean_turns(after));
        match &self.before {
            Some(before)
                if before == after
                    && !self.effects.is_empty()
                    && self.effects.iter().all(|effect| effect.games == 0) =>
            {
                vec![
                    balance,
                    format!("{length}. These games say nothing about the house rules, which never came into play."),
                ]
            }
            Some(before) => {
                let shift = if differ(before, after) { "more than" } else { "no more than" };
                let shift = format!("The house rules shift the results by {shift} chance could.");
                vec![balance, shift, format!("{length}, against {:.1} without them.", mean_turns(before))]
            }
            None if self.battle.book().houses().is_empty() => vec![balance, format!("{length}.")],
            None => vec![balance, format!("{length}. The scenario cannot be played without its house rules.")],
        }
    }
}

fn in_words(Effect { house, games, changes, orders, refusals, .. }: &Effect, played: u64) -> String {
    if *games == 0 {
        return format!("{house} changed nothing in any game.");
    }
    let deeds = [
        ("altered ", changes, "roll or move", "rolls or moves"),
        ("gave ", orders, "order", "orders"),
        ("forbade something in ", refusals, "turn", "turns"),
    ];
    let deeds = deeds.into_iter().filter(|it| *it.1 > 0);
    let deeds: Vec<String> = deeds
        .map(|(verb, count, one, many)| format!("{verb}{} {}", thousands(*count), if *count == 1 { one } else { many }))
        .collect();
    format!(
        "{house} came into play in {} of {}: it {}.",
        thousands(*games),
        view::counted(played as usize, "game"),
        deeds.join("; it ")
    )
}

fn counts(forecast: &Forecast) -> [u64; 3] {
    [forecast.wins[0], forecast.wins[1], forecast.draws]
}

fn shares(forecast: &Forecast) -> [f64; 3] {
    counts(forecast).map(|count| count as f64 / forecast.games as f64)
}

/// Whether any share has moved further than its two intervals allow together: Newcombe's test.
fn differ(before: &Forecast, after: &Forecast) -> bool {
    shares(before).into_iter().zip(shares(after)).any(|(one, other)| {
        let (less, more) = (one.min(other), one.max(other));
        more - less > (interval(less, after.games).1 - less).hypot(more - interval(more, after.games).0)
    })
}

fn mean_turns(forecast: &Forecast) -> f64 {
    forecast.turns as f64 / forecast.games as f64
}
