//! The position in text and in JSON.

use linstock_battle::grid::Square;
use linstock_battle::house::Holder;
use linstock_battle::{Game, Ink, Picture, Side, action};
use unicode_width::UnicodeWidthStr;

use super::marks::Marks;
use super::unit::{Arm, Shape, State};
use super::{Phase, Regiment};
use crate::combat::Formation;

const KEY: [&str; 2] = [
    "I infantry  C cavalry  D dismounted  A artillery     ! disordered  x immobile",
    "= line  | column  : skirmish  # square     * under orders     <a> objective",
];

pub(super) fn picture(game: &Regiment) -> Picture {
    let mut page = Picture::new();
    let marks = Marks::of(&game.setup);
    grid(game, &marks, &mut page);
    for line in KEY {
        page.line(Ink::Faint, line);
    }
    let terrains = marks.terrains.iter().map(|(name, letter)| format!("{} {name}", patch(*letter)));
    let added: Vec<String> = marks.key().into_iter().chain(terrains).collect();
    for line in added.chunks(4) {
        page.line(Ink::Faint, line.join("  "));
    }
    action::list_objectives(game, &mut page, |objective| ground(game, objective.at?));
    for side in Side::BOTH {
        page.end_line().line(Ink::Side(side), standing(game, side));
        roster(game, side, &marks, &mut page);
    }
    page.end_line().line(Ink::Plain, clock(game));
    page
}

/// What the ground is in a square, unless it is open.
fn ground(game: &Regiment, at: Square) -> Option<String> {
    (game.setup.map.number_at(at) > 0).then(|| format!("in {}", game.setup.map.at(at)))
}

/// A side in a line.
fn standing(game: &Regiment, side: Side) -> String {
    let army = &game.setup.armies[side.index()];
    format!("{}, from the {}: {}", army.name, army.edge, fortunes(game, side))
}

pub(super) fn fortunes(game: &Regiment, side: Side) -> String {
    let (men, lost, breaks) = (game.men(side), game.percent_lost(side), game.break_point(side));
    format!("{} men, {lost}% lost, breaks at {breaks}%", linstock_battle::scene::figure(men))
}

