import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;
import bevy_sprite_render::sprite_mesh::functions::{get_final_color, sample_sprite_texture};

@group(constants::MATERIAL_BIND_GROUP) @binding(20) var<uniform> flash: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let texel = sample_sprite_texture(in.uv, in.instance_index);
    return get_final_color(vec4(mix(texel.rgb, flash.rgb, flash.a), texel.a), in.instance_index);
}
