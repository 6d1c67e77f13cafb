//! A 3D level's solids as convex parts that can be found by place and time.

use super::{Hull3d, Motion3d, Placement3d};
use surefoot_controller::glam::DVec3;
use surefoot_controller::rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use surefoot_controller::rapier3d::prelude::Aabb;
use surefoot_scenes::{Crate3d, Level3d, Shape3d, Solid3d};

/// A convex shape, where it is drawn.
#[derive(Clone, Debug)]
pub(crate) enum Piece3d {
    Box { min: DVec3, max: DVec3 },
    Cylinder { base: DVec3, radius: f64, height: f64 },
    Hull(Hull3d),
    Triangle([DVec3; 3]),
}

/// One convex part of a solid that exists for the character.
#[derive(Clone, Debug)]
pub(crate) struct Part3d {
    pub piece: Piece3d,
    /// The index in the level of its solid.
    pub solid: usize,
    pub is_climbable: bool,
}

/// Which solids a search is among.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Solids {
    All,
    Moving,
}

/// Parts that move as one, or not at all.
#[derive(Debug)]
struct Group {
    motion: Motion3d,
    parts: Vec<Part3d>,
    index: Bvh,
    /// The box around everywhere that they go.
    range: [DVec3; 2],
}

#[derive(Debug)]
pub(crate) struct Terrain3d {
    pub level: Level3d,
    /// One for each of the level's solids.
    pub motions: Vec<Motion3d>,
    /// Each of the level's crates, about its centre.
    pub crates: Vec<Piece3d>,
    /// The still parts, and then each solid that moves.
    groups: Vec<Group>,
    /// The least and greatest corner of the box around the spawn and every solid, wherever it goes.
    pub bounds: [DVec3; 2],
    /// The speed of the fastest point of any solid.
    pub top_speed: f64,
    /// The same, if none of them spun.
    pub top_travel: f64,
}

impl Terrain3d {
    pub fn new(level: Level3d) -> Self {
        let motions: Vec<_> = level.solids.iter().map(Motion3d::of).collect();
        let (moving, still): (Vec<_>, Vec<_>) = level.blocking_solids().partition(|(_, solid)| solid.moves());
        let still = still.into_iter().flat_map(|(index, solid)| parts_of(index, solid));
        let mut groups = vec![Group::new(Motion3d::default(), still.collect())];
        groups.extend(
            moving.iter().map(|&(index, solid)| Group::new(motions[index].clone(), parts_of(index, solid))),
        );
        let places =
            level.solids.iter().zip(&motions).flat_map(|(solid, motion)| motion.sweep(solid.shape.bounds()));
        let bounds = places.fold([level.spawn; 2], |[min, max], place| [min.min(place), max.max(place)]);
        let speed_of = |&(index, solid): &(usize, &Solid3d)| {
            motions[index].speed_within(motions[index].radius_of(solid.shape.bounds()))
        };
        let top_speed = moving.iter().map(speed_of).fold(0.0, f64::max);
        let top_travel =
            moving.iter().map(|&(index, _)| motions[index].speed_within(0.0)).fold(0.0, f64::max);
        let crates = level
            .crates
            .iter()
            .map(|each| Piece3d::Hull(Hull3d::new(&Shape3d::Hull(crate_corners(each)).triangles())))
            .collect();
        Self { level, motions, crates, groups, bounds, top_speed, top_travel }
    }

    /// The parts whose bounds touch the box from `min` to `max` at the time `seconds`, each with where it then is.
    pub fn near(&self, min: DVec3, max: DVec3, seconds: f64) -> impl Iterator<Item = (&Part3d, Placement3d)> {
        self.near_among(Solids::All, min, max, seconds)
    }

    /// The same, among `solids`.
    pub fn near_among(
        &self,
        solids: Solids,
        min: DVec3,
        max: DVec3,
        seconds: f64,
    ) -> impl Iterator<Item = (&Part3d, Placement3d)> {
        let groups = self.groups[usize::from(solids == Solids::Moving)..].iter();
        let may_touch =
            move |group: &&Group| group.range[0].cmple(max).all() && min.cmple(group.range[1]).all();
        groups.filter(may_touch).flat_map(move |group| {
            let placement = group.motion.placement(seconds);
            let region = aabb(placement.undo_box(min, max));
            let (min, max) = (region.mins.to_vec3a(), region.maxs.to_vec3a());
            let touches = move |node: &BvhNode| {
                (node.mins().to_vec3a().cmple(max) & min.cmple(node.maxs().to_vec3a())).all()
            };
            group.index.leaves(touches).map(move |index| (&group.parts[index as usize], placement))
        })
    }
}

impl Group {
    fn new(motion: Motion3d, parts: Vec<(Part3d, Aabb)>) -> Self {
        let (parts, boxes): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let index = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        let Aabb { mins, maxs } = index.root_aabb();
        let range = motion.sweep([mins.map(f32::next_down).as_dvec3(), maxs.map(f32::next_up).as_dvec3()]);
        Self { motion, parts, index, range }
    }
}

fn parts_of(solid: usize, Solid3d { shape, climbable, .. }: &Solid3d) -> Vec<(Part3d, Aabb)> {
    let piece = match *shape {
        Shape3d::Box { min, max } => Piece3d::Box { min, max },
        Shape3d::Cylinder { base, radius, height } => Piece3d::Cylinder { base, radius, height },
        Shape3d::Mesh(ref mesh) => {
            let parts = mesh.nodes.iter().flat_map(|node| {
                let is_climbable = climbable.includes(Some(node));
                node.triangles.iter().map(move |&[a, b, c]| {
                    let part = Part3d { piece: Piece3d::Triangle([a, b, c]), solid, is_climbable };
                    (part, aabb([a.min(b).min(c), a.max(b).max(c)]))
                })
            });
            return parts.collect();
        }
        _ => Piece3d::Hull(Hull3d::new(&shape.triangles())),
    };
    vec![(Part3d { piece, solid, is_climbable: climbable.includes(None) }, aabb(shape.bounds()))]
}

/// The corners of a crate about its centre. Its underside rises towards each side, like a sledge's, to ride over seams.
pub(crate) fn crate_corners(each: &Crate3d) -> Vec<DVec3> {
    /// Metres.
    const RISE: f64 = 0.015;
    let half = each.size() / 2.0;
    let (keel, bow) = ((half / 2.0).with_y(-half.y), half.with_y(-half.y + RISE.min(half.y / 8.0)));
    let signs = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| DVec3::new(x, 1.0, z));
    [keel, bow, half].into_iter().flat_map(|corner| signs.map(|sign| corner * sign)).collect()
}

fn aabb([min, max]: [DVec3; 2]) -> Aabb {
    Aabb::new(min.as_vec3(), max.as_vec3())
}
