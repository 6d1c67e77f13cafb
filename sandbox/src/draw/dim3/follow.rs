//! The camera that follows the climber and stays out of walls.
//!
//! It has no memory: it averages over the recording, so a tick looks the same however it was reached.
//!
//! 1. It trails the character's place and facing, turned by the user's orbit.
//! 2. Where a wall is in the way, it swings to a side with more room. Under a roof, it dips.
//! 3. A ball swept out from the character stops it short of whatever is still in the way.

use super::{Eye, View};
use crate::draw::Actor;
use nalgebra::{UnitComplex, UnitQuaternion, Vector2, Vector3, Vector4};
use std::f64::consts::PI;
use surefoot_controller::glam::{DVec3, Vec2};

/// In the character's heights.
pub(super) const DISTANCE: f64 = 3.7;
/// Degrees to the right of straight behind, and above level. From there both figure and wall show.
const REST: Orbit = Orbit { yaw: 24.0, pitch: 17.0 };
/// Degrees above or below level that it never passes.
const STEEPEST: f64 = 85.0;
/// Seconds over which it catches up with the character's place, its facing, and the room around it.
const PLACE_TIME: f64 = 0.25;
const FACING_TIME: f64 = 0.6;
const ROOM_TIME: f64 = 0.9;
/// How many past ticks are asked for room.
const ROOM_SAMPLES: f64 = 10.0;
/// Seconds in which it backs all the way out once a wall has passed, and how many ticks of them are asked.
const EASE_TIME: f64 = 0.8;
const EASE_SAMPLES: f64 = 48.0;
/// The turns, in degrees, that are tried to find room.
const SWINGS: [f64; 11] = [0.0, -24.0, -48.0, 24.0, -72.0, 48.0, 72.0, -96.0, 96.0, -120.0, -150.0];
/// If no swing leaves this share of the distance, each is tried again from the level of the character.
const DIP_BELOW: f64 = 0.5;
/// Degrees of swing that are worth as much as the whole distance.
const SWING_COST: f64 = 180.0;
/// Degrees of orbit after which the user has chosen the side, and it no longer swings.
const CHOSEN: f64 = 40.0;
/// Nearer than this many of the character's heights, the figure fills the view. Then it swings all the same.
const CRAMPED: f64 = 1.0;
/// The ball around the eye, and the near plane that lies within it, in radii of the character.
pub(super) const BALL: f64 = 0.7;
const NEAR: f64 = 0.2;
/// A ball that cannot move this many radii is in a wall. In a capsule that is not, it can move `1 - BALL`.
const EMBEDDED: f64 = 0.1;
/// How many widths of the character are tried for a way out of a wall.
const MOST_SKIPS: u32 = 16;

/// How far the user has turned the camera round the character, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orbit {
    /// To the character's right.
    pub yaw: f64,
    /// Upwards.
    pub pitch: f64,
}

impl Orbit {
    pub fn turn(&mut self, by: Self) {
        self.yaw += by.yaw;
        self.pitch = (self.pitch + by.pitch).clamp(-STEEPEST - REST.pitch, STEEPEST - REST.pitch);
    }
}

impl Eye {
    pub fn following(view: &View<'_>, orbit: Orbit, zoom: f64, size: Vec2) -> Self {
        let rig = Rig { view, orbit, length: DISTANCE * view.height() / zoom };
        let choices = rig.choices();
        // It comes in at once, and backs out gently.
        let ticks = rig.recent(view.actor.tick, EASE_TIME).rev().step_by(rig.stride(EASE_TIME, EASE_SAMPLES));
        let eased = ticks.map(|tick| {
            let age = (view.actor.tick - tick) as f64 / view.actor.recording.hz;
            rig.room(tick, rig.pivot(tick), rig.aim(tick, &choices).reach) + age / EASE_TIME
        });
        let Aim { reach, gaze } = rig.aim(view.actor.tick, &choices);
        Self::new(
            rig.pivot(view.actor.tick) + reach * eased.fold(1.0, f64::min),
            gaze,
            NEAR * view.radius(),
            size,
        )
    }
}

/// Where there was most room on one tick.
struct Choice {
    tick: usize,
    swing: Orbit,
    /// The share of the boom that was clear there.
    room: f64,
}

/// Where the eye wants to be, from the pivot, and which way it looks.
struct Aim {
    reach: DVec3,
    gaze: DVec3,
}

struct Rig<'a> {
    view: &'a View<'a>,
    orbit: Orbit,
    /// Metres from the character to the eye, with nothing in the way.
    length: f64,
}

