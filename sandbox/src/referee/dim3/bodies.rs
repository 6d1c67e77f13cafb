//! The solids, walkers and crates of one run: where each is at any moment, and how it moves.

use super::geometry::Axis;
use crate::record::{BodyId, Recording};
use crate::terrain::{Piece3d, Placement3d, Solids, Terrain3d};
use surefoot_controller::glam::DVec3;

/// A time within this share of a tick is on that tick.
const ON_A_TICK: f64 = 1e-6;

/// One convex part of a body, at one moment.
pub(super) struct Part<'a> {
    pub body: BodyId,
    pub is_climbable: bool,
    shape: Shape<'a>,
}

enum Shape<'a> {
    Placed(&'a Piece3d, Placement3d),
    /// A walker, around its axis from `min` to `max`.
    Capsule {
        min: DVec3,
        max: DVec3,
        radius: f64,
    },
}

impl Part<'_> {
    /// The shortest way from the part to `axis`, zero if they meet. Any way over `limit` may stand for another.
    pub fn way_to(&self, axis: Axis, limit: f64) -> DVec3 {
        match self.shape {
            Shape::Placed(piece, placement) => {
                let way = Axis { low: placement.undo(axis.low), ..axis }.way_from(piece, limit);
                if way.is_finite() { placement.turned(way) } else { way }
            }
            Shape::Capsule { min, max, radius } => {
                let way = axis.way_from(&Piece3d::Box { min, max }, limit);
                way - way.clamp_length_max(radius)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub terrain: &'a Terrain3d,
    pub recording: &'a Recording,
    pub solids: Solids,
    /// A crate that is heavier than this is terrain, and can be climbed.
    pub max_push_mass: f64,
}

impl<'a> Bodies<'a> {
    /// The parts whose bounds touch the box from `min` to `max` after `seconds`.
    pub fn near(self, min: DVec3, max: DVec3, seconds: f64) -> impl Iterator<Item = Part<'a>> {
        let solids = self.terrain.near_among(self.solids, min, max, seconds).map(|(part, placement)| Part {
            body: BodyId::Solid(part.solid),
            is_climbable: part.is_climbable,
            shape: Shape::Placed(&part.piece, placement),
        });
        let level = &self.terrain.level;
        let walkers = level.walkers.iter().enumerate().map(|(index, walker)| {
            (
                BodyId::Walker(index),
                DVec3::Y * f64::from(walker.height / 2.0 - walker.radius),
                walker.radius.into(),
            )
        });
        let crates = level
            .crates
            .iter()
            .enumerate()
            .map(|(index, each)| (BodyId::Crate(index), each.size() / 2.0, 0.0));
        solids.chain(walkers.chain(crates).filter_map(move |(body, half, radius)| {
            let centre = self.centre(body, seconds);
            let shape = match body {
                BodyId::Crate(index) => Shape::Placed(
                    &self.terrain.crates[index],
                    Placement3d { shift: centre, ..Placement3d::default() },
                ),
                _ => Shape::Capsule { min: centre - half, max: centre + half, radius },
            };
            let is_near = (centre - centre.clamp(min, max)).abs().cmple(half + radius).all();
            is_near.then_some(Part { body, is_climbable: self.is_terrain(body), shape })
        }))
    }

    /// Whether `body` is neither a walker nor a crate that can be pushed.
    pub fn is_terrain(self, body: BodyId) -> bool {
        match body {
            BodyId::Crate(index) => self.terrain.level.crates[index].mass > self.max_push_mass,
            _ => matches!(body, BodyId::Solid(_)),
        }
    }

    pub fn any_can_move(self) -> bool {
        self.terrain.top_speed > 0.0 || !self.recording.actors.is_empty()
    }

    /// How far the point of `body` that is at `place` at the time `from` has gone by the time `to`.
    pub fn shift(self, body: BodyId, place: DVec3, [from, to]: [f64; 2]) -> DVec3 {
        let BodyId::Solid(index) = body else { return self.centre(body, to) - self.centre(body, from) };
        let [from, to] = [from, to].map(|seconds| self.terrain.motions[index].placement(seconds));
        let arm = place - from.of(from.pivot);
        to.shift - from.shift + ((to.turn * from.turn.conjugate()) * arm - arm)
    }

    /// Radians a second, positive left.
    pub fn spin(self, body: BodyId) -> f64 {
        if let BodyId::Solid(index) = body { self.terrain.motions[index].spin } else { 0.0 }
    }

    /// The speed of `body` at `place` in the tick that ends after `seconds`, or more.
    pub fn speed(self, body: BodyId, place: DVec3, seconds: f64) -> f64 {
        let hz = self.recording.hz;
        match body {
            BodyId::Solid(index) => self.terrain.motions[index].speed_at(place, seconds),
            _ => self.shift(body, place, [seconds - 1.0 / hz, seconds]).length() * hz,
        }
    }

    /// What a fault calls `body`.
    pub fn name(self, body: BodyId) -> String {
        match body {
            BodyId::Solid(index) => match &self.terrain.level.solids[index].name {
                Some(name) => format!("`{name}`"),
                None => format!("solid {}", index + 1),
            },
            BodyId::Walker(index) => format!("walker {}", index + 1),
            _ => format!("crate {}", body.index() + 1),
        }
    }

    /// Of a walker or a crate. Between two ticks it is on the straight way from one to the other.
    fn centre(self, actor: BodyId, seconds: f64) -> DVec3 {
        let index = actor.index()
            + if matches!(actor, BodyId::Crate(_)) { self.terrain.level.walkers.len() } else { 0 };
        let ticks = (seconds * self.recording.hz).max(0.0);
        let [before, after] = [(ticks + ON_A_TICK).floor(), (ticks - ON_A_TICK).ceil()]
            .map(|tick| self.recording.actors_at(tick as usize)[index]);
        before + (after - before) * ticks.fract()
    }
}