/// When night falls, and what the side to act has left to do.
fn clock(game: &Regiment) -> String {
    let night = format!("Night falls after turn {}.", game.last_turn());
    let able = |may: &dyn Fn(usize) -> bool| {
        let numbers = game.army(game.side).filter(|(unit, _)| may(*unit)).map(|(unit, _)| (unit + 1).to_string());
        Some(numbers.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("none".into())
    };
    match game.phase {
        _ if game.verdict.is_some() => night,
        Phase::Combat => format!("{night} May attack: {}.", able(&|unit| game.attacks_by(unit).next().is_some())),
        Phase::Advance => format!("{night} May advance: {}.", able(&|unit| game.may_advance(unit).is_ok())),
        _ => format!("{night} Orders left to issue: {}.", game.orders_left),
    }
}

fn patch(letter: char) -> String {
    letter.to_string().repeat(3)
}

fn grid(game: &Regiment, marks: &Marks, page: &mut Picture) {
    let board = game.setup.board;
    let letters: String = (0..board.columns).map(|column| format!("{:^7}", Square::letters(column))).collect();
    page.line(Ink::Faint, format_args!("   {letters}"));
    for row in 0..board.rows {
        page.push(Ink::Faint, format_args!("{:>2} ", row + 1));
        for square in (0..board.columns).map(|column| Square { column, row }) {
            let objective = game.memory.action().objective_at(square);
            match (game.unit_at(square), objective) {
                (Some(unit), _) => page.push(Ink::Side(game.card(unit).side), counter(game, unit, marks)),
                (None, Some(objective)) => page.push(Ink::Earth, format_args!("{:^7}", action::marker(objective))),
                (None, None) => match marks.terrains.of(game.setup.map.at(square)) {
                    Some(letter) => page.push(Ink::Green, format_args!("{:^7}", patch(letter))),
                    None => page.push(Ink::Faint, "   .   "),
                },
            };
        }
        page.end_line();
    }
}

/// Seven characters, such as `[12I=]*`. The brackets tell the sides apart where there is no colour.
fn counter(game: &Regiment, unit: usize, marks: &Marks) -> String {
    let (card, it) = (game.card(unit), &game.units[unit]);
    let arm = match card.arm {
        Arm::Cavalry if !it.mounted => 'D',
        arm => marks.arms.of(card.troop_type.name()).unwrap_or(['I', 'C', 'A'][arm as usize]),
    };
    let formation = marks.formations.of(game.formation_name(unit)).unwrap_or(match it.formation.like {
        Formation::Line => '=',
        Formation::Column => '|',
        Formation::Skirmish => ':',
        Formation::Square => '#',
    });
    let mark = match it.state {
        _ if it.order.is_some() => '*',
        State::Disordered => '!',
        State::Immobile => 'x',
        _ => ' ',
    };
    let [open, close] = [['[', ']'], ['(', ')']][card.side.index()];
    format!("{open}{:>2}{arm}{formation}{close}{mark}", unit + 1)
}

fn roster(game: &Regiment, side: Side, marks: &Marks, page: &mut Picture) {
    let width = |text: fn(&super::Card) -> &str| game.setup.cards.iter().map(|it| text(it).width()).max().unwrap_or(0);
    let (names, qualities) = (width(|card| &card.name), width(|card| card.quality.name()));
    let units = (0..game.units.len()).filter(|unit| game.card(*unit).side == side);
    for (subtotal, units) in action::by_brigade(game, units) {
        subtotal.iter().for_each(|subtotal| _ = page.line(Ink::Plain, format_args!(" {subtotal}")));
        for unit in units {
            let card = game.card(unit);
            let (it, name) = (&game.units[unit], format!("{}{}", card.name, " ".repeat(names - card.name.width())));
            if it.is_waiting {
                let awaited = game.memory.action().awaited(unit);
                page.line(
                    Ink::Faint,
                    format_args!(" {:>2}     {name}  {:>9} {:qualities$}  {awaited}", unit + 1, it.men, card.quality),
                );
                continue;
            }
            if it.is_lost() {
                page.line(Ink::Faint, format_args!(" {:>2}     {name}  {}", unit + 1, it.state));
                continue;
            }
            let figures = format!("{:<3} {:>5} {:qualities$}  ammo {}", it.at, it.men, card.quality, it.ammunition);
            page.push(Ink::Side(side), format_args!("{} {name}", counter(game, unit, marks)));
            page.line(Ink::Plain, format_args!("  {figures}  {}", remarks(game, unit).join(", ")));
        }
    }
}

/// Whatever is out of the ordinary about a unit.
fn remarks(game: &Regiment, unit: usize) -> Vec<String> {
    let (card, it) = (game.card(unit), &game.units[unit]);
    let hit = game.phase <= Phase::Combat && it.fight.losses > 0;
    let to_move = game.phase == Phase::Orders
        && card.side == game.side
        && it.is_on_board()
        && it.is_steady()
        && !game.rests(unit);
    let remarks = [
        (card.troop_type.name() != card.arm.name()).then(|| card.troop_type.to_string()),
        (it.formation != Shape::from(Formation::Line)).then(|| game.formation_name(unit).to_string()),
        ground(game, it.at).filter(|_| it.is_on_board()),
        (to_move && card.drill.speed(it.formation, it.mounted) != Ok(game.speed(unit)))
            .then(|| format!("moves {}", game.speed(unit))),
        (card.arm == Arm::Cavalry && !it.mounted).then(|| "dismounted".to_owned()),
        (card.guns > 0).then(|| format!("guns {}", game.guns(unit))),
        card.rifles.then(|| "rifles".to_owned()),
        (!it.is_steady()).then(|| it.state.to_string()),
        it.order
            .filter(|_| game.phase == Phase::Orders && !it.is_ready())
            .map(|task| format!("to {}", game.setup.named(task))),
        it.is_ready().then(|| "ready".to_owned()),
        hit.then(|| format!("{} hit", it.fight.losses)),
        Some(game.memory.describe(Holder::Unit(unit))).filter(|kept| !kept.is_empty()),
    ];
    remarks.into_iter().flatten().collect()
}
