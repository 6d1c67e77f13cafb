//! Dynamic bodies that are in the box: a thrown one is put back, and one on the head is lifted.

use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Displacement, Line, Mobility, Piece};
use crate::solver::{Firmness, Way};
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// rapier finds a contact only after the step in which it began, so a thrown body is deep in the box by then. It goes
    /// back to where it met the box, and bounces from there. The rest of the tick meets it there too.
    #[cold]
    pub(super) fn put_back_thrown_bodies(&mut self, carry: DVec2) {
        let place = self.at + carry;
        let body = Bounds::around(place, self.half);
        self.scratch.near.cover(self.step.world, body);
        let mut thrown = std::mem::take(&mut self.scratch.displacements);
        thrown.extend(self.crates_in(place).filter_map(|piece| self.way_back(piece, carry)));
        if let Some(furthest) = thrown.iter().map(|it| it.by.length()).reduce(f64::max) {
            let room =
                self.crates_in(place).fold(body, |room, piece| room.union(piece.bounds.grown(furthest)));
            self.scratch.near.cover(self.step.world, room);
            thrown.retain(|&displacement| !self.is_driven(displacement));
            self.scratch.near.displace(self.step.world, &thrown);
        }
        self.scratch.displacements = thrown;
    }

    /// The move back along its way that takes `piece` out of the box, if it has only just flown into that.
    fn way_back(&self, piece: &Piece, carry: DVec2) -> Option<Displacement> {
        // Its spin does not count: that of a ball would turn its way, and changes nothing.
        let shift = self.step.world.motion_of(piece.source.collider, self.step.dt).shift;
        let (edges, from) = (self.scratch.near.edges_of(piece), self.at + shift);
        let (way, length) = (self.at + carry - from).normalize_and_length();
        let met = piece.clip(edges, from, self.half, &Line::new(way, self.rounding))?;
        let has_flown = shift.dot(-way) > self.clearance && met.enter > self.clearance;
        (has_flown && !self.is_ground(met.face.normal(edges)))
            .then(|| Displacement { collider: piece.source.collider, by: way * (length - met.enter) })
    }

    /// Whether something that moves has followed a body, and is where that would be put back.
    fn is_driven(&self, Displacement { collider, by }: Displacement) -> bool {
        let pieces =
            || self.scratch.near.pieces.iter().filter(|it| it.source.is_solid() && !it.source.is_still());
        pieces().filter(|own| own.source.collider == collider).any(|own| {
            let (centre, half) = (own.bounds.centre() + by, own.bounds.half() - self.lip);
            let mut others =
                pieces().filter(|other| !self.step.world.move_as_one(other.source.collider, collider));
            others.any(|other| self.overlaps(other, centre, half))
        })
    }

    /// The box has moved on since, and rapier bounces only what touches it. So each body goes back no further than that takes.
    #[cold]
    fn shorten_ways_back(&mut self) {
        let mut displacements = std::mem::take(&mut self.scratch.displacements);
        let near = &self.scratch.near;
        for Displacement { collider, by } in &mut displacements {
            let (way, length) = by.normalize_and_length();
            let pieces = near.pieces.iter().filter(|piece| piece.source.collider == *collider);
            let line = Line::new(way, self.rounding);
            let gaps = pieces.filter_map(|piece| piece.clip(near.edges_of(piece), self.at, self.half, &line));
            *by = way * (length - gaps.fold(length, |gap, it| gap.min(it.enter.max(0.0))));
        }
        self.scratch.displacements = displacements;
    }

    /// No cast meets a crate that is in the box already, so a move may have gone deeper into one, or nearer to room.
    /// One that is still in the head after that is to be lifted.
    #[inline]
    pub(super) fn leave_crates(&mut self) {
        if !self.scratch.displacements.is_empty() {
            self.shorten_ways_back();
        }
        let from = self.at;
        if !self.scratch.near.has_crates || self.crates_in(from).next().is_none() {
            return;
        }
        self.has_caught_up = true;
        self.make_room(DVec2::ZERO, Way::Core);
        if self.at != from {
            self.mark_corner();
            self.find_ground_in_place();
        }
        let mut displacements = std::mem::take(&mut self.scratch.displacements);
        let is_lifted = |piece: &&Piece| self.firmness(piece, self.at) == Some(Firmness::Yielding);
        displacements.extend(self.crates_in(self.at).filter(is_lifted).map(|piece| Displacement {
            collider: piece.source.collider,
            by: DVec2::Y * (self.at.y + self.half.y + self.clearance - piece.bounds.min.y),
        }));
        self.scratch.displacements = displacements;
    }

    fn crates_in(&self, place: DVec2) -> impl Iterator<Item = &Piece> {
        let crates =
            self.scratch.near.pieces.iter().filter(|piece| piece.source.mobility == Mobility::Dynamic);
        crates.filter(move |piece| piece.source.is_solid() && self.is_in(piece, place))
    }
}
