//! `linstock battle`.

mod afterwards;
mod forecast;
mod import;
mod play;
mod record;
mod save_file;
mod screen;
mod start;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use linstock_battle::view::{self, Before, OrderOdds};
use linstock_battle::{Battle, Bot, Driver, Report, Side};
use linstock_core::{Diagnostic, Result, Value, names};
use linstock_engine::{Dice, TypedDice};
use linstock_report::{Text, style};

use crate::dice::AskedDice;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::{files, output};
use save_file::SaveFile;

const EXAMPLES: &str = "\
Examples:
  linstock battle new edgehill sunday.battle
  linstock battle play sunday.battle --bot Parliament
  linstock battle new brigade-action club.battle --house wet-powder
  linstock battle do club.battle 'fire \"1st Line\" at Guards range=2' --ask
  linstock battle report sunday.battle --html sunday.html
  linstock battle import armies.xlsx --ruleset grand-empire -o club.yaml
  linstock battle forecast edgehill --bots marshal --swap
  linstock battle forecast lutzen --vary \"Pappenheim.arrives=2..6\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start a battle in a new file
    New(start::Args),
    /// Show the position
    Show {
        /// The saved battle
        file: PathBuf,
        /// Draw the board in an SVG file, or with `-` on standard output
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// List the legal orders
    Orders {
        /// The saved battle
        file: PathBuf,
        /// Only those with all these words, such as a unit's name
        words: Vec<String>,
    },
    /// Give the exact odds of an order, without giving the order
    Odds(OrderArgs),
    /// Give an order, or an override that begins with `umpire`
    Do {
        #[command(flatten)]
        order: OrderArgs,
        /// Use faces that you rolled, in the order that the rules ask for them: 6,4,3
        #[arg(long, value_name = "FACES", group = "source", allow_hyphen_values = true)]
        dice: Option<String>,
        /// Ask for each handful as the rules need it
        #[arg(long, group = "source")]
        ask: bool,
    },
    /// Take back the last order, or the last N; any dice that they threw stay in the log
    Undo(record::Rewind),
    /// Give again the orders just taken back, with the dice that they had
    Redo(record::Rewind),
    /// Explain a roll step by step
    Why {
        /// The saved battle
        file: PathBuf,
        /// The number of its order in the log [default: the last that rolled]
        #[arg(value_name = "N", value_parser = record::count)]
        order: Option<usize>,
    },
    /// Tell what has happened since your last order
    Recap {
        /// The saved battle
        file: PathBuf,
        /// Your side, by name or as 1 or 2 [default: the side to act]
        #[arg(long)]
        side: Option<String>,
    },
    /// Tell the story so far, and each side's luck
    Log {
        /// The saved battle
        file: PathBuf,
    },
    /// Play in the terminal
    Play(play::Args),
    /// Let bots finish the battle, or play one side until the other must act
    Auto {
        /// The saved battle
        file: PathBuf,
        #[command(flatten)]
        bots: BotArgs,
        /// Play only this side, given by name or as 1 or 2, and with `marshal` unless --bots names another
        #[arg(long)]
        side: Option<String>,
    },
    /// Play many games between bots, to see how a scenario is balanced
    Forecast(forecast::Args),
    /// Write a scenario from orders of battle in spreadsheets
    Import(import::Args),
    /// Write up a battle for the club's blog: the result, maps, story, losses and luck
    Report(afterwards::ReportArgs),
    /// Print a bundled scenario's YAML to start your own from, or a saved battle's survivors for the next
    Scenario {
        /// A name from `linstock list`, or a saved battle
        #[arg(value_name = "NAME|SAVE")]
        name: String,
        #[command(flatten)]
        keep: files::KeepArgs,
    },
}

#[derive(Debug, clap::Args)]
struct OrderArgs {
    /// The saved battle
    file: PathBuf,
    /// The order, in plain words; `linstock battle orders` lists them
    #[arg(required = true)]
    order: Vec<String>,
}

