//! One scenario, with several values for a key of a unit or of a brigade's units.

use linstock_core::{Diagnostic, Result, Source, names};

use crate::layout::{Edit, Editor, Sort};
use crate::{Battle, GameBox, Words, quoted};

/// The most values in one variation.
const MOST_VALUES: usize = 50;

/// What `Reserve.men=1000,2000` asks for: a battle for each value.
#[derive(Debug)]
pub struct Variation {
    /// The unit or the brigade.
    pub(crate) name: String,
    pub(crate) key: String,
    pub(crate) battles: Vec<(String, Battle)>,
}

/// Values parted by commas. `2..5` is each whole number from 2 to 5, and `500..2000 by 500` goes in steps.
fn values(typed: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in typed.split(',').map(str::trim) {
        let Some((from, rest)) = item.split_once("..") else {
            if item.is_empty() || (item.len() == 3 && item.starts_with('0')) {
                let fault = Diagnostic::new(format!("`{}` is not a list of values", names::shorten(typed)));
                return Err(fault.hint("commas part the values, so write 1000 and not 1,000"));
            }
            values.push(item.to_owned());
            continue;
        };
        let (to, step) = rest.split_once("by").unwrap_or((rest, "1"));
        match [from, to, step].map(|it| it.trim().parse::<u32>()) {
            [Ok(from), Ok(to), Ok(step @ 1..)] if from <= to => {
                values.extend((from..=to).step_by(step as usize).take(MOST_VALUES + 1).map(|it| it.to_string()));
            }
            _ => {
                let fault = Diagnostic::new(format!("`{}` is not a range", names::shorten(item)));
                return Err(fault.hint("write it from low to high, like `2..5` or `500..2000 by 500`"));
            }
        }
    }
    if values.len() > MOST_VALUES {
        let fault = Diagnostic::new(format!("a forecast varies through at most {MOST_VALUES} values"));
        return Err(fault.hint("go in steps, like `500..2000 by 500`"));
    }
    Ok(values)
}

impl Variation {
    /// Reads `NAME.KEY=VALUES`, and sets up the battle's scenario with each value. The key `strength` is
    /// whichever the unit's strength is given by, such as `men`.
    pub fn new(battle: &Battle, game: &GameBox, typed: &str) -> Result<Self> {
        let parts = typed.split_once('=').and_then(|(what, values)| Some((what.rsplit_once('.')?, values)));
        let ((name, key), typed_values) = parts.ok_or_else(|| {
            Diagnostic::new(format!("`{}` does not say what to vary", names::shorten(typed)))
                .hint("give a unit or a brigade, a key and its values, like `Reserve.men=1000,2000` or `Reserve.arrives=2..5`")
        })?;
        let (name, units) = named(battle, name.trim().trim_matches('"'))?;
        let source = &battle.scenario().source;
        let editor = Editor::new(game, source, battle.book())?;
        let is_one = |at: &usize| {
            let part = &editor.parts()[*at];
            part.sort == Sort::Unit && units.iter().any(|unit| unit.split(' ').eq(part.name.split_whitespace()))
        };
        let parts: Vec<usize> = (0..editor.parts().len()).filter(is_one).collect();
        let first = parts.first().ok_or_else(|| Diagnostic::new(format!("the scenario does not list {name}")))?;
        let keys = &editor.parts()[*first].keys[1..];
        let strengths = battle.layout(game)?.strengths;
        let strength = keys.iter().find(|(field, text)| strengths.contains(&field.name) && !text.is_empty());
        let key = match strength.filter(|_| names::same(key.trim(), "strength")) {
            Some((field, _)) => field.name.to_string(),
            None => keys[names::position("key", key.trim(), keys, |(field, _)| &field.name)?].0.name.to_string(),
        };

        let set_up = |value: &String| {
            let mut source = source.clone();
            for part in &parts {
                let edit = Edit::Set { part: *part, key: key.clone(), text: value.clone() };
                source = Source::new(source.name(), &Editor::new(game, &source, battle.book())?.edited(&edit)?);
            }
            Battle::new(game, &source, battle.book(), battle.seed())
        };
        let each = values(typed_values)?.into_iter().map(|value| {
            let battle =
                set_up(&value).map_err(|fault| fault.about(format!("{name}.{key}={}", names::shorten(&value))))?;
            Ok((value, battle))
        });
        let battles = each.collect::<Result<_>>()?;
        Ok(Self { name, key, battles })
    }
}

/// The whole name of a unit or a brigade, and its units' names. Where both sides have a brigade of one name, the side's comes first.
fn named(battle: &Battle, typed: &str) -> Result<(String, Vec<String>)> {
    let muster = battle.start.muster();
    let mut known: Vec<(String, Vec<String>)> =
        muster.iter().map(|it| (it.name.to_string(), vec![it.name.to_string()])).collect();
    for (unit, brigade) in muster.iter().filter_map(|unit| Some((unit, unit.brigade.as_ref()?))) {
        let is_taken =
            muster.iter().any(|it| it.name == *brigade || (it.side != unit.side && it.brigade == unit.brigade));
        let name = if is_taken { format!("{} {brigade}", unit.side_name) } else { brigade.to_string() };
        match known.iter_mut().skip(muster.len()).find(|(other, _)| *other == name) {
            Some((_, units)) => units.push(unit.name.to_string()),
            None => known.push((name, vec![unit.name.to_string()])),
        }
    }
    let at = Words::split(&quoted(typed))?.unit("unit or brigade", known.iter().map(|(name, _)| &**name), &|_| true)?;
    Ok(known.swap_remove(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_listed_or_run_in_steps() {
        assert_eq!(values("1, 3 on 5+,4..6").unwrap(), ["1", "3 on 5+", "4", "5", "6"]);
        assert_eq!(values("500..1600 by 500").unwrap(), ["500", "1000", "1500"]);
        for typed in ["", "1,,2", "1,000", "5..2", "1..4000000000", "1..5 by 0", "a..b"] {
            assert!(values(typed).is_err(), "{typed}");
        }
    }
}
