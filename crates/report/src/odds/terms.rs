//! The terms on which odds hold: their condition, and how their choices are made.

use linstock_engine::{Odds, Policy};
use serde_json::{Value as Json, json};

use crate::number::percent;
use crate::{Text, style};

/// A card with more rules than this is cut short, unless everything is asked for.
const MOST_RULES: usize = 10;

/// Sentences that go above the odds.
pub(crate) fn sentences(odds: &Odds) -> Vec<String> {
    let given = odds.given.iter().map(|it| format!("Given {}, which has a chance of {}.", it.test, percent(it.p)));
    let played = match odds.policy.as_deref() {
        Some(Policy { cards, .. }) if cards.is_empty() => Some("There is no choice to make here.".to_owned()),
        Some(Policy { aim, .. }) => Some(format!("Each choice is made for {aim}.")),
        None => odds
            .is_undecided
            .then(|| "Each choice takes its first option. Ask for best play to change that.".to_owned()),
    };
    let horizon = odds.policy.as_ref().and_then(|policy| policy.horizon).map(|turns| {
        format!("Play can go on longer than the {turns} throws and choices that were followed. Half as many give the same mean.")
    });
    given.chain(played).chain(horizon).collect()
}

pub(super) fn policy_text(text: &mut Text, policy: &Policy, is_whole: bool, width: usize) {
    for card in &policy.cards {
        text.gap();
        text.paragraph(
            Text::styled(style::STRONG, "How to choose").and("  ").and(Text::styled(style::FAINT, &card.purpose)),
            0,
            width,
        );
        let shown = if is_whole || card.rules.len() <= MOST_RULES { card.rules.len() } else { MOST_RULES - 1 };
        card.rules[..shown].iter().for_each(|rule| text.paragraph(rule, 2, width));
        if shown < card.rules.len() {
            let note = format!("and {} more rules, which --all lists", card.rules.len() - shown);
            text.paragraph(Text::styled(style::FAINT, note), 2, width);
        }
    }
}

pub(super) fn policy_json(policy: &Policy) -> Json {
    let cards = policy.cards.iter().map(|card| json!({"purpose": card.purpose, "rules": card.rules}));
    json!({"aim": policy.aim, "choices": cards.collect::<Json>(), "horizon": policy.horizon})
}