impl Rig<'_> {
    /// A place on the capsule's axis with the ball inside the capsule, and so clear of the terrain.
    fn pivot(&self, tick: usize) -> DVec3 {
        let rise = (self.view.height() / 2.0 - self.view.radius()).max(0.0) / 3.0;
        self.view.center_in(&self.view.actor.recording.frames[tick]) + DVec3::Y * rise
    }

    /// The ticks of the last `seconds` up to `tick`.
    fn recent(&self, tick: usize, seconds: f64) -> std::ops::Range<usize> {
        tick.saturating_sub((seconds * self.view.actor.recording.hz) as usize)..tick + 1
    }

    /// The ticks between `samples` that span `seconds`.
    fn stride(&self, seconds: f64, samples: f64) -> usize {
        (seconds * self.view.actor.recording.hz / samples).ceil() as usize
    }

    fn lag(&self, tick: usize) -> DVec3 {
        let ticks = self.recent(tick, PLACE_TIME);
        let mean = ticks.clone().map(|tick| self.pivot(tick)).sum::<DVec3>() / ticks.len() as f64;
        (mean - self.pivot(tick)).clamp_length_max(self.length / 6.0)
    }

    /// From the character to where the eye would be, turned by `swing`.
    fn boom(&self, tick: usize, swing: Orbit) -> DVec3 {
        let frames = &self.view.actor.recording.frames[self.recent(tick, FACING_TIME)];
        let yaws = frames.iter().map(|frame| f64::from(frame.yaw));
        let facing: Vector2<f64> = yaws.map(|yaw| UnitComplex::new(yaw.to_radians()) * Vector2::x()).sum();
        let yaw = facing.y.atan2(facing.x) + (REST.yaw + self.orbit.yaw + swing.yaw).to_radians();
        let turn = UnitQuaternion::from_euler_angles(
            -(REST.pitch + self.orbit.pitch + swing.pitch).max(-STEEPEST).to_radians(),
            yaw,
            0.0,
        );
        DVec3::from_array((turn * Vector3::z() * self.length).into())
    }

    /// The share of `reach` that is clear. A faulty controller may take `from` into a wall, so the sweep
    /// starts at the first place along `reach` that is out of it.
    fn room(&self, tick: usize, from: DVec3, reach: DVec3) -> f64 {
        let (model, actor) = (self.view.model, Actor { tick, ..self.view.actor });
        let (radius, (direction, length)) = (self.view.radius(), reach.normalize_and_length());
        let sweep = |skipped: f64| {
            let (start, rest) = (from + reach * skipped, 1.0 - skipped);
            let clear = rest * model.clearance(start, reach * rest, BALL * radius, actor);
            let is_inside = || model.cast_ray(start, direction, actor).is_some_and(|hit| hit.is_exit);
            (clear * length > EMBEDDED * radius && !is_inside()).then_some(skipped + clear)
        };
        let starts = (0..MOST_SKIPS).map(|skips| f64::from(skips) * 2.0 * radius / length);
        starts.take_while(|&skipped| skipped < 1.0).find_map(sweep).unwrap_or(1.0)
    }

    /// The share of the boom that is clear both here and where the character is heading. Looking
    /// ahead makes up for the time that the means take.
    fn coming_room(&self, tick: usize, swing: Orbit) -> f64 {
        let (here, boom) = (self.pivot(tick), self.boom(tick, swing));
        let step = (here - self.pivot(tick.saturating_sub(1))).with_y(0.0);
        let heading = step * self.view.actor.recording.hz * ROOM_TIME / 2.0;
        let (ball, actor) = (BALL * self.view.radius(), Actor { tick, ..self.view.actor });
        let clear = |from, motion| self.view.model.clearance(from, motion, ball, actor);
        let room = self.room(tick, here, boom);
        let is_in_a_wall = room > clear(here, boom);
        if is_in_a_wall { room } else { room.min(clear(here + heading * clear(here, heading), boom)) }
    }

    /// They are made on the same ticks whichever is in view.
    fn choices(&self) -> Vec<Choice> {
        let stride = self.stride(ROOM_TIME, ROOM_SAMPLES);
        let ticks =
            self.recent(self.view.actor.tick, ROOM_TIME + EASE_TIME).filter(|tick| tick % stride == 0);
        ticks.map(|tick| self.choose(tick)).collect()
    }

    fn choose(&self, tick: usize) -> Choice {
        let choice = self.choose_within(tick, (1.0 - self.orbit.yaw.abs() / CHOSEN).max(0.0));
        let is_cramped = choice.room * self.length < self.length.min(CRAMPED * self.view.height());
        if is_cramped { self.choose_within(tick, 1.0) } else { choice }
    }

    /// `freedom` is the share of each swing that it may take.
    fn choose_within(&self, tick: usize, freedom: f64) -> Choice {
        let worth = |swing: Orbit, room| room * (1.0 - (swing.yaw.abs() + swing.pitch.abs()) / SWING_COST);
        let mut best = Choice { tick, swing: Orbit::default(), room: 0.0 };
        let swings = [0.0, -REST.pitch]
            .map(|pitch| SWINGS.map(|yaw| Orbit { yaw: yaw * freedom, pitch: pitch * freedom }));
        for (index, &swing) in swings.as_flattened().iter().enumerate() {
            if index == SWINGS.len() && best.room >= DIP_BELOW {
                break;
            }
            if worth(swing, 1.0) > worth(best.swing, best.room) {
                let room = self.coming_room(tick, swing);
                if worth(swing, room) > worth(best.swing, best.room) {
                    best = Choice { tick, swing, room };
                }
            }
        }
        best
    }

    /// By the mean of the recent choices. Each fades in and out of it, so it never jumps.
    fn aim(&self, tick: usize, choices: &[Choice]) -> Aim {
        let ticks = self.recent(tick, ROOM_TIME);
        let span = ROOM_TIME * self.view.actor.recording.hz + 1.0;
        let weighed = choices.iter().filter(|choice| ticks.contains(&choice.tick)).map(|choice| {
            let weight = (PI * ((tick - choice.tick) as f64 + 0.5) / span).sin();
            Vector4::new(choice.swing.yaw, choice.swing.pitch, choice.room, 1.0) * weight
        });
        let sum: Vector4<f64> = weighed.sum();
        let boom = self.boom(tick, Orbit { yaw: sum.x / sum.w, pitch: sum.y / sum.w });
        Aim { reach: (boom + self.lag(tick)) * sum.z / sum.w, gaze: -boom }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Model;
    use super::super::tests::Played;
    use super::*;
    use surefoot_scenes::{Shape3d, Solid3d};

    const SIZE: Vec2 = Vec2::new(1200.0, 500.0);

    #[test]
    fn nothing_ever_comes_between_the_eye_and_the_character() {
        for scene in ["course", "inner-corner", "no-room-on-top"] {
            let played = Played::new(scene);
            for tick in (0..played.run.recording().frames.len()).step_by(7) {
                let view = played.view(tick, &[]);
                for (yaw, pitch) in [(0.0, 0.0), (100.0, -50.0), (170.0, 0.0), (-90.0, 60.0)] {
                    let orbit = Orbit { yaw, pitch };
                    let eye = Eye::following(&view, orbit, 1.0, SIZE);
                    let pivot = Rig { view: &view, orbit, length: 0.0 }.pivot(tick);
                    let (direction, distance) = (eye.place() - pivot).normalize_and_length();
                    let wall = played.model.cast_ray(pivot, direction, view.actor);
                    assert!(
                        wall.is_none_or(|wall| wall.distance > distance + eye.near),
                        "{scene} {tick} {orbit:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_character_that_has_sunk_into_a_solid_is_seen_from_outside() {
        let mut course = Played::new("course");
        let around_the_spawn = Shape3d::Box { min: course.level.spawn - 0.6, max: course.level.spawn + 1.5 };
        course.level.solids.push(Solid3d::new(around_the_spawn));
        course.model = Model::new(&course.level, &Default::default());
        let view = course.view(0, &[]);
        assert!(Eye::following(&view, Orbit::default(), 1.0, SIZE).place().distance(view.center()) > 5.0);
    }

    #[test]
    fn with_its_back_to_a_wall_or_in_a_corner_the_figure_does_not_fill_the_view() {
        for (degrees, has_corner) in
            (0..360).step_by(30).flat_map(|degrees| [(degrees, false), (degrees, true)])
        {
            let side = if has_corner { "[[solid]]\nbox = [[0.45, 0, -9], [2, 9, 9]]" } else { "" };
            let played = Played::of(&surefoot_scenes::Scene::parse(&format!(
                "format = 1\ndimensions = 3\ncharacter = {{ spawn = [0, 0, 0], facing = {degrees} }}\n\
                 [[solid]]\nbox = [[-20, -1, -20], [20, 0, 20]]\n[[solid]]\nbox = [[-9, 0, 0.45], [9, 9, 2]]\n{side}"
            ), "").unwrap(), "climb");
            let view = played.view(120, &[]);
            for yaw in [0.0, 20.0, -60.0, 90.0] {
                let distance = Eye::following(&view, Orbit { yaw, pitch: 0.0 }, 1.0, SIZE)
                    .place()
                    .distance(view.center());
                assert!(distance > view.height(), "{degrees}° {has_corner} {yaw}: {distance}");
            }
        }
    }

    #[test]
    fn under_a_low_roof_it_keeps_its_distance() {
        let scene = "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\n\
            [[solid]]\nbox = [[-20, -1, -20], [20, 0, 20]]\n[[solid]]\nbox = [[-20, 1.6, -20], [20, 2, 20]]";
        let played = Played::of(&surefoot_scenes::Scene::parse(scene, "").unwrap(), "climb");
        let view = played.view(120, &[]);
        let distance = Eye::following(&view, Orbit::default(), 1.0, SIZE).place().distance(view.center());
        assert!(distance > 0.9 * DISTANCE * view.height(), "{distance}");
    }

    #[test]
    fn on_the_course_it_keeps_its_distance_and_moves_smoothly() {
        let course = Played::new("course");
        let mut before: Option<DVec3> = None;
        for tick in 0..course.run.recording().frames.len() {
            let view = course.view(tick, &[]);
            let eye = Eye::following(&view, Orbit::default(), 1.0, SIZE);
            let (distance, seen) = (eye.place().distance(view.center()), eye.locate(view.center()).unwrap());
            assert!(
                distance > 2.5 && seen.distance(SIZE / 2.0) < SIZE.y / 3.0,
                "tick {tick}: {distance} {seen}"
            );
            let moved = before.replace(eye.place()).map_or(0.0, |before| before.distance(eye.place()));
            assert!(moved < 0.8, "tick {tick}: {moved}");
        }
    }
}
