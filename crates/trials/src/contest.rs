//! One bot against another.

use std::time::Instant;

use linstock_battle::testing::{bout, weights};
use linstock_battle::{Bot, Driver, Side};
use linstock_core::{Diagnostic, Result, Source};
use linstock_engine::workers;

use crate::fields::{Field, Players};
use crate::generate::mirrored;

/// The winners of so many games, and the seconds that each took. `game` gives each one's field and bots, and its number there.
fn play<'a>(games: u64, game: impl Fn(u64) -> (&'a Field, [Bot; 2], u64) + Sync) -> Result<Vec<(Option<Side>, f64)>> {
    let one = |players: &mut Players, number: usize| {
        let (start, (field, bots, number)) = (Instant::now(), game(number as u64));
        let (winner, _) = bout(&field.battle, bots, [&weights(&field.battle); 2], number, players.of(field));
        (winner, start.elapsed().as_secs_f64())
    };
    let mut all = Vec::new();
    workers::in_order(games as usize, workers::available(), one, |result| {
        all.push(result);
        Ok::<_, Diagnostic>(())
    })?;
    Ok(all)
}

fn percent(count: usize, of: usize) -> f64 {
    100.0 * count as f64 / of.max(1) as f64
}

/// The first bot has the first side in the even games, and the second side in the odd ones.
pub(crate) fn report(name: &str, fields: &[Field], [one, other]: [Bot; 2], games: u64) -> Result<()> {
    let results = play(games, |game| {
        let field = &fields[(game / 2) as usize % fields.len()];
        (field, if game % 2 == 0 { [one, other] } else { [other, one] }, game / 2)
    })?;
    let from = |side: Side| results.iter().skip(side.index()).step_by(2).map(|(winner, _)| *winner);
    let won = |side: Side, by: Side| percent(from(side).filter(|it| *it == Some(by)).count(), from(side).count());
    let [[first, beaten_as_first], [second, beaten_as_second]] =
        Side::BOTH.map(|side| [side, side.enemy()].map(|by| won(side, by)));
    let (mean, longest) =
        results.iter().fold((0.0, 0.0), |(sum, most), (_, time)| (sum + time / games as f64, time.max(most)));
    println!(
        "{name:<22} {one} {:5.1}% ({first:.0}% and {second:.0}% by side), {other} {:5.1}% ({beaten_as_second:.0}% and \
         {beaten_as_first:.0}%), {mean:.2} s a game and at most {longest:.2}",
        (first + second) / 2.0,
        (beaten_as_first + beaten_as_second) / 2.0,
    );
    Ok(())
}

pub(crate) fn report_mirrored(name: &str, fields: &[Field], bot: Bot, games: u64) -> Result<()> {
    let image = |field: &Field| {
        let columns = field.battle.scene().board.map_or(0, |board| board.columns);
        Field::new(&Source::new(name, &mirrored(field.battle.scenario().source.text(), columns)))
    };
    let shares = |fields: &[Field]| {
        let results = play(games, |game| (&fields[game as usize % fields.len()], [bot; 2], game))?;
        let won = |side| results.iter().filter(|(winner, _)| *winner == Some(side)).count();
        Ok::<_, Diagnostic>(Side::BOTH.map(|side| percent(won(side), results.len())))
    };
    let [first, second] = shares(fields)?;
    println!("{name:<22} {first:.1}% to {second:.1}%");
    let [image, other] = shares(&fields.iter().map(image).collect::<Result<Vec<_>>>()?)?;
    let allowed = 1.96 * ((first * (100.0 - first) + image * (100.0 - image)) / games as f64).sqrt();
    println!("{:<22} {image:.1}% to {other:.1}%, where luck allows a change of {allowed:.1}", "  in the mirror");
    Ok(())
}

pub(crate) fn watch(field: Field, bots: [Bot; 2]) -> Result<()> {
    let (mut driver, mut turn) = (Driver::new(field.battle), 0);
    driver.seat(bots.map(Some));
    loop {
        if std::mem::replace(&mut turn, driver.battle().turn()) != turn {
            println!("\nTurn {turn}\n{}", driver.battle().board());
        }
        let Some(report) = driver.step()? else { break };
        print!("{}", report.entry.story());
    }
    println!("{}", driver.battle().standing());
    Ok(())
}
