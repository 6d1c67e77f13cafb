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

/// A point among flat boxes, each given by two corners.
struct Boxes(Vec<[DVec3; 2]>);

impl Boxes {
    fn holder(&self, point: DVec3) -> Option<[DVec3; 2]> {
        let holds =
            |[min, max]: &[DVec3; 2]| (point - *min).min(*max - point).truncate().min_element() > 1e-9;
        self.0.iter().copied().find(holds)
    }
}

impl Obstacles for Boxes {
    fn is_blocked(&mut self, by: DVec3, _: Rule, faces: &mut Vec<Face>) -> bool {
        let sides = |[min, max]: [DVec3; 2]| {
            [(DVec3::X, max.x), (DVec3::Y, max.y), (DVec3::NEG_X, -min.x), (DVec3::NEG_Y, -min.y)]
        };
        faces.extend(self.holder(by).into_iter().flat_map(sides).map(|(normal, least)| Face {
            normal,
            least,
            closing: 0.0,
        }));
        !faces.is_empty()
    }

    fn survey(&mut self, _: DVec3) -> Survey {
        Survey { is_buried: true, ..Survey::default() }
    }
}

#[test]
fn the_way_out_of_a_heap_is_the_nearest_free_point_of_a_grid_through_every_corner() {
    let (mut rng, mut buried) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let any = |_| {
            let (centre, half) = (2.0 * vector(&mut rng), vector(&mut rng).abs() + 0.2);
            [centre - half, centre + half]
        };
        let mut heap = Boxes((0..30).map(any).collect());
        let lines = |axis: usize| heap.0.iter().flatten().map(move |corner| corner[axis]).chain([0.0]);
        let grid = lines(0).flat_map(|x| lines(1).map(move |y| DVec3::new(x, y, 0.0)));
        let slow =
            grid.filter(|&point| heap.holder(point).is_none()).map(DVec3::length).fold(f64::MAX, f64::min);
        let fast = Solver::default().make_room(&mut heap, DVec3::ZERO, Way::Core, None).unwrap();
        assert!(heap.holder(fast).is_none() && (fast.length() - slow).abs() < 1e-9, "{fast} for {slow}");
        buried += usize::from(slow > 0.5);
    }
    assert!(buried > 100, "{buried}");
}
