// The sprite, with white on each empty pixel that lies beside it.
fn outlined(sprite: texture_2d<f32>, sprite_sampler: sampler, uv: vec2<f32>) -> vec4<f32> {
    let pixel = 1.0 / vec2<f32>(textureDimensions(sprite));
    let own = textureSample(sprite, sprite_sampler, uv);
    var around = 0.0;
    for (var at = 0; at < 9; at++) {
        let near = uv + vec2(f32(at % 3 - 1), f32(at / 3 - 1)) * pixel;
        around = max(around, textureSample(sprite, sprite_sampler, near).a);
    }
    return select(vec4(ceil(around)), own, own.a > 0.0);
}
