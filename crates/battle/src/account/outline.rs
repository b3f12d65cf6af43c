//! What a report says and in what order, for the page and Markdown alike.

use linstock_report::trend;

use super::{Account, Level, Tally, Turn};
use crate::scene::{amount, figure, svg};
use crate::{Ink, Picture, Side};

/// A part of a report. Its texts are plain.
pub(super) enum Block<'a> {
    Heading(usize, String),
    /// The result.
    Lead(&'a str),
    Paragraph(String),
    /// Small print.
    Aside(String),
    List(Vec<String>),
    Table(Table),
    Figure(Figure),
    /// Blocks that belong together, such as a turn's map and its story.
    Section(Vec<Block<'a>>),
}

pub(super) struct Table {
    /// Each heading, and whether its column is of numbers.
    pub(super) columns: Vec<(String, bool)>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) cells: Vec<String>,
    /// What it is of, in a table of losses.
    pub(super) tally: Option<Tally>,
}

pub(super) struct Figure {
    /// The stem of its file's name, where it has a file.
    pub(super) name: String,
    pub(super) caption: String,
    pub(super) svg: String,
    /// What stands for it where there can be no picture.
    pub(super) text: Plain,
}

pub(super) enum Plain {
    Map(String),
    Key(String),
    Chart(Table),
}

pub(super) fn of(account: &Account) -> Vec<Block<'_>> {
    let [first, second] = &account.sides;
    let with = if account.amendments.is_empty() { "" } else { ", with " };
    let rules =
        format!("{first} against {second}, played under {}{with}{}.", account.rules, account.amendments.join(", "));
    let sides: Vec<Tally> = account.losses.iter().filter(|it| it.level == Level::Side).cloned().collect();
    let objectives = account.scene.objectives.iter().map(|it| it.words(&account.sides) + ".");
    let mut blocks = vec![
        Block::Heading(1, account.title.clone()),
        Block::Paragraph(account.about.clone()),
        Block::Aside(rules),
        Block::Lead(&account.outcome),
        Block::List(sides.iter().map(|side| cost(side, &account.strength_in)).chain(objectives).collect()),
    ];
    blocks.extend((account.turns.len() > 1).then(|| Block::Figure(chart(account))));
    blocks.push(Block::Heading(2, "The battle".to_owned()));
    blocks.extend(account.turns.iter().filter_map(|it| turn(account, it)));
    blocks.push(Block::Heading(2, "Losses".to_owned()));
    for side in Side::BOTH {
        let tallies = account.losses.iter().filter(|it| it.side == side);
        blocks.push(Block::Table(losses(tallies, &account.strength_in)));
    }
    blocks.push(Block::Heading(2, "Luck".to_owned()));
    blocks.extend(luck(account));
    blocks.push(Block::Aside(format!("{} Umpired with linstock.", account.credit).trim().to_owned()));
    blocks.retain(|block| !matches!(block, Block::Paragraph(words) if words.is_empty()));
    blocks
}

fn cost(side: &Tally, noun: &str) -> String {
    let (name, lost, all) = (&side.name, side.before - side.after, amount(side.before, noun));
    match lost {
        1.. => format!("{name} lost {} of {all}.", figure(lost)),
        0 => format!("{name} lost none of {all}."),
        _ => format!("{name} grew from {all} to {}.", figure(side.after)),
    }
}

fn turn<'a>(account: &Account, turn: &Turn) -> Option<Block<'a>> {
    let heading = if turn.number == 0 { "The armies drawn up".to_owned() } else { format!("Turn {}", turn.number) };
    let mut blocks = vec![Block::Heading(3, heading)];
    let is_changed = turn.losses.iter().any(|it| it.level == Level::Unit);
    let has_moves = turn.scene.iter().flat_map(|scene| &scene.counters).any(|it| it.came_from.is_some());
    blocks.extend(match turn.number {
        0 => None,
        _ if !turn.story.is_empty() => Some(Block::List(turn.story.clone())),
        _ => Some(Block::Paragraph(if has_moves { "A turn of manoeuvre." } else { "A quiet turn." }.to_owned())),
    });
    let Some(scene) = &turn.scene else {
        blocks.extend(is_changed.then(|| Block::Table(losses(turn.losses.iter(), &account.strength_in))));
        return (turn.number > 0).then_some(Block::Section(blocks));
    };
    let [first, second] = Side::BOTH.map(|it| {
        format!("{} {}", account.sides[it.index()], amount(turn.strengths[it.index()], &account.strength_in))
    });
    let when = match turn.number {
        0 => "At the start".to_owned(),
        number if Some(number) != account.turn_in_hand => format!("After turn {number}"),
        number => format!("In turn {number}"),
    };
    let caption = format!("{when}: {first}, {second}.");
    let (name, svg) = (format!("turn-{}", turn.number), svg::map(scene, &caption)?);
    blocks.push(Block::Figure(Figure { name, caption, svg, text: Plain::Map(map_and_key(&turn.board).0) }));
    blocks.extend((turn.number == 0).then(|| key(account)).flatten());
    Some(Block::Section(blocks))
}

