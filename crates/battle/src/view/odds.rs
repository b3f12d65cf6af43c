//! The exact odds of an order, before it is given.

use linstock_core::Result;
use linstock_engine::Query;
use linstock_report::odds::{Detail, Forecast};
use linstock_report::{Text, style};
use serde_json::{Value as Json, json};

use super::json::merged;
use crate::Battle;

/// The title and the exact odds of each roll that an order is sure to make.
#[derive(Debug)]
pub struct OrderOdds(Vec<(String, Forecast)>);

impl OrderOdds {
    /// Works them out. An illegal order is refused.
    pub fn of(battle: &Battle, order: &str) -> Result<Self> {
        let each = battle.attacks(order)?.into_iter().map(|attack| {
            let mut forecast =
                Forecast::new(attack.situation, &Query::all(), None, |situation, query| situation.odds(query))?;
            // An order that is always refused never gets this far.
            forecast.odds = forecast.odds.map_err(|rule| rule.about("on some throws only, so it has no exact odds"));
            Ok((attack.title, forecast))
        });
        each.collect::<Result<_>>().map(Self)
    }

    /// Each roll's title and odds.
    pub fn each(&self) -> impl Iterator<Item = (&str, &Forecast)> {
        self.0.iter().map(|(title, forecast)| (title.as_str(), forecast))
    }

    /// As text no wider than `width`.
    pub fn text(&self, width: usize) -> Text {
        let mut text = Text::new();
        for (title, forecast) in &self.0 {
            text.gap();
            text.line(Text::styled(style::STRONG, title));
            text.push(forecast.text(Detail::Readable, width));
        }
        if self.0.is_empty() {
            text.line("That order rolls no dice.");
        }
        text
    }

    /// Its `attacks`, each with a title and the shape that `linstock odds` prints.
    pub fn json(&self) -> Json {
        let each = self.0.iter().map(|(title, forecast)| {
            merged(json!({"title": title}), serde_json::from_str(&forecast.json()).unwrap_or_default())
        });
        json!({"attacks": each.collect::<Json>()})
    }
}
