//! Quality and size on real art, and a header against a real file's.

use spritebake::{Compression, Format, Packer, Texture};

use crate::art::balls;
use crate::decode::{first_file, levels, psnr};
use crate::support::shared;

fn corpus(set: &str) -> Packer {
    Packer::new(shared("corpus").join(set))
        .trim(true)
        .max_size(4096, 4096)
}

#[test]
#[ignore = "needs ../shared"]
fn block_compression_keeps_smooth_art_clean() {
    // Premultiplied edges spend a BC3 block's four colours on a ramp to black.
    for (texture, premultiply, least) in [
        (Texture::DdsBc3, false, 39.0),
        (Texture::DdsBc3, true, 38.0),
        (Texture::Ktx2Bc7, false, 44.0),
    ] {
        let packed = corpus("platformer")
            .texture(texture)
            .premultiply(premultiply)
            .supercompress(texture.extension() == "ktx2")
            .pack()
            .unwrap();
        let quality = psnr(&packed.pages()[0], &levels(&packed)[0], premultiply);
        let bytes = first_file(&packed).len();
        println!("{texture}, premultiplied {premultiply}: {quality:.1} dB, {bytes} bytes");
        assert!(texture.extension() == "dds" || bytes < 850_000);
        assert!(quality >= least);
    }
}

#[test]
#[cfg(all(feature = "astc", feature = "etc2"))]
#[ignore = "needs ../shared"]
fn blocks_for_phones_keep_smooth_art_clean() {
    for (texture, least) in [
        (Texture::Ktx2Astc4x4, 45.0),
        (Texture::Ktx2Astc6x6, 36.0),
        (Texture::Ktx2Etc2, 34.0),
    ] {
        let packer = corpus("platformer").formats([Format::Json]);
        let packed = packer.texture(texture).pack().unwrap();
        let quality = psnr(&packed.pages()[0], &levels(&packed)[0], false);
        println!("{texture}: {quality:.1} dB");
        assert!(quality >= least);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn small_pngs_of_flat_and_pixel_art_are_a_tenth_smaller_than_sprights() {
    for (set, sprights_kb) in [
        ("tanks", 68),
        ("platformer", 1116),
        ("drakes", 1657),
        ("dungeon", 1265),
        ("creatures", 7035),
    ] {
        let packed = corpus(set)
            .bleed(false)
            .extrude(0)
            .compression(Compression::Small)
            .formats([Format::Json])
            .pack()
            .unwrap();
        let bytes = first_file(&packed).len();
        println!("{set}: {bytes} bytes");
        assert_eq!(packed.pages().len(), 1);
        assert!(bytes <= sprights_kb * 900);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_premultiplied_bc3_header_is_the_one_that_texconv_writes() {
    let theirs = std::fs::read(shared("atlases/monogame/directxtk/SpriteSheetSample.DDS")).unwrap();
    let packed = balls(Texture::DdsBc3).premultiply(true).pack().unwrap();
    let size = packed.pages()[0].size();
    let mut expected = theirs[..128].to_vec();
    let sizes = [size.height, size.width, size.width * size.height].map(u32::to_le_bytes);
    expected[12..24].copy_from_slice(sizes.as_flattened());
    assert_eq!(first_file(&packed)[..128], expected);
}
