//! Handfuls that are asked questions, cards, and the dice that are rolled again.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use linstock_core::host::{Diceless, Request};
use linstock_core::{
    Again, Diagnostic, End, FromValue, Handful, Play, Question, Result, Rolling, Score, Supply, Value, limits, names,
};
use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext, Position};
use rustc_hash::FxHashMap;

use super::handles::FN_IDX_GET;
use super::{functions, read};
use crate::closure::{Closure, running};
use crate::convert::{Hand, to_dynamic, to_value};
use crate::runtime::{Native, native, native_at, playing, with_play};

/// The most answers of `only` that are kept.
const MOST_SIFTED: usize = 1000;

thread_local! {
    /// For a script, one of its closures that asks for nothing, and some faces: those that pass.
    static SIFTED: RefCell<FxHashMap<Value, Arc<[Value]>>> = RefCell::default();
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Hand>("Handful").register_iterator::<Hand>();
    let end = |hand: Hand, count: &Dynamic, end: End, part: fn(_, End, u32) -> Handful| {
        let count = u32::try_from(read::<i64>(count)?.min(u32::MAX.into()));
        Hand::new(part(
            hand.0.into(),
            end,
            count.map_err(|_| Diagnostic::new("cannot keep or drop fewer than no dice"))?,
        ))
    };
    let again = |die: &Dynamic, again: Again| {
        let rolling = Rolling::value(to_value(die)?, &again);
        rolling.to::<Rolling>().map(|_| to_dynamic(&rolling))
    };
    functions! { engine, context;
        "dice" => |n: Dynamic, die: Dynamic| dice(&context, read(&n)?, &die, "");
        "dice" => |n: Dynamic, die: Dynamic, purpose: &str| dice(&context, read(&n)?, &die, purpose);
        "draw" => |n: Dynamic, cards: Dynamic| draw(read(&n)?, &to_value(&cards)?, "");
        "draw" => |n: Dynamic, cards: Dynamic, purpose: &str| draw(read(&n)?, &to_value(&cards)?, purpose);

        "exploding" => |die: Dynamic| again(&die, Again::Adds(None));
        "exploding" => |die: Dynamic, most: Dynamic| {
            let most = u32::try_from(read::<i64>(&most)?);
            again(&die, Again::Adds(Some(most.map_err(|_| Diagnostic::new("the most extra rolls must be 0 to 100"))?)))
        };
        "exploding_apart" => |die: Dynamic| again(&die, Again::Spawns);
        "rerolling" => |die: Dynamic, faces: Dynamic| again(&die, Again::Rerolls(listed(&faces)?));
        "rerolling_once" => |die: Dynamic, faces: Dynamic| again(&die, Again::RerollsOnce(listed(&faces)?));

        "+" => |one: Hand, other: Hand| Hand::new(one.0.and(other.0));
        "without" => |one: Hand, other: Hand| Hand::new(one.0.without(other.0));
        "keep_highest" => |hand: Hand, count: Dynamic| end(hand, &count, End::Highest, Handful::Keep);
        "keep_lowest" => |hand: Hand, count: Dynamic| end(hand, &count, End::Lowest, Handful::Keep);
        "drop_highest" => |hand: Hand, count: Dynamic| end(hand, &count, End::Highest, Handful::Drop);
        "drop_lowest" => |hand: Hand, count: Dynamic| end(hand, &count, End::Lowest, Handful::Drop);

        "total" => |hand: Hand| ask::<i64>(Question::Total(hand.0));
        "sum" => |hand: Hand| ask::<i64>(Question::Total(hand.0));
        "highest" => |hand: Hand| ask::<i64>(Question::Total(hand.0.keep_highest(1)));
        "lowest" => |hand: Hand| ask::<i64>(Question::Total(hand.0.keep_lowest(1)));
        "largest_set" => |hand: Hand| ask::<i64>(Question::LargestSet(hand.0));
        "len" => |hand: Hand| ask::<i64>(Question::Size(hand.0));
        "count" => |hand: Hand, target: Dynamic| ask::<i64>(Question::Size(counted(hand, &to_value(&target)?)?));
        "contains" => |hand: Hand, face: Dynamic| ask(Question::Size(showing(hand, &to_value(&face)?)?)).map(|n: i64| n > 0);
        "wins_against" => |one: Hand, other: Hand| ask::<i64>(Question::Wins(one.0, other.0));
        "faces" => |hand: Hand| hand.faces().map(|faces| to_dynamic(&faces));
        "fold_faces" => |hands: Dynamic, start: Dynamic, next: FnPtr| fold(&context, hands, &start, &next);
        FN_IDX_GET => |hand: &mut Hand, at: i64| nth(hand, at);
        "to_string" => |hand: Hand| hand.faces().map(|faces| faces.to_string());
        "to_debug" => |hand: Hand| hand.faces().map(|faces| faces.to_string());
    }
    engine.register_fn("only", only);
}

