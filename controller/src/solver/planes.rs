//! The nearest move that a set of planes allows: one solver for sliding, wedging and pushing out.
//! In two dimensions every z is zero.

use crate::tolerance::{GRAZE, SQUARED_ROUNDING};
use glam::{DMat3, DVec3};

/// More planes than this are not kept. Three fix a point, so the rest are rarely the ones that bind.
const CAPACITY: usize = 8;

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
    /// This many of the first are never dropped.
    pinned: usize,
}

/// A move, and the planes that it lies on.
pub(crate) struct BoundMove {
    pub by: DVec3,
    pub planes: Planes,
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
        if let Some(same) = kept.iter_mut().find(|kept| kept.is_parallel_to(&plane)) {
            same.least = same.least.max(least);
        } else if self.count < CAPACITY {
            self.planes[self.count] = plane;
            self.count += 1;
        } else if let Some(weakest) =
            kept[self.pinned..].iter_mut().min_by(|a, b| a.least.total_cmp(&b.least))
            && weakest.least < least
        {
            *weakest = plane;
        }
    }

    /// Keeps the demands so far, however many stronger ones follow.
    #[cfg(feature = "3d")]
    pub fn pin(&mut self) {
        self.pinned = self.count;
    }

    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.planes[..self.count].iter().map(|plane| plane.normal)
    }

    /// What is left of `wanted` after sliding along the planes. It never points against `wanted`.
    #[cfg(any(feature = "3d", test))]
    pub fn slide(&self, wanted: DVec3) -> DVec3 {
        let left = self.nearest(wanted).unwrap_or_default();
        if left.length() > GRAZE * wanted.length() { left } else { DVec3::ZERO }
    }

    /// The direction in which the planes together push back on a fall; zero if they do not.
    #[cfg(feature = "3d")]
    pub fn support(&self) -> DVec3 {
        (self.slide(DVec3::NEG_Y) + DVec3::Y).normalize_or_zero()
    }

    /// The same for a rise.
    #[cfg(feature = "3d")]
    pub fn resistance(&self) -> DVec3 {
        (self.slide(DVec3::Y) - DVec3::Y).normalize_or_zero()
    }

    /// The allowed move that is nearest to `wanted`, if any is allowed. The planes are taken one by one: when the
    /// answer so far breaks the next, the new answer lies on that plane.
    #[cfg(any(feature = "3d", test))]
    pub fn nearest(&self, wanted: DVec3) -> Option<DVec3> {
        let planes = &self.planes[..self.count];
        planes.iter().enumerate().try_fold(wanted, |best, (index, &plane)| {
            if plane.allows(best, wanted) { Some(best) } else { nearest_on(plane, &planes[..index], wanted) }
        })
    }

    /// The nearest move to `wanted` with one more demand, which the nearest so far has broken. Planes that it does not
    /// lie on are dropped, since a later move may leave their pieces by another face.
    pub fn with_demand(&self, normal: DVec3, least: f64, wanted: DVec3) -> Option<BoundMove> {
        let (new, old) = (Plane { normal, least }, &self.planes[..self.count]);
        let (nearest, mut binding) = (nearest_on(new, old, wanted)?, Self::default());
        let binds =
            |plane: &&Plane| plane.normal.dot(nearest) - plane.least <= GRAZE * nearest.distance(wanted);
        for plane in old.iter().filter(binds).chain([&new]) {
            binding.demand(plane.normal, plane.least);
        }
        Some(BoundMove { by: nearest, planes: binding })
    }

    /// Whether `other` has a plane that faces the same way as each of these.
    pub fn are_among(&self, other: &Self) -> bool {
        let others = &other.planes[..other.count];
        self.planes[..self.count].iter().all(|plane| others.iter().any(|other| other.is_parallel_to(plane)))
    }
}

impl Plane {
    fn is_parallel_to(&self, other: &Self) -> bool {
        self.normal.distance_squared(other.normal) < SQUARED_ROUNDING
    }

