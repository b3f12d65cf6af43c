/// The functions of linstock scripts, for editors that read Rhai definition files.
/// Wherever `sides` is asked for, give a number of sides, "average", "d66", or a list of faces.
module static;

/// One die's face. The text, if given, says what the die is for: `d(6, "to rally")`.
fn d(sides: ?) -> int;
fn d(sides: ?, purpose: String) -> int;

/// The sum of `n` dice.
fn total(n: int, sides: ?) -> int;
fn total(n: int, sides: ?, purpose: String) -> int;

/// How many of `n` dice show `target` or more.
fn count(n: int, sides: ?, target: int) -> int;
fn count(n: int, sides: ?, target: int, purpose: String) -> int;

/// The faces of `n` dice, highest first.
fn pool(n: int, sides: ?) -> Array;
fn pool(n: int, sides: ?, purpose: String) -> Array;

/// The best `keep` faces of `n` dice, highest first. Its odds are far quicker than a whole pool's.
fn highest(n: int, sides: ?, keep: int) -> Array;
fn highest(n: int, sides: ?, keep: int, purpose: String) -> Array;

/// A handful of `n` dice, which is asked questions and not listed. `+` joins handfuls.
/// The die may also be a list of names, an exploding or rerolling die, or a closure that gives a face.
fn dice(n: int, sides: ?) -> Handful;
fn dice(n: int, sides: ?, purpose: String) -> Handful;

/// A handful of `n` cards from a list, or from a map of how many there are of each. None is put back.
fn draw(n: int, cards: ?) -> Handful;
fn draw(n: int, cards: ?, purpose: String) -> Handful;

/// A die whose top face is rolled again and added to it, for ever or up to so many times.
fn exploding(sides: ?) -> Map;
fn exploding(sides: ?, most_extra_rolls: int) -> Map;

/// A die whose top face adds another die to the handful.
fn exploding_apart(sides: ?) -> Map;

/// A die that is rolled again for as long as it shows one of these faces.
fn rerolling(sides: ?, faces: ?) -> Map;

/// A die that is rolled once more if it shows one of these faces. The second roll stands.
fn rerolling_once(sides: ?, faces: ?) -> Map;

/// The sum of a handful's faces.
fn total(handful: Handful) -> int;

/// A handful's highest face, or 0 if it is empty.
fn highest(handful: Handful) -> int;

/// A handful's lowest face, or 0 if it is empty.
fn lowest(handful: Handful) -> int;

/// The most dice of a handful that show the same face.
fn largest_set(handful: Handful) -> int;

/// How many of a handful show a number or more, or show a name.
fn count(handful: Handful, target: ?) -> int;

/// With both lined up highest first, how many pairs this handful wins. A die with no partner scores nothing.
fn wins_against(handful: Handful, other: Handful) -> int;

/// A handful's faces as a list, highest first. Its odds are far slower than a question's.
fn faces(handful: Handful) -> Array;

/// The highest so many dice of the same throw.
fn keep_highest(handful: Handful, n: int) -> Handful;

/// The lowest so many dice of the same throw.
fn keep_lowest(handful: Handful, n: int) -> Handful;

/// The same throw without its highest so many dice.
fn drop_highest(handful: Handful, n: int) -> Handful;

/// The same throw without its lowest so many dice.
fn drop_lowest(handful: Handful, n: int) -> Handful;

/// The dice of the same throw whose faces pass `|face| …`.
fn only(handful: Handful, test: FnPtr) -> Handful;

/// What is left of a handful when equal faces cancel one for one.
fn without(handful: Handful, other: Handful) -> Handful;

/// The last state, after `|now, face, counts| …` has had every face in rising order, with each handful's count of it.
fn fold_faces(handfuls: Array, start: ?, next: FnPtr) -> ?;

/// A player's choice, knowing only the dice thrown so far. It is the first option unless someone decides.
fn choose(options: Array) -> ?;
fn choose(options: Array, purpose: String) -> ?;

/// The closure's result as one roll. Its odds are worked out once for each set of captured values.
fn subroll(roll: FnPtr) -> ?;

/// The sum of `n` separate subrolls, each giving a number, true or false, or a map of numbers.
fn times(n: int, roll: FnPtr) -> ?;

/// Plays `next` on a state until `done` is true of it, and gives the last state.
fn repeat_until(start: ?, next: FnPtr, done: FnPtr) -> ?;

/// In a dice script, the value given on the command line, or else the default.
/// A list as the default offers its texts as choices, and the first is the default.
fn input(name: String, default_value: ?) -> ?;

