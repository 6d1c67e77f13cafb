//! A 2D level's solids as convex parts that can be found by place.

use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use surefoot_controller::rapier2d::prelude::Aabb;
use surefoot_scenes::{Bounds, Level2d, Piece};

/// One convex part of a solid, and so one collider.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub piece: Piece,
    pub bounds: Bounds,
    /// The index in the level of its solid.
    pub solid: usize,
    /// It is on a layer that does not exist for the character.
    pub is_ignored: bool,
}

#[derive(Debug)]
pub(crate) struct Terrain2d {
    /// Part `i` is collider `i` of every world built from this.
    pub parts: Vec<Part>,
    /// Around every part and the spawn.
    pub bounds: Bounds,
    index: Bvh,
}

impl Terrain2d {
    pub fn new(level: &Level2d) -> Self {
        let mut parts = Vec::new();
        for (index, solid) in level.solids.iter().enumerate() {
            let is_ignored = level.ignore_layers.contains(&solid.layer);
            let part = |piece| Part { bounds: bounds_of(&piece), piece, solid: index, is_ignored };
            parts.extend(solid.shape.pieces().into_iter().map(part));
        }
        let spawn = Bounds { min: level.spawn, max: level.spawn };
        let boxes: Vec<Aabb> = parts.iter().map(|part| aabb(part.bounds.min, part.bounds.max)).collect();
        Self {
            bounds: parts.iter().fold(spawn, |all, part| all.union(part.bounds)),
            index: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            parts,
        }
    }

    /// The indices of the parts whose bounds touch the box from `min` to `max`.
    pub fn indices_near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> {
        let region = aabb(min, max);
        let touches = move |mins: surefoot_controller::glam::Vec2, maxs| {
            mins.cmple(region.maxs).all() && region.mins.cmple(maxs).all()
        };
        self.index.leaves(move |node| touches(node.mins(), node.maxs())).map(|index| index as usize)
    }

    /// The parts whose bounds touch the box from `min` to `max`.
    pub fn near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = &Part> {
        self.indices_near(min, max).map(|index| &self.parts[index])
    }
}

fn aabb(min: DVec2, max: DVec2) -> Aabb {
    Aabb::new(min.as_vec2(), max.as_vec2())
}

fn bounds_of(piece: &Piece) -> Bounds {
    let around = |points: &[DVec2]| Bounds {
        min: points.iter().copied().fold(DVec2::INFINITY, DVec2::min),
        max: points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max),
    };
    match piece {
        Piece::Box { min, max } => around(&[*min, *max]),
        Piece::Convex(points) => around(points),
        Piece::Segment(ends) => around(ends),
        Piece::Circle { center, radius } => around(&[center - radius, center + radius]),
    }
}
