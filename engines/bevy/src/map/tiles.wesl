import bevy_sprite_render::mesh2d::{vertex_output::VertexOutput, view_bindings::view};
@if(TONEMAP_IN_SHADER)
import bevy_core_pipeline::tonemapping::tone_mapping;
@if(SRGB_OUTPUT)
import bevy_render::color_operations::linear_to_srgb;
@if(OKLAB_OUTPUT)
import bevy_render::color_operations::linear_rgb_to_oklab;

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> tint: vec4<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var page: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var page_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // The vertex colour holds the corners of the tile's UVs.
    let inset = 0.5 / vec2<f32>(textureDimensions(page));
    let uv = clamp(in.uv, in.color.xy + inset, in.color.zw - inset);
    var colour = tint * textureSampleGrad(page, page_sampler, uv, dpdx(in.uv), dpdy(in.uv));
    @if(TONEMAP_IN_SHADER)
    colour = tone_mapping(colour, view.color_grading);
    @if(SRGB_OUTPUT)
    colour = vec4(linear_to_srgb(colour.rgb), colour.a);
    @if(OKLAB_OUTPUT)
    colour = vec4(linear_rgb_to_oklab(colour.rgb), colour.a);
    return colour;
}
