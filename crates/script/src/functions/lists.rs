//! Rhai's list functions that take a closure, written again. Its own swallow a closure's faults, take
//! any answer but `true` as false, and sort by whole numbers only.

use linstock_core::Diagnostic;
use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, Map, NativeCallContext};

use crate::errors::plain_type;
use crate::runtime::{Native, native};

type Context<'a> = NativeCallContext<'a>;

/// A closure, or for Rhai's older forms the name of a function.
trait Given: Clone + Send + Sync + 'static {
    fn function(self) -> Native<FnPtr>;
}

impl Given for FnPtr {
    fn function(self) -> Native<FnPtr> {
        Ok(self)
    }
}

impl Given for ImmutableString {
    fn function(self) -> Native<FnPtr> {
        FnPtr::new(self)
    }
}

/// Registers functions that leave their first argument as it is, and so may be called on a constant.
macro_rules! reading {
    ($engine:ident; $($name:expr => $function:expr;)+) => {
        $(FuncRegistration::new($name).with_purity(true).register_into_engine($engine, $function);)+
    };
}

pub(super) fn register(engine: &mut Engine) {
    register_with::<FnPtr>(engine);
    register_with::<ImmutableString>(engine);
    reading! { engine;
        "index_of" => |context: Context<'_>, list: &mut Array, test: FnPtr| index_of(&context, list, &test, 0);
        "index_of" => |context: Context<'_>, list: &mut Array, test: FnPtr, from: i64| index_of(&context, list, &test, from);
        "find" => |context: Context<'_>, list: &mut Array, test: FnPtr| find(&context, list, &test, 0);
        "find" => |context: Context<'_>, list: &mut Array, test: FnPtr, from: i64| find(&context, list, &test, from);
        "order" => |context: Context<'_>, list: &mut Array, by: FnPtr| sorted(&context, list, &by);
        "order_by" => |context: Context<'_>, list: &mut Array, by: FnPtr| sorted(&context, list, &by);
        "filter" => |context: Context<'_>, map: &mut Map, test: FnPtr| split_map(&context, map, &test).map(|[passed, _]| passed);
    }
    engine.register_fn("sort_by", |context: Context<'_>, list: &mut Array, by: FnPtr| {
        sorted(&context, list, &by).map(|sorted| *list = sorted)
    });
    for (name, kept) in [("retain", 0), ("drain", 1)] {
        engine.register_fn(name, move |context: Context<'_>, map: &mut Map, test: FnPtr| {
            split_map(&context, map, &test).map(|parts| keep(map, parts, kept))
        });
    }
}

fn register_with<T: Given>(engine: &mut Engine) {
    reading! { engine;
        "filter" => |context: Context<'_>, list: &mut Array, test: T| {
            split(&context, list, &test.function()?).map(|[passed, _]| passed)
        };
        "some" => |context: Context<'_>, list: &mut Array, test: T| {
            first(&context, list, &test.function()?, 0, true).map(|at| at.is_some())
        };
        "all" => |context: Context<'_>, list: &mut Array, test: T| {
            first(&context, list, &test.function()?, 0, false).map(|at| at.is_none())
        };
    }
    for (name, kept) in [("retain", 0), ("drain", 1)] {
        engine.register_fn(name, move |context: Context<'_>, list: &mut Array, test: T| {
            split(&context, list, &test.function()?).map(|parts| keep(list, parts, kept))
        });
    }
    engine.register_fn("sort", |context: Context<'_>, list: &mut Array, by: T| {
        sorted(&context, list, &by.function()?).map(|sorted| *list = sorted)
    });
    engine.register_fn("dedup", |context: Context<'_>, list: &mut Array, same: T| -> Native<()> {
        let (same, mut kept) = (same.function()?, Array::new());
        for item in list.iter() {
            let answer = kept.last().map(|last| same.call_raw(&context, None, [last.clone(), item.clone()]));
            if !answer.map_or(Ok(false), |answer| truth(&context, &answer?))? {
                kept.push(item.clone());
            }
        }
        *list = kept;
        Ok(())
    });
}

