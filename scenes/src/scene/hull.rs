//! The convex hull of a solid's points, for its picture, its collider and the referee alike.
//!
//! parry works in `f32`, and takes a hull that is long and thin for a flat one, which loses corners. So it is given
//! the points in axes of their own, in which they spread as far each way.

use glam::{DMat3, DVec3};
use std::collections::HashMap;
use surefoot_controller::rapier3d::parry::transformation::try_convex_hull;

/// Points that stand out of one plane by less than this share of their spread have no hull.
const FLAT: f64 = 1e-6;

#[derive(Default)]
pub(crate) struct Hull {
    pub corners: Vec<DVec3>,
    /// Counter-clockwise seen from outside.
    pub faces: Vec<[u32; 3]>,
}

impl Hull {
    /// Flat `points` give no faces.
    pub fn of(points: &[DVec3]) -> Self {
        let Some(to_own) = own_axes(points).map(|axes| axes.inverse()) else { return Self::default() };
        let own: Vec<_> = points.iter().map(|&point| (to_own * (point - points[0])).as_vec3()).collect();
        let (corners, faces) = try_convex_hull(&own).unwrap_or_default();
        let key = |point: &glam::Vec3| point.to_array().map(f32::to_bits);
        let originals: HashMap<_, _> = own.iter().map(key).zip(points.iter().copied()).collect();
        let corners = corners.iter().map(|corner| originals.get(&key(corner)).copied()).collect();
        Option::map(corners, |corners| Self { corners, faces }).unwrap_or_default()
    }
}

/// Right-handed axes that are as long as the `points` reach from their first: along them, across, and through.
fn own_axes(points: &[DVec3]) -> Option<DMat3> {
    let first = *points.first()?;
    let longest = |part: &dyn Fn(DVec3) -> DVec3| {
        let parts = points.iter().map(|&point| part(point - first));
        parts.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
    };
    let along = longest(&|offset| offset);
    let across = longest(&|offset| offset.reject_from(along));
    let normal = along.cross(across).try_normalize()?;
    let depth = longest(&|offset| normal * offset.dot(normal)).length();
    (depth > FLAT * along.length()).then(|| DMat3::from_cols(along, across, normal * depth))
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DQuat;

    #[test]
    fn a_beam_keeps_its_corners_however_thin_it_is_and_whichever_way_it_lies() {
        let mut rng = fastrand::Rng::with_seed(1);
        for case in 0..2000 {
            let mut vector = || DVec3::from([(); 3].map(|()| rng.f64()));
            let size = DVec3::new(0.03, 0.1, 40.0) * (vector() + 0.1);
            let axis = vector() * [DVec3::ZERO, DVec3::Y, DVec3::ONE][case % 3];
            let turn = DQuat::from_vec4((axis * 3.0).extend(1.0)).normalize();
            let corner =
                |index: u32| turn * (size * DVec3::from([1, 2, 4].map(|bit| f64::from(index / bit % 2))));
            let Hull { corners, faces } = Hull::of(&Vec::from_iter((0..8).map(corner)));
            let [a, b, c] =
                [0, 1, 2].map(|at| faces.iter().map(|face| corners[face[at] as usize]).collect::<Vec<_>>());
            let volume: f64 = (0..faces.len()).map(|face| a[face].dot(b[face].cross(c[face])) / 6.0).sum();
            assert!(
                (volume / size.element_product() - 1.0).abs() < 1e-6,
                "{size} turned by {turn}: {volume}"
            );
        }
    }
}
