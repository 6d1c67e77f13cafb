//! What a character moves with.

use super::World;
use super::geometry::Frame;
use super::terrain::Terrain;
use crate::ColliderId;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The collider that a character stands on or holds, and where it was at the end of the last tick.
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
        let frame = world.frame_of(collider)?;
        Some(Self {
            collider,
            frame: world.step_of(collider, dt).map_or(frame, |step| step.inverse().of(frame)),
        })
    }

    /// How the collider has moved since, if it has, and carries.
    pub fn motion(&self, world: &World) -> Option<Frame> {
        let now =
            world.frame_of(self.collider).filter(|&now| now != self.frame && world.carries(self.collider))?;
        Some(now.of(self.frame.inverse()))
    }
}
