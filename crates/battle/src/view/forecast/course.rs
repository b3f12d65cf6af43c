//! How a forecast's games went: their endings, the losses, and the units that decided them.

use linstock_report::Grid;
use linstock_report::number::{percent, thousands};
use serde_json::{Value as Json, json};

use super::Section;
use crate::forecast::{Ending, How, Record, Tally};
use crate::{Battle, Side};

/// The units of each side that are shown.
const MOST_UNITS: usize = 3;

/// A mean strength, as exactly as is worth saying.
fn amount(mean: f64) -> String {
    if mean >= 100.0 { thousands(mean.round() as u64) } else { format!("{mean:.1}") }
}

fn in_words(battle: &Battle, Ending { winner, how, .. }: &Ending) -> String {
    let how = match how {
        How::Broken if winner.is_none() => "with both sides broken",
        How::Broken => "with the enemy broken",
        How::Points => "on points",
        How::LastTurn => "after the last turn",
        How::Otherwise => "by another rule",
    };
    format!("{}, {how}", winner.map_or("a draw", |side| battle.sides()[side.index()]))
}

pub(super) fn endings(battle: &Battle, before: Option<&Tally>, after: &Tally) -> Section {
    let mut grid = Grid::headed(["how it ends", "share", "usual turn", "8 in 10 end in"]).right(1..=3);
    for ending in &after.endings {
        let [early, usual, late] = [0.1, 0.5, 0.9].map(|share| ending.turn_at(share));
        let span = if early == late { early.to_string() } else { format!("{early} to {late}") };
        grid.row([in_words(battle, ending), percent(after.per_game(ending.games() as f64)), usual.to_string(), span]);
    }
    let turns = |tally: &Tally| tally.per_game(tally.forecast.turns as f64);
    let against = before.map(|before| format!(", against {:.1} without the house rules", turns(before)));
    let length = format!("A game lasts {:.1} turns on average{}.", turns(after), against.unwrap_or_default());
    let losses = after.records.first().map(|first| {
        let [one, other] = Side::BOTH.map(|side| {
            let ((lost, all), name) = (after.losses(side), battle.sides()[side.index()]);
            let share = 100.0 * lost / all.max(1) as f64;
            format!("{} of {} {} ({share:.0}%) for {name}", amount(lost), thousands(all as u64), first.unit.noun)
        });
        format!("Losses average {one}, and {other}.")
    });
    Section { title: "How games end", figures: grid, sentences: [length].into_iter().chain(losses).collect() }
}

impl Record {
    /// Its side's share of the games in which it inflicted more than it suffered, and of the others, if there were any.
    fn wins(&self, tally: &Tally) -> [Option<f64>; 2] {
        let (games, wins) = (tally.forecast.games, tally.forecast.wins[self.unit.side.index()]);
        let both = [(self.ahead_and_won, self.ahead), (wins - self.ahead_and_won, games - self.ahead)];
        both.map(|(wins, games)| (games > 0).then(|| wins as f64 / games as f64))
    }

    /// How surely its side's fortunes go with its own. Of units that make no difference, the more harmful comes first.
    fn sway(&self, tally: &Tally) -> (f64, f64) {
        let [Some(ahead), Some(behind)] = self.wins(tally) else { return (0.0, self.inflicted) };
        let evenness = (self.ahead as f64 * (tally.forecast.games - self.ahead) as f64).sqrt();
        ((ahead - behind).max(0.0) * evenness, self.inflicted)
    }
}

/// Nothing, if no unit did any harm.
pub(super) fn units(tally: &Tally) -> Option<Section> {
    let noun = &tally.records.iter().find(|it| it.inflicted > 0.0)?.unit.noun;
    let mut grid = Grid::headed(["deciding units", "inflicts", "suffers", "lost", "if ahead", "if not"]).right(1..=5);
    for side in Side::BOTH {
        let mut army: Vec<&Record> =
            tally.records.iter().filter(|it| it.unit.side == side && it.inflicted > 0.0).collect();
        for _ in 0..MOST_UNITS.min(army.len()) {
            let best = (0..army.len())
                .reduce(|best, at| if army[at].sway(tally) > army[best].sway(tally) { at } else { best });
            let it = army.remove(best.unwrap_or(0));
            let [inflicts, suffers, lost] =
                [it.inflicted, it.suffered as f64, it.lost as f64].map(|it| tally.per_game(it));
            let [ahead, behind] = it.wins(tally).map(|share| share.map(percent).unwrap_or_default());
            let name = format!("{} ({})", it.unit.name, it.unit.side_name);
            grid.row([name, amount(inflicts), amount(suffers), percent(lost), ahead, behind]);
        }
    }
    let key = format!(
        "A unit is ahead in a game if it inflicts the loss of more {noun} than it suffers. The last two columns give how often its side then wins."
    );
    Some(Section { title: "Deciding units", figures: grid, sentences: vec![key] })
}

pub(super) fn json(battle: &Battle, tally: &Tally) -> Json {
    let endings = tally.endings.iter().map(|it| {
        let winner = it.winner.map(|side| battle.sides()[side.index()]);
        json!({"winner": winner, "how": it.how.name(), "games": it.games(), "by_turn": it.by_turn.get(1..)})
    });
    let losses = Side::BOTH.map(|side| tally.losses(side)).map(|(mean, of)| json!({"mean": mean, "of": of}));
    let units = tally.records.iter().map(|it| {
        let [inflicted, suffered] = [it.inflicted, it.suffered as f64].map(|total| tally.per_game(total));
        json!({
            "name": it.unit.name, "side": it.unit.side_name, "mean_inflicted": inflicted, "mean_suffered": suffered,
            "games_lost": it.lost, "games_ahead": it.ahead, "wins_when_ahead": it.ahead_and_won,
        })
    });
    json!({"endings": endings.collect::<Json>(), "losses": losses, "units": units.collect::<Json>()})
}
