use super::*;
use crate::controllers::tests::{entrant, played};
use crate::run_scene;

/// A run at 6 m/s along a floor for one second, with more keys at the `top` and at the `end`.
fn walk(top: &str, end: &str) -> Scene {
    let text = format!(
        "format = 1\nduration = 1\n{top}\n[character]\nspawn = [0, 0.05]\n\
         [motor]\nground_accel_time = 0\nair_accel_time = 0\n\
         [[solid]]\nbox = [[-5, -1], [20, 0]]\n[[input]]\nx = 1\n{end}"
    );
    Scene::parse(&text, "walk.toml").unwrap()
}

fn judge(expectation: &str) -> Verdict {
    run_scene(&walk("", &format!("[[expect]]\n{expectation}")), ControllerName::RaysClassic)
}

fn outcome_after(ticks: usize, expectation: &str) -> Outcome {
    let scene = walk("", &format!("[[expect]]\n{expectation}"));
    let mut run = Run::new(&entrant(&scene, "rays-classic"));
    for held in scene.script(scene.hz).take(ticks) {
        run.step(held);
    }
    Verdict::of(&scene, &run).outcome()
}

#[test]
fn at_judges_one_tick() {
    assert!(judge("at = 0.5\nx = [2.99, 3.01]\nspeed = [5.99, 6.01]\ngrounded = true").passed());
    let reason = judge("at = 0.5\nx = [3.05, inf]").reason().unwrap();
    assert_eq!(reason, "tick 30: expected at 0.5 s: x in [3.05, inf], but it is 3");
}

#[test]
fn during_judges_every_tick_and_both_ends() {
    assert!(judge("during = [0.5, 1]\nx = [2.95, 6.05]").passed());
    assert_eq!(judge("during = [0.5, 1]\nx = [3.05, 6.05]").failures()[0].tick, 30);
    assert_eq!(judge("during = [0.5, 1]\nx = [2.95, 5.95]").failures()[0].tick, 60);
}

#[test]
fn no_event_judges_every_tick_of_its_time() {
    assert!(
        judge("during = [0.5, 1]\nno_event = 'land'").passed() && judge("by = 1\nno_event = 'jump'").passed()
    );
    for time in ["during = [0, 1]", "by = 1"] {
        let reason = judge(&format!("{time}\nno_event = 'land'")).reason().unwrap();
        assert!(
            reason.starts_with("tick 3: ") && reason.ends_with("no `land` event, but there is one"),
            "{reason}"
        );
    }
}

#[test]
fn by_wants_all_conditions_on_one_tick() {
    assert!(judge("by = 1\nevent = \"land\"\nx = [0, 1]").passed());
    assert!(!judge("by = 1\nevent = \"land\"\nx = [2, 3]").passed());
    assert!(!judge("by = 0.5\nx = [3.05, 9]").passed());
    assert_eq!(judge("by = 1\nx = [2.01, 2.02]").failures()[0].tick, 20);
}

#[test]
fn a_run_in_progress_fails_only_once_it_is_certain() {
    for expectation in ["at = 0.5\nx = [9, 10]", "by = 0.5\nx = [9, 10]", "during = [0, 1]\nx = [0, 2.95]"] {
        assert_eq!(outcome_after(29, expectation), Outcome::Pending, "{expectation}");
        assert_eq!(outcome_after(30, expectation), Outcome::Failed, "{expectation}");
    }
    assert_eq!(outcome_after(59, "at = 0\nx = [0, 0]"), Outcome::Pending);
    assert_eq!(outcome_after(60, "at = 0\nx = [0, 0]"), Outcome::Passed);
}

#[test]
fn a_fault_fails_unless_it_is_allowed() {
    let mut scene = walk("", "[[solid]]\nbox = [[3, 0.45], [3.5, 0.55]]");
    assert!(run_scene(&scene, ControllerName::RaysClassic).reason().unwrap().contains("penetration"));
    scene.allow_faults = FaultKind::ALL.to_vec();
    assert!(run_scene(&scene, ControllerName::RaysClassic).passed());
}

#[test]
fn a_known_failure_must_fail() {
    let known = "known_failing = [\"rays-classic\"]";
    let failing = run_scene(&walk(known, "[[expect]]\nat = 1\nx = [0, 1]"), ControllerName::RaysClassic);
    assert!(!failing.passed() && failing.is_as_expected());
    let passing = run_scene(&walk(known, ""), ControllerName::RaysClassic);
    assert!(passing.passed() && !passing.is_as_expected());
}

#[test]
#[should_panic(expected = "cannot run for inf s")]
fn a_run_without_end_is_refused() {
    let mut scene = Scene::open("tile-floor").unwrap();
    scene.duration = f64::INFINITY;
    run_scene(&scene, ControllerName::Rays);
}

#[test]
fn a_verdict_gives_the_kind_of_a_fault_and_the_hash_of_its_run() {
    let scene = Scene::open("rays-thin-slab").unwrap();
    let [classic, mended] =
        [ControllerName::RaysClassic, ControllerName::Rays].map(|name| run_scene(&scene, name));
    let kinds: Vec<_> = classic.failures().iter().map(|failure| failure.fault).collect();
    assert_eq!(kinds, [Some(FaultKind::Penetration), None]);
    let run = played("rays-thin-slab", "rays");
    assert!(mended.hash() == run.recording().hash() && mended.hash() != classic.hash());
}
