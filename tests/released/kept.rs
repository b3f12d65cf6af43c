//! Whether today's JSON holds all that a release's did.

use serde_json::{Value as Json, json};

/// Keys whose values are for people, or tell how a rule is written. Only their types are promised.
const WORDING: &[&str] = &[
    "about",
    "accepts",
    "blank",
    "calls",
    "changes",
    "credit",
    "hint",
    "house_rule_notes",
    "meaning",
    "message",
    "note",
    "purpose",
    "reads",
    "refused",
    "story",
    "text",
    "title",
    "what",
    "why",
];

/// How closely values are held to the release's.
#[derive(Clone, Copy)]
pub(crate) struct Promise<'a> {
    /// Keys under which a result has been put right, or `*` for all. Their keys, types and names still hold.
    corrected: &'a [&'a str],
    values: bool,
}

impl<'a> Promise<'a> {
    pub(crate) fn except(corrected: &'a [&'a str]) -> Self {
        Self { corrected, values: !corrected.contains(&"*") }
    }

    /// Each thing that `now` has lost or changed, with its path. It may have gained keys, and items of a list.
    pub(crate) fn breaks(self, was: &Json, now: &Json) -> Vec<String> {
        let same = match (was, now) {
            (Json::Object(was), Json::Object(now)) => {
                let each = was.iter().flat_map(|(key, was)| {
                    let free = WORDING.contains(&key.as_str()) || self.corrected.contains(&key.as_str());
                    let promise = Self { values: self.values && !free, ..self };
                    under(format!(".{key}"), now.get(key).map(|now| promise.breaks(was, now)))
                });
                return each.collect();
            }
            (Json::Array(was), Json::Array(now)) => return self.list_breaks(was, now),
            (Json::Null, _) | (_, Json::Null) if !self.values => true,
            (Json::Number(was), Json::Number(now)) if was.is_f64() => {
                let [was, now] = [was, now].map(|number| number.as_f64().unwrap());
                // A system's own logarithms and powers may differ in the last place.
                !self.values || (was - now).abs() <= 1e-12 * was.abs()
            }
            _ if !self.values => std::mem::discriminant(was) == std::mem::discriminant(now),
            _ => was == now,
        };
        if same { Vec::new() } else { vec![format!(" was {was}, and is {now}")] }
    }

    fn list_breaks(self, was: &[Json], now: &[Json]) -> Vec<String> {
        if self.values && was.iter().any(Json::is_number) && was.len() != now.len() {
            return vec![format!(" had {} items, and has {}", was.len(), now.len())];
        }
        let mut rest = now;
        let each = was.iter().enumerate().flat_map(|(at, was)| {
            if let Some(named) = name(was) {
                let namesakes = now.iter().filter(|now| name(now) == Some(named));
                return under(format!("[{named}]"), namesakes.map(|now| self.breaks(was, now)).min_by_key(Vec::len));
            }
            let among = if self.values { rest } else { now };
            match among.iter().position(|now| self.breaks(was, now).is_empty()) {
                Some(found) => {
                    rest = &among[found + 1..];
                    Vec::new()
                }
                None => {
                    let changes = now.get(at).map(|now| self.breaks(was, now));
                    under(format!("[{at}]"), changes.filter(|changes| !changes.is_empty()))
                }
            }
        });
        each.collect()
    }
}

fn name(item: &Json) -> Option<&str> {
    item.get("name").or(item.get("ruleset"))?.as_str()
}

fn under(path: String, breaks: Option<Vec<String>>) -> Vec<String> {
    breaks.unwrap_or(vec![" is gone".into()]).iter().map(|rest| format!("{path}{rest}")).collect()
}

#[test]
fn additions_and_new_wording_pass_and_nothing_else_does() {
    let was = json!({"mean": 0.5, "about": "Men", "wins": [1, 2], "sides": ["A", "B"], "steps": [{"name": "aim"}]});
    let breaks = |corrected: &[&str], key: &str, value: Json| {
        let mut now = was.clone();
        now[key] = value;
        Promise::except(corrected).breaks(&was, &now).join("; ")
    };
    assert_eq!(breaks(&[], "new", json!(1)), "");
    assert_eq!(breaks(&[], "about", json!("Troops")), "");
    assert_eq!(breaks(&[], "steps", json!([{"name": "load"}, {"name": "aim", "new": 1}])), "");
    assert_eq!(breaks(&["mean"], "mean", json!(0.6)), "");

    assert_eq!(breaks(&[], "mean", json!(0.6)), ".mean was 0.5, and is 0.6");
    assert_eq!(breaks(&["mean"], "mean", json!("0.5")), ".mean was 0.5, and is \"0.5\"");
    assert_eq!(breaks(&[], "about", json!(1)), ".about was \"Men\", and is 1");
    assert_eq!(breaks(&[], "wins", json!([1, 2, 0])), ".wins had 2 items, and has 3");
    assert_eq!(breaks(&[], "sides", json!(["B", "A"])), ".sides[1] was \"B\", and is \"A\"");
    assert_eq!(breaks(&["*"], "steps", json!([{"name": "level"}])), ".steps[aim] is gone");
    assert_eq!(Promise::except(&["*"]).breaks(&json!({"sd": null}), &json!({})), [".sd is gone"]);
}
