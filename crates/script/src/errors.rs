//! Rhai's errors in a hobbyist's words, with a place and a suggestion.

use linstock_core::{Diagnostic, Name, Place, Source, names};
use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use crate::runtime::FUNCTIONS;
use crate::script::Script;
use crate::syntax::What;
use crate::{functions, limits, notation, syntax};

pub(crate) fn place(source: &Source, position: Position) -> Place {
    let last = source.text().trim_end().lines().count();
    let line = position.line().unwrap_or(last);
    source.at(line.min(last), if line > last { 1 } else { position.position().unwrap_or(1) })
}

/// Every word of a script that could be a name.
fn words(source: &Source) -> impl Iterator<Item = &str> {
    let code = source.text().lines().map(|line| line.split("//").next().unwrap_or_default());
    code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|word| !word.is_empty())
}

fn suggesting<'a>(fault: Diagnostic, typed: &str, known: impl Iterator<Item = &'a str>, otherwise: &str) -> Diagnostic {
    match names::nearest(typed, known.filter(|name| *name != typed)) {
        Some(name) => fault.hint(format!("did you mean `{name}`?")),
        None => fault.hint(otherwise),
    }
}

/// The sides of the die that a word such as `d6` stands for.
fn sides_in(word: &str) -> Option<u32> {
    word.strip_prefix(['d', 'D'])?.parse().ok()
}

fn unknown_variable(source: &Source, name: &str) -> Diagnostic {
    let fault = Diagnostic::new(format!("unknown variable `{name}`"));
    if name == "shot" {
        return fault.hint("a hook or step is handed it between bars, as in `|shot| { … }`");
    }
    if let Some(sides) = sides_in(name) {
        return fault.hint(format!("did you mean `d({sides})`?"));
    }
    let words: Vec<&str> = words(source).collect();
    if words.windows(2).any(|pair| ["let", "const"].contains(&pair[0]) && pair[1] == name) {
        return fault
            .hint("a variable is seen only after its `let` and inside its block; pass it to a `fn` as an argument");
    }
    let otherwise = format!("declare it with `let`; a procedure's own value is written like `shot.{name}`");
    suggesting(fault, name, words.into_iter(), &otherwise)
}

pub(crate) fn unknown_function(script: &Script, name: &str) -> Diagnostic {
    let fault = Diagnostic::new(format!("unknown function `{name}`"));
    if let Some(sides) = sides_in(name) {
        return fault.hint(format!("did you mean `d({sides})`?"));
    }
    if words(&script.source).collect::<Vec<_>>().windows(2).any(|pair| pair == ["let", name]) {
        return fault.hint(format!("a closure in a variable is run with `{name}.call(…)`"));
    }
    let own = script.tree.heads().map(|head| head.name.as_str());
    // Our functions come first, so that they win a tie with Rhai's.
    let known = own.chain(signatures().map(|(name, _)| name)).chain(FUNCTIONS.iter().map(String::as_str));
    suggesting(fault, name, known, "dice are rolled with d, total, count and pool; define others with `fn`")
}

/// The name and the parameters of each function in the definition file.
pub(crate) fn signatures<'a>() -> impl Iterator<Item = (&'a str, &'a str)> {
    crate::DEFINITIONS.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("fn ")?.split_once('(')?;
        Some((name, rest.split_once(')')?.0))
    })
}

/// Each way to call a function, as a script would write it.
fn usage(script: &Script, name: &str) -> Vec<String> {
    let ours = signatures().filter(|(known, _)| *known == name).map(|(_, parameters)| {
        let is_method = parameters.split(", ").next().is_some_and(|first| {
            ["Procedure", "Ruleset", "Ruling", "Field", "Shot", "Results", "Handful"]
                .iter()
                .any(|kind| first.ends_with(kind))
        });
        let names: Vec<&str> = parameters.split(", ").filter_map(|it| it.split(':').next()).collect();
        match &names[..] {
            [receiver, rest @ ..] if is_method => format!("{receiver}.{name}({})", rest.join(", ")),
            all => format!("{name}({})", all.join(", ")),
        }
    });
    let own = script.heads(name).iter().map(|head| {
        let parameters: Vec<&str> = head.parameters.iter().map(|id| script.tree.variables[*id].name.as_str()).collect();
        format!("{name}({})", parameters.join(", "))
    });
    ours.chain(own).collect()
}

