//! Rolls, odds and sheets of linstock as text, JSON, CSV, SVG and HTML.
//!
//! This crate does no I/O, so a terminal and a browser show the same things. Whatever a user wrote
//! stays text in every form: see [`Text`] and [`escape`].
//!
//! ```
//! use linstock_report::{Grid, Text, number::percent, style};
//!
//! let mut grid = Grid::headed(["kills", "chance"]).right([0, 1]);
//! grid.row([Text::styled(style::STRONG, 12), percent(0.00002).into()]);
//! assert_eq!(grid.text().plain(), "kills  chance\n   12   <0.1%\n");
//! ```

mod chart;
pub mod compare;
mod csv;
pub mod describe;
pub mod escape;
pub mod fit;
mod grid;
pub mod json;
pub mod number;
pub mod odds;
pub mod roll;
pub mod sheet;
mod situation;
pub mod style;
pub mod sweep;
mod text;
pub mod trend;

pub use csv::table_csv;
pub use grid::Grid;
pub use text::Text;
