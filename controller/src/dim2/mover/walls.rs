//! Noting the walls that stop the box, or that it touches.

use super::cast::Contact;
use super::{Caster, Mover};
use crate::dim2::terrain::Mobility;
use crate::dim2::{Purpose, Role};
use crate::tolerance::CEILING_NORMAL_Y;
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    pub(super) fn is_wall(&self, normal: DVec2) -> bool {
        !self.is_ground(normal) && normal.y > CEILING_NORMAL_Y
    }

    /// Notes that `obstacle` stopped a move towards `side`.
    pub(super) fn block(&mut self, side: f64, obstacle: &Contact) {
        self.mark_corner();
        self.note_speed_of(obstacle);
        let outcome = &mut *self.outcome;
        outcome.blocked_side = side as f32;
        if obstacle.normal.y <= CEILING_NORMAL_Y {
            if self.ground.is_some() {
                outcome.meet_ceiling(Some(obstacle.source.collider));
            }
            return;
        }
        outcome.meet_wall(side as f32, obstacle.source.collider);
        if obstacle.source.role == Role::Solid {
            outcome.wall_side = side as f32;
        }
        if obstacle.source.mobility == Mobility::Dynamic && obstacle.source.role == Role::Solid {
            self.scratch.push = Some(self.step.push(obstacle.source.collider, outcome.carried));
        }
    }

    /// A wall that it still touches and pushes at is still met, though that has kept pace and stopped nothing.
    #[inline]
    pub(super) fn keep_to_wall(&mut self) {
        let (last, side) = (&self.step.last.contacts, self.wanted.x.signum());
        let was_met = if side < 0.0 { last.left } else { last.right };
        if was_met && self.wanted.x != 0.0 && self.outcome.blocked_side == 0.0 {
            let face = self.cast(Purpose::LookAhead, DVec2::X * side, self.clearance);
            if let Some(wall) = face.filter(|face| self.is_wall(face.normal)) {
                self.outcome.meet_wall(side as f32, wall.source.collider);
            }
        }
    }

    /// A character's body has no velocity. One that the carry or the drift did not run into has kept pace with that.
    fn note_speed_of(&mut self, wall: &Contact) {
        self.outcome.wall_speed = match wall.source {
            source if source.is_still() => 0.0,
            source if source.role == Role::Character => {
                self.outcome.platform_velocity.x + (self.drifted / self.step.dt) as f32
            }
            source => self.step.velocity_of(source.collider, self.at).x,
        };
    }

    /// Feels for a wall on either side, so that a wall jump needs no push at it first.
    #[cold]
    pub(super) fn look_for_walls(&mut self) {
        for side in [-1.0, 1.0] {
            let face = self.cast(Purpose::LookAhead, DVec2::X * side, self.lip);
            if let Some(wall) =
                face.filter(|face| face.source.role == Role::Solid && self.is_wall(face.normal))
            {
                self.note_speed_of(&wall);
                self.outcome.wall_side = side as f32;
            }
        }
    }
}
