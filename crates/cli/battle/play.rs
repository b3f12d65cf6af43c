//! `linstock battle play`: orders at a prompt, each saved as it is given.

use std::io::IsTerminal;
use std::path::PathBuf;

use linstock_battle::view::{self, Before, OrderOdds, text};
use linstock_battle::{Battle, Bot, Ink};
use linstock_core::{Diagnostic, Result, names};
use linstock_report::{Grid, Text, style};

use super::save_file::SaveFile;
use super::{bot, obey, play_on, record, screen, side_named};
use crate::failure::{self, Failure, Outcome};
use crate::{output, prompt};

/// The most orders that are listed at once.
const MOST_LISTED: usize = 40;

const COMMANDS: [(&str, &str); 11] = [
    ("orders [WORDS]", "List the legal orders with their odds, or those with these words; a number then gives one"),
    ("odds ORDER", "The exact odds of an order, before you give it"),
    ("hint", "What the marshal bot would do, and why"),
    ("why [N]", "Explain the last roll step by step, or those of order N in the log"),
    ("show", "The board; an empty line does the same"),
    ("undo [N]", "Take back your last order, or N of them; any dice that they threw stay in the log"),
    ("redo [N]", "Give them again, with the dice that they had"),
    ("recap [SIDE]", "What has happened since your last order"),
    ("log", "The story so far, and each side's luck"),
    ("help", "This list"),
    ("quit", "Stop; every order has been saved"),
];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The saved battle
    file: PathBuf,
    /// Let a bot play this side, given by name or as 1 or 2; SIDE=marshal-easy, SIDE=marshal-hard or another bot sets its strength
    #[arg(long = "bot", value_name = "SIDE")]
    bots: Vec<String>,
    /// Throw your own dice, and type the faces when asked
    #[arg(long)]
    ask: bool,
}

struct Table {
    save: SaveFile,
    ask: bool,
    /// The orders last listed, which their numbers stand for until the position changes.
    listed: Vec<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut save = SaveFile::open(&args.file)?;
    let bots = seat_bots(&args.bots, save.battle())?;
    save.driver.seat(bots);
    let mut table = Table { save, ask: args.ask, listed: Vec::new() };
    table.play_on()?;
    let battle = table.battle();
    let reader = table.save.driver.reader();
    let recap = if bots.contains(&None) { text::recap(battle, reader) } else { Some(text::news(battle, 0)) };
    table.show_with(recap.as_ref().map(screen::told).unwrap_or_default(), None)?;
    output::aside(Text::styled(style::FAINT, "Type an order, `orders` to list them, or `help`. Tab finishes a word."));
    // With a bot on each side there is nobody to ask.
    while bots.contains(&None) {
        let Some(line) =
            prompt::ask_for_order(&table.prompt(), || table.battle().vocabulary().with_commands(commands()))?
        else {
            break;
        };
        prompt::remember(&line);
        match table.answer(&line) {
            Ok(Next::Quit) => break,
            Ok(Next::Ask) => {}
            Err(Failure::Fault(fault)) => failure::show(&fault),
            Err(closed) => return Err(closed),
        }
    }
    Ok(())
}

enum Next {
    Ask,
    Quit,
}

fn seat_bots(typed: &[String], battle: &Battle) -> Result<[Option<Bot>; 2]> {
    let mut bots = [None; 2];
    for typed in typed {
        let (name, kind) = typed.rsplit_once('=').unwrap_or((typed, Bot::Marshal.name()));
        let side = side_named(battle, name).map_err(|unknown| match bot(name) {
            Ok(bot) => unknown.hint(format!("name the side that it plays, like --bot \"{}={bot}\"", battle.sides()[1])),
            Err(_) => unknown,
        })?;
        bots[side.index()] = Some(bot(kind)?);
    }
    Ok(bots)
}

impl Table {
    fn battle(&self) -> &Battle {
        self.save.battle()
    }

    fn prompt(&self) -> Text {
        let battle = self.battle();
        let who = battle.to_act().map_or_else(
            || Text::styled(style::STRONG, "the end"),
            |side| Text::styled(text::style_of(Ink::Side(side)), battle.sides()[side.index()]),
        );
        who.and("> ")
    }

