import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;
import package::outline::outlined;

@group(constants::MATERIAL_BIND_GROUP) @binding(20) var sprite: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(21) var sprite_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return outlined(sprite, sprite_sampler, in.uv);
}
