//! Diced sprites under block compression and at every mip level.

#[allow(dead_code)]
#[path = "../dicing/art.rs"]
mod art;
#[allow(dead_code)]
#[path = "../dicing/sampler.rs"]
mod sampler;

use spritebake::{Frame, Texture};

use crate::art::has_encoder;
use crate::decode::levels;
use crate::support::{CLEAR, drawn, pixel};

/// Pieces hold the very blocks and texels that the whole sprite has, so even the losses are equal.
#[test]
fn pieces_sample_as_the_whole_sprite_does_at_every_level() {
    let mut sprites = art::families(0);
    sprites.truncate(6);
    for (_, image) in &mut sprites {
        let size = image.size();
        // Only at its very edge does a whole sprite's block hold a narrower ring than a piece's.
        *image = drawn(size.width + 24, size.height + 24, |x, y| {
            let (x, y) = (x.wrapping_sub(13), y.wrapping_sub(11));
            if x < size.width && y < size.height {
                pixel(image, x, y)
            } else {
                CLEAR
            }
        });
    }
    for (texture, count) in [
        (Texture::Ktx2Rgba8, 3),
        (Texture::DdsBc3, 1),
        (Texture::DdsBc3, 2),
        (Texture::KtxEtc2, 2),
    ]
    .into_iter()
    .filter(|&(it, _)| has_encoder(it))
    {
        let packer = art::packer(&sprites)
            .texture(texture)
            .mip_levels(count)
            .premultiply(true);
        let (whole, diced) = (packer.pack().unwrap(), packer.dice(true).pack().unwrap());
        assert!(diced.atlas().frames().iter().all(Frame::is_diced));
        for (diced_level, whole_level) in levels(&diced).into_iter().zip(levels(&whole)) {
            sampler::assert_textures_alike((&diced, &[diced_level]), (&whole, &[whole_level]));
        }
    }
}
