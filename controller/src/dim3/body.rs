//! A character's measurements, in the precision that geometry is done in.

use super::geometry::{Capsule, Piece};
use super::{Decision, Settings};
use crate::tolerance::{ANGLE_SLACK, CEILING_NORMAL_Y, JOLT, SLOP, TOUCH};
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// The bottom ray starts this many radii above the feet.
const BOTTOM_RAY_HEIGHT: f64 = 0.8;
/// Rays are this many radii thick, so that they find an edge and do not slip into a crack.
const RAY_THICKNESS: f64 = 0.125;
/// A face that is this share of the capsule's height, or less, is short enough to reach over.
const SHORT_FACE: f64 = 0.75;
/// A long move is made in parts of at most this many radii, so that it follows curves.
const LONGEST_PART: f64 = 0.5;
/// A move has at most this many parts, however long it is.
const MOST_PARTS: f64 = 16.0;

/// The capsule and its limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub radius: f64,
    pub height: f64,
    pub step_height: f64,
    /// From a held wall to the axis.
    pub wall_offset: f64,
    /// How far the rays look for a wall.
    pub detect_distance: f64,
    pub ledge_assist: bool,
    /// A metre in the game's units.
    pub metre: f64,
    /// [`SLOP`] in the game's units.
    pub slop: f64,
    /// In degrees.
    pub max_slope: f32,
    /// In the game's unit of mass.
    pub max_push_mass: f32,
    pub min_ground_y: f64,
    max_wall_y: f64,
}

impl Body {
    pub fn new(settings: &Settings) -> Self {
        let (body, climb) = (settings.body, settings.climb);
        let radius = f64::from(body.radius);
        let wall_offset = f64::from(climb.wall_offset).max(radius);
        Self {
            radius,
            height: f64::from(body.height).max(2.0 * radius),
            step_height: f64::from(body.step_height),
            wall_offset,
            detect_distance: f64::from(climb.detect_distance).max(wall_offset + radius),
            ledge_assist: climb.ledge_assist,
            metre: f64::from(settings.length_unit),
            slop: SLOP * f64::from(settings.length_unit),
            max_slope: body.max_slope,
            max_push_mass: settings.motor.max_push_mass,
            min_ground_y: libm::cos((f64::from(body.max_slope) + ANGLE_SLACK).to_radians()),
            max_wall_y: libm::sin((f64::from(climb.max_lean) + ANGLE_SLACK).to_radians()),
        }
    }

    pub fn with_height(self, height: f32) -> Self {
        Self { height: f64::from(height).max(2.0 * self.radius), ..self }
    }

    /// What the capsule at `feet` would gain by growing to `height`.
    pub fn headroom(&self, feet: DVec3, height: f32) -> Capsule {
        Capsule { base: self.shoulders(feet), length: f64::from(height) - self.height, radius: self.radius }
    }

    pub fn capsule(&self, feet: DVec3) -> Capsule {
        Capsule {
            base: feet + DVec3::Y * self.radius,
            length: self.height - 2.0 * self.radius,
            radius: self.radius,
        }
    }

    /// Two places on the axis, at least one of which meets a wall past any plinth: its lower end, and the knees or
    /// the height that is well over a step.
    pub fn legs(&self, feet: DVec3) -> [DVec3; 2] {
        let upper = self.knees(feet).y.max(feet.y + self.step_height + 2.0 * self.ray_radius());
        [self.capsule(feet).base, feet.with_y(upper.min(self.shoulders(feet).y))]
    }

    /// A surface within this distance of the capsule touches it.
    pub fn touch(&self) -> f64 {
        TOUCH * self.metre
    }

    /// The capsule, grown to overlap whatever touches it.
    pub fn touching(&self, feet: DVec3) -> Capsule {
        self.capsule(feet).with_radius(self.radius + self.touch())
    }

    pub fn ray_radius(&self) -> f64 {
        RAY_THICKNESS * self.radius
    }

