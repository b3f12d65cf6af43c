//! What house rules add to a procedure reaches the procedures that call it.
//!
//! A plain input is offered by the caller under the same name. A kept input and an output are *linked*
//! to a field of the caller, one for each side where both act, and [`carry`](super::carry) follows the links.

use linstock_core::ordering::InOrder;
use linstock_core::{FieldSpec, Keeper, Kept, Kind, Name, Party, Procedure, Result};

use super::Book;

/// The links of one calling procedure.
#[derive(Debug, Clone, Default)]
pub(super) struct Links {
    /// Its fields that are linked.
    pub(super) fields: Vec<FieldSpec>,
    pub(super) links: Vec<Link>,
    /// Each input that stands for both sides, and the input of one of them.
    pub(super) both: Vec<(Name, Name)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Link {
    /// A place in [`Links::fields`].
    pub(super) field: usize,
    /// The call, and the field of the called procedure. That is empty where the field holds a map of its inputs.
    pub(super) procedure: Name,
    pub(super) party: Party,
    pub(super) theirs: Name,
}

/// Whether a field is a house rule's addition, and not part of a procedure that the same house rule made.
pub(super) fn is_added(procedure: &Procedure, field: &FieldSpec) -> bool {
    field.added_by.is_some() && field.added_by != procedure.added_by
}

/// Gives a caller the field in which a battle hands over the inputs of one of the ruleset's own procedures.
pub(super) fn hand_over(caller: &mut Procedure, called: &str, party: Party, house: &Name) {
    let kept = Kept::inputs_of(party.sees(Keeper::Unit), called);
    if caller.fields.iter().all(|field| field.kept.as_ref() != Some(&kept)) {
        let mut field = FieldSpec::new("inputs", Kind::Any, "What a battle knows of the units");
        field.name = format!("{} for {party:?}", kept.name).into();
        (field.is_input, field.added_by, field.kept) = (true, Some(house.clone()), Some(kept));
        caller.fields.push(field);
    }
}

/// A field of one side.
fn sided(field: &FieldSpec, party: Party) -> FieldSpec {
    let (mut sided, letter) = (field.clone(), if party == Party::A { "A" } else { "B" });
    sided.name = format!("{}_{}", letter.to_lowercase(), field.name).into();
    sided.about = format!("{letter}: {}", field.about);
    sided
}

impl Book {
    /// Takes out the outputs that links added, since a later house rule may declare its own of those names.
    pub(super) fn unlink(&mut self) {
        for (procedure, links) in self.ruleset.procedures.iter_mut().zip(&self.links) {
            procedure
                .fields
                .retain(|field| field.kept.is_some() || links.fields.iter().all(|it| it.name != field.name));
        }
        self.links.clear();
    }

    /// Links every call, and the calls of those that call, until there is nothing more to add.
    pub(super) fn link(&mut self) -> Result<()> {
        self.links = vec![Links::default(); self.ruleset.procedures.len()];
        let size = |book: &Self| book.ruleset.procedures.iter().map(|it| it.fields.len()).sum::<usize>();
        loop {
            let before = size(self);
            for caller in 0..self.ruleset.procedures.len() {
                for called in self.ruleset.procedures[caller].calls.clone() {
                    let called = self.ruleset.procedure_index(&called)?;
                    self.link_handed_over(called, caller);
                    let fields = self.ruleset.procedures[called].fields.clone();
                    let added = fields.iter().filter(|field| field.added_by.is_some() && called != caller);
                    added.into_iter().try_for_each(|field| self.pass_up(field, called, caller))?;
                }
            }
            if size(self) == before {
                return Ok(());
            }
        }
    }

    fn link_handed_over(&mut self, called: usize, caller: usize) {
        let procedure = self.ruleset.procedures[called].name.clone();
        for party in Party::BOTH {
            let kept = Some(Kept::inputs_of(party.sees(Keeper::Unit), &procedure));
            if let Some(field) = self.ruleset.procedures[caller].fields.iter().find(|it| it.kept == kept).cloned() {
                self.join(caller, field, Link { field: 0, procedure: procedure.clone(), party, theirs: "".into() });
            }
        }
    }

