//! The seam between the mover and the way that a controller sees: by a sweep of its box, or by rays.

use crate::dim2::terrain::{Edge, Face, Interval, Line, Piece};
use glam::DVec2;

/// A box about to be moved along a line.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Sweep {
    pub centre: DVec2,
    pub half: DVec2,
    pub line: Line,
    pub max_distance: f64,
    /// The cast starts this far back, so that it finds a face that the box is just inside.
    pub back_off: f64,
}

impl Sweep {
    /// The impact that starts `interval`, if the sweep gets to it.
    #[inline(always)]
    pub fn impact(&self, interval: Interval) -> Option<Impact> {
        // Off the axes, the back-off of a corner lies outside the box, where terrain is no obstacle.
        let is_ahead = interval.exit > 0.0 || self.line.direction.x * self.line.direction.y == 0.0;
        (self.covers(interval.enter) && is_ahead)
            .then_some(Impact { distance: interval.enter, face: interval.face })
    }

    /// Whether `distance` lies between its start and its end.
    #[inline(always)]
    pub fn covers(&self, distance: f64) -> bool {
        (-self.back_off..=self.max_distance).contains(&distance)
    }
}

/// Where a sweep first meets one piece.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Impact {
    pub distance: f64,
    pub face: Face,
}

/// One ray that a caster tested against one piece.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Ray {
    pub from: DVec2,
    pub to: DVec2,
    /// What the ray tells the box, and the point on the piece.
    pub hit: Option<(Impact, DVec2)>,
}

/// A way to find where a moving box meets the terrain. The defaults suit one that sees with the whole box.
pub(in crate::dim2) trait Caster {
    /// Whether a cast is one sweep of the box, with no rays.
    const IS_BOX: bool = false;

    /// Whether a cast down may skip the pieces that are no higher than a floor that it has met.
    const SKIPS_LOWER_PIECES: bool = true;

    /// Where `sweep` first meets `piece`. Each ray that this takes is passed to `trace`.
    fn impact(
        &self,
        sweep: &Sweep,
        piece: &Piece,
        edges: &[Edge],
        trace: &mut impl FnMut(Ray),
    ) -> Option<Impact>;

    /// Passes to `trace` the rays that `sweep` takes whatever is near.
    fn trace_open_air(&self, _sweep: &Sweep, _trace: &mut impl FnMut(Ray)) {}

    /// How far it looks for a sweep of `length`.
    #[inline(always)]
    fn ray_length(&self, length: f64) -> f64 {
        length
    }

    /// Where the centre of the box is when it leaves the touched face at either end, the left or lower one first.
    #[inline(always)]
    fn face_extent(&self, sweep: &Sweep, piece: &Piece, edges: &[Edge], impact: Impact) -> [DVec2; 2] {
        piece.face_extent(edges, impact.face, sweep.half)
    }

    /// How far the box is outside the touched face when the sweep starts.
    #[inline(always)]
    fn gap(&self, sweep: &Sweep, piece: &Piece, edges: &[Edge], impact: Impact) -> f64 {
        piece.gap(edges, impact.face, sweep.centre, sweep.half)
    }

    /// Whether `piece` is inside a box and goes unnoticed there.
    #[inline(always)]
    fn misses(&self, _piece: &Piece, _slants: &[Edge], _centre: DVec2, _half: DVec2) -> bool {
        false
    }
}
