//! The solver against slow, obvious twins.

use super::*;
use fastrand::Rng;

fn vector(rng: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| 2.0 * rng.f64() - 1.0))
}

/// Dykstra's method: project onto each plane in turn, again and again, taking back the last projection first.
fn by_projections(planes: &[(DVec3, f64)], mut point: DVec3) -> Option<DVec3> {
    let mut pushes = vec![0.0; planes.len()];
    for _ in 0..20_000 {
        for (&(normal, least), push) in planes.iter().zip(&mut pushes) {
            point -= normal * *push;
            *push = (least - normal.dot(point)).max(0.0);
            point += normal * *push;
        }
    }
    planes.iter().all(|&(normal, least)| normal.dot(point) > least - 1e-9).then_some(point)
}

#[test]
fn the_nearest_move_is_the_one_that_repeated_projection_finds() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..400 {
        let flat = if rng.bool() { DVec3::ONE } else { DVec3::ONE.with_z(0.0) };
        let given: Vec<_> =
            (0..rng.u32(1..7)).map(|_| ((vector(&mut rng) * flat).normalize(), rng.f64() - 0.6)).collect();
        let (wanted, mut planes) = (vector(&mut rng) * flat, Planes::default());
        given.iter().for_each(|&(normal, least)| planes.demand(normal, least));
        match (planes.nearest(wanted), by_projections(&given, wanted)) {
            (Some(fast), Some(slow)) => assert!(fast.distance(slow) < 1e-6, "{fast} for {slow}"),
            // Projection is too slow to reach the tip of a narrow wedge.
            (Some(fast), None) => {
                assert!(given.iter().all(|&(normal, least)| normal.dot(fast) > least - 1e-6));
            }
            (None, slow) => assert_eq!(slow, None),
        }
        counts[usize::from(planes.nearest(wanted).is_some())] += 1;
    }
    assert!(counts[0] > 20 && counts[1] > 200, "{counts:?}");
}

/// A point among flat convex pieces.
struct Heap(Vec<Vec<Face>>);

impl Heap {
    fn holder(&self, point: DVec3) -> Option<&Vec<Face>> {
        self.0.iter().find(|faces| faces.iter().all(|face| face.normal.dot(point) < face.least - 1e-9))
    }

    /// How far the nearest free point is from the origin. It is the foot of a perpendicular, or where two faces cross.
    fn depth(&self) -> f64 {
        let faces = || self.0.iter().flatten();
        let crossing = |a: &Face, b: &Face| {
            let across = a.normal.cross(b.normal).z;
            (across.abs() > 1e-9).then(|| DVec3::Z.cross(a.normal * b.least - b.normal * a.least) / across)
        };
        let corners = faces().flat_map(|a| faces().filter_map(move |b| crossing(a, b)));
        let points = faces().map(|face| face.normal * face.least).chain(corners).chain([DVec3::ZERO]);
        points.fold(f64::MAX, |nearest, point| {
            if point.length() < nearest && self.holder(point).is_none() { point.length() } else { nearest }
        })
    }
}

impl Obstacles for Heap {
    fn is_blocked(&mut self, by: DVec3, _: Rule, faces: &mut Vec<Face>) -> bool {
        faces.extend(self.holder(by).into_iter().flatten());
        !faces.is_empty()
    }

    fn survey(&mut self, _: DVec3) -> Survey {
        Survey { is_buried: true, ..Survey::default() }
    }
}

#[test]
fn the_way_out_of_a_heap_is_the_nearest_free_corner() {
    let (mut rng, mut buried) = (Rng::with_seed(2), 0);
    for case in 0..2000 {
        // On a coarse grid many pieces share a plane, as tiles do, so several ways lead the search to one point.
        let grid = [2.0, 4.0, 1e9][case % 3];
        let piece = |_| {
            let centre = 1.5 * vector(&mut rng);
            let ways = [[1, 0], [0, 1], [-1, 0], [0, -1], [2, 1], [-1, 2], [-2, -1], [1, -2]];
            let face = |[x, y]: [i32; 2]| {
                let normal = DVec3::new(x.into(), y.into(), 0.0).normalize();
                let least = ((normal.dot(centre) + 0.3 + rng.f64()) * grid).round() / grid;
                Face { normal, least, closing: 0.0 }
            };
            ways.map(face).to_vec()
        };
        let mut heap = Heap((0..12).map(piece).collect());
        let slow = heap.depth();
        let fast = Solver::default().make_room(&mut heap, DVec3::ZERO, Way::Core, None).unwrap();
        assert!(
            heap.holder(fast).is_none() && (fast.length() - slow).abs() < 1e-9,
            "{case}: {fast} for {slow}"
        );
        buried += usize::from(slow > 0.5);
    }
    assert!(buried > 500, "{buried}");
}
