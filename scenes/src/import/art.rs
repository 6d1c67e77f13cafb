//! How a level looks in its editor. It has no bearing on the terrain.

use crate::Bounds;
use glam::{DAffine2, DVec2};
use std::path::PathBuf;

/// Further ones are left out.
const MOST_SPRITES: usize = 1_000_000;

/// In pixels while it is read, and in metres in a report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// Those that are there.
    pub images: Vec<PathBuf>,
    /// From the back to the front.
    pub sprites: Vec<Sprite>,
    /// The levels of a world.
    pub rooms: Vec<Room>,
}

/// A part of an image, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// An index into the images.
    pub image: usize,
    /// In the image's pixels.
    pub part: Bounds,
    /// From the unit square, whose origin is the part's top left corner.
    pub place: DAffine2,
}

/// One level of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// As its editor has it.
    pub name: String,
    /// Where it lies.
    pub bounds: Bounds,
}

impl Art {
    /// Adds `sprite` once at each of `offsets`.
    pub(super) fn stamp(&mut self, sprite: Sprite, offsets: impl Iterator<Item = DVec2>) {
        let moved = |by| Sprite { place: DAffine2::from_translation(by) * sprite.place, ..sprite };
        self.sprites.extend(offsets.map(moved).take(MOST_SPRITES - self.sprites.len()));
    }

    pub(super) fn transform(&mut self, by: DAffine2) {
        self.sprites.iter_mut().for_each(|sprite| sprite.place = by * sprite.place);
        for Room { bounds, .. } in &mut self.rooms {
            *bounds = Bounds::around([bounds.min, bounds.max].map(|corner| by.transform_point2(corner)));
        }
    }
}