    /// A capsule that was standing is put back on ground that is at most this far under it.
    pub fn snap_distance(&self) -> f64 {
        self.ray_radius().min(JOLT * self.metre)
    }

    /// Where the top ray starts: as high as it can and still be inside the capsule.
    pub fn head(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * (self.height - 2.0 * self.ray_radius())
    }

    /// The centre of the capsule's upper end.
    pub fn shoulders(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * (self.height - self.radius)
    }

    /// Where the bottom ray starts.
    pub fn shins(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * BOTTOM_RAY_HEIGHT * self.radius
    }

    /// A radius above the shins: further than the longest part of a move, so the legs span any gap that
    /// the hands have crossed.
    pub fn knees(&self, feet: DVec3) -> DVec3 {
        self.shins(feet) + DVec3::Y * self.radius
    }

    /// How far above the head a top may be: past a bevel or a rounded edge.
    pub fn arm_reach(&self) -> f64 {
        2.0 * self.radius
    }

    /// The same for a climber that can go no higher. With `ledge_assist`, it spans a short steep face.
    pub fn full_reach(&self) -> f64 {
        self.arm_reach().max(if self.ledge_assist { SHORT_FACE * self.height } else { 0.0 })
    }

    /// How many equal parts a move of `length` is made in.
    pub fn parts(&self, length: f64) -> u32 {
        ((length / (LONGEST_PART * self.radius)).ceil().min(MOST_PARTS) as u32).max(1)
    }

    /// How far the steepest ground drops over a level distance of `run`.
    pub fn steepest_drop(&self, run: f64) -> f64 {
        run * (1.0 - self.min_ground_y * self.min_ground_y).sqrt() / self.min_ground_y
    }

    /// How far under the lower end of the axis the ground can be, on a slope or at a step.
    pub fn deepest_ground(&self) -> f64 {
        self.radius / self.min_ground_y + self.step_height + self.ray_radius()
    }

    pub fn is_ground(&self, normal: DVec3) -> bool {
        normal.y >= self.min_ground_y
    }

    /// Whether `piece` is clearly only ground to the capsule at `feet`, which stands on it or would roll over its edge.
    #[inline]
    pub fn is_underfoot(&self, piece: &Piece, feet: DVec3) -> bool {
        let depth = self.radius * self.min_ground_y.midpoint(1.0);
        piece.is_floor_under(self.capsule(feet).base, self.min_ground_y, depth)
    }

    /// Whether a surface is within 45° of facing straight down.
    pub fn is_ceiling(&self, normal: DVec3) -> bool {
        normal.y <= CEILING_NORMAL_Y
    }

    /// Whether a surface is neither ground nor a ceiling.
    pub fn is_steep(&self, normal: DVec3) -> bool {
        !self.is_ground(normal) && !self.is_ceiling(normal)
    }

    /// What a surface is to a character that walks.
    pub fn classify(&self, normal: DVec3) -> Decision {
        let angle = libm::acos(normal.y.clamp(-1.0, 1.0)).to_degrees() as f32;
        if self.is_ground(normal) {
            Decision::Ground { angle }
        } else if self.is_ceiling(normal) {
            Decision::Ceiling
        } else {
            Decision::Wall { angle, limit: self.max_slope }
        }
    }

    /// Whether a surface may be held as a part of a wall, if the hands and feet find wall beyond it. Rough rock
    /// has such facets, within 45° of upright. With `ledge_assist`, any face too steep to walk is one.
    pub fn is_facet(&self, normal: DVec3) -> bool {
        self.is_steep(normal) && (self.ledge_assist || normal.y < FRAC_1_SQRT_2)
    }

    /// Whether a surface is upright enough to be climbed.
    pub fn is_wall(&self, normal: DVec3) -> bool {
        normal.y.abs() <= self.max_wall_y && !self.is_ground(normal)
    }
}
