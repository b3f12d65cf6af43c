//! Whether each step keeps to the fields that it says it reads and sets, as `describe` shows them.

use linstock_core::host::{Body, Host, Request};
use linstock_core::{Fault, Play, Result, Rule, Ruleset, Step, Value};
use linstock_engine::{Rulebook, SeededDice};

use crate::{random_situation, sure};

struct Spy<'a, 'b> {
    play: &'a mut Play<'b>,
    step: &'a Step,
}

impl Host for Spy<'_, '_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let step = self.step;
        match &request {
            Request::Get(name) => assert!(step.reads.contains(name), "step {} reads {name} unannounced", step.name),
            Request::Set(name, _) | Request::Add(name, _) => {
                assert!(step.sets.contains(name), "step {} sets {name} unannounced", step.name)
            }
            Request::AddParts(_, names) => {
                assert!(names.iter().all(|it| step.sets.contains(it)), "step {} sets {names:?} unannounced", step.name)
            }
            _ => {}
        }
        let Some(body) = body else { return self.play.request(request, None) };
        self.play.request(request, Some(&mut |play, argument| watched(play, step, |play| body(play, argument))))
    }
}

fn watched<T>(play: &mut Play<'_>, step: &Step, run: impl FnOnce(&mut Play<'_>) -> Result<T>) -> Result<T> {
    let explaining = play.explaining();
    run(&mut Play::new(&mut Spy { play, step }, explaining))
}

/// Rolls random situations, and checks that no step touches a field that it has not declared.
pub fn declares_its_fields(ruleset: &Ruleset) {
    let mut spied = ruleset.clone();
    for step in spied.procedures.iter_mut().flat_map(|procedure| &mut procedure.steps) {
        let original = step.clone();
        step.rule = Rule::new(move |play| watched(play, &original, |play| original.rule.run(play)));
    }
    let (book, mut dice) = (sure(Rulebook::new(spied)), SeededDice::new(1812));
    for procedure in ruleset.procedures.iter().flat_map(|procedure| std::iter::repeat_n(procedure, 100)) {
        if let Err(fault) = random_situation(&book, procedure, &mut dice).roll(&mut dice) {
            assert_eq!(fault.fault(), Fault::Refused, "{}: {fault}", procedure.name);
        }
    }
}