/// Adds a line to the explanation.
fn note(text: ?);

/// Puts a modifier and its reason in the explanation, and gives the amount back to be added.
fn modifier(amount: ?, reason: String) -> ?;

/// Forbids the situation, giving the rule.
fn refuse(rule: String);

/// A cell of one of the ruleset's tables. It is an error if there is none.
fn cell(table: String, row: ?) -> ?;
fn cell(table: String, row: ?, column: ?) -> ?;

/// A cell of one of the ruleset's tables, or `()` if it is blank or beyond the bands.
fn lookup(table: String, row: ?) -> ?;
fn lookup(table: String, row: ?, column: ?) -> ?;

/// The name or upper edge of each row of one of the ruleset's tables.
fn rows(table: String) -> Array;

/// The reading in force for a switchable ruling, which the explanation then cites.
fn reading(ruling: String) -> String;

/// Marks in the explanation that a ruling or stand-in applied.
fn cite(ruling: String);

/// Resolves another procedure with these inputs and the house rules in force, and gives its outputs.
/// One of another ruleset is `"ruleset/procedure"`, and so are its tables for `cell`.
/// As `shot.resolve(…)`, it also passes on every input that the two procedures share.
fn resolve(procedure: String) -> Results;
fn resolve(procedure: String, inputs: Map) -> Results;
fn resolve(shot: Shot, procedure: String, inputs: Map) -> Results;

/// Resolves a procedure for the `"target"`, which is the unit in that roll, and this unit its target.
fn resolve_for(side: String, procedure: String, inputs: Map) -> Results;

/// The choice in an input or, if a house rule added that choice, the one that it is a copy of.
/// A ruleset tests `shot.like("weapon") == "rifle"`, so that a new sort of rifle counts too.
fn like(shot: Shot, input: String) -> String;

/// Adds each number in a map, or in the results of `times` or `resolve`, to the value of that name.
/// Odds stay quick for large sums, since only the outputs asked for are worked out.
fn add(shot: Shot, results: ?);

/// The results of `times` or `resolve` as an ordinary map.
fn to_map(results: Results) -> Map;

/// The total of some of the results of `times` or `resolve`, such as `["dead", "wounded"]`. For large units its odds are far quicker than with `+`.
fn total_of(results: Results, names: Array) -> ?;

/// A number rounded down to a whole number.
fn round_down(number: ?) -> int;

/// A number rounded up to a whole number.
fn round_up(number: ?) -> int;

/// A number rounded to the nearest whole number, halves going up.
fn round_nearest(number: ?) -> int;

/// A division that keeps its fraction. In Rhai `7 / 2` is 3, but `divide(7, 2)` is 3.5.
fn divide(number: ?, by: ?) -> float;

/// Half of a number, rounded down.
fn half_down(number: ?) -> int;

/// Half of a number, rounded up.
fn half_up(number: ?) -> int;

/// The sum of a list of numbers.
fn sum(numbers: Array) -> ?;

/// Begins a house rule's changes to `"ruleset/procedure"`, or its additions to `"ruleset"`.
fn amend(procedure: String) -> Procedure;

/// Runs `|shot| …` before a step. `shot` holds the procedure's inputs and working values.
fn before(procedure: Procedure, step: String, hook: FnPtr);

/// Runs `|shot| …` after a step.
fn after(procedure: Procedure, step: String, hook: FnPtr);

/// Runs `|shot| …` in place of a step.
fn instead(procedure: Procedure, step: String, hook: FnPtr);

/// Adds a step, `|shot| …`, before another step and its hooks.
fn step_before(procedure: Procedure, other: String, name: String, about: String, rule: FnPtr);

/// Adds a step, `|shot| …`, after another step and its hooks.
fn step_after(procedure: Procedure, other: String, name: String, about: String, rule: FnPtr);

/// Adds a table to an amended ruleset. Each key is a name or a band, such as `"4 or less"`, `"5-8"` or `"9+"`.
/// Each value is a cell, or a map with a cell for each column.
fn table(procedure: Procedure, name: String, title: String, rows: Map);

/// Adds a choice to an input. It starts as a copy of the choice `like` in every table.
fn choice(procedure: Procedure, input: String, choice: String, like: String);

/// Changes a cell of one of the ruleset's tables. A band is named by its heading, or a number in it.
fn set_cell(procedure: Procedure, table: String, row: ?, value: ?);
fn set_cell(procedure: Procedure, table: String, row: ?, column: ?, value: ?);

