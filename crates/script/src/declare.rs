//! The functions with which a house rule or a ruleset declares itself.
//!
//! They only fill in a [`Draft`]. The handles that they return are places in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use linstock_core::{
    Choices, Diagnostic, FieldSpec, Keeper, Kept, Kind, Label, Length, Measure, Name, Procedure, Result, Ruleset,
    Ruling, Value, comparison, names,
};
use linstock_engine::{Change, When};
use rhai::{Array, Dynamic, Engine, FnPtr, Map, NativeCallContext, Position};

use crate::closure::run_script;
use crate::convert::to_value;
use crate::functions::{functions, read};
use crate::limits;
use crate::runtime::ENGINE;
use crate::script::Script;

/// All that a script has declared, in order.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) ruleset: Option<Ruleset>,
    /// The procedures that a house rule adds, by their target.
    pub(crate) procedures: BTreeMap<usize, Procedure>,
    pub(crate) targets: Vec<Target>,
    pub(crate) items: Vec<Item>,
    declarations: usize,
}

/// A procedure that is being amended or defined.
#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub(crate) ruleset: Name,
    pub(crate) procedure: Name,
    pub(crate) position: Position,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) target: usize,
    pub(crate) what: What,
    pub(crate) position: Position,
}

#[derive(Debug)]
pub(crate) enum What {
    Field(FieldSpec),
    /// A step's name, what it does, and the step that it goes before or after.
    Step(Name, String, FnPtr, Option<(When, Name)>),
    Hook(Name, When, FnPtr),
    Change(Box<Change>),
}

#[derive(Clone, Copy)]
struct RulesetHandle;
#[derive(Clone, Copy)]
pub(crate) struct ProcedureHandle(usize);
#[derive(Clone, Copy)]
struct FieldHandle(usize);
#[derive(Clone, Copy)]
struct RulingHandle(usize);

thread_local! {
    static DRAFT: RefCell<Option<Draft>> = const { RefCell::new(None) };
}

/// Runs a script's top level, and returns what it declared.
pub(crate) fn draft(script: &Arc<Script>) -> Result<Draft> {
    DRAFT.set(Some(Draft::default()));
    let ran = run_script(script, || script.run(|| ENGINE.run_ast(&script.ast)));
    let draft = DRAFT.take().unwrap_or_default();
    ran.map(|()| draft)
}

fn drafting<T>(change: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
    DRAFT.with_borrow_mut(|draft| {
        let late = || Diagnostic::new("rules cannot be declared in play").hint("move this out of the hook or step");
        let draft = draft.as_mut().ok_or_else(late)?;
        draft.declarations += 1;
        if draft.declarations > limits::DECLARATIONS {
            return Err(Diagnostic::new(format!("a script may declare at most {} things", limits::DECLARATIONS)));
        }
        change(draft)
    })
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<RulesetHandle>("Ruleset")
        .register_type_with_name::<ProcedureHandle>("Procedure")
        .register_type_with_name::<FieldHandle>("Field")
        .register_type_with_name::<RulingHandle>("Ruling");
    register_fields(engine);
    register_house(engine);
    register_ruleset(engine);
    crate::orders::register(engine);
}

fn register_fields(engine: &mut Engine) {
    for (function, is_input, is_output) in [("input", true, false), ("value", false, false), ("output", false, true)] {
        functions! { engine, context;
            function => |to: ProcedureHandle, name: &str, start: Dynamic, about: &str| {
                let mut field = field(name, to_value(&start)?, about)?;
                (field.is_input, field.is_output) = (is_input, is_output);
                declare(&context, to, What::Field(field))
            };
        }
    }
    functions! { engine, context;
        "distance" => |to: ProcedureHandle, name: &str, default: Dynamic, about: &str| {
            let mut field = FieldSpec::new(checked(name)?, Kind::Distance(Measure::INCHES), about);
            (field.default, field.is_input) = (field.kind.admit(to_value(&default)?)?, true);
            declare(&context, to, What::Field(field))
        };
        "between" => |of: FieldHandle, least: Dynamic, most: Dynamic| {
            let (least, most) = (Kind::NUMBER.admit(to_value(&least)?)?, Kind::NUMBER.admit(to_value(&most)?)?);
            rekind(of, |kind| match kind {
                Kind::Whole(..) => Ok(Kind::Whole(least.to()?, most.to()?)),
                Kind::Number(..) => Ok(Kind::Number(least.to()?, most.to()?)),
                _ => Err(Diagnostic::new("only a number can have limits")),
            })
        };
        "in_centimetres_when" => |of: FieldHandle, input: &str, choice: &str| rekind(of, |kind| match kind {
            Kind::Distance(measure) => Ok(Kind::Distance(measure.clone().switched(input, choice, Length::Centimetre))),
            _ => Err(Diagnostic::new("only a distance has a unit")),
        });
        "kept_by" => |of: FieldHandle, keeper: &str| keep(of, keeper, None);
        "kept_by" => |of: FieldHandle, keeper: &str, name: &str| keep(of, keeper, Some(checked(name)?));
        "starts_at" => |of: FieldHandle, value: Dynamic| alter(of, |field| {
            let unkept = || Diagnostic::new("only what is kept has a start of its own").hint("put `kept_by` before this");
            field.starts = Some(field.kept.as_ref().ok_or_else(unkept).and(field.kind.admit(to_value(&value)?))?);
            Ok(())
        });
        "usually" => |of: FieldHandle, values: Array| {
            let values: Vec<Value> = read(&values.into())?;
            alter(of, |field| {
                field.usual = values.into_iter().map(|value| field.kind.admit(value)).collect::<Result<_>>()?;
                Ok(())
            })
        };
    }
}

