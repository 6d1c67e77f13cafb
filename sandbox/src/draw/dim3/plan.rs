//! Flat pictures of a 3D view, as in a builder's drawing: from the top, the side and the rear.
//!
//! Whatever lies wholly between the viewer and the run is only outlined, and the character is drawn over
//! the rest, so that neither a roof nor a wall ever hides it.

use super::flatten::{Flat, Shape, flatten};
use super::model::Facet;
use super::{Body, Model, Pen, Stroke, View};
use crate::draw::sketch::Sketch;
use crate::draw::{Anchor, Camera, Palette, Picture, terrain};
use crate::simulation::Recording;
use std::f64::consts::PI;
use surefoot_controller::glam::{DMat3, DVec2, DVec3, Vec2};
use surefoot_scenes::Level3d;

/// The sides of half a circle, at the end of a limb.
const CAP_SIDES: u32 = 12;

/// The terrain, seen square-on from one direction.
pub(crate) struct Plan {
    name: &'static str,
    /// From the level's axes to the picture's: x to the right, y up and z towards the viewer.
    axes: DMat3,
    /// One for each body of the model.
    bodies: Vec<Flat>,
}

impl Plan {
    /// The three plans of a run, squared to the way that the character faces at its spawn.
    pub fn all(level: &Level3d, model: &Model, recording: &Recording, palette: &Palette) -> [Self; 3] {
        let turn = DMat3::from_rotation_y(level.facing.to_radians());
        let (right, ahead) = (turn.x_axis, -turn.z_axis);
        [("top", right, ahead), ("side", ahead, DVec3::Y), ("rear", right, DVec3::Y)].map(|(name, x, y)| {
            let axes = DMat3::from_cols(x, y, x.cross(y)).transpose();
            let heads = recording
                .frames
                .iter()
                .map(|frame| frame.feet() + DVec3::Y * f64::from(level.settings.body.height));
            let front = heads.map(|head| (axes * head).z).fold(f64::NEG_INFINITY, f64::max);
            let flat = |body: &Body| {
                flat_of(body, axes, if body.route.moves() { f64::INFINITY } else { front }, palette)
            };
            Self { name, axes, bodies: model.bodies.iter().map(flat).collect() }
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
        for (body, flat) in view.model.bodies.iter().zip(&self.bodies) {
            let offset = self.flat(body.route.offset_at(view.seconds()));
            sketch = Sketch::new(camera.shifted(-offset), sketch.picture);
            draw_flat(&mut sketch, flat);
        }
        let mut sketch = Sketch::new(camera, sketch.picture);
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

    fn draw_stroke(&self, sketch: &mut Sketch, Stroke { ends, pen, color }: Stroke, palette: &Palette) {
        let [from, to] = ends.map(|end| self.flat(end));
        match pen {
            Pen::Line(width) if ends[0] == ends[1] => {
                if let Some(center) = sketch.locate(from) {
                    sketch.picture.dot(center, width / 2.0, color);
                }
            }
            Pen::Line(width) => sketch.line(from, to, width, color),
            Pen::Limb(radius) => {
                sketch.fill(&stadium(from, to, radius + 0.5 / sketch.camera.scale), palette.sky);
                sketch.fill(&stadium(from, to, radius), color);
            }
            Pen::Shell(radius) => {
                sketch.fill(&stadium(from, to, radius), color.faded(0.15));
                sketch.sides(&stadium(from, to, radius), 1.0, color);
            }
        }
    }
}

/// A body without what is wholly nearer than `front`: whole solids, or single faces of a mesh.
fn flat_of(body: &Body, axes: DMat3, front: f64, palette: &Palette) -> Flat {
    let is_behind = |corners: &[DVec3]| corners.iter().any(|&corner| (axes * corner).z <= front);
    let mut tiles = Vec::new();
    for solid in body.facets.chunk_by(|a, b| a.solid == b.solid && !a.two_sided) {
        if solid.iter().any(|facet| is_behind(&facet.corners)) {
            tiles.extend(solid.iter().filter_map(|facet| tile_of(facet, axes, palette)));
        }
    }
    let edges = body
        .edges
        .iter()
        .map(|edge| Shape { corners: edge.ends.map(|end| axes * end), color: (edge.color)(palette) });
    flatten(tiles, &edges.collect::<Vec<_>>())
}

fn tile_of(facet: &Facet, axes: DMat3, palette: &Palette) -> Option<Shape<3>> {
    let from_behind = (axes * facet.normal).z < 0.0;
    (facet.two_sided || !from_behind).then(|| Shape {
        corners: facet.corners.map(|corner| axes * corner),
        color: facet.colors(palette)[usize::from(from_behind)],
    })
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
