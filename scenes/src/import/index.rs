//! Finds boxes by place.

use crate::Bounds;
use surefoot_controller::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use surefoot_controller::rapier2d::prelude::Aabb;

/// Coordinates are clamped to this, so that the tree's own sums stay finite.
const FARTHEST: f64 = 1e12;

pub(super) struct Index(Bvh);

fn aabb(bounds: Bounds) -> Aabb {
    // Unlike `clamp`, this also turns NaN into a number.
    let [min, max] =
        [bounds.min, bounds.max].map(|corner| corner.map(|each| each.abs().min(FARTHEST).copysign(each)));
    Aabb::new(min.as_vec2(), max.as_vec2())
}

impl Index {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(boxes.map(aabb))))
    }

    /// The indices of the boxes that touch `region`, as far as f32 can tell.
    pub fn near(&self, region: Bounds) -> impl Iterator<Item = usize> {
        let Aabb { mins, maxs } = aabb(region);
        let touching =
            self.0.leaves(move |node| node.mins().cmple(maxs).all() && mins.cmple(node.maxs()).all());
        touching.map(|index| index as usize)
    }
}
