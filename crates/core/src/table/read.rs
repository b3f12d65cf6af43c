//! Tables from YAML.

use super::{Axis, Mark, Table};
use crate::yaml::{self, MOST_FAULTS, Node};
use crate::{Choices, Diagnostic, Fraction, Kind, Label, Name, Result, Source, Value, names, whole};

const KEYS: &[&str] =
    &["table", "title", "label", "note", "rows", "columns", "holds", "blank", "headings", "cells", "marks"];

/// Reads `table: RULESET/NAME` or `table: NAME`.
pub(super) fn identity(file: &Node) -> Result<(Option<Name>, Name)> {
    file.only(KEYS)?;
    let text = file.require("table")?.text()?;
    Ok(match text.split_once('/') {
        Some((ruleset, name)) => (Some(names::kebab(ruleset)), names::kebab(name)),
        None => (None, names::kebab(text)),
    })
}

fn prose(file: &Node, key: &str) -> Result<Option<String>> {
    file.get(key).map(|node| Ok(node.words()?.trim().to_owned())).transpose()
}

fn label(node: &Node) -> Result<Label> {
    Label::parse(node.text()?).map_err(|fault| node.blame(fault))
}

pub(super) fn table(source: &Source) -> Result<Table> {
    let file = yaml::parse(source)?;
    let (_, name) = identity(&file)?;
    let mut table = Table {
        title: prose(&file, "title")?.unwrap_or_else(|| name.to_string()),
        name,
        label: label(file.require("label")?)?,
        note: prose(&file, "note")?,
        blank: prose(&file, "blank")?,
        source: source.clone(),
        added_by: None,
        rows: Axis::declare(file.require("rows")?)?,
        columns: file.get("columns").map(Axis::declare).transpose()?,
        kinds: Vec::new(),
        cells: Vec::new(),
    };
    let order = read_headings(&mut table, &file)?;
    table.kinds = kinds(file.require("holds")?, table.columns.as_ref())?;
    read_cells(&mut table, &file, &order)?;
    file.get("marks").map_or(Ok(&[][..]), Node::list)?.iter().try_for_each(|mark| read_mark(&mut table, mark))?;
    Ok(table)
}

/// Every cell of a replacement is the user's own, so its `label` and `marks` are passed over.
pub(super) fn replacement(original: &Table, source: &Source) -> Result<Table> {
    let file = yaml::parse(source)?;
    identity(&file)?;
    let fixed = |node: &Node, key: &str| {
        node.fault(format!("a replacement cannot change `{key}`")).hint("the rules depend on it: leave the line out")
    };
    for (key, axis) in [("rows", Some(&original.rows)), ("columns", original.columns.as_ref())] {
        if let Some(node) = file.get(key) {
            let declared = Axis::declare(node)?;
            axis.filter(|axis| axis.is_like(&declared)).ok_or_else(|| fixed(node, key))?;
        }
    }
    file.get("label").map(label).transpose()?;
    let mut table = Table {
        title: prose(&file, "title")?.unwrap_or_else(|| original.title.clone()),
        label: Label::House,
        note: prose(&file, "note")?,
        source: source.clone(),
        ..original.clone()
    };
    let order = read_headings(&mut table, &file)?;
    if let (Some(old), Some(new)) = (&original.columns, &table.columns) {
        let kind = |heading| &original.kinds[old.headings().iter().position(|it| it == heading).unwrap_or(0)];
        table.kinds = new.headings().iter().map(|heading| kind(heading).clone()).collect();
    }
    if let Some(holds) = file.get("holds")
        && kinds(holds, table.columns.as_ref())? != table.kinds
    {
        return Err(fixed(holds, "holds"));
    }
    read_cells(&mut table, &file, &order)?;
    Ok(table)
}

/// Reads the column headings, and returns the place in each row of each column's cell.
fn read_headings(table: &mut Table, file: &Node) -> Result<Vec<usize>> {
    match (&table.columns, file.get("headings")) {
        (None, None) => Ok(vec![0]),
        (None, Some(node)) => Err(node.fault("`headings` needs `columns`, which says what they are")),
        (Some(axis), None) if !axis.headings().is_empty() => Ok((0..axis.headings().len()).collect()),
        (Some(axis), _) => {
            let node = file.require("headings")?;
            let (axis, order) = axis.headed(&node.list()?.iter().collect::<Vec<_>>(), node)?;
            table.columns = Some(axis);
            Ok(order)
        }
    }
}

/// Reads one kind for every column, or a map of each column's own.
fn kinds(holds: &Node, columns: Option<&Axis>) -> Result<Vec<Kind>> {
    let Some(columns) = columns else { return Ok(vec![kind(holds)?]) };
    let headings: Vec<&str> = columns.headings().iter().map(|heading| heading.text().as_str()).collect();
    if !holds.is_map() {
        return Ok(vec![kind(holds)?; headings.len()]);
    }
    holds.only(&headings)?;
    headings.iter().map(|heading| kind(holds.require(heading)?)).collect()
}

