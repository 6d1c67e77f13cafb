//! Noticing other characters. Each looks before and after its own move, so both sides of a meeting
//! learn of it whichever moves first.

use super::Nearby;
use crate::dim2::{Contacts, Role};
use glam::DVec2;

impl Nearby {
    /// Notes in `contacts` the characters within `max_distance` of a box.
    pub fn notice_characters(&self, centre: DVec2, half: DVec2, max_distance: f64, contacts: &mut Contacts) {
        for piece in self.pieces.iter().filter(|piece| piece.source.role == Role::Character) {
            let edges = self.edges_of(piece);
            let face = piece.nearest_face(edges, centre, half);
            if piece.gap(edges, face, centre, half) <= max_distance {
                contacts.note_character(piece.source.collider, face.normal(edges).as_vec2());
            }
        }
    }
}
