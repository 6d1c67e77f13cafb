//! Faulty runs of a real climber. They are recordings, so they keep their faults when the climber is mended.

use super::*;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Edition;

/// A row of a recording: for how many ticks, the feet, the yaw, whether grounded, and the state.
type Row = (usize, f64, f64, f64, f32, bool, String);

fn faults_of(name: &str, edition: Edition) -> Vec<FaultKind> {
    let path = format!("{}/src/referee/dim3/tests/recordings/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut scene = Scene::load(format!("{path}.toml")).unwrap();
    scene.referee = edition;
    let mut frames = Vec::new();
    for row in csv::Reader::from_path(format!("{path}.csv")).unwrap().deserialize::<Row>() {
        let (ticks, x, y, z, yaw, grounded, state) = row.unwrap();
        let state = *State::ALL.iter().find(|each| each.name() == state).unwrap();
        let climb = Some(Box::new(Climb { state, ..Climb::default() }));
        let frame = Frame { feet: DVec3::new(x, y, z), yaw, climb, ..character_at([0.0; 3], grounded) };
        frames.extend(std::iter::repeat_n(frame, ticks));
    }
    frames[1..].iter_mut().zip(scene.script(scene.hz)).for_each(|(frame, held)| frame.held = held);
    let mut referee = Referee::new(&entrant(&scene, "climb"));
    referee.catch_up(&Recording { hz: scene.hz, frames, actors: Vec::new() });
    referee.faults.iter().map(|fault| fault.kind).collect()
}

#[test]
fn the_second_edition_names_the_faults_that_the_first_misses() {
    for (name, kind) in [
        ("steep-mesh", FaultKind::SteepClimb),
        ("steep-blocks", FaultKind::SteepClimb),
        ("ledge-beside-a-wall", FaultKind::Stuck),
        ("window-sill", FaultKind::Stuck),
        ("twitch", FaultKind::Jitter),
    ] {
        assert_eq!(faults_of(name, Edition::Second), [kind], "{name}");
        assert_eq!(faults_of(name, Edition::First), [], "{name}");
    }
}
