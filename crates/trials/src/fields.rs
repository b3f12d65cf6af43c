//! The scenarios that trials are played on.

use linstock_battle::{Battle, GameBox, Player, Scenario};
use linstock_core::{Diagnostic, Result, Source};
use linstock_engine::Rulebook;

use crate::{count, generate};

const GAMES: [GameBox; 2] = [linstock_pike_and_shot::GAME, linstock_regiment::GAME];

/// A scenario, set up.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) battle: Battle,
    /// Its place among the games.
    game: usize,
}

impl Field {
    pub(crate) fn new(source: &Source) -> Result<Self> {
        let id = Scenario::read(source)?.ruleset;
        let game = GAMES.iter().position(|game| game.ruleset() == id).ok_or_else(|| no_board(&id))?;
        let book = Rulebook::new([linstock_pike_and_shot::ruleset, linstock_regiment::ruleset][game]()?)?;
        Ok(Self { battle: Battle::new(&GAMES[game], source, &book, 1)?, game })
    }
}

/// One thread's player for each game, which keeps its odds from one scenario to the next.
#[derive(Debug, Default)]
pub(crate) struct Players([Option<Player>; GAMES.len()]);

impl Players {
    pub(crate) fn of(&mut self, field: &Field) -> &mut Player {
        self.0[field.game].get_or_insert_with(|| Player::new(field.battle.book()))
    }
}

fn no_board(name: &str) -> Diagnostic {
    Diagnostic::new(format!("`{name}` is not a board game, one of its scenarios, or a file"))
}

/// A bundled scenario, a file's, or a run of generated ones.
pub(crate) fn named(name: &str) -> Result<Vec<Field>> {
    if let Some((ruleset, (from, to))) = name.split_once(':').and_then(|(id, run)| Some((id, run.split_once('-')?))) {
        let text = |number| generate::scenario(ruleset, number).ok_or_else(|| no_board(ruleset));
        return (count(from)?..=count(to)?).map(|number| Field::new(&Source::new(name, &text(number)?))).collect();
    }
    let bundled = GAMES.iter().flat_map(GameBox::scenarios).find(|(known, _)| *known == name).map(|(_, source)| source);
    let source = bundled.or_else(|| Some(Source::new(name, &std::fs::read_to_string(name).ok()?)));
    Ok(vec![Field::new(&source.ok_or_else(|| no_board(name))?)?])
}
