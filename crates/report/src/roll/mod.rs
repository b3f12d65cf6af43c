//! A roll explained: each die, modifier and table cell, with rulings and house rules marked.

mod words;

use linstock_core::{Die, Name, Party, Value};
use linstock_engine::{Event, Line, Roll, Rolled, Situation, StepReport};
use serde_json::{Value as Json, json};

use crate::situation::{amendment_line, heading, measured, script_about, spoken, title};
use crate::{Grid, Text, json, style};

/// A roll in full: the situation, each step, the result, and the seed if it had one.
pub fn text(situation: &Situation, roll: &Roll, seed: Option<u64>, width: usize) -> Text {
    let mut text = if situation.has_units() { between_units(situation, width) } else { heading(situation, &[], width) };
    text.gap();
    text.push(explanation(&roll.steps, width));
    text.gap();
    let each = outputs(situation, roll).map(|(label, _, said)| [label.into(), Text::styled(style::STRONG, said)]);
    let mut results = Grid::new().wrap(width);
    each.for_each(|row| results.row(row));
    text.push(results.text());
    if let Some(seed) = seed {
        text.gap();
        text.line(Text::styled(style::FAINT, format!("seed {seed}: roll it again with --seed {seed}")));
    }
    text
}

/// Each output in players' words: what it is, its value, and what that is called.
pub fn outputs<'a>(situation: &'a Situation, roll: &'a Roll) -> impl Iterator<Item = (String, &'a Value, String)> {
    let (procedure, cast) = (situation.procedure(), situation.cast());
    roll.outputs.iter().map(move |(name, value)| {
        let field = procedure.output_fields().find(|field| field.name == *name);
        let label = field.map_or_else(|| name.replace('_', " "), |field| cast.label(procedure, field));
        (label, value, field.and_then(|field| cast.choice(field, value)).unwrap_or_else(|| spoken(value)))
    })
}

/// The heading of a battle's roll: its inputs in words, under the name of the unit that each describes.
fn between_units(situation: &Situation, width: usize) -> Text {
    let (cast, mut lists) = (situation.cast(), [Vec::new(), Vec::new(), Vec::new()]);
    for (field, value) in situation.inputs() {
        let (owner, name) = cast.owner(situation.procedure(), field);
        // An input called `target` is some choice about it, such as its formation.
        let name = field.kind.choices().filter(|_| name == "target").map_or(name, |it| &it.family).replace('_', " ");
        lists[owner.map_or(0, |party| party as usize + 1)].push(match value {
            Value::Flag(true) => name,
            Value::Flag(false) | Value::Map(_) | Value::Nothing if *value == field.default => continue,
            Value::List(items) if matches!(items.first(), Some(Value::Map(_))) => continue,
            _ => format!("{name} {}", cast.choice(field, value).unwrap_or_else(|| measured(situation, field, value))),
        });
    }
    let [shared, sides @ ..] = lists.map(|words| words.join(", "));
    let mut text = Text::new();
    text.paragraph(Text::styled(style::STRONG, title(situation)).and("  ").and(shared), 0, width);
    for (party, words) in Party::BOTH.into_iter().zip(sides).filter(|(_, words)| !words.is_empty()) {
        text.paragraph(format!("{}: {words}", cast.name(party)), 0, width);
    }
    text.and(amendment_line(situation.book(), width))
}

/// What each step did, in lines no wider than `width`.
pub fn explanation(steps: &[StepReport], width: usize) -> Text {
    let mut text = Text::new();
    let margin = steps.iter().map(|step| Text::from(&step.name).width() + 2).max().unwrap_or(0);
    for step in steps {
        let mut rows = Vec::new();
        flatten(&step.lines, 0, &mut rows);
        if rows.is_empty() {
            rows.push((0, Text::styled(style::FAINT, "nothing to do")));
        }
        let mut name = Text::styled(style::NAME, &step.name);
        for (depth, words) in rows {
            let indent = margin + 2 * depth;
            for (at, part) in words.wrapped(width.saturating_sub(indent + 2)).into_iter().enumerate() {
                let spaces = Text::spaces(indent + 2 * at.min(1) - name.width());
                text.line(std::mem::take(&mut name).and(spaces).and(part));
            }
        }
    }
    text
}

