//! Saves: whole, portable, never lost, and readable by later releases.

mod support;

use std::fs;
use std::path::Path;

use linstock_battle::{Save, Terms};
use linstock_catalogue::{Catalogue, battles};
use linstock_core::Source;
use serde_json::{Value as Json, json};
use support::{Sandbox, says};

const VOLLEY: &str = "battle do game fire 1st Line at Guards";
const NO_RECOVERY: &str = "table: recovery\ncells: {1-6: gone}\n";

fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("battle new brigade-action game --seed 7");
    sandbox.ok(VOLLEY);
    sandbox
}

fn files_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Whether `now` has all that `then` had. A later release may say more of a unit, but not less.
fn keeps(now: &Json, then: &Json) -> bool {
    match then {
        Json::Object(then) => then.iter().all(|(key, then)| keeps(&now[key], then)),
        Json::Array(then) => now
            .as_array()
            .is_some_and(|now| now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))),
        _ => now == then,
    }
}

/// Each `NAME.battle` has beside it `NAME.json`: what `battle show --json` printed when it was made.
#[test]
fn saves_from_earlier_releases_open_and_play_on() {
    let (sandbox, folder) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves"));
    let mut rulesets = Vec::new();
    for name in files_in(&folder).iter().filter_map(|file| file.strip_suffix(".battle")) {
        let read = |extension| fs::read_to_string(folder.join(format!("{name}.{extension}"))).unwrap();
        sandbox.write(name, read("battle"));
        let now = sandbox.json(&format!("battle show {name}"));
        assert!(keeps(&now, &serde_json::from_str(&read("json")).unwrap()), "{name} is now {now}");
        let story = sandbox.ok(&format!("battle log {name}"));
        let save = read("battle");
        let standing = save.split("\n\n").filter(|block| block.starts_with("order ")).flat_map(str::lines);
        let told: Vec<_> = standing.filter_map(|line| line.strip_prefix("  told ")).collect();
        assert!(!told.is_empty(), "{name}");
        says(&story, &told);
        sandbox.ok(&format!("battle undo {name}"));
        assert!(sandbox.json(&format!("battle auto {name}"))["result"].is_object(), "{name}");
        rulesets.push(now["ruleset"].clone());
    }
    for scenario in battles::scenarios().unwrap() {
        assert!(rulesets.contains(&json!(scenario.ruleset)), "tests/saves has no sample for {}", scenario.ruleset);
    }
}

#[test]
fn a_corrected_table_changes_only_what_is_still_to_come() {
    let catalogue = Catalogue::new();
    let mut battle =
        catalogue.new_battle(&battles::bundled_scenario("brigade-action").unwrap(), Terms::default(), 1).unwrap();
    let lose_and_muster = ["umpire set Guards kills=6", "end", "end"];
    for (order, faces) in lose_and_muster.into_iter().zip([vec![], vec![], vec![6, 6]]) {
        battle.order_with(order, &mut linstock_engine::TypedDice::new(faces)).unwrap();
    }
    let corrected = battle.book().clone().with_table(&Source::new("recovery.yaml", NO_RECOVERY)).unwrap();
    let save = Save::read(&Source::new("game", &battle.save())).unwrap();
    let mut later = save.resume(battles::game_of("grand-empire"), &corrected).unwrap();
    assert_eq!((later.units(), later.story()), (battle.units(), battle.story()));
    assert_eq!(later.units()[4]["bases"], 6);
    for order in lose_and_muster {
        later.order(order).unwrap();
    }
    assert_eq!((&later.units()[4]["bases"], &later.units()[4]["gone"]), (&json!(4), &json!(2)));
}

#[test]
fn a_save_carries_its_scenario_house_rules_rulings_and_tables() {
    let here = Sandbox::new();
    here.write("club/own.yaml", here.ok("battle scenario brigade-action").replace("Guards", "Coldstream"));
    here.write("club/harsh.yaml", NO_RECOVERY);
    here.write(
        "club/deadly.house.rhai",
        r#"amend("grand-empire/musketry").after("table", |shot| { shot.kills += 3; });"#,
    );
    here.ok("battle new club/own.yaml game --house club/deadly.house.rhai --table club/harsh.yaml --ruling one-and-four=reasonable");
    assert!(!here.read("game").contains("club/"));

    let there = Sandbox::new();
    there.write("game", here.read("game"));
    let outputs = &there.json("battle do game fire 1st Line at Coldstream --dice 1,4")["rolls"][0]["outputs"];
    assert_eq!((&outputs["performance"], &outputs["kills"]), (&json!("reasonable"), &json!(7)));
    there.ok("battle do game end");
    assert_eq!(there.json("battle do game end --dice 6,6")["units"][4]["gone"], 2);
}

