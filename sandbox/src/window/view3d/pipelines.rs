//! How the graphics card draws faces and strokes.

use super::vertices::{Corner, Ribbon};
use eframe::wgpu::*;

pub(super) const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(super) struct Pipelines {
    pub uniforms: BindGroupLayout,
    pub faces: RenderPipeline,
    pub strokes: RenderPipeline,
    /// Draws faintly what the terrain hides.
    pub hidden_strokes: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &Device, samples: u32) -> Self {
        let module = device.create_shader_module(include_wgsl!("view.wgsl"));
        let ty = BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entry =
            BindGroupLayoutEntry { binding: 0, visibility: ShaderStages::VERTEX_FRAGMENT, ty, count: None };
        let uniforms =
            device.create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&uniforms)],
            immediate_size: 0,
        });
        let pipeline = |input: Input, fragment: &str, compare| {
            let is_terrain = input.step_mode == VertexStepMode::Vertex;
            let Input { entry, step_mode, array_stride, attributes, topology } = input;
            let blend = (!is_terrain).then_some(BlendState::ALPHA_BLENDING);
            device.create_render_pipeline(&RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: VertexState {
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    buffers: &[Some(VertexBufferLayout { array_stride, step_mode, attributes })],
                },
                fragment: Some(FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(ColorTargetState {
                        format: COLOR_FORMAT,
                        blend,
                        write_mask: ColorWrites::ALL,
                    })],
                }),
                primitive: PrimitiveState { topology, ..Default::default() },
                depth_stencil: Some(DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(is_terrain),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: MultisampleState { count: samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            faces: pipeline(FACES, "shade_face", CompareFunction::Greater),
            strokes: pipeline(STROKES, "shade_stroke", CompareFunction::GreaterEqual),
            hidden_strokes: pipeline(STROKES, "shade_hidden_stroke", CompareFunction::Less),
            uniforms,
        }
    }
}

/// A vertex shader and what it reads.
struct Input {
    entry: &'static str,
    step_mode: VertexStepMode,
    array_stride: u64,
    attributes: &'static [VertexAttribute],
    topology: PrimitiveTopology,
}

const FACES: Input = Input {
    entry: "place_face",
    step_mode: VertexStepMode::Vertex,
    array_stride: size_of::<Corner>() as u64,
    attributes: Corner::ATTRIBUTES,
    topology: PrimitiveTopology::TriangleList,
};

const STROKES: Input = Input {
    entry: "place_stroke",
    step_mode: VertexStepMode::Instance,
    array_stride: size_of::<Ribbon>() as u64,
    attributes: Ribbon::ATTRIBUTES,
    topology: PrimitiveTopology::TriangleStrip,
};
