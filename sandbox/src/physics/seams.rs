//! Keeps 2D crates from catching on the sides of tiles that lie against each other.

use crate::terrain::Terrain2d;
use std::f32::consts::FRAC_1_SQRT_2;
use surefoot_controller::rapier2d::prelude::*;

/// A face is hidden where another solid is this many metres in front of it.
const IN_FRONT: f32 = 2e-4;
/// Far from the origin, this share of the coordinates is used if it is more, so that `f32` does not round it away.
const IN_FRONT_SHARE: f32 = 8.0 * f32::EPSILON;
/// That is asked this many times as far in along the face, since its corner is on the surface.
const FROM_A_CORNER: f32 = 10.0;

/// Drops a crate's contacts with hidden sides. rapier meets each tile alone, and so takes its side for a wall.
/// The first colliders are the terrain's parts.
pub(super) struct Seams<'a>(pub &'a Terrain2d);

impl Seams<'_> {
    /// Whether another solid hides the face of `part` that has the normal `out` at `point`.
    fn is_hidden(&self, part: ColliderHandle, point: Vector, out: Vector, colliders: &ColliderSet) -> bool {
        let (gap, middle) = (
            IN_FRONT.max(IN_FRONT_SHARE * point.abs().max_element()),
            colliders[part].compute_aabb().center(),
        );
        let probe = point
            + (middle - point).reject_from_normalized(out).clamp_length_max(FROM_A_CORNER * gap)
            + out * gap;
        let near = self.0.indices_near(probe.as_dvec2(), probe.as_dvec2());
        near.filter_map(|index| colliders.get_unknown_gen(index as u32)).any(|(it, handle)| {
            handle != part
                && it.is_enabled()
                && !it.is_sensor()
                && it.shape().contains_point(it.position(), probe)
        })
    }
}

impl PhysicsHooks for Seams<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_part = |collider: &ColliderHandle| (collider.into_raw_parts().0 as usize) < self.0.parts.len();
        let Some(part) = [context.collider1, context.collider2].into_iter().find(is_part) else { return };
        let (is_first, colliders) = (part == context.collider1, context.colliders);
        let Some(manifold) = context.rigid_mut() else { return };
        let out = if is_first { *manifold.normal } else { -*manifold.normal };
        if out.y < FRAC_1_SQRT_2 {
            manifold.solver_contacts.retain(|contact| {
                !self.is_hidden(
                    part,
                    if is_first { contact.anchor1 } else { contact.anchor2 },
                    out,
                    colliders,
                )
            });
        }
    }
}
