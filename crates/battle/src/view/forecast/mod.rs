//! What a forecast found, in words and in JSON.

mod chance;
mod course;
mod varied;

use linstock_core::Result;
use linstock_report::number::{interval, percent, thousands};
use linstock_report::{Grid, Text, style};
use serde_json::{Value as Json, json};

use super::counted;
use super::json::merged;
use super::text::heading;
use crate::forecast::Tally;
use crate::house::Effect;
use crate::{Battle, Bot, Side, Study, Variation};
use chance::Shift;

/// A part of a forecast's report: a table, and what it means.
#[derive(Debug)]
#[non_exhaustive]
pub struct Section {
    /// What it is about.
    pub title: &'static str,
    /// Its table, whose first column names the rows.
    pub figures: Grid,
    /// The words under it.
    pub sentences: Vec<String>,
}

/// What the games of a forecast came to.
#[derive(Debug)]
pub struct Findings<'a> {
    battle: &'a Battle,
    study: Study,
    played: Played,
}

#[derive(Debug)]
enum Played {
    /// With the same games played without the house rules, if they were.
    Once(Box<Tally>, Option<Box<Tally>>),
    Varied(Variation, Vec<Tally>),
}

impl<'a> Findings<'a> {
    /// Plays a battle's games, and the same games of its `baseline`, which has no house rules.
    /// After each, `progress` is told how many there are in all.
    pub fn play(
        battle: &'a Battle,
        baseline: Option<&Battle>,
        study: Study,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Self> {
        let progress = &mut || progress(study.sampling.trials * (1 + u64::from(baseline.is_some())));
        let after = battle.tally(&study, progress)?;
        let before = baseline.map(|battle| battle.tally(&study, progress)).transpose()?;
        Ok(Self { battle, study, played: Played::Once(after.into(), before.map(Box::new)) })
    }

    /// Plays the same games for each value of a variation of the battle.
    pub fn vary(battle: &'a Battle, variation: Variation, study: Study, progress: &mut dyn FnMut(u64)) -> Result<Self> {
        let progress = &mut || progress(study.sampling.trials * variation.battles.len() as u64);
        let tallies = variation.battles.iter().map(|(_, it)| it.tally(&study, progress)).collect::<Result<_>>()?;
        Ok(Self { battle, study, played: Played::Varied(variation, tallies) })
    }

    /// What each house rule did.
    pub fn effects(&self) -> &[Effect] {
        match &self.played {
            Played::Once(tally, _) => &tally.effects,
            Played::Varied(_, tallies) => tallies.first().map_or(&[], |tally| &tally.effects),
        }
    }

    /// Each side's share of the games and the draws', unless something was varied.
    pub fn shares(&self) -> Option<[f64; 3]> {
        if let Played::Once(tally, _) = &self.played { Some(tally.shares()) } else { None }
    }

    /// As JSON.
    pub fn json(&self) -> Json {
        let (battle, bots, seed) = (self.battle, self.study.bots.map(Bot::name), self.study.sampling.seed);
        let mut json =
            json!({"scenario": battle.scenario().title, "sides": battle.sides(), "bots": bots, "seed": seed});
        if self.study.is_from_here {
            json["from_turn"] = battle.turn().into();
        }
        let (after, before) = match &self.played {
            Played::Once(after, before) => (after, before),
            Played::Varied(variation, tallies) => return merged(json, varied::json(battle, variation, tallies)),
        };
        if let Some(before) = before {
            json["baseline"] = figures(battle, before);
            let change = |Shift { change, low, high, is_clear }| json!({"change": change, "interval": [low, high], "is_beyond_chance": is_clear});
            let [first, second, draws] = Shift::all(before, after).map(change);
            json["changes"] = json!({"wins": [first, second], "draws": draws});
        }
        if !after.effects.is_empty() {
            let each = after.effects.iter().map(|Effect { house, games, changes, orders, refusals, .. }| {
                json!({"name": house, "games": games, "changes": changes, "orders": orders, "refusals": refusals})
            });
            json["house_rules"] = each.collect();
        }
        merged(figures(battle, after), json)
    }

    /// As text no wider than `width`.
    pub fn text(&self, width: usize) -> Text {
        let mut text = heading(self.battle, width);
        for Section { figures, sentences, .. } in self.sections() {
            text.push(figures.text());
            text.gap();
            sentences.into_iter().for_each(|sentence| text.paragraph(sentence, 0, width));
            text.gap();
        }
        let (games, seed) = (counted(self.study.sampling.trials as usize, "game"), self.study.sampling.seed);
        let whence = match &self.played {
            Played::Varied(..) => " for each value".to_owned(),
            _ if self.study.is_from_here => format!(" from turn {}", self.battle.turn()),
            _ => String::new(),
        };
        text.line(Text::styled(style::FAINT, format!("{games} played{whence} with --seed {seed}")));
        text
    }

    /// The report, a part at a time.
    pub fn sections(&self) -> Vec<Section> {
        let players = [0, 1].map(|side| format!("{} ({})", self.battle.sides()[side], self.study.bots[side]));
        let (after, before) = match &self.played {
            Played::Once(after, before) => (&**after, before.as_deref()),
            Played::Varied(variation, tallies) => {
                return vec![varied::section(self.battle, players, variation, tallies)];
            }
        };
        let mut sentences = vec![chance::balance(self.battle, after)];
        sentences.extend(after.won_going_first.map(|won| {
            format!(
                "The sides took turns to go first, and the one that did won {} of the games.",
                percent(after.per_game(won as f64))
            )
        }));
        sentences.extend(self.of_house_rules(before, after));
        sentences.extend(after.effects.iter().map(|effect| in_words(effect, after.forecast.games)));
        let won = Section { title: "Games won", figures: wins(players, before, after), sentences };
        [won, course::endings(self.battle, before, after)].into_iter().chain(course::units(after)).collect()
    }

    fn of_house_rules(&self, before: Option<&Tally>, after: &Tally) -> Option<String> {
        let Some(before) = before else {
            let is_needed = !self.battle.book().houses().is_empty() && !self.study.is_from_here;
            return is_needed.then(|| "The scenario cannot be played without its house rules.".to_owned());
        };
        if before.forecast == after.forecast
            && !after.effects.is_empty()
            && after.effects.iter().all(|it| it.games == 0)
        {
            return Some("These games say nothing about the house rules, which never came into play.".to_owned());
        }
        let shifts = Shift::all(before, after);
        let shift = match () {
            () if shifts.iter().any(|it| it.is_clear) => "by more than chance could",
            () if shifts.iter().any(|it| it.low > 0.0 || it.high < 0.0) => {
                "by too little to be sure of without more games"
            }
            () => "by no more than chance could",
        };
        let differ = before.winners.iter().zip(&after.winners).filter(|(one, other)| one != other).count();
        let differ = thousands(differ as u64);
        Some(format!(
            "The house rules shift the results {shift}. Both runs shared their dice, and the result differed in {differ} of the games."
        ))
    }
}

fn range(tally: &Tally, share: f64) -> String {
    let (low, high) = interval(share, tally.forecast.games);
    format!("{} to {}", percent(low), percent(high))
}

fn wins([first, second]: [String; 2], before: Option<&Tally>, after: &Tally) -> Grid {
    let mut grid = match before {
        Some(_) => Grid::headed(["", "before", "after", "95% interval", "change", "95% interval"]).right(1..=5),
        None => Grid::headed(["", "games", "share", "95% interval"]).right(1..=3),
    };
    let points = |share: f64| format!("{:+.1}", 100.0 * share);
    for (at, name) in [first, second, "draws".to_owned()].into_iter().enumerate() {
        let (share, range) = (percent(after.shares()[at]), range(after, after.shares()[at]));
        grid.row(match before.map(|before| (percent(before.shares()[at]), Shift::all(before, after)[at])) {
            Some((before, Shift { change, low, high, .. })) => {
                vec![name, before, share, range, points(change), format!("{} to {}", points(low), points(high))]
            }
            None => vec![name, thousands(after.counts()[at]), share, range],
        });
    }
    grid
}

/// One run of games as JSON.
fn figures(battle: &Battle, tally: &Tally) -> Json {
    let (forecast, name) = (tally.forecast, |side: Side| battle.sides()[side.index()]);
    let [first, second, draws] = tally.shares().map(|share| <[f64; 2]>::from(interval(share, forecast.games)));
    let won = json!({
        "games": forecast.games, "wins": forecast.wins, "draws": forecast.draws,
        "intervals": {"wins": [first, second], "draws": draws}, "mean_turns": tally.per_game(forecast.turns as f64),
        "favours": chance::favoured(tally).map(name), "won_going_first": tally.won_going_first,
    });
    merged(won, course::json(battle, tally))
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
