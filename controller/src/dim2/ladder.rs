//! Which ladder a character can hold. Ladders that touch, such as a column of tiles, count as one.

use super::Role;
use super::outcome::LadderReach;
use super::terrain::{Bounds, Nearby};
use glam::DVec2;

/// The stretch of ladder at a character.
#[derive(Clone, Copy)]
pub(super) struct Ladder {
    pub bottom: f64,
    pub top: f64,
    pub middle_x: f64,
}

impl Ladder {
    /// The ladder that the middle half of a box overlaps, or would within `margin` up or down.
    pub fn at(near: &Nearby, centre: DVec2, half: DVec2, margin: f64) -> Option<Self> {
        let grip = Bounds::around(centre, DVec2::new(half.x / 2.0, half.y + margin));
        let rungs = near
            .pieces
            .iter()
            .filter(|piece| piece.source.role == Role::Ladder && piece.bounds.touches(grip));
        let parts = rungs.map(|piece| Self {
            bottom: piece.bounds.min.y,
            top: piece.bounds.max.y,
            middle_x: (piece.bounds.min.x + piece.bounds.max.x) / 2.0,
        });
        parts.reduce(|a, b| Self {
            bottom: a.bottom.min(b.bottom),
            top: a.top.max(b.top),
            middle_x: if (a.middle_x - centre.x).abs() <= (b.middle_x - centre.x).abs() {
                a.middle_x
            } else {
                b.middle_x
            },
        })
    }

    /// Where it leads from `feet_y`, by more than `lip`. Down needs something other than solid ground underfoot.
    pub fn reach(self, feet_y: f64, lip: f64, is_on_solid: bool) -> LadderReach {
        LadderReach {
            leads_up: self.top > feet_y + lip,
            leads_down: self.bottom < feet_y - lip && !is_on_solid,
        }
    }
}