pub(crate) fn plain_type(rhai: &str) -> &str {
    match rhai.trim() {
        "i64" => "a whole number",
        "f64" => "a number with a point",
        "bool" => "true or false",
        "()" => "nothing",
        "array" => "a list",
        "map" => "a map",
        "Fn" => "a closure",
        "Handful" => "a handful",
        text if text.contains("str") || text.contains("String") => "text",
        other => other,
    }
}

fn wrong_call(script: &Script, signature: &str) -> Diagnostic {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    if name.starts_with("anon$") {
        return Diagnostic::new("a closure has the wrong number of parameters for this use");
    }
    let types: Vec<&str> = types.strip_suffix(')').unwrap_or(types).split(", ").map(plain_type).collect();
    let given = if types == [""] { "no arguments".to_owned() } else { types.join(" and ") };
    let fault = Diagnostic::new(format!("`{name}` cannot be used with {given}"));
    match usage(script, name) {
        usage if !usage.is_empty() => fault.hint(format!("write {}", usage.join(" or "))),
        _ if types.contains(&"nothing") => {
            fault.hint("an `if` with no `else`, a blank cell or a misspelt key gives nothing")
        }
        _ => fault.hint("check the number and the sort of the values given to it"),
    }
}

/// The remedy for a habit from English or from another language, if one is at this column.
fn borrowed_from_elsewhere(line: &str, column: usize) -> Option<&'static str> {
    const HABITS: [(&str, &str); 8] = [
        ("and ", "write `&&` for and"),
        ("or ", "write `||` for or"),
        ("then ", "write `if test { … }`, with braces in place of `then`"),
        ("=>", "write `>=` for at least"),
        (",", "write a decimal with a point, and thousands with no comma"),
        ("++", "write `+= 1`"),
        ("--", "write `-= 1`"),
        ("'", "put text in double quotes, \"like this\""),
    ];
    let rest: String = line.chars().skip(column.saturating_sub(1)).collect();
    HABITS.iter().find(|(habit, _)| rest.starts_with(habit)).map(|(_, remedy)| *remedy)
}

pub(crate) fn parse(source: &Source, error: &ParseError) -> Diagnostic {
    let place = place(source, error.position());
    let line = source.text().lines().nth(place.line - 1).unwrap_or_default();
    let fault = Diagnostic::new(sentence(&error.err_type().to_string()));
    // A fault in the spelling, or one before the bracket, is a matter of its own.
    let is_apart =
        matches!(error.err_type(), ParseErrorType::BadInput(lex) if !matches!(lex, LexError::UnexpectedInput(_)));
    let explains = |unpaired: &Diagnostic| {
        let is_first = unpaired.place().is_some_and(|bracket| bracket.line <= place.line);
        is_first || !matches!(error.err_type(), ParseErrorType::VariableUndefined(_) | ParseErrorType::Reserved(_))
    };
    match error.err_type() {
        _ if !is_apart && let Some(unpaired) = syntax::unpaired(source).filter(explains) => unpaired,
        ParseErrorType::VariableUndefined(name) => {
            // `d6!` and `d%` are more than the word that Rhai saw.
            let from_here: String = line.chars().skip(place.column.saturating_sub(1)).collect();
            let call = notation::as_call(&from_here)
                .filter(|_| notation::is_notation(from_here.split([' ', ';']).next().unwrap_or_default()));
            call.map_or_else(
                || unknown_variable(source, name),
                |call| Diagnostic::new(format!("unknown variable `{name}`")).hint(format!("did you mean `{call}`?")),
            )
        }
        _ if let Some(call) = notation::as_call(line) => fault.hint(format!("write {call}")),
        _ if line.contains(['“', '”', '‘', '’']) => {
            fault.hint("use straight quotes, \"like these\", not curly ones")
        }
        _ if let Some(remedy) = borrowed_from_elsewhere(line, place.column) => fault.hint(remedy),
        ParseErrorType::Reserved(word) if ["eval", "curry", "import", "export"].contains(&word.as_str()) => {
            Diagnostic::new(format!("scripts may not use `{word}`"))
        }
        ParseErrorType::ExprExpected(_) if line.contains("=>") => {
            fault.hint("a case is a number, a text, several parted by `|`, or a band such as `1..=3`")
        }
        ParseErrorType::WrongSwitchIntegerCase => {
            fault.hint("put single numbers before the bands, or write 7 as `7..=7`")
        }
        ParseErrorType::MismatchedType(..) if line.contains("||") => {
            fault.hint("to test for one of several, write `x in [\"light\", \"heavy\"]`")
        }
        _ if line.contains('%') && !line.contains("% ") => fault.hint("write a percentage as a decimal, such as 0.5"),
        ParseErrorType::Reserved(_) => fault.hint("Rhai keeps that word for itself: choose another name"),
        ParseErrorType::MissingToken(token, _) if token == ";" => fault.hint("the line before may lack its `;`"),
        ParseErrorType::MissingToken(..) => fault.hint("check that brackets, braces and commas pair up"),
        ParseErrorType::ExprTooDeep => {
            fault.hint(format!("expressions nest at most {} deep", limits::EXPRESSION_DEPTH))
        }
        _ => fault,
    }
    .at(place)
}

