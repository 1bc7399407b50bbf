//! Premultiplied alpha is opt-in, applied once and recorded.

use spritebake::{AlphaMode, Bundle, Texture};

use crate::art::{gpu_textures, is_exact, packer, solid};
use crate::decode::{first_file, levels, pixels};

#[test]
fn half_transparent_white_is_multiplied_once_in_the_textures_colour_space() {
    for texture in gpu_textures()
        .chain([Texture::Png])
        .filter(|texture| !texture.name().ends_with("bc1"))
    {
        for (premultiply, srgb, mode, value) in [
            (false, true, AlphaMode::Straight, 255),
            (true, false, AlphaMode::Premultiplied, 128),
            (true, true, AlphaMode::PremultipliedLinear, 188),
        ] {
            let white = solid(4, 4, [255, 255, 255, 128]);
            let packed = packer(texture, [white])
                .premultiply(premultiply)
                .srgb(srgb)
                .pack()
                .unwrap();
            assert_eq!(packed.atlas().alpha_mode(), mode);
            assert_eq!(pixels(&packed.pages()[0])[0], [value, value, value, 128]);

            let stored = match texture {
                Texture::Png => {
                    image::load_from_memory(first_file(&packed))
                        .unwrap()
                        .into_rgba8()[(0, 0)]
                        .0
                }
                _ => pixels(&levels(&packed)[0])[0],
            };
            let tolerance = if is_exact(texture) { 0 } else { 2 };
            assert!(
                stored[..3]
                    .iter()
                    .all(|stored| stored.abs_diff(value) <= tolerance),
                "{texture}: {stored:?}"
            );
        }
    }
}

#[test]
fn the_bundle_and_the_png_record_it() {
    let packed = packer(Texture::Png, [solid(4, 4, [255, 255, 255, 128])])
        .premultiply(true)
        .pack()
        .unwrap();
    let bundle = Bundle::decode(packed.file("sheet.bin").unwrap()).unwrap();
    assert_eq!(bundle.atlas().alpha_mode(), AlphaMode::Premultiplied);
    assert_eq!(bundle.pages(), packed.pages());
    assert!(String::from_utf8_lossy(first_file(&packed)).contains("tEXtAlpha\0premultiplied"));
}
