//! What the marks in a view mean.

use super::character::draw_hit;
use super::{Palette, Picture};
use surefoot_controller::glam::Vec2;

/// One entry of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Trail,
    Ray,
    Cast,
    Hit,
    Skin,
    Contact,
    Ghost,
}

impl Symbol {
    pub const ALL: [Self; 7] =
        [Self::Trail, Self::Ray, Self::Cast, Self::Hit, Self::Skin, Self::Contact, Self::Ghost];
    /// Of every sample, in pixels.
    pub const SIZE: Vec2 = Vec2::new(22.0, 16.0);

    pub fn label(self) -> &'static str {
        match self {
            Self::Trail => "trail",
            Self::Ray => "ray",
            Self::Cast => "box cast",
            Self::Hit => "hit, normal",
            Self::Skin => "skin or shell",
            Self::Contact => "contact",
            Self::Ghost => "the others",
        }
    }

    /// The mark as a view draws it, with a neutral colour in place of a controller's.
    pub fn sample(self, palette: &Palette) -> Picture {
        let mut picture = Picture::new(Self::SIZE);
        let (min, max) = (Vec2::new(7.5, 1.5), Vec2::new(20.5, 14.5));
        let (left, right) = (Vec2::new(3.0, 8.0), Vec2::new(21.0, 8.0));
        match self {
            Self::Trail => {
                picture.line(Vec2::new(3.0, 13.0), Vec2::new(11.0, 4.0), 2.0, palette.muted);
                picture.line(Vec2::new(11.0, 4.0), Vec2::new(21.0, 11.0), 2.0, palette.muted);
            }
            Self::Ray => picture.line(left, right, 1.2, palette.text),
            Self::Cast => {
                picture.outline_box(min, max, 1.0, palette.text.faded(0.5));
                picture.line(left - Vec2::X * 2.0, min.midpoint(max), 1.0, palette.text);
            }
            Self::Hit => draw_hit(&mut picture, left, Vec2::X, palette.text),
            Self::Skin => {
                picture.outline_box(min, max, 1.5, palette.muted);
                picture.outline_box(min + 3.0, max - 3.0, 1.0, palette.muted.faded(0.6));
            }
            Self::Contact => {
                picture.outline_box(min, max, 1.5, palette.muted);
                picture.fill_box(Vec2::new(10.0, 10.0), Vec2::new(18.0, 13.0), palette.muted);
            }
            Self::Ghost => picture.outline_box(min, max, 1.0, palette.muted.faded(0.55)),
        }
        picture
    }
}
