//! A level as bodies to draw, and to point at.

use super::Body;
use crate::draw::Actor;
use crate::record::BodyId;
use crate::terrain::Motion3d;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;
use surefoot_controller::rapier3d::parry::query::{Ray, RayCast};
use surefoot_controller::rapier3d::parry::shape::TriMesh;
use surefoot_scenes::{Crate3d, Level3d, Walker3d};

/// All of one level that is the same in every run.
pub(crate) struct Model {
    /// What `f32` coordinates are measured from, so that they are fine where the character is.
    pub origin: DVec3,
    /// The still solids, then each moving one, then each crate, and then the zones if there are any.
    pub bodies: Vec<Body>,
    pub(super) walkers: Vec<Walker3d>,
    pub(super) crates: Vec<Crate3d>,
    /// Those that its faces are coloured by.
    #[cfg(feature = "gui")]
    settings: Settings,
}

/// Where a ray met something.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(feature = "gui"),
    allow(dead_code, reason = "only the window asks for more than the distance")
)]
pub(crate) struct RayHit {
    pub distance: f64,
    pub body: BodyId,
    /// The ray began inside that, and leaves it here.
    pub is_exit: bool,
}

impl Model {
    pub fn new(level: &Level3d, settings: &Settings) -> Self {
        let (moving, still): (Vec<_>, Vec<_>) =
            (0..level.solids.len()).partition(|&solid| level.solids[solid].moves());
        let mover = |solid| Body::of_solids(level, settings, &[solid], Motion3d::of(&level.solids[solid]));
        let mut bodies = vec![Body::of_solids(level, settings, &still, Motion3d::default())];
        bodies.extend(moving.into_iter().map(mover));
        bodies.extend((0..level.crates.len()).map(|index| Body::of_crate(level, index)));
        bodies.extend(level.zones.iter().next().map(|_| Body::of_zones(level)));
        Self {
            origin: level.spawn,
            bodies,
            walkers: level.walkers.clone(),
            crates: level.crates.clone(),
            #[cfg(feature = "gui")]
            settings: *settings,
        }
    }

    /// Whether its faces have the colours that they would have for a character with `settings`.
    #[cfg(feature = "gui")]
    pub fn suits(&self, settings: &Settings) -> bool {
        let limits = |settings: &Settings| (settings.body.max_slope, settings.climb.max_lean);
        limits(&self.settings) == limits(settings)
    }

    /// The solid or crate that a ray along the unit vector `direction` meets first, as `actor` finds them.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, actor: Actor<'_>) -> Option<RayHit> {
        let meet = |(body, index, ray): (&Body, &TriMesh, Ray)| {
            let hit = index.cast_local_ray_and_get_normal(&ray, f32::MAX, false)?;
            let facet = &body.facets[hit.subshape as usize];
            let is_exit = !facet.two_sided && facet.normal.dot(ray.dir.as_dvec3()) > 0.0;
            Some(RayHit { distance: hit.time_of_impact.into(), body: facet.owner, is_exit })
        };
        self.along(from, direction, actor).filter_map(meet).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The share of `motion` that a ball makes before it touches a solid or a crate, as `actor` finds them.
    #[cfg(feature = "gui")]
    pub fn clearance(&self, from: DVec3, motion: DVec3, radius: f64, actor: Actor<'_>) -> f64 {
        use surefoot_controller::glam::Vec3;
        use surefoot_controller::rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
        use surefoot_controller::rapier3d::prelude::{Ball, Pose};

        let ball = Ball::new(radius as f32);
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..Default::default() };
        let meet = |(_, index, ray): (&Body, &TriMesh, Ray)| {
            let start = Pose::from_translation(ray.origin);
            cast_shapes(&start, ray.dir, &ball, &Pose::IDENTITY, Vec3::ZERO, index, options).ok()?
        };
        let hits = self.along(from, motion, actor).filter_map(meet);
        hits.map(|hit| hit.time_of_impact.into()).fold(1.0, f64::min)
    }

    /// Each body that has faces, and the ray in its index's coordinates.
    fn along(
        &self,
        from: DVec3,
        toward: DVec3,
        actor: Actor<'_>,
    ) -> impl Iterator<Item = (&Body, &TriMesh, Ray)> {
        self.bodies.iter().filter_map(move |body| {
            let placement = body.placement(actor);
            let start = (placement.undo(from) - self.origin).as_vec3();
            let ray = Ray::new(start, (placement.turn.conjugate() * toward).as_vec3());
            Some((body, body.index.as_ref().filter(|_| start.is_finite())?, ray))
        })
    }
}
