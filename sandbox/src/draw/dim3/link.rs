//! Linked cameras: panes look through one eye, so that a difference between runs is one between pictures.
//!
//! A pane takes the eye of the first pane to its left that has its character well in view. As the character
//! nears the edge of that view, the pane's eye moves gradually over to the one that follows it.

use super::follow::{BALL, DISTANCE};
use super::{Eye, View};
use std::f64::consts::{PI, TAU};
use surefoot_controller::glam::{DQuat, DVec3, Vec2, dvec3};

/// How far from the middle of a shared view a character may be, as a share of the view.
const MOST_OFF_CENTER: Vec2 = Vec2::new(0.4, 0.35);
/// How near to a shared eye it may be, and how far from the place that the eye looks at, as shares of the
/// distance at which an eye follows.
const NEAREST: f64 = 0.4;
const FARTHEST: f64 = 0.75;

impl Eye {
    /// This eye, which follows the character of `view`, drawn to the `leaders`: those of the panes before it.
    pub fn linked(self, leaders: &[Self], view: &View<'_>, zoom: f64) -> Self {
        leaders.iter().rev().fold(self, |eye, &leader| {
            // The character is then `strain * (2 - strain)` of the way to the limit, which is never past it.
            match 2.0 - leader.strain(view.center(), DISTANCE * view.height() / zoom) {
                1.0.. => leader,
                share @ 0.0.. => eye.toward(leader, share, view),
                _ => eye,
            }
        })
    }

    /// Up to 1 while `place` is well in view.
    fn strain(&self, place: DVec3, usual_distance: f64) -> f64 {
        let Some(at) = self.locate(place) else { return f64::INFINITY };
        let aside = ((at / self.size - 0.5).abs() / MOST_OFF_CENTER).max_element();
        let nearness = NEAREST * usual_distance / self.place().distance(place);
        let farness =
            place.distance(self.place() + self.gaze() * usual_distance) / (FARTHEST * usual_distance);
        f64::from(aside).max(nearness).max(farness)
    }

    /// It swings round the character by `share` of the way to `other`, and stops short of any wall.
    fn toward(self, other: Self, share: f64, view: &View<'_>) -> Self {
        let [(focus, from), (other_focus, to)] = [self, other].map(|eye| {
            let (gaze, distance) = (eye.gaze(), eye.place().distance(view.center()));
            (eye.place() + gaze * distance, dvec3(gaze.x.atan2(gaze.z), -gaze.y.asin(), distance))
        });
        let shortest_turn = (to.x - from.x + PI).rem_euclid(TAU) - PI;
        let [yaw, pitch, distance] = from.lerp(to.with_x(from.x + shortest_turn), share).to_array();
        let gaze = DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(pitch) * DVec3::Z;
        let motion = focus.lerp(other_focus, share) - gaze * distance - self.place();
        let clear = view.model.clearance(self.place(), motion, BALL * view.radius(), view.actor);
        let place = self.place() + motion * clear;
        Self::new(place, focus.lerp(other_focus, share * clear) - place, self.near, self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Orbit;
    use super::super::tests::Played;
    use super::*;
    use surefoot_scenes::Scene;

    const SIZE: Vec2 = Vec2::new(400.0, 500.0);

    #[test]
    fn panes_share_an_eye_until_a_character_would_leave_the_view() {
        let scene = Scene::open("course").unwrap();
        let [climber, left_behind] = ["climb", "rapier-3d"].map(|name| Played::of(&scene, name));
        let (mut shared_while_apart, mut before) = (0, None::<DVec3>);
        for tick in 0..=scene.last_tick() {
            let views = [climber.view(tick, &[]), left_behind.view(tick, &[])];
            let [leader, own] = views.map(|view| Eye::following(&view, Orbit::default(), 1.0, SIZE));
            let (eye, center) = (own.linked(&[leader], &views[1], 1.0), views[1].center());
            let seen = eye.locate(center).unwrap();
            assert!(seen.cmpgt(Vec2::ZERO).all() && seen.cmplt(SIZE).all(), "tick {tick}: {seen}");
            let moved = before.replace(eye.place()).map_or(0.0, |before| before.distance(eye.place()));
            assert!(moved < 0.8 || eye == own, "tick {tick}: {moved}");
            assert!(eye == own || center.distance(views[0].center()) < 10.0, "tick {tick}");
            shared_while_apart += usize::from(eye == leader && center.distance(views[0].center()) > 1.0);
        }
        assert!(shared_while_apart > 10, "{shared_while_apart}");
    }
}
