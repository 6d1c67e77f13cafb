//! Each test draws a small level, and asks the search about it.

mod limits;
mod maps;
mod moves;
mod probe;
mod routes;

use super::{Access, Answer, Budget, Map, Route, Survey, Target};
use crate::controllers::tests::entrant;
use crate::run_scene;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{ControllerName, Scene};

/// A scene with its spawn at the origin, a `[[solid]]` for each of `boxes`, and then `rest`.
fn scene(boxes: &[[f64; 4]], rest: &str) -> Scene {
    let solid = |[left, bottom, right, top]: &[f64; 4]| {
        format!("[[solid]]\nbox = [[{left}, {bottom}], [{right}, {top}]]\n")
    };
    let solids: String = boxes.iter().map(solid).collect();
    Scene::parse(&format!("format = 1\ncharacter.spawn = [0, 0]\n{solids}{rest}"), "level.toml").unwrap()
}

fn survey(scene: &Scene, controller: ControllerName, to: Option<[f64; 2]>) -> Survey {
    let targets = to.map(|at| Target { at: at.into(), within: 0.5 }).into_iter().collect();
    Survey::new(scene, &entrant(scene, controller.name()), targets).unwrap()
}

fn map(scene: &Scene) -> Map {
    let mut survey = Survey::of_level(scene, &entrant(scene, "shape-cast")).unwrap();
    let map = crate::slices::finish(survey.map(&Budget::default()));
    assert!(map.is_complete);
    map
}

/// The access of the surface that passes through `point`.
fn access(map: &Map, point: [f64; 2]) -> Access {
    let point = DVec2::from(point);
    let there = map.surfaces.iter().find(|mapped| mapped.surface.nearest(point).distance(point) < 0.02);
    there.unwrap_or_else(|| panic!("no surface at {point}")).access
}

/// The route to `to`, after its text has been read back and has passed as a scene; `None` if there is none.
fn route(scene: &Scene, controller: ControllerName, to: [f64; 2]) -> Option<Route> {
    let mut survey = survey(scene, controller, Some(to));
    crate::slices::finish(survey.seek_targets(&Budget::default()));
    let route = match survey.answer(0) {
        Answer::Route(route) => *route,
        Answer::NoRoute => return None,
        Answer::Undecided(why) => panic!("{why}"),
    };
    let written = Scene::parse(&route.scene.to_toml(), "route.toml").unwrap();
    assert!(written.default_controllers().contains(&controller));
    for &each in written.default_controllers() {
        let verdict = run_scene(&written, each);
        assert!(verdict.passed(), "{verdict}");
    }
    assert!(route.end.distance(to.into()) <= 0.5);
    Some(route)
}