fn register_house(engine: &mut Engine) {
    for when in [When::Before, When::Instead, When::After] {
        functions! { engine, context;
            when.name() => |to: ProcedureHandle, step: &str, hook: FnPtr| {
                declare(&context, to, What::Hook(step.into(), when, hook)).map(drop)
            };
        }
    }
    for (function, when) in [("step_before", When::Before), ("step_after", When::After)] {
        functions! { engine, context;
            function => |to: ProcedureHandle, other: &str, name: &str, about: &str, rule: FnPtr| {
                let step = What::Step(checked(name)?.into(), about.to_owned(), rule, Some((when, other.into())));
                declare(&context, to, step).map(drop)
            };
        }
    }
    functions! { engine, context;
        "procedure" => |of: ProcedureHandle, name: &str, about: &str| drafting(|draft| {
            let procedure = Procedure::new(checked(name)?, about);
            let handle = draft.target(&context, draft.targets[of.0].ruleset.clone(), procedure.name.clone());
            draft.procedures.insert(handle.0, procedure);
            Ok(handle)
        });
        "table" => |to: ProcedureHandle, name: &str, title: &str, rows: Map| {
            let ruleset = drafting(|draft| Ok(draft.targets[to.0].ruleset.clone()))?;
            let table = crate::table::of(&ruleset, checked(name)?, title, &read(&rows.into())?)?;
            declare(&context, to, What::Change(Change::Table(table).into())).map(drop)
        };
        "amend" => |path: &str| {
            let (ruleset, procedure) = path.split_once('/').unwrap_or((path, ""));
            drafting(|draft| Ok(draft.target(&context, names::kebab(ruleset), names::kebab(procedure))))
        };
        "choice" => |to: ProcedureHandle, input: &str, choice: &str, like: &str| {
            let procedure = drafting(|draft| Ok(draft.targets[to.0].procedure.clone()))?;
            let change = Change::Choice { procedure, input: input.into(), choice: checked(choice)?.into(), like: like.into() };
            declare(&context, to, What::Change(change.into())).map(drop)
        };
        "set_cell" => |to: ProcedureHandle, table: &str, row: Dynamic, value: Dynamic| {
            set_cell(&context, to, table, [&row, &Dynamic::UNIT, &value])
        };
        "set_cell" => |to: ProcedureHandle, table: &str, row: Dynamic, column: Dynamic, value: Dynamic| {
            set_cell(&context, to, table, [&row, &column, &value])
        };
    }
}

fn register_ruleset(engine: &mut Engine) {
    for (function, label) in [("ruling", Label::Ruling), ("stand_in", Label::StandIn), ("erratum", Label::Erratum)] {
        functions! { engine, context;
            function => |_of: RulesetHandle, name: &str, text: &str| with_ruleset(|ruleset| {
                ruleset.rulings.push(Ruling::labelled(label, checked(name)?, text));
                Ok(RulingHandle(ruleset.rulings.len() - 1))
            });
        }
    }
    functions! { engine, context;
        "ruleset" => |id: &str, title: &str| drafting(|draft| match draft.ruleset.replace(Ruleset::new(checked(id)?, title)) {
            None => Ok(RulesetHandle),
            Some(_) => Err(Diagnostic::new("a script declares only one ruleset")),
        });
        "about" => |_of: RulesetHandle, text: &str| reword(text, |ruleset| &mut ruleset.about);
        "credit" => |_of: RulesetHandle, text: &str| reword(text, |ruleset| &mut ruleset.credit);
        "reading" => |of: RulingHandle, name: &str, meaning: &str| extend(of, |ruling| Ok(ruling.reading(checked(name)?, meaning)));
        "on" => |of: RulingHandle, procedures: Array| {
            let procedures: Vec<Name> = read(&procedures.into())?;
            extend(of, |ruling| Ok(ruling.on(procedures)))
        };
        "procedure" => |_of: RulesetHandle, name: &str, about: &str| define(&context, Procedure::new(checked(name)?, about));
        "comparison" => |_of: RulesetHandle| define(&context, comparison::procedure());
        "step" => |to: ProcedureHandle, name: &str, about: &str, rule: FnPtr| {
            declare(&context, to, What::Step(checked(name)?.into(), about.to_owned(), rule, None)).map(drop)
        };
        "calls" => |of: ProcedureHandle, other: &str| redefine(of, |procedure| procedure.calls(other));
        "headline" => |of: ProcedureHandle, output: &str| redefine(of, |procedure| procedure.headline(output));
    }
}