fn misfit<T>(context: &Context<'_>, answer: &Dynamic, wanted: &str, hint: &str) -> Native<T> {
    let (name, found) = (context.fn_name(), plain_type(context.engine().map_type_name(answer.type_name())));
    native(context, || {
        Err(Diagnostic::new(format!("the closure for `{name}` must give {wanted}, not {found}")).hint(hint))
    })
}

pub(super) fn truth(context: &Context<'_>, answer: &Dynamic) -> Native<bool> {
    answer
        .as_bool()
        .or_else(|_| misfit(context, answer, "true or false", "compare it with something, as in `face >= 4`"))
}

/// As in Rhai, the closure may take the item, the item and its number, or neither and use `this`.
fn passes(context: &Context<'_>, test: &FnPtr, at: usize, item: &mut Dynamic) -> Native<bool> {
    truth(
        context,
        &test.call_raw_with_extra_args(context.fn_name(), context, Some(item), [], [(at as i64).into()], Some(0))?,
    )
}

/// The items that pass a test, and those that fail it.
fn split(context: &Context<'_>, list: &mut Array, test: &FnPtr) -> Native<[Array; 2]> {
    let mut parts = [Array::new(), Array::new()];
    for (at, item) in list.iter_mut().enumerate() {
        parts[usize::from(!passes(context, test, at, item)?)].push(item.clone());
    }
    Ok(parts)
}

fn split_map(context: &Context<'_>, map: &mut Map, test: &FnPtr) -> Native<[Map; 2]> {
    let mut parts = [Map::new(), Map::new()];
    for (key, value) in map {
        let answer =
            test.call_raw_with_extra_args(context.fn_name(), context, Some(value), [key.into()], [], Some(1))?;
        parts[usize::from(!truth(context, &answer)?)].insert(key.clone(), value.clone());
    }
    Ok(parts)
}

/// Keeps one of two parts, and gives the other.
fn keep<T: Default>(whole: &mut T, mut parts: [T; 2], kept: usize) -> T {
    *whole = std::mem::take(&mut parts[kept]);
    std::mem::take(&mut parts[1 - kept])
}

/// The first item that gets this answer. A negative start counts from the end.
fn first(context: &Context<'_>, list: &mut Array, test: &FnPtr, from: i64, answer: bool) -> Native<Option<usize>> {
    let distance = usize::try_from(from.unsigned_abs()).unwrap_or(usize::MAX);
    let start = if from < 0 { list.len().saturating_sub(distance) } else { distance };
    for (at, item) in list.iter_mut().enumerate().skip(start) {
        if passes(context, test, at, item)? == answer {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn index_of(context: &Context<'_>, list: &mut Array, test: &FnPtr, from: i64) -> Native<i64> {
    Ok(first(context, list, test, from, true)?.map_or(-1, |at| at as i64))
}

fn find(context: &Context<'_>, list: &mut Array, test: &FnPtr, from: i64) -> Native<Dynamic> {
    Ok(first(context, list, test, from, true)?.map_or(Dynamic::UNIT, |at| list[at].clone()))
}

/// A merge sort. The standard library's cannot pass a fault on, and panics if the closure contradicts itself.
fn sorted(context: &Context<'_>, list: &[Dynamic], by: &FnPtr) -> Native<Array> {
    if list.len() < 2 {
        return Ok(list.to_vec());
    }
    let (early, late) = list.split_at(list.len() / 2);
    let [mut early, mut late] =
        [sorted(context, early, by)?, sorted(context, late, by)?].map(|it| it.into_iter().peekable());
    let mut merged = Array::with_capacity(list.len());
    while let (Some(one), Some(other)) = (early.peek(), late.peek()) {
        let answer = by.call_raw(context, None, [other.clone(), one.clone()])?;
        let goes_first = answer.as_int().map(|it| it < 0).or(answer.as_float().map(|it| it < 0.0)).or(answer.as_bool());
        let hint = "write `|a, b| a - b` for the lowest first, or `|a, b| b - a` for the highest";
        let goes_first = goes_first.or_else(|_| misfit(context, &answer, "a number", hint))?;
        merged.extend(if goes_first { late.next() } else { early.next() });
    }
    merged.extend(early.chain(late));
    Ok(merged)
}
