//! Dice questions on the command line: one-liners, conditions, rivals, best play, fitted tables and spreadsheets.

mod support;

use num_bigint::BigInt;
use serde_json::Value as Json;
use support::{Sandbox, exact, says};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/questions");

fn fraction(text: &str) -> (BigInt, BigInt) {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    (above.parse().unwrap(), below.parse().unwrap())
}

#[test]
fn every_reference_question_has_its_answer() {
    let here = Sandbox::new();
    for line in std::fs::read_to_string(format!("{CASES}/answers.jsonl")).unwrap().lines() {
        let case: Json = serde_json::from_str(line).unwrap();
        let (script, words) = (case["script"].as_str().unwrap(), case["words"].as_array().unwrap());
        here.write(script, std::fs::read(format!("{CASES}/{script}")).unwrap());
        let words: Vec<&str> = words.iter().map(|word| word.as_str().unwrap()).collect();
        let odds = here.json(&format!("odds {script} {} --budget 100", words.join(" ")));
        assert_eq!(odds["warnings"], Json::Null, "{script}");
        let outcomes = |name: &str| odds["outputs"][name]["outcomes"].as_array().unwrap().iter();
        if let Some(expected) = case["odds"].as_object() {
            for (name, chances) in expected {
                let found = outcomes(name).map(|it| (it["value"].to_string(), it["exact"].clone()));
                assert_eq!(Json::Object(found.collect()), *chances, "{script} {name}");
            }
        } else if let Some(mean) = case["mean"].as_str() {
            let (above, below) =
                outcomes("result").fold((0.into(), 1.into()), |(above, below): (BigInt, BigInt), it| {
                    let (p, q) = fraction(it["exact"].as_str().unwrap());
                    (above * &q + p * it["value"].as_i64().unwrap() * &below, below * q)
                });
            assert_eq!(above * fraction(mean).1, below * fraction(mean).0, "{script}");
        } else {
            let mean = odds["outputs"]["result"]["mean"].as_f64().unwrap();
            assert!((mean - case["about"].as_f64().unwrap()).abs() < 1e-9, "{script}: {mean}");
        }
    }
}

#[test]
fn dice_stand_wherever_a_script_does_but_a_file_or_a_ruleset_comes_first() {
    let here = Sandbox::new();
    says(&here.ok("odds 2d6 + 1"), &["Read as the total of 2D6, plus 1.", "mean 8.00"]);
    says(&here.ok("roll 4d6kh3 --dice 6,1,4,4"), &["roll 4D6: 6 1 4 4", "the highest 3 of 4D6 (6 4 4) → 14"]);
    says(&here.ok("simulate '12d6>=5' --trials 10 --seed 1"), &["how many of 12D6 show 5 or more", "Sampled"]);
    says(&here.ok("describe d66"), &["tens and units"]);
    says(&here.ok("check 3d6!"), &["ok"]);
    assert_eq!(here.json("odds 'total(input(\"n\", 1), 6) / 2' n=2")["inputs"]["n"], 2);
    assert_eq!(here.json("odds 2d6/2")["about"], "Read as the total of 2D6 divided by 2, rounded down.");
    says(&here.run("odds '2d6>=7'").stderr, &["no face of a D6 is 7 or more", "(2d6)>=7"]);
    here.fails("odds grand-empir musketry", &["unknown ruleset", "grand-empire"]);
    here.fails("odds 2d6.rhai", &["no such file"]);
    here.fails("odds 2d6kq", &["out of place"]);
    here.write("d6", "42");
    assert_eq!(exact(&here.json("odds d6")["outputs"]["result"]), "42 1/1");
}

#[test]
fn cards_and_choices_are_asked_for_by_name() {
    let here = Sandbox::new();
    here.write("bag.rhai", "let first = draw(2, #{ ours: 1, theirs: 2 }, \"for orders\"); [first, choose([\"hold\", \"advance\"], \"the reserve\")]");
    let run = here.run_typing("roll bag.rhai --ask --json", "ours\nours\nth\nretire\nadv\n");
    says(
        &run.stderr,
        &["Draw one of 3 for orders", "no `ours` is left", "Choose hold or advance, the reserve", "unknown option"],
    );
    let roll: Json = serde_json::from_str(&run.stdout).unwrap();
    let faces: Vec<&str> = roll["dice"].as_array().unwrap().iter().map(|die| die["face"].as_str().unwrap()).collect();
    assert_eq!(faces, ["ours", "theirs", "advance"]);
    assert_eq!(here.json(&format!("roll bag.rhai --dice {}", faces.join(",")))["outputs"], roll["outputs"]);
}

