//! The C interface: JSON messages sent through ports. Neither side frees the other's memory.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use linstock_core::host::{Body, Host, Request};
use linstock_core::{Diagnostic, Play, Result, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of the interface. Messages may gain variants and optional fields without changing it.
pub const VERSION: u32 = 1;

/// Somewhere to send a message, valid until the call that handed it over returns.
///
/// `send(context, message, length, back, reply)` delivers `length` bytes of JSON. The receiver may
/// ask things of `back` meanwhile, and sends its one answer to `reply` before it returns.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Port {
    context: *mut c_void,
    send: Option<unsafe extern "C" fn(*mut c_void, *const u8, usize, Port, Port)>,
}

/// What the host asks of a plugin.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Answered with the ruleset's declaration.
    Describe,
    /// Runs a step, which sends its [`Request`]s back.
    Step { procedure: usize, step: usize, explaining: bool },
}

/// What the host sends to the port that came with a subroll or loop, to run its body.
#[derive(Debug, Serialize, Deserialize)]
struct RunBody {
    argument: Value,
    explaining: bool,
}

type Receiver<'a> = &'a mut dyn FnMut(&[u8], Port, Port);

impl Port {
    /// No port: the receiver has nothing to ask, or nothing to answer.
    pub(crate) const NONE: Self = Self { context: std::ptr::null_mut(), send: None };

    /// Lends `receive` out as a port while `lend` runs. `receive` must not unwind.
    pub(crate) fn lent<T>(mut receive: Receiver<'_>, lend: impl FnOnce(Self) -> T) -> T {
        unsafe extern "C" fn deliver(context: *mut c_void, message: *const u8, length: usize, back: Port, reply: Port) {
            // SAFETY: `context` is the receiver below, which outlives the port, and the sender
            // vouches for the message. A port is never sent to while it is handling a message.
            unsafe { (*context.cast::<Receiver<'_>>())(bytes(message, length), back, reply) }
        }
        lend(Self { context: (&raw mut receive).cast(), send: Some(deliver) })
    }

    fn deliver(self, message: &[u8], back: Self, reply: Self) {
        if let Some(send) = self.send {
            // SAFETY: ports come only from `lent` or from the other side of the interface, and are
            // used only during the call that handed them over.
            unsafe { send(self.context, message.as_ptr(), message.len(), back, reply) }
        }
    }

    /// Answers a message through this port. A panic in `act` becomes an error.
    pub(crate) fn answer<M: DeserializeOwned, T: Serialize>(self, message: &[u8], act: impl FnOnce(M) -> Result<T>) {
        let result = catch_unwind(AssertUnwindSafe(|| act(decode(message)?))).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let fault = Diagnostic::new(format!("the plugin crashed: {}", text.unwrap_or("it gave no reason")));
            Err(fault.hint("this is a fault in the plugin: tell its author"))
        });
        self.deliver(&serde_json::to_vec(&result).unwrap_or_default(), Self::NONE, Self::NONE);
    }
}

/// # Safety
/// `message` must point to `length` bytes that stay put for `'a`, unless `length` is 0.
pub(crate) unsafe fn bytes<'a>(message: *const u8, length: usize) -> &'a [u8] {
    // SAFETY: as above.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(message, length) } }
}

fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T> {
    serde_json::from_slice(message).map_err(|error| {
        Diagnostic::new(format!("the plugin and linstock do not understand each other: {error}"))
            .hint("if the plugin was built for a later linstock, upgrade")
    })
}

/// Sends a message by `send`, which is given the port for the answer, and returns that answer.
pub(crate) fn ask<T: DeserializeOwned>(message: &impl Serialize, send: impl FnOnce(&[u8], Port)) -> Result<T> {
    let (message, mut answer) = (serde_json::to_vec(message).unwrap_or_default(), Vec::new());
    Port::lent(&mut |reply, _, _| reply.clone_into(&mut answer), |reply| send(&message, reply));
    decode::<Result<T>>(&answer)?
}

/// Lends a rule's `play` out as a port that takes its requests.
pub(crate) fn hosting<T>(play: &mut Play<'_>, lend: &dyn Fn(Port) -> T) -> T {
    let mut receive = |message: &[u8], body: Port, reply: Port| {
        let mut run = |play: &mut Play<'_>, argument: Value| {
            let order = RunBody { argument, explaining: play.explaining() };
            hosting(play, &|host| ask(&order, |message, reply| body.deliver(message, host, reply)))
        };
        reply.answer(message, |request| play.request(request, body.send.map(|_| &mut run as Body<'_>)));
    };
    Port::lent(&mut receive, lend)
}

/// A host on the other side of a port.
pub(crate) struct Remote(pub(crate) Port);

impl Host for Remote {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let send = |body: Port| ask(&request, |message, reply| self.0.deliver(message, body, reply));
        let Some(body) = body else { return send(Port::NONE) };
        let mut receive = |message: &[u8], host: Port, reply: Port| {
            reply.answer(message, |order: RunBody| {
                body(&mut Play::new(&mut Self(host), order.explaining), order.argument)
            });
        };
        Port::lent(&mut receive, send)
    }
}

#[cfg(test)]
mod tests {
    use linstock_core::{D6, Field, Name, Procedure, Question, Ruleset, Step, Supply};
    use linstock_engine::{Query, Rulebook, SeededDice};

    use super::*;

    const SCORE: Field<i64> = Field::new("score");

    fn gamble(play: &mut Play<'_>) -> Result<()> {
        let dice = play.take(Supply::dice(3, D6)?, "to score")?;
        let pairs = play.fold_faces(std::slice::from_ref(&dice), 0, |pairs: i64, _, counts| pairs + counts[0] / 2)?;
        let bag = play.take(Supply::cards(2, &["ours".into(), "ours".into(), "theirs".into()])?, "")?;
        let ours: i64 = play.question(Question::Size(bag.among(["ours".into()])))?;
        let score = match play.choose(&["best", "pairs"].map(Name::from), "the scoring")?.as_str() {
            "best" => play.question(Question::Total(dice.keep_highest(1)))?,
            _ => 3 * pairs * ours,
        };
        play.set(SCORE, score)
    }

    #[test]
    fn handfuls_cards_and_choices_cross_the_interface() {
        let through_a_port = |play: &mut Play<'_>| {
            let explaining = play.explaining();
            hosting(play, &|port| gamble(&mut Play::new(&mut Remote(port), explaining)))
        };
        let [direct, remote] = [Step::new("score", "", gamble), Step::new("score", "", through_a_port)].map(|step| {
            let procedure = Procedure::new("gamble", "A gamble").step(step).output(SCORE.count("The score"));
            let situation = Rulebook::new(Ruleset::new("test", "Test").procedure(procedure))?.situation("gamble")?;
            let [plain, best] = [Query::all(), Query::all().best("score")].map(|query| situation.odds(&query));
            linstock_core::Result::<_>::Ok((situation.roll(&mut SeededDice::new(1))?, plain?, best?))
        });
        assert_eq!(direct, remote);
        let (_, plain, best) = remote.unwrap();
        assert!(best.outputs[0].mean() > plain.outputs[0].mean());
    }
}
