//! What each row of a sheet is: a unit, a heading over units, a total, or a note.

mod totals;

use std::collections::HashSet;

use linstock_battle::action::ARRIVES;

use crate::columns::{Level, Role, Vocabulary};
use crate::finding::{Finding, Question};
use crate::sheet::{Cell, Row};
use crate::table::Table;
use crate::words::{self, IGNORE, NO, OF_A_BRIGADE, OF_A_UNIT};
use crate::{Notes, PassedRow};

/// What `--value` may say that a row is.
pub(crate) const ROW_WORDS: [&str; 4] = ["side", "brigade", "unit", "ignore"];

/// A text of more words than this, below the last unit, is a note.
const LONGEST_IN_WORDS: usize = 5;

#[derive(Debug)]
pub(crate) struct Line<'a> {
    pub(crate) table: &'a Table<'a>,
    pub(crate) row: &'a Row,
    /// The unit's name, or else the first cell.
    pub(crate) label: &'a Cell,
    pub(crate) sort: Sort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Unit,
    Heading(Heading),
    /// It only names a side or a brigade, in their own columns.
    Groups,
    Total,
    /// A name with no strength, which may be a heading or a unit.
    Doubtful,
    Note,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Heading {
    /// What the user said that it is.
    pub(crate) told: Option<Level>,
    /// How many more headings come before the next unit.
    pub(crate) depth: usize,
    /// Whether it stands above the first row of headings, where it may be only a title.
    pub(crate) is_title: bool,
    /// Whether its words or its place show that it is no unit.
    pub(crate) is_marked: bool,
}

impl Line<'_> {
    pub(crate) fn is_heading(&self) -> bool {
        matches!(self.sort, Sort::Heading(_))
    }

    fn name(&self) -> Option<&Cell> {
        self.table.cell(self.row, Role::Unit)
    }

    /// The cells of its side, division and brigade.
    pub(crate) fn groups(&self) -> [Option<&Cell>; 3] {
        Level::ALL.map(|level| self.row.marked(self.table.column(Role::Group(level))?.at))
    }

    /// The number in the table's chief column of sizes, or nothing if that holds something else.
    fn size(&self, words: &Vocabulary<'_>) -> Option<i64> {
        let chief = words.field(&words.strength).and_then(|at| self.table.column(Role::Field(at)));
        let cell = self.row.at(chief.or(self.table.sizes(words).next())?.at);
        cell.map_or(Some(0), |cell| words::number(&cell.text))
    }

    /// The cells that say something of a unit, of its size or else of the rest. A `no` or a 0 may be filled down a column.
    fn facts(&self, words: &Vocabulary<'_>, of_size: bool) -> Vec<&Cell> {
        let roles = self.table.roles.iter().map(|(role, _)| *role);
        let roles = roles.filter(|role| matches!(role, Role::Field(_)) && words.is_size(*role) == of_size);
        roles.filter_map(|role| self.table.cell(self.row, role)).filter(|cell| !words::is(&cell.text, NO)).collect()
    }

    fn has_only_numbers(&self, words: &Vocabulary<'_>) -> bool {
        self.facts(words, false).iter().all(|cell| words::number(&cell.text).is_some())
    }

    fn told(&self, words: &Vocabulary<'_>) -> Option<Sort> {
        let heading = |level| Sort::Heading(Heading { told: Some(level), is_marked: true, ..Heading::default() });
        words.options.words_for(&self.label.text).find_map(|word| match words::key(word).as_str() {
            "side" => Some(heading(Level::Side)),
            "brigade" => Some(heading(Level::Brigade)),
            "unit" => Some(Sort::Unit),
            word => (word == IGNORE[0]).then_some(Sort::Note),
        })
    }

    /// What it is by its own cells, and those of the row below.
    fn first_look(&self, below: Option<&Row>, words: &Vocabulary<'_>) -> Sort {
        let (name, sizes) = (self.name(), self.facts(words, true));
        let is_bare = sizes.is_empty() && self.facts(words, false).is_empty();
        let groups: Vec<&Cell> = self.groups().into_iter().flatten().filter(|cell| !cell.is_merged).collect();
        let mut labels = self.row.filled().filter(|cell| {
            name.is_none_or(|name| name.column == cell.column) || groups.iter().any(|it| it.column == cell.column)
        });
        let is_worded = |cell: &Cell| cell.text.contains(char::is_alphabetic);
        let heading = |is_marked| Sort::Heading(Heading { is_marked, ..Heading::default() });
        let ends = |group: &Cell| below.and_then(|row| row.at(group.column)).is_some_and(|it| it.text != group.text);
        let is_first = self.row.number == self.table.header.number + 1;
        match (name, groups.as_slice()) {
            _ if labels.any(|cell| words::is_total(&cell.text)) => Sort::Total,
            (Some(name), _) if name.is_merged && sizes.iter().all(|cell| cell.is_merged) => Sort::Groups,
            // It could head nothing, since its side or brigade ends with it.
            (Some(_), groups) if is_bare && groups.iter().any(|group| below.is_none() || ends(group)) => Sort::Doubtful,
            (Some(name), _) if is_bare => heading(words::is_formation(&name.text) || name.text.ends_with(':')),
            (Some(_), _) => Sort::Unit,
            // The row below has its own cell in that column, so this one was not meant to carry down.
            (None, [only]) if is_bare && ends(only) => heading(true),
            // It ends its table, and so may name the side of the next.
            (None, [only]) if is_bare && below.is_none() && self.groups()[0].is_none() => heading(true),
            (None, [_, ..]) if is_bare => Sort::Groups,
            (None, []) if is_bare => match self.table.column(Role::Unit) {
                Some(names) if self.label.column < names.at && is_worded(self.label) && !self.label.is_merged => {
                    heading(true)
                }
                _ if self.row.filled().any(|cell| is_worded(cell) && !cell.is_merged) => Sort::Note,
                _ => Sort::Groups,
            },
            (None, []) if is_first && sizes.iter().all(|cell| words::number(&cell.text).is_none()) => Sort::Note,
            (None, _) => Sort::Unit,
        }
    }

    /// A warning for each cell of a heading that is meant for its units. Any other number there is a total.
    fn unread(&self, words: &Vocabulary<'_>) -> Vec<Finding> {
        let arrival = words.field(ARRIVES).and_then(|at| self.table.column(Role::Field(at))).map(|column| column.at);
        let is_meant = |cell: &&Cell| {
            let is_total = words::number(&cell.text).is_some() && Some(cell.column) != arrival;
            !is_total && !cell.is_merged && cell.column != self.label.column
        };
        let warning = |cell: &Cell| {
            Finding::new(format!("`{}` is on a heading, so no unit is given it", cell.text))
                .at(self.table.sheet.spot(self.row, cell.column))
                .hint("put it in the row of each unit")
        };
        self.facts(words, false).into_iter().filter(is_meant).map(warning).collect()
    }

    pub(crate) fn doubt(&self, strength: &str) -> Finding {
        let text = &self.label.text;
        Finding::new(format!("`{text}` has no {strength}, so it may be a unit or a heading"))
            .at(self.table.sheet.spot(self.row, self.label.column))
            .hint(format!(
                "give its {strength}, or say --value \"{text}=brigade\", \"{text}=side\" or \"{text}=ignore\""
            ))
            .asks(Question::value(text, ["brigade", "side", "ignore"]))
    }

    pub(crate) fn passed(&self, why: &'static str) -> PassedRow {
        PassedRow { cell: self.table.sheet.spot(self.row, self.label.column), text: self.label.text.clone(), why }
    }
}