/// The lines worth telling. A value whose name begins with `_` is a rule's own bookkeeping.
fn told(lines: &[Line]) -> impl Iterator<Item = &Line> {
    lines.iter().filter(|line| !matches!(&line.event, Event::Set { field, .. } if field.starts_with('_')))
}

fn flatten(lines: &[Line], depth: usize, rows: &mut Vec<(usize, Text)>) {
    for line in told(lines) {
        rows.push((depth, words::line(line)));
        match &line.event {
            Event::Part { lines, .. } => flatten(lines, depth + 1, rows),
            Event::Call { steps, .. } => steps.iter().for_each(|step| flatten(&step.lines, depth + 1, rows)),
            _ => {}
        }
    }
}

/// A roll as JSON: its `inputs`, `seed`, `dice`, `steps` and `outputs`.
pub fn json(situation: &Situation, roll: &Roll, seed: Option<u64>) -> Json {
    let face = |Rolled { die, face, count, .. }: &Rolled| {
        let mut json = die_json(die);
        match count {
            1 => json["face"] = json::scalar(&die.label(*face)),
            _ => (json["count"], json["total"]) = ((*count).into(), (*face).into()),
        }
        json
    };
    let mut json = json!({
        "ruleset": situation.book().ruleset().id,
        "procedure": situation.procedure().name,
        "inputs": json::inputs(situation),
        "house_rules": situation.book().houses(),
        "seed": seed,
        "dice": roll.dice.iter().map(face).collect::<Json>(),
        "steps": steps_json(&roll.steps),
        "outputs": roll.outputs.iter().map(|(name, value)| (name.as_str(), json::value(value))).collect::<Json>(),
    });
    script_about(situation).into_iter().for_each(|about| json["about"] = about.into());
    json
}

/// Each step with its `name` and `lines`. A line has a `kind`, its `text`, and the facts behind it.
pub(crate) fn steps_json(steps: &[StepReport]) -> Json {
    steps.iter().map(|step| json!({"name": step.name, "lines": lines_json(&step.lines)})).collect()
}

fn die_json(die: &Die) -> Json {
    let mut json = json!({"sides": die.sides()});
    if die.verb() != "roll" {
        json["verb"] = die.verb().into();
    }
    // A whole deck would be listed again for every card.
    if (!die.is_plain() || die.is_named()) && !die.is_card() {
        json["faces"] = die.faces().map(|face| json::scalar(&die.label(face))).collect();
    }
    json
}

fn lines_json(lines: &[Line]) -> Json {
    let each = told(lines).map(|line| {
        let mut json = event_json(&line.event);
        json["text"] = words::line(line).plain().into();
        if let Some(house) = &line.house {
            json["house"] = house.as_str().into();
        }
        json
    });
    each.collect()
}

fn event_json(event: &Event) -> Json {
    let heading = |(by, heading): &(Name, Name)| json!({"by": by, "heading": heading});
    match event {
        Event::Throw { throw, purpose, who, faces, result, .. } => {
            let faces: Vec<Json> = faces.iter().map(|face| json::scalar(&throw.die.label(*face))).collect();
            let result = match result {
                _ if !throw.die.is_named() => json::value(result),
                Value::List(_) => faces.clone().into(),
                _ => faces.first().cloned().into(),
            };
            json!({"kind": "throw", "die": die_json(&throw.die), "purpose": purpose, "faces": faces, "result": result, "who": who})
        }
        Event::Cell { table, row, column, value, label, why, .. } => json!({
            "kind": "cell", "table": table, "row": heading(row), "column": column.as_ref().map(heading),
            "value": json::value(value), "label": label, "why": why,
        }),
        Event::Modifier { amount, reason, .. } => {
            json!({"kind": "modifier", "amount": json::value(&Value::from(*amount)), "reason": reason})
        }
        Event::Ruling { name, label, reading, .. } => {
            json!({"kind": "ruling", "name": name, "label": label, "reading": reading})
        }
        Event::Set { field, from, to, .. } => {
            json!({"kind": "set", "field": field, "from": from.as_ref().map(json::value), "to": json::value(to)})
        }
        Event::Call { procedure, title, steps, .. } => {
            json!({"kind": "call", "procedure": procedure, "title": title, "steps": steps_json(steps)})
        }
        Event::Part { title, lines, result, .. } => {
            json!({"kind": "part", "title": title, "lines": lines_json(lines), "result": json::value(result)})
        }
        _ => json!({"kind": "note"}),
    }
}
