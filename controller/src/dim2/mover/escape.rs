//! The nearest place where the box fits.
//!
//! That place lies against a face of some piece. So each face's line is searched outwards from its
//! nearest point, skipping the stretches that other pieces cover. The pieces count as one solid,
//! so a character inside a wall of tiles is not pushed from one tile into the next.

use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Line, Piece};
use crate::dim2::{Decision, Purpose, Query};
use glam::DVec2;

/// A buried character looks for the way out this many times, each time twice as far.
const MOST_WIDENINGS: usize = 12;
/// It gives up, and is reported as crushed, once it has more pieces than this around it.
const MOST_PIECES: usize = 4096;

impl<C: Caster> Mover<'_, C> {
    pub(super) fn overlaps(&self, piece: &Piece, centre: DVec2, half: DVec2) -> bool {
        piece.overlaps(self.scratch.near.edges_of(piece), centre, half)
    }

    /// Whether `piece` is inside a box at `centre` without the caster's noticing.
    pub(super) fn is_missed(&self, piece: &Piece, centre: DVec2) -> bool {
        self.caster.misses(piece, self.scratch.near.edges_of(piece), centre, self.half)
    }

    /// Leaves the solids that the box was put inside, by the shortest way.
    #[cold]
    pub(super) fn depenetrate(&mut self) {
        let mut radius = self.half.min_element();
        for _ in 0..MOST_WIDENINGS {
            self.scratch.near.cover(self.step.world, Bounds::around(self.at, self.half + radius));
            if let Some(free) = self.nearest_free(self.at, radius, |piece| piece.source.is_solid(), |_| true)
            {
                return self.teleport(free, Purpose::LeaveOverlap);
            }
            if self.scratch.near.pieces.len() > MOST_PIECES {
                break;
            }
            radius *= 2.0;
        }
        self.outcome.contacts.crushed = true;
    }

    /// Puts the box at `place`, which is known to be free.
    pub(super) fn teleport(&mut self, place: DVec2, purpose: Purpose) {
        let (from, to, half_size) = (self.at.as_vec2(), place.as_vec2(), Some(self.half.as_vec2()));
        let decision = if purpose == Purpose::Carry { Decision::Clear } else { Decision::PushedOut };
        self.scratch.log.add(|| Query { purpose, from, to, half_size, hit: None, decision });
        self.at = place;
    }

    /// The place nearest to `target`, and within `radius` of it, that is against an obstacle,
    /// overlaps none, and `is_allowed`.
    pub(super) fn nearest_free(
        &self,
        target: DVec2,
        mut radius: f64,
        is_obstacle: impl Fn(&Piece) -> bool,
        is_allowed: impl Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let near = &self.scratch.near;
        let mut best = None;
        for piece in near.pieces.iter().filter(|piece| is_obstacle(piece)) {
            let edges = near.edges_of(piece);
            for face in piece.faces().filter(|face| piece.source.is_solid() || face.normal(edges).y > 0.0) {
                let normal = face.normal(edges);
                let foot = target + normal * (self.clearance - piece.gap(edges, face, target, self.half));
                let [first, last] = piece.face_extent(edges, face, self.half);
                let along = (last - first).normalize_or(normal.perp());
                let on_face = |point: DVec2| {
                    along.dot(point - first) >= -self.clearance && along.dot(point - last) <= self.clearance
                };
                let start =
                    foot + along * (along.dot(first - foot).max(0.0) + along.dot(last - foot).min(0.0));
                for direction in [along, -along] {
                    let is_near =
                        |point: DVec2| point.distance(target) < radius - self.rounding && on_face(point);
                    let free = self.first_free(start, direction, &is_obstacle, is_near);
                    if let Some(free) = free.filter(|&free| is_allowed(free)) {
                        (best, radius) = (Some(free), free.distance(target));
                    }
                }
            }
        }
        best
    }

    /// The first place from `point` along `direction` that overlaps no obstacle, while it `is_near`.
    fn first_free(
        &self,
        mut point: DVec2,
        direction: DVec2,
        is_obstacle: impl Fn(&Piece) -> bool,
        is_near: impl Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let (near, line) = (&self.scratch.near, Line::new(direction, 0.0));
        while is_near(point) {
            let Some(cover) =
                near.pieces.iter().find(|piece| self.overlaps(piece, point, self.half) && is_obstacle(piece))
            else {
                return Some(point);
            };
            let interval = cover.clip(near.edges_of(cover), point, self.half, &line)?;
            point += direction * (interval.exit.max(0.0) + self.clearance);
        }
        None
    }
}
