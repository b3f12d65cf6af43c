//! A unit's values, from the cells of its row.

use linstock_battle::action::{ARRIVES, Arrival};
use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Value, names, whole};

use crate::Notes;
use crate::columns::{Claim, Column, Role, Vocabulary};
use crate::finding::{Finding, Question};
use crate::rows::Line;
use crate::sheet::{Cell, Form};
use crate::table::Table;
use crate::words::{self, CHOICES, FROM_THE_START, MEASURES, NO, NOTHING, YES, key};

/// Under a heading such as `Strength`, a number above this may be men, and one up to it may be bases or figures.
const FEWEST_MEN: i64 = 60;

/// The keys of a unit, unless its row has a fault.
pub(crate) fn read(line: &Line<'_>, words: &Vocabulary<'_>, notes: &mut Notes) -> Option<Vec<(Name, Value)>> {
    let (table, row) = (line.table, line.row);
    if let Some(fault) = split_number(line, words) {
        notes.faults.push(fault);
        return None;
    }
    let (mut values, mut is_sound, mut is_size_sound) = (Vec::new(), true, true);
    for (role, column) in table.roles.iter().map(|(role, at)| (*role, &table.columns[*at])) {
        let read = match (role, row.at(column.at)) {
            (_, None) if table.sheet.unworked.contains(&(row.number, column.at)) => {
                Err(Finding::new("the formula here was saved without its value")
                    .hint("open the workbook in a spreadsheet, and save it again"))
            }
            (Role::Field(at), Some(cell)) => field(cell, column, &words.fields[at], words, notes)
                .map(|value| values.extend(value.map(|value| (at, value)))),
            (Role::Field(at), None) => {
                let field = &words.fields[at];
                if field.kind.choices().is_some() && field.default != Value::Nothing {
                    notes.read_as(&field.name, "", &field.default);
                }
                Ok(())
            }
            (Role::Unit, None) => Err(Finding::new("this row has no unit's name")
                .hint("name the unit, or write `Total` here if the row is one")),
            (_, cell) => cell.map_or(Ok(()), check_form),
        };
        if let Err(fault) = read {
            notes.faults.push(fault.at(table.sheet.spot(row, column.at)));
            is_sound = false;
            is_size_sound &= !words.is_size(role) && role != Role::Unit;
        }
    }
    if is_size_sound && let Err(fault) = settle_strength(&mut values, line, words, notes) {
        notes.faults.push(fault);
        return None;
    }
    values.retain(|(at, _)| *at < words.layout.fields.len());
    values.order_by_key(|(at, _)| *at);
    is_sound.then(|| values.into_iter().map(|(at, value)| (words.fields[at].name.clone(), value)).collect())
}

/// Between commas and without quotes, `1,200` is two cells, and makes its row too long.
fn split_number(line: &Line<'_>, words: &Vocabulary<'_>) -> Option<Finding> {
    let (table, row) = (line.table, line.row);
    table.sizes(words).filter(|_| table.sheet.has_commas).find_map(|column| {
        let (start, rest) = (&row.at(column.at)?.text, &row.at(column.at + 1)?.text);
        let is_astray =
            row.width > table.header.width || table.header.at(column.at + 1).is_none() || rest.starts_with('0');
        (is_astray && whole::goes_on(start, rest)).then(|| {
            Finding::new(format!("the comma in `{start},{rest}` parts it into two cells"))
                .at(table.sheet.spot(row, column.at))
                .hint(format!("write {start}{rest}, or put it in quotes"))
        })
    })
}

fn check_form(cell: &Cell) -> Result<(), Finding> {
    match cell.form {
        Form::Date => Err(Finding::new(format!("the spreadsheet has made this a date, {}", cell.text))
            .hint("format the column as text, and type it again")),
        Form::Error => Err(Finding::new(format!("the formula here gives {}", cell.text))),
        _ => Ok(()),
    }
}

