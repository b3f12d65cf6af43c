//! Tuning by simultaneous perturbation: every weight is nudged up or down at once, the nudged weights play their
//! opposites from both sides with the same dice, and all move a little towards whichever did better.

use linstock_battle::testing::{bout, weights};
use linstock_battle::{Bot, Side};
use linstock_core::{Diagnostic, Result};
use linstock_engine::SeededDice;

use crate::fields::{Field, Players};

/// The quickest strength, since what is tuned is the score.
const BOT: Bot = Bot::EasyMarshal;
/// A nudge multiplies or divides a weight by this.
const NUDGE: f64 = 1.7;
/// The share of a nudge that a weight moves for a clean win at first. It falls to half of that.
const RATE: f64 = 0.08;

type Weights = Vec<(&'static str, f64)>;

fn nudged(weights: &Weights, by: impl Fn(usize) -> f64) -> Weights {
    weights.iter().enumerate().map(|(at, (name, weight))| (*name, weight * NUDGE.powf(by(at)))).collect()
}

/// From 1 for the first weights winning without loss, to -1. They play the others from both sides, or else
/// each plays the general from the same side, so that they do not only learn to beat their own like.
fn duel(field: &Field, [one, other]: [&Weights; 2], general: Option<Side>, number: u64, players: &mut Players) -> f64 {
    let bots = Side::BOTH.map(|side| if general == Some(side) { Bot::General } else { BOT });
    let mut lead = |weights: [&Weights; 2]| {
        let (winner, [first, second]) =
            bout(&field.battle, bots, weights.map(Vec::as_slice), number, players.of(field));
        winner.map_or(0.0, |side| if side == Side::First { 0.5 } else { -0.5 })
            + (2.0 * (second - first)).clamp(-0.5, 0.5)
    };
    (lead([one, other]) - lead([other, one])) / 2.0
}

/// Each group of fields gets as many games as another. They must all be of one game.
pub(crate) fn run(groups: &[Vec<Field>], games: u64) -> Result<()> {
    let mut now = weights(&groups[0][0].battle);
    if groups.iter().flatten().any(|field| weights(&field.battle) != now) {
        return Err(Diagnostic::new("tune one game at a time"));
    }
    let (mut players, mut dice, pairs) = (Players::default(), SeededDice::new(1), games / 2);
    for (pair, group) in (0..pairs).zip(groups.iter().cycle()) {
        let field = &group[dice.below(group.len() as u32) as usize];
        let signs: Vec<f64> = now.iter().map(|_| [-1.0, 1.0][dice.below(2) as usize]).collect();
        let [up, down] = [1.0, -1.0].map(|way| nudged(&now, |at| way * signs[at]));
        // The benchmark's games have small numbers, and these have large ones.
        let general = Side::BOTH.get(dice.below(3) as usize).copied();
        let lead = duel(field, [&up, &down], general, (1 << 20) + u64::from(dice.below(1 << 30)), &mut players);
        let rate = RATE * (1.0 - 0.5 * pair as f64 / pairs as f64);
        now = nudged(&now, |at| rate * lead * signs[at]);
    }
    now.iter().for_each(|(name, weight)| println!("    ({name:?}, {weight:.3}),"));
    Ok(())
}
