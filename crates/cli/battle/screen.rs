//! Fitting a battle's view to the terminal.

use std::io::IsTerminal;

use linstock_battle::view::text::painted;
use linstock_battle::{Battle, Picture};
use linstock_report::{Text, style};

use crate::output;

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
