//! Text in columns.

use crate::{Text, style};

const GUTTER: usize = 2;

/// A table of text whose columns line up. A column with nothing in it takes no room.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    rows: Vec<Row>,
    /// How many of the rows, from the top, are headings.
    heads: usize,
    right: Vec<usize>,
    indent: usize,
    width: Option<usize>,
}

#[derive(Debug, Clone)]
struct Row {
    cells: Vec<Text>,
    /// Words that run on after the cells, across the remaining columns.
    rest: Text,
}

impl Grid {
    /// A table with no headings.
    pub fn new() -> Self {
        Self::default()
    }

    /// A table with a row of headings.
    pub fn headed<T: std::fmt::Display>(headings: impl IntoIterator<Item = T>) -> Self {
        let mut grid = Self::new();
        grid.headings(headings);
        grid
    }

    /// Sets these columns flush right, as for numbers. Columns count from 0.
    #[must_use]
    pub fn right(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.right.extend(columns);
        self
    }

    /// Sets the whole table in from the margin.
    #[must_use]
    pub fn indent(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    /// Wraps the last column, so that lines are no wider than `width`.
    #[must_use]
    pub fn wrap(self, width: usize) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Adds a row of headings.
    pub fn headings<T: std::fmt::Display>(&mut self, headings: impl IntoIterator<Item = T>) {
        self.row(headings.into_iter().map(|heading| Text::styled(style::FAINT, heading)));
        self.heads = self.rows.len();
    }

    /// Adds a row.
    pub fn row<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.row_then(cells, Text::new());
    }

    /// Adds the first cells of a row, and words that run on across the remaining columns.
    pub(crate) fn row_then<T: Into<Text>>(&mut self, cells: impl IntoIterator<Item = T>, rest: impl Into<Text>) {
        self.rows.push(Row { cells: cells.into_iter().map(Into::into).collect(), rest: rest.into() });
    }

    /// The rows of headings, for a page to lay out.
    pub fn head(&self) -> impl Iterator<Item = Vec<String>> {
        self.plain().take(self.heads).map(|(cells, _)| cells)
    }

    /// The other rows: the cells of each, and any words that run on after them.
    pub fn body(&self) -> impl Iterator<Item = (Vec<String>, String)> {
        self.plain().skip(self.heads).filter(|(cells, rest)| !rest.is_empty() || cells.iter().any(|it| !it.is_empty()))
    }

    fn plain(&self) -> impl Iterator<Item = (Vec<String>, String)> {
        let widths = self.widths();
        let words = |text: &Text| text.plain().split_whitespace().collect::<Vec<_>>().join(" ");
        self.rows.iter().map(move |row| {
            let cells = row.cells.iter().zip(&widths).filter(|(_, width)| **width > 0);
            (cells.map(|(cell, _)| words(cell)).collect(), words(&row.rest))
        })
    }

    /// The table as lines.
    pub fn text(&self) -> Text {
        let (widths, mut text) = (self.widths(), Text::new());
        self.rows.iter().for_each(|row| self.lay_out(row, &widths, &mut text));
        text
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
        for (at, cell) in self.rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
            widths[at] = cell.width().max(widths[at]);
        }
        widths
    }

    fn lay_out(&self, row: &Row, widths: &[usize], text: &mut Text) {
        let runs_on =
            row.rest.is_empty() && row.cells.len() == widths.len() && !self.right.contains(&(widths.len().max(1) - 1));
        let (rest, cells) = row.cells.split_last().filter(|_| runs_on).unwrap_or((&row.rest, &row.cells));
        let mut line = Text::spaces(self.indent);
        for (at, cell) in cells.iter().enumerate().filter(|(at, _)| widths[*at] > 0) {
            let spare = widths[at] - cell.width();
            let before = if self.right.contains(&at) { spare } else { 0 };
            line.push(Text::spaces(before).and(cell.clone()).and(Text::spaces(spare - before + GUTTER)));
        }
        let Some(width) = self.width else { return text.line(line.and(rest.clone())) };
        let margin = line.width();
        for part in rest.wrapped(width.saturating_sub(margin)) {
            text.line(std::mem::replace(&mut line, Text::spaces(margin)).and(part));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_the_style_or_script() {
        let mut grid = Grid::headed(["unit", "", "men"]).right([2]).indent(1);
        grid.row([Text::styled(style::NAME, "近衛兵"), "".into(), "7".into()]);
        grid.row_then(["foot"], "cannot be counted");
        assert_eq!(grid.text().plain(), " unit    men\n 近衛兵    7\n foot    cannot be counted\n");
    }

    #[test]
    fn the_last_column_wraps_under_itself() {
        let mut grid = Grid::new().wrap(30);
        grid.row(["step", "the first words and then old-guard"]);
        assert_eq!(grid.text().plain(), "step  the first words and then\n      old-guard\n");
    }
}