/// A name that people will be able to type on a command line.
pub(crate) fn checked(name: &str) -> Result<&str> {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    if plain && name.starts_with(char::is_alphanumeric) && name.len() <= 60 {
        return Ok(name);
    }
    Err(Diagnostic::new(format!("`{}` will not do as a name", names::shorten(name)))
        .hint("use up to 60 letters, digits, `-` and `_`"))
}

/// A field of the kind that its starting value shows. A list of texts is a choice between them.
pub(crate) fn field(name: &str, start: Value, about: &str) -> Result<FieldSpec> {
    let options = start.to::<Vec<Name>>().ok().filter(|options| !options.is_empty());
    if let Some(options) = options {
        return Ok(FieldSpec::new(checked(name)?, Kind::Choice(Choices::new(name, options)), about));
    }
    let mut field = FieldSpec::new(checked(name)?, Kind::like(&start), about);
    field.default = field.kind.admit(start)?;
    Ok(field)
}

impl Draft {
    fn target(&mut self, context: &NativeCallContext<'_>, ruleset: Name, procedure: Name) -> ProcedureHandle {
        self.targets.push(Target { ruleset, procedure, position: context.call_position() });
        ProcedureHandle(self.targets.len() - 1)
    }
}

fn declare(context: &NativeCallContext<'_>, to: ProcedureHandle, what: What) -> Result<FieldHandle> {
    drafting(|draft| {
        draft.items.push(Item { target: to.0, what, position: context.call_position() });
        Ok(FieldHandle(draft.items.len() - 1))
    })
}

fn set_cell(context: &NativeCallContext<'_>, to: ProcedureHandle, table: &str, cell: [&Dynamic; 3]) -> Result<()> {
    let [row, column, value] = cell.map(to_value);
    let change = Change::Cell { table: table.into(), row: row?, column: column?, value: value? };
    declare(context, to, What::Change(change.into())).map(drop)
}

fn alter(of: FieldHandle, change: impl FnOnce(&mut FieldSpec) -> Result<()>) -> Result<FieldHandle> {
    drafting(|draft| match &mut draft.items[of.0].what {
        What::Field(field) => change(field).map(|()| of).map_err(|fault| fault.about(&field.name)),
        _ => Ok(of),
    })
}

fn keep(of: FieldHandle, keeper: &str, name: Option<&str>) -> Result<FieldHandle> {
    let keeper = Keeper::ALL[names::position("keeper", keeper, Keeper::NAMES, |name| name)?];
    alter(of, |field| {
        field.kept = Some(Kept::new(keeper, name.unwrap_or(&field.name)));
        field
            .is_input
            .then_some(())
            .ok_or_else(|| Diagnostic::new("only an input can be kept").hint("declare it with `input`"))
    })
}

fn rekind(of: FieldHandle, change: impl FnOnce(&Kind) -> Result<Kind>) -> Result<FieldHandle> {
    alter(of, |field| {
        field.kind = change(&field.kind)?;
        std::iter::once(&field.default)
            .chain(&field.usual)
            .try_for_each(|value| field.kind.admit(value.clone()).map(drop))
    })
}

fn not_a_ruleset() -> Diagnostic {
    Diagnostic::new("only a ruleset or a new procedure can have this")
        .hint("a house rule uses `before`, `after` and `instead`")
}

fn with_ruleset<T>(change: impl FnOnce(&mut Ruleset) -> Result<T>) -> Result<T> {
    drafting(|draft| change(draft.ruleset.as_mut().ok_or_else(not_a_ruleset)?))
}

fn reword(text: &str, part: fn(&mut Ruleset) -> &mut String) -> Result<()> {
    with_ruleset(|ruleset| {
        text.clone_into(part(ruleset));
        Ok(())
    })
}

fn extend(of: RulingHandle, change: impl FnOnce(Ruling) -> Result<Ruling>) -> Result<RulingHandle> {
    with_ruleset(|ruleset| {
        ruleset.rulings[of.0] = change(ruleset.rulings[of.0].clone())?;
        Ok(of)
    })
}

fn define(context: &NativeCallContext<'_>, procedure: Procedure) -> Result<ProcedureHandle> {
    drafting(|draft| {
        let ruleset = draft.ruleset.as_mut().ok_or_else(not_a_ruleset)?;
        let (id, name) = (ruleset.id.clone(), procedure.name.clone());
        if ruleset.procedure_index(&name).is_ok() {
            return Err(Diagnostic::new(format!("the procedure `{name}` is declared twice")));
        }
        ruleset.procedures.push(procedure);
        Ok(draft.target(context, id, name))
    })
}

pub(crate) fn redefine(of: ProcedureHandle, change: impl FnOnce(Procedure) -> Procedure) -> Result<()> {
    drafting(|draft| {
        if let Some(added) = draft.procedures.get_mut(&of.0) {
            *added = change(added.clone());
            return Ok(());
        }
        let ruleset = draft.ruleset.as_mut().ok_or_else(not_a_ruleset)?;
        let at = ruleset.procedure_index(&draft.targets[of.0].procedure)?;
        ruleset.procedures[at] = change(ruleset.procedures[at].clone());
        Ok(())
    })
}
