//! A 2D level's solids and ladders as convex parts that can be found by place.

use crate::record::BodyId;
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_controller::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use surefoot_controller::rapier2d::prelude::Aabb;
use surefoot_scenes::{Bounds, Effect, Level2d, Piece, Route, Solid, Track};

/// One convex part of a solid or a ladder, and so one collider.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its outline where it is drawn; see [`Terrain2d::placement`] for where it is.
    pub piece: Piece,
    pub bounds: Bounds,
    pub role: Role,
    /// The index in the level of its solid; `None` for a `[[ladder]]`.
    pub solid: Option<usize>,
    /// The index in [`Terrain2d::movers`] of its solid, if that moves.
    pub mover: Option<usize>,
    /// It is on a layer that does not exist for the character.
    pub is_ignored: bool,
}

/// One convex part of a hazard, a spring or a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct ZonePart {
    pub piece: Piece,
    pub effect: Effect,
}

/// How a moving solid moves.
#[derive(Clone, Debug)]
pub(crate) struct MovingSolid {
    pub route: Route,
    pub track: Track,
    /// Radians a second.
    pub spin: f64,
    /// The centre of the spin, where the solid is drawn.
    pub pivot: DVec2,
}

/// Where a solid is at one moment, relative to where it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub pivot: DVec2,
    pub shift: DVec2,
    /// Radians, counter-clockwise.
    pub turn: f64,
}

impl Placement {
    /// Where the point of the solid that is drawn at `point` is.
    pub fn of(self, point: DVec2) -> DVec2 {
        if self.turn == 0.0 {
            return point + self.shift;
        }
        self.pivot + self.shift + DVec2::from_angle(self.turn).rotate(point - self.pivot)
    }

    /// Where the point of the solid that is at `point` is drawn.
    pub fn undo(self, point: DVec2) -> DVec2 {
        Self { pivot: self.pivot + self.shift, shift: -self.shift, turn: -self.turn }.of(point)
    }
}

impl MovingSolid {
    fn new(solid: &Solid) -> Self {
        Self {
            route: solid.route.clone(),
            track: solid.track.clone(),
            spin: solid.spin.to_radians(),
            pivot: solid.shape.bounds().center(),
        }
    }

    pub fn placement(&self, seconds: f64) -> Placement {
        let key = self.track.key_at(seconds);
        Placement {
            pivot: self.pivot,
            shift: self.route.offset_at(seconds).truncate() + key.offset,
            turn: self.spin * seconds + key.angle.to_radians(),
        }
    }

    /// Everywhere that a part drawn within `bounds` goes.
    pub fn sweep(&self, bounds: Bounds) -> Bounds {
        let radius = (bounds.min - self.pivot).abs().max((bounds.max - self.pivot).abs()).length();
        let spun = if self.spin == 0.0 && self.track.keys.iter().all(|key| key.angle == 0.0) {
            bounds
        } else {
            Bounds { min: self.pivot - radius, max: self.pivot + radius }
        };
        let offsets =
            Bounds::around(self.route.path.iter().map(|offset| offset.truncate()).chain([DVec2::ZERO]));
        let tracked = self.track.reach();
        Bounds { min: spun.min + offsets.min + tracked.min, max: spun.max + offsets.max + tracked.max }
    }
}

#[derive(Debug)]
pub(crate) struct Terrain2d {
    pub level: Level2d,
    /// Part `i` is collider `i` of every world built from this.
    pub parts: Vec<Part>,
    pub movers: Vec<MovingSolid>,
    /// Around the spawn, the springs and everywhere that any part goes.
    pub bounds: Bounds,
    index: Bvh,
    zones: Vec<ZonePart>,
    zone_index: Bvh,
}

