//! rapier's `KinematicCharacterController`, driven as well as we know how.
//!
//! Every movement here is a result of `move_shape`, whole or cut short at a hit that it reported.
//! Nothing is corrected afterwards.
//!
//! 1. Ride: a move by what the ground moved, with the ground left out.
//! 2. A zero move, which is the only kind that makes rapier leave an overlap.
//! 3. The sideways move, cut at the first wall. rapier's own wall test uses a signed angle, and
//!    so holds only for walls on the right. At a wall, a step is tried; that also gets over the toe
//!    of a ramp, which rapier often reports as a wall.
//! 4. If that left the ground, a move down, kept only if it lands. rapier does not snap after a rise.
//! 5. In the air only, the vertical move, cut at the first ground or ceiling. With gravity on the
//!    ground as well, rapier stops dead on one tick in twenty.
//! 6. A short cast down decides whether it is grounded; rapier's own flag is also true beside a wall.

mod calls;

use super::ladder::Ladder;
use super::motor::Stance;
use super::mover::Move;
use super::outcome::Outcome;
use super::terrain::{Detail, Mobility};
use super::tolerance::{CEILING_NORMAL_Y, least_normal_y};
use super::{Purpose, Scratch};
use glam::{DVec2, Vec2};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderHandle, Cuboid, RigidBodySet};
use std::f32::consts::TAU;

/// Ground this far beyond the offset, in metres, still counts as underfoot. A one-way platform this far
/// above the feet still holds them.
const GROUND_REACH: f32 = 0.03;
/// Degrees added to the slope limit, for the noise in rapier's normals.
const NORMAL_NOISE: f32 = 1.0;
/// The cast box is smaller than the character by this many offsets, so that it rests flush and still fits an exact gap.
const INSET: f32 = 1.2;
/// A fall that gets less than this share of the way is wedged.
const WEDGED: f32 = 0.05;

/// Makes one move and returns where the centre ends.
pub(super) fn advance(step: Move<'_>, scratch: &mut Scratch, outcome: &mut Outcome) -> DVec2 {
    *outcome = Outcome::default();
    let mut driver = Driver::new(step, scratch, outcome);
    let start = driver.at;
    driver.ride();
    driver.slide(Purpose::LeaveOverlap, Vec2::ZERO, driver.controller, |_| false);
    let mut wanted = step.wanted.as_vec2();
    let ladder = driver.ladder(wanted.y.abs()).filter(|_| step.stance == Stance::Ladder);
    if let Some(ladder) = ladder {
        wanted.y = wanted.y.min((ladder.top as f32 - driver.feet_y()).max(0.0));
        driver.open_above = if wanted.y < 0.0 { ladder.bottom as f32 + driver.reach } else { f32::INFINITY };
    } else if step.stance == Stance::Drop {
        driver.open_above = driver.feet_y() - 2.0 * driver.reach;
        wanted.y = wanted.y.min(-2.0 * driver.reach);
    }
    let keeps_to_ground = step.last.contacts.below && wanted.y <= 0.0 && step.stance == Stance::Free;
    if wanted.y > 0.0 {
        driver.move_vertically(wanted.y);
    }
    driver.move_sideways(wanted.x, keeps_to_ground);
    let is_standing = keeps_to_ground && (driver.find_ground() || driver.regain_ground());
    if wanted.y <= 0.0 && !is_standing {
        driver.move_vertically(wanted.y);
        driver.find_ground();
    }
    driver.notice_ladder(ladder.is_some());
    step.centre + (driver.at.as_dvec2() - start.as_dvec2())
}

struct Driver<'a> {
    step: Move<'a>,
    scratch: &'a mut Scratch,
    outcome: &'a mut Outcome,
    controller: KinematicCharacterController,
    shape: Cuboid,
    at: Vec2,
    reach: f32,
    ground_normal_y: f32,
    /// One-way platforms above this height are passed through.
    open_above: f32,
    left_out: Option<ColliderHandle>,
    no_bodies: RigidBodySet,
}

/// A hit that `move_shape` reported.
#[derive(Clone, Copy)]
struct Stop {
    collider: ColliderHandle,
    normal: Vec2,
}

