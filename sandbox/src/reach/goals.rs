//! Holds a scene's named goals against a search.

use super::{Answer, Budget, Survey, Target, point};
use crate::controllers::Entrant;
use surefoot_scenes::{Goal, Level, Scene};

impl Target {
    pub(super) fn of(goal: &Goal) -> Self {
        Self { at: goal.at, within: goal.within }
    }
}

/// A sentence for each goal of `scene` that is not as it says, or that could not be decided. An error says why
/// they cannot be searched for with a guest.
pub(crate) async fn unmet_goals(
    scene: &Scene,
    entrant: &Entrant,
    budget: &Budget,
) -> anyhow::Result<Vec<String>> {
    let Level::Dim2(level) = &scene.level else { return Ok(Vec::new()) };
    let goals = || level.goals.iter().filter(|goal| goal.is_checked);
    let targets: Vec<_> = goals().map(Target::of).collect();
    if targets.is_empty() {
        return Ok(Vec::new());
    }
    let mut survey = match Survey::new(scene, entrant, targets) {
        Err(error) if !entrant.spec.is_guest() => {
            return Ok(vec![format!("the goals are undecided: {error}")]);
        }
        survey => survey?,
    };
    survey.seek_targets(budget).await;
    let complaint = |(index, goal): (usize, &Goal)| {
        let news = match (survey.answer(index), goal.reachable) {
            (Answer::Route(_), true) | (Answer::NoRoute, false) => return None,
            (Answer::Route(route), false) => format!("should be out of reach, but there is a route: {route}"),
            (Answer::NoRoute, true) => format!("should be reachable, but {}", survey.why_not(index)),
            (Answer::Undecided(why), _) => format!("is undecided: {why}"),
        };
        Some(format!("goal `{}` at {} {news}", goal.name, point(goal.at)))
    };
    Ok(goals().enumerate().filter_map(complaint).collect())
}

#[cfg(feature = "gui")]
pub(crate) fn has_checked_goals(scene: &Scene) -> bool {
    matches!(&scene.level, Level::Dim2(level) if level.goals.iter().any(|goal| goal.is_checked))
}
