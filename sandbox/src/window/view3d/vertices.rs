//! Faces, strokes and the eye, laid out as `view.wgsl` reads them.

use crate::draw::Palette;
use crate::draw::dim3::{Body, Eye, Pen, Stroke, View};
use crate::record::BodyId;
use crate::terrain::Placement3d;
use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{VertexAttribute, vertex_attr_array};
use surefoot_controller::glam::DVec3;

/// The radius of the shadow, in radii of the character.
const SHADOW_RADIUS: f64 = 1.7;
/// Haze tells a near wall from a far one. Its scale is this many heights of the character, and this
/// many times its distance from the eye.
const HAZE: [f64; 2] = [8.0, 3.0];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Corner {
    place: [f32; 3],
    normal: [f32; 3],
    /// Red, green, blue and the kind of surface, for the front and the back.
    sides: [[u8; 4]; 2],
    owner: u32,
}

impl Corner {
    pub const ATTRIBUTES: &[VertexAttribute] =
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Uint8x4, 3 => Uint8x4, 4 => Uint32];

    pub fn all_of(body: &Body, origin: DVec3, palette: &Palette) -> Vec<Self> {
        let corners = body.facets.iter().flat_map(|facet| {
            let mut sides = facet.colors(palette).map(|color| color.0);
            (sides[0][3], sides[1][3]) = (facet.sides[0] as u8, facet.sides[1] as u8);
            let (normal, owner) = (floats(facet.normal), code_of(Some(facet.owner)));
            facet.corners.map(|corner| Self { place: floats(corner - origin), normal, sides, owner })
        });
        corners.collect()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Ribbon {
    ends: [[f32; 3]; 2],
    color: [u8; 4],
    size: f32,
    pen: u32,
}

impl Ribbon {
    pub const ATTRIBUTES: &[VertexAttribute] =
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32, 4 => Uint32];

    pub fn new(stroke: Stroke, origin: DVec3) -> Self {
        let (pen, size) = match stroke.pen {
            Pen::Line(width) => (0, width),
            Pen::Limb(radius) => (1, radius as f32),
            Pen::Capsule(radius) => (3, radius as f32),
            Pen::Shell(radius) => (2, radius as f32),
        };
        Self { ends: stroke.ends.map(|end| floats(end - origin)), color: stroke.color.0, size, pen }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Uniforms {
    to_clip: [[f32; 4]; 4],
    screen: [f32; 4],
    offset: [f32; 3],
    near: f32,
    turn: [f32; 4],
    shadow: [f32; 4],
    pattern: [f32; 4],
    sky: [f32; 4],
    ink: [f32; 4],
    focus: [u32; 4],
}

impl Uniforms {
    /// `density` is the pixels to one of the eye's points.
    pub fn new(view: &View<'_>, eye: &Eye, density: f32) -> Self {
        let origin = view.model.origin;
        let shadow = view.shadow().map_or([0.0, 0.0, 0.0, f32::EPSILON], |place| {
            (place - origin).extend(SHADOW_RADIUS * view.radius()).as_vec4().into()
        });
        let haze = HAZE[0] * view.height() + HAZE[1] * eye.place().distance(view.center());
        let [sky, ink] =
            [view.palette.sky, view.palette.text].map(|color| color.0.map(|part| f32::from(part) / 255.0));
        Self {
            to_clip: eye.to_clip(origin),
            screen: [eye.size.x, eye.size.y, eye.focal_length() as f32, 1.0].map(|points| points * density),
            offset: [0.0; 3],
            near: eye.near as f32,
            turn: [1.0, 0.0, 0.0, 0.0],
            shadow,
            pattern: origin.fract().extend(haze).as_vec4().into(),
            sky,
            ink,
            focus: [code_of(view.focus.body), 0, 0, 0],
        }
    }

    /// The same, for a body at `placement` whose corners are measured from `origin`.
    pub fn placed(self, placement: Placement3d, origin: DVec3) -> Self {
        let [cos, _, sin] = floats(placement.turn * DVec3::X);
        Self { offset: floats(placement.of(origin) - origin), turn: [cos, sin, 0.0, 0.0], ..self }
    }
}

/// A number of its own for each thing that has faces.
fn code_of(body: Option<BodyId>) -> u32 {
    match body {
        Some(BodyId::Solid(index)) => 2 * index as u32,
        Some(BodyId::Crate(index)) => 2 * index as u32 + 1,
        _ => u32::MAX,
    }
}

fn floats(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}
