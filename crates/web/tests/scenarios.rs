//! Editing, importing and forecasting a scenario, as the page asks for them.

mod support;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use linstock_battle::Bot;
use linstock_catalogue::{Catalogue, battles};
use linstock_engine::{Amendments, Sampling, SeededDice};
use serde_json::{Value as Json, json};
use support::{answer, ask};

/// A scenario in the editor, under some bundled house rules.
struct Draft {
    houses: Json,
    seen: Json,
}

impl Draft {
    fn new(text: &str, houses: &[&str]) -> Self {
        let mut draft = Self { houses: json!(houses), seen: json!({"text": text}) };
        draft.edit(Json::Null);
        draft
    }

    fn bundled(name: &str) -> Self {
        Self::new(battles::bundled_scenario(name).unwrap().text(), &[])
    }

    fn blank(ruleset: &str, houses: &[&str]) -> Self {
        let origin = json!({"from": "new_scenario", "ruleset": ruleset, "rules": {}});
        Self::new(answer(json!({"ask": "files", "origin": origin}))[0]["text"].as_str().unwrap(), houses)
    }

    fn request(&self, edit: Json) -> Json {
        let scenario = json!({"name": "mine.yaml", "text": self.text()});
        json!({"ask": "scenario", "scenario": scenario, "rules": {"houses": self.houses}, "edit": edit})
    }

    fn edit(&mut self, edit: Json) {
        self.seen = answer(self.request(edit));
    }

    fn text(&self) -> &str {
        self.seen["text"].as_str().unwrap()
    }

    fn place(&self, list: &str, is_it: impl Fn(&Json) -> bool) -> usize {
        self.seen[list].as_array().unwrap().iter().position(is_it).unwrap()
    }

    fn part(&self, name: &str) -> usize {
        self.place("parts", |it| it["name"] == name)
    }

    fn set(&mut self, name: &str, key: &str, text: &str) {
        self.edit(json!({"do": "set", "part": self.part(name), "key": key, "text": text}));
    }

    fn paint(&mut self, terrain: &str, squares: &[&str]) {
        self.edit(json!({"do": "paint", "terrain": self.place("terrains", |it| it[0] == terrain), "squares": squares}));
    }

    fn toggle(&mut self, feature: &str, square: &str, side: &str) {
        let feature = self.place("features", |it| it[0] == feature);
        self.edit(json!({"do": "toggle", "feature": feature, "square": square, "side": side}));
    }

    fn is_sound(&self) -> bool {
        self.seen["faults"] == json!([])
    }

    /// The lines that are not in another text.
    fn lines_beside<'a>(&'a self, other: &str) -> Vec<&'a str> {
        self.text().lines().filter(|line| !other.lines().any(|it| it == *line)).collect()
    }
}

#[test]
fn a_blank_scenario_of_every_ruleset_is_sound() {
    for id in Catalogue::new().ids() {
        let draft = Draft::blank(id, &[]);
        assert!(draft.is_sound() && draft.seen["warnings"] == json!([]), "{id}: {}", draft.seen["faults"]);
    }
}

#[test]
fn renaming_any_part_of_a_bundled_scenario_keeps_every_comment() {
    for bundled in battles::scenarios().unwrap() {
        let comments = |text: &str| text.matches("# ").count();
        let original = Draft::new(bundled.source.text(), &[]);
        for (at, part) in original.seen["parts"].as_array().unwrap().iter().enumerate().skip(1) {
            let edit = json!({"do": "set", "part": at, "key": "name", "text": "1/2: #3"});
            let after = Draft { houses: json!([]), seen: answer(original.request(edit)) };
            assert!(after.is_sound(), "{} of {}: {}", part["name"], bundled.name, after.seen["faults"]);
            assert_eq!(after.seen["parts"][at]["name"], "1/2: #3");
            assert_eq!(comments(after.text()), comments(original.text()), "{}", after.text());
            assert!(part["sort"] == "side" || after.lines_beside(original.text()).len() == 1, "{}", after.text());
        }
    }
}

