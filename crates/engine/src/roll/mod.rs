//! Resolving a procedure once.

mod asking;
mod cast;
mod dice;
mod explanation;
mod fate;
mod guided;
mod handfuls;
mod nested;
mod shortcuts;

use linstock_core::host::{Body, Host, Request};
use linstock_core::{Diagnostic, Fault, Label, Name, Play, Procedure, Result, Throw, Value};

pub use asking::Asking;
pub use cast::Cast;
pub use dice::{Dice, SeededDice, TypedDice, Wanted};
use explanation::Diary;
pub use explanation::{Event, Line, Roll, Rolled, StepReport};
pub use fate::Fate;
use fate::Watch;
use handfuls::Take;
pub(crate) use handfuls::answer_of;
pub(crate) use nested::{missing_body, sealed, tally, too_deep};
pub(crate) use shortcuts::Shortcuts;

use crate::best::Tree;
use crate::query::named_outputs;
use crate::{Rulebook, Situation, limits, sums};

impl Situation {
    /// Resolves the situation once, and explains each step.
    pub fn roll(&self, dice: &mut dyn Dice) -> Result<Roll> {
        self.roll_once(dice, Some(Diary::default()))
    }

    /// Resolves the situation once with no explanation, which is quicker. The dice are the same.
    pub fn resolve(&self, dice: &mut dyn Dice) -> Result<Roll> {
        self.roll_once(dice, None)
    }

    /// Rolls with exactly these faces. A forbidden situation is refused whatever the faces.
    pub fn umpire(&self, dice: &mut TypedDice) -> Result<Roll> {
        let roll = self.roll(dice).map_err(|fault| self.refusal().unwrap_or(fault))?;
        dice.finish().map(|()| roll)
    }

    /// The rule that forbids the situation, if trial rolls all meet one. Ask before sending a player
    /// for dice, since a step may refuse after earlier ones have thrown theirs.
    pub fn refusal(&self) -> Option<Diagnostic> {
        let refusal = |seed| self.resolve(&mut SeededDice::new(seed)).err().filter(|it| it.fault() == Fault::Refused);
        (0..4).try_fold(None, |_, seed| refusal(seed).map(Some))?
    }

    fn roll_once(&self, dice: &mut dyn Dice, diary: Option<Diary>) -> Result<Roll> {
        let mut shortcuts = Shortcuts::default();
        let mut roller = Roller { diary, ..Roller::new(self, dice, &mut shortcuts) };
        roller.cast = if roller.diary.is_some() { self.cast() } else { Cast::default() };
        // An error leaves the roller at the stage that gave it.
        let (values, steps) = roller.procedure(self.index, self.values.clone()).map_err(|fault| {
            roller.house().filter(|_| fault.fault() == Fault::Refused).into_iter().fold(fault, Diagnostic::by_house)
        })?;
        let (procedure, Roller { rolled: dice, houses, .. }) = (self.procedure(), roller);
        let kept = kept(procedure, &values).collect();
        Ok(Roll { outputs: named_outputs(procedure, &outputs(procedure, values)), dice, steps, kept, houses })
    }

    /// The house rule that forbids the situation whatever the dice, and its refusal, if one does.
    pub fn house_refusal(&self) -> Option<(Name, Diagnostic)> {
        const TRIALS: u64 = 64;
        let refusal = |seed| {
            let (mut dice, mut shortcuts) = (SeededDice::new(seed), Shortcuts::default());
            let mut roller = Roller::new(self, &mut dice, &mut shortcuts);
            let fault =
                roller.procedure(self.index, self.values.clone()).err().filter(|it| it.fault() == Fault::Refused)?;
            // An error leaves the roller at the stage that gave it.
            Some((roller.house()?.clone(), fault))
        };
        (0..TRIALS).try_fold(None, |_, seed| refusal(seed).map(Some))?
    }
}

/// The outputs among a procedure's values.
fn outputs(procedure: &Procedure, values: Vec<Value>) -> Vec<Value> {
    procedure.fields.iter().zip(values).filter(|(field, _)| field.is_output).map(|(_, value)| value).collect()
}

/// The kept inputs among them.
fn kept<'a>(procedure: &'a Procedure, values: &'a [Value]) -> impl Iterator<Item = (Name, Value)> + 'a {
    let kept = procedure.fields.iter().zip(values).filter(|(field, _)| field.kept.is_some());
    kept.map(|(field, value)| (field.name.clone(), value.clone()))
}

