//! Each fast path against a slow, obvious twin.

use super::corners::{Corners, farthest};
use super::{Bounds, Capsule, Extent, Frame, Heft, Nearby, Piece, Source, gjk, triangle};
use crate::ColliderId;
use crate::tolerance::SLOP;
use fastrand::Rng;
use glam::{DQuat, DVec3};
use rapier3d::prelude::SharedShape;

/// Within 1 of the origin on each axis. On a coarse grid, much is flush, upright or of no length.
fn point(rng: &mut Rng, is_on_grid: bool) -> DVec3 {
    let point = DVec3::from([(); 3].map(|()| 2.0 * rng.f64() - 1.0));
    if is_on_grid { (2.0 * point).round() / 2.0 } else { point }
}

#[test]
fn a_triangle_is_as_far_in_closed_form_as_by_gjk() {
    let mut rng = Rng::with_seed(1);
    for case in 0..20_000 {
        let [a, b, c, base] = [(); 4].map(|()| point(&mut rng, case % 2 == 0));
        let corners = [a, b, if case % 7 == 0 { a.lerp(b, 0.3) + c * 1e-9 } else { c }];
        let capsule = Capsule { base, length: [0.0, 0.5, 1.1][case % 3], radius: 0.25 };
        let fast = triangle::gap(&corners, capsule);
        let slow = gjk::gap(capsule, f64::INFINITY, a, |way| farthest(&corners, way)).vector.length();
        assert!((fast.vector.length() - slow).abs() < 1e-6, "{corners:?} from {capsule:?}");
        assert!((fast.from + fast.vector - base).with_y(0.0).length() < 1e-9);
        assert!(slow >= capsule.radius - 1e-6 || !triangle::clears_plane(&corners, capsule, DVec3::ZERO));
    }
}

#[test]
fn sifting_finds_the_corner_that_looking_at_each_does() {
    let mut rng = Rng::with_seed(1);
    for count in 20..300 {
        let (is_on_grid, middle) = (count % 2 == 0, point(&mut rng, false) * 4000.0);
        let points = Vec::from_iter((0..count).map(|_| middle + point(&mut rng, is_on_grid)));
        let mut corners = Corners::default();
        let (hull, _) = corners.add(points.iter().copied());
        for _ in 0..20 {
            let way = point(&mut rng, is_on_grid) + point(&mut rng, false) * 1e-8;
            assert_eq!(corners.farthest(&hull, way), farthest(&points, way), "{count} points, {way}");
        }
    }
}

/// Up to 80 triangles, boxes, hulls, cylinders and balls within a few metres of `middle`, each a collider of its own.
fn heap(rng: &mut Rng, middle: DVec3) -> Nearby {
    let (mut nearby, region) = (Nearby::default(), Bounds::around(middle, DVec3::splat(5.0)));
    nearby.begin(Extent { region, detail: region, center: middle });
    for index in 0..rng.u32(1..80) {
        let corners = [(); 6].map(|()| point(rng, false).as_vec3() / 2.0);
        let size = corners[0].abs() + 0.01;
        let shape = match index % 8 {
            0 => SharedShape::cuboid(size.x, size.y, size.z),
            1 => SharedShape::convex_hull(&corners).expect("random points have a volume"),
            2 => SharedShape::cylinder(size.y, size.x),
            3 => SharedShape::ball(size.x),
            _ => SharedShape::triangle(corners[0], corners[1], corners[2]),
        };
        let rotation = DQuat::from_vec4((point(rng, false) * f64::from(index % 3)).extend(1.0)).normalize();
        let collider = ColliderId::from_raw_parts((index, 0));
        let source = Source { collider, climbable: true, heft: Heft::Terrain, shift: DVec3::ZERO };
        nearby.add(&shape, Frame { rotation, origin: middle + point(rng, false) * 2.5 }, source);
    }
    nearby.finish();
    nearby
}

/// Every piece, with nothing remembered of it.
fn afresh(nearby: &Nearby) -> impl Iterator<Item = &Piece> {
    nearby.pieces.iter().inspect(|piece| piece.is_measured.set(false))
}

#[test]
fn queries_answer_as_measuring_every_piece_does() {
    let (mut rng, mut hits) = (Rng::with_seed(1), 0);
    for case in 0..150 {
        let middle = point(&mut rng, false) * [0.0, 4000.0][case % 2];
        let (fast, mut base) = (heap(&mut rng, middle), middle);
        let slow = fast.clone();
        for _ in 0..40 {
            base += point(&mut rng, false) * [0.0, 0.1, 0.5][rng.usize(..3)];
            let capsule =
                Capsule { base, length: [0.0, 1.08][rng.usize(..2)], radius: 0.03 + rng.f64() / 2.0 };
            let contacts = afresh(&slow).map(|piece| slow.contact(piece, capsule));
            let overlaps = Vec::from_iter(contacts.filter(|it| it.distance < capsule.radius));
            assert!(fast.overlaps(capsule).map(|it| it.point).eq(overlaps.iter().map(|it| it.point)));

            let nearest = overlaps.iter().map(|it| it.distance).reduce(f64::min);
            assert_eq!(fast.cheapest(capsule, |it| Some(it.distance)).map(|it| it.cost), nearest);

            let by = point(&mut rng, false);
            let impacts = afresh(&slow).filter_map(|piece| slow.sweep_piece(piece, capsule, by, SLOP));
            let first = impacts.map(|it| it.share).reduce(f64::min);
            assert_eq!(fast.sweep(capsule, by, SLOP, |_| true).map(|it| it.share), first);
            hits += usize::from(first.is_some());
        }
    }
    assert!((1500..4500).contains(&hits), "{hits}");
}
