//! A sheet for a terminal.

use linstock_core::{Label, Procedure, Table};

use super::Sheet;
use super::layout::{Entry, Layout};
use crate::describe::{ordinary, rulings, rulings_in_play};
use crate::situation::amendment_line;
use crate::{Grid, Text, style};

impl Sheet<'_> {
    /// The sheet in lines of about `width`.
    pub fn text(&self, width: usize) -> Text {
        let ruleset = self.book.ruleset();
        let mut text = Text::new();
        text.paragraph(Text::styled(style::STRONG, &ruleset.title).and("  quick reference"), 0, width);
        text.push(amendment_line(self.book, width));
        let mut houses = Grid::new().indent(2).wrap(width);
        for (name, about) in &self.houses {
            houses.row([Text::styled(style::HOUSE, name), about.into()]);
            self.changes(name).into_iter().for_each(|change| houses.row([String::new(), change]));
        }
        text.section("House rules", houses.text());
        for procedure in ordinary(ruleset) {
            text.gap();
            text.paragraph(Text::styled(style::STRONG, &procedure.name).and("  ").and(&procedure.about), 0, width);
            text.push(self.steps(procedure, width));
        }
        for table in self.tables() {
            text.gap();
            text.push(table_text(table, width));
        }
        text.section("Rulings, stand-ins and errata", rulings(self.book, rulings_in_play(ruleset), width));
        text.gap();
        text.paragraph(Text::styled(style::FAINT, &ruleset.credit), 0, width);
        text
    }

    fn steps(&self, procedure: &Procedure, width: usize) -> Text {
        let mut grid = Grid::new().indent(2).wrap(width);
        for step in &procedure.steps {
            let hooks =
                self.hooks(procedure, step).into_iter().map(|hook| Text::styled(style::HOUSE, format!(" [{hook}]")));
            grid.row([Text::styled(style::NAME, &step.name), hooks.fold(Text::from(&step.about), Text::and)]);
        }
        grid.text()
    }
}

fn table_text(table: &Table, width: usize) -> Text {
    let mut layout = Layout::new(table);
    let label = if table.label == Label::Printed { String::new() } else { format!(" [{}]", table.label) };
    let title = Text::styled(style::STRONG, &table.title).and(Text::styled(style::of(table.label), label));
    let mut text = Text::new();
    text.paragraph(title.and("  ").and(Text::styled(style::FAINT, &table.name)), 0, width);
    if let Some(across) = &layout.across {
        layout.headings[0] += &format!(" \\ {across}");
    }
    let mut grid = Grid::headed(&layout.headings).indent(2);
    for (heading, entries) in &layout.rows {
        let cell = |Entry { text, mark }: &Entry| match mark {
            Some((label, sign)) => Text::styled(style::of(*label), format!("{text}{sign}")),
            None => text.into(),
        };
        grid.row(std::iter::once(heading.into()).chain(entries.iter().map(cell)));
    }
    text.push(grid.text());
    for (label, note) in &layout.notes {
        text.paragraph(Text::styled(style::of(*label).effects(style::FAINT.get_effects()), note), 2, width);
    }
    text
}
