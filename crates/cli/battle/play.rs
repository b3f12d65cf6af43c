//! `linstock battle play`: orders at a prompt, each saved as it is given.

use std::io::IsTerminal;
use std::path::PathBuf;

use linstock_battle::{Adviser, Battle, Bot, Entry, Ink, Player, Report, Side};
use linstock_core::{Diagnostic, Result, names};
use linstock_report::number::decimal;
use linstock_report::{Grid, Text, style};

use super::save_file::SaveFile;
use super::{bot, let_bots_play, obey, view};
use crate::failure::{self, Failure, Outcome};
use crate::{output, prompt};

/// The most orders that are listed at once.
const MOST_LISTED: usize = 40;
/// The lines round the board that go on its title, the turn and the prompt.
const MARGINS: usize = 6;
/// The most lines of news that go under the board.
const SHORT_NEWS: usize = 12;

const COMMANDS: [(&str, &str); 9] = [
    ("orders [WORDS]", "List the legal orders with their odds, or those with these words; a number then gives one"),
    ("odds ORDER", "The exact odds of an order, before you give it"),
    ("hint", "What the general bot would do"),
    ("why", "Explain the last order's rolls, step by step"),
    ("show", "The board; an empty line does the same"),
    ("undo", "Take back your last order, and its dice"),
    ("log", "The story so far, and each side's luck"),
    ("help", "This list"),
    ("quit", "Stop; every order has been saved"),
];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The saved battle
    file: PathBuf,
    /// Let a bot play this side, given by name or as 1 or 2; SIDE=random picks the weaker bot
    #[arg(long = "bot", value_name = "SIDE")]
    bots: Vec<String>,
    /// Throw your own dice, and type the faces when asked
    #[arg(long)]
    ask: bool,
}

struct Table {
    save: SaveFile,
    bots: [Option<Bot>; 2],
    ask: bool,
    player: Player,
    adviser: Adviser,
    /// The orders last listed, which their numbers stand for until the position changes.
    listed: Vec<String>,
    last: Option<Report>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let save = SaveFile::open(&args.file)?;
    let (bots, book) = (seat_bots(&args.bots, &save.battle)?, save.battle.book());
    let (player, adviser) = (Player::new(book), Adviser::new(book));
    let mut table = Table { save, bots, ask: args.ask, player, adviser, listed: Vec::new(), last: None };
    let told = table.battle().journal().len();
    table.bots_play()?;
    table.catch_up(if told == 1 { 0 } else { told }, true)?;
    output::aside(Text::styled(style::FAINT, "Type an order, `orders` to list them, or `help`."));
    // With a bot on each side there is nobody to ask.
    while bots.contains(&None) {
        let Some(line) = prompt::ask(&table.prompt())? else { break };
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
        let (name, kind) = typed.rsplit_once('=').unwrap_or((typed, Bot::General.name()));
        let by_place = ["1", "2", "first", "second"].iter().position(|place| names::same(place, name));
        let side = battle.side(name).or_else(|unknown| by_place.map(|at| Side::BOTH[at % 2]).ok_or(unknown));
        let side = side.map_err(|unknown| match bot(name) {
            Ok(bot) => unknown.hint(format!("name the side that it plays, like --bot \"{}={bot}\"", battle.sides()[1])),
            Err(_) => unknown,
        })?;
        bots[side.index()] = Some(bot(kind)?);
    }
    Ok(bots)
}

impl Table {
    fn battle(&self) -> &Battle {
        &self.save.battle
    }

