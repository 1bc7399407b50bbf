@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    // The UVs of the middles of the patch's outermost texels.
    @location(1) limits: vec4<f32>,
    @location(2) opacity: f32,
}

@vertex
fn vertex(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) limits: vec4<f32>,
    @location(3) opacity: f32,
) -> Corner {
    return Corner(vec4(position, 0.0, 1.0), uv, limits, opacity);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let uv = clamp(in.uv, in.limits.xy, in.limits.zw);
    let colour = textureSampleLevel(page, page_sampler, uv, 0.0);
    // The empty corner of one glyph must not paint over its neighbour.
    if in.opacity > 0.0 && colour.a == 0.0 {
        discard;
    }
    return vec4(colour.rgb, colour.a * in.opacity);
}
