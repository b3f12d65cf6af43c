//! What has happened: the log, explanations, the replay, and what a battle leaves behind.

use linstock_battle::view::json;
use linstock_battle::{Battle, Entry, Passage, Side};
use linstock_catalogue::battles;
use linstock_core::Result;
use serde::Serialize;
use serde_json::Value as Json;

use super::shape::Field;

/// One order's part of the story.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Told {
    number: usize,
    turn: u32,
    side: Option<usize>,
    order: String,
    /// False if it has been taken back.
    pub(super) stands: bool,
    is_by_standing_order: bool,
    lines: Vec<Sentence>,
}

/// A sentence, or a roll's title with its dice and its result.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Sentence {
    words: String,
    roll: Option<Rolled>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rolled {
    /// Each face, or a handful's total.
    #[cfg_attr(test, ts(type = "number[]"))]
    faces: Vec<i64>,
    is_typed: bool,
    result: Option<String>,
}

fn told((number, stands, entry): (usize, bool, &Entry)) -> Told {
    let lines = entry.passages.iter().filter_map(|passage| match passage {
        Passage::Told(words) => stands.then(|| Sentence { words: words.clone(), roll: None }),
        Passage::Rolled(it) => {
            let roll = Rolled { faces: it.faces.clone(), is_typed: it.is_typed, result: it.outcome() };
            Some(Sentence { words: it.title.clone(), roll: Some(roll) })
        }
        _ => None,
    });
    let Entry { turn, is_by_standing_order, .. } = *entry;
    let (side, order) = (entry.side.map(Side::index), entry.order.clone());
    Told { number, turn, side, order, stands, is_by_standing_order, lines: lines.collect() }
}

/// The story from the order with this number.
pub(super) fn since(battle: &Battle, first: usize) -> Vec<Told> {
    battle.record(first).map(told).filter(|told| !told.lines.is_empty()).collect()
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Log {
    story: Vec<Told>,
    luck: Vec<String>,
}

pub(super) fn log(battle: &Battle) -> Log {
    let luck = battle.luck_report().to_string();
    Log {
        story: since(battle, 0),
        luck: luck.lines().filter_map(|it| it.strip_prefix("  ")).map(str::to_owned).collect(),
    }
}

/// The working of one roll. There is none if it was refused, or today's rules would work it out differently.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Working {
    title: String,
    #[cfg_attr(test, ts(type = "Roll | null"))]
    roll: Json,
}

pub(super) fn why(battle: &Battle, number: usize) -> Result<Vec<Working>> {
    let explanation = battle.why(Some(number))?;
    let mut json = json::why(battle, &explanation);
    let each = explanation.entry.rolls().enumerate();
    Ok(each.map(|(at, recorded)| Working { title: recorded.title.clone(), roll: json["rolls"][at].take() }).collect())
}

/// A past position, and the orders that led to it from the last one shown.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Moment {
    field: Field,
    news: Vec<Told>,
    /// The number of the last order of each turn, after that of the opening.
    turn_ends: Vec<usize>,
}

pub(super) fn replay(battle: &Battle, number: usize) -> Result<Moment> {
    let journal = battle.journal();
    let ends_turn = |at: &usize| *at == 0 || journal.get(at + 1).is_none_or(|next| next.turn != journal[*at].turn);
    let turn_ends: Vec<usize> = (0..journal.len()).filter(ends_turn).collect();
    let first = turn_ends.iter().rfind(|end| **end < number).map_or(0, |end| end + 1);
    let news = battle.record(first).take_while(|(at, ..)| *at <= number).filter(|(_, stands, _)| *stands).map(told);
    Ok(Moment {
        field: Field::of(&battle.scene_after(number)?),
        news: news.filter(|told| !told.lines.is_empty()).collect(),
        turn_ends,
    })
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Written {
    html: String,
    markdown: String,
}

pub(super) fn report(battle: &Battle) -> Result<Written> {
    battle.account().map(|account| Written { html: account.html(), markdown: account.markdown() })
}

pub(super) fn survivors(battle: &Battle) -> Result<String> {
    Ok(battle.survivors(battles::game_for(battle.book()))?.text().to_owned())
}
