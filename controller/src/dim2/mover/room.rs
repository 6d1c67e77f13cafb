//! Where a pushed character has room.
//!
//! The box takes the nearest place where it fits, provided that one of three moves leads there:
//!
//! - a *nudge* in any direction, no longer than the solids have just moved;
//! - a *slide* along which the whole box stays clear, so that a wedge squeezes the box out but a flat
//!   crusher does not eject it round an edge;
//! - during a crush, a move *along the push* that began it, which cannot lead to the crusher's far side.

use super::obstacles::Obstacles::{self, All};
use super::obstacles::PATH_BOX_SHARE;
use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Piece};
use glam::DVec2;

/// Between two solids that close at a slant, the character is squeezed out at up to this many
/// times their speed. A narrower wedge, under about 5°, crushes it.
const FASTEST_SQUEEZE: f64 = 12.0;
/// The cosine of the widest angle, 60°, between a push and a move that counts as along it.
const ALONG_PUSH: f64 = 0.5;

/// How far from its target a box may be put.
struct Range {
    nudge: f64,
    /// By a slide, or along the push.
    furthest: f64,
}

impl<C: Caster> Mover<'_, C> {
    /// The nearest place to `target` that the box, which was at `start`, has a way to.
    pub(super) fn find_room(&mut self, start: DVec2, target: DVec2, counted: Obstacles) -> Option<DVec2> {
        if counted != All && self.fits(start, target, counted) {
            return Some(target);
        }
        let range = self.range(start, target);
        self.scratch.near.cover(self.step.world, Bounds::around(target, self.half + range.furthest));
        let has_way = |place: DVec2| {
            let distance = place.distance(target);
            let is_along_push =
                (place - target).dot(self.step.last.crush_normal.as_dvec2()) > ALONG_PUSH * distance;
            // Only a nudge may end inside another character, since that is as far as the other will move aside.
            distance <= range.nudge
                || (is_along_push && !self.is_in_a_character(place))
                || (counted == All && self.slides_to(start, place))
        };
        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, counted);
        // A one-way platform lifts a toe that is on it, and does not push it off its end.
        let lifts = |piece: &&Piece| {
            !piece.source.is_solid() && is_obstacle(piece) && self.overlaps(piece, target, self.half)
        };
        let is_lifted = |place: DVec2| {
            let mut platforms = self.scratch.near.pieces.iter().filter(lifts);
            platforms.all(|piece| self.is_above(piece, place, 0.0, |normal| normal.y > 0.0))
        };
        self.nearest_free(target, range.furthest, is_obstacle, |place| {
            has_way(place) && is_lifted(place) && self.fits(start, place, counted)
        })
    }

    fn range(&self, start: DVec2, target: DVec2) -> Range {
        let travel =
            self.fastest_within(Bounds::swept(start, target, self.half), start) + start.distance(target);
        let is_crushed = self.step.last.crush_normal != glam::Vec2::ZERO;
        // How another character got into the box is not known, so any way out of it will do.
        // A dynamic body is rapier's to push back out.
        let may_leave_any_way = !is_crushed && self.is_in_a_character(start);
        let nudge = travel + 2.0 * self.lip + if may_leave_any_way { self.half.max_element() } else { 0.0 };
        let body_length = 2.0 * self.half.max_element();
        let furthest =
            if is_crushed { body_length } else { (FASTEST_SQUEEZE * travel).min(body_length + travel) };
        Range { nudge, furthest: furthest.max(nudge) }
    }

    fn is_in_a_character(&self, place: DVec2) -> bool {
        let mut pieces = self.scratch.near.pieces.iter();
        pieces.any(|piece| piece.source.role == Role::Character && self.overlaps(piece, place, self.half))
    }

    /// Whether the box, less its lips, stays clear of everything on the straight way to `place`.
    fn slides_to(&self, start: DVec2, place: DVec2) -> bool {
        let half = self.half - self.lip.min(self.half.min_element() / 2.0);
        self.scratch.near.pieces.iter().filter(|piece| self.is_obstacle(piece, start, All)).all(|piece| {
            let from = self.relative_start(piece, start);
            !self.overlaps(piece, from, half) && !self.enters(piece, [from, place], half)
        })
    }

    /// The nearest free place, in any direction, that is no further off than the solids have just moved.
    #[cold]
    pub(super) fn find_room_within_travel(&mut self, start: DVec2, counted: Obstacles) -> Option<DVec2> {
        let whole_box = Bounds::around(start, self.half + self.clearance);
        let radius = self.fastest_within(whole_box, start).min(self.half.min_element()) + 2.0 * self.lip;
        self.scratch.near.cover(self.step.world, Bounds::around(start, self.half + radius));
        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, counted);
        self.nearest_free(start, radius, is_obstacle, |place| {
            let mut obstacles = self.scratch.near.pieces.iter().filter(|piece| is_obstacle(piece));
            obstacles.all(|piece| {
                self.overlaps(piece, start, self.half)
                    || !self.enters(piece, [start, place], self.half * PATH_BOX_SHARE)
            })
        })
    }

    /// Reports a crush, and remembers the direction of the push that began it.
    #[cold]
    pub(super) fn report_crush(&mut self, target: DVec2) {
        let (near, start) = (&self.scratch.near, self.at);
        let pushers = near.pieces.iter().filter(|piece| piece.source.is_solid() && !piece.source.is_plain());
        let normal = |piece: &Piece| {
            let edges = near.edges_of(piece);
            piece.nearest_face(edges, self.relative_start(piece, start), self.half).normal(edges)
        };
        let first_push = pushers.filter(|piece| self.overlaps(piece, start, self.half)).map(normal).next();
        let first_push = first_push.unwrap_or((target - start).normalize_or_zero()).as_vec2();
        let last = self.step.last;
        self.outcome.crush_normal = if last.contacts.crushed { last.crush_normal } else { first_push };
        self.outcome.contacts.crushed = true;
    }

    /// The furthest that a piece within `region` moved any point of a box at `centre`.
    fn fastest_within(&self, region: Bounds, centre: DVec2) -> f64 {
        let motions = self
            .scratch
            .near
            .pieces
            .iter()
            .filter(|piece| piece.bounds.touches(region))
            .map(|piece| self.motion_of(piece));
        motions
            .map(|motion| motion.of_point(centre).length() + motion.turn.abs() * self.half.length())
            .fold(0.0, f64::max)
    }
}
