//! The forecasts of a variation, and where among them the battle is even.

use linstock_report::Grid;
use linstock_report::number::{percent, thousands};
use serde_json::{Value as Json, json};

use super::chance::favoured;
use super::{Section, figures};
use crate::forecast::Tally;
use crate::view::json::merged;
use crate::{Battle, Variation};

/// The first side's share of the games, less the second's.
fn lead(tally: &Tally) -> f64 {
    tally.shares()[0] - tally.shares()[1]
}

/// Where a straight line through the leads is at nothing, if the values are numbers and the lead changes hands among
/// them. The line is fitted to the values from the last that is clearly one side's to the first that is clearly the other's.
fn even_at(variation: &Variation, tallies: &[Tally]) -> Option<f64> {
    let values = variation.battles.iter().map(|(value, _)| value.parse::<f64>().ok());
    let all: Vec<(f64, &Tally)> =
        values.zip(tallies).map(|(value, tally)| Some((value?, tally))).collect::<Option<_>>()?;
    let fit = |points: &[(f64, &Tally)]| {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|it| of(it.0, lead(it.1))).sum::<f64>() / points.len() as f64
        };
        let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
        let even = x - y * mean(&|it, _| (it - x) * (it - x)) / mean(&|it, lead| (it - x) * (lead - y));
        (points.iter().any(|it| it.0 <= even) && points.iter().any(|it| it.0 >= even)).then_some(even)
    };
    let clear: Vec<usize> = (0..all.len()).filter(|at| favoured(all[*at].1).is_some()).collect();
    let turn = clear.windows(2).find(|pair| favoured(all[pair[0]].1) != favoured(all[pair[1]].1));
    // With no clear lead at any value, a line would be drawn through luck alone.
    turn.map_or(Some(&all[..]).filter(|_| !clear.is_empty()), |pair| Some(&all[pair[0]..=pair[1]])).and_then(fit)
}

/// To two figures, or three if the first is a 1, which is as much as the games can tell.
fn roughly(value: f64) -> String {
    let step =
        std::iter::successors(Some(1.0), |step| Some(step * 10.0)).find(|step| value < 200.0 * step).unwrap_or(1.0);
    thousands(((value / step).round() * step) as u64)
}

pub(super) fn section(battle: &Battle, players: [String; 2], variation: &Variation, tallies: &[Tally]) -> Section {
    let (Variation { name, key, battles }, [first, second]) = (variation, players);
    let mut grid = Grid::headed([&format!("{name}: {key}"), &first, &second, "draws", "favours"]).right(1..=3);
    let mut even = Vec::new();
    for ((value, _), tally) in battles.iter().zip(tallies) {
        let side = favoured(tally).map(|side| battle.sides()[side.index()]);
        even.extend(side.is_none().then_some(value.as_str()));
        let [first, second, draws] = tally.shares().map(percent);
        grid.row([value, &first, &second, &draws, side.unwrap_or("neither")]);
    }
    let is_one_sided = tallies.windows(2).all(|pair| favoured(&pair[0]) == favoured(&pair[1]));
    let sentence = match (even_at(variation, tallies), &even[..]) {
        (Some(value), _) => format!("With these bots it is even at about {key}={}.", roughly(value)),
        (None, []) if is_one_sided => "No value makes it even. Try others, or vary something else.".to_owned(),
        (None, []) => "The lead changes hands, but no value makes it even.".to_owned(),
        (None, _) if is_one_sided => "No value gives a lead that is well beyond chance.".to_owned(),
        (None, even) => format!("With these bots it may be even at {key}={}.", even.join(" or ")),
    };
    Section { title: "Games won", figures: grid, sentences: vec![sentence] }
}

pub(super) fn json(battle: &Battle, variation: &Variation, tallies: &[Tally]) -> Json {
    let each = variation.battles.iter().zip(tallies);
    let each = each.map(|((value, _), tally)| merged(json!({"value": value}), figures(battle, tally)));
    let even_at = even_at(variation, tallies);
    json!({"vary": {"name": variation.name, "key": variation.key}, "values": each.collect::<Json>(), "even_at": even_at})
}
