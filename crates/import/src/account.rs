//! What an import understood, as data and in words.

use linstock_core::Diagnostic;
use linstock_report::number::thousands;
use linstock_report::{Grid, Text, style};
use serde::Serialize;

use crate::finding::{Finding, Spot};

/// The most of anything that a line of the account lists.
const MOST_LISTED: usize = 12;

/// What came of an import. As JSON it lacks the roles, and the warnings, which go with a command's others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// The scenario, which has been opened once already. There is none if there is a fault.
    pub scenario: Option<String>,
    /// Its title.
    pub title: String,
    /// Its sides, in order, if every unit could be read.
    pub sides: Vec<SideRead>,
    /// Each sheet, or each file that has no sheets.
    pub sheets: Vec<SheetRead>,
    /// The cells that were not our own words, and what they were taken for.
    pub values: Vec<ValueRead>,
    /// The rows that are not in the scenario.
    pub rows_passed_over: Vec<PassedRow>,
    /// What was changed or made up to suit the game, in sentences.
    pub remarks: Vec<String>,
    /// All that is wrong or ambiguous.
    pub faults: Vec<Finding>,
    /// What is allowed, but hardly meant.
    #[serde(skip)]
    pub warnings: Vec<Finding>,
    /// All that the options can say a column holds.
    #[serde(skip)]
    pub roles: Vec<String>,
}

/// A side as it was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideRead {
    /// Its name.
    pub name: String,
    /// How many units it has.
    pub units: usize,
    /// Their strengths, added up.
    pub strength: i64,
    /// What the strength counts, such as `bases`.
    pub counted_in: String,
    /// The names of its brigades.
    pub brigades: Vec<String>,
}

impl SideRead {
    /// Its units and their strength, in words.
    pub fn size(&self) -> String {
        let one = self.counted_in.strip_suffix('s').unwrap_or(&self.counted_in);
        [counted(self.units as i64, "unit", "units"), counted(self.strength, one, &self.counted_in)].join(", ")
    }
}

/// A sheet as it was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SheetRead {
    /// The file's name.
    pub file: String,
    /// The sheet's, in a workbook.
    pub sheet: Option<String>,
    /// Why it was passed over, if it was: `hidden` or `no-table`.
    pub passed_over: Option<&'static str>,
    /// Its columns.
    pub columns: Vec<ColumnRead>,
}

/// A column as it was read.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct ColumnRead {
    /// Its heading.
    pub heading: String,
    /// What it holds, unless it was passed over.
    pub holds: Option<String>,
}

/// A cell's text, and what it was taken for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct ValueRead {
    /// The field.
    pub field: String,
    /// The text, which is empty for a blank cell.
    pub text: String,
    /// The value.
    pub value: String,
}

/// A row that is not in the scenario.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PassedRow {
    /// Its name, or its first cell.
    pub cell: Spot,
    /// What that says.
    pub text: String,
    /// Why: `total`, `note` or `other-side`.
    pub why: &'static str,
}

fn counted(count: i64, one: &str, many: &str) -> String {
    format!("{} {}", thousands(count.unsigned_abs()), if count == 1 { one } else { many })
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    if items.len() > MOST_LISTED {
        let more = format!("and {} more", items.split_off(MOST_LISTED).len());
        items.push(more);
    }
    items.join(", ")
}

impl Import {
    /// The scenario, or every fault at once.
    pub fn outcome(&self) -> linstock_core::Result<&str> {
        Diagnostic::all(self.faults.iter().map(Finding::diagnostic).collect())?;
        Ok(self.scenario.as_deref().unwrap_or_default())
    }

    /// What was understood and what was passed over, wrapped to a width.
    pub fn text(&self, width: usize) -> Text {
        let mut text = Text::new();
        let mut sides = Grid::new().indent(2).wrap(width);
        for side in &self.sides {
            let brigades = match side.brigades.len() {
                0 => String::new(),
                count => format!("{}: {}", counted(count as i64, "brigade", "brigades"), side.brigades.join(", ")),
            };
            sides.row([Text::styled(style::NAME, &side.name), side.size().into(), brigades.into()]);
        }
        if !self.sides.is_empty() {
            text.section(&self.title, sides.text());
        }
        self.facts().into_iter().for_each(|(name, all)| text.section(&name, facts(all, width)));
        text.gap();
        self.sentences().iter().for_each(|remark| text.paragraph(remark, 0, width));
        text
    }

    /// The name of each sheet, and what of it was read and passed over.
    pub fn facts(&self) -> Vec<(String, Vec<(&'static str, String)>)> {
        let each = self.sheets.iter().map(|sheet| {
            let name = sheet.sheet.iter().fold(sheet.file.clone(), |file, name| format!("{file}, sheet {name}"));
            (name, self.facts_of(sheet).into_iter().filter(|(_, fact)| !fact.is_empty()).collect())
        });
        each.collect()
    }

    /// What cells were taken to mean, and what was changed to suit the game.
    pub fn sentences(&self) -> Vec<String> {
        let values = self.values.iter().map(|it| match it.text.as_str() {
            "" => format!("a blank {} as {}", it.field, it.value),
            text => format!("{text} as {}", it.value),
        });
        let values = values.collect::<Vec<_>>().join(", ");
        let read = (!values.is_empty()).then(|| format!("Read {values}."));
        read.into_iter().chain(self.remarks.clone()).collect()
    }

    fn facts_of(&self, sheet: &SheetRead) -> Vec<(&'static str, String)> {
        let read = sheet.columns.iter().filter_map(|column| match column.holds.as_deref()? {
            holds if linstock_core::names::same(holds, &column.heading) => Some(column.heading.clone()),
            holds => Some(format!("{} as {holds}", column.heading)),
        });
        let passed = sheet.columns.iter().filter(|column| column.holds.is_none()).map(|it| it.heading.clone());
        let rows = self.rows_passed_over.iter().filter(|it| it.cell.file == sheet.file && it.cell.sheet == sheet.sheet);
        let rows = rows.map(|row| format!("{} ({})", row.cell.row, linstock_core::names::shorten(&row.text)));
        let why =
            |why| if why == "hidden" { "it is hidden" } else { "it has no headings for units and their strength" };
        vec![
            ("passed over", sheet.passed_over.map(why).unwrap_or_default().to_owned()),
            ("columns read", read.collect::<Vec<_>>().join(", ")),
            ("columns passed over", passed.collect::<Vec<_>>().join(", ")),
            ("rows passed over", listed(rows)),
        ]
    }
}

fn facts(facts: Vec<(&str, String)>, width: usize) -> Text {
    let mut grid = Grid::new().indent(2).wrap(width);
    for (what, fact) in facts {
        grid.row([Text::styled(style::FAINT, what), fact.into()]);
    }
    grid.text()
}
