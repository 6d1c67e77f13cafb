//! The textures that a view is drawn into, and that egui then shows.

use super::pipelines::{COLOR_FORMAT, DEPTH_FORMAT};
use crate::draw;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::*;
use egui::TextureId;

pub(super) struct Target {
    pub size: [u32; 2],
    pub id: TextureId,
    picture: TextureView,
    /// What is drawn into, if a pixel has several samples.
    samples: Option<TextureView>,
    depth: TextureView,
}

impl Target {
    /// It takes the place of `old` in egui's renderer.
    pub fn new(state: &RenderState, size: [u32; 2], samples: u32, old: Option<Self>) -> Self {
        let texture = |format, sample_count, usage| {
            let descriptor = TextureDescriptor {
                label: Some("3D view"),
                size: Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            state.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let picture = texture(COLOR_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        let mut renderer = state.renderer.write();
        let id = match old {
            Some(Self { id, .. }) => {
                renderer.update_egui_texture_from_wgpu_texture(
                    &state.device,
                    &picture,
                    FilterMode::Nearest,
                    id,
                );
                id
            }
            None => renderer.register_native_texture(&state.device, &picture, FilterMode::Nearest),
        };
        let depth = texture(DEPTH_FORMAT, samples, TextureUsages::empty());
        let samples = (samples > 1).then(|| texture(COLOR_FORMAT, samples, TextureUsages::empty()));
        Self { size, id, picture, samples, depth }
    }

    /// Starts on an empty sky.
    pub fn begin<'a>(&self, encoder: &'a mut CommandEncoder, sky: draw::Color) -> RenderPass<'a> {
        let [r, g, b, a] = sky.0.map(|part| f64::from(part) / 255.0);
        encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: self.samples.as_ref().unwrap_or(&self.picture),
                resolve_target: self.samples.as_ref().map(|_| &self.picture),
                depth_slice: None,
                ops: Operations { load: LoadOp::Clear(Color { r, g, b, a }), store: StoreOp::Store },
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
