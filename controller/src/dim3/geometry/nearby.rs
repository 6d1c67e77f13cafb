//! The terrain around a character, as a list of convex pieces.

use super::corners::Corners;
use super::distance::Measured;
use super::index::BoxIndex;
use super::piece::Core;
use super::{Bounds, Capsule, Contact, Heft, Piece, Source};
use crate::ColliderId;
use crate::tolerance::ROUNDING;
use glam::DVec3;
use std::cell::Cell;

/// What is gathered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// Every collider that reaches into this.
    pub region: Bounds,
    /// Of still terrain that has many parts, such as a mesh, only those that reach into this part of the region.
    pub detail: Bounds,
    /// Where the motion of a collider that turns is measured.
    pub center: DVec3,
}

impl Default for Extent {
    fn default() -> Self {
        Self { region: Bounds::EMPTY, detail: Bounds::EMPTY, center: DVec3::ZERO }
    }
}

/// A contact, and what it costs in some search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priced {
    pub contact: Contact,
    pub cost: f64,
}

/// Every piece in an [`Extent`], in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    extent: Extent,
    /// Some shape has been cut down to the extent's detail.
    is_cropped: bool,
    has_neighbours: bool,
    has_pushables: bool,
    has_movers: bool,
    pub(super) pieces: Vec<Piece>,
    pub(super) boxes: BoxIndex,
    pub(super) corners: Corners,
    /// By the slot of a piece. It is never cleared, since each piece knows whether its slot is filled.
    pub(super) measured: Vec<Cell<Measured>>,
}

impl Nearby {
    /// The region that has been gathered.
    pub fn region(&self) -> Bounds {
        self.extent.region
    }

    /// Whether it has every piece that reaches into `bounds`.
    #[inline]
    pub fn covers(&self, bounds: Bounds) -> bool {
        if self.is_cropped {
            self.extent.detail.contains(bounds)
        } else {
            self.extent.region.contains(bounds)
        }
    }

    /// Whether a character or a pushable body was gathered.
    pub fn has_neighbours(&self) -> bool {
        self.has_neighbours
    }

    /// Whether a pushable body was gathered.
    pub fn has_pushables(&self) -> bool {
        self.has_pushables
    }

    /// Whether any piece moved in this tick.
    pub fn has_movers(&self) -> bool {
        self.has_movers
    }

    pub fn begin(&mut self, extent: Extent) {
        (self.extent, self.is_cropped, self.has_movers) = (extent, false, false);
        (self.has_neighbours, self.has_pushables) = (false, false);
        self.pieces.clear();
        self.boxes.begin(extent.region.center());
        self.corners.clear();
    }

    /// Where the parts of a shape from `source` are wanted.
    pub(super) fn region_for_parts(&mut self, source: Source) -> Bounds {
        let is_still = source.heft == Heft::Terrain && source.shift == DVec3::ZERO;
        self.is_cropped |= is_still;
        if is_still { self.extent.detail } else { self.extent.region }
    }

    pub(super) fn note(&mut self, source: Source) {
        self.has_neighbours |= source.heft != Heft::Terrain;
        self.has_pushables |= source.heft.is_pushable();
        self.has_movers |= source.shift != DVec3::ZERO;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, core: Core, rounding: f64, bounds: Bounds, source: Source) {
        self.boxes.push(bounds);
        let slot = self.pieces.len() as u32;
        self.pieces.push(Piece { core, rounding, bounds, source, slot, is_measured: Cell::new(false) });
    }

    /// Makes the pieces that have been added ready for queries.
    pub fn finish(&mut self) {
        self.boxes.finish();
        if self.measured.len() < self.pieces.len() {
            self.measured.resize_with(self.pieces.len(), Cell::default);
        }
    }

