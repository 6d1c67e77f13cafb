//! Holds a scene's named goals against a search.

use super::{Answer, Budget, Survey, Target, point};
use crate::controllers::Entrant;
use surefoot_scenes::{Goal, Level, Scene};

/// A sentence for each goal of `scene` that is not as it says, or that could not be decided.
pub(crate) fn unmet_goals(scene: &Scene, entrant: &Entrant) -> Vec<String> {
    let Level::Dim2(level) = &scene.level else { return Vec::new() };
    let targets: Vec<_> =
        level.goals.iter().map(|goal| Target { at: goal.at, within: goal.within }).collect();
    if targets.is_empty() {
        return Vec::new();
    }
    let mut survey = match Survey::new(scene, entrant, targets) {
        Ok(survey) => survey,
        Err(error) => return vec![format!("the goals are undecided: {error}")],
    };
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
