import bevy_ui_render::ui_vertex_output::UiVertexOutput;
import package::outline::outlined;

@group(1) @binding(20) var sprite: texture_2d<f32>;
@group(1) @binding(21) var sprite_sampler: sampler;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    return outlined(sprite, sprite_sampler, in.uv);
}
