//! The few styles of terminal output. They suit dark and light backgrounds alike.

use anstyle::{AnsiColor, Style};
use linstock_core::Label;

/// Titles and results.
pub const STRONG: Style = Style::new().bold();
/// Headings of columns, and asides.
pub const FAINT: Style = Style::new().dimmed();
/// Names that can be typed, and bars.
pub const NAME: Style = AnsiColor::Cyan.on_default();
/// The faces of dice.
pub const DICE: Style = AnsiColor::Green.on_default().bold();
/// Rulings, stand-ins and errata.
pub(crate) const RULING: Style = AnsiColor::Yellow.on_default();
/// House rules.
pub const HOUSE: Style = AnsiColor::Magenta.on_default();
/// Refusals.
pub const REFUSED: Style = AnsiColor::Red.on_default();

/// The style of something with this label.
pub fn of(label: Label) -> Style {
    match label {
        Label::Printed => Style::new(),
        Label::House => HOUSE,
        _ => RULING,
    }
}
