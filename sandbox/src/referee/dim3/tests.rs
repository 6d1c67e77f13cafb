//! Each rule fires on made-up positions, and stays quiet on the nearest legal ones.

use crate::referee::Referee;
use crate::simulation::{Pose, Run, Stage};
use std::sync::Arc;
use surefoot_controller::dim3::Character;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{ControllerName, FaultKind, Scene};

/// The faults of a character that starts at the origin and is then at each of `places`, at 10 Hz.
fn faults(solids: &[&str], places: &[[f64; 3]]) -> Vec<FaultKind> {
    let solids: String = solids.iter().map(|solid| format!("[[solid]]\n{solid}\n")).collect();
    let text = format!("format = 1\ndimensions = 3\nhz = 10\n[character]\nspawn = [0, 0, 0]\n{solids}");
    let stage = Stage::new(Arc::new(Scene::parse(&text, "test.toml").unwrap()));
    let mut recording = Run::new(&stage, ControllerName::Climb).into_recording();
    let mut referee = Referee::new(&stage, ControllerName::Climb);
    for &place in places {
        let mut frame = recording.frames[0];
        frame.pose = Pose::Dim3(Character::new(DVec3::from(place), 0.0));
        recording.frames.push(frame);
        referee.judge_last_tick(&stage, &mut recording);
    }
    recording.faults.iter().map(|fault| fault.kind).collect()
}

#[test]
fn penetration_starts_at_the_core() {
    let walls = [
        "box = [[1, 0, -1], [3, 3, 1]]",
        "cylinder = { base = [2, 0, 0], radius = 1, height = 3 }",
        "hull = [[1, 1, 0], [3, 0, -1], [3, 0, 1], [3, 3, 0]]",
    ];
    for wall in walls {
        assert_eq!(faults(&[wall], &[[0.769, 0.0, 0.0]]), []);
        assert_eq!(faults(&[wall], &[[0.771, 0.0, 0.0]]), [FaultKind::Penetration]);
    }
}

#[test]
fn crossing_a_thin_wall_is_a_tunnel_and_rounding_a_pole_is_not() {
    assert_eq!(faults(&["box = [[0.5, -9, -9], [0.51, 9, 9]]"], &[[1.0, 0.0, 0.0]]), [FaultKind::Tunnel]);
    assert_eq!(faults(&["box = [[0.5, -9, 0], [0.51, 9, 0.01]]"], &[[1.0, 0.0, 0.0]]), []);
}

#[test]
fn a_thin_wall_that_moves_past_is_a_tunnel_unless_it_pushes() {
    let wall = "box = [[0.5, -9, -9], [0.51, 9, 9]]\npath = [[-9, 0, 0]]\nspeed = 10";
    assert_eq!(faults(&[wall], &[[0.0; 3]]), [FaultKind::Tunnel]);
    assert_eq!(faults(&[wall], &[[-0.75, 0.0, 0.0]]), []);
}

#[test]
fn only_a_real_crush_excuses_penetration() {
    let press = "box = [[-9, 1.6, -9], [9, 3, 9]]\npath = [[0, -1, 0]]\nspeed = 1";
    assert_eq!(faults(&[press, "box = [[-9, -1, -9], [9, 0, 9]]"], &[[0.0; 3]]), []);
    assert_eq!(faults(&[press], &[[0.0; 3]]), [FaultKind::Penetration]);
}

#[test]
fn a_spawn_inside_a_solid_has_a_quarter_of_a_second() {
    let floor = "box = [[-9, -1, -9], [9, 0.5, 9]]";
    assert_eq!(faults(&[floor], &[[0.0; 3]; 2]), []);
    assert_eq!(faults(&[floor], &[[0.0; 3]; 3]), [FaultKind::Penetration]);
}

#[test]
fn a_position_that_is_not_a_number_is_a_fault() {
    assert_eq!(faults(&[], &[[f64::NAN; 3]]), [FaultKind::NonFinite]);
}
