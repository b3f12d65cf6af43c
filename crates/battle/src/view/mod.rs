//! A battle in words and in JSON, for whatever shows it. A terminal and a page only draw these.

mod forecast;
pub mod json;
mod odds;
pub mod text;
mod touched;

use linstock_core::names;

pub use forecast::{Findings, Section};
pub use odds::OrderOdds;
pub use touched::{Before, units};

use crate::Battle;

/// A count and its noun: `1 order`, `1,200 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", linstock_report::number::thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The legal orders that have all of these words in them.
pub fn orders_with(battle: &Battle, words: &str) -> Vec<String> {
    let words: Vec<_> = words.split_whitespace().map(|word| names::kebab(word.trim_matches(['"', '\'']))).collect();
    let mut orders = battle.orders();
    orders.retain(|order| words.iter().all(|word| names::kebab(order).contains(word.as_str())));
    orders
}