/// Adds an input to a procedure. Its default sets its kind: true or false, a whole number, a number
/// with a point, text, or a list of choices of which the first is the default.
fn input(procedure: Procedure, name: String, default_value: ?, about: String) -> Field;

/// Adds an input that is a distance in inches.
fn distance(procedure: Procedure, name: String, default_value: ?, about: String) -> Field;

/// Adds a value that one step or hook hands to another.
fn value(procedure: Procedure, name: String, start: ?, about: String) -> Field;

/// Adds a value that is reported.
fn output(procedure: Procedure, name: String, start: ?, about: String) -> Field;

/// Sets the least and the most that a number may be.
fn between(field: Field, least: ?, most: ?) -> Field;

/// Has a battle remember an input: it is kept by the `"unit"` that acts, by its `"target"` or by the `"battle"`.
/// Give a name too if the keeper knows it by another.
fn kept_by(field: Field, keeper: String) -> Field;
fn kept_by(field: Field, keeper: String, name: String) -> Field;

/// Says what a kept input holds when a battle begins, if that is not its default.
fn starts_at(field: Field, value: ?) -> Field;

/// Lists an input's everyday values, which a bare `--vary` sweeps and `check` tries.
fn usually(field: Field, values: Array) -> Field;

/// Counts a distance in centimetres when another input has this choice.
fn in_centimetres_when(field: Field, input: String, choice: String) -> Field;

/// Begins a ruleset. Its tables are the YAML files in the `tables` folder beside the script.
fn ruleset(id: String, title: String) -> Ruleset;

/// Says in a line what a ruleset covers.
fn about(ruleset: Ruleset, text: String);

/// Credits a ruleset's author.
fn credit(ruleset: Ruleset, text: String);

/// Records how an unclear text is read or, if it is given readings, asks the question.
fn ruling(ruleset: Ruleset, name: String, text: String) -> Ruling;

/// Records something that the text leaves out and the ruleset supplies.
fn stand_in(ruleset: Ruleset, name: String, text: String) -> Ruling;

/// Records a slip in the text.
fn erratum(ruleset: Ruleset, name: String, text: String) -> Ruling;

/// Adds a reading that `--ruling` can switch to. The first is the default.
fn reading(ruling: Ruling, name: String, meaning: String) -> Ruling;

/// Names the procedures that a ruling bears on.
fn on(ruling: Ruling, procedures: Array) -> Ruling;

/// Adds a procedure to a ruleset: your own, or one that a house rule amends.
fn procedure(ruleset: Ruleset, name: String, about: String) -> Procedure;

/// Adds the procedure that `linstock compare` uses. It has the inputs `men`, `quality`, `range` (in
/// yards), `formation`, `target_formation` and `cover`, and its steps must set `casualties`, in men.
fn comparison(ruleset: Ruleset) -> Procedure;

/// Adds the next step, `|shot| …`, to the end of a procedure.
fn step(procedure: Procedure, name: String, about: String, rule: FnPtr);

/// Declares that a procedure resolves another, so that it takes the inputs which house rules add there.
fn calls(procedure: Procedure, other: String);

/// Names the output that matters most, if that is not the first.
fn headline(procedure: Procedure, output: String);

/// Makes a new procedure an order in battles, worded like `"dig UNIT"`, `"charge UNIT at TARGET"` or
/// `"supply UNIT from FRIEND"`. It is not allowed where the procedure would `refuse`.
fn order(procedure: Procedure, words: String) -> Order;

/// Gives an order its line in the story, such as `"UNIT charges TARGET"`.
fn tells(order: Order, sentence: String) -> Order;

/// Says in the story what came of an order's roll, with its outputs in braces: `"{kills|kill} on TARGET"`.
fn sums_up(order: Order, clause: String) -> Order;

/// Allows an order in a phase of a board game. Call it once for each phase.
fn during(order: Order, phase: String) -> Order;

/// Lets a unit take an order more than once a turn.
fn times_a_turn(order: Order, times: int) -> Order;

/// Has an order use up the unit's `"attack"` or its `"move"` for the turn.
fn takes(order: Order, effort: String) -> Order;

/// Lists the inputs with which an order is offered to players and bots, such as `["range=1", "range=2"]`.
fn offers(order: Order, inputs: Array) -> Order;

/// Names an output of which the unit's side wants more, and what it counts. The `general` bot goes by these.
fn gains(order: Order, output: String, what: String) -> Order;

/// Names an output of which the enemy wants more, and what it counts.
fn risks(order: Order, output: String, what: String) -> Order;