    /// A move may break it by less than a graze, so that a sweep agrees.
    fn allows(&self, by: DVec3, wanted: DVec3) -> bool {
        let excess = self.least - self.normal.dot(by);
        excess <= 0.0 || excess <= GRAZE / 4.0 * by.length().max(GRAZE * wanted.length())
    }
}

/// The point of the plane `first` that is nearest to `wanted`, among those that the `others` allow. In the same
/// way as above, it moves to the crease with each one that it breaks, and along that to a corner.
fn nearest_on(first: Plane, others: &[Plane], wanted: DVec3) -> Option<DVec3> {
    let mut best = wanted + first.normal * (first.least - first.normal.dot(wanted));
    for (index, &second) in others.iter().enumerate() {
        if second.allows(best, wanted) {
            continue;
        }
        let crease = first.normal.cross(second.normal).normalize_or_zero();
        best = meeting([first, second, Plane { normal: crease, least: crease.dot(wanted) }])?;
        for &third in &others[..index] {
            if !third.allows(best, wanted) {
                best = meeting([first, second, third])?;
            }
        }
        if !others[..index].iter().all(|third| third.allows(best, wanted)) {
            return None;
        }
    }
    Some(best)
}

/// The point that lies on all three planes.
fn meeting([a, b, c]: [Plane; 3]) -> Option<DVec3> {
    let normals = DMat3::from_cols(a.normal, b.normal, c.normal).transpose();
    let volume = normals.determinant();
    (volume * volume > SQUARED_ROUNDING).then(|| normals.inverse() * DVec3::new(a.least, b.least, c.least))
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

    /// The nearest allowed point among those on no, one, two or three of the `planes`.
    fn by_every_set(planes: &[Plane], wanted: DVec3) -> Option<DVec3> {
        let mut candidates = vec![wanted];
        for (i, &a) in planes.iter().enumerate() {
            candidates.push(wanted + a.normal * (a.least - a.normal.dot(wanted)));
            for (j, &b) in planes[..i].iter().enumerate() {
                let crease = a.normal.cross(b.normal).normalize_or_zero();
                candidates.extend(meeting([a, b, Plane { normal: crease, least: crease.dot(wanted) }]));
                candidates.extend(planes[..j].iter().filter_map(|&c| meeting([a, b, c])));
            }
        }
        candidates.retain(|&it| planes.iter().all(|plane| plane.allows(it, wanted)));
        candidates.into_iter().min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
    }

    #[test]
    fn planes_taken_one_by_one_give_what_trying_every_set_does() {
        let (mut rng, mut allowed) = (fastrand::Rng::with_seed(1), 0);
        for case in 0..20_000 {
            // On a coarse grid, many planes are parallel, or meet in one crease.
            let grid = [1.0, 2.0, 1e9][case % 3];
            let mut number = || (grid * (2.0 * rng.f64() - 1.0)).round() / grid;
            let (wanted, mut planes) = (DVec3::new(number(), number(), number()), Planes::default());
            for _ in 0..=case % CAPACITY {
                let normal = DVec3::new(number(), number(), number()).normalize_or(DVec3::Y);
                planes.demand(normal, if case % 5 < 2 { 0.0 } else { number() });
            }
            let (fast, slow) = (planes.nearest(wanted), by_every_set(&planes.planes[..planes.count], wanted));
            let agree =
                fast.zip(slow).map_or(fast == slow, |(a, b)| a.distance(b) < 1e-6 * (1.0 + b.length()));
            assert!(agree, "{fast:?} for {slow:?}: {wanted} in {planes:?}");
            allowed += usize::from(slow.is_some());
        }
        assert!((10_000..19_000).contains(&allowed), "{allowed}");
    }

    #[test]
    fn opposite_demands_cannot_be_met() {
        let mut planes = blocking(&[DVec3::X]);
        planes.demand(DVec3::NEG_X, 0.1);
        assert_eq!(planes.nearest(DVec3::ZERO), None);
    }
}