#[test]
fn a_house_rule_may_use_handfuls_and_choices_in_odds_and_in_a_saved_battle() {
    let here = Sandbox::new();
    here.write(
        "gamble.rhai",
        r#"amend("grand-empire/musketry").after("table", |shot| {
            if choose(["stand", "gamble"], "the kills") == "gamble" { shot.kills = dice(3, ["hit", "hit", "miss"]).count("hit"); }
        });"#,
    );
    let played = here.ok("odds grand-empire musketry --house gamble.rhai --best kills --of kills");
    says(&played, &["Each choice is made for the highest mean of kills.", "gamble if kills is 1 or less", "before"]);
    says(&here.ok("odds grand-empire musketry --house gamble.rhai"), &["Each choice takes its first option"]);
    here.fails("simulate grand-empire musketry --house gamble.rhai --best kills", &["cannot be sampled"]);

    here.ok("battle new brigade-action war.battle --house gamble.rhai --seed 1");
    here.ok("battle do war.battle fire '1st Line' at Guards --dice 1,1,gamble,hit,miss,hit");
    says(&here.ok("battle why war.battle"), &["choose stand or gamble, the kills (1st Line): gamble", "hit miss hit"]);
}

#[test]
fn conditions_and_tests_are_read_off_the_same_roll() {
    let here = Sandbox::new();
    here.write(
        "two.rhai",
        "let a = d(6); let b = d(6); #{ first: a, both: a + b, word: if a > b { \"high\" } else { \"low\" } }",
    );
    let odds = here.json("odds two.rhai --given 'both>=11' --of first --of 'First > 5 and word=high'");
    assert_eq!(exact(&odds["outputs"]["first"]), "5 1/3, 6 2/3");
    assert_eq!(exact(&odds["outputs"]["First > 5 and word=high"]), "false 2/3, true 1/3");
    assert_eq!(odds["given"]["p"], 1.0 / 12.0);
    assert_eq!(
        exact(&here.json("odds two.rhai --given 'both=2 or 6<=first' --given word!=high")["outputs"]["both"]),
        "2 1/2, 12 1/2"
    );
    assert_eq!(
        exact(&here.json("odds napoleon-at-war fire --of 'hits>=6'")["outputs"]["hits>=6"]),
        "false 63/64, true 1/64"
    );
    let ranked = here.json("odds grand-empire musketry --of performance --given 'performance>reasonable'");
    assert!(!exact(&ranked["outputs"]["performance"]).contains("reasonable"));

    let sampled = here.json("simulate two.rhai --given first=6 --of both --trials 6000 --seed 1");
    assert!((850..1150).contains(&sampled["trials"].as_i64().unwrap()));
    assert!((sampled["outputs"]["both"]["mean"].as_f64().unwrap() - 9.5).abs() < 0.25);

    here.fails("odds two.rhai --given 'both>12'", &["`both>12` is impossible"]);
    here.fails("simulate two.rhai --given 'both>12' --trials 10", &["none of 10 trials"]);
    here.fails("odds two.rhai --given 'boht>1'", &["unknown output `boht`", "both"]);
    here.fails("odds two.rhai --of word=hihg", &["never `hihg`"]);
    here.fails("odds two.rhai --of 'word>1'", &["neither"]);
    here.fails("odds two.rhai --given '1<first<4'", &["one value"]);
    here.fails("odds grand-empire musketry --given performance=fien", &["fine"]);
    let swept = here.ok("odds grand-empire musketry --vary bases=1,6 --given 'kills>=4'");
    says(&swept, &["is impossible", "Given kills>=4."]);
}

