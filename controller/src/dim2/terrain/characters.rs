//! Noticing other characters. Each looks before and after its own move, so both sides of a meeting
//! learn of it whichever moves first.

use super::Nearby;
use crate::dim2::{Contacts, Role};
use glam::DVec2;

impl Nearby {
    /// Notes in `contacts` the characters within `reach` of a box.
    pub fn notice_characters(&self, centre: DVec2, half: DVec2, reach: f64, contacts: &mut Contacts) {
        for piece in self.pieces.iter().filter(|piece| piece.source.role == Role::Character) {
            let slants = self.slants_of(piece);
            let face = piece.nearest_face(slants, centre, half);
            if piece.gap(slants, face, centre, half) <= reach {
                contacts.note_character(piece.source.collider, face.normal(slants).as_vec2());
            }
        }
    }
}
