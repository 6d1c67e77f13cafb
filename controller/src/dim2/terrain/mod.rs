//! The terrain near a character, as convex pieces in `f64` and in its own frame.
//!
//! One query of rapier's BVH gathers it; every ray and sweep after that is closed-form.

mod decompose;
mod piece;
mod round;
mod touching;

pub(super) use piece::{Edge, Face, Interval, Line, Piece};

use super::{Role, World};
use crate::ColliderId;
use decompose::Placement;
use glam::{DVec2, Vec2};

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// The box of a character.
    pub fn standing(feet: DVec2, size: Vec2) -> Self {
        let (half_width, height) = (f64::from(size.x) / 2.0, f64::from(size.y));
        Self { min: feet.with_x(feet.x - half_width), max: feet + DVec2::new(half_width, height) }
    }

    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    pub fn half(self) -> DVec2 {
        (self.max - self.min) / 2.0
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What a box of `half` size covers on its way from `from` to `to`.
    pub fn swept(from: DVec2, to: DVec2, half: DVec2) -> Self {
        Self { min: from.min(to) - half, max: from.max(to) + half }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (self.max.x >= other.min.x)
            & (self.max.y >= other.min.y)
    }

    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (self.max.x >= other.max.x)
            & (self.max.y >= other.max.y)
    }
}

/// How a collider moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mobility {
    Still,
    /// A kinematic body with a velocity: nothing stops it.
    Moving,
    /// A dynamic body: it can be pushed.
    Dynamic,
}

/// The collider that a piece is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    pub collider: ColliderId,
    pub role: Role,
    pub mobility: Mobility,
}

impl Source {
    /// Whether it blocks from every side.
    pub fn is_solid(self) -> bool {
        matches!(self.role, Role::Solid | Role::Character)
    }

    /// Whether it is terrain of any role that is going nowhere.
    pub fn is_still(self) -> bool {
        self.role != Role::Character && self.mobility == Mobility::Still
    }

    /// Whether it is a solid that nothing can push.
    pub fn is_terrain(self) -> bool {
        self.role == Role::Solid && self.mobility != Mobility::Dynamic
    }

    /// Whether it is plain terrain: solid, and going nowhere.
    pub fn is_plain(self) -> bool {
        self.role == Role::Solid && self.mobility == Mobility::Still
    }
}

/// How a body moved in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub shift: DVec2,
    /// Radians, counter-clockwise.
    pub turn: f64,
    /// The centre of the turn, after the step.
    pub pivot: DVec2,
}

impl Motion {
    /// How far the step took the point of the body that was at `point`.
    pub fn of_point(self, point: DVec2) -> DVec2 {
        if self.turn == 0.0 {
            return self.shift;
        }
        let arm = point - (self.pivot - self.shift);
        self.shift + unit_at(self.turn).rotate(arm) - arm
    }
}

/// The move that takes a dynamic body out of a character.
#[derive(Clone, Copy, Debug)]
pub(super) struct Displacement {
    pub collider: ColliderId,
    pub by: DVec2,
}

/// The unit vector `radians` counter-clockwise from +x.
fn unit_at(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

/// How closely curves are followed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detail {
    /// The game's units in a metre.
    pub unit: f64,
    /// Curves get a corner where their normal has this y, so that no facet straddles the slope limit.
    pub ground_normal_y: f64,
}

/// The pieces that touch a region. The buffers are kept from move to move.
#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    /// In order of collider, so that no result depends on the shape of rapier's tree.
    pub pieces: Vec<Piece>,
    edges: Vec<Edge>,
    /// Whether every piece is plain terrain.
    pub is_plain: bool,
    /// Whether any is of a dynamic body.
    pub has_crates: bool,
    /// A bit for each role that a piece has.
    roles: u8,
    region: Bounds,
    pub detail: Detail,
    /// These bodies are gathered where they are going.
    displaced: Vec<Displacement>,
    indices: Vec<u32>,
    outline: Vec<DVec2>,
    rounded: Vec<DVec2>,
}

impl Nearby {
    /// Replaces the pieces with those that touch `region`.
    pub fn gather(&mut self, world: &World<'_>, region: Bounds, detail: Detail) {
        self.displaced.clear();
        self.detail = detail;
        self.gather_again(world, region);
    }

    /// Moves the pieces of some bodies, until the next [`Self::gather`].
    pub fn displace(&mut self, world: &World<'_>, displacements: &[Displacement]) {
        if !displacements.is_empty() {
            self.displaced.extend(displacements);
            self.gather_again(world, self.region);
        }
    }

    fn gather_again(&mut self, world: &World<'_>, region: Bounds) {
        self.pieces.clear();
        self.edges.clear();
        (self.region, self.is_plain, self.has_crates, self.roles) = (region, true, false, 0);
        if !(region.max - region.min).as_vec2().is_finite() {
            return;
        }
        let mut indices = std::mem::take(&mut self.indices);
        indices.clear();
        world.find_in(region, &mut indices);
        indices.sort_unstable();
        for &index in &indices {
            let Some((collider, source)) = world.collider_at(index) else { continue };
            let mut placement = Placement::of(collider.position(), world.up);
            if source.mobility == Mobility::Dynamic {
                let moves = self.displaced.iter().filter(|it| it.collider == source.collider).map(|it| it.by);
                placement.origin +=
                    moves.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
                self.has_crates = true;
            }
            self.add_shape(collider.shape(), placement, source);
        }
        self.indices = indices;
    }

    /// Gathers again if `region` reaches beyond what was gathered, as a step or a push now and then does.
    #[inline]
    pub fn cover(&mut self, world: &World<'_>, region: Bounds) {
        if !self.region.contains(region) {
            self.gather_again(world, region.grown((region.max - region.min).min_element() / 4.0));
        }
    }

    /// Whether any piece has `role`.
    #[inline]
    pub fn has(&self, role: Role) -> bool {
        self.roles & 1 << role as u8 != 0
    }

    /// The faces of `piece` that are neither level nor upright.
    #[inline]
    pub fn edges_of(&self, piece: &Piece) -> &[Edge] {
        &self.edges[piece.edges.start as usize..piece.edges.end as usize]
    }
}
