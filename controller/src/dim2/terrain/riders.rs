//! Characters that stand on a rising solid, and have not had their tick yet.
//!
//! Such a *rider* is still where it was, with its feet in the solid. It will come up whatever is over it, so its box is
//! made taller by that much. Then a character on the same lift can pass over it, whichever of them is moved first.
//! Only a character's own move meets that part. It pushes nobody, since another character may keep the rider from rising.

use super::{Bounds, Line, Mobility, Nearby, Piece};
use crate::ColliderId;
use crate::dim2::{Role, World};
use crate::tolerance::CLEARANCE;
use glam::DVec2;

/// The tick that riders have not had yet.
#[derive(Clone, Copy, Debug)]
pub(in crate::dim2) struct Pending {
    pub dt: f64,
    /// What the character itself stands on. A character under it is moved first, so if that is in a solid, it is crushed.
    pub ground: Option<ColliderId>,
}

impl Nearby {
    /// Makes riders taller by their rise, now and in each later [`Self::cover`].
    #[inline]
    pub fn raise_riders(&mut self, world: &World<'_>, pending: Pending) {
        if self.has(Role::Character) {
            self.raise_each_rider(world, pending);
        }
        self.pending = Some(pending);
    }

    #[cold]
    fn raise_each_rider(&mut self, world: &World<'_>, pending: Pending) {
        // A rider is known by what its feet are in, and rises only if it has room.
        self.widen(world, |near, rider| (rider.bounds.min.y < near.region.min.y).then_some(rider.bounds));
        self.widen(world, |near, rider| {
            Some(rider.bounds.grown(near.carry_of(rider, world, pending)?.length()))
        });
        for index in 0..self.pieces.len() {
            let rider = &self.pieces[index];
            let Some(carry) = self.carry_of(rider, world, pending) else { continue };
            let (place, core) = (rider.bounds.centre() + carry, rider.bounds.half() - 3.0 * self.clearance());
            let mut terrain = self.pieces.iter().filter(|solid| solid.source.is_terrain());
            if !terrain.any(|solid| solid.overlaps(self.edges_of(solid), place, core)) {
                let Piece { bounds, low_sides, high_sides, .. } = &mut self.pieces[index];
                [bounds, low_sides, high_sides].into_iter().for_each(|it| it.max.y += carry.y);
            }
        }
    }

    fn clearance(&self) -> f64 {
        CLEARANCE * self.detail.unit
    }

    /// Gathers what `around` each character asks for too.
    fn widen(&mut self, world: &World<'_>, around: impl Fn(&Self, &Piece) -> Option<Bounds>) {
        let characters = self.pieces.iter().filter(|piece| piece.source.role == Role::Character);
        let region = characters.filter_map(|piece| around(self, piece)).fold(self.region, Bounds::union);
        if region != self.region {
            self.gather(world, region, self.detail);
        }
    }

    /// Where a solid is about to take `piece`, if that is a rider.
    fn carry_of(&self, piece: &Piece, world: &World<'_>, Pending { dt, ground }: Pending) -> Option<DVec2> {
        let may_ride = piece.source.role == Role::Character
            && piece.edges.is_empty()
            && ground != Some(piece.source.collider);
        let solids =
            may_ride.then_some(&self.pieces)?.iter().filter(|it| it.source.mobility == Mobility::Moving);
        let carries = solids.filter_map(|solid| self.carry_on(piece, solid, world, dt));
        carries.filter(|carry| carry.y > 0.0).max_by(|a, b| a.y.total_cmp(&b.y))
    }

    /// The move that puts `rider` back on `solid`, if it stood on that before the step and is now in it.
    fn carry_on(&self, rider: &Piece, solid: &Piece, world: &World<'_>, dt: f64) -> Option<DVec2> {
        let (centre, clearance) = (rider.bounds.centre(), self.clearance());
        let (half, down) = (rider.bounds.half() - clearance, Line::new(DVec2::NEG_Y, 0.0));
        let depth_at = |place| Some(-solid.clip(self.edges_of(solid), place, half, &down)?.enter);
        let motion = world.motion_of(solid.source.collider, dt);
        // The box does not turn with the solid, so it is only known that closely where the solid takes it.
        let (carry, doubt) = (motion.of_point(centre), motion.turn.abs() * half.length());
        let (depth, after) = (depth_at(centre)?, depth_at(centre + carry)?);
        let is_ground = matches!(solid.source.role, Role::Solid | Role::OneWay);
        let stood = is_ground && depth > 2.0 * clearance && after.abs() <= 3.0 * clearance + 2.0 * doubt;
        stood.then_some(carry + DVec2::Y * (after + clearance))
    }
}
