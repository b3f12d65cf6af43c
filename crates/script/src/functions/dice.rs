//! Dice, and the subrolls, sums and loops made of them.

use linstock_core::host::Request;
use linstock_core::{Die, Question, Reading, Result, Rolling, Totals, Value};
use rhai::{Dynamic, Engine, FnPtr, NativeCallContext};

use super::{functions, handfuls, read};
use crate::closure::{Closure, running};
use crate::convert::{Results, to_dynamic, to_value};
use crate::runtime::{playing, with_play};
use crate::sites::choose;

pub(super) fn register(engine: &mut Engine) {
    let all = Reading::Highest(u32::MAX);
    let best = |keep: &Dynamic| read(keep).map(|keep: i64| Reading::Highest(keep.clamp(0, u32::MAX.into()) as u32));
    functions! { engine, context;
        // Rhai finds a function far sooner by its exact types, so the usual ones are spelt out.
        "d" => |sides: i64| one_die(&context, &Die::new(sides)?, "");
        "total" => |n: i64, sides: i64| throw(n, &Die::new(sides)?, Reading::Total, "");
        "count" => |n: i64, sides: i64, target: i64| throw(n, &Die::new(sides)?, Reading::AtLeast(target), "");
        "pool" => |n: i64, sides: i64| throw(n, &Die::new(sides)?, all, "");

        "d" => |die: Dynamic| any_die(&context, &die, "");
        "d" => |die: Dynamic, purpose: &str| any_die(&context, &die, purpose);
        "total" => |n: Dynamic, die: Dynamic| any(&context, &n, &die, Reading::Total, "");
        "total" => |n: Dynamic, die: Dynamic, purpose: &str| any(&context, &n, &die, Reading::Total, purpose);
        "count" => |n: Dynamic, die: Dynamic, target: Dynamic| count(&context, &n, &die, &target, "");
        "count" => |n: Dynamic, die: Dynamic, target: Dynamic, purpose: &str| count(&context, &n, &die, &target, purpose);
        "pool" => |n: Dynamic, die: Dynamic| any(&context, &n, &die, all, "");
        "pool" => |n: Dynamic, die: Dynamic, purpose: &str| any(&context, &n, &die, all, purpose);
        "highest" => |n: Dynamic, die: Dynamic, keep: Dynamic| any(&context, &n, &die, best(&keep)?, "");
        "highest" => |n: Dynamic, die: Dynamic, keep: Dynamic, purpose: &str| any(&context, &n, &die, best(&keep)?, purpose);

        "choose" => |options: Dynamic| choose(&to_value(&options)?, "");
        "choose" => |options: Dynamic, purpose: &str| choose(&to_value(&options)?, purpose);

        "subroll" => |roll: FnPtr| Ok(to_dynamic(&nested(&context, &roll, |key| Request::Subroll { key })?));
        "times" => |n: Dynamic, roll: FnPtr| times(&context, read(&n)?, &roll);
        "repeat_until" => |start: Dynamic, next: FnPtr, done: FnPtr| repeat_until(&context, &start, &next, &done);
    }
}

/// The die, unless it has names on it, is rolled again or is made from a subroll. Those go as handfuls.
fn ordinary(die: &Dynamic) -> Result<Option<Die>> {
    let rolling = (!die.is::<FnPtr>()).then(|| read::<Rolling>(die)).transpose()?;
    Ok(rolling.filter(|it| it.again.is_none() && !it.die.is_named()).map(|it| it.die))
}

fn any(
    context: &NativeCallContext<'_>,
    count: &Dynamic,
    die: &Dynamic,
    reading: Reading,
    purpose: &str,
) -> Result<Dynamic> {
    if let Some(die) = ordinary(die)? {
        return throw(read(count)?, &die, reading, purpose);
    }
    let all = handfuls::dice(context, read(count)?, die, purpose)?.0;
    Ok(to_dynamic(&handfuls::ask(match reading {
        Reading::Highest(u32::MAX) => Question::Faces(all),
        Reading::Highest(keep) => Question::Faces(all.keep_highest(keep)),
        _ => Question::Total(all),
    })?))
}

