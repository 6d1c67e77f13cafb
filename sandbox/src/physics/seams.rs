//! Keeps 2D crates from catching on the sides of tiles that lie against each other.

use crate::terrain::Terrain2d;
use surefoot_controller::rapier2d::prelude::*;

/// A face is hidden where another solid is this many metres in front of it.
const IN_FRONT: f32 = 2e-4;
/// That is asked this many metres further in along the face, since its corner is on the surface.
const FROM_A_CORNER: f32 = 2e-3;

/// Drops a crate's contacts with hidden faces. rapier meets each tile alone, and so takes its side for a wall.
pub(super) struct Seams<'a>(pub &'a Terrain2d);

impl Seams<'_> {
    /// Whether `point` is in a solid. The first colliders are the terrain's parts.
    fn is_buried(&self, point: Vector, colliders: &ColliderSet) -> bool {
        let near = self.0.indices_near(point.as_dvec2(), point.as_dvec2());
        near.filter_map(|index| colliders.get_unknown_gen(index as u32)).any(|(it, _)| {
            it.is_enabled() && !it.is_sensor() && it.shape().contains_point(it.position(), point)
        })
    }
}

impl PhysicsHooks for Seams<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        // The terrain's parts are inserted before the crates.
        let is_first = context.collider1.into_raw_parts() < context.collider2.into_raw_parts();
        let colliders = context.colliders;
        let middle =
            colliders[if is_first { context.collider1 } else { context.collider2 }].compute_aabb().center();
        let Some(manifold) = context.rigid_mut() else { return };
        let out = if is_first { *manifold.normal } else { -*manifold.normal };
        manifold.solver_contacts.retain(|contact| {
            let point = if is_first { contact.anchor1 } else { contact.anchor2 };
            let inwards = (middle - point).reject_from_normalized(out).clamp_length_max(FROM_A_CORNER);
            !self.is_buried(point + inwards + out * IN_FRONT, colliders)
        });
    }
}
