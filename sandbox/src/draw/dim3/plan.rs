//! Flat pictures of a 3D view, as in a builder's drawing: from the top, the side and the rear.
//!
//! Whatever lies wholly between the viewer and the run is only outlined, and the character is drawn over
//! the rest, so that neither a roof nor a wall ever hides it.

use super::body::Facet;
use super::flatten::{Flat, Layer, Shape};
use super::{Body, Model, Pen, Stroke, View};
use crate::draw::Actor;
use crate::draw::sketch::Sketch;
use crate::draw::{Anchor, Camera, Mark, Palette, Picture, Region, terrain};
use std::f64::consts::PI;
use surefoot_controller::glam::{DMat3, DVec2, DVec3, Vec2};
use surefoot_scenes::Level3d;

/// A plan holds the terrain within the run's own size of its middle, and this many heights of the
/// character more. No picture of the run shows any further.
const SURROUNDINGS: f64 = 3.0;
/// The sides of half a circle, at the end of a limb.
const CAP_SIDES: u32 = 12;

/// The terrain, seen square-on from one direction.
pub(crate) struct Plan {
    name: &'static str,
    /// From the level's axes to the picture's: x to the right, y up and z towards the viewer.
    axes: DMat3,
    /// The still solids, and what is seen of them.
    still: (Layer, Flat),
}

impl Plan {
    /// The three plans of some runs, squared to the way that the character faces at its spawn.
    pub fn all(level: &Level3d, model: &Model, runs: &[Actor<'_>], palette: &Palette) -> [Self; 3] {
        let turn = DMat3::from_rotation_y(level.facing.to_radians());
        let (right, ahead) = (turn.x_axis, -turn.z_axis);
        [("top", right, ahead), ("side", ahead, DVec3::Y), ("rear", right, DVec3::Y)].map(|(name, x, y)| {
            let axes = DMat3::from_cols(x, y, x.cross(y)).transpose();
            let height = runs[0].entrant.size().y;
            let heads = runs
                .iter()
                .flat_map(|run| &run.recording.frames)
                .map(|frame| axes * (frame.feet + DVec3::Y * height));
            let [min, max] = heads
                .fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)]);
            let reach = (max - min).max_element() + SURROUNDINGS * height;
            let kept = Region::centered(min.midpoint(max).truncate(), DVec2::splat(2.0 * reach));
            let place = |corner| axes * corner;
            let mut tiles = tiles_of(&model.bodies[0], &place, max.z, palette);
            let mut edges = edges_of(&model.bodies[0], &place, palette);
            tiles.retain(|tile| tile.touches(kept));
            edges.retain(|edge| edge.touches(kept));
            let layer = Layer::new(tiles);
            let flat = layer.flatten(&edges, None);
            Self { name, axes, still: (layer, flat) }
        })
    }

    /// Where `place` is in the plan, in metres.
    pub fn flat(&self, place: DVec3) -> DVec2 {
        (self.axes * place).truncate()
    }

    pub fn picture(&self, view: &View<'_>, camera: Camera) -> Picture {
        let palette = view.palette;
        let mut sketch = Sketch::new(camera, Picture::filled(camera.size, palette.sky));
        terrain::draw_grid(&mut sketch, palette);
        draw_flat(&mut sketch, &self.still.1);
        draw_flat(&mut sketch, &self.moving(view));
        for stroke in view.strokes(-self.axes.row(2)) {
            self.draw_stroke(&mut sketch, stroke, palette);
        }
        if let Some((_, words, color)) = view.tag() {
            sketch.picture.text(words, Vec2::new(camera.size.x - 12.0, 16.0), Anchor::Right, 13.0, color);
        }
        sketch.picture.text(
            format!("{} view", self.name),
            Vec2::new(12.0, 16.0),
            Anchor::Left,
            13.0,
            palette.text,
        );
        terrain::draw_scale_bar(&mut sketch, palette);
        sketch.picture
    }

    /// What is seen of the moving solids and the crates.
    fn moving(&self, view: &View<'_>) -> Flat {
        let (mut tiles, mut edges) = (Vec::new(), Vec::new());
        for body in &view.model.bodies[1..] {
            let placement = body.placement(view.actor);
            let place = |corner| self.axes * placement.of(corner);
            tiles.extend(tiles_of(body, &place, f64::INFINITY, view.palette));
            edges.extend(edges_of(body, &place, view.palette));
        }
        Layer::new(tiles).flatten(&edges, Some(&self.still.0))
    }

    fn draw_stroke(&self, sketch: &mut Sketch, Stroke { ends, pen, color }: Stroke, palette: &Palette) {
        let [from, to] = ends.map(|end| self.flat(end));
        match pen {
            Pen::Line(width) if ends[0] == ends[1] => {
                if let Some(center) = sketch.locate(from) {
                    sketch.picture.dot(center, width / 2.0, color);
                }
            }
            Pen::Line(width) => {
                sketch.line(from, to, width, color);
                join_lines(&mut sketch.picture.marks);
            }
            Pen::Limb(radius) => {
                sketch.fill(&stadium(from, to, 1.2 * radius), palette.sky);
                sketch.fill(&stadium(from, to, radius), color);
            }
            Pen::Capsule(radius) => {
                sketch.fill(&stadium(from, to, radius), color.faded(0.4));
                sketch.sides(&stadium(from, to, radius), 1.5, color);
            }
            Pen::Shell(radius) => {
                sketch.fill(&stadium(from, to, radius), color.faded(0.15));
                sketch.sides(&stadium(from, to, radius), 1.0, color);
            }
        }
    }
}

