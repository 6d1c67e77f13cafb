//! A controller that is no part of the library, written as a new one would be.

use super::*;
use crate::hunt::{Hunt, Progress, Source};
use crate::record::Claims;
use crate::run::Run;
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use std::sync::Arc;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{ControllerName, FaultKind, Scene};

/// It never falls, and nothing stops it. It has no snapshots.
struct Glider {
    feet: DVec3,
    speed: f32,
}

impl Controller<Physics2d> for Glider {
    fn tick(&mut self, step: Step<'_, Physics2d>) -> Frame {
        self.feet.x += f64::from(step.held.x * self.speed * step.dt);
        Frame { feet: self.feet, claims: Claims { grounded: true, ..Claims::default() }, ..Frame::default() }
    }
}

const GLIDING: Plug2d = Plug2d {
    start: &|it| Box::new(Glider { feet: it.spawn.feet, speed: it.settings.motor.speed }),
    algorithm: None,
    allowance: |_| Allowance { skin: 0.0, is_skin_inside: false, slopes: [45.0; 2], max_fall_speed: 0.0 },
};

pub(crate) const GLIDER: Spec = Spec {
    name: "glider",
    title: "Glider",
    about: "goes through everything",
    version: None,
    hue: Hue(0),
    is_ours: false,
    fixed_as: None,
    supports: Supports::Known(&[]),
    plug: Plug::Dim2(GLIDING),
};

/// The controller or variant `name` on `scene`.
pub(crate) fn entrant(scene: &Scene, name: &str) -> Entrant {
    Entrant::named(&Terrain::new(&scene.level), scene, name).unwrap()
}

/// The whole run of the bundled scene `source`.
pub(crate) fn played(source: &str, name: &str) -> Run {
    let scene = Scene::open(source).unwrap();
    Run::scripted(&entrant(&scene, name), &scene)
}

#[test]
fn a_new_controller_is_run_judged_and_hunted_from_its_spec_alone() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\ninput = [{ x = 1 }]\n\
                solid = [{ box = [[-9, -1], [90, 0]] }, { box = [[3, 0], [4, 3]], name = 'wall' }]";
    let scene = Scene::parse(text, "wall.toml").unwrap();
    let glider = Entrant::new(&Terrain::new(&scene.level), &scene, &GLIDER).unwrap();
    let verdict = Verdict::of(&scene, &Run::scripted(&glider, &scene));
    assert_eq!((verdict.name(), verdict.controller()), ("glider", ControllerName::Other));
    assert!(verdict.reason().unwrap().contains("into `wall`"), "{verdict}");
    let hunted = Hunt::new(Source::Level(Arc::new(scene), glider), 4000).run(&Progress::default());
    assert!(hunted.findings.iter().any(|finding| finding.fault.kind == FaultKind::Penetration));
}

/// A glider that panics beyond x = 2.
struct Brittle(Glider);

impl Controller<Physics2d> for Brittle {
    fn tick(&mut self, step: Step<'_, Physics2d>) -> Frame {
        assert!(self.0.feet.x <= 2.0);
        self.0.tick(step)
    }
}

#[test]
fn a_panic_is_one_fault_of_its_run_and_a_hunt_goes_on() {
    const BRITTLE: Spec = Spec {
        plug: Plug::Dim2(Plug2d {
            start: &|it| Box::new(Brittle(Glider { feet: it.spawn.feet, speed: it.settings.motor.speed })),
            ..GLIDING
        }),
        ..GLIDER
    };
    let text = "format = 1\ncharacter = { spawn = [0, 0] }\ninput = [{ x = 1 }]\nsolid = [{ box = [[-9, -1], [9, 0]] }]";
    let scene = Scene::parse(text, "floor.toml").unwrap();
    let brittle = Entrant::new(&Terrain::new(&scene.level), &scene, &BRITTLE).unwrap();
    let run = Run::scripted(&brittle, &scene);
    let [fault] = run.faults() else { panic!("{:?}", run.faults()) };
    assert_eq!(
        (fault.kind, fault.sentence.as_str()),
        (FaultKind::NonFinite, "panicked, and gave no position")
    );
    assert!((2.0..2.3).contains(&fault.place.x) && run.recording().last().feet == fault.place);
    assert!(!Verdict::of(&scene, &run).is_as_expected());
    let hunted = Hunt::new(Source::Level(Arc::new(scene), brittle), 2000).run(&Progress::default());
    assert_eq!(hunted.coverage.ticks(), 2000);
    assert!(hunted.findings.iter().any(|finding| finding.fault.kind == FaultKind::NonFinite));
}

#[test]
fn every_name_that_a_scene_can_give_is_plugged_in_with_its_dimensions() {
    for scene in ["playground", "course"].map(|name| Scene::open(name).unwrap()) {
        let terrain = Terrain::new(&scene.level);
        let able = REGISTRY.iter().filter(|spec| Entrant::new(&terrain, &scene, spec).is_some());
        assert_eq!(Vec::from_iter(able.map(|spec| spec.name)), scene.names());
    }
}

#[test]
fn a_variant_runs_as_its_controller_would_with_that_tuning_and_rate() {
    let scene = Scene::open("variants").unwrap();
    let all =
        Roster::default().entrants(&Terrain::new(&scene.level), &scene, &scene.default_names()).unwrap();
    let hash = |entrant: &Entrant, scene: &Scene| Run::scripted(entrant, scene).recording().hash();
    for (index, variant) in all.iter().enumerate() {
        let alone = variant.alone_in(&scene);
        assert_eq!(hash(variant, &scene), hash(&entrant(&alone, "shape-cast"), &alone), "{variant}");
        let differs =
            |other: &Entrant| other.hue != variant.hue && hash(other, &scene) != hash(variant, &scene);
        assert!(all[..index].iter().all(differs));
    }
}

#[test]
fn a_3d_scene_that_names_no_controller_is_for_climb_alone() {
    let scene =
        Scene::parse("format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]", "plain.toml").unwrap();
    assert_eq!([scene.default_names(), scene.intended_names()], [["climb"], ["climb"]]);
    assert!(Entrant::named(&Terrain::new(&scene.level), &scene, "rapier").is_err());
}

#[test]
fn rapier_3d_claims_walking_and_not_climbing() {
    let caveat = |source| entrant(&Scene::open(source).unwrap(), "rapier-3d").caveat();
    assert_eq!(caveat("course").as_deref(), Some("Not supported: climbing"));
    assert_eq!(caveat("staircase"), None);
}

/// Its grab is a `pop` in most scenes, which would hide a scene that shows nothing else.
#[test]
fn the_wall_climb_tutorial_misses_an_expectation_in_each_scene_of_its_faults() {
    let names =
        surefoot_scenes::bundled().filter(|it| it.group() == "faults" && it.name().starts_with("climb-"));
    let scenes: Vec<_> = names.map(|bundled| bundled.load().unwrap()).collect();
    assert!(scenes.len() >= 10);
    for scene in scenes {
        let verdict = crate::run_scene(&scene, ControllerName::ClimbClassic);
        assert!(verdict.failures().iter().any(|failure| failure.fault.is_none()), "{}", scene.name);
    }
}

#[test]
fn the_wall_climb_tutorial_depends_on_the_frame_rate() {
    let mut scene = Scene::open("climb-frame-rate").unwrap();
    assert!(!crate::run_scene(&scene, ControllerName::ClimbClassic).passed());
    scene.hz = 60.0;
    assert!(crate::run_scene(&scene, ControllerName::ClimbClassic).passed());
}
