//! Characters that stand on a rising solid, and have not had their tick yet.
//!
//! Such a *rider* is still where it was, with its feet in the solid. It will come up whatever is over it, so its box is
//! made taller by that much. Then a character on the same lift can pass over it, whichever of them is moved first.

use super::{Line, Mobility, Nearby, Piece};
use crate::dim2::{Role, World};
use crate::tolerance::CLEARANCE;
use glam::DVec2;

impl Nearby {
    /// Makes riders taller by their rise in the step of `dt`, now and in each later [`Self::cover`].
    #[cold]
    pub fn raise_riders(&mut self, world: &World<'_>, dt: f64) {
        self.riders_dt = Some(dt);
        for index in 0..self.pieces.len() {
            let rider = &self.pieces[index];
            if rider.source.role == Role::Character && rider.edges.is_empty() {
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
        // How far a solid that turns takes a rider depends on where that stands, which only the rider knows.
        let shift = Some(world.motion_of(solid.source.collider, dt)).filter(|it| it.turn == 0.0)?.shift;
        let (half, down) = (rider.bounds.half() - clearance, Line::new(DVec2::NEG_Y, 0.0));
        let under = solid.clip(self.edges_of(solid), centre + shift, half, &down)?;
        let is_ground = matches!(solid.source.role, Role::Solid | Role::OneWay);
        let is_sunk = solid.overlaps(self.edges_of(solid), centre, half - 2.0 * clearance);
        (is_ground && is_sunk && under.enter.abs() <= 3.0 * clearance).then_some(shift.y)
    }
}
