//! The characters and pushable bodies among what has been gathered.

use super::Terrain;
use crate::ColliderId;
use crate::dim3::geometry::{Contact, Heft, Piece, level};
use crate::dim3::neighbours::{Displacement, Push, Sharing};
use crate::tolerance::{RESTING, SUNK};
use glam::DVec3;

impl Terrain<'_> {
    /// From now on, neighbours are thinner by their shares of their overlaps with the capsule.
    pub fn share_overlaps(&mut self, sharing: Sharing, jammed: Option<ColliderId>) {
        (self.sharing, self.jammed) = (Some(sharing), jammed);
        self.shrink_neighbours();
    }

    /// Shares the overlaps out again, if the carry has ended at other `feet`. The character's own move could go on into
    /// a neighbour that is too thin.
    pub fn share_again(&mut self, feet: DVec3) {
        let Some(sharing) = self.sharing.as_mut().filter(|it| it.feet != feet) else { return };
        sharing.feet = feet;
        if self.buffers.nearby.has_neighbours() {
            self.gather(self.buffers.nearby.region());
        }
    }

    /// From now on, neighbours have their whole size again.
    pub fn stop_sharing(&mut self) {
        self.sharing = None;
        self.gather(self.buffers.nearby.region());
    }

    /// From now on, the pushable `body` is terrain.
    pub fn fix(&mut self, body: ColliderId) {
        self.buffers.fixed.push(body);
        self.gather(self.buffers.nearby.region());
    }

    pub fn is_fixed(&self, body: ColliderId) -> bool {
        self.buffers.fixed.contains(&body)
    }

    pub(super) fn shrink_neighbours(&mut self) {
        self.step = None;
        self.jammed.inspect(|&pebble| self.buffers.nearby.set_heft(pebble, Heft::Crate));
        for &body in &self.buffers.fixed {
            self.buffers.nearby.set_heft(body, Heft::Terrain);
        }
        let Some(sharing) = self.sharing else { return };
        let capsules = [sharing.from, sharing.feet].map(|feet| self.body.capsule(feet));
        self.buffers.nearby.shrink_neighbours(capsules, |contacts| sharing.share(&self.body, contacts));
    }

    /// The characters and pushable bodies within `margin` of the capsule at `feet`.
    pub fn neighbours(&mut self, feet: DVec3, margin: f64) -> impl Iterator<Item = Contact> {
        let capsule = self.body.capsule(feet).with_radius(self.body.radius + margin);
        self.colliders_in(capsule.bounds()).neighbours(capsule)
    }

    /// Leaves, for `World::push_bodies`, the `push` on each neighbour that touches the capsule at `feet`.
    pub fn push_neighbours(&mut self, feet: DVec3, push: impl FnMut(Contact) -> Option<Push>) {
        let mut pushes = std::mem::take(self.pushes);
        pushes.extend(self.neighbours(feet, self.body.touch()).filter_map(push));
        *self.pushes = pushes;
    }

    /// Leaves, for `World::push_bodies`, the moves that take the pushable bodies out of the capsule at `feet`: straight
    /// out, or else level, or back the way that it came. If one has no room for any, that is the error, and none is moved.
    /// The rest of the tick meets them where they are going.
    pub fn displace_bodies(&mut self, [from, feet]: [DVec3; 2]) -> Result<(), ColliderId> {
        let (body, capsule, sharing) = (self.body, self.body.capsule(feet), self.sharing);
        if !self.colliders_in(capsule.bounds()).has_pushables() {
            return Ok(());
        }
        self.displacements.clear();
        self.stop_sharing();
        let nearby = &self.buffers.nearby;
        let core = capsule.with_radius(body.radius - SUNK * body.metre - body.touch());
        let is_sunk = |piece: &&Piece| piece.source.heft != Heft::Character && nearby.is_in(piece, core);
        let jammed = nearby.neighbouring_pieces().filter(is_sunk).find_map(|piece| {
            // A body that holds the axis goes away from the side that the capsule came `from`, if that was outside it.
            let [before, now] = [from, feet].map(|feet| nearby.contact(piece, body.capsule(feet)).normal);
            let normal = now.normalize_or(before.normalize_or(piece.way_to_axis(capsule)));
            let depth = |way| nearby.depth_along(piece, capsule, way) - RESTING * body.metre;
            let (out, came) = (-depth(normal), level(piece.source.shift));
            let ways = [normal, level(normal) / level(normal).length_squared()].map(|way| way * out);
            let back = came.try_normalize().into_iter().map(|way| way * -depth(way));
            let back = back.filter(|by| by.length() <= came.length() + SUNK * body.metre);
            let collider = piece.source.collider;
            let mut ways = ways.into_iter().chain(back).filter(|by| by.length() <= body.height);
            let fits =
                ways.any(|by| self.world.displace(Displacement { collider, by }, &body, self.displacements));
            (!fits).then_some(collider)
        });
        jammed.inspect(|_| self.displacements.clear());
        if self.displacements.is_empty() {
            // After a jam the carry is worked out again.
            self.sharing = sharing.map(|it| if jammed.is_some() { it } else { Sharing { feet, ..it } });
            self.shrink_neighbours();
        } else {
            self.sharing = Some(Sharing { from: feet, feet, is_settled: false });
            self.gather(self.buffers.nearby.region());
        }
        jammed.map_or(Ok(()), Err)
    }

    /// The same at the end of a move, if any body was to be moved. If one has no room for that, they are moved as for the place `from`.
    pub fn displace_bodies_again(&mut self, [from, feet]: [DVec3; 2]) {
        if !self.displacements.is_empty() {
            self.displacements.clear();
            self.stop_sharing();
            _ = self.displace_bodies([from, feet]).or_else(|_| self.displace_bodies([from; 2]));
        }
    }

    /// Whether `collider` is a pebble that has been gathered, and is not jammed.
    pub fn is_pebble(&self, collider: ColliderId) -> bool {
        self.buffers
            .nearby
            .neighbouring_pieces()
            .any(|piece| piece.source.heft == Heft::Pebble && piece.source.collider == collider)
    }
}
