//! A jointed figure, posed from the climber's animation outputs as a game would pose its own.
//!
//! A posture places the trunk, hands and feet; elbows and knees follow from it. Lengths are in the
//! character's heights, measured from its feet: x is to its right, y up and z ahead.

use super::{Pen, Stroke};
use crate::draw::Color;
use crate::record::{Frame, Recording};
use std::f64::consts::{PI, TAU};
use surefoot_controller::dim3::{AnimationMode, Settings};
use surefoot_controller::glam::{DQuat, DVec3, dvec3};

/// Seconds over which one posture blends into the next.
const BLEND_TIME: f64 = 0.12;
/// Cycles a second, of two steps or two reaches each.
const CADENCE: f64 = 1.7;
const HIP_HEIGHT: f64 = 0.5;
const TRUNK: f64 = 0.29;
/// Half an arm, and half a leg.
const ARM_BONE: f64 = 0.165;
const LEG_BONE: f64 = 0.24;
/// Left, then right.
const SIDES: [f64; 2] = [-1.0, 1.0];

#[derive(Clone, Copy, Default)]
struct Posture {
    pelvis: DVec3,
    /// Radians by which the trunk leans forward.
    lean: f64,
    hands: [DVec3; 2],
    feet: [DVec3; 2],
}

/// Turns what is ahead of a character that has no yaw to what is ahead of this one.
fn turn_of(frame: &Frame) -> DQuat {
    DQuat::from_rotation_y(f64::from(frame.yaw).to_radians())
}

/// The limbs of the figure on `tick`.
pub(super) fn limbs(recording: &Recording, tick: usize, settings: &Settings, color: Color) -> Vec<Stroke> {
    let frame = &recording.frames[tick];
    let blended = tick.saturating_sub((BLEND_TIME * recording.hz) as usize)..=tick;
    let postures = blended.filter_map(|tick| Posture::at(recording, tick, settings));
    let mean = |mean: Posture, (count, next): (u32, Posture)| mean.lerp(next, 1.0 / f64::from(count));
    let height = f64::from(settings.body.height);
    let place = |at: DVec3| frame.feet + turn_of(frame) * dvec3(at.x, at.y, -at.z) * height;
    let bones = (1..).zip(postures).fold(Posture::default(), mean).bones();
    let limb = |(ends, radius): ([DVec3; 2], f64)| Stroke {
        ends: ends.map(place),
        pen: Pen::Limb(radius * height),
        color,
    };
    bones.into_iter().map(limb).collect()
}

impl Posture {
    fn at(recording: &Recording, tick: usize, settings: &Settings) -> Option<Self> {
        let frame = &recording.frames[tick];
        let climb = frame.climb.as_deref().cloned().unwrap_or_default();
        let animation = climb.animation;
        let phase = TAU * CADENCE * tick as f64 / recording.hz;
        let wall = f64::from(settings.climb.wall_offset / settings.body.height);
        Some(match animation.mode {
            AnimationMode::Climbing => {
                let rates = dvec3(animation.side_rate.into(), animation.climb_rate.into(), 0.0);
                let normal = climb.wall_normal.unwrap_or_default().as_dvec3();
                Self::climbing(rates, phase, wall, normal.y)
            }
            AnimationMode::Mantling => {
                let path: Vec<_> = climb.mantle_path.iter().map(|corner| corner.as_dvec3()).collect();
                let start = path.first()?.with_y(path.last()?.y) - frame.feet;
                let start = turn_of(frame).inverse() * start / f64::from(settings.body.height);
                Self::mantling(animation.mantle_progress.into(), dvec3(0.0, start.y, wall - start.z))
            }
            _ if frame.claims.crouched => {
                Self::crouching((settings.body.crouch_height / settings.body.height).into())
            }
            _ if frame.claims.grounded => {
                let pace = (recording.speed(tick) / f64::from(settings.motor.speed)).min(1.0);
                Self::walking(
                    dvec3(frame.held.x.into(), 0.0, frame.held.y.into()).clamp_length_max(pace),
                    phase,
                )
            }
            _ => Self::airborne(),
        })
    }

    fn walking(pace: DVec3, phase: f64) -> Self {
        let (sin, cos) = phase.sin_cos();
        let stride = pace * dvec3(0.08, 0.0, 0.21) * sin;
        let lift = |side: f64| 0.035 + 0.11 * pace.length() * (side * cos).max(0.0);
        Self {
            pelvis: DVec3::Y * (HIP_HEIGHT + 0.01 - 0.04 * pace.length()),
            lean: 0.15 * pace.z,
            hands: SIDES
                .map(|side| dvec3(0.14 * side, 0.47 + 0.05 * pace.length(), 0.03) - stride * side * 0.8),
            feet: SIDES.map(|side| dvec3(0.07 * side, lift(side), 0.0) + stride * side),
        }
    }

