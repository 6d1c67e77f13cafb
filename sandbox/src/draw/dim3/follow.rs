//! The camera that follows the climber and stays out of walls.
//!
//! It has no memory: it averages over the recording, so a tick looks the same however it was reached.
//!
//! 1. It trails the character's place and facing, turned by the user's orbit.
//! 2. Where a wall is in the way, it swings to a side with more room.
//! 3. A ball swept out from the character stops it short of whatever is still in the way.

use super::{Eye, View};
use nalgebra::{UnitComplex, UnitQuaternion, Vector2, Vector3};
use std::f64::consts::PI;
use surefoot_controller::glam::{DVec3, Vec2};

/// In the character's heights.
const DISTANCE: f64 = 3.7;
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
/// The turns, in degrees, that are tried to find room.
const SWINGS: [f64; 6] = [0.0, -24.0, -48.0, 24.0, -72.0, 48.0];
/// Degrees of swing that are worth as much as the whole distance.
const SWING_COST: f64 = 180.0;
/// Degrees of orbit after which the user has chosen the side, and it no longer swings.
const CHOSEN: f64 = 40.0;
/// The ball around the eye, and the near plane that lies within it, in radii of the character.
const BALL: f64 = 0.7;
const NEAR: f64 = 0.2;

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
        let freedom = (1.0 - orbit.yaw.abs() / CHOSEN).max(0.0);
        let lately = |of: &dyn Fn(usize, f64) -> f64| rig.lately(|tick| of(tick, freedom * rig.swing(tick)));
        let boom = rig.boom(view.tick, lately(&|_, swing| swing));
        // It comes in at once, and backs out gently.
        let wanted = lately(&|tick, swing| rig.room(tick, rig.boom(tick, swing)));
        let reach = (boom + rig.lag()) * wanted;
        let place = rig.pivot(view.tick) + reach * rig.room(view.tick, reach);
        Self::new(place, -boom, NEAR * view.radius(), size)
    }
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

    fn lag(&self) -> DVec3 {
        let ticks = self.recent(self.view.tick, PLACE_TIME);
        let mean = ticks.clone().map(|tick| self.pivot(tick)).sum::<DVec3>() / ticks.len() as f64;
        (mean - self.pivot(self.view.tick)).clamp_length_max(self.length / 6.0)
    }

    /// From the character to where the eye would be, `swing` degrees aside.
    fn boom(&self, tick: usize, swing: f64) -> DVec3 {
        let frames = &self.view.actor.recording.frames[self.recent(tick, FACING_TIME)];
        let yaws = frames.iter().filter_map(|frame| frame.climber()).map(|climber| f64::from(climber.yaw()));
        let facing: Vector2<f64> = yaws.map(|yaw| UnitComplex::new(yaw.to_radians()) * Vector2::x()).sum();
        let yaw = facing.y.atan2(facing.x) + (REST.yaw + self.orbit.yaw + swing).to_radians();
        let turn = UnitQuaternion::from_euler_angles(-(REST.pitch + self.orbit.pitch).to_radians(), yaw, 0.0);
        DVec3::from_array((turn * Vector3::z() * self.length).into())
    }

    /// The share of `reach` that is clear.
    fn room(&self, tick: usize, reach: DVec3) -> f64 {
        let seconds = tick as f64 / self.view.actor.recording.hz;
        self.view.model.clearance(self.pivot(tick), reach, BALL * self.view.radius(), seconds)
    }

    fn swing(&self, tick: usize) -> f64 {
        let mut best = (0.0, 0.0);
        for swing in SWINGS {
            let most = 1.0 - swing.abs() / SWING_COST;
            if most > best.1 {
                let worth = most * self.room(tick, self.boom(tick, swing));
                best = if worth > best.1 { (swing, worth) } else { best };
            }
        }
        best.0
    }

    /// A mean over some recent ticks. Each fades in and out of it, so it never jumps.
    fn lately(&self, value: impl Fn(usize) -> f64) -> f64 {
        let (now, span) = (self.view.tick, (ROOM_TIME * self.view.actor.recording.hz).ceil());
        let stride = (span / ROOM_SAMPLES).ceil() as usize;
        let ages = (now % stride..span as usize).step_by(stride);
        let (sum, total) = ages.fold((0.0, 0.0), |(sum, total), age| {
            let weight = (PI * (age as f64 + 0.5) / span).sin();
            (sum + weight * value(now.saturating_sub(age)), total + weight)
        });
        sum / total
    }
}
