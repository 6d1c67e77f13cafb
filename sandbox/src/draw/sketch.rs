//! Drawing in metres. Shapes are cut to the view in f64 before they become f32 pixels, so a
//! floor a kilometre long is still exact at the zoom that shows a skin.

use super::{Camera, Color, Mark, Picture, Region};
use surefoot_controller::glam::{DVec2, Vec2};

/// Pixels beyond the picture at which shapes are cut, so that no cut edge shows.
const BLEED: f64 = 8.0;

/// A picture under way, and the camera that it is seen through.
pub(crate) struct Sketch {
    pub camera: Camera,
    pub picture: Picture,
    /// What is in view, and a little more.
    pub kept: Region,
}

impl Sketch {
    pub fn new(camera: Camera, picture: Picture) -> Self {
        Self { camera, picture, kept: camera.region().grown(DVec2::splat(BLEED / camera.scale)) }
    }

    /// Fills a convex outline.
    pub fn fill(&mut self, outline: &[DVec2], color: Color) {
        let points = self.pixels(&cut(outline, self.kept));
        if points.len() >= 3 {
            self.picture.marks.push(Mark::Fill { points, color });
        }
    }

    /// Strokes each side of an outline by itself: a mitre would overshoot a sharp corner.
    pub fn sides(&mut self, outline: &[DVec2], width: f32, color: Color) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            self.line(from, to, width, color);
        }
    }

    pub fn outline(&mut self, region: Region, width: f32, color: Color) {
        let points = self.pixels(&cut(&region.corners(), self.kept));
        if points.len() >= 3 {
            self.picture.marks.push(Mark::Line { points, closed: true, width, color });
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, width: f32, color: Color) {
        let ends = cut(&[from, to], self.kept);
        let along = |a: &&DVec2, b: &&DVec2| a.dot(to - from).total_cmp(&b.dot(to - from));
        if let (Some(&from), Some(&to)) = (ends.iter().min_by(along), ends.iter().max_by(along))
            && from != to
        {
            self.picture.line(self.camera.to_pixels(from), self.camera.to_pixels(to), width, color);
        }
    }

    pub fn dot(&mut self, place: DVec2, radius: f32, color: Color) {
        if let Some(center) = self.locate(place) {
            self.picture.dot(center, radius, color);
        }
    }

    /// Where `place` is in the picture, if it is in view.
    pub fn locate(&self, place: DVec2) -> Option<Vec2> {
        self.kept.contains(place).then(|| self.camera.to_pixels(place))
    }

    fn pixels(&self, places: &[DVec2]) -> Vec<Vec2> {
        let mut points: Vec<_> = places.iter().map(|&place| self.camera.to_pixels(place)).collect();
        points.dedup();
        points
    }
}

/// The part of a convex outline inside `region` (Sutherland and Hodgman); nothing if it is not finite.
fn cut(outline: &[DVec2], region: Region) -> Vec<DVec2> {
    if outline.iter().all(|&point| region.contains(point)) {
        return outline.to_vec();
    }
    if !outline.iter().all(|point| point.is_finite()) {
        return Vec::new();
    }
    let Region { min, max } = region;
    [(DVec2::X, min), (DVec2::Y, min), (DVec2::NEG_X, max), (DVec2::NEG_Y, max)]
        .into_iter()
        .fold(outline.to_vec(), |rest, (inward, on)| keep_side(&rest, |point| inward.dot(point - on)))
}

/// The part of a convex outline where `depth` is not negative.
pub(super) fn keep_side(outline: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (here, there) = (depth(from), depth(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(from.lerp(to, here / (here - there)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close_up() -> Sketch {
        let size = Vec2::splat(100.0);
        Sketch::new(Camera { center: DVec2::splat(5e4), scale: 2000.0, size }, Picture::new(size))
    }

    #[test]
    fn a_huge_slope_passes_exactly_through_a_close_up() {
        let mut sketch = close_up();
        sketch.line(DVec2::ZERO, DVec2::splat(1e5), 1.0, Color([0; 4]));
        let [Mark::Line { points, .. }] = &sketch.picture.marks[..] else { panic!("one line") };
        assert!(points[0].abs_diff_eq(Vec2::new(-8.0, 108.0), 0.01), "{points:?}");
        assert!(points[1].abs_diff_eq(Vec2::new(108.0, -8.0), 0.01), "{points:?}");
    }

    #[test]
    fn what_is_out_of_view_or_not_finite_leaves_no_mark() {
        let mut sketch = close_up();
        sketch.fill(&[DVec2::ZERO, DVec2::X, DVec2::Y], Color([0; 4]));
        sketch.line(DVec2::splat(5e4), DVec2::NAN, 1.0, Color([0; 4]));
        assert_eq!(sketch.picture.marks, []);
    }
}