/// The error at the bottom of a chain of calls, and the deepest position known.
pub(crate) fn innermost(error: &EvalAltResult) -> (&EvalAltResult, Position) {
    let (mut error, mut position) = (error, error.position());
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = inner;
        position = if error.position().is_none() { position } else { error.position() };
    }
    (error, position)
}

pub(crate) fn runtime(script: &Script, error: &EvalAltResult) -> Diagnostic {
    let (error, position) = innermost(error);
    let text = error.to_string();
    let fault = Diagnostic::new(sentence(text.split(" (line ").next().unwrap_or_default()));
    match error {
        EvalAltResult::ErrorFunctionNotFound(signature, _) => wrong_call(script, signature),
        EvalAltResult::ErrorVariableNotFound(name, _) => unknown_variable(&script.source, name),
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            let fault = Diagnostic::new(format!("the map has no `{}`", names::shorten(name)));
            let keys =
                script.tree.nodes().flat_map(|node| if let What::Map(keys) = &node.what { &keys[..] } else { &[] });
            let near = keys.map(Name::as_str).filter(|key| strsim::damerau_levenshtein(key, name) <= key.len() / 3);
            let otherwise = "give it that key where it is made, or write `map.get(key) ?? 0` if it may be missing";
            suggesting(fault, name, near, otherwise)
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _)
        | EvalAltResult::ErrorMismatchOutputType(wanted, found, _) => {
            let fault = Diagnostic::new(format!("expected {}, not {}", plain_type(wanted), plain_type(found)));
            if wanted == "bool" { fault.hint("compare it with something, as in `hits > 0`") } else { fault }
        }
        EvalAltResult::ErrorArithmetic(message, _) if message.contains("by zero") => functions::by_zero(),
        EvalAltResult::ErrorDataRace(..) => {
            Diagnostic::new("a closure uses a variable that is being changed").hint("copy it with `let` first")
        }
        EvalAltResult::ErrorFor(_) => fault.hint("to go round so many times, write `for i in 0..number`"),
        EvalAltResult::ErrorArrayBounds(..) => fault.hint("the first item of a list is number 0"),
        EvalAltResult::ErrorStackOverflow(_) => {
            Diagnostic::new(format!("functions call each other more than {} deep", limits::CALL_DEPTH))
                .hint("look for runaway recursion: a function that always calls itself")
        }
        EvalAltResult::ErrorDataTooLarge(..) => fault.hint(format!(
            "the limits are {} items in a list or map, and {} bytes of text",
            limits::ITEMS,
            limits::TEXT_BYTES
        )),
        _ => fault,
    }
    .at(script.place(position))
}

/// Our messages begin with a small letter.
fn sentence(message: &str) -> String {
    let mut letters = message.chars().take(300);
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
