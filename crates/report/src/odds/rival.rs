//! Two subjects side by side, such as `2d6` and `d12`.

use linstock_core::{Diagnostic, Fault, Result};
use linstock_engine::{Odds, Query, Situation};

use super::{Compared, Forecast};
use crate::number::percent;
use crate::situation::{settings, title};

/// A subject whose words are longer than this heads its columns as `first` or `second`.
const LONGEST_NAME: usize = 12;

/// A subject in a few words.
pub(super) fn subject(situation: &Situation) -> String {
    let [changed, _] = settings(situation, &[]);
    format!("{} {changed}", title(situation)).trim_end().to_owned()
}

impl Forecast {
    /// These odds with another subject's beside them, in place of any baseline. If the rival has none of the outputs that
    /// the query names, it gives those that it has. Outputs of one name are set together, and if there are none, the
    /// first of each.
    pub fn against(
        mut self,
        rival: Situation,
        query: &Query,
        mut find: impl FnMut(&Situation, &Query) -> Result<Odds>,
    ) -> Result<Self> {
        let mut rival = Self::new(rival.clone(), query, None, &mut find).or_else(|fault| match query.of_all() {
            Some(all) if fault.fault() == Fault::Invalid => Self::new(rival, &all, None, find),
            _ => Err(fault),
        })?;
        for side in [&mut self, &mut rival] {
            side.odds.as_ref().map_err(Diagnostic::clone)?;
            side.baseline = None;
        }
        Ok(Self { rival: Some(rival.into()), ..self })
    }

    /// What heads the two sides of each output.
    pub(super) fn side_names(&self) -> [String; 2] {
        match self.rival.as_ref().map(|rival| [subject(&self.situation), subject(&rival.situation)]) {
            None => ["before", "after"].map(str::to_owned),
            Some(both) if both[0] != both[1] && both.iter().all(|it| it.chars().count() <= LONGEST_NAME) => both,
            Some(_) => ["first", "second"].map(str::to_owned),
        }
    }

    /// How often each would come out higher, if both were rolled.
    pub(super) fn contest(&self, output: Compared<'_>) -> Option<String> {
        let (ours, theirs) = (output.before.filter(|_| self.rival.is_some())?.output, output.after.output);
        ours.mean().and(theirs.mean())?;
        let (mut below, mut rest, mut chances) = (0.0, theirs.outcomes().iter().peekable(), [0.0; 3]);
        let at_least = theirs.at_least();
        for outcome in ours.outcomes() {
            below += std::iter::from_fn(|| rest.next_if(|it| it.value < outcome.value)).map(|it| it.p).sum::<f64>();
            let level = rest.peek().filter(|it| it.value == outcome.value).map(|it| it.p);
            let above = at_least.get(at_least.len() - rest.len() + usize::from(level.is_some()));
            for (sum, chance) in chances.iter_mut().zip([below, level.unwrap_or(0.0), above.copied().unwrap_or(0.0)]) {
                *sum += outcome.p * chance;
            }
        }
        let is_certain = chances.iter().filter(|chance| **chance > 0.0).count() == 1;
        let [higher, level, lower] =
            chances.map(|it| percent(if is_certain { it.round() } else { it.min(1.0_f64.next_down()) }));
        let [first, second] = self.side_names();
        Some(format!("Rolled against each other: {first} higher {higher}, level {level}, {second} higher {lower}."))
    }
}

/// Each output of one subject with that of the other.
pub(super) fn paired<'a>(ours: &[Compared<'a>], theirs: &[Compared<'a>]) -> Vec<Compared<'a>> {
    let pair = |ours: &Compared<'a>, theirs: &Compared<'a>| Compared { before: Some(ours.after), after: theirs.after };
    let namesakes = ours.iter().filter_map(|own| Some(pair(own, theirs.iter().find(|it| it.name() == own.name())?)));
    let namesakes: Vec<Compared<'a>> = namesakes.collect();
    if namesakes.is_empty() {
        ours.first().zip(theirs.first()).map(|(a, b)| pair(a, b)).into_iter().collect()
    } else {
        namesakes
    }
}
