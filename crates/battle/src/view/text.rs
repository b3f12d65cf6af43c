//! A battle as styled text. Where a function takes a `width`, no line is wider.

use anstyle::{AnsiColor, Style};
use linstock_engine::{Roll, Situation};
use linstock_report::number::decimal;
use linstock_report::{Grid, Text, roll, style};

use crate::standing::in_words;
use crate::story::Margin;
use crate::{Battle, Driver, Entry, Explanation, Ink, Passage, Picture, Report, Side};

/// How an ink shows in a terminal.
pub fn style_of(ink: Ink) -> Style {
    match ink {
        Ink::Strong => style::STRONG,
        Ink::Faint => style::FAINT,
        Ink::Side(Side::First) => AnsiColor::Red.on_default().bold(),
        Ink::Side(Side::Second) => AnsiColor::Blue.on_default().bold(),
        Ink::Green => AnsiColor::Green.on_default(),
        Ink::Water => AnsiColor::Cyan.on_default(),
        Ink::Earth => AnsiColor::Yellow.on_default(),
        Ink::Plain => Style::new(),
    }
}

/// A picture in those styles.
pub fn painted(picture: &Picture) -> Text {
    let mut text = Text::new();
    for (ink, words) in picture.spans() {
        if words == "\n" { text.line("") } else { text.push(Text::styled(style_of(ink), words)) }
    }
    text
}

/// The battle's title and rules, and a gap.
pub fn heading(battle: &Battle, width: usize) -> Text {
    let (mut text, all) = (Text::new(), battle.amendments());
    let ruleset = Text::styled(style::FAINT, format!("  {}", battle.book().ruleset().title));
    text.line(Text::styled(style::STRONG, &battle.scenario().title).and(ruleset));
    if !all.is_empty() {
        text.paragraph(Text::styled(style::HOUSE, format!("with {}", all.join(", "))), 0, width);
    }
    text.gap();
    text
}

/// The ruleset and whatever amends it, in a line.
pub fn rules(battle: &Battle) -> String {
    let (title, all) = (&battle.book().ruleset().title, battle.amendments());
    if all.is_empty() { title.clone() } else { format!("{title}, with {}", all.join(", ")) }
}

/// Whose order it is, or how the battle ended.
pub fn standing(battle: &Battle) -> Text {
    let mut text = Text::new();
    text.line(Text::styled(style::STRONG, battle.standing()));
    text
}

/// The heading, the board, any standing orders, and whose order it is.
pub fn position(battle: &Battle, width: usize) -> Text {
    let mut text = heading(battle, width).and(painted(&battle.board()));
    for side in Side::BOTH {
        if let orders @ [_, ..] = battle.history.standing_orders().of(side) {
            let orders = format!("Standing orders for {}: {}", battle.sides()[side.index()], in_words(orders));
            text.paragraph(Text::styled(style::FAINT, orders), 0, width);
        }
    }
    text.gap();
    text.and(standing(battle))
}

/// Why a list of orders is empty.
pub fn no_orders(battle: &Battle) -> String {
    match battle.result() {
        Some(_) => format!("The battle is over. {}", battle.standing()),
        None => "No legal order has those words.".to_owned(),
    }
}

/// Legal orders, numbered, each with what can be expected of it.
pub fn orders(driver: &mut Driver, orders: &[String], width: usize) -> Text {
    let mut grid = Grid::new().right([0]).indent(1).wrap(width);
    for (at, order) in orders.iter().enumerate() {
        let each = driver.prospects(order).unwrap_or_default().into_iter().map(|(side, what, mean)| {
            let whose = if driver.battle().to_act() == Some(side) { "" } else { " by the enemy" };
            format!("{} {what}{whose}", decimal(mean))
        });
        let each: Vec<String> = each.collect();
        let expected = if each.is_empty() { String::new() } else { format!("expect {}", each.join(", ")) };
        grid.row([Text::styled(style::FAINT, at + 1), order.into(), Text::styled(style::FAINT, expected)]);
    }
    grid.text()
}

/// The forms of order, for help.
pub fn forms(battle: &Battle, width: usize) -> Text {
    let mut grid = Grid::new().indent(2).wrap(width);
    battle.forms().iter().for_each(|form| grid.row([Text::styled(style::NAME, &form.words), (&form.about).into()]));
    grid.text()
}

/// What an order has just done, with each roll explained step by step.
pub fn report(report: &Report, width: usize) -> Text {
    let mut rolls = report.rolls.iter();
    explained(&report.entry, report.entry.rolls().map(|it| (!it.is_refused()).then(|| rolls.next())?), width)
}

/// The same for a past order, under its number.
pub fn why(Explanation { number, entry, rolls }: &Explanation, width: usize) -> Text {
    let mut text = Text::new();
    let order = if *number == 0 { "the opening" } else { &entry.order };
    let typed = if entry.rolls().any(|roll| roll.is_typed) { ", with typed dice" } else { "" };
    text.line(Text::styled(style::FAINT, format!("Order {number}, in turn {}{typed}: {order}", entry.turn)));
    text.and(explained(entry, rolls.iter().map(Option::as_ref), width))
}

fn explained<'a>(entry: &Entry, mut rolls: impl Iterator<Item = Option<&'a (Situation, Roll)>>, width: usize) -> Text {
    let mut text = Text::new();
    for passage in &entry.passages {
        match passage {
            Passage::Told(sentence) => text.line(sentence),
            Passage::Rolled(recorded) => {
                let title = Text::styled(style::STRONG, &recorded.title);
                let Some((situation, roll)) = rolls.next().flatten() else {
                    text.line(title.and(".").and(recorded.dice_and_outputs()));
                    if !recorded.is_refused() {
                        text.line(Text::styled(
                            style::FAINT,
                            "It stands as recorded, but today's rules would work it out differently.",
                        ));
                    }
                    continue;
                };
                text.gap();
                text.line(title);
                text.push(roll::text(situation, roll, None, width));
                text.gap();
            }
        }
    }
    text
}

/// Orders that have been undone.
pub fn taken_back(entries: &[Entry]) -> Text {
    let mut text = Text::new();
    for entry in entries.iter().rev() {
        let trace = if entry.threw_dice() { " (its dice stay in the log)" } else { "" };
        text.line(Text::from(format!("Taken back: {}", entry.order)).and(Text::styled(style::FAINT, trace)));
    }
    text
}

/// Orders that have been redone.
pub fn redone(entries: &[Entry]) -> Text {
    let mut text = Text::new();
    entries.iter().for_each(|entry| text.line(format!("Redone: {}", entry.order)));
    text
}

/// The story of the orders from a number on.
pub fn news(battle: &Battle, first: usize) -> Picture {
    let mut page = Picture::new();
    battle.journal().iter().skip(first).for_each(|entry| _ = page.append(entry.story()));
    page
}

/// The whole story, with the number of each order that rolled, and each side's luck.
pub fn log(battle: &Battle) -> Picture {
    battle.story_with(Margin::Numbered)
}

/// What has happened since a side last gave an order in person, if anything has.
pub fn recap(battle: &Battle, side: Side) -> Option<Picture> {
    let (last, name) = (battle.history.last_order_of(side), battle.sides()[side.index()]);
    let story = battle.chronicle(battle.unseen_by(side), Margin::Numbered);
    let heading = match &battle.journal()[last] {
        _ if last == 0 => "Since the battle began".to_owned(),
        entry => format!("Since the last order from {name}, `{}` in turn {}", entry.order, entry.turn),
    };
    let mut page = Picture::new();
    page.line(Ink::Strong, heading);
    (story != Picture::new()).then(|| page.append(story).clone())
}
