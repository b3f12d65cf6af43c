//! A ruleset's table from a spreadsheet, as `linstock table --csv` lays it out.
//!
//! The corner cell names the table, as `ruleset/name`. The columns' headings follow it, and each row begins with its own.

use linstock_core::{Axis, Diagnostic, Fraction, Result, Source, Table, names, yaml::MOST_FAULTS};

use crate::File;
use crate::sheet::{Cell, Form, Row, Sheet};

/// Whether a file is a spreadsheet, by its name. Notepad may have put `.txt` on the end.
pub fn is_spreadsheet(name: &str) -> bool {
    let name = name.to_lowercase();
    [".csv", ".tsv", ".xlsx", ".xls", ".ods"].iter().any(|end| name.trim_end_matches(".txt").ends_with(end))
}

/// Reads a spreadsheet as the YAML that replaces a table. `find` gives the table that a ruleset and a name stand for.
pub fn replacement(file: &File<'_>, find: &dyn Fn(&str, &str) -> Result<Table>) -> Result<Source> {
    // The right separator leaves nothing but the name in the corner.
    let is_corner = |cell: &Cell| {
        cell.text.contains('/') && !cell.text.contains([',', ';', '|', ':']) && cell.text.split(' ').count() < 6
    };
    let sheets = file.sheets(&|row: &Row| if row.cells.first().is_some_and(is_corner) { row.cells.len() } else { 0 });
    let sheets = sheets.map_err(|finding| finding.diagnostic())?;
    let corners = sheets.iter().filter(|sheet| !sheet.is_hidden).flat_map(|sheet| {
        let is_head = |row: &Row| is_corner(&row.cells[0]) && row.cells[0].text.starts_with(char::is_alphabetic);
        sheet.rows.iter().position(is_head).map(|at| (sheet, &sheet.rows[at], &sheet.rows[at + 1..]))
    });
    let [(sheet, head, rows)] = corners.collect::<Vec<_>>()[..] else {
        return Err(Diagnostic::new(format!("{} must hold one table, with its name in the top left cell", file.name))
            .hint("name it like grand-empire/musketry-kills; `linstock table RULESET NAME --csv` prints one to start from"));
    };
    let (corner, at) = (&head.cells[0], |row: &Row, column: u32| sheet.spot(row, column));
    let (ruleset, name) = corner.text.split_once('/').unwrap_or_default();
    let table = find(ruleset.trim(), name.trim()).map_err(|fault| fault.about(at(head, corner.column)))?;
    let width = if table.columns().is_some() { head.cells[head.cells.len() - 1].column - corner.column } else { 1 };
    let reader = Reader { sheet, table: &table, first: corner.column, faults: Vec::new() };
    let (columns, rows) = reader.read(head, rows, width)?;
    let source = Source::new(file.name, &table.yaml_with(ruleset.trim(), &columns, &rows));
    // A place in the YAML would be no help with the spreadsheet.
    let unplaced = |fault: &Diagnostic| {
        fault.remedy().into_iter().fold(Diagnostic::new(fault.message()), Diagnostic::hint).about(file.name)
    };
    match table.replacement(&source) {
        Ok(_) => Ok(source),
        Err(fault) => {
            Diagnostic::all(std::iter::once(&fault).chain(fault.others()).map(unplaced).collect()).map(|()| source)
        }
    }
}

struct Reader<'a> {
    sheet: &'a Sheet,
    table: &'a Table,
    /// The column of the rows' headings.
    first: u32,
    faults: Vec<Diagnostic>,
}

type Rows = Vec<(String, Vec<String>)>;

impl Reader<'_> {
    fn read(mut self, head: &Row, rows: &[Row], width: u32) -> Result<(Vec<String>, Rows)> {
        let (table, across) = (self.table, self.first + 1..=self.first + width);
        let columns: Vec<String> = table
            .columns()
            .iter()
            .flat_map(|axis| across.clone().map(move |it| (axis, it)))
            .map(|(axis, column)| self.heading(head, column, axis))
            .collect();
        let kind = |at: usize| {
            let own = table
                .columns()
                .and_then(|axis| axis.headings().iter().position(|it| names::same(it.text(), &columns[at])));
            &table.holds()[own.unwrap_or(0)]
        };
        let mut all = Vec::new();
        for row in rows {
            let (heading, mut cells) = (self.heading(row, self.first, table.rows()), Vec::new());
            for (at, column) in across.clone().enumerate() {
                cells.push(self.text(row, column));
                if let Err(fault) = table.read_cell(kind(at), &cells[at]) {
                    self.fault(row, column, fault);
                }
            }
            if let Some(stray) = row.cells.iter().find(|cell| cell.column > *across.end() || cell.column < self.first) {
                let hint = "clear it; if it is the end of a number such as 1,5, write 1.5";
                self.fault(row, stray.column, Diagnostic::new("this cell is outside the table").hint(hint));
            }
            all.push((heading, cells));
        }
        Diagnostic::all(self.faults).map(|()| (columns, all))
    }

    fn fault(&mut self, row: &Row, column: u32, fault: Diagnostic) {
        self.faults.extend((self.faults.len() < MOST_FAULTS).then(|| fault.about(self.sheet.spot(row, column))));
    }

    fn text(&mut self, row: &Row, column: u32) -> String {
        let Some(cell) = row.marked(column) else { return String::new() };
        if matches!(cell.form, Form::Date | Form::Error) {
            let hint = "a spreadsheet takes 1-2 and 1/3 for dates: format the cell as text, and type it again";
            self.fault(row, column, Diagnostic::new("this cell holds a date or a failed formula").hint(hint));
        }
        // An apostrophe only keeps a spreadsheet from taking the rest for a formula.
        cell.text
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(&cell.text)
            .to_owned()
    }

    /// A spreadsheet drops the sign of a heading such as `+1`.
    fn heading(&mut self, row: &Row, column: u32, axis: &Axis) -> String {
        let text = self.text(row, column);
        if text.is_empty() {
            self.fault(row, column, Diagnostic::new(format!("this cell needs a heading, for the {}", axis.name())));
        }
        let number = Fraction::parse(&text);
        let own = axis.headings().iter().find(|it| number.is_some() && Fraction::parse(it.text()) == number);
        own.map_or(text, |own| own.text().to_string())
    }
}