/// The rows of one sheet's tables, in order.
pub(crate) fn sort<'a>(tables: &'a [Table<'a>], words: &Vocabulary<'_>, notes: &mut Notes) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for table in tables {
        let line = |row: &'a Row, sort| {
            let label = table.cell(row, Role::Unit).or(row.filled().find(|cell| !cell.is_merged));
            Line { table, row, label: label.unwrap_or(&row.cells[0]), sort }
        };
        let title = Sort::Heading(Heading { is_title: true, is_marked: true, ..Heading::default() });
        let last_titles = table.titles.chunk_by(|one, next| one.number + 1 == next.number).last().unwrap_or_default();
        for row in last_titles.iter().filter(|row| row.filled().count() == 1) {
            let line = line(row, title);
            lines.push(Line { sort: line.told(words).unwrap_or(title), ..line });
        }
        for (at, row) in table.rows.iter().enumerate() {
            let line = line(row, Sort::Note);
            let sort = line.told(words).unwrap_or_else(|| line.first_look(table.rows.get(at + 1), words));
            lines.push(Line { sort, ..line });
        }
    }
    totals::find_above(&mut lines, words, notes);
    totals::find_below(&mut lines, words, notes);
    weigh_headings(&mut lines, words);
    for warning in lines.iter().filter(|line| line.is_heading()).flat_map(|line| line.unread(words)) {
        notes.warnings.push(warning);
    }
    lines
}

/// A unit whose strength was left out looks like a heading, so a heading needs some sign that it is one.
fn weigh_headings(lines: &mut [Line<'_>], words: &Vocabulary<'_>) {
    let (mut depth, mut indent, mut sorts) = (0, None, Vec::new());
    for line in lines.iter().rev() {
        let mut sort = line.sort;
        match &mut sort {
            Sort::Unit => (depth, indent) = (0, Some(line.label.indent)),
            Sort::Heading(heading) => {
                heading.is_marked |= indent.is_some_and(|indent| line.label.indent < indent);
                (heading.depth, depth) = (depth, depth + 1);
            }
            _ => {}
        }
        sorts.push((sort, indent.is_some()));
    }
    // Where every unit has more than a strength, a row with nothing else is no unit.
    let are_units_full = lines.iter().all(|line| line.sort != Sort::Unit || !line.facts(words, false).is_empty());
    // The depths at which this sheet is known to leave its headings unmarked.
    let mut plain = HashSet::new();
    for (at, (sort, has_units)) in sorts.into_iter().rev().enumerate() {
        let Sort::Heading(heading) = sort else { continue };
        let (line, above) = (&lines[at], at.checked_sub(1).map(|above| &lines[above]));
        let above = above.filter(|above| above.row.number + 1 == line.row.number);
        let follows_unit = above.is_some_and(|above| matches!(above.sort, Sort::Unit | Sort::Doubtful));
        let follows_brigade = above.is_some_and(|it| it.is_heading() && words::has(&it.label.text, OF_A_BRIGADE));
        let is_a_sentence = line.label.text.split(' ').count() > LONGEST_IN_WORDS;
        let is_like_a_unit = words::has(&line.label.text, OF_A_UNIT);
        lines[at].sort = match heading.is_marked {
            _ if !has_units && is_a_sentence => Sort::Note,
            _ if !has_units && follows_unit && line.name().is_some() => Sort::Doubtful,
            false if is_like_a_unit || follows_brigade => Sort::Doubtful,
            false if follows_unit && !are_units_full && !plain.contains(&heading.depth) => Sort::Doubtful,
            _ if !has_units => Sort::Note,
            _ => sort,
        };
        plain.extend((lines[at].is_heading() && !heading.is_marked).then_some(heading.depth));
    }
}