    fn answer(&mut self, line: &str) -> Outcome<Next> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = names::kebab(word);
        if matches!(word.as_str(), "quit" | "exit" | "q") && rest.is_empty() {
            return Ok(Next::Quit);
        }
        if self.save.refresh()? {
            return self.overtaken().map(|()| Next::Ask);
        }
        let (battle, width) = (self.save.battle(), output::width());
        match (word.as_str(), rest.trim()) {
            ("" | "show" | "board", "") => output::text(&text::position(battle, width)),
            ("help" | "?", _) => output::text(&self.help()),
            ("orders", words) => output::text(&self.list(words)),
            ("odds", order) => output::text(&OrderOdds::of(battle, &self.order_in(order)?)?.text(width)),
            ("hint", "") => self.hint(),
            ("why", typed) => output::text(&text::why(&battle.why(number(typed)?)?, width)),
            ("log", "") => output::text(&screen::told(&text::log(battle))),
            ("recap", side) => output::text(&record::recap_for(
                battle,
                record::reader(battle, Some(side).filter(|it| !it.is_empty()))?,
            )),
            ("undo", typed) => self.undo(number(typed)?.unwrap_or(1)),
            ("redo", typed) => self.redo(number(typed)?.unwrap_or(1)),
            _ => self.give(&self.order_in(line)?),
        }
        .map(|()| Next::Ask)
    }

    /// An order as typed, or the one that a number stands for.
    fn order_in(&self, typed: &str) -> Result<String> {
        let Ok(number) = typed.parse::<usize>() else { return Ok(typed.to_owned()) };
        let order = number.checked_sub(1).and_then(|at| self.listed.get(at)).cloned();
        order.ok_or_else(|| Diagnostic::new(format!("no order has the number {number}")).hint("`orders` numbers them"))
    }

    fn give(&mut self, order: &str) -> Outcome {
        let (before, ask) = (Before::of(self.battle()), self.ask);
        let given = self.save.change_if_current(|driver| obey(driver, order, ask));
        let Some(report) = given.map_err(|fault| with_commands(fault, order))? else { return self.overtaken() };
        let shown = self.carry_on(Text::new(), &before, &report.units);
        crate::warnings::give(&report.warnings);
        shown
    }

    fn undo(&mut self, orders: usize) -> Outcome {
        let before = Before::of(self.battle());
        let Some(entries) = self.save.change_if_current(|driver| driver.undo(orders))? else { return self.overtaken() };
        self.show_with(text::taken_back(&entries), Some(before.touched(self.battle(), &[])))
    }

    fn redo(&mut self, orders: usize) -> Outcome {
        let before = Before::of(self.battle());
        let Some(entries) = self.save.change_if_current(|driver| driver.redo(orders))? else { return self.overtaken() };
        self.carry_on(text::redone(&entries), &before, &[])
    }

    /// Lets bots and standing orders answer, and tells what has happened since `before`.
    fn carry_on(&mut self, news: Text, before: &Before, involved: &[usize]) -> Outcome {
        let played = self.play_on();
        let story = screen::told(&text::news(self.battle(), before.next_order()));
        self.show_with(news.and(story), Some(before.touched(self.battle(), involved)))?;
        Ok(played?)
    }

    fn play_on(&mut self) -> Result<()> {
        while self.save.driver.has_next() {
            self.save.change_if_current(play_on)?;
        }
        Ok(())
    }

    fn overtaken(&mut self) -> Outcome {
        self.play_on()?;
        let mut news = Text::new();
        news.line(Text::styled(
            style::REFUSED,
            "Another command has changed the battle, so look again before you give an order.",
        ));
        self.show_with(news, None)
    }

    /// Tells the news, with the units that it has `touched`, or else with the whole position.
    /// A board is drawn again at a terminal, and a script's transcript is spared it.
    fn show_with(&mut self, news: Text, touched: Option<Vec<usize>>) -> Outcome {
        self.listed.clear();
        let (battle, width) = (self.battle(), output::width());
        let mut text = match (touched, battle.scene().board.is_some()) {
            (None, false) => screen::gapped(news).and(text::position(battle, width)),
            (Some(touched), has_board) if !has_board || !std::io::stdin().is_terminal() => {
                news.and(view::units(battle, &touched, width)).and(text::standing(battle))
            }
            _ => screen::board_with(battle, news),
        };
        if battle.result().is_some() {
            text.push(text::painted(&battle.luck_report()));
            text.line(Text::styled(style::FAINT, "`log` tells the whole story, and `quit` leaves."));
        }
        output::text(&text)
    }

    fn help(&self) -> Text {
        let (mut text, mut commands) = (Text::new(), Grid::new().indent(2).wrap(output::width()));
        COMMANDS.iter().for_each(|(words, about)| commands.row([Text::styled(style::NAME, words), (*about).into()]));
        for (heading, list) in
            [("Orders", text::forms(self.battle(), output::width())), ("At the table", commands.text())]
        {
            text.line(Text::styled(style::STRONG, heading));
            text.push(list);
        }
        text
    }

    fn list(&mut self, words: &str) -> Text {
        let orders = view::orders_with(self.battle(), words);
        // From a long list, an even spread shows more of what can be done than its beginning would.
        let count = orders.len().min(MOST_LISTED);
        self.listed = (0..count)
            .map(|at| orders[(at * (orders.len() - 1)).checked_div(count - 1).unwrap_or(0)].clone())
            .collect();
        let mut text = text::orders(&mut self.save.driver, &self.listed, output::width());
        if orders.is_empty() {
            text.line(text::no_orders(self.battle()));
        } else if count < orders.len() {
            text.line(format!(
                "These are {count} of {}. Add words, such as a unit's name, to narrow them.",
                orders.len()
            ));
        }
        text
    }

    fn hint(&mut self) -> Outcome {
        let (hint, mut text) = (self.save.driver.hint()?, Text::new());
        text.line(Text::styled(style::FAINT, " 1  ").and(&hint.offer.words));
        hint.reasons.iter().for_each(|reason| text.paragraph(reason, 4, output::width()));
        self.listed = vec![hint.offer.words];
        output::text(&text)
    }
}

fn commands() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|(words, _)| words.split(' ').next())
}

/// The number after a command, if there is one.
fn number(typed: &str) -> Result<Option<usize>> {
    (!typed.is_empty()).then(|| record::count(typed).map_err(Diagnostic::new)).transpose()
}

/// Suggests a command for a single word that is no order but is nearly a command.
fn with_commands(fault: Diagnostic, typed: &str) -> Diagnostic {
    match names::nearest(typed, commands()) {
        Some(command) if fault.message().starts_with("unknown order") && !typed.contains(' ') => {
            let orders = fault.remedy().unwrap_or_default().to_owned();
            fault.hint(format!("for the command, type `{command}`; for an order, {orders}"))
        }
        _ => fault,
    }
}
