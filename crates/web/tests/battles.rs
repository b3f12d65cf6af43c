//! The requests that the page makes of a battle, run natively.

use linstock_battle::Terms;
use linstock_catalogue::{Catalogue, battles};
use serde_json::{Value as Json, json};

fn ask(request: Json) -> Json {
    serde_json::from_str(&linstock_web::answer(&request.to_string())).unwrap()
}

fn start(text: &str) -> Json {
    let start = json!({"scenario": {"name": "test.yaml", "text": text}, "rules": {}, "seed": "7"});
    ask(json!({"ask": "start", "start": start}))["answer"].take()
}

fn bundled(name: &str) -> Json {
    start(battles::bundled_scenario(name).unwrap().text())
}

fn errand(view: &Json, errand: Json) -> Json {
    ask(json!({"ask": "battle", "battle": {"save": view["save"], "bots": [null, null]}, "errand": errand}))
}

fn answer(view: &Json, asked: Json) -> Json {
    let mut reply = errand(view, asked);
    assert_eq!(reply["fault"], Json::Null);
    reply["answer"].take()
}

fn give(view: &Json, order: &str) -> Json {
    answer(view, json!({"to": "give", "order": order, "dice": null}))["view"].take()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn choices(view: &Json, aim: Json) -> Vec<Json> {
    list(&answer(view, json!({"to": "consider", "aim": aim}))["choices"]).to_vec()
}

#[test]
fn every_choice_that_is_not_refused_can_be_given_and_no_other() {
    for scenario in battles::scenarios().unwrap() {
        let view = start(scenario.source.text());
        let last = list(&view["field"]["units"]).len() - 1;
        let aims = [0, last].into_iter().flat_map(|unit| {
            [json!({"unit": unit}), json!({"unit": unit, "target": last - unit}), json!({"unit": unit, "square": "C2"})]
        });
        for choice in aims.chain([json!({}), json!({"side": "first"})]).flat_map(|aim| choices(&view, aim)) {
            let reply = errand(&view, json!({"to": "give", "order": choice["order"]["words"], "dice": null}));
            assert_eq!(reply["fault"]["message"], choice["refusal"]["message"], "{}: {choice}", scenario.name);
        }
    }
}

#[test]
fn every_setting_can_be_given_what_it_holds() {
    for name in ["brigade-action", "crossroads", "outpost", "edgehill", "windmill"] {
        let view = bundled(name);
        let settings = &answer(&view, json!({"to": "consider", "aim": {"unit": 0}}))["settings"];
        assert!(list(settings).len() > 2, "{name}");
        for setting in list(settings) {
            let now = setting["input"]["default"].to_string();
            let after = give(&view, &format!("{}\"{}\"", setting["words"].as_str().unwrap(), now.trim_matches('"')));
            assert_eq!(after["field"]["units"], view["field"]["units"], "{name}: {setting}");
        }
    }
}

#[test]
fn either_sides_unit_on_a_roster_is_offered_its_ranges_with_their_exact_odds() {
    let choices = choices(&bundled("brigade-action"), json!({"unit": 4, "target": 0}));
    let volley = choices.iter().find(|it| it["order"]["words"] == r#"fire Guards at "1st Line" range=2"#).unwrap();
    let battle =
        Catalogue::new().new_battle(&battles::bundled_scenario("brigade-action").unwrap(), Terms::default(), 7);
    let rolled = &battle.unwrap().attacks(volley["order"]["words"].as_str().unwrap()).unwrap()[0].situation;
    assert_eq!(rolled.get("grade").unwrap().to_string(), "guards");
    let mean = rolled.odds(&linstock_engine::Query::all()).unwrap().output("kills").unwrap().mean().unwrap();
    assert_eq!(volley["stakes"][0]["mean"], linstock_report::number::decimal(mean));
}

#[test]
fn an_order_waits_for_the_players_dice_and_then_touches_both_units() {
    let view = bundled("brigade-action");
    let with = |dice: &str| json!({"to": "give", "order": "fire 1st Line at Guards range=1", "dice": dice});
    let waiting = answer(&view, with("6"));
    assert_eq!((&waiting["view"], &waiting["handfuls"][1]["who"]), (&json!(null), &json!("1st Line")));
    assert!(errand(&view, with("6 2 2"))["fault"]["message"].as_str().unwrap().contains("left over"));
    let after = answer(&view, with("6 2"))["view"].take();
    assert_eq!((&after["last"], &after["touched"]), (&json!(1), &json!([0, 4])));
    assert_eq!(after["news"][0]["lines"][0]["roll"]["is_typed"], true);
    let undone = answer(&after, json!({"to": "undo"}));
    assert_eq!((&undone["field"], &undone["touched"]), (&view["field"], &json!([0, 4])));
    assert_eq!(answer(&undone, json!({"to": "redo"}))["save"], after["save"]);
}

#[test]
fn a_replay_shows_each_position_as_it_was() {
    let mut views = vec![bundled("windmill")];
    while views[views.len() - 1]["to_act"].is_number() {
        let view = &views[views.len() - 1];
        views.push(give(view, answer(view, json!({"to": "hint"}))["order"]["words"].as_str().unwrap()));
    }
    let end = &views[views.len() - 1];
    for (number, view) in views.iter().enumerate().step_by(7) {
        assert_eq!(answer(end, json!({"to": "replay", "number": number}))["field"], view["field"]);
    }
    assert!(errand(end, json!({"to": "replay", "number": views.len()}))["fault"].is_object());
    assert!(start(answer(end, json!({"to": "survivors"})).as_str().unwrap())["save"].is_string());
}