#[test]
fn a_map_is_painted_in_the_scenarios_own_words() {
    let mut draft = Draft::bundled("village-green");
    let before = draft.text().to_owned();
    draft.paint("woods", &["A1", "B1"]);
    draft.toggle("road", "F3", "east");
    draft.toggle("road", "G3", "east");
    draft.toggle("bridge", "B7", "south");
    draft.toggle("river", "C8", "north");
    draft.toggle("ford", "G5", "east");
    let new = ["  * * . . . . . .", "  - F3 to H3", "  - north of B8 to C8", "  - west of H4 to H8"];
    assert_eq!(draft.lines_beside(&before), [&new[..], &["bridges: [north of B8]"]].concat(), "{}", draft.text());
    assert!(draft.is_sound() && !draft.text().contains("fords"));

    draft.edit(json!({"do": "resize", "columns": 7, "rows": 9}));
    assert!(draft.is_sound() && draft.text().contains("F3 to G3") && !draft.text().contains("H4"), "{}", draft.text());
    let refused = ask(draft.request(json!({"do": "resize", "columns": 1, "rows": 9})));
    assert_eq!(refused["fault"]["message"], "a board has 2 to 52 squares each way");
}

#[test]
fn whatever_is_painted_is_what_the_battle_has() {
    let mut dice = SeededDice::new(1642);
    for (ruleset, houses) in [("pike-and-shot", &["earthworks"][..]), ("regiment", &[])] {
        let mut draft = Draft::blank(ruleset, houses);
        let mut wanted = std::collections::BTreeMap::new();
        for _ in 0..60 {
            let square = format!("{}{}", ["B", "C", "D", "E"][dice.below(4) as usize], 2 + dice.below(4));
            let terrains = draft.seen["terrains"].as_array().unwrap();
            let terrain = dice.below(terrains.len() as u32) as usize;
            wanted.insert(square.clone(), (terrain, terrains[terrain][0].clone()));
            draft.edit(json!({"do": "paint", "terrain": terrain, "squares": [square]}));
            if ruleset == "pike-and-shot" {
                let side = ["north", "east", "south", "west"][dice.below(4) as usize];
                let feature = ["road", "river", "bridge", "ford"][dice.below(4) as usize];
                draft.toggle(feature, &square, side);
            }
            assert!(draft.is_sound(), "{}{}", draft.text(), draft.seen["faults"]);
        }
        assert_eq!(draft.text().contains("earthworks"), !houses.is_empty());
        for (square, (at, name)) in wanted {
            let squares = draft.seen["field"]["board"]["squares"].as_array().unwrap();
            let found = &squares.iter().find(|it| it["name"] == square).unwrap()["terrain"];
            assert!(*found == name || (at == 0 && found.is_null()), "{square} is {found}, not {name}");
        }
    }
}

#[test]
fn a_fault_is_put_down_to_its_unit_and_key_and_the_rest_is_still_drawn() {
    let mut draft = Draft::bundled("windmill");
    draft.set("1st Line", "men", "lots");
    draft.edit(json!({"do": "copy", "part": draft.part("2nd Foot")}));
    let faults = draft.seen["faults"].as_array().unwrap();
    let blamed: Vec<_> = faults.iter().map(|it| json!([it["part"], it["key"]])).collect();
    assert_eq!(blamed, [json!([draft.part("1st Line"), "men"]), json!([draft.part("2nd Foot 2"), null])]);
    assert_eq!(draft.seen["field"]["units"].as_array().unwrap().len(), 9);

    draft.set("1st Line", "men", "1,200");
    draft.set("2nd Foot 2", "at", "A1");
    draft.edit(json!({"do": "remove", "part": draft.part("The windmill")}));
    assert!(draft.is_sound() && !draft.text().contains("objectives"), "{}", draft.text());
    assert_eq!(draft.seen["field"]["units"][1]["strength"], "1,200 of 1,200 men");
}