    fn prompt(&self) -> Text {
        let battle = self.battle();
        let who = battle.to_act().map_or_else(
            || Text::styled(style::STRONG, "the end"),
            |side| Text::styled(view::style_of(Ink::Side(side)), battle.sides()[side.index()]),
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
        match (word.as_str(), rest.trim()) {
            ("" | "show" | "board", "") => output::text(&view::position(self.battle())),
            ("help" | "?", _) => output::text(&self.help()),
            ("orders", words) => output::text(&self.list(words)),
            ("odds", order) => output::text(&view::odds(&view::AttackOdds::of(self.battle(), &self.order_in(order)?)?)),
            ("hint", "") => self.hint(),
            ("why", "") => self.why(),
            ("log", "") => output::text(&view::told(&self.battle().story())),
            ("undo", "") => self.undo(),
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
        let (told, ask) = (self.battle().journal().len(), self.ask);
        let given = self.save.change_if_current(|battle| obey(battle, order, ask));
        let Some(report) = given.map_err(|fault| with_commands(fault, order))? else { return self.overtaken() };
        self.last = Some(report);
        let played = self.bots_play();
        self.catch_up(told, false)?;
        Ok(played?)
    }

    fn bots_play(&mut self) -> Result<()> {
        while self.battle().to_act().is_some_and(|side| self.bots[side.index()].is_some()) {
            self.save.change_if_current(|battle| let_bots_play(battle, self.bots, &mut self.player))?;
        }
        Ok(())
    }

    /// Takes back a person's last order, and with it whatever the bot has done since.
    fn undo(&mut self) -> Outcome {
        let bots = self.bots;
        let by_a_person = |entry: &Entry| entry.side.is_none_or(|side| bots[side.index()].is_none());
        let undone = self.save.change_if_current(|battle| {
            let since = battle.journal().iter().skip(1).rev().position(by_a_person);
            battle.take_back(1 + since.ok_or_else(|| Diagnostic::new("you have given no order to take back"))?)
        })?;
        let Some(entry) = undone else { return self.overtaken() };
        self.last = None;
        self.show_with(view::taken_back(&entry), false)
    }

    fn overtaken(&mut self) -> Outcome {
        self.last = None;
        self.bots_play()?;
        let mut news = Text::new();
        news.line(Text::styled(
            style::REFUSED,
            "Another command has changed the battle, so look again before you give an order.",
        ));
        self.show_with(news, true)
    }

    /// Tells the story from the entry numbered `from`.
    fn catch_up(&mut self, from: usize, with_board: bool) -> Outcome {
        let entries = self.battle().journal().iter().skip(from);
        self.show_with(Text::join(entries.map(|entry| view::told(&entry.story())), ""), with_board)
    }

    /// A little news goes under the board, where the eye is, but a whole turn's would push the board
    /// off the screen. A script's transcript is spared the boards.
    fn show_with(&mut self, news: Text, with_board: bool) -> Outcome {
        self.listed.clear();
        let (battle, mut text) = (self.battle(), Text::new());
        let (above, below) =
            if news.plain().lines().count() > SHORT_NEWS { (news, Text::new()) } else { (Text::new(), news) };
        text.push(above);
        if with_board || std::io::stdin().is_terminal() {
            text.line("");
            text.push(view::heading(battle).and(view::board_above(battle, below.plain().lines().count() + MARGINS)));
            text.gap();
        }
        text = text.and(below).and(view::standing(battle));
        if battle.result().is_some() {
            text.push(view::painted(&battle.luck_report()));
            text.line(Text::styled(style::FAINT, "`log` tells the whole story, and `quit` leaves."));
        }
        output::text(&text)
    }

    fn help(&self) -> Text {
        let (mut text, mut commands) = (Text::new(), Grid::new().indent(2).wrap(output::width()));
        COMMANDS.iter().for_each(|(words, about)| commands.row([Text::styled(style::NAME, words), (*about).into()]));
        for (heading, list) in [("Orders", view::forms(self.battle())), ("At the table", commands.text())] {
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
        let mut grid = Grid::new().right([0]).indent(1).wrap(output::width());
        for (at, order) in self.listed.iter().enumerate() {
            let prospects = self.save.battle.prospects(order, &mut self.adviser).unwrap_or_default();
            let each = prospects.iter().map(|(side, what, mean)| {
                let whose = if self.save.battle.to_act() == Some(*side) { "" } else { " by the enemy" };
                format!("{} {what}{whose}", decimal(*mean))
            });
            let expected = if prospects.is_empty() {
                String::new()
            } else {
                format!("expect {}", each.collect::<Vec<_>>().join(", "))
            };
            grid.row([Text::styled(style::FAINT, at + 1), order.into(), Text::styled(style::FAINT, expected)]);
        }
        let mut text = grid.text();
        if orders.is_empty() {
            text.line(view::no_orders(self.battle()));
        } else if count < orders.len() {
            text.line(format!(
                "These are {count} of {}. Add words, such as a unit's name, to narrow them.",
                orders.len()
            ));
        }
        text
    }

    fn hint(&mut self) -> Outcome {
        let order = self.save.battle.suggest(Bot::General, &mut self.player)?;
        let mut text = Text::new();
        text.line(Text::styled(style::FAINT, " 1  ").and(&order));
        self.listed = vec![order];
        output::text(&text)
    }

    fn why(&self) -> Outcome {
        let last = self.last.as_ref().filter(|report| !report.rolls.is_empty());
        let report =
            last.ok_or_else(|| Diagnostic::new("your last order here rolled no dice").hint("`log` has every roll"))?;
        output::text(&view::report(report))
    }
}

/// Suggests a command for a single word that is no order but is nearly a command.
fn with_commands(fault: Diagnostic, typed: &str) -> Diagnostic {
    let commands = COMMANDS.iter().filter_map(|(words, _)| words.split(' ').next());
    match names::nearest(typed, commands) {
        Some(command) if fault.message().starts_with("unknown order") && !typed.contains(' ') => {
            let orders = fault.remedy().unwrap_or_default().to_owned();
            fault.hint(format!("for the command, type `{command}`; for an order, {orders}"))
        }
        _ => fault,
    }
}