#[derive(Debug, clap::Args)]
struct BotArgs {
    /// The bot for both sides, or for each in the scenario's order: random, general, marshal-easy, marshal,
    /// marshal-hard, sentry (which never moves) or old-general [default: general]
    #[arg(long, value_name = "B1,B2")]
    bots: Option<String>,
}

pub(crate) fn run(Args { command, json }: Args) -> Outcome {
    match command {
        Command::New(args) => start::run(&args, json),
        Command::Show { file, svg } => show(&file, svg.as_deref(), json),
        Command::Orders { file, words } => orders(&file, &words.join(" "), json),
        Command::Odds(order) => odds(&order, json),
        Command::Do { order, dice, ask } => give(order, dice, ask, json),
        Command::Undo(args) => record::undo(&args, json),
        Command::Redo(args) => record::redo(&args, json),
        Command::Why { file, order } => record::why(&file, order, json),
        Command::Recap { file, side } => record::recap(&file, side.as_deref(), json),
        Command::Log { file } => record::log(&file, json),
        Command::Play(_) if json => Err(Diagnostic::new("`play` is for people, and prints no JSON")
            .hint("a program can use `battle orders --json` and `battle do --json`")
            .into()),
        Command::Play(args) => play::run(&args),
        Command::Auto { file, bots, side } => auto(&file, &bots, side.as_deref(), json),
        Command::Forecast(args) => forecast::run(&args, json),
        Command::Import(args) => import::run(&args, json),
        Command::Report(args) => afterwards::report(&args, json),
        Command::Scenario { name, keep } => keep.deliver(afterwards::scenario(&name)?.text()),
    }
}

impl OrderArgs {
    /// The order as it was typed: the shell has taken the quotes off any name with a space in it.
    fn text(&self) -> String {
        let requoted = |(at, word): (usize, &String)| match word.split_once('=') {
            _ if at == 0 || !word.contains(' ') || word.contains('"') || word.matches('=').count() > 1 => word.clone(),
            Some((name, value)) => format!("{name}=\"{value}\""),
            None => format!("\"{word}\""),
        };
        self.order.iter().enumerate().map(requoted).collect::<Vec<_>>().join(" ")
    }

    /// The shell splits `--dice 6 4 3`, and the later faces arrive as the last words of the order.
    fn take_stray_faces(&mut self) -> String {
        let is_faces = |word: &String| word.chars().all(|letter| letter.is_ascii_digit() || ", ".contains(letter));
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let strays: Vec<String> = words.skip_while(|word| word != "--dice").skip(2).take_while(is_faces).collect();
        if self.order.ends_with(&strays) {
            self.order.split_off(self.order.len() - strays.len()).join(" ")
        } else {
            String::new()
        }
    }
}

impl BotArgs {
    fn read(&self, usual: Bot) -> Result<[Bot; 2]> {
        let named =
            self.bots.as_deref().unwrap_or(usual.name()).split([',', ' ']).filter(|name| !name.is_empty()).map(bot);
        match named.collect::<Result<Vec<Bot>>>()?[..] {
            [both] => Ok([both; 2]),
            [first, second] => Ok([first, second]),
            _ => Err(Diagnostic::new("a battle takes two bots, one for each side").hint("write --bots general,random")),
        }
    }
}

fn bot(typed: &str) -> Result<Bot> {
    Value::from(typed).to().map_err(|_| linstock_core::names::unknown("bot", typed, Bot::NAMES.iter().copied()))
}

/// A side by its name, or by its place in the scenario.
fn side_named(battle: &Battle, typed: &str) -> Result<Side> {
    let by_place = ["1", "2", "first", "second"].iter().position(|place| names::same(place, typed));
    battle.side(typed).or_else(|unknown| by_place.map(|at| Side::BOTH[at % 2]).ok_or(unknown))
}

fn show(file: &Path, svg: Option<&Path>, json: bool) -> Outcome {
    let save = SaveFile::open(file)?;
    let battle = save.battle();
    if let Some(path) = svg {
        afterwards::check_destination(path)?;
        files::publish(path, &battle.svg())?;
    }
    match json {
        _ if svg.is_some_and(files::is_standard_output) => Ok(()),
        true => output::json(&view::json::position(battle)),
        false => output::text(&view::text::position(battle, output::width())),
    }
}