/// The procedure in hand.
#[derive(Debug, Default)]
struct Frame {
    procedure: usize,
    values: Vec<Value>,
    /// Which fields a step has set. Kept only when explaining.
    set: Vec<bool>,
    stage: usize,
    /// Inside a subroll or loop, where fields cannot change.
    sealed: bool,
    watch: Option<Watch>,
}

/// The throws of one trial, so that a rule can be run over dice that a shortcut already threw.
#[derive(Debug)]
struct Tape {
    throws: Vec<(Throw, Value)>,
    at: usize,
}

/// The host that gives a rule one face for each die.
struct Roller<'a> {
    book: &'a Rulebook,
    dice: &'a mut dyn Dice,
    shortcuts: &'a mut Shortcuts,
    frame: Frame,
    records: Vec<Value>,
    takes: Vec<Take>,
    /// The kept inputs of the last call, which are parts of its record but go into no sum.
    last_kept: Value,
    /// The house rules that have changed anything.
    houses: Vec<Name>,
    /// Present when explaining.
    diary: Option<Diary>,
    /// Who the procedure in hand is for, when explaining.
    cast: Cast,
    /// Present when sampling.
    tape: Option<Tape>,
    /// Present when working out best play.
    tree: Option<&'a mut Tree>,
    /// Every die, unless sampling.
    rolled: Vec<Rolled>,
    faces: Vec<i64>,
    dice_thrown: usize,
    subrolls: usize,
    depth: usize,
    /// How many times the procedure in hand has read a field.
    reads: usize,
}

impl<'a> Roller<'a> {
    /// A roller that neither explains nor samples.
    fn new(situation: &'a Situation, dice: &'a mut dyn Dice, shortcuts: &'a mut Shortcuts) -> Self {
        Self {
            book: situation.book(),
            dice,
            shortcuts,
            frame: Frame { procedure: situation.index, ..Frame::default() },
            records: Vec::new(),
            takes: Vec::new(),
            tree: None,
            last_kept: Value::Nothing,
            houses: Vec::new(),
            diary: None,
            cast: Cast::default(),
            tape: None,
            rolled: Vec::new(),
            faces: Vec::new(),
            dice_thrown: 0,
            subrolls: 0,
            depth: 0,
            reads: 0,
        }
    }

