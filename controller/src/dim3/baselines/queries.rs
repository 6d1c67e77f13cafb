//! rapier's query pipeline as the baselines see it, with a record of what they asked.

use crate::dim3::body::Body;
use crate::dim3::geometry::Heft;
use crate::dim3::neighbours::Push;
use crate::dim3::{Decision, Hit, Probe, Purpose, Query, Role, Scratch, World};
use glam::DVec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter, QueryPipeline, Ray, RigidBodySet};

/// A ray is recorded as at most this many heights of the character long, so that an endless one can be drawn.
const LONGEST_RECORDED_RAY: f64 = 4.0;

/// A point on a collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub collider: ColliderHandle,
    pub point: DVec3,
    pub normal: DVec3,
}

/// The colliders that a query sees.
#[derive(Clone, Copy)]
pub(super) enum Mask {
    Blocking,
    /// What a character has to make room for: not pebbles, nor a neighbour whose underside is above `shoulders`.
    Weighty {
        shoulders: f32,
        left_out: Option<ColliderHandle>,
    },
    /// Characters and pushable bodies.
    Neighbours,
    Climbable,
    Only(ColliderHandle),
}

pub(super) struct Queries<'a> {
    pub body: Body,
    pub world: &'a World<'a>,
    scratch: &'a mut Scratch,
    no_bodies: RigidBodySet,
}

impl<'a> Queries<'a> {
    pub fn new(body: Body, world: &'a World<'a>, scratch: &'a mut Scratch) -> Self {
        Self { body, world, scratch, no_bodies: RigidBodySet::new() }
    }

    /// Runs `query` on the colliders of `mask`. It sees no bodies, so rapier's controller does no carrying.
    pub fn among<T>(&self, mask: Mask, query: impl FnOnce(&QueryPipeline<'_>) -> T) -> T {
        let all = self.world.queries;
        let is_seen = |handle, collider: &Collider| {
            let role = self.world.role(handle, collider);
            all.filter.test(all.bodies, handle, collider)
                && match mask {
                    Mask::Blocking => role != Role::Ignored,
                    Mask::Weighty { shoulders, left_out } => {
                        let is_weighty = match self.heft(handle) {
                            Heft::Terrain => true,
                            heft => heft != Heft::Pebble && collider.compute_aabb().mins.y < shoulders,
                        };
                        role != Role::Ignored && is_weighty && left_out != Some(handle)
                    }
                    Mask::Neighbours => role != Role::Ignored && self.heft(handle) != Heft::Terrain,
                    Mask::Climbable => role == Role::Climbable,
                    Mask::Only(only) => handle == only,
                }
        };
        let filter = QueryFilter::default().predicate(&is_seen);
        query(&QueryPipeline { bodies: &self.no_bodies, filter, ..all })
    }

    pub fn heft(&self, handle: ColliderHandle) -> Heft {
        let collider = &self.world.queries.colliders[handle];
        self.world.heft(self.world.role(handle, collider), collider, &self.body)
    }

    /// Leaves `push` for [`World::push_bodies`].
    pub fn push(&mut self, push: Option<Push>) {
        self.scratch.pushes.extend(push);
    }

    /// The first surface along a ray. One that starts in a solid meets it at once, with a normal against the ray.
    pub fn ray(
        &mut self,
        purpose: Purpose,
        mask: Mask,
        from: DVec3,
        direction: DVec3,
        length: f64,
    ) -> Option<Surface> {
        let ray = Ray::new(from.as_vec3(), direction.as_vec3());
        let found = self.among(mask, |queries| queries.cast_ray_and_get_normal(&ray, length as f32, true));
        let surface = found.map(|(collider, hit)| Surface {
            collider,
            point: from + direction * f64::from(hit.time_of_impact),
            normal: if hit.time_of_impact == 0.0 { -direction } else { hit.normal.as_dvec3() },
        });
        let end = from + direction * length.min(LONGEST_RECORDED_RAY * self.body.height);
        self.record(purpose, Probe::Ray, [from, surface.map_or(end, |surface| surface.point)], surface);
        surface
    }

    pub fn record(&mut self, purpose: Purpose, probe: Probe, [from, to]: [DVec3; 2], met: Option<Surface>) {
        use Purpose::{BottomRay, FindWall, SideProbe, TopRay};
        self.scratch.casts += u32::from(!matches!(probe, Probe::Sphere { .. }));
        let Some(queries) = &mut self.scratch.queries else { return };
        let decision = met.map_or(Decision::Clear, |surface| match purpose {
            // The tutorial takes whatever these meet for a wall.
            FindWall | TopRay | BottomRay | SideProbe => Decision::Climbable,
            _ => self.body.classify(surface.normal),
        });
        let hit = met.map(|Surface { collider, point, normal }| Hit {
            point: point.as_vec3(),
            normal: normal.as_vec3(),
            collider: collider.into(),
        });
        queries.push(Query { purpose, probe, from: from.as_vec3(), to: to.as_vec3(), hit, decision });
    }
}
