//! Fitting a battle's view to the terminal.

use std::io::IsTerminal;

use linstock_battle::view::text::{self, painted};
use linstock_battle::{Battle, Picture};
use linstock_report::{Text, style};

use crate::output;

/// The lines round the board that go on its title, the turn and the prompt.
const MARGINS: usize = 6;
/// The most lines of news that go under the board.
const SHORT_NEWS: usize = 12;

/// A story. Its lines are wrapped for a terminal, and elsewhere left whole to be searched.
pub(super) fn told(story: &Picture) -> Text {
    if std::io::stdout().is_terminal() { painted(&story.wrapped(output::width())) } else { painted(story) }
}

pub(super) fn gapped(mut text: Text) -> Text {
    text.gap();
    text
}

/// A little news goes under the board, where the eye is, but a whole turn's would push the board off the screen.
pub(super) fn board_with(battle: &Battle, news: Text) -> Text {
    let lines = news.plain().lines().count();
    let (mut above, below, lines) =
        if lines > SHORT_NEWS { (news, Text::new(), 0) } else { (Text::new(), news, lines) };
    above.line("");
    let board = text::heading(battle, output::width()).and(board_above(battle, lines + MARGINS));
    above.and(gapped(board)).and(below).and(text::standing(battle))
}

/// The board, less any lists of units that would push it off a terminal's screen with so many more lines.
fn board_above(battle: &Battle, lines: usize) -> Text {
    let rows = terminal_size::terminal_size_of(std::io::stdout()).map_or(usize::MAX, |(_, rows)| rows.0.into());
    let board = battle.board();
    let shown = board.cropped(rows.saturating_sub(lines));
    let mut text = painted(&shown);
    if shown != board {
        text.line(Text::styled(style::FAINT, "`show` has the rest."));
    }
    text
}