/// Reads `whole`, `whole 1 to 6`, `number 0 to 1`, `flag`, `die`, `score`, `text` or a list of choices.
fn kind(node: &Node) -> Result<Kind> {
    if node.is_list() {
        let options: Vec<&str> = node.list()?.iter().map(Node::text).collect::<Result<_>>()?;
        return Ok(Kind::Choice(Choices::new("cell", options)));
    }
    let text = node.figures()?.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let (sort, limits) = text.split_once(' ').map_or((&*text, None), |(sort, limits)| (sort, Some(limits)));
    let kind = match (sort, limits.map(|limits| limits.split_once(" to "))) {
        ("whole", None) => Some(Kind::WHOLE),
        ("number", None) => Some(Kind::NUMBER),
        ("flag", None) => Some(Kind::Flag),
        ("die", None) => Some(Kind::Die),
        ("score", None) => Some(Kind::Score),
        ("text", None) => Some(Kind::Text),
        ("whole", Some(Some((low, high)))) => whole::parse(low).zip(whole::parse(high)).map(|(a, b)| Kind::Whole(a, b)),
        ("number", Some(Some((low, high)))) => {
            Fraction::parse(low).zip(Fraction::parse(high)).map(|(a, b)| Kind::Number(a, b))
        }
        _ => None,
    };
    kind.ok_or_else(|| {
        node.fault(format!("cells cannot hold `{}`", names::shorten(&text)))
            .hint("write whole, number, whole 1 to 6, number 0 to 1, flag, die, score, text, or a list of choices")
    })
}

fn read_cells(table: &mut Table, file: &Node, column_order: &[usize]) -> Result<()> {
    let block = file.require("cells")?;
    let rows = block.entries()?;
    let (axis, order) = table.rows.headed(&rows.iter().map(|(key, _)| key).collect::<Vec<_>>(), block)?;
    let (mut grid, mut faults) = (Vec::new(), Vec::new());
    for (key, row) in order.into_iter().map(|at| &rows[at]) {
        let nodes = if row.is_list() { row.list()? } else { std::slice::from_ref(row) };
        let (found, wanted) = (nodes.len(), column_order.len());
        if found == wanted {
            let mut cells = Vec::new();
            for (at, kind) in column_order.iter().zip(&table.kinds) {
                match cell(&nodes[*at], kind, table.blank.is_some()) {
                    Ok(value) => cells.push((value, None)),
                    Err(fault) => faults.push((&nodes[*at], fault)),
                }
            }
            grid.push(cells);
        } else {
            let fault = Diagnostic::new(format!("the row `{}` has {found} cells, but needs {wanted}", key.text()?));
            faults.push((key, fault.hint("give one for each heading; write decimals with a point, like 1.5, and no comma as a thousands separator")));
        }
    }
    Diagnostic::all(faults.into_iter().take(MOST_FAULTS).map(|(node, fault)| node.blame(fault)).collect())?;
    (table.rows, table.cells) = (axis, grid);
    Ok(())
}

pub(super) fn cell(node: &Node, kind: &Kind, may_be_blank: bool) -> Result<Value> {
    if node.is_list() || node.is_map() {
        return Err(Diagnostic::new("a cell holds a single value"));
    }
    let text = if node.is_empty() { "-" } else { node.text()?.trim() };
    let is_choice = matches!(kind, Kind::Choice(_) | Kind::Score) && kind.parse(text).is_ok();
    match names::kebab(text).as_str() {
        "-" | "" | "none" if may_be_blank && !is_choice => Ok(Value::Nothing),
        "-" | "" => Err(Diagnostic::new("this table cannot have a blank cell").hint(format!("give {kind}"))),
        // Scores are often written as they are spoken: a save of `4+`.
        _ if kind.is_numeric() && text.ends_with('+') => kind.parse(node.figures()?.trim().trim_end_matches('+')),
        _ => node.unplaced_value(kind),
    }
}

/// Reads `{row, column, label, why}`. Without a row or a column it marks them all.
fn read_mark(table: &mut Table, node: &Node) -> Result<()> {
    node.only(&["row", "column", "label", "why"])?;
    let mark = Mark { label: label(node.require("label")?)?, why: node.require("why")?.words()?.trim().to_owned() };
    let only = |key: &str, axis: Option<&Axis>| match (node.get(key), axis) {
        (Some(heading), Some(axis)) => axis.find(&heading.text()?.into()).map_err(|fault| heading.blame(fault)),
        (Some(heading), None) => Err(heading.fault("this table has only one column")),
        (None, _) => Ok(None),
    };
    let (row, column) = (only("row", Some(&table.rows))?, only("column", table.columns.as_ref())?);
    for (_, cells) in table.cells.iter_mut().enumerate().filter(|(at, _)| row.is_none_or(|row| row == *at)) {
        for (_, cell) in cells.iter_mut().enumerate().filter(|(at, _)| column.is_none_or(|column| column == *at)) {
            cell.1 = Some(mark.clone());
        }
    }
    Ok(())
}
