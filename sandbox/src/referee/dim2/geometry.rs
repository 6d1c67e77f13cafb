//! Overlap by separating axes.

use surefoot_controller::glam::DVec2;
use surefoot_scenes::Piece;

pub(super) type V2 = nalgebra::Vector2<f64>;

/// How deep `piece` is in the area that a box of `half` size covers from `from` to `to`; negative if they are apart.
pub(super) fn depth(piece: &Piece, from: V2, to: V2, half: V2) -> f64 {
    let point = |point: &DVec2| V2::new(point.x, point.y);
    let (corners, radius): (Vec<V2>, f64) = match piece {
        Piece::Box { min, max } => {
            (vec![point(min), V2::new(max.x, min.y), point(max), V2::new(min.x, max.y)], 0.0)
        }
        Piece::Convex(points) => (points.iter().map(point).collect(), 0.0),
        Piece::Segment(ends) => (ends.iter().map(point).collect(), 0.0),
        Piece::Circle { center, radius } => (vec![point(center)], *radius),
    };
    let across = |edge: V2| V2::new(edge.y, -edge.x);
    let edges = (0..corners.len()).map(|i| across(corners[(i + 1) % corners.len()] - corners[i]));
    let to_corner =
        [from, to].map(|centre| corners[0] - corners[0].sup(&(centre - half)).inf(&(centre + half)));
    let axes = [V2::x(), V2::y(), across(to - from)].into_iter().chain(edges).chain(to_corner);
    let overlap_along = |axis: V2| {
        let (reach, ends) = (axis.abs().dot(&half) + radius, [axis.dot(&from), axis.dot(&to)]);
        let shadow = corners.iter().map(|corner| axis.dot(corner));
        let (low, high) =
            shadow.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)));
        (ends[0].max(ends[1]) + reach - low).min(high + reach - ends[0].min(ends[1]))
    };
    axes.filter_map(|axis| axis.try_normalize(0.0)).map(overlap_along).fold(f64::INFINITY, f64::min)
}
