//! Which games a forecast of a battle plays.

use linstock_battle::view::Findings;
use linstock_battle::{Battle, Study, Variation};
use linstock_core::{Diagnostic, Result};

use crate::{Catalogue, battles, unset};

impl Catalogue {
    /// Plays a study's games: for each value, if something is to `vary` as in `Reserve.men=1000,2000`, and else with and
    /// without the battle's house rules. After each game, `progress` is told how many there are in all.
    pub fn forecast<'a>(
        &self,
        battle: &'a Battle,
        study: Study,
        vary: Option<&str>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Findings<'a>> {
        let findings = match vary {
            Some(_) if study.is_onward() => {
                let fault = Diagnostic::new("a saved battle is played on as it stands");
                return Err(fault.hint("to vary it, forecast its scenario"));
            }
            None if study.is_onward() => return Findings::play(battle, None, study, progress),
            Some(typed) => {
                let variation = Variation::new(battle, battles::game_for(battle.book()), typed)?;
                Findings::vary(battle, variation, study, progress)?
            }
            None => {
                // A scenario may need its house rule to be set up at all, and then there is no baseline.
                let baseline = (!battle.book().houses().is_empty()).then(|| self.without_house_rules(battle)).flatten();
                Findings::play(battle, baseline.as_ref(), study, progress)?
            }
        };
        unset::warn(battle, Some(findings.effects())).map(|()| findings)
    }
}