impl Terrain2d {
    pub fn new(level: Level2d) -> Self {
        let (mut parts, mut movers) = (Vec::new(), Vec::new());
        for (index, solid) in level.solids.iter().enumerate() {
            let (is_ignored, mover) =
                (level.ignore_layers.contains(&solid.layer), solid.moves().then_some(movers.len()));
            movers.extend(mover.map(|_| MovingSolid::new(solid)));
            parts.extend(solid.parts().into_iter().map(|part| Part {
                bounds: part.piece.bounds(),
                piece: part.piece,
                role: part.role,
                solid: Some(index),
                mover,
                is_ignored,
            }));
        }
        parts.extend(level.ladders.iter().map(|&bounds| Part {
            piece: Piece::Box { min: bounds.min, max: bounds.max },
            bounds,
            role: Role::Ladder,
            solid: None,
            mover: None,
            is_ignored: false,
        }));
        let sweep = |part: &Part| part.mover.map_or(part.bounds, |mover| movers[mover].sweep(part.bounds));
        let boxes: Vec<Aabb> = parts.iter().map(sweep).map(|sweep| aabb(sweep.min, sweep.max)).collect();
        let zones = level.zones.iter().flat_map(|(shape, effect)| {
            shape.pieces().into_iter().map(move |piece| ZonePart { piece, effect })
        });
        let zones: Vec<_> = zones.collect();
        let zone_boxes: Vec<_> =
            zones.iter().map(|zone| zone.piece.bounds()).map(|it| aabb(it.min, it.max)).collect();
        let [index, zone_index] =
            [boxes, zone_boxes].map(|boxes| Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes));
        let places =
            parts.iter().map(sweep).chain(level.zones.springs.iter().map(|spring| spring.shape.bounds()));
        let bounds = places.fold(Bounds::around([level.spawn]), Bounds::union);
        Self { bounds, index, zones, zone_index, parts, movers, level }
    }

    /// What the part at `index` belongs to.
    pub fn body_of(&self, index: usize) -> BodyId {
        let ladder = || BodyId::Ladder(index + self.level.ladders.len() - self.parts.len());
        self.parts[index].solid.map_or_else(ladder, BodyId::Solid)
    }

    /// Whether `part` is of a solid that is a hazard.
    pub fn hurts(&self, part: &Part) -> bool {
        part.solid.is_some_and(|solid| self.level.solids[solid].hazard)
    }

    /// Whether `part` exists after `seconds`.
    pub fn has(&self, part: &Part, seconds: f64) -> bool {
        part.mover.is_none_or(|mover| self.movers[mover].track.exists_at(seconds))
    }

    /// Whether it was recorded in a game, and so has solids or verbs that never repeat.
    pub fn is_recorded(&self) -> bool {
        !self.level.cues.is_empty() || self.movers.iter().any(|mover| mover.track.is_given())
    }

    /// Where `part` is after `seconds`.
    pub fn placement(&self, part: &Part, seconds: f64) -> Placement {
        part.mover.map_or_else(Placement::default, |mover| self.movers[mover].placement(seconds))
    }

    /// The indices of the parts that ever come within the box from `min` to `max`.
    pub fn indices_near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> {
        leaves_within(&self.index, aabb(min, max))
    }

    /// The parts of zones within the box from `min` to `max`.
    pub fn zones_near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = &ZonePart> {
        leaves_within(&self.zone_index, aabb(min, max)).map(|index| &self.zones[index])
    }

    /// The parts that ever come within the box from `min` to `max`.
    pub fn near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = &Part> {
        self.indices_near(min, max).map(|index| &self.parts[index])
    }
}

/// The corners of a crate of `half` size about its centre, counter-clockwise. Its underside rises towards each end,
/// like a sledge's, to ride over seams.
pub(crate) fn crate_outline(half: Vec2) -> [Vec2; 6] {
    /// Metres.
    const RISE: f32 = 0.03;
    let (keel, bow) = (Vec2::new(half.x / 2.0, -half.y), Vec2::new(half.x, -half.y + RISE.min(half.y / 2.0)));
    let far = |corner: Vec2| corner.with_x(-corner.x);
    [keel, bow, half, far(half), far(bow), far(keel)]
}

fn aabb(min: DVec2, max: DVec2) -> Aabb {
    Aabb::new(min.as_vec2(), max.as_vec2())
}

fn leaves_within(tree: &Bvh, region: Aabb) -> impl Iterator<Item = usize> {
    let touches =
        move |mins: Vec2, maxs: Vec2| mins.cmple(region.maxs).all() && region.mins.cmple(maxs).all();
    tree.leaves(move |node| touches(node.mins(), node.maxs())).map(|index| index as usize)
}
