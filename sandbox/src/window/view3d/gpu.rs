//! Draws a view on the graphics card. The terrain is sent once; a frame sends only its strokes.

use super::pipelines::Pipelines;
use super::target::Target;
use super::vertices::{Corner, Ribbon, Uniforms};
use crate::draw::Color;
use crate::draw::dim3::{Eye, Stroke, View};
use bytemuck::Pod;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt};
use eframe::wgpu::{self, BindGroup, Buffer, BufferUsages, Device, RenderPass};
use egui::TextureId;
use std::collections::BTreeMap;

/// The most vertices in one buffer, which keeps it far under any card's limit. Whole triangles.
const MOST_IN_A_BUFFER: usize = 3 << 19;

pub(super) struct Gpu {
    state: RenderState,
    samples: u32,
    pipelines: Pipelines,
    /// By pane.
    targets: BTreeMap<usize, Target>,
    /// The model's bodies, and the sky of the theme that they were coloured for.
    terrain: Option<(Vec<Uploaded>, Color)>,
}

/// One body of the model.
struct Uploaded {
    faces: Batch,
    edges: Batch,
    uniforms: Buffer,
    binding: BindGroup,
}

/// Buffers, each with its count of items.
struct Batch(Vec<(Buffer, u32)>);

impl Gpu {
    /// A driver that runs on the processor takes one sample a pixel, since it is slow enough as it is.
    pub fn new(state: &RenderState) -> Self {
        Self::with_samples(
            state,
            if state.adapter.get_info().device_type == wgpu::DeviceType::Cpu { 1 } else { 4 },
        )
    }

    pub fn with_samples(state: &RenderState, samples: u32) -> Self {
        let pipelines = Pipelines::new(&state.device, samples);
        Self { state: state.clone(), samples, pipelines, targets: BTreeMap::new(), terrain: None }
    }

    /// The next view is of another model.
    pub fn forget_terrain(&mut self) {
        self.terrain = None;
    }

    /// `density` is the pixels to one of the eye's points.
    pub fn draw(&mut self, pane: usize, view: &View<'_>, eye: &Eye, density: f32) -> TextureId {
        let largest = self.state.device.limits().max_texture_dimension_2d;
        let size = eye.size.to_array().map(|points| ((points * density).round() as u32).clamp(1, largest));
        let target = match self.targets.remove(&pane) {
            Some(target) if target.size == size => target,
            old => Target::new(&self.state, size, self.samples, old),
        };
        let sky = view.palette.sky;
        let kept = self.terrain.take().filter(|&(_, theme)| theme == sky);
        let bodies = kept.map_or_else(|| self.upload(view), |(bodies, _)| bodies);
        let uniforms = Uniforms::new(view, eye, density);
        for (body, uploaded) in view.model.bodies.iter().zip(&bodies) {
            let moved = uniforms.placed(body.placement(view.actor), view.model.origin);
            self.state.queue.write_buffer(&uploaded.uniforms, 0, bytemuck::bytes_of(&moved));
        }
        let strokes = self.ribbons(view, view.strokes(eye.gaze()));
        let mut encoder = self.state.device.create_command_encoder(&Default::default());
        self.record(&mut target.begin(&mut encoder, sky), &bodies, &strokes);
        self.state.queue.submit([encoder.finish()]);
        self.terrain = Some((bodies, sky));
        self.targets.entry(pane).or_insert(target).id
    }

    fn record(&self, pass: &mut RenderPass<'_>, bodies: &[Uploaded], strokes: &Batch) {
        pass.set_pipeline(&self.pipelines.faces);
        for body in bodies {
            pass.set_bind_group(0, &body.binding, &[]);
            body.faces.draw(pass, |pass, count| pass.draw(0..count, 0..1));
        }
        let quads = |pass: &mut RenderPass<'_>, count| pass.draw(0..4, 0..count);
        pass.set_pipeline(&self.pipelines.strokes);
        // The still body comes last, and its binding serves the strokes too.
        for body in bodies.iter().rev() {
            pass.set_bind_group(0, &body.binding, &[]);
            body.edges.draw(pass, quads);
        }
        for pipeline in [&self.pipelines.hidden_strokes, &self.pipelines.strokes] {
            pass.set_pipeline(pipeline);
            strokes.draw(pass, quads);
        }
    }

    fn upload(&self, view: &View<'_>) -> Vec<Uploaded> {
        let device = &self.state.device;
        let bodies = view.model.bodies.iter().map(|body| {
            let edges = body
                .edges
                .iter()
                .map(|edge| Stroke::line(edge.ends[0], edge.ends[1], 1.2, (edge.color)(view.palette)));
            let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of::<Uniforms>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let binding = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipelines.uniforms,
                entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
            });
            let faces = Batch::new(device, &Corner::all_of(body, view.model.origin, view.palette));
            Uploaded { faces, edges: self.ribbons(view, edges), uniforms, binding }
        });
        bodies.collect()
    }

    fn ribbons(&self, view: &View<'_>, strokes: impl IntoIterator<Item = Stroke>) -> Batch {
        let ribbons: Vec<_> =
            strokes.into_iter().map(|stroke| Ribbon::new(stroke, view.model.origin)).collect();
        Batch::new(&self.state.device, &ribbons)
    }
}

impl Batch {
    fn new(device: &Device, items: &[impl Pod]) -> Self {
        let buffers = items.chunks(MOST_IN_A_BUFFER).map(|items| {
            let contents = bytemuck::cast_slice(items);
            let descriptor = BufferInitDescriptor { label: None, contents, usage: BufferUsages::VERTEX };
            (device.create_buffer_init(&descriptor), items.len() as u32)
        });
        Self(buffers.collect())
    }

    fn draw(&self, pass: &mut RenderPass<'_>, draw: impl Fn(&mut RenderPass<'_>, u32)) {
        for (buffer, count) in &self.0 {
            pass.set_vertex_buffer(0, buffer.slice(..));
            draw(pass, *count);
        }
    }
}
