//! The speed and memory figures of the book: `cargo bench --bench speed`.
//!
//! Commands are timed as whole processes with their output read through a pipe, best of several.

use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use linstock_catalogue::Catalogue;
use linstock_engine::{Query, Sampling, SeededDice};
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SWEEP: &str = "odds grand-empire musketry --of kills --json --vary grade --vary bases=1..12 --vary range=1..3 \
                     --vary target --vary cover";
const VOLLEY: &str = "odds minimal-chance volley close_formation deep_target --of dead --json";
const FIRE: &str = "odds grand-empire musketry grade=old-guard range=2 target=column cover=light --json";
const TRIALS: u64 = 5_000_000;

/// What a command cost.
#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    memory: u64,
    output: u64,
}

fn cost(line: &str, runs: usize) -> Result<Cost> {
    let run = |_| -> Result<Cost> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linstock"));
        command.args(line.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR")).stdout(Stdio::piped());
        let start = Instant::now();
        let mut child = command.spawn()?;
        let output = io::copy(&mut child.stdout.take().ok_or("no pipe")?, &mut io::sink())?;
        let end = child.wait4()?;
        let cost = Cost { time: start.elapsed(), memory: end.rusage.maxrss, output };
        if end.status.success() { Ok(cost) } else { Err(format!("`linstock {line}` failed").into()) }
    };
    let costs = (0..runs).map(run).collect::<Result<Vec<Cost>>>()?;
    let memory = costs.iter().map(|cost| cost.memory).max().unwrap_or(0);
    Ok(Cost { memory, ..costs.into_iter().min_by_key(|cost| cost.time).ok_or("no runs")? })
}

fn row(name: &str, line: &str, runs: usize) -> Result<Cost> {
    let cost = cost(line, runs)?;
    let (time, memory, output) = (cost.time.as_secs_f64() * 1e3, cost.memory as f64 / 1e6, cost.output as f64 / 1e6);
    println!("{name:34} {time:9.1} ms {memory:7.1} MB peak {output:9.3} MB printed");
    Ok(cost)
}

fn ratio(name: &str, slower: Duration, quicker: Duration) {
    println!("{name:34} {:9.2} times\n", slower.as_secs_f64() / quicker.as_secs_f64());
}

/// Six bases of Old Guard at 2" against a column, with the same generator and nothing else.
fn by_hand() -> f64 {
    let mut dice = SeededDice::new(1);
    let mut counts = [0_u64; 19];
    for _ in 0..TRIALS {
        let (one, other) = (dice.below(12) + 1, dice.below(10) + 1);
        let kills = match (one.min(other), one.max(other)) {
            (1, ..6) => 1,
            (8.., _) => 9,
            (6.., _) => 6,
            (4.., _) => 5,
            (_, 4..) => 4,
            _ => 2,
        };
        let kills = (0..kills).filter(|_| dice.below(6) < 3).count();
        counts[kills + (0..kills).filter(|_| dice.below(6) >= 4).count()] += 1;
    }
    counts.iter().zip(0..).map(|(count, kills)| count * kills).sum::<u64>() as f64 / TRIALS as f64
}

fn simulation() -> Result<()> {
    let words = ["grade=old-guard", "bases=6", "range=2", "target=column"];
    let situation = Catalogue::new().rulebook("grand-empire")?.situation("musketry")?.with_words(words)?;
    let by_engine = || -> Result<f64> {
        let odds = situation.simulate(&Query::all(), Sampling::new(TRIALS, 1).on_threads(1), |_| {})?;
        Ok(odds.output("kills")?.mean().ok_or("no mean")?)
    };
    let timed = |name: &str, work: &dyn Fn() -> Result<f64>| -> Result<Duration> {
        let (mut best, mut mean) = (Duration::MAX, 0.0);
        for _ in 0..5 {
            let start = Instant::now();
            mean = black_box(work()?);
            best = best.min(start.elapsed());
        }
        println!("{name:34} {:9.1} ns a trial, mean {mean:.3} kills", best.as_secs_f64() * 1e9 / TRIALS as f64);
        Ok(best)
    };
    let hand = timed("hand-written loop, one core", &|| Ok(by_hand()))?;
    ratio("simulate over the loop", timed("simulate, one core", &by_engine)?, hand);
    Ok(())
}

