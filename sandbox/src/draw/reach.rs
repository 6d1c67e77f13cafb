//! A reach map over the terrain: each surface in the colour and the stroke of its access.

use super::sketch::Sketch;
use super::{Anchor, Camera, Color, Palette, Picture};
use crate::reach::{Access, Map};
use surefoot_controller::glam::{DVec2, Vec2};
use surefoot_scenes::Goal;

// In pixels.
const WIDTH: f32 = 3.5;
const DASH: f64 = 5.0;
/// The length of the teeth that stand on a trap.
const TOOTH: f64 = 6.0;
const GOAL_RADIUS: f32 = 4.0;

/// The size of a legend's sample, in pixels.
pub(crate) const SAMPLE_SIZE: Vec2 = Vec2::new(26.0, 16.0);

/// The map, to be laid over a view at `seconds`. A map that `is_stale` is faint.
pub(crate) fn picture(map: &Map, seconds: f64, camera: Camera, palette: &Palette, is_stale: bool) -> Picture {
    let mut sketch = Sketch::new(camera, Picture::new(camera.size));
    for mapped in &map.surfaces {
        let placement = mapped.surface.placement(&map.terrain, seconds);
        let ends = [mapped.surface.from, mapped.surface.to].map(|end| placement.of(end));
        let color = color(mapped.access, palette).faded(if is_stale { 0.35 } else { 1.0 });
        stroke(&mut sketch, ends, mapped.access, color);
    }
    sketch.picture
}

/// A short surface with this access, for a legend.
pub(crate) fn sample(access: Access, palette: &Palette) -> Picture {
    let camera = Camera { center: DVec2::Y * 2.0, scale: 1.0, size: SAMPLE_SIZE };
    let mut sketch = Sketch::new(camera, Picture::new(SAMPLE_SIZE));
    let half = DVec2::X * f64::from(SAMPLE_SIZE.x / 2.0 - 1.0);
    stroke(&mut sketch, [-half, half], access, color(access, palette));
    sketch.picture
}

fn color(access: Access, palette: &Palette) -> Color {
    match access {
        Access::Reached => palette.good,
        Access::Trap => palette.probe,
        Access::NoRoute => palette.bad,
        Access::Undecided => palette.muted,
    }
}

/// Solid where it is reached, with teeth on a trap, and dashed where it is not.
fn stroke(sketch: &mut Sketch, [from, to]: [DVec2; 2], access: Access, color: Color) {
    let (scale, length) = (sketch.camera.scale, from.distance(to));
    if length * scale < f64::from(WIDTH) {
        return sketch.dot(from.midpoint(to), WIDTH * 0.75, color);
    }
    if from.max(to).cmplt(sketch.kept.min).any() || from.min(to).cmpgt(sketch.kept.max).any() {
        return;
    }
    if access.is_reached() {
        sketch.line(from, to, WIDTH, color);
    }
    let (along, dash) = ((to - from) / length, DASH / scale);
    let (middle, radius) = ((sketch.camera.center - from).dot(along), sketch.kept.size().length() / 2.0);
    let [first, last] =
        [middle - radius, middle + radius].map(|end| (end.clamp(0.0, length) / (2.0 * dash)) as u64);
    for start in (first..=last).map(|index| index as f64 * 2.0 * dash) {
        let (here, there) = (from + along * start, from + along * (start + dash).min(length));
        match access {
            Access::Reached => return,
            Access::Trap => sketch.line(there, there + along.perp() * TOOTH / scale, WIDTH / 2.0, color),
            Access::NoRoute => sketch.line(here, there, WIDTH, color),
            Access::Undecided => sketch.line(here, there, WIDTH / 2.0, color),
        }
    }
}

/// The level's goals, to be laid over the map.
pub(crate) fn goals(map: &Map, camera: Camera, palette: &Palette) -> Picture {
    let mut sketch = Sketch::new(camera, Picture::new(camera.size));
    for goal in &map.terrain.level.goals {
        let Some(at) = sketch.locate(goal.at) else { continue };
        sketch.picture.dot(at, GOAL_RADIUS, palette.text);
        sketch.picture.text(label_of(goal), at - Vec2::Y * 14.0, Anchor::Middle, 13.0, palette.text);
    }
    sketch.picture
}

pub(crate) fn label_of(goal: &Goal) -> String {
    if goal.reachable { goal.name.clone() } else { format!("{} (off limits)", goal.name) }
}
