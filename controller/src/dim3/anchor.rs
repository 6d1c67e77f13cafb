//! What a character moves with.

use super::World;
use super::geometry::{Frame, Heft, Piece};
use super::terrain::Terrain;
use crate::ColliderId;
use crate::push::SENT_AWAY;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A lift is looked for this many of its own heights under a character that stands on another.
const TALLEST_STACK: f64 = 8.0;

/// The collider that a character stands on or holds, and where in the world it was at the end of the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Anchor {
    pub collider: ColliderId,
    frame: Frame,
}

impl Anchor {
    pub fn on(collider: ColliderId, world: &World) -> Option<Self> {
        Some(Self { collider, frame: world.frame_of(collider)? })
    }

    /// What a character that has just been placed stood on before the latest step of `dt`. Still ground comes first.
    pub fn at_spawn(terrain: &mut Terrain, feet: DVec3, dt: f32) -> Option<Self> {
        let (body, world, touching) = (terrain.body, terrain.world, terrain.body.touching(feet));
        // Ground that moves may have gone as far as the character is tall.
        let region = touching.bounds().grown(body.radius + body.height);
        terrain.nearby(touching.bounds());
        let nearby = terrain.colliders_in(region);
        let grounds = nearby.within(region).filter(|piece| {
            let under = nearby.contact(piece, touching.moved(piece.source.shift));
            under.distance < touching.radius && body.is_ground(under.normal)
        });
        let sources = grounds.map(|piece| piece.source);
        let collider = sources.min_by(|a, b| a.shift.length().total_cmp(&b.shift.length()))?.collider;
        Self::before_step(collider, world, dt)
    }

    fn before_step(collider: ColliderId, world: &World, dt: f32) -> Option<Self> {
        let frame = world.frame_of(collider)?;
        Some(Self {
            collider,
            frame: world.step_of(collider, dt).map_or(frame, |step| step.inverse().of(frame)),
        })
    }

    /// The same anchor. If its collider is not where it was left and one at the `feet` is, the level has been built
    /// again in another order, and it is that one. If its collider has been teleported, it is whatever is underfoot now.
    pub fn found_again(self, terrain: &mut Terrain, feet: DVec3, dt: f32) -> Option<Self> {
        let (body, world) = (terrain.body, terrain.world);
        let is_as_left = |other: &Self| {
            let on_solid = self.frame.inverse().point(world.up.to_world(feet));
            let is_placed = self.frame.origin.distance(other.frame.origin) < body.ray_radius();
            is_placed && other.frame.point(on_solid).distance(world.up.to_world(feet)) < body.ray_radius()
        };
        if world.frame_of(self.collider) == Some(self.frame)
            || Self::before_step(self.collider, world, dt).is_some_and(|it| is_as_left(&it))
        {
            return Some(self);
        }
        let region = body.capsule(feet).bounds().grown(body.wall_offset);
        let nearby = terrain.nearby(region);
        let before = |piece: &Piece| Self::before_step(piece.source.collider, world, dt);
        let other = nearby.within(region).filter_map(before).find(is_as_left);
        match other {
            Some(other) => Some(Self { frame: self.frame, ..other }),
            None if self.unexplained_move(world, feet, dt) > body.height => Self::at_spawn(terrain, feet, dt),
            None => Some(self),
        }
    }

    /// How far the collider's velocity takes the point at the `feet` in `dt`.
    pub fn reported_move(&self, world: &World, feet: DVec3, dt: f32) -> DVec3 {
        let step = world.step_of(self.collider, dt).map(|step| world.up.motion_to_local(step));
        step.map_or(DVec3::ZERO, |step| step.point(feet) - feet)
    }

    /// How much of the collider's move at the `feet` its velocity does not explain. That is all of a move by hand.
    fn unexplained_move(&self, world: &World, feet: DVec3, dt: f32) -> f64 {
        let gone = self.motion(world).map_or(DVec3::ZERO, |motion| motion.point(feet) - feet);
        let reported = self.reported_move(world, feet, dt);
        let way = reported.normalize_or_zero();
        gone.distance(way * way.dot(gone).clamp(0.0, SENT_AWAY * reported.length()))
    }

    /// How far a rider at `feet` follows the collider down, if that is a character: at most as far as a solid under them
    /// has sunk, since one that falls is no ground. A rider may be a tick behind, so it also follows at the `pace` of
    /// its latest drop in place, though the solid has stopped.
    pub fn sinking(&self, terrain: &mut Terrain, feet: DVec3, pace: f64) -> f64 {
        let (body, sunk) = (terrain.body, -self.rise_of_character(terrain.world));
        if sunk <= pace.max(0.0) + body.slop {
            return sunk.max(0.0);
        }
        let under = body.capsule(feet).bounds().swept(DVec3::NEG_Y * TALLEST_STACK * body.height);
        let lifts = terrain.colliders_in(under).within(under).filter(|it| it.source.heft == Heft::Terrain);
        lifts.map(|lift| -lift.source.shift.y).fold(0.0, f64::max).min(sunk)
    }

    /// How far up the collider has gone since, if it is a character.
    fn rise_of_character(&self, world: &World) -> f64 {
        let now =
            world.frame_of(self.collider).filter(|&now| now != self.frame && !world.carries(self.collider));
        now.map_or(0.0, |now| world.up.to_local(now.origin - self.frame.origin).y)
    }

    /// How the collider has moved since, in the character's frame, if it has, and carries.
    pub fn motion(&self, world: &World) -> Option<Frame> {
        let now =
            world.frame_of(self.collider).filter(|&now| now != self.frame && world.carries(self.collider))?;
        Some(world.up.motion_to_local(now.of(self.frame.inverse())))
    }
}