/// The value in a cell, unless it says only what a blank would.
fn field(
    cell: &Cell,
    column: &Column,
    field: &FieldSpec,
    words: &Vocabulary<'_>,
    notes: &mut Notes,
) -> Result<Option<Value>, Finding> {
    let text = cell.text.as_str();
    let told: Vec<&str> = words.options.words_for(text).collect();
    let value = match told.iter().find_map(|word| parse(word, field).ok()) {
        Some(value) => value,
        None => match (check_form(cell)?, parse(text, field)) {
            ((), Ok(_)) if cell.form == Form::Decimal && matches!(field.kind, Kind::Whole(..)) => {
                return Err(unknown(text, column, field, &Diagnostic::new(format!("`{text}` is not a whole number"))));
            }
            ((), Ok(value)) => value,
            ((), Err(_)) if words::is(text, NOTHING) || words::number(text) == Some(0) && field.kind.is_numeric() => {
                return Ok(None);
            }
            ((), Err(own)) => {
                let of_told = told.first().and_then(|word| parse(word, field).err());
                return Err(unknown(text, column, field, &of_told.unwrap_or(own)));
            }
        },
    };
    if key(&value.to_string()) != key(text) && (!told.is_empty() || field.kind.choices().is_some()) {
        notes.read_as(&field.name, text, &value);
    }
    if let (Some(Claim::Loose), Value::Whole(size @ 1..)) = (column.claim, &value)
        && MEASURES.contains(&field.name.as_str())
        && (*size > FEWEST_MEN) != (field.name == "men")
    {
        let (heading, other) = (&column.heading, if field.name == "men" { "bases" } else { "men" });
        return Err(Finding::new(format!("the column `{heading}` may count {} or {other}", field.name))
            .hint(format!("say which, with --column \"{heading}={}\" or --column \"{heading}={other}\"", field.name))
            .asks(Question::column(&[heading], MEASURES)));
    }
    let is_nothing = matches!(value, Value::Flag(false) | Value::Whole(0)) && value == field.default;
    Ok((!is_nothing).then_some(value))
}

/// Reads a text as the game does, or else as people write it in a spreadsheet.
fn parse(text: &str, field: &FieldSpec) -> linstock_core::Result<Value> {
    let kind = &field.kind;
    if field.name == ARRIVES && *kind == Kind::Text {
        let arrival = Arrival::parse(if words::is(text, FROM_THE_START) { "1" } else { text })?.to_string();
        return Ok(arrival.parse().map_or_else(|_| arrival.as_str().into(), Value::Whole));
    }
    kind.parse(text).or_else(|fault| match kind {
        Kind::Flag if words::is(text, YES) || key(text) == key(&field.name) => Ok(true.into()),
        Kind::Flag if words::is(text, NO) => Ok(false.into()),
        Kind::Flag => kind.parse(&key(text)).or(Err(fault)),
        Kind::Whole(..) => {
            let text = text.to_lowercase();
            let number = words::number(text.strip_suffix(field.name.as_str()).unwrap_or(&text));
            kind.admit(number.ok_or(fault)?.into())
        }
        Kind::Choice(choices) => {
            let typed = key(text);
            let alike = CHOICES.iter().find(|group| group.contains(&typed.as_str())).copied().unwrap_or_default();
            let is_meant =
                |option: &&Name| key(option).replace(' ', "") == typed.replace(' ', "") || words::is(option, alike);
            match choices.options.iter().filter(is_meant).collect::<Vec<_>>()[..] {
                [only] => Ok(only.clone().into()),
                _ => Err(fault),
            }
        }
        _ => kind.parse(&words::plain(text)).or(Err(fault)),
    })
}

fn unknown(text: &str, column: &Column, field: &FieldSpec, fault: &Diagnostic) -> Finding {
    let choices: Vec<&str> = match &field.kind {
        Kind::Flag => vec!["yes", "no"],
        kind => kind.choices().iter().flat_map(|choices| &choices.options).map(Name::as_str).collect(),
    };
    let (heading, short, near) = (&column.heading, names::shorten(text), names::nearest(text, choices.iter().copied()));
    let stand_in = if field.kind.is_numeric() { "NUMBER" } else { "WORD" };
    let settle = format!("correct the cell, or say --value \"{short}={}\"", near.unwrap_or(stand_in));
    let mut hint = match near {
        Some(near) => format!("did you mean `{near}`? Then {settle}"),
        None => format!("{settle}. It takes {}", field.kind),
    };
    if near.is_none() && !MEASURES.contains(&field.name.as_str()) {
        hint += &format!(". If the column is about something else, say --column \"{heading}=ignore\"");
    }
    Finding::new(format!("{heading}: {}", fault.message())).hint(hint).asks(Question::value(text, choices))
}