impl IntoIterator for Hand {
    type Item = Dynamic;
    type IntoIter = std::vec::IntoIter<Dynamic>;

    /// A fault here ends the script at its next operation.
    fn into_iter(self) -> Self::IntoIter {
        let faces = native_at(Position::NONE, || self.faces()).unwrap_or_default();
        faces.items().iter().map(to_dynamic).collect::<Array>().into_iter()
    }
}

pub(super) fn ask<T: FromValue>(question: Question) -> Result<T> {
    with_play(|play| play.question(question))
}

fn listed(faces: &Dynamic) -> Result<Vec<Value>> {
    Ok(match to_value(faces)?.simplified() {
        Value::List(faces) => faces.to_vec(),
        face => vec![face],
    })
}

pub(super) fn dice(context: &NativeCallContext<'_>, count: i64, die: &Dynamic, purpose: &str) -> Result<Hand> {
    let Some(roll) = die.clone().try_cast::<FnPtr>() else {
        let supply = Supply::dice(count, read::<Rolling>(die)?)?;
        return with_play(|play| play.take(supply, purpose)).map(Hand);
    };
    let roll = Closure::given(context, &roll, "|| …")?;
    let supply = Supply::rolls(count, roll.key())?;
    with_play(|play| play.take_with(supply, purpose, Some(&mut |play, _| playing(play, || roll.call(context, &[])))))
        .map(Hand)
}

fn draw(count: i64, cards: &Value, purpose: &str) -> Result<Hand> {
    let (cards, absent) = match cards {
        Value::List(cards) => (cards.to_vec(), Vec::new()),
        Value::Map(copies) => {
            let (mut cards, mut absent) = (Vec::new(), Vec::new());
            for (name, copies) in copies.iter() {
                let room = 0..=limits::SIDES - cards.len() as i64;
                let too_many = || {
                    Diagnostic::new(format!(
                        "a deck or bag holds 0 to {} in all, so not {copies} of `{name}`",
                        limits::SIDES
                    ))
                };
                let copies =
                    Some(copies.to::<i64>().map_err(|fault| fault.about(name))?).filter(|it| room.contains(it));
                // A key is always text, but "10" is meant as a number.
                let card = name.parse().map_or_else(|_| name.into(), Value::Whole);
                absent.extend((copies == Some(0)).then(|| card.clone()));
                cards.extend(std::iter::repeat_n(card, copies.ok_or_else(too_many)? as usize));
            }
            (cards, absent)
        }
        other => return Err(other.is_not("a list of cards, or a map of how many there are of each")),
    };
    let is_whole = absent.is_empty();
    // A name of which none is left is still no slip.
    let none = Handful::Shown([].into(), [absent.into(), Value::Flag(false)].into());
    if count == 0 && cards.is_empty() {
        return Ok(Hand(none));
    }
    let supply = Supply::cards(count, &cards)?;
    with_play(|play| play.take(supply, purpose)).map(|drawn| Hand(if is_whole { drawn } else { drawn.and(none) }))
}

/// The dice that show a name, or a number or a score or more.
pub(super) fn counted(hand: Hand, target: &Value) -> Result<Handful> {
    match (target, target.to::<Score>()) {
        (Value::Text(name), Ok(Score(least))) if !is_face(&hand, name)? => {
            Ok(hand.0.at_least(least.unwrap_or(i64::MAX)))
        }
        (Value::Text(_), _) => showing(hand, target),
        (number, _) => Ok(hand.0.at_least(number.to::<linstock_core::Fraction>()?.ceil())),
    }
}

fn is_face(hand: &Hand, name: &str) -> Result<bool> {
    Ok(hand.possible()?.iter().filter_map(Value::as_text).any(|face| names::same(face, name)))
}