    fn pass_up(&mut self, field: &FieldSpec, called: usize, caller: usize) -> Result<()> {
        let (theirs, ours) = (&self.ruleset.procedures[called], &self.ruleset.procedures[caller]);
        let (procedure, is_added) = (theirs.name.clone(), is_added(theirs, field) && field.hands_over().is_none());
        let is_two_sided = ours.calls_for_both.contains(&procedure);
        let parties = &Party::BOTH[..1 + usize::from(is_two_sided)];
        // A field of one side already needs no second letter, and one for both is reached through those.
        let their_links = &self.links[called];
        let is_sided = !theirs.calls_for_both.is_empty() && their_links.fields.iter().any(|it| it.name == field.name);
        let stands_for: Vec<Name> =
            their_links.both.iter().filter(|(both, _)| *both == field.name).map(|(_, one)| one.clone()).collect();
        let link = |party: Party| Link { field: 0, procedure: procedure.clone(), party, theirs: field.name.clone() };
        let mut input = field.clone();
        input.is_output = false;
        if let Some(kept) = &field.kept {
            for party in parties {
                let keeper = party.sees(kept.keeper);
                let is_split = is_two_sided && keeper != Keeper::Battle && (!is_sided || field.hands_over().is_some());
                let side = if keeper == Keeper::Unit { Party::A } else { Party::B };
                let mut own = if is_split { sided(&input, side) } else { input.clone() };
                own.kept.iter_mut().for_each(|kept| kept.keeper = keeper);
                let Some(name) = self.join(caller, own, link(*party)) else { continue };
                let mut both = input.clone();
                both.kept = None;
                if is_split && is_added && name != both.name && self.offer_input(caller, &both)? {
                    self.links[caller].both.push((both.name, name));
                }
            }
        } else if field.is_input && is_added && self.offer_input(caller, &input)? {
            self.links[caller].both.extend(stands_for.into_iter().map(|one| (field.name.clone(), one)));
        }
        if field.is_output && !field.is_input && is_added {
            let total = total_of(field);
            for party in parties {
                self.join(caller, total.clone(), link(*party));
                if is_two_sided && !is_sided {
                    self.join(caller, sided(&total, *party), link(*party));
                }
            }
        }
        self.links[caller].both.order();
        self.links[caller].both.dedup();
        Ok(())
    }

    /// Adds a plain input, unless the caller's own field of that name means something else.
    fn offer_input(&mut self, caller: usize, input: &FieldSpec) -> Result<bool> {
        let procedure = &self.ruleset.procedures[caller];
        let is_own = |own: &FieldSpec| own.name == input.name && (!is_added(procedure, own) || own.kept.is_some());
        if procedure.fields.iter().any(|own| is_own(own) && !self.yields(own, input)) {
            Ok(false)
        } else {
            self.add_field(caller, input).map(|()| true)
        }
    }

    /// Links a field of the caller, which is added if need be, and gives its name. A name that is taken stays as it is.
    fn join(&mut self, caller: usize, field: FieldSpec, link: Link) -> Option<Name> {
        let (fields, links) = (&mut self.ruleset.procedures[caller].fields, &mut self.links[caller]);
        let is_same = |own: &&FieldSpec| own.kept == field.kept && (own.kept.is_some() || own.name == field.name);
        let at = match (links.fields.iter().position(|it| is_same(&it)), fields.iter().find(is_same)) {
            (Some(at), _) => at,
            (None, Some(own)) if own.kept.is_some() => {
                links.fields.push(own.clone());
                links.fields.len() - 1
            }
            _ if fields.iter().any(|own| own.name == field.name) => return None,
            _ => {
                fields.push(field.clone());
                links.fields.push(field);
                links.fields.len() - 1
            }
        };
        let link = Link { field: at, ..link };
        links.links.extend((!links.links.contains(&link)).then_some(link));
        Some(links.fields[at].name.clone())
    }
}

/// An output as a caller has it: a number is added up over the calls, and a flag is set if any sets it.
fn total_of(output: &FieldSpec) -> FieldSpec {
    let kind = match output.kind {
        Kind::Whole(..) => Kind::WHOLE,
        Kind::Number(..) | Kind::Distance(_) => Kind::NUMBER,
        Kind::Flag => Kind::Flag,
        _ => return output.clone(),
    };
    let mut total = FieldSpec::new(&output.name, kind, &output.about);
    (total.is_output, total.added_by) = (true, output.added_by.clone());
    total
}