/// Two thousand orders at the prompt, each timed until it is saved and the next is asked for.
fn orders_at_the_prompt() -> Result<()> {
    const ORDERS: usize = 2000;
    const SAMPLE: usize = 40;
    let folder = tempfile::tempdir()?;
    let linstock = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linstock"));
        command.args(line.split(' ')).current_dir(&folder).stdout(Stdio::null());
        command
    };
    linstock("battle new brigade-action game --seed 1").status()?;
    let mut child = linstock("battle play game").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (mut keys, prompts) = child.stdin.take().zip(child.stderr.take()).ok_or("no pipes")?;
    let mut prompts = BufReader::new(prompts);
    let mut times = Vec::new();
    prompts.read_until(b'>', &mut Vec::new())?;
    for order in ["fire 1st Line at Guards range=2", "umpire set Guards bases=6 kills=0"].iter().cycle().take(ORDERS) {
        let start = Instant::now();
        writeln!(keys, "{order}")?;
        prompts.read_until(b'>', &mut Vec::new())?;
        times.push(start.elapsed());
    }
    drop(keys);
    child.wait()?;
    let save = std::fs::read_to_string(folder.path().join("game"))?;
    save.find(&format!("\norder {ORDERS}: ")).ok_or("some orders were refused")?;
    let mean = |name: &str, times: &[Duration]| {
        let mean = times.iter().sum::<Duration>() / SAMPLE as u32;
        println!("{name:34} {:9.2} ms each", mean.as_secs_f64() * 1e3);
        mean
    };
    let first = mean("the first orders at the prompt", &times[..SAMPLE]);
    let last = mean(&format!("the last, in a save of {:.1} MB", save.len() as f64 / 1e6), &times[ORDERS - SAMPLE..]);
    ratio("the last over the first", last, first);
    Ok(())
}

fn main() -> Result<()> {
    orders_at_the_prompt()?;
    let sweep = row("sweep", SWEEP, 9)?;
    row(
        "triples",
        "odds napoleon-at-war fire --vary bases=1..20 --vary target_bases=2..6 --of skirmishers_lost --json",
        9,
    )?;
    row("duel", "odds napoleon-at-war duel a_bases=5 b_bases=5 --of bases_left --json", 9)?;
    row("script-volley", &format!("{VOLLEY} figures=1000"), 9)?;
    row("script-risk", "odds tests/cases/scripts/risk-battle.rhai attackers=20 defenders=20 --json", 9)?;
    for (name, words) in [
        ("keep-exploding", ""),
        ("paired-off", "dice=20"),
        ("face-to-face", "ours=12 theirs=12"),
        ("largest-set", "dice=100"),
        ("longest-run", "dice=30 sides=20"),
        ("cancelling", ""),
    ] {
        row(name, &format!("odds tests/cases/questions/{name}.rhai {words} --json"), 9)?;
    }
    println!();

    let housed =
        row("sweep with a one-line house rule", &format!("{SWEEP} --house crates/cli/benches/one-line.house.rhai"), 9)?;
    ratio("over the plain sweep", housed.time, sweep.time);
    let version = row("--version", "--version", 200)?;
    ratio("roll over --version", row("roll", "roll grand-empire musketry --seed 1", 200)?.time, version.time);
    simulation()?;

    row("4 bases", &format!("{FIRE} bases=4"), 9)?;
    row("40 bases", &format!("{FIRE} bases=40"), 9)?;
    row("10,000 figures", &format!("{VOLLEY} figures=10000"), 3)?;
    row("a sweep ten times as long", &SWEEP.replace("range=1..3", "range=0.1..3:0.1"), 3)?;
    Ok(())
}