fn orders(file: &Path, words: &str, json: bool) -> Outcome {
    let save = SaveFile::open(file)?;
    let battle = save.battle();
    let orders = view::orders_with(battle, words);
    if json {
        return output::json(&view::json::orders(battle, &orders));
    }
    if orders.is_empty() {
        output::aside(view::text::no_orders(battle));
    }
    let mut text = Text::new();
    orders.into_iter().for_each(|order| text.line(order));
    output::text(&text)
}

fn odds(args: &OrderArgs, json: bool) -> Outcome {
    let odds = OrderOdds::of(SaveFile::open(&args.file)?.battle(), &args.text())?;
    if json { output::json(&odds.json()) } else { output::text(&odds.text(output::width())) }
}

fn give(mut args: OrderArgs, dice: Option<String>, ask: bool, json: bool) -> Outcome {
    let faces = dice.map(|faces| TypedDice::parse(&format!("{faces} {}", args.take_stray_faces()))).transpose()?;
    let order = args.text();
    let commands = ["undo", "redo", "why", "recap", "show", "log", "orders"];
    if let Some(command) = commands.into_iter().find(|it| names::same(it, &order)) {
        let fault = Diagnostic::new(format!("`{command}` is a command, not an order"));
        return Err(fault.hint(format!("run `linstock battle {command} {}`", args.file.display())).into());
    }
    let (save, (before, report)) = SaveFile::change(&args.file, |driver| {
        let before = Before::of(driver.battle());
        let report = match faces {
            Some(mut faces) => driver.give(&order, Some(&mut faces)).and_then(|it| faces.finish().map(|()| it)),
            None => obey(driver, &order, ask),
        }?;
        play_on(driver).map(|_| (before, report))
    })?;
    let (battle, number) = (save.battle(), before.next_order());
    crate::warnings::give(&report.warnings);
    if json {
        return output::json(&view::json::report(battle, number, &report));
    }
    let touched = view::units(battle, &before.touched(battle, &report.units), output::width());
    let followed = screen::told(&view::text::news(battle, number + 1));
    output::text(
        &view::text::report(&report, output::width()).and(followed).and(touched).and(view::text::standing(battle)),
    )
}

/// Carries out an order with seeded dice, or with the player's own if they are to be asked for.
fn obey(driver: &mut Driver, order: &str, ask: bool) -> Result<Report> {
    let mut asked = ask.then(|| AskedDice::new(driver.battle().dice()));
    driver.give(order, asked.as_mut().map(|dice| dice as &mut dyn Dice))
}

fn auto(file: &Path, bots: &BotArgs, side: Option<&str>, json: bool) -> Outcome {
    let bots = bots.read(if side.is_some() { Bot::Marshal } else { Bot::General })?;
    let (save, first) = SaveFile::change(file, |driver| {
        let (only, first) =
            (side.map(|side| side_named(driver.battle(), side)).transpose()?, driver.battle().journal().len());
        driver.seat(Side::BOTH.map(|side| only.is_none_or(|only| only == side).then_some(bots[side.index()])));
        play_on(driver).map(|_| first)
    })?;
    let battle = save.battle();
    if json {
        return output::json(&view::json::played(battle, first));
    }
    let (mut text, orders) = (view::text::position(battle, output::width()), battle.journal().len() - first);
    if side.is_some() {
        return output::text(&screen::gapped(screen::told(&view::text::news(battle, first))).and(text));
    }
    let given = format!("The bots gave {orders} orders. `linstock battle log {}` tells the story.", file.display());
    text.line(Text::styled(style::FAINT, given));
    output::text(&text)
}

/// Plays until the battle ends or a person is to act. Gives the number of orders.
fn play_on(driver: &mut Driver) -> Result<usize> {
    let _progress = driver.has_next().then(|| Progress::spinner("the bots are playing"));
    driver.play_on()
}