    /// Squats and leans until its head is at `height`, if it can.
    fn crouching(height: f64) -> Self {
        let fold = ((1.0 - height) / 0.65).clamp(0.0, 1.0);
        let lowest = Self {
            pelvis: dvec3(0.0, 0.14, -0.12),
            lean: 1.2,
            hands: SIDES.map(|side| dvec3(0.12 * side, 0.04, 0.15)),
            feet: SIDES.map(|side| dvec3(0.09 * side, 0.035, -0.03)),
        };
        Self::walking(DVec3::ZERO, 0.0).lerp(lowest, fold)
    }

    fn airborne() -> Self {
        Self {
            pelvis: DVec3::Y * HIP_HEIGHT,
            lean: 0.1,
            hands: SIDES.map(|side| dvec3(0.3 * side, 0.74, 0.08)),
            feet: SIDES.map(|side| dvec3(0.08 * side, 0.13 + 0.06 * side, 0.08 * side - 0.04)),
        }
    }

    /// Each hand reaches with the opposite foot. The wall is `wall` ahead, and tilts away by `tilt`.
    fn climbing(rates: DVec3, phase: f64, wall: f64, tilt: f64) -> Self {
        let (sin, cos) = phase.sin_cos();
        let reach = rates.clamp_length_max(1.0) * dvec3(0.08, 0.11, 0.0) * sin;
        let grip = |rest: DVec3, beat: f64| {
            let at = rest + reach * beat;
            let let_go = 0.04 * rates.length() * (beat * cos).max(0.0);
            at.with_z(wall - 0.03 + tilt * (at.y - 0.15) - let_go)
        };
        Self {
            pelvis: dvec3(0.0, HIP_HEIGHT - 0.02, 0.3 * tilt),
            lean: 0.1 + tilt,
            hands: SIDES.map(|side| grip(dvec3(0.19 * side, 0.92 + 0.02 * side, 0.0), side)),
            feet: SIDES.map(|side| grip(dvec3(0.12 * side, 0.15 - 0.03 * side, 0.0), -side)),
        }
    }

    /// The hands press on the `lip` of the top while the body folds over it, and then it stands up.
    fn mantling(progress: f64, lip: DVec3) -> Self {
        let fold = (PI * progress * progress).sin().max(0.0);
        let pressing = Self {
            pelvis: dvec3(0.0, HIP_HEIGHT - 0.28 * fold, 0.0),
            lean: 0.2 + 0.9 * fold,
            hands: SIDES.map(|side| lip + dvec3(0.17 * side, 0.03, 0.06)),
            feet: SIDES.map(|side| dvec3(0.1 * side, 0.04 + 0.1 * side * fold, 0.1 * side * fold)),
        };
        pressing.lerp(Self::walking(DVec3::ZERO, 0.0), (progress * 4.0 - 3.0).max(0.0))
    }

    fn lerp(self, to: Self, share: f64) -> Self {
        Self {
            pelvis: self.pelvis.lerp(to.pelvis, share),
            lean: self.lean + (to.lean - self.lean) * share,
            hands: [0, 1].map(|side| self.hands[side].lerp(to.hands[side], share)),
            feet: [0, 1].map(|side| self.feet[side].lerp(to.feet[side], share)),
        }
    }

    /// The ends and the radius of each.
    fn bones(self) -> Vec<([DVec3; 2], f64)> {
        let spine = dvec3(0.0, self.lean.cos(), self.lean.sin());
        let neck = self.pelvis + spine * TRUNK;
        let head = neck + spine * 0.115;
        let mut bones = vec![([self.pelvis + spine * 0.04, neck - spine * 0.04], 0.072), ([head; 2], 0.068)];
        for (index, side) in SIDES.into_iter().enumerate() {
            let (shoulder, hip) =
                (neck + dvec3(0.085 * side, -0.01, 0.0), self.pelvis + DVec3::X * 0.045 * side);
            let spread = 4.0 * (self.hands[index].y - 0.5).max(0.03) * side;
            let [elbow, hand] = bend(shoulder, self.hands[index], ARM_BONE, dvec3(spread, -0.6, -0.7));
            let splay = 9.0 * (self.feet[index].x - 0.06 * side);
            let [knee, foot] = bend(hip, self.feet[index], LEG_BONE, dvec3(splay, 0.0, 1.0));
            bones.extend([([shoulder, elbow], 0.031), ([elbow, hand], 0.026)]);
            bones.extend([([hip, knee], 0.041), ([knee, foot], 0.033)]);
        }
        bones
    }
}

/// The joint and the tip of two equal bones that reach from `root` for `goal`, and bend `toward` one side.
fn bend(root: DVec3, goal: DVec3, bone: f64, toward: DVec3) -> [DVec3; 2] {
    let span = (goal - root).clamp_length_max(2.0 * bone);
    let aside = toward.reject_from(span).normalize_or_zero();
    let bulge = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
    [root + span / 2.0 + aside * bulge, root + span]
}