impl<'a> Driver<'a> {
    fn new(step: Move<'a>, scratch: &'a mut Scratch, outcome: &'a mut Outcome) -> Self {
        let (settings, limit) = (step.settings, step.settings.body.max_slope + NORMAL_NOISE);
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(settings.rapier.offset),
            max_slope_climb_angle: limit.to_radians(),
            // Below every signed angle, so that each slope is slippery and the driver alone decides.
            min_slope_slide_angle: -TAU,
            snap_to_ground: None,
            normal_nudge_factor: settings.rapier.normal_nudge_factor,
            ..KinematicCharacterController::default()
        };
        Self {
            step,
            scratch,
            outcome,
            controller,
            shape: Cuboid::new(settings.size / 2.0 - settings.rapier.offset * INSET),
            at: step.centre.as_vec2(),
            reach: GROUND_REACH * settings.length_unit,
            ground_normal_y: least_normal_y(limit) as f32,
            open_above: f32::INFINITY,
            left_out: None,
            no_bodies: RigidBodySet::new(),
        }
    }

    fn feet_y(&self) -> f32 {
        self.at.y - self.step.settings.size.y / 2.0
    }

    fn ride(&mut self) {
        let Some(footing) = self.step.last.footing.filter(|footing| footing.carries) else { return };
        let point = self.step.centre + footing.offset.as_dvec2();
        let carry = self.step.world.motion_of(footing.collider, self.step.dt).of_point(point);
        if carry != DVec2::ZERO {
            self.left_out = Some(footing.collider.into());
            self.slide(Purpose::Carry, carry.as_vec2(), self.controller, |_| false);
            self.left_out = None;
            self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        }
    }

    fn move_sideways(&mut self, distance: f32, keeps_to_ground: bool) {
        if distance == 0.0 {
            return;
        }
        let (settings, start, least_y) = (self.step.settings, self.at, self.ground_normal_y);
        let mut controller = self.controller;
        if keeps_to_ground && settings.rapier.snap_to_ground > 0.0 {
            controller.snap_to_ground = Some(CharacterLength::Absolute(self.snap_depth()));
        }
        let is_wall = |normal: Vec2| normal.y < least_y && normal.x * distance < 0.0;
        let wall = self.slide(Purpose::Sideways, Vec2::X * distance, controller, is_wall);
        if let Some(wall) =
            wall.filter(|_| !(keeps_to_ground && self.step_up(distance - (self.at.x - start.x))))
        {
            self.block(distance.signum(), wall);
        }
        let gain = self.at.y - start.y;
        let is_slope = keeps_to_ground && gain.abs() > settings.rapier.offset / 2.0;
        (self.outcome.contacts.climbing, self.outcome.contacts.descending) =
            (is_slope && gain > 0.0, is_slope && gain < 0.0);
    }

    /// How far down a walk is pulled: as set, or further if the steepest slope or a step needs that.
    fn snap_depth(&self) -> f32 {
        let settings = self.step.settings;
        let downhill = self.step.wanted.x.abs() as f32 * settings.body.max_slope.to_radians().tan();
        settings.rapier.snap_to_ground.max(downhill).max(settings.body.step_height + self.reach)
    }

    fn regain_ground(&mut self) -> bool {
        let (start, least_y) = (self.at, self.ground_normal_y);
        let is_on = self.step.settings.rapier.snap_to_ground > 0.0;
        let landing = is_on.then(|| {
            self.slide(Purpose::FindGround, Vec2::NEG_Y * self.snap_depth(), self.controller, |normal| {
                normal.y >= least_y
            })
        });
        let has_landed = landing.flatten().is_some() && self.find_ground();
        if !has_landed {
            self.at = start;
        }
        has_landed
    }

    /// Takes a step as three moves: up, across and down. rapier's autostep sees only steps on the right.
    fn step_up(&mut self, distance: f32) -> bool {
        let (start, least_y) = (self.at, self.ground_normal_y);
        let height = self.step.settings.body.step_height.max(self.reach);
        let across = distance.abs().max(2.0 * self.step.settings.rapier.offset).copysign(distance);
        self.slide(Purpose::Step, Vec2::Y * height, self.controller, |normal| {
            f64::from(normal.y) <= CEILING_NORMAL_Y
        });
        self.slide(Purpose::Step, Vec2::X * across, self.controller, |normal| {
            normal.y < least_y && normal.x * across < 0.0
        });
        let has_got_on = (self.at.x - start.x) / across > 0.5 * least_y;
        let has_stepped = has_got_on && {
            self.slide(Purpose::Step, Vec2::NEG_Y * height, self.controller, |normal| normal.y >= least_y);
            self.find_ground()
        };
        if !has_stepped {
            self.at = start;
        }
        has_stepped
    }

    fn block(&mut self, side: f32, wall: Stop) {
        let Some(collider) = self.step.world.queries.colliders.get(wall.collider) else { return };
        self.outcome.blocked_side = side;
        if f64::from(wall.normal.y) > CEILING_NORMAL_Y {
            self.outcome.meet_wall(side, wall.collider.into());
            self.outcome.wall_side = side;
        }
        if self.step.world.mobility_of(collider) == Mobility::Dynamic {
            self.scratch.push = Some(self.step.push(wall.collider.into()));
        }
    }

    fn move_vertically(&mut self, distance: f32) {
        let (start, least_y) = (self.at, self.ground_normal_y);
        let ends_it = |normal: Vec2| {
            if distance > 0.0 { f64::from(normal.y) <= CEILING_NORMAL_Y } else { normal.y >= least_y }
        };
        let stop = self.slide(Purpose::Vertical, Vec2::Y * distance, self.controller, ends_it);
        let is_wedged = (self.at.y - start.y) / distance < WEDGED && distance.abs() > self.reach;
        if distance > 0.0 && (stop.is_some() || is_wedged) {
            self.outcome.meet_ceiling(stop.map(|stop| stop.collider.into()));
        }
        self.outcome.contacts.below |= distance < 0.0 && is_wedged;
    }

    /// Ladders and other characters are sensed as the other controllers sense them; that moves nothing.
    fn ladder(&mut self, margin: f32) -> Option<Ladder> {
        let (centre, half) = (self.at.as_dvec2(), self.step.settings.size.as_dvec2() / 2.0);
        let margin = f64::from(margin + self.reach);
        let detail = Detail {
            unit: f64::from(self.step.settings.length_unit),
            ground_normal_y: self.ground_normal_y.into(),
        };
        self.scratch.near.gather(
            self.step.world,
            Ladder::region(centre, half, margin).grown(self.reach.into()),
            detail,
        );
        self.scratch.near.notice_characters(
            centre,
            half,
            f64::from(self.reach) / 2.0,
            &mut self.outcome.contacts,
        );
        Ladder::at(&self.scratch.near, centre, half, margin)
    }

    fn notice_ladder(&mut self, was_climbing: bool) {
        let Some(ladder) = self.ladder(0.0) else { return };
        let (centre, half) = (self.at.as_dvec2(), self.shape.half_extents.as_dvec2());
        self.outcome.ladder = ladder.reach(&self.scratch.near, centre, half, 2.0 * f64::from(self.reach));
        self.outcome.contacts.on_ladder = was_climbing && !self.outcome.contacts.below;
    }
}
