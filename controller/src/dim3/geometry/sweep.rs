//! Where a moving capsule first meets a piece.
//!
//! Along a straight move, the distance between two convex shapes is a convex function of time. So
//! Newton's method approaches the first touch from before it and never steps past it, and once the
//! distance stops falling it never falls again. A flat face takes one step.

use super::{Capsule, Contact, Nearby, Piece};
use crate::solver::GRAZE;
use glam::DVec3;

/// A distance within this share of the slop of its goal has arrived.
const ARRIVED: f64 = 1e-4;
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
        let impacts = self
            .within(capsule.bounds().swept(by))
            .filter(|piece| counts(piece))
            .filter_map(|piece| self.sweep_piece(piece, capsule, by, slop));
        // Of two pieces that are touched at once, the one that is met more squarely is the real face.
        impacts.min_by(|a, b| {
            a.share.total_cmp(&b.share).then(a.contact.normal.dot(by).total_cmp(&b.contact.normal.dot(by)))
        })
    }

    /// The touch of one piece. It counts only if the move goes on to sink deeper than `slop`, and
    /// deeper than it began. A piece that holds the axis inside it stops nothing.
    pub fn sweep_piece(&self, piece: &Piece, capsule: Capsule, by: DVec3, slop: f64) -> Option<Impact> {
        let (tolerance, least_closing) = (ARRIVED * slop, GRAZE * by.length());
        let approach = |mut at: Impact, goal: f64| {
            for _ in 0..MOST_STEPS {
                let closing = -at.contact.normal.dot(by);
                if closing <= least_closing {
                    return None;
                }
                if at.contact.distance <= goal + tolerance {
                    break;
                }
                at.share += (at.contact.distance - goal) / closing;
                if at.share > 1.0 {
                    return None;
                }
                at.contact = piece.contact(capsule.moved(by * at.share), &self.points);
            }
            Some(at)
        };
        let start = Impact { share: 0.0, contact: piece.contact(capsule, &self.points) };
        let touch = approach(start, capsule.radius)?;
        approach(touch, (capsule.radius - slop).min(start.contact.distance - 2.0 * tolerance))?;
        Some(touch)
    }
}
