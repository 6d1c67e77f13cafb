//! A level's solids and zones as rapier's bodies and colliders.

use super::LoadedLevel;
use crate::angle;
use crate::loaded::Does;
use crate::{Effect, Level2d, Marker, Piece, Route, Shape, SolidPart, Track};
use glam::{DVec2, Vec2};
use std::f64::consts::TAU;
use surefoot_controller::dim2::{Role, Up};
use surefoot_controller::rapier2d::prelude::*;

/// A polygon of more pieces than this is one collider.
const MOST_SEPARATE_PIECES: usize = 1000;

/// From a scene's metres, with y up, to a game's world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub unit: f64,
    pub up: Up,
}

impl Axes {
    pub fn point(self, point: DVec2) -> Vec2 {
        self.turn() * self.unturned(point)
    }

    pub fn marker(self, marker: Marker<DVec2>) -> Marker<Vec2> {
        marker.map(|feet| self.point(feet), |size| (size * self.unit).as_vec2())
    }

    /// A body cannot be mirrored, so shapes are scaled and mirrored, and only then turned.
    fn unturned(self, point: DVec2) -> Vec2 {
        (point.with_y(point.y * self.handedness()) * self.unit).as_vec2()
    }

    fn turn(self) -> Rotation {
        Rotation::from_cos_sin_unchecked(self.up.right().x, self.up.right().y)
    }

    fn handedness(self) -> f64 {
        self.up.right().perp_dot(self.up.direction()).signum().into()
    }

    /// The collider of a piece on a body at `origin`. Its corners are measured from its middle, so that `f32` loses
    /// little of them.
    fn collider(self, piece: &Piece, origin: DVec2) -> ColliderBuilder {
        let bounds = piece.bounds();
        let middle = (bounds.center() - origin).as_vec2().as_dvec2();
        let local = |point: &DVec2| self.unturned(point - origin - middle);
        let half = self.unturned((bounds.max - bounds.min) / 2.0).abs();
        let shape = match piece {
            Piece::Box { .. } => SharedShape::cuboid(half.x, half.y),
            Piece::Circle { radius, .. } => SharedShape::ball((radius * self.unit) as f32),
            Piece::Segment([from, to]) => SharedShape::segment(local(from), local(to)),
            Piece::Convex(points) => {
                let mut outline: Vec<Vector> = points.iter().map(local).collect();
                if self.handedness() < 0.0 {
                    outline.reverse();
                }
                let too_small_for_f32 = || SharedShape::cuboid(half.x, half.y);
                SharedShape::convex_polyline_unmodified(outline.clone())
                    .or_else(|| SharedShape::convex_hull(&outline))
                    .unwrap_or_else(too_small_for_f32)
            }
        };
        ColliderBuilder::new(shape).translation(self.unturned(middle)).density(0.0)
    }

    fn still_collider(self, piece: &Piece) -> ColliderBuilder {
        let collider = self.collider(piece, DVec2::ZERO);
        let pose = Pose::from_parts(self.turn() * collider.position.translation, self.turn());
        collider.position(pose)
    }
}

/// A solid that travels or spins.
#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub body: RigidBodyHandle,
    pub track: Track,
    route: Route,
    /// Radians a second.
    spin: f64,
    /// The centre of the spin, where the solid is drawn.
    pivot: DVec2,
}

impl Mover {
    /// The pivot as `f32` has it, which is where the body is.
    fn origin(&self) -> DVec2 {
        self.pivot.as_vec2().as_dvec2()
    }

    pub fn pose(&self, seconds: f64, axes: Axes) -> Pose {
        let (key, travel) = (self.track.key_at(seconds), self.route.offset_at(seconds).truncate());
        let (shift, turn) = (travel + key.offset, self.spin * seconds + key.angle.to_radians());
        let origin = match turn {
            0.0 => self.origin() + shift,
            _ => self.pivot + shift + angle::direction(turn).rotate(self.origin() - self.pivot),
        };
        Pose::from_parts(
            axes.point(origin),
            axes.turn() * Rotation::new((turn * axes.handedness()).rem_euclid(TAU) as f32),
        )
    }
}

/// Makes the first a compound of all, since rapier pairs any two colliders whose boxes overlap, and in a large star
/// most do. The others stay, disabled, so that each piece of the level keeps its place among the colliders.
fn join(pieces: &mut [ColliderBuilder]) {
    let whole = ColliderBuilder::compound(pieces.iter().map(|it| (it.position, it.shape.clone())).collect());
    pieces.iter_mut().for_each(|piece| piece.enabled = false);
    pieces[0] = whole.density(0.0);
}

impl LoadedLevel {
    pub(super) fn add_solids(
        &mut self,
        level: &Level2d,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        for solid in &level.solids {
            let mover = solid.moves().then(|| {
                let (route, spin, pivot) =
                    (solid.route.clone(), solid.spin.to_radians(), solid.shape.bounds().center());
                let mut mover = Mover {
                    body: RigidBodyHandle::invalid(),
                    track: solid.track.clone(),
                    route,
                    spin,
                    pivot,
                };
                mover.body = bodies
                    .insert(RigidBodyBuilder::kinematic_position_based().pose(mover.pose(0.0, self.axes)));
                mover
            });
            let is_ignored = level.ignore_layers.contains(&solid.layer);
            let parts = solid.parts();
            let build = |part: &SolidPart| match &mover {
                Some(mover) => self.axes.collider(&part.piece, mover.origin()),
                None => self.axes.still_collider(&part.piece),
            };
            let mut built: Vec<_> = parts.iter().map(build).collect();
            if matches!(solid.shape, Shape::Polygon(_))
                && !solid.one_way
                && built.len() > MOST_SEPARATE_PIECES
            {
                join(&mut built);
            }
            for (part, collider) in parts.iter().zip(built) {
                let collider = collider.sensor(part.role == Role::Ladder);
                let handle = match &mover {
                    Some(mover) => colliders.insert_with_parent(collider, mover.body, bodies),
                    None => colliders.insert(collider),
                };
                self.solids.insert(handle);
                let role = if is_ignored { Role::Ignored } else { part.role };
                self.roles.extend((role != Role::Solid).then_some((handle, role)));
                self.effects.extend((solid.hazard && !is_ignored).then_some((handle, Does::Hurt)));
            }
            self.movers.extend(mover);
        }
        for ladder in &level.ladders {
            let collider = self.axes.still_collider(&Piece::Box { min: ladder.min, max: ladder.max });
            self.roles.insert(colliders.insert(collider.sensor(true)), Role::Ladder);
        }
    }

    pub(super) fn add_zones(&mut self, level: &Level2d, colliders: &mut ColliderSet) {
        for (shape, effect) in level.zones.iter() {
            let does = match effect {
                Effect::Hazard => Does::Hurt,
                Effect::Spring(velocity) => Does::Launch(self.axes.point(velocity.truncate())),
                Effect::Checkpoint => {
                    Does::Save(self.axes.point(shape.bounds().center().with_y(shape.bounds().min.y)))
                }
            };
            // One collider, so that to cross from one of its pieces to the next is not to enter it again.
            let parts = shape.pieces().into_iter().map(|piece| self.axes.still_collider(&piece));
            let parts: Vec<_> = parts.map(|part| (part.position, part.shape)).collect();
            let zone = match &parts[..] {
                [] => continue,
                [(pose, shape)] => ColliderBuilder::new(shape.clone()).position(*pose),
                _ => ColliderBuilder::compound(parts),
            };
            self.effects.insert(colliders.insert(zone.sensor(true).density(0.0)), does);
        }
    }
}
