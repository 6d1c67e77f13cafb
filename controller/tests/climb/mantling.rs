//! Pulling up onto tops, and refusing to.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, Refusal, State};

/// Pushes until a mantle starts, and then lets it finish alone.
#[track_caller]
fn mantle(rig: &mut Rig) {
    rig.hold_until(FORWARD, State::Mantling, 5.0);
    rig.hold_each(Input::default(), 0.7, |rig| rig.check_state(State::Mantling));
    rig.hold_until(IDLE, State::Free, 0.15);
    rig.check(rig.character.is_grounded(), "the mantle ended in the air");
    let end = rig.feet();
    rig.hold(IDLE, 0.3);
    rig.check_near("drift", rig.feet().distance(end), 0.0, 0.003);
    rig.check(rig.top_speed < 5.0, &format!("moved at {}", rig.top_speed));
}

#[track_caller]
fn refuse(rig: &mut Rig, refusal: Refusal) {
    rig.hold(FORWARD, 4.0);
    rig.check(!rig.events.contains(&Event::Mantle), "mantled");
    rig.check_near("speed", rig.speed(), 0.0, 0.001);
    rig.check(rig.character.refusal() == Some(refusal), "wrong refusal");
}

#[test]
fn a_wall_of_any_height_and_thickness_is_mantled() {
    for (height, thickness) in
        [(0.3, 5.0), (0.7, 0.6), (1.1, 5.0), (1.55, 5.0), (1.6, 0.2), (4.0, 5.0), (4.0, 0.2)]
    {
        for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
            let wall = block([-8.0, 0.0, -1.0 - thickness], [8.0, height, -1.0]);
            rig.add(if as_mesh { meshed(wall) } else { wall });
            rig.label += &format!(", wall {height} by {thickness}");
            mantle(&mut rig);
            rig.check_stands_at(height);
            rig.check((-1.0 - thickness.min(1.0)..-1.0).contains(&rig.feet().z), "not on the top");
            assert_eq!(rig.events.iter().filter(|&&event| event == Event::Grab).count(), 1);
        }
    }
}

#[test]
fn a_sloped_top_on_a_leaning_wall_is_mantled_onto_its_real_surface() {
    for (lean, slope) in
        [(0.0_f32, 20.0_f32), (0.0, 45.0), (0.0, -30.0), (25.0, 0.0), (-25.0, 0.0), (15.0, 30.0)]
    {
        for mut rig in rigs() {
            let (lip, rise) = (-2.0 - 4.0 * lean.to_radians().tan(), slope.to_radians().tan());
            rig.add(prism(&[(-2.0, 0.0), (lip, 4.0), (lip - 4.0, 4.0 + 4.0 * rise), (lip - 4.0, 0.0)]));
            rig.label += &format!(", lean {lean}°, top {slope}°");
            mantle(&mut rig);
            let off_slope = rig.settings.body.radius * (1.0 / slope.to_radians().cos() - 1.0);
            rig.check_stands_at(4.0 + (lip - rig.feet().z) * rise + off_slope);
        }
    }
}

#[test]
fn a_shelf_or_a_window_with_just_enough_room_is_mantled() {
    for mut rig in rigs() {
        let body = rig.settings.body;
        rig.add(block([-8.0, 0.0, -9.0], [8.0, 3.0, -1.0]));
        rig.add(block([-8.0, 3.0, -9.0], [8.0, 9.0, -1.0 - 2.0 * body.radius]));
        rig.add(block([-8.0, 3.02 + body.height, -9.0], [8.0, 9.0, -1.0]));
        mantle(&mut rig);
        rig.check_stands_at(3.0);
    }
}

#[test]
fn a_top_with_no_headroom_is_refused() {
    for (top, overhang) in [(4.0, 3.0), (4.0, -1.0), (1.0, -1.0)] {
        for mut rig in rigs() {
            let roof = top + rig.settings.body.height - 0.1;
            rig.add(block([-8.0, 0.0, -9.0], [8.0, top, -1.0]));
            rig.add(block([-8.0, roof, -9.0], [8.0, roof + 1.0, overhang]).user_data(SMOOTH));
            refuse(&mut rig, Refusal::NoRoomOnTop);
        }
    }
}

#[test]
fn a_top_that_is_too_steep_is_refused() {
    for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
        let house =
            prism(&[(-1.0, 0.0), (-1.0, 4.0), (-4.0, 4.0 + 3.0 * 55.0_f32.to_radians().tan()), (-4.0, 0.0)]);
        rig.add(if as_mesh { meshed(house) } else { house });
        refuse(&mut rig, Refusal::TopTooSteep);
        rig.check_state(State::OnWall);
    }
}
