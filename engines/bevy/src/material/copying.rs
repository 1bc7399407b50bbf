//! Copies patches of pages into the textures of frames, on the GPU.

use std::collections::HashMap;
use std::ops::Range;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Rect, Vec2};
use bevy_render::render_asset::RenderAssets;
use bevy_render::renderer::{RenderDevice, RenderQueue};
use bevy_render::texture::GpuImage;
use bevy_render::{ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems};
use spritebake::Quad;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::unpacking::{Job, Patch, SUBTEXELS, Unpacked};

const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Float32];
const VERTEX_BYTES: usize = 9 * size_of::<f32>();

/// The jobs whose images have yet to reach the GPU.
#[derive(Resource, Default)]
struct Waiting(Vec<Job>);

/// Each patch is drawn twice.
#[derive(Clone, Copy)]
enum Coat {
    /// Transparent, and one texel larger. Smooth sampling would otherwise darken a trimmed edge.
    Bleed,
    Paint,
}

pub(super) fn add_systems(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        (renderer.init_resource::<Waiting>())
            .add_systems(ExtractSchedule, take_jobs)
            .add_systems(Render, copy.in_set(RenderSystems::PrepareResources));
    }
}

fn take_jobs(mut game: ResMut<MainWorld>, mut waiting: ResMut<Waiting>) {
    waiting.0.append(&mut game.resource_mut::<Unpacked>().jobs);
}

fn copy(
    mut waiting: ResMut<Waiting>,
    mut pipelines: Local<HashMap<wgpu::TextureFormat, wgpu::RenderPipeline>>,
    images: Res<RenderAssets<GpuImage>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    if device.is_changed() {
        pipelines.clear();
    }
    if waiting.0.is_empty() {
        return;
    }
    let device = device.wgpu_device();
    let mut encoder = device.create_command_encoder(&Default::default());
    waiting.0.retain(|job| {
        let pages = job.patches.iter().map(|patch| images.get(patch.page));
        let ready = images
            .get(&job.target)
            .zip(pages.collect::<Option<Vec<_>>>());
        let Some((target, pages)) = ready else {
            return true;
        };
        let format = target.texture_descriptor.format;
        let pipeline = (pipelines.entry(format)).or_insert_with(|| make_pipeline(device, format));
        draw(device, &mut encoder, pipeline, target, &job.patches, &pages);
        false
    });
    queue.submit([encoder.finish()]);
}

/// `pages` has the page of each patch.
fn draw(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    target: &GpuImage,
    patches: &[Patch],
    pages: &[&GpuImage],
) {
    let (mut bytes, mut runs) = (Vec::new(), Vec::<(&GpuImage, Range<u32>)>::new());
    for coat in [Coat::Bleed, Coat::Paint] {
        for (patch, &page) in patches.iter().zip(pages) {
            let start = (bytes.len() / VERTEX_BYTES) as u32;
            let vertices = vertices(patch, coat, page, target);
            bytes.extend(
                vertices
                    .as_flattened()
                    .iter()
                    .flat_map(|it| it.to_ne_bytes()),
            );
            let end = (bytes.len() / VERTEX_BYTES) as u32;
            match runs.last_mut() {
                Some((last, run)) if std::ptr::eq(*last, page) => run.end = end,
                _ => runs.push((page, start..end)),
            }
        }
    }
    let buffer = device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: &bytes,
        usage: wgpu::BufferUsages::VERTEX,
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("spritebake_unpack"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.texture_view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_vertex_buffer(0, buffer.slice(..));
    for (page, run) in runs {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&page.texture_view)),
                entry(1, wgpu::BindingResource::Sampler(&page.sampler)),
            ],
        });
        pass.set_bind_group(0, &group, &[]);
        pass.draw(run, 0..1);
    }
}

fn vertices(patch: &Patch, coat: Coat, page: &GpuImage, target: &GpuImage) -> [[f32; 9]; 6] {
    let texels = |corners: [IVec2; 4]| corners.map(|it| it.as_vec2() / SUBTEXELS);
    let (from, to) = (texels(patch.from), texels(patch.to));
    let (page_size, size) = (page.size_2d().as_vec2(), target.size_2d().as_vec2());
    let Rect { min, max } = Rect::from_corners(from[0], from[2]).inflate(-0.5);
    let (min, max) = (min / page_size, max / page_size);
    let (growth, opacity) = match coat {
        Coat::Bleed => (1.0, 0.0),
        Coat::Paint => (0.0, 1.0),
    };
    Quad::INDICES.map(|corner| {
        let corner = to[usize::from(corner)];
        let corner = corner + (corner - to[0].midpoint(to[2])).signum() * growth;
        let share = (corner - to[0]) / (to[2] - to[0]);
        let uv = from[0] + share.x * (from[1] - from[0]) + share.y * (from[3] - from[0]);
        let (Vec2 { x, y }, uv) = (corner / size * 2.0 - 1.0, uv / page_size);
        [x, -y, uv.x, uv.y, min.x, min.y, max.x, max.y, opacity]
    })
}

fn make_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("copying.wgsl"));
    let blend = wgpu::BlendState {
        color: wgpu::BlendComponent::REPLACE,
        alpha: wgpu::BlendComponent::OVER,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("spritebake_unpack"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: VERTEX_BYTES as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &ATTRIBUTES,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(blend),
                ..format.into()
            })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
