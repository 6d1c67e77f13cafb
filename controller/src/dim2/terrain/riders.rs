//! Characters that stand on a rising solid, and have not had their tick yet.
//!
//! Such a *rider* is still where it was, with its feet in the solid. It will come up whatever is over it, so its box is
//! made taller by that much. Then a character on the same lift can pass over it, whichever of them is moved first.

use super::{Line, Mobility, Nearby, Piece};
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
    fn raise_each_rider(&mut self, world: &World<'_>, Pending { dt, ground }: Pending) {
        // A rider is known by what its feet are in.
        let riders = self.pieces.iter().filter(|piece| piece.source.role == Role::Character);
        let lower = riders.filter(|rider| rider.bounds.min.y < self.region.min.y);
        let region = lower.fold(self.region, |all, rider| all.union(rider.bounds));
        if region != self.region {
            self.gather(world, region, self.detail);
        }
        for index in 0..self.pieces.len() {
            let rider = &self.pieces[index];
            if rider.source.role == Role::Character
                && rider.edges.is_empty()
                && ground != Some(rider.source.collider)
            {
                let solids = self.pieces.iter().filter(|solid| solid.source.mobility == Mobility::Moving);
                let rise =
                    solids.filter_map(|solid| self.rise_on(rider, solid, world, dt)).fold(0.0, f64::max);
                let Piece { bounds, low_sides, high_sides, .. } = &mut self.pieces[index];
                [bounds, low_sides, high_sides].into_iter().for_each(|it| it.max.y += rise);
            }
        }
    }

    /// How far `solid` has risen into `rider`, if that stood on it before the step.
    fn rise_on(&self, rider: &Piece, solid: &Piece, world: &World<'_>, dt: f64) -> Option<f64> {
        let (centre, clearance) = (rider.bounds.centre(), CLEARANCE * self.detail.unit);
        let (half, down) = (rider.bounds.half() - clearance, Line::new(DVec2::NEG_Y, 0.0));
        let depth_at = |place| Some(-solid.clip(self.edges_of(solid), place, half, &down)?.enter);
        let motion = world.motion_of(solid.source.collider, dt);
        // The box does not turn with the solid, so it is only known that closely where the solid takes it.
        let (carry, doubt) = (motion.of_point(centre), motion.turn.abs() * half.length());
        let (depth, after) = (depth_at(centre)?, depth_at(centre + carry)?);
        let is_ground = matches!(solid.source.role, Role::Solid | Role::OneWay);
        let stood = is_ground && depth > 2.0 * clearance && after.abs() <= 3.0 * clearance + 2.0 * doubt;
        stood.then_some(carry.y + after + clearance)
    }
}
