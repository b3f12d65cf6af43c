//! A battle as text for a terminal, and as JSON.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};
use linstock_battle::{Battle, Entry, Ink, Passage, Picture, Report, Side};
use linstock_core::{Result, names};
use linstock_engine::Query;
use linstock_report::odds::{Detail, Forecast};
use linstock_report::{Grid, Text, json, roll, style};
use serde_json::{Value as Json, json};

use crate::output;

pub(super) fn style_of(ink: Ink) -> Style {
    match ink {
        Ink::Strong => style::STRONG,
        Ink::Faint => style::FAINT,
        Ink::Side(Side::First) => AnsiColor::Red.on_default().bold(),
        Ink::Side(Side::Second) => AnsiColor::Blue.on_default().bold(),
        Ink::Green => AnsiColor::Green.on_default(),
        Ink::Water => AnsiColor::Cyan.on_default(),
        Ink::Earth => AnsiColor::Yellow.on_default(),
        _ => Style::new(),
    }
}

pub(super) fn painted(picture: &Picture) -> Text {
    let mut text = Text::new();
    for (ink, words) in picture.spans() {
        if words == "\n" { text.line("") } else { text.push(Text::styled(style_of(ink), words)) }
    }
    text
}

/// A story. Its lines are wrapped for a terminal, and elsewhere left whole to be searched.
pub(super) fn told(story: &Picture) -> Text {
    if std::io::stdout().is_terminal() { painted(&story.wrapped(output::width())) } else { painted(story) }
}

