//! A declaration, for a terminal.

use linstock_core::{FieldSpec, Kind, Label, Name, OrderSpec, Procedure, Ruling, Table, comparison};
use linstock_engine::{Rulebook, Situation};

use super::{ordinary, rulings_in_play, rulings_on};
use crate::situation::{amendment_line, measured, title};
use crate::{Grid, Text, style};

/// A whole ruleset in outline.
pub fn ruleset_text(book: &Rulebook, width: usize) -> Text {
    let ruleset = book.ruleset();
    let mut text = Text::new();
    text.paragraph(Text::styled(style::STRONG, &ruleset.title).and("  ").and(&ruleset.about), 0, width);
    text.paragraph(Text::styled(style::FAINT, &ruleset.credit), 0, width);
    text.push(amendment_line(book, width));

    let mut procedures = grid(width);
    for situation in ordinary(ruleset).flat_map(|procedure| book.situation(&procedure.name)) {
        let procedure = situation.procedure();
        let inputs = situation.inputs().map(|(field, value)| match field.default == false.into() {
            true => field.name.to_string(),
            false => format!("{}={}", field.name, measured(&situation, field, value)),
        });
        procedures
            .row([Text::styled(style::NAME, &procedure.name), marked(&procedure.about, procedure.added_by.as_ref())]);
        if let Some(order) = &procedure.order {
            procedures.row([Text::new(), listed("order", [order.form()])]);
        }
        procedures.row([Text::new(), listed("inputs", inputs)]);
        procedures.row([Text::new(), listed("steps", procedure.steps.iter().map(|step| &step.name))]);
        procedures.row([Text::new(), listed("outputs", procedure.output_fields().map(|field| &field.name))]);
    }
    text.section("Procedures", procedures.text());
    text.section("Rulings, stand-ins and errata", rulings(book, rulings_in_play(ruleset), width));
    text.section("Tables", tables_text(ruleset.tables.iter(), width));
    text.gap();
    let id = &ruleset.id;
    let next = format!("`linstock describe {id} PROCEDURE` gives the detail, and `linstock sheet {id}` the tables.");
    text.paragraph(Text::styled(style::FAINT, next), 0, width);
    text
}

/// One procedure in full: all that is needed to use it, or to write a house rule for it.
pub fn procedure_text(situation: &Situation, width: usize) -> Text {
    let (book, procedure) = (situation.book(), situation.procedure());
    let about = marked(&procedure.about, procedure.added_by.as_ref());
    let mut text = Text::new();
    text.paragraph(Text::styled(style::STRONG, title(situation)).and("  ").and(about), 0, width);
    text.push(amendment_line(book, width));
    if let Some(order) = &procedure.order {
        text.section("As an order in battles", order_text(order, width));
    }

    let mut inputs = grid(width);
    for (field, value) in situation.inputs() {
        let name = Text::styled(style::NAME, &field.name).and("=").and(measured(situation, field, value));
        inputs.row([name, meaning(field, true)]);
    }
    text.section("Inputs, with their defaults", inputs.text());
    if procedure.spreads {
        text.gap();
        text.paragraph("A script's outputs are the keys of the map that it gives, or else `result`.", 0, width);
        return text;
    }
    text.section("Steps, which a house rule can hook before, after or instead of", steps(book, procedure, width));
    let working = procedure.fields.iter().filter(|field| !field.is_input && !field.is_output);
    text.section("Working values", fields(working, width));
    text.section("Outputs", fields(procedure.output_fields(), width));
    text.section("Rulings, stand-ins and errata", rulings(book, rulings_on(book.ruleset(), procedure), width));
    let is_for_comparing = procedure.name == comparison::PROCEDURE;
    let unprinted = book.ruleset().tables.iter().filter(|table| {
        labels(table) != [Label::Printed] && table.name.starts_with(comparison::TABLES) == is_for_comparing
    });
    text.section("The ruleset's tables that are not wholly as printed", tables_text(unprinted, width));
    text
}

fn order_text(order: &OrderSpec, width: usize) -> Text {
    let mut grid = grid(width);
    grid.row([Text::styled(style::NAME, order.form()), order.conditions().into()]);
    for (how, stakes) in [("gains", &order.gains), ("risks", &order.risks)].into_iter().filter(|it| !it.1.is_empty()) {
        grid.row([Text::new(), listed(how, stakes.iter().map(|(output, _)| output))]);
    }
    grid.text()
}