    fn declared(&self) -> &'a Procedure {
        self.book.procedure(self.frame.procedure)
    }

    fn house(&self) -> Option<&'a Name> {
        self.book.stages(self.frame.procedure).get(self.frame.stage)?.house.as_ref()
    }

    fn write(&mut self, event: impl FnOnce() -> Event) {
        let house = self.house();
        if let Some(diary) = &mut self.diary {
            diary.write(house, event());
        }
    }

    fn credit(&mut self, house: &str) {
        if self.houses.iter().all(|known| known != house) {
            self.houses.extend(self.book.houses().iter().find(|known| *known == house).cloned());
        }
    }

    fn take_lines(&mut self) -> Vec<Line> {
        self.diary.as_mut().map(|diary| std::mem::take(&mut diary.lines)).unwrap_or_default()
    }

    /// Runs `part` with an empty page, and returns what it wrote.
    fn aside<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Vec<Line>)> {
        let outer = self.take_lines();
        let result = part(self)?;
        Ok((result, self.diary.as_mut().map(|diary| std::mem::replace(&mut diary.lines, outer)).unwrap_or_default()))
    }

    /// Runs every stage of a procedure, and returns its values.
    fn procedure(&mut self, procedure: usize, values: Vec<Value>) -> Result<(Vec<Value>, Vec<StepReport>)> {
        let set = vec![false; if self.diary.is_some() { values.len() } else { 0 }];
        let caller = std::mem::replace(&mut self.frame, Frame { procedure, values, set, ..Frame::default() });
        let reads = self.reads;
        let steps = self.stages()?;
        self.reads = reads;
        Ok((std::mem::replace(&mut self.frame, caller).values, steps))
    }

    /// Runs every stage of the procedure in hand.
    fn stages(&mut self) -> Result<Vec<StepReport>> {
        let (explaining, mut steps) = (self.diary.is_some(), Vec::new());
        let context = self.enter()?;
        for (at, stage) in self.book.stages(self.frame.procedure).iter().enumerate() {
            self.frame.stage = at;
            let ((), lines) =
                self.aside(|roller| roller.book.run(roller.frame.procedure, at, &mut Play::new(roller, explaining)))?;
            self.meet(context, || (at as i64).into())?;
            if explaining {
                if steps.len() == stage.step {
                    steps.push(StepReport { name: self.declared().steps[stage.step].name.clone(), lines: Vec::new() });
                }
                steps[stage.step].lines.extend(lines);
            }
        }
        Ok(steps)
    }

    fn throw(&mut self, throw: &Throw, purpose: Name) -> Result<Value> {
        if throw.count == 0 {
            return Ok(throw.read(&[]));
        }
        if let Some(tape) = &mut self.tape {
            return nested::throw_on_tape(tape, throw, self.dice, &mut self.faces, &mut self.dice_thrown);
        } else if let Some(tree) = &mut self.tree {
            return tree.throw(throw);
        }
        count_dice(&mut self.dice_thrown, throw)?;
        let step = &self.declared().steps[self.book.stages(self.frame.procedure)[self.frame.stage].step].name;
        let (who, purpose) = if self.diary.is_some() { self.cast.roller(&purpose) } else { (None, purpose) };
        let house = self.house().map(Name::as_str);
        let mut faces = Vec::with_capacity(throw.count as usize);
        self.dice.throw(Wanted { throw, purpose: &purpose, step, house, who: who.as_deref() }, &mut faces)?;
        let count = if faces.len() == 1 { throw.count } else { 1 };
        self.rolled.extend(faces.iter().map(|face| Rolled { die: throw.die.clone(), face: *face, count }));
        let (result, faces) = (throw.read(&faces), if count == 1 { faces } else { Vec::new() });
        self.write(|| Event::Throw { throw: throw.clone(), purpose, who, faces, result: result.clone() });
        Ok(result)
    }

    fn get(&mut self, name: &str) -> Result<(usize, &Value)> {
        let slot = self.declared().slot(name)?;
        self.reads += 1;
        self.touch(slot, false);
        Ok((slot, &self.frame.values[slot]))
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        let slot = self.declared().slot(name)?;
        let field = &self.declared().fields[slot];
        if self.frame.sealed {
            return Err(sealed(&field.name));
        }
        self.touch(slot, true);
        let to = field.kind.admit(value).map_err(|fault| fault.about(&field.name))?;
        let from = std::mem::replace(&mut self.frame.values[slot], to.clone());
        if let Some(house) = self.house().filter(|_| from != to) {
            self.credit(house);
        }
        if let Some(set) = self.frame.set.get_mut(slot) {
            let from = (std::mem::replace(set, true) || field.is_input).then_some(from);
            if from.as_ref() != Some(&to) {
                let label = self.cast.label(self.declared(), field);
                let choices = [from.as_ref(), Some(&to)].map(|value| self.cast.choice(field, value?));
                self.write(|| Event::Set { field: field.name.clone(), from, to, label, choices });
            }
        }
        Ok(())
    }

    /// Puts a question that the book answered into the explanation.
    fn explain(&mut self, request: Request) -> Result<()> {
        let (book, _) = self.book.home(self.frame.procedure);
        let event = match request {
            Request::Note(note) => Event::Note(self.cast.fill(&note)),
            Request::Modifier(amount, reason) => Event::Modifier { amount, reason: self.cast.fill(&reason).into() },
            Request::Lookup { table, row, column, cited: true, .. } => {
                let table = self.book.table(self.frame.procedure, &table)?;
                let Some(cell) = table.find(&row, &column)? else { return Ok(()) };
                let users =
                    (table.label == Label::House).then(|| table.added_by.as_deref().unwrap_or(table.source.name()));
                let column = table.columns().zip(cell.column);
                Event::Cell {
                    table: table.name.clone(),
                    row: (table.rows().name().clone(), cell.row.text().clone()),
                    column: column.map(|(axis, heading)| (axis.name().clone(), heading.text().clone())),
                    value: cell.value.clone(),
                    blank: table.blank.clone().filter(|_| *cell.value == Value::Nothing),
                    label: cell.label,
                    why: cell.why.or(users).map(str::to_owned),
                }
            }
            Request::Cite(name) => {
                let ruling = &book.ruleset().rulings[book.ruleset().ruling_index(&name)?];
                match &mut self.diary {
                    Some(diary) if !diary.cited.contains(&ruling.name) => diary.cited.push(ruling.name.clone()),
                    _ => return Ok(()),
                }
                let (reading, text) = book.reading(&name).cloned().unzip();
                let text = text.unwrap_or_else(|| ruling.about.clone());
                Event::Ruling { name: ruling.name.clone(), label: ruling.label, reading, text }
            }
            _ => return Ok(()),
        };
        self.write(|| event);
        Ok(())
    }

    fn record(&self, number: i64) -> Result<&Value> {
        self.records.get(number as usize).ok_or_else(sums::no_record)
    }

    /// A map as a new record, or a number as it is.
    fn keep(&mut self, result: Value) -> Value {
        let Value::Map(parts) = &result else { return result };
        let record = sums::record(self.records.len(), parts.keys());
        self.records.push(result);
        record
    }
}

