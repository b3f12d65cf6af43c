//! One pass through a battle's events, which stops to look at the end of each turn.

use linstock_core::Result;

use super::story::{Storyteller, Telling};
use super::{Level, Turn, losses};
use crate::action::Status;
use crate::erased::Position;
use crate::scene::Scene;
use crate::{Battle, Picture};

/// The armies as they were drawn up, and then each turn.
pub(super) fn turns(battle: &Battle) -> Result<Vec<Turn>> {
    let (mut position, mut storyteller) = (battle.start.duplicate(), Storyteller::new(battle));
    let (mut earlier, mut turns) = (position.scene(), Vec::new());
    let mut is_deployed = false;
    turns.push(look(0, &*position, &mut earlier));
    for entry in battle.journal() {
        let mut tellings = Vec::new();
        for event in &entry.events {
            let (turn, (told, recounted)) = (position.turn(), position.retell(event));
            tellings.push(Telling { turn, told, recounted });
            position.replay(event)?;
            // The event that begins a turn moves nobody, so the last turn's end can still be seen.
            if position.turn() != turn {
                turns.push(look(turn, &*position, &mut earlier));
                is_deployed = true;
            }
        }
        storyteller.hear(entry, tellings);
        if !is_deployed {
            earlier = position.scene();
            turns[0] = look(0, &*position, &mut earlier);
            let is_to_deploy = |it: &crate::scene::Counter| it.unit.status == Status::Fighting && it.at.is_none();
            is_deployed = earlier.board.is_none() || !earlier.counters.iter().any(is_to_deploy);
        }
    }
    turns.push(look(position.turn(), &*position, &mut earlier));
    turns.iter_mut().skip(1).for_each(|turn| turn.story = storyteller.story_of(turn.number));
    let is_begun = battle.journal().iter().skip(1).any(|entry| entry.turn == battle.turn());
    turns.pop_if(|last| !is_begun && last.story.is_empty() && last.losses.iter().all(|it| it.before == it.after));
    Ok(turns)
}

/// How things stand, against how they stood `earlier`, which is then brought up to date.
fn look(number: u32, position: &dyn Position, earlier: &mut Scene) -> Turn {
    let mut scene = position.scene();
    scene.caption = if number == 0 { "The start".to_owned() } else { format!("Turn {number}") };
    for (at, counter) in scene.counters.iter_mut().enumerate() {
        let was_at = earlier.counters.get(at).and_then(|it| it.at);
        counter.came_from = was_at.filter(|was_at| counter.at.is_some_and(|at| at != *was_at));
        (counter.order, counter.bound_for) = (None, None);
    }
    let losses = losses::between(earlier, &scene);
    let mut sides = losses.iter().filter(|it| it.level == Level::Side);
    let strengths = [(); 2].map(|()| sides.next().map_or(0, |side| side.after));
    let has_board = scene.board.is_some();
    let board = if has_board { position.board().cropped(0) } else { Picture::new() };
    let kept = has_board.then(|| scene.clone());
    *earlier = scene;
    Turn { number, story: Vec::new(), strengths, losses, scene: kept, board }
}
