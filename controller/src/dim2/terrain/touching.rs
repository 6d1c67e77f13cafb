//! What a box touches where it is.

use super::{Face, Nearby, Piece};
use crate::ColliderId;
use crate::dim2::{Contacts, Role};
use crate::tolerance::LOWEST_LIP;
use glam::DVec2;

/// A face that lies along a side of a box.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Flush {
    pub collider: ColliderId,
    /// From the middle of that side to the nearest point of the face.
    pub off_middle: f64,
}

impl Nearby {
    /// Notes in `contacts` the characters within `max_distance` of a box. Each character looks before and after its
    /// own move, so both sides of a meeting learn of it whichever moves first.
    pub fn notice_characters(&self, centre: DVec2, half: DVec2, max_distance: f64, contacts: &mut Contacts) {
        for piece in self.pieces.iter().filter(|piece| piece.source.role == Role::Character) {
            let edges = self.edges_of(piece);
            let face = piece.nearest_face(edges, centre, half);
            // To pass the corner of a head is no bump.
            let shared = (centre.y + half.y - piece.bounds.min.y).min(piece.bounds.max.y - centre.y + half.y);
            let is_at_a_corner =
                matches!(face, Face::Left | Face::Right) && shared < LOWEST_LIP * self.detail.unit;
            if !is_at_a_corner && piece.gap(edges, face, centre, half) <= max_distance {
                contacts.note_character(piece.source.collider, face.normal(edges).as_vec2());
            }
        }
    }

    /// The pieces whose level or upright `face` blocks a box, and is within `max_distance` of its side.
    #[inline]
    pub fn flush_with(
        &self,
        face: Face,
        centre: DVec2,
        half: DVec2,
        max_distance: f64,
    ) -> impl Iterator<Item = Flush> {
        let along = usize::from(matches!(face, Face::Left | Face::Right));
        let blocks = move |piece: &&Piece| {
            piece.source.is_solid() || (piece.source.role == Role::OneWay && face == Face::Top)
        };
        let pieces =
            self.pieces.iter().filter(move |piece| piece.gap(&[], face, centre, half).abs() <= max_distance);
        pieces.filter(blocks).filter_map(move |piece| {
            let off_middle = (piece.touch_point(&[], face, centre, half) - centre)[along].abs();
            (off_middle < half[along] - max_distance)
                .then_some(Flush { collider: piece.source.collider, off_middle })
        })
    }
}
