//! A dice script's statements, handed to the engine a stretch at a time.
//!
//! Followed path by path, each throw is tried with every one before it. But once a variable is done with, the paths that
//! differ only in it are one. So the script is *cut* between statements that throw, and all before a cut is an opening:
//! a subroll whose result is the variables that are still wanted. A roll runs the script whole.

use std::collections::HashMap;

use linstock_core::host::Request;
use linstock_core::{Name, Result, Value};
use rhai::{AST, Dynamic, Scope};

use crate::convert::to_dynamic;
use crate::facts::Facts;
use crate::loops::{Loops, exactly};
use crate::runtime::{ENGINE, playing, with_play};
use crate::script::Script;
use crate::syntax::{self, Node, Style, What};

/// Each cut nests within the next, so a long script gets no more than this.
const MOST_CUTS: usize = 24;

#[derive(Debug, Default)]
pub(crate) struct Openings {
    /// The statements up to each cut, with the number of the statement after it, and last the rest.
    stretches: Vec<(AST, usize)>,
    /// The last statement that names each variable.
    last_named: HashMap<Name, usize>,
}

impl Openings {
    pub(crate) fn of(script: &Script, facts: &Facts<'_>) -> Self {
        let (statements, loops) = (&script.tree.main.parts, Loops::of(facts));
        let reaches_further = |it: &Node| {
            matches!(it.what, What::Unknown | What::Call(_, Style::InScope))
                || matches!(it.call(), Some(("exit" | "is_def_var" | "is_shared", _)))
        };
        let leaves = |it: &Node| it.down_to(|it| it.head().is_none()).any(|it| it.what == What::Return);
        let staying = if script.tree.nodes().any(reaches_further) {
            0
        } else {
            statements.iter().take_while(|it| !leaves(it)).count()
        };
        let mut cuts: Vec<usize> =
            (0..statements.len()).filter(|at| loops.throws(&statements[*at])).map(|at| at + 1).collect();
        cuts.pop();
        cuts.retain(|cut| *cut <= staying);
        let cuts: Vec<usize> =
            cuts.iter().rev().step_by(cuts.len().div_ceil(MOST_CUTS).max(1)).rev().copied().collect();
        if cuts.is_empty() {
            return Self::default();
        }
        let named = statements
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.all().filter_map(Node::variable).map(move |id| (id, at)));
        let last_named = named.map(|(id, at)| (script.tree.variables[id].name.clone(), at)).collect();
        let ends: Vec<usize> = cuts.into_iter().chain([statements.len()]).collect();
        Self { stretches: syntax::stretches(&script.ast, &ends).into_iter().zip(ends).collect(), last_named }
    }

    /// The script's result.
    pub(crate) fn run(&self, script: &Script) -> Result<Dynamic> {
        match self.stretches.len().checked_sub(1) {
            Some(last) if with_play(|play| play.request(Request::Merges, None))? == true.into() => {
                Ok(self.run_to(script, last)?.0)
            }
            _ => script.run(|| ENGINE.eval_ast(&script.ast)),
        }
    }

    /// Runs the script to the end of a stretch, from the last cut before it at which the engine can merge.
    fn run_to(&self, script: &Script, last: usize) -> Result<(Dynamic, Scope<'static>)> {
        let (mut first, mut scope) = (0, Scope::new());
        for before in (0..last).rev() {
            let request = Request::Opening { key: [script.number, before as i64].into() };
            let opening = || Ok(self.wanted(&self.run_to(script, before)?.1, self.stretches[before].1).into());
            if let Value::List(state) =
                with_play(|play| play.request(request, Some(&mut |play, _| playing(play, opening))))?
            {
                for [name, is_constant, value] in state.iter().filter_map(|it| <&[Value; 3]>::try_from(it.items()).ok())
                {
                    let push =
                        if *is_constant == true.into() { Scope::push_constant_dynamic } else { Scope::push_dynamic };
                    push(&mut scope, name.as_text().unwrap_or_default(), to_dynamic(value));
                }
                first = before + 1;
                break;
            }
        }
        let mut each = self.stretches[first..=last].iter();
        let result = script
            .run(|| each.try_fold(Dynamic::UNIT, |_, (stretch, _)| ENGINE.eval_ast_with_scope(&mut scope, stretch)))?;
        Ok((result, scope))
    }

    /// Every variable in its place, with its value if any statement from this one on names it. There is nothing if one
    /// of those cannot be copied exactly.
    fn wanted(&self, scope: &Scope<'_>, from: usize) -> Option<Vec<Value>> {
        let variable = |(name, is_constant, value): (&str, bool, &Dynamic)| {
            let is_wanted = self.last_named.get(name).is_some_and(|last| *last >= from);
            let value = if is_wanted { exactly(&*value.read_lock::<Dynamic>()?)? } else { Value::Nothing };
            Some([name.into(), is_constant.into(), value].into())
        };
        let mut all: Vec<Value> = scope.iter_raw().map(variable).collect::<Option<_>>()?;
        all.reverse();
        Some(all)
    }
}