/// From a body's coordinates to the picture's.
type Placing<'a> = &'a dyn Fn(DVec3) -> DVec3;

/// A body's tiles, without what is wholly nearer than `front`: whole solids, or single faces of a mesh.
fn tiles_of(body: &Body, place: Placing<'_>, front: f64, palette: &Palette) -> Vec<Shape<3>> {
    let reaches_behind = |facet: &Facet| facet.corners.iter().any(|&corner| place(corner).z <= front);
    let groups = body.facets.chunk_by(|a, b| a.owner == b.owner && !a.two_sided);
    let tile = |facet: &Facet| {
        let corners @ [a, b, c] = facet.corners.map(place);
        let from_behind = (b - a).cross(c - a).z < 0.0;
        let color = facet.colors(palette)[usize::from(from_behind)];
        (facet.two_sided || !from_behind).then_some(Shape { corners, color })
    };
    groups.filter(|group| group.iter().any(reaches_behind)).flatten().filter_map(tile).collect()
}

fn edges_of(body: &Body, place: Placing<'_>, palette: &Palette) -> Vec<Shape<2>> {
    body.edges
        .iter()
        .map(|edge| Shape { corners: edge.ends.map(place), color: (edge.color)(palette) })
        .collect()
}

/// Makes one line of the last two marks if one carries on from the other, so that no joint shows.
fn join_lines(marks: &mut Vec<Mark>) {
    if let [
        ..,
        Mark::Line { points, closed: false, width, color },
        Mark::Line { points: more, closed: false, width: next_width, color: next_color },
    ] = &mut marks[..]
        && (points.last(), width, color) == (more.first(), next_width, next_color)
    {
        points.extend(&more[1..]);
        marks.pop();
    }
}

fn draw_flat(sketch: &mut Sketch, flat: &Flat) {
    for (outline, color) in &flat.fills {
        sketch.fill(outline, *color);
        // Two smoothed fills that meet let the sky show between them.
        sketch.sides(outline, 1.0, *color);
    }
    for &([from, to], color) in &flat.lines {
        sketch.line(from, to, 1.0, color);
    }
}

/// The outline of everything within `radius` of a segment.
fn stadium(from: DVec2, to: DVec2, radius: f64) -> Vec<DVec2> {
    let aside = (to - from).normalize_or(DVec2::X).perp() * radius;
    let cap = |end: DVec2, start: DVec2| {
        (0..=CAP_SIDES).map(move |side| {
            end + DVec2::from_angle(PI * f64::from(side) / f64::from(CAP_SIDES)).rotate(start)
        })
    };
    cap(from, aside).chain(cap(to, -aside)).collect()
}
