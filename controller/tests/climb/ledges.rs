//! Tops that are awkward to get onto: sills, posts and fences, and those that need `ledge_assist`.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, Refusal, State};
use surefoot_controller::glam::Vec3;

/// Holds forward until the character stands at `height`.
#[track_caller]
fn get_onto(rig: &mut Rig, height: f32) {
    let arrived = (0..(6.0 * rig.hz) as u32).any(|_| {
        rig.tick(Input::new(0.0, 1.0, false));
        rig.character.is_grounded() && (rig.feet().y - height).abs() < 0.02
    });
    rig.check(arrived, &format!("never stood at {height}"));
}

/// Each rig with `ledge_assist` off and on.
fn with_and_without_assist() -> impl Iterator<Item = (usize, Rig)> {
    [false, true].into_iter().flat_map(|assist| {
        wide_rigs().enumerate().map(move |(case, mut rig)| {
            rig.settings.climb.ledge_assist = assist;
            rig.label += &format!(", assist {assist}");
            (case, rig)
        })
    })
}

#[test]
fn a_ledge_beside_a_taller_wall_or_a_post_is_mantled() {
    for (top, width, depth) in [(3.0, 6.0, 8.0), (0.9, 6.0, 8.0), (2.5, 0.1, 0.1), (1.2, 0.1, 0.1)] {
        for offset in [-0.95_f32, -0.6, -0.2, 0.2, 0.5, 0.8] {
            for (case, mut rig) in wide_rigs().enumerate() {
                let near = offset * rig.settings.body.radius;
                let far = near + width * offset.signum();
                rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, top, -1.0]), case));
                rig.add(in_form(
                    block([near.min(far), top, -1.0 - depth], [near.max(far), 20.0, -1.0]),
                    case,
                ));
                rig.label += &format!(", top {top}, {width} wide at {offset} radii");
                get_onto(&mut rig, top);
                rig.hold(FORWARD, 0.7);
                rig.check(rig.feet().z < -2.0, "did not walk on");
            }
        }
    }
}

#[test]
fn a_window_is_climbed_through_off_centre() {
    for (sill, width) in [(0.9, 4.0), (3.0, 4.0), (3.0, 2.6)] {
        for offset in [-0.8, -0.3, 0.45, 0.7] {
            for (case, mut rig) in wide_rigs().enumerate() {
                let half = width * rig.settings.body.radius / 2.0;
                let lintel = sill + rig.settings.body.height + 0.1;
                let parts = [
                    [-8.0, 0.0, -half, 9.0],
                    [half, 0.0, 8.0, 9.0],
                    [-half, 0.0, half, sill],
                    [-half, lintel, half, 9.0],
                ];
                for [left, bottom, right, top] in parts {
                    rig.add(in_form(block([left, bottom, -1.2], [right, top, -1.0]), case));
                }
                rig.label += &format!(", sill {sill}, {width} radii wide, {offset} off");
                rig.place([offset * half, 0.0, 0.0]);
                get_onto(&mut rig, sill);
                rig.hold(FORWARD, 1.0);
                rig.check(rig.feet().z < -2.0, "did not get through");
            }
        }
    }
}

#[test]
fn a_fence_is_got_over_however_thin() {
    for (height, thickness) in [(0.6, 0.05), (1.0, 0.0), (1.0, 0.01), (1.45, 0.03), (3.0, 0.0), (3.0, 0.04)] {
        for heading in [0.0, 30.0] {
            for (case, mut rig) in wide_rigs().enumerate() {
                rig.add(if thickness == 0.0 {
                    sheet([4, 1], |column, row| Vec3::new(4.0 * column - 8.0, height * row, -1.0))
                } else {
                    in_form(block([-8.0, 0.0, -1.0 - thickness], [8.0, height, -1.0]), case)
                });
                rig.character.set_yaw(rig.character.yaw() + heading);
                rig.label += &format!(", fence {height} by {thickness}, heading {heading}°");
                get_onto(&mut rig, height);
                rig.hold(FORWARD, 1.0);
                rig.check(rig.feet().z < -2.0, "did not get over");
            }
        }
    }
}

#[test]
fn a_railing_is_got_over() {
    for (top, bar) in [(0.9, 0.02), (1.0, 0.04), (1.1, 0.06)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            for y in [top / 2.0, top] {
                rig.add(in_form(block([-8.0, y - bar, -1.0 - bar], [8.0, y, -1.0]), case));
            }
            rig.label += &format!(", bars of {bar} up to {top}");
            get_onto(&mut rig, top);
        }
    }
}