/// One key for all the maps.
fn key<'a>(account: &Account) -> Option<Block<'a>> {
    let mut all = account.turns.first()?.scene.clone()?;
    all.counters = account.turns.iter().flat_map(|turn| &turn.scene).flat_map(|it| it.counters.clone()).collect();
    let mut lines: Vec<String> = Vec::new();
    for line in account.turns.iter().flat_map(|turn| map_and_key(&turn.board).1) {
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines.push("The tables of losses give each unit's tag or number.".to_owned());
    let (caption, text) = (account.scene.notes.join(" "), Plain::Key(lines.join("\n")));
    Some(Block::Figure(Figure { name: "key".to_owned(), caption, svg: svg::key(&all)?, text }))
}

/// A terminal's board, and the faint lines under its last row.
fn map_and_key(board: &Picture) -> (String, Vec<String>) {
    let spans: Vec<(Ink, &str)> = board.spans().collect();
    let lines: Vec<&[(Ink, &str)]> = spans.split(|(_, text)| *text == "\n").collect();
    let is_key = |line: &&&[(Ink, &str)]| match line {
        [(Ink::Faint, text)] => !text.trim().chars().all(|it| it.is_ascii_digit()),
        line => line.is_empty(),
    };
    let rows = lines.len() - lines.iter().rev().take_while(is_key).count();
    let mut lines: Vec<String> = lines.iter().map(|line| line.iter().map(|(_, text)| *text).collect()).collect();
    let key = lines.split_off(rows).into_iter().filter(|line| !line.is_empty()).collect();
    (lines.join("\n"), key)
}

fn losses<'a>(tallies: impl Iterator<Item = &'a Tally>, noun: &str) -> Table {
    let row = |it: &Tally| {
        let lost = if it.before == it.after { "–".to_owned() } else { figure(it.before - it.after) };
        let cells = vec![it.name.to_string(), figure(it.before), lost, figure(it.after), it.fate.clone()];
        Row { cells, tally: Some(it.clone()) }
    };
    let columns = [(&*format!("In {noun}"), false), ("Had", true), ("Lost", true), ("Left", true), ("State", false)];
    Table { columns: columns.map(|(heading, is)| (heading.to_owned(), is)).into(), rows: tallies.map(row).collect() }
}

fn chart(account: &Account) -> Figure {
    const BAR: i64 = 12;
    let caption = format!("Each side's {} at the end of each turn.", account.strength_in);
    let lines = Side::BOTH.map(|side| {
        let points = account.turns.iter().map(|turn| (f64::from(turn.number), turn.strengths[side.index()] as f64));
        (account.sides[side.index()].as_str(), points.collect())
    });
    let svg = trend::rivals("Strength over time", "turn", &account.strength_in, lines);
    let most = account.turns.iter().flat_map(|turn| turn.strengths).fold(1, i64::max);
    let bar = |it: i64| format!("{} {}", "█".repeat(((it.max(0) * BAR + most / 2) / most) as usize), figure(it));
    let row = |turn: &Turn| {
        let when = if turn.number == 0 { "Start".to_owned() } else { turn.number.to_string() };
        Row { cells: [when].into_iter().chain(turn.strengths.map(bar)).collect(), tally: None }
    };
    let columns = ["Turn", &account.sides[0], &account.sides[1]].map(|heading| (heading.to_owned(), false)).into();
    let text = Plain::Chart(Table { columns, rows: account.turns.iter().map(row).collect() });
    Figure { name: "strength".to_owned(), caption, svg, text }
}

fn luck(account: &Account) -> Vec<Block<'_>> {
    let row = |it: &super::Fortune| {
        let figures =
            [((it.actual * 100.0).round() / 100.0).to_string(), format!("{:.1}", it.expected), it.verdict.to_owned()];
        Row { cells: [format!("{}, {}", it.side, it.what)].into_iter().chain(figures).collect(), tally: None }
    };
    let columns = [("Side", false), ("Rolled", true), ("Expected", true), ("Luck", false)];
    let table = Table {
        columns: columns.map(|(heading, is)| (heading.to_owned(), is)).into(),
        rows: account.luck.iter().map(row).collect(),
    };
    let how = "What is expected comes from the exact odds of every roll that was made. A side is lucky or unlucky \
               at one standard deviation from that, and very much so at two.";
    let blocks = match account.luck.is_empty() {
        true => vec![Block::Paragraph("No attack has been rolled.".to_owned())],
        false => vec![Block::Table(table), Block::Aside(how.to_owned())],
    };
    blocks.into_iter().chain([Block::Paragraph(account.provenance.join(" "))]).collect()
}