#[test]
fn a_roster_gains_units_and_objectives_and_a_side_keeps_them_under_a_new_name() {
    let mut draft = Draft::blank("grand-empire", &[]);
    let refused = ask(draft.request(json!({"do": "remove", "part": draft.part("Red 1")})));
    assert_eq!(refused["fault"]["message"], "a side needs a unit");
    draft.edit(json!({"do": "copy", "part": draft.part("Red 1")}));
    draft.set("Red 2", "arrives", "2 on 5+");
    draft.edit(json!({"do": "add_objective"}));
    draft.set("Objective 1", "held_by", "Red");
    draft.set("Red", "name", "French");
    let wanted = "ruleset: grand-empire\ntitle: A new scenario\nobjectives: [{name: Objective 1, held_by: French}]\n\n\
        sides:\n  French:\n    Red 1: {bases: 6}\n    Red 2: {bases: 6, arrives: \"2 on 5+\"}\n\n  Blue:\n    Blue 1: {bases: 6}\n";
    assert_eq!((draft.text(), draft.is_sound()), (wanted, true));
}

#[test]
fn a_spreadsheet_raises_questions_and_their_answers_give_a_scenario() {
    let cells = "Army\tUnit\tHead Count\tGrade\nFrench\t1/4e Légère\t1.050\tB\nAllies\tGuards\t900\tguards\n";
    let files = json!([{"name": "pasted", "data": BASE64_STANDARD.encode(cells)}]);
    let import = |options| {
        answer(json!({"ask": "import", "files": files, "ruleset": "grand-empire", "rules": {}, "options": options}))
    };
    assert_eq!(import(json!({}))["faults"][0]["question"]["option"], "column");
    let columns = json!([["Head Count", "men"]]);
    let asked = import(json!({"columns": columns}));
    let options: Vec<_> = asked["faults"].as_array().unwrap().iter().map(|it| &it["question"]["option"]).collect();
    assert_eq!((json!(options), &asked["scenario"]), (json!(["men-per-base", "value"]), &Json::Null));
    let settled = import(json!({"columns": columns, "men_per_base": 150, "values": [["B", "elites"]]}));
    assert!(settled["scenario"].as_str().unwrap().contains("1/4e Légère: {bases: 7, grade: elites}"));
    assert_eq!(settled["sides"][1], json!(["Allies", "1 unit, 6 bases", []]));
}

#[test]
fn a_file_is_read_as_text_however_it_was_saved() {
    let saved: [&[u8]; 4] = [b"L\xc3\xbctzen", b"L\xfctzen", b"\xff\xfeL\0\xfc\0t\0z\0e\0n\0", b"\x89PNG\0\0"];
    let files = saved.map(|bytes| json!({"name": "a", "data": BASE64_STANDARD.encode(bytes)}));
    assert_eq!(answer(json!({"ask": "texts", "files": files})), json!(["Lützen", "Lützen", "Lützen", null]));
}

#[test]
fn a_forecast_plays_the_games_that_the_command_line_would() {
    let scenario = battles::bundled_scenario("windmill").unwrap();
    let battle = Catalogue::new().new_battle(&scenario, Amendments::default().into(), 3).unwrap();
    let wins = battle.forecast([Bot::General; 2], Sampling::new(10, 3), || ()).unwrap().wins;
    let start = json!({"scenario": {"name": "a.yaml", "text": scenario.text()}, "rules": {}, "seed": "3"});
    let games = json!({"count": 10, "bots": ["general", "general"], "swap": false, "vary": null});
    let found = answer(json!({"ask": "forecast", "of": {"start": start}, "games": games}));
    assert_eq!([0, 1].map(|side| found["shares"][side].as_f64().unwrap()), wins.map(|wins| wins as f64 / 10.0));
    assert_eq!(found["sections"][0][1]["body"][0][0][1], wins[0].to_string());
}
