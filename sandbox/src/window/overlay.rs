//! What the workbench draws over a view, in the level's own coordinates, for 2D and 3D alike.
//!
//! To show something new over the level, add it in `Workbench::overlay`.

use crate::draw::dim3::Eye;
use crate::draw::{Anchor, Camera, Color, LETTER, Palette, Picture, Region, Sketch, kept_whole};
use surefoot_controller::glam::{DVec2, DVec3, Vec2};

/// A long path skips points, down to about this many.
const MOST_POINTS: usize = 300;
/// A word that another is in the way of is tried on this many lines, and then left out.
const MOST_LINES: u8 = 4;

pub(super) struct Overlay {
    /// Behind words, so that no line runs through them.
    paper: Color,
    /// Drawn in 2D only.
    tints: Vec<(Region, Color)>,
    lines: Vec<([DVec3; 2], f32, Color)>,
    dots: Vec<(DVec3, f32, Color)>,
    /// Each with its place, and the pixels by which it stands above that.
    words: Vec<(DVec3, f32, String, Color)>,
}

impl Overlay {
    pub fn new(palette: &Palette) -> Self {
        let paper = palette.sky.faded(0.85);
        Self { paper, tints: Vec::new(), lines: Vec::new(), dots: Vec::new(), words: Vec::new() }
    }

    pub fn shade(&mut self, region: Region, color: Color) {
        self.tints.push((region, color.faded(0.15)));
    }

    /// A shade with an outline.
    pub fn tint(&mut self, region: Region, color: Color) {
        self.shade(region, color);
        self.outline(&region.corners(), 1.5, color);
    }

    pub fn line(&mut self, from: DVec3, to: DVec3, width: f32, color: Color) {
        self.lines.push(([from, to], width, color));
    }

    pub fn outline(&mut self, corners: &[DVec2], width: f32, color: Color) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from.extend(0.0), to.extend(0.0), width, color);
        }
    }

    /// The edges of a box along the axes.
    pub fn cage(&mut self, min: DVec3, max: DVec3, width: f32, color: Color) {
        let square = Region { min: min.truncate(), max: max.truncate() }.corners();
        for (corner, next) in square.iter().zip(square.iter().cycle().skip(1)) {
            self.line(corner.extend(min.z), next.extend(min.z), width, color);
            if min.z != max.z {
                self.line(corner.extend(max.z), next.extend(max.z), width, color);
                self.line(corner.extend(min.z), corner.extend(max.z), width, color);
            }
        }
    }

    pub fn path(&mut self, points: &[DVec3], width: f32, color: Color) {
        let points: Vec<_> = thinned(points).collect();
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1], width, color));
    }

    pub fn dotted_path(&mut self, points: &[DVec3], color: Color) {
        let mut points: Vec<_> = thinned(points).collect();
        points.dedup();
        points.into_iter().for_each(|point| self.dot(point, 1.3, color));
    }

    pub fn dot(&mut self, place: DVec3, radius: f32, color: Color) {
        self.dots.push((place, radius, color));
    }

    pub fn word(&mut self, place: DVec3, word: impl Into<String>, color: Color) {
        self.words.push((place, LETTER.y, word.into(), color));
    }

    /// A word under `place`, clear of the names that stand over characters.
    pub fn caption(&mut self, place: DVec3, word: impl Into<String>, color: Color) {
        self.words.push((place, -LETTER.y * 0.75, word.into(), color));
    }

    pub fn in_2d(self, camera: Camera) -> Picture {
        let mut sketch = Sketch::new(camera, Picture::new(camera.size));
        self.tints.iter().for_each(|(region, color)| sketch.fill(&region.corners(), *color));
        for &([from, to], width, color) in &self.lines {
            sketch.line(from.truncate(), to.truncate(), width, color);
        }
        let kept = sketch.kept;
        self.finish(sketch.picture, |place| {
            kept.contains(place.truncate()).then(|| camera.to_pixels(place.truncate()))
        })
    }

    /// Nothing hides it: it is drawn over the terrain.
    pub fn in_3d(self, eye: &Eye) -> Picture {
        let mut picture = Picture::new(eye.size);
        for &([from, to], width, color) in &self.lines {
            if let Some((from, to)) = eye.locate(from).zip(eye.locate(to)) {
                picture.line(from, to, width, color);
            }
        }
        self.finish(picture, |place| eye.locate(place))
    }

    fn finish(self, mut picture: Picture, locate: impl Fn(DVec3) -> Option<Vec2>) -> Picture {
        for (place, radius, color) in self.dots {
            locate(place).into_iter().for_each(|at| picture.dot(at, radius, color));
        }
        let mut taken: Vec<[Vec2; 2]> = Vec::new();
        for (place, rise, word, color) in self.words {
            if let Some(at) = locate(place) {
                let (at, half) =
                    (at - Vec2::Y * rise, LETTER * Vec2::new(word.chars().count() as f32 + 1.0, 1.0) / 2.0);
                let at = at.with_x(kept_whole(at.x, &word, picture.size.x));
                let is_free = |at: &Vec2| {
                    taken.iter().all(|&[other, size]| (other - at).abs().cmpge(size + half).any())
                };
                let mut places =
                    (0..MOST_LINES).map(|line| at - Vec2::Y * LETTER.y * rise.signum() * f32::from(line));
                let Some(at) = places.find(is_free) else { continue };
                taken.push([at, half]);
                picture.fill_box(at - half, at + half, self.paper);
                picture.text(word, at, Anchor::Middle, 13.0, color);
            }
        }
        picture
    }
}

fn thinned(points: &[DVec3]) -> impl Iterator<Item = DVec3> {
    points.iter().copied().step_by(points.len().div_ceil(MOST_POINTS).max(1))
}
