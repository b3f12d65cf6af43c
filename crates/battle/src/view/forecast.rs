//! What a forecast found, in words and in JSON.

use linstock_core::Result;
use linstock_engine::Sampling;
use linstock_report::number::{interval, percent, thousands};
use linstock_report::{Grid, Text, style};
use serde_json::{Value as Json, json};

use super::counted;
use super::json::merged;
use super::text::heading;
use crate::house::Effect;
use crate::{Battle, Bot, Forecast};

/// A forecast, and the same without its house rules if it has any.
#[derive(Debug)]
pub struct Findings<'a> {
    battle: &'a Battle,
    bots: [Bot; 2],
    after: Forecast,
    effects: Vec<Effect>,
    before: Option<Forecast>,
}

impl<'a> Findings<'a> {
    /// Plays a battle's games, and as many of its `baseline`. `progress` hears of each.
    pub fn play(
        battle: &'a Battle,
        baseline: Option<&Battle>,
        bots: [Bot; 2],
        sampling: Sampling,
        mut progress: impl FnMut(),
    ) -> Result<Self> {
        let (after, effects) = battle.forecast_with_effects(bots, sampling, &mut progress)?;
        let before = baseline.map(|battle| battle.forecast(bots, sampling, progress)).transpose()?;
        Ok(Self { battle, bots, after, effects, before })
    }

    /// What each house rule did.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// As JSON.
    pub fn json(&self) -> Json {
        let figures = |forecast: &Forecast| {
            let [first, second, draws] =
                shares(forecast).map(|share| <[f64; 2]>::from(interval(share, forecast.games)));
            json!({
                "games": forecast.games, "wins": forecast.wins, "draws": forecast.draws,
                "intervals": {"wins": [first, second], "draws": draws}, "mean_turns": mean_turns(forecast),
            })
        };
        let (battle, bots) = (self.battle, self.bots.map(Bot::name));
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
        merged(figures(&self.after), setting)
    }

    /// As text no wider than `width`.
    pub fn text(&self, width: usize) -> Text {
        let mut text = heading(self.battle, width).and(self.figures().text());
        text.gap();
        self.sentences().into_iter().for_each(|sentence| text.paragraph(sentence, 0, width));
        let (games, seed) = (self.after.games as usize, self.battle.seed());
        text.line(Text::styled(style::FAINT, format!("{} played with --seed {seed}", counted(games, "game"))));
        text
    }

    /// Each side's share of the games, and the draws'.
    pub fn shares(&self) -> [f64; 3] {
        shares(&self.after)
    }

    /// The shares as a table, with their intervals.
    pub fn figures(&self) -> Grid {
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
        grid
    }

    /// What the figures mean, and what each house rule did.
    pub fn sentences(&self) -> Vec<String> {
        self.conclusions().into_iter().chain(self.effects.iter().map(|it| in_words(it, self.after.games))).collect()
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
        counted(played as usize, "game"),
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