/// Works out the game's strength from another measure if need be, and checks that the unit has one.
fn settle_strength(
    values: &mut Vec<(usize, Value)>,
    line: &Line<'_>,
    words: &Vocabulary<'_>,
    notes: &mut Notes,
) -> Result<(), Finding> {
    let (table, strength, options) = (line.table, &words.strength, words.options);
    let given = |name: &str| values.iter().find(|(at, _)| words.fields[*at].name == name);
    let measured = MEASURES.into_iter().filter_map(|name| given(name).map(|(at, size)| (name, *at, size.clone())));
    let measured = measured.min_by_key(|(name, ..)| !words.converts(name));
    let has_one = words.layout.strengths.iter().any(|name| given(name).is_some());
    let (Some(target), None) = (words.field(strength), given(strength)) else { return Ok(()) };
    let Some((measure, at, size)) = measured.filter(|(name, ..)| !has_one || words.converts(name)) else {
        let name = &line.label.text;
        let spot = table.sheet.spot(line.row, table.sizes(words).next().map_or(0, |column| column.at));
        let fault = Finding::new(format!("`{name}` has no {strength}"))
            .at(table.column(Role::Field(target)).map_or(spot, |column| table.sheet.spot(line.row, column.at)))
            .hint(format!("fill it in. If the row is no unit, say --value \"{name}=brigade\" or \"{name}=ignore\""));
        return if has_one { Ok(()) } else { Err(fault.asks(Question::value(name, ["brigade", "side", "ignore"]))) };
    };
    let (Some(from), Some(to)) = (options.men_in(measure), options.men_in(strength)) else {
        return Err(no_scale(table, at, words));
    };
    let men = size.to::<i64>().unwrap_or(0).saturating_mul(from);
    let scaled = Value::from((men.saturating_add(to / 2) / to).max(1));
    let value = words.fields[target].kind.admit(scaled).map_err(|fault| {
        Finding::new(format!("{size} {measure} in {strength}: {}", fault.message()))
            .at(table.spot(line.row, Role::Field(at)))
    })?;
    values.push((target, value));
    notes.is_scaled = true;
    Ok(())
}

fn no_scale(table: &Table<'_>, measure: usize, words: &Vocabulary<'_>) -> Finding {
    let (role, strength) = (Role::Field(measure), words.strength.as_str());
    let (name, heading) = (words.name(role), table.column(role).map_or("", |column| &column.heading));
    let fault = Finding::new(format!("the column `{heading}` counts {name}, and the game counts {strength}"))
        .at(table.spot(&table.header, role));
    match [strength, name].into_iter().find(|measure| words.options.men_in(measure).is_none()) {
        Some("bases") => {
            fault.hint("say how many men a base stands for, with --men-per-base N").asks(Question::MenPerBase)
        }
        Some("figures") => {
            fault.hint("say how many men a figure stands for, with --men-per-figure N").asks(Question::MenPerFigure)
        }
        _ => fault
            .hint(format!("say which column has them, with --column \"HEADING={strength}\""))
            .asks(Question::column(&[heading], [strength])),
    }
}

/// A warning for each unknown column that seems to hold a field which has no other.
pub(crate) fn near_misses(table: &Table<'_>, units: &[&Line<'_>], words: &Vocabulary<'_>) -> Vec<Finding> {
    const MOST_COLUMNS: usize = 100;
    let fields = words.layout.fields.iter().enumerate().filter(|(at, _)| table.column(Role::Field(*at)).is_none());
    let fields: Vec<&FieldSpec> = fields.map(|(_, field)| field).collect();
    let groups =
        ["side", "brigade"].into_iter().filter(|name| table.roles.iter().all(|(it, _)| words.name(*it) != *name));
    let free: Vec<&str> = fields.iter().map(|field| field.name.as_str()).chain(groups).collect();
    let each = table.columns.iter().filter(|column| column.claim.is_none()).take(MOST_COLUMNS).filter_map(|column| {
        let cells: Vec<&Cell> = units.iter().filter_map(|line| line.row.at(column.at)).collect();
        let holds_all = |field: &&&FieldSpec| {
            let is_choice = |cell: &&Cell| words::number(&cell.text).is_none() && parse(&cell.text, field).is_ok();
            field.kind.choices().is_some() && cells.len() * 2 > units.len() && cells.iter().all(is_choice)
        };
        let typed = key(&column.heading);
        let is_a_slip = |name: &&str| name.len() > 4 && strsim::damerau_levenshtein(&key(name), &typed) == 1;
        let by_cells = || fields.iter().find(holds_all).map(|field| field.name.as_str());
        let (name, heading) = (free.iter().copied().find(is_a_slip).or_else(by_cells)?, &column.heading);
        let warning = Finding::new(format!("the column `{heading}` is passed over, but seems to hold the {name}"))
            .at(table.sheet.spot(&table.header, column.at))
            .hint(format!("say --column \"{heading}={name}\" or --column \"{heading}=ignore\""));
        Some(warning.asks(Question::column(&[heading], [name, "ignore"])))
    });
    each.collect()
}
