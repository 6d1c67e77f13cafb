//! Whether a pushable body has room to be moved out of a character, and what has to move with it.
//!
//! These are questions about the body and not about the character, so they are put to parry, with the body's own groups.

use super::World;
use crate::dim3::body::Body;
use crate::dim3::neighbours::Displacement;
use crate::tolerance::SUNK;
use rapier3d::parry::query::contact;
use rapier3d::prelude::{Collider, QueryPipeline, Vector};

/// The way of a body is tested at no more than this many places.
const MOST_STEPS: u16 = 16;
/// At most this many bodies are moved in a row.
const LONGEST_ROW: usize = 8;

impl World<'_> {
    /// Adds `first` to `moves`, and the same move for each pushable body in its way. If something else is in the way of
    /// any of them, it adds nothing, and gives false.
    pub(in crate::dim3) fn displace(
        &self,
        first: Displacement,
        body: &Body,
        moves: &mut Vec<Displacement>,
    ) -> bool {
        let QueryPipeline { bvh, colliders, bodies, .. } = self.queries;
        let parent = |it: &Displacement| colliders.get(it.collider.into())?.parent();
        let (start, by) = (moves.len(), self.up.vector_to_world(first.by.as_vec3()));
        moves.push(first);
        for index in start.. {
            let Some(moved) = moves.get(index).and_then(parent).and_then(|it| bodies.get(it)) else { break };
            for part in moved.colliders().iter().filter_map(|&part| colliders.get(part)) {
                let swept =
                    part.shape().compute_swept_aabb(part.position(), &part.position().append_translation(by));
                for (other, handle) in
                    bvh.intersect_aabb(&swept).filter_map(|leaf| colliders.get_unknown_gen(leaf))
                {
                    let is_moved = moves[start..].iter().any(|it| parent(it) == other.parent());
                    // The character's own collider is still where it was, and is what the body is leaving.
                    let is_own = self.own == Some(handle);
                    if is_moved || is_own || !sinks_into(part, other, by, (SUNK * body.metre) as f32) {
                        continue;
                    }
                    let heft = self.heft(self.role(handle, other), other, body);
                    if !heft.is_pushable() || moves.len() - start == LONGEST_ROW {
                        moves.truncate(start);
                        return false;
                    }
                    moves.push(Displacement { collider: handle.into(), ..first });
                }
            }
        }
        true
    }
}

/// Whether `moved` collides with `other`, and on its way `by` gets deeper into it than `depth`, and than it is already.
fn sinks_into(moved: &Collider, other: &Collider, by: Vector, depth: f32) -> bool {
    let collides = [moved, other].iter().all(|it| it.is_enabled() && !it.is_sensor())
        && moved.collision_groups().test(other.collision_groups())
        && moved.solver_groups().test(other.solver_groups());
    let depth_at = |share: f32| {
        let pose = moved.position().append_translation(by * share);
        let contact = contact(&pose, moved.shape(), other.position(), other.shape(), 0.0);
        contact.ok().flatten().map_or(0.0, |contact| -contact.dist)
    };
    let steps = ((by.length() / moved.shape().ccd_thickness()).ceil() as u16).clamp(1, MOST_STEPS);
    collides && {
        let most = depth.max(depth_at(0.0));
        (1..=steps).any(|step| depth_at(f32::from(step) / f32::from(steps)) > most)
    }
}