#[test]
fn two_subjects_stand_side_by_side() {
    let here = Sandbox::new();
    says(
        &here.ok("odds 2d6 --against d12"),
        &["2d6      7.00", "d12      6.50", "2d6 higher 50.0%, level 8.3%, d12 higher 41.7%"],
    );
    let (rows, wanted) = (here.ok("odds 'd20>=10' --against 'd20+1>=10'"), ["1", "55.0%", "60.0%", "+5.0"]);
    assert!(rows.lines().any(|row| row.split_whitespace().take(4).eq(wanted)), "{rows}");
    says(&here.ok("odds 2d6 --against d12 --svg -"), &["2d6 against d12", "d12: mean 6.50"]);
    says(&here.ok("odds d2 --against d3 --csv"), &["subject,output,value", "d2,result,2,0.5", "d3,result,3,"]);
    let both = here.json("odds grand-empire musketry bases=6 range=2 --of kills --against bases=8");
    assert_eq!(both["against"], here.json("odds grand-empire musketry bases=8 range=2 --of kills"));
    says(&here.ok("odds grand-empire musketry --of kills --against '4d6>=4'"), &["kills and result"]);
    says(&here.ok("odds d4 --against 'regiment volley troops=300'"), &["second: Regiment"]);
}

/// The least distance over every way of giving the faces to the outcomes.
fn least_distance(wanted: &[f64], faces: &[f64]) -> f64 {
    let Some((face, rest)) = faces.split_first() else {
        return wanted.iter().map(|left| left.abs()).sum::<f64>() / 2.0;
    };
    let giving = |at: usize| least_distance(&[&wanted[..at], &[wanted[at] - face], &wanted[at + 1..]].concat(), rest);
    (0..wanted.len()).map(giving).fold(1.0, f64::min)
}

#[test]
fn a_fitted_table_is_the_nearest_there_is_and_a_house_rule_can_use_it() {
    let here = Sandbox::new();
    let two_dice: Vec<f64> = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1].map(|ways| f64::from(ways) / 36.0).into();
    for (dice, die, faces) in
        [("'2d6>=5'", "2d6", two_dice), ("'4d10>=8'", "d6", vec![1.0 / 6.0; 6]), ("2d4kh1", "d8", vec![0.125; 8])]
    {
        let fit = here.json(&format!("fit {dice} --die {die}"));
        let wanted: Vec<f64> = fit["outcomes"].as_array().unwrap().iter().map(|it| it["p"].as_f64().unwrap()).collect();
        assert!((fit["distance"].as_f64().unwrap() - least_distance(&wanted, &faces)).abs() < 1e-12, "{dice}");
    }
    let in_order = here.json("fit '6d6>=5' --die 2d6 --in-order");
    assert!(in_order["bands"].as_array().unwrap().is_sorted_by_key(|band| band["value"].as_i64()));
    assert_eq!(here.json("fit '7d6>=5'")["mechanisms"][0]["notation"], "7d6>=5");

    for (output, die, roll) in
        [("kills", "d20", "d(20)"), ("kills", "d66", "d(\"d66\")"), ("performance", "2d6", "total(2, 6)")]
    {
        let words = format!("grand-empire musketry bases=6 --of {output}");
        says(&here.ok(&format!("fit {words} --die {die} -o {die}.yaml")), &["the rule", "the table", "distance"]);
        let hook = format!("shot.{output} = cell(\"{output}-on-{die}\", {roll});");
        let step = if output == "kills" { "table" } else { "performance" };
        here.write("quick.rhai", format!("amend(\"grand-empire/musketry\").instead(\"{step}\", |shot| {{ {hook} }});"));
        let played = here.json(&format!("odds {words} --table {die}.yaml --house quick.rhai"));
        let fit = here.json(&format!("fit {words} --die {die}"));
        let on_table: Vec<&Json> =
            fit["outcomes"].as_array().unwrap().iter().filter(|it| it["fitted"] != 0.0).collect();
        let outcomes = played["outputs"][output]["outcomes"].as_array().unwrap();
        assert_eq!(outcomes.len(), on_table.len());
        for (found, fitted) in outcomes.iter().zip(on_table) {
            assert!(
                found["value"] == fitted["value"]
                    && (found["p"].as_f64().unwrap() - fitted["fitted"].as_f64().unwrap()).abs() < 1e-12
            );
        }
    }
    here.write("own.yaml", here.ok("fit '(3d6)>=11' --die d100"));
    assert_eq!(
        exact(&here.json("odds 'cell(\"result-on-d100\", d(100))' --table own.yaml")["outputs"]["result"]),
        "false 1/2, true 1/2"
    );
    here.fails("fit 2d6 --die 3d6", &["cannot be fitted", "d20"]);
}