#[test]
fn a_climb_steps_aside_from_a_bracket_over_its_head() {
    for side in [-1.0_f32, 1.0] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let (near, far) = (side * 0.1 * rig.settings.body.radius, side * 3.0);
            rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 7.0, -1.0]), case));
            rig.add(block([near.min(far), 3.0, -1.0], [near.max(far), 3.2, 1.0]).user_data(SMOOTH));
            get_onto(&mut rig, 7.0);
        }
    }
}

#[test]
fn a_ledge_is_caught_in_a_fall_only_with_assist() {
    for (thickness, gap) in [(0.03, 1.2), (0.3, 1.7), (0.1, 1.9)] {
        for (case, mut rig) in with_and_without_assist() {
            rig.add(in_form(block([-8.0, 6.0 - thickness, -9.0], [8.0, 6.0, -1.0]), case));
            rig.label += &format!(", ledge of {thickness}");
            rig.place([0.0, 6.0 - rig.settings.body.height / 2.0, -1.0 + gap * rig.settings.body.radius]);
            rig.character.set_velocity(Vec3::NEG_Y * 4.0);
            rig.hold(FORWARD, 1.3);
            rig.check_stands_at(if rig.settings.climb.ledge_assist { 6.0 } else { 0.0 });
        }
    }
}

#[test]
fn assist_does_not_cut_short_a_jump_that_clears_the_ledge() {
    for (case, mut rig) in with_and_without_assist() {
        rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 0.7, -1.0]), case));
        rig.place([0.0, 0.0, -0.5]);
        rig.hold_each(Input::new(0.0, 1.0, true), 1.0, |rig| rig.check_state(State::Free));
        rig.check_stands_at(0.7);
    }
}

#[test]
fn a_shelf_at_the_face_is_mantled_only_with_assist() {
    for (below_crown, thickness) in [(0.9, 0.1), (0.5, 0.02), (0.5, 0.25), (0.15, 0.1)] {
        for (case, mut rig) in with_and_without_assist() {
            let underside = rig.settings.body.height - below_crown * rig.settings.body.radius;
            rig.add(in_form(block([-8.0, underside, -9.0], [8.0, underside + thickness, -1.0]), case));
            rig.label += &format!(", shelf of {thickness} at {underside}");
            if rig.settings.climb.ledge_assist {
                get_onto(&mut rig, underside + thickness);
            } else {
                rig.hold(FORWARD, 2.0);
                rig.check(!rig.events.contains(&Event::Mantle), "mantled");
            }
        }
    }
}

#[test]
fn assist_crosses_a_short_steep_face_at_the_foot_the_middle_or_the_top_of_a_wall() {
    for (below, above) in [(0.0, 0.0), (2.5, 0.0), (0.0, 2.5), (2.5, 2.5)] {
        for (angle, rise) in [(52.0_f32, 0.3), (55.0, 0.86), (59.0, 0.6)] {
            for (case, mut rig) in wide_rigs().enumerate() {
                rig.settings.climb.ledge_assist = true;
                let (back, crest) = (-1.0 - rise / angle.to_radians().tan(), below + rise);
                let face = prism(&[(-1.0, -1.0), (-1.0, below), (back, crest), (-9.0, crest), (-9.0, -1.0)]);
                rig.add(in_form(face, case));
                rig.add(block([-8.0, crest - 0.1, -9.0], [8.0, crest + above, back - 0.001]));
                rig.label += &format!(", {rise} of {angle}° between {below} and {above}");
                get_onto(&mut rig, crest + above);
            }
        }
    }
}

#[test]
fn a_long_steep_face_is_refused_with_or_without_assist() {
    for (case, mut rig) in with_and_without_assist() {
        rig.add(in_form(prism(&[(-1.0, 0.0), (-1.0, 3.0), (-4.0, 7.3), (-9.0, 7.3), (-9.0, 0.0)]), case));
        rig.hold(FORWARD, 3.0);
        rig.check_state(State::OnWall);
        rig.check(rig.character.refusal() == Some(Refusal::TopTooSteep), "wrong refusal");
    }
}

#[test]
fn the_edge_of_a_level_sheet_at_the_shins_is_not_taken_for_ground() {
    for mut rig in wide_rigs() {
        let top = 0.9 * rig.settings.body.radius;
        rig.add(sheet([4, 4], |x, z| Vec3::new(x - 2.0, top, -1.0 - z)));
        get_onto(&mut rig, top);
    }
}