    /// The pieces whose boxes meet `bounds`.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        self.boxes
            .near(bounds, 0.0)
            .map(|place| &self.pieces[place])
            .filter(move |piece| piece.reaches(bounds))
    }

    /// How far along the unit vector `normal` `capsule` has to go to be wholly past `piece`.
    pub fn depth_along(&self, piece: &Piece, capsule: Capsule, normal: DVec3) -> f64 {
        let past = (piece.core.support(normal, &self.corners) - capsule.base).dot(normal);
        past + piece.rounding + capsule.radius - (capsule.length * normal.y).min(0.0)
    }

    /// The closest point of each piece that `capsule` overlaps.
    #[inline(always)]
    pub fn overlaps(&self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.overlaps_among(capsule, |_| true)
    }

    /// The same, among the pieces that `counts`.
    #[inline(always)]
    pub fn overlaps_among(
        &self,
        capsule: Capsule,
        counts: impl Fn(&Piece) -> bool,
    ) -> impl Iterator<Item = Contact> {
        let mut scan = self.boxes.near(capsule.axis(), capsule.radius);
        std::iter::from_fn(move || {
            loop {
                let piece = &self.pieces[scan.next()?];
                if counts(piece)
                    && let Some(contact) = self.overlap(piece, capsule)
                {
                    return Some(contact);
                }
            }
        })
    }

    /// Of the pieces that `counts`, the one that `capsule` overlaps most.
    pub fn deepest(&self, capsule: Capsule, counts: impl Fn(&Piece) -> bool) -> Option<&Piece> {
        let pieces = self.boxes.near(capsule.axis(), capsule.radius).map(|place| &self.pieces[place]);
        let overlaps =
            pieces.filter(|piece| counts(piece)).filter_map(|it| Some((self.overlap(it, capsule)?, it)));
        overlaps.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance)).map(|(_, piece)| piece)
    }

    /// The first of the overlaps of `capsule` that have the lowest `cost`. No cost may be less than the distance.
    pub fn cheapest(&self, capsule: Capsule, cost: impl Fn(&Contact) -> Option<f64>) -> Option<Priced> {
        let (mut scan, mut reach) = (self.boxes.near(capsule.axis(), capsule.radius), capsule.radius);
        // The nearest box seldom holds the best piece, but it leaves few that could be better.
        scan.promote_nearest(capsule.axis());
        let (mut best, mut best_place) = (None::<Priced>, 0);
        while let Some(place) = scan.next() {
            if let Some(contact) = self.overlap(&self.pieces[place], capsule.with_radius(reach))
                && let Some(cost) = cost(&contact)
                && best.is_none_or(|best| (cost, place) < (best.cost, best_place))
            {
                reach = capsule.radius.min(cost.max(0.0) + ROUNDING * capsule.radius);
                (best, best_place) = (Some(Priced { contact, cost }), place);
                scan.narrow(capsule.axis(), reach);
            }
        }
        best
    }

    /// The closest point of each character and pushable body that `capsule` overlaps.
    pub fn neighbours(&self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.neighbouring_pieces().filter_map(move |piece| self.overlap(piece, capsule))
    }

    /// The pieces of characters and pushable bodies.
    pub fn neighbouring_pieces(&self) -> impl Iterator<Item = &Piece> {
        let pieces = if self.has_neighbours { &self.pieces[..] } else { &[] };
        pieces.iter().filter(|piece| piece.source.heft != Heft::Terrain)
    }

    /// Gives the pieces of `body` another `heft`.
    pub fn set_heft(&mut self, body: ColliderId, heft: Heft) {
        for piece in self.pieces.iter_mut().filter(|piece| piece.source.collider == body) {
            piece.source.heft = heft;
        }
    }

    /// Makes each character and pushable body thinner all round by what `by` says of its contacts with
    /// the two `capsules`. One for which it says `None` is dropped.
    pub fn shrink_neighbours(&mut self, capsules: [Capsule; 2], by: impl Fn([Contact; 2]) -> Option<f64>) {
        if !self.has_neighbours {
            return;
        }
        let mut pieces = std::mem::take(&mut self.pieces);
        let count = pieces.len();
        pieces.retain_mut(|piece| {
            piece.source.heft == Heft::Terrain
                || by(capsules.map(|capsule| self.contact(piece, capsule)))
                    .inspect(|depth| piece.rounding -= depth)
                    .is_some()
        });
        self.pieces = pieces;
        if self.pieces.len() < count {
            self.boxes.begin(self.extent.region.center());
            self.pieces.iter().for_each(|piece| self.boxes.push(piece.bounds));
            self.boxes.finish();
        }
    }
}