#[test]
fn every_table_goes_to_a_spreadsheet_and_comes_back() {
    let catalogue = linstock_catalogue::Catalogue::new();
    for id in catalogue.ids() {
        for table in &catalogue.rulebook(id).unwrap().ruleset().tables {
            let csv = linstock_report::table_csv(id, table);
            let file = linstock_import::File::new("table.csv", csv.as_bytes());
            let yaml = linstock_import::replacement(&file, &|id, name| catalogue.table(id, name));
            let back = table.replacement(&yaml.unwrap_or_else(|fault| panic!("{id}/{}: {fault}", table.name))).unwrap();
            assert_eq!((back.rows(), back.columns(), back.typed()), (table.rows(), table.columns(), table.typed()));
        }
    }
}

#[test]
fn a_table_is_read_however_a_spreadsheet_saved_it() {
    let here = Sandbox::new();
    here.ok("table grand-empire musketry-range --csv -o range.csv");
    let csv = here.read("range.csv").replace("musket,none,4+", "musket,none,6+");
    says(&csv, &["0 to 1,1 to 2"]);
    let odds = |name: &str, text: String| {
        here.write(name, text);
        here.json(&format!("odds grand-empire musketry range=2 --of kills --table {name}"))["outputs"].clone()
    };
    let edited = odds("range.csv", csv.clone());
    assert_ne!(edited, here.json("odds grand-empire musketry range=2 --of kills")["outputs"]);
    assert_eq!(odds("euro.CSV", format!("\u{feff}sep=;\r\n{}", csv.replace(',', ";").replace('\n', "\r\n"))), edited);
    assert_eq!(odds("tabs.tsv", csv.replace(',', "\t")), edited);
    assert_eq!(
        odds(
            "moved.csv",
            format!("Our ranges\n\n{}", csv.lines().map(|line| format!(",{line},,\n")).collect::<String>())
        ),
        edited
    );
    says(&here.ok("check range.csv"), &["ok"]);
    for (old, new, said) in [
        ("6+", "lots", "row 2, column C"),
        ("1 to 2", "02-Jan", "not a band"),
        ("grand-empire/", "", "top left cell"),
        ("musketry-range", "musketry-rnage", "musketry-range"),
        ("rifle,none", "rifle,none,none", "outside the table"),
        ("rifle,", "riffle,", "`rifle` is missing"),
    ] {
        here.write("bad.csv", csv.replace(old, new));
        here.fails("odds grand-empire musketry --table bad.csv", &[said]);
    }
}

#[test]
fn a_sweep_can_give_a_row_for_each_situation() {
    let csv = Sandbox::new().ok("odds 'count(input(\"n\", 1), 2, 2)' --vary n=1,2 --csv --wide");
    let rows = [
        "n,result_mean,result_sd,result: 0,result: 1,result: 2,refused",
        "1,0.5,0.5,0.5,0.5,0.0,",
        "2,1.0,0.7071067811865476,0.25,0.5,0.25,",
    ];
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows);
}

#[test]
fn flat_odds_have_flat_bars() {
    let here = Sandbox::new();
    for dice in ["d66", "d666", "d%", "d33", "d37", "d101", "d1000", "d50*3+1"] {
        let text = here.ok(&format!("odds {dice}"));
        let bars: std::collections::BTreeSet<usize> = text.lines().map(|line| line.matches('█').count()).collect();
        assert_eq!(bars.len(), 2, "{text}");
    }
    says(&here.ok("odds d997"), &[" only "]);
}

#[test]
fn the_questions_beside_anydice_and_icepool_have_their_means() {
    let (here, page) = (Sandbox::new(), include_str!("../book/src/hobbyists/anydice.md"));
    let rows = page.lines().filter_map(|line| {
        let [mean, dice] = line.trim_end_matches('|').rsplit('|').take(2).map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((dice.trim_matches('`'), mean.parse::<f64>().ok()?))
    });
    let checked = rows.inspect(|(dice, mean)| {
        let found = here.json(&format!("odds '{dice}'"))["outputs"]["result"]["mean"].as_f64().unwrap();
        assert!((found - mean).abs() < 0.00006, "{dice}: {found}");
    });
    assert_eq!(checked.count(), 14);
}
