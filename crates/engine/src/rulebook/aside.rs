//! A house rule may have taken a name before its ruleset did. The ruleset's field then stands aside under
//! another name, and the ruleset's steps, which know it by the old one, are answered through here.

use linstock_core::host::{Body, Host, Request};
use linstock_core::{FieldSpec, Name, Play, Result, Rule, Value, names};

use super::{Book, Rulebook};

fn aside(name: &str) -> Name {
    format!("ruleset_{name}").into()
}

impl Book {
    /// Whether a field would give up its name to this one. What is kept is newer than any, and must choose another.
    pub(super) fn yields(&self, own: &FieldSpec, to: &FieldSpec) -> bool {
        own.added_by.is_none() && to.kept.is_none() && self.ruleset.latecomers.contains(&own.name)
    }

    pub(super) fn stand_aside(&mut self, at: usize, name: &Name) {
        let procedure = &mut self.ruleset.procedures[at];
        let declared = procedure.steps.iter_mut().flat_map(|step| step.reads.iter_mut().chain(&mut step.sets));
        let all = declared.chain(procedure.fields.iter_mut().map(|field| &mut field.name));
        all.filter(|own| *own == name).for_each(|own| *own = aside(name));
        self.aside.push((procedure.name.clone(), name.clone()));
    }
}

impl Rulebook {
    /// What a field of the ruleset's own is called now, if it has stood aside.
    pub(crate) fn stood_aside(&self, procedure: &str, field: &str) -> Option<Name> {
        let is_it = |(of, name): &&(Name, Name)| names::same(of, procedure) && names::same(name, field);
        self.0.aside.iter().find(is_it).map(|(_, name)| aside(name))
    }
}

/// One of the ruleset's steps, under a book in which some fields have stood aside.
pub(super) fn renamed(book: &Rulebook, procedure: &Name, step: &Rule) -> Rule {
    let (book, procedure, step) = (book.clone(), procedure.clone(), step.clone());
    Rule::new(move |play| through(&book, &procedure, play, |play| step.run(play)))
}

fn through<T>(book: &Rulebook, procedure: &str, play: &mut Play<'_>, code: impl FnOnce(&mut Play<'_>) -> T) -> T {
    let explaining = play.explaining();
    code(&mut Play::new(&mut Renaming { book, procedure, play }, explaining))
}

struct Renaming<'a, 'p> {
    book: &'a Rulebook,
    procedure: &'a str,
    play: &'a mut Play<'p>,
}

impl Host for Renaming<'_, '_> {
    fn answer(&mut self, mut request: Request, body: Option<Body<'_>>) -> Result<Value> {
        let (book, own) = (self.book, self.procedure);
        let rename = |procedure: &str, name: &mut Name| {
            if let Some(new) = book.stood_aside(procedure, name) {
                *name = new;
            }
        };
        match &mut request {
            Request::Get(name) | Request::Set(name, _) | Request::Add(name, _) => rename(own, name),
            Request::Wants(name) | Request::Likeness(name) => rename(own, name),
            Request::Call { procedure, inputs, .. } => inputs.iter_mut().for_each(|(name, _)| rename(procedure, name)),
            _ => {}
        }
        match body {
            Some(body) => {
                self.play.request(request, Some(&mut |play, it| through(book, own, play, |play| body(play, it))))
            }
            None => self.play.request(request, None),
        }
    }
}
