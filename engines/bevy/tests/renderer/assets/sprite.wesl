import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;
import bevy_sprite_render::sprite_mesh::bindings::{texture, texture_sampler};
import bevy_sprite_render::sprite_mesh::functions::get_final_uv;
import package::outline::outlined;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return outlined(texture, texture_sampler, get_final_uv(in.uv, in.instance_index));
}
