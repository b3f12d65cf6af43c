//! Values between Rhai and the engine, and the handles that scripts hold while playing.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fraction, Handful, Name, Question, Record, Result, Value, limits};
use rhai::{Dynamic, Map};

use crate::errors::plain_type;
use crate::runtime::{ENGINE, with_play};

/// A live handle on the inputs and working values of the procedure being played.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shot;

/// What `times` and `resolve` give. It acts as a map, but each part is drawn only when it is read.
#[derive(Debug, Clone)]
pub(crate) struct Results {
    pub(crate) record: Record,
    /// What the script has put in it since.
    pub(crate) changed: Map,
    /// Whether it holds the outputs of another procedure.
    pub(crate) of_call: bool,
}

impl Results {
    pub(crate) fn new(record: Record) -> Self {
        Self { record, changed: Map::new(), of_call: false }
    }

    pub(crate) fn keys(&self) -> Vec<Name> {
        let mut keys = self.record.parts().to_vec();
        keys.extend(self.changed.keys().map(|key| Name::from(key.as_str())));
        keys.order();
        keys.dedup();
        keys
    }

    pub(crate) fn get(&self, key: &str) -> Result<Dynamic> {
        match self.changed.get(key) {
            Some(value) => Ok(value.clone()),
            None => Ok(to_dynamic(&with_play(|play| play.part_named(&self.record, key))?)),
        }
    }

    pub(crate) fn to_map(&self) -> Result<Map> {
        self.keys().iter().map(|key| Ok((key.as_str().into(), self.get(key)?))).collect()
    }
}

/// What `dice` and `draw` give. Where a plain value is needed, it is the list of its faces.
#[derive(Debug, Clone)]
pub(crate) struct Hand(pub(crate) Handful);

impl Hand {
    pub(crate) fn new(handful: Handful) -> Result<Self> {
        handful.checked().map(Self)
    }

    /// A list, highest first.
    pub(crate) fn faces(&self) -> Result<Value> {
        with_play(|play| play.question(Question::Faces(self.0.clone())))
    }

    fn scope(&self) -> Result<Value> {
        with_play(|play| play.question(Question::Possible(self.0.clone())))
    }

    /// The faces that it could show, in rising order.
    pub(crate) fn possible(&self) -> Result<std::sync::Arc<[Value]>> {
        Ok(if let [Value::List(faces), ..] = self.scope()?.items() { faces.clone() } else { [].into() })
    }

    /// The same with its faces settled, so that it can go into a subroll.
    pub(crate) fn shown(&self) -> Result<Self> {
        Ok(Self(Handful::Shown(self.faces()?.items().into(), self.scope()?)))
    }
}

/// A map or results, whose parts can be read one by one.
pub(crate) enum Parts {
    Map(Map),
    Results(Results),
}

impl Parts {
    pub(crate) fn of(value: Dynamic) -> Result<Self, Dynamic> {
        value.try_cast_result().map(Self::Map).or_else(|value| value.try_cast_result().map(Self::Results))
    }

    pub(crate) fn keys(&self) -> Vec<Name> {
        match self {
            Self::Map(map) => map.keys().map(|key| key.as_str().into()).collect(),
            Self::Results(results) => results.keys(),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Result<Value> {
        match self {
            Self::Map(map) => map.get(key).map_or(Ok(Value::Nothing), to_value),
            Self::Results(results) => to_value(&results.get(key)?),
        }
    }
}

pub(crate) fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => number.to_f64().into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(entries) => {
            Dynamic::from_map(entries.iter().map(|(key, it)| (key.as_str().into(), to_dynamic(it))).collect())
        }
        _ => Dynamic::UNIT,
    }
}

pub(crate) fn to_value(value: &Dynamic) -> Result<Value> {
    convert(value, 0, &|other, _| {
        if let Some(hand) = other.read_lock::<Hand>() {
            return hand.faces();
        }
        let kind = plain_type(ENGINE.map_type_name(other.type_name()));
        Err(Diagnostic::new(format!("expected a number, text, true or false, a list or a map, not {kind}")))
    })
}

pub(crate) fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("a value nests more than {} deep", limits::NESTING))
        .hint("look for a list, map or closure that holds itself")
}

/// Looks through a variable that a closure has captured.
pub(crate) fn unshared<T>(value: &Dynamic, read: impl FnOnce(&Dynamic) -> Result<T>) -> Result<T> {
    let busy = || Diagnostic::new("a closure uses a variable that is being changed").hint("copy it with `let` first");
    read(&*value.read_lock::<Dynamic>().ok_or_else(busy)?)
}

/// Converts plain data, and leaves anything else to `other`.
pub(crate) fn convert(
    value: &Dynamic,
    depth: usize,
    other: &dyn Fn(&Dynamic, usize) -> Result<Value>,
) -> Result<Value> {
    let entries = |map: &Map| {
        let entries = map.iter().map(|(key, value)| Ok((key.as_str().into(), convert(value, depth + 1, other)?)));
        entries.collect::<Result<_>>().map(|entries| Value::Map(std::sync::Arc::new(entries)))
    };
    if depth > limits::NESTING {
        Err(too_deep())
    } else if value.is_shared() {
        unshared(value, |value| convert(value, depth, other))
    } else if let Ok(whole) = value.as_int() {
        Ok(whole.into())
    } else if let Ok(flag) = value.as_bool() {
        Ok(flag.into())
    } else if let Ok(float) = value.as_float() {
        Fraction::from_f64(float).map(Value::from).map_or_else(|| other(value, depth), Ok).map_err(|_| {
            Diagnostic::new(format!("{float:e} is not a number that can be counted")).hint("look for a division by 0")
        })
    } else if let Ok(map) = value.as_map_ref() {
        entries(&map)
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| convert(item, depth + 1, other)).collect::<Result<_>>().map(Value::List)
    } else if value.is_string() || value.is_char() {
        Ok(value.to_string().as_str().into())
    } else if value.is_unit() {
        Ok(Value::Nothing)
    } else if let Some(results) = value.read_lock::<Results>() {
        entries(&results.to_map()?)
    } else {
        other(value, depth)
    }
}