/// The dice that show just this. A name that no face has is a slip, unless the script has it for other dice.
fn showing(hand: Hand, face: &Value) -> Result<Handful> {
    let Value::Text(name) = face else { return Ok(hand.0.among([face.simplified()])) };
    let possible = hand.possible()?;
    let alike: Vec<Value> =
        possible.iter().filter(|it| it.as_text().is_some_and(|it| names::same(it, name))).cloned().collect();
    if alike.is_empty() && running(|script| Some(script.is_only_counted(name))) == Some(true) {
        return Err(names::unknown("face", name, possible.iter().filter_map(Value::as_text)));
    }
    Ok(hand.0.among(alike))
}

fn nth(hand: &Hand, at: i64) -> Result<Dynamic> {
    let faces = hand.faces()?;
    let face = usize::try_from(if at < 0 { at.saturating_add(faces.items().len() as i64) } else { at }).ok();
    let beyond = || Diagnostic::new(format!("the handful has no die number {at}")).hint("the highest is number 0");
    face.and_then(|at| faces.items().get(at)).map(to_dynamic).ok_or_else(beyond)
}

/// The closure is given each face that could come, so that it is asked the same on every roll.
fn only(context: NativeCallContext<'_>, hand: Hand, test: FnPtr) -> Native<Hand> {
    let faces = native(&context, || hand.possible())?;
    let script = running(|script| Some(script.number)).filter(|_| test.curry().is_empty());
    let key: Option<Value> =
        script.map(|script| [script.into(), test.fn_name().into(), Value::List(Arc::clone(&faces))].into());
    if let Some(passing) = key.as_ref().and_then(|key| SIFTED.with_borrow(|sifted| sifted.get(key).cloned())) {
        return native(&context, || Hand::new(Handful::Among(hand.0.into(), passing)));
    }
    let passes = |face: &Value| {
        let answer = test.call_raw(&context, None, [to_dynamic(face)])?;
        super::lists::truth(&context, &answer).map(|passes| passes.then(|| face.clone()))
    };
    let (passing, was_asked) = native(&context, || {
        with_play(|play| {
            let mut host = Diceless::new(play);
            let passing =
                playing(&mut Play::new(&mut host, false), || faces.iter().map(passes).collect::<Native<Vec<_>>>());
            Ok((passing, host.was_asked))
        })
    })?;
    let passing: Arc<[Value]> = passing?.into_iter().flatten().collect();
    SIFTED.with_borrow_mut(|sifted| {
        if sifted.len() > MOST_SIFTED {
            sifted.clear();
        }
        sifted.extend(key.filter(|_| !was_asked).map(|key| (key, passing.clone())));
    });
    native(&context, || Hand::new(Handful::Among(hand.0.into(), passing)))
}

fn fold(context: &NativeCallContext<'_>, hands: Dynamic, start: &Dynamic, next: &FnPtr) -> Result<Dynamic> {
    let each = hands.try_cast_result::<Array>().unwrap_or_else(|alone| vec![alone]);
    let handfuls = each.into_iter().map(|hand| hand.try_cast::<Hand>().map(|hand| hand.0)).collect::<Option<Vec<_>>>();
    let handfuls = handfuls.filter(|all| all.len() <= limits::HANDFUL_PARTS).ok_or_else(|| {
        Diagnostic::new("`fold_faces` takes a list of handfuls")
            .hint("write it like fold_faces([dice(5, 6)], 0, |now, face, counts| …)")
    })?;
    let next = Closure::given(context, next, "|now, face, counts| …")?;
    let step = |arguments: Value| match next.call(context, arguments.items())? {
        Value::Nothing => Err(Diagnostic::new("a step of `fold_faces` gave no next state")
            .hint("end the closure with the state, and give each `if` an `else`")),
        state => Ok(state),
    };
    let request = Request::Question(Question::Fold { handfuls, key: next.key(), start: to_value(start)? });
    // Exact odds try each state and count at every face, and a closure that ignores the face need be run only at one.
    let (mut is_alike, mut known) = (None, FxHashMap::default());
    let merges = with_play(|play| play.request(Request::Merges, None))? == true.into();
    let body = &mut |play: &mut Play<'_>, arguments: Value| match arguments.items() {
        [now, _, counts] if merges && *is_alike.get_or_insert_with(|| next.ignores(1)) => {
            match known.entry((now.clone(), counts.clone())) {
                Entry::Occupied(state) => Ok(Value::clone(state.get())),
                Entry::Vacant(state) => Ok(state.insert(playing(play, || step(arguments))?).clone()),
            }
        }
        _ => playing(play, || step(arguments)),
    };
    Ok(to_dynamic(&with_play(|play| play.request(request, Some(body)))?))
}
