//! Holds a scene's named goals against a search.

use super::{Answer, Budget, Survey, Target, point};
use crate::simulation::Stage;
use std::sync::Arc;
use surefoot_scenes::{ControllerName, Goal, Level};

/// A sentence for each goal of `stage` that is not as the scene says, or that could not be decided.
pub(crate) fn unmet_goals(stage: &Arc<Stage>, controller: ControllerName) -> Vec<String> {
    let Level::Dim2(level) = &stage.scene.level else { return Vec::new() };
    let targets: Vec<_> =
        level.goals.iter().map(|goal| Target { at: goal.at, within: goal.within }).collect();
    if targets.is_empty() {
        return Vec::new();
    }
    let Some(mut survey) = Survey::new(stage, controller, targets) else { return Vec::new() };
    survey.seek_targets(&Budget::default());
    let complaint = |(index, goal): (usize, &Goal)| {
        let news = match (survey.answer(index), goal.reachable) {
            (Answer::Route(_), true) | (Answer::NoRoute, false) => return None,
            (Answer::Route(route), false) => format!("should be out of reach, but there is a route: {route}"),
            (Answer::NoRoute, true) => format!("should be reachable, but {}", survey.why_not(index)),
            (Answer::Undecided(why), _) => format!("is undecided: {why}"),
        };
        Some(format!("goal `{}` at {} {news}", goal.name, point(goal.at)))
    };
    level.goals.iter().enumerate().filter_map(complaint).collect()
}