/// The board, less any lists of units that would push it off a terminal's screen with so many more lines.
pub(super) fn board_above(battle: &Battle, lines: usize) -> Text {
    let rows = terminal_size::terminal_size_of(std::io::stdout()).map_or(usize::MAX, |(_, rows)| rows.0.into());
    let board = battle.board();
    let shown = board.cropped(rows.saturating_sub(lines));
    let mut text = painted(&shown);
    if shown != board {
        text.line(Text::styled(style::FAINT, "`show` has the rest."));
    }
    text
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", linstock_report::number::thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The battle's title and rules, and a gap.
pub(super) fn heading(battle: &Battle) -> Text {
    let (mut text, amendments) = (Text::new(), &battle.terms().amendments);
    let ruleset = Text::styled(style::FAINT, format!("  {}", battle.book().ruleset().title));
    text.line(Text::styled(style::STRONG, &battle.scenario().title).and(ruleset));
    let houses = battle.book().houses().iter().map(|house| format!("house rule {house}"));
    let rulings = amendments.readings.iter().map(|(ruling, reading)| format!("ruling {ruling}={reading}"));
    let tables = amendments.tables.iter().map(|table| format!("table {}", table.name()));
    let all: Vec<String> = houses.chain(rulings).chain(tables).collect();
    if !all.is_empty() {
        text.paragraph(Text::styled(style::HOUSE, format!("with {}", all.join(", "))), 0, output::width());
    }
    text.gap();
    text
}

pub(super) fn standing(battle: &Battle) -> Text {
    let mut text = Text::new();
    text.line(Text::styled(style::STRONG, battle.standing()));
    text
}

pub(super) fn position(battle: &Battle) -> Text {
    let mut text = heading(battle).and(painted(&battle.board()));
    text.gap();
    text.and(standing(battle))
}

/// The legal orders that have all of these words in them.
pub(super) fn orders_with(battle: &Battle, words: &str) -> Vec<String> {
    let words: Vec<_> = words.split_whitespace().map(|word| names::kebab(word.trim_matches(['"', '\'']))).collect();
    let mut orders = battle.orders();
    orders.retain(|order| words.iter().all(|word| names::kebab(order).contains(word.as_str())));
    orders
}

pub(super) fn no_orders(battle: &Battle) -> String {
    match battle.result() {
        Some(_) => format!("The battle is over. {}", battle.standing()),
        None => "No legal order has those words.".to_owned(),
    }
}

pub(super) fn forms(battle: &Battle) -> Text {
    let mut grid = Grid::new().indent(2).wrap(output::width());
    battle.forms().iter().for_each(|form| grid.row([Text::styled(style::NAME, &form.words), (&form.about).into()]));
    grid.text()
}

/// What an order did, with each roll explained step by step.
pub(super) fn report(report: &Report) -> Text {
    let (mut text, mut rolls) = (Text::new(), report.rolls.iter());
    for passage in &report.entry.passages {
        match passage {
            Passage::Told(sentence) => text.line(sentence),
            Passage::Rolled(resolution) if resolution.is_refused() => {
                let faces: String = resolution.faces.iter().map(|face| format!(" {face}")).collect();
                text.line(Text::styled(style::STRONG, &resolution.title).and(format!(". Dice{faces}.")));
            }
            Passage::Rolled(resolution) => {
                text.gap();
                text.line(Text::styled(style::STRONG, &resolution.title));
                rolls
                    .next()
                    .into_iter()
                    .for_each(|(situation, roll)| text.push(roll::text(situation, roll, None, output::width())));
                text.gap();
            }
            _ => {}
        }
    }
    text
}

pub(super) fn taken_back(entry: &Entry) -> Text {
    let mut text = Text::new();
    text.line(format!("Taken back: {}", entry.order));
    text
}

/// The exact odds of a roll that an order would make.
pub(super) struct AttackOdds {
    title: String,
    forecast: Forecast,
}

impl AttackOdds {
    pub(super) fn of(battle: &Battle, order: &str) -> Result<Vec<Self>> {
        let each = battle.attacks(order)?.into_iter().map(|attack| {
            let mut forecast =
                Forecast::new(attack.situation, &Query::all(), None, |situation, query| situation.odds(query))?;
            // An order that is always refused never gets this far.
            forecast.odds = forecast.odds.map_err(|rule| rule.about("on some throws only, so it has no exact odds"));
            Ok(Self { title: attack.title, forecast })
        });
        each.collect()
    }
}

pub(super) fn odds(attacks: &[AttackOdds]) -> Text {
    let mut text = Text::new();
    for attack in attacks {
        text.gap();
        text.line(Text::styled(style::STRONG, &attack.title));
        text.push(attack.forecast.text(Detail::Readable, output::width()));
    }
    if attacks.is_empty() {
        text.line("That order rolls no dice.");
    }
    text
}

/// One line, in which each attack has the shape that `linstock odds` prints, and a title.
pub(super) fn odds_json(attacks: &[AttackOdds]) -> String {
    let each = attacks.iter().map(|attack| {
        merged(json!({"title": attack.title}), serde_json::from_str(&attack.forecast.json()).unwrap_or_default())
    });
    json::line(&json!({"attacks": each.collect::<Json>()}))
}

/// The keys of one object, and then those of another.
pub(super) fn merged(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn side_json(battle: &Battle, side: Option<Side>) -> Json {
    side.map(|side| battle.sides()[side.index()]).into()
}

fn result_json(battle: &Battle) -> Json {
    battle.result().map(|verdict| json!({"winner": side_json(battle, verdict.winner), "why": verdict.why})).into()
}

pub(super) fn position_json(battle: &Battle) -> Json {
    json!({
        "title": battle.scenario().title, "ruleset": battle.book().ruleset().id, "seed": battle.seed(),
        "turn": battle.turn(), "phase": battle.phase(), "sides": battle.sides(),
        "to_act": side_json(battle, battle.to_act()), "units": battle.units(), "result": result_json(battle),
        "battle": battle.kept(),
    })
}

fn entry_json(battle: &Battle, entry: &Entry) -> Json {
    let story: Json = entry.story().to_string().lines().map(str::trim).collect();
    json!({"turn": entry.turn, "side": side_json(battle, entry.side), "order": entry.order, "dice": entry.faces(), "story": story})
}

/// The order and its rolls, and then the position that it leads to.
pub(super) fn report_json(battle: &Battle, report: &Report) -> Json {
    let rolls: Json = report.rolls.iter().map(|(situation, roll)| roll::json(situation, roll, None)).collect();
    merged(merged(entry_json(battle, &report.entry), json!({"rolls": rolls})), position_json(battle))
}

pub(super) fn log_json(battle: &Battle) -> Json {
    let entries: Vec<Json> = battle.journal().iter().map(|entry| entry_json(battle, entry)).collect();
    let luck = battle.luck().into_iter().map(|luck| {
        let side = side_json(battle, Some(luck.side));
        json!({"side": side, "what": luck.what, "actual": luck.actual, "expected": luck.expected, "sd": luck.variance.sqrt()})
    });
    json!({"opening": entries.first(), "orders": entries.get(1..), "result": result_json(battle), "luck": luck.collect::<Json>()})
}
