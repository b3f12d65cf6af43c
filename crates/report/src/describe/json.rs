//! A declaration as JSON, with all that is needed to build a form from it.

use linstock_core::{Axis, FieldSpec, Kind, Measure, Name, OrderSpec, Ruling, Step, Table, Value};
use linstock_engine::{Rulebook, Situation};
use serde_json::{Value as Json, json};

use super::{ordinary, rulings_in_play, rulings_on};
use crate::json::{self, scalar};

/// A whole ruleset: its procedures, rulings and tables, as amended.
pub fn ruleset_json(book: &Rulebook) -> Json {
    let ruleset = book.ruleset();
    let procedures = ordinary(ruleset).flat_map(|procedure| book.situation(&procedure.name));
    json!({
        "ruleset": ruleset.id,
        "title": ruleset.title,
        "about": ruleset.about,
        "credit": ruleset.credit,
        "house_rules": book.houses(),
        "procedures": procedures.map(|situation| procedure_json(&situation)).collect::<Json>(),
        "rulings": ruleset.rulings.iter().map(|it| ruling(book, it)).collect::<Json>(),
        "tables": ruleset.tables.iter().map(table_json).collect::<Json>(),
    })
}

/// The rulings that bear on play, each with its reading in force.
pub fn rulings_json(book: &Rulebook) -> Json {
    rulings_in_play(book.ruleset()).map(|it| ruling(book, it)).collect()
}

/// One procedure: its inputs, steps, working values, outputs and rulings.
pub fn procedure_json(situation: &Situation) -> Json {
    let (book, procedure) = (situation.book(), situation.procedure());
    // A script's outputs are not known until it has run.
    let declared = procedure.fields.iter().filter(|_| !procedure.spreads);
    let step = |step: &Step| {
        let hooks = book.hooks(&procedure.name, &step.name);
        let hooks: Json = hooks.iter().map(|hook| json!({"house": hook.house, "when": hook.when.name()})).collect();
        let Step { name, about, reads, sets, added_by, .. } = step;
        json!({"name": name, "about": about, "reads": reads, "changes": sets, "hooks": hooks, "added_by": added_by})
    };
    json!({
        "ruleset": book.ruleset().id,
        "name": procedure.name,
        "about": procedure.about,
        "added_by": procedure.added_by,
        "inputs": procedure.input_fields().map(field_json).collect::<Json>(),
        "steps": procedure.steps.iter().map(step).collect::<Json>(),
        "working": declared.clone().filter(|it| !it.is_input && !it.is_output).map(field_json).collect::<Json>(),
        "outputs": declared.filter(|it| it.is_output).map(field_json).collect::<Json>(),
        "headline": super::headline(procedure),
        "order": procedure.order.as_deref().map(order),
        "calls": procedure.calls,
        "rulings": rulings_on(book.ruleset(), procedure).map(|it| ruling(book, it)).collect::<Json>(),
    })
}

fn order(order: &OrderSpec) -> Json {
    let OrderSpec { phases, times_a_turn, takes, offers, .. } = order;
    let [gains, risks] =
        [&order.gains, &order.risks].map(|stakes| stakes.iter().map(|it| it.0.as_str()).collect::<Json>());
    json!({
        "words": order.form(), "phases": phases, "times_a_turn": times_a_turn, "takes": takes, "offers": offers,
        "gains": gains, "risks": risks,
    })
}

/// A field, with enough to build its control in a form.
pub fn field_json(field: &FieldSpec) -> Json {
    let limits = |kind: &str, low: Value, high: Value| json!({"kind": kind, "min": scalar(&low), "max": scalar(&high)});
    let kind = match &field.kind {
        Kind::Flag => json!({"kind": "flag"}),
        Kind::Whole(low, high) => limits("whole", (*low).into(), (*high).into()),
        Kind::Number(low, high) => limits("number", (*low).into(), (*high).into()),
        Kind::Distance(measure) => distance(measure),
        Kind::Choice(choices) => json!({"kind": "choice", "choices": choices.options}),
        Kind::Tally(choices) => json!({"kind": "tally", "choices": choices.options}),
        Kind::Die => json!({"kind": "die"}),
        Kind::Score => json!({"kind": "score"}),
        Kind::Text => json!({"kind": "text"}),
        _ => json!({"kind": "any"}),
    };
    let mut json = json!({
        "name": field.name,
        "about": field.about,
        "default": scalar(&field.default),
        "usual": field.usual_values().iter().map(scalar).collect::<Json>(),
        "accepts": field.kind.to_string(),
        "added_by": field.added_by,
        "kept_by": field.kept.as_ref().map(|kept| kept.keeper),
        "kept_as": field.kept.as_ref().map(|kept| &kept.name),
    });
    for (key, value) in kind.as_object().into_iter().flatten() {
        json[key] = value.clone();
    }
    json
}

fn distance(measure: &Measure) -> Json {
    let switch =
        measure.switch.as_ref().map(|(input, choice, unit)| json!({"input": input, "is": choice, "unit": unit}));
    json!({"kind": "distance", "unit": measure.unit, "unit_when": switch})
}

fn ruling(book: &Rulebook, ruling: &Ruling) -> Json {
    let reading = |(name, meaning): &(Name, String)| json!({"name": name, "meaning": meaning});
    json!({
        "name": ruling.name,
        "label": ruling.label,
        "about": ruling.about,
        "readings": ruling.readings.iter().map(reading).collect::<Json>(),
        "reading": book.reading(&ruling.name).map(|(name, _)| name),
        "procedures": ruling.procedures,
    })
}

/// A table: its headings, its `cells` row by row, and the `marks` on cells with their own label.
pub fn table_json(table: &Table) -> Json {
    let axis = |axis: &Axis| json!({"by": axis.name(), "headings": axis.headings().iter().map(|it| it.text().as_str()).collect::<Json>()});
    let marks = table.grid().flatten().filter(|cell| cell.why.is_some() || cell.label != table.label).map(|cell| {
        json!({"row": cell.row.text(), "column": cell.column.map(|it| it.text()), "label": cell.label, "why": cell.why})
    });
    json!({
        "name": table.name,
        "title": table.title,
        "label": table.label,
        "note": table.note,
        "blank": table.blank,
        "rows": axis(table.rows()),
        "columns": table.columns().map(axis),
        "cells": table.grid().map(|row| row.iter().map(|cell| json::value(cell.value)).collect::<Json>()).collect::<Json>(),
        "marks": marks.collect::<Json>(),
    })
}
