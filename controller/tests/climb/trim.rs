//! The trim of real walls: plinths, bands, copings and cornices. Its heights and depths are in radii.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, Refusal, State};

/// Adds a wall of `height` metres, with a bare band between two `heights`, also in metres, that stands out by `depth`.
fn add_banded_wall(rig: &mut Rig, height: f32, [low, high]: [f32; 2], depth: f32, case: usize) {
    let proud = depth * rig.settings.body.radius;
    rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, height, -1.0]), case));
    rig.add(in_form(block([-8.0, low, -9.0], [8.0, high, proud - 1.0]).user_data(SMOOTH), case));
    rig.label += &format!(", a band from {low} to {high} by {depth}");
}

/// Holds `stick` until the character has mantled, and checks that it then stands at `height`.
#[track_caller]
fn get_on_top(rig: &mut Rig, stick: (f32, f32), height: f32) {
    rig.hold_until(stick, State::Mantling, 4.0);
    rig.hold_until(stick, State::Free, 1.0);
    rig.check_stands_at(height);
}

/// The knees are 1.8 up, and a wall is taken within one of the capsule.
#[test]
fn a_wall_is_taken_behind_a_plinth() {
    let sizes =
        [0.4, 0.96, 1.16, 1.6].map(|height| [0.02, 0.08, 0.16, 0.36, 0.8].map(|depth| (height, depth)));
    let kinds = [(0, 0.0), (0, 1.2), (SMOOTH, 0.0), (SMOOTH, 1.2)];
    for (index, &(height, depth)) in sizes.as_flattened().iter().enumerate() {
        for (case, mut rig) in wide_rigs().enumerate() {
            let (radius, (kind, step)) = (rig.settings.body.radius, kinds[(index + case) % kinds.len()]);
            rig.settings.body.step_height = step * radius;
            rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]), case));
            let plinth = block([-8.0, 0.0, -1.0], [8.0, height * radius, depth * radius - 1.0]);
            rig.add(in_form(plinth.user_data(kind), case));
            rig.label += &format!(", a plinth of {height} by {depth} and kind {kind}, steps of {step}");
            rig.get_on_wall();
            rig.check(rig.feet().y > 0.8, "did not climb");
        }
    }
}

#[test]
fn a_wall_is_not_taken_behind_a_bare_face_that_is_over_the_knees() {
    for (height, depth) in [(2.0, 0.08), (2.0, 0.8), (4.0, 0.36)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let radius = rig.settings.body.radius;
            rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]), case));
            let face = block([-8.0, 0.0, -1.0], [8.0, height * radius, depth * radius - 1.0]);
            rig.add(in_form(face.user_data(SMOOTH), case));
            rig.label += &format!(", a face of {height} by {depth}");
            rig.hold_each(Input::new(0.0, 1.0, false), 1.5, |rig| rig.check_state(State::Free));
            rig.check(rig.character.refusal() == Some(Refusal::NotClimbable), "gave another reason");
        }
    }
}

