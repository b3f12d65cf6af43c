//! A script's syntax tree, in our own terms.
//!
//! Rhai's tree is private to it, and may change with any release. So only this module reads that
//! one: [`lower`] turns it into ours, and [`rounds`] cuts loops into pieces that Rhai can run.

mod brackets;
mod lower;
mod marks;
mod rounds;

use linstock_core::ordering::InOrder;
use linstock_core::{Name, Value};
use rhai::Position;

pub(crate) use brackets::{Brackets, unpaired};
pub(crate) use marks::{KEYWORD, Marks};
pub(crate) use rounds::{Rounds, stretches};

/// A whole script.
#[derive(Debug)]
pub(crate) struct Tree {
    /// The top level, as a block.
    pub(crate) main: Node,
    /// Each `fn`. Closures stand where they are written.
    pub(crate) functions: Vec<Node>,
    pub(crate) variables: Vec<Variable>,
}

/// A place in [`Tree::variables`].
pub(crate) type Id = usize;

/// One declaration of a variable. Another of the same name is another variable.
#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) at: Position,
    pub(crate) role: Role,
    /// Whether a closure uses it from outside.
    pub(crate) captured: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Let,
    Constant,
    /// What a `for` holds in each round.
    Item,
    /// The number of a `for`'s round, or the error in a `catch`.
    Given,
    Parameter,
}

/// A statement or an expression, and its place in the text as it was written.
#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) what: What,
    pub(crate) parts: Vec<Node>,
    pub(crate) at: Position,
}

/// What a node is, and what its parts are.
#[derive(Debug, PartialEq)]
pub(crate) enum What {
    Literal(Value),
    /// The items.
    List,
    /// The value under each of these keys.
    Map(Vec<Name>),
    /// The pieces of a text in backticks.
    Template,
    Variable(Id),
    /// `this`, or whatever else we know nothing about.
    Unknown,
    /// What has the field.
    Field(Name),
    /// The list or map, and the index.
    Index,
    /// The arguments. What a method is called on is the first.
    Call(Name, Style),
    /// The body.
    Function(Head),
    /// The value.
    Let(Id),
    /// The place and the value, with the operator of `+=` or its kin.
    Assign(Option<Name>),
    /// The statements.
    Block,
    /// The test, and both branches.
    If,
    /// The subject, then the guard and the body of each of these arms. `_` has no cases.
    Switch(Vec<Vec<Case>>),
    /// What it counts through, and the body.
    For {
        item: Id,
        counter: Option<Id>,
    },
    /// The test and the body.
    While,
    /// The body and the test.
    Do,
    /// The body, and what follows `catch`.
    Try,
    Continue,
    /// The value, if there is one. So too for `Return` and `Throw`.
    Break,
    Return,
    Throw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Method,
    /// `x in list` is the operator `contains`, with the list first.
    Operator,
    /// `f!(…)`, which sees its caller's variables.
    InScope,
}

/// All of a function or closure but its body.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Head {
    /// Rhai makes one up for a closure.
    pub(crate) name: Name,
    /// What a closure takes from outside, in the order in which Rhai holds it.
    pub(crate) captured: Vec<Name>,
    pub(crate) parameters: Vec<Id>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Case {
    Is(Value),
    Band(Band),
}

/// `from..to`, or `from..=to` if it is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) from: i64,
    pub(crate) to: i64,
    pub(crate) closed: bool,
}

impl Case {
    /// Whether it is a band that leaves out its end for the other to begin at, as by someone who knows the rule.
    pub(crate) fn ends_before(&self, other: Band) -> bool {
        matches!(self, Self::Band(band) if !band.closed && band.to == other.from)
    }
}

impl Band {
    pub(crate) fn takes(self, number: i64) -> bool {
        self.from <= number && (number < self.to || (self.closed && number == self.to))
    }
}

impl Tree {
    /// Every node, each before its parts.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(&self.main).chain(&self.functions).flat_map(Node::all)
    }

    /// The arguments and the place of each plain call to a function, in the order of the text.
    pub(crate) fn calls_to(&self, name: &str) -> Vec<&Node> {
        let is_it = |node: &&Node| matches!(&node.what, What::Call(called, Style::Plain) if called == name);
        let mut calls: Vec<&Node> = self.nodes().filter(is_it).collect();
        calls.order_by_key(|call| call.at);
        calls
    }

    /// The head of each `fn`.
    pub(crate) fn heads(&self) -> impl Iterator<Item = &Head> {
        self.functions.iter().filter_map(Node::head)
    }
}

impl Node {
    /// This node and all within it, each before its parts.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        self.down_to(|_| true)
    }

    /// Whether it names a variable, or could reach it some other way.
    pub(crate) fn may_read(&self, id: Id) -> bool {
        self.variable() == Some(id) || matches!(self.what, What::Unknown | What::Call(_, Style::InScope))
    }

    /// The same as [`Node::all`], without the parts of any node within it that is not to be entered.
    pub(crate) fn down_to(&self, enters: impl Fn(&Self) -> bool) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            if std::ptr::eq(node, self) || enters(node) {
                waiting.extend(node.parts.iter().rev());
            }
            Some(node)
        })
    }

    /// The name and the arguments, if it is a call of any style.
    pub(crate) fn call(&self) -> Option<(&str, &[Self])> {
        match &self.what {
            What::Call(name, _) => Some((name, &self.parts)),
            _ => None,
        }
    }

    pub(crate) fn head(&self) -> Option<&Head> {
        match &self.what {
            What::Function(head) => Some(head),
            _ => None,
        }
    }

    pub(crate) fn variable(&self) -> Option<Id> {
        match self.what {
            What::Variable(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn literal(&self) -> Option<&Value> {
        match &self.what {
            What::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// The number, if it is a whole one written out.
    pub(crate) fn whole(&self) -> Option<i64> {
        match self.what {
            What::Literal(Value::Whole(whole)) => Some(whole),
            _ => None,
        }
    }

    /// The range, if both of its ends are written out.
    pub(crate) fn band(&self) -> Option<Band> {
        let (operator @ (".." | "..="), [from, to]) = self.call()? else { return None };
        Some(Band { from: from.whole()?, to: to.whole()?, closed: operator == "..=" })
    }

    /// What a place such as `army.units[0]` begins with.
    pub(crate) fn root(&self) -> &Self {
        match self.what {
            What::Field(_) | What::Index => self.parts[0].root(),
            _ => self,
        }
    }

    pub(crate) fn is_loop(&self) -> bool {
        matches!(self.what, What::For { .. } | What::While | What::Do)
    }

    /// Whether the two are written alike.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.all().map(|it| (&it.what, it.parts.len())).eq(other.all().map(|it| (&it.what, it.parts.len())))
    }

    /// The nodes whose value may be this one's: the last of a block, and of each branch.
    pub(crate) fn endings(&self) -> Vec<&Self> {
        match self.what {
            What::Block => self.parts.last().map_or_else(|| vec![self], Self::endings),
            What::If => self.parts[1..].iter().flat_map(Self::endings).collect(),
            What::Switch(_) => self.parts.iter().step_by(2).skip(1).flat_map(Self::endings).collect(),
            _ => vec![self],
        }
    }
}
