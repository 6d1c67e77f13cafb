//! What the marks that only a 3D view has mean.

use super::Surface;
use crate::draw::{Palette, Picture};
use surefoot_controller::glam::{DVec3, Vec2};

/// One entry of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Surface(Surface),
    Sphere,
    ClosestPoint,
    MantlePath,
    Fault,
}

impl Symbol {
    pub const ALL: [Self; 7] = [
        Self::Sphere,
        Self::ClosestPoint,
        Self::MantlePath,
        Self::Fault,
        Self::Surface(Surface::Walkable),
        Self::Surface(Surface::Climbable),
        Self::Surface(Surface::Bare),
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Surface(Surface::Walkable) => "walkable",
            Self::Surface(Surface::Climbable) => "climbable",
            Self::Surface(Surface::Bare) => "neither",
            Self::Surface(Surface::Crate) => "crate",
            Self::Surface(Surface::Hazard) => "hazard",
            Self::Sphere => "overlap sphere",
            Self::ClosestPoint => "closest point",
            Self::MantlePath => "mantle path",
            Self::Fault => "fault",
        }
    }

    pub fn draw(self, picture: &mut Picture, palette: &Palette) {
        let middle = Vec2::new(14.0, 8.0);
        match self {
            Self::Surface(surface) => {
                let normal = if surface == Surface::Walkable { DVec3::Y } else { DVec3::Z };
                picture.fill_box(middle - 6.5, middle + 6.5, surface.lit(normal, palette));
                picture.outline_box(middle - 6.5, middle + 6.5, 1.0, palette.edge);
            }
            Self::Sphere => {
                picture.dot(middle, 7.0, palette.probe);
                picture.dot(middle, 6.0, palette.page);
                picture.line(middle - Vec2::X * 6.0, middle + Vec2::X * 6.0, 1.0, palette.probe);
            }
            Self::ClosestPoint => picture.dot(middle, 4.5, palette.probe),
            Self::MantlePath => {
                let corners = [(7.0, 15.0), (7.0, 8.0), (11.0, 4.0), (18.0, 4.0)].map(Vec2::from);
                corners.windows(2).for_each(|leg| picture.line(leg[0], leg[1], 2.5, palette.good));
                picture.dot(corners[3], 3.5, palette.good);
            }
            Self::Fault => {
                picture.dot(middle, 6.5, palette.bad);
                picture.dot(middle, 2.5, palette.sky);
            }
        }
    }
}