fn count(
    context: &NativeCallContext<'_>,
    count: &Dynamic,
    die: &Dynamic,
    target: &Dynamic,
    purpose: &str,
) -> Result<Dynamic> {
    if let Some(die) = ordinary(die)? {
        return throw(read(count)?, &die, at_least(target)?, purpose);
    }
    let counted = handfuls::counted(handfuls::dice(context, read(count)?, die, purpose)?, &to_value(target)?)?;
    Ok(to_dynamic(&handfuls::ask(Question::Size(counted))?))
}

fn any_die(context: &NativeCallContext<'_>, die: &Dynamic, purpose: &str) -> Result<Dynamic> {
    match ordinary(die)? {
        Some(die) => one_die(context, &die, purpose),
        None => match handfuls::dice(context, 1, die, purpose)?.faces()?.items() {
            [only] => Ok(to_dynamic(only)),
            // It has exploded into several.
            several => Ok(several.iter().map(Value::to::<i64>).sum::<Result<i64>>()?.into()),
        },
    }
}

/// A target is a number, or a score from a table: `4+`, or `none`, which no die makes.
fn at_least(target: &Dynamic) -> Result<Reading> {
    Ok(Reading::AtLeast(match to_value(target)? {
        score @ Value::Text(_) => score.to::<linstock_core::Score>()?.0.unwrap_or(i64::MAX),
        number => number.to::<linstock_core::Fraction>()?.ceil(),
    }))
}

fn throw(count: i64, die: &Die, reading: Reading, purpose: &str) -> Result<Dynamic> {
    with_play(|play| play.throw(count, die, reading, purpose)).map(|reading| to_dynamic(&reading))
}

/// A die's face or, where the script only tests it, a number that the test treats alike.
fn one_die(context: &NativeCallContext<'_>, die: &Die, purpose: &str) -> Result<Dynamic> {
    let test = running(|script| script.tested.at(context.call_position()));
    with_play(|play| match test.filter(|_| !play.explaining()) {
        Some(test) => play.throw(1, die, test.reading, purpose).map(|passes: i64| test.stand_in(passes == 1)),
        None => play.roll(die, purpose),
    })
    .map(Dynamic::from)
}

fn nested(context: &NativeCallContext<'_>, roll: &FnPtr, request: impl FnOnce(Value) -> Request) -> Result<Value> {
    let roll = Closure::given(context, roll, "|| …")?;
    with_play(|play| play.request(request(roll.key()), Some(&mut |play, _| playing(play, || roll.call(context, &[])))))
}

fn times(context: &NativeCallContext<'_>, count: i64, roll: &FnPtr) -> Result<Dynamic> {
    Ok(match nested(context, roll, |key| Request::Times { key, count })?.to()? {
        Totals::Number(number) => to_dynamic(&number),
        Totals::Parts(record) => Dynamic::from(Results::new(record)),
    })
}

fn repeat_until(context: &NativeCallContext<'_>, start: &Dynamic, next: &FnPtr, done: &FnPtr) -> Result<Dynamic> {
    let (next, done) = (Closure::given(context, next, "|state| …")?, Closure::given(context, done, "|state| …")?);
    let round = |state: Value| {
        let over = done.call(context, std::slice::from_ref(&state))?.to::<bool>();
        if over.map_err(|fault| fault.about("the test for the end of `repeat_until`"))? {
            return Ok(Value::Nothing);
        }
        match next.call(context, std::slice::from_ref(&state))? {
            Value::Nothing => Err(linstock_core::Diagnostic::new("a round of `repeat_until` gave no next state")
                .hint("end the closure with the state, as in `|s| { s.hits += 1; s }`")),
            next => Ok([next].into()),
        }
    };
    let request = Request::Repeat { key: [next.key(), done.key()].into(), start: to_value(start)? };
    let last = with_play(|play| play.request(request, Some(&mut |play, state| playing(play, || round(state)))))?;
    Ok(to_dynamic(&last))
}
