//! How each thing that is not plain terrain looks. The legend draws its samples with these too.

use super::sketch::Sketch;
use super::{Color, Palette, Region};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Effect;

/// Metres between a ladder's rungs.
const RUNG_GAP: f64 = 1.0 / 3.0;
/// Metres between the teeth under a one-way.
const TOOTH_GAP: f64 = 0.25;
/// Pixels under which a pattern is only noise, and is left out.
const FINEST_PATTERN: f64 = 3.0;

/// The multiples of `gap` from `low` to `high`, half a gap off the grid, so that the pattern
/// runs on from one tile to the next.
fn pattern(sketch: &Sketch, low: f64, high: f64, gap: f64) -> impl Iterator<Item = f64> + use<> {
    let first = ((low / gap - 0.5).ceil() + 0.5) * gap;
    let visible = gap * sketch.camera.scale >= FINEST_PATTERN && first <= high;
    let count = if visible { ((high - first) / gap) as usize + 1 } else { 0 };
    (0..count).map(move |index| first + index as f64 * gap)
}

pub(super) fn draw_ladder(sketch: &mut Sketch, Region { min, max }: Region, palette: &Palette) {
    let margin = (max.x - min.x) * 0.2;
    let (left, right) = (min.x + margin, max.x - margin);
    for x in [left, right] {
        sketch.line(DVec2::new(x, min.y), DVec2::new(x, max.y), 1.5, palette.wood);
    }
    for y in pattern(sketch, min.y.max(sketch.kept.min.y), max.y.min(sketch.kept.max.y), RUNG_GAP) {
        sketch.line(DVec2::new(left, y), DVec2::new(right, y), 1.5, palette.wood);
    }
}

/// A faint body, and a comb along each side that faces up: firm from above, open from below.
pub(super) fn draw_one_way(sketch: &mut Sketch, outline: &[DVec2], color: Color) {
    sketch.fill(outline, color.faded(0.15));
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    for (&right, &left) in sides.filter(|(from, to)| to.x < from.x) {
        sketch.line(left, right, 2.0, color);
        let (low, high) = (left.x.max(sketch.kept.min.x), right.x.min(sketch.kept.max.x));
        for along in pattern(sketch, low - left.x, high - left.x, TOOTH_GAP) {
            let root = left.lerp(right, along / (right.x - left.x));
            sketch.line(root, root - DVec2::Y * 6.0 / sketch.camera.scale, 1.0, color);
        }
    }
}

/// The line that a moving solid's centre follows, with a dot at each stop.
pub(super) fn draw_route(sketch: &mut Sketch, stops: &[DVec2], palette: &Palette) {
    for leg in stops.windows(2) {
        sketch.line(leg[0], leg[1], 1.0, palette.moving.faded(0.5));
    }
    for &stop in stops {
        sketch.dot(stop, 2.5, palette.moving);
    }
}

/// A box with two eyes, which look the way that it goes: -1 is left, and 1 right.
pub(super) fn draw_walker(sketch: &mut Sketch, region: Region, facing: f64, palette: &Palette) {
    sketch.fill(&region.corners(), palette.muted.faded(0.3));
    sketch.outline(region, 1.5, palette.muted);
    let radius = (region.size().min_element() * sketch.camera.scale * 0.08).max(1.2) as f32;
    for side in [-0.15, 0.15] {
        let eye = region.center() + region.size() * DVec2::new(side + 0.15 * facing, 0.15);
        sketch.dot(eye, radius, palette.text);
    }
}

pub(super) fn draw_crate(sketch: &mut Sketch, region: Region, palette: &Palette) {
    let corners = region.corners();
    sketch.fill(&corners, palette.wood.faded(0.25));
    sketch.outline(region, 1.5, palette.wood);
    sketch.line(corners[0], corners[2], 1.0, palette.wood);
    sketch.line(corners[1], corners[3], 1.0, palette.wood);
}

/// One convex piece of a zone: faint, with a cross for a hazard, an arrow for a spring and a flag for a checkpoint.
pub(super) fn draw_zone(sketch: &mut Sketch, outline: &[DVec2], effect: Effect, palette: &Palette) {
    /// Metres: the greatest size of a sign, and the least of an arrow.
    const SIGN: f64 = 0.7;
    let (color, region) = (palette.of_zone(effect), Region::around(outline.iter().copied()));
    sketch.fill(outline, color.faded(0.2));
    sketch.sides(outline, 1.2, color);
    let (middle, size) = (region.center(), region.size().min_element().min(SIGN));
    let mut stroke = |origin: DVec2, turn: DVec2, points: &[(f64, f64)]| {
        let points: Vec<_> = points.iter().map(|&point| origin + turn.rotate(point.into())).collect();
        points.windows(2).for_each(|ends| sketch.line(ends[0], ends[1], 1.5, color));
    };
    match effect {
        Effect::Hazard => {
            [0.3, -0.3].into_iter().for_each(|y| stroke(middle, DVec2::X * size, &[(-0.3, -y), (0.3, y)]));
        }
        Effect::Spring(velocity) => {
            let way = velocity.truncate().normalize_or(DVec2::Y) * SIGN;
            stroke(middle, way, &[(0.0, 0.0), (1.0, 0.0), (0.7, 0.25), (1.0, 0.0), (0.7, -0.25)]);
        }
        Effect::Checkpoint => {
            stroke(middle, DVec2::X * size, &[(-0.2, -0.4), (-0.2, 0.4), (0.3, 0.2), (-0.2, 0.0)]);
        }
    }
}