fn grid(width: usize) -> Grid {
    Grid::new().indent(2).wrap(width)
}

/// A faint heading, and names after it.
fn listed<T: Into<Text>>(heading: &str, names: impl IntoIterator<Item = T>) -> Text {
    let names = Text::join(names, " ");
    Text::styled(style::FAINT, format!("{heading}: ")).and(if names.is_empty() { "none".into() } else { names })
}

/// What a field means, what it may hold, and the house rule that added it.
fn meaning(field: &FieldSpec, with_numbers: bool) -> Text {
    let holds = match &field.kind {
        Kind::Flag | Kind::Any => None,
        kind => (with_numbers || !kind.is_numeric()).then(|| Text::styled(style::FAINT, format!("({kind})"))),
    };
    let kept = field.kept.as_ref().map(|kept| {
        let name = if kept.name == field.name { String::new() } else { format!(" as {}", kept.name) };
        Text::styled(style::FAINT, format!("(kept by the {}{name})", kept.keeper))
    });
    let about = [Text::from(&field.about)].into_iter().filter(|it| !it.is_empty());
    marked(Text::join(about.chain(holds).chain(kept), " "), field.added_by.as_ref())
}

/// A text, and the house rule that added what it is about.
fn marked(text: impl Into<Text>, house: Option<&Name>) -> Text {
    let house = house.map(|house| Text::styled(style::HOUSE, format!("[{house}]")));
    Text::join([text.into()].into_iter().filter(|it| !it.is_empty()).chain(house), " ")
}

fn fields<'a>(fields: impl Iterator<Item = &'a FieldSpec>, width: usize) -> Text {
    let mut grid = grid(width);
    fields.for_each(|field| grid.row([Text::styled(style::NAME, &field.name), meaning(field, false)]));
    grid.text()
}

fn steps(book: &Rulebook, procedure: &Procedure, width: usize) -> Text {
    let mut grid = grid(width);
    for step in &procedure.steps {
        grid.row([Text::styled(style::NAME, &step.name), marked(&step.about, step.added_by.as_ref())]);
        let touched: [(&str, &[Name]); 2] = [("reads", &step.reads), ("changes", &step.sets)];
        for (how, names) in touched.into_iter().filter(|(_, names)| !names.is_empty()) {
            grid.row([Text::new(), listed(how, names)]);
        }
        for hook in book.hooks(&procedure.name, &step.name) {
            grid.row([
                Text::new(),
                Text::styled(style::HOUSE, format!("{}: house rule {}", hook.when.name(), hook.house)),
            ]);
        }
    }
    grid.text()
}

/// Each ruling with its label, and each of its readings with the one in force marked.
pub(crate) fn rulings<'a>(book: &Rulebook, rulings: impl Iterator<Item = &'a Ruling>, width: usize) -> Text {
    let mut grid = grid(width);
    for ruling in rulings {
        let label = Text::styled(style::of(ruling.label), ruling.label);
        grid.row([label, Text::styled(style::NAME, &ruling.name), (&ruling.about).into()]);
        for reading in &ruling.readings {
            let name = Text::styled(style::NAME, format!("  ={}", reading.0));
            let in_force = if book.reading(&ruling.name) == Some(reading) { "In force: " } else { "" };
            grid.row([Text::new(), name, Text::styled(style::STRONG, in_force).and(&reading.1)]);
        }
    }
    grid.text()
}

/// A table's own label, then any others that its cells have.
fn labels(table: &Table) -> Vec<Label> {
    let mut labels = vec![table.label];
    for cell in table.grid().flatten() {
        labels.extend(Some(cell.label).filter(|label| !labels.contains(label)));
    }
    labels
}

/// Each table's name, labels and title.
pub fn tables_text<'a>(tables: impl Iterator<Item = &'a Table>, width: usize) -> Text {
    let mut grid = grid(width);
    for table in tables {
        let labels = labels(table).into_iter().map(|label| Text::styled(style::of(label), label));
        grid.row([
            Text::styled(style::NAME, &table.name),
            Text::join(labels, ", "),
            marked(&table.title, table.added_by.as_ref()),
        ]);
    }
    grid.text()
}