#[test]
fn a_bare_band_at_any_height_does_not_bar_the_way_up_or_down() {
    let bands = [0.1, 0.25, 0.6, 0.93, 1.5].map(|share| [(0.4, 0.04), (1.4, 0.2)].map(|size| (share, size)));
    for (index, &(share, (thickness, depth))) in bands.as_flattened().iter().enumerate() {
        for (case, mut rig) in wide_rigs().enumerate().filter(|(case, _)| (case + index) % 2 == 0) {
            let (radius, height) = (rig.settings.body.radius, rig.settings.body.height);
            // One that hid both the feet and the knees would be a bare wall.
            let high = share * height + radius * if share < 0.2 { 0.4 } else { thickness };
            add_banded_wall(&mut rig, 9.0, [share * height, high], depth, case);
            rig.hold_until(FORWARD, State::OnWall, 2.0);
            rig.hold(FORWARD, 2.0);
            rig.check_near("the height", rig.feet().y, 4.0, 0.1);
            rig.hold_until(BACK, State::Free, 2.2);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_band_neither_turns_a_climber_to_a_side_wall_nor_stops_it_going_along() {
    for (case, mut rig) in wide_rigs().enumerate() {
        let (radius, height) = (rig.settings.body.radius, rig.settings.body.height);
        add_banded_wall(&mut rig, 9.0, [2.5, 2.5 + 1.4 * radius], 0.2, case);
        rig.add(block([2.4 * radius, 0.0, -1.0], [8.0, 9.0, 4.0]));
        rig.get_on_wall();
        rig.hold_each(Input::new(0.0, 1.0, false), 1.5, |rig| rig.check_near("x", rig.feet().x, 0.0, 0.01));
        // Down, until the chest is on the middle of the band.
        rig.hold(BACK, (rig.feet().y + height / 2.0 - 2.5 - 0.7 * radius) / 2.0);
        rig.hold(LEFT, 0.5);
        rig.check_near("x", rig.feet().x, -1.5, 0.05);
    }
}

#[test]
fn a_bare_coping_is_mantled_from_the_floor_or_from_the_wall() {
    for (index, share) in [0.4, 0.75, 0.92, 0.98, 1.02, 1.1, 2.0].into_iter().enumerate() {
        for (case, mut rig) in wide_rigs().enumerate() {
            let (top, depth) = (share * rig.settings.body.height, [0.0, 0.08, 0.2][(case + index) % 3]);
            add_banded_wall(&mut rig, top - 0.08, [top - 0.08, top], depth, case / 3);
            get_on_top(&mut rig, FORWARD, top);
        }
    }
}

#[test]
fn a_bare_band_is_crossed_on_a_wall_that_leans() {
    for lean in [-15f32, -5.0, 5.0, 20.0] {
        for mut rig in wide_rigs() {
            let face = |y: f32, proud: f32| (proud - 2.0 - y * lean.to_radians().tan(), y);
            rig.add(prism(&[face(0.0, 0.0), face(4.0, 0.0), (-9.0, 4.0), (-9.0, 0.0)]));
            rig.add(prism(&[face(2.5, 0.02), face(2.6, 0.02), (-9.0, 2.6), (-9.0, 2.5)]).user_data(SMOOTH));
            rig.label += &format!(", a lean of {lean}°");
            get_on_top(&mut rig, FORWARD, 4.0);
        }
    }
}

#[test]
fn a_stick_that_is_not_dead_straight_gets_over_a_thin_fence() {
    for aside in [0.005, -0.05, 0.3] {
        for mut rig in wide_rigs() {
            rig.add(block([-20.0, 0.0, -1.02], [20.0, 3.0, -1.0]));
            rig.get_on_wall();
            rig.hold_until((aside, 1.0), State::Mantling, 3.0);
        }
    }
}

#[test]
fn a_climb_down_that_a_plinth_stops_ends_on_the_floor() {
    for (height, depth) in [(0.6, 0.44), (1.2, 0.32), (1.6, 0.48)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let high = height * rig.settings.body.radius;
            add_banded_wall(&mut rig, 9.0, [0.0, high], depth, case);
            rig.get_on_wall();
            rig.hold_until(BACK, State::Free, 1.0);
            rig.hold(BACK, 0.5);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_cornice_is_passed_at_any_slope_of_its_underside_unless_it_is_bare() {
    for (index, slope) in [35f32, 44.0, 50.0, 60.0, 75.0, 89.0].into_iter().enumerate() {
        for (case, mut rig) in wide_rigs().enumerate() {
            let depth = [0.6, 0.8, 1.1][case % 3] * rig.settings.body.radius;
            let (foot, is_bare) = (3.92 - depth / slope.to_radians().tan(), (case + index) % 4 == 0);
            rig.add(block([-8.0, 0.0, -9.0], [8.0, 4.0, -1.0]));
            let cornice = prism(&[(-1.0, 4.0), (depth - 1.0, 4.0), (depth - 1.0, 3.92), (-1.0, foot)]);
            rig.add(cornice.user_data(if is_bare { SMOOTH } else { 0 }));
            rig.label += &format!(", a cornice of {depth} at {slope}°");
            if is_bare {
                rig.hold(FORWARD, 3.0);
                rig.check(
                    !rig.events.contains(&Event::Mantle) && rig.character.refusal().is_some(),
                    "passed it",
                );
            } else {
                get_on_top(&mut rig, FORWARD, 4.0);
            }
        }
    }
}

#[test]
fn bare_cladding_stops_a_climb_however_thin_it_is() {
    for (depth, stick) in [(0.02, FORWARD), (0.08, (0.05, 1.0)), (0.24, FORWARD)] {
        for mut rig in wide_rigs() {
            add_banded_wall(&mut rig, 6.0, [2.5, 4.5], depth, 0);
            rig.hold(stick, 4.0);
            rig.check(rig.feet().y < 2.0 && rig.character.refusal().is_some(), "got past it");
        }
    }
}

#[test]
fn a_rail_fence_or_a_hung_panel_is_no_trim() {
    let rails = [[1.0, 1.2], [3.8, 4.0], [6.0, 6.2]].map(|heights| (heights, [0.6, 0.76]));
    for parts in [&rails[..], &[([1.4, 7.0], [0.0, 0.12])]] {
        for mut rig in wide_rigs() {
            let radius = rig.settings.body.radius;
            rig.add(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]));
            for &(heights, depths) in parts {
                let ([low, high], [back, front]) =
                    (heights.map(|it| it * radius), depths.map(|it| it * radius - 1.0));
                rig.add(block([-8.0, low, back], [8.0, high, front]).user_data(SMOOTH));
            }
            rig.hold_each(Input::new(0.05, 1.0, false), 1.5, |rig| rig.check_state(State::Free));
        }
    }
}
