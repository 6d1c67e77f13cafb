//! Where a moving capsule first meets a piece.
//!
//! Along a straight move, the distance between two convex shapes is a convex function of time. So
//! Newton's method approaches the first touch from before it and never steps past it, and once the
//! distance stops falling it never falls again. A flat face takes one step.

use super::distance::Closest;
use super::{Capsule, Contact, Nearby, Piece};
use crate::tolerance::{ARRIVED, GRAZE};
use glam::DVec3;

/// Grazing a curve halves the time left with each step; this many leave nothing of it.
const MOST_STEPS: usize = 24;

/// The first touch of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The share of the move that is free, 0 … 1.
    pub share: f64,
    pub contact: Contact,
}

impl Nearby {
    /// The first touch of `capsule` along `by`, among the pieces that `counts`.
    pub fn sweep(
        &self,
        capsule: Capsule,
        by: DVec3,
        slop: f64,
        counts: impl Fn(&Piece) -> bool,
    ) -> Option<Impact> {
        // Only a piece that the move sinks into counts, and only if it is touched no later than the best so far.
        let tolerance = 2.0 * ARRIVED * slop;
        let sunk = capsule.with_radius(capsule.radius - slop + tolerance);
        let mut scan = self.boxes.near(capsule.axis().swept(by), sunk.radius);
        loop {
            let place = scan.next()?;
            if !self.is_surely_clear(&self.pieces[place], sunk, by) {
                break scan.put_back(place);
            }
        }
        // The nearest piece is often the first to be touched, and then few others have to be measured.
        scan.promote_nearest(capsule.axis());
        let (sweep, mut best, mut probe, mut latest) =
            (Sweep::new(self, capsule, by, slop), None::<Touch>, sunk, 1.0);
        while let Some(place) = scan.next() {
            let piece = &self.pieces[place];
            if !self.is_surely_clear(piece, probe, by * latest)
                && counts(piece)
                && let Some(touch) = sweep.touch(piece, latest)
                && best.as_ref().is_none_or(|best| touch.is_before(best, by))
                && sweep.sinks(&touch)
            {
                (probe.radius, latest) = (capsule.radius + tolerance, touch.at.share);
                scan.narrow(capsule.axis().swept(by * latest), probe.radius);
                best = Some(touch);
            }
        }
        best.map(Touch::impact)
    }

    /// The touch of one piece. It counts only if the move goes on to sink deeper than `slop`, and
    /// deeper than it began. A piece that holds the axis inside it stops nothing.
    pub fn sweep_piece(&self, piece: &Piece, capsule: Capsule, by: DVec3, slop: f64) -> Option<Impact> {
        let sweep = Sweep::new(self, capsule, by, slop);
        sweep.touch(piece, 1.0).filter(|touch| sweep.sinks(touch)).map(Touch::impact)
    }
}

/// A share of a move, and the closest point of a piece from there.
#[derive(Clone, Copy)]
struct Stage {
    share: f64,
    closest: Closest,
}

/// An impact that is not yet known to count.
struct Touch<'a> {
    piece: &'a Piece,
    at: Stage,
    /// It counts if the move goes on until the piece is this near.
    sunk: f64,
}

impl Touch<'_> {
    /// Of two pieces that are touched at once, the one that is met more squarely is the real face.
    #[inline]
    fn is_before(&self, other: &Self, by: DVec3) -> bool {
        let rank = |touch: &Self| (touch.at.share, touch.at.closest.normal.dot(by), touch.piece.slot);
        rank(self) < rank(other)
    }

    fn impact(self) -> Impact {
        Impact { share: self.at.share, contact: self.at.closest.on(self.piece) }
    }
}

/// One move.
struct Sweep<'a> {
    nearby: &'a Nearby,
    capsule: Capsule,
    by: DVec3,
    slop: f64,
    /// A piece that is closed on by no more than this is passed.
    least_closing: f64,
}

impl<'a> Sweep<'a> {
    #[inline]
    fn new(nearby: &'a Nearby, capsule: Capsule, by: DVec3, slop: f64) -> Self {
        Self { nearby, capsule, by, slop, least_closing: GRAZE * by.length() }
    }

    /// The first touch of `piece`, if it is within the share `latest` of the move.
    #[inline(always)]
    fn touch<'p>(&self, piece: &'p Piece, latest: f64) -> Option<Touch<'p>> {
        let (radius, closest) =
            (self.capsule.radius, self.nearby.closest(piece, self.capsule, f64::INFINITY));
        let at = self.approach(piece, Stage { share: 0.0, closest }, radius, latest)?;
        Some(Touch {
            piece,
            at,
            sunk: (radius - self.slop).min(closest.distance - 2.0 * ARRIVED * self.slop),
        })
    }

    #[inline(always)]
    fn sinks(&self, &Touch { piece, at, sunk }: &Touch) -> bool {
        // The piece is never further than the point that was touched, which settles all but a graze.
        let away = at.closest.normal * (at.closest.distance + piece.rounding);
        let share = (-away.dot(self.by) / self.by.length_squared()).min(1.0 - at.share).max(0.0);
        (away + self.by * share).length() < sunk + piece.rounding - ARRIVED * self.slop
            || self.approach(piece, at, sunk, 1.0).is_some()
    }

    /// Goes on from `at` until `piece` is as near as `goal`, if it is within the share `latest` of the move.
    #[inline(always)]
    fn approach(&self, piece: &Piece, mut at: Stage, goal: f64, latest: f64) -> Option<Stage> {
        for _ in 0..MOST_STEPS {
            let closing = -at.closest.normal.dot(self.by);
            if closing <= self.least_closing {
                return None;
            }
            if at.closest.distance <= goal + ARRIVED * self.slop {
                break;
            }
            at.share += (at.closest.distance - goal) / closing;
            if at.share > latest {
                return None;
            }
            at.closest = self.nearby.closest(piece, self.capsule.moved(self.by * at.share), f64::INFINITY);
        }
        Some(at)
    }
}
