//! Telling a real difference from luck.

use linstock_report::number::{interval, thousands};

use crate::forecast::Tally;
use crate::{Battle, Side};

/// A difference of so many standard errors is well beyond chance, which gives one about 3 times in 1,000.
const CLEAR: f64 = 3.0;
/// One of so many is at the edge of a 95% interval.
const LIKELY: f64 = 1.96;
/// A battle is close to even if each side's share of the decided games is surely within this of a half.
const CLOSE: f64 = 0.1;

/// How many standard errors lie between two counts of things that would be equally likely but for a real difference.
fn errors(one: u64, other: u64) -> f64 {
    one.abs_diff(other) as f64 / ((one + other).max(1) as f64).sqrt()
}

fn leader(tally: &Tally) -> Side {
    Side::BOTH[usize::from(tally.forecast.wins[1] > tally.forecast.wins[0])]
}

/// The side whose lead is well beyond chance.
pub(super) fn favoured(tally: &Tally) -> Option<Side> {
    let [first, second] = tally.forecast.wins;
    (errors(first, second) >= CLEAR).then(|| leader(tally))
}

pub(super) fn balance(battle: &Battle, tally: &Tally) -> String {
    let ([first, second], leader) = (tally.forecast.wins, battle.sides()[leader(tally).index()]);
    let (errors, (low, high)) =
        (errors(first, second), interval(first as f64 / (first + second).max(1) as f64, first + second));
    let is_close = low > 0.5 - CLOSE && high < 0.5 + CLOSE;
    match () {
        () if first + second == 0 => "No game had a winner.".to_owned(),
        () if errors >= CLEAR => {
            format!("With these bots it {}favours {leader}.", if is_close { "slightly " } else { "" })
        }
        () if errors >= LIKELY => {
            let games = thousands(4 * tally.forecast.games);
            format!("The lead for {leader} may be luck. Play {games} games to tell.")
        }
        () if is_close => "With these bots it is close to even.".to_owned(),
        () => "Neither side's lead is more than chance could give.".to_owned(),
    }
}

/// How one result's share of the games differs between two runs that shared their dice.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shift {
    pub(super) change: f64,
    /// Its 95% interval.
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) is_clear: bool,
}

impl Shift {
    /// For each side's wins, and the draws. Only games that ended differently tell anything, so this is McNemar's
    /// test, with the interval of Bonett and Price, which adds one such game each way.
    pub(super) fn all(before: &Tally, after: &Tally) -> [Self; 3] {
        [Some(Side::First), Some(Side::Second), None].map(|result| {
            let pairs =
                || before.winners.iter().zip(&after.winners).map(|(one, other)| (*one == result, *other == result));
            let [gained, lost] =
                [(false, true), (true, false)].map(|way| pairs().filter(|it| *it == way).count() as u64);
            let games = after.forecast.games as f64 + 2.0;
            let [up, down] = [gained, lost].map(|count| (count + 1) as f64 / games);
            let spread = LIKELY * ((up + down - (up - down) * (up - down)) / games).sqrt();
            let [low, high] = [-spread, spread].map(|spread| (up - down + spread).clamp(-1.0, 1.0));
            Self {
                change: after.per_game(gained as f64 - lost as f64),
                low,
                high,
                is_clear: errors(gained, lost) >= CLEAR,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(winners: &[(Option<Side>, usize)]) -> Tally {
        let mut tally = Tally::new(Vec::new());
        tally.winners = winners.iter().flat_map(|(winner, games)| vec![*winner; *games]).collect();
        tally.forecast.games = tally.winners.len() as u64;
        tally.forecast.wins =
            Side::BOTH.map(|side| tally.winners.iter().filter(|it| **it == Some(side)).count() as u64);
        tally
    }

    const RED: Option<Side> = Some(Side::First);
    const BLUE: Option<Side> = Some(Side::Second);

    #[test]
    fn only_a_lead_of_three_standard_errors_favours_a_side() {
        assert_eq!(favoured(&tally(&[(RED, 35), (BLUE, 63), (None, 2)])), None);
        assert_eq!(favoured(&tally(&[(RED, 35), (BLUE, 65)])), BLUE);
        assert_eq!([8, 9].map(|games| favoured(&tally(&[(RED, games)]))), [None, RED]);
    }

    #[test]
    fn a_shift_is_judged_by_the_games_that_ended_differently() {
        // Unpaired, 50% against 60% in 100 games would be well within chance.
        let [red, _, draws] = Shift::all(&tally(&[(RED, 50), (BLUE, 50)]), &tally(&[(RED, 60), (BLUE, 40)]));
        assert!(red.is_clear && red.change == 0.1 && !draws.is_clear);
        assert_eq!([red.low, red.high].map(|it| (1000.0 * it).round()), [34.0, 162.0]);
        let [red, ..] = Shift::all(&tally(&[(RED, 50), (BLUE, 50)]), &tally(&[(BLUE, 40), (RED, 60)]));
        assert!(!red.is_clear && red.low < 0.0);
    }
}
