//! The nearest move that a set of planes allows: one solver for sliding, wedging and pushing out.
//! In two dimensions every z is zero.

use glam::{DMat3, DVec3};

/// A move that closes on a surface by less than this share of its length runs along it.
pub(crate) const GRAZE: f64 = 1e-6;
/// More planes than this are not kept. Three fix a point, so the rest are rarely the ones that bind.
const CAPACITY: usize = 8;
/// Normals whose span has less squared area or volume than this are parallel, and meet nowhere.
const PARALLEL: f64 = 1e-14;
/// A move may break a plane by this share of its length. It is under [`GRAZE`], so a sweep agrees.
const FEASIBLE: f64 = GRAZE / 4.0;

/// Demands that a move `m` has `normal · m >= least`.
#[derive(Clone, Copy, Debug, Default)]
struct Plane {
    normal: DVec3,
    least: f64,
}

/// A few planes, on the stack.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planes {
    planes: [Plane; CAPACITY],
    count: usize,
}

impl Planes {
    /// Forbids moving against the unit vector `normal`.
    #[cfg(any(feature = "3d", test))]
    pub fn block(&mut self, normal: DVec3) {
        self.demand(normal, 0.0);
    }

    /// Demands a move of at least `least` along the unit vector `normal`. When full, the weakest demand goes.
    pub fn demand(&mut self, normal: DVec3, least: f64) {
        let (plane, kept) = (Plane { normal, least }, &mut self.planes[..self.count]);
        if let Some(same) = kept.iter_mut().find(|kept| kept.normal.distance_squared(normal) < PARALLEL) {
            same.least = same.least.max(least);
        } else if self.count < CAPACITY {
            self.planes[self.count] = plane;
            self.count += 1;
        } else if let Some(weakest) = kept.iter_mut().min_by(|a, b| a.least.total_cmp(&b.least))
            && weakest.least < least
        {
            *weakest = plane;
        }
    }

    #[cfg(feature = "3d")]
    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.planes[..self.count].iter().map(|plane| plane.normal)
    }

    /// What is left of `wanted` after sliding along the planes. It never points against `wanted`.
    #[cfg(any(feature = "3d", test))]
    pub fn slide(&self, wanted: DVec3) -> DVec3 {
        let left = self.nearest(wanted).unwrap_or_default();
        if left.length() > GRAZE * wanted.length() { left } else { DVec3::ZERO }
    }

    /// The allowed move that is nearest to `wanted`, if any is allowed. It lies on no, one, two or
    /// three of the planes, so trying each such set gives it exactly, whatever their order.
    pub fn nearest(&self, wanted: DVec3) -> Option<DVec3> {
        let planes = &self.planes[..self.count];
        let allowed = |candidate: DVec3| {
            let slack = FEASIBLE * candidate.length().max(GRAZE * wanted.length());
            planes.iter().all(|plane| plane.normal.dot(candidate) >= plane.least - slack)
        };
        if allowed(wanted) {
            return Some(wanted);
        }
        let mut best: Option<DVec3> = None;
        let mut consider = |candidate: Option<DVec3>| {
            let is_nearer = |it: DVec3| {
                best.is_none_or(|best| it.distance_squared(wanted) < best.distance_squared(wanted))
            };
            best = candidate.filter(|&it| is_nearer(it) && allowed(it)).or(best);
        };
        for (i, &a) in planes.iter().enumerate() {
            consider(Some(wanted + a.normal * (a.least - a.normal.dot(wanted))));
            for (j, &b) in planes[..i].iter().enumerate() {
                let crease = a.normal.cross(b.normal).normalize_or_zero();
                consider(meeting([a, b, Plane { normal: crease, least: crease.dot(wanted) }]));
                planes[..j].iter().for_each(|&c| consider(meeting([a, b, c])));
            }
        }
        best
    }
}

/// The point that lies on all three planes.
fn meeting([a, b, c]: [Plane; 3]) -> Option<DVec3> {
    let normals = DMat3::from_cols(a.normal, b.normal, c.normal).transpose();
    let volume = normals.determinant();
    (volume * volume > PARALLEL).then(|| normals.inverse() * DVec3::new(a.least, b.least, c.least))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocking(normals: &[DVec3]) -> Planes {
        let mut planes = Planes::default();
        normals.iter().for_each(|normal| planes.block(normal.normalize()));
        planes
    }

    #[test]
    fn a_move_slides_along_a_face_then_a_crease_and_stops_in_a_corner() {
        let wanted = DVec3::new(-1.0, -2.0, -3.0);
        assert_eq!(blocking(&[DVec3::Y]).slide(wanted), DVec3::new(-1.0, 0.0, -3.0));
        assert_eq!(blocking(&[DVec3::Y, DVec3::X]).slide(wanted), DVec3::new(0.0, 0.0, -3.0));
        assert_eq!(blocking(&[DVec3::Y, DVec3::X, DVec3::Z]).slide(wanted), DVec3::ZERO);
    }

    #[test]
    fn opposite_demands_cannot_be_met() {
        let mut planes = blocking(&[DVec3::X]);
        planes.demand(DVec3::NEG_X, 0.1);
        assert_eq!(planes.nearest(DVec3::ZERO), None);
    }
}
