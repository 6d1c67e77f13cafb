//! The tutorial's search for a wall, and its rays.

use crate::dim3::baselines::queries::{Mask, Queries, Surface};
use crate::dim3::geometry::level;
use crate::dim3::{Probe, Purpose};
use glam::DVec3;
use rapier3d::prelude::{Ball, ColliderHandle, Pose};

/// The cosine of 100°: a wall further round than that from the facing is not probed.
const WIDEST_SEARCH: f64 = -0.173_648_177_666_930_3;
/// Unity makes a vector shorter than this zero, and a ray with no direction hits nothing.
const SHORTEST_DIRECTION: f64 = 1e-5;
/// Metres from the feet up to the bottom ray.
const BOTTOM_RAY_HEIGHT: f64 = 0.2;
/// Metres from the bottom ray to each edge ray.
const EDGE_RAY_SPACING: f64 = 0.5;

/// What the top and the bottom ray met.
#[derive(Clone, Copy, Default)]
pub(super) struct Probed {
    pub top: Option<Surface>,
    pub bottom: Option<Surface>,
}

impl Probed {
    /// The bottom hit, if both rays hit.
    pub fn wall(self) -> Option<Surface> {
        self.top.and(self.bottom)
    }
}

/// The direction to the nearest wall, if the search finds one. It looks around `center` and only then moves
/// that to the character, so it normally finds nothing.
pub(super) fn search(
    queries: &mut Queries,
    center: &mut DVec3,
    feet: DVec3,
    forward: DVec3,
) -> Option<DVec3> {
    let ball = Ball::new(2.0 * queries.body.radius as f32);
    let found: Vec<(ColliderHandle, f64)> = queries.among(Mask::Climbable, |queries| {
        let overlaps = queries.intersect_shape(Pose::from_translation(center.as_vec3()), &ball);
        overlaps.map(|(handle, collider)| (handle, collider.translation().y.into())).collect()
    });
    let searched = *center;
    if !found.is_empty() {
        *center = queries.body.shoulders(feet);
    }
    let center = *center;
    let closest_on = |collider| {
        let (_, projection) = queries
            .among(Mask::Only(collider), |queries| queries.project_point(center.as_vec3(), f32::MAX, true))?;
        let point = projection.point.as_dvec3();
        Some(Surface { collider, point, normal: (center - point).normalize_or_zero() })
    };
    let counted =
        found.iter().enumerate().filter(|&(index, &(_, origin_y))| index == 0 || origin_y <= center.y);
    let nearest = counted
        .filter_map(|(_, &(collider, _))| closest_on(collider))
        .min_by(|a, b| a.point.distance(center).total_cmp(&b.point.distance(center)));
    queries.record(Purpose::FindWall, Probe::Sphere { radius: ball.radius }, [searched; 2], nearest);
    let towards = level(nearest?.point - center);
    let direction = if towards.length() > SHORTEST_DIRECTION { towards.normalize() } else { DVec3::ZERO };
    (direction.dot(forward) >= WIDEST_SEARCH).then_some(direction)
}

/// Casts the top, bottom and edge rays. `unit` is the length of a metre.
pub(super) fn cast_rays(queries: &mut Queries, feet: DVec3, direction: DVec3, unit: f64) -> Probed {
    if direction == DVec3::ZERO {
        return Probed::default();
    }
    let (range, shins) = (queries.body.detect_distance, feet + DVec3::Y * BOTTOM_RAY_HEIGHT * unit);
    let head = feet + DVec3::Y * queries.body.height;
    let top = queries.ray(Purpose::TopRay, Mask::Climbable, head, direction, 2.0 * range);
    let bottom = queries.ray(Purpose::BottomRay, Mask::Climbable, shins, direction, range);
    if let Some(wall) = bottom {
        // These set the tutorial's edge flags, which nothing reads.
        let aside = wall.normal.cross(DVec3::Y).normalize_or_zero() * EDGE_RAY_SPACING * unit;
        for from in [shins + aside, shins - aside] {
            queries.ray(Purpose::SideProbe, Mask::Climbable, from, direction, f32::MAX.into());
        }
    }
    Probed { top, bottom }
}
