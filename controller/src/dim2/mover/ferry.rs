//! Walking back along a moving platform, towards another character on it.
//!
//! Characters on one platform move from the front to the back. So the one behind has yet to be carried, and a walk
//! stops where that is going to be. If it took that place, it would push the other along, and crush it at a wall.
//!
//! ```text
//!   |   [behind]::::<-[front]
//!   |_________________________  -> carry
//! ```

use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Face, Line, Piece};
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// Widens each neighbour that is behind by the `carry` that it has yet to make, but not into the box.
    pub(super) fn leave_room_behind(&mut self, carry: DVec2) {
        let way_back = DVec2::X * (self.step.wanted.x - carry.x);
        let region = Bounds::swept(self.at, self.at + way_back, self.half + self.lip);
        self.scratch.near.cover(self.step.world, region);
        let facing = if carry.x > 0.0 { Face::Right } else { Face::Left };
        for index in 0..self.scratch.near.pieces.len() {
            if self.rides_along(&self.scratch.near.pieces[index], carry) {
                let piece = &mut self.scratch.near.pieces[index];
                let gap = piece.gap(&[], facing, self.at, self.half) - self.clearance;
                let (centre, ahead) =
                    (piece.bounds.centre(), gap.clamp(0.0, carry.x.abs()).copysign(carry.x));
                let bounds = Bounds::swept(centre, centre + DVec2::X * ahead, piece.bounds.half());
                (piece.bounds, piece.low_sides, piece.high_sides) = (bounds, bounds, bounds);
            }
        }
    }

    /// Whether `piece` is a character that would stand on this one's ground after the same `carry`.
    fn rides_along(&self, piece: &Piece, carry: DVec2) -> bool {
        let (near, down) = (&self.scratch.near, Line::new(DVec2::NEG_Y, self.rounding));
        let (centre, half) = (piece.bounds.centre() + carry, piece.bounds.half() - self.clearance);
        let bears = |ground: &Piece| {
            self.stood_on(ground)
                && ground
                    .clip(near.edges_of(ground), centre, half, &down)
                    .is_some_and(|top| top.enter.abs() <= 3.0 * self.clearance)
        };
        piece.source.role == Role::Character && piece.edges.is_empty() && near.pieces.iter().any(bears)
    }
}