fn count_dice(thrown: &mut usize, throw: &Throw) -> Result<()> {
    *thrown += throw.count as usize;
    if *thrown > limits::DICE_PER_ROLL {
        let fault = Diagnostic::new(format!("one roll may throw at most {} dice", limits::DICE_PER_ROLL));
        return Err(fault.hint("look for a loop that never ends"));
    }
    Ok(())
}

impl Host for Roller<'_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        match request {
            Request::Get(name) => Ok(self.get(&name)?.1.clone()),
            Request::Set(name, value) => self.set(&name, value).map(|()| Value::Nothing),
            Request::Add(name, more) => {
                let sum = sums::add_numbers(self.get(&name)?.1, &more).map_err(|fault| fault.about(&name))?;
                self.set(&name, sum).map(|()| Value::Nothing)
            }
            Request::Wants(_) if self.declared().spreads => Ok(true.into()),
            Request::Wants(name) => self.declared().slot(&name).map(|_| true.into()),
            Request::Likeness(name) => {
                let slot = self.get(&name)?.0;
                Ok(self
                    .book
                    .home(self.frame.procedure)
                    .0
                    .likeness(&self.declared().fields[slot], &self.frame.values[slot])
                    .into())
            }
            Request::Throw(throw, purpose) if self.tree.is_some() && throw.die.undecided().is_some() => {
                self.choose(&throw, purpose, body)
            }
            Request::Throw(throw, purpose) => self.throw(&throw, purpose),
            Request::Take(supply, purpose) => self.take(supply, purpose, body),
            Request::Question(question) => self.question(&question, body),
            Request::Opening { key } => self.opening(key, body.ok_or_else(missing_body)?),
            Request::Loop { key, start, each } => self.rounds(key, start, each, body.ok_or_else(missing_body)?),
            Request::Subroll { key } => self.subroll(&key, Value::Nothing, body.ok_or_else(missing_body)?),
            Request::Times { key, count } => self.times(&key, count, body.ok_or_else(missing_body)?),
            Request::Repeat { key, start } => self.repeat(&key, start, body.ok_or_else(missing_body)?),
            Request::Merges => Ok(self.tree.is_some().into()),
            Request::Call { procedure, inputs, title } => self.call(&procedure, inputs, title),
            Request::Part(record, name) => {
                let part = |of: &Value| if let Value::Map(parts) = of { parts.get(&name).cloned() } else { None };
                part(self.record(record)?).or_else(|| part(&self.last_kept)).ok_or_else(sums::no_record)
            }
            Request::Total(record, names) => {
                sums::total(names.into_iter().map(|name| self.answer(Request::Part(record, name), None)))
            }
            Request::AddParts(record, names) => names.into_iter().try_fold(Value::Nothing, |_, name| {
                let more = self.answer(Request::Part(record, name.clone()), None)?;
                self.answer(Request::Add(name, more), None)
            }),
            Request::Sum(one, other) => {
                let sum = sums::add(self.record(one)?, self.record(other)?)?;
                Ok(self.keep(sum))
            }
            request => {
                let answer = self.book.consult(self.frame.procedure, &request)?;
                if let (Request::Lookup { table, row, column, .. }, [_, ..]) = (&request, self.book.houses())
                    && let Some(cell) = self.book.table(self.frame.procedure, table)?.find(row, column)?
                    && let (Label::House, Some(house)) = (cell.label, cell.why)
                {
                    self.credit(house);
                }
                if self.diary.is_some() {
                    self.explain(request)?;
                }
                Ok(answer)
            }
        }
    }
}
