//! What the marks in a view mean.

use super::character::draw_hit;
use super::moments::draw_warning;
use super::props::{draw_crate, draw_ladder, draw_one_way, draw_walker, draw_zone};
use super::sketch::Sketch;
use super::terrain::draw_solids;
use super::{Camera, Palette, Picture, Region, dim3};
use crate::controllers::{Entrant, Feature};
use surefoot_controller::glam::{DVec2, DVec3, Vec2};
use surefoot_scenes::Effect;

/// One entry of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Trail,
    Ray,
    Cast,
    Hit,
    Skin,
    Contact,
    Others,
    Fault,
    Mover,
    OneWay,
    Ladder,
    Walker,
    Crate,
    Hazard,
    Spring,
    Checkpoint,
    Dim3(dim3::Symbol),
}

impl Symbol {
    /// Of every sample, in pixels.
    pub const SIZE: Vec2 = Vec2::new(22.0, 16.0);

    /// The legend of a view of `entrant`.
    pub fn all_for(entrant: &Entrant) -> Vec<Self> {
        let used = entrant.features.iter().filter_map(|feature| match feature {
            Feature::MovingSolids => Some(Self::Mover),
            Feature::OneWays => Some(Self::OneWay),
            Feature::Ladders => Some(Self::Ladder),
            Feature::Walkers => Some(Self::Walker),
            Feature::Crates => Some(Self::Crate),
            Feature::Hazards => Some(Self::Hazard),
            Feature::Springs => Some(Self::Spring),
            Feature::Checkpoints => Some(Self::Checkpoint),
            _ => None,
        });
        if entrant.spec.is_3d() {
            let always =
                [Self::Trail, Self::Ray, Self::Hit].into_iter().chain(dim3::Symbol::ALL.map(Self::Dim3));
            return always.chain(used.filter(|&symbol| symbol != Self::Mover)).collect();
        }
        let always = [
            Self::Trail,
            Self::Ray,
            Self::Cast,
            Self::Hit,
            Self::Skin,
            Self::Contact,
            Self::Others,
            Self::Fault,
        ];
        always.into_iter().chain(used).collect()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Trail => "trail",
            Self::Ray => "ray",
            Self::Cast => "cast",
            Self::Hit => "hit",
            Self::Skin => "skin, shell",
            Self::Contact => "contact",
            Self::Others => "others",
            Self::Fault => "fault",
            Self::Mover => "moving",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Walker => "walker",
            Self::Crate => "crate",
            Self::Hazard => "hazard",
            Self::Spring => "spring",
            Self::Checkpoint => "checkpoint",
            Self::Dim3(symbol) => symbol.label(),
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
            Self::Others => picture.outline_box(min, max, 1.0, palette.muted.faded(0.55)),
            Self::Fault => draw_warning(&mut picture, Vec2::new(13.0, 1.0), palette),
            Self::Dim3(symbol) => symbol.draw(&mut picture, palette),
            _ => return self.miniature(palette),
        }
        picture
    }

    /// A thing of the level, about a metre wide, through a camera as small as a sample.
    fn miniature(self, palette: &Palette) -> Picture {
        let camera = Camera { center: DVec2::new(-0.2, 0.0), scale: 13.0, size: Self::SIZE };
        let mut sketch = Sketch::new(camera, Picture::new(Self::SIZE));
        let square = Region::centered(DVec2::ZERO, DVec2::ONE);
        let slab = Region::centered(DVec2::ZERO, DVec2::new(1.0, 0.4)).corners().to_vec();
        match self {
            Self::Mover => draw_solids(&mut sketch, &[slab], palette.moving, palette),
            Self::OneWay => draw_one_way(&mut sketch, &slab, palette.edge),
            Self::Ladder => draw_ladder(&mut sketch, square.grown(DVec2::splat(0.1)), palette),
            Self::Walker => draw_walker(&mut sketch, square, 0.0, palette),
            Self::Hazard => draw_zone(&mut sketch, &square.corners(), Effect::Hazard, palette),
            Self::Spring => {
                let pad = Region::centered(DVec2::Y * -0.3, DVec2::new(1.0, 0.3));
                draw_zone(&mut sketch, &pad.corners(), Effect::Spring(DVec3::Y), palette);
            }
            Self::Checkpoint => draw_zone(&mut sketch, &square.corners(), Effect::Checkpoint, palette),
            _ => draw_crate(&mut sketch, square, palette),
        }
        sketch.picture
    }
}