#[test]
fn a_save_carries_a_ruleset_that_was_loaded() {
    let here = Sandbox::new();
    let script = r#"
        let blow = ruleset("brawl", "Brawl").procedure("blow", "A blow");
        blow.input("men", 1, "Men");
        blow.output("hits", 0, "Hits");
        blow.step("strike", "A die each", |it| { it.hits = count(it.men, 6, cell("scores", "hit")); });"#;
    here.write("brawl/ruleset.rhai", script);
    here.write(
        "brawl/tables/scores.yaml",
        "table: scores\ntitle: Scores\nlabel: printed\nrows: roll\nholds: whole 1 to 6\ncells: {hit: 5}\n",
    );
    let roster = "
        ruleset: brawl
        sides: {Red: {Lads: {men: 3}}, Blue: {Oafs: {men: 9}}}
        roster:
          strength: men
          record: {men: count}
          orders:
            - {order: hit UNIT at TARGET, tells: UNIT hits TARGET, roll: blow, inputs: {men: unit.men}, then: [target.men -= hits]}";
    here.write("inn.yaml", roster).ok("battle new inn.yaml game --load brawl");
    let there = Sandbox::new();
    assert_eq!(
        there.write("game", here.read("game")).json("battle do game hit Lads at Oafs --dice 4,5,6")["units"][1]["men"],
        7
    );
}

#[test]
fn new_never_overwrites() {
    let sandbox = started();
    let before = sandbox.read("game");
    sandbox.fails("battle new outpost game", &["game exists already"]);
    sandbox.fails("battle new outpost nowhere/game", &["there is no folder nowhere"]);
    let racers: Vec<_> = (0..6).map(|_| sandbox.command("battle new windmill race").spawn().unwrap()).collect();
    assert_eq!(
        racers.into_iter().map(|racer| racer.wait_with_output().unwrap()).filter(|run| run.status.success()).count(),
        1
    );
    assert_eq!(sandbox.read("game"), before);
}

#[test]
fn commands_at_once_lose_no_order_and_leave_nothing_behind() {
    let sandbox = started();
    let writers: Vec<_> =
        (0..16).map(|note| sandbox.command(&format!("battle do game umpire note n{note}.")).spawn().unwrap()).collect();
    sandbox.ok("battle show game");
    assert!(writers.into_iter().all(|writer| writer.wait_with_output().unwrap().status.success()));
    let log = sandbox.ok("battle log game");
    (0..16).for_each(|note| says(&log, &[&format!("notes: n{note}.")]));
    assert_eq!(files_in(&sandbox.path("")), ["game"]);
}

#[test]
fn a_command_killed_in_mid_order_leaves_the_last_good_game() {
    use std::io::Read;
    let sandbox = started();
    let before = sandbox.read("game");
    let mut waiting = sandbox.command(&format!("{VOLLEY} --ask")).spawn().unwrap();
    // Its first prompt shows that it holds the lock.
    waiting.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    waiting.kill().and_then(|()| waiting.wait()).unwrap();
    assert_eq!(sandbox.read("game"), before);
    if cfg!(unix) {
        assert_eq!(files_in(&sandbox.path("")), ["game"]);
    }
    sandbox.ok(VOLLEY);
    assert_eq!(files_in(&sandbox.path("")), ["game"]);
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_untouched() {
    let sandbox = started();
    let good = sandbox.read("game");
    let cases = [
        (good.replace("version 2", "version 3"), "from a newer linstock"),
        (good.replace("bases: 6, grade: guards", "bases: 9, grade: guards"), "not as they were written"),
        (good.replace("    dice ", "    dice 6 "), "not as they were written"),
        (good[..good.find("order 1").unwrap()].to_owned(), "cut short"),
        (good.repeat(2), "more after its end"),
        (String::new(), "it is empty"),
        ("ruleset: grand-empire\n".to_owned(), "not a saved battle"),
    ];
    for (text, cause) in cases {
        sandbox.write("game", &text);
        for line in
            ["battle show game", "battle do game end", "battle undo game", "battle auto game", "battle play game"]
        {
            sandbox.fails(line, &[cause]);
        }
        assert_eq!(sandbox.read("game"), text);
    }
}

#[test]
fn a_save_that_went_through_notepad_opens() {
    let sandbox = started();
    let (good, position) = (sandbox.read("game"), sandbox.json("battle show game"));
    let windows = format!("\u{feff}{}", good.replace('\n', "\r\n"));
    let copies = [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\n{}", good.replace('\n', "  \n\n")).into_bytes(),
        good.trim_end().into(),
    ];
    for copy in copies {
        assert_eq!(sandbox.write("game", copy).json("battle show game"), position);
        sandbox.ok(VOLLEY);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = started();
    let set_mode = |mode| fs::set_permissions(sandbox.path("game"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o640);
    symlink("game", sandbox.path("link")).unwrap();
    sandbox.ok("battle do link end");
    assert!(sandbox.path("link").is_symlink() && sandbox.json("battle show game")["to_act"] == "British");
    assert_eq!(sandbox.path("game").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    set_mode(0o444);
    sandbox.fails("battle do game end", &["cannot write game"]);
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_last_good_game() {
    let sandbox = started();
    let before = sandbox.read("game");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" battle do game end"#, env!("CARGO_BIN_EXE_linstock")]);
    let run = shell.current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    says(&String::from_utf8_lossy(&run.stderr), &["cannot write game"]);
    assert_eq!((sandbox.read("game"), files_in(&sandbox.path(""))), (before, vec!["game".to_owned()]));
}
