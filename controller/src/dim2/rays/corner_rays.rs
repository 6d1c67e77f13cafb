//! Fans plus a ray back from each corner of the terrain, which together are a sweep of the box.
//!
//! A box and a convex piece can first touch in only two ways, and there is a ray for each. The rays
//! between a fan's two ends therefore find nothing more.
//!
//! ```text
//!   +-----+                      +-----+
//!   |     |   a corner of the    |     | <---<   a corner of the piece meets a side of
//!   +-----+--->/  box meets a    +-----+         the box: a ray cast back from that corner
//!             /   face
//! ```

use super::Side;
use crate::dim2::mover::{Caster, Impact, Ray, Sweep};
use crate::dim2::terrain::{Edge, Piece};
use glam::DVec2;

pub(super) struct CornerRays {
    /// The rays on a side that faces along x, and along y.
    pub counts: [u32; 2],
}

/// Casts the ray that crosses the box's outline at `through`.
#[inline(always)]
fn cast_through(
    through: DVec2,
    sweep: &Sweep,
    piece: &Piece,
    edges: &[Edge],
    trace: &mut impl FnMut(Ray),
) -> Option<Impact> {
    let impact =
        piece.clip(edges, through, DVec2::ZERO, &sweep.line).and_then(|interval| sweep.impact(interval));
    let direction = sweep.line.direction;
    let to = through + direction * impact.map_or(sweep.max_distance, |impact| impact.distance);
    trace(Ray { from: through - direction * sweep.back_off, to, hit: impact.map(|impact| (impact, to)) });
    impact
}

/// Casts a ray back at `side` from the corner of `piece` that is nearest along the side's axis.
#[inline(always)]
fn cast_back(
    side: Side,
    sweep: &Sweep,
    piece: &Piece,
    edges: &[Edge],
    trace: &mut impl FnMut(Ray),
) -> Option<Impact> {
    let (corner, line, across) = (piece.ends(edges, side.opposite)[0], &sweep.line, 1 - side.axis);
    let distance = (corner[side.axis] - side.first_corner[side.axis]) * line.inverse[side.axis];
    let along_side = corner[across] - line.direction[across] * distance - side.first_corner[across];
    // The side overlaps its end rays by as much as they may graze, so that nothing slips between.
    let overlap = 2.0 * line.graze;
    let meets = (-overlap..=side.length + overlap).contains(&along_side) && sweep.covers(distance);
    let impact = meets.then_some(Impact { distance, face: side.opposite });
    if let Some(impact) = impact {
        let to = corner - line.direction * (distance + sweep.back_off);
        trace(Ray { from: corner, to, hit: Some((impact, corner)) });
    }
    impact
}

/// `first`, unless `second` is nearer.
#[inline(always)]
fn nearer(first: Option<Impact>, second: Option<Impact>) -> Option<Impact> {
    let Some(impact) = second else { return first };
    let is_nearer = impact.distance < first.map_or(f64::INFINITY, |first| first.distance);
    std::hint::select_unpredictable(is_nearer, second, first)
}

impl CornerRays {
    /// Casts the fan of the leading side along `axis` at `piece`, and the ray back from its corner.
    #[inline(always)]
    fn cast_from(
        &self,
        axis: usize,
        sweep: &Sweep,
        piece: &Piece,
        edges: &[Edge],
        trace: &mut impl FnMut(Ray),
    ) -> Option<Impact> {
        let side = Side::leading(sweep, sweep.half, axis)?;
        // Rays that run square onto a box all meet it equally far away, so the first stands for the fan.
        // If that one misses and another would not, the box's corner lies between them.
        if edges.is_empty() && sweep.line.direction[1 - axis] == 0.0 {
            return cast_through(side.first_corner, sweep, piece, &[], trace)
                .or_else(|| cast_back(side, sweep, piece, edges, trace));
        }
        let mut nearest = None;
        for through in side.fan(self.counts[axis]) {
            nearest = nearer(nearest, cast_through(through, sweep, piece, edges, trace));
        }
        nearer(nearest, cast_back(side, sweep, piece, edges, trace))
    }
}

impl Caster for CornerRays {
    #[inline(always)]
    fn impact(
        &self,
        sweep: &Sweep,
        piece: &Piece,
        edges: &[Edge],
        trace: &mut impl FnMut(Ray),
    ) -> Option<Impact> {
        if Piece::is_passed_by(edges, sweep.centre, sweep.half, sweep.line.direction * sweep.max_distance) {
            return None;
        }
        nearer(self.cast_from(1, sweep, piece, edges, trace), self.cast_from(0, sweep, piece, edges, trace))
    }
}
