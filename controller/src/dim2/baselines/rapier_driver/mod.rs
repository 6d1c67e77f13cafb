//! rapier's `KinematicCharacterController`, driven as well as we know how.
//!
//! Every movement here is a result of `move_shape`, whole or cut short at a hit that it reported.
//! No position is corrected afterwards. docs/controllers.md gives the reason for each step.
//!
//! 1. Ride: a move by what the ground moved, with the ground left out.
//! 2. Depenetrate, by zero moves. If they find no room, the character is crushed.
//! 3. Walk along the ground, climb a ladder, or move through the air one axis at a time.
//! 4. A short cast down decides whether the character is grounded.

mod air;
mod calls;
mod walk;

use crate::dim2::motor::MoveMode;
use crate::dim2::mover::Move;
use crate::dim2::outcome::Outcome;
use crate::dim2::terrain::Mobility;
use crate::dim2::{Purpose, Scratch};
use crate::tolerance::{CEILING_NORMAL_Y, least_normal_y};
use glam::{DVec2, Vec2};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderHandle, Cuboid, RigidBodySet};
use std::f32::consts::TAU;

/// Ground this far beyond the offset, in metres, still counts as underfoot. A one-way platform this far
/// above the feet still holds them.
const GROUND_TOLERANCE: f32 = 0.03;
/// Degrees added to the slope limit, for the noise in rapier's normals.
const NORMAL_NOISE: f32 = 1.0;
/// The cast box is smaller than the character by this many offsets, so that it rests flush and still fits an exact gap.
const INSET: f32 = 1.2;
/// A zero move leaves an overlap by at most a quarter of the box's height, so a tick makes up to this many.
const MOST_DEPENETRATIONS: usize = 16;

/// Makes one move and returns where the centre ends.
pub(in crate::dim2) fn advance(step: &Move<'_>, scratch: &mut Scratch, outcome: &mut Outcome) -> DVec2 {
    *outcome = Outcome::default();
    let mut driver = Driver::new(step, scratch, outcome);
    let (start, wanted) = (driver.at, step.wanted.as_vec2());
    driver.ride();
    driver.outcome.carried = (driver.at - start) / step.dt as f32;
    let is_free = driver.depenetrate(start);
    let ladder = driver.ladder(wanted.y.abs()).filter(|_| step.mode == MoveMode::Ladder);
    if driver.outcome.contacts.crushed {
        driver.find_ground();
    } else if let Some(ladder) = ladder {
        driver.climb(ladder, wanted);
    } else {
        driver.move_freely(wanted);
        // rapier's casts now and then miss a long face, and let the box in.
        if is_free && driver.leave_overlap() && wanted.y <= 0.0 {
            driver.find_ground();
        }
    }
    driver.notice_ladder(ladder.is_some());
    step.centre + (driver.at.as_dvec2() - start.as_dvec2())
}

fn is_ceiling(normal: Vec2) -> bool {
    f64::from(normal.y) <= CEILING_NORMAL_Y
}

struct Driver<'a> {
    step: &'a Move<'a>,
    scratch: &'a mut Scratch,
    outcome: &'a mut Outcome,
    controller: KinematicCharacterController,
    shape: Cuboid,
    at: Vec2,
    tolerance: f32,
    ground_normal_y: f32,
    /// One-way platforms above this height are passed through.
    open_above: f32,
    left_out: Option<ColliderHandle>,
    no_bodies: RigidBodySet,
}

/// A hit that `move_shape` reported.
#[derive(Clone, Copy)]
struct Collision {
    collider: ColliderHandle,
    normal: Vec2,
}

impl<'a> Driver<'a> {
    fn new(step: &'a Move<'a>, scratch: &'a mut Scratch, outcome: &'a mut Outcome) -> Self {
        let (settings, limit) = (step.settings, step.settings.body.max_slope + NORMAL_NOISE);
        let controller = KinematicCharacterController {
            up: step.world.up.direction(),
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
            tolerance: GROUND_TOLERANCE * settings.length_unit,
            ground_normal_y: least_normal_y(limit) as f32,
            open_above: f32::INFINITY,
            left_out: None,
            no_bodies: RigidBodySet::new(),
        }
    }

    fn feet_y(&self) -> f32 {
        self.at.y - self.step.settings.size.y / 2.0
    }

    fn is_ground(&self, normal: Vec2) -> bool {
        normal.y >= self.ground_normal_y
    }

    fn ride(&mut self) {
        let Move { world, centre, settings, dt, last, .. } = *self.step;
        let Some(ground) = last.ground.filter(|ground| !ground.is_character) else { return };
        let half = settings.size.as_dvec2() / 2.0;
        let motion = world.motion_under(&ground, centre, half, dt);
        let carry = motion.unwrap_or_default().of_point(ground.carrying_point(centre, half));
        if carry != DVec2::ZERO {
            self.left_out = Some(ground.collider.into());
            self.slide(Purpose::Carry, carry.as_vec2(), |_| false);
            self.left_out = None;
            self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        }
    }

    /// A zero move, which is the only kind that makes rapier leave an overlap. Returns whether the box moved.
    fn leave_overlap(&mut self) -> bool {
        let from = self.at;
        self.slide(Purpose::LeaveOverlap, Vec2::ZERO, |_| false);
        self.at != from
    }

    /// Leaves every overlap, and returns whether rapier could. If a moving solid leaves no room, the
    /// character stays at `start`, crushed.
    fn depenetrate(&mut self, start: Vec2) -> bool {
        // A crushed character takes only room that is near, or it would come out on the crusher's far side.
        let was_crushed = self.step.last.contacts.crushed;
        let most = if was_crushed { 1 } else { MOST_DEPENETRATIONS };
        let moves = (0..most).take_while(|_| self.leave_overlap()).count();
        if (moves > 0 || was_crushed) && self.is_squeezed() {
            (self.at, self.outcome.contacts.crushed) = (start, true);
        }
        moves < most
    }

    fn move_freely(&mut self, mut wanted: Vec2) {
        if self.step.mode == MoveMode::Drop {
            self.open_above = self.feet_y() - 2.0 * self.tolerance;
            wanted.y = wanted.y.min(-2.0 * self.tolerance);
        }
        if wanted.y > 0.0 {
            self.rise(wanted.y);
        } else if self.step.last.contacts.below && matches!(self.step.mode, MoveMode::Free | MoveMode::Ride) {
            wanted.x = self.walk(wanted.x);
        }
        if self.outcome.contacts.below {
            return;
        }
        self.fly(wanted.x);
        if wanted.y <= 0.0 {
            self.fall(-wanted.y);
        }
        if self.step.settings.motor.wall_jump && !self.outcome.contacts.below && self.outcome.wall_side == 0.0
        {
            self.look_for_walls();
        }
    }

    fn block(&mut self, side: f32, wall: Collision) {
        let Some(collider) = self.step.world.queries.colliders.get(wall.collider) else { return };
        self.outcome.blocked_side = side;
        self.outcome.wall_speed = self.step.velocity_of(wall.collider.into(), self.at.as_dvec2()).x;
        if !is_ceiling(wall.normal) {
            self.outcome.meet_wall(side, wall.collider.into());
            self.outcome.wall_side = side;
        }
        if self.step.world.mobility_of(collider) == Mobility::Dynamic {
            self.scratch.push = Some(self.step.push(wall.collider.into(), self.outcome.carried));
        }
    }
}
